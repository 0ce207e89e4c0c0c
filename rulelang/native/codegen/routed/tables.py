"""Finds which routes are open by tables, without a branch. Both sorts of table suit any geometry.

A `RowTable` has a row of routes for each site, and compares a row's masks with the position in
vector instructions. A `BitTable` is for small boards: a route is one bit, and a set of sites is
looked up to give the routes that it allows.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Sites, set_of
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.routed.routes import Route, Routes, SiteTest, find_routes
from rulelang.native.codegen.way import ZERO, IrScope, IrWay
from rulelang.native.llvm.values import INT, IrType, Value, constant

_MOST_LANES = 128
_MOST_TESTS = 8
_MOST_MASKS = 100_000


def emit_test(out: Emitter, test: SiteTest, way: IrWay, scope: IrScope) -> Value:
    """The sites that pass a test."""
    if test.kind != NONE:
        way = out.pick_mover(way, scope._replace(trying=True), constant(test.origin), constant(test.kind), ZERO)
    return out.value(test.sites, way, scope)


class IrRoute(NamedTuple):
    """One of a table's routes, as values of generated code."""

    origin: Value
    end: Value
    heading: Value
    effects: tuple[tuple[n.Verb, Value], ...]

    @property
    def victims(self) -> Value:
        return reduce(or_, (sites for verb, sites in self.effects if verb is not n.Verb.FLIP))


class _RouteGroups:
    """The routes by kind, player and origin. Kinds or players whose routes are all alike share their groups."""

    def __init__(self, rules: Rules, routes: Routes) -> None:
        self.span = rules.board.sites.bit_length()
        self._seats = rules.seats if any(route.player is not None for route in routes) else rules.seats[:1]
        kinds = range(len(rules.kinds)) if any(route.kind != NONE for route in routes) else (NONE,)
        by_kind: dict[Kind, list[Route]] = {kind: [] for kind in kinds}
        for route in routes:
            by_kind[route.kind].append(route._replace(kind=NONE))
        different = list(dict.fromkeys(map(tuple, by_kind.values())))
        self._class_of_kind = [different.index(tuple(own)) for own in by_kind.values()]
        self.groups: list[list[Route]] = [[] for _ in range(len(different) * len(self._seats) * self.span)]
        for index, own in enumerate(different):
            for route in own:
                for player in route.players_among(self._seats):
                    self.groups[(index * len(self._seats) + player) * self.span + route.origin].append(route)

    def index(self, out: Emitter, way: IrWay, scope: IrScope, site: Value) -> Value:
        """The place in `groups` of the mover's routes from a site."""
        classes = self._class_of_kind
        is_identity = len(classes) > 1 and classes == list(range(len(classes)))
        index = way.kind if is_identity else out.code.look_up(classes, way.kind)
        if len(self._seats) > 1:
            index = index * len(self._seats) + out.seating.player(scope.view)
        return index * self.span + site


