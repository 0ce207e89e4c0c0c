"""All that the function for a construct may ask of the run that calls it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from math import inf

from rulelang import limits
from rulelang.interpreter.ways import Cursor, Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.board import Board
from rulelang.model.move import HistoryCounts
from rulelang.model.rules import Rules
from rulelang.model.sites import EVERYWHERE, Site, Sites, members

_CROWD = 200


class Context(ABC):
    """Every node is reached through `value`, `matches` or `ways`.

    A constant reads only the first three attributes, so it can be worked out before there are any `Rules`.
    """

    board: Board
    player_count: int
    work_left: float
    rules: Rules
    guide: tuple[Site, ...] = ()  # a route that `merge` must not lose, nor any of its next landings
    movers: Sites = EVERYWHERE  # the pieces among which a piece's move chooses its mover
    stuck = False  # this and `history_counts` are for endings
    history_counts: HistoryCounts
    start: Way  # the way with which the move began, for `before`

    @abstractmethod
    def value(self, node: n.Value, way: Way, scope: Scope, among: Sites = EVERYWHERE) -> int:
        """A number, a truth or a set. A set of sites may be wrong about any site that is not in `among`."""

    @abstractmethod
    def matches(self, node: n.Path, at: Cursor, scope: Scope, via: str | None) -> list[Cursor]:
        """The cursors at which a path's matches end. `via` is the name of the arcs that are open."""

    @abstractmethod
    def ways(self, node: n.Action, way: Way, scope: Scope) -> Iterable[Way]:
        """The ways to do an action. They may come lazily, so that `can` may stop at the first."""

    def empty(self, way: Way) -> Sites:
        return self.board.sites & ~(way.position.pieces | way.blocked)

    def free_sites(self, node: n.Go | n.Place, way: Way, scope: Scope) -> Sites:
        """Those of the node's sites on which it may put a piece, if the stack there has room."""
        free = self.board.sites & ~way.blocked if node.onto else self.empty(way)
        return self.value(node.sites, way, scope, free) & free

    def bounds(self, node: n.Repeat | n.RepeatPath, way: Way, scope: Scope) -> tuple[int, float]:
        return self.value(node.least, way, scope), self.value(node.most, way, scope) if node.most else inf

    def note_choice(self, way: Way, node: n.Choose | n.ChooseNumber, member: int) -> Way:
        """The way once `choose` has given a site, a heading or a number. Few runs need to remember that."""
        return way

    def spend(self, work: float) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise limits.too_complex()

    def each(self, sites: Sites) -> Iterator[Site]:
        self.spend(sites.bit_count())
        return members(sites)

    def merge(self, ways: Iterable[Way]) -> list[Way]:
        """Of ways that differ only in the mover's route, keep the one with the shortest and then the least route.

        They have the same future, and without this a long chain would be followed once for each route to it.
        Of a crowd, only the ways that keep to the guide go on.
        """
        best: dict[Hashable, tuple[tuple[Site, ...], Way]] = {}
        for way in ways:
            self.spend(1)
            route = way.mover.route if way.mover else ()
            key = (way.position, way.mover and self._summarise(way.mover), *way[2:])
            if key not in best or (len(route), route) < (len(best[key][0]), best[key][0]):
                best[key] = route, way
        guide = self.guide if len(best) > _CROWD else ()
        return [way for route, way in best.values() if route[: len(guide)] == guide[: len(route)]]

    def _summarise(self, mover: Piece) -> Hashable:
        """All that the rules, the move's text and the guide can tell of a mover."""
        route = mover.route
        guide = self.guide
        return (
            route[0],
            route[-1],
            len(route) > 1,
            mover.capturing,
            mover.alive,
            mover.placed_as,
            mover.carried,
            self.rules.uses(n.Relative) and mover.heading,
            self.rules.uses(n.Visited) and frozenset(route),
            bool(guide) and route[: len(guide)] == guide[: len(route)] and route[: len(guide) + 1],
        )
