"""Finds the sites from which a path or a move leads to a target, by following its arms backwards from there.

An arm asks about the same sites whichever end it is followed from, so its steps can be taken in
reverse, along the links that lead back. A move is judged with its piece lifted, and as the mover.
So it is turned round only if its sets can tell neither, and its guards are a set of origins.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site.arms import Arm, Declined, Fan, Leg, find_fan, ignores_origin
from rulelang.native.codegen.one_site.ends import is_known_by_end
from rulelang.native.codegen.one_site.ray_tables import RayTable
from rulelang.native.codegen.one_site.rays import Rays
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.narrowing import for_each_site, guess_count, only
from rulelang.native.codegen.proofs.predicates import as_membership, cache_per_game, is_pointwise, mentions
from rulelang.native.codegen.routed.routes import list_travels_of_kind
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value
from rulelang.passes.normalise import normalise_node

_FEW_VICTIMS = 4


class Origins(NamedTuple):
    by_target: dict[n.Value, Rays]  # for each set in which a target may have to be, the arms that lead back from it
    other_moves: n.ByKind | None  # the action, for the kinds that are left out

    def guess_targets(self, rules: Rules) -> int:
        return sum(guess_count(rules, targets) for targets in self.by_target)

    def emit_all(self, out: Emitter, starts: Value, way: IrWay, scope: IrScope) -> Value:
        """Those of some starts from which there is a way to any target."""
        found = out.code.variable(out.position.nowhere)
        for targets, rays in self.by_target.items():
            with out.for_each_bit(out.value(targets, way, scope)) as target:
                found.set(found.get() | rays.emit_ends(out, target, way, scope, starts))
        return found.get() & starts

    def emit_to(self, out: Emitter, site: Value, starts: Value, way: IrWay, scope: IrScope) -> Value:
        """Those of some starts from which there is a way to a site."""
        found = out.code.variable(out.position.nowhere)
        for targets, rays in self.by_target.items():
            with out.code.when(out.value(targets, way, scope, only(out, site)).bit(site)):
                found.set(found.get() | rays.emit_ends(out, site, way, scope, starts))
        return found.get() & starts

    def keep_reached(self, out: Emitter, sites: Value, starts: Value, way: IrWay, scope: IrScope) -> Value:
        """Those of some sites to which there is a way from one of the starts."""
        reached = out.code.variable(out.position.nowhere)
        with for_each_site(out, sites) as site:
            is_reached = self.emit_to(out, site, starts, way, scope).is_nonzero()
            reached.set(reached.get() | is_reached.select(way.bit(site), 0))
        return reached.get()


def sort_attackers(out: Emitter, action: n.Action, pieces: Value, way: IrWay, scope: IrScope) -> tuple[Value, Value]:
    """Of some pieces, those that surely can do an action, and those that must still try it.

    It helps where the action is a move and then a `require` that a kind has been captured, or that
    a pointwise set is empty. If the move captures only where it ends, it changes no other site but
    its origin. So unless the condition holds already, the move must end on a piece of that kind,
    which is enough. Or it must start or end in that set.
    """
    rules = out.rules
    nowhere = out.position.nowhere
    match action:
        case n.Named():
            return sort_attackers(out, action.body, pieces, way, scope)
        case n.Then((*first, n.Require(n.Some(n.Captured(kind)) as goal))) if kind is not None:
            targets: n.Value = n.OfKind(kind)
        case n.Then((*first, n.Require(n.Not(n.Some(targets)) as goal))) if _is_plain(rules, targets):
            pass
        case _:
            return nowhere, pieces
    move = normalise_node(rules, n.Then(tuple(first)))
    origins = find_origins(rules, move) if guess_count(rules, targets) <= _FEW_VICTIMS else None
    if origins is None:
        return nowhere, pieces
    sites = out.value(targets, way, scope)
    kinds = range(len(rules.kinds))
    left_out = {kind for kind in kinds if origins.other_moves and origins.other_moves.versions[kind]}
    others = out.position.of_kinds(
        way, left_out | {kind for kind in kinds if not _only_lands(rules, move, kind)}, pieces
    )
    attackers = out.code.variable(nowhere)
    with out.for_each_bit(sites) as site:
        attackers.set(attackers.get() | origins.emit_to(out, site, pieces & ~others, way, scope))
    unsure = out.value(goal, way, scope).select(pieces, others)
    if isinstance(goal, n.Not):
        return nowhere, unsure | pieces & (attackers.get() | sites)
    return attackers.get(), unsure


def _is_plain(rules: Rules, sites: n.Value) -> bool:
    return is_pointwise(rules, sites) and not mentions(rules, sites, n.Reads.MOVER)


def _only_lands(rules: Rules, action: n.Action, kind: Kind) -> bool:
    """For this kind, is each of the action's ways a travel that captures only on its end, and nothing else?"""
    travels = list_travels_of_kind(rules, action, kind, ends_only=False)
    return travels is not None and all(is_known_by_end(rules, travel.path) for travel in travels)


