"""What the solvers of all sorts of game share: a position, its limits, and ever larger tables."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Self, TypeAlias

from rulelang.analysis.solver.memory import table_bytes
from rulelang.analysis.solver.solution import Limit, Solution
from rulelang.analysis.solver.store import SolverStore
from rulelang.game.game import Game
from rulelang.game.inner import compiled, history_of, packed_of, rules_of
from rulelang.game.kernels import runner_for
from rulelang.game.moves import Move, move_at
from rulelang.game.state import State
from rulelang.notation.move_list import MoveList

Strategy: TypeAlias = Callable[[bytes], int | None]  # the place of the best move, in the positions that it knows

_TRIALS = (1 << 18, 1 << 22, 1 << 26)  # bytes. Small tables come first, so that a short win is found at once


class PositionSolver(ABC):
    """All that is known of one position, as ever larger searches are made."""

    def __init__(
        self, state: State, memory: int, seconds: float | None, progress: Callable[[int], object] | None
    ) -> None:
        self._game = state.game
        self._rules = rules_of(state.game)
        self.root = packed_of(state)
        self._memory = memory
        self._history = history_of(state)
        self._deadline = inf if seconds is None else time.monotonic() + seconds
        self._progress = progress or (lambda positions: None)
        self._runner = runner_for(state.game)
        self._store = SolverStore(compiled(state.game).digest)
        self._positions = 0
        self.out_of_time = False

    def solve(self) -> Solution:
        """The answer for the game without its history endings."""
        return self.solve_with(())[0]

    @abstractmethod
    def solve_with(self, children: Sequence[State]) -> list[Solution]:
        """That answer, and then those for some states that are one move away. They share the tables and the limits."""

    @abstractmethod
    def find_strategy(self) -> Strategy | Solution:
        """One that knows this position and as many others as it can, or else the solution that says why not."""

    def _make_solver(self, state: State) -> Self:
        """One for another position, which has the time that is left."""
        return type(self)(state, self._memory, self._seconds_left(), self._progress)

    def _list_sizes(self) -> list[int]:
        """The bytes of each table to try."""
        memory = table_bytes(self._memory)
        return [*(trial for trial in _TRIALS if 4 * trial < memory), memory]

    def _seconds_left(self) -> float | None:
        return None if self._deadline == inf else max(self._deadline - time.monotonic(), 1e-3)

    def _name_limit(self) -> Limit:
        return "seconds" if self.out_of_time else "memory"

    def _make_line(self, indices: Iterable[int]) -> tuple[Move, ...]:
        position = self.root
        line = []
        for index in indices:
            moves = MoveList(compiled(self._game), position)
            line.append(move_at(moves, index))
            position, _ = moves.step(index)
        return tuple(line)


def list_children(game: Game, position: bytes) -> list[bytes]:
    """Where each move of a position leads, whatever its endings say."""
    moves = MoveList(compiled(game), position)
    return [moves.step(index)[0] for index in range(len(moves))]
