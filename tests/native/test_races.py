"""Races with dice and stacks, whose long moves share their code, and whose rules may have many ways."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.native.codegen import shared
from rulelang.native.llvm import compiler
from rulelang.native.movegen.last_moves import LastMoveGenerator
from rulelang.native.movegen.parts import NOTHING
from rulelang.native.movegen.plan import plan_moves
from rulelang.passes.normalise import normalise
from tests.native.agreement import assert_same, assert_same_along, scattered
from tests.native.uniform import assert_uniform

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

RULES = """rulelang 1
game "Test"
players Red, Green, Blue
board { ring round: a1..c1 c2..a2 }
dice die: 1..2
mark tired
let yard: a1 for Red, c1 for Green, b2 for Blue
piece Man { move run(n): round -> anywhere{n - 1} -> (empty | onto own | take (enemy except their yard)) }
move play(n): run(n) then try put captured onto yard then set tired to mover then release
setup Red: 2 Man a1; setup Green: 1 Man c1; setup Blue: 1 Man b2
lose "lost" when no own
"""


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def test_a_shared_move_sees_its_variables_the_dice_and_what_the_move_has_done():
    turn = "turn: choose n in 1..count(own): (play(n + die) then play(n + die)) else (play(n + die) then again)"
    games = [rulelang.loads(RULES + turn, engine=engine) for engine in ("interpreter", "native")]
    assert shared.find_shared(normalise(rules_of(games[0])))
    chance = random.Random(1)
    for _ in range(5):
        text = scattered(games[0], chance)
        assert_same_along(*(game.position(text) for game in games), chance, 4, [assert_same])


@pytest.mark.parametrize(
    "play",
    [
        "run(n) then try put captured onto yard",
        pytest.param("(run(n) | back) then try put captured under mover", marks=pytest.mark.slow),
        pytest.param("run(n) then try (require taken = 0 then place Man onto b1)", marks=pytest.mark.slow),
    ],
)
def test_the_last_of_several_moves_is_drawn_and_its_twins_are_found(play):
    """A piece may go right round, or be sent to where another has started, so some moves hide their origins."""
    back = "; move back: round -> reverse -> (empty | remove top enemy) }"
    text = RULES.replace("run(n) then try put captured onto yard", play).replace("1..2", "1 2 6")
    text = text.replace("yard)) }", "yard))" + back) + (
        "turn: (require die = 1 then play(die){3}) else ((play(die) then play(1)) | (play(1) then play(die)))"
        " else play(1) else pass"
    )
    game = rulelang.loads(text, engine="interpreter")
    first, second, *_ = plan_moves(normalise(rules_of(game))).tiers
    assert all(isinstance(branch.generator, LastMoveGenerator) for branch in first + second)
    assert_uniform(game, starts=5, plies=4, games=20)


@pytest.mark.slow
def test_kinds_share_the_code_of_a_long_move_only_if_they_have_it_alike():
    kinds = """piece Scout like Man; piece Spy like Man
piece Runner like Man { move run(n): round -> anywhere{n} -> (empty | onto own | take (enemy except their yard)) }
turn: (run(die) then try (require mover in Spy then become Scout)){1..2} else pass
"""
    assert_uniform(rulelang.loads(RULES + kinds, engine="interpreter"), starts=3, games=20)


@pytest.mark.parametrize(
    ("rule", "is_listed"),
    [
        ("(require die = 1 then go onto a1) | (require die >= 2 then go onto b1)", False),
        pytest.param(
            "(require mover in a1 b1 then go onto c1) | (require mover in b1 c1 then go onto a2)",
            False,
            marks=pytest.mark.slow,
        ),
        ("while height(mover) > 1: (remove one top mover | remove one top a1 | go to empty)", True),
    ],
    ids=["contrary guards", "guards that overlap", "no bound"],
)
def test_moves_are_drawn_evenly_however_many_ways_a_rule_has(rule, is_listed):
    game = rulelang.loads(f"{RULES}turn: run(die) else pass\nrule after: {rule}", engine="interpreter")
    plan = plan_moves(normalise(rules_of(game)))
    assert (plan.rules is NOTHING) == is_listed
    assert (plan.rules is None) == ("die" in rule)
    assert_uniform(game, starts=3, games=20)
