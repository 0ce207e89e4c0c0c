"""Which bundled games have files, and what those call them. It comes from their `notation` blocks, with no loading."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from rulelang.check.resolve.sources import bundled_games, read_from_disk
from rulelang.errors import Source
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.text import clean

# The formats that hold each style of notation. The first is the usual one.
FORMATS_OF_STYLE = {
    "transcript": ("pgn", "txt"),
    "tafl": ("txt", "pgn"),
    "san": ("pgn", "txt"),
    "pdn": ("pdn", "txt"),
    "sgf": ("sgf",),
}
# The tag that names a game of each style, and what its format's standard takes it to be if it is left out.
NAMING_TAGS = {"pdn": "GameType", "sgf": "GM"}
USUAL_NAMES = {"pgn": "Standard", "pdn": "20", "sgf": "1"}

_BLOCK = re.compile(r"^notation\s*\{[^}]*\}", re.MULTILINE)
_HEADING = re.compile(r"^game .*", re.MULTILINE)


class Listed(NamedTuple):
    name: str
    title: str
    base: str | None
    style: str
    tags: tuple[str, ...]  # its own

    def is_tagged(self, value: str) -> bool:
        return fold(value) in map(fold, self.tags)

    def is_called(self, value: str) -> bool:
        return fold(value) in map(fold, (*self.tags, self.name, self.title))


def fold(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


@cache
def list_games() -> tuple[Listed, ...]:
    """The games that have a notation. Those that extend none come first."""
    games = {name: _read_listing(name, clean(read_from_disk(path))) for name, path in bundled_games().items()}

    def find_style(game: Listed) -> str:
        return game.style or (find_style(games[game.base]) if game.base in games else "")

    styled = (game._replace(style=find_style(game)) for game in games.values())
    return tuple(sorted((game for game in styled if game.style in FORMATS_OF_STYLE), key=lambda game: bool(game.base)))


def _read_listing(name: str, text: str) -> Listed:
    """Only the heading and the blocks are parsed, which takes a tenth of the time."""
    file = parse(Source(name, "\n".join(["rulelang 1", *_HEADING.findall(text), *_BLOCK.findall(text), ""])))
    blocks = (part for part in file.declarations if isinstance(part, t.Notation))
    entries = {entry.key.text: entry.items for block in blocks for entry in block.entries}
    style = next((item.name.text for item in entries.get("style", ()) if item.name), "")
    tags = tuple(item.text.text for item in entries.get("tag", ()) if item.text)
    assert file.game
    return Listed(name, file.game.title.text, file.game.base and file.game.base.text, style, tags)
