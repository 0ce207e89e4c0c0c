"""Saving and opening records. A record is a game that was played, as YAML that people can read."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rulelang import limits
from rulelang.errors import RecordError, RulelangError, RulelangWarning, Source, UsageError
from rulelang.game.compiled import EngineName
from rulelang.game.game import Game
from rulelang.game.inner import history_of
from rulelang.game.state import State
from rulelang.records.documents.fields import first_state, read_options
from rulelang.records.published.formats import find_suffix
from rulelang.records.published.reading import holds_published_games, open_games
from rulelang.records.published.tags import drop_ending
from rulelang.records.published.writing import list_formats, write_games
from rulelang.records.record import Record
from rulelang.records.record_file import RecordFile
from rulelang.records.replay import check_record, load_game, replay_moves
from rulelang.records.transcript import Transcript
from rulelang.text import clean, read_file


def save_record(state: State, path: str | os.PathLike[str]) -> None:
    """Save the game that led to a state. The file is replaced all at once, or not at all.

    If the file holds this game already, up to some move, it keeps its comments, note and players. A name that ends in
    `.pgn`, `.pdn` or `.sgf` gets that format if the game has it, unless the file holds a record in YAML already.

    >>> rulelang.save_record(rulelang.load("felli").start().play("c2-c3"), "game.yaml")
    """
    if not isinstance(state, State) or not isinstance(path, str | os.PathLike):
        raise UsageError("`save_record` takes a state and then a path")
    tags = _take_over_published(state, path) if holds_published_games(path) else None
    format_name = find_suffix(os.fspath(path))
    is_standard = format_name in list_formats(state.game) and (format_name != "txt" or tags is not None)
    if is_standard and not _holds_record(path):
        write_games([(state, tags or {})], path)
    else:
        record = _continue_file(state, path) or Record(state)
        record.transcribe().save(path)


def _holds_record(path: str | os.PathLike[str]) -> bool:
    with suppress(RecordError):
        return bool(RecordFile(read_source(path)))
    return False


def _take_over_published(state: State, path: str | os.PathLike[str]) -> dict[str, str]:
    """The tags to keep of a file that is to be replaced. One of several games is refused."""
    with open_games(path) as file:
        try:
            earlier, has_more = file.pick(1, state.game, "auto")
        except RecordError:
            return {}
    if has_more:
        advice = "choose another name, or replace them all with `write_games`"
        raise RecordError(f"{os.fspath(path)} holds several games, so it is not overwritten by one; {advice}")
    if earlier.state is None or earlier.error or not _goes_on_from(state, earlier.state):
        return {}
    is_longer = len(history_of(state).moves()) > len(history_of(earlier.state).moves())
    return drop_ending(earlier.tags) if is_longer else dict(earlier.tags)


def _goes_on_from(state: State, earlier: State) -> bool:
    known = history_of(earlier).moves()
    return first_state(earlier) == first_state(state) and known == history_of(state).moves()[: len(known)]


def _continue_file(state: State, path: str | os.PathLike[str]) -> Record | None:
    """The record in a file, brought up to a state, if the state's game goes on from the file's."""
    steps = history_of(state).moves()
    with suppress(RulelangError):
        file = RecordFile(read_source(path))
        if file.name_other_game(state.game) or len(file.moves) > len(steps):
            return None
        if not file.transcribe(state.game).is_annotated:
            return None
        earlier = replay_moves(file, state.game, warn=False)
        if _goes_on_from(state, earlier.state):
            resigned = earlier.resigned if len(file.moves) == len(steps) else None
            return replace(earlier, state=state, resigned=resigned)
    return None


def load_record(path: str | os.PathLike[str], *, engine: EngineName = "auto") -> State:
    """The last state of a saved game, with its history. Every move is checked, and so is the result.

    If the rules have changed but the game still stands, there is a RulelangWarning. The file may be PGN, PDN, SGF or a
    list of moves too. If it holds several games, this gives the first, with a RulelangWarning.

    >>> rulelang.save_record(rulelang.load("felli").start().play("c2-c3"), "game.yaml")
    >>> rulelang.load_record("game.yaml").history
    (<Move c2-c3>,)
    """
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"`load_record` takes a path, not {type(path).__name__}")
    if not holds_published_games(path):
        return read(path, engine=engine).state
    with open_games(path) as file:
        first, has_more = file.pick(1, None, engine)
    if first.error:
        raise first.error
    if has_more:
        message = f"{os.fspath(path)} holds several games, and this is the first; `read_games` gives them all"
        warnings.warn(message, RulelangWarning, stacklevel=2)
    assert first.state
    return first.state


def read(path: str | os.PathLike[str], game: Game | None = None, engine: EngineName = "auto") -> Record:
    """The checked record in a file. With a `game`, its rules stand in for the record's."""
    return check_record(RecordFile(read_source(path)), game, engine)


def read_source(path: str | os.PathLike[str]) -> Source:
    return read_file(path, limits.YAML_FILE_BYTES, RecordError)


def make_source(name: str, text: str) -> Source:
    if len(text) > limits.YAML_FILE_BYTES:
        raise RecordError(f"{name} is larger than the limit of {limits.YAML_FILE_BYTES:,} bytes")
    return Source(name, clean(text))


def reopen(source: Source, game: Game | None = None, engine: EngineName = "auto") -> Transcript:
    """A record's transcript. It is checked as by `read`, but changed rules may refuse its moves."""
    file = RecordFile(source)
    try:
        return check_record(file, game, engine).transcribe()
    except RecordError:
        if game and file.name_other_game(game):
            raise
        without_options = {key: value for key, value in file.values.items() if key != "options"}
        usual = load_game(file, without_options, game, engine)
        if not file.has_other_rules(usual):
            raise
    options = keep_valid_options(usual, read_options(file.values))
    return file.transcribe(usual.with_options(options))


def keep_valid_options(game: Game, options: Mapping[str, str | int]) -> dict[str, str | int]:
    """Those of some options that the game has, with such a value."""
    return {name: value for name, value in options.items() if str(value) in map(str, game.choices.get(name, ()))}
