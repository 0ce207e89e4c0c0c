"""Which bundled games have files, and what those call them. It comes from their `notation` blocks, with no loading."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple, cast, get_args

from rulelang.check.resolve.sources import bundled_games, read_from_disk
from rulelang.errors import Source
from rulelang.model.notation import Style, list_file_formats
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.text import clean

NAMING_TAGS = {"pdn": "GameType", "sgf": "GM"}  # by style. The other styles have `Variant`

_BLOCK = re.compile(r"^notation\s*\{[^}]*\}", re.MULTILINE)
_HEADING = re.compile(r"^game .*", re.MULTILINE)


class Listed(NamedTuple):
    name: str
    title: str
    base: str | None
    style: str
    sites: str  # as its own block gives them
    tags: tuple[str, ...]  # its own. "" stands for a file that has no tag

    @property
    def formats(self) -> tuple[str, ...]:
        return list_file_formats(cast(Style, self.style))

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
    return tuple(sorted((game for game in styled if game.style in get_args(Style)), key=lambda game: bool(game.base)))


def _read_listing(name: str, text: str) -> Listed:
    """Only the heading and the blocks are parsed, which takes a tenth of the time."""
    file = parse(Source(name, "\n".join(["rulelang 1", *_HEADING.findall(text), *_BLOCK.findall(text), ""])))
    blocks = (part for part in file.declarations if isinstance(part, t.Notation))
    entries = {entry.key.text: entry.items for block in blocks for entry in block.entries}
    words = {key: item.name.text for key, items in entries.items() for item in items if item.name}
    tags = tuple(item.text.text for item in entries.get("tag", ()) if item.text)
    assert file.game
    base = file.game.base.text if file.game.base else None
    return Listed(name, file.game.title.text, base, words.get("style", ""), words.get("sites", ""), tags)
