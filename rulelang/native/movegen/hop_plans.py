"""Finds the best generators for the alternatives that choose a piece and move it: shapes, or rows of ends."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple, TypeVar, cast

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.nodes import Does
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, set_of
from rulelang.native.codegen.one_site import ends
from rulelang.native.codegen.one_site.arms import find_fan, list_arms
from rulelang.native.codegen.one_site.rays import find_rays
from rulelang.native.codegen.proofs.predicates import cache_per_game, does_only
from rulelang.native.codegen.routed.routes import Route, Routes, SiteTest, find_hops
from rulelang.native.codegen.routed.shapes import Shapes, build_shapes
from rulelang.native.codegen.routed.starters import shape_first_lines
from rulelang.native.codegen.routed.tables import BitTable, build_table
from rulelang.native.movegen import slides
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.choices import PieceChoice
from rulelang.native.movegen.generators import MoveGenerator, RejectionSampler, ShiftGenerator, TableGenerator
from rulelang.native.movegen.heads import Footprint, Hop, find_footprints
from rulelang.native.movegen.part_plans import split_off_heading
from rulelang.native.movegen.rows import Movements, RowGenerator
from rulelang.native.movegen.steps import plan_steps
from rulelang.native.movegen.surroundings import Surroundings
from rulelang.passes.occupancy import Content, occupancy_of

_Item = TypeVar("_Item")

HOPPING = (Does.PICK_MOVER, Does.CHOOSE, Does.MOVE_PIECE, *CAPTURE)  # what a travel may do by itself
_CHEAP_SHAPES = 40  # a cost that no rows can beat


class PlannedHops(NamedTuple):
    alternatives: list[Alternative]
    generator: MoveGenerator
    hop: Hop


class HopPlanner:
    """For alternatives that differ only in their kinds, guards and first steps. Those of one kind run the same names.

    `around` is just after the first step. With `may_reject`, a generator need not know at once whether it has a move.
    """

    def __init__(self, alternatives: list[Alternative], around: Surroundings, *, may_reject: bool) -> None:
        self._rules = rules = around.rules
        self._around = around
        self._may_reject = may_reject
        self._alternatives = alternatives
        kinds = frozenset().union(*(each.kinds for each in alternatives))
        self._pieces = PieceChoice(around, alternatives[0].pieces or n.Own(), kinds)
        used = {kind: each.named for each in alternatives for kind in each.kinds}
        self._used = tuple(used.get(kind, alternatives[0].named) for kind in range(len(rules.kinds)))
        self._is_followed = bool(alternatives[0].steps[1:] or alternatives[0].shared)
        self._routes: dict[Alternative, Routes] = {}
        self._slides = self._plan_slides()
        others = [each for each in alternatives if not (self._slides and each in self._slides.alternatives)]
        found = {each: None if self._needs_rows(each) else self._find_routes(each) for each in others}
        self._routes = {each: routes for each, routes in found.items() if routes is not None}

    def plan(self, *, is_whole_turn: bool) -> list[PlannedHops]:
        """The alternatives that it leaves out are for another sort of generator."""
        left = [each for each in self._alternatives if each in self._routes or self._suits_rows(each)]
        planned = []
        if self._slides:
            planned.append(self._slides)
            left = [each for each in left if each not in self._slides.alternatives]
        if self._may_reject and (part := self._plan_rejection([each for each in left if self._is_seldom_open(each)])):
            planned.append(part)
            left = [each for each in left if each not in part.alternatives]
        shifted = self._choose_shifted(left)
        is_alone = is_whole_turn and len(shifted) == len(self._alternatives)
        if shifted and (part := self._plan_shifts(shifted, is_alone=is_alone)):
            planned.insert(0, part)
            left = [each for each in left if each not in shifted]
        if in_rows := [each for each in left if self._is_known_by_end(each)]:
            planned.append(self._plan_rows(in_rows))
        return planned

    # ---- What each alternative allows

    def _find_routes(self, alternative: Alternative) -> Routes | None:
        rules = self._rules
        first = alternative._replace(pieces=n.Own(), steps=alternative.steps[:1]).write_choice(rules)
        if rules.has_stacks or not self._pieces.is_own or not does_only(rules, first, *HOPPING):
            return None
        hops = find_hops(rules, first, ends_only=False)
        if hops is None or (self._is_followed and any(route.taken & ~(1 << route.end) for route in hops.routes)):
            return None  # such a piece would still be in the way of the later steps
        return hops.routes

    def _is_known_by_end(self, alternative: Alternative) -> bool:
        step = alternative.steps[0]
        if isinstance(step, n.Travel):
            return ends.is_known_by_end(self._rules, step.path)
        return not self._rules.has_stacks

    def _is_slide(self, alternative: Alternative) -> bool:
        step = alternative.steps[0]
        rays = find_rays(self._rules, step.path, travelling=True) if isinstance(step, n.Travel) else None
        return rays is not None and rays.table.has_runs and self._is_known_by_end(alternative)

    def _needs_rows(self, alternative: Alternative) -> bool:
        """On a wide board a slide has too many shapes, so its routes need not be found."""
        return self._rules.board.words > 1 and self._is_slide(alternative)

    def _suits_rows(self, alternative: Alternative) -> bool:
        """Where a piece has one move at most for each heading, it is quicker to draw a heading than to try them all."""
        step = alternative.steps[0]
        is_drawn = self._may_reject and isinstance(step, n.Travel) and split_off_heading(self._rules, step.path)
        return self._is_known_by_end(alternative) and not is_drawn

    def _is_seldom_open(self, alternative: Alternative) -> bool:
        routes = self._routes.get(alternative)
        return bool(routes and find_footprints(routes) == Footprint.ONTO and not build_shapes(self._rules, routes))

    def _join_routes(self, alternatives: list[Alternative]) -> Routes:
        return tuple(route for each in alternatives for route in self._routes[each])

    def _describe(self, alternatives: list[Alternative], generator: MoveGenerator) -> PlannedHops:
        if all(each in self._routes for each in alternatives):
            routes = self._join_routes(alternatives)
            return PlannedHops(alternatives, generator, Hop(self._around, find_footprints(routes), lambda: routes))
        footprints = reduce(or_, (_find_footprints_of(self._rules, _first_movement(each)) for each in alternatives))

        @cache
        def find_routes() -> Routes | None:
            found = [self._find_routes(each) for each in alternatives]
            return None if None in found else tuple(route for routes in found for route in routes or ())

        return PlannedHops(alternatives, generator, Hop(self._around, footprints, find_routes))

    # ---- Slides

    def _plan_slides(self) -> PlannedHops | None:
        """Lanes for the kinds that slide, if that beats rows, and for each other kind that adds little to them."""
        rules = self._rules
        if rules.board.small or not self._pieces.is_own or not any(map(self._is_slide, self._alternatives)):
            return None
        by_kind = list(_group(self._alternatives, lambda each: each.kinds))
        suited = [
            (own, movers)
            for own in by_kind
            if all(map(self._is_known_by_end, own)) and (movers := slides.find_movers(rules, own))
        ]

        def estimate_gain(chosen: list[tuple[list[Alternative], slides.Movers]]) -> float:
            in_rows = sum(_estimate_slid_rows(rules, own[0].kinds, movers) for own, movers in chosen)
            return in_rows - slides.estimate_lanes(rules, slides.make_lanes(rules, (movers for _, movers in chosen)))

        chosen = [pair for pair in suited if any(map(self._is_slide, pair[0]))]
        for pair in suited if chosen else ():
            if pair not in chosen and estimate_gain([*chosen, pair]) >= estimate_gain(chosen):
                chosen.append(pair)
        if estimate_gain(chosen) <= 0:
            return None
        alternatives = [each for own, _ in chosen for each in own]
        captures = any(effects_of(rules).does(each.steps[0], *CAPTURE) for each in alternatives)
        lanes = slides.make_lanes(rules, (movers for _, movers in chosen))
        return self._describe(alternatives, slides.SlideGenerator(self._used, lanes, captures, self._around.keeps_ends))

    # ---- Shapes or rows

    def _choose_shifted(self, alternatives: list[Alternative]) -> list[Alternative]:
        """A kind has all its travels in rows or none, as far as it can, since a row merges their twins."""
        by_kind = list(_group(alternatives, lambda each: each.kinds))
        routed = [own for own in by_kind if all(each in self._routes for each in own)]
        needed = [each for each in alternatives if each in self._routes and not self._is_known_by_end(each)]
        all_routed = list(dict.fromkeys([*(each for own in routed for each in own), *needed]))
        if self._rules.board.small or (together := self._estimate_shifts(all_routed)) <= _CHEAP_SHAPES:
            return all_routed
        rows_costs = [_estimate_rows(self._rules, min(own[0].kinds)) for own in routed]
        are_cheap = [self._estimate_shifts(own) <= cost for own, cost in zip(routed, rows_costs, strict=True)]
        cheap = [each for own, is_cheap in zip(routed, are_cheap, strict=True) if is_cheap for each in own]
        fewer = list(dict.fromkeys([*cheap, *needed]))
        others = sum(cost for cost, is_cheap in zip(rows_costs, are_cheap, strict=True) if not is_cheap)
        return all_routed if together <= self._estimate_shifts(fewer) + others else fewer

    def _estimate_shifts(self, alternatives: list[Alternative]) -> float:
        """About how many vector instructions it takes to count these moves by shapes."""
        routes = self._join_routes(alternatives)
        if self._may_reject and Footprint.PAST not in find_footprints(routes):
            routes = _relax_captures(self._rules, routes)
        shapes = _build_dense_shapes(self._rules, routes)
        return (shapes.shifts + 3 * len(shapes.vectors)) * self._rules.board.words if shapes else float("inf")

    def _plan_rows(self, alternatives: list[Alternative]) -> PlannedHops:
        kinds: dict[Movements, frozenset[Kind]] = defaultdict(frozenset)
        for own in _group(alternatives, lambda each: each.kinds):
            guarded = _group(own, lambda each: each.guards)
            movements = tuple((same[0].guards, tuple(map(_first_movement, same))) for same in guarded)
            kinds[movements] |= own[0].kinds
        are_winding = all(map(self._is_seldom_open, alternatives))
        starts = shape_first_lines(self._rules, self._join_routes(alternatives)) if are_winding else None
        return self._describe(alternatives, RowGenerator(self._used, self._pieces, tuple(kinds.items()), starts))

    def _plan_shifts(self, alternatives: list[Alternative], *, is_alone: bool) -> PlannedHops | None:
        rules = self._rules
        routes = self._join_routes(alternatives)
        table = build_table(rules, routes) if rules.board.small and routes else None
        if isinstance(table, BitTable) and has_no_twins(routes):
            return self._describe(alternatives, TableGenerator(self._used, table))
        shapes = _build_dense_shapes(rules, routes)  # twins share a lane, and so an index
        if shapes is None or not routes:
            return None
        generator = ShiftGenerator(self._used, shapes, any(route.victims >> route.end & 1 for route in routes))
        if self._may_reject and Footprint.PAST not in find_footprints(routes):
            sampler = plan_steps(rules, routes, self._used, shapes) or _plan_relaxed(rules, generator, routes)
            generator = replace(generator, sampler=sampler)
        if is_alone and not (rules.uses(n.Become) or rules.uses(n.Place)):
            generator = _omit_unreached(rules, generator, routes)
        return self._describe(alternatives, generator)

    def _plan_rejection(self, alternatives: list[Alternative]) -> PlannedHops | None:
        all_routes = self._join_routes(alternatives)
        if not all_routes or not (table := build_table(self._rules, all_routes)):
            return None
        most = 1  # moves of one piece
        for routes in _group(all_routes, lambda route: (route.origin, route.kind)):
            moves = 0
            for line in _group(routes, lambda route: route.first_heading):
                has_one_move = all(a.end == b.end or a.excludes(b) for a, b in combinations(line, 2))
                moves += 1 if has_one_move else len({route.end for route in line})
            most = max(most, moves)
        origins = set_of(route.origin for route in all_routes)
        return self._describe(alternatives, RejectionSampler(self._used, table, origins, (most - 1).bit_length()))


def _first_movement(alternative: Alternative) -> n.Travel | n.Go:
    return cast("n.Travel | n.Go", alternative.steps[0])


def _find_footprints_of(rules: Rules, movement: n.Travel | n.Go) -> Footprint:
    """For one that is known by its end."""
    if not effects_of(rules).does(movement, *CAPTURE):
        return Footprint.QUIET
    fan = find_fan(rules, movement.path, travelling=True) if isinstance(movement, n.Travel) else None
    always_captures = fan and all(arm and not arm[-1].quiet for arm in list_arms(fan))
    return Footprint.ONTO if always_captures else Footprint.QUIET | Footprint.ONTO


def _guess_pieces(rules: Rules, kind: Kind) -> int:
    """A player's pieces of one kind, as many as there are at the start."""
    pieces: Counter[int] = Counter()
    for owner, each, sites in rules.setup:
        pieces[owner] += sites.bit_count() * (each == kind)
    is_supplied = kind in rules.placed_kinds and not any(pieces.values())
    return len(rules.board.names) // 4 if is_supplied else max([1, *pieces.values()])


