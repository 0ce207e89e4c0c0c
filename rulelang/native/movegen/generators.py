"""Sampling without listing: parts of a turn whose moves are counted and sampled, though they are never listed.

A *move generator* numbers its moves in a position. It gives a total, and code that makes the move
with the nth *index* below that total. Each move has exactly one index. An *exact* generator has no
other indices, so its total is its number of moves. Any other may also have *rejected* indices,
which stand for no move: it counts candidates that are cheap to find, and checks only the one that
is chosen. Choosing an index at random, and choosing again for as long as it is rejected, gives
every move the same chance. That is *rejection sampling*.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.sites import Kind, Sites
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.arrivals import Arrivals
from rulelang.native.codegen.routed.shapes import Shapes
from rulelang.native.codegen.routed.tables import BitTable, RouteTable
from rulelang.native.codegen.way import NOWHERE, TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.native.movegen.sampling import LaneSets, nth_member
from rulelang.native.movegen.target import Target


class IndexedMoves(NamedTuple):
    total: Value
    nth: Callable[[Value, Sink], None]  # give the sink the way that has this index, unless the index is rejected
    each: Callable[[Sink], None]  # give it every way
    each_towards: Callable[[Target, Sink], None] | None = None  # or at least those that may lead to a target
    ending_on: Callable[[Value], IndexedMoves] | None = None  # those whose first step takes the mover to some sites

    def follow(self, target: Target | None, sink: Sink) -> None:
        if target and self.each_towards:
            self.each_towards(target, sink)
        else:
            self.each(sink)


class MoveGenerator(ABC):
    def is_exact(self) -> bool:
        return True

    def may_give_up(self) -> bool:
        return False

    def most_later(self) -> int:
        """How many indices it may have for each of the things that it counts."""
        return 1

    def for_sampling(self) -> MoveGenerator:
        """The generator of these moves that is the quickest to sample from, though perhaps not to count."""
        return self

    @abstractmethod
    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        """There are no indices if `among` is empty, and a hop's mover is on one of those sites.

        The code may jump to the label `give_up`, and the position is then left to the general code.
        """


@dataclass(frozen=True)
class HopGenerator(MoveGenerator):
    """Its moves take a piece from one site to another, and may capture."""

    used: tuple[int, ...]  # for each kind, the watched named moves that such a move runs
    arrivals: Arrivals | None = field(default=None, kw_only=True)  # if anything later reads the mover's heading

    def lift(self, out: Emitter, way: IrWay, origin: Value) -> IrWay:
        return out.position.lift_mover(out.pick_mover(way, TO_MOVE, origin, owner=ZERO))

    def hop(self, out: Emitter, way: IrWay, origin: Value, end: Value, victims: Value) -> IrWay:
        """The way after a hop. Only those of the victims' sites that hold another piece count."""
        before = out.pick_mover(way, TO_MOVE, origin, owner=ZERO)
        lifted = out.position.lift_mover(before)
        after = out.apply_verb(n.Verb.REMOVE, victims & out.position.pieces(lifted), lifted, TO_MOVE, None)
        return self.finish(out, out.position.land_mover(after, before, end, NOWHERE))

    def finish(self, out: Emitter, way: IrWay) -> IrWay:
        """A way whose mover has landed, with its heading and the names that it has run."""
        if self.arrivals:
            way = way._replace(heading=self.arrivals.look_up(out, way.origin, way.at))
        return way._replace(used=way.used | out.code.look_up(self.used, way.kind, out.position.used_type))


