"""`bench --profile` blames the right line. The planted lines do so much that no noise could hide them."""

import json
from collections import Counter
from pathlib import Path

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.game.profiles import share_out
from rulelang.model import nodes as n
from rulelang.native.costs import Chore, SlowRoute
from rulelang.native.llvm.builder import Module
from rulelang.native.llvm.lowering import lower
from rulelang.native.machine import GeneratedMachine
from rulelang.native.profiling import ticks
from rulelang.native.profiling.labels import LabelledModule
from rulelang.search.playouts import play_games

pytestmark = pytest.mark.filterwarnings("ignore:.*`spread` is never used")

BASE = """rulelang 1
game "Base"
players White, Black
board { grid 5 x 5 }
piece Stone
let spread: sum(sum(distance(it, enemy) * file(it) over empty except it) * rank(it) over anywhere)
turn: place Stone on empty
draw "full" when no empty
"""
PLANTED = """rulelang 1
game "Planted" extends "base.rules"
lose "spread" when spread = 60001
"""


@pytest.fixture
def planted(cli):
    Path("base.rules").write_text(BASE)
    Path("planted.rules").write_text(PLANTED)
    return lambda *arguments: cli("bench", "planted.rules", "--profile", "--seconds", 0.2, *arguments).out


@pytest.mark.parametrize("method", ["program counter", "marks", "interpreter"])
def test_the_time_lands_on_the_let_of_a_base_and_counts_for_the_line_that_uses_it(planted, monkeypatch, method):
    if method == "marks":
        monkeypatch.setattr(ticks, "can_read_program_counter", lambda: False)
    found = json.loads(planted("--json", "--engine", "interpreter" if method == "interpreter" else "native"))
    lines = {(Path(line["file"]).name, line["line"]): line for line in found["lines"]}
    assert next(iter(lines)) == ("base.rules", 6)
    assert lines["planted.rules", 3]["total"] >= lines["base.rules", 6]["share"] > lines["planted.rules", 3]["share"]
    assert sum(line["share"] for line in lines.values()) + sum(found["other"].values()) == pytest.approx(1)
    assert found.keys() >= {"playouts", "plies", "seconds", "wins", "draws", "unfinished", "engine", "slowdown"}


def test_the_text_quotes_the_line_and_says_what_keeps_it_slow(planted):
    text = planted("--engine", "native")
    assert "base.rules:6" in text and "let spread: sum(" in text
    assert "A number is worked out for one site" in text


def emit(rules, module):
    lower(play_games, GeneratedMachine(rules, module), module, "kernel")
    return module


def test_a_part_that_is_written_twice_belongs_to_the_line_that_is_at_work():
    costly = "count(own where distance(it, enemy) = count(empty) mod 3)"
    text = BASE + f'forbid "first" when {costly} = 7\nwin "second" when {costly} = 8\n'
    rules = rules_of(rulelang.loads(text))
    labels = emit(rules, LabelledModule(frozenset(), marks_all=False)).labels
    inner = [subjects for subjects in labels if any(isinstance(subject, n.Count) for subject in subjects)]
    assert {cost.span.line for cost in share_out(rules, Counter(inner)).lines} == {9, 10}


def test_merged_alternatives_are_not_blamed_on_the_first():
    moves = """piece Man {
      move step: any -> empty
      move hop: (any -> occupied -> empty)+ not in mover
    }
    setup White: Man a1..e1
    move first when no enemy: place Stone on empty
    move pair: place Stone on empty then place Stone on empty
    turn: first else (step | hop) else pair"""
    rules = rules_of(rulelang.loads(BASE.replace("turn: place Stone on empty", moves)))
    labels = emit(rules, LabelledModule(frozenset())).labels

    def blamed(is_meant):
        return {cost.span.line for cost in share_out(rules, Counter(filter(is_meant, labels))).lines if cost.share}

    assert blamed(lambda subjects: subjects[-1:] == (SlowRoute.FLOOD,)) == {9}
    assert blamed(lambda subjects: SlowRoute.TWINS_COUNTED in subjects) == {13}


def test_time_within_a_chore_belongs_to_no_line():
    rules = rules_of(rulelang.loads(BASE))
    found = share_out(rules, {(): 1, (Chore.MERGING,): 2, (Chore.MERGING, rules.turn): 1})
    assert found.chores == {Chore.MERGING: 0.5, Chore.PLAYING: 0.25}
    assert [(cost.span.line, cost.share) for cost in found.lines] == [(7, 0.25)]


@pytest.mark.parametrize("name", ["go", "kalah"])
def test_profiled_code_has_the_instructions_of_the_real_code(name):
    rules = rules_of(rulelang.load(name))
    plain = str(emit(rules, Module())).splitlines()
    labelled = str(emit(rules, LabelledModule(frozenset(), marks_all=False))).splitlines()

    def operations(lines):
        return [line.partition(", !dbg")[0] for line in lines if line.startswith("%v") and "call" not in line]

    assert operations(labelled) == operations(plain)
