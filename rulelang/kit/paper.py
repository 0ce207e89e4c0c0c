"""The sizes of paper. A length on a page is in points, and y rises from the foot of the page."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.errors import UsageError
from rulelang.kit.shapes import Box
from rulelang.text import listed, quote

MM = 72 / 25.4
MARGIN = 10 * MM  # office printers cannot reach the edge
_FOOTER = 6 * MM


class Paper(NamedTuple):
    name: str
    size: complex

    @property
    def body(self) -> Box:
        """The part of a page above the footer and within the margins."""
        return Box(complex(MARGIN, MARGIN + _FOOTER), self.size - complex(MARGIN, MARGIN))


_PAPERS = {"a4": Paper("a4", (210 + 297j) * MM), "letter": Paper("letter", (8.5 + 11j) * 72)}


def find_paper(name: str) -> Paper:
    paper = _PAPERS.get(str(name).lower())
    if paper is None:
        raise UsageError(f"there is no paper {quote(str(name))}; choose {listed(_PAPERS)}")
    return paper
