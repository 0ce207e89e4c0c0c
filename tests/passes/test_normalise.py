"""Normalising changes the form of a game's nodes, and never its moves."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

import rulelang
from rulelang import limits
from rulelang.game.inner import position_of, rules_of
from rulelang.interpreter.turns import Interpreter
from rulelang.model import nodes as n
from rulelang.model.layout import layout_of
from rulelang.model.move import HistoryCounts
from rulelang.model.traits import traits_of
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


@pytest.mark.parametrize("seed", [*range(0, 33, 3), *range(1000, 1008), *range(10**9, 10**9 + 8)])
def test_the_interpreter_gives_the_same_moves_and_verdicts(seed):
    game = load_generated(seed)
    chance = random.Random(seed)
    rules = rules_of(game)
    positions = [game.start(), *(game.position(scattered(game, chance)) for _ in range(4))]
    assert traits_of(normalise(rules)) == traits_of(rules)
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
    assert {part.onto for part in choice.parts[2].versions[0].parts} == {True, False}


def test_what_decides_a_trait_or_when_an_ending_is_tried_is_not_folded_away():
    rules = fragments.rules("""dice die: 1..2
option extra: 0
turn: (go onto anywhere) by own | (require extra > 0 then place Man on empty)
draw "thrown" when extra = 0 or die = 2
draw "again" when extra > 0 and occurrences > 2""")
    normal = normalise(rules)
    assert traits_of(normal) == traits_of(rules) and not traits_of(rules).captures_are_final
    assert layout_of(normal) is layout_of(rules)
    assert [(each.waits_for_throw, each.uses_history) for each in normal.endings] == [(True, False), (False, True)]


def measure(node):
    """Its size with shared nodes counted each time, and its depth."""
    parts = [measure(child) for child in node.children()]
    return 1 + sum(size for size, _ in parts), 1 + max((depth for _, depth in parts), default=0)


def balanced(operator, parts):
    half = len(parts) // 2
    return f"({balanced(operator, parts[:half])} {operator} {balanced(operator, parts[half:])})" if half else parts[0]


LARGE = {
    "doubled variables": "with v_0 = score: "
    + "".join(f"with v_{n + 1} = v_{n} * v_{n}: " for n in range(30))
    + "require v_30 > 1",
    "many factors": "require " + balanced("in", [f"(own where file(it) + score > {n})" for n in range(200)]),
    "nested rounds": "(north -> " + "(" * 12 + "empty" + "){2}" * 12 + ") by own",
    "nested choices": "".join(f"choose d_{n} in any: " for n in range(8))
    + f"({' -> '.join(f'd_{n} -> empty' for n in range(8))}) by own",
    "longer and longer paths": f"({' | '.join('north' + ' -> own -> empty' * n for n in range(1, 30))}) by own",
    "deep views": "require " + "their (own can any -> " * 15 + "enemy" + ")" * 15,
}


@pytest.mark.parametrize("name", LARGE)
def test_the_normal_form_is_not_much_larger_or_deeper(name):
    rules = fragments.rules(f"counter score\nturn: {LARGE[name]}")
    (size, _), (normal_size, normal_depth) = measure(rules.turn), measure(normalise(rules).turn)
    assert normal_size <= 8 * size + 1000
    assert normal_depth <= limits.NESTING


@pytest.mark.parametrize("work", [0, 5, 20, 60])
def test_the_game_stays_the_same_wherever_the_work_runs_out(monkeypatch, work):
    game = rulelang.load("chess", engine="interpreter")
    whole = normalise(rules_of(game))
    monkeypatch.setattr("rulelang.passes.normalise.form._MOST_REWRITES", work)
    rules, position = replace(rules_of(game)), position_of(game.start())  # a copy has no normal form yet
    assert repr(normalise(rules).roots) != repr(whole.roots)
    assert judge(normalise(rules), position) == judge(rules, position)
