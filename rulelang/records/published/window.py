"""The part of a long text that a parser is looking at."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulelang import limits

REACH = 2 * limits.PUBLISHED_WORD  # no token but a comment or a tag's value is longer


class Window:
    """`text[at:]` is yet to be read. What lies before it is dropped as more arrives."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.text = "\n"  # so that the first line starts as any other does
        self.at = 0
        self._pieces = pieces
        self._is_whole = False
        self._line = 0  # the number of the line at `_counted`
        self._counted = 0

    def fill(self, length: int = REACH) -> None:
        """Have so many characters ready, if the text has them."""
        if self._is_whole or len(self.text) - self.at >= length:
            return
        self.find_line()
        parts = [self.text[self.at :]]
        ready = len(parts[0])
        for piece in self._pieces:
            parts.append(piece)
            ready += len(piece)
            if ready >= 2 * length:  # so that the next call has nothing to copy
                break
        else:
            self._is_whole = True
        self.text = "".join(parts)
        self.at = self._counted = 0

    def find_line(self) -> int:
        """The number of the line that is being read."""
        self._line += self.text.count("\n", self._counted, self.at)
        self._counted = self.at
        return self._line

    def take(self, pattern: re.Pattern[str], length: int = REACH) -> re.Match[str] | None:
        """Read what the pattern matches here, within so many characters."""
        self.fill(length)
        if found := pattern.match(self.text, self.at, self.at + length):
            self.at = found.end()
        return found

    def take_long(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """As `take`, for a value that may be as long as the limit allows. Few are, so it looks near by first."""
        return self.take(pattern) or self.take(pattern, 16 * REACH) or self.take(pattern, limits.PUBLISHED_TEXT)

    def skip_to(self, pattern: re.Pattern[str]) -> str:
        """Go to the next match of a short pattern, however far it is, and give its text. At the end there is none."""
        while True:
            self.fill()
            if found := pattern.search(self.text, self.at):
                self.at = found.start()
                return found[0]
            if self._is_whole:
                self.at = len(self.text)
                return ""
            self.at = len(self.text) - REACH // 2

    def peek(self, pattern: re.Pattern[str], length: int) -> str:
        """The text of the pattern's first match within so many characters, or ''."""
        if not pattern.search(self.text, self.at, self.at + length):
            self.fill(length)
        found = pattern.search(self.text, self.at, self.at + length)
        return found[0] if found else ""
