"""Positions in a standard notation, and the choice between that and the usual text."""

from __future__ import annotations

import re

from rulelang import limits
from rulelang.errors import PositionError, Source, UsageError
from rulelang.model.history import History
from rulelang.model.move import HistoryCounts
from rulelang.model.position import Position
from rulelang.notation import positions
from rulelang.notation.move_list import ListedGame
from rulelang.notation.standard import clocks, fen, names, pdn_positions
from rulelang.notation.standard.fields import Field
from rulelang.text import clean

_NAMES_THE_TURN = re.compile(r"\bto\s+move\b", re.IGNORECASE)  # as each usual text does
_TAG = re.compile(r"\[\s*FEN\s+[\"“](?P<fen>.*)[\"”]\s*\]", re.IGNORECASE | re.DOTALL)
_SURELY_FEN = re.compile(r"[\w~]+(/[\w~]+){3}|[WB]:[WB]K?[a-z]?[0-9]")
_AROUND = " \t\n\xa0\u200b\"'`“”‘’"


def read(game: ListedGame, text: str | None) -> tuple[Position, HistoryCounts]:
    """A position in any notation that the game has, with the counts of the history that it gives."""
    rules = game.rules
    if field := _find_fen(text):
        if names.FEN in rules.derive(names.list_notations):
            reader = fen if names.notation_of(rules).style == "san" else pdn_positions
            if reader.FORM.match(field.text):
                counted = reader.read(game, field)
                return counted.position, clocks.make_counts(rules, counted)
        elif _SURELY_FEN.match(field.text):
            try:
                names.require(rules, names.FEN, "position")
            except UsageError as error:
                raise PositionError(f"this looks like a FEN, but {error}") from None
    return positions.read(game.interpreter, text), HistoryCounts.at_start(len(rules.watches))


def _find_fen(text: object) -> Field | None:
    """What may be a FEN, without any quotes or a file's tag round it."""
    if not isinstance(text, str) or len(text) > limits.POSITION_LENGTH or _NAMES_THE_TURN.search(text):
        return None
    source = Source("<position>", clean(text))
    field = _trim(Field(source, 0, len(source.text), "text"))
    if found := _TAG.fullmatch(field.text):
        field = _trim(field._replace(start=field.start + found.start("fen"), end=field.start + found.end("fen")))
    return field


def _trim(field: Field) -> Field:
    start = field.end - len(field.text.lstrip(_AROUND))
    return field._replace(start=start, end=start + len(field.text.strip(_AROUND)))


def write(game: ListedGame, position: Position, history: History) -> str:
    """The FEN, in a game that has one."""
    counted = clocks.count(game, position, history)
    return (
        fen.write(game, counted) if names.notation_of(game.rules).style == "san" else pdn_positions.write(game, counted)
    )


def write_start(game: ListedGame, position: Position, history: History) -> str:
    """A text from which `read` gives this position and these counts again: the usual one, unless they need a FEN."""
    counts = history.history_counts
    if (counts.quiet or counts.moves) and not history.steps and names.FEN in names.list_notations(game.rules):
        counted = clocks.count(game, position, history)
        is_chess = names.notation_of(game.rules).style == "san"
        return fen.write(game, counted) if is_chess else pdn_positions.write(game, counted, with_counts=True)
    return positions.write(game.interpreter, position)
