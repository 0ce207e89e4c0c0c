"""Code for `can` and `from`: for all sites at once where the path allows it, and otherwise site by site."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce
from operator import and_

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.native.codegen import covered, ends, floods, paths
from rulelang.native.codegen.arms import find_fan
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.narrowing import expected_count, for_each_site, narrow
from rulelang.native.codegen.origins import find_origins, sort_attackers
from rulelang.native.codegen.rays import find_rays
from rulelang.native.codegen.routes import SingleTravel, list_travels
from rulelang.native.codegen.shapes import find_shapes
from rulelang.native.codegen.sweeps import Sweep, find_sweep
from rulelang.native.codegen.way import IrScope, IrWay, Sink
from rulelang.native.costs import Route
from rulelang.native.llvm.values import FALSE, TRUE, Value

_FEW_TARGETS = 3
_FEW_SLIDERS = 4  # for each word of a set


def emit_can(
    out: Emitter, node: n.Can, way: IrWay, scope: IrScope, among: Value | None, *, one_will_do: bool = False
) -> Value:
    """With `one_will_do`, the set may lack any of its sites but one."""
    what = node.what
    sites = out.value(node.sites, way, scope, among)
    starts = narrow(out, node.sites, sites, way, scope, among)
    scope = scope._replace(trying=True)
    if sweep := _choose_sweep(out, what, starts):
        if expected_count(out, starts) > 1:
            return sites & sweep.follow(out, out.position.everywhere, way, scope, forwards=False)
        found = out.code.variable(out.position.nowhere)
        with for_each_site(out, starts) as site:
            has_match = sweep.follow(out, way.bit(site), way, scope, forwards=True).is_nonzero()
            found.set(found.get() | has_match.select(way.bit(site), 0))
        return found.get()
    if _is_worth_shifting(out, what, starts) or (isinstance(what, n.Path) and ends.is_worth_flooding(out.rules, what)):
        origins = find_origins(out.rules, what) if isinstance(what, n.Path) else None
        if origins and origins.guess_targets(out.rules) <= _FEW_TARGETS:
            return origins.emit_all(out, sites, way, scope)
        if isinstance(what, n.Path) and floods.leads_back(out.rules, what):
            return sites & floods.flood(out, what, out.position.everywhere, way, scope, starts, forwards=False)
        if shapes := find_shapes(out.rules, what, starts_only=True):
            movers = sites if isinstance(what, n.Path) else sites & out.position.pieces(way)
            return shapes.origins(out, way, scope, movers)
        if isinstance(what, n.Action):
            sure, unsure = sort_attackers(out, what, starts, way, scope)
            return sure | _keep_able(out, what, unsure, way, scope, one_will_do)
    return _keep_able(out, what, starts, way, scope, one_will_do)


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
    if sweep := _choose_sweep(out, what, starts):
        return sweep.follow(out, sites, way, scope, forwards=True)
    if isinstance(what, n.Path):
        is_worth_shifting = _is_worth_shifting(out, what, starts) and floods.can_flood(out.rules, what, forwards=True)
        if is_worth_shifting or ends.is_worth_flooding(out.rules, what):
            return floods.flood(out, what, sites, way, scope, among, forwards=True)
    elif _is_worth_shifting(out, what, starts) and (shapes := find_shapes(out.rules, what)):
        return shapes.ends(out, way, scope, sites & out.position.pieces(way))
    return _find_ends_site_by_site(out, what, starts, way, scope)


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


def _choose_sweep(out: Emitter, what: n.Path | n.Action, starts: Value) -> Sweep | None:
    """A sweep, if the position decides a path's counts, or its heading from more sites than one."""
    sweep = find_sweep(out, what)
    if sweep is None or not isinstance(what, n.Path):
        return None
    rays = find_rays(out.rules, what)
    if rays is None:
        return sweep if find_fan(out.rules, what, travelling=False) is None else None
    is_turned = rays.opening is not None or rays.table.heading_count > 1
    return sweep if is_turned and expected_count(out, starts) > 1 else None


