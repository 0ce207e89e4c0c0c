"""Walks a path over the board while compiling, and so finds every route that it could ever take.

A *route* is one match of a path from one origin. It says what it captures, and has *needs*: each is
a site and a *test*, a set in which that site must be. A route is *open* in a position if all its
needs are met. That is a matter of masks, for which `tables` and `shapes` emit code. A path that
cannot be treated so has no routes (None), and is left to the general code in `paths`. So is any
path or action that this module does not name. Among stacks, a site that a piece leaves need not
be empty, so there a travel has no routes, and nor has a path with a verb.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Headings, Kind, Site, Sites, members
from rulelang.native.codegen.proofs.folding import list_cases
from rulelang.native.codegen.proofs.headings import find_headings
from rulelang.native.codegen.proofs.predicates import (
    as_integer,
    as_membership,
    cache_per_game,
    does_only,
    is_pointwise,
    mentions,
)
from rulelang.passes.constants import fixed_sets
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import OWNED, PIECES, Content, occupancy_of

_MOST_FROM_A_SITE = 256
_MOST_STEPS = 150_000
_FEW_ORIGINS = 8
_MOST_CASES = 64  # of one travel, for all the `choose` round it together
_EMPTY = n.Empty()
_FIELD_OF_VERB = {n.Verb.TAKE: "taken", n.Verb.REMOVE: "removed", n.Verb.FLIP: "flipped"}


class SiteTest(NamedTuple):
    """A set of sites. If it asks about the mover, one of this kind on this site will do for all that use the test."""

    sites: n.Value
    kind: Kind = NONE
    origin: Site = NONE


class Route(NamedTuple):
    origin: Site
    end: Site
    heading: Heading
    needs: tuple[tuple[Site, SiteTest], ...] = ()
    empty: Sites = 0  # the sites that must be empty for it to be open, as far as that is known
    filled: Sites = 0  # and those that must not be
    taken: Sites = 0
    removed: Sites = 0
    flipped: Sites = 0
    crossed: bool = False
    first_heading: Heading = NONE
    player: Player | None = None  # the only one in whose view it exists, or None for all
    kind: Kind = NONE  # of the piece whose move it is

    @property
    def victims(self) -> Sites:
        return self.taken | self.removed

    @property
    def cursor(self) -> object:
        return self.end, self.heading, self.crossed, self.taken, self.removed, self.flipped

    def players_among(self, seats: tuple[Player, ...]) -> tuple[Player, ...]:
        return seats if self.player is None else (self.player,)

    def excludes(self, other: Route) -> bool:
        """Is it certain that the two are never open at once?"""
        clash = self.empty & other.filled or self.filled & other.empty
        return bool(clash) or len({self.player, other.player} - {None}) > 1 or self.kind != other.kind


Routes: TypeAlias = tuple[Route, ...]


class Hops(NamedTuple):
    """The routes of an action whose every way is a *hop*: one travel of one piece."""

    routes: Routes
    travels: list[SingleTravel]


class SingleTravel(NamedTuple):
    """One choice of an action whose every way is one travel of one piece."""

    kind: Kind
    guards: tuple[n.Value, ...]
    named: int  # the set of the named moves that it runs
    path: n.Path


class _Unroutable(Exception):
    pass


def may_depend_on_stacks(rules: Rules, path: n.Path, *, travelling: bool) -> bool:
    """Among stacks, only a path that just chooses, and moves no piece, can be worked out from the board alone."""
    return rules.has_stacks and (travelling or not does_only(rules, path, n.Does.CHOOSE))


def most_route_ends(routes: Routes) -> int:
    """The most sites on which one player's routes from one site end."""
    ends: dict[object, set[Site]] = defaultdict(set)
    for route in routes:
        ends[route.origin, route.player].add(route.end)
    return max(map(len, ends.values()), default=0)


@cache_per_game
def find_routes(rules: Rules, path: n.Path, *, travelling: bool) -> Routes | None:
    """The routes of a path, or of a travel along it. Their tests are to be judged with the real mover."""
    if may_depend_on_stacks(rules, path, travelling=travelling):
        return None
    routes: list[Route] = []
    for player in rules.seats:
        finder = _RouteFinder(rules, player, travelling)
        try:
            own = finder.find_all(path)
        except _Unroutable:
            return None
        if not finder.asked_player:
            return own
        routes += [route._replace(player=player) for route in own]
    return tuple(routes)


