"""Splits a turn into move generators that yield no duplicates, to count and sample moves without a list.

A turn is a row of *tiers*, joined by `else`: the moves are those of the first tier that has any. A
tier is a choice among parts, joined by `|`, and the *plan* has a move generator for each part or
for several. Two ways with the same ends and result are one move, and are called *twins*. No
generator may give twins, and nor may two generators of one tier. The latter is proved by
*footprints*: moves that differ in where they capture, in whether they place a piece or in the
reserve that it comes from, cannot be twins. From the first tier that has no such proof on, the
general code takes over. So a plan changes the speed and never the moves, and whatever this module
does not recognise is left to the general code.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from enum import Flag, auto
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.nodes import Does, Reads
from rulelang.model.rules import Rules
from rulelang.model.sites import set_of
from rulelang.native.codegen.bounds import has_at_most_one_way
from rulelang.native.codegen.predicates import (
    as_integer,
    cache_per_game,
    does_only,
    find_unknown_readers,
    mentions,
    watched_moves,
)
from rulelang.native.codegen.routes import Route, Routes, SingleTravel, SiteTest, find_hops, list_travels
from rulelang.native.codegen.shapes import build_shapes, find_shapes
from rulelang.native.codegen.tables import BitTable, build_table
from rulelang.native.movegen.chains import ChainGenerator
from rulelang.native.movegen.generators import (
    MoveGenerator,
    PlacementGenerator,
    ReachGenerator,
    RejectionSampler,
    ShiftGenerator,
    TableGenerator,
)
from rulelang.passes.occupancy import Content, occupancy_of

# What a travel may do by itself, and what may follow a generator's move without making it another's twin.
_HOPPING = (Does.PICK_MOVER, Does.CHOOSE, Does.MOVE_PIECE, *CAPTURE)
_HARMLESS = (Does.PICK_MOVER, Does.CHOOSE, Does.FLIP, Does.CHANGE_KIND, Does.SET_MARK, Does.SET_COUNTER, Does.KEEP_TURN)


class MovePlan(NamedTuple):
    tiers: list[list[MoveGenerator]]
    complete: bool  # if none of the tiers has a move, there is none


class _Footprint(Flag):
    QUIET = auto()
    ONTO = auto()  # it captures where it ends, and nowhere else
    PAST = auto()  # it captures on the way
    PLACED = auto()


class _Planned(NamedTuple):
    generator: MoveGenerator
    footprints: _Footprint
    reserve: int | None = None  # the counter of the reserve from which its moves take a piece

    def may_share_moves(self, other: _Planned) -> bool:
        if None not in (self.reserve, other.reserve) and self.reserve != other.reserve:
            return False
        return bool(self.footprints & other.footprints)


class _PlainHops(NamedTuple):
    """The routes of an action that chooses a piece and moves it once."""

    routes: Routes
    used: tuple[int, ...]  # as `HopGenerator.used`
    footprints: _Footprint


@cache_per_game
def plan_moves(rules: Rules) -> MovePlan:
    """The plan for normalised rules."""
    if rules.forbids or not all(_can_follow_generator(rules, rule) for rule in rules.rules):
        return MovePlan([], complete=False)
    if any(_tells_twins_apart(rules, fact) for fact in rules.facts):
        return MovePlan([], complete=False)
    rules_capture = any(effects_of(rules).does(rule, *CAPTURE) for rule in rules.rules)
    tiers = list(_split(rules, rules.turn, n.Else))
    planned: list[list[MoveGenerator]] = []
    for number, tier in enumerate(tiers, 1):
        parts = _plan_tier(rules, tier, is_last=number == len(tiers))
        if parts is None or any(a.may_share_moves(b) for a, b in combinations(parts, 2)):
            parts = _plan_reach(rules, tier)
        # What a rule captures might make up for the difference between two moves.
        if parts is None or (rules_capture and any(part.footprints != _Footprint.QUIET for part in parts)):
            return MovePlan(planned, complete=False)
        planned.append([part.generator for part in parts])
    return MovePlan(planned, complete=True)


def _can_follow_generator(rules: Rules, rule: n.Action) -> bool:
    """A generator's way must remain one move."""
    return (
        has_at_most_one_way(rules, rule)
        and does_only(rules, rule, *_HARMLESS, *CAPTURE)
        and not _tells_twins_apart(rules, rule)
    )


