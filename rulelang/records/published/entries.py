"""One game of a file as it is written, before any rules are applied to it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rulelang import limits


class Word(NamedTuple):
    """A move, or a point of an SGF set-up."""

    text: str
    line: int
    label: str  # its move number, or its SGF property


class Fault(NamedTuple):
    line: int
    cause: str


@dataclass
class Entry:
    """`moves` has the main line. After a `fault`, only tags are added."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    setup: list[Word] = field(default_factory=list)
    moves: list[Word] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fault: Fault | None = None
    _size: int = 0

    def fail(self, line: int, cause: str) -> None:
        self.fault = self.fault or Fault(line, cause)

    def add_tag(self, name: str, value: str, line: int) -> None:
        if self._has_room(len(name) + len(value) + 4, line):
            self.tags[name] = value

    def add_point(self, point: Word) -> None:
        if not self.fault and self._has_room(len(point.text) + 10, point.line):
            self.setup.append(point)

    def add_move(self, move: Word) -> None:
        if len(self.moves) == limits.RECORD_MOVES:
            self.fail(move.line, f"the game is longer than the limit of {limits.RECORD_MOVES:,} moves")
        if not self.fault and self._has_room(len(move.text), move.line):
            self.moves.append(move)

    def _has_room(self, size: int, line: int) -> bool:
        self._size += size
        if self._size > limits.PUBLISHED_TEXT:
            self.fail(line, f"its tags and moves are longer than the limit of {limits.PUBLISHED_TEXT:,} characters")
            return False
        return True


TOO_DEEP = f"the variations are nested deeper than the limit of {limits.VARIATION_DEPTH:,}"
