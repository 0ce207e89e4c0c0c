"""Converts between offsets and the protocol's lines and columns.

Only CR, LF and CRLF end a line. That is why pygls's conversion is not used: it also ends one at a form feed.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types

# The characters that take more than one unit of each encoding. In UTF-32 there are none.
_WIDE = {"utf-8": re.compile("[^\0-\x7f]"), "utf-16": re.compile("[\U00010000-\U0010ffff]")}


class Lines:
    def __init__(self, text: str, encoding: str) -> None:
        breaks = list(re.finditer("\r\n?|\n", text))
        self._starts = [0, *(found.end() for found in breaks)]
        self._ends = [*(found.start() for found in breaks), len(text)]
        self._wide = [found.start() for found in _WIDE[encoding].finditer(text)] if encoding in _WIDE else []
        widths = (len(text[at].encode("utf-8", "surrogatepass")) if encoding == "utf-8" else 2 for at in self._wide)
        self._extra = [0, *accumulate(width - 1 for width in widths)]

    def _count_units(self, offset: int) -> int:
        return offset + self._extra[bisect_left(self._wide, offset)]

    def to_position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        column = self._count_units(min(offset, self._ends[line])) - self._count_units(self._starts[line])
        return types.Position(line, column)

    def to_range(self, start: int, end: int) -> types.Range:
        return types.Range(self.to_position(start), self.to_position(end))

    def to_offset(self, position: types.Position) -> int:
        """A column past the line's end means that end, and one within a character means its start."""
        if position.line >= len(self._starts):
            return self._ends[-1]
        start = self._starts[position.line]
        offsets = range(start, self._ends[position.line] + 1)
        return start + bisect_right(offsets, self._count_units(start) + position.character, key=self._count_units) - 1
