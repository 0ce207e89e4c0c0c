"""Follows a path that changes nothing from a whole set of sites at once."""

from __future__ import annotations

from functools import reduce
from operator import or_

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.predicates import COSTLY, as_integer, cache_per_game, does_only, mentions
from rulelang.native.codegen.shapes import find_shapes
from rulelang.native.codegen.tables import emit_test
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value
from rulelang.passes.flow import Flows
from rulelang.passes.normalise import normalise_node

_FRONT = n.Variable(1 << 30, "front", "sites")  # in a slot that no file can use


def spreads(rules: Rules, what: n.Node) -> bool:
    """Is it a path that turns and repeats without bound, and so may lead from one site to very many?"""
    return isinstance(what, n.RepeatPath) and not what.most and effects_of(rules).does(what, n.Face) is not None


@cache_per_game
def can_flood(rules: Rules, path: n.Path, *, forwards: bool) -> bool:
    """Can a path be followed from a whole set of sites? If it changes nothing, it may turn and repeat without bound."""
    if find_shapes(rules, path):
        return True
    if not does_only(rules, path, n.Does.CHOOSE):
        return False
    match path:
        case n.Join() | n.EitherPath():
            return all(can_flood(rules, part, forwards=forwards) for part in path.parts)
        case n.EndsIn():
            return can_flood(rules, path.path, forwards=forwards) and not mentions(rules, path.sites, n.Reads.HEADING)
        case n.RepeatPath(most=None) if as_integer(path.least) in (0, 1):
            # Forwards, a round that needs no heading can at least be followed just once from each site.
            needs_heading = mentions(rules, path.body, n.Reads.HEADING) or Flows()[path.body].too_early
            return (forwards and not needs_heading) or can_flood(rules, path.body, forwards=forwards)
    return False  # any other path is followed site by site


def flood(out: Emitter, path: n.Path, sites: Value, way: IrWay, scope: IrScope, *, forwards: bool) -> Value:
    """Where a path can end if it starts on these sites. Backwards: where it can start if it is to end on them."""

    def follow(part: n.Path, start: Value) -> Value:
        return flood(out, part, start, way, scope, forwards=forwards)

    if shapes := find_shapes(out.rules, path):
        if forwards:
            return shapes.ends(out, way, scope, sites)
        return shapes.origins(out, way, scope, out.position.everywhere, targets=sites)
    if not can_flood(out.rules, path, forwards=forwards):  # a round of a repetition
        return out.value(normalise_node(out.rules, n.From(path, _FRONT)), way, scope.bind(_FRONT.slot, sites))
    match path:
        case n.Join():
            for part in path.parts if forwards else reversed(path.parts):
                sites = follow(part, sites)
            return sites
        case n.EitherPath():
            return reduce(or_, (follow(part, sites) for part in path.parts))
        case n.EndsIn():
            inside = out.value(path.sites, way, scope)
            allowed = inside if path.inside else ~inside
            return follow(path.path, sites) & allowed if forwards else follow(path.path, sites & allowed)
        case n.RepeatPath():
            _hoist_costly_tests(out, path.body, way, scope)
            front = out.code.variable(sites)
            seen = out.code.variable(out.position.nowhere)
            with out.code.loop() as end:
                out.spend()
                new = follow(path.body, front.get()) & ~seen.get()
                out.code.jump(end, new.is_zero())
                seen.set(seen.get() | new)
                front.set(new)
            return seen.get() if as_integer(path.least) else seen.get() | sites
    raise AssertionError(f"`can_flood` declines {path}")


def _hoist_costly_tests(out: Emitter, path: n.Path, way: IrWay, scope: IrScope) -> None:
    """Work out what a path asks of its sites now, so that it is at hand in each round of a loop."""
    shapes = find_shapes(out.rules, path)
    for test in shapes.tests if shapes else ():
        if out.effects.contains(test.sites, *COSTLY):
            emit_test(out, test, way, scope)
