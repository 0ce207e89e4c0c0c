"""PGN, PDN and lists, as people publish them."""

import gzip
import io
import pickle
import tracemalloc

import pytest

import rulelang
from rulelang import limits
from rulelang.records.published.reading import GameFile
from tests.records.published.samples import ENGINE, moves, play, read, read_one

OPENING = "e2-e4 e7-e5 g1-f3"
GOOD = '[Event "Good"]\n[White "Player"]\n\n1. d4 d5 1/2-1/2\n\n'
FORCED_PASS = "f5f6d3g5h5h4f7h6"  # Black has no move after these


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 *",
        "1.e4 e5 2.Nf3",
        "1. e4 1... e5 2. Nf3",
        "1 e4 1. ... e5 2 . Nf3",
        "1. e4 1…e5 2. Nf3",
        "e4 e5 Nf3",
        "1.\xa0e4\xa0e5 2.\u202fNf3",
        "1. e2-e4 e7–e5 2. Ng1-f3",
        "1. e4! e5?! 2. Nf3!! $1 $14",
        "1. e4 +- e5 = 2. Nf3+/- N ±",
        "1. e4(!) e5$2 2. Nf3",
        "{before} 1. e4 {a ( and a ;} e5 {[%clk 0:01:00]} 2. Nf3 {1-0\n\n1. d4}",
        "1. e4 ; a { to the end of the line\ne5\n% 2. Nc3\n2. Nf3",
        "1. e4 (1. d4 d5 (1... Nf6 {)} 2. c4 1-0) 2. nonsense) (1. c4) e5 2. Nf3",
        '1. e4 {quoting\n[Event "Another"]\n} e5 [#] 2. Nf3',
        'The games of 1999\n\n[Event "?"]\n1. e4 e5 2. Nf3 * {the end}\n\x1a',
        '[Event "?"] {between} [Site "?"] 1. e4 e5 2. Nf3',
        '[Event "?"]\n1. e4 e5 2. Nf3 *\n\n[White "of a game that was cut off"]\n',
    ],
)
def test_the_main_line_is_found_in_every_form_of_movetext(text):
    assert moves(read_one(text)) == OPENING


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'[Event "a \"b\" \\ ]"]', 'a "b" \\ ]'),
        ('[Event "The "big" one"]', 'The "big" one'),
        ('[Event "C:\\"]', "C:\\"),
        ('[ Event  "a" ]', "a"),
        ("[Event unquoted]", "unquoted"),
        ('[Event "two\nlines"]', "two\nlines"),
        (f'[Event "{"long" * 9000}"]', "long" * 9000),
    ],
    ids=range(7),
)
def test_tags(written, value):
    assert dict(read_one(f'{written}\n[Site "s"]\n1. e4 *').tags) == {"Event": value, "Site": "s"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    text = '[Site "São Tomé"]\n\n; a remark\n1. e4 e5\n2. Ke3'.replace("\n", line_end)
    (game,) = read(text.encode(encoding))
    assert game.tags["Site"] == "São Tomé"
    assert str(game.error).startswith("games.pgn:5: game 1: move 2 by White, `Ke3`, cannot be played in Chess: ")


def test_files_that_were_joined_keep_their_own_encodings():
    text = '[Site "Zürich"]\n1. e4 *\n'
    games = read(text.encode("utf-8-sig") + text.encode("latin-1") + text.encode("utf-8-sig"))
    assert [(game.tags["Site"], game.error) for game in games] == [("Zürich", None)] * 3


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 1-0 1. d4 d5 0-1",
        "1. e4 e5\n1. d4 d5",
        '[Event "a"]\n1. e4 e5\n[Event "b"]\n1. d4 d5',
        '[Event "a"] 1. e4 e5 *[Event "b"] 1. d4 d5',
    ],
)
def test_where_games_part(text):
    assert [(game.number, moves(game)) for game in read(text)] == [(1, "e2-e4 e7-e5"), (2, "d2-d4 d7-d5")]


