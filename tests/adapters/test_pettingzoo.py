"""Games as PettingZoo environments."""

import pickle
import random
import subprocess
import sys

import pytest

import rulelang

zoo = pytest.importorskip("pettingzoo.test", reason="these tests need the `pettingzoo` extra")

from rulelang.adapters.pettingzoo import env  # noqa: E402
from rulelang.arrays import Batch  # noqa: E402

# PettingZoo gives advice on names and on observations with masks, from which it exempts only its own board games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def started(name, options=None, position=None, **further):
    environment = env(rulelang.load(name, options, engine="interpreter"), **further)
    environment.reset(options={"position": position})
    return environment


def act(environment, *names):
    for name in names:
        environment.step(environment.action_names.index(name))


def offered(environment, agent):
    mask = environment.observe(agent)["action_mask"]
    return [name for name, allowed in zip(environment.action_names, mask, strict=True) if allowed]


def plane(environment, agent, name):
    return environment.observe(agent)["observation"][..., environment.plane_names.index(name)]


@pytest.mark.parametrize(
    ("name", "options"),
    [("felli", {}), ("felli", {"capture": "huff"}), ("doushouqi", {}), ("suradama", {}), ("morris", {})],
)
def test_pettingzoos_own_tests_pass(name, options):
    game = rulelang.load(name, options, engine="interpreter")
    zoo.api_test(env(game), num_cycles=100)
    zoo.seed_test(lambda: env(game), num_cycles=50)


def test_a_chain_is_entered_step_by_step_and_wins():
    game = started("felli", {"chain": "optional"}, "White to move; White Man a1; Black Man b2 d4")
    act(game, "a1", "c3")
    assert (game.agent_selection, offered(game, "White"), offered(game, "Black")) == ("White", ["e5", "end"], [])
    assert plane(game, "White", "first step")[0, 0] == plane(game, "White", "latest step")[2, 2] == 1
    act(game, "e5")
    assert game.rewards == {"White": 1, "Black": -1}
    assert all(game.terminations.values())
    assert game.infos["Black"] == {"move": "a1xc3xe5"}


def test_a_player_who_huffs_moves_again():
    game = started("felli", {"capture": "huff"}, "Black to move; White Man a1 c3; Black Man a5; liable c3")
    assert plane(game, "Black", "liable").sum() == 1
    act(game, "c3")
    assert (game.agent_selection, list(game.game_state.pieces)) == ("Black", ["a1", "a5"])


def test_each_agent_sees_its_own_pieces_and_counters_first():
    game = started("morris")
    act(game, "d1")
    assert plane(game, "White", "own Man")[0, 3] == plane(game, "Black", "enemy Man")[0, 3] == 1
    assert (plane(game, "Black", "own hand")[0, 0], plane(game, "Black", "enemy hand")[0, 0]) == (9, 8)
    assert plane(game, "White", "board").sum() == 24


HEAD = 'rulelang 1; game "Test"; players White, Black\n'
DROPS = """
board { grid 3 x 2 }
piece Man { move step: any -> (empty | take enemy) }
piece King like Man
setup White: Man a1, 2 Man in reserve, King in reserve
setup Black: King b2, Man in reserve
rule pocket: keep captured
turn: step | place any from reserve on empty | pass
draw "long" when moves >= 30
"""
CHOICES = """
board { hexagon 2 }
piece Man { move step: any -> empty }
counter score
setup White: Man a1 b1
setup Black: Man c3
move bid: choose n in 1..20: set score to n
move pair: choose d in any: require count(own can d -> empty) = 2 then each x in own: (d -> empty) by x then release
turn: step | bid | pair | (step then release then place Man on empty)
draw "long" when moves >= 4
"""
NO_RETURN = """
board { grid 3 x 1 }
piece Man { move step: any -> empty }
setup White: Man a1
turn: step | pass
forbid "repeats" when mover and occurrences(pieces) > 1
draw "long" when moves >= 9
"""


