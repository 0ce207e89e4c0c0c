"""A process that compiles many games, forks, or can start no thread."""

import gc
import os
import signal
import subprocess
import sys
import threading
import weakref

import llvmlite.binding as llvm
import pytest

import rulelang
from rulelang.analysis import analyse, player, solve
from rulelang.game.compiled import share_engines
from rulelang.native.runner import compile_kernel
from rulelang.native.targets import host
from rulelang.runtime import runner

WALK = """rulelang 1
game "Walk"
players White, Black
board { grid 8 x 8 }
piece Man { move step: any -> empty }
setup White: Man a1..d1
setup Black: Man a8..d8
turn: step
draw "long" when moves >= 400
"""


def seven() -> int:
    return 7


def test_everything_that_llvm_makes_for_a_compile_is_freed(monkeypatch, tmp_path):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    assert host.unavailable() is None
    gc.collect()
    called = []
    wrapper = type(llvm.ffi.lib.LLVMPY_DisposeModule)
    call = wrapper.__call__
    monkeypatch.setattr(
        wrapper, "__call__", lambda self, *given: called.append(self._cfn.__name__) or call(self, *given)
    )
    assert compile_kernel(seven, lambda module: None, b"")() == 7
    gc.collect()
    for thing in ("NewModulePassManger", "NewFunctionPassManger", "ExecutionEngine", "TargetMachine"):
        assert called.count(f"LLVMPY_Dispose{thing}") == 1, thing
    for thing in ("PassBuilder", "PipelineTuningOptions"):
        assert called.count(f"LLVMPY_Dispose{thing}") == called.count(f"LLVMPY_Create{thing}") > 0, thing
    assert called.count("LLVMPY_ContextDispose") == 1


def test_nothing_but_the_cache_of_recent_games_keeps_a_game_that_was_compiled():
    state = rulelang.loads(WALK.replace("400", "5"), engine="native").start()
    rulelang.playouts(state, 1)
    player("mcts:5")(state)
    core = state.game._compiled.engines
    kept = [weakref.ref(part) for part in (core, core.rules, core.rules.turn, core.rules.board, core.native.runner)]
    del state, core
    share_engines.cache_clear()
    gc.collect()
    assert [reference() for reference in kept] == [None] * 5


FORKS = """
import os, signal, sys, threading, time, warnings
import rulelang
from rulelang.game.compiled import share_engines
from rulelang.analysis import player
warnings.simplefilter("ignore")
place, text = sys.argv[1:]
inside = threading.Event()

def linger(frame, event, argument):
    if frame.f_code.co_filename.replace(os.sep, "/").endswith(place.split(":")[0]):
        if frame.f_code.co_name == place.split(":")[1] and not inside.is_set():
            inside.set()
            time.sleep(0.3)

def ask():
    state = rulelang.loads(text, engine="native").start()
    return len(state.legal_moves()), str(player("perfect")(state))

def ask_slowly():
    sys.settrace(linger)
    ask()

thread = threading.Thread(target=ask_slowly)
thread.start()
assert inside.wait(100)
if not os.fork():
    signal.alarm(60)
    print(*ask(), flush=True)
    os._exit(0)
os.wait()
thread.join()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    "place",
    [
        "native/engine.py:<module>",
        "native/engine.py:_list_moves",
        "llvm/compiler.py:_free_passes",
        "model/rules.py:nodes",
        "solver/wins.py:_search",
    ],
)
@pytest.mark.slow
def test_a_child_that_is_forked_while_another_thread_works_can_compile(place, tmp_path):
    text = 'rulelang 1\ngame "Two"\nplayers A, B\nboard { grid 2 x 1 }\npiece Stone\nturn: place Stone on empty\n'
    environment = os.environ | ({"RULELANG_CACHE": str(tmp_path)} if "compiler" in place else {})
    command = [sys.executable, "-c", FORKS, place, text + 'win "b1" when own in b1\n']
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=300)
    assert (done.stdout, done.stderr) == ("2 b1\n", "")


@pytest.fixture
def no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_without_threads_a_budget_in_seconds_still_ends(no_threads, engine):
    state = rulelang.loads(WALK, engine=engine).start()
    assert player("mcts:0.05s", 1)(state) in state.legal_moves()
    assert rulelang.playouts(state, seconds=0.05).unfinished == 0
    assert solve(state, seconds=0.05).limit == "seconds"


def test_without_threads_the_answers_are_the_same(request):
    def answers():
        state = rulelang.loads(WALK, engine="native").start()
        return state.perft(3), str(player("mcts:50", 1)(state)), analyse(state, 20, seed=1, thinking=0, workers=2)

    with_threads = answers()
    request.getfixturevalue("no_threads")
    assert answers() == with_threads


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
def test_without_threads_a_signal_interrupts_a_kernel(no_threads):
    state = rulelang.loads(WALK, engine="native").start()
    count = state.perft(2)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(20):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
                state.perft(40)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert state.perft(2) == count


def test_without_threads_progress_is_reported_and_may_raise(no_threads, monkeypatch):
    monkeypatch.setattr(runner, "_TICK", 0)
    with pytest.raises(ZeroDivisionError):
        solve(rulelang.loads(WALK, engine="native"), progress=lambda positions: 1 / (positions < 1000))
