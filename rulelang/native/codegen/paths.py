"""Code for paths. A sink gets a way whose cursor is at the end of a match."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from typing import assert_never

from rulelang.model import nodes as n
from rulelang.model.sites import NONE, set_of
from rulelang.native.codegen import lists, loops, trails, verbs
from rulelang.native.codegen.attribution import attributed
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.one_site.strides import Strides, find_strides, index_cursor, tabulate_steps
from rulelang.native.codegen.proofs.disjoint import are_disjoint
from rulelang.native.codegen.proofs.headings import find_headings
from rulelang.native.codegen.proofs.narrowing import expect, only
from rulelang.native.codegen.proofs.predicates import COSTLY, has_cycle, mentions
from rulelang.native.codegen.routed.tables import find_table
from rulelang.native.codegen.way import IrScope, IrWay, Sink, Stage
from rulelang.native.costs import SlowRoute
from rulelang.native.llvm.values import FALSE, TRUE, Value, constant

_FEW_STEPS = 4  # a guess at a computed count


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
    if table is None or (travelling and trails.keeps_trail(out, scope)):
        start = way.with_cursor(site, heading)
        go_on = out.code.keep_subjects(require_free if travelling else sink)
        with out.code.working_on(path):
            out.code.remark(SlowRoute.STEP_BY_STEP)
            _walk(out, path, scope._replace(lifted=travelling), None, start, go_on)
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
    may_hurry = not trails.keeps_steps(out, scope)
    match node:
        case n.Face():
            _face(out, node, here, way, sink, constant(-1))
        case n.Step() | n.Onto():
            _step(out, node, scope, via, way, sink)
        case n.Join():
            stages = [stage(part) for part in node.parts]
            for index, pair in enumerate(pairwise(node.parts)):
                if may_hurry and not via and (passed := _find_passed(out, *pair)):
                    stages[index] = partial(_skip, out, passed, scope)
                if isinstance(pair[0], n.Face) and _steps_straight_on(node.parts[index + 1 :]):
                    stages[index] = partial(_face_links, out, pair[0], scope)
            lists.emit_sequence(out, stages, way, sink)
        case n.EitherPath():
            for part in node.parts:
                _walk(out, part, scope, via, way, sink)
        case n.ElsePath():
            lists.emit_else(out, [stage(part) for part in node.parts], way, sink)
        case n.RepeatPath(body):
            bounds = out.bounds(node, way, here)
            if may_hurry and (strides := _find_strides_for(out, node, via)):
                _stride(out, strides, node, bounds[0], here, way, sink)
            elif may_hurry and isinstance(body, n.Step) and not body.verb and not has_cycle(out.rules, via):
                _slide(out, stage(body), bounds, way, sink)
            else:
                loops.emit_repeat(out, loops.Loop(node, (scope.key, via), stage(body)), bounds, way, sink)
        case n.EndsIn() if not out.effects.contains(node.sites, *COSTLY):
            allowed = out.value(node.sites, way, here) if node.inside else ~out.value(node.sites, way, here)
            _walk(out, node.path, scope, via, way, lambda end: out.guard(allowed.bit(end.site), end, sink))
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


def _face(out: Emitter, node: n.Face, scope: IrScope, way: IrWay, sink: Sink, among: Value) -> None:
    """Where each player has just one heading, there is no loop."""
    rules = out.rules
    by_player = [find_headings(rules, node.directions, NONE, player) or 0 for player in rules.seats]
    if not mentions(rules, node, n.Reads.HEADING) and all(headings.bit_count() == 1 for headings in by_player):
        heading = out.seating.select_by_player(scope.view, lambda player: constant(by_player[player].bit_length() - 1))
        sink(way._replace(facing=heading))
        return
    with out.for_each_bit(out.value(node.directions, way, scope) & among) as heading:
        sink(way._replace(facing=heading))


def _steps_straight_on(parts: tuple[n.Path, ...]) -> bool:
    """Does each match of these parts take a step before it turns?"""
    for part in parts:
        if not (isinstance(part, n.RepeatPath) and isinstance(part.body, n.Step)):
            return isinstance(part, n.Step | n.Onto)
    return False


@attributed
def _face_links(out: Emitter, node: n.Face, scope: IrScope, way: IrWay, sink: Sink) -> None:
    """Face only those ways in which the cursor's site has a link."""
    links = [set_of(out.board.links.get(site, ())) for site in range(out.board.sites.bit_length())]
    _face(out, node, scope._replace(heading=way.facing), way, sink, out.code.look_up(links, way.site))


