"""Numbered squares, the FEN of draughts, tafl moves and the moves of a transcript."""

import pytest

from rulelang import AmbiguousMoveError, IllegalMoveError, PositionError, UnreadableMoveError, UsageError
from tests.notation.variants import assert_reads_back, bundled, variant, walk

TWO_WAYS = "W:WK47:B14,19,29,31,42"
SANDWICH = "Black to move; White King d4; White Man b6 d6; Black Man c7 a6 e6"


@pytest.mark.parametrize(
    ("base", "lines", "fen", "first_move"),
    [
        ("international", "", "W:W31-50:B1-20", "31-26"),
        ("english", "", "B:W21-32:B1-12", "9-13"),
        ("giveaway", "", "B:W21-32:B1-12", "9-13"),
        ("russian", "", "W:W21-32:B1-12.", "a3-b4"),
        ("turkish", "", "W:W41-56:B9-24", "a3-a4"),
        ("canadian.rules", "notation { style: pdn; plain: Man }", "W:W43-72:B1-30", "43-37"),
        ("italian.rules", "notation { style: pdn; plain: Man }", "W:W21-32:B1-12", "21-17"),
        ("italian.rules", "notation { style: pdn; plain: Man; origin: southeast }", "W:W1-12:B21-32", "12-16"),
    ],
)
def test_the_squares_are_numbered_as_the_game_has_them(base, lines, fen, first_move):
    game = variant(base, lines)
    assert game.position(fen) == game.start()
    assert game.start().legal_moves()[0].write("pdn") == first_move
    for state, _ in walk(game.start(), 6):
        assert_reads_back(state)


def test_spellings_of_a_move():
    state = bundled("english").position("B:W30:B3")
    texts = "3-8", "03-08", "3 - 8", "3 8", "3–8!?", "f8-g7"
    assert {str(state.move(text)) for text in texts} == {"f8-g7"}


def test_a_capture_is_read_by_any_route_and_with_any_of_its_landings():
    state = bundled("international").position("W:WK46:B41,23,9")
    texts = "46x3", "46x37x14x3", "46x28x14x3", "46:32:14:3", "46x14x3", "46-3"
    (move,) = {state.move(text) for text in texts}
    assert move.write("pdn") == "46x3"
    with pytest.raises(IllegalMoveError, match="46x19x3 is not legal here: White must capture, with 46x37x14x3"):
        state.move("46x19x3")


def test_captures_with_the_same_ends_are_written_in_full():
    state = bundled("international").position(TWO_WAYS)
    assert {move.write("pdn") for move in state.legal_moves()} == {"47x38x24x13x36", "47x38x20x9x36"}
    with pytest.raises(AmbiguousMoveError, match=r"47x36 could mean 47x38x2\S+ or 47x38x2"):
        state.move("47x36")
    assert str(state.why("47x36")).startswith("47x36 is ambiguous.\n- it could mean 47x38x2")


def test_a_king_that_flies_on_is_written_as_landing_behind_its_victim():
    state = bundled("international").position("B:BK4:W37,32,22,20,9")
    assert {move.write("pdn") for move in state.legal_moves()} == {"4x13x27x38x15", "4x13x31x42x15"}
    assert_reads_back(state)


def test_russian_draughts_has_names_and_a_colon():
    state = bundled("russian").position("W:Wa1,Kh2:Bb2,d4,Kh8")
    assert state.write("fen") == "W:WKh2,a1:BKh8,d4,b2"
    assert [move.write("pdn") for move in state.legal_moves()] == ["a1:e5"]
    assert state.move("a1:c3:e5") == state.move("29x15") == state.move("A1E5", "pdn")


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("32-23", IllegalMoveError, "32-23 is not legal here: from 32 there is 32-27 and 32-28"),
        ("32x28", IllegalMoveError, "from 32 there is 32-27 and 32-28"),
        ("28-22", IllegalMoveError, "there is no piece on 28"),
        ("18-22", IllegalMoveError, "the piece on 18 is Black's, and White is to move"),
        ("46-41", IllegalMoveError, "the piece on 46 cannot move"),
        ("51-46", UnreadableMoveError, "the board has no square 51: its numbers are 1 to 50"),
    ],
)
def test_a_refusal_speaks_in_numbers(text, error, words):
    with pytest.raises(error) as refusal:
        bundled("international").start().play(text)
    assert words in str(refusal.value)


