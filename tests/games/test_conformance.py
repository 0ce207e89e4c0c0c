"""What every bundled game must do, on both engines."""

import random
import warnings

import pytest

import rulelang
from rulelang import cli
from rulelang.testing import scenarios
from rulelang.testing.properties import READY
from tests.games.playthrough import GAMES, NAMES, path_of, playthrough

each_game = pytest.mark.parametrize("name", NAMES)

OWN_PAGE = {path.stem for path in (GAMES.parent / "docs" / "games").glob("*.md")}
SLOW_TO_INTERPRET = {"crazyhouse", "go", "lines_of_action", "shogi", "xiangqi"}


@each_game
def test_it_loads_without_a_warning_under_each_word_option(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        game = rulelang.load(name, engine="interpreter")
        for option, values in game.choices.items():
            for value in () if isinstance(values, range) else values:
                assert game.with_options({option: value}).start().legal_moves()


@pytest.mark.slow  # CI asks the library the same, in tests/check/test_goldens.py
@each_game
def test_check_finds_nothing(name, capsys):
    assert cli.main(["check", name]) == 0, capsys.readouterr()


@each_game
def test_it_says_which_rules_it_follows_and_what_it_leaves_out(name):
    header = (GAMES / f"{name}.rules").read_text(encoding="utf-8").partition("rulelang 1")[0]
    words = " ".join(header.replace("#", " ").split())
    assert words
    assert name in OWN_PAGE or ("follows" in words and "left out" in words)


@each_game
def test_the_manual_lists_it(name):
    assert f"`{name}`" in (GAMES.parent / "docs" / "games.md").read_text(encoding="utf-8")


def scenarios_of(name):
    found = scenarios.read(GAMES / f"{name}.yaml")
    assert {scenario.game for scenario in found} == {name}
    return found


def failures(chosen, engine, limit=None):
    return [str(failure) for scenario in chosen for failure in scenarios.run(scenario, engine, perft_limit=limit)]


@each_game
def test_its_scenarios_pass_on_the_interpreter(name):
    assert failures(scenarios_of(name), "interpreter", limit=500) == []


@each_game
def test_its_scenarios_under_the_first_ones_options_pass_on_the_native_engine(name):
    """Each set of options costs a compile, so the others wait for the slow test."""
    found = scenarios_of(name)
    assert failures([scenario for scenario in found if scenario.options == found[0].options], "native") == []


@pytest.mark.slow
@each_game
def test_all_its_scenarios_pass_at_every_depth(name, engine):
    assert failures(scenarios_of(name), engine) == []


@pytest.mark.slow
@each_game
def test_the_ready_properties_hold_in_a_random_game(name, engine):
    dice, states = random.Random(engine), [rulelang.load(name, engine=engine).start()]
    while (moves := states[-1].legal_moves()) and len(states) < (30 if engine == "interpreter" else 2000):
        states.append(states[-1].play(dice.choice(moves)))
    for state in states[len(states) // 2], states[-1]:
        for holds in READY:
            holds(state)


@pytest.mark.parametrize(
    ("engine", "name"),
    [
        pytest.param(engine, name, marks=[pytest.mark.slow] * (engine == "interpreter" and name in SLOW_TO_INTERPRET))
        for engine in ("interpreter", "native")
        for name in NAMES
    ],
)
def test_it_plays_as_recorded(name, engine):
    recorded = path_of(name).read_text(encoding="utf-8")
    hint = "if the change is meant, run `python -m tests.games.playthrough` and read the diff"
    assert playthrough(name, engine).splitlines() == recorded.splitlines(), hint