def _estimate_rows(rules: Rules, kind: Kind) -> float:
    """The cost of a row for each of a player's pieces of one kind."""
    return _guess_pieces(rules, kind) * (4 + 4 * rules.board.words)


def _estimate_slid_rows(rules: Rules, kinds: frozenset[Kind], movers: slides.Movers) -> float:
    """The same in the units of `estimate_lanes`, with a loop whose end the processor may not foresee."""
    runs = sum(arm[0].is_run and min(rules.seats) in by_player for arm, by_player in movers.items())
    return sum(_guess_pieces(rules, kind) for kind in kinds) * (16 + 7 * runs) + 32


@cache_per_game
def _build_dense_shapes(rules: Rules, routes: Routes) -> Shapes | None:
    return build_shapes(rules, routes, dense=True)


def _group(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> Iterable[list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.values()


def has_no_twins(routes: Routes) -> bool:
    """Are no two routes that have the same result ever open at once?"""
    twins = _group(routes, lambda route: (route.origin, route.end, route.victims, route.kind))
    return all(a.excludes(b) for group in twins for a, b in combinations(group, 2))


def _omit_unreached(rules: Rules, generator: ShiftGenerator, routes: Routes) -> ShiftGenerator:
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
    fewer = _build_dense_shapes(rules, usual) if usual else None
    if fewer is None or len(fewer.vectors) >= len(generator.shapes.vectors):
        return generator
    omitted = tuple(
        (frozenset(kind for kind, own in enumerate(unreached) if own == sites), sites)
        for sites in dict.fromkeys(filter(None, unreached))
    )
    return replace(generator, shapes=fewer, omitted=omitted)


def _plan_relaxed(rules: Rules, generator: ShiftGenerator, routes: Routes) -> ShiftGenerator | None:
    relaxed = _build_dense_shapes(rules, _relax_captures(rules, routes))
    is_worth_it = relaxed and 3 * relaxed.shifts < 2 * generator.shapes.shifts
    return replace(generator, shapes=relaxed, strict=generator.shapes) if relaxed and is_worth_it else None


def _relax_captures(rules: Rules, routes: Routes) -> Routes:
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

    return tuple(map(relax, routes))
