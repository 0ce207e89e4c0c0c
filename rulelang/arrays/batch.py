"""Many games of one rule file, stepped together."""

from __future__ import annotations

import random
import threading
from collections.abc import Iterable
from typing import NamedTuple, NoReturn, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rulelang import limits
from rulelang.arguments import require_integer, require_seed
from rulelang.arrays.actions import Actions
from rulelang.arrays.kernels.entries import NEEDS_RANKS
from rulelang.arrays.kernels.slots import stamp
from rulelang.arrays.kernels.stepping import ILLEGAL, NO_CHOICE, TO_CHECK, TO_START, Job, step_games
from rulelang.arrays.planes import Planes
from rulelang.arrays.runners import runner_for, write_ranks
from rulelang.arrays.storage import Storage
from rulelang.arrays.turns import new_entry
from rulelang.errors import IllegalMoveError, LimitError, UsageError
from rulelang.game.game import Game, GameLike, as_game
from rulelang.game.inner import history_of, moves_of, packed_of, rules_of
from rulelang.game.moves import move_at
from rulelang.game.state import State
from rulelang.model.sites import NONE
from rulelang.runtime.history import new_root
from rulelang.runtime.memory import words_of
from rulelang.runtime.records import destination_in, origin_in
from rulelang.runtime.subset import Bytes, Singles, Words


class _Replayed(NamedTuple):
    """The state that a slot's game had after so many plies."""

    number: int
    plies: int
    state: State


