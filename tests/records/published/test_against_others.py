"""Random games that python-chess and py-draughts write are read to the same positions, and they read ours."""

import io
import random

import chess.pgn
import chess.variant
import draughts
import pytest

import rulelang
from tests.records.published.samples import read, wander

SIZES = [pytest.param(4, id="few"), pytest.param(50, id="many", marks=pytest.mark.slow)]


@pytest.mark.parametrize("count", SIZES)
@pytest.mark.parametrize(("name", "kind"), [("chess", chess.Board), ("crazyhouse", chess.variant.CrazyhouseBoard)])
def test_python_chess(tmp_path, name, kind, count):
    chance = random.Random(1)
    boards = [kind() for _ in range(count)]
    for board in boards:
        while len(board.move_stack) < 300 and (legal := list(board.legal_moves)):
            board.push(chance.choice(legal))
    boards.append(boards[0].copy(stack=20))  # it starts from a FEN
    theirs = read("\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards), engine="auto")
    assert [game.error for game in theirs] == [None] * len(boards)
    assert [game.state.write("fen").split()[:4] for game in theirs] == [board.fen().split()[:4] for board in boards]

    states = [wander(rulelang.load(name).start(), seed, 300) for seed in range(count)]
    states += [game.state for game in theirs]
    rulelang.write_games(states, path := tmp_path / "ours.pgn")
    file = io.StringIO(path.read_text())
    for state in states:
        game = chess.pgn.read_game(file)
        assert not game.errors
        assert game.end().board().fen().split()[:4] == state.write("fen").split()[:4]


@pytest.mark.parametrize("count", SIZES)
@pytest.mark.parametrize(
    ("name", "kind"), [("international", draughts.StandardBoard), ("russian", draughts.RussianBoard)]
)
def test_py_draughts(tmp_path, name, kind, count):
    game = rulelang.load(name)
    chance = random.Random(1)
    boards = [kind() for _ in range(count)]
    for board in boards:
        while not board.game_over:
            board.push(chance.choice(list(board.legal_moves)))
    theirs = read("\n\n".join(board.pdn for board in boards), "theirs.pdn", engine="auto")
    assert [(each.error, each.notes[1:]) for each in theirs] == [(None, ())] * count
    assert [each.state for each in theirs] == [game.position(board.fen) for board in boards]

    for seed in range(count):
        state = wander(game.start(), seed, 300)
        rulelang.save_record(state, path := tmp_path / "ours.pdn")
        assert game.position(kind.from_pdn(path.read_text()).fen) == state
