"""The later parts of a move, whose ways cannot be counted before the earlier parts have been drawn.

Drawing part by part would favour the moves that have few neighbours. So a part has a *size*: a
number of indices that is fixed before the draw, and is enough for its ways whatever has come
before. Each way has exactly one index below the size. The other indices are rejected, and then the
whole move is drawn again.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial, reduce
from math import prod
from operator import mul, or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.native.codegen import lists, turns
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.way import ALIVE, ONE, TO_MOVE, ZERO, IrScope, IrWay, Sink, Stage
from rulelang.native.llvm.values import FALSE, TRUE, Value, constant
from rulelang.native.movegen.choices import Choice, Members
from rulelang.native.movegen.surroundings import Surroundings
from rulelang.native.movegen.target import Target, sift


class Draw(NamedTuple):
    """The index that a part is given. It may be beyond the part's size, and is then rejected."""

    number: Value
    rejected: str  # the label to which the code may jump if no way has that index

    def split(self, size: Value) -> tuple[Draw, Draw]:
        """For two parts in a row, of which the second has this size."""
        first, second = divide(self.number, size)
        return self._replace(number=first), self._replace(number=second)


def divide(number: Value, size: Value) -> tuple[Value, Value]:
    if size.known == 1 or number.known == 0:
        return number, ZERO
    quotient = number // size
    return quotient, number - quotient * size


class Part(ABC):
    most: int = 1  # the greatest size that it can have
    is_distinct = True  # is it proved that its ways lead to different moves?
    is_sure = False  # has it always just one way?
    is_decisive = True  # does `nth` jump to `rejected` if, and only if, the part has ways but none with that index?

    def size(self, out: Emitter) -> Value:
        """It is at least 1, and follows from the position before the move."""
        return constant(self.most)

    @abstractmethod
    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        """Give the sink the way that has an index, if one has."""

    @abstractmethod
    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        """Give it every way. With a target, ways that cannot lead to it may be left out."""


class Single(Part):
    """An action that has one way at most."""

    def __init__(self, action: n.Action, *, is_sure: bool = False) -> None:
        self.action = action
        self.is_sure = is_sure

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        def go_on(done: IrWay) -> None:
            out.code.jump(draw.rejected, draw.number.is_nonzero())
            sink(done)

        out.ways(self.action, way, scope, go_on)

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        out.ways(self.action, way, scope, sink)


NOTHING = Single(n.Then(()), is_sure=True)


class Counted(Part):
    """An action of a few ways, which the general code finds one after another."""

    is_distinct = False

    def __init__(self, action: n.Action, most: int) -> None:
        self.action = action
        self.most = most

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        seen = out.code.variable(0)

        def count(found: IrWay) -> None:
            number = seen.get()
            seen.set(number + 1)
            out.guard(number.equals(draw.number), found, sink)

        out.ways(self.action, way, scope, count)
        out.code.jump(draw.rejected, seen.get().is_nonzero() & (seen.get() <= draw.number))

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        out.ways(self.action, way, scope, sink)


class Limit(NamedTuple):
    """A bound on the members of a choice. So is the count of `sites` before the move, plus `more`."""

    most: int
    sites: n.Value | None = None
    more: int = 0

    def emit(self, out: Emitter) -> Value:
        if self.sites is None:
            return constant(self.most)
        count = out.value(self.sites, out.position.start, TO_MOVE).popcount() + self.more
        return _greatest([(count < self.most).select(count, self.most), ONE])


class Chosen(Part):
    """A choice among the members of a set, and then the part that is its body."""

    def __init__(self, source: n.Action, choice: Choice, limit: Limit, body: Part) -> None:
        self.source = source
        self.choice = choice
        self.body = body
        self._limit = limit
        self.most = limit.most * body.most
        self.is_distinct = choice.is_shown and body.is_distinct
        self.is_decisive = choice.is_sure and body.is_sure

    def size(self, out: Emitter) -> Value:
        return self._limit.emit(out) * self.body.size(out)

    def find_members(self, out: Emitter, scope: IrScope, way: IrWay, target: Target | None = None) -> Members:
        with out.code.working_on(self.source):
            return self.choice.find_members(out, way, scope, target)

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        members = self.find_members(out, scope, way)
        with out.code.when(members.size.is_nonzero()):
            first, _ = draw.split(self.body.size(out))
            out.code.jump(draw.rejected, first.number >= members.size)
            self.nth_among(out, scope, members, draw, way, sink)

    def nth_among(self, out: Emitter, scope: IrScope, members: Members, draw: Draw, way: IrWay, sink: Sink) -> None:
        """For an index that is known to stand for one of these members."""
        first, second = draw.split(self.body.size(out))
        sink = self._leave(out, way, sink)
        with out.code.working_on(self.source):
            member = members.nth(first.number)
            self.choice.make(out, member, way, scope, lambda at, inner: self.body.nth(out, inner, second, at, sink))

    def _leave(self, out: Emitter, before: IrWay, sink: Sink) -> Sink:
        go_on = out.code.keep_subjects(sink)
        return lambda done: go_on(self.choice.leave(out, before, done))

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        self.each_among(out, scope, self.find_members(out, scope, way, target), target, way, sink)

    def each_among(
        self, out: Emitter, scope: IrScope, members: Members, target: Target | None, way: IrWay, sink: Sink
    ) -> None:
        sink = self._leave(out, way, sink)
        with members.each() as member, out.code.working_on(self.source):
            out.spend()
            self.choice.make(out, member, way, scope, lambda at, inner: self.body.each(out, inner, target, at, sink))


