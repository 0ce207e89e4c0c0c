"""A move generator for chains of jumps, each of which captures one piece and lands on a free site.

Such a chain is no more than its origin, its present site and its victims. Most end after their first
jump, and the processor is left to guess so. The others are followed depth first, in a loop whose only
branch is its end, since it cannot guess which jumps are open.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.native.codegen import hashing
from rulelang.native.codegen.emitter import Emitter, count_words, set_all
from rulelang.native.codegen.routed.shapes import Shapes
from rulelang.native.codegen.routed.tables import BitTable, IrRoute, RouteTable
from rulelang.native.codegen.way import ONE, TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.values import FALSE, INT, TRUE, Value, constant
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.runtime import scratch
from rulelang.runtime.machine import TOO_COMPLEX

_SITE_BITS = 6  # a board that has tables is one word
_MOST_SITES = 1 << _SITE_BITS
_FIRST_ROOM = 64  # chains
_GROWTH = 4


class _Frame(NamedTuple):
    """A chain whose next jumps are being tried."""

    victims: Value
    first: Value  # the number of the table's route that bit 0 of the jumps stands for
    jumps: Value  # those that are left to try


@dataclass(frozen=True)
class ChainGenerator(HopGenerator):
    """An index is a place in a list of the chains."""

    table: RouteTable
    starts: Shapes | None  # which pieces can jump at all
    verb: n.Verb
    complete: bool  # only a chain that cannot go on is a move
    longest: bool  # only those with the most victims are

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        chains = _ChainList(out, longest=self.longest)
        with chains.fill(), self._for_each_first_jump(out, way, among) as (origin, route), code.block() as done:
            further = self._find_further(out, way, origin, route.end, route.victims)
            with code.when(further.jumps.is_nonzero(), rare=True):
                self._search(out, way, origin, further, chains)
                if self.complete:
                    code.jump(done)
            chains.add_single(origin, route.end, route.victims)
        total = chains.count.get()

        def nth(index: Value, sink: Sink) -> None:
            sink(self.hop(out, way, *chains.read(index)))

        def each(sink: Sink) -> None:
            with code.for_range(0, total) as index:
                nth(index, sink)

        return IndexedMoves(total, nth, each)

    @contextmanager
    def _for_each_first_jump(self, out: Emitter, way: IrWay, among: Value) -> Iterator[tuple[Value, IrRoute]]:
        code = out.code
        own = out.position.own(way) & among
        if isinstance(self.table, BitTable):
            with code.for_each_bit(self.table.open_for(out, way, TO_MOVE, own)) as number:
                route = self.table.route(out, number)
                yield route.origin, route
            return
        with code.for_each_bit(self.starts.origins(out, way, TO_MOVE, own) if self.starts else own) as origin:
            jumps, first = self.table.open_from(out, self.lift(out, way, origin), TO_MOVE, origin)
            with code.for_each_bit(jumps) as lane:
                yield origin, self.table.route(out, first + lane)

    def _find_further(self, out: Emitter, way: IrWay, origin: Value, site: Value, victims: Value) -> _Frame:
        after = out.apply_verb(self.verb, victims, self.lift(out, way, origin), TO_MOVE, None)
        jumps, first = self.table.open_from(out, after._replace(at=site), TO_MOVE, site)
        return _Frame(victims, first, jumps)

    def _search(self, out: Emitter, way: IrWay, origin: Value, start: _Frame, chains: _ChainList) -> None:
        """List the chains that go on from a frame."""
        code = out.code
        frame = [code.variable(value) for value in start]
        words = count_words(start)
        stack = code.local(INT, words * (_MOST_SITES + 1))  # a frame for each victim so far, and room for one more
        top = code.variable(0)

        def push(waiting: _Frame) -> None:
            """A frame is always written, but stays only if it has a jump left."""
            out.store_all(code.offset(stack, top.get()), 0, waiting)
            top.set(top.get() + waiting.jumps.is_nonzero().resize(64) * words)

        with code.loop() as end:
            earlier, first, jumps = (variable.get() for variable in frame)
            push(_Frame(earlier, first, jumps & (jumps - 1)))
            route = self.table.route(out, first + jumps.intrinsic("cttz", TRUE).resize(64))
            victims = earlier | route.victims
            with code.block() as followed:
                code.jump(followed, chains.is_known(origin, route.end, victims), rare=True)
                further = self._find_further(out, way, origin, route.end, victims)
                chains.add_long(origin, route.end, victims, further.jumps.is_zero() if self.complete else TRUE)
                push(further)
            code.jump(end, top.get().is_zero())
            top.set(top.get() - words)
            set_all(frame, out.load_all(code.offset(stack, top.get()), 0, start))


class _ChainList:
    """The chains that are moves. Each has two words in scratch memory: its two ends, and its victims.

    Only chains of two jumps or more can be twins, and few are. So at first each of those just sets
    a bit of a Bloom filter. If that bit was set, or the list is full, the search starts again with
    more room and a hash set.
    """

    def __init__(self, out: Emitter, *, longest: bool) -> None:
        code = out.code
        self._out = out
        self.count = code.variable(0)
        self._room = code.variable(_FIRST_ROOM)
        self._first = code.variable(0)
        self._filter = code.variable(0)
        self._seen = code.variable(0)  # the hash set, once there is one
        self._most_victims = code.variable(1) if longest else None
        self._start_again = ""

    @contextmanager
    def fill(self) -> Iterator[None]:
        """Code that adds all the chains, and may be run again from its start."""
        out = self._out
        with out.code.loop() as full:
            self._first.set(out.call(scratch.allocate, self._room.get() * 2))
            self.count.set(0)
            if self._most_victims:
                self._most_victims.set(1)
            with out.code.block() as self._start_again:
                yield
                out.code.jump(full)
            out.fail(self._room.get() > limits.MOVES, TOO_COMPLEX)
            room = self._room.get() * _GROWTH
            self._room.set((room > limits.MOVES).select(constant(limits.MOVES + 1), room))
            self._seen.set(out.allocate_set())

    def is_known(self, origin: Value, end: Value, victims: Value) -> Value:
        """Has a twin of this chain of two jumps or more been met?"""
        out = self._out
        code = out.code
        key = _pack(origin, end, victims)
        is_known = code.variable(FALSE)
        with code.block() as done:
            with code.when(self._seen.get().is_nonzero(), rare=True):
                out.spend()
                is_known.set(hashing.add_to_set(out, self._seen.get(), out.allocate_record(key), key).is_nonzero())
                code.jump(done)
            bit = ONE << hashing.emit_hash(key, _SITE_BITS)
            code.jump(self._start_again, (self._filter.get() & bit).is_nonzero(), rare=True)
            self._filter.set(self._filter.get() | bit)
        return is_known.get()

    def add_single(self, origin: Value, end: Value, victims: Value) -> None:
        self._add(origin, end, victims, self._most_victims.get().equals(1) if self._most_victims else TRUE)

    def add_long(self, origin: Value, end: Value, victims: Value, is_move: Value) -> None:
        if self._most_victims:
            size = victims.popcount()
            most = self._most_victims.get()
            self.count.set((size > most).select(ZERO, self.count.get()))
            self._most_victims.set((size > most).select(size, most))
            is_move &= size >= most
        self._add(origin, end, victims, is_move)

    def _add(self, origin: Value, end: Value, victims: Value, is_move: Value) -> None:
        """The chain is always written, but is counted only if it is a move."""
        count = self.count.get()
        self._out.code.jump(self._start_again, count >= self._room.get(), rare=True)
        self._out.store_all(self._find_entry(count), 0, _pack(origin, end, victims))
        self.count.set(count + is_move.resize(64))

    def _find_entry(self, index: Value) -> Value:
        return self._out.address(self._first.get() + index * 2)

    def read(self, index: Value) -> tuple[Value, Value, Value]:
        """A chain's origin, end and victims."""
        ends, victims = self._out.load_all(self._find_entry(index), 0, [ZERO, ZERO])
        return ends & _MOST_SITES - 1, ends >> _SITE_BITS, victims


def _pack(origin: Value, end: Value, victims: Value) -> list[Value]:
    return [origin | end << _SITE_BITS, victims]
