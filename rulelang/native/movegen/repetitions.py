"""Code that counts how often each position of a playout has occurred.

The positions that may occur again lie in a row from FREE on. Those with the same hash are a
*chain*, each linked to the one before. A *clock* ticks once for each position, and runs on from one
playout to the next. A *link* is the clock of a position and the length of the chain up to it, and a
*bucket* has the link to the latest position of a chain. A link from before the first position of
the row is out of date, so the buckets need no clearing. Positions are compared only once their
chain is long enough for an ending to care.
"""

from __future__ import annotations

from functools import reduce
from operator import or_

from rulelang.model import nodes as n
from rulelang.model.layout import layout_of
from rulelang.model.rules import Rules
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.hashing import emit_hash
from rulelang.native.codegen.proofs.predicates import as_integer, find_unknown_readers
from rulelang.native.llvm.values import Value, constant
from rulelang.native.movegen.workspace import BUCKET_BITS, BUCKETS, FREE
from rulelang.runtime.machine import NO_ROOM, SIZE, STAMP

_LENGTH_BITS = 32  # of a link, and more than a row in scratch memory needs; the clock is above them
_TICK = 1 << _LENGTH_BITS
_LENGTH = _TICK - 1
_LATE = 1 << 62  # past this the clock starts again


class RepetitionTable:
    def __init__(self, out: Emitter, past: Value, past_length: Value, is_new: Value) -> None:
        """Start with the positions from before the playout. One that is not new must restore `variables` itself."""
        code = out.code
        self._out = out
        self._words = layout_of(out.rules).words
        with code.when(is_new & (code.load(out.work, STAMP) > _LATE), rare=True):
            code.store(out.work, STAMP, 0)
            with code.for_range(BUCKETS, BUCKETS + (1 << BUCKET_BITS)) as bucket:
                code.store(out.work, bucket, 0)
        self._clock = code.variable(code.load(out.work, STAMP) + _TICK)
        self._first_clock = code.variable(self._clock.get())
        self.free = code.variable(FREE)  # the first word after the row
        self.variables = [self._clock, self._first_clock, self.free]
        if out.rules.dice:
            self._occurrences = code.variable(1)
            self.variables.append(self._occurrences)
        self._room = code.load(out.work, SIZE) - self._words
        with code.for_range(0, is_new.select(past_length, 0)) as index:
            self._append(out.position.load(code.offset(past, index * self._words)))

    def _append(self, fields: list[Value]) -> Value:
        """Add a position, and return the link to it."""
        out = self._out
        clock = self._clock.get()
        free = self.free.get()
        bucket = emit_hash(fields, BUCKET_BITS) + BUCKETS
        earlier = out.code.load(out.work, bucket)
        length = (earlier >= self._first_clock.get()).select(earlier & _LENGTH, 0) + 1
        link = clock + length
        out.fail(free >= self._room, NO_ROOM)
        out.code.store(out.work, bucket, link)
        out.code.store(out.work, STAMP, clock)
        out.store_all(out.address(free), 0, [earlier, *fields])
        self._clock.set(clock + _TICK)
        self.free.set(free + self._words + 1)
        return link

    def count_present(self, follows_throw: Value) -> Value:
        """As `_add`, for the position that was unpacked. The history knows it as it was before its throw."""
        fields = self._out.position.pack_without_roll()
        if not self._out.rules.dice:
            return self._add(fields)
        with self._out.code.when(~follows_throw):
            self._occurrences.set(self._add(fields))
        return self._occurrences.get()

    def _add(self, fields: list[Value]) -> Value:
        """Add a position. Return how often it has occurred, or 1 if no ending could tell the difference."""
        out = self._out
        code = out.code
        latest = self._append(fields)
        occurrences = code.variable(1)
        with code.when((latest & _LENGTH) >= _find_threshold(out.rules), rare=True):
            occurrences.set(0)
            link = code.variable(latest)
            with code.loop() as end:
                code.jump(end, link.get() < self._first_clock.get())
                index = (link.get() - self._first_clock.get()) >> _LENGTH_BITS
                entry = out.address(index * (self._words + 1) + FREE)
                earlier = out.position.load(code.offset(entry, 1))
                differs = reduce(or_, map(Value.differs, earlier, fields))
                occurrences.set(occurrences.get() + (~differs).resize(64))
                link.set(code.load(entry))
        return occurrences.get()

    def clear_if(self, condition: Value) -> None:
        self._first_clock.set(condition.select(self._clock.get(), self._first_clock.get()))
        self.free.set(condition.select(constant(FREE), self.free.get()))


def _find_threshold(rules: Rules) -> int:
    """A number of occurrences below which every ending judges as it does of a first occurrence."""
    threshold = 2 if find_unknown_readers(rules) else _LENGTH
    for node in rules.nodes:
        if any(isinstance(part, n.Occurrences) for part in node.children()):
            bound = as_integer(node.right) if isinstance(node, n.Compare) else None
            threshold = min(threshold, max(2, bound or 2))
    return threshold