def _step(out: Emitter, node: n.Step | n.Onto, scope: IrScope, via: str | None, way: IrWay, sink: Sink) -> None:
    """Look the next link up in tables that have an entry for each site and heading."""
    code = out.code
    steps = tabulate_steps(out.rules, via)
    index = index_cursor(out, way)
    site_plus_one = code.look_up(steps.sites, index)
    if site_plus_one.known == 0:
        return
    with code.when(site_plus_one.is_nonzero()):
        site = site_plus_one - 1
        stacks = isinstance(node, n.Onto) or (node.top and node.verb is not n.Verb.FLIP)
        end = way._replace(site=site, may_stack=TRUE if stacks and scope.lifted and out.rules.has_stacks else FALSE)
        if scope.lifted:
            end = trails.note(out, end, scope, trails.Event.STEP, site, way.facing)
        if steps.headings:
            end = end._replace(facing=code.look_up(steps.headings, index))
        if via:
            end = end._replace(crossed=way.crossed | code.look_up(steps.arcs, index).is_nonzero())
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


def _find_strides_for(out: Emitter, node: n.RepeatPath, via: str | None) -> Strides | None:
    """The table for a repetition that makes an exact number of plain steps, whose set does not read the heading."""
    step = node.body
    if via or node.least is not node.most or not isinstance(step, n.Step) or step.verb:
        return None
    strides = find_strides(out.rules)
    if strides is None or mentions(out.rules, step, n.Reads.HEADING):
        return None
    return strides if strides.knows_passed or _is_everywhere(out, step.sites) else None


def _is_everywhere(out: Emitter, sites: n.Value) -> bool:
    return isinstance(sites, n.SiteSet) and sites.sites == out.board.sites


def _stride(
    out: Emitter, strides: Strides, node: n.RepeatPath, steps: Value, scope: IrScope, way: IrWay, sink: Sink
) -> None:
    assert isinstance(node.body, n.Step)
    is_possible, site, facing, passed = strides.emit(out, way, steps)
    if not _is_everywhere(out, node.body.sites):
        is_possible &= (passed & ~out.value(node.body.sites, way, scope, expect(out, passed, _FEW_STEPS))).is_zero()
    out.guard(is_possible, way._replace(site=site, facing=facing, may_stack=way.may_stack & steps.is_zero()), sink)


def _find_passed(out: Emitter, path: n.Path, following: n.Path) -> n.Value | None:
    """The set of a repeated plain step round a ring, if the step that follows can only be taken where that cannot."""
    rules = out.rules
    match path, following:
        case n.RepeatPath(n.Step(passed, None), n.Integer(0), None), n.Step(wanted) | n.Onto(wanted):
            is_plain = not (out.effects.contains(passed, *COSTLY) or mentions(rules, passed, n.Reads.HEADING))
            has_plain_rings = has_cycle(rules, None) and tabulate_steps(rules, None).headings is None
            return passed if is_plain and has_plain_rings and are_disjoint(rules, passed, wanted) else None
    return None


def _skip(out: Emitter, passed: n.Value, scope: IrScope, way: IrWay, sink: Sink) -> None:
    """Go straight on for as long as the next site is in a set, or else as far round a ring as the board has sites."""
    code = out.code
    sites = out.value(passed, way, scope)
    here = code.variable(way.site)
    with code.block() as end, code.for_range(0, len(out.board.names)):
        cursor = index_cursor(out, way._replace(site=here.get()))
        site_plus_one = code.look_up(tabulate_steps(out.rules, None).sites, cursor)
        code.jump(end, site_plus_one.is_zero())
        code.jump(end, ~sites.bit(site_plus_one - 1))
        here.set(site_plus_one - 1)
    sink(way._replace(site=here.get()))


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
