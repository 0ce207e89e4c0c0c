"""Loads object code into this process. Callers hold `forking.COMPILING`, as for every use of LLVM."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from rulelang.errors import EngineError
from rulelang.forking import COMPILING
from rulelang.native.llvm.compiler import ENTRY, import_llvm, make_target_machine
from rulelang.native.llvm.lowering import Kernel, signature
from rulelang.native.llvm.target import AVX2_LEVEL, Target

_IN_CTYPES: dict[str, Any] = {"memcpy": ctypes.memmove, "memmove": ctypes.memmove, "memset": ctypes.memset}


@cache
def unavailable() -> str | None:
    """Why native code cannot run here, if it cannot. This takes the lock itself."""
    if sys.byteorder != "little" or sys.maxsize < 1 << 32:
        return "native code needs a little-endian processor and a 64-bit Python"
    try:
        with COMPILING:
            _prepare_loader().check_jit_execution()
            make_target_machine(find_target()).close()
    except EngineError as refusal:
        return str(refusal)
    except (ImportError, OSError, RuntimeError, MemoryError) as fault:
        cause = str(fault).strip().partition("\n")[0] or type(fault).__name__
        return f"llvmlite cannot make or run machine code here ({cause})"
    return None


def find_target() -> Target:
    """This processor, unless `RULELANG_CPU` asks for the plainest of its family or for no more than AVX2."""
    host = _describe_processor()
    level = os.environ.get("RULELANG_CPU")
    if level == AVX2_LEVEL:
        return host.limit_to_avx2()
    return Target(host.triple) if level == "generic" else host


@cache
def _describe_processor() -> Target:
    llvm = import_llvm()
    try:
        return Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # a processor whose features are unknown may lack some that its name implies
        return Target(llvm.get_process_triple())


def load(kernel: Kernel, object_code: bytes) -> Callable[..., int]:
    """A function that runs a kernel's object code. The code is freed once that function is no longer in use.

    It takes the kernel's arguments but for the machine, with an address for a pointer or a struct.
    It checks nothing, and releases the GIL.
    """
    llvm = _prepare_loader()
    target = find_target()
    empty = llvm.parse_assembly("")
    empty.triple = target.triple
    engine = llvm.create_mcjit_compiler(empty, make_target_machine(target))
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
    engine.finalize_object()
    parameters, result = signature(kernel)
    c_types = [ctypes.c_double if kind is float else ctypes.c_int64 for kind in (result, *parameters.values())]
    call = ctypes.CFUNCTYPE(*c_types)(engine.get_function_address(ENTRY))
    vars(call)["engine"] = engine
    return call


def without_conversions(call: Callable[..., int]) -> Callable[..., int]:
    """A quicker call of what `load` gave. Each argument must be a pointer from `ctypes.byref`."""
    quick = ctypes.CFUNCTYPE(ctypes.c_int64)(find_address(call, ENTRY))
    quick.argtypes = None  # type: ignore[assignment]
    vars(quick)["engine"] = vars(call)["engine"]
    return quick


def find_address(call: Callable[..., int], name: str) -> int:
    """The address of a function or a variable that is exported by the code which `load` gave."""
    return int(vars(call)["engine"].get_global_value_address(name))


@cache
def _prepare_loader() -> Any:
    """LLVM, once it knows where the helpers are. Not every platform lets it find them by itself."""
    llvm = import_llvm()
    for name in _describe_processor().helpers:
        llvm.add_symbol(name, find_helper(name))
    return llvm


def find_helper(name: str) -> int:
    """The address of one of `Target.helpers` in this process. Raises OSError if the system has none."""
    try:
        function = _IN_CTYPES.get(name) or ctypes.CDLL("ntdll" if sys.platform == "win32" else None)[name]
    except AttributeError:
        raise OSError(f"the system has no function {name}") from None
    return ctypes.cast(function, ctypes.c_void_p).value or 0