def _tells_twins_apart(rules: Rules, node: n.Node) -> bool:
    """A generator's way stands for all its twins, so it has no heading or landings."""
    return effects_of(rules).contains(node, n.Relative, n.Visited, *find_unknown_readers(rules))


def _split(rules: Rules, action: n.Action, operator: type[n.Else | n.Either | n.Then]) -> Iterator[n.Action]:
    """The operands of one operator, seen through the names that nothing watches."""
    while isinstance(action, n.Named) and not watched_moves(rules) >> action.move & 1:
        action = action.body
    if isinstance(action, operator):
        for part in action.parts:
            yield from _split(rules, part, operator)
    else:
        yield action


def _split_choices(rules: Rules, action: n.Action) -> Iterator[n.Action]:
    """As `_split` for `|`. The choice of a kind from the reserve is split too, with its guards and what follows it."""
    for choice in _split(rules, action, n.Either):
        guards, steps = _split_off_guards(rules, choice)
        if steps and isinstance(steps[0], n.Either) and _takes_from_reserve(rules, steps[0]):
            yield from (n.Then((*guards, part, *steps[1:])) for part in steps[0].parts)
        else:
            yield choice


def _split_off_guards(rules: Rules, action: n.Action) -> tuple[list[n.Require], list[n.Action]]:
    steps = list(_split(rules, action, n.Then))
    guards = []
    while steps and isinstance(steps[0], n.Require):
        guards.append(steps[0])
        del steps[0]
    return guards, steps


def _takes_from_reserve(rules: Rules, action: n.Action) -> bool:
    """Only `place ... from reserve` sets such a counter, after it has tested that there is a piece."""
    first = effects_of(rules).does(action, n.SetCounter)
    return isinstance(first, n.SetCounter) and first.counter in rules.reserves.values()


def _plan_tier(rules: Rules, tier: n.Action, *, is_last: bool) -> list[_Planned] | None:
    """Only the last tier may reject its hops' indices: any other must know at once whether it has a move."""
    parts: list[_Planned] = []
    shiftable: list[n.Action] = []
    for choice in _split_choices(rules, tier):
        hops = _find_plain_hops(rules, choice)
        if hops and build_shapes(rules, hops.routes):
            shiftable.append(choice)
            continue
        if hops:
            part = _plan_rejection(rules, hops) if is_last else None
        else:
            part = _plan_chains(rules, choice) or _plan_placement(rules, choice)
        if part is None:
            return None
        parts.append(part)
    if not shiftable:
        return parts
    hops = _find_plain_hops(rules, shiftable[0] if len(shiftable) == 1 else n.Either(tuple(shiftable)))
    if hops and not hops.routes:
        return parts
    part = hops and _plan_hops(rules, hops, is_last=is_last, is_alone=not parts)
    return [part, *parts] if part else None


def _find_plain_hops(rules: Rules, action: n.Action) -> _PlainHops | None:
    hops = find_hops(rules, action, ends_only=False) if _chooses_mover_first(rules, action) else None
    if hops is None or not does_only(rules, action, *_HOPPING):
        return None
    used = _find_used(rules, hops.travels)
    footprints = reduce(or_, set(map(_find_footprint, hops.routes)), _Footprint(0))
    return _PlainHops(hops.routes, used, footprints) if used else None


