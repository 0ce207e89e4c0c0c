"""Code for `can` and `from`: for all sites at once where the path allows it, and otherwise site by site."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.native.codegen import paths, tries
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site import ends
from rulelang.native.codegen.one_site.arms import find_fan
from rulelang.native.codegen.one_site.origins import find_origins, sort_attackers
from rulelang.native.codegen.one_site.ranges import keep_in_range
from rulelang.native.codegen.one_site.rays import find_rays
from rulelang.native.codegen.proofs.narrowing import expected_count, for_each_site, narrow
from rulelang.native.codegen.routed.shapes import find_shapes
from rulelang.native.codegen.stacked import covered
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.codegen.whole_sets import floods
from rulelang.native.codegen.whole_sets.sweeps import Sweep, find_sweep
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
            return sure | tries.keep_able(out, what, unsure, way, scope, one_will_do=one_will_do)
    return tries.keep_able(out, what, starts, way, scope, one_will_do=one_will_do)


def emit_from(out: Emitter, node: n.From, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    what = node.what
    sites = out.value(node.sites, way, scope)
    starts = narrow(out, node.sites, sites, way, scope)
    scope = scope._replace(trying=True)
    is_narrow = expected_count(out, among) < min(_FEW_TARGETS + 1, expected_count(out, starts))
    targets = among if is_narrow else None
    if targets is not None and (origins := find_origins(out.rules, what)):
        found = origins.keep_reached(out, targets, sites, way, scope)
        if others := origins.other_moves:
            in_range = keep_in_range(out, others, sites & out.position.pieces(way), targets, way, scope)
            found |= tries.find_ends(out, others, in_range, way, scope)
        return found
    if sweep := _choose_sweep(out, what, starts):
        return sweep.follow(out, sites, way, scope, forwards=True)
    if isinstance(what, n.Path):
        is_worth_shifting = _is_worth_shifting(out, what, starts) and floods.can_flood(out.rules, what, forwards=True)
        if is_worth_shifting or ends.is_worth_flooding(out.rules, what):
            return floods.flood(out, what, sites, way, scope, among, forwards=True)
    elif _is_worth_shifting(out, what, starts) and (shapes := find_shapes(out.rules, what)):
        return shapes.ends(out, way, scope, sites & out.position.pieces(way))
    elif targets is not None:
        starts = keep_in_range(out, what, sites & out.position.pieces(way), targets, way, scope)
    return tries.find_ends(out, what, starts, way, scope)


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
