"""Writing a file of games."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from rulelang.errors import RecordError, UsageError
from rulelang.files import write_file
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.game.state import State
from rulelang.records.documents.fields import first_state, result_of
from rulelang.records.published.formats import FORMATS, find_suffix
from rulelang.records.published.game import PublishedGame
from rulelang.records.published.movetext_writer import write_movetext
from rulelang.records.published.sgf_writer import write_sgf
from rulelang.records.published.tags import name_tags, read_result, write_result
from rulelang.text import listed

Writable: TypeAlias = State | PublishedGame | tuple[State, Mapping[str, str]]

_WHOLE = re.compile(r"\s*[0-9]+([.,]0*)?\s*")  # with such a komi, what the rules call a win may be a tie


def write_games(games: Iterable[Writable], path: str | os.PathLike[str]) -> None:
    """Write games in the format that the path's suffix names. The file is replaced all at once, or not at all.

    Each game is a state with its history, a pair of a state and its tags, or what `read_games` gives.

    >>> state = rulelang.load("chess").start().play("e4").play("e5")
    >>> rulelang.write_games([(state, {"Event": "A test"})], "games.pgn")
    >>> next(rulelang.read_games("games.pgn")).tags["Event"]
    'A test'
    """
    if not isinstance(path, str | os.PathLike):
        raise UsageError("`write_games` takes some games and then a path")
    if not (format_name := find_suffix(os.fspath(path))):
        suffixes = listed(f".{name}" for name in FORMATS)
        raise UsageError(f"the name of a file of games ends in {suffixes}; for a record in YAML, use `save_record`")
    if isinstance(games, State | PublishedGame):
        games = [games]
    if not isinstance(games, Iterable):
        raise UsageError(f"`write_games` takes states, or what `read_games` gives, and not {type(games).__name__}")
    write_file(path, _write_each(games, format_name, Path(path).parent), RecordError)


def _write_each(games: Iterable[Writable], format_name: str, folder: Path) -> Iterator[bytes]:
    for game in games:
        match game:
            case PublishedGame(error=RecordError() as error):
                raise RecordError(f"a game that could not be read in full is not written: {error}")
            case PublishedGame(state=State() as state):
                text = write_game(state, game.tags, format_name, folder, start=game.start, result=game.result)
            case State():
                text = write_game(game, {}, format_name, folder)
            case (State() as state, Mapping() as tags):
                text = write_game(state, {str(name): str(value) for name, value in tags.items()}, format_name, folder)
            case _:
                raise UsageError(
                    f"`write_games` takes states, or what `read_games` gives, and not {type(game).__name__}"
                )
        yield text.encode()


def list_formats(game: Game) -> tuple[str, ...]:
    """The formats that can hold a game, the usual one first."""
    notation = rules_of(game).notation
    return notation.file_formats if notation else ()


def write_game(
    last: State,
    tags: Mapping[str, str],
    format_name: str,
    folder: Path | None,
    *,
    start: State | None = None,
    result: str | None = None,
    note: str = "",
) -> str:
    """The text of one game. If the tags have no result, it is the one that is given, or else that of the rules."""
    game = last.game
    if format_name not in (formats := list_formats(game)):
        suffixes = listed(f".{name}" for name in formats)
        advice = f"its files end in {suffixes}" if formats else "its rules have no `notation`, so save it as YAML"
        raise RecordError(f"{game.title} cannot be written as {format_name.upper()}: {advice}")
    start = start or first_state(last)
    name = name_tags(format_name).result
    is_untold = name not in tags or (result not in (None, result_of(last)) and not read_result(game, tags, format_name))
    may_be_tie = format_name == "sgf" and result in (None, result_of(last)) and _WHOLE.fullmatch(tags.get("KM", ""))
    if is_untold and not may_be_tie and (text := write_result(game, result or result_of(last), format_name)):
        tags = {**tags, name: text}
    if format_name == "sgf":
        return write_sgf(start, last, tags, note, folder)
    return write_movetext(start, last, tags, note, format_name, folder)