def _find_used(rules: Rules, travels: list[SingleTravel]) -> tuple[int, ...]:
    """As `HopGenerator.used`. It is empty if the travels of some kind differ in that."""
    watched = watched_moves(rules)
    used = [{each.named & watched for each in travels if each.kind == kind} or {0} for kind in range(len(rules.kinds))]
    return tuple(map(min, used)) if all(len(of_kind) == 1 for of_kind in used) else ()


def _find_footprint(route: Route) -> _Footprint:
    if route.victims & ~(1 << route.end):
        return _Footprint.PAST
    return _Footprint.ONTO if route.victims else _Footprint.QUIET


def _chooses_mover_first(rules: Rules, action: n.Node) -> bool:
    """Does it choose a piece before it asks anything of the mover?"""
    if isinstance(action, n.Require):
        return not mentions(rules, action, Reads.MOVER)
    if isinstance(action, n.Named | n.Either | n.Then | n.Choose | n.ChooseNumber):
        return all(_chooses_mover_first(rules, part) for part in action.children() if isinstance(part, n.Action))
    return isinstance(action, n.ByKind) and action.chooses


def _group(routes: Iterable[Route], key: Callable[[Route], Hashable]) -> Iterable[list[Route]]:
    groups = defaultdict(list)
    for route in routes:
        groups[key(route)].append(route)
    return groups.values()


def _has_no_twins(routes: Routes) -> bool:
    """Are no two routes that have the same result ever open at once?"""
    twins = _group(routes, lambda route: (route.origin, route.end, route.victims, route.kind))
    return all(a.excludes(b) for group in twins for a, b in combinations(group, 2))


def _plan_hops(rules: Rules, hops: _PlainHops, *, is_last: bool, is_alone: bool) -> _Planned | None:
    routes = hops.routes
    table = build_table(rules, routes) if rules.board.small else None
    if isinstance(table, BitTable) and _has_no_twins(routes):
        return _Planned(TableGenerator(hops.used, table), hops.footprints)
    shapes = build_shapes(rules, routes, dense=True)  # twins share a lane, and so an index
    if shapes is None:
        return None
    generator = ShiftGenerator(hops.used, shapes, any(route.victims >> route.end & 1 for route in routes))
    if is_last and is_alone and not (rules.uses(n.Become) or rules.uses(n.Place)):
        generator, routes = _omit_unreached(rules, generator, routes)
    if is_last and _Footprint.PAST not in hops.footprints:
        relaxed = build_shapes(rules, _relax_captures(rules, routes), dense=True)
        if relaxed and 3 * relaxed.shifts < 2 * generator.shapes.shifts:
            generator = replace(generator, relaxed=relaxed)
    return _Planned(generator, hops.footprints)


def _omit_unreached(rules: Rules, generator: ShiftGenerator, routes: Routes) -> tuple[ShiftGenerator, Routes]:
    """Leave out the routes from sites where a kind is not set up and to which it has no route, if that saves a vector.

    This is only a guess at where pieces stand: the generator gives up on a position that has one on
    such a site.
    """
    unreached = [rules.board.sites] * len(rules.kinds)
    for _, kind, sites in rules.setup:
        unreached[kind] &= ~sites
    for route in routes:
        unreached[route.kind] &= ~(1 << route.end)
    usual = tuple(route for route in routes if not unreached[route.kind] >> route.origin & 1)
    fewer = build_shapes(rules, usual, dense=True) if usual else None
    if fewer is None or len(fewer.vectors) >= len(generator.shapes.vectors):
        return generator, routes
    omitted = tuple(
        (frozenset(kind for kind, own in enumerate(unreached) if own == sites), sites)
        for sites in dict.fromkeys(filter(None, unreached))
    )
    return replace(generator, shapes=fewer, omitted=omitted), usual


