"""Keeps object code between runs, for any target."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence

from rulelang.cache import CORE_PACKAGES, Cache, digest, program_digest, source_digest
from rulelang.native.llvm.compiler import MachineMaker, emit_ir, emit_object, import_llvm
from rulelang.native.llvm.lowering import Kernel
from rulelang.native.llvm.target import Target

_CODE = Cache("code", capacity=200 << 20)
_CORE = tuple(f"rulelang.{package}." for package in CORE_PACKAGES)  # any other kernel may call any of rulelang's code


def fetch_object_code(kernel: Kernel, make_machine: MachineMaker, key: bytes, target: Target) -> bytes:
    """A kernel's code from the cache, or else newly made. `key` must determine the code that the machine writes."""
    return fetch_code([kernel], key, target, lambda: emit_object(emit_ir(kernel, make_machine, target), target))


def fetch_code(kernels: Sequence[Kernel], key: bytes, target: Target, emit: Callable[[], bytes]) -> bytes:
    version = str((import_llvm().llvm_version_info, sys.modules["llvmlite"].__version__))
    names = (f"{kernel.__module__}.{kernel.__qualname__}" for kernel in kernels)
    is_core = all(kernel.__module__.startswith(_CORE) for kernel in kernels)
    key = digest(key, *names, source_digest() if is_core else program_digest(), version, *target)
    object_code = _CODE.read(key)
    if not object_code:
        object_code = emit()
        _CODE.write(key, object_code)
    return object_code
