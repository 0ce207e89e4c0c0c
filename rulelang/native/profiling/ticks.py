"""Looks at a running thread from time to time, from another thread or from a signal's handler."""

from __future__ import annotations

import ctypes
import platform
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulelang.native.llvm.builder import Module
from rulelang.native.llvm.values import INT, POINTER, IrType, Value

HANDLER = "on_tick"

_INTERVAL = 0.0002  # seconds
_PROGRAM_COUNTER = {"x86_64": 21, "aarch64": 55}  # its word in Linux's `ucontext_t`
_SA_SIGINFO = 4
_SA_RESTART = 0x10000000
_HANDLING = threading.Lock()  # a process has one handler for a signal


class _SignalAction(ctypes.Structure):
    _fields_ = (
        ("handler", ctypes.c_void_p),
        ("mask", ctypes.c_uint64 * 16),
        ("flags", ctypes.c_int),
        ("restorer", ctypes.c_void_p),
    )


def can_read_program_counter() -> bool:
    return sys.platform == "linux" and platform.machine() in _PROGRAM_COUNTER


@contextmanager
def ticking(tick: Callable[[], object]) -> Iterator[None]:
    """Another thread calls a function again and again meanwhile."""
    done = threading.Event()

    def keep_ticking() -> None:
        while not done.wait(_INTERVAL):
            tick()

    thread = threading.Thread(target=keep_ticking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def define_handler(module: Module, mark: str, seen: ctypes.Array[ctypes.c_int64]) -> None:
    """Add a signal's handler that writes the program counter and the mark into two words, the first one last."""
    code = module.function(HANDLER, INT, [IrType(32), POINTER, POINTER])
    *_, context = code.parameters
    target = Value(POINTER, f"inttoptr (i64 {ctypes.addressof(seen)} to ptr)")
    code.store(target, 1, code.load(Value(POINTER, f"@{mark}")))
    code.store(target, 0, code.load(context, _PROGRAM_COUNTER[platform.machine()]))
    code.ret(0)


@contextmanager
def handling(handler: int) -> Iterator[Callable[[], None]]:
    """A function that makes this thread run the handler at an address.

    The signal is SIGURG, which does no harm if it comes late, since by default it is ignored.
    """
    system = ctypes.CDLL(None, use_errno=True)
    thread = threading.get_ident()
    action = _SignalAction(handler, flags=_SA_SIGINFO | _SA_RESTART)
    earlier = _SignalAction()
    with _HANDLING:
        if system.sigaction(signal.SIGURG, ctypes.byref(action), ctypes.byref(earlier)):
            raise OSError(ctypes.get_errno(), "a signal's handler could not be set")
        try:
            yield lambda: signal.pthread_kill(thread, signal.SIGURG)
        finally:
            system.sigaction(signal.SIGURG, ctypes.byref(earlier), None)
