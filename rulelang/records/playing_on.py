"""Playing on past an ending that people do not take at once.

The rules end a game as soon as an ending holds. But a draw by repetition, or by a count of moves, must be claimed, and
players who have passed may take up their game again. So a published game may go on from such a position.
"""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.game.inner import (
    compiled,
    history_of,
    index_of,
    moves_of,
    position_of,
    rules_of,
    state_after,
    struck_moves,
    verdict_of,
)
from rulelang.game.moves import Move, move_at
from rulelang.game.state import State, settle
from rulelang.model.sites import NONE
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard import moves as standard_moves
from rulelang.notation.standard import requests


def may_play_on(state: State) -> bool:
    """Is the game over, but only by a draw that depends on the history, or by a pass?"""
    verdict = verdict_of(state)
    if verdict is None or verdict.ending == NONE or len(moves_of(state)) == len(struck_moves(state)):
        return False
    ending = rules_of(state.game).endings[verdict.ending]
    if ending.result == "draw" and ending.uses_history:
        return compiled(state.game).interpreter.verdict(position_of(state), stuck=False) is None
    steps = history_of(state).steps
    return steps is not None and is_pass(MoveList(compiled(state.game), steps[0]), int(steps[1]))


def is_pass(moves: MoveList, index: int) -> bool:
    return moves.destination(index) == NONE and requests.is_pass(moves, moves.slot(index))


def find_move(state: State, text: str, plays_on: bool) -> Move:
    """As `State.move`. With `plays_on`, it also finds a move past an ending that allows that."""
    if plays_on and may_play_on(state):
        index = standard_moves.find(moves_of(state), text, struck_moves(state))
        if index not in struck_moves(state):
            return move_at(moves_of(state), index)
    return state.move(text)


def play(state: State, move: Move) -> State:
    """The state after a move that `find_move` has given."""
    return settle(state_after(state, index_of(move))) if verdict_of(state) else state.play(move)


def retrace(first: State, last: State) -> Iterator[tuple[State, Move, State]]:
    """Each move of the history that leads from one state to another, between the states before and after it."""
    state = first
    for _, index in history_of(last).moves():
        move = move_at(moves_of(state), index)
        after = play(state, move)
        yield state, move, after
        state = after
