"""The commands, scenarios and the workbench take standard notations with no flag."""

from pathlib import Path

import pytest

import rulelang
from rulelang.records.record import Record
from rulelang.web.commands import execute
from rulelang.web.workbench import Workbench

ROOK = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
SCENARIOS = f"""
game: chess
scenarios:
- position: {ROOK}
  play: [O-O, Kd7]
  legal: [Rd1+, f1f7]
  illegal: [O-O, Nf3, Rxf7]
  reaches: 8/3k4/8/8/8/8/8/5RK1 w - - 2 2
- position: 7k/P7/8/8/8/8/8/K1r5 w
  moves: [Ka2, Kb2]
- position: 4k3/8/8/8/8/8/8/4K2R w - - 99 70
  play: [Rh2]
  reason: fifty moves
"""
INTERPRETED = "--engine", "interpreter"


def test_scenarios(cli):
    Path("mine.yaml").write_text(SCENARIOS, encoding="utf-8")
    assert cli("test", "mine.yaml", *INTERPRETED).status == 0
    Path("mine.yaml").write_text(SCENARIOS.replace("Nf3", "Rf3"), encoding="utf-8")
    assert "illegal: Rf3 is legal, as f1-f3" in cli("test", "mine.yaml", *INTERPRETED).out


def test_moves_that_lack_their_comma_are_not_taken_for_one_illegal_move(cli):
    Path("mine.yaml").write_text("game: english\nscenarios:\n- illegal: [9-13 10-14]\n", encoding="utf-8")
    assert "this looks like several moves" in cli("test", "mine.yaml", *INTERPRETED).err


def test_arguments(cli):
    assert cli("moves", "english", "--position", "B:W18,27:B10", "--play", "10-15", *INTERPRETED).out == "d4xf6\n"
    assert cli("why", "chess", "Rh9", "--position", ROOK).err.count("the board has no site h9") == 1
    assert cli("why", "chess", "O-O", "--position", ROOK).out.startswith("e1-g1 is legal.")


def test_terminal_play(cli):
    arguments = "play", "english", "--player", "human", "--position", "B:W18:B10", *INTERPRETED
    printed = cli(*arguments, typed="10-16\n10-15\n18x11\n").out
    assert "10-16, read as d6-g5, is not legal" in printed
    assert "captured all" in printed


def test_diff_finds_no_change_of_play(cli):
    Path("mine.rules").write_text('rulelang 1; game "M" extends "english"; notation { sites: names }', encoding="utf-8")
    assert cli("diff", "english", "mine.rules").status == 0


@pytest.fixture
def workbench():
    return Workbench(Record(rulelang.load("chess", engine="interpreter").position(ROOK), {}).transcribe())


def test_a_typed_move_in_the_workbench(workbench):
    execute(workbench, {"do": "move", "text": "Nf3"})
    assert workbench.rejected_move.explanation.reasons[0].message == "White has no Knight"
    execute(workbench, {"do": "move", "text": "0-0"})
    assert [str(move) for move in workbench.undo_stack.state.history] == ["e1-g1"]


def test_a_typed_position_in_the_workbench(workbench):
    fen = "4k3/8/8/8/8/8/8/R3K3 b Q - 12 30"
    execute(workbench, {"do": "edit", "change": {"text": fen}})
    assert workbench.edited_state.write("fen") == fen
