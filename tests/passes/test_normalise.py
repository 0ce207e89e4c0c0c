"""Normalising changes the form of a game's nodes, and never its moves."""

import random
from contextlib import suppress

import pytest

import rulelang
from rulelang.game.inner import position_of, rules_of
from rulelang.interpreter.turns import Interpreter
from rulelang.model import nodes as n
from rulelang.model.move import HistoryCounts
from rulelang.passes.normalise import normalise, normalise_node
from tests.check import fragments
from tests.native.agreement import scattered
from tests.native.generated_rules import rule_file

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")


def load(*conditions):
    """The rules of a game that has an ending for each condition."""
    endings = "\n".join(f'draw "{index}" when {condition}' for index, condition in enumerate(conditions))
    text = f"""rulelang 1
        game "Test"
        players White, Black
        board {{ grid 3 x 3 }}
        let mine: own
        let corner: a1
        let ways: north | east
        let home: a1 for White, c3 for Black
        piece Man {{ move step: (ways except east) -> empty }}
        setup White: Man a1
        turn: step | (place Man on empty | pass)
        {endings}
    """
    return rules_of(rulelang.loads(text, engine="interpreter"))


def normal_conditions(*conditions):
    return [ending.condition for ending in normalise(load(*conditions)).endings]


def test_names_are_dropped_and_equal_subtrees_are_one_node_with_the_first_span():
    rules = load("count(mine) > 2", "count(own) > 2", "count(own) > 3")
    first, second, third = (ending.condition for ending in normalise(rules).endings)
    assert rules.uses(n.Let) and not normalise(rules).uses(n.Let)
    assert first is second is not third
    assert first.left is third.left
    assert first.span == rules.endings[0].condition.span


def test_written_out_sets_are_folded():
    rules = normalise(load("own in ((corner | b1 | c1) except b1)"))
    folded = rules.endings[0].condition.sites.right
    assert rules.board.named(folded.sites) == ["a1", "c1"]
    assert folded.span is not None
    (face,) = (node for node in rules.nodes if isinstance(node, n.Face))
    assert face.directions.headings == 1 << rules.board.headings.index("north")


def test_a_new_value_becomes_the_games_own_node():
    rules = normalise(load("count(mine) > 2"))
    assert normalise_node(rules, n.Count(n.Own())) is rules.endings[0].condition.left


@pytest.mark.parametrize("seed", range(33))
def test_the_interpreter_gives_the_same_moves_and_verdicts(seed):
    game = load_generated(seed)
    chance = random.Random(seed)
    rules = rules_of(game)
    positions = [game.start(), *(game.position(scattered(game, chance)) for _ in range(4))]
    for state in positions:
        assert judge(normalise(rules), position_of(state)) == judge(rules, position_of(state))


def load_generated(seed):
    """The first game of this seed's style that has no error."""
    while True:
        with suppress(rulelang.RulesError):
            return rulelang.loads(rule_file(seed), engine="interpreter")
        seed += 33


def judge(rules, position):
    interpreter = Interpreter(rules, work=20_000)
    try:
        moves = interpreter.list_moves(position)
    except rulelang.LimitError:
        return None
    return set(moves), interpreter.verdict(position, not moves, HistoryCounts.at_start(len(rules.watches)))


def test_the_condition_of_a_die_is_normalised_and_the_fields_for_stacks_are_kept():
    normal = normalise(
        fragments.rules("""let home: a1 | a2
dice die when own in home: 1..2
turn: ((go onto home) by own | (go to home) by own | take one top enemy | take one enemy) then require own in home""")
    )
    choice, test = normal.turn.parts
    assert normal.dice[0].condition is test.condition
    assert {part.top for part in choice.parts[:2]} == {True, False}
    assert {part.action.onto for part in choice.parts[2:]} == {True, False}
