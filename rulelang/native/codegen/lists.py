"""Sequence and `else`, for paths and actions alike.

Where the ways of several places in the code must meet, they go through a list in scratch memory.
That keeps the code linear in the size of the rules, however its choices nest. An entry holds only
the *varying* fields, those that differ among the ways of its list. Its word 0 links it to another
entry.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.way import IrWay, Sink, Stage
from rulelang.native.llvm.builder import Lines, Variable
from rulelang.native.llvm.values import FALSE, TRUE, Value

_Exit: TypeAlias = tuple[IrWay, Lines]  # a way, and the gap for the code that goes on with it


@contextmanager
def join(out: Emitter, start: IrWay, stage: Stage, *, wait: bool = False) -> Iterator[IrWay]:
    """Code that runs for each way of a stage, but is emitted once. With `wait`, all the ways are found first."""
    code = out.code
    latest = code.variable(0)
    exits = _find_exits(out, start, stage)
    example, gap = exits[0] if exits else (start, [])
    if not exits or (len(exits) == 1 and not wait):
        with code.fill_gap(gap):
            yield example
        return

    varying = _find_varying(start, exits)
    for way, gap in exits:
        with code.fill_gap(gap):
            latest.set(out.allocate_record([latest.get(), *pick_fields(way, varying)]))
    with for_each_entry(out, latest) as entry:
        yield load_fields(out, entry, 1, example, varying)


@contextmanager
def join_one(out: Emitter, start: IrWay, stage: Stage) -> Iterator[IrWay]:
    """As `join`, for the first way alone. It needs no list."""
    with out.code.block() as none:
        yield find_first(out, start, stage, none)


def find_first(out: Emitter, start: IrWay, stage: Stage, none: str) -> IrWay:
    """The first way of a stage. If there is none, the code jumps to that label."""
    code = out.code
    with code.block() as found:
        exits = _find_exits(out, start, stage)
        code.jump(none)
    if not exits:
        return start
    example, _ = exits[0]
    varying = _find_varying(start, exits)
    variables = [Variable(code, value.type) for value in pick_fields(example, varying)]
    for way, gap in exits:
        with code.fill_gap(gap):
            set_all(variables, pick_fields(way, varying))
            code.jump(found)
    return replace_fields(example, varying, [variable.get() for variable in variables])


class WayList:
    """All the ways of a stage, the latest first. There are none unless a condition holds."""

    def __init__(self, out: Emitter, start: IrWay, stage: Stage, condition: Value) -> None:
        code = out.code
        self._out = out
        latest = code.variable(0)
        count = code.variable(0)
        with code.when(condition):
            exits = _find_exits(out, start, stage)
        self.example = exits[0][0] if exits else start
        self.varying = _find_varying(start, exits)
        for way, gap in exits:
            with code.fill_gap(gap):
                latest.set(out.allocate_record([latest.get(), *pick_fields(way, self.varying)]))
                count.set(count.get() + 1)
        self.first = latest.get()
        self.count = count.get()

    def nth(self, index: Value) -> IrWay:
        code = self._out.code
        entry = code.variable(self.first)
        with code.for_range(0, index):
            entry.set(code.load(self._out.address(entry.get())))
        return load_fields(self._out, entry.get(), 1, self.example, self.varying)

    @contextmanager
    def each(self) -> Iterator[IrWay]:
        with for_each_entry(self._out, self._out.code.variable(self.first)) as entry:
            yield load_fields(self._out, entry, 1, self.example, self.varying)


def _find_exits(out: Emitter, start: IrWay, stage: Stage) -> list[_Exit]:
    exits: list[_Exit] = []
    stage(start, lambda way: exits.append((way, out.code.reserve_gap())))
    return exits


def _find_varying(start: IrWay, exits: list[_Exit]) -> list[int]:
    at_hand = {value.text for value in start.flatten()}
    return [
        index
        for index, (first, *others) in enumerate(zip(*(way.flatten() for way, _ in exits), strict=True))
        if any(other.text != first.text for other in others) or (first.known is None and first.text not in at_hand)
    ]


@contextmanager
def for_each_entry(out: Emitter, following: Variable) -> Iterator[Value]:
    with out.code.loop() as end:
        entry = following.get()
        out.code.jump(end, entry.is_zero())
        out.spend()
        following.set(out.code.load(out.address(entry)))
        yield entry


def emit_sequence(
    out: Emitter, stages: Sequence[Stage], way: IrWay, sink: Sink, is_single: Callable[[int, IrWay], bool] | None = None
) -> None:
    """Go on with each way of each stage to the next. `is_single` tells if the nth has at most one way from a way."""
    if not stages:
        sink(way)
        return
    with ExitStack() as nested:
        for number, stage in enumerate(stages[:-1]):
            meet = join_one if is_single and is_single(number, way) else join
            way = nested.enter_context(meet(out, way, stage))
        stages[-1](way, sink)


def emit_else(out: Emitter, stages: Sequence[Stage], way: IrWay, sink: Sink) -> None:
    """The ways of the first stage that has any."""
    found = out.code.variable(FALSE)

    def note(done: IrWay) -> None:
        found.set(TRUE)
        sink(done)

    with out.code.block() as end:
        for stage in stages:
            stage(way, note)
            out.code.jump(end, found.get())


def pick_fields(way: IrWay, indices: list[int]) -> list[Value]:
    fields = way.flatten()
    return [fields[index] for index in indices]


def load_fields(out: Emitter, entry: Value, first_word: int, example: IrWay, varying: list[int]) -> IrWay:
    """The way of an entry. Its other fields are those of the example."""
    return replace_fields(example, varying, out.load_all(out.address(entry), first_word, pick_fields(example, varying)))


def replace_fields(way: IrWay, indices: list[int], values: Iterable[Value]) -> IrWay:
    fields = way.flatten()
    for index, value in zip(indices, values, strict=True):
        fields[index] = value
    return way.unflatten(fields)