def test_why_says_which_sites_the_numbers_are():
    assert str(bundled("international").start().why("32-23")).startswith("32-23, read as d4-f6, is not legal.")


@pytest.mark.parametrize(
    "typed", ["B:W5,K6,K7:BK1", "b:bk1:wk6-7,05.", '[FEN "B: W5, K6, K7 : BK1"]', "B:Wj10,Ka9,KC9:BKb10:H0:F1"]
)
def test_spellings_of_a_fen(typed):
    assert bundled("international").position(typed).write("fen") == "B:W5,K6,K7:BK1"


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("?:W1:B2", "side to move, `?` is neither `W` nor `B`"),
        ("W:W51:B1", "white pieces, the board has no square 51"),
        ("W:W1:B1", "black pieces, 1 is given two pieces"),
        ("W:W5-1", "this range runs backwards"),
        ("W:WQa1", "no piece has the letter `Q`"),
        ("W:W1;2", "`1;2` is no square"),
        ("W:W1:W2", "two fields start with `W`"),
        ("W:1,2", "a list of pieces starts with `W` or `B`"),
        ("W:W1:Hx", "halfmove clock, a number"),
        ("W:", "no pieces are listed"),
    ],
)
def test_a_faulty_fen_names_its_field(fen, words):
    with pytest.raises(PositionError) as refusal:
        bundled("international").position(fen)
    assert words in str(refusal.value)


def test_new_pieces_in_a_draughts_fen():
    game = variant(
        "english",
        "piece Emperor like King\nneutral piece Wall\nsetup neutral: Wall d4, Wall f4\nsetup White: usual, Emperor b4",
    )
    assert game.position("W:WE1,K2:B").write("fen") == "W:WE1,K2:B"
    with pytest.raises(UsageError, match="no place for a neutral piece"):
        game.start().write("fen")


# ---- Tafl


def test_a_tafl_move_has_its_victims():
    state = bundled("brandubh").position(SANDWICH)
    texts = "c7-c6xb6/d6", "c7-c6xd6/b6", "c7-c6xb6xd6", "c7-c6xb6", "c7-c6", "tc7-c6xTb6+", "C7-C6 x B6"
    (move,) = {state.move(text) for text in texts}
    assert (str(move), move.write("tafl")) == ("c7xc6", "c7-c6xb6/d6")
    assert str(state.play("c7-b7").move("Kd4-d1-")) == "d4-d1"
    assert_reads_back(state)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("c7-c6xc5", "it captures on b6 and d6, and so not on c5"),
        ("c7-b7xb6", "it captures nothing, and so not on b6"),
        ("c7-c6xKb6", "there is no King on b6"),
        ("c7-b5xb6", "the piece on c7 cannot go to b5"),
    ],
)
def test_a_wrong_victim_is_an_error(text, words):
    state = bundled("brandubh").position(SANDWICH)
    with pytest.raises(IllegalMoveError, match=words):
        state.play(text)
    assert not state.why(text).legal


def test_a_larger_tafl_game():
    state = variant("hnefatafl.rules", "notation { style: tafl }").position(
        "Attackers to move; Attackers Soldier k11 j9; Attackers Soldier h10; Defenders Soldier i10; Defenders King b2"
    )
    assert state.move("j9-j10xi10").write("tafl") == "j9-j10xi10"


# ---- Transcripts


def test_a_transcript_has_capitals():
    state = bundled("othello").start()
    assert [move.write("transcript") for move in state.legal_moves()] == ["C4", "D3", "E6", "F5"]
    with pytest.raises(IllegalMoveError, match="A1 is not legal here: Black can play on C4, D3, E6 or F5"):
        state.move("A1", "transcript")
    stuck = state.game.position("Black to move; White Disc a1; Black Disc b1")
    assert stuck.move("PA").write("transcript") == stuck.move("--").write("transcript") == "pass"
