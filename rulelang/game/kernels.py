"""Lets a game run kernels on either engine, and carries states to them and moves back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from rulelang.cache import digest
from rulelang.forking import FITTING
from rulelang.game.game import Game
from rulelang.game.inner import compiled, history_of, list_of, packed_of, rules_of
from rulelang.game.moves import Move, move_at
from rulelang.game.state import State
from rulelang.model.sites import NONE
from rulelang.runtime.history import LONGEST_LINE, Root, new_root
from rulelang.runtime.interpreted import PythonRunner
from rulelang.runtime.records import destination_in, origin_in
from rulelang.runtime.runner import Runner
from rulelang.search.evaluation import Evaluation, fit_evaluations, keep_evaluations, read_evaluations

_EFFORT = {"native": 40_000_000, "interpreter": 10_000}  # moves to list in fitting an evaluation


def runner_for(game: Game) -> Runner:
    """Kernels are compiled if the game's engine is native, and otherwise run as Python over the interpreter."""
    return compiled(game).engines.native.runner if game.engine == "native" else rules_of(game).derive(PythonRunner)


def evaluation_for(game: Game, player: int = 0) -> Evaluation:
    """The one by which a player searches. They are fitted once for a game and an engine, and kept in the cache."""
    evaluations = _share_evaluations(game, game.engine)
    return evaluations[min(player, len(evaluations) - 1)]


@lru_cache(maxsize=32)
def _share_evaluations(game: Game, engine: str) -> list[Evaluation]:
    """Threads that ask at once all come here, and the first fits for the others. Later calls wait for no lock."""
    with FITTING:
        return _read_or_fit(game, engine)


@lru_cache(maxsize=32)
def _read_or_fit(game: Game, engine: str) -> list[Evaluation]:
    effort = _EFFORT[engine] // (2 if rules_of(game).has_stacks else 1)  # a move with stacks takes longer to list
    key = digest(compiled(game).digest, engine, str(effort))
    runner = runner_for(game)
    evaluations = read_evaluations(runner, key)
    if evaluations is None:
        evaluations = fit_evaluations(runner, root_of(game.start()), effort)
        keep_evaluations(key, evaluations)
    return evaluations


def root_of(state: State, longest: int = LONGEST_LINE) -> Root:
    return new_root(runner_for(state.game), packed_of(state), history_of(state), longest)


def move_of(moves: Sequence[Move], record: bytes) -> Move:
    """The one of a state's legal moves that a record stands for."""
    move_list = list_of(moves[0])
    listing = move_list.listing
    position = record[:-8]
    facts = int.from_bytes(record[-8:], "little")
    origin = origin_in(facts)
    # Without an origin, a record may have another destination than the way by which its move is written.
    slots = chain(move_list.between(origin, destination_in(facts)), range(len(listing) if origin == NONE else 0))
    slot = next(slot for slot in slots if listing.ends(slot)[0] == origin and listing.step(slot)[0] == position)
    return move_at(move_list, move_list.index(slot))