def test_a_game_may_have_only_tags():
    assert [moves(game) for game in read(f'[Event "Forfeit"]\n[Result "1-0"]\n\n{GOOD}')] == ["", "d2-d4 d7-d5"]


@pytest.mark.parametrize(
    ("body", "line", "cause", "played"),
    [
        ("1. e4 e5\n2. Ke3 Nc6 1-0", 9, "move 2 by White, `Ke3`, cannot be played in Chess: Ke3 is not legal", 2),
        ("1. Nf3 e5 2. d3 e4 3. Nd2 *", 8, "Nd2 could mean Nbd2 or Nfd2", 4),
        ("1. e4 banana *", 8, "move 1 by Black, `banana`", 1),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", 8, "the game is over (Black wins (White loses: checkmate))", 4),
        ("1. e4 {open\ne5 *", 8, "the comment that starts here has no `}`", 1),
        ("1. e4 (1. d4\nd5 *", 8, "the variation that starts here has no `)`", 1),
        ("1. e4 ) e5 *", 8, "there is a stray `)`", 1),
        ('[Site "open\n1. e4 *', 8, "is not a tag", 0),
        ("1. e4 " + "(" * (limits.VARIATION_DEPTH + 1), 8, "nested deeper than the limit", 1),
        ("1. e4 " + "e" * 100_000 + " *", 8, "longer than the limit", 1),
    ],
    ids=range(10),
)
def test_a_fault_names_its_place_and_spares_the_other_games(body, line, cause, played):
    last = GOOD.replace("d5", "{closed} d5")
    before, bad, after = read(f'{GOOD}[White "First"]\n[Black "Second"]\n{body}\n\n{last}')
    assert isinstance(bad.error, rulelang.RecordError)
    assert str(bad.error).startswith(f"games.pgn:{line}: game 2 (First - Second): ")
    assert cause in str(bad.error)
    assert len(bad.state.history) == played
    assert [(game.error, moves(game)) for game in (before, after)] == [(None, "d2-d4 d7-d5")] * 2


def test_a_bad_position_is_named():
    (game,) = read('[FEN "8/8 w - - 0 1"]\n*')
    assert game.state is None and "its FEN `8/8 w - - 0 1` cannot be read" in str(game.error)


def test_an_error_has_no_control_characters():
    (game,) = read('[White "\x1b[2J"]\n1. e4\x1b5 *')
    assert str(game.error).isprintable()


def test_a_set_up_position():
    game = read_one('[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 3 40"]\n40... Kf7 41. 0-0-0 *')
    assert game.start.turn == "Black"
    assert game.state.write("fen") == "8/5k2/8/8/8/8/8/2KR4 b - - 5 41"


@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("a.pgn", "1. e4 1-0", "White"),
        ("a.pgn", "1. e4 ½–½", "draw"),
        ("a.pgn", '[Result "0-1"] 1. e4', "Black"),
        ("a.pgn", '[Result "-/+"] 1. e4', "Black"),
        ("a.pgn", "1. e4 *", "ongoing"),
        ("a.pgn", "1. f3 e5 2. g4 Qh4", "Black"),
        ("a.pgn", '[Result "21-43"] 1. F5 D6', "White"),
        ("a.pgn", "1. F5 D6 33-31", "Black"),
        ("a.pdn", "1. 32-28 2-0", "White"),
        ("a.pdn", "1. 32-28 1-1", "draw"),
        ("a.pdn", "1. 32-28 0-2", "Black"),
        ("a.pdn", "1. 32-28 0-0", "ongoing"),
        ("a.pdn", "1. 11-15 1-0", "Black"),
    ],
)
def test_results(name, text, result):
    assert read_one(text, name).result == result


def test_the_files_result_is_kept_apart_from_the_rules():
    game = read_one("1. f3 e5 2. g4 Qh4# 1-0")
    assert (game.result, game.state.outcome.winner) == ("White", "Black")
    assert game.notes == (
        "The file gives a win for White, and the rules another result (Black wins (White loses: checkmate)).",
    )


