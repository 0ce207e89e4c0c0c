"""No rewrite of the normal form changes what a node means: the interpreter judges random nodes before and after."""

import random
from dataclasses import replace

import pytest

import rulelang
from rulelang.game.inner import position_of, rules_of
from rulelang.interpreter.turns import Interpreter
from rulelang.model import nodes as n
from rulelang.passes.normalise import normalise
from tests.native.agreement import scattered
from tests.passes.random_nodes import RandomNodes

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

GAME = """rulelang 1
game "Few words"
players {players}
board {{ grid 3 x 4 along orthogonal{arc} }}
piece Man
{other} piece Rock
mark flag
counter score
move fly: (go {landing} anywhere) by own
move wait: pass
setup White: Man a1
turn: fly | wait
"""
STYLES = [
    {"players": "White, Black", "other": "", "landing": "to"},
    {"players": "White, Black", "other": "neutral", "landing": "to", "arc": "; arc: a4 north to a1 north"},
    {"players": "White, Black", "other": "", "landing": "onto"},
    {"players": "White, Black, Red", "other": "", "landing": "to"},
]


def make_turn(nodes, chance):
    """An action, or one that shows a value in the position. Most begin by choosing a mover."""
    action = chance.choice(
        [
            lambda: nodes.action(3),
            lambda: nodes.action(2),
            lambda: nodes.action(1),
            lambda: n.Travel(nodes.path(4)),
            lambda: n.Choose(2, "shown", "sites", nodes.sites(4), n.SetMark(0, n.Variable(2, "shown", "sites"))),
            lambda: n.Require(nodes.condition(3)),
        ]
    )()
    return n.By(action, n.Own()) if chance.random() < 0.6 else action


def assert_same_moves(style, seeds):
    game = rulelang.loads(GAME.format(**{"arc": "", **style}), engine="interpreter")
    chance = random.Random(seeds.start)
    positions = [position_of(game.position(scattered(game, chance))) for _ in range(30)]
    with_moves = 0
    for seed in seeds:
        chance = random.Random(seed)
        rules = replace(rules_of(game), turn=make_turn(RandomNodes(rules_of(game), chance), chance))
        interpreters = Interpreter(rules, work=1000), Interpreter(normalise(rules), work=1000)
        for position in chance.sample(positions, 4):
            try:
                written, normal = (set(interpreter.list_moves(position)) for interpreter in interpreters)
            except rulelang.LimitError:
                break
            assert normal == written, (seed, rules.turn, normalise(rules).turn)
            with_moves += bool(written)
    assert with_moves > len(seeds)


@pytest.mark.parametrize("style", range(len(STYLES)))
def test_random_nodes_keep_their_meaning(style):
    assert_same_moves(STYLES[style], range(1000 * style, 1000 * style + 60))


@pytest.mark.slow
@pytest.mark.parametrize("style", range(len(STYLES)))
def test_many_random_nodes_keep_their_meaning(style):
    assert_same_moves(STYLES[style], range(10_000 * (style + 1), 10_000 * (style + 1) + 1000))
