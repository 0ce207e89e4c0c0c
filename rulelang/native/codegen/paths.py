"""Code for paths. A sink gets a way whose cursor is at the end of a match."""

from __future__ import annotations

from functools import partial
from typing import assert_never

from rulelang.model import nodes as n
from rulelang.model.sites import NONE
from rulelang.native.codegen import lists, loops, verbs
from rulelang.native.codegen.attribution import attributed
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.narrowing import only
from rulelang.native.codegen.predicates import has_cycle
from rulelang.native.codegen.tables import find_table
from rulelang.native.codegen.way import IrScope, IrWay, Sink, Stage
from rulelang.native.llvm.values import FALSE, TRUE, Value


def emit_matches(
    out: Emitter,
    path: n.Path,
    way: IrWay,
    site: Value,
    heading: Value,
    scope: IrScope,
    sink: Sink,
    *,
    travelling: bool = False,
) -> None:
    """Follow a whole path from a site. A travel has its mover lifted already, and ends only where that can land."""

    def require_free(end: IrWay) -> None:
        in_the_way = end.may_stack.select(out.position.nowhere, out.position.pieces(end)) | way.blocked
        out.guard(~in_the_way.bit(end.site), end, sink)

    table = find_table(out.rules, path, travelling=travelling)
    if table is None:
        start = way.with_cursor(site, heading)
        _walk(out, path, scope._replace(lifted=travelling), None, start, require_free if travelling else sink)
        return
    open_routes, first = table.open_from(out, way, scope, site)
    with out.for_each_bit(open_routes) as lane:
        route = table.route(out, first + lane)
        for verb, sites in route.effects:
            way = out.apply_verb(verb, sites, way, scope, None if travelling else path)
        sink(way._replace(site=route.end, facing=route.heading))


@attributed
def _walk(out: Emitter, node: n.Path, scope: IrScope, via: str | None, way: IrWay, sink: Sink) -> None:
    """`via` is the name of the arcs that are open."""

    def stage(path: n.Path) -> Stage:
        return partial(_walk, out, path, scope, via)

    here = scope._replace(heading=way.facing)
    match node:
        case n.Face():
            with out.for_each_bit(out.value(node.directions, way, here)) as heading:
                sink(way._replace(facing=heading))
        case n.Step() | n.Onto():
            _step(out, node, scope, via, way, sink)
        case n.Join():
            lists.emit_sequence(out, [stage(part) for part in node.parts], way, sink)
        case n.EitherPath():
            for part in node.parts:
                _walk(out, part, scope, via, way, sink)
        case n.ElsePath():
            lists.emit_else(out, [stage(part) for part in node.parts], way, sink)
        case n.RepeatPath(body):
            bounds = out.bounds(node, way, here)
            if isinstance(body, n.Step) and not body.verb and not has_cycle(out.rules, via):
                _slide(out, stage(body), bounds, way, sink)
            else:
                loops.emit_repeat(out, loops.Loop(node, (scope.key, via), stage(body)), bounds, way, sink)
        case n.EndsIn():
            with lists.join(out, way, stage(node.path)) as end:
                inside = out.value(node.sites, way, here, only(out, end.site)).bit(end.site)
                out.guard(inside if node.inside else ~inside, end, sink)
        case n.Via(path, arc):

            def require_crossed(end: IrWay) -> None:
                out.guard(end.crossed, end._replace(crossed=TRUE if via == arc else way.crossed), sink)

            _walk(out, path, scope, arc, way._replace(crossed=FALSE), require_crossed)
        case _:
            assert_never(node)


def _step(out: Emitter, node: n.Step | n.Onto, scope: IrScope, via: str | None, way: IrWay, sink: Sink) -> None:
    """Look the next link up in tables that have an entry for each site and heading."""
    code = out.code
    headings = range(NONE, len(out.board.headings))
    sites = range(out.board.sites.bit_length())
    links = [out.board.links.get(site, {}).get(heading) for site in sites for heading in headings]
    links = [link if link and link.arc in (None, via) else None for link in links]
    index = way.site * len(headings) + way.facing + 1
    site_plus_one = code.look_up([link.site + 1 if link else 0 for link in links], index)
    if site_plus_one.known == 0:
        return
    with code.when(site_plus_one.is_nonzero()):
        site = site_plus_one - 1
        stacks = isinstance(node, n.Onto) or (node.top and node.verb is not n.Verb.FLIP)
        end = way._replace(site=site, may_stack=TRUE if stacks and scope.lifted and out.rules.has_stacks else FALSE)
        if any(link and link.heading != headings[at % len(headings)] for at, link in enumerate(links)):
            end = end._replace(facing=code.look_up([link.heading if link else 0 for link in links], index))
        if via:
            is_arc = code.look_up([bool(link and link.arc) for link in links], index).is_nonzero()
            end = end._replace(crossed=way.crossed | is_arc)
        allowed = out.value(node.sites, way, scope._replace(heading=end.facing), only(out, site))
        if isinstance(node, n.Step) and node.verb:
            if out.rules.has_stacks:
                allowed &= way.bit(site)
            # A travel can hit the site of its own mover only if that has left a stack behind.
            cause = None if scope.lifted and not out.rules.has_stacks else node
            with code.when(verbs.keep_targets(out, node.verb, allowed, way, top=node.top).bit(site)):
                sink(verbs.act(out, node.verb, way.bit(site), end, scope, cause, top=node.top))
        else:
            out.guard(allowed.bit(site), end, sink)


def _slide(out: Emitter, step: Stage, bounds: tuple[Value, Value | None], way: IrWay, sink: Sink) -> None:
    """Repeat a plain step along a line that ends. There is one cursor at a time, so no list is needed."""
    code = out.code
    least, most = bounds
    cursor = [code.variable(value) for value in (way.site, way.facing, way.crossed)]
    steps = code.variable(0)
    with code.loop() as end, code.block() as onward:
        here = way.with_cursor(*(variable.get() for variable in cursor))
        done = steps.get()
        if way.may_stack.known != 0:
            here = here._replace(may_stack=way.may_stack & done.is_zero())
        if most is not None:
            code.jump(end, done > most)
        out.spend()
        out.guard(done >= least, here, sink)

        def advance(further: IrWay) -> None:
            set_all(cursor, (further.site, further.facing, further.crossed))
            steps.set(done + 1)
            code.jump(onward)

        step(here, advance)
        code.jump(end)
