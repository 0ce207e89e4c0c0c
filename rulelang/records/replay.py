"""Checking a record by playing its moves.

The rules may have changed since it was saved. If its moves are still legal and its result stands,
that is only worth a warning. If a bundled game was *amended* (corrected in a later release) and
refuses the moves, the game goes on under the rules that it had, with the amendments reverted.
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rulelang.check.resolve.amendments import revert_amendments
from rulelang.errors import (
    IllegalMoveError,
    LimitError,
    MoveError,
    RecordError,
    RulelangError,
    RulelangWarning,
)
from rulelang.game.compiled import EngineName
from rulelang.game.game import Game, load
from rulelang.game.inner import compiled, engine_move_of, list_of, rules_of
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.model.nodes import Release
from rulelang.notation import move_parser
from rulelang.notation.standard import moves as standard_moves
from rulelang.records import playing_on
from rulelang.records.documents import fields
from rulelang.records.documents.reading import YamlValue
from rulelang.records.record import Record
from rulelang.records.record_file import RecordFile
from rulelang.records.rule_words import fingerprint
from rulelang.records.transcript import COMMENTARY, find_result, name_ply
from rulelang.text import quote


def check_record(file: RecordFile, given: Game | None, engine: EngineName) -> Record:
    """Play the moves under the record's own rules, or under those that are given."""
    other = file.name_other_game(given) if given else None
    if given and other and not _may_be_variant(file, given):
        place = file.values.get("game") or file.values["rules"]
        place.fail(f"this is a game of {quote(other)}, and does not fit the rules of {given.title}")
    game = load_game(file, file.values, given, engine)
    try:
        return replay_moves(file, game, other=other)
    except RecordError:
        unamended = revert_amendments(rules_of(game).sources)
        if unamended == rules_of(game).sources or file.fingerprint != fingerprint(unamended):
            raise
    with fields.locate_load_errors(file.values):
        game = Game(unamended, fields.read_options(file.values), compiled(game).engine_name)
    return replay_moves(file, game)


def load_game(file: RecordFile, values: Mapping[str, YamlValue], given: Game | None, engine: EngineName) -> Game:
    """The given rules, or else the record's own, with the options that `values` has."""
    options = fields.read_options(values)
    with fields.locate_load_errors(values):
        if given:
            return Game(rules_of(given).sources, options, compiled(given).engine_name)
        if ("game" in values) == ("rules" in values):
            file.root.fail("a record has either a `game` or the text of its `rules`")
        if "game" in values:
            folder = Path(file.source.name).parent
            return load(fields.read_game_name(values["game"], folder), options, engine=engine)
        return Game(file.read_embedded_rules(), options, engine)


def _may_be_variant(file: RecordFile, given: Game) -> bool:
    """Is it worth naming the move that these rules refuse? Not if the game cannot even begin."""
    if any(map(file.names_game, rules_of(given).sources[1:])):
        return True
    try:
        game = load_game(file, file.values, given, "auto")
        start = _read_start(file, game)
        if file.moves:
            standard_moves.show(rules_of(game), file.moves[0].text("a move"))
        if start.outcome is None:
            return True
        return fields.result_of(start) == file.get_text("result") and not file.moves
    except RulelangError:
        return False


def _read_start(file: RecordFile, game: Game) -> State:
    start = file.values.get("start")
    return fields.read_position(game, start) if start else game.start()


def replay_moves(file: RecordFile, game: Game, *, other: str | None = None, warn: bool = True) -> Record:
    """Check each move and the result. `other` names the record's game, if it is not this one."""
    has_other_rules = file.has_other_rules(game)
    hint = "the rules have changed since the game was saved" if has_other_rules else ""
    if other:
        hint = f"this is a game of {quote(other)}, tried under the rules of {game.title}"
    state = _read_start(file, game)
    plays_on = file.plays_on
    texts = []
    for value in file.moves:
        text = value.text("a move")
        try:
            move = playing_on.find_move(state, text, plays_on)
            if has_other_rules:
                _require_same_move(move, text)
        except (MoveError, LimitError) as error:
            refusal = explain_refusal(state, text, error)
            value.fail(f"{name_ply(state)} cannot be played: {refusal}", hint)
        texts.append(_spell_out(move, text))
        state = playing_on.play(state, move)

    resigned = _check_ending(file.values, state, hint)
    if hint and warn:
        key = next(key for key in ("fingerprint", "game", "rules") if key in file.values)
        warning = f"{hint}, but its moves are still legal and its result stands"
        warnings.warn(f"{file.values[key].span}: warning: {warning}", RulelangWarning, stacklevel=5)

    transcript = replace(
        file.transcribe(game),
        options=dict(game.options),
        fingerprint=file.fingerprint if has_other_rules else fingerprint(rules_of(game).sources),
        moves=tuple(texts),
        result=find_result(state, resigned),
    )
    return Record(state, transcript.players, resigned, transcript.note, (state, transcript))


def _check_ending(values: Mapping[str, YamlValue], last: State, hint: str) -> str | None:
    """Check the players, the resignation and the result, and say who has resigned."""
    players = last.game.players
    if "players" in values:
        values["players"].entries("`players`", players)
    resigned = None
    if "resigned" in values:
        resigned = fields.read_word(values["resigned"], "`resigned`", players)
        if last.outcome:
            values["resigned"].fail(f"the game was already over ({last.outcome})", hint)
        if resigned in last.out:
            values["resigned"].fail(f"{resigned} was already out", hint)
    result = find_result(last, resigned)
    claimed = fields.read_result(values["result"], last.game)
    if claimed != result:
        actual = f"{result} ({last.outcome})" if last.outcome else result
        values["result"].fail(f"the record's result is {claimed}, but after its moves it is {actual}", hint)
    return resigned


def _require_same_move(move: Move, text: str) -> None:
    """Under other rules, what was a whole route may be the short form of quite another move."""
    if _is_other_usual_text(move, text) and _list_captures(move, str(move)) != _list_captures(move, text):
        raise MoveError(f"{text} is not legal as it stands; the nearest legal move is {move}")


def _is_other_usual_text(move: Move, text: str) -> bool:
    """Is it neither the move's own text, nor one in a standard notation?"""
    return text != str(move) and not standard_moves.find_request(list_of(move), text)


def _list_captures(move: Move, text: str) -> list[bool]:
    """For each hop in a text of the move, whether it is written as a capture. A chosen site is no hop."""
    rules = list_of(move).rules
    readings = list(move_parser.parse(rules, text).list_readings(rules))
    length = len(engine_move_of(move).script)
    hops = next((reading for reading in readings if len(reading.hops) == length), readings[0]).hops
    captures = [hop.sign in ("x", ":") for hop in hops]
    is_in_any_order = move.destination is None and rules.uses(Release)
    return sorted(captures) if is_in_any_order else captures


def is_short_form(move: Move, text: str) -> bool:
    """Does the text leave out some of the move's hops?"""
    if not _is_other_usual_text(move, text):
        return False
    return len(_list_captures(move, text)) < len(_list_captures(move, str(move)))


def _spell_out(move: Move, text: str) -> str:
    """The text by which to keep a move: the one that was given, unless it is a short form.

    Under other rules a short form may mean another move. A commentator's `!` or `?` always stays.
    """
    if not is_short_form(move, text):
        return text
    return str(move) + text.removeprefix(text.rstrip(COMMENTARY))


def explain_refusal(state: State, text: str, error: RulelangError) -> str:
    """Why a move could not be played, with the rule that stands in its way."""
    return str(state.why(text) if isinstance(error, IllegalMoveError) else error)
