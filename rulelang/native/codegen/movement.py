"""Code for the actions that move the mover: a travel and `go`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import cast

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen import lists, paths, trails
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.pile_values import code_in, cut_pile, length_of
from rulelang.native.codegen.proofs.bounds import are_lines_simple, most_matches, surely_steps
from rulelang.native.codegen.proofs.predicates import cache_per_game, does_only, is_pointwise
from rulelang.native.codegen.routed.jumps import find_jumps
from rulelang.native.codegen.routed.mixed_chains import find_mixed_chain
from rulelang.native.codegen.stacked import counts, covered, stacks
from rulelang.native.codegen.way import NOWHERE, ZERO, IrScope, IrWay, Sink
from rulelang.native.llvm.values import Value


def emit_movement(out: Emitter, node: n.Travel | n.Go, scope: IrScope, sink: Sink, way: IrWay) -> None:
    """The way has a living mover."""
    way = trails.note(out, way, scope, trails.Event.LEG, way.at)

    def put_down(end: IrWay) -> None:
        # The cursor is cleared, since it would keep equal ways apart.
        done = out.position.land_mover(end.with_cursor().with_mover_of(way), way, end.site, end.facing)
        if out.keeps_script(scope):
            capturing = way.capturing if end.taken is way.taken else way.capturing | end.taken.differs(way.taken)
            done = done._replace(route=out.extend_route(way.route, end.site, scope), capturing=capturing)
        sink(trails.note_landing(out, done, scope))

    def land(under: Value, end: IrWay) -> None:
        if not out.rules.has_stacks:
            put_down(end)
        elif not _lands_on_nothing(node, end):
            stacks.cover_top(out, end, end.site, under, put_down)
        else:
            put_down(end if under.known == 0 else covered.restack(out, end, end.site, 0, under)[0])

    def follow(path: n.Path, start: IrWay, go_on: Sink) -> None:
        def walk(at: IrWay, then: Sink) -> None:
            paths.emit_matches(out, path, at, way.at, way.heading, scope, then, travelling=True)

        jumps = find_jumps(out.rules, path) or find_mixed_chain(out.rules, path)
        if jumps and not trails.keeps_trail(out, scope):
            jumps.emit_matches(out, way, start, scope, go_on)
        elif out.rules.has_stacks and most_matches(out.rules, path) <= 1:  # landing is long, so it is written once
            with lists.join_one(out, start, walk) as end:
                go_on(end)
        else:
            walk(start, go_on)

    def lift_and_land(end: IrWay) -> None:
        _lift(out, end.with_mover_of(way), lambda lifted, under: land(under, lifted))

    if isinstance(node, n.Travel) and _is_lifted_last(out, node.path, way, scope):
        follow(node.path, way, lift_and_land)
    elif isinstance(node, n.Travel):
        _lift(out, way, lambda lifted, under: follow(node.path, lifted, partial(land, under)))
    else:
        with out.for_each_bit(out.free_sites(node, way, scope)) as site:
            going = trails.note(out, way, scope, trails.Event.STEP, site, NOWHERE)
            _lift(out, going, lambda lifted, under: land(under, lifted.with_cursor(site)))


def _is_lifted_last(out: Emitter, path: n.Path, way: IrWay, scope: IrScope) -> bool:
    """Lifting is slow among stacks. It can wait for a match, if only one is wanted and the path cannot tell."""
    rules = out.rules
    is_once = scope.trying or most_matches(rules, path) <= 1
    hides_height = way.carried.known != 1 and not does_only(rules, path, n.Does.CHOOSE)  # from `covered.is_height`
    return rules.has_stacks and is_once and not hides_height and _overlooks_origin(rules, path)


@cache_per_game
def _overlooks_origin(rules: Rules, path: n.Path) -> bool:
    """Does a path leave its origin along a line, and ask only about the site on which it steps?"""
    reads = effects_of(rules).reads

    def suits(part: n.Path) -> bool:
        match part:
            case n.Step() | n.Onto():
                return n.Reads.IT not in reads(part.sites) and _asks_own_site(rules, part.sites)
            case n.Join() | n.EitherPath() | n.ElsePath():
                return all(map(suits, part.parts))
            case n.RepeatPath():
                return all(map(ignores_pieces, (part.least, part.most or part.least))) and suits(part.body)
        return False

    def ignores_pieces(value: n.Value) -> bool:
        return reads(value).keys() <= {n.Reads.VIEW, n.Reads.VARIABLE, n.Reads.DICE, n.Reads.HEADING}

    first, *rest = path.parts if isinstance(path, n.Join) else (path,)
    line = n.Join(tuple(rest)) if isinstance(first, n.Face) and ignores_pieces(first.directions) else path
    return are_lines_simple(rules) and surely_steps(line) and suits(line)


def _asks_own_site(rules: Rules, node: n.Value) -> bool:
    """As `is_pointwise`, but the content of a site is its whole stack."""
    if is_pointwise(rules, node) or (isinstance(node, n.Height) and isinstance(node.sites, n.It)):
        return True
    joins = (n.Union, n.Intersection, n.Difference, n.Where, n.Compare, n.And, n.Or, n.Not, n.Arithmetic)
    return isinstance(node, joins) and all(_asks_own_site(rules, cast(n.Value, part)) for part in node.children())


def _lands_on_nothing(node: n.Travel | n.Go, end: IrWay) -> bool:
    """Is it certain that the mover lands on a site without pieces, covered or not?

    A site without a top piece has others only if it is blocked, and the mover may land there only
    if this travel has taken its top.
    """
    if isinstance(node, n.Go):
        return not node.onto
    steps = [step for step in n.descendants(node.path) if isinstance(step, n.Step | n.Onto)]
    if not any(isinstance(step, n.Onto) or step.top for step in steps):
        return True
    takes_top = any(isinstance(step, n.Step) and step.top and step.verb is n.Verb.TAKE for step in steps)
    return end.may_stack.known == 0 and not takes_top


def _lift(out: Emitter, way: IrWay, go_on: Callable[[IrWay, Value], None]) -> None:
    """Go on with the mover off the board and the pile that it carries, unless its stack is too low."""
    if not out.rules.has_stacks:
        go_on(out.position.lift_mover(way), ZERO)
        return
    lifted = out.position.lift_mover(way)
    if way.carried.known == 1:
        go_on(covered.uncover_site(out, lifted, way.at), ZERO)
    elif covered.is_height(out, way.carried, way, way.at):
        go_on(*covered.restack(out, lifted, way.at, 0))
    else:
        left = counts.count_at(out, way, way.at) + 1 - way.carried
        with out.code.when(left >= 0):
            go_on(*lift_all_but(out, way, left))


def lift_all_but(out: Emitter, way: IrWay, left: Value) -> tuple[IrWay, Value]:
    """The way with only so many pieces left where the mover was, and the pile that was between those and the mover."""
    stays = left.is_nonzero()  # does the lowest piece of the pile stay, as the new top?
    lifted, pile = covered.restack(out, out.position.lift_mover(way), way.at, left - stays.resize(64))
    lifted = covered.put_top(out, lifted, way.at, code_in(out, pile, 0), stays)
    return lifted, cut_pile(out, pile, stays.resize(64), length_of(out, pile))
