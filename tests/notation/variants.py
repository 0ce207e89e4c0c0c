"""Games that have a standard notation, for the tests of those."""

import random
import warnings
from functools import cache
from pathlib import Path

import rulelang

BENCHMARKS = Path(__file__).parents[2] / "benchmarks" / "games"


@cache
def variant(base, lines=""):
    """It must load without a warning. A base that is not bundled is one of the benchmarks' games."""
    base = (BENCHMARKS / base).as_posix() if base.endswith(".rules") else base
    with warnings.catch_warnings(action="error"):
        return rulelang.loads(f'rulelang 1\ngame "Variant" extends "{base}"\n{lines}\n', engine="interpreter")


@cache
def bundled(name):
    return rulelang.load(name, engine="interpreter")


def walk(state, plies, seed=0):
    """The states of a random game, each with the move that is made in it."""
    chance = random.Random(seed)
    while plies and not state.outcome:
        move = chance.choice(state.legal_moves())
        yield state, move
        state = state.play(move)
        plies -= 1


def assert_reads_back(state, moves=None):
    """Each notation gives different moves different texts, and reads them and the position back."""
    moves = state.legal_moves() if moves is None else moves
    for name in state.game.notations:
        if name == "fen":
            assert state.game.position(state.write(name)) == state
        else:
            assert [state.move(move.write(name), name) for move in moves] == list(moves)
