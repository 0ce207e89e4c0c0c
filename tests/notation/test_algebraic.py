"""SAN, UCI and FEN, as people type them and in games that are not chess."""

import pickle

import pytest

import rulelang
from rulelang import AmbiguousMoveError, IllegalMoveError, PositionError, UnreadableMoveError, UsageError
from rulelang.game.inner import history_of, read_state, write_start
from tests.notation.variants import assert_reads_back, bundled, variant, walk

BUSY = "r3k3/1P6/8/3pP3/8/1p6/2P5/RN2KBNR w KQq d6 0 20"
PINNED = "4k3/4r3/8/8/8/8/4N3/1N2K2R w K - 0 1"


def busy():
    return bundled("chess").position(BUSY)


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        ("g1-f3", ["Nf3", "Ngf3", "N1f3", "Ng1f3", "Ng1-f3", "nf3", "♘f3", "Nf3!?", " 'Nf3+' ", "Ｎｆ３"]),
        ("e5xd6", ["exd6", "ed6", "exd6 e.p.", "exd6ep", "e5d6", "e:d6", "e×d6"]),
        ("b7-b8=Queen", ["b8=Q", "b8Q", "b8=q", "b8(Q)", "b8/Q", "b7b8q", "b8=Q+"]),
        ("b7xa8=Bishop", ["bxa8=B", "bxa8B", "b7a8b"]),
        ("c2xb3", ["cxb3", "c2b3"]),
        ("f1-c4", ["Bc4"]),
        ("c2-c4", ["c4", "Pc4"]),
    ],
)
def test_spellings_of_a_move(meant, texts):
    state = busy()
    assert {str(state.move(text)) for text in texts} == {meant}


def test_spellings_of_castling():
    state = bundled("chess").position("4k3/8/8/8/8/8/8/R3K2R w KQ -")
    assert {str(state.move(text)) for text in ("O-O", "0-0", "OO", "o-o", "O–O", "e1g1", "e1h1")} == {"e1-g1"}
    assert {str(state.move(text)) for text in ("O-O-O", "0-0-0", "e1c1", "e1a1")} == {"e1-c1"}
    with pytest.raises(IllegalMoveError):
        state.move("e1-h1")


@pytest.mark.parametrize(
    ("fen", "text", "error", "words"),
    [
        (PINNED, "Nd4", IllegalMoveError, 'Nd4 is not legal here: the Knight on e2 may not go to d4: "leaves the King'),
        (PINNED, "Nb5", IllegalMoveError, "no White Knight can go to b5"),
        (PINNED, "Ngf3", IllegalMoveError, "White has no Knight on file g"),
        (PINNED, "Qd1", IllegalMoveError, "White has no Queen"),
        (PINNED, "Nxc3", IllegalMoveError, "there is nothing to capture on c3"),
        (PINNED, "Nc3=Q", IllegalMoveError, "the Knight cannot become a Queen on c3"),
        (PINNED, "O-O-O", IllegalMoveError, "White has no right to castle long"),
        (PINNED, "N@f3", IllegalMoveError, "no Knight is ever put on the board"),
        (PINNED, "--", IllegalMoveError, "White may not pass"),
        (PINNED, "Zf3", UnreadableMoveError, "no piece has the letter Z; the letters are K (King), Q (Queen)"),
        (PINNED, "Ni3", UnreadableMoveError, "the board has no site i3"),
        (PINNED, "Nic3", UnreadableMoveError, "the board has no file i"),
        (BUSY, "O-O", IllegalMoveError, "White cannot castle short in this position"),
        (BUSY, "b3", IllegalMoveError, "a Pawn that captures is written with the file that it leaves"),
        (BUSY, "b8", AmbiguousMoveError, "b8 could mean b8=B, b8=N, b8=Q+ or b8=R+"),
    ],
)
def test_a_refusal_gives_its_cause_and_why_agrees(fen, text, error, words):
    state = bundled("chess").position(fen)
    with pytest.raises(error) as refusal:
        state.play(text)
    assert words in str(refusal.value)
    if error is not UnreadableMoveError:
        answer = state.why(text)
        assert not answer.legal
        assert str(answer).startswith(text)


