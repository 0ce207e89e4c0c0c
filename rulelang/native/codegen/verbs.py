"""Code for `take`, `remove` and `flip`. `Emitter.apply_verb` acts on the top pieces, and this adds the covered ones."""

from __future__ import annotations

from collections.abc import Collection

from rulelang.model import nodes as n
from rulelang.model.players import NEUTRAL
from rulelang.model.sites import Kind
from rulelang.native.codegen import counts, covered
from rulelang.native.codegen.covered import WayVariable
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.way import ZERO, IrScope, IrWay
from rulelang.native.llvm.values import Value, constant


def keep_targets(out: Emitter, verb: n.Verb, sites: Value, way: IrWay, *, top: bool) -> Value:
    """Those of some sites on which a verb can act: on the whole stack, or on its top piece alone."""
    position = out.position
    targets = sites & position.targets(way, verb)
    if top or verb is not n.Verb.FLIP or not (out.rules.has_stacks and position.has_neutral):
        return targets
    found = out.code.variable(targets)
    codes = covered.find_codes(out, lambda piece: piece[0] != NEUTRAL)
    with out.for_each_bit(counts.find_stacked(out, way, sites & position.own(way, position.neutral_owner))) as site:
        owned = covered.count_in(out, covered.covered_at(out, way, site), lambda _: codes)
        found.set(found.get() | owned.is_nonzero().select(way.bit(site), 0))
    return found.get()


def act(
    out: Emitter, verb: n.Verb, sites: Value, way: IrWay, scope: IrScope, cause: n.Node | None, *, top: bool
) -> IrWay:
    """Take, remove or flip the stacks on some sites, or only their top pieces. `cause` is as for `apply_verb`."""
    if not out.rules.has_stacks:
        return out.apply_verb(verb, sites, way, scope, cause)
    if verb is n.Verb.FLIP:
        return _flip_tops(out, sites, way if top else _flip_covered(out, sites, way, scope), scope)
    way = _add_loose(out, sites, way, top=top)
    way = out.apply_verb(verb, sites, way if top else _capture_covered(out, sites, way, scope), scope, cause)
    return covered.uncover(out, way, sites) if top and verb is n.Verb.REMOVE else way


def _flip_tops(out: Emitter, sites: Value, way: IrWay, scope: IrScope) -> IrWay:
    hits_mover = sites.bit(way.at) & way.alive & way.owner.differs(out.position.neutral_owner)
    flipped = out.apply_verb(n.Verb.FLIP, sites & out.position.targets(way, n.Verb.FLIP), way, scope, None)
    return flipped._replace(owner=hits_mover.select(constant(scope.view), way.owner))


def _flip_covered(out: Emitter, sites: Value, way: IrWay, scope: IrScope) -> IrWay:
    latest = WayVariable(out, way)
    with out.for_each_bit(counts.find_stacked(out, way, sites)) as site:
        flipped = out.code.variable(0)
        with covered.for_each_run(out, covered.covered_at(out, way, site)) as (code, length):
            owner, kind = covered.read_code(out, code)
            owner = owner.equals(out.position.neutral_owner).select(owner, scope.view)
            run = covered.make_run(covered.find_code(out, owner, kind), length)
            flipped.set(covered.join_piles(out, flipped.get(), run))
        latest.set(covered.restack(out, latest.get(), site, 0, flipped.get())[0])
    return covered.with_stacks_of(way, latest.get())


def _add_loose(out: Emitter, sites: Value, way: IrWay, *, top: bool) -> IrWay:
    """The way with the victims on these sites added to those that `put` will find."""
    if not way.loose_pile:
        return way
    (earlier,) = way.loose_pile
    if covered.has_one_code(out):
        return way._replace(
            loose_pile=(earlier + sites.popcount() + (ZERO if top else counts.add_up(out, way, sites)),)
        )
    pile = out.code.variable(earlier)
    with out.for_each_bit(sites) as site:
        victims = (covered.top_at if top else covered.stack_at)(out, way, site)
        pile.set(covered.join_piles(out, pile.get(), victims))
    return way._replace(loose_pile=(pile.get(),))


def _capture_covered(out: Emitter, sites: Value, way: IrWay, scope: IrScope) -> IrWay:
    """The way once the covered pieces of these sites have gone, and are counted wherever the rules may ask."""
    if out.counts_taken(scope):
        way = way._replace(taken=way.taken + counts.add_up(out, way, sites))
    if not (covered.has_one_code(out) and counts.are_held(out.rules)):
        return _capture_site_by_site(out, sites, way)
    lanes = counts.as_lanes(out, way)
    loose = [  # the victims' sites are those of their top pieces
        number + (counts.add_up(out, way, sites) if _find_codes_of(out, kinds) else ZERO)
        for number, kinds in zip(way.loose, out.position.kept_kinds.values(), strict=False)  # a way may count none
    ]
    return counts.with_lanes(way, counts.within(out, ~sites, lanes))._replace(loose=tuple(loose))


def _capture_site_by_site(out: Emitter, sites: Value, way: IrWay) -> IrWay:
    code = out.code
    latest = WayVariable(out, way)
    victims = {kind: code.variable(way.victims[kind]) for kind in out.position.asked_kinds}
    loose = [code.variable(number) for number in way.loose]
    with out.for_each_bit(counts.find_stacked(out, way, sites)) as site:
        cleared, pile = covered.restack(out, latest.get(), site, 0)
        latest.set(cleared)

        def count(kinds: Collection[Kind]) -> Value:
            return covered.count_in(out, pile, lambda _: _find_codes_of(out, kinds))

        for kind, found in victims.items():
            found.set(found.get() | count({kind}).is_nonzero().select(way.bit(site), 0))
        for number, kinds in zip(loose, out.position.kept_kinds.values(), strict=False):  # a way may count none
            number.set(number.get() + count(kinds))
    return covered.with_stacks_of(way, latest.get())._replace(
        victims=tuple(victims[kind].get() if kind in victims else same for kind, same in enumerate(way.victims)),
        loose=tuple(number.get() for number in loose),
    )


def _find_codes_of(out: Emitter, kinds: Collection[Kind]) -> set[int]:
    return covered.find_codes(out, lambda piece: piece[1] in kinds)
