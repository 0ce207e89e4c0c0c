"""Checking what a scenario expects."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulelang import limits
from rulelang.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    LimitError,
    RulelangWarning,
    ScenarioError,
    Span,
    UnreadableMoveError,
)
from rulelang.game.claims import warn_of_broken_claims
from rulelang.game.compiled import EngineName
from rulelang.game.game import Game
from rulelang.game.inner import compiled, position_of, rules_of
from rulelang.game.moves import Move
from rulelang.game.pieces import Piece
from rulelang.game.state import State
from rulelang.notation import move_parser
from rulelang.notation.standard import moves as standard_moves
from rulelang.records.documents import fields
from rulelang.records.documents.reading import YamlValue
from rulelang.records.documents.writing import dump_mapping
from rulelang.testing.scenarios.reading import Scenario, read_counts, read_moves, read_probability, read_throws
from rulelang.text import join_words, listed, quote

_MOST_SHOWN = 20


@dataclass(frozen=True)
class Failure:
    """An expectation that does not hold, and its place in the scenario file."""

    span: Span
    message: str

    def __str__(self) -> str:
        return f"{self.span}: {self.message}"


def run(
    scenario: Scenario, engine: EngineName = "auto", game: Game | None = None, *, perft_limit: int | None = None
) -> list[Failure]:
    """The expectations that do not hold, in the scenario's own game or in another `game`.

    Counts in `perft` above `perft_limit` are not checked. What cannot be read at all, such as a
    move on a site that the board lacks, is a ScenarioError.
    """
    game = game or scenario.load(engine)
    values = scenario.values
    state = _read_start(game, values)
    try:
        for value in read_moves(values, "play"):
            if isinstance(move := _try_move(state, value), Exception):
                return [Failure(value.span, f"play: {move}")]
            state = state.play(move)
        return [
            *_check_moves(state, values),
            *_check_legal(state, values),
            *_check_probabilities(state, values),
            *_check_result(state, values),
            *_check_reason(state, values),
            *_check_reaches(state, values),
            *_check_perft(state, values, perft_limit),
        ]
    except LimitError as error:
        raise ScenarioError(f"{scenario.span}: error: {error}") from None


def _read_start(game: Game, values: Mapping[str, YamlValue]) -> State:
    if "position" not in values:
        return game.start()
    state = fields.read_position(game, values["position"])
    warn_of_broken_claims(compiled(game), position_of(state), values["position"].span)
    return state


def _try_move(state: State, value: YamlValue) -> Move | IllegalMoveError | AmbiguousMoveError:
    try:
        return state.move(value.text("a move"))
    except (IllegalMoveError, AmbiguousMoveError) as refusal:
        return refusal
    except UnreadableMoveError as error:
        value.fail(str(error))


def _check_moves(state: State, values: Mapping[str, YamlValue]) -> Iterator[Failure]:
    if "moves" not in values:
        return
    expected: dict[Move, str] = {}
    missing = []
    for value in read_moves(values, "moves"):
        move = _try_move(state, value)
        text = value.text("a move")
        if isinstance(move, IllegalMoveError):
            missing.append(text)
        elif isinstance(move, AmbiguousMoveError):
            yield Failure(value.span, f"moves: {move}")
        elif move in expected:
            yield Failure(value.span, f"moves: {expected[move]} and {text} are the same move")
        else:
            expected[move] = text
    extra = [move for move in state.legal_moves() if move not in expected]
    lines = [f"the game is over ({state.outcome})"] if missing and state.outcome else []
    lines += [f"expected, but not legal: {_list_moves(missing)}"] if missing else []
    lines += [f"legal, but not expected: {_list_moves(extra)}"] if extra else []
    if lines:
        yield Failure(values["moves"].span, "\n  ".join(["moves: the legal moves differ", *lines]))


def _list_moves(moves: Sequence[object]) -> str:
    texts = list(map(str, moves))
    return join_words(texts, most=_MOST_SHOWN) if len(texts) > _MOST_SHOWN else ", ".join(texts)


def _check_legal(state: State, values: Mapping[str, YamlValue]) -> Iterator[Failure]:
    for value in read_moves(values, "legal"):
        if isinstance(move := _try_move(state, value), Exception):
            yield Failure(value.span, f"legal: {move}")
    for value in read_moves(values, "illegal"):
        move = _try_move(state, value)
        text = value.text("a move")
        if isinstance(move, Move):
            yield Failure(value.span, f"illegal: {text} is legal" + (f", as {move}" if str(move) != text else ""))
        elif isinstance(move, AmbiguousMoveError):
            yield Failure(value.span, f"illegal: {move}, which are legal")
        elif len(words := text.split()) > 1 and all(_is_whole_move(state.game, word) for word in words):
            value.fail("this looks like several moves, and as one it would always pass", "put commas between them")
        elif state.is_chance and text.isdecimal() and len(state.play(state.legal_moves()[0]).dice) > 1:
            value.fail(
                "this looks like part of a throw, and alone it would always pass", "write `roll:6,3` with no space"
            )
        elif state.is_chance and not _is_throw(state, value):
            message = f"{text} is illegal only because the dice have not been thrown; add a throw to `play`"
            warnings.warn(f"{value.span}: warning: {message}", RulelangWarning, stacklevel=1)


def _is_whole_move(game: Game, word: str) -> bool:
    """Where pieces are placed or stacked, one site may be a move. A word of a throw, such as `6`, never is."""
    rules = rules_of(game)
    try:
        if not move_parser.may_parse(rules, word):
            return standard_moves.parse(rules, word) is not None
        parsed = move_parser.parse(rules, word)
    except UnreadableMoveError:
        return False
    return not parsed.roll and (len(parsed.hops) > 1 or bool(rules.placed_kinds) or rules.has_stacks)


def _check_probabilities(state: State, values: Mapping[str, YamlValue]) -> Iterator[Failure]:
    for throw, value in read_throws(values):
        expected = read_probability(value)
        move = _try_move(state, throw)
        if isinstance(move, Exception):
            if expected or not (state.is_chance and _is_throw(state, throw)):
                yield Failure(throw.span, f"probabilities: {move}")
        elif move.probability is None:
            yield Failure(throw.span, f"probabilities: {move} is {state.turn}'s choice, and not a throw")
        elif move.probability != expected:
            typed = value.text("a probability")
            yield Failure(value.span, f"probabilities: expected {typed} for {move}, but it is {move.probability}")


def _is_throw(state: State, value: YamlValue) -> bool:
    """Is this readable move a throw, whether or not the dice can give it?"""
    rules = rules_of(state.game)
    return bool(rules.dice and move_parser.parse(rules, value.text("a move")).roll)


def _check_result(state: State, values: Mapping[str, YamlValue]) -> Iterator[Failure]:
    if value := values.get("result"):
        expected = _read_result(value, state.game)
        if expected != (actual := fields.result_of(state)):
            reason = f" ({state.outcome})" if state.outcome else ""
            yield Failure(value.span, f"result: expected {expected}, but it is {actual}{reason}")


def _read_result(value: YamlValue, game: Game) -> str:
    """Whoever copies an outcome such as `White wins: REASON` is told where its halves go."""
    try:
        return fields.read_result(value, game)
    except ScenarioError:
        text = value.text("`result`")
        reasons = [ending.reason for ending in rules_of(game).endings if ending.reason.casefold() in text.casefold()]
        if not (reason := max(reasons, key=len, default="") or text.partition(":")[2].strip()):
            raise
    return value.fail(
        f"`result` must be only {listed(fields.list_results(game))}",
        f"the ending has a key of its own: {quote(dump_mapping({'reason': reason}).strip())}",
    )


def _check_reason(state: State, values: Mapping[str, YamlValue]) -> Iterator[Failure]:
    if value := values.get("reason"):
        expected = value.text("`reason`")
        outcome = state.outcome
        if not outcome or outcome.reason.casefold().split() != expected.casefold().split():
            actual = f"it is {quote(outcome.reason)}" if outcome else "the game is not over"
            yield Failure(value.span, f"reason: expected {quote(expected)}, but {actual}")


def _check_reaches(state: State, values: Mapping[str, YamlValue]) -> Iterator[Failure]:
    if (value := values.get("reaches")) and (expected := fields.read_position(state.game, value)) != state:
        wanted = expected.stacks
        found = state.stacks
        sites = [site for site in rules_of(state.game).board.numbers if wanted.get(site) != found.get(site)]
        changes = [f"{site} is {_describe_stack(found, site)}, not {_describe_stack(wanted, site)}" for site in sites]
        lines = ["reaches: the position differs", f"expected: {expected}", f"reached:  {state}"]
        yield Failure(value.span, "\n  ".join(lines + changes[:_MOST_SHOWN]))


def _describe_stack(stacks: Mapping[str, Sequence[Piece]], site: str) -> str:
    runs = [(len(list(run)), piece) for piece, run in groupby(stacks.get(site, ()))]
    return " under ".join(f"{count} {piece}" if count > 1 else str(piece) for count, piece in runs) or "empty"


def _check_perft(state: State, values: Mapping[str, YamlValue], limit: int | None) -> Iterator[Failure]:
    for depth, value in enumerate(read_counts(values), 1):
        expected = value.number("a count")
        if limit is not None and expected > limit:
            return
        if depth > limits.PERFT_DEPTH:
            value.fail(f"`perft` goes no deeper than {limits.PERFT_DEPTH:,}")
        if (actual := state.perft(depth)) != expected:
            yield Failure(value.span, f"perft: expected {expected} at depth {depth}, but counted {actual}")
            return  # the deeper counts would be slow, and wrong too
