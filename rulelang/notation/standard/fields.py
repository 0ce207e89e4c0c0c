"""What the readers of standard positions have in common."""

from __future__ import annotations

import re
from typing import NamedTuple, NoReturn

from rulelang import limits
from rulelang.errors import Diagnostic, PositionError, Source, Span
from rulelang.model.position import Position


class Counted(NamedTuple):
    """A position with the two numbers that a FEN may give."""

    position: Position
    clock: int = 0  # the moves since a capture, or a move of the plain kind
    number: int = 1  # of the pair of moves


class Field(NamedTuple):
    """A part of a position's text."""

    source: Source
    start: int
    end: int
    name: str

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def part(self, found: re.Match[str]) -> Field:
        """What was found in its `text`."""
        return self._replace(start=self.start + found.start(), end=self.start + found.end())

    def fail(self, cause: str, advice: str = "") -> NoReturn:
        span = Span(self.source, self.start, self.end)
        raise PositionError(
            Diagnostic("error", f"in the FEN's {self.name}, {cause}", span, advice, code="bad-position")
        )

    def read_number(self) -> int:
        if not (re.fullmatch("[0-9]{1,9}", self.text) and int(self.text) <= limits.NUMBER):
            self.fail(f"a number from 0 to {limits.NUMBER} should stand here")
        return int(self.text)
