"""Random games agree with other people's programs, in every legal move, what it does, and the result."""

import pytest

import rulelang
from tests.games import peers_by_text as by_text
from tests.games.conftest import interpreter_is_slow
from tests.games.lockstep import play_together
from tests.games.peers import OpenSpiel, PyDraughts, PythonChess

# OpenSpiel draws Lines of Action when a position occurs for the second time; the bundled game waits for the third.
SOONER_DRAWN = """rulelang 1
game "Lines of Action, as in OpenSpiel" extends "lines_of_action"
replace draw "repetition" when occurrences >= 2
"""

# Random play from the start seldom castles or captures en passant. These positions are ripe for it.
RIPE = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "4k3/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/4K3 w - - 0 1",
]


def seeds(engine, interpreter, native):
    """Each engine plays games of its own, as many as it has time for."""
    return range(interpreter) if engine == "interpreter" else range(interpreter, interpreter + native)


@interpreter_is_slow
def test_chess_agrees_with_python_chess(engine):
    start = rulelang.load("chess", engine=engine).start()
    for seed in seeds(engine, 1, 3):
        play_together(start, PythonChess(), seed, plies=60 if engine == "interpreter" else 2000)


@pytest.mark.parametrize("fen", RIPE)
def test_castling_en_passant_and_promotion_agree_with_python_chess(fen, engine):
    start = rulelang.load("chess", engine=engine).position(PythonChess(fen).position())
    for seed in seeds(engine, 2, 10):
        play_together(start, PythonChess(fen), seed, plies=12)


@pytest.mark.parametrize(
    ("fen", "reasons"),
    [
        ("k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", {"checkmate", "stalemate", "fifty moves"}),
        ("k7/p1p1p1p1/P1P1P1P1/8/8/p1p1p1p1/P1P1P1P1/K7 w - - 0 1", {"repetition"}),
    ],
)
@interpreter_is_slow
def test_the_endings_of_chess_agree_with_python_chess(fen, reasons, engine):
    start = rulelang.load("chess", engine=engine).position(PythonChess(fen).position())
    assert reasons <= {play_together(start, PythonChess(fen), seed).outcome.reason for seed in range(12)}


@pytest.mark.parametrize("name", ["international", "russian"])
@interpreter_is_slow
def test_draughts_agrees_with_py_draughts(name, engine):
    start = rulelang.load(name, engine=engine).start()
    ends = [play_together(start, PyDraughts(name), seed).outcome for seed in seeds(engine, 10, 25)]
    assert {outcome.winner for outcome in ends} >= {"White", "Black"}


@pytest.mark.parametrize(("name", "games"), [("breakthrough", 3), ("connect4", 30), ("othello", 6), ("hex", 1)])
@interpreter_is_slow
def test_games_agree_with_open_spiel(name, games, engine):
    start = rulelang.load(name, engine=engine).start()
    for seed in seeds(engine, games, 2 * games):
        assert play_together(start, OpenSpiel(name), seed).outcome


@interpreter_is_slow
def test_lines_of_action_agrees_with_open_spiel_but_for_its_sooner_draw(engine):
    start = rulelang.loads(SOONER_DRAWN, engine=engine).start()
    for seed in seeds(engine, 1, 2):
        assert play_together(start, OpenSpiel("lines_of_action"), seed).outcome


def test_crazyhouse_agrees_with_python_chess():
    start = rulelang.load("crazyhouse", engine="native").start()
    games = [by_text.play_by_text(start, by_text.Crazyhouse(), seed, plies=200) for seed in range(2)]
    assert any("@" in str(move) for game in games for move in game.history)


@pytest.mark.parametrize(
    ("name", "options", "make_peer", "reasons"),
    [
        ("go", {"size": 4}, lambda: by_text.SpielGo(4), {"more area", "komi"}),
        ("hex", {"size": 3, "swap": "allowed"}, lambda: by_text.SpielHex(3), {"connected"}),
        (
            "havannah",
            {"size": 4},
            lambda: by_text.Spiel("havannah", ("White", "Black"), board_size=4),
            {"bridge", "fork", "ring"},
        ),
    ],
    ids=["go", "hex", "havannah"],
)
def test_placing_games_agree_with_open_spiel(name, options, make_peer, reasons, engine):
    start = rulelang.load(name, options, engine=engine).start()
    assert reasons <= {by_text.play_by_text(start, make_peer(), seed).outcome.reason for seed in range(25)}


@pytest.mark.parametrize(("name", "peer"), [("shogi", by_text.SpielShogi), ("xiangqi", by_text.SpielXiangqi)])
def test_shogi_and_xiangqi_agree_with_open_spiel(name, peer):
    start = rulelang.load(name, engine="native").start()
    assert sum(len(by_text.play_by_text(start, peer(), seed, plies=200).history) for seed in range(2)) > 200
