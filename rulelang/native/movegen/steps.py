"""A move generator for pieces that have one move at most in each of a few directions, but many rules of capture.

An index is a piece and a first step that is not onto a piece of its own. A few shifts find all of
those, whatever the kinds. Most are plain steps to an empty site, and only the others are checked.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site, set_of
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.routed.routes import Routes
from rulelang.native.codegen.routed.shapes import Shapes
from rulelang.native.codegen.way import TO_MOVE, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.native.movegen.sampling import LaneSets
from rulelang.passes.occupancy import Content, occupancy_of

_MOST_OFFSETS = 4
_CHEAP_SHAPES = 12  # so few shifts find the true moves as quickly
_PLAIN_SHARE = 0.6  # of the steps, or too many would be checked


class _Step(NamedTuple):
    """The first step of some routes."""

    origin: Site
    offset: int
    kind: Kind


@dataclass(frozen=True)
class StepSampler(HopGenerator):
    shapes: Shapes  # of the same routes, for the check
    offsets: tuple[int, ...]
    ends: dict[_Step, Site]  # of all the routes that start so. No two steps of a piece have the same
    plain: frozenset[_Step]  # these are whole moves for any player, if they lead to an empty site

    def is_exact(self) -> bool:
        return False

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        movers = LaneSets(code, self._find_candidates(out, way, among))
        kinds = range(len(out.rules.kinds))
        steps = [_Step(*each) for each in product(range(out.board.sites.bit_length()), self.offsets, kinds)]

        def make_move(lane: Value, origin: Value, sink: Sink) -> None:
            # Where a step has no such end, the tables have its origin, which is not empty.
            number = (origin * len(self.offsets) + lane) * len(kinds) + out.position.kind_at(way, origin)
            near = code.look_up([self.ends[step] if step in self.plain else step.origin for step in steps], number)
            with code.block() as done:
                with code.when(out.position.pieces(way).bit(near), rare=True):
                    end = code.look_up([self.ends.get(step, step.origin) for step in steps], number)
                    here = way.unflatten(map(code.pin, way.flatten()))
                    with code.when(self.shapes.origins(out, here, TO_MOVE, way.bit(origin), way.bit(end)).is_nonzero()):
                        sink(self.hop(out, here, origin, end, way.bit(end)))
                    code.jump(done)
                sink(self.hop(out, way, origin, near, out.position.nowhere))

        def each(sink: Sink) -> None:
            with movers.each() as member:
                make_move(*member, sink)

        return IndexedMoves(movers.count, lambda index, sink: make_move(*movers.nth(index), sink), each)

    def _find_candidates(self, out: Emitter, way: IrWay, among: Value) -> list[Value]:
        """For each offset, the pieces that may step so. The kinds that differ from most may step where any kind can."""
        own = out.position.own(way)
        by_kind = [
            tuple(set_of(step.origin for step in self.ends if step[1:] == (offset, kind)) for offset in self.offsets)
            for kind in range(len(out.rules.kinds))
        ]
        ((usual, _),) = Counter(by_kind).most_common(1)
        unusual = out.position.of_kinds(way, {kind for kind, origins in enumerate(by_kind) if origins != usual}, own)
        lanes = []
        for offset, usual_origins in zip(self.offsets, usual, strict=True):
            origins = set_of(step.origin for step in self.ends if step.offset == offset)
            before_own = own >> offset if offset > 0 else own << -offset
            lanes.append((own & usual_origins | unusual & origins) & among & ~before_own)
        return lanes


def plan_steps(rules: Rules, routes: Routes, used: tuple[int, ...], shapes: Shapes) -> StepSampler | None:
    """The sampler for routes that capture nowhere but on their ends, and have these shapes, if it suits them."""
    if rules.board.words > 1 or shapes.shifts <= _CHEAP_SHAPES:
        return None
    bounds = occupancy_of(rules).bounds
    ends: dict[_Step, Site] = {}
    plain = set()
    for route in routes:
        if route.first_heading == NONE or route.end == route.origin:
            return None
        first = rules.board.links[route.origin][route.first_heading].site
        step = _Step(route.origin, first - route.origin, route.kind)
        asked = [bounds(test.sites) for site, test in route.needs if site == first]
        if ends.setdefault(step, route.end) != route.end or all(each.may[Content.OWN] >> first & 1 for each in asked):
            return None
        needs_only_room = sum(each.must[Content.EMPTY] >> first & 1 for each in asked) == len(route.needs)
        if needs_only_room and route.end == first and not route.victims and route.player is None:
            plain.add(step)
    offsets = tuple(sorted({step.offset for step in ends}))
    has_twins = len({(step.origin, step.kind, end) for step, end in ends.items()}) < len(ends)
    if has_twins or len(offsets) > _MOST_OFFSETS or len(plain) < _PLAIN_SHARE * len(ends):
        return None
    return StepSampler(used, shapes, offsets, ends, frozenset(plain))