def test_why_follows_the_piece_that_was_meant():
    state = bundled("chess").position(PINNED)
    assert "leaves the King in check" in str(state.why("Nd4"))
    assert state.why("Nc3").reasons == state.why("b1-c3").reasons
    assert "f1 holds a White Bishop" in busy().why("O-O").reasons[0].message


def test_a_finished_game_refuses_a_standard_move_for_that_reason():
    state = bundled("chess").position("R5k1/5ppp/8/8/8/8/8/4K3 b")
    with pytest.raises(IllegalMoveError, match="Kh8 is not legal, because the game is over"):
        state.play("Kh8")
    assert "the game is over" in state.why("Qh8").reasons[0].message


def test_a_usual_text_keeps_its_meaning():
    promoting = bundled("chess").position("8/4P3/8/8/8/8/8/k1K5 w")
    assert str(promoting.move("e7e8=K")) == "e7-e8=Knight"
    crazyhouse = bundled("crazyhouse")
    one, two = (crazyhouse.position(f"4k3/8/8/8/8/8/4P3/4K3[{pocket}] w") for pocket in ("N", "NB"))
    assert [str(one.move("e4")), str(one.move("e4", "san")), str(two.move("e4"))] == ["Knight@e4", "e2-e4", "e2-e4"]
    assert [str(two.move(text)) for text in ("b@e4", "B@e4", "N@e4")] == ["Bishop@e4", "Bishop@e4", "Knight@e4"]
    with pytest.raises(AmbiguousMoveError, match="e5 could mean Bishop@e5 or Knight@e5"):
        two.move("e5")
    with pytest.raises(IllegalMoveError, match="no White Pawn can go to e5"):
        one.move("e5", "san")
    with pytest.raises(IllegalMoveError, match="White has no Pawn in reserve"):
        one.move("@e5")


# ---- FEN


