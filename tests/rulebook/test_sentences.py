"""The sentences that the usual patterns get, and the shape of a rulebook."""

import pytest

from tests.check.fragments import rules
from tests.rulebook.books import extend, list_entries, load_rules, read, write


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("forward orthogonal -> empty", "Move one space straight forward, to an empty space."),
        ("diagonal -> empty+", "Slide diagonally over one or more empty spaces, without passing any piece."),
        (
            "(diagonal | forward orthogonal) -> (empty | take enemy) not in a1 b1",
            "Move one space straight forward, or diagonally, to an empty space or an enemy piece (capturing it), "
            "but never on a1 or b1.",
        ),
        (
            "sideways -> take enemy Man -> empty",
            "Jump sideways over an enemy Man (capturing it), "
            "from the space just before it to the empty space just beyond.",
        ),
        (
            "leap(2, 1) -> empty",
            "Leap 2 spaces along a row or column and 1 to either side, over anything, to an empty space.",
        ),
        (
            "north -> own{2} -> empty",
            "Move 3 spaces northwards, passing only friendly pieces, to an empty space.",
        ),
        (
            "every any -> (flip enemy)+ -> own",
            "Turn to your colour every unbroken line of enemy pieces that starts next to the moving piece, "
            "in any direction, and has a friendly piece just beyond it (at least one).",
        ),
    ],
)
def test_a_move_gets_its_sentence(move, sentence):
    (piece, entry) = list_entries(write(rules(f"piece Man {{ move step: {move} }}")), "pieces")
    assert (piece.name, entry.name, entry.text) == ("Man", "step", sentence)


@pytest.mark.parametrize(
    ("condition", "sentence"),
    [
        ("in_a_row(4)", "you have 4 pieces in an unbroken line, in any direction"),
        ("own in edge(forward)", "you have a piece on the far row"),
        ("their (own in edge(forward))", "the opponent has a piece on the row nearest to you"),
        ("not (count(own) > 2 or enemy Man)", "you have at most 2 pieces and the opponent has no Man"),
        ("not count(empty) = 3", "the number of empty spaces is not equal to 3"),
        ("since(step) >= 9", "at least 9 moves in a row have not used “step”"),
    ],
)
def test_an_ending_gets_its_sentence(condition, sentence):
    assert f"won: You win if {sentence}." in read(rules(f'win "won" when {condition}')).splitlines()


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({}, "On your turn, make the move “jumps”, “swoop” or “step”."),
        ({"capture": "forced"}, "you must make the move “jumps” or “swoop”; only if you cannot, make the move “step”."),
        ({}, "jumps: Make the move “jump” (you may repeat this with the same piece, and stop when you like)."),
        ({"chain": "complete"}, "(you must repeat this with the same piece for as long as you can)."),
        ({"chain": "single"}, "jumps: Make the move “jump”.\n"),
        ({"king_jumps": "any"}, "jump: Move in any direction over any number of empty spaces (or none), jump over"),
        ({"loops": "inner"}, "a4 (westwards) and d1 (southwards)"),
        ({"first": "Black"}, "Take turns in this order: Black, White."),
        ({"repetitions": 5}, "has arisen at least 5 times."),
        ({}, "Captured pieces stay on the board until the move is over."),
    ],
)
def test_suradama_follows_its_options(options, sentence):
    assert sentence in read(load_rules("suradama", **options))


def test_what_pieces_share_is_said_once():
    text = read(load_rules("doushouqi"))
    assert text.count("Move one space horizontally or vertically") == 2  # the Rat may enter the lakes
    assert "Wolf: Rank: 3. Its moves are the same as for Cat." in text


def test_a_name_with_two_meanings_gets_two_definitions():
    text = read(rules("move go_by(way): (way -> empty) by own\nturn: go_by(north) | go_by(east)"))
    assert "make the move “go by” or “go by 2”." in text
    assert "go by 2: Using a friendly piece as the moving piece, move one space eastwards, to an empty space." in text


def test_names_that_translate_alike_are_told_apart():
    game = extend("felli", "piece Pawn like Man\nsetup White: usual, Pawn c3")
    names = [entry.name for entry in list_entries(write(game, "es"), "pieces") if not entry.name.islower()]
    assert names == ["Peón (Man)", "Dama", "Peón (Pawn)"]


def test_words_run_together_except_within_a_name():
    game = rules('counter hand\nwin "won" when count(own) = hand + count(enemy)\nwords pt { hand "saco de o {name}" }')
    assert "o seu contador “saco de o {name}”" in read(game, "pt")
    assert "es igual al número de piezas rivales" in read(rules('win "won" when count(own) = count(enemy)'), "es")


def test_a_long_chain_of_names_is_described():
    lets = "".join(f"let v_{depth + 1}: it can any -> v_{depth}* -> empty\n" for depth in range(15))
    assert read(rules(f'let v_0: it\n{lets}win "won" when own where v_15')).count("one can") == 15


def test_lines_that_add_to_a_grid_do_not_deny_it():
    book = read(extend("alquerque", ""))
    assert "only these straight lines join spaces" in book
    assert "no step where there is no line" not in book
