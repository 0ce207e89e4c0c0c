"""Code for `can` and `from`: for all sites at once where the path allows it, and otherwise site by site."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.native.codegen import covered, floods, paths
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.narrowing import expected_count, for_each_site, narrow, only
from rulelang.native.codegen.origins import find_origins
from rulelang.native.codegen.rays import find_rays
from rulelang.native.codegen.shapes import find_shapes
from rulelang.native.codegen.way import IrScope, IrWay, Sink
from rulelang.native.llvm.values import FALSE, TRUE, Value

_FEW_TARGETS = 3
_FEW_STARTS = 8
_FEW_MASKS = 32  # to look at so many costs about as much as to shift the sets once


def emit_can(out: Emitter, node: n.Can, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    what = node.what
    sites = out.value(node.sites, way, scope, among)
    starts = narrow(out, node.sites, sites, way, scope, among)
    scope = scope._replace(trying=True)
    if _is_worth_shifting(out, what, starts):
        origins = find_origins(out.rules, what) if isinstance(what, n.Path) else None
        if origins and origins.guess_targets(out.rules) <= _FEW_TARGETS:
            return sites & origins.emit_all(out, way, scope)
        if shapes := find_shapes(out.rules, what, starts_only=True):
            return shapes.origins(
                out, way, scope, sites if isinstance(what, n.Path) else sites & out.position.pieces(way)
            )
        if isinstance(what, n.Path) and floods.can_flood(out.rules, what, forwards=False):
            return sites & floods.flood(out, what, out.position.everywhere, way, scope, forwards=False)
    return _keep_able(out, what, starts, way, scope)


def emit_from(out: Emitter, node: n.From, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    what = node.what
    sites = out.value(node.sites, way, scope)
    starts = narrow(out, node.sites, sites, way, scope)
    scope = scope._replace(trying=True)
    is_narrow = expected_count(out, among) < min(_FEW_TARGETS + 1, expected_count(out, starts))
    if among is not None and is_narrow and (origins := find_origins(out.rules, what)):
        found = origins.keep_reached(out, among, sites, way, scope)
        if not origins.other_kinds:
            return found
        others = out.position.of_kinds(way, origins.other_kinds, sites & out.position.pieces(way))
        return found | _find_ends_site_by_site(out, what, others, way, scope)
    if isinstance(what, n.Path):
        is_worth_flooding = _is_worth_shifting(out, what, starts) or floods.spreads(out.rules, what)
        if is_worth_flooding and floods.can_flood(out.rules, what, forwards=True):
            return floods.flood(out, what, sites, way, scope, forwards=True)
    elif _is_worth_shifting(out, what, starts) and (shapes := find_shapes(out.rules, what)):
        return shapes.ends(out, way, scope, sites & out.position.pieces(way))
    return _find_ends_site_by_site(out, what, starts, way, scope)


def emit_ends(out: Emitter, path: n.Path, site: Value, way: IrWay, scope: IrScope) -> Value:
    """Where a path can end if it starts on one site."""
    scope = scope._replace(trying=True)
    spreads = not find_rays(out.rules, path) and any(floods.spreads(out.rules, part) for part in n.descendants(path))
    if spreads and floods.can_flood(out.rules, path, forwards=True):
        return floods.flood(out, path, way.bit(site), way, scope, forwards=True)
    return _find_ends_site_by_site(out, path, only(out, site), way, scope)


def emit_victims(out: Emitter, path: n.Path, way: IrWay, scope: IrScope) -> tuple[Value, Value]:
    """For `every`: whether a path from the living mover has a match, and the sites on which any match acts."""
    scope = scope._replace(trying=True, heading=way.heading)
    if rays := find_rays(out.rules, path, victims=True):
        return rays.emit_victims(out, way.at, way, scope)
    found = out.code.variable(FALSE)
    touched = out.code.variable(out.position.nowhere)

    def note(end: IrWay) -> None:
        found.set(TRUE)
        touched.set(touched.get() | out.position.sites_with_other_owner(way, end))
        if out.rules.has_stacks:
            touched.set(touched.get() | covered.find_changed_stacks(out, way, end))

    paths.emit_matches(out, path, way, way.at, way.heading, scope, note)
    return found.get(), touched.get()


def _is_worth_shifting(out: Emitter, what: n.Path | n.Action, starts: Value) -> bool:
    """Is it better to shift whole sets than to start from each of these sites?"""
    count = expected_count(out, starts)
    if count <= _FEW_STARTS and isinstance(what, n.Path) and (rays := find_rays(out.rules, what)):
        return count > 1 and count * rays.table.cost > _FEW_MASKS * out.board.words
    return count > 1 or out.board.words == 1


def _keep_able(out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope) -> Value:
    found = out.code.variable(out.position.nowhere)
    rays = find_rays(out.rules, what) if isinstance(what, n.Path) else None
    with for_each_site(out, sites) as site, out.temporary_memory(), out.code.block() as done:

        def note(_: IrWay) -> None:
            found.set(found.get() | way.bit(site))
            out.code.jump(done)

        if rays:
            found.set(found.get() | rays.emit_ends(out, site, way, scope).is_nonzero().select(way.bit(site), 0))
        else:
            _try_from(out, what, site, way, scope, note)
    return found.get()


def _find_ends_site_by_site(out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope) -> Value:
    found = out.code.variable(out.position.nowhere)
    rays = find_rays(out.rules, what) if isinstance(what, n.Path) else None

    def note(end: IrWay) -> None:
        found.set(found.get() | (end.bit(end.site) if isinstance(what, n.Path) else end.mover_set))

    with for_each_site(out, sites) as site, out.temporary_memory():
        if rays:
            found.set(found.get() | rays.emit_ends(out, site, way, scope))
        else:
            _try_from(out, what, site, way, scope, note)
    return found.get()


def _try_from(out: Emitter, what: n.Path | n.Action, site: Value, way: IrWay, scope: IrScope, sink: Sink) -> None:
    if not out.effects.contains(what, n.Keep):
        way = way._replace(loose=())  # so that victims are not counted
    if not out.effects.contains(what, n.Put, n.PutUnder):
        way = way._replace(loose_pile=())
    if isinstance(what, n.Path):
        paths.emit_matches(out, what, way, site, scope.heading_in(way), scope, sink)
        return
    with out.code.when(out.position.pieces(way).bit(site)):
        other = out.pick_mover(way, scope, site)
        start = way.if_else(way.alive & way.at.equals(site), other)._replace(state=other.state)
        out.ways(what, start, scope._replace(heading=None), sink)
