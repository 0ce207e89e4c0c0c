"""Finds which routes are open for all pieces at once, by shifting whole sets.

Routes that are the same but for their origin have one *shape*: a *pattern*, which has the tests of
each site that they look at, and the offsets of those sites. Shapes that lead as far and capture
alike share a *lane*, whose value is the set of the origins from which one of them is open. Where a
set is one word, lanes are the lanes of vectors, and a *term* judges a shape of one pattern in each
lane of a vector at once. On a larger board each lane stands alone.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial, reduce
from itertools import chain
from operator import and_, or_
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Sites, members
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.routed.routes import Route, Routes, SiteTest, find_tried_routes
from rulelang.native.codegen.routed.tables import emit_test
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value, constant, vector

_MOST_SHAPES = 400
_MOST_SHIFTS = 600  # words shifted in all

_Pattern: TypeAlias = tuple[tuple[SiteTest, ...], ...]
_Offsets: TypeAlias = tuple[int, ...]  # each from the origin's number
_Origins: TypeAlias = dict[tuple[Kind, Player], Sites]  # those from which a piece has a shape
_LaneShapes: TypeAlias = dict[tuple[_Pattern, _Offsets], _Origins]


class Lane(NamedTuple):
    bearing: tuple[int, int, int, int]  # the signs of the distance in files and ranks, and then that distance
    offset: int  # of the end
    victims: _Offsets  # those on the way. Whatever stands on the end is captured too


class _Term(NamedTuple):
    pattern: _Pattern
    offsets: list[_Offsets]  # this and `origins` have an entry for each lane
    origins: list[_Origins]


class Shapes:
    def __init__(self, lanes: dict[Lane, _LaneShapes], width: int) -> None:
        self.width = width
        alike: dict[frozenset[_Pattern], list[Lane]] = defaultdict(list)
        for lane in sorted(lanes):
            alike[frozenset(pattern for pattern, _ in lanes[lane])].append(lane)
        self.vectors: list[list[Lane]] = []
        for _, group in sorted(alike.items(), key=lambda item: max(map(len, item[0]))):
            for start in range(0, len(group), width):
                chunk = group[start : start + width]
                if self.vectors and len(self.vectors[-1]) + len(chunk) <= width:
                    self.vectors[-1] += chunk
                else:
                    self.vectors.append(chunk)
        self._terms = [self._make_terms([lanes[lane] for lane in each]) for each in self.vectors]
        patterns = (term.pattern for terms in self._terms for term in terms)
        self.tests = list(dict.fromkeys(test for pattern in patterns for tests in pattern for test in tests))
        self.shifts = sum(len(term.pattern) for terms in self._terms for term in terms)

    def _make_terms(self, lanes: list[_LaneShapes]) -> list[_Term]:
        terms: dict[tuple[_Pattern, int], _Term] = {}
        for index, shapes in enumerate(lanes):
            seen: Counter[_Pattern] = Counter()
            for (pattern, offsets), origins in shapes.items():
                unused = _Term(pattern, [(0,) * len(pattern)] * self.width, [{}] * self.width)
                term = terms.setdefault((pattern, seen[pattern]), unused)
                term.offsets[index] = offsets
                term.origins[index] = origins
                seen[pattern] += 1
        return list(terms.values())

    def open_lanes(self, out: Emitter, way: IrWay, scope: IrScope, movers: Value) -> list[Value]:
        """For each vector, the movers that have an open route in each lane."""
        passing = cache(partial(emit_test, out, way=way, scope=scope))
        vectors = []
        for terms in self._terms:
            found = self._spread(out.position.nowhere)
            for term in terms:
                met = self._spread(~out.position.nowhere)
                for index, tests in enumerate(term.pattern):
                    sites = self._spread(reduce(and_, [passing(test) for test in tests]))
                    met &= self._shift(out, sites, [offsets[index] for offsets in term.offsets])
                found |= met & self._select_movers(out, term, way, scope, movers)
            vectors.append(found)
        return vectors

    def origins(self, out: Emitter, way: IrWay, scope: IrScope, movers: Value, targets: Value | None = None) -> Value:
        """The movers that have an open route, to one of the targets if those are given."""
        open_lanes = self.open_lanes(out, way, scope, movers)
        if targets is not None and targets.known != out.board.sites:
            open_lanes = self.keep_ending_on(out, open_lanes, targets)
        found = reduce(or_, open_lanes, self._spread(out.position.nowhere))
        return found.reduce("or") if self.width > 1 else found

    def keep_ending_on(self, out: Emitter, open_lanes: list[Value], targets: Value) -> list[Value]:
        """Of what `open_lanes` gave, the movers whose routes end on one of the targets."""
        return [
            sites & self._shift(out, self._spread(targets), [lane.offset for lane in lanes])
            for lanes, sites in zip(self.vectors, open_lanes, strict=True)
        ]

    def ends(self, out: Emitter, way: IrWay, scope: IrScope, movers: Value) -> Value:
        """The sites on which these movers' open routes end."""
        found = self._spread(out.position.nowhere)
        for lanes, sites in zip(self.vectors, self.open_lanes(out, way, scope, movers), strict=True):
            found |= self._shift(out, sites, [-lane.offset for lane in lanes])
        return found.reduce("or") if self.width > 1 else found

    def _select_movers(self, out: Emitter, term: _Term, way: IrWay, scope: IrScope, movers: Value) -> Value:
        """The movers that have each of a term's shapes. Kinds whose origins are alike are taken together."""
        alike: dict[tuple[tuple[Sites, ...], ...], set[Kind]] = defaultdict(set)
        for kind in sorted({kind for origins in term.origins for kind, _ in origins}):
            rows = (tuple(origins.get((kind, player), 0) for origins in term.origins) for player in out.rules.seats)
            alike[tuple(rows)].add(kind)
        found = self._spread(out.position.nowhere)
        for by_player, kinds in alike.items():
            row = by_player[0]
            masks = vector(row, code=out.code) if self.width > 1 else constant(row[0], out.position.type)
            if len(set(by_player)) > 1:
                masks = out.code.look_up(list(chain(*by_player)), out.seating.player(scope.view), masks.type)
            found |= masks & self._spread(movers if NONE in kinds else out.position.of_kinds(way, kinds, movers))
        return found

    def _spread(self, sites: Value) -> Value:
        return sites.splat(self.width) if self.width > 1 else sites

    def _shift(self, out: Emitter, sites: Value, offsets: list[int]) -> Value:
        """In each lane, the origins from which that lane's offset leads into the set. Masks hide what wraps round."""
        if self.width == 1:
            return sites >> offsets[0] if offsets[0] >= 0 else sites << -offsets[0]
        padded = offsets + [0] * (self.width - len(offsets))
        return sites.rotate_right(vector([offset % 64 for offset in padded], code=out.code))


