"""Maps a span back to the text as it was saved, for an editor.

Spans index the *clean* text, which has no byte-order mark, `\\n` for each line end, and its accents
composed. Cleaning keeps the lines and their order, so a place is found by its line, and then by
going along that line one *cluster* at a time: a letter with all that composing may merge into it.

A `Source` does not hold its saved text. Files that differ only in how they were saved are equal,
and share one syntax tree.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulelang.errors import Span
from rulelang.text import BYTE_ORDER_MARK, OTHER_LINE_END, PILE_OF_ACCENTS, compose, compose_words


class SavedPlace(NamedTuple):
    """Lines and columns count from 1. As in an editor, only CR, LF and CRLF end a line."""

    offset: int  # in code points, as is `column`
    line: int
    column: int
    utf16_column: int


@dataclass(frozen=True)
class SavedText:
    """A text before cleaning. Nothing is worked out until a span is located."""

    text: str

    def locate(self, span: Span) -> tuple[SavedPlace, SavedPlace]:
        """The start and the end of a span of the clean text."""
        end = Span(span.source, span.end, span.end)
        return self._locate(span.line, span.column), self._locate(end.line, end.column)

    def _locate(self, line: int, column: int) -> SavedPlace:
        start, end = self._clean_line_starts[line - 1 : line + 1]
        offset = start + _count_saved(self.text[start:end], column - 1)
        editor_line = bisect_right(self._editor_line_starts, offset)
        before = self.text[self._editor_line_starts[editor_line - 1] : offset]
        units = len(before.encode("utf-16-le", "surrogatepass")) // 2
        return SavedPlace(offset, editor_line, len(before) + 1, units + 1)

    @cached_property
    def _clean_line_starts(self) -> list[int]:
        """Where each line of the clean text starts, and then where the last one ends."""
        first = len(self.text) - len(self.text.lstrip(BYTE_ORDER_MARK))
        ends = re.finditer(f"{OTHER_LINE_END}|\n", self.text)
        return [first, *(found.end() for found in ends), len(self.text)]

    @cached_property
    def _editor_line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\r\n?|\n", self.text))]


class OffsetMap:
    """Converts offsets both ways between a saved text and its clean form, each in logarithmic time."""

    def __init__(self, text: str) -> None:
        # Where each stretch starts in the two texts. Within a stretch they keep in step, as far as both reach.
        self._saved = [len(text) - len(text.lstrip(BYTE_ORDER_MARK))]
        self._clean = [0]
        saved = self._saved[0]
        clean = 0
        for written, cleaned in _split_changes(text[saved:].removesuffix("\x1a")):
            saved += len(written)
            clean += len(cleaned)
            self._saved.append(saved)
            self._clean.append(clean)

    def to_saved(self, offset: int) -> int:
        return _convert(offset, self._clean, self._saved)

    def to_clean(self, offset: int) -> int:
        return _convert(offset, self._saved, self._clean)


def _convert(offset: int, starts: list[int], others: list[int]) -> int:
    stretch = bisect_right(starts, offset) - 1
    if stretch < 0 or stretch == len(starts) - 1:
        return others[max(stretch, 0)]
    return min(others[stretch] + offset - starts[stretch], others[stretch + 1])


def _split_changes(text: str) -> Iterator[tuple[str, str]]:
    """The text in stretches, as saved and as clean. What cleaning changes is a stretch of its own."""
    for index, part in enumerate(re.split(f"({OTHER_LINE_END})", text)):
        if index % 2:
            yield part, "\n"
        elif compose_words(part) == part:
            yield part, part
        else:
            yield from _split_clusters(part)


def _count_saved(line: str, clean_length: int) -> int:
    """How many characters of a saved line make the first so many of the clean one."""
    saved_length = 0
    for saved, composed in _split_clusters(line):
        if clean_length < len(composed):
            return saved_length + min(clean_length, len(saved))
        saved_length += len(saved)
        clean_length -= len(composed)
    return saved_length


def _split_clusters(line: str) -> Iterator[tuple[str, str]]:
    """Each cluster as it is saved and as it is composed. A pile of accents is never composed."""
    for index, part in enumerate(PILE_OF_ACCENTS.split(line)):
        if index % 2:
            yield part, part
            continue
        cluster = ""
        for letter in part:
            is_accent = unicodedata.combining(unicodedata.normalize("NFD", letter)[0])
            if not is_accent and compose(cluster + letter) == compose(cluster) + compose(letter):
                yield cluster, compose(cluster)
                cluster = ""
            cluster += letter
        yield cluster, compose(cluster)
