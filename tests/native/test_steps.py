"""Pieces with many rules of capture are drawn by their first steps, and only where that is proved to be right."""

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.native.codegen.routed.routes import find_hops
from rulelang.native.codegen.routed.shapes import build_shapes
from rulelang.native.llvm import compiler
from rulelang.native.movegen.plan import plan_moves
from rulelang.native.movegen.steps import StepSampler, plan_steps
from rulelang.passes.normalise import normalise
from tests.native.uniform import assert_uniform

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

RANKS = """rulelang 1
game "Ranks"
players White, Black
board { grid 6 x 6 along orthogonal }
let pond: c2..c4
let home: a1 for White, f6 for Black
piece Beast {
  let arrive: (empty | take (enemy where it.rank <= mover.rank)) not in home
  move go_on: any -> arrive not in pond
}
piece Frog like Beast { let rank: 1; move go_on: (forward | sideways) -> arrive }
piece Hare like Beast { let rank: 2; move go_on: any -> (empty in pond)* -> arrive not in pond }
piece Boar like Beast { let rank: 3 }
piece Wolf like Beast { let rank: 4 }
piece Lynx like Beast { let rank: 5 }
piece Bear like Beast { let rank: 6; move go_on: BEAR }
setup White: Frog a2, Hare b2, Boar b1, Wolf d1, Lynx d2, Bear c1
setup Black: Frog e4, Hare d4, Boar d5, Bear c5
turn: go_on
draw "long" when moves >= 12
"""


def load_ranks(bear):
    return rulelang.loads(RANKS.replace("BEAR", bear), engine="interpreter")


def test_steps_leaps_and_captures_are_equally_likely(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    game = load_ranks("(backward | sideways) -> arrive")
    ((branch,),) = plan_moves(normalise(rules_of(game))).tiers
    assert isinstance(branch.generator.for_sampling(), StepSampler)
    assert_uniform(game)


@pytest.mark.parametrize(
    "bear",
    ["any -> empty{0..1} -> arrive", "any -> own -> arrive", "any -> empty -> (left | right) -> arrive"],
    ids=["two ends", "over a friend", "round a corner"],
)
def test_a_first_step_must_avoid_friends_and_have_one_end(bear):
    rules = normalise(rules_of(load_ranks(bear)))
    routes = find_hops(rules, rules.turn, ends_only=False).routes
    others = tuple(route for route in routes if rules.kinds[route.kind].name != "Bear")
    shapes = build_shapes(rules, routes)
    assert plan_steps(rules, others, (), shapes)
    assert not plan_steps(rules, routes, (), shapes)
