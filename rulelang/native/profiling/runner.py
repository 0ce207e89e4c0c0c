"""Runs kernels as labelled machine code, and counts which subjects it finds them working on."""

from __future__ import annotations

import ctypes
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from rulelang.forking import COMPILING
from rulelang.model.rules import Rules
from rulelang.native.costs import Chore
from rulelang.native.llvm.compiler import ENTRY, emit_object
from rulelang.native.llvm.lowering import Kernel, lower
from rulelang.native.machine import GeneratedMachine
from rulelang.native.profiling import ticks
from rulelang.native.profiling.labels import ANCHOR, MARK, NO_SUBJECTS, LabelledModule, Subjects
from rulelang.native.profiling.line_table import LineTable
from rulelang.native.runner import NativeRunner
from rulelang.native.targets import host
from rulelang.runtime.history import extend_history
from rulelang.runtime.runner import Runner

_CHORES = {extend_history.__name__: Chore.REPETITIONS}


class ProfilingRunner(Runner):
    """It runs one kernel. Its code is not cached, since the labels mean nothing to another process."""

    first_budget = NativeRunner.first_budget
    largest_budget = NativeRunner.largest_budget

    def __init__(self, rules: Rules, kernel: Kernel) -> None:
        super().__init__(rules)
        self.samples: Counter[Subjects] = Counter()
        self._kernel = kernel
        self._seen = (ctypes.c_int64 * 2)()  # by the signal's handler
        self._is_exact = ticks.can_read_program_counter()
        with COMPILING:
            target = host.find_target()
            module = LabelledModule(target.fast_features, marks_all=not self._is_exact, chores=_CHORES)
            lower(kernel, GeneratedMachine(rules, module), module, ENTRY)
            if self._is_exact:
                ticks.define_handler(module, MARK, self._seen)
            object_code = emit_object(module, target)
            self._call = host.load(kernel, object_code)
            self._lines = LineTable(object_code) if self._is_exact else None
            names = [ANCHOR, MARK, *module.events.values(), *[ticks.HANDLER] * self._is_exact]
            self._addresses = {name: host.find_address(self._call, name) for name in names}
        self._events = module.events
        self._subjects = {label: subjects for subjects, label in module.labels.items()}

    def _bind(self, kernel: Kernel) -> Callable[..., int]:
        assert kernel is self._kernel
        return lambda *arguments: self._call(*[getattr(argument, "address", argument) for argument in arguments])

    def count_events(self, event: Hashable) -> int:
        """How often it has happened in all the runs."""
        return ctypes.c_int64.from_address(self._addresses[self._events[event]]).value if event in self._events else 0

    @contextmanager
    def sampling(self) -> Iterator[None]:
        """Add to `samples` while this thread runs the kernel."""
        if not self._is_exact:
            mark = ctypes.c_int64.from_address(self._addresses[MARK])
            with ticks.ticking(lambda: self._count(NO_SUBJECTS, mark.value)):
                yield
            return
        with ticks.handling(self._addresses[ticks.HANDLER]) as interrupt:

            def tick() -> None:
                self._collect()
                interrupt()

            with ticks.ticking(tick):
                yield

    def _collect(self) -> None:
        """Count what the handler has seen. It has seen nothing new if the system has not let the thread run."""
        counter, mark = self._seen
        if counter and self._lines:
            self._seen[0] = 0
            label = self._lines.find_line(counter - self._addresses[ANCHOR])
            if label or mark != NO_SUBJECTS:  # otherwise the thread is in Python, between two slices
                self._count(label or NO_SUBJECTS, mark)

    def _count(self, label: int, mark: int) -> None:
        """The mark is the label of a caller, unless it is that of the code itself."""
        self.samples[self._subjects[mark] * (mark != label) + self._subjects[label]] += 1
