"""One game of a file, once it has been played through."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulelang.errors import RecordError
from rulelang.game.state import State


@dataclass(frozen=True)
class PublishedGame:
    """A game that `read_games` has read. If it has an `error`, `state` is as far as it could be played.

    `start` and `state` are None only if the error came before any position. `result` is the winner, `draw` or
    `ongoing`: what the file says, or if it says nothing, what the rules say. `state.outcome` is always the rules' own.
    """

    number: int  # in its file, from 1
    line: int
    tags: Mapping[str, str]
    start: State | None = field(repr=False)
    state: State | None
    result: str
    error: RecordError | None = None
    players: Mapping[str, str] = field(default_factory=dict, repr=False)  # the name of whoever played each side
    notes: tuple[str, ...] = ()  # where the file and the rules part ways, though the game can be read
