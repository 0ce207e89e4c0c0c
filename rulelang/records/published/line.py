"""A game of a file while it is played through."""

from __future__ import annotations

from rulelang.errors import IllegalMoveError
from rulelang.game.inner import moves_of, struck_moves, verdict_of
from rulelang.game.moves import move_at
from rulelang.game.state import State
from rulelang.model.sites import NONE
from rulelang.notation.standard.moves import find_strictly
from rulelang.records.playing_on import is_pass, may_play_on, play
from rulelang.records.published.entries import Word


class Line:
    """`word` is what is being read, and `count` says how many of the file's moves have been played before it."""

    def __init__(self) -> None:
        self.start: State | None = None
        self.word: Word | None = None
        self.count = 0
        self.notes: list[str] = []
        self.resigned: str | None = None
        self._has_played_on = False

    def begin(self, start: State) -> None:
        self.start = self.state = start

    @property
    def move_number(self) -> str:
        """The number of the move that is being read: the file's own, if it numbers them."""
        label = self.word.label if self.word else ""
        return label if label.isdigit() else str(self.count + 1)

    def require_going_on(self) -> None:
        """Call this before looking for a move."""
        state = self.state
        if verdict_of(state) is None:
            return
        if not may_play_on(state):
            raise IllegalMoveError(f"the game is over ({state.outcome})")
        if not self._has_played_on:
            self._has_played_on = True
            self.notes.append(
                f"The rules end the game before move {self.move_number} ({state.outcome}), but it goes on."
            )

    def play(self, index: int) -> None:
        if index in struck_moves(self.state):
            reason = struck_moves(self.state)[index].reason
            raise IllegalMoveError(f'after the moves so far it is forbidden as "{reason}"')
        self.state = play(self.state, move_at(moves_of(self.state), index))

    def play_text(self, text: str) -> None:
        self.require_going_on()
        self.play(find_strictly(moves_of(self.state), text, struck_moves(self.state)))

    def find_pass(self) -> int | None:
        moves = moves_of(self.state)
        return next((index for index in moves.between(NONE, NONE) if is_pass(moves, index)), None)

    def play_pass(self) -> None:
        """A pass after the end is left out, since servers differ in how many they record."""
        if verdict_of(self.state):
            return
        if (index := self.find_pass()) is None:
            raise IllegalMoveError(f"{self.state.turn} may not pass here")
        self.play(index)
