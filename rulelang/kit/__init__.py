"""A game as a kit to print: a rule sheet, a board, and pieces to cut out."""

from __future__ import annotations

from rulelang.game.game import GameLike

__all__ = ["write_kit"]


def write_kit(game: GameLike, *, language: str | None = None, paper: str = "a4") -> bytes:
    """The kit of a game as a PDF, on `a4` or `letter` paper. The same input gives the same bytes.

    A character that no font has gets a `RulelangWarning` and a stand-in.

    >>> from rulelang.kit import write_kit
    >>> write_kit("felli", language="pt")[:5]
    b'%PDF-'
    """
    from rulelang.kit.assembly import make_kit  # ReportLab is imported only when printing

    return make_kit(game, language, paper).pdf
