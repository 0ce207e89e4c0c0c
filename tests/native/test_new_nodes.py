"""The code generator's short cuts decline a node of which they know only its declared effects.

A class that exists stands in for each new one, by declaring more than it does.
"""

from dataclasses import replace

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.model.nodes import Does, Reads
from rulelang.native.codegen.proofs import twins
from rulelang.native.codegen.proofs.predicates import COSTLY, may_read
from rulelang.native.codegen.routed.routes import find_hops
from rulelang.native.movegen.plan import plan_moves
from rulelang.passes.normalise import normalise
from rulelang.passes.occupancy import Content, occupancy_of

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

HEAD = """rulelang 1
game "Test"
players White, Black
board { grid 5 x 5 }
setup White: Man a1; setup Black: Man e5
lose "blocked" when stuck
"""
STEP = "piece Man { move step: orthogonal -> (empty | take enemy) }\nturn: step\n"


def load(body):
    return normalise(rules_of(rulelang.loads(HEAD + body, engine="interpreter")))


@pytest.fixture
def declare(monkeypatch):
    """Gives a copy of some rules, for which nothing has been worked out yet, in which a class has more effects."""

    def with_effect(rules, node_class, effect):
        monkeypatch.setattr(node_class, "effects", (*node_class.effects, effect))
        return replace(rules)

    return with_effect


@pytest.mark.parametrize("what", [Reads.MOVER, Reads.CAPTURES, Reads.HEADING, Reads.HISTORY])
def test_a_rule_with_a_new_reader_of_the_move_has_no_plan_and_finds_every_field_kept_up(declare, what):
    rules = load(STEP + "counter score\nrule tally: set score to count(own)")
    fields = (n.Visited, n.Taken, n.Relative, n.Quiet)
    assert plan_moves(rules) and not any(may_read(rules, reader) for reader in fields)
    rules = declare(rules, n.Count, what)
    assert plan_moves(rules) is None and all(may_read(rules, reader) for reader in fields)


def test_a_new_reader_in_an_ending_leaves_the_plan_alone(declare):
    rules = load(STEP + 'counter score\nrule tally: set score to 1\nwin "many" when count(own) > 1')
    assert plan_moves(declare(rules, n.Count, Reads.HISTORY))


def test_a_travel_has_no_routes_if_a_step_asks_for_more_than_its_site_holds():
    rules = load("piece Man { move step: orthogonal -> (empty where count(own) > 0) }\nturn: step")
    assert find_hops(rules, rules.turn, ends_only=False) is None


def test_a_value_is_costly_until_it_is_listed_as_cheap():
    assert set(COSTLY) == {n.Where, n.Can, n.From, n.Total, n.Distance, n.Height}


def test_a_new_path_that_captures_may_capture_the_mover(declare):
    rules = load(STEP)
    assert occupancy_of(rules).victims(rules.turn) == {Content.ENEMY}
    assert Content.OWN in occupancy_of(declare(rules, n.Face, Does.REMOVE)).victims(rules.turn)


def test_a_new_path_that_adds_a_piece_may_hide_a_capture(declare):
    rules = load(STEP)
    assert not twins.may_differ_in_capturing(rules)
    assert twins.may_differ_in_capturing(declare(rules, n.Face, Does.ADD_PIECE))
