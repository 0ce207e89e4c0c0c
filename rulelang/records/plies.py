"""The plies of a line, as they are played or replayed from their texts."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, SupportsIndex

from rulelang.errors import IllegalMoveError, LimitError, MoveError
from rulelang.game.inner import index_of
from rulelang.game.move_builder import find_way, spell_way
from rulelang.game.moves import Move
from rulelang.game.replaying import PendingIndex, replay_quickly
from rulelang.game.state import State
from rulelang.model.move import EngineMove
from rulelang.records import playing_on
from rulelang.records.replay import is_short_form
from rulelang.records.transcript import name_ply, number_move


class Ply(NamedTuple):
    """One move or throw of a line. It holds no list of legal moves, so that a very long line stays small."""

    text: str  # for the record
    label: str  # for people: the move by the route that was entered
    player: str
    index_in_list: SupportsIndex
    way: EngineMove | None  # the route that was entered, if the move's own text has another
    after: State
    number: int  # of the move, from 1. A throw has that of the move that follows it
    is_throw: bool

    @property
    def place(self) -> int:
        """Its index among the moves of its position."""
        return int(self.index_in_list)


def replay_texts(first: State, texts: Sequence[str], shown: int, plays_on: bool = False) -> tuple[list[Ply], str]:
    """The plies that the rules accept, and why the game stops early, if it does.

    The positions round the ply that is `shown`, and round the last, are listed in full. So they are not too complex.
    """
    plies: list[Ply] = []
    state = first
    for number, text in enumerate(texts, 1):
        if number not in (shown, len(texts)) and (found := replay_quickly(state, text)):
            after, index = found
            plies.append(Ply(text, text, state.turn, index, None, copy(after), number_move(state), is_throw=False))
        else:
            try:
                move = _replay_move(state, text, plays_on)
                after = playing_on.play(state, move)
                after.legal_moves()
            except (MoveError, LimitError) as error:
                loss = f"The game stops before {name_ply(state)}: {error}"
                if plies and isinstance(plies[-1].index_in_list, PendingIndex):
                    plies, earlier_loss = replay_texts(first, texts[: len(plies)], shown, plays_on)
                    return plies, earlier_loss or loss
                return plies, loss
            plies.append(make_ply(state, move, text, after))
        state = after
    return plies, ""


def make_ply(state: State, move: Move, text: str, after: State) -> Ply:
    way = None if text == str(move) else find_way(move, text)
    label = spell_way(move, way.script) if way else str(move)
    return Ply(text, label, state.turn, index_of(move), way, copy(after), number_move(state), state.is_chance)


def _replay_move(state: State, text: str, plays_on: bool) -> Move:
    """Under other rules, the whole route of one move may be the short form of quite another."""
    try:
        move = playing_on.find_move(state, text, plays_on)
    except IllegalMoveError:
        raise IllegalMoveError(str(state.why(text))) from None
    if is_short_form(move, text):
        raise IllegalMoveError(f"{text} is not legal; the nearest legal move is {move}")
    return move
