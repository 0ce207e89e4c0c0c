"""A long move that a turn makes at several places has one function, which gives the ways of the general code."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.native.codegen import shared
from rulelang.native.llvm import compiler
from rulelang.passes.normalise import normalise
from tests.native.agreement import assert_same, assert_same_along, scattered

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
