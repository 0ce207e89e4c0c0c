"""`Game.position` with data, and `Game.regions`."""

import random

import numpy as np
import pytest

import rulelang
from rulelang import Piece, PositionError, UsageError


def load(name):
    return rulelang.load(name, engine="interpreter")


def rebuild(state, pieces):
    parts = {name: getattr(state, name) for name in ("turn", "marks", "counters", "reserves", "dice", "out")}
    return state.game.position(pieces=pieces, **parts)


@pytest.mark.parametrize("name", ["felli", "morris", "minishogi", "kalah", "lasca", "ur", "pig", "ludo"])
def test_a_state_is_rebuilt_from_its_own_members(name):
    chance = random.Random(0)
    state = load(name).start()
    for _ in range(10):
        assert rebuild(state, state.stacks) == state
        state = state.play(chance.choice(state.legal_moves()))


def test_spellings_of_a_piece():
    game = load("felli")
    pieces = {"a1": Piece("White", "Man"), "C1": ("white", "man"), "e1": "White Dama", "a5": ["Black Man"], "c3": None}
    expected = game.position(text="Black to move; White Man a1 c1; White Dama e1; Black Man a5")
    assert game.position(pieces=pieces, turn="Black") == expected == rebuild(expected, expected.pieces)


def test_neutral_pieces_and_stacks_of_two():
    state = load("kalah").position(pieces={"b1": ("Seed", "Seed"), "c1": (None, "Seed"), "d1": "Seed"})
    assert {site: len(stack) for site, stack in state.stacks.items()} == {"b1": 2, "c1": 1, "d1": 1}


def test_what_is_left_out_is_as_at_the_start():
    chess = load("chess")
    assert chess.position(turn="White") == chess.start()
    state = chess.position(pieces={"e1": "White King", "h1": "White Rook", "e8": "Black King"})
    assert (state.turn, state.marks["castling"]) == ("White", {"h1"})
    assert load("go").position(counters={"passes": np.int64(1)}).counters["passes"] == {"Black": 1, "White": 1}


def test_players_who_are_out():
    text = 'rulelang 1; game "G"; players A, B, C; board { grid 1 x 1 }; turn: pass; lose "gone" when occupied'
    game = rulelang.loads(text, engine="interpreter")
    assert game.position(out=["B"]).out == ("B",)
    for out, words in (["A"], "A is to move"), (["B", "C"], "at least two players"):
        with pytest.raises(PositionError, match=words):
            game.position(out=out)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("felli", {"pieces": ["a1"]}, "pieces is a mapping, such as a dict, not list"),
        ("felli", {"pieces": {"z9": "White Man"}}, "pieces: the board has no site `z9`"),
        ("felli", {"pieces": {0: "White Man"}}, 'a site is given by its name, such as "a1", not as int'),
        ("felli", {"pieces": {"a1": "White Man", "A1": "White Man"}}, "a1 is given twice"),
        ("felli", {"pieces": {"a1": "White Mann"}}, "pieces['a1']: `Mann` is no kind of piece of this game; did you"),
        ("felli", {"pieces": {"a1": ("Red", "Man")}}, "`Red` is no player of this game; write `White` or `Black`"),
        ("felli", {"pieces": {"a1": "Man"}}, "whose `Man` is this?"),
        ("felli", {"pieces": {"a1": 1}}, "`1` is not a piece"),
        ("felli", {"pieces": {"a1": ["White Man"] * 2}}, "this game has no stacks"),
        ("kalah", {"pieces": {"b1": ["Seed"] * 256}}, "a stack holds at most 255"),
        ("kalah", {"pieces": {"b1": "South Seed"}}, "`Seed` is neutral"),
        ("felli", {"turn": 0}, "turn: a player is given by its name, not as int"),
        ("felli", {"out": ["Black"]}, "no player can be out"),
        ("felli", {"dice": {"die": 1}}, "`die` is no die of this game; it has none"),
        ("chess", {"marks": {"passing": ["e4"]}}, "it marks pieces, and there is none on e4"),
        ("chess", {"marks": {"passing": 4}}, "a collection of names, not int"),
        ("go", {"counters": {"passes": -1}}, "a whole number from 0 to 65535"),
        ("go", {"counters": {"passes": {"White": 1, "Black": 0}}}, "the players share this counter"),
        ("crazyhouse", {"reserves": {"White": {"NewQueen": 1}}}, "`NewQueen` is no kind that can be in reserve"),
        ("ur", {"dice": {"throw": 9}}, "dice: "),
    ],
)
def test_a_fault_is_named(name, data, words):
    with pytest.raises(PositionError) as refusal:
        load(name).position(**data)
    assert words in str(refusal.value)


def test_a_position_is_a_text_or_data():
    game = load("felli")
    with pytest.raises(UsageError, match="not as both"):
        game.position(str(game.start()), turn="Black")
    with pytest.raises(PositionError, match="give data by name, as in `pieces="):
        game.position(game.start().pieces)


def test_regions_are_the_fixed_lets_for_each_player():
    regions = load("chess").regions
    assert set(regions) == {"pawn_row", "king_home"}
    assert regions["king_home"] == {"White": frozenset({"e1"}), "Black": frozenset({"e8"})}
    assert rulelang.load("hex", {"size": 2}).regions["goal"]["Black"] == {"b1", "b2"}
