"""Machine code is kept between runs, and no state of the cache can change an answer."""

import gc
import importlib
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulelang.errors import EngineError
from rulelang.native.runner import compile_kernel
from rulelang.native.targets.host import unavailable


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    return tmp_path / "code"


class Squares:
    """Counts how often it is asked for code."""

    def __init__(self):
        self.made = 0

    def __call__(self, module):
        self.made += 1
        return self

    def square(self, code, number):
        return code.look_up([n * n for n in range(20)], number)


def square(machine: Squares, number: int) -> int:
    return machine.square(number)


def test_a_second_compile_comes_from_the_cache_unless_the_key_or_the_processor_differs(monkeypatch):
    machine = Squares()
    assert [compile_kernel(square, machine, key)(12) for key in (b"a", b"a", b"b", b"a")] == [144] * 4
    assert machine.made == 2
    monkeypatch.setenv("RULELANG_CPU", "generic")
    assert compile_kernel(square, machine, b"a")(3) == 9
    assert machine.made == 3


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"", lambda data: data[:99] + data[:98:-1]])
def test_damaged_code_is_compiled_again(folder, damage):
    machine = Squares()
    compile_kernel(square, machine, b"")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert compile_kernel(square, machine, b"")(5) == 25
    assert machine.made == 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_code_that_others_could_have_written_is_not_run(folder):
    machine = Squares()
    compile_kernel(square, machine, b"")
    folder.chmod(0o777)
    assert compile_kernel(square, machine, b"")(5) == 25
    assert machine.made == 2


def test_the_call_alone_keeps_the_code_alive():
    call = compile_kernel(square, Squares(), b"")
    gc.collect()
    assert call(19) == 361
    engine = weakref.ref(call.engine)
    del call
    gc.collect()
    assert engine() is None


def test_threads_may_compile_at_once():
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda n: compile_kernel(square, Squares(), bytes([n % 3]))(n), range(12))
    assert list(answers) == [n * n for n in range(12)]


def test_a_missing_llvmlite_is_given_as_the_reason():
    assert unavailable() is None
    script = "import sys; sys.modules['llvmlite'] = None\n"
    script += "from rulelang.native.targets.host import unavailable; print(unavailable())"
    assert "llvmlite" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout


def test_a_kernel_whose_file_has_been_replaced_is_not_compiled(monkeypatch, tmp_path):
    source = tmp_path / "upgraded_kernel.py"
    source.write_text("def answer() -> int:\n    return 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    kernel = importlib.import_module("upgraded_kernel").answer
    source.write_text("def answer() -> int:\n    return 22\n")
    with pytest.raises(EngineError, match="has changed since this program started"):
        compile_kernel(kernel, Squares(), b"")


def test_a_kernel_outside_the_core_is_compiled_again_when_any_of_the_source_changes(monkeypatch):
    machine = Squares()
    compile_kernel(square, machine, b"a")
    monkeypatch.setattr("rulelang.native.code_cache.program_digest", lambda: b"a later release")
    assert (compile_kernel(square, machine, b"a")(4), machine.made) == (16, 2)
