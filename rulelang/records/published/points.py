"""SGF's names for the sites of a board."""

from __future__ import annotations

import re
from string import ascii_letters

from rulelang.errors import UnreadableMoveError
from rulelang.model.rules import Rules
from rulelang.text import quote


class Points:
    """A point is two letters, for a column and a row. In some games it is the site's own name."""

    def __init__(self, rules: Rules) -> None:
        assert rules.notation
        self.is_named = rules.notation.sites == "names"
        origin = "southwest" if self.is_named else rules.notation.origin
        sites = rules.board.numbers
        files = sorted({name[0] for name in sites}, reverse=origin.endswith("east"))
        ranks = sorted({int(name[1:]) for name in sites}, reverse=origin.startswith("north"))
        self.size = len(files), len(ranks)
        by_letters = {
            column + row: f"{file}{rank}"
            for column, file in zip(ascii_letters, files, strict=False)
            for row, rank in zip(ascii_letters, ranks, strict=False)
            if f"{file}{rank}" in sites
        }
        by_names = {name: name for name in sites}
        self._sites = by_letters | by_names if self.is_named else by_letters
        self._points = {site: point for point, site in (by_names if self.is_named else by_letters).items()}
        self._letters = {site: point for point, site in by_letters.items()}

    def is_pass(self, point: str) -> bool:
        return point.lower() in ("", "pass") or (point == "tt" and point not in self._sites)

    def read(self, point: str) -> str:
        """The name of the site."""
        site = self._sites.get(point) or (max(self.size) <= 26 and self._sites.get(re.sub(r"\s", "", point).lower()))
        if not site:
            raise UnreadableMoveError(f"{quote(point)} is not a point of this board of {self.size[0]} x {self.size[1]}")
        return site

    def read_area(self, text: str) -> list[str]:
        """The sites of one point, or of the rectangle between two."""
        first, colon, last = text.partition(":")
        if not colon:
            return [self.read(text)]
        corners = [self._letters.get(self.read(point), "aa") for point in (first, last)]
        columns, rows = (sorted(map(ascii_letters.index, pair)) for pair in zip(*corners, strict=True))
        points = (
            column + row
            for column in ascii_letters[columns[0] : columns[1] + 1]
            for row in ascii_letters[rows[0] : rows[1] + 1]
        )
        return [self._sites[point] for point in points if point in self._sites]

    def write(self, site: str) -> str | None:
        return self._points.get(site)
