"""Mu torere, Lines of Action, Bagh-chal and Konane agree with plain Python, and with what others have counted."""

from collections import Counter

import pytest

import rulelang
from tests.games import plain
from tests.games.conftest import interpreter_is_slow
from tests.games.lockstep import play_together


@pytest.mark.parametrize(
    ("name", "peer", "games"),
    [
        ("mu_torere", plain.MuTorere, 20),
        ("lines_of_action", plain.LinesOfAction, 1),
        ("baghchal", plain.BaghChal, 15),
        ("konane", plain.Konane, 5),
    ],
)
@interpreter_is_slow
def test_random_games_agree(name, peer, games, engine):
    start = rulelang.load(name, engine=engine).start()
    for seed in range(games):
        assert play_together(start, peer(), f"{engine} {seed}").outcome


@pytest.mark.parametrize("simultaneous", ["mover", "draw"])
def test_endgames_of_lines_of_action_agree(simultaneous, engine):
    """Black's first capture could connect both sides at once, and so few stones soon connect in other ways."""
    game = rulelang.load("lines_of_action", options={"simultaneous": simultaneous}, engine=engine)
    start = game.position("Black to move; Black Stone a1 d2; White Stone c1 f7 g7")
    board = {(0, 0): "Black", (3, 1): "Black", (2, 0): "White", (5, 6): "White", (6, 6): "White"}
    ends = [play_together(start, plain.LinesOfAction(simultaneous, board), seed, plies=8) for seed in range(40)]
    winners = {end.outcome.winner for end in ends if str(end.history[0]) == "a1xc1"}
    assert winners == {"Black" if simultaneous == "mover" else None}


def test_sliding_goats_agree(engine):
    """Random Goats are mostly eaten before all are placed, so these games start with only two in hand."""
    goats = sorted(site for site in plain.square(5) if not set(site) <= {0, 4})[:18]
    position = f"Goats to move; Goats Goat {' '.join(map(plain.name, goats))}; Tigers Tiger a1 a5 e1 e5; Goats hand 2"
    start = rulelang.load("baghchal", engine=engine).position(position)
    winners = {play_together(start, plain.BaghChal(goats), seed).outcome.winner for seed in range(30)}
    assert winners >= {"Goats", "Tigers"}


def test_mu_torere_has_the_published_positions_and_values(engine):
    """Wikipedia, "Mū tōrere": 1180 reachable positions, 208 won, 128 lost and 844 drawn, as the start is."""
    game = rulelang.load("mu_torere", engine=engine)
    after, waiting = {}, [game.start()]
    while waiting:
        state = game.position(str(waiting.pop()))  # without its history
        if state not in after:
            after[state] = [state.play(move) for move in state.legal_moves()]
            waiting += after[state]
    values, before = {}, None
    while len(values) != before:
        before = len(values)
        for state, children in after.items():
            if any(values.get(child) == "lost" for child in children):
                values[state] = "won"
            elif all(values.get(child) == "won" for child in children):
                values[state] = "lost"
    assert Counter(values.get(state, "drawn") for state in after) == {"won": 208, "lost": 128, "drawn": 844}
    assert game.start() not in values
