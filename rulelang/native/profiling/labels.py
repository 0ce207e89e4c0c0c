"""A module whose instructions are labelled with what they are for.

An instruction's *subjects* are the nodes, chores and routes that were being emitted, from the
outermost in. Its *label* is their number, and goes into the object code as a line number. So the
optimiser makes the code that it would make anyway, and the line table says where each part went.

A function that many callers share has no subjects of its own. So around each call the caller's
label is put in the *mark*, a word of the module. Where the program counter cannot be read, every
label is put there as its code starts, which is slower and less exact.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import ParamSpec, TypeAlias

from rulelang.native.llvm.builder import Function, Module
from rulelang.native.llvm.values import IrType, Value

Subjects: TypeAlias = tuple[Hashable, ...]
_Arguments = ParamSpec("_Arguments")

ANCHOR = "anchor"  # the first function, from which the line table counts its addresses
MARK = "mark"
NO_SUBJECTS = 1  # a label. Line 0 is for instructions that the optimiser has merged

_LABEL = " ; label "
_DEBUG_INFORMATION = """
!llvm.dbg.cu = !{!1001}
!llvm.module.flags = !{!1003, !1004}
!1001 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1002, isOptimized: true, emissionKind: LineTablesOnly)
!1002 = !DIFile(filename: "labels", directory: "")
!1003 = !{i32 2, !"Debug Info Version", i32 3}
!1004 = !{i32 2, !"Dwarf Version", i32 4}
!1005 = !DISubroutineType(types: !{})
"""
_FIRST_FUNCTION = 1010  # the number of its metadata


class LabelledModule(Module):
    def __init__(
        self, features: frozenset[str], *, marks_all: bool = False, chores: Mapping[str, Hashable] | None = None
    ) -> None:
        """`chores` has the subjects of some functions of kernels, by name."""
        super().__init__(features)
        self.marks_all = marks_all
        self.chores = chores or {}
        self.labels: dict[Subjects, int] = {(): NO_SUBJECTS}
        self.events: dict[Hashable, str] = {}  # the name of the word that counts each
        self.declarations[MARK] = f"@{MARK} = global i64 {NO_SUBJECTS}, align 128"
        self.function(ANCHOR, IrType(64), []).ret(0)

    def function(self, name: str, result: IrType, parameters: Sequence[IrType], attributes: str = "") -> Function:
        self.functions.append(_LabelledFunction(self, name, result, parameters, attributes))
        return self.functions[-1]

    def __str__(self) -> str:
        return super().__str__() + _DEBUG_INFORMATION


class _LabelledFunction(Function):
    is_profiled = True

    def __init__(
        self, module: LabelledModule, name: str, result: IrType, parameters: Sequence[IrType], attributes: str
    ) -> None:
        super().__init__(module, name, result, parameters, attributes)
        self._labels = module.labels
        self._events = module.events
        self._tallies = count()
        self._marks_all = module.marks_all
        self._scope = f"!{_FIRST_FUNCTION + len(module.functions)}"
        self._subjects: Subjects = tuple(chore for end, chore in module.chores.items() if name.endswith(f".{end}"))

    @contextmanager
    def _having(self, subjects: Subjects) -> Iterator[None]:
        outer, self._subjects = self._subjects, subjects
        yield
        self._subjects = outer

    @contextmanager
    def working_on(self, subject: Hashable) -> Iterator[None]:
        with self._having((*self._subjects, subject)):
            yield

    def remark(self, subject: Hashable) -> None:
        if self._subjects:  # otherwise nothing would end it
            self._subjects += (subject,)

    def tally(self, event: Hashable) -> None:
        name = self._events.setdefault(event, f"event{len(self._events)}")
        self.module.declarations[name] = f"@{name} = global i64 0"
        total = f"%count{next(self._tallies)}"
        self.emit(f"{total} = load i64, ptr @{name}")
        self.emit(f"{total}.next = add i64 {total}, 1")
        self.emit(f"store i64 {total}.next, ptr @{name}")

    def keep_subjects(self, emit: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
        subjects = self._subjects

        def emit_as_before(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> None:
            with self._having(subjects):
                emit(*arguments, **named)

        return emit_as_before

    def emit(self, instruction: str) -> None:
        super().emit(self._add_label(instruction))

    def emit_value(self, type_: IrType, instruction: str) -> Value:
        return super().emit_value(type_, self._add_label(instruction))

    def _add_label(self, instruction: str) -> str:
        return f"{instruction}{_LABEL}{self._labels.setdefault(self._subjects, len(self._labels) + 1)}"

    def __str__(self) -> str:
        head, *body, end = super().__str__().split("\n")
        description = (
            f'{self._scope} = distinct !DISubprogram(name: "{self.name}", file: !1002, line: {NO_SUBJECTS}, '
            "type: !1005, unit: !1001, spFlags: DISPFlagDefinition | DISPFlagOptimized)"
        )
        return "\n".join([f"{head.removesuffix('{')} !dbg {self._scope} {{", *self._finish(body), end, description])

    def _finish(self, body: list[str]) -> Iterator[str]:
        """The instructions with their line numbers, and with those that keep the mark."""
        label = NO_SUBJECTS  # a jump has that of the instruction before it
        marked: int | None = NO_SUBJECTS  # None at the start of a block
        yield f"%given = load i64, ptr @{MARK}"
        for line in body:
            instruction, has_label, number = line.partition(_LABEL)
            if instruction.endswith(":"):
                marked = None
                yield instruction
                continue
            label = int(number) if has_label else label
            located = f"{instruction}, !dbg !DILocation(line: {label}, scope: {self._scope})"
            is_call = "call " in instruction and "@llvm." not in instruction
            if self._marks_all:
                wanted = NO_SUBJECTS if instruction.startswith("ret ") else label
                if wanted != marked and " = phi " not in instruction:
                    marked = wanted
                    yield _write_mark(wanted)
                yield located
            elif is_call and label != NO_SUBJECTS:
                yield from (_write_mark(label), located, _write_mark(NO_SUBJECTS))
            else:
                yield located


def _write_mark(label: int) -> str:
    """Code that has no subjects gives the mark back to its caller."""
    return f"store volatile i64 {'%given' if label == NO_SUBJECTS else label}, ptr @{MARK}"
