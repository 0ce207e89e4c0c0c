"""The engines agree on repetitions of every sort, in crowded positions that play need not reach."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.native.codegen.routed import starters
from rulelang.native.codegen.routed.jumps import find_jumps
from rulelang.native.codegen.routed.mixed_chains import find_mixed_chain
from rulelang.native.llvm import compiler
from rulelang.native.movegen.chains import ChainGenerator
from rulelang.native.movegen.plan import plan_moves
from rulelang.native.movegen.rows import RowGenerator
from rulelang.passes.normalise import normalise
from tests.native.agreement import assert_same
from tests.native.uniform import Trial

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

HEAD = 'rulelang 1\ngame "Test"\nplayers White, Black\n'


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def crowded(game, chance, *, extra=""):
    """The text of a position in which a quarter to three quarters of the sites have a piece or a stack."""
    rules = rules_of(game)
    sites = list(game.board)
    turn, other = chance.sample(game.players, 2)
    parts = [f"{turn} to move", *filter(None, [extra])]
    for site in chance.sample(sites, chance.randint(len(sites) // 4, 3 * len(sites) // 4)):
        for _ in range(chance.choice([1, 1, 2]) if rules.has_stacks else 1):
            kind = chance.choice(rules.kinds)
            owner = "" if kind.neutral else chance.choice([turn, other, other])
            parts.append(f"{owner} {kind.name} {'1*' * rules.has_stacks}{site}")
    return "; ".join(parts)


def assert_cases_agree(pieces, turns, positions=12):
    """One game plays each of the turns, as a counter says. Each must have a move in some position."""
    cases = " | ".join(f"(require case = {number} then ({turn}))" for number, turn in enumerate(turns))
    text = f"{HEAD}{pieces}\nshared counter case\nturn: {cases}\n"
    games = [rulelang.loads(text, engine=engine) for engine in ("interpreter", "native")]
    chance = random.Random(0)
    for number, turn in enumerate(turns):
        moves = 0
        for _ in range(positions):
            position = crowded(games[0], chance, extra=f"case {number}")
            interpreted, native = (game.position(position) for game in games)
            assert_same(interpreted, native)
            moves += len(native.legal_moves())
        assert moves, turn
    return games[0]


def test_a_lone_cursor_on_a_ring_finds_every_match_and_stops():
    pieces = """board { ring round: a1..d1 d2..a2; track tail: a3..d3 }
let few: count(own)
piece Man {
  move far: round -> anywhere* -> empty
  move late: round -> anywhere{few + 9..few + 600} -> empty
  move exact: round -> anywhere{few + 20} -> empty
  move never_mind: round -> anywhere{few - 5..few - 2} -> empty
  move turning: round -> (reverse -> anywhere{1..1})+ in empty
  move flipping: round -> (flip enemy else anywhere)* -> empty
  move eating: any -> (remove enemy)+ -> anywhere{0..few}
}"""
    assert_cases_agree(pieces, ["far", "late", "exact", "never_mind", "turning", "flipping", "eating"])


def test_actions_are_repeated_with_and_without_a_mover():
    pieces = """board { grid 5 x 4 }
