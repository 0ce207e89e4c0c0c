"""Pieces that slide and leap have the same moves whether they are counted in lanes or in rows."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.native.llvm import compiler
from rulelang.native.movegen.plan import plan_moves
from rulelang.native.movegen.slides import SlideGenerator
from rulelang.passes.normalise import normalise
from tests.native.agreement import records_of

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

BOARDS = ["grid 8 x 8", "grid 9 x 10", "hexagon 5", "grid 12 x 12 on anywhere except (d4 e7)", "grid 7 x 9 on dark"]
KINDS = ["Rook", "Lance", "Elk"]

# Rooks that move so can be counted in lanes.
IN_LANES = [
    "any -> empty+",
    "orthogonal -> empty* -> arrive | diagonal -> arrive",
    "forward -> (empty | enemy | Rock)* -> arrive",
    "any -> (empty in zone)* -> take enemy | any -> empty",
    "(orthogonal -> empty{0..2} -> arrive) not in zone",
    "orthogonal -> empty+ | (require mover in zone then diagonal -> empty+)",
    "orthogonal -> empty+ | diagonal -> empty -> (slight left | slight right) -> take enemy",
]
# And those that move so cannot.
IN_ROWS = [
    "any -> (empty | own)* -> empty",  # two pieces may reach one site
    "any -> empty+ | north -> anywhere -> empty",  # twins
    "orthogonal -> empty+ | (require mover in zone then any -> empty+)",
    "any -> empty{2..7}",
    "orthogonal -> empty* -> (empty | occupied -> empty* -> take enemy)",
    "any -> empty* -> (empty except (empty can straight -> empty))",
    "any -> empty+ -> reverse -> empty",
    "diagonal -> empty -> slight left -> empty* -> arrive",
    "any -> (empty where mover in zone)+",
]
LEAPS = ["any -> arrive", "leap(2, 1) -> arrive", "forward -> empty | sideways -> take enemy", "any -> own -> empty"]


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def write_game(board, moves, more=""):
    pieces = "\n".join(f"piece {kind} {{ move play: {move} }}" for kind, move in zip(KINDS, moves, strict=False))
    return f"""rulelang 1
        game "Slides"
        players White, Black
        board {{ {board} }}
        let zone: edge(north) | edge(west) for White, anywhere except edge(east) for Black
        let arrive: empty | take enemy
        neutral piece Rock
        {pieces}
        setup White: Rook a1 a3 a5 c1 c3 c5 e1 e3, Lance b2, Elk b4
        setup neutral: Rock d2
        turn: play
        {more}
    """


def has_lanes(text):
    (tier,) = plan_moves(normalise(rules_of(rulelang.loads(text, engine="interpreter")))).tiers
    return any(isinstance(branch.generator, SlideGenerator) for branch in tier)


def assert_same_moves(text, chance):
    games = [rulelang.loads(text, engine=engine) for engine in ("interpreter", "native")]
    pieces = ["Rock", *(f"{player} {kind}" for player in games[0].players for kind in KINDS)]
    for count in 3, 8, 16, 16, 28:
        placed = [f"{chance.choice(pieces)} {site}" for site in chance.sample(list(games[0].board), count)]
        position = "; ".join([f"{chance.choice(games[0].players)} to move", *placed])
        expected, found = (records_of(game.position(position), detailed_successors=False) for game in games)
        assert found == expected, position


@pytest.mark.parametrize("move", IN_LANES + IN_ROWS)
def test_lanes_are_used_only_where_they_are_proved(move):
    assert has_lanes(write_game(BOARDS[1], [move, *LEAPS])) == (move in IN_LANES)


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 35))])
def test_the_engines_agree(seed):
    chance = random.Random(seed)
    moves = [IN_LANES[seed % len(IN_LANES)], chance.choice(IN_LANES + IN_ROWS), chance.choice(LEAPS + IN_ROWS)]
    assert_same_moves(write_game(BOARDS[seed % len(BOARDS)], moves), chance)


@pytest.mark.parametrize(
    "moves",
    [
        ["any -> empty+", "leap(2, 1) -> arrive", "any -> take enemy -> empty"],
        ["orthogonal -> empty+ -> left", *LEAPS],  # it turns after its last step
        pytest.param(["orthogonal -> empty+", "diagonal -> empty -> right -> empty", *LEAPS], marks=pytest.mark.slow),
    ],
)
def test_a_rule_sees_the_heading_with_which_a_piece_has_arrived(moves):
    assert_same_moves(
        write_game(BOARDS[1], moves, "rule ram: every straight -> empty* -> remove enemy"), random.Random(0)
    )
