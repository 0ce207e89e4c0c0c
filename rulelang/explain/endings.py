"""The words for a game that is over, and for a player who goes out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rulelang.errors import LimitError
from rulelang.explain.evidence import Evidence
from rulelang.explain.past import explain_all_struck, name_step
from rulelang.explain.question import WORK, Past
from rulelang.explain.reasons import Reason
from rulelang.explain.words import GameWords, agree, conjugate
from rulelang.interpreter.run import Run
from rulelang.interpreter.turns import finish_and_settle, finish_move
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.history import Historian, History
from rulelang.model.move import HistoryCounts
from rulelang.model.phrases import _, game_name, with_english
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.result import Verdict
from rulelang.model.rules import Ending
from rulelang.model.sites import NONE, members
from rulelang.model.traits import traits_of
from rulelang.notation.move_list import MoveList


class _Judged(NamedTuple):
    """An ending, and all that it has read."""

    ending: Ending
    position: Position
    stuck: bool
    history_counts: HistoryCounts


def explain_end(moves: MoveList, past: Past, verdict: Verdict, outcome: str, start: bytes) -> tuple[Reason, ...]:
    """`start` is the game's first position."""
    rules = moves.rules
    words = GameWords(rules)
    message = _("the game is over ({outcome})", outcome=outcome)
    stuck = len(moves) == len(past.struck)
    if verdict.ending == NONE:
        player = rules.players[moves.position.turn]
        reason = words.cite(
            with_english(f"{message}, as {conjugate(player, 'has')} no move and no ending holds", message)
        )
    else:
        judged = _Judged(rules.endings[verdict.ending], moves.position, stuck, past.history.history_counts)
        reason = _add_cause(words, message, judged)
    needs_stuck = verdict.ending == NONE or effects_of(rules).contains(rules.endings[verdict.ending].condition, n.Stuck)
    if not (needs_stuck and stuck and past.struck):
        return (reason,)
    first = next((packed for packed, _ in past.history.moves()), moves.packed)
    return reason, *explain_all_struck(words, past, is_from_start=first == start)


def _add_cause(words: GameWords, message: str, judged: _Judged) -> Reason:
    """A message that an ending holds, with what makes it hold. In other languages the ending's own words must do."""
    ending, position, stuck, history_counts = judged
    run = Run(words.rules, WORK)
    run.history_counts = history_counts
    run.stuck = stuck
    views = *reversed(words.rules.opponents(position.turn, position.out)), position.turn  # as the interpreter has them
    with suppress(LimitError):
        for player in views:
            evidence = Evidence(run, words, Way(position), Scope(player), reader=None)
            if ending.player in (None, player) and evidence.value(ending.condition):
                cause = evidence.explain_condition(ending.condition).text
                return words.cite(with_english(f"{message}, as {cause}", message), ending.span)
    return words.cite(message, ending.span)


# ---- Going out


def explain_exits(moves: MoveList, history: History, index: int) -> Iterator[Reason]:
    """Whom a move puts out, and why."""
    words = GameWords(moves.rules)
    for player, judged in _list_exits(moves, history, index):
        message = f'{conjugate(moves.rules.players[player], "is")} out ("{judged.ending.reason}")'
        yield _add_cause(words, message, judged)


def explain_out(moves: MoveList, history: History, player: Player) -> Reason:
    """That a player is out, and as far as the history shows it, since when and by which ending."""
    rules = moves.rules
    words = GameWords(rules)
    name = rules.players[player]
    steps = history.moves()
    positions = [*(packed for packed, _ in steps), moves.packed]
    made = next(made for made, packed in enumerate(positions) if moves.game.layout.unpack(packed).out >> player & 1)
    losses = [ending for ending in rules.endings if ending.result == "lose" and ending.player in (None, player)]
    is_out = agree(name, _("{player} is out", player=game_name(name)))
    if made == 0:
        return words.cite(is_out, *(ending.span for ending in losses))
    if len(losses) > 1:
        packed, index = steps[made - 1]
        with suppress(LimitError):
            exits = _list_exits(MoveList(moves.game, packed), _recall(moves, steps[: made - 1]), index)
            losses = [judged.ending for each, judged in exits if each == player] or losses
    reason = f' ("{losses[0].reason}")' if len(losses) == 1 else ""
    message = with_english(f"{name} went out{reason} after {name_step(moves, steps, made)}", is_out)
    return words.cite(message, *(ending.span for ending in losses))


def _recall(moves: MoveList, steps: Sequence[tuple[bytes, int]]) -> History:
    """The history after some first steps. It is left empty if it puts nobody out."""
    historian = moves.rules.derive(Historian)
    history = historian.empty
    for packed, index in steps if traits_of(moves.rules).history_puts_out else ():
        history = historian.after(history, packed, index, *MoveList(moves.game, packed).step(index))
    return history


def _list_exits(moves: MoveList, history: History, index: int) -> Iterator[tuple[Player, _Judged]]:
    """The players whom a move puts out, in the order in which the engines and `State.play` do that."""
    rules = moves.rules
    if not rules.players_go_out:
        return
    interpreter = moves.game.interpreter
    counts = rules.derive(Historian).after(history, moves.packed, index, *moves.step(index)).history_counts
    # Whether a player is stuck for want of the moves that the history forbids is not known here.
    heeds_history = traits_of(rules).history_puts_out and not (rules.history_forbids and rules.uses(n.Stuck))
    position = _find_unsettled(moves, index)
    while True:
        stuck = not interpreter.list_throws(position) and next(interpreter.ways(position), None) is None
        verdict = interpreter.verdict(position, stuck)
        by_history = heeds_history and not (verdict and verdict.goes_on)
        verdict = interpreter.verdict(position, stuck, counts) if by_history else verdict
        if not (verdict and verdict.goes_on):
            return
        player = Player(next(members(verdict.losers & ~position.out)))
        yield player, _Judged(rules.endings[verdict.ending], position, stuck, counts)
        position = position.with_out(verdict.losers)
        counts = counts._replace(occurrences=1) if by_history else counts


def _find_unsettled(moves: MoveList, index: int) -> Position:
    """The position after a move, before it has put any player out."""
    interpreter = moves.game.interpreter
    move = moves.engine_move(index)
    if move.position.out == moves.position.out:
        return move.position
    if move.is_throw:
        return moves.position.with_roll(interpreter.list_throws(moves.position)[index].roll)
    ways = (way for way in interpreter.ways(moves.position) if finish_move(way).origin == move.origin)
    way = next(way for way in ways if finish_and_settle(moves.rules, way).identity == move.identity)
    return finish_move(way).position
