"""Small helpers for the tests of published files."""

import io
import random

import rulelang

ENGINE = "auto"


def read(text, name="games.pgn", game=None, engine=ENGINE):
    file = io.BytesIO(text.encode() if isinstance(text, str) else text)
    file.name = name
    return list(rulelang.read_games(file, game, engine=engine))


def read_one(text, name="games.pgn", game=None):
    (found,) = read(text, name, game)
    assert found.error is None, found.error
    return found


def moves(game):
    return " ".join(map(str, game.state.history))


def play(name, texts="", options=None, position=None):
    game = rulelang.load(name, options, engine=ENGINE)
    state = game.position(position) if position else game.start()
    for text in texts.split():
        state = state.play(text)
    return state


def wander(state, seed, plies):
    chance = random.Random(seed)
    for _ in range(plies):
        if legal := state.legal_moves():
            state = state.play(chance.choice(legal))
    return state
