"""The code for other systems is generated and inspected here, on any machine."""

import ctypes
import re
import struct
import sys
import tomllib
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

import rulelang
from rulelang.native import listing
from rulelang.native.llvm import compiler
from rulelang.native.llvm.builder import Module
from rulelang.native.llvm.target import Target
from rulelang.native.llvm.values import INT
from rulelang.native.targets import host
from rulelang.native.targets.host import find_helper
from rulelang.search import mcts, playouts
from rulelang.search.solver import retrograde

ELF = b"\x7fELF"
MACH_O = b"\xcf\xfa\xed\xfe"
# The object format, its number for the processor, and the registers of the first two arguments.
TARGETS = {
    "x86_64-pc-windows-msvc": (ELF, 62, ("%rcx", "%rdx")),
    "aarch64-pc-windows-msvc": (ELF, 183, ("x0", "x1")),
    "x86_64-apple-darwin": (MACH_O, 0x01000007, ("%rdi", "%rsi")),
    "arm64-apple-darwin": (MACH_O, 0x0100000C, ("x0", "x1")),
    "aarch64-unknown-linux-gnu": (ELF, 183, ("x0", "x1")),
}
if Version(llvmlite.__version__) < Version("0.50"):  # pip never gives an older one to that system
    del TARGETS["aarch64-pc-windows-msvc"]
LINUX = "x86_64-unknown-linux-gnu"
HASWELL = "+cmov,+cx16,+sahf,+popcnt,+sse,+sse2,+sse3,+ssse3,+sse4.1,+sse4.2"
HASWELL += ",+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+xsave"
JUMPS = """rulelang 1
game "Jumps"
players White, Black
board { grid 9 x 9 }
piece Man { move step: any -> (empty | take enemy) }
setup White: Man a1..i1
setup Black: Man a9..i9
turn: step
draw "again" when occurrences >= 3
"""
WIDE_CHESS = 'rulelang 1\ngame "Wide" extends "chess"\nboard { grid 12 x 12 }\n'

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="llvmlite makes every target ELF there")


@pytest.fixture(scope="module", autouse=True)
def all_targets():
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()


def undefined_in_elf(code):
    (start,) = struct.unpack_from("<Q", code, 0x28)
    (count,) = struct.unpack_from("<H", code, 0x3C)
    sections = list(struct.iter_unpack("<IIQQQQIIQQ", code[start : start + 64 * count]))
    _, _, _, _, offset, size, link, *_ = next(section for section in sections if section[1] == 2)
    symbols = struct.iter_unpack("<IBBHQQ", code[offset : offset + size])
    return {name_at(code, sections[link][4] + name) for name, _, _, section, _, _ in symbols if name and not section}


def undefined_in_mach_o(code):
    at = 32
    while struct.unpack_from("<I", code, at) != (2,):  # the command that has the symbols
        at += struct.unpack_from("<I", code, at + 4)[0]
    offset, count, names = struct.unpack_from("<III", code, at + 8)
    symbols = struct.iter_unpack("<IBBHQ", code[offset : offset + 16 * count])
    return {name_at(code, names + name).removeprefix("_") for name, kind, *_ in symbols if not kind & 0x0E}


def name_at(code, start):
    return code[start : code.index(0, start)].decode()


def undefined(code):
    return undefined_in_elf(code) if code.startswith(ELF) else undefined_in_mach_o(code)


def generate(text, kernel, target):
    engine = rulelang.loads(text, engine="native")._compiled.engines.native
    return compiler.emit_object(compiler.emit_ir(kernel, engine._machine, target), target)


def large_frame(words):
    """A function with an array on its stack, which it clears. It returns its second argument, by way of the first."""
    module = Module()
    code = module.function("kernel", INT, [INT, INT])
    index, value = code.parameters
    array = code.local(INT, words)
    with code.for_range(0, words) as place:
        code.store(array, place, 0)
    code.store(array, index, value)
    code.ret(code.emit_value(INT, f"load volatile i64, {code.offset(array, index)}"))
    return module


def checker(module, target):
    with compiler.make_target_machine(target) as machine, llvm.parse_assembly(str(module)) as parsed:
        parsed.triple = target.triple
        return machine.emit_assembly(parsed)


@pytest.mark.parametrize("triple", TARGETS)
@pytest.mark.parametrize(
    "kernel", [listing.list_moves, mcts.grow_tree, retrograde.run_phase], ids=lambda kernel: kernel.__name__
)
def test_the_code_has_the_loaders_format_and_needs_only_what_the_loader_supplies(triple, kernel):
    magic, processor, _ = TARGETS[triple]
    code = generate(JUMPS, kernel, Target(triple))
    assert code[:4] == magic
    assert struct.unpack_from(*(("<H", code, 18) if magic == ELF else ("<I", code, 4))) == (processor,)
    assert undefined(code) <= set(Target(triple).helpers)


