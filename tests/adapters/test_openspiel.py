"""Games as OpenSpiel games."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import rulelang
from rulelang import check
from rulelang.arrays import Batch
from tests.arrays.test_batch import RISK

pyspiel = pytest.importorskip("pyspiel", reason="these tests need the `openspiel` extra")

from open_spiel.python.algorithms import mcts  # noqa: E402

from rulelang.adapters.openspiel import load_game  # noqa: E402

QUICK = {"connect4", "felli", "pig", "solitaire"}
ROW = 'rulelang 1; game "Row"; players Red, Blue; option length: 3 in 2..5; board { grid length x 1 }\n'
ROW += 'piece Stone; turn: place Stone on empty; win "pair" when own can any -> own; draw "full" when stuck'


def act(state, *names):
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in check.bundled_games()]
)
def test_openspiels_random_simulation_passes(name):
    game = load_game(name)
    checked = []
    pyspiel.random_sim_test(game, 1 if name in QUICK else 2, True, False, state_checker_fn=checked.append)
    assert len(checked) > 3


def test_it_passes_for_four_players_who_go_out_in_a_game_that_has_no_file():
    game = load_game(rulelang.loads(RISK, engine="interpreter"))
    pyspiel.random_sim_test(game, 3, True, False)
    kind = game.get_type()
    assert (game.num_players(), kind.utility, kind.long_name) == (4, pyspiel.GameType.Utility.GENERAL_SUM, "Risk")
    state = act(game.new_initial_state(), "roll:1")
    assert (state.game_state.out, state.returns(), state.is_chance_node()) == (("Ann",), [0] * 4, True)
    assert act(state, "roll:1", "roll:1").returns() == [-1, -1, -1, 1]


def test_its_mcts_beats_a_random_player():
    game = load_game("connect4")
    chance = np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 60, mcts.RandomRolloutEvaluator(1, chance), random_state=chance)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(bot.step(state) if state.current_player() == 0 else chance.choice(state.legal_actions()))
    assert (state.returns(), state.game_state.outcome.winner) == ([1, -1], "White")


def test_its_actions_and_planes_are_those_of_a_batch():
    state, batch = load_game("felli").new_initial_state(), Batch("felli", 1)
    for _ in range(9):
        planes = np.reshape(state.observation_tensor(), state.get_game().observation_tensor_shape())
        assert np.array_equal(planes.transpose(1, 2, 0), batch.observation[0])
        assert state.legal_actions_mask() == batch.mask[0].tolist()
        batch.step(state.legal_actions()[-1:])
        state.apply_action(state.legal_actions()[-1])
    assert str(state) == f"{batch.state(0)}\nentered: {batch.action_names[state.history()[-1]]}"


def test_throws_have_their_odds():
    state = load_game(rulelang.load("ur", engine="interpreter")).new_initial_state()
    assert state.chance_outcomes() == list(enumerate([1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]))
    with pytest.raises(rulelang.IllegalMoveError, match="numbered 0 to 4"):
        state.apply_action(5)
    assert dict(act(state, "roll:2").game_state.dice) == {"throw": 2}


@pytest.mark.parametrize("file", ["row.rules", "a (b), c=d.rules"])
def test_a_rule_file_with_options_is_loaded_again_from_its_text_and_its_pickle(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(file).write_text(ROW)
    game = load_game(Path(file), {"length": 4})
    state = act(game.new_initial_state(), "a1", "d1")
    assert pyspiel.load_game(str(game)).game == pickle.loads(pickle.dumps(game)).game == game.game
    assert act(pickle.loads(pickle.dumps(state)), "b1").returns() == [1, -1]
    assert not state.is_terminal()


def test_a_game_starts_from_a_position_and_is_cut_off_within_a_move():
    game = pyspiel.load_game("rulelang(game=felli,options=chain:optional,engine=interpreter,max_game_length=2)")
    state = act(game.new_initial_state("White to move; White Man a1; Black Man b2 d4"), "a1", "c3")
    assert (state.is_terminal(), state.returns(), state.legal_actions()) == (True, [0, 0], [])


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "name a bundled game"),
        ({"game": "felli", "options": "chain"}, "has the form"),
        ({"game": "felli", "max_game_length": 0}, "max_game_length"),
        ({"rules": "abcd"}, "damaged"),
    ],
)
def test_wrong_parameters_are_refused(parameters, message):
    with pytest.raises(rulelang.UsageError, match=message):
        pyspiel.load_game("rulelang", parameters)


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = load_game("felli").new_initial_state()
    with pytest.raises(rulelang.IllegalMoveError, match="legal actions are"):
        state.apply_action(0)
    assert (state.history(), state.game_state) == ([], rulelang.load("felli").start())