class RouteTable(ABC):
    """Routes by number. None stands for a number that no route has."""

    def __init__(self, groups: _RouteGroups, routes: list[Route | None], tests: list[SiteTest], lanes: int) -> None:
        self._groups = groups
        self._routes = routes
        self._type = IrType(64 * -(-lanes // 64))  # of a set of open routes
        self._masks = {test: [0] * len(routes) for test in tests}  # for each route, the sites that must pass the test
        for number, route in enumerate(routes):
            for site, test in route.needs if route else ():
                self._masks[test][number] |= 1 << site

    @abstractmethod
    def open_from(self, out: Emitter, way: IrWay, scope: IrScope, site: Value) -> tuple[Value, Value]:
        """The set of the mover's open routes from a site, and the number of the route that bit 0 stands for."""

    def route(self, out: Emitter, number: Value) -> IrRoute:
        example = next(filter(None, self._routes), Route(0, 0, 0))

        def look_up(part: Callable[[Route], int]) -> Value:
            return out.code.look_up([part(route or example) for route in self._routes or [None]], number)

        def look_up_sites(part: Callable[[Route], Sites]) -> Value:
            is_end = all(part(route) == 1 << route.end for route in self._routes if route)
            return constant(1) << end if is_end else look_up(part)

        end = look_up(lambda route: route.end)
        effects = (
            (n.Verb.TAKE, look_up_sites(lambda route: route.taken)),
            (n.Verb.REMOVE, look_up_sites(lambda route: route.removed)),
            (n.Verb.FLIP, look_up_sites(lambda route: route.flipped)),
        )
        return IrRoute(look_up(lambda route: route.origin), end, look_up(lambda route: route.heading + 1) - 1, effects)


class RowTable(RouteTable):
    def __init__(self, groups: _RouteGroups, tests: list[SiteTest], lanes: int) -> None:
        padded = [route for group in groups.groups for route in (*group, *[None] * (lanes - len(group)))]
        super().__init__(groups, padded, tests, lanes)
        self._vector = IrType(next(bits for bits in (16, 32, 64) if groups.span <= bits), lanes)

    def open_from(self, out: Emitter, way: IrWay, scope: IrScope, site: Value) -> tuple[Value, Value]:
        vector = self._vector
        row = self._groups.index(out, way, scope, site)
        unmet = constant(0, vector)
        for test, masks in self._masks.items():
            failing = (~emit_test(out, test, way, scope)).resize(vector.bits)
            unmet |= out.code.look_up(masks, row, vector) & failing.splat(vector.lanes)
        real = out.code.look_up([(1 << len(group)) - 1 for group in self._groups.groups], row, self._type)
        return unmet.is_zero().lane_bits().resize(self._type.bits) & real, row * vector.lanes


class BitTable(RouteTable):
    def __init__(self, groups: _RouteGroups, tests: list[SiteTest], kinds: dict[Route, set[Kind]]) -> None:
        """`kinds` has each different route, with the kinds that have it."""
        super().__init__(groups, list(kinds), tests, max(1, len(kinds)))
        self._kinds = kinds
        numbers = {route: number for number, route in enumerate(kinds)}
        self._by_group = [set_of(numbers[route] for route in group) for group in groups.groups]

    def open_from(self, out: Emitter, way: IrWay, scope: IrScope, site: Value) -> tuple[Value, Value]:
        own = out.code.look_up(self._by_group, self._groups.index(out, way, scope, site), self._type)
        return own & self._emit_tests(out, way, scope), ZERO

    def open_for(self, out: Emitter, way: IrWay, scope: IrScope, movers: Value) -> Value:
        """The set of the open routes of all these pieces."""
        by_player = [
            set_of(number for number, route in enumerate(self._kinds) if route.player in (None, player))
            for player in out.rules.seats
        ]
        found = self._emit_tests(out, way, scope)
        found &= out.code.look_up(by_player, out.seating.player(scope.view), self._type)
        for kinds in dict.fromkeys(map(frozenset, self._kinds.values())):
            origins = [(own == kinds) << route.origin for route, own in self._kinds.items()]
            found &= self._look_up_routes(out, origins, out.position.of_kinds(way, kinds, movers))
        return found

    def _emit_tests(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        """The routes whose needs are all met."""
        found = constant(-1, self._type)
        for test, masks in self._masks.items():
            found &= self._look_up_routes(out, masks, emit_test(out, test, way, scope))
        return found

    def _look_up_routes(self, out: Emitter, masks: list[Sites], sites: Value) -> Value:
        """The routes whose masks lie within these sites. Each half of the set has a table that fits the cache."""
        found = constant(-1, self._type)
        half = -(-self._groups.span // 2)
        for first in (0, half):
            table = [(1 << len(masks)) - 1]
            for site in range(first, first + half):
                needing = set_of(number for number, mask in enumerate(masks) if mask >> site & 1)
                table = [routes & ~needing for routes in table] + table
            found &= self._look_up_set(out, table, sites >> first & (1 << half) - 1)
        return found

    def _look_up_set(self, out: Emitter, table: list[int], index: Value) -> Value:
        """A set of routes. Its words have a table each, which is no table at all where a test concerns none of them."""
        found = constant(0, self._type)
        for low in range(0, self._type.bits, 64):
            word = out.code.look_up([routes >> low & INT.ones for routes in table], index)
            found |= word.resize(self._type.bits) << low
        return found


@cache_per_game
def find_table(rules: Rules, path: n.Path, *, travelling: bool) -> RouteTable | None:
    routes = find_routes(rules, path, travelling=travelling) if rules.board.words == 1 else None
    return None if routes is None else build_table(rules, routes)


def build_table(rules: Rules, routes: Routes) -> RouteTable | None:
    """The best table for some routes, if one is worth having."""
    tests = list(dict.fromkeys(test for route in routes for _, test in route.needs))
    if rules.board.words > 1 or len(tests) > _MOST_TESTS:
        return None
    groups = _RouteGroups(rules, routes)
    if rules.board.small:
        kinds: dict[Route, set[Kind]] = defaultdict(set)
        for route in routes:
            kinds[route._replace(kind=NONE)].add(route.kind)
        if len(kinds) <= _MOST_LANES:
            return BitTable(groups, tests, kinds)
    longest = max(map(len, groups.groups))
    lanes = 4 if longest <= 4 else 8 * -(-longest // 8)
    if lanes > _MOST_LANES or lanes * len(groups.groups) * len(tests) > _MOST_MASKS:
        return None
    return RowTable(groups, tests, lanes)
