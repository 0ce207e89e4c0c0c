"""How the world writes a game's moves, positions and files. It never changes the play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.players import Player
from rulelang.model.sites import NONE, Kind

Style: TypeAlias = Literal["san", "pdn", "tafl", "transcript", "sgf"]
FileFormat: TypeAlias = Literal["pgn", "pdn", "sgf", "txt"]
SiteForm: TypeAlias = Literal["names", "numbers", "letters"]
Corner: TypeAlias = Literal["northwest", "northeast", "southwest", "southeast"]

PROMOTED = "~"  # after a letter, it tells a promoted piece in a position from the piece that has the plain letter

_FILE_FORMATS: dict[Style, tuple[FileFormat, ...]] = {
    "san": ("pgn",),
    "pdn": ("pdn",),
    "tafl": ("txt", "pgn"),
    "transcript": ("pgn", "txt"),
    "sgf": ("sgf",),
}


def list_file_formats(style: Style) -> tuple[FileFormat, ...]:
    """The usual one comes first."""
    return _FILE_FORMATS[style]


@dataclass(frozen=True)
class Notation:
    """The `notation` blocks of a game of two players, merged and checked."""

    style: Style
    white: Player  # whom a position's text calls White
    black: Player
    letters: Mapping[Kind, str]  # each a capital, perhaps with PROMOTED, in the order of the block. No two are alike
    plain: Kind = NONE  # the kind whose letter is left out, such as a pawn
    sites: SiteForm = "names"
    origin: Corner = "northwest"  # from which the sites are numbered, rank by rank
    capture: str = "x"  # the sign
    check: n.Value | None = None  # is the player whose view it is in check?
    castles: int = 0  # the set of the `Rules.moves` that castle
    castling: int = NONE  # the mark of the pieces with which a king may still castle
    en_passant: int = NONE  # the mark of the piece that may be taken in passing, or of the site that it passed
    tags: tuple[str, ...] = ()  # what files call the game. The first is written, and "" stands for a file with no tag
    has_own_tags: bool = False  # if not, they name a base of the game
    size: str | None = None  # the option that a file's board size sets
    usual_size: int | None = None  # of a file that gives none
    komi: str | None = None  # an option too
    swap: str | None = None  # the name of the move by which the second player takes over the first move
    swap_options: Mapping[str, str | int] = field(default_factory=dict)  # what must be set for the game to have it

    @property
    def file_formats(self) -> tuple[FileFormat, ...]:
        return list_file_formats(self.style)

    @property
    def hides_passes(self) -> bool:
        """Do files leave out a pass that is the only legal move?"""
        return self.style == "transcript"
