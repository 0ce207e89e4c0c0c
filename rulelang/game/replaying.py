"""Replays a move by its text, without listing the other moves of its position.

After an edit the rules have no machine code yet, and listing every position of a long game is slow
on the interpreter. So only the moves between the text's two ends are judged. The move's place among
all the moves is found if it is ever asked for.
"""

from __future__ import annotations

import re
from contextlib import suppress

from rulelang.errors import LimitError
from rulelang.game.engines import SortedMoves
from rulelang.game.inner import compiled, history_of, packed_of, position_of
from rulelang.game.state import State
from rulelang.interpreter.between import can_list_between, list_between
from rulelang.model.rules import Rules
from rulelang.model.sites import Site
from rulelang.notation.move_list import MoveList
from rulelang.notation.move_writer import hides_ends

_ROUTE = re.compile(r"([a-z][0-9]+)(?:[-x]([a-z][0-9]+))+(?:[=:~].*)?")
_WORK = 2000  # a position that takes more is better left to an engine


class PendingIndex:
    """A move's index in its list, which is made only when this is used as a number."""

    def __init__(self, moves: MoveList, ends: tuple[Site, Site], place: int) -> None:
        self._moves: MoveList | None = moves
        self._ends = ends
        self._place = place  # among the moves that have those ends
        self._index = 0

    def __index__(self) -> int:
        if (moves := self._moves) is not None:
            self._index = moves.between(*self._ends)[self._place]
            self._moves = None
        return self._index


def _suits(rules: Rules) -> bool:
    return can_list_between(rules) and not (rules.history_forbids or hides_ends(rules))


def replay_quickly(state: State, text: str) -> tuple[State, PendingIndex] | None:
    """The state after the legal move that has exactly this text. None if there is none, or if that is not known."""
    game = compiled(state.game)
    rules = game.rules
    found = _ROUTE.fullmatch(text)
    sites = [rules.board.numbers[name] for name in found.groups() if name in rules.board.numbers] if found else []
    if len(set(sites)) != 2 or not rules.derive(_suits):
        return None
    origin, destination = sites
    position = position_of(state)
    with suppress(LimitError):
        between = SortedMoves(list_between(rules, position, origin, destination, _WORK), game.layout, rules.watches)
        moves = MoveList(game, packed_of(state), between)
        place = next((place for place in range(len(moves)) if moves.text(place) == text), None)
        if place is not None and not game.interpreter.verdict(position, False, history_of(state).history_counts):
            index = PendingIndex(MoveList(game, packed_of(state)), (origin, destination), place)
            packed, resets = moves.step(place)
            history = game.historian.after(history_of(state), packed_of(state), index, packed, resets)
            return State(state.game, packed, history), index
    return None