@cache_per_game
def list_travels(rules: Rules, action: n.Action, *, ends_only: bool) -> list[SingleTravel] | None:
    """The travels by which a piece of each kind can do an action, if that is a choice among single travels.

    With `ends_only` the caller asks only where the piece can go, and so a travel may be followed by
    anything that cannot change that.
    """
    by_kind = [list_travels_of_kind(rules, action, kind, ends_only=ends_only) for kind in range(len(rules.kinds))]
    return None if None in by_kind else [travel for own in by_kind for travel in own or ()]


@cache_per_game
def list_travels_of_kind(rules: Rules, action: n.Action, kind: Kind, *, ends_only: bool) -> list[SingleTravel] | None:
    def visit(part: n.Action | None, guards: tuple[n.Value, ...], named: int, room: int) -> None:
        match part:
            case None:
                pass  # this kind has no such move
            case n.Travel():
                travels.append(SingleTravel(kind, guards, named, part.path))
            case n.Named():
                visit(part.body, guards, named | 1 << part.move, room)
            case n.ByKind():
                visit(part.versions[kind], guards, named, room)
            case n.Either():
                for choice in part.parts:
                    visit(choice, guards, named, room)
            case n.Choose() | n.ChooseNumber() if cases := list_cases(rules, part, room):
                visit(n.Either(tuple(cases)), guards, named, room // len(cases))
            case n.Then((n.Require(guard), *rest)) if _is_plain_guard(rules, guard):
                visit(n.Then(tuple(rest)), (*guards, guard), named, room)
            case n.Then((first, *rest)) if all(ends_only and _keeps_end(rules, each) for each in rest):
                visit(first, guards, named, room)
            case _:
                raise _Unroutable

    travels: list[SingleTravel] = []
    try:
        visit(action, (), 0, _MOST_CASES)
    except _Unroutable:
        return None
    return travels


@cache_per_game
def find_hops(rules: Rules, action: n.Action, *, ends_only: bool) -> Hops | None:
    """The routes of the travels that `list_travels` gives."""
    travels = list_travels(rules, action, ends_only=ends_only)
    if travels is None:
        return None
    try:
        routes = [route for each in travels for route in _find_routes_of_kind(rules, each.path, each.guards, each.kind)]
    except _Unroutable:
        return None
    return Hops(tuple(routes), travels)


def find_tried_routes(rules: Rules, what: n.Path | n.Action) -> Routes | None:
    """The routes of what a `can` or a `from` tries."""
    if isinstance(what, n.Path):
        return find_routes(rules, what, travelling=False)
    hops = find_hops(rules, what, ends_only=True)
    return hops.routes if hops else None


def _keeps_end(rules: Rules, action: n.Action) -> bool:
    """Has the action always a way, and does each of its ways leave the mover where it is?"""
    harmless = (n.Does.CHOOSE, n.Does.CHANGE_KIND, n.Does.SET_MARK, n.Does.SET_COUNTER, n.Does.PICK_MOVER)
    return does_only(rules, action, *harmless, n.Does.KEEP_TURN) and _always_has_way(action)


def _always_has_way(action: n.Action) -> bool:
    match action:
        case n.Named() | n.With():
            return _always_has_way(action.body)
        case n.Then():
            return all(map(_always_has_way, action.parts))
        case n.Either() | n.Else():
            return any(map(_always_has_way, action.parts))
        case n.Repeat():
            return as_integer(action.least) == 0 and (not action.most or (as_integer(action.most) or -1) >= 0)
    return isinstance(action, n.SetMark | n.Pass | n.Again)


def _is_plain_guard(rules: Rules, guard: n.Value) -> bool:
    """Can a condition be a need of the route's origin?"""
    return is_pointwise(rules, guard) and not mentions(rules, guard, n.Reads.IT)


def _find_routes_of_kind(rules: Rules, path: n.Path, guards: tuple[n.Value, ...], kind: Kind) -> list[Route]:
    """A travel's routes, with tests that can be judged for all the pieces of a kind at once."""
    routes = find_routes(rules, path, travelling=True)
    if routes is None:
        raise _Unroutable
    if not guards and not mentions(rules, path, n.Reads.MOVER):
        return [route._replace(kind=kind) for route in routes]
    conditions = [SiteTest(normalise_node(rules, n.Where(n.SiteSet(rules.board.sites), guard))) for guard in guards]
    examples: dict[tuple[SiteTest, tuple[int, ...]], Site] = {}  # an origin for all that a test cannot tell apart

    @cache
    def bind_mover(test: SiteTest, origin: Site) -> SiteTest:
        if not mentions(rules, test.sites, n.Reads.MOVER):
            return test
        answers = tuple(region >> origin & 1 for region in _find_mover_regions(rules, test.sites))
        return SiteTest(test.sites, kind, examples.setdefault((test, answers), origin))

    def bind_needs(route: Route) -> Route:
        needs = [(route.origin, condition) for condition in conditions] + list(route.needs)
        return route._replace(kind=kind, needs=tuple((site, bind_mover(test, route.origin)) for site, test in needs))

    return list(map(bind_needs, routes))


@cache_per_game
def _find_mover_regions(rules: Rules, node: n.Value) -> list[Sites]:
    """The fixed sets of which a pointwise value asks whether the mover is in them."""
    memberships = [as_membership(part, n.Mover) for part in n.descendants(node) if isinstance(part, n.Some)]
    return [region for sites, _ in filter(None, memberships) for region in fixed_sets(rules)[sites]]


class _TestSummary(NamedTuple):
    """What it tells of a site that it passes a test."""

    test: SiteTest
    possible: Sites  # those that can pass
    empty: Sites  # those that pass only if they are empty
    filled: Sites  # those that pass only if they are not
    needless: bool  # every possible site always passes
    is_pointwise: bool
    mentions_mover: bool


@cache_per_game
def _summarise_test(rules: Rules, sites: n.Value) -> _TestSummary:
    if mentions(rules, sites, n.Reads.HEADING):
        raise _Unroutable
    may, must = occupancy_of(rules).bounds(sites)
    empty = may[Content.EMPTY]
    filled = reduce(or_, (may[content] for content in Content if content != Content.EMPTY))
    test = SiteTest(normalise_node(rules, sites))
    needless = len({*may, *must}) == 1
    asks = is_pointwise(rules, sites), mentions(rules, sites, n.Reads.MOVER)
    return _TestSummary(test, empty | filled, empty & ~filled, filled & ~empty, needless, *asks)


class _RouteFinder:
    """Follows the interpreter's `paths` in one player's view, with a route in place of a cursor."""

    def __init__(self, rules: Rules, player: Player, travelling: bool) -> None:
        self.asked_player = False  # might another player have other routes?
        self._rules = rules
        self._player = player
        self._travelling = travelling
        self._steps = 0
        self._bounds = occupancy_of(rules).bounds
        self._summarise = cache(partial(_summarise_test, rules))
        self._complement = cache(lambda sites: n.Difference(n.SiteSet(rules.board.sites), sites))
        owned = (n.Own(), n.Enemy())
        neutral = tuple(n.OfKind(index) for index, kind in enumerate(rules.kinds) if kind.neutral)
        self._targets = {verb: n.Union(owned if verb is n.Verb.FLIP else owned + neutral) for verb in n.Verb}

    def find_all(self, path: n.Path) -> Routes:
        routes: list[Route] = []
        origins = list(members(self._rules.board.sites))
        for done, origin in enumerate(origins):
            if done >= _FEW_ORIGINS and self._steps * len(origins) > _MOST_STEPS * done:
                raise _Unroutable  # at this rate it would be too many
            ends = self._walk(path, [Route(origin, origin, NONE)], None)
            routes += dict.fromkeys(self._land(ends) if self._travelling else ends)
        return tuple(routes)

    def _land(self, routes: Iterable[Route]) -> Iterator[Route]:
        for route in routes:
            is_free = ((route.victims | route.empty) & ~route.flipped) >> route.end & 1
            if landed := route if is_free else self._require(route, _EMPTY, route):
                yield landed

    def _walk(self, path: n.Path, routes: list[Route], via: str | None) -> list[Route]:
        self._steps += len(routes)
        if self._steps > _MOST_STEPS or len(routes) > _MOST_FROM_A_SITE:
            raise _Unroutable
        match path:
            case n.Step():
                return [stepped for route in routes if (stepped := self._step(path, route, via))]
            case n.Face():
                return [
                    route._replace(heading=heading)
                    for route in routes
                    for heading in members(self._turn(path.directions, route.heading))
                ]
            case n.Join():
                for part in path.parts:
                    routes = self._walk(part, routes, via)
                return routes
            case n.EitherPath():
                return [end for part in path.parts for end in self._walk(part, routes, via)]
            case n.RepeatPath():
                return [end for route in routes for end in self._repeat(path, route, via)]
            case n.EndsIn():
                wanted = path.sites if path.inside else self._complement(path.sites)
                ends = ((end, route) for route in routes for end in self._walk(path.path, [route], via))
                return [kept for end, route in ends if (kept := self._require(end, wanted, route))]
            case n.Via():
                return [
                    end._replace(crossed=route.crossed or via == path.arc)
                    for route in routes
                    for end in self._walk(path.path, [route._replace(crossed=False)], path.arc)
                    if end.crossed
                ]
        raise _Unroutable

    def _repeat(self, path: n.RepeatPath, start: Route, via: str | None) -> list[Route]:
        least = as_integer(path.least)
        most = as_integer(path.most) if path.most else _MOST_STEPS
        if least is None or most is None:
            raise _Unroutable
        ends: list[Route] = []
        front: list[tuple[Route, frozenset[object]]] = [(start, frozenset())]  # each with its earlier cursors
        for rounds in range(most + 1):
            if rounds >= least:  # a route that comes round to a cursor of its own has nothing new to find
                front = [(route, seen | {cursor}) for route, seen in front if (cursor := route.cursor) not in seen]
                ends += [route for route, _ in front]
            if len(ends) + len(front) > _MOST_FROM_A_SITE:
                raise _Unroutable
            if not front or rounds == most:
                break
            front = [(end, seen) for route, seen in front for end in self._walk(path.body, [route], via)]
        return ends

    def _turn(self, node: n.Value, heading: Heading) -> Headings:
        headings = find_headings(self._rules, node, heading, self._player)
        if headings is None or (heading == NONE and mentions(self._rules, node, n.Reads.HEADING)):
            raise _Unroutable  # the heading at the start is not known here
        self.asked_player |= effects_of(self._rules).contains(node, n.PerPlayer)
        return headings

    def _step(self, step: n.Step, route: Route, via: str | None) -> Route | None:
        if route.heading == NONE:
            raise _Unroutable
        link = self._rules.board.links[route.end].get(route.heading)
        if link is None or link.arc not in (None, via):
            return None
        moved = route._replace(
            end=link.site,
            heading=link.heading,
            crossed=route.crossed or link.arc is not None,
            first_heading=route.heading if route.first_heading == NONE else route.first_heading,
        )
        stepped = self._require(moved, step.sites, route)
        if not (stepped and step.verb):
            return stepped
        bit = 1 << link.site
        if bit & route.flipped:
            raise _Unroutable
        if bit & (route.victims | self._travelling << route.origin):
            return None
        may = self._bounds(step.sites).may
        allowed = OWNED if step.verb is n.Verb.FLIP else PIECES
        if any(may[content] & bit for content in Content if content not in allowed):
            stepped = self._require(stepped, self._targets[step.verb], route)
        field = _FIELD_OF_VERB[step.verb]
        return stepped and stepped._replace(**{field: getattr(stepped, field) | bit})

    def _require(self, route: Route, sites: n.Value, before: Route) -> Route | None:
        """The route if its end can be in a set, with that need. The set is judged after the effects of `before`."""
        bit = 1 << route.end
        summary = self._summarise(sites)
        changed = before.taken | before.removed | before.flipped | self._travelling << route.origin
        if changed and not summary.is_pointwise:
            raise _Unroutable
        if summary.mentions_mover and before.victims and not self._travelling:
            raise _Unroutable  # the mover may be among the victims
        if changed & bit:
            content = Content.TAKEN if before.taken & bit else Content.OWN if before.flipped & bit else Content.EMPTY
            may, must = (sets[content] & bit for sets in self._bounds(sites))
            if may != must:
                raise _Unroutable
            return route if must else None
        if not bit & summary.possible or bit & (summary.empty & route.filled | summary.filled & route.empty):
            return None
        need = (route.end, summary.test)
        if summary.needless or need in route.needs:
            return route
        return route._replace(
            needs=(*route.needs, need),
            empty=route.empty | bit & summary.empty,
            filled=route.filled | bit & summary.filled,
        )