@pytest.mark.parametrize("triple", TARGETS)
def test_arguments_come_in_the_registers_of_the_systems_convention(triple):
    module = Module()
    code = module.function("kernel", INT, [INT, INT])
    code.ret(code.parameters[0] - code.parameters[1])
    registers = re.findall(r"%r[a-z]+|\bx\d+", checker(module, Target(triple)))
    assert set(registers) - {"%rax"} == set(TARGETS[triple][2])


@pytest.mark.parametrize("triple", TARGETS)
def test_on_windows_a_frame_larger_than_a_page_is_probed(triple):
    target = Target(triple)
    needed = undefined(compiler.emit_object(large_frame(3000), target))
    assert needed and needed <= set(target.helpers)
    assert ("__chkstk" in needed) == ("windows" in triple)
    assert "__chkstk" not in undefined(compiler.emit_object(large_frame(100), target))


@pytest.mark.slow
@pytest.mark.parametrize("triple", TARGETS)
def test_chess_on_a_large_board_links_everywhere(triple):
    needed = undefined(generate(WIDE_CHESS, playouts.play_games, Target(triple)))
    assert needed <= set(Target(triple).helpers)


def test_this_system_has_its_helpers_and_runs_a_large_frame():
    def kernel(index: int, value: int) -> int: ...

    target = host.find_target()
    call = host.load(kernel, compiler.emit_object(large_frame(3000), target))
    assert call(2999, 77) == 77
    assert all(llvm.address_of_symbol(name) == find_helper(name) for name in target.helpers)


def pretend_processor(monkeypatch, level, processor):
    monkeypatch.setenv("RULELANG_CPU", level)
    monkeypatch.setattr(host, "_describe_processor", lambda: processor)


@pytest.mark.parametrize(("cpu", "asks_for_bmi2"), [("znver5", True), ("znver2", False)])
def test_the_level_of_avx2_leaves_out_later_instructions_and_slow_ones(monkeypatch, cpu, asks_for_bmi2):
    pretend_processor(monkeypatch, "x86-64-v3", Target(LINUX, cpu, f"{HASWELL},+avx512f"))
    target = host.find_target()
    assert target.cpu == "x86-64-v3"
    assert "avx2" in target.fast_features and "avx512f" not in target.all_features
    assert ("bmi2" in target.fast_features) == asks_for_bmi2


@pytest.mark.parametrize(
    ("processor", "reason"),
    [
        (Target(LINUX, "ivybridge", HASWELL.replace("+avx2", "-avx2")), "this processor lacks avx2"),
        (Target("aarch64-unknown-linux-gnu", "neoverse-n1", "+neon"), "this is no x86-64 processor"),
    ],
)
def test_a_level_that_the_processor_cannot_run_is_refused(monkeypatch, processor, reason):
    assert host.unavailable() is None
    pretend_processor(monkeypatch, "x86-64-v3", processor)
    assert host.unavailable.__wrapped__() == f"RULELANG_CPU is x86-64-v3, but {reason}"


def test_any_other_level_means_this_processor(monkeypatch):
    processor = Target(LINUX, "haswell", HASWELL)
    pretend_processor(monkeypatch, "x86-64-v4", processor)
    assert host.find_target() == processor


def test_the_probe_is_taken_from_the_library_that_every_windows_process_has(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "CDLL", {"ntdll": {"__chkstk": ctypes.c_void_p(4096)}}.get)
    assert find_helper("__chkstk") == 4096


@pytest.mark.parametrize(
    ("system", "processor", "python", "versions"),
    [
        ("linux", "x86_64", "3.11", ["0.45.1", "0.50.0"]),
        ("linux", "aarch64", "3.14", ["0.45.1", "0.50.0"]),
        ("linux", "s390x", "3.12", []),
        ("darwin", "arm64", "3.14", ["0.45.1", "0.50.0"]),
        ("darwin", "x86_64", "3.13", ["0.45.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("win32", "AMD64", "3.11", ["0.45.1", "0.50.0"]),
        ("win32", "ARM64", "3.11", []),
        ("win32", "ARM64", "3.12", ["0.50.0"]),
    ],
)
def test_pip_asks_for_llvmlite_only_where_it_has_wheels(system, processor, python, versions):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    machine = {"sys_platform": system, "platform_machine": processor, "python_version": python}
    wanted = [Requirement(line) for line in project["dependencies"] if line.startswith("llvmlite")]
    applying = [requirement for requirement in wanted if requirement.marker.evaluate(machine)]
    assert [found for one in applying for found in one.specifier.filter(["0.45.1", "0.50.0"])] == versions