@dataclass(frozen=True)
class ShiftGenerator(HopGenerator):
    """An index is a piece in a lane of some shapes."""

    shapes: Shapes
    lands_on_victims: bool
    omitted: tuple[tuple[frozenset[Kind], Sites], ...] = ()  # the sites from which the shapes lack these kinds' routes
    sampler: MoveGenerator | None = None  # one that rejects some indices, but finds them sooner
    strict: Shapes | None = None  # the true shapes, if `shapes` are as if any enemy could be captured

    def is_exact(self) -> bool:
        return self.strict is None

    def may_give_up(self) -> bool:
        return bool(self.omitted)

    def for_sampling(self) -> MoveGenerator:
        return self.sampler or self

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        own = out.position.own(way) & among
        for kinds, sites in self.omitted:
            code.jump(give_up, out.position.of_kinds(way, kinds, own & sites).is_nonzero(), rare=True)
        open_lanes = self.shapes.open_lanes(out, way, TO_MOVE, own)
        lanes = [each[min(index, len(each) - 1)] for each in self.shapes.vectors for index in range(self.shapes.width)]

        def make_move(number: Value, origin: Value, sink: Sink) -> None:
            end = origin + code.look_up([lane.offset for lane in lanes], number)
            victims = way.bit(end) if self.lands_on_victims else out.position.nowhere
            for index in range(max(len(lane.victims) for lane in lanes)):
                offsets = [lane.victims[index] if index < len(lane.victims) else 0 for lane in lanes]
                victims |= way.bit(origin + code.look_up(offsets, number))
            with code.block() as rejected:
                if self.strict:
                    with code.when(out.position.enemies(way).bit(end), rare=True):
                        able = self.strict.origins(out, way, TO_MOVE, way.bit(origin), way.bit(end))
                        code.jump(rejected, able.is_zero())
                sink(self.hop(out, way, origin, end, victims))

        def index_lanes(vectors: list[Value]) -> IndexedMoves:
            movers = LaneSets(code, vectors)

            def each(sink: Sink) -> None:
                with movers.each() as member:
                    make_move(*member, sink)

            return IndexedMoves(movers.count, lambda index, sink: make_move(*movers.nth(index), sink), each)

        def ending_on(sites: Value) -> IndexedMoves:
            return index_lanes(self.shapes.keep_ending_on(out, open_lanes, sites))

        return index_lanes(open_lanes)._replace(ending_on=ending_on)


@dataclass(frozen=True)
class TableGenerator(HopGenerator):
    """An index is an open route of a small board."""

    table: BitTable

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        def make_move(number: Value, sink: Sink) -> None:
            route = self.table.route(out, number)
            sink(self.hop(out, way, route.origin, route.end, route.victims))

        return _index_members(out, self.table.open_for(out, way, TO_MOVE, out.position.own(way) & among), make_move)


@dataclass(frozen=True)
class RejectionSampler(HopGenerator):
    """For long and winding routes that are seldom open, and capture only where they end.

    Each piece gets as many indices as it could ever have moves, and is looked at only if one of
    them is chosen.
    """

    table: RouteTable
    origins: Sites
    bits: int  # a piece has 2 ** bits indices

    def is_exact(self) -> bool:
        return False

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        pieces = out.position.own(way) & among & self.origins

        def find_ends(origin: Value) -> Value:
            open_routes, first = self.table.open_from(out, self.lift(out, way, origin), TO_MOVE, origin)
            ends = code.variable(out.position.nowhere)
            with code.for_each_bit(open_routes) as lane:
                ends.set(ends.get() | way.bit(self.table.route(out, first + lane).end))
            return ends.get()

        def nth(index: Value, sink: Sink) -> None:
            origin = nth_member(code, pieces, index >> self.bits)
            place = index & (1 << self.bits) - 1
            ends = find_ends(origin)
            with code.when(place < ends.popcount()):
                end = nth_member(code, ends, place)
                sink(self.hop(out, way, origin, end, way.bit(end)))

        def each(sink: Sink) -> None:
            with code.for_each_bit(pieces) as origin, code.for_each_bit(find_ends(origin)) as end:
                sink(self.hop(out, way, origin, end, way.bit(end)))

        return IndexedMoves(pieces.popcount() << self.bits, nth, each)


def _index_members(out: Emitter, bits: Value, make_move: Callable[[Value, Sink], None]) -> IndexedMoves:
    """An index for each member of a set."""

    def each(sink: Sink) -> None:
        with out.code.for_each_bit(bits) as number:
            make_move(number, sink)

    return IndexedMoves(bits.popcount(), lambda index, sink: make_move(nth_member(out.code, bits, index), sink), each)
