"""A move generator that finds the set of each piece's ends. It suits any travel that is known by its end, and `go`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter, count_words
from rulelang.native.codegen.routed.shapes import Shapes
from rulelang.native.codegen.way import TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.native.movegen import choices
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.native.movegen.sampling import nth_member
from rulelang.native.movegen.target import Target

# The ways in which a kind of piece moves: each of some guards, with the movements that they allow.
Movements: TypeAlias = tuple[tuple[tuple[n.Value, ...], tuple[n.Travel | n.Go, ...]], ...]


class _Rows:
    """In scratch memory, a row for each of some pieces: its first index, its site, and the set of its ends."""

    def __init__(self, out: Emitter, most: Value) -> None:
        self._out = out
        self._example = [ZERO, ZERO, out.position.nowhere]
        self._words = count_words(self._example)
        self.most = most
        self._first = out.allocate(most * self._words)
        self._stop = out.code.variable(self._first)
        self.total = out.code.variable(0)

    def add(self, origin: Value, ends: Value) -> None:
        out = self._out
        out.store_all(out.address(self._stop.get()), 0, [self.total.get(), origin, ends])
        self._stop.set(self._stop.get() + self._words)
        self.total.set(self.total.get() + ends.popcount())

    def nth(self, index: Value) -> tuple[Value, Value]:
        """The origin and the end that have an index. No branch depends on it."""
        out = self._out
        row = out.code.variable(self._first)
        with out.code.for_range(self._first + self._words, self._stop.get(), self._words) as later:
            row.set((out.code.load(out.work, later) <= index).select(later, row.get()))
        skipped, origin, ends = out.load_all(out.address(row.get()), 0, self._example)
        return origin, nth_member(out.code, ends, index - skipped)

    @contextmanager
    def each(self) -> Iterator[list[Value]]:
        """Code that runs for each origin and its ends."""
        out = self._out
        with out.code.for_range(self._first, self._stop.get(), self._words) as row:
            yield out.load_all(out.address(row), 1, self._example[1:])


@dataclass(frozen=True)
class RowGenerator(HopGenerator):
    """An index is a member of one piece's ends."""

    pieces: choices.PieceChoice
    kinds: tuple[tuple[Movements, frozenset[Kind]], ...]
    starts: Shapes | None = None  # which pieces may have an end

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        pieces = among & out.position.pieces(way)
        if self.starts:
            pieces = self.starts.origins(out, way, TO_MOVE, pieces)
        rows = _Rows(out, pieces.popcount())
        for movements, kinds in self.kinds:
            source = n.Either(tuple(movement for _, allowed in movements for movement in allowed))
            with code.working_on(source), code.for_each_bit(out.position.of_kinds(way, kinds, pieces)) as origin:
                rows.add(origin, _find_ends(out, movements, self.pieces.pick(out, origin, way, TO_MOVE, kinds)))
        return self._index_rows(out, way, rows)

    def _index_rows(self, out: Emitter, way: IrWay, rows: _Rows) -> IndexedMoves:
        around = self.pieces.around
        all_movements = tuple(each for movements, _ in self.kinds for _, allowed in movements for each in allowed)

        def make_move(origin: Value, end: Value, sink: Sink) -> None:
            chosen = self.pieces.pick(out, origin, way, TO_MOVE, self.pieces.kinds)
            sink(self.finish(out, choices.land(out, all_movements, chosen, end, TO_MOVE)))

        def each_towards(target: Target | None, sink: Sink) -> None:
            with rows.each() as (origin, ends):
                if target and around.keeps_origin:
                    ends = target.origins.bit(origin).select(ends, 0)
                with out.code.for_each_bit(ends & target.destinations if target and around.keeps_ends else ends) as end:
                    make_move(origin, end, sink)

        def ending_on(sites: Value) -> IndexedMoves:
            fewer = _Rows(out, rows.most)
            with rows.each() as (origin, ends):
                fewer.add(origin, ends & sites)
            return self._index_rows(out, way, fewer)

        def nth(index: Value, sink: Sink) -> None:
            make_move(*rows.nth(index), sink)

        return IndexedMoves(rows.total.get(), nth, partial(each_towards, None), each_towards, ending_on)


def _find_ends(out: Emitter, movements: Movements, chosen: IrWay) -> Value:
    found = out.code.variable(out.position.nowhere)
    for guards, allowed in movements:
        with out.code.block() as skipped:
            for guard in guards:
                out.code.jump(skipped, ~out.value(guard, chosen, TO_MOVE))
            found.set(found.get() | choices.find_ends(out, allowed, chosen, TO_MOVE))
    return found.get()
