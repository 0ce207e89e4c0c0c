"""The moves of one position, in the order in which users see them. It works out no more than it is asked for.

A move's *index* is its place in that order: by origin, then by destination, then by text. Its *slot* is where the
engine keeps it. The two differ only among moves that have the same ends.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Protocol

from rulelang.errors import LimitError
from rulelang.interpreter import Interpreter
from rulelang.interpreter.tracing import Tracer
from rulelang.model import nodes as n
from rulelang.model.history import History
from rulelang.model.layout import Layout
from rulelang.model.move import EngineMove, Leg, Listing, Script
from rulelang.model.position import Position
from rulelang.model.result import Verdict
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site
from rulelang.notation import move_writer
from rulelang.notation.chosen import PickFinder, Picks, has_picks


class ListedGame(Protocol):
    """What a list needs of its game. Two are equal if their rules are."""

    rules: Rules
    layout: Layout
    interpreter: Interpreter

    def listing_of(self, packed: bytes) -> Listing: ...

    def judge(self, packed: bytes) -> Verdict | None: ...

    def is_in_check(self, packed: bytes) -> bool: ...


class MoveList:
    """The moves that a position has if no ending holds."""

    __slots__ = ("_listing", "_pick_finder", "_position", "_texts", "_tracer", "game", "packed")

    def __init__(self, game: ListedGame, packed: bytes, listing: Listing | None = None) -> None:
        self.game = game
        self.packed = packed
        self._listing = listing
        self._texts: dict[int, tuple[str, int]] | None = None

    @property
    def listing(self) -> Listing:
        if self._listing is None:  # the moves of a history and of a pickle are found again only if they are looked at
            self._listing = self.game.listing_of(self.packed)
        return self._listing

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def position(self) -> Position:
        if not hasattr(self, "_position"):
            self._position: Position = self.game.layout.unpack(self.packed)
        return self._position

    def __len__(self) -> int:
        return self.listing.length

    def is_same_position(self, other: MoveList) -> bool:
        return self.packed == other.packed and self.game == other.game

    def origin(self, index: int) -> Site:
        return self.listing.ends(index)[0]

    def destination(self, index: int) -> Site:
        return self.listing.ends(index)[1]

    def between(self, origin: Site, destination: Site) -> range:
        """The indices of the moves that have these ends."""
        listing = self.listing
        slots = range(listing.length)
        ends = origin, destination
        first = bisect_left(slots, ends, key=listing.ends)
        if first == listing.length or listing.ends(first) != ends:
            return slots[first:first]
        if not listing.has_ties and origin != NONE:
            return slots[first : first + 1]
        return slots[first : bisect_right(slots, ends, first, key=listing.ends)]

    def starting_on(self, origin: Site) -> range:
        """The indices of the moves that have this origin."""
        slots = range(len(self))
        return slots[bisect_left(slots, origin, key=self.origin) : bisect_right(slots, origin, key=self.origin)]

    def engine_move(self, index: int) -> EngineMove:
        return self.listing.engine_move(self.slot(index))

    def step(self, index: int) -> tuple[bytes, int]:
        """As `Listing.step`."""
        listing = self.listing if self._listing is None else self._listing
        return listing.step(index if listing.is_in_order else self.slot(index))

    def slot(self, index: int) -> int:
        return self._write(index)[1] if not self.listing.is_in_order and self._is_tied(index) else index

    def index(self, slot: int) -> int:
        if not self._is_tied(slot):
            return slot
        return next(index for index in self.between(*self.listing.ends(slot)) if self.slot(index) == slot)

    def text(self, index: int) -> str:
        return self._write(index)[0]

    def find_legs(self, index: int, script: Script | None = None) -> tuple[Leg, ...]:
        """The travels of all a move's pieces: by the route that its text has, or by another of its scripts."""
        move = self.engine_move(index)
        return () if move.is_throw else self._trace().find_legs(move._replace(script=script or move.script))

    def find_kind(self, index: int) -> Kind:
        """The first kind of a mover that has an origin. One that is raised need not have been on top."""
        raised = self._trace().find_raised_kind(self.engine_move(index)) if self.rules.uses(n.Raise) else NONE
        return self.position.kind_at(self.origin(index)) if raised == NONE else raised

    def _trace(self) -> Tracer:
        if not hasattr(self, "_tracer"):  # few lists are ever traced, so making one does not pay for this
            self._tracer = Tracer(self.rules, self.position)
        return self._tracer

    def legs_to_draw(self, index: int, script: Script | None = None) -> tuple[Leg, ...]:
        """If the route is too much work to find, a picture shows the move without it.

        In a game with stacks, a move that has no mover is drawn from its script alone.
        """
        if self.rules.has_stacks and self.destination(index) == NONE:
            return ()
        try:
            return self.find_legs(index, script)
        except LimitError:
            return ()

    def _is_tied(self, slot: int) -> bool:
        """Has another move the same ends?"""
        listing = self.listing
        if not listing.has_ties:
            return False
        ends = listing.ends(slot)
        is_like_previous = slot > 0 and listing.ends(slot - 1) == ends
        return is_like_previous or (slot + 1 < listing.length and listing.ends(slot + 1) == ends)

    def _write(self, index: int) -> tuple[str, int]:
        """A move's text and slot."""
        if self._texts is None:
            self._texts = {}
        known = self._texts
        if index not in known and self.rules.dice and (move := self.listing.engine_move(index)).is_throw:
            known[index] = move_writer.write_script(self.rules, move.script), index
        if index not in known:
            listing = self.listing
            slots = self._find_lookalikes(index)
            moves = [listing.engine_move(slot) for slot in slots]
            texts = move_writer.write_moves(self.game.interpreter, moves, self._find_picks)
            order = sorted(zip(map(listing.ends, slots), texts, slots, strict=True))
            known.update({place: (text, slot) for place, (_, text, slot) in zip(slots, order, strict=True)})
        return known[index]

    def _find_picks(self, move: EngineMove) -> Picks:
        if not has_picks(self.rules):
            return ()
        if not hasattr(self, "_pick_finder"):
            self._pick_finder = PickFinder(self.rules, self.position)
        return self._pick_finder.find_least(move)

    def _find_lookalikes(self, slot: int) -> Sequence[int]:
        """The moves that could be written as this one is. If a piece changes its site, the text shows both ends."""
        listing = self.listing
        origin, destination = listing.ends(slot)
        if self.origin(0) == NONE and move_writer.hides_ends(self.rules):
            return range(len(self))
        if origin not in (NONE, destination):
            return self.between(origin, destination) if self._is_tied(slot) else (slot,)
        if listing.ends(0) != (NONE, NONE) and not self.rules.uses(n.Release):  # each text starts with a mover's part
            return [*self.between(NONE, destination), *self.between(destination, destination)]
        return [other for other in range(len(self)) if (ends := listing.ends(other))[0] in (NONE, ends[1])]

    def __reduce__(self) -> tuple[object, ...]:
        return MoveList, (self.game, self.packed)


def find_last_choice(game: ListedGame, history: History) -> tuple[MoveList, int] | None:
    """The list and the index of the latest move that is no throw. A picture still shows it once the dice are thrown."""
    steps = history.steps
    while steps:
        packed, index, steps = steps
        moves = MoveList(game, packed)
        if not (game.rules.dice and game.interpreter.list_throws(moves.position)):
            return moves, int(index)
    return None
