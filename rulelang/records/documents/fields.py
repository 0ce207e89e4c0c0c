"""How scenarios and records name a game, its options, a position, moves and a result."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rulelang.check.resolve.sources import bundled_games, is_path
from rulelang.errors import Diagnostic, OptionError, PositionError, RulesError, Span
from rulelang.game.game import Game
from rulelang.game.inner import compiled, history_of, read_state, rules_of
from rulelang.game.outcome import Outcome
from rulelang.game.state import State
from rulelang.records.documents.reading import YamlValue
from rulelang.text import did_you_mean, listed, quote

LONGEST_PATH = 4096
_VICTIM = re.compile(r"[a-zA-Z][0-9]+(~[0-9]+)?")
_THROW = re.compile(r"roll[: ]*[0-9][0-9,]*", re.IGNORECASE)
_DIE = re.compile(r"[0-9]+[+#!?]*")


def read_game_name(value: YamlValue, folder: Path) -> str | Path:
    """A bundled game's name, or the path of a rule file."""
    name = value.text("`game`")
    if len(name) > LONGEST_PATH:
        value.fail("this is too long to be a game's name or path")
    return locate_game(name, folder)


def locate_game(name: str, folder: Path) -> str | Path:
    """What to load for a name that a file in this folder gives."""
    if not is_path(name):
        plain = unicodedata.normalize("NFKC", name)  # East Asian keyboards type full-width letters
        return name if is_path(plain) else plain
    spellings = name, name.replace("\\", "/"), unicodedata.normalize("NFD", name)  # as other systems write it
    return folder / next((spelling for spelling in spellings if os.path.exists(folder / spelling)), name)


def name_of(game: Game, folder: str | os.PathLike[str] | None) -> str | None:
    """How a file in `folder` names a game. A game that was loaded from a text has no name."""
    file = rules_of(game).sources[0].name
    if bundled_games().get(Path(file).stem) == Path(file):
        return Path(file).stem
    if not os.path.isfile(file):
        return None
    file = os.path.abspath(file)
    if folder is not None and os.path.splitdrive(file)[0] == os.path.splitdrive(os.path.realpath(folder))[0]:
        real = os.path.join(os.path.realpath(os.path.dirname(file)), os.path.basename(file))
        file = os.path.relpath(real, os.path.realpath(folder))
    file = Path(file).as_posix()
    return file if is_path(file) else f"./{file}"


def read_options(values: Mapping[str, YamlValue]) -> dict[str, str]:
    if "options" not in values or values["options"].absent:
        return {}
    entries = values["options"].entries("`options`")
    return {name: value.text(f"the value of {quote(name)}") for name, value in entries.items()}


@contextmanager
def locate_load_errors(values: Mapping[str, YamlValue]) -> Iterator[None]:
    """Report a game that cannot be loaded at the place that names it."""
    try:
        yield
    except RulesError as error:
        keys = ("options", "game", "rules") if isinstance(error, OptionError) else ("game", "rules")
        value = next(values[key] for key in (*keys, *values) if key in values)
        if not error.diagnostics:
            value.fail(str(error))
        raise value.file.error(f"{value.span}: error: this game cannot be loaded\n{error}") from error


def read_position(game: Game, value: YamlValue) -> State:
    try:
        return read_state(game, value.text("a position"))
    except PositionError as error:
        fault = error.args[0]
        if not isinstance(fault, Diagnostic):
            value.fail(str(error))
        offset = value.span.text.find(fault.span.source.text)
        if offset < 0:  # it has escapes, or several lines
            value.fail(f"{quote(fault.span.text)}: {fault.message}" if fault.span.text else fault.message, fault.help)
        start = value.span.start + offset
        span = Span(value.span.source, start + fault.span.start, start + fault.span.end)
        raise value.file.error(replace(fault, span=span)) from None


def read_moves(value: YamlValue, name: str) -> list[YamlValue]:
    """A list of moves. Between [ and ], YAML cuts a move at the comma of `:c3,b3` or `roll:6,3`; this mends it."""
    moves: list[YamlValue] = []
    for item in value.items(name):
        if isinstance(item.content, dict) and "roll" in map(str.casefold, item.content):
            item.fail("YAML takes this throw for a mapping", "leave out the space after the colon, as in `roll:6`")
        text = item.text("a move")
        is_open = moves and moves[-1].bare and len(moves[-1].content) < 10_000
        if is_open and moves[-1].touches(item) and _continues(moves[-1].text("a move"), text):
            moves[-1] = moves[-1].join(item)
        else:
            moves.append(item)
    return moves


def _continues(move: str, text: str) -> bool:
    """Is a text that follows a comma one more number of a throw, or one more victim?"""
    if _THROW.fullmatch(move):
        return bool(_DIE.fullmatch(text))
    return ":" in move and bool(_VICTIM.fullmatch(text))


def result_of(state: State) -> str:
    """`ongoing`, `draw`, the winner's name, or a lone player's `loss`."""
    return name_result(state.outcome) if state.outcome else "ongoing"


def name_result(outcome: Outcome) -> str:
    return outcome.winner or ("draw" if "draw" in outcome.results.values() else "loss")


def list_results(game: Game) -> tuple[str, ...]:
    """All that `result_of` can give. Only a lone player can lose without a winner."""
    return *game.players, *(["loss"] if len(game.players) == 1 else []), "draw", "ongoing"


def read_result(value: YamlValue, game: Game) -> str:
    return read_word(value, "`result`", list_results(game))


def read_word(value: YamlValue, name: str, words: tuple[str, ...]) -> str:
    """One of some words, in any letter case."""
    text = value.text(name)
    alike = (word for word in words if word.casefold() == text.casefold())
    found = text if text in words else next(alike, None)
    return found or value.fail(f"{name} must be {listed(words)}, not {quote(text)}", did_you_mean(text, words))


def first_state(state: State) -> State:
    """The state from which a state's history starts. It has those counts of a FEN that no move has reset since."""
    if not (steps := history_of(state).moves()):
        return state
    empty = compiled(state.game).historian.empty
    last = history_of(state).history_counts
    quiet, moves, *since = (max(count - len(steps), 0) for count in (last.quiet, last.moves, *last.since))
    counts = empty.history_counts._replace(quiet=max([quiet, *since]), moves=moves, since=tuple(since))
    return State(state.game, steps[0][0], empty.with_counts(counts))
