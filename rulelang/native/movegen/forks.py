"""Tells when a rule may have several ways, since only then does a move need more than one index for the rules."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.nodes import Does
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, Sites
from rulelang.native.codegen.bounds import most_ways
from rulelang.native.codegen.folding import find_plain_constant
from rulelang.native.codegen.predicates import as_membership
from rulelang.native.movegen.heads import Head
from rulelang.native.movegen.surroundings import Surroundings
from rulelang.passes.occupancy import find_kinds

ALWAYS = n.And((n.Compare("=", n.Integer(0), n.Integer(0)),))


def may_fork(rules: Rules, kinds: frozenset[Kind], steps: Sequence[n.Action]) -> bool:
    """May a rule have several ways after these steps, if they start with a mover of one of these kinds?"""
    return any(any(_find_ends(rules, kind, steps)) for kind in kinds)


def find_condition(head: Head, around: Surroundings) -> n.Value | None:
    """What must hold before the move, if a rule is to have several ways after a head. None if it never has."""
    rules = around.rules
    kinds = frozenset([head.placement.node.kind]) if head.placement else head.alternative.kinds
    if not kinds:
        return ALWAYS
    steps = (head.action, *head.alternative.shared)
    if not may_fork(rules, kinds, steps):
        return None
    if not (head.hop and head.hop.routes and head.hop.around.keeps_ends):
        return ALWAYS
    ends = {kind: _find_ends(rules, kind, steps) for kind in kinds}
    origins = [0] * len(rules.seats)
    for route in head.hop.routes:
        for player in route.players_among(rules.seats):
            origins[player] |= (ends[route.kind][player] >> route.end & 1) << route.origin
    pieces = n.Intersection(n.Own(), n.Union(tuple(map(n.OfKind, sorted(kinds)))))
    return n.Some(n.Intersection(pieces, n.PerPlayer(tuple(map(n.SiteSet, origins)))))


def _find_ends(rules: Rules, kind: Kind, steps: Sequence[n.Action]) -> list[Sites]:
    """For each player, the sites on which the mover must stand, if any rule is to have several ways."""
    ends = [0] * len(rules.seats)
    keeps_mover = not effects_of(rules).does(n.Then(tuple(steps)), Does.CHANGE_KIND, Does.RELEASE)
    for rule in rules.rules:
        if most_ways(rules, rule, has_mover=keeps_mover) > 1:
            more = _find_trigger(rules, rule, kind) if keeps_mover else [rules.board.sites] * len(ends)
            ends = list(map(or_, ends, more))
        keeps_mover &= not effects_of(rules).does(rule, Does.CHANGE_KIND, Does.RELEASE)
    return ends


def _find_trigger(rules: Rules, rule: n.Action | None, kind: Kind) -> list[Sites]:
    """The same for one rule. Anywhere else, it has no way or is one step of one way, and so its index is 0."""
    match rule:
        case None:
            return [0] * len(rules.seats)
        case n.Named():
            return _find_trigger(rules, rule.body, kind)
        case n.ByKind():
            version = rule.versions[kind]
            forks = version is not None and most_ways(rules, version, has_mover=True) > 1
            return _find_trigger(rules, version if forks else None, kind)
        case n.Then(parts=(n.Require(condition), *_)):
            conditions = condition.parts if isinstance(condition, n.And) else (condition,)
            regions = [_find_region(rules, each, kind) for each in conditions]
            return [reduce(int.__and__, by_condition) for by_condition in zip(*regions, strict=True)]
    return [rules.board.sites] * len(rules.seats)


def _find_region(rules: Rules, condition: n.Value, kind: Kind) -> Sequence[Sites]:
    """For each player, where a mover of this kind may meet a condition."""
    everywhere = [rules.board.sites] * len(rules.seats)
    sites, inside = as_membership(condition, n.Mover) or (None, False)
    if sites is None or not inside:
        return everywhere
    if kind not in find_kinds(sites, rules):
        return [0] * len(rules.seats)
    return find_plain_constant(rules, sites) or everywhere