def made(rules):
    return rulelang.loads(HEAD + rules, engine="interpreter")


def list_finished_moves(environment, earlier=()):
    """The move that each series of actions in the masks makes."""
    environment.reset()
    act(environment, *earlier)
    if finished := environment.infos["White"]:
        return [finished["move"]]
    return [
        move for name in offered(environment, "White") for move in list_finished_moves(environment, (*earlier, name))
    ]


@pytest.mark.parametrize("rules", [DROPS, CHOICES, NO_RETURN], ids=["drops", "choices", "history"])
def test_the_masks_lead_to_exactly_the_legal_moves(rules):
    game = made(rules)
    assert set(list_finished_moves(env(game))) == set(map(str, game.start().legal_moves()))
    zoo.api_test(env(game), num_cycles=15)


def test_a_drop_changes_the_planes_of_the_reserves():
    game = env(made(DROPS))
    game.reset()
    act(game, "c1", "=Man")
    names = "own Man in reserve", "enemy Man in reserve", "own King in reserve", "enemy King in reserve"
    assert [plane(game, "Black", name)[0, 0] for name in names] == [1, 1, 0, 1]
    assert game.observation_space("Black")["observation"].high[0, 0, -1] == 255


def test_a_move_that_the_history_rules_out_is_not_in_the_mask():
    game = env(made(NO_RETURN))
    game.reset()
    act(game, "a1", "b1", "pass", "b1")
    assert offered(game, "White") == ["c1"]


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = started("felli")
    with pytest.raises(rulelang.IllegalMoveError, match=r"legal actions are \d+ \(b2\)"):
        act(game, "a5")
    assert offered(game, "White") == ["b2", "c2", "d2"]


def test_a_long_game_is_truncated():
    game = started("felli", max_moves=1, render_mode="ansi")
    act(game, "c2", "c3")
    assert all(game.truncations.values()) and not any(game.terminations.values())
    assert "M Man" in game.render()


def test_without_the_extra_the_error_says_how_to_install_it():
    program = "import sys; sys.modules['pettingzoo'] = None; import rulelang.adapters.pettingzoo"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert 'pip install ".[pettingzoo]"' in run.stderr


# ---- Stacks, dice and one to six players

# A player who throws a 1 is out at once, and one who loses their man is out too.
RISK = """rulelang 1; game "Risk"; players Ann, Bob, Cy, Di
board { grid 3 x 3 }
dice die: 1..4
piece Man { move step: any -> (empty | take enemy) }
setup Ann: Man a1; setup Bob: Man a3; setup Cy: Man c3; setup Di: Man c1
turn: require die > 1 then step
lose "gone" when stuck
"""


@pytest.mark.parametrize("name", ["kalah", "ur", "pig", "lasca", "solitaire", "ludo", "risk"])
def test_pettingzoos_own_tests_pass_on_the_later_sorts_of_game(name):
    game = rulelang.loads(RISK, engine="interpreter") if name == "risk" else rulelang.load(name, engine="interpreter")
    zoo.api_test(env(game), num_cycles=15)
    zoo.seed_test(lambda: env(game), num_cycles=10)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["backgammon", "chinese_checkers", "congkak", "einstein", "oware", "solitaire", "ur"])
def test_pettingzoos_own_tests_pass_on_longer_games(name):
    game = rulelang.load(name, {"players": 6} if name == "chinese_checkers" else {}, engine="interpreter")
    zoo.api_test(env(game), num_cycles=100)
    zoo.seed_test(lambda: env(game), num_cycles=30)


def play_first_actions(environment, seed):
    """Each agent's last reward, in the order in which they leave."""
    environment.reset(seed=seed)
    rewards = {}
    for agent in environment.agent_iter():
        observation, reward, terminated, _, _ = environment.last()
        assert not environment.game_state.is_chance or environment.game_state.outcome
        if terminated:
            rewards[agent] = reward
        environment.step(None if terminated else observation["action_mask"].argmax())
    return rewards


