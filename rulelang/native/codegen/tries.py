"""Code that tries a path or an action from one site after another, for `can` and `from`."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce
from operator import and_

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.native.codegen import paths
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site import ends
from rulelang.native.codegen.one_site.rays import find_rays
from rulelang.native.codegen.proofs.narrowing import for_each_site
from rulelang.native.codegen.routed.routes import SingleTravel, list_travels
from rulelang.native.codegen.way import IrScope, IrWay, Sink
from rulelang.native.costs import SlowRoute
from rulelang.native.llvm.values import TRUE, Value


def keep_able(
    out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope, *, one_will_do: bool
) -> Value:
    code = out.code
    found = code.variable(out.position.nowhere)
    rays = find_rays(out.rules, what) if isinstance(what, n.Path) else None
    if not rays:
        code.remark(SlowRoute.TRIED_SITE_BY_SITE)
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


def find_ends(out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope) -> Value:
    if (
        isinstance(what, n.Action)
        and not out.rules.has_stacks
        and (travels := list_travels(out.rules, what, ends_only=True))
    ):
        return _find_ends_of_travels(out, travels, sites, way, scope)
    found = out.code.variable(out.position.nowhere)
    rays = find_rays(out.rules, what) if isinstance(what, n.Path) else None
    if not rays:
        out.code.remark(SlowRoute.TRIED_SITE_BY_SITE)

    def note(end: IrWay) -> None:
        found.set(found.get() | (end.bit(end.site) if isinstance(what, n.Path) else end.mover_set))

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