class Unblocked(Part):
    """A rule, which acts once the taken pieces have left."""

    def __init__(self, rule: Part) -> None:
        self._rule = rule
        self.most = rule.most
        self.is_distinct = rule.is_distinct

    def size(self, out: Emitter) -> Value:
        return self._rule.size(out)

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        self._rule.nth(out, scope, draw, turns.unblock(out, way), sink)

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        self._rule.each(out, scope, target, turns.unblock(out, way), sink)


class InARow(Part):
    """Parts one after another. Their indices are the digits of its own."""

    def __init__(self, parts: list[Part], arounds: list[Surroundings]) -> None:
        """`arounds` are those of the place just before each part."""
        self._parts = parts
        self._arounds = arounds
        self.most = prod(part.most for part in parts)
        self.is_distinct = all(part.is_distinct for part in parts)
        self._first_fork = next((at for at, part in enumerate(parts) if part.most > 1), 0)
        later = parts[self._first_fork + 1 :]
        self.is_decisive = parts[self._first_fork].is_decisive and all(part.is_sure for part in later)

    def size(self, out: Emitter) -> Value:
        return reduce(mul, [part.size(out) for part in self._parts])

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        draws: list[Draw] = []
        for part in reversed(self._parts[self._first_fork + 1 :]):
            draw, last = draw.split(part.size(out))
            draws.insert(0, last)
        draws = [*[draw._replace(number=ZERO)] * self._first_fork, draw, *draws]
        stages = [partial(part.nth, out, scope, own) for part, own in zip(self._parts, draws, strict=True)]
        lists.emit_sequence(out, stages, way, sink, lambda *_: True)

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        def run(part: Part, around: Surroundings, start: IrWay, then: Sink) -> None:
            sifted = sift(out, target, around, lambda near: part.each(out, scope, target, near, then))
            sifted(start)

        stages = [partial(run, *pair) for pair in zip(self._parts, self._arounds, strict=True)]
        lists.emit_sequence(out, stages, way, sink, lambda index, _: self._parts[index].most == 1)


class OneOf(Part):
    """The ways of several parts, whose indices follow one another."""

    is_decisive = False

    def __init__(self, parts: list[Part], *, are_apart: bool = False) -> None:
        self._parts = parts
        self.most = sum(part.most for part in parts)
        self.is_distinct = are_apart and all(part.is_distinct for part in parts)

    def size(self, out: Emitter) -> Value:
        return sum((part.size(out) for part in self._parts), ZERO)

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        number = draw.number
        for part in self._parts:
            size = part.size(out)
            with out.code.when(number.compare("ult", size)):
                part.nth(out, scope, draw._replace(number=ZERO if part.most == 1 else number), way, sink)
            number -= size

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        for part in self._parts:
            part.each(out, scope, target, way, sink)


class _Exclusive(Part):
    """Parts of which only one has ways at a time, so that they can share their indices."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = list(parts)
        self.most = max(part.most for part in self._parts)
        self.is_distinct = all(part.is_distinct for part in self._parts)

    def size(self, out: Emitter) -> Value:
        return _greatest([part.size(out) for part in self._parts])


class FirstOf(_Exclusive):
    """An `else`. Whether a part has ways does not depend on the index, nor on the target."""

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        with out.code.block() as end:

            def go_on(found: IrWay) -> None:
                sink(found)
                out.code.jump(end)

            for part in self._parts:
                if part.is_decisive:
                    part.nth(out, scope, draw, way, go_on)
                    continue
                with out.code.when(_has_way(out, part, scope, way)):
                    part.nth(out, scope, draw, way, go_on)
                    out.code.jump(draw.rejected)

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        *earlier, last = self._parts
        if target is None or all(part.most == 1 for part in earlier):
            stages: list[Stage] = [partial(part.each, out, scope, None) for part in earlier]
            lists.emit_else(out, [*stages, partial(last.each, out, scope, target)], way, sink)
            return
        with out.code.block() as end:
            for part in earlier:
                with out.code.when(_has_way(out, part, scope, way)):
                    part.each(out, scope, target, way, sink)
                    out.code.jump(end)
            last.each(out, scope, target, way, sink)


class OfKind(_Exclusive):
    """A part for each kind that the mover may have."""

    def __init__(self, versions: dict[Part, list[Kind]]) -> None:
        super().__init__(versions)
        self._versions = versions
        self.is_decisive = all(part.is_decisive for part in versions)

    def _for_each_version(self, out: Emitter, way: IrWay, emit: Callable[[Part, IrWay], None]) -> None:
        for part, kinds in self._versions.items():
            applies = way.alive & reduce(or_, [way.kind.equals(kind) for kind in kinds])
            known = way._replace(state=constant(ALIVE), kind=constant(kinds[0]) if len(kinds) == 1 else way.kind)
            out.guard(applies, known, partial(emit, part))

    def nth(self, out: Emitter, scope: IrScope, draw: Draw, way: IrWay, sink: Sink) -> None:
        self._for_each_version(out, way, lambda part, known: part.nth(out, scope, draw, known, sink))

    def each(self, out: Emitter, scope: IrScope, target: Target | None, way: IrWay, sink: Sink) -> None:
        self._for_each_version(out, way, lambda part, known: part.each(out, scope, target, known, sink))


def _has_way(out: Emitter, part: Part, scope: IrScope, way: IrWay) -> Value:
    found = out.code.variable(FALSE)
    with out.temporary_memory(), lists.join_one(out, way, partial(part.each, out, scope, None)):
        found.set(TRUE)
    return found.get()


def _greatest(numbers: list[Value]) -> Value:
    return reduce(lambda best, number: (best > number).select(best, number), numbers)
