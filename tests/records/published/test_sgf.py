"""SGF, for games whose points are letters and for those whose points are names."""

import pytest

import rulelang
from rulelang import limits
from tests.records.published.samples import moves, play, read, read_one

GOOD = "(;GM[1]SZ[5];B[cc])"


def go(text):
    return read_one(text, "a.sgf")


@pytest.mark.parametrize(
    "text",
    [
        "(;FF[4]GM[1]SZ[5];B[aa];W[eb];B[])",
        "(;SZ[5:5];B[aa];W[eb];B[tt])",
        "A mail's heading (of no use)\n( ;SZ [5]\n;B\n[aa] ;W[eb]C[a \\] and (;GM[1\\];B[cc\\])];B[])\nThe end.",
        "(;SZ[5](;B[aa](;W[eb];B[])(;W[cc]AB[dd]))(;B[bb]))",
        "(;GaMe[1]SiZe[5];Black[aa];White[eb];Black[tt])",
        "(;SZ[5];C[no move];B[aa]BL[10]LB[aa:A][bb:B];W[EB];B[pass])",
    ],
)
def test_the_main_line_is_found_in_every_form_of_tree(text):
    assert moves(go(text)) == "a5 e4 pass"


def test_the_size_and_the_komi_set_options():
    assert dict(go("(;KM[6.5])").state.game.options) == {"size": 19, "komi": 6}
    assert dict(go("(;SZ[5]KM[0])").state.game.options) == {"size": 5, "komi": 0}
    assert go("(;SZ[5]KM[-3.5])").notes == ("The rules cannot take its komi of `-3.5`, and keep their own.",)


def test_tags_and_players():
    game = go("(;SZ[5]PB[a\\]b\\\\]PW[soft\\\nbreak]RE[W+R];B[aa]C[not a tag]DT[2001])")
    assert dict(game.tags) == {"SZ": "5", "PB": "a]b\\", "PW": "softbreak", "RE": "W+R", "DT": "2001"}
    assert (game.result, dict(game.players)) == ("White", {"Black": "a]b\\", "White": "softbreak"})


@pytest.mark.parametrize(
    ("written", "result"),
    [("B+3.5", "Black"), ("W+Time", "White"), ("0", "draw"), ("Void", "ongoing"), ("?", "ongoing")],
)
def test_results(written, result):
    assert go(f"(;SZ[5]RE[{written}])").result == result


@pytest.mark.parametrize(
    ("charset", "name"), [("Shift_JIS", "表ソ"), ("GB2312", "黑方"), ("ISO-8859-1", "Ñé"), ("UTF-8", "흑")]
)
def test_the_declared_character_set(charset, name):
    assert go(f"(;PB[{name}]CA[{charset}]SZ[5];B[aa])".encode(charset)).tags["PB"] == name


def test_set_up_stones():
    game = go("(;SZ[5]AB[aa:bb][ee]AW[cc];AE[ab]AB[dd]PL[W])")
    assert str(game.state) == "White to move; Black Stone a5 b4 b5 d2 e1; White Stone c3"


def test_a_handicap_leaves_white_to_move():
    assert go("(;SZ[5]HA[2]AB[bb][dd])").state.turn == "White"
    assert moves(go("(;SZ[5]HA[2]AB[bb][dd];W[cc])")) == "c3"
    assert moves(go("(;SZ[5]HA[2];B[bb];B[dd];W[cc])")) == "b4 pass d2 c3"
    assert "sets up no stones" in go("(;SZ[5]HA[2];W[cc])").notes[0]


def test_a_result_by_another_scoring_is_kept_apart():
    game = go("(;SZ[5]KM[0.5]RE[W+1.5];B[cc];W[];B[];W[])")
    assert (game.result, game.state.outcome.winner, moves(game)) == ("White", "Black", "c3 pass pass")
    assert "The file gives a win for White" in game.notes[0]


def test_a_game_may_be_taken_up_after_both_have_passed():
    game = go("(;SZ[5];B[cc];W[];B[];W[aa])")
    assert moves(game) == "c3 pass pass a5" and "before move 4" in game.notes[0]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("SZ[5];B[aa];W[aa])", "move 2, `W[aa]`, cannot be played in Go: a5 is not legal"),
        ("SZ[5];B[zz])", "`zz` is not a point of this board of 5 x 5"),
        ("SZ[5]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb])", 'forbidden as "ko"'),
        ("SZ[5];B[aa];AW[bb])", "`AW` changes the board in the middle of the game"),
        ("SZ[5]AB[aa:zz])", "`zz` is not a point"),
        ("SZ[5:7])", "Go has no board of 5 x 7"),
        ("SZ[big])", "not the size of a board"),
        ("GM[3])", "no bundled game has the GM `3`"),
        ("SZ[5];B[aa]", "has no closing `)`"),
        ("SZ[5];B[aa]C[open)", "the value of `C` has no `]`"),
        ("SZ[5];B[aa]?;W[bb])", "`?` stands outside"),
        ("SZ[5]" + "(;" * limits.VARIATION_DEPTH, "nested deeper than the limit"),
    ],
    ids=range(12),
)
def test_a_fault_spares_the_other_games(body, cause):
    before, bad, after = read(f"{GOOD}\n(;PB[First]PW[Second]{body}\n{GOOD}", "a.sgf")
    assert str(bad.error).startswith("a.sgf:2: game 2 (First - Second): ") and cause in str(bad.error)
    assert [(game.error, moves(game)) for game in (before, after)] == [(None, "c3")] * 2


def test_black_is_whoever_moves_first():
    game = go("(;GM[11]SZ[2]PB[First]RE[B+];B[a1];W[B1];B[a2])")
    assert game.state.outcome.winner == game.result == "White" and game.players["White"] == "First"
    assert not game.notes


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[11]SZ[5];B[a2];W[swap-pieces];B[c3];W[resign])",
        "(;EV[hex.ch.1]SZ[5];W[ab];B[swap];W[cc];B[resign])",
    ],
)
def test_a_swap_sets_its_option(text):
    game = go(text)
    assert game.state == play("hex", "a2 a2-b1 c3", {"size": 5, "swap": "allowed"})
    assert game.result == "White"


def test_a_swap_of_sides_moves_no_stone():
    game = go("(;GM[11]SZ[5];B[a2];W[swap-sides];W[c3])")
    assert moves(game) == "a2 c3" and "change sides" in game.notes[0]


def test_a_move_out_of_turn_needs_a_pass():
    assert "out of turn" in str(read("(;GM[11]SZ[5];B[a2];B[c3])", "a.sgf")[0].error)


@pytest.mark.parametrize(
    ("event", "colours", "title"),
    [("null", "WB", "Hex"), ("null", "BW", "Go"), ("hex", "WB", "Hex"), ("go9.1", "BW", "Go")],
)
def test_a_game_from_little_golem_is_known_without_its_gm(event, colours, title):
    text = f"(;FF[4]EV[{event}]SZ[5]SO[littlegolem];{colours[0]}[ac];{colours[1]}[bb])"
    assert read_one(text, "a.sgf").state.game.title == title


def test_a_komi_in_hundredths_is_not_taken_and_a_tie_is_not_written_as_a_win(tmp_path):
    assert go("(;SZ[5]KM[375])").notes == ("The rules cannot take its komi of `375`, and keep their own.",)
    rulelang.write_games([go("(;SZ[5]KM[0];B[cc];W[dd];B[];W[])")], tmp_path / "tie.sgf")
    assert "RE[" not in (tmp_path / "tie.sgf").read_text()
