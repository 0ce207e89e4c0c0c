"""The rules of a game in words, as data that a page or a sheet lays out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Entry:
    """One thing that the rules say. Every string is plain text."""

    name: str  # as people are shown it. It may be empty
    text: str
    details: tuple[Entry, ...] = ()  # the parts of a list, or the moves of a piece
    moves: tuple[int, ...] = ()  # the places in `Rules.moves` of the move or rule that it describes
    kind: int | None = None  # the place in `Rules.kinds` of the piece that it describes


@dataclass(frozen=True)
class Section:
    topic: Literal["board", "setup", "turn", "pieces", "moves", "terms", "forbids", "endings", "options"]
    heading: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Rulebook:
    title: str
    about: str  # the game's own description, if it has one
    sections: tuple[Section, ...]  # in the order in which they are read. None is empty