counter score
piece Man {
  move jump: any -> take enemy -> empty then try (require mover in edge(forward) then become King)
  move jump_on: straight -> take enemy -> empty
  move step: forward orthogonal -> empty
}
piece King like Man { move jump: any -> empty* -> remove enemy -> empty }
move count_up when score < 3: set score to score + 1"""
    turns = ["chain jump", "jump*", "jump{2..3}", "jump{count(own) - 4..count(own) - 3}", "jump then jump_on*"]
    turns += ["jump then chain jump_on", "step then step{0..3}", "count_up{1..5}", "(step then release){2}"]
    assert_cases_agree(pieces, turns)


STARTS = """piece Man {
  move jump: any -> take enemy -> empty
  move back: any -> remove enemy -> reverse -> empty
  move uneven: any -> (own | (empty -> empty)) -> take enemy
  move run: any -> (take enemy)+ -> empty
  move unseen: (any except reverse) -> (enemy where height(it) = count(mover)) -> empty not in visited
  move round: any -> enemy -> anywhere -> empty
  move bend: any -> remove enemy -> right -> anywhere -> right -> empty -> right -> empty
  move shift: (any except straight) -> empty
  move approach: shift then every straight -> (remove enemy)+
  move withdraw: shift then every reverse -> empty -> (remove enemy)+
  move stand: (every any -> remove enemy) then any -> empty
}"""


@pytest.mark.parametrize(
    ("board", "more"),
    [
        ("grid 4 x 4", "move pile: carry all then any -> take top enemy -> onto anywhere"),
        ("ring a1 b1 a2; ring a2 b2 c2 c1; track b1 c1 c3", "move pile: any -> take enemy"),
    ],
    ids=["stacks", "short rings"],
)
def test_no_piece_that_can_start_is_left_out(board, more):
    pieces = f"board {{ {board} }}\n{STARTS}\npiece Man {{ {more} }}"
    turns = ["jump", "back", "uneven", "run", "unseen", "round", "pile", "approach", "withdraw", "stand"]
    assert_cases_agree(pieces, turns + ["bend"] * board.startswith("grid"), positions=20)


def test_a_capture_has_an_opening_and_a_quiet_step_has_none():
    text = f"{HEAD}board {{ grid 4 x 4 }}\n{STARTS}\npiece Man {{ move step: any -> empty }}\nturn: unseen else step\n"
    rules = normalise(rules_of(rulelang.loads(text)))
    versions = {node.name: node.versions[0] for node in rules.nodes if isinstance(node, n.ByKind)}
    assert starters.find_opening_shapes(rules, versions["unseen"], 0)
    assert not starters.find_opening_shapes(rules, versions["step"], 0)


JUMPERS = """piece Man {
  move fly: (any except reverse) -> empty* -> remove enemy -> empty+
  move two: orthogonal -> take enemy -> (empty | take enemy)
  move over: any -> own -> take enemy -> empty
  move both: any -> take enemy -> remove enemy -> empty
  move wide: (orthogonal | leap(2, 0)) -> empty* -> take enemy -> empty
  move hop: (any -> occupied -> empty)+ not in mover
  move veer: (any except straight) -> own* -> empty
}"""


@pytest.mark.parametrize(
    ("turns", "declined"),
    [
        (["fly{1..2}", "two{1..2}", "veer{2} by first(own)", "over | both", "wide"], {"over", "both", "wide"}),
        (["hop then two"], set()),
    ],
    ids=["with a heading", "without"],
)
def test_a_travel_is_followed_by_its_ends_only_if_those_tell_its_victims_and_heading(turns, declined):
    game = assert_cases_agree(f"board {{ grid 9 x 8 }}\n{JUMPERS}", turns, positions=4)
    rules = normalise(rules_of(game))
    for move in (node for node in rules.nodes if isinstance(node, n.ByKind)):
        travels = [node for node in n.descendants(move) if isinstance(node, n.Travel)]
        assert all(find_jumps(rules, travel.path) for travel in travels) == (move.name not in declined), move.name


def test_hops_over_friends_are_flooded_between_captures():
    pieces = """board { grid 5 x 5 }
piece Man {
  move charge: (any -> (own | take enemy) -> empty)+ not in mover
  move sweep: (orthogonal -> own -> empty | diagonal -> remove enemy -> anywhere)+
  move tread: (north -> empty | orthogonal -> take enemy)+ in edge(north)
}"""
    rules = normalise(rules_of(assert_cases_agree(pieces, ["charge", "sweep", "tread"], positions=6)))
    assert all(find_mixed_chain(rules, node.path) for node in rules.nodes if isinstance(node, n.Travel))


FLYING = """board { grid 8 x 8 }
piece Man { move jump: diagonal -> VERB enemy -> empty }
piece King { move jump: any -> empty* -> VERB enemy -> empty+ }
setup White: King a1 h8 a6, Man c1
setup Black: Man g6 b2 f2 d3 f5 e7 g7
draw "long" when moves >= 2
"""


@pytest.mark.parametrize(("turn", "verb"), [("jump+", "take"), ("most taken of chain jump", "remove")])
def test_a_crowd_of_chains_with_twins_is_counted_and_drawn_without_the_general_code(turn, verb):
    game = rulelang.loads(f"{HEAD}{FLYING.replace('VERB', verb)}turn: {turn}\n", engine="interpreter")
    plan = plan_moves(normalise(rules_of(game)))
    assert [type(branch.generator) for tier in plan.tiers for branch in tier] == [ChainGenerator]
    assert not plan.may_give_up()
    assert len(game.start().legal_moves()) > (256 if verb == "take" else 1)
    trial = Trial(game, 0)
    trial.assert_position(game.start())
    trial.assert_position(game.position("White to move; White Man c1; Black Man b2 d2 b4 d4"))  # round either way
    trial.assert_pooled()


@pytest.mark.slow
def test_winding_captures_before_an_else_are_found_among_the_pieces_that_can_leave_their_lines():
    game = rulelang.load("suradama", {"capture": "forced"}, engine="interpreter")
    first_tier, _ = plan_moves(normalise(rules_of(game))).tiers
    assert any(isinstance(branch.generator, RowGenerator) and branch.generator.starts for branch in first_tier)
    trial = Trial(game, 0)
    for _ in range(5):
        trial.assert_position(game.position(crowded(game, trial.chance)))