def _is_worth_shifting(out: Emitter, what: n.Path | n.Action, starts: Value) -> bool:
    """Is it better to shift whole sets than to start from each of these sites?"""
    count = expected_count(out, starts)
    if isinstance(what, n.Path) and count <= _FEW_SLIDERS * out.board.words and (rays := find_rays(out.rules, what)):
        return count > 1 and not rays.table.has_runs
    return count > 1 or out.board.words == 1


def _keep_able(
    out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope, one_will_do: bool
) -> Value:
    code = out.code
    found = code.variable(out.position.nowhere)
    rays = find_rays(out.rules, what) if isinstance(what, n.Path) else None
    if not rays:
        code.remark(Route.TRIED_SITE_BY_SITE)
    with code.block() as enough, for_each_site(out, sites) as site:
        with out.temporary_memory(), code.block() as done:

            def note(_: IrWay) -> None:
                found.set(found.get() | way.bit(site))
                code.jump(done)

            if rays:
                found.set(found.get() | rays.emit_ends(out, site, way, scope).is_nonzero().select(way.bit(site), 0))
            else:
                _try_from(out, what, site, way, scope, note)
        if one_will_do:
            code.jump(enough, found.get().is_nonzero())
    return found.get()


def _find_ends_site_by_site(out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope) -> Value:
    found = out.code.variable(out.position.nowhere)
    rays = find_rays(out.rules, what) if isinstance(what, n.Path) else None
    travels = (
        None if isinstance(what, n.Path) or out.rules.has_stacks else list_travels(out.rules, what, ends_only=True)
    )

    def note(end: IrWay) -> None:
        found.set(found.get() | (end.bit(end.site) if isinstance(what, n.Path) else end.mover_set))

    if travels is not None:
        return _find_ends_of_travels(out, travels, sites, way, scope)
    if not rays:
        out.code.remark(Route.TRIED_SITE_BY_SITE)
    with for_each_site(out, sites) as site, out.temporary_memory():
        if rays:
            found.set(found.get() | rays.emit_ends(out, site, way, scope))
        else:
            _try_from(out, what, site, way, scope, note)
    return found.get()


def _find_ends_of_travels(out: Emitter, travels: list[SingleTravel], sites: Value, way: IrWay, scope: IrScope) -> Value:
    """Kinds that have the same paths under the same guards share their code."""
    by_kind: dict[Kind, dict[tuple[n.Value, ...], tuple[n.Path, ...]]] = defaultdict(lambda: defaultdict(tuple))
    for travel in travels:
        by_kind[travel.kind][travel.guards] += (travel.path,)
    alike = defaultdict(set)
    for kind, by_guards in by_kind.items():
        alike[tuple(by_guards.items())].add(kind)
    found = out.code.variable(out.position.nowhere)
    scope = scope._replace(heading=None)
    for choices, kinds in alike.items():
        with out.for_each_bit(out.position.of_kinds(way, kinds, sites & out.position.pieces(way))) as site:
            start = _pick_trier(out, site, way, scope)
            for guards, own_paths in choices:
                with out.code.when(reduce(and_, (out.value(guard, start, scope) for guard in guards), TRUE)):
                    found.set(found.get() | ends.emit_travel_ends(out, own_paths, start, scope))
    return found.get()


def _pick_trier(out: Emitter, site: Value, way: IrWay, scope: IrScope) -> IrWay:
    """The way with the piece on a site as its mover. If it is that already, it keeps its heading and its past."""
    other = out.pick_mover(way, scope, site)
    return way.if_else(way.alive & way.at.equals(site), other)._replace(state=other.state)


def _try_from(out: Emitter, what: n.Path | n.Action, site: Value, way: IrWay, scope: IrScope, sink: Sink) -> None:
    if not out.effects.contains(what, n.Keep):
        way = way._replace(loose=())  # so that victims are not counted
    if not out.effects.contains(what, n.Put, n.PutUnder):
        way = way._replace(loose_pile=())
    if isinstance(what, n.Path):
        paths.emit_matches(out, what, way, site, scope.heading_in(way), scope, sink)
        return
    with out.code.when(out.position.pieces(way).bit(site)):
        out.ways(what, _pick_trier(out, site, way, scope), scope._replace(heading=None), sink)
