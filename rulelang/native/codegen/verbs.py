"""Code for `take`, `remove` and `flip`. `Emitter.apply_verb` acts on the top pieces, and this adds the covered ones."""

from __future__ import annotations

from collections.abc import Collection

from rulelang.model import nodes as n
from rulelang.model.players import NEUTRAL
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.pile_values import (
    count_in,
    find_code,
    find_codes,
    for_each_run,
    has_one_code,
    join_piles,
    make_run,
    read_code,
)
from rulelang.native.codegen.proofs.narrowing import for_each_site
from rulelang.native.codegen.stacked import counts, covered
from rulelang.native.codegen.stacked.covered import WayVariable
from rulelang.native.codegen.way import ZERO, IrScope, IrWay
from rulelang.native.llvm.values import Value, constant


def keep_targets(out: Emitter, verb: n.Verb, sites: Value, way: IrWay, *, top: bool) -> Value:
    """Those of some sites on which a verb can act: on the whole stack, or on its top piece alone."""
    position = out.position
    targets = sites & position.targets(way, verb)
    if top or verb is not n.Verb.FLIP or not (out.rules.has_stacks and position.has_neutral):
        return targets
    found = out.code.variable(targets)
    codes = find_codes(out, lambda piece: piece[0] != NEUTRAL)
    with out.for_each_bit(counts.find_stacked(out, way, sites & position.own(way, position.neutral_owner))) as site:
        owned = count_in(out, covered.covered_at(out, way, site), lambda _: codes)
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
    if not top and out.counts_taken(scope):
        way = way._replace(taken=way.taken + counts.add_up(out, way, sites))
    capture = _capture_all_at_once if has_one_code(out) and counts.are_held(out.rules) else _capture_each
    way = out.apply_verb(verb, sites, capture(out, sites, way, top=top), scope, cause)
    return covered.uncover(out, way, sites) if top and verb is n.Verb.REMOVE else way


def _flip_tops(out: Emitter, sites: Value, way: IrWay, scope: IrScope) -> IrWay:
    hits_mover = sites.bit(way.at) & way.alive & way.owner.differs(out.position.neutral_owner)
    flipped = out.apply_verb(n.Verb.FLIP, sites & out.position.targets(way, n.Verb.FLIP), way, scope, None)
    return flipped._replace(owner=hits_mover.select(constant(scope.view), way.owner))


def _flip_covered(out: Emitter, sites: Value, way: IrWay, scope: IrScope) -> IrWay:
    latest = WayVariable(out, way)
    with out.for_each_bit(counts.find_stacked(out, way, sites)) as site:
        flipped = out.code.variable(0)
        with for_each_run(out, covered.covered_at(out, way, site)) as (code, length):
            owner, kind = read_code(out, code)
            owner = owner.equals(out.position.neutral_owner).select(owner, scope.view)
            run = make_run(find_code(out, owner, kind), length)
            flipped.set(join_piles(out, flipped.get(), run))
        latest.set(covered.restack(out, latest.get(), site, 0, flipped.get())[0])
    return covered.with_stacks_of(way, latest.get())


# ---- Each of these gives the way once the victims are among those that `put` will find. Unless only the top pieces are
# victims, the covered ones have gone, and are counted wherever the rules may ask.


def _capture_all_at_once(out: Emitter, sites: Value, way: IrWay, *, top: bool) -> IrWay:
    """All pieces are alike, so the sites of the victims are those of their top pieces."""
    under = ZERO if top else counts.add_up(out, way, sites)
    loose = [
        number + (under if _find_codes_of(out, kinds) else ZERO)
        for number, kinds in zip(way.loose, out.position.kept_kinds.values(), strict=False)  # a way may count none
    ]
    way = way._replace(loose=tuple(loose), loose_pile=tuple(pile + under + sites.popcount() for pile in way.loose_pile))
    return way if top else counts.with_lanes(way, counts.within(out, ~sites, counts.as_lanes(out, way)))


def _capture_each(out: Emitter, sites: Value, way: IrWay, *, top: bool) -> IrWay:
    code = out.code
    if top and not way.loose_pile:
        return way
    latest = WayVariable(out, way)
    victims = {} if top else {kind: code.variable(way.victims[kind]) for kind in out.position.asked_kinds}
    loose = [] if top else [code.variable(number) for number in way.loose]
    loose_piles = [code.variable(pile) for pile in way.loose_pile]

    def add_loose(pile: Value) -> None:
        for earlier in loose_piles:
            earlier.set(join_piles(out, earlier.get(), pile))

    def take_covered(site: Value) -> None:
        cleared, pile = covered.restack(out, latest.get(), site, 0)
        latest.set(cleared)
        add_loose(pile)

        def count(kinds: Collection[Kind]) -> Value:
            return count_in(out, pile, lambda _: _find_codes_of(out, kinds))

        for kind, found in victims.items():
            found.set(found.get() | count({kind}).is_nonzero().select(way.bit(site), 0))
        for number, kinds in zip(loose, out.position.kept_kinds.values(), strict=False):  # a way may count none
            number.set(number.get() + count(kinds))

    with for_each_site(out, sites) as site:
        if not top:
            with code.when(counts.count_at(out, way, site).is_nonzero()):
                take_covered(site)
        add_loose(covered.top_at(out, way, site))
    way = way._replace(loose_pile=tuple(pile.get() for pile in loose_piles))
    if top:
        return way
    return covered.with_stacks_of(way, latest.get())._replace(
        victims=tuple(victims[kind].get() if kind in victims else same for kind, same in enumerate(way.victims)),
        loose=tuple(number.get() for number in loose),
    )


def _find_codes_of(out: Emitter, kinds: Collection[Kind]) -> set[int]:
    return find_codes(out, lambda piece: piece[1] in kinds)