def _relax_captures(rules: Rules, routes: Routes) -> list[Route]:
    """The routes, with a capture asking no more of its victim than that it is an enemy."""
    is_enemy = SiteTest(n.Enemy())
    bounds = occupancy_of(rules).bounds

    def relax(route: Route) -> Route:
        asked = [bounds(test.sites).may for site, test in route.needs if site == route.end]
        contents = [content for content in Content if all(may[content] >> route.end & 1 for may in asked)]
        if not route.victims or contents != [Content.ENEMY]:
            return route
        others = [(site, test) for site, test in route.needs if site != route.end]
        return route._replace(needs=(*others, (route.end, is_enemy)))

    return list(map(relax, routes))


def _plan_rejection(rules: Rules, hops: _PlainHops) -> _Planned | None:
    if _Footprint.PAST in hops.footprints or not (table := build_table(rules, hops.routes)):
        return None
    most = 1  # moves of one piece
    for routes in _group(hops.routes, lambda route: (route.origin, route.kind)):
        moves = 0
        for line in _group(routes, lambda route: route.first_heading):
            has_one_move = all(a.end == b.end or a.excludes(b) for a, b in combinations(line, 2))
            moves += 1 if has_one_move else len({route.end for route in line})
        most = max(most, moves)
    origins = set_of(route.origin for route in hops.routes)
    return _Planned(RejectionSampler(hops.used, table, origins, (most - 1).bit_length()), hops.footprints)


def _plan_reach(rules: Rules, tier: n.Action) -> list[_Planned] | None:
    """One generator for a whole tier of quiet travels, so that it does not matter if they have ends in common."""
    is_quiet = not rules.has_stacks and does_only(rules, tier, Does.PICK_MOVER, Does.CHOOSE, Does.MOVE_PIECE)
    travels = list_travels(rules, tier, ends_only=False) if is_quiet and _chooses_mover_first(rules, tier) else None
    if not (travels and (used := _find_used(rules, travels))):
        return None
    return [_Planned(ReachGenerator(used, tuple(travels)), _Footprint.QUIET)]


def _plan_chains(rules: Rules, action: n.Action) -> _Planned | None:
    longest = isinstance(action, n.Most) and [type(key) for key in action.keys] == [n.Taken]
    if isinstance(action, n.Most) and longest:
        action, *others = _split(rules, action.body, n.Either)
        if others:
            return None
    if not isinstance(action, n.Chain | n.Repeat):
        return None
    if isinstance(action, n.Repeat) and (as_integer(action.least) != 1 or action.most):
        return None
    takes, removes = (bool(effects_of(rules).does(action, effect)) for effect in (Does.TAKE, Does.REMOVE))
    hops = _find_plain_hops(rules, action.body)
    if not (hops and takes != removes and hops.footprints == _Footprint.PAST and _has_no_twins(hops.routes)):
        return None
    if any(route.victims.bit_count() > 1 for route in hops.routes) or not (table := build_table(rules, hops.routes)):
        return None
    starts = None if isinstance(table, BitTable) else find_shapes(rules, action.body, starts_only=True)
    verb = n.Verb.TAKE if takes else n.Verb.REMOVE
    generator = ChainGenerator(hops.used, table, starts, verb, isinstance(action, n.Chain), longest)
    return _Planned(generator, _Footprint.PAST)


def _plan_placement(rules: Rules, action: n.Action) -> _Planned | None:
    guards, steps = _split_off_guards(rules, action)
    if not (steps and isinstance(steps[0], n.Place)) or steps[0].onto:
        return None
    then = n.Then(tuple(steps[1:]))
    if not (has_at_most_one_way(rules, then) and does_only(rules, then, *_HARMLESS)):
        return None
    second = next(iter(then.parts), None)
    reserve = second.counter if isinstance(second, n.SetCounter) and _takes_from_reserve(rules, second) else None
    is_sure = len(then.parts) == (reserve is not None)
    generator = PlacementGenerator(tuple(guard.condition for guard in guards), steps[0], then, is_sure)
    return _Planned(generator, _Footprint.PLACED, reserve)
