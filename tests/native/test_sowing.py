"""A sowing that is worked out at once gives what its loop gives, and any other loop is left as it is."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.native.codegen.stacked import sowing
from rulelang.native.llvm import compiler
from rulelang.passes.normalise import normalise
from tests.native.agreement import records_of

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

HEAD = """rulelang 1
game "Test"
players South, North
board { ring round: a1..d1 d2..a2; ring small: a3 b3 b4; track line: a4 a5..e5 e4..e1 }
let store: d2 for South, a1 for North
neutral piece Seed
setup neutral: 2 Seed b1
mark moved
site mark burnt
counter steps
move deal(path): carry all then path then while carried > 1: carry carried - 1 then path
move drop: carry carried - 1 then round -> onto anywhere
"""
SOWINGS = [
    "sow(round, anywhere except their store) then set steps to count(visited)",
    "sow(round -> reverse, anywhere except mover) then straight -> onto anywhere",
    "take every c1 then sow(round, anywhere except burnt)",
    "choose way in line | small: sow(way, burnt)",
    "deal(line -> onto (anywhere except e3))",
    "carry 3 then try (remove every top b1) then while carried != 1: drop",
]
OTHER_LOOPS = [
    "deal(next(round, occupied))",
    "deal(next(round, anywhere except moved))",
    "deal(next(round, anywhere except mover))",
    "deal((round | small) -> onto anywhere)",
    "deal(round -> burnt* -> onto anywhere)",
    "deal(round -> anywhere -> onto anywhere)",
    "carry all then while carried > 2: drop",
]


def count_sowings(game):
    rules = normalise(rules_of(game))
    return sum(sowing.find_sowing(rules, node) is not None for node in rules.nodes if isinstance(node, n.While))


def scatter(game, chance, heights):
    sites = list(game.board)
    filled = chance.sample(sites, chance.randint(1, 9))
    seeds = " ".join(f"{chance.choice(heights)}*{site}" for site in filled)
    moved = " ".join(site for site in filled if chance.random() < 0.5)
    burnt = " ".join(chance.sample(sites, chance.randrange(len(sites))))
    return f"{chance.choice(game.players)} to move; Seed {seeds}; moved {moved}; burnt {burnt}"


@pytest.mark.parametrize(
    ("moves", "sowings", "heights", "positions"),
    [
        (SOWINGS, len(SOWINGS), [1, 1, 2, 3, 4, 7, 8, 9, 17], 30),
        pytest.param(
            SOWINGS, len(SOWINGS), [1, 2, 3, 4, 9, 245, 250, 251, 252, 253, 254, 255], 30, marks=pytest.mark.slow
        ),
        (OTHER_LOOPS, 0, [1, 2, 3, 5], 10),
    ],
    ids=["laps", "full holes", "other loops"],
)
def test_the_engines_sow_alike(moves, sowings, heights, positions, monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    turn = " | ".join(f"(({move}) by occupied then set steps to steps + {100 * at})" for at, move in enumerate(moves))
    games = [rulelang.loads(f"{HEAD}turn: {turn}", engine=engine) for engine in ("interpreter", "native")]
    assert count_sowings(games[0]) == sowings
    chance = random.Random(1)
    for _ in range(positions):
        text = scatter(games[0], chance, heights)
        expected, found = (records_of(game.position(text), detailed_successors=False) for game in games)
        assert found == expected, text


def test_the_whole_load_needs_room_on_each_hole_that_it_passes(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    game = rulelang.loads(f"{HEAD}turn: sow(round, anywhere except a1) by b1", engine="native")
    heights = {"252*c1": 0, "251*c1 252*d1 253*d2 254*c2 255*b2 255*a1": 1, "253*d1": 0, "255*c2": 0}
    assert {seeds: game.position(f"South to move; Seed 4*b1 {seeds}").perft(1) for seeds in heights} == heights
