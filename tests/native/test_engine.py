"""The native engine's special cases and limits, and the choice of engine."""

import os
import random
import signal
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulelang
from rulelang import limits
from rulelang.game.inner import rules_of
from rulelang.game.kernels import runner_for
from rulelang.native.movegen import repetitions
from rulelang.native.movegen.plan import plan_moves
from rulelang.passes.normalise import normalise
from rulelang.runtime.machine import STAMP
from tests.native.agreement import assert_playouts_fit, assert_same, assert_same_along, exact_odds, scattered


def rules(body, board="grid 8 x 8"):
    return f'rulelang 1\ngame "Test"\nplayers White, Black\nboard {{ {board} }}\n{body}\nlose "blocked" when stuck\n'


def cut_short(name, moves):
    """A bundled game in which the result shows what the first few moves captured."""
    return f"""rulelang 1
game "Short" extends "{name}"
win  "more" when moves >= {moves} and count(own) > count(enemy)
draw "even" when moves >= {moves}
"""


def python(program, **environment):
    return subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, env={**os.environ, **environment}, check=True
    )


@pytest.mark.parametrize(
    ("name", "tiers"),
    [
        ("felli", [["ChainGenerator"], ["TableGenerator"]]),
        ("doushouqi", [["ShiftGenerator"]]),
        ("suradama", [["ShiftGenerator", "RejectionSampler", "RowGenerator", "ChainGenerator"]]),
        ("international", [["ChainGenerator"], ["SlideGenerator"]]),
        ("connect4", [["ChoiceGenerator"]]),
        ("amazons", [["SlideGenerator"]]),
        ("chinese_checkers", [["RowGenerator"]]),
    ],
)
def test_the_analyses_find_what_can_be_drawn_without_a_list(name, tiers):
    plan = plan_moves(normalise(rules_of(rulelang.load(name))))
    assert [[type(branch.generator).__name__ for branch in tier] for tier in plan.tiers] == tiers


@pytest.mark.parametrize(
    ("name", "positions"),
    [
        (
            "doushouqi",
            [
                "White to move; White Cat d4; White Lion a4; Black Dog d5; Black Rat d3; Black Wolf a5",  # a rejection
                "White to move; White Lion b5; White Dog e4; Black Cat b7; Black Rat d4",  # nothing leads into a lake
                "White to move; White Cat a1; Black Dog a2; Black Lion b1",  # only rejections
            ],
        ),
        (
            "suradama",
            [
                "White to move; White Man b2 b4; Black Man d7 e2",  # one capture both ways round a loop
                "White to move; White Man d1; Black Man c2 c4 e2 e4",  # one chain both ways round
                "White to move; White Suradama a1; Black Man b2 e5 g7",  # one chain by two landings
                "White to move; White Man b2; Black Man a1 a2 a3 b1 b3 c1 c2 c3 d4",
            ],
        ),
        ("felli", ["White to move; White Dama a1; White Man c1; Black Man b2 c4 c2 d4", "White to move; Black Man a1"]),
    ],
)
def test_playouts_draw_each_move_equally_often(name, positions):
    interpreted, native = (rulelang.loads(cut_short(name, 2), engine=engine) for engine in ("interpreter", "native"))
    for text in positions:
        assert_same(interpreted.position(text), native.position(text))
        assert_playouts_fit(native.position(text), exact_odds(interpreted.position(text), 10_000), 200_000)


def test_a_playout_remembers_the_positions_before_it():
    game = rulelang.load("felli", {"repetitions": 2, "quiet_moves": 7}, engine="native")
    state = game.position("White to move; White Man a1; Black Man e5")
    for move in ("a1-c1", "e5-c5", "c1-a1"):
        state = state.play(move)
    odds = exact_odds(state, 10_000)
    assert odds[None, 1] > 0
    assert_playouts_fit(state, odds)


def test_repetitions_are_counted_alike_when_their_clock_starts_again():
    game = rulelang.load("felli", {"repetitions": 2, "quiet_moves": 7}, engine="native")
    expected = rulelang.playouts(game.start(), 300, seed=1)
    work = runner_for(game).scratch().work
    work[STAMP] = repetitions._LATE - 1000 * repetitions._TICK
    found = rulelang.playouts(game.start(), 300, seed=1)
    assert work[STAMP] < repetitions._LATE // 2
    assert (found.plies, found.wins, found.draws) == (expected.plies, expected.wins, expected.draws)


def test_the_widest_board_plays_as_the_interpreter_does():
    text = rules(
        "piece Man { move slide: any -> empty+; move jump: any -> empty* -> take enemy -> empty }\n"
        "setup White: Man a1 z39\nsetup Black: Man m13 y38\nturn: chain jump else slide",
        "grid 26 x 39",
    )
    interpreted, native = (rulelang.loads(text, engine=engine).start() for engine in ("interpreter", "native"))
    assert_same_along(interpreted, native, random.Random(1), 6)