@cache_per_game
def find_shapes(rules: Rules, what: n.Path | n.Action, *, starts_only: bool = False) -> Shapes | None:
    """The shapes of what a `can` or a `from` tries. With `starts_only` they tell where it can start, and no more."""
    routes = find_tried_routes(rules, what)
    return None if routes is None else build_shapes(rules, _drop_longer(routes) if starts_only else routes)


def build_shapes(rules: Rules, routes: Sequence[Route], *, dense: bool = False) -> Shapes | None:
    """The shapes of some routes, if they are few enough. `dense` packs the lanes into as few vectors as can be."""
    board = rules.board
    places = {board.numbers[name]: (at["file"], at["rank"]) for name, at in board.graph.nodes(data=True)}
    lanes: dict[Lane, _LaneShapes] = defaultdict(dict)
    count = 0
    for route in routes:
        origin = route.origin
        files, ranks = (end - start for start, end in zip(places[origin], places[route.end], strict=True))
        bearing = ((files > 0) - (files < 0), (ranks > 0) - (ranks < 0), files, ranks)
        victims = tuple(site - origin for site in members(route.victims & ~(1 << route.end)))
        shapes = lanes[Lane(bearing, route.end - origin, victims)]
        tests: dict[int, tuple[SiteTest, ...]] = defaultdict(tuple)
        for site, test in route.needs:
            tests[site - origin] += (test,)
        shape = (tuple(tests.values()), tuple(tests))
        count += shape not in shapes
        if count > _MOST_SHAPES:
            return None
        origins = shapes.setdefault(shape, defaultdict(int))
        for player in route.players_among(rules.seats):
            origins[route.kind, player] |= 1 << origin
    abreast = len(lanes if dense else {lane.bearing[:2] for lane in lanes})
    width = 4 if abreast <= 4 else 8
    found = Shapes(lanes, width if lanes and board.words == 1 else 1)
    return found if found.shifts * board.words <= _MOST_SHIFTS else None


def _drop_longer(routes: Routes) -> list[Route]:
    """The routes without those whose needs begin with all the needs of another from the same site."""
    known = {(route.origin, route.kind, route.player, route.needs) for route in routes}
    return [
        route
        for route in routes
        if not any(
            (route.origin, route.kind, route.player, route.needs[:length]) in known
            for length in range(len(route.needs))
        )
    ]