class Batch:
    """`size` games, which all start from a game's first position, or from a `State`.

    An action is one step of a move. Dice throw themselves, and a game that ends starts again. So does
    one that has lasted `max_moves`. Each step makes new arrays, so those that you keep stay as they are.

    >>> from rulelang.arrays import Batch
    >>> batch = Batch(rulelang.load("connect4", engine="interpreter"), 2)
    >>> rewards, done = batch.step(batch.mask.argmax(axis=1))
    >>> batch.observation.shape, batch.player, batch.state(0).history
    ((2, 6, 7, 9), array([1, 1]), (<Move a1>,))
    """

    observation: NDArray[np.float32]
    mask: NDArray[np.bool_]
    player: NDArray[np.int64]
    truncated: NDArray[np.bool_]

    def __init__(
        self,
        game: GameLike | State,
        size: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        max_moves: SupportsIndex = limits.PLAYOUT,
    ) -> None:
        self._size = require_integer("the size of a batch", size, 1, limits.BATCH)
        longest = min(require_integer("max_moves", max_moves, 1), limits.GAMES)
        self._chance = random.Random(require_seed(seed))
        self._start = start = game if isinstance(game, State) else as_game(game).start()
        if start.outcome:
            raise UsageError(f"a batch cannot start from a game that is over ({start.outcome})")
        self._actions = rules_of(start.game).derive(Actions)
        self._planes = rules_of(start.game).derive(Planes)
        self._runner = runner = runner_for(start.game, step_games)
        self._lock = threading.RLock()
        self._replayed: dict[int, _Replayed] = {}
        self._is_whole = False  # was the latest step or reset finished?
        root = new_root(runner, packed_of(start), history_of(start), 0)
        try:
            self._storage = Storage(runner, self._size, len(self._actions.names), root.known)
            self._job = Job.new(
                size=self._size,
                slots=self._storage.slots,
                entry=new_entry(start),
                observer=self._planes.new_observer(),
                start=root,
                max_moves=longest,
            )
            self.reset()
        except MemoryError:
            raise LimitError(f"there is not enough memory for {self._size:,} games at once") from None

    @property
    def game(self) -> Game:
        return self._start.game

    @property
    def action_names(self) -> tuple[str, ...]:
        return self._actions.names

    @property
    def plane_names(self) -> tuple[str, ...]:
        return self._planes.names

    def __len__(self) -> int:
        return self._size

    def reset(self, seed: SupportsIndex | None = None) -> None:
        """Start every game again. With a `seed`, the batch is as if it had just been made with that."""
        with self._lock:
            if seed is not None:
                self._chance = random.Random(require_seed(seed))
            self._storage.column("seed")[:] = np.frombuffer(self._chance.randbytes(8 * self._size), "<i8")
            if not self._is_whole:
                self._storage.unchain_lines()
            self._run(TO_START)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Give each game its action. Return the rewards by game and player, and which games have ended.

        If any action is wrong, this raises, and no game changes.
        """
        given = self._read_actions(actions)
        with self._lock:
            self._require_whole()
            self._job.actions = Words(given.data)
            return self._run(TO_CHECK)

    def state(self, index: SupportsIndex) -> State:
        """One game, with its history, as it stood before the move that is being entered."""
        with self._lock:
            self._require_whole()
            return self._find_state(self._read_index(index))

    def final_state(self, index: SupportsIndex) -> State | None:
        """The last state of the latest game that was `done` in this place. None until there is one."""
        with self._lock:
            self._require_whole()
            game = self._read_index(index)
            number, plies = (int(self._storage.column(field)[game]) for field in ("games", "last_plies"))
            return None if plies == NONE else self._replay(game, number - 1, plies)

    def _read_index(self, index: SupportsIndex) -> int:
        return require_integer("the index of a game", index, -self._size, self._size - 1) % self._size

    def _read_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        wanted = f"a step takes one action for each game, as integers of the shape ({self._size},)"
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError) as fault:
            raise UsageError(f"{wanted}, and these make no array: {fault}") from None
        if given.shape != (self._size,):
            raise UsageError(f"{wanted}, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise UsageError(f"{wanted}, not {given.dtype}")
        return given.astype(np.int64, order="C")

    def _require_whole(self) -> None:
        if not self._is_whole:
            raise UsageError("the last step was cut short, so only some games have made it; call `reset`")

    def _run(self, stage: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        job = self._job
        self._storage.make_room()
        observation = np.empty((self._size, *self._planes.shape), np.float32)
        player = np.empty(self._size, np.int64)
        rewards = np.zeros((self._size, len(self.game.players)), np.float32)
        done, truncated = np.zeros((2, self._size), np.bool_)
        job.observation, job.player, job.rewards = Singles(observation.data), Words(player.data), Singles(rewards.data)
        job.done, job.truncated = Bytes(done.data), Bytes(truncated.data)
        job.game, job.stage, job.starts_all, job.entry.is_ranked = 0, stage, stage == TO_START, 0
        self._is_whole = False
        try:
            while (result := self._runner.run(step_games, job)) == NEEDS_RANKS:
                write_ranks(self._runner, job.entry, self._find_state(job.game))
        except LimitError as error:
            raise LimitError(f"game {job.game} of the batch: {error}") from None
        if result == NO_CHOICE:
            raise UsageError("no player ever has a choice: one game after another ends by its throws alone")
        self._is_whole = True
        if result == ILLEGAL:
            raise self._refuse(job.game, job.actions[job.game])
        self.observation, self.player, self.truncated = observation, player, truncated
        self.mask = self._storage.offers != 0
        return rewards, done

    def _refuse(self, game: int, action: int) -> IllegalMoveError:
        shown = self._actions.describe([action]) if 0 <= action < len(self.action_names) else action
        legal = self._actions.describe(np.flatnonzero(self._storage.offers[game]))
        return IllegalMoveError(f"action {shown} is not legal in game {game}; the legal actions there are {legal}")

    def _find_state(self, game: int) -> State:
        return self._replay(game, int(self._storage.column("games")[game]), int(self._storage.column("plies")[game]))

    def _replay(self, game: int, number: int, plies: int) -> State:
        """A slot's game is played on from the state that was last asked for."""
        known = self._replayed.get(game)
        if known is None or known.number != number:
            known = _Replayed(number, 0, self._start)
        state = _play_stamps(known.state, self._storage.read_log(game, number, range(known.plies, plies)))
        self._replayed[game] = _Replayed(number, plies, state)
        return state

    def __reduce__(self) -> NoReturn:
        raise UsageError("a batch cannot be pickled or copied; make one in each process, from a game or a state")

    def __repr__(self) -> str:
        return f"<Batch of {self._size:,} games of {self.game.title!r}>"


def _play_stamps(state: State, stamps: Iterable[int]) -> State:
    for stamped in stamps:
        moves = moves_of(state)
        slots = moves.between(origin_in(stamped), destination_in(stamped))
        if len(slots) > 1:
            results = ((slot, words_of(moves.listing.step(slot)[0])) for slot in slots)
            slot = next(slot for slot, result in results if stamp(result, len(result.items), stamped) == stamped)
        else:
            (slot,) = slots
        state = state.play(move_at(moves, moves.index(slot)))
    return state
