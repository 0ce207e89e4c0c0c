"""Makes kernels into a WebAssembly module that needs no linker.

LLVM's object file is a module already: its relocations are filled in as if it were the only one. It
imports its memory and its stack pointer, and has its tables from address 0 on. So each module
needs a memory of its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rulelang.errors import EngineError
from rulelang.forking import COMPILING
from rulelang.native.code_cache import fetch_code
from rulelang.native.llvm.builder import Module
from rulelang.native.llvm.compiler import MachineMaker, emit_object, import_llvm
from rulelang.native.llvm.lowering import KERNEL, Kernel, lower
from rulelang.native.llvm.target import Target

# What every browser has had since 2021. Vectors came later.
_TARGET = Target("wasm32-unknown-unknown", "mvp", "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext")
_SUPPLIED = {b"__linear_memory", b"__stack_pointer", b"__indirect_function_table"}
_HEADER = 8  # bytes
_CUSTOM, _IMPORTS, _CODE = 0, 2, 10  # sections
_PAGE = 1 << 16
# Browsers refuse a larger function.
_MOST_LOCALS = 50_000
_MOST_BYTES = 7_654_321

# LLVM calls these for numbers of two words. They are linked in after optimising, which would make them call themselves.
_HELPERS = """
define void @__multi3(ptr %out, i64 %a, i64 %a.high, i64 %b, i64 %b.high) {
  %a0 = and i64 %a, 4294967295
  %a1 = lshr i64 %a, 32
  %b0 = and i64 %b, 4294967295
  %b1 = lshr i64 %b, 32
  %p00 = mul i64 %a0, %b0
  %p01 = mul i64 %a0, %b1
  %p10 = mul i64 %a1, %b0
  %p11 = mul i64 %a1, %b1
  %carry = lshr i64 %p00, 32
  %middle = add i64 %p10, %carry
  %middle0 = and i64 %middle, 4294967295
  %middle1 = lshr i64 %middle, 32
  %other = add i64 %p01, %middle0
  %other1 = lshr i64 %other, 32
  %left = mul i64 %a, %b.high
  %right = mul i64 %a.high, %b
  %sum1 = add i64 %p11, %middle1
  %sum2 = add i64 %sum1, %other1
  %sum3 = add i64 %sum2, %left
  %high = add i64 %sum3, %right
  %low = mul i64 %a, %b
  store i64 %low, ptr %out
  %out.high = getelementptr i64, ptr %out, i32 1
  store i64 %high, ptr %out.high
  ret void
}
"""
# Bits move from the word `near` into the word `far`.
_SHIFT = """
define void @{name}(ptr %out, i64 %word0, i64 %word1, i32 %given) {{
  %wide = zext i32 %given to i64
  %by = and i64 %wide, 63
  %rest = xor i64 %by, 63
  %is_long = icmp ugt i64 %wide, 63
  %near = {onward} i64 %word{near}, %by
  %halved = {back} i64 %word{near}, 1
  %carried = {back} i64 %halved, %rest
  %stayed = {onward} i64 %word{far}, %by
  %far = or i64 %stayed, %carried
  %result{near} = select i1 %is_long, i64 0, i64 %near
  %result{far} = select i1 %is_long, i64 %near, i64 %far
  store i64 %result0, ptr %out
  %out.high = getelementptr i64, ptr %out, i32 1
  store i64 %result1, ptr %out.high
  ret void
}}
"""
_HELPERS += _SHIFT.format(name="__ashlti3", onward="shl", back="lshr", near=0, far=1)
_HELPERS += _SHIFT.format(name="__lshrti3", onward="lshr", back="shl", near=1, far=0)


class WasmModule(NamedTuple):
    """It exports each kernel under its own name. A pointer is an i32, and an `int` an i64."""

    code: bytes
    tables_end: int  # the memory from this address on is free


def compile_module(kernels: Sequence[Kernel], make_machine: MachineMaker, key: bytes) -> WasmModule:
    """`key` must determine the code that the machine writes."""
    with COMPILING:
        _prepare_llvm()
        return _read_module(fetch_code(kernels, key, _TARGET, lambda: _emit(kernels, make_machine)))


def _prepare_llvm() -> Any:
    try:
        llvm = import_llvm()
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        llvm.Target.from_triple(_TARGET.triple)
    except (ImportError, OSError, RuntimeError):
        raise EngineError("making WebAssembly needs llvmlite's own wheel; run `pip install llvmlite`") from None


def _emit(kernels: Sequence[Kernel], make_machine: MachineMaker) -> bytes:
    module = Module(_TARGET.fast_features)
    machine = make_machine(module)
    for kernel in kernels:
        function = lower(kernel, machine, module, f"{KERNEL}.{kernel.__name__}")
        function.attributes.append(f'"wasm-export-name"="{kernel.__name__}"')
    code = emit_object(module, _TARGET, _HELPERS)
    # Code that was made in a hurry has a local for each value.
    return code if _fits_browsers(code) else emit_object(module, _TARGET, _HELPERS, hurries=False)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def read_number(self) -> int:
        """In LEB128: seven bits to a byte, the lowest first."""
        number = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            number |= (byte & 127) << shift
            shift += 7
            if byte < 128:
                return number

    def read_bytes(self) -> bytes:
        length = self.read_number()
        self.at += length
        return self.data[self.at - length : self.at]


def _list_sections(code: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each section's sort, its content, and all its bytes."""
    reader = _Reader(code)
    reader.at = _HEADER
    while (start := reader.at) < len(code):
        yield reader.read_number(), reader.read_bytes(), code[start : reader.at]


def _read_module(code: bytes) -> WasmModule:
    """The object file without its notes for a linker, once it is known that a browser will take it."""
    if not _fits_browsers(code):
        raise EngineError("these rules make a function that is larger than browsers allow")
    kept = [code[:_HEADER]]
    pages = 0
    for sort, content, whole in _list_sections(code):
        if sort == _IMPORTS:
            pages = _check_imports(_Reader(content))
        if sort != _CUSTOM:
            kept.append(whole)
    return WasmModule(b"".join(kept), pages * _PAGE)


def _check_imports(reader: _Reader) -> int:
    """Return how many pages of memory the tables take."""
    pages = 0
    for _ in range(reader.read_number()):
        reader.read_bytes()
        name = reader.read_bytes()
        if name not in _SUPPLIED:
            raise EngineError(f"the WebAssembly for these rules needs `{name.decode()}`, which rulelang lacks")
        # Its sort and then: a table's type, flags and size; a memory's flags and size; or a global's type and flags.
        numbers = [reader.read_number() for _ in range(4 if name == b"__indirect_function_table" else 3)]
        if name == b"__linear_memory":
            pages = numbers[-1]
    return pages


def _fits_browsers(code: bytes) -> bool:
    reader = next(_Reader(content) for sort, content, _ in _list_sections(code) if sort == _CODE)
    for _ in range(reader.read_number()):
        body = _Reader(reader.read_bytes())
        counts_and_types = [body.read_number() for _ in range(2 * body.read_number())]
        if sum(counts_and_types[::2]) > _MOST_LOCALS or len(body.data) > _MOST_BYTES:
            return False
    return True
