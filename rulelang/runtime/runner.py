"""Runs kernels on one game, and looks after their memory and their time.

A kernel for a runner is `kernel(machine, work, stack, *arguments) -> int`. `stack` is the kernel's
own memory: `stack[SIZE]` is its size, and the other words hold anything at first.

A kernel runs in *slices*, in the caller's thread. Each slice has a *budget* of steps, and the
kernel returns PAUSED when that is spent. Between slices the runner reads the clock and reports
progress, and Python hears Ctrl-C. The next call has the same memory, and goes on exactly where the
last one stopped, so no result depends on the slices. Only the moves of one position are never
split, and `limits.WORK` bounds the time that they take.

After NO_ROOM the kernel is called again with new and larger memory, and must redo whatever it kept
in the old.
"""

from __future__ import annotations

import ctypes
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from math import inf
from typing import Any, ClassVar, TypeVarTuple

from rulelang import limits
from rulelang.errors import LimitError
from rulelang.model.rules import Rules
from rulelang.runtime.machine import BUDGET, MIN_WORK, NO_ROOM, PAUSED, PAUSED_PLAYOUT, SIZE, TOO_COMPLEX, TOO_MIXED
from rulelang.runtime.memory import allocate, map_memory
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Words

_Arguments = TypeVarTuple("_Arguments")

_FAILURES = NO_ROOM, TOO_COMPLEX, TOO_MIXED
_TICK = 0.1  # seconds between reports of progress
_SLICE = 0.02  # seconds of processor time at which a slice aims
_GROWTH = 8  # a budget is at most this many times the one before
_INSTANT = 1e-6  # seconds; a coarse clock may show that a slice took none


class Scratch:
    """The `work` and `stack` of one thread."""

    def __init__(self, words: int = MIN_WORK) -> None:
        try:
            self.work = allocate(words)
            self.bytes = map_memory(words)
        except MemoryError:
            raise LimitError("there is not enough memory for the moves of this position") from None
        self.stack = Words(self.bytes)
        self.work[SIZE] = self.stack[SIZE] = self.words = words
        # These two are ready for the quickest sort of call.
        self.work_pointer = ctypes.byref(ctypes.c_char.from_address(self.work.address))
        self.stack_pointer = ctypes.byref(ctypes.c_char.from_address(self.stack.address))

    def grow(self, failure: int) -> Scratch:
        """New and larger memory, after NO_ROOM. Past the limit, or after TOO_COMPLEX, this raises."""
        words = 4 * self.words
        if failure == TOO_COMPLEX or 8 * words > limits.SCRATCH_BYTES:
            raise limits.too_complex()
        return Scratch(words)


class Runner(Sizes, ABC):
    """Threads may share a runner."""

    first_budget: ClassVar[int]
    largest_budget: ClassVar[int]

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.by_thread = threading.local()

    @abstractmethod
    def _bind(self, kernel: Callable[..., Any]) -> Callable[..., int]:
        """The kernel as a function of all its arguments but the machine, for one run."""

    def scratch(self) -> Scratch:
        """The memory of the calling thread."""
        try:
            scratch: Scratch = self.by_thread.scratch
        except AttributeError:
            scratch = self.by_thread.scratch = Scratch()
        return scratch

    def keep_scratch(self, scratch: Scratch) -> None:
        self.by_thread.scratch = scratch

    def recover(self, scratch: Scratch, failure: int) -> Scratch:
        """The memory in which to call a kernel again. If none would help, this raises the failure's error."""
        if failure == TOO_MIXED and self.layout.stacks:
            raise limits.too_mixed(self.layout.stacks.room)
        return scratch.grow(failure)

    def ask(self, kernel: Callable[[Any, Words, Words, *_Arguments], int], *arguments: *_Arguments) -> int:
        """Run a kernel that never pauses. That spares the clocks, which take longer than a short kernel."""
        call = self._bind(kernel)
        scratch = self.scratch()
        while (result := call(scratch.work, scratch.stack, *arguments)) in _FAILURES:
            scratch = self.recover(scratch, result)
            self.keep_scratch(scratch)
        return result

    def run(
        self,
        kernel: Callable[[Any, Words, Words, *_Arguments], int],
        *arguments: *_Arguments,
        seconds: float | None = None,
        progress: Callable[[], object] | None = None,
    ) -> int:
        """Run a kernel to its end, or return PAUSED once `seconds` have passed. Compiling is not timed.

        `progress` is called about ten times a second, and may raise to end the run.
        """
        call = self._bind(kernel)
        scratch = self.scratch()
        del self.by_thread.scratch  # `progress` or a signal's handler may use this runner too
        scratch.work[PAUSED_PLAYOUT] = 0
        reported = time.monotonic()
        deadline = inf if seconds is None else reported + seconds
        budget = self.first_budget
        while True:
            began = time.monotonic()
            used_before = time.thread_time()
            scratch.work[BUDGET] = budget
            result = call(scratch.work, scratch.stack, *arguments)
            now = time.monotonic()
            if result in _FAILURES:
                scratch = self.recover(scratch, result)
            elif result != PAUSED or now >= deadline:
                self.keep_scratch(scratch)
                return result
            else:
                # Processor time sizes the slices, or waiting for other threads would shrink them to
                # nothing.
                to_fill_slice = _SLICE / (time.thread_time() - used_before + _INSTANT)
                to_meet_deadline = (deadline - now) / (now - began + _INSTANT)
                factor = min(_GROWTH, to_fill_slice, to_meet_deadline)
                budget = min(int(budget * factor) + 1, self.largest_budget)
            if progress and now >= reported + _TICK:
                progress()
                reported = time.monotonic()  # or a slow `progress` would be called after every slice
