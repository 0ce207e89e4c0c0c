"""Travels whose result follows from where they end. A piece's moves are then a set of sites, and have no twins."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.native.codegen import paths as general
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site.arms import find_fan, ignores_origin
from rulelang.native.codegen.one_site.rays import find_rays
from rulelang.native.codegen.proofs.predicates import cache_per_game, captures_only_last, does_only
from rulelang.native.codegen.routed.routes import find_routes, most_route_ends
from rulelang.native.codegen.way import NOWHERE, IrScope, IrWay
from rulelang.native.codegen.whole_sets import floods
from rulelang.native.llvm.values import Value


def is_known_by_end(rules: Rules, path: n.Path) -> bool:
    """Does a travel along the path capture nothing, or just the piece on which it lands?

    It does if only its last step can capture. Then a piece on the end must have been captured, or
    there would be no room to land. And an empty end had nothing to capture. `take` and `remove`
    are alike here, since landing frees the site of a taken piece.
    """
    return not rules.has_stacks and captures_only_last(rules, path)


def _is_quiet(rules: Rules, path: n.Path) -> bool:
    return does_only(rules, path, n.Does.CHOOSE)


@cache_per_game
def most_ends(rules: Rules, path: n.Path) -> int:
    """A bound on the number of sites on which a travel along the path can land from any one site."""
    rays = find_rays(rules, path, travelling=True)
    if rays and not rays.opening:
        return rays.table.most_ends
    routes = find_routes(rules, path, travelling=True)
    if routes is None:
        return len(rules.board.names)
    return most_route_ends(routes)


def emit_travel_ends(out: Emitter, paths: tuple[n.Path, ...], way: IrWay, scope: IrScope) -> Value:
    """The sites on which the living mover, which is not yet lifted, can land by a travel along any of these paths."""
    lifted = out.position.lift_mover(way)._replace(loose=(), loose_pile=())
    scope = scope._replace(trying=True, heading=way.heading)
    found = out.code.variable(out.position.nowhere)

    def note(end: IrWay) -> None:
        found.set(found.get() | end.bit(end.site))

    for path in _join_paths(out.rules, paths):
        with out.temporary_memory():
            if rays := find_rays(out.rules, path, travelling=True):
                # The sets of a position that stays the same can be worked out once for all its pieces.
                is_alike = not rays.opening and ignores_origin(out.rules, path)
                found.set(found.get() | rays.emit_ends(out, way.at, way if is_alike else lifted, scope))
            elif _is_quiet(out.rules, path) and is_worth_flooding(out.rules, path):
                ends = floods.flood(out, path, way.bit(way.at), lifted, scope, forwards=True)
                found.set(found.get() | ends & out.position.empty(lifted))
            else:
                general.emit_matches(out, path, lifted, way.at, way.heading, scope, note, travelling=True)
    return found.get()


def is_worth_flooding(rules: Rules, path: n.Path) -> bool:
    """Is a flood the best way to follow the path even from one site?"""
    spreads = not find_rays(rules, path) and any(floods.spreads(rules, part) for part in n.descendants(path))
    return spreads and floods.can_flood(rules, path, forwards=True)


@cache_per_game
def _join_paths(rules: Rules, paths: tuple[n.Path, ...]) -> tuple[n.Path, ...]:
    """Those that have arms become one path, so that they share their masks."""
    armed = tuple(path for path in paths if find_fan(rules, path, travelling=True))
    joined = n.EitherPath(armed)
    if len(armed) < 2 or not find_rays(rules, joined, travelling=True):
        return paths
    return joined, *(path for path in paths if path not in armed)


def emit_landing(out: Emitter, paths: tuple[n.Path, ...], way: IrWay, end: Value, scope: IrScope) -> IrWay:
    """The way after a travel to one of those ends. It has no heading, and its script is not extended."""
    lifted = out.position.lift_mover(way)
    if not all(_is_quiet(out.rules, path) for path in paths):
        lifted = out.apply_verb(n.Verb.REMOVE, way.bit(end) & out.position.pieces(lifted), lifted, scope, None)
    return out.position.land_mover(lifted, way, end, NOWHERE)
