"""Plays a game of a PGN or PDN file, or of a list."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulelang.errors import PositionError, RecordError
from rulelang.game.game import Game
from rulelang.game.inner import moves_of, read_state, rules_of, verdict_of
from rulelang.game.state import State
from rulelang.records.published.entries import Entry, Word
from rulelang.records.published.line import Line
from rulelang.records.published.tags import find_sides, is_blank, name_tags
from rulelang.text import quote

_PASS = "pass|pa|ps|--"
_MOVE = rf"{_PASS}|[a-z]\d\d?"
_RUN = re.compile(rf"(?:(?:{_MOVE})[,.]?){{2}}", re.IGNORECASE)
_PART = re.compile(rf"{_MOVE}|[^,.].?", re.IGNORECASE)  # a slip is a part too, so that the error names it


def play_movetext(game: Game, entry: Entry, line: Line) -> None:
    line.begin(read_start(game, entry, name_tags("pgn").start, "FEN"))
    notation = rules_of(game).notation
    if notation and notation.hides_passes:
        _play_transcript(entry, line)
        return
    for line.word in entry.moves:
        line.play_text(line.word.text)
        line.count += 1


def read_start(game: Game, entry: Entry, *names: str) -> State:
    """The position in the first of these tags that is filled in, or else the usual start."""
    for name in names:
        if not is_blank(text := entry.tags.get(name, "")):
            try:
                return read_state(game, _settle_turn(game, text))
            except PositionError as error:
                cause = getattr(error.args[0], "message", str(error))
                raise RecordError(f"its {name} {quote(text)} cannot be read: {cause}") from None
    return game.start()


def _settle_turn(game: Game, fen: str) -> str:
    """PDN may leave it open who is to move."""
    white, _ = find_sides(game, "pdn")
    return ("W" if game.start().turn == white else "B") + fen[1:] if fen.startswith("?:") else fen


def _play_transcript(entry: Entry, line: Line) -> None:
    """A pass that is the only move need not be written."""
    for line.word in _split_runs(entry):
        if re.fullmatch(_PASS, line.word.text, re.IGNORECASE):
            line.play_pass()
        else:
            if len(moves_of(line.state)) == 1 and not verdict_of(line.state) and line.find_pass() is not None:
                line.play_pass()
            line.play_text(line.word.text)
        line.count += 1


def _split_runs(entry: Entry) -> Iterator[Word]:
    for word in entry.moves:
        if len(word.text) > 3 and _RUN.match(word.text):
            yield from (word._replace(text=part) for part in _PART.findall(word.text))
        else:
            yield word
