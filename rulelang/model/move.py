"""What an engine says of a move, and what the rules may ask of the history."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias

from rulelang.model.position import Position
from rulelang.model.sites import NONE, Heading, Site, Sites, set_of

Script: TypeAlias = tuple[int, ...]  # the tokens of the route by which a move is written
THROWN = 1 << 30  # the `EngineMove.resets` of a throw, which is no part of the history


class Sign(IntEnum):
    """What a token of a script stands for, and how it is written."""

    START = 0  # `c3`: a part starts, with a piece that moves, stays or is flipped
    SLIDE = 1  # `-c4`
    JUMP = 2  # `xc5`, within a part
    TAKE = 3  # `xc3`, a part of its own
    PLACE = 4  # `c3` or `Gold@c3`; the detail is the kind
    NAME = 5  # a move without parts; the detail is 0 for `pass`, and otherwise 1 more than a place in `Rules.moves`
    ROLL = 6  # `roll:6,3` has one for each die that is thrown; the detail is its number


@lru_cache(maxsize=1 << 14)
def token(sign: Sign, site: Site = NONE, detail: int = 0) -> int:
    """Tokens order by site first, so the least of the shortest scripts is the one by which a move is written."""
    return (site + 1) << 20 | sign << 16 | detail


def read_token(value: int) -> tuple[Sign, Site, int]:
    return Sign(value >> 16 & 15), (value >> 20) - 1, value & 0xFFFF


_ROLL = token(Sign.ROLL) >> 16


class EngineMove(NamedTuple):
    """A legal move, as an engine reports it."""

    origin: Site
    destination: Site
    script: Script
    captured: Sites  # the sites on which the way by which it is written captures
    used: int  # the set of `Rules.moves` that any of its ways ran, and after them its `Rules.facts`
    position: Position

    @property
    def identity(self) -> tuple[Site, Site, Position]:
        """Ways that agree in this are one move. Without an origin, the destination does not count."""
        return self.origin, NONE if self.origin == NONE else self.destination, self.position

    @property
    def is_throw(self) -> bool:
        return self.script[0] >> 16 == _ROLL

    def resets(self, watches: tuple[int, ...]) -> int:
        """The counts of the history that go back to 0: bit 0 is `quiet`, and then each of `Rules.watches` has one."""
        if self.is_throw:
            return THROWN
        return set_of(watch for watch, moves in enumerate(watches) if moves & self.used) << 1 | bool(self.captured)


class Leg(NamedTuple):
    """One travel or `go` of one piece."""

    sites: tuple[Site, ...]  # where it starts, each site that it passes, and where it lands
    headings: tuple[Heading, ...]  # the heading on leaving each site but the last; NONE for a `go`, which uses no link
    of_mover: bool  # false for another piece, which a `by` moves


class HistoryCounts(NamedTuple):
    """What the history endings and forbids may ask."""

    occurrences: int
    quiet: int
    moves: int
    since: tuple[int, ...]  # for each of `Rules.watches`
    piece_occurrences: int = 1

    @classmethod
    def at_start(cls, watches: int) -> HistoryCounts:
        return cls(occurrences=1, quiet=0, moves=0, since=(0,) * watches)


class Listing(Protocol):
    """The moves of a position, by origin and then by destination. Moves that share both are in no particular order.

    Throws are listed from the least, and do not count as ties.
    """

    length: int
    is_in_order: bool  # true only if any moves that have the same ends are in the order of their texts

    @property
    def has_ties(self) -> bool:
        """False only if no two moves have the same ends."""

    def __len__(self) -> int: ...

    def ends(self, slot: int) -> tuple[Site, Site]:
        """The origin and the destination."""

    def step(self, slot: int) -> tuple[bytes, int]:
        """The packed position that follows, and the move's `EngineMove.resets`."""

    def engine_move(self, slot: int) -> EngineMove: ...