@cache_per_game
def find_origins(rules: Rules, what: n.Path | n.Action) -> Origins | None:
    fans: dict[n.Value, Fan] = defaultdict(lambda: [[[]] for _ in rules.seats])

    def add(arms: list[tuple[int, n.Value, Arm]]) -> None:
        for player, targets, arm in arms:
            fans[targets][player][0].append(arm)

    other_kinds = set()
    try:
        if isinstance(what, n.Path):
            add(_reverse_all(rules, find_fan(rules, what, travelling=False), n.SiteSet(rules.board.sites)))
        else:
            for kind in range(len(rules.kinds)):
                try:
                    add(_reverse_moves(rules, what, kind))
                except Declined:
                    other_kinds.add(kind)
        by_target = {targets: Rays(RayTable(rules, fan)) for targets, fan in fans.items()}
    except Declined:
        return None
    versions = tuple(
        what if isinstance(what, n.Action) and kind in other_kinds else None for kind in range(len(rules.kinds))
    )
    return Origins(by_target, n.ByKind("", versions, chooses=False) if other_kinds else None) if by_target else None


def _reverse_moves(rules: Rules, action: n.Action, kind: Kind) -> list[tuple[int, n.Value, Arm]]:
    travels = list_travels_of_kind(rules, action, kind, ends_only=True)
    if travels is None or any(
        mentions(rules, travel.path, n.Reads.MOVER) or not ignores_origin(rules, travel.path) for travel in travels
    ):
        raise Declined
    return [
        arm
        for each in travels
        for arm in _reverse_all(
            rules, find_fan(rules, each.path, travelling=True), find_starts(rules, [kind], each.guards)
        )
    ]


def find_starts(rules: Rules, kinds: Iterable[Kind], guards: Iterable[n.Value]) -> n.Value | None:
    """The pieces of some kinds that would meet these guards as the mover, if a set can say that."""
    starts: n.Value = n.Union(tuple(map(n.OfKind, sorted(kinds))))
    for guard in guards:
        membership = as_membership(guard, n.Mover)
        asked = membership[0] if membership else guard
        if not is_pointwise(rules, asked) or mentions(rules, asked, n.Reads.MOVER):
            return None
        if membership:
            starts = (n.Intersection if membership[1] else n.Difference)(starts, asked)
        else:
            starts = n.If(guard, starts, n.SiteSet(0))
    return normalise_node(rules, starts)


def _reverse_all(rules: Rules, fan: Fan | None, starts: n.Value | None) -> list[tuple[int, n.Value, Arm]]:
    """For each player and arm: the set in which it ends, and the arm that leads from there back to a start."""
    if fan is None or starts is None or len(fan[0]) > 1:
        raise Declined
    return [(player, *_reverse(rules, arm, starts)) for player, (arms,) in enumerate(fan) for arm in arms]


def _reverse(rules: Rules, arm: Arm, starts: n.Value) -> tuple[n.Value, Arm]:
    """A site is reached by the link by which the arm left it. So a step before a turn gets the new heading."""
    if not arm:
        return starts, ()
    legs = []
    for leg, following in pairwise((Leg(arm[0].heading, starts), *arm)):
        if leg.heading != following.heading and leg.least == 0:
            raise Declined
        if leg.heading != following.heading:
            legs += [leg.repeat(leg.least - 1, leg.most and leg.most - 1), Leg(following.heading, leg.sites(rules))]
        else:
            legs.append(leg)
    backs = [lines_of(rules, leg.heading).back for leg in legs]
    turned = [leg._replace(heading=back) for leg, back in zip(legs, backs, strict=True) if back is not None]
    if len(turned) < len(legs):
        raise Declined
    return arm[-1].sites(rules), tuple(reversed(turned))
