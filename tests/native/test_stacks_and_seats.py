"""The engines agree at the limits of stacks, and where throws, the history and going out meet."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model.layout import layout_of
from rulelang.native.llvm import compiler
from rulelang.native.movegen.plan import plan_moves
from rulelang.native.movegen.rows import RowGenerator
from rulelang.native.runner import NativeRunner
from rulelang.passes.normalise import normalise
from tests.native.agreement import assert_playouts_fit, assert_same, assert_same_along, exact_odds

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

HEAD = 'rulelang 1\ngame "Test"\n'
TOWERS = """players White, Black
piece Man; piece King; neutral piece Rock
setup White: 1 Man a1
draw "long" when moves >= 9
"""


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def load_both(text):
    return [rulelang.loads(HEAD + text, engine=engine) for engine in ("interpreter", "native")]


def test_tall_mixed_stacks_are_split_and_joined_on_a_large_board_whose_numbers_have_gaps():
    games = load_both(
        TOWERS + "board { grid 13 x 13 along orthogonal on anywhere except (b2 c3) }\n"
        "turn: (choose n in 1..3: carry height(mover) * n / 3 then go onto (occupied | m12)) by occupied"
    )
    board = rules_of(games[0]).board
    assert board.sites.bit_length() > len(board.names)
    stacks = "White Man 61*a1 3*k9 2*m13; Black King 5*a1 70*k9 m13; Rock 2*a1 k9 63*m13; Black Man 4*a1 m13"
    states = [game.position(f"White to move; {stacks}") for game in games]
    assert_same_along(*states, random.Random(1), 4, [assert_same])


@pytest.mark.parametrize(("height", "moves"), [(253, 4), (254, 2), (255, 0)])
def test_no_way_leads_to_a_stack_of_more_than_255(height, moves):
    games = load_both(
        TOWERS + "board { grid 3 x 1 }\n"
        "turn: place King onto c1 | ((east -> onto c1) by b1) | ((carry all then go onto c1) by b1)"
        " | (remove every b1 then put captured onto c1)"
    )
    interpreted, native = (game.position(f"White to move; White Man 2*b1; Black Man {height}*c1") for game in games)
    assert_same(interpreted, native)
    assert len(native.legal_moves()) == moves


def test_stacks_past_their_room_raise_the_same_error_in_both_engines():
    games = load_both(TOWERS + "board { grid 3 x 1 }\nturn: (east -> onto anywhere) by own")
    room = layout_of(rules_of(games[0])).stacks.room
    full = f"White to move; White Man a1 100*b1 100*c1; Black Man 29*b1 {room - 227}*c1"
    interpreted, native = (game.position(full) for game in games)
    for ask in (lambda: interpreted.play("a1-b1"), native.legal_moves, lambda: rulelang.playouts(native, 1)):
        with pytest.raises(rulelang.LimitError, match=f"room for {room} of them"):
            ask()


def test_ways_with_equal_stacks_and_equal_victims_are_merged():
    """There are 3 ** 30 ways, and each of them has stacks and victims of its own in memory."""
    interpreted, native = (
        game.position("White to move; White Man 3*a1; Rock c3; Black King 2*c3")
        for game in load_both(
            TOWERS + "board { grid 3 x 3 }\n"
            "turn: remove one c3 then ((go onto (a1 a2 b1)){30} then put captured under mover) by a1"
        )
    )
    assert_same(interpreted, native)
    assert len(native.legal_moves()) == 3


KNOCKOUT = """players Red, Green, Blue
board { ring round: a1 b1 b2 }
neutral piece Stone
setup neutral: 2 Stone a1
counter hand
dice die when hand = 0: 0..2 weights 1 2 3
turn: ((round -> onto anywhere) by first(occupied) then require die != 1) else (pass then again)
rule rest when die = 2 and mover in b2: set hand to 1
lose "unlucky" for Green when die = 0
lose "tired" when hand = 1 and height(b2) = 2
win "repeated" for Blue when occurrences = 3
win "back" for Red when occurrences = 2 and moves = 4
draw "long" when moves >= 5
"""


@pytest.mark.parametrize("more", ["", 'lose "slow" for Red when moves = 2 and occupied in b1'], ids=["plain", "late"])
def test_playouts_have_the_exact_odds_where_throws_put_players_out_and_positions_recur(more, monkeypatch):
    interpreted, native = (game.start() for game in load_both(KNOCKOUT + more))
    odds = exact_odds(interpreted, 5000)
    assert {winner for winner, _ in odds} >= {"Blue", None, *["Red"] * (not more)}
    assert_playouts_fit(native, odds)

    def play():
        played = rulelang.playouts(native, 200, seed=1)
        return played.plies, played.wins

    whole = play()
    monkeypatch.setattr(NativeRunner, "first_budget", 1)
    monkeypatch.setattr(NativeRunner, "largest_budget", 1)
    assert play() == whole


def test_steps_and_chains_of_hops_that_share_ends_are_counted_once_without_a_list():
    games = load_both(
        "players Red, Green, Blue\nboard { hexagon 6 }\n"
        "piece Man { move step: any -> empty{1..2}; move hop: (any -> occupied -> empty)+ not in mover }\n"
        'setup Red: Man e5 f6 f7; setup Green: Man f5 g7; setup Blue: Man g6\nturn: step | hop\ndraw "gone" when no own'
    )
    ((branch,),) = plan_moves(normalise(rules_of(games[1]))).tiers
    assert isinstance(branch.generator, RowGenerator) and not branch.rivals
    assert games[1].start().perft(2) == games[0].start().perft(2)


def test_the_distance_of_a_site_to_or_from_a_fixed_set_is_looked_up_for_each_player():
    games = load_both(
        "players Red, Green, Blue\nboard { grid 3 x 2 along orthogonal; line a4 b4 }\n"
        "let goal: a1 for Red, c1 b4 for Green, nowhere for Blue\ncounter far; counter back\npiece Man\n"
        "turn: place Man on empty then set far to distance(mover, goal) then set back to distance(goal, mover)\n"
        'draw "full" when no empty'
    )
    assert_same_along(*(game.start() for game in games), random.Random(1), 3, [assert_same])
    assert games[1].start().play("c2").counters["far"]["Red"] == 3