@pytest.mark.parametrize(
    ("name", "typed", "written"),
    [
        ("chess", "4k3/8/8/8/8/8/8/4K2R", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"),
        ("chess", '[FEN "4k3/8/8/8/8/8/8/4K2R  b K -"]\r\n', "4k3/8/8/8/8/8/8/4K2R b K - 0 1"),
        ("chess", "\ufeff“4k3/8/8/8/8/8/8/4K2R\xa0W H - 3 0”", "4k3/8/8/8/8/8/8/4K2R w K - 3 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R~[] w", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K2R~/pPQ w", "4k3/8/8/8/8/8/8/4K2R~[QPp] w - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[-] b", "4k3/8/8/8/8/8/8/4K3[] b - - 0 1"),
    ],
)
def test_spellings_of_a_fen(name, typed, written):
    assert bundled(name).position(typed).write("fen") == written


@pytest.mark.parametrize(
    ("fen", "column", "words"),
    [
        ("8/8 w", 1, "board, the text has 2 ranks, and the game has 8"),
        ("8/8/8/8/8/8/8K/8 w", 13, "board, rank 2 has 9 squares, and needs 8"),
        ("8/8/8/8/8/8/8/7z w", 16, "board, no piece has the letter `z`"),
        ("8/8/8/8/8/8/8/8[Q] w", 17, "pockets, there is a Queen, which this game never has in reserve"),
        ("8/8/8/8/8/8/8/8 x", 17, "side to move, `x` is neither `w` nor `b`"),
        ("8/8/8/8/8/8/8/8 w Kx", 20, "castling rights, `x` is no right to castle"),
        ("8/8/8/8/8/8/8/8 w - e9", 21, "en passant square, `e9` is no site"),
        ("8/8/8/8/8/8/8/8 w - e6", 21, "en passant square, no piece of the player who has just moved"),
        ("8/8/4p3/8/8/8/8/8 w - e6", 23, "en passant square, e6 is not empty"),
        ("8/8/8/8/8/8/8/8 w - - -1", 23, "halfmove clock, a number from 0 to 65535"),
        ("8/8/8/8/8/8/8/8 w - - 0 99999999999", 25, "move number, a number from 0 to 65535"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 +0+0", 27, "more than six fields"),
    ],
)
def test_a_faulty_fen_names_its_field(fen, column, words):
    with pytest.raises(PositionError) as refusal:
        bundled("chess").position(fen)
    assert str(refusal.value).startswith(f"<position>:1:{column}: error: in the FEN's ")
    assert words in str(refusal.value)


def test_the_clock_counts_for_the_fifty_move_rule():
    state = bundled("chess").position("4k3/8/8/8/8/8/P7/R3K3 w - - 98 80")
    assert state.play("Rb1").play("Kd8").outcome.reason == "fifty moves"
    assert state.play("a3").play("Kd8").write("fen") == "3k4/8/8/8/8/P7/8/R3K3 w - - 1 81"
    assert pickle.loads(pickle.dumps(state)).write("fen").endswith(" 98 80")


@pytest.mark.parametrize(("name", "fen"), [("chess", BUSY), ("english", "W:WK1:BK32:H7:F30")])
def test_the_text_of_a_first_state_keeps_its_counts(name, fen):
    game = bundled(name)
    state = game.position(fen)
    assert history_of(read_state(game, write_start(state))) == history_of(state) != history_of(game.start())
    assert write_start(game.start()) == str(game.start())


@pytest.mark.parametrize(
    ("name", "notation", "words"),
    [
        ("chess", "sam", "there is no notation `sam`; did you mean `san`?"),
        ("chess", "fen", "`fen` is no notation of moves; this game's moves can be written in `san` or `uci`"),
        ("chess", None, "a notation is named by a text"),
        ("felli", "san", "Felli has no notation `san`: to give it that, add `notation { style: san }`"),
        ("ur", "san", "two players without dice"),
    ],
)
def test_a_notation_that_the_game_lacks(name, notation, words):
    with pytest.raises(UsageError) as refusal:
        bundled(name).start().legal_moves()[0].write(notation)
    assert words in str(refusal.value)


def test_a_fen_for_a_game_that_has_none():
    with pytest.raises(PositionError, match="this looks like a FEN, but Felli has no notation `fen`"):
        bundled("felli").position(BUSY)
    with pytest.raises(UsageError, match="`san` is no notation of positions"):
        busy().write("san")


# ---- Variants


@pytest.mark.parametrize(
    ("base", "entries", "ranks"),
    [
        ("capablanca", "plain: Pawn; check: in_check", "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR"),
        ("los_alamos", "plain: Pawn", "rnqknr/pppppp/6/6/PPPPPP/RNQKNR"),
        ("atomic", "plain: Pawn; check: checked", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        ("antichess", "plain: Pawn", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        ("racing_kings", "", "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ"),
        ("shatranj", 'plain: Baidaq; letters: Baidaq "P"', "raisfiar/pppppppp/8/8/8/8/PPPPPPPP/RAISFIAR"),
    ],
)
def test_a_game_gets_its_notations_from_one_line(base, entries, ranks):
    game = variant(f"{base}.rules", f"notation {{ style: san; {entries} }}".replace(";  }", " }"))
    assert game.start().write("fen") == f"{ranks} w - - 0 1"
    for state, move in walk(game.start(), 2):
        assert state.move(move.write("san")) == state.move(move.write("uci")) == move
        assert game.position(state.write("fen")).pieces == state.pieces


def test_a_board_of_more_than_nine_files_and_ranks():
    game = variant("chess", "board { grid 12 x 12 }")
    state = game.position("R10k/1P10/12/12/12/12/12/12/12/12/R11/11K b")
    assert [move.write("san") for move in state.legal_moves()] == ["Kk11", "Kl11"]
    state = state.play("Kk11")
    texts = {move.write("san") for move in state.legal_moves()}
    assert {"R12a10", "R2a10", "b12=Q", "Rk2+"} <= texts
    assert str(state.move("b11b12n")) == "b11-b12=Knight"


def test_castling_with_other_partners():
    game = variant("chess", "replace mark castling: Rook")
    state = game.position("4k3/8/8/8/8/8/8/RR2K2R w KB -")
    assert state.marks["castling"] == {"b1", "h1"}
    assert state.write("fen").split()[2] == "KB"
    assert str(state.move("O-O-O")) == "e1-c1"


def test_a_mark_on_the_site_that_was_passed():
    lines = """
        site mark passed
        piece Pawn {
          replace move double_step when mover in pawn_row: ahead -> empty then set passed to mover then ahead -> empty
          replace move en_passant: sideways -> take enemy Pawn -> ahead -> empty in passed
        }
        notation { en_passant: passed }"""
    state = variant("chess", lines).position("4k3/3p4/8/4P3/8/8/8/4K3 b").play("d5")
    assert state.write("fen").split()[3] == "d6"
    assert_reads_back(state)


def test_moves_that_san_cannot_tell_apart_keep_their_usual_texts():
    lines = "neutral piece Duck\nturn: pass | (usual then try (require mover in Pawn then place Duck on a4 h4))"
    state = variant("chess", lines).position("4k3/8/8/3D4/8/8/P7/7K w")
    texts = [move.write("san") for move in state.legal_moves()]
    assert texts == ["--", "a2-a3/a4", "a2-a3/h4", "a4", "Kg1", "Kg2", "Kh2"]
    assert_reads_back(state)
    with pytest.raises(AmbiguousMoveError, match="a3 could mean a2-a3/a4 or a2-a3/h4"):
        state.move("a3")


def test_pawns_that_step_diagonally_and_need_not_promote():
    lines = """piece Pawn {
      replace move play: forward diagonal -> empty | ahead -> take enemy
      replace rule promote when mover in edge(forward): become (Queen | Pawn)
    }"""
    state = variant("chess", lines).position("8/P7/7k/8/8/2p5/2P1P3/7K w")
    texts = {move.write("san") for move in state.legal_moves() if move.kind == "Pawn"}
    assert texts == {"ab8", "ab8=Q", "cb3", "cxc3", "cd3", "ed3", "ef3"}
    assert str(state.move("f3")) == "e2-f3"
    assert_reads_back(state)


def test_black_may_move_first():
    state = variant("chess", "setup Black to move").start()
    numbers = []
    for text in "e5", "e4", "Nf6":
        state = state.game.position(state.play(text).write("fen"))
        numbers.append(state.write("fen").split()[-1])
    assert numbers == ["2", "2", "3"]


@pytest.mark.parametrize("engine", ["interpreter", "native"])
@pytest.mark.parametrize("forbid", ['forbid "exposed" when check', ""], ids=["a rule asks too", "no rule asks"])
def test_either_engine_knows_a_check(engine, forbid):
    rules = f"""rulelang 1; game "Kings"; players White, Black; board {{ grid 4 x 4 }}
        piece King {{ move play: any -> (empty | take enemy) }}
        piece Rook {{ move play: orthogonal -> empty* -> (empty | take enemy) }}
        setup White: King a1, Rook b1
        setup Black: King d4
        let check: own King in their (play from own)
        turn: play
        {forbid}
        draw "over" when stuck
        notation {{ style: san; check: check }}"""
    start = rulelang.loads(rules, engine=engine).start()
    assert [start.move(text).write("san") for text in ("Rb4", "Rb3", "Rd1")] == ["Rb4+", "Rb3", "Rd1+"]
