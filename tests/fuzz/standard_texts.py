"""Fuzzes the readers of standard notations, and of positions that are given as data. `readers.py` runs these."""

from functools import cache

import rulelang
from tests.fuzz.mutations import ODDITIES, mutated

# Each has few moves, since they are interpreted, and among those the rarer sorts.
POSITIONS = [
    ("chess", "n3k3/1P6/8/3pP3/8/8/P7/R3K3 w Q d6 0 20"),
    ("chess", "4k2r/7p/8/8/8/8/6p1/K6N b k - 7 31"),
    ("crazyhouse", "6rk/6pp/8/8/8/8/8/K1q~5[NPq] w - - 3 40"),
    ("international", "W:WK47:B14,19,29,31,42"),
    ("english", "B:W21-24,K30:BK1,9,10.:H3:F9"),
    ("russian", "W:Wa1,Kh2:Bb2,d4,Kh8"),
    ("brandubh", "Black to move; White King d4; White Man b6 d6; Black Man c7 a6 e6"),
    ("othello", "Black to move; White Disc d4 e5; Black Disc d5 e4"),
]
STRAYS = ["O-O", "0-0-0", "--", "e1h1", "exd6 e.p.", "Q@h5", "♘f3", "26x17x10x1", "03-08", "Ke1-a1--", "e3-e4xKd4++"]
PARTS = ("turn", "marks", "counters", "reserves", "dice", "out")


@cache
def load(name):
    return rulelang.load(name, engine="interpreter")


@cache
def read(name, text):
    """A state, and its moves in each notation."""
    state = load(name).position(text)
    notations = [each for each in state.game.notations if each != "fen"]
    return state, [move.write(notation) for move in state.legal_moves()[:12] for notation in notations]


def read_position(chance, folder):
    fens = [(name, text) for name, text in POSITIONS if "fen" in load(name).notations]
    name, text = chance.choice(fens)
    (folder / "position.txt").write_text(ascii(typed := mutated(chance, text, [text for _, text in POSITIONS])))
    state = load(name).position(typed)
    again = state.game.position(state.write("fen"))
    assert again.write("fen") == state.write("fen")
    assert again == state or "to move" in typed  # a usual text may have marks that no play leads to


def read_move(chance, folder):
    state, texts = read(*chance.choice(POSITIONS))
    (folder / "move.txt").write_text(ascii(typed := mutated(chance, chance.choice(texts + STRAYS), texts + STRAYS)))
    notation = chance.choice([None, state.game.notations[0]])
    try:
        move = state.move(typed, notation)
    except (rulelang.IllegalMoveError, rulelang.AmbiguousMoveError):
        assert notation or (not (explanation := state.why(typed)).legal and str(explanation))
        raise
    assert move in state.legal_moves()
    assert notation or state.why(typed).legal


def read_data(chance, folder):
    start = load(chance.choice(["crazyhouse", "kalah", "morris", "ur"])).start()
    data = {"pieces": dict(list(start.stacks.items())[:3]), **{part: getattr(start, part) for part in PARTS}}
    data["marks"] = dict.fromkeys(start.marks, ())
    part = chance.choice(list(data))
    data[part] = _damage(chance, data[part])
    (folder / "data.txt").write_text(ascii(data))
    state = start.game.position(**data)
    assert state.game.position(str(state)) == state


def _damage(chance, value):
    """The value with one part of it changed, at any depth."""
    if hasattr(value, "items") and value and chance.random() < 0.8:
        key = chance.choice(list(value))
        return {**value, chance.choice([key, key, key, chance.choice(ODDITIES), 1]): _damage(chance, value[key])}
    strays = [None, 0, 3, -1, 10**30, 1.5, True, b"a1", (), [[]], {}, {"throw": 2}, ("White",), (None, None), object()]
    return chance.choice([*strays, [value, value], str(value), chance.choice(ODDITIES)])
