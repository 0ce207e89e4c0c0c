"""A move generator that finds the set of each piece's ends. It suits any travel that is known by its end, and `go`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter, count_words
from rulelang.native.codegen.way import TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.native.movegen import choices
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.native.movegen.sampling import nth_member
from rulelang.native.movegen.target import Target

# The ways in which a kind of piece moves: each of some guards, with the movements that they allow.
Movements: TypeAlias = tuple[tuple[tuple[n.Value, ...], tuple[n.Travel | n.Go, ...]], ...]


@dataclass(frozen=True)
class RowGenerator(HopGenerator):
    """An index is a member of one piece's ends. A *row* has the piece's first index, its site, and those ends."""

    pieces: choices.PieceChoice
    kinds: tuple[tuple[Movements, frozenset[Kind]], ...]

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        around = self.pieces.around
        example = [ZERO, ZERO, out.position.nowhere]
        words = count_words(example)
        pieces = among & out.position.pieces(way)
        first = out.allocate(pieces.popcount() * words)
        stop, total = self._write_rows(out, way, pieces, first, words)
        all_movements = tuple(each for movements, _ in self.kinds for _, allowed in movements for each in allowed)

        def make_move(origin: Value, end: Value, sink: Sink) -> None:
            chosen = self.pieces.pick(out, origin, way, TO_MOVE, self.pieces.kinds)
            sink(self.note_names(out, choices.land(out, all_movements, chosen, end, TO_MOVE)))

        def nth(index: Value, sink: Sink) -> None:
            row = code.variable(first)
            with code.for_range(first + words, stop, words) as later:  # no branch depends on the index
                row.set((code.load(out.work, later) <= index).select(later, row.get()))
            skipped, origin, ends = out.load_all(out.address(row.get()), 0, example)
            make_move(origin, nth_member(code, ends, index - skipped), sink)

        @contextmanager
        def for_each_row() -> Iterator[list[Value]]:
            with code.for_range(first, stop, words) as row:
                yield out.load_all(out.address(row), 1, example[1:])

        def each(sink: Sink) -> None:
            with for_each_row() as (origin, ends), code.for_each_bit(ends) as end:
                make_move(origin, end, sink)

        def each_towards(target: Target, sink: Sink) -> None:
            with for_each_row() as (origin, ends):
                if around.keeps_origin:
                    ends = target.origins.bit(origin).select(ends, 0)
                with code.for_each_bit(ends & target.destinations if around.keeps_ends else ends) as end:
                    make_move(origin, end, sink)

        return IndexedMoves(total, nth, each, each_towards)

    def _write_rows(self, out: Emitter, way: IrWay, pieces: Value, first: Value, words: int) -> tuple[Value, Value]:
        """The place after the last row, and the number of indices."""
        code = out.code
        row = code.variable(first)
        total = code.variable(0)
        for movements, kinds in self.kinds:
            _, (source, *_) = movements[0]
            with code.working_on(source), code.for_each_bit(out.position.of_kinds(way, kinds, pieces)) as origin:
                ends = _find_ends(out, movements, self.pieces.pick(out, origin, way, TO_MOVE, kinds))
                out.store_all(out.address(row.get()), 0, [total.get(), origin, ends])
                row.set(row.get() + words)
                total.set(total.get() + ends.popcount())
        return row.get(), total.get()


def _find_ends(out: Emitter, movements: Movements, chosen: IrWay) -> Value:
    found = out.code.variable(out.position.nowhere)
    for guards, allowed in movements:
        with out.code.block() as skipped:
            for guard in guards:
                out.code.jump(skipped, ~out.value(guard, chosen, TO_MOVE))
            found.set(found.get() | choices.find_ends(out, allowed, chosen, TO_MOVE))
    return found.get()