def test_code_for_the_plainest_processor_plays_the_same_games():
    program = (
        "import rulelang\n"
        "for name in 'felli', 'doushouqi':\n"
        "    played = rulelang.playouts(rulelang.load(name).start(), 2000, seed=1)\n"
        "    print(played.plies, played.wins)"
    )
    assert python(program, RULELANG_CPU="generic").stdout == python(program).stdout


@pytest.mark.parametrize("engine", ["interpreter", "native", "auto"])
@pytest.mark.parametrize(
    ("limit", "turn"),
    [("MOVES", "drop_one then drop_one"), ("WORK", "drop_one then drop_one then drop_one then require no own")],
)
def test_past_a_limit_every_engine_raises_the_same_error(monkeypatch, engine, limit, turn):
    monkeypatch.setattr(limits, limit, 1500)
    state = rulelang.loads(rules(f"piece Man\nmove drop_one: place Man on empty\nturn: {turn}"), engine=engine).start()
    questions = [state.legal_moves, lambda: state.perft(2)]
    if limit == "WORK" or engine == "interpreter":  # a native playout lists no moves, so any number will do
        questions.append(lambda: rulelang.playouts(state, 1))
    for question in questions:
        with pytest.raises(rulelang.LimitError) as raised:
            question()
        assert str(raised.value) == str(limits.too_complex())


def test_rules_too_large_to_compile_are_interpreted_under_auto(monkeypatch):
    monkeypatch.setattr(limits, "NATIVE_SIZE", 50)
    monkeypatch.setattr("rulelang.game.engines._PATIENCE", 0)
    text = rules("piece Pebble\nturn: place Pebble on empty", "grid 3 x 3")
    with pytest.raises(rulelang.EngineError, match="too large for the native engine"):
        rulelang.loads(text, engine="native").start().legal_moves()
    with pytest.warns(rulelang.RulelangWarning, match="using the slower interpreter"):
        assert rulelang.loads(text).start().perft(2) == 9 * 8
    assert rulelang.loads(text).engine == "interpreter"


@pytest.mark.parametrize(("limit", "size"), [("_WORTH_OPTIMISING", 0), ("_HUGE", 500)])
def test_unoptimised_code_is_right_too(monkeypatch, limit, size):
    monkeypatch.setattr(f"rulelang.native.llvm.compiler.{limit}", size)
    text = cut_short("suradama", 9 + size)  # a game of its own, for which there is no code yet
    interpreted, native = (rulelang.loads(text, engine=e) for e in ("interpreter", "native"))
    chance = random.Random(1)
    for text in (scattered(native, chance) for _ in range(5)):
        assert_same(interpreted.position(text), native.position(text))


def test_a_one_off_query_does_not_load_the_compiler():
    program = (
        "import sys, rulelang\n"
        "print(len(rulelang.load('chess').start().legal_moves()))\n"
        "print([name for name in ('llvmlite', 'starlette', 'hypothesis') if name in sys.modules])"
    )
    assert python(program).stdout.split() == ["20", "[]"]


def test_without_llvmlite_auto_interprets_and_says_why_once():
    done = python(
        "import sys, warnings; sys.modules['llvmlite'] = None; warnings.simplefilter('always')\n"
        "import rulelang\n"
        "for name in 'felli', 'english':\n"
        "    game = rulelang.load(name)\n"
        "    print(game.engine, game.start().perft(4), rulelang.playouts(game.start(), 2).games)\n"
        "try: rulelang.load('felli', engine='native')\n"
        "except rulelang.EngineError as error: print(error)"
    )
    assert done.stdout.startswith("interpreter 7 2\ninterpreter 1469 2\nthe native engine cannot run here: llvmlite")
    assert done.stderr.count("using the slower interpreter") == 1


@pytest.mark.parametrize("engine", ["native", "auto"])
def test_threads_may_share_a_game(engine):
    start = rulelang.load("doushouqi", engine=engine).start()

    def play(seed):
        chance = random.Random(seed)
        state = start
        while len(state.history) < 60 and (moves := state.legal_moves()):
            state = state.play(chance.choice(moves))
        return str(state), state.perft(3), rulelang.playouts(state, 200, seed=seed).plies

    with warnings.catch_warnings(action="error"), ThreadPoolExecutor(6) as pool:
        assert list(pool.map(play, range(12))) == list(map(play, range(12)))


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("call", ["state.perft(40)", "rulelang.playouts(state, 10**15)"])
def test_ctrl_c_ends_a_call_that_would_run_for_years(call):
    program = (
        "import signal, threading, rulelang\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "state = rulelang.load('felli', engine='native').start()\n"
        "state.perft(2), rulelang.playouts(state, 1)\n"
        "threading.Timer(0.2, print, ['running'], {'flush': True}).start()\n"
        f"try: {call}\n"
        "except KeyboardInterrupt: print('stopped', state.perft(9))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "running\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=120)[0] == "stopped 1528\n"
        finally:
            process.kill()
