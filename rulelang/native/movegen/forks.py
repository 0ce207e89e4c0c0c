"""Tells which moves a rule of several ways may follow, since only those need more than one index for the rules.

After any other move each such rule has no way, or is one step of one way. The move's one way then has index 0.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import takewhile
from operator import and_, or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.nodes import Does
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.bounds import most_ways
from rulelang.native.codegen.proofs.folding import find_plain_constant
from rulelang.native.codegen.proofs.predicates import as_integer, as_membership, cache_per_game
from rulelang.native.codegen.routed.routes import Route, find_routes
from rulelang.native.codegen.routed.shapes import Shapes, build_shapes
from rulelang.native.codegen.way import TO_MOVE
from rulelang.native.llvm.values import Value
from rulelang.passes.occupancy import find_kinds

# What may happen before a rule, if the pieces on the other sites are to be no more than they were before the move.
_GAINS = (Does.FLIP, Does.ADD_PIECE, Does.MOVE_PIECE, Does.CHANGE_KIND, Does.RESTACK)


class Trigger(NamedTuple):
    """A rule that may have several ways, as its guards confine it."""

    sets: tuple[n.Value, ...] = ()  # the mover must be in all of these
    is_fresh: bool = False  # nothing has come to a site, but for the mover to its own

    def emit_sites(self, out: Emitter) -> Value:
        """From the position before the move, a set that has each site on which the mover could meet the guards."""
        return reduce(and_, [_emit_possible(out, sites, self.is_fresh) for sites in self.sets], out.position.everywhere)


def list_triggers(rules: Rules, kinds: Iterable[Kind], first: n.Action, later: Sequence[n.Action]) -> list[Trigger]:
    """For the moves that start with a step of a mover of one of these kinds. With no kinds, they may start anyhow."""
    does = effects_of(rules).does
    triggers = []
    earlier = list(later)
    for rule in rules.rules:
        steps = n.Then((first, *earlier))
        known: Iterable[Kind | None] = () if does(steps, Does.CHANGE_KIND, Does.RELEASE) else kinds
        for kind in known or [None]:
            guards = _find_guards(rules, rule, kind)
            if guards is None or (not does(steps, *CAPTURE) and any(map(_needs_capture, guards))):
                continue
            sets = list(filter(None, (_find_set(rules, guard) for guard in guards)))
            if kind is None:
                triggers.append(Trigger())
            elif all(kind in find_kinds(sites, rules) for sites in sets):
                triggers.append(Trigger(tuple(sets), not (rules.has_stacks or does(n.Then(tuple(earlier)), *_GAINS))))
        earlier.append(rule)
    return list(dict.fromkeys(triggers))


def _find_guards(rules: Rules, rule: n.Action | None, kind: Kind | None) -> list[n.Value] | None:
    """The conditions with which a rule starts for a mover of a kind, if known. None if it has one way at most."""
    if rule is None or most_ways(rules, rule, has_mover=kind is not None) <= 1:
        return None
    match rule:
        case n.Named():
            return _find_guards(rules, rule.body, kind)
        case n.ByKind() if kind is not None:
            return _find_guards(rules, rule.versions[kind], kind)
        case n.Then():
            leading = takewhile(lambda part: isinstance(part, n.Require), rule.parts)
            return [part.condition for part in leading if isinstance(part, n.Require)]
    return []


def _find_set(rules: Rules, guard: n.Value) -> n.Value | None:
    """A set in which the mover must be, to meet a guard."""
    match guard:
        case n.Some(n.Can(n.Mover(), what)):
            return n.Can(n.SiteSet(rules.board.sites), what)
        case n.Or():
            sets = [_find_set(rules, part) for part in guard.parts]
            return n.Union(tuple(filter(None, sets))) if all(sets) else None
    sites, inside = as_membership(guard, n.Mover) or (None, False)
    return sites if inside else None


def _needs_capture(guard: n.Value) -> bool:
    match guard:
        case n.Some(n.Captured()):
            return True
        case n.Compare(operator, n.Taken(), number) if (least := as_integer(number)) is not None:
            return not n.OPERATORS[operator](0, least)
    return False


def _emit_possible(out: Emitter, sites: n.Value, is_fresh: bool) -> Value:
    """Each site that may be in a set once the mover has come to it."""
    everywhere = out.position.everywhere
    if find_plain_constant(out.rules, sites):
        return out.value(sites, out.position.start, TO_MOVE)
    match sites:
        case n.Union():
            return reduce(or_, [_emit_possible(out, part, is_fresh) for part in sites.parts])
        case n.Intersection():
            return _emit_possible(out, sites.left, is_fresh) & _emit_possible(out, sites.right, is_fresh)
        case n.Difference(left=wider) | n.Where(sites=wider):
            return _emit_possible(out, wider, is_fresh)
        case n.Can():
            shapes = _relax_routes(out.rules, sites.what) if is_fresh and isinstance(sites.what, n.Path) else None
            starts = _emit_possible(out, sites.sites, is_fresh)
            return shapes.origins(out, out.position.start, TO_MOVE, starts) if shapes else starts
    return everywhere


@cache_per_game
def _relax_routes(rules: Rules, path: n.Path) -> Shapes | None:
    """The routes with only those needs that were met before the move, if they are met after it."""

    def relax(route: Route) -> Route:
        needs = [(site, test) for site, test in route.needs if site != route.origin and _is_monotone(rules, test.sites)]
        return route._replace(needs=tuple(needs))

    routes = find_routes(rules, path, travelling=False)
    return build_shapes(rules, list(map(relax, routes))) if routes else None


def _is_monotone(rules: Rules, sites: n.Value, *, shrinks: bool = True) -> bool:
    """Can the set only shrink when a piece leaves a site, or else only grow?"""
    if find_plain_constant(rules, sites):
        return True
    match sites:
        case n.Own() | n.Enemy() | n.OwnedBy() | n.OfKind():
            return shrinks
        case n.Empty():
            return not shrinks
        case n.Union() | n.Intersection():
            return all(
                _is_monotone(rules, part, shrinks=shrinks) for part in sites.children() if isinstance(part, n.Value)
            )
        case n.Difference():
            return _is_monotone(rules, sites.left, shrinks=shrinks) and _is_monotone(
                rules, sites.right, shrinks=not shrinks
            )
    return False
