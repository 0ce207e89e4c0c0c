"""Replaying by the two ends of each move gives the game that listing every move gives."""

import pickle
import random
from contextlib import suppress
from unittest.mock import patch

import pytest

import rulelang
from rulelang import limits
from rulelang.game.chance import draw_move
from rulelang.game.inner import history_of, index_of
from rulelang.game.replaying import PendingIndex, replay_quickly
from rulelang.records.record import Record
from rulelang.records.undo_stack import UndoStack
from tests.native.generated_rules import FIRST_PROOFS, rule_file


def play(game, seed, plies):
    chance = random.Random(seed)
    states = [game.start()]
    while len(states) <= plies and states[-1].legal_moves():
        states.append(states[-1].play(draw_move(states[-1], chance)))
    return states


def count_quick_replays(game, seed):
    """Some legal moves of each position, and the moves of the position before, which may no longer be legal."""
    chance = random.Random(seed)
    texts = []
    quick = 0
    for state in play(game, seed, 16):
        legal = {str(move): move for move in state.legal_moves()[:200]}
        earlier, texts = texts, chance.sample(sorted(legal), min(len(legal), 4))
        for text in earlier + texts:
            if found := replay_quickly(state, text):
                after, index = found
                move = state.move(text)
                assert (str(move), after, int(index)) == (text, state.play(move), index_of(move))
                assert history_of(after)[1:] == history_of(state.play(move))[1:]
                quick += 1
    return quick


@pytest.mark.parametrize("name", ["chess", "felli", "international", "suradama", "lasca", "brandubh", "oware"])
def test_a_bundled_games_moves_replay_alike(name):
    assert count_quick_replays(rulelang.load(name, engine="interpreter"), seed=1) >= 16


@pytest.mark.filterwarnings("ignore")
def test_generated_games_replay_alike():
    quick = 0
    for seed in *range(25), *range(1000, 1025), *range(FIRST_PROOFS, FIRST_PROOFS + 15):
        with suppress(rulelang.RulesError, rulelang.LimitError), patch.object(limits, "WORK", 3000):
            quick += count_quick_replays(rulelang.loads(rule_file(seed), engine="interpreter"), seed)
    assert quick > 100


def test_a_replayed_line_lists_only_the_positions_that_it_shows_and_still_knows_its_history():
    last = play(rulelang.load("doushouqi", engine="interpreter"), seed=2, plies=12)[-1]
    stack = UndoStack(Record(last).transcribe())
    assert [isinstance(ply.index_in_list, PendingIndex) for ply in stack.plies] == [True] * 11 + [False]
    assert stack.state.history == pickle.loads(pickle.dumps(stack.state)).history == last.history


def test_an_ending_stops_a_quick_replay():
    last = play(rulelang.load("doushouqi", engine="interpreter"), seed=2, plies=12)[-1]
    stack = UndoStack(Record(last).transcribe())
    stack.replay(rulelang.loads('rulelang 1\ngame "Short" extends "doushouqi"\ndraw "time" when moves >= 5'))
    assert (len(stack.plies), len(stack.hidden), stack.state.outcome.reason) == (5, 7, "time")
    assert stack.loss.startswith("The game stops before move 6")
