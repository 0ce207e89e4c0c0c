"""Throwing the dice for the players of a game that can be undone."""

from __future__ import annotations

import random

from rulelang.game.chance import draw_move
from rulelang.game.inner import moves_of
from rulelang.game.moves import Move, move_at
from rulelang.records.undo_stack import UndoStack


class Thrower:
    """A throw depends only on the seed, the game and its place in the line, so no undo gives another.

    No computer player has these random numbers, even if it has the same seed.
    """

    def __init__(self, seed: int | None) -> None:
        self._seed = random.getrandbits(64) if seed is None else seed
        self._games = 0

    def begin_another_game(self) -> None:
        self._games += 1

    def throw(self, stack: UndoStack) -> Move:
        """The throw at the cursor, which must be a chance state: the recorded one, or else a new one by weight."""
        if not stack.at_end:
            return move_at(moves_of(stack.state), stack.plies[stack.cursor].place)
        return draw_move(stack.state, random.Random(f"dice {self._seed} {self._games} {stack.cursor}"))
