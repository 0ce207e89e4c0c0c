"""The tables of `engines.py` that compare with other libraries. They need the `dev` extra."""

import random
import time
from collections.abc import Callable
from functools import partial

import chess
import draughts
import numpy as np
import pyspiel
from measuring import Rows, Variant, Workbench, rounded, time_playouts
from pettingzoo import AECEnv

import rulelang
from rulelang.adapters.pettingzoo import env
from rulelang.arrays import Batch

IN_OPENSPIEL = {"breakthrough": "breakthrough", "connect4": "connect_four", "othello": "othello", "english": "checkers"}
FOR_LEARNING = {
    "connect4": "connect_four",
    "othello": "othello",
    "chess": "chess",
    "go": "go(board_size=9)",
    "backgammon": "backgammon",
}
IN_PYTHON = {"chess": ("python-chess", chess.Board), "international": ("py-draughts", draughts.StandardBoard)}


def openspiel(bench: Workbench) -> Rows:
    yield ["game", "native, plies/s", "OpenSpiel", "ratio"]
    for name, their_name in IN_OPENSPIEL.items():
        ours, theirs = bench.best(partial(time_playouts, Variant(name).compile()), openspiel_rate(their_name))
        yield [name, rounded(ours), rounded(theirs), f"{ours / theirs:.0f}"]


def loop(bench: Workbench) -> Rows:
    yield ["game", "rulelang, plies/s", "with a list", "peer", "peer, plies/s", "ratio", "with a list"]
    for name, (peer, board) in IN_PYTHON.items():
        start = rulelang.load(name).start()
        ours_loop(start)  # `auto` turns to native code
        loops = partial(ours_loop, start), partial(ours_loop_with_list, start), partial(peer_loop, board)
        ours, listed, theirs = bench.best(*loops)
        yield [
            name,
            rounded(ours),
            rounded(listed),
            peer,
            rounded(theirs),
            *(f"{x / theirs:.2f}" for x in (ours, listed)),
        ]


def learning(bench: Workbench) -> Rows:
    yield ["game", "`Batch`, moves/s", "PettingZoo", "OpenSpiel", "as lists", "`Batch` / OpenSpiel", "/ as lists"]
    for name, their_name in FOR_LEARNING.items():
        batch, theirs = Batch(name, 1024, seed=1), pyspiel.load_game(their_name)
        moves_per_action = count_moves_per_action(name)
        environment = env(rulelang.load(name, engine="native"))
        actions, zoo, arrays, lists = bench.best(
            partial(batch_loop, batch),
            partial(pettingzoo_loop, environment),
            partial(openspiel_loop, theirs, as_arrays=True),
            partial(openspiel_loop, theirs, as_arrays=False),
        )
        ours = actions * moves_per_action
        yield [name, *map(rounded, (ours, zoo, arrays, lists)), f"{ours / arrays:.1f}", f"{ours / lists:.1f}"]


def count_moves_per_action(name: str) -> float:
    """In whole random games."""
    batch, chance, moves, actions, begun = Batch(name, 1, seed=1), random.Random(1), 0, 0, 0
    while actions < 3000:
        begun += 1
        if batch.step([chance.choice(np.flatnonzero(batch.mask))])[1][0]:
            moves += sum(move.probability is None for move in batch.final_state(0).history)
            actions = begun
    return moves / actions


def batch_loop(batch: Batch) -> float:
    """Actions a second, with the choice of a random legal one for each game."""
    chance, steps, began = np.random.default_rng(1), 0, time.process_time()
    while time.process_time() - began < 0.5:
        batch.step((chance.random(batch.mask.shape, np.float32) + batch.mask).argmax(axis=1))
        steps += 1
    return steps * len(batch) / (time.process_time() - began)


def pettingzoo_loop(environment: AECEnv) -> float:
    chance, moves, began = random.Random(1), 0, time.process_time()
    while time.process_time() - began < 0.3:
        environment.reset(seed=moves)
        while not (seen := environment.last())[2]:
            before = environment.game_state
            environment.step(chance.choice(np.flatnonzero(seen[0]["action_mask"])))
            moves += environment.game_state is not before
    return moves / (time.process_time() - began)


def openspiel_loop(game: pyspiel.Game, *, as_arrays: bool) -> float:
    """OpenSpiel gives an observation and a mask as lists, and a learner needs arrays. Each action counts as a move."""
    chance, moves, began = random.Random(1), 0, time.process_time()
    while time.process_time() - began < 0.3:
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                observation, mask = state.observation_tensor(), state.legal_actions_mask()
                if as_arrays:
                    np.array(observation, np.float32), np.array(mask, np.bool_)
                moves += 1
            state.apply_action(chance.choice(state.legal_actions()))
    return moves / (time.process_time() - began)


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


def ours_loop_with_list(start: rulelang.State) -> float:
    """The same, for a user who asks for the outcome and makes a list of the moves."""
    chance, plies, began = random.Random(1), 0, time.process_time()
    for _ in range(100):
        state = start
        for _ in range(150):
            if state.outcome:
                break
            state, plies = state.play(chance.choice(list(state.legal_moves()))), plies + 1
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
