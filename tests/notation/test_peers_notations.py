"""python-chess and py-draughts read what rulelang writes, and the other way round."""

import random
import re

import chess
import chess.variant
import draughts
import pytest

import rulelang
from tests.notation.variants import bundled, variant

BOARDS = {"chess": chess.Board, "crazyhouse": chess.variant.CrazyhouseBoard}
DRAUGHTS = {
    "international": draughts.StandardBoard,
    "russian": draughts.RussianBoard,
    "english": draughts.AmericanBoard,
}


def assert_agree(state, board, moves):
    fen = board.fen()
    assert state.write("fen") == fen
    read = state.game.position(board.fen(en_passant="fen"))
    assert (read, read.write("fen")) == (state, fen)
    for theirs in moves:
        move = state.move(board.san(theirs), "san")
        assert (move.write("san"), move.write("uci")) == (board.san(theirs), theirs.uci())
        assert state.move(theirs.uci()) == state.move(board.lan(theirs), "san") == move


def play_chess(game, board, seed, plies, sample):
    chance = random.Random(seed)
    state = game.start()
    while board.ply() < plies and not state.outcome:
        legal = list(board.legal_moves)
        moves = chance.sample(legal, min(sample, len(legal)))
        assert_agree(state, board, moves)
        state = state.play(moves[0].uci())
        board.push(moves[0])
    assert state.write("fen") == board.fen()


@pytest.mark.parametrize("name", BOARDS)
def test_a_random_game_is_written_as_python_chess_writes_it(name):
    play_chess(bundled(name), BOARDS[name](), seed=1, plies=6, sample=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_many_random_games_are_written_as_python_chess_writes_them(name):
    for seed in range(20):
        play_chess(rulelang.load(name), BOARDS[name](), seed, plies=300, sample=8)


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("chess", "n3k3/1P6/8/3pP3/8/8/P7/R3K3 w Q d6 0 20"),  # castling, en passant and promotion
        ("chess", "4k2r/7p/8/8/8/8/6p1/K6N b k - 7 31"),
        ("chess", "8/8/8/8/k2Pp2Q/8/8/3K4 b - d3 0 1"),  # the capture in passing would expose the king
        ("chess", "7k/8/8/1N6/8/8/8/KN1N4 w - - 0 1"),  # by file, by rank and by both
        ("chess", "4k3/4r3/8/8/8/8/4N3/1N2K3 w - - 0 1"),  # a pinned rival needs no telling apart
        ("chess", "5k2/8/8/8/8/8/8/4K2R w K - 0 1"),  # castling gives check
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1"),  # mate
        ("chess", "4k3/8/8/8/8/8/8/3K3R w KQkq - 0 1"),  # rights that the pieces rule out
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K2q~4[NPq] w - - 3 40"),
    ],
)
def test_every_move_of_a_position_is_written_as_python_chess_writes_it(name, fen):
    board = BOARDS[name](fen)
    state = bundled(name).position(fen)
    assert len(state.legal_moves()) == board.legal_moves.count()
    assert_agree(state, board, board.legal_moves)


def in_numbers(board, text):
    """py-draughts takes a single move only by its numbers."""
    return re.sub("[a-h][1-8]", lambda found: str(board.SQUARE_NAMES.index(found[0]) + 1), text).replace(":", "x")


def play_draughts(game, board_class, seed, plies):
    chance = random.Random(seed)
    state = game.start()
    board = board_class.from_fen(state.write("fen"))
    for _ in range(plies):
        if state.outcome:
            break
        assert game.position(board.fen) == state
        assert board_class.from_fen(state.write("fen")).fen == board.fen
        theirs = list(board.legal_moves)
        if any(move.captured for move in state.legal_moves()):  # its American board does not force a capture
            theirs = [move for move in theirs if move.captured_list]
        assert {state.move(str(move)) for move in theirs} == set(state.legal_moves())
        move = chance.choice(state.legal_moves())
        board.push_uci(in_numbers(board, move.write("pdn")))
        state = state.play(move)
    assert game.position(board.fen) == state


@pytest.mark.parametrize("games", [1, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", DRAUGHTS)
def test_random_games_go_to_and_from_py_draughts(name, games):
    for seed in range(games):
        play_draughts(bundled(name), DRAUGHTS[name], seed, plies=90)


def test_frisian_draughts_goes_to_and_from_py_draughts():
    play_draughts(variant("frisian.rules", "notation { style: pdn; plain: Man }"), draughts.FrisianBoard, 0, plies=30)