def test_a_seed_repeats_the_throws_and_each_agent_who_goes_out_loses_once():
    game = env(rulelang.loads(RISK, engine="interpreter"))
    games = set()
    for seed in range(6):
        rewards, history = play_first_actions(game, seed), game.game_state.history
        assert sorted(rewards.values()) == [-1, -1, -1, 1] and rewards[game.game_state.outcome.winner] == 1
        assert (play_first_actions(game, seed), game.game_state.history) == (rewards, history)
        games.add(tuple(map(str, history)))
    assert len(games) > 3


def test_an_agent_who_is_out_leaves_before_play_goes_on():
    game = env(rulelang.loads(RISK.replace("1..4", "2..4").replace("when stuck", "when no own"), engine="interpreter"))
    game.reset(options={"position": "Ann to move; Ann Man a1; Bob Man a3; Cy Man b2; Di Man c1"})
    act(game, "a1", "b2")
    assert (game.agent_selection, game.last()[1:4], game.terminations["Bob"]) == ("Cy", (-1, True, False), False)
    game.step(None)
    assert (game.agent_selection, game.agents) == ("Bob", ["Ann", "Bob", "Di"])
    names = "own out", "enemy out", "enemy 2 out", "enemy 3 out", "enemy to move", "fourth player"
    assert [plane(game, "Ann", name)[0, 0] for name in names] == [0, 0, 1, 0, 1, 0]
    assert plane(game, "Bob", "die")[2, 2] == game.game_state.dice["die"]


def test_a_lone_agent_can_lose():
    game = started("solitaire", position="Solo to move; Solo Peg c1 d1 e7")
    act(game, "c1", "e1")
    assert (game.rewards, game.terminations) == ({"Solo": -1}, {"Solo": True})


def test_one_action_sows_a_house():
    game = started("kalah")
    act(game, "d1")
    assert (game.agent_selection, offered(game, "South")) == ("South", ["b1", "c1", "e1", "f1", "g1"])
    assert plane(game, "North", "height")[0].tolist() == [0, 4, 4, 0, 5, 5, 5, 0]


def test_the_planes_show_the_order_of_a_stack():
    game = started("lasca", position="White to move; Black Soldier 2*c3 g7; White Soldier c3; White Officer c3")
    names = "own Officer", "height", "own Soldier covered", "own Soldier order", "enemy Soldier order"
    assert [plane(game, "White", name)[2, 2] for name in names] == [1, 4, 1, 1 / 2, 1 / 4 + 1 / 8]


def test_the_masks_lead_to_exactly_the_moves_of_a_throw():
    position = "White to move; White Man 2*m2 13*n1; Black Man 2*f1 13*n2; roll 2 1"

    def finish(*names):
        game = started("backgammon", position=position)
        act(game, *names)
        if game.infos["White"]:
            return {game.infos["White"]["move"]}
        assert plane(game, "White", "departures").sum() + plane(game, "White", "arrivals").sum() == len(names)
        return set().union(*(finish(*names, name) for name in offered(game, "White")))

    legal = started("backgammon", position=position).game_state.legal_moves()
    assert len(legal) > 1 and finish() == set(map(str, legal))


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_batch_has_the_same_actions_and_observations_and_a_copy_plays_on(engine):
    rules = rulelang.loads(HEAD + DROPS + 'forbid "repeats" when mover and occurrences(pieces) > 1', engine=engine)
    game, batch, chance = env(rules), Batch(rules, 1), random.Random(1)
    game.reset()
    for _ in range(40):
        seen = game.last()[0]
        assert (seen["observation"] == batch.observation[0]).all() and (seen["action_mask"] == batch.mask[0]).all()
        action = chance.choice(batch.mask[0].nonzero()[0])
        game = pickle.loads(pickle.dumps(game.unwrapped))
        game.step(action)
        rewards, done = batch.step([action])
        assert (list(game.rewards.values()), all(game.terminations.values())) == (rewards[0].tolist(), done[0])
        if done[0]:
            game.reset()
