"""Code for `can` and `from`: for all sites at once where the path allows it, and otherwise site by site."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, Sites
from rulelang.native.codegen import floods, paths
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.predicates import cache_per_game
from rulelang.native.codegen.routes import find_tried_routes
from rulelang.native.codegen.shapes import find_shapes
from rulelang.native.codegen.way import IrScope, IrWay, Sink
from rulelang.native.llvm.values import Value

_FEW_TARGETS = 4


def emit_can(out: Emitter, node: n.Can, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    what = node.what
    sites = out.value(node.sites, way, scope, among)
    scope = scope._replace(trying=True)
    if _is_worth_shifting(out, node.sites):
        if shapes := find_shapes(out.rules, what, starts_only=True):
            starts = sites if isinstance(what, n.Path) else sites & out.position.pieces(way)
            return shapes.origins(out, way, scope, starts)
        if isinstance(what, n.Path) and floods.can_flood(out.rules, what, forwards=False):
            return sites & floods.flood(out, what, out.position.everywhere, way, scope, forwards=False)
    found = out.code.variable(out.position.nowhere)
    candidates = sites if among is None else sites & among
    with out.for_each_bit(candidates) as site, out.temporary_memory(), out.code.block() as done:

        def note(_: IrWay) -> None:
            found.set(found.get() | way.bit(site))
            out.code.jump(done)

        _try_from(out, what, site, way, scope, note)
    return found.get()


def emit_from(out: Emitter, node: n.From, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    what = node.what
    sites = out.value(node.sites, way, scope)
    scope = scope._replace(trying=True)
    is_worth_shifting = _is_worth_shifting(out, node.sites) or floods.spreads(out.rules, what)
    if isinstance(what, n.Path):
        if is_worth_shifting and floods.can_flood(out.rules, what, forwards=True):
            return floods.flood(out, what, sites, way, scope, forwards=True)
    elif is_worth_shifting:
        if shapes := find_shapes(out.rules, what):
            return shapes.ends(out, way, scope, sites & out.position.pieces(way))
        if among is not None:
            sites = _keep_within_range(out, what, sites, among, way, scope)
    return _find_ends_site_by_site(out, what, sites, way, scope)


def emit_ends(out: Emitter, path: n.Path, site: Value, way: IrWay, scope: IrScope) -> Value:
    """Where a path can end if it starts on one site."""
    scope = scope._replace(trying=True)
    if any(floods.spreads(out.rules, part) for part in n.descendants(path)) and floods.can_flood(
        out.rules, path, forwards=True
    ):
        return floods.flood(out, path, way.bit(site), way, scope, forwards=True)
    return _find_ends_site_by_site(out, path, way.bit(site), way, scope)


def _find_ends_site_by_site(out: Emitter, what: n.Path | n.Action, sites: Value, way: IrWay, scope: IrScope) -> Value:
    found = out.code.variable(out.position.nowhere)

    def note(end: IrWay) -> None:
        found.set(found.get() | (end.bit(end.site) if isinstance(what, n.Path) else end.mover_set))

    with out.for_each_bit(sites) as site, out.temporary_memory():
        _try_from(out, what, site, way, scope, note)
    return found.get()


def _is_worth_shifting(out: Emitter, sites: n.Value) -> bool:
    """On a board of several words, shifting whole sets for the sake of one site does not pay."""
    return out.board.words == 1 or not isinstance(sites, n.Mover | n.It)


def _keep_within_range(
    out: Emitter, action: n.Action, movers: Value, targets: Value, way: IrWay, scope: IrScope
) -> Value:
    """If the targets are few, only those movers that have a route to one, open or not. A test of check needs that."""
    tables = _tabulate_origins(out.rules, action)
    if tables is None:
        return movers
    code = out.code
    kept = code.variable(movers)
    with code.when(targets.popcount() <= _FEW_TARGETS):
        kept.set(0)
        with out.for_each_bit(targets & out.position.everywhere) as target:
            row = target * len(out.rules.seats) + out.seating.player(scope.view)
            for origins, kinds in tables.items():
                in_range = movers & code.look_up(origins, row, out.position.type)
                kept.set(kept.get() | out.position.of_kinds(way, kinds, in_range))
    return kept.get()


@cache_per_game
def _tabulate_origins(rules: Rules, action: n.Action) -> dict[tuple[Sites, ...], set[Kind]] | None:
    """The origins of an action's routes, by end and within that by player. Each table has the kinds that share it."""
    routes = find_tried_routes(rules, action)
    if routes is None:
        return None
    by_kind = [[0] * (rules.board.sites.bit_length() * len(rules.seats)) for _ in rules.kinds]
    for route in routes:
        for player in route.players_among(rules.seats):
            by_kind[route.kind][route.end * len(rules.seats) + player] |= 1 << route.origin
    tables: dict[tuple[Sites, ...], set[Kind]] = {}
    for kind, origins in enumerate(by_kind):
        tables.setdefault(tuple(origins), set()).add(kind)
    return tables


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
