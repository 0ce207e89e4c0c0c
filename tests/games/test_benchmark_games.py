"""The untuned games of `benchmarks/games`, which show whether a user's own game is fast."""

from pathlib import Path

import pytest

import rulelang
from tests.native.uniform import assert_uniform

GAMES = sorted((Path(__file__).parents[2] / "benchmarks" / "games").glob("*.rules"))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_benchmark_game_loads(path):
    assert rulelang.load(path, engine="interpreter").title


@pytest.mark.slow
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_benchmark_game_is_drawn_uniformly_and_ends(path):
    game = rulelang.load(path, engine="interpreter")
    assert assert_uniform(game, starts=2, plies=2, games=3, longest=100)["positions drawn from"] > 0
    assert rulelang.playouts(rulelang.load(path, engine="native").start(), 5, seed=1).games == 5