def test_a_game_goes_on_past_a_draw_that_nobody_claimed():
    game = read_one("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. e4 1-0")
    assert game.state == play("chess", "Nf3 Nf6 e4") and game.state.outcome is None
    assert len(game.state.history) == 11
    assert game.notes == ("The rules end the game before move 5 (Draw: repetition), but it goes on.",)


def test_a_draw_of_the_position_itself_is_final():
    (game,) = read('[FEN "4k3/8/8/8/8/8/8/4K3 w - - 0 1"][RuleOptions "dead_position=draw"] 1. Kd1 *')
    assert "the game is over (Draw: dead position)" in str(game.error)


@pytest.mark.parametrize(
    "text",
    ["1. 32-28 19-23 2. 28x19 14x23", "1.32 - 28 19- 23 2.28 x 19* 14x23 *", "1. 32-28! 19-23(?) % a\n2. 28:19 14×23"],
)
def test_forms_of_numbered_moves(text):
    assert read_one(text, "a.pdn").state == play("international", "32-28 19-23 28x19 14x23")


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.pgn", '[Variant "From Position"] 1. e4', "Chess"),
        ("a.pgn", '[Variant "crazyhouse"] 1. e4', "Crazyhouse"),
        ("a.pgn", "1. e4 d5 2. exd5 Qxd5 3. P@e4", "Crazyhouse"),
        ("a.pgn", "1. F5 D6", "Othello"),
        ("a.pgn", "1. 32-28 19-23", "International draughts"),
        ("a.pdn", '[GameType "21,B,8,8,N1,0"] *', "English draughts"),
        ("a.pdn", "1. 11-15 24-20", "English draughts"),
        ("a.pdn", "1. c3-d4 d6-e5", "Russian draughts"),
        ("a.pdn", '[FEN "W:W22:B11"] 1. c3-d4', "Russian draughts"),
        ("a.pdn", '[FEN "?:W22,32:B11"] *', "English draughts"),
        ("a.pdn", '[FEN "W:W22,33:B11"] *', "International draughts"),
        ("a.pdn", '[GameType "30"] 1. a3-a4', "Turkish draughts"),
        ("a.txt", "1. d1-c1 d3-c3", "Brandubh"),
        ("a.txt", "1. e4 e5", "Chess"),
        ("no suffix", '[GameType "20"] 1. 32-28 0-0', "International draughts"),
    ],
)
def test_the_file_says_which_game_it_holds(name, text, title):
    assert read_one(text, name).state.game.title == title


def test_a_variant_that_was_guessed_does_not_stand_for_its_base():
    games = read("1. e4 d5 2. exd5 Qxd5 3. P@e4 * 1. e4 *")
    assert [game.state.game.title for game in games] == ["Crazyhouse", "Chess"]


def test_a_missed_capture_is_not_excused_by_a_game_that_numbers_its_squares():
    text = '[FEN "W:Wa1,d6:Bh8,b8"] 1. a1-b2 h8-g7 2. b2-c3 b8-a7 3. c3-b4 g7-f6 4. b4-a5 f6-e5 5. d6-e7 *'
    assert read_one(text, "a.pdn", "english").state.turn == "Black"
    (game,) = read(text, "a.pdn")
    assert "cannot be played in Russian draughts" in str(game.error) and "must capture" in str(game.error)


@pytest.mark.parametrize("tag", ['Variant "Atomic"', 'GameType "26"'])
def test_a_game_that_is_not_bundled_is_refused_unless_its_rules_are_given(tag):
    (game,) = read(f"[{tag}] 1. e4 *")
    assert game.state is None and "no bundled game has the" in str(game.error) and "--game" in str(game.error)
    assert moves(read_one(f"[{tag}] 1. e4 *", game="chess")) == "e2-e4"


def test_a_doubtful_variant_is_noted():
    assert "`Antidraughts`" in read_one('[GameType "20"][Variant "Antidraughts"] *', "a.pdn").notes[0]


def test_a_game_with_no_notation_reads_its_own_texts():
    assert moves(read_one("1. c2-c3 c4xc2", game="felli")) == "c2-c3 c4xc2"


