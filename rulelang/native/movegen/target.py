"""A move that has been drawn, and whose twins are to be counted. Only the ways that may lead to it are followed."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.native.codegen import turns
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.gains import find_gains
from rulelang.native.codegen.stacked import covered
from rulelang.native.codegen.way import IrWay, Sink
from rulelang.native.llvm.values import TRUE, Value
from rulelang.native.movegen.locality import tabulate_causes
from rulelang.native.movegen.surroundings import Surroundings


class Target:
    def __init__(self, out: Emitter, way: IrWay) -> None:
        self.way = way
        self._origin = turns.find_origin(way)
        self.origins = (self._origin >= 0).select(way.bit(way.origin), 0)  # this and the next have one site at most
        self.destinations = way.bit(way.at)
        self.pieces = out.position.pieces(way)

    def is_within_reach(self, out: Emitter, way: IrWay, around: Surroundings) -> Value:
        """It is false only if what may still follow cannot make the way into this move."""
        possible = TRUE
        if around.keeps_origin:
            possible &= way.origin.equals(self._origin)
        if around.keeps_ends:
            possible &= way.at.equals(self.way.at)
        if around.most_changes < len(out.board.names):
            possible &= out.position.sites_with_other_owner(way, self.way).popcount() <= int(around.most_changes)
        if out.rules.has_stacks:
            fixed, most = find_gains(out.rules, around.after)
            if most < len(out.board.names):
                possible &= (covered.find_taller(out, self.way, way) & ~fixed).popcount() <= int(most)
        return possible

    def find_causes(self, out: Emitter, way: IrWay, around: Surroundings, slot: n.Slot | None) -> Value:
        """The sites that could be chosen now, as a variable or as the mover, and lead to the changes that are left."""
        everywhere = out.position.everywhere
        may_uncover = out.rules.has_stacks and around.has_done(n.Does.TAKE)
        causes = None if may_uncover else tabulate_causes(out.rules, around.after, slot)
        if causes is None:
            return everywhere
        changed = out.position.sites_with_other_owner(way, self.way)
        if out.rules.has_stacks:
            changed |= covered.find_taller(out, way, self.way) | covered.find_taller(out, self.way, way)
        sites = [changed.is_nonzero().select(site, 0) for site in (changed.lowest_bit(), changed.highest_bit())]
        first, last = (out.code.look_up(causes, site, out.position.type) for site in sites)
        return changed.is_nonzero().select(first & last, everywhere)

    def keep_ends_of_move(self, out: Emitter, sites: Value, way: IrWay) -> Value:
        """Those of some sites on which one last movement could start or end. If it changes two, they are its ends."""
        changed = out.position.sites_with_other_owner(way, self.way)
        return (changed.popcount() > 1).select(sites & changed, sites)


def sift(out: Emitter, target: Target | None, around: Surroundings, sink: Sink) -> Sink:
    """A sink that drops the ways from which a target is out of reach."""
    if target is None:
        return sink
    return lambda way: out.guard(target.is_within_reach(out, way, around), way, sink)
