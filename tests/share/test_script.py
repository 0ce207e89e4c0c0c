"""The page's script and its WebAssembly against the library and the workbench. `lockstep.py` says how."""

from itertools import pairwise
from pathlib import Path

import pytest

import rulelang
from rulelang.check.resolve.sources import bundled_games
from tests.native.generated_rules import FIRST_MIXED, FIRST_PROOFS
from tests.share import lockstep

OTHERS = sorted(Path(__file__).parents[2].glob("benchmarks/games/*.rules"))
# Between them they have marks, reserves, dice, heaps, piles, `choose`, history forbids, races and six players.
SAMPLE = [("felli", {"capture": "huff"}), ("kalah", {}), ("ur", {}), ("quarto", {}), ("go", {"size": 5}), ("ludo", {})]
GENERATED = [*(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 1002)), FIRST_MIXED + 3, FIRST_PROOFS + 20]


@pytest.fixture
def page(browser):
    with browser.new_page() as opened:
        yield opened


@pytest.mark.parametrize(("game", "options"), SAMPLE)
def test_a_bundled_game_plays_alike(page, game, options):
    lockstep.compare(page, rulelang.load(game, options))


@pytest.mark.parametrize("seed", GENERATED)
def test_a_generated_game_plays_alike(page, seed):
    lockstep.compare_generated(page, seed)


@pytest.mark.slow
@pytest.mark.parametrize("game", [*bundled_games(), *OTHERS], ids=lambda game: Path(game).stem)
def test_every_game_plays_alike(page, game):
    lockstep.compare(page, rulelang.load(game))


def test_the_arrow_of_a_capture_goes_round_its_loop(page):
    script = lockstep.Script(page, rulelang.load("surakarta"))
    states = lockstep.play_at_random(script.game, 1, 80)[1:]
    state = next(state for state in states if state.history[-1].captured)
    view = script.show({"do": "open", "moves": list(map(str, state.history))})
    (leg,) = view["scene"]["last"]["legs"]
    route = [script.rules.board.names[site] for site in leg["sites"]]
    arcs = {(start, end) for start, end, shape in script.game.board.edges(data="shape") if shape == "arc"}
    steps = set(pairwise(route))
    assert (route[0], route[-1]) == (state.history[-1].origin, state.history[-1].destination)
    assert steps & arcs and steps <= set(script.game.board.edges())


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_level_finds_a_move(page, level):
    lockstep.compare_search(lockstep.Script(page, rulelang.load("felli")), level)
