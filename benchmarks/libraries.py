"""The tables of `engines.py` that compare with other libraries. They need the `dev` extra."""

import random
import time
from collections.abc import Callable
from functools import partial

import chess
import draughts
import pyspiel
from measuring import Rows, Variant, Workbench, rounded, time_playouts

import rulelang

IN_OPENSPIEL = {"breakthrough": "breakthrough", "connect4": "connect_four", "othello": "othello", "english": "checkers"}
IN_PYTHON = {"chess": ("python-chess", chess.Board), "international": ("py-draughts", draughts.StandardBoard)}


def openspiel(bench: Workbench) -> Rows:
    yield ["game", "native, plies/s", "OpenSpiel", "ratio"]
    for name, their_name in IN_OPENSPIEL.items():
        ours, theirs = bench.best(partial(time_playouts, Variant(name).compile()), openspiel_rate(their_name))
        yield [name, rounded(ours), rounded(theirs), f"{ours / theirs:.0f}"]


def loop(bench: Workbench) -> Rows:
    yield ["game", "rulelang, plies/s", "peer", "peer, plies/s", "ratio"]
    for name, (peer, board) in IN_PYTHON.items():
        start = rulelang.load(name).start()
        ours_loop(start)  # `auto` turns to native code
        ours, theirs = bench.best(partial(ours_loop, start), partial(peer_loop, board))
        yield [name, rounded(ours), peer, rounded(theirs), f"{ours / theirs:.2f}"]


def openspiel_rate(name: str) -> Callable[[], float]:
    """Its playouts run wholly in C++ inside a search of one step, which does not count plies; a sample gives those."""
    game, chance, rollouts = pyspiel.load_game(name), random.Random(1), 3000
    turns = 0
    for _ in range(300):
        state, player = game.new_initial_state(), None
        while not state.is_terminal():  # it counts each jump of a chain as a move, and we do not
            turns, player = turns + (state.current_player() != player), state.current_player()
            state.apply_action(chance.choice(state.legal_actions()))

    def rate() -> float:
        bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, 1, 1000, False, 1, False)
        began = time.process_time()
        bot.mcts_search(game.new_initial_state())
        return rollouts * turns / 300 / (time.process_time() - began)

    return rate


def ours_loop(start: rulelang.State) -> float:
    """What a user would write. Games are cut at 150 moves on both sides, so that draw rules do not shift the mix."""
    chance, plies, began = random.Random(1), 0, time.process_time()
    for _ in range(100):
        state = start
        for _ in range(150):
            if not (moves := state.legal_moves()):
                break
            state, plies = state.play(chance.choice(moves)), plies + 1
    return plies / (time.process_time() - began)


def peer_loop(new_board: Callable[[], chess.Board | draughts.BaseBoard]) -> float:
    """The same loop. It spares the peer the test for a draw, which `legal_moves()` always makes."""
    chance, plies, began = random.Random(1), 0, time.process_time()
    for _ in range(100):
        board = new_board()
        for _ in range(150):
            if not (moves := list(board.legal_moves)):
                break
            board.push(chance.choice(moves))
            plies += 1
    return plies / (time.process_time() - began)
