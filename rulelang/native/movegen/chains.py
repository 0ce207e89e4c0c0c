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

from rulelang.model import nodes as n
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.hashing import emit_hash
from rulelang.native.codegen.shapes import Shapes
from rulelang.native.codegen.tables import BitTable, IrRoute, RouteTable
from rulelang.native.codegen.way import TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.builder import Variable
from rulelang.native.llvm.values import FALSE, TRUE, Value
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.native.movegen.workspace import CHAINS, FRAME_WORDS, FRAMES, MOST_JUMPS
from rulelang.runtime import scratch

_SITE_BITS = 6  # a board that has tables is one word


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

    def may_give_up(self) -> bool:
        return True

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        chains = _ChainList(out, give_up, longest=self.longest)
        with self._for_each_first_jump(out, way, among) as (origin, route), code.block() as done:
            further = self._find_further(out, way, origin, route.end, route.victims)
            with code.when(further.jumps.is_nonzero(), rare=True):
                self._search(out, way, origin, further, chains)
                if self.complete:
                    code.jump(done)
            chains.add_single(origin, route.end, route.victims)
        total = chains.finish()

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
        top = code.variable(FRAMES)
        with code.loop() as end:
            earlier, first, jumps = (variable.get() for variable in frame)
            _push(out, top, _Frame(earlier, first, jumps & (jumps - 1)))
            route = self.table.route(out, first + jumps.intrinsic("cttz", TRUE).resize(64))
            further = self._find_further(out, way, origin, route.end, earlier | route.victims)
            chains.add_long(origin, route.end, further.victims, further.jumps.is_zero() if self.complete else TRUE)
            _push(out, top, further)
            code.jump(end, top.get().equals(FRAMES))
            top.set(top.get() - FRAME_WORDS)
            set_all(frame, out.load_all(out.address(top.get()), 0, start))


def _push(out: Emitter, top: Variable, frame: _Frame) -> None:
    """Push a frame, if it has a jump left."""
    out.store_all(out.address(top.get()), 0, frame)
    top.set(top.get() + frame.jumps.is_nonzero().resize(64) * FRAME_WORDS)


class _ChainList:
    """The chains that are moves. Each has two words: its two ends, and its victims."""

    def __init__(self, out: Emitter, give_up: str, *, longest: bool) -> None:
        code = out.code
        self._out = out
        self._give_up = give_up
        self._count = code.variable(0)
        self._most_victims = code.variable(1) if longest else None
        self._tried = code.variable(0)
        self._hashes = code.variable(0)
        self._may_have_twins = code.variable(FALSE)

    def add_single(self, origin: Value, end: Value, victims: Value) -> None:
        """A chain of one jump, which is no other's twin."""
        self._add(origin, end, victims, self._most_victims.get().equals(1) if self._most_victims else TRUE)

    def add_long(self, origin: Value, end: Value, victims: Value, is_move: Value) -> None:
        """Each sets one bit of a Bloom filter, so that twins are seldom looked for."""
        self._tried.set(self._tried.get() + 1)
        self._out.code.jump(self._give_up, self._tried.get() > MOST_JUMPS, rare=True)
        if self._most_victims:
            size = victims.popcount()
            most = self._most_victims.get()
            self._count.set((size > most).select(ZERO, self._count.get()))
            self._most_victims.set((size > most).select(size, most))
            is_move &= size >= most
        bit = is_move.resize(64) << emit_hash([victims, origin | end << _SITE_BITS], 6)
        self._may_have_twins.set(self._may_have_twins.get() | (self._hashes.get() & bit).is_nonzero())
        self._hashes.set(self._hashes.get() | bit)
        self._add(origin, end, victims, is_move)

    def _add(self, origin: Value, end: Value, victims: Value, is_move: Value) -> None:
        """The chain is always written, but is counted only if it is a move."""
        out = self._out
        count = self._count.get()
        out.code.jump(self._give_up, count >= MOST_JUMPS, rare=True)
        out.store_all(out.address(count * 2), CHAINS, [origin | end << _SITE_BITS, victims])
        self._count.set(count + is_move.resize(64))

    def finish(self) -> Value:
        """Drop the twins, and return how many chains are left."""
        with self._out.code.when(self._may_have_twins.get(), rare=True):
            self._count.set(self._out.call(scratch.deduplicate_pairs, CHAINS, self._count.get()))
        return self._count.get()

    def read(self, index: Value) -> tuple[Value, Value, Value]:
        """A chain's origin, end and victims."""
        ends, victims = self._out.load_all(self._out.address(index * 2), CHAINS, [ZERO, ZERO])
        return ends & (1 << _SITE_BITS) - 1, ends >> _SITE_BITS, victims