@pytest.mark.parametrize(
    "text",
    ["f5d6c3\nF5F6E6\n", "F5 D6 C3\r\nf5 f6 e6", "# Openings\nf5d6c3 33-31\n\nf5,f6,e6", "f5\nd6\nc3\n\nf5f6 e6"],
)
def test_transcripts(text):
    assert [game.state for game in read(text, "a.txt")] == [play("othello", "f5 d6 c3"), play("othello", "f5 f6 e6")]


@pytest.mark.parametrize("written", ["", "pa", "--", " pass "])
def test_a_forced_pass_may_be_written_or_not(written):
    assert moves(read_one(f"{FORCED_PASS}{written}e7", "a.txt")).split()[-3:] == ["h6", "pass", "e7"]


def test_a_fault_in_a_transcript_names_its_move():
    bad, good = read("f5d6a1c3\nf5d6", "a.txt")
    assert "a.txt:1: game 1: move 3 by Black, `a1`" in str(bad.error) and good.error is None


def test_open_files_of_any_kind(tmp_path):
    path = tmp_path / "a.pdn.gz"
    path.write_bytes(gzip.compress(b"1. 32-28 0-0"))
    for mode in "rb", "rt":
        with gzip.open(path, mode) as file:
            assert [moves(game) for game in rulelang.read_games(file, engine=ENGINE)] == ["d4-e5"]
    with pytest.raises(rulelang.RecordError, match="not a text file"):
        list(rulelang.read_games(path))


def test_a_game_can_be_sent_to_another_process():
    (game,) = read('[White "Player"] 1. e4 e4')
    again = pickle.loads(pickle.dumps(game))
    assert (again.state, again.tags, str(again.error)) == (game.state, game.tags, str(game.error))


def test_what_is_no_file_of_games(tmp_path):
    assert read("") == []
    with pytest.raises(rulelang.RecordError, match="holds no games"):
        read("Nothing here.")
    with pytest.raises(rulelang.RecordError, match="load_record"):
        read("record: 1\ngame: felli\nmoves: []\nresult: ongoing\n")
    with pytest.raises(rulelang.RecordError, match="no such file"):
        rulelang.read_games(tmp_path / "missing.pgn")
    with pytest.raises(rulelang.UsageError, match="path or an open file"):
        rulelang.read_games(7)


class Endless(io.RawIOBase):
    """Games on one line, without end."""

    def __init__(self, game):
        self.game = game
        self.given = 0

    def read(self, size):
        self.given += 1
        return self.game


@pytest.mark.parametrize("game", [b'[Event "a"] 1. e4 {%s} e5 * ', b"(;GM[1];B[aa]C[%s])"])
def test_a_file_is_read_in_constant_memory(game):
    file = Endless(game % (b"words " * 2000))
    entries = GameFile(file, "<file>").list_entries()
    tracemalloc.start()
    try:
        assert all(next(entries).fault is None for _ in range(500))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert file.given < 530 and peak < 1_000_000


def test_a_double_forfeit_is_no_castling():
    opening = '[Result "0-0"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 '
    assert len(read_one(opening + "0-0").state.history) == 6
    assert len(read_one(opening + "4. 0-0 0-0").state.history) == len(read_one(opening + "4. 0-0 *").state.history) == 7


def test_two_results_that_differ_get_a_note():
    game = read_one('[Result "1-0"]\n1. e4 e5 0-1')
    assert (game.result, game.notes) == ("White", ("Its Result is 1-0, but its moves end with 0-1.",))


@pytest.mark.parametrize(
    ("text", "name", "place"),
    [
        ("1. e4 e5 Nf3 Nc6 Bb5 a6 Bb7 *", "a.pgn", "move 4 by White, `Bb7`"),
        ("1. e4 1... e5 Nf3 Nc5 *", "a.pgn", "move 2 by Black, `Nc5`"),
        ("f5d6c3d3c", "a.txt", "move 5 by Black, `c`, cannot be played in Othello"),
    ],
)
def test_an_error_counts_the_moves_that_have_no_numbers(text, name, place):
    assert place in str(read(text, name)[0].error)
