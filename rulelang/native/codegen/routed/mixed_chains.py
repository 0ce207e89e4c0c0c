"""Follows a travel that mixes quiet hops and captures, such as `(any -> (own | take enemy) -> empty)+`.

Quiet hops change nothing but the cursor. So between two captures a flood finds all the sites that
they reach, and only captures are followed one by one. Each round must start by facing, and no rule
may read the heading, since a flood keeps none.
"""

from __future__ import annotations

from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.native.codegen import loops, paths
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.bounds import flows_of
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, does_only, may_read
from rulelang.native.codegen.routed.starters import find_opening_shapes
from rulelang.native.codegen.way import NOWHERE, ZERO, IrScope, IrWay, Sink
from rulelang.native.codegen.whole_sets import floods
from rulelang.native.llvm.values import Value
from rulelang.passes.normalise import normalise_node


class MixedChain(NamedTuple):
    first_hops: n.Path  # the quiet ones that are a whole travel
    hops: n.Path  # any number of quiet ones
    capture: n.Path
    rounds: n.RepeatPath  # of those two
    limit: n.EndsIn | None

    def emit_matches(self, out: Emitter, way: IrWay, lifted: IrWay, scope: IrScope, sink: Sink) -> None:
        """As `Jumps.emit_matches`. Each way of the loop keeps the sites that hops reach from its cursor."""
        allowed = ~way.blocked
        if self.limit:
            sites = out.value(self.limit.sites, lifted, scope)
            allowed &= sites if self.limit.inside else ~sites

        def spread(hops: n.Path, at: IrWay, site: Value) -> IrWay:
            reached = floods.flood(out, hops, at.bit(site), at, scope._replace(trying=True), forwards=True)
            return at.with_cursor(site)._replace(kept=(*lifted.kept, reached))

        def capture(at: IrWay, go_on: Sink) -> None:
            starts = at.kept[-1] | at.bit(at.site)
            if shapes := find_opening_shapes(out.rules, self.capture):
                starts = shapes.origins(out, at, scope, starts)
            with out.for_each_bit(starts) as site:
                paths.emit_matches(
                    out, self.capture, at, site, NOWHERE, scope, lambda end: go_on(spread(self.hops, end, end.site))
                )

        def stop(at: IrWay) -> None:
            with out.for_each_bit(at.kept[-1] & allowed & ~out.position.pieces(at)) as end:
                sink(at._replace(site=end, kept=lifted.kept))

        loop = loops.Loop(self.rounds, (scope.key, MixedChain), capture)
        loops.emit_repeat(out, loop, (ZERO, None), spread(self.first_hops, lifted, way.at), stop)


@cache_per_game
def find_mixed_chain(rules: Rules, path: n.Path) -> MixedChain | None:
    limit = path if isinstance(path, n.EndsIn) else None
    whole = limit.path if limit else path
    if rules.has_stacks or may_read(rules, n.Relative) or not isinstance(whole, n.RepeatPath):
        return None
    if whole.most or as_integer(whole.least) != 1 or flows_of(rules)[whole.body].too_early:
        return None
    quiet, capturing = _split(rules, whole.body) or ([], [])
    if not (quiet and capturing):
        return None
    hop, capture = (normalise_node(rules, n.EitherPath(tuple(parts))) for parts in (quiet, capturing))
    first_hops, hops = (normalise_node(rules, n.RepeatPath(hop, least, None)) for least in (whole.least, n.Integer(0)))
    if not all(floods.can_flood(rules, each, forwards=True) for each in (first_hops, hops)):
        return None
    return MixedChain(first_hops, hops, capture, n.RepeatPath(n.Join((hops, capture)), n.Integer(0), None), limit)


def _split(rules: Rules, path: n.Path) -> tuple[list[n.Path], list[n.Path]] | None:
    """Paths that have the same matches together: those without effects, and those that surely capture."""
    if does_only(rules, path, n.Does.CHOOSE):
        return [path], []
    if flows_of(rules)[path].captures:
        return [], [path]
    if isinstance(path, n.EitherPath):
        halves = [found for part in path.parts if (found := _split(rules, part))]
        if len(halves) == len(path.parts):
            return [each for quiet, _ in halves for each in quiet], [each for _, others in halves for each in others]
    if isinstance(path, n.Join):
        at, *more = (index for index, part in enumerate(path.parts) if not does_only(rules, part, n.Does.CHOOSE))
        if not more and (found := _split(rules, path.parts[at])):
            quiet, others = (
                [n.Join((*path.parts[:at], each, *path.parts[at + 1 :])) for each in half] for half in found
            )
            return [*quiet], [*others]
    return None
