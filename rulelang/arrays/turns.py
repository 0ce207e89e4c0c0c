"""One state with the steps of a move, for the adapters that keep a `State` of their own."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulelang.arrays.actions import Actions
from rulelang.arrays.kernels.entering import enter_steps
from rulelang.arrays.kernels.entries import ACTION_MASK, NEEDS_RANKS, WHOLE, Entry
from rulelang.arrays.kernels.observing import observe_entry
from rulelang.arrays.planes import Planes
from rulelang.arrays.runners import read_moves, runner_for, write_ranks
from rulelang.arrays.texts import make_text_table
from rulelang.errors import IllegalMoveError
from rulelang.game.game import Game
from rulelang.game.inner import history_of, packed_of, rules_of
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.runtime.history import LineHistory, new_root
from rulelang.runtime.memory import allocate, write_packed
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Halves, Singles

_REWARDS = {"win": 1, "loss": -1, "draw": 0}


class Turn(NamedTuple):
    """A move of `state` in the making. It never changes.

    `offers` has a byte for each action, which is 1 if that is legal. None is, in a finished game or a chance state.
    """

    state: State
    steps: tuple[int, ...]
    offers: bytes

    @classmethod
    def begin(cls, state: State) -> Turn:
        if state.outcome or state.is_chance:
            return cls(state, (), bytes(len(rules_of(state.game).derive(Actions).names)))
        turn = _find_workspace(state.game).enter(state, ())
        assert isinstance(turn, Turn)
        return turn

    @property
    def actions(self) -> list[int]:
        """Those that have been entered."""
        return [step & ACTION_MASK for step in self.steps]

    def list_legal(self) -> list[int]:
        legal: list[int] = np.frombuffer(self.offers, np.int8).nonzero()[0].tolist()
        return legal

    def after(self, action: Any) -> Turn | Move:
        """The turn after an action, or the move if that is then whole."""
        legal = self.list_legal()
        if action is None or isinstance(action, bool) or np.size(action) != 1 or action not in legal:
            names = rules_of(self.state.game).derive(Actions).describe(legal)
            refusal = f"action {action} is not legal for {self.state.turn} here"
            raise IllegalMoveError(f"{refusal}; the legal actions are {names}")
        return _find_workspace(self.state.game).enter(self.state, (*self.steps, legal[legal.index(action)]))

    def observe(self, player: int) -> NDArray[np.float32]:
        return _find_workspace(self.state.game).observe(self, player)


def list_rewards(state: State) -> dict[str, int]:
    """The reward of each player whose result is known: those who are out, and all once the game is over."""
    outcome = state.outcome
    results = outcome.results if outcome else dict.fromkeys(state.out, "loss")
    return {player: _REWARDS[result] for player, result in results.items()}


def new_entry(state: State) -> Entry:
    """An entry with no steps and no memory for its offers."""
    sizes = Sizes(rules_of(state.game))
    return Entry.new(
        actions=sizes.rules.derive(Actions).table,
        texts=sizes.rules.derive(make_text_table),
        root=new_root(sizes, packed_of(state), history_of(state), 0),
        history=allocate(LineHistory.words + sizes.history_words),
    )


def _find_workspace(game: Game) -> _Workspace:
    return _share_workspace(game, game.engine)


@lru_cache(maxsize=32)
def _share_workspace(game: Game, engine: str) -> _Workspace:
    return _Workspace(game)


class _Workspace(threading.local):
    """The memory in which each thread asks the kernels about one game."""

    def __init__(self, game: Game) -> None:
        self._runner = runner_for(game, enter_steps, observe_entry)
        self._planes = rules_of(game).derive(Planes)
        self._observer = self._planes.new_observer()
        self._entry = entry = new_entry(game.start())
        self._offers = np.zeros(entry.actions.count, np.int32)
        entry.offers = Halves(self._offers.data)
        entry.finishers = allocate(entry.actions.count * self._runner.record_words)
        self._room = 0  # for steps

    def enter(self, state: State, steps: tuple[int, ...]) -> Turn | Move:
        runner = self._runner
        entry = self._entry
        if runner.traits.has_history_forbids:
            entry.root = new_root(runner, packed_of(state), history_of(state), 0)
        self._load(state, steps)
        entry.is_ranked = 0
        while (result := runner.ask(enter_steps, entry)) == NEEDS_RANKS:
            write_ranks(runner, entry, state)
        if result == WHOLE:
            return next(read_moves(runner, entry, state))
        return Turn(state, tuple(entry.steps.items[: len(steps)]), self._offers.astype(np.bool_).tobytes())

    def observe(self, turn: Turn, player: int) -> NDArray[np.float32]:
        self._load(turn.state, turn.steps)
        planes = np.empty(self._planes.shape, np.float32)
        self._runner.ask(observe_entry, self._observer, self._entry, player, Singles(planes.data))
        return planes

    def _load(self, state: State, steps: tuple[int, ...]) -> None:
        entry = self._entry
        write_packed(entry.root.position, packed_of(state))
        if len(steps) >= self._room:
            self._room = 2 * len(steps) + 8
            entry.steps = allocate(self._room)
        for index, step in enumerate(steps):
            entry.steps[index] = step
        entry.entered = len(steps)
