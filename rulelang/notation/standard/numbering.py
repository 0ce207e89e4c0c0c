"""The numbered squares of draughts."""

from __future__ import annotations

from rulelang.model.rules import Rules
from rulelang.model.sites import Site
from rulelang.notation.standard.names import notation_of


class Numbering:
    """The sites are counted from 1, rank by rank, from the corner that the `notation` block names."""

    def __init__(self, rules: Rules) -> None:
        notation = notation_of(rules)
        board = rules.board
        along = -1 if notation.origin.startswith("north") else 1
        across = 1 if notation.origin.endswith("west") else -1
        self.sites = sorted(
            board.names, key=lambda site: (along * board.places[site][1], across * board.places[site][0])
        )
        self.numbers = {site: number for number, site in enumerate(self.sites, 1)}
        self._by_text = {str(number): site for site, number in self.numbers.items()} | board.numbers
        self._names = board.names
        self._writes_numbers = notation.sites == "numbers"

    def read(self, text: str) -> Site | None:
        """The site that has this number or this name."""
        return self._by_text.get(text.lstrip("0").lower())

    def describe_lack(self, text: str) -> str:
        if text.isdecimal():
            return f"the board has no square {text}: its numbers are 1 to {len(self.sites)}"
        return f"the board has no site {text}"

    def write(self, site: Site) -> str:
        return str(self.numbers[site]) if self._writes_numbers else self._names[site]
