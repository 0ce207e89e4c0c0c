"""Code for `height`, and for the actions that only a game with stacks needs."""

from __future__ import annotations

from functools import cache

from rulelang import limits
from rulelang.interpreter.stacks import is_meant
from rulelang.model import nodes as n
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.pile_values import (
    Codes,
    code_in,
    count_in,
    cut_pile,
    find_codes,
    for_each_run,
    has_one_code,
    is_among,
    length_of,
    make_run,
    read_code,
)
from rulelang.native.codegen.stacked import counts, covered
from rulelang.native.codegen.stacked.covered import WayVariable, restack
from rulelang.native.codegen.way import DEAD, ZERO, IrScope, IrWay, Sink, View
from rulelang.native.llvm.values import TRUE, Value, constant

_TESTS = {"=": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}

# ---- The pieces that a `height` or a `raise` speaks of


def _find_meant_codes(out: Emitter, node: n.Height | n.Raise) -> Codes:
    return cache(lambda player: find_codes(out, lambda piece: is_meant(node, piece, player)))


def _find_meant_tops(out: Emitter, node: n.Height | n.Raise, way: IrWay, view: View) -> Value:
    position = out.position
    match node.owner:
        case "any":
            sites = position.pieces(way)
        case "own":
            sites = position.own(way, view)
        case "enemy":
            sites = position.enemies(way, view)
        case player:
            sites = position.owned_by(way, player)
    return sites if node.kinds is None else position.of_kinds(way, node.kinds, sites)


def emit_height(out: Emitter, node: n.Height, way: IrWay, scope: IrScope) -> Value:
    tops = _find_meant_tops(out, node, way, scope.view)
    codes = _find_meant_codes(out, node)
    if out.rules.has_stacks and isinstance(node.sites, n.It | n.Mover):
        is_there, site = (TRUE, scope.it) if isinstance(node.sites, n.It) else (way.alive, way.at)
        if node.owner == "any" and node.kinds is None:
            return is_there.select(covered.height_at(out, way, site), 0)
        with out.temporary_memory():
            under = count_in(out, covered.covered_at(out, way, site), codes, scope.view)
        return is_there.select(under + tops.bit(site).resize(64), 0)
    sites = out.value(node.sites, way, scope)
    height = (sites & tops).popcount()
    if not out.rules.has_stacks:
        return height
    stacked = sites if counts.are_held(out.rules) else sites & (out.position.pieces(way) | way.blocked)
    return height + covered.count_covered(out, way, stacked, codes, scope.view)


def find_by_height(
    out: Emitter, node: n.Height, operator: str, number: Value, way: IrWay, scope: IrScope, among: Value
) -> Value:
    """The sites `it` whose height compares so with a number. It may be wrong about any that is not `among` some."""
    test = _TESTS[operator]
    lanes = counts.as_lanes(out, way)
    is_plain = node.owner == "any" and node.kinds is None
    if not is_plain:
        alike = covered.keep_alike(out, way, out.position.everywhere, _find_meant_codes(out, node), scope.view)
        lanes = counts.within(out, alike, lanes)

    def find_by_count(bound: Value) -> Value:
        passing = counts.to_sites(out, lanes.compare(test.replace("s", "u"), counts.to_each(out, bound)))
        is_byte = (bound >= 0) & (bound <= limits.STACK)
        return is_byte.select(passing, ZERO.compare(test, bound).resize(passing.type.bits, signed=True))

    tops = _find_meant_tops(out, node, way, scope.view)
    found = tops & find_by_count(number - 1) | ~tops & find_by_count(number)
    if is_plain or way.mixed.known == 0:
        return found
    with_mixed = out.code.variable(found & ~way.mixed)
    with out.for_each_bit(way.mixed & among) as site:
        passes = emit_height(out, node, way, scope._replace(it=site)).compare(test, number)
        with_mixed.set(with_mixed.get() | passes.resize(found.type.bits) << site)
    return with_mixed.get()


def emit_raise(out: Emitter, node: n.Raise, site: Value, way: IrWay, scope: IrScope, sink: Sink) -> None:
    """The ways to raise a piece of one stack. The top piece stays as it is, with its marks. Any other covers it."""
    if not out.rules.has_stacks:
        out.guard(_find_meant_tops(out, node, way, scope.view).bit(site), way, sink)
        return
    stack = covered.stack_at(out, way, site)
    height = length_of(out, stack)
    lower = out.code.variable(-1)
    with out.code.for_range(0, height) as depth:
        code = code_in(out, stack, depth)
        is_top = depth.equals(height - 1)
        is_new = code.differs(lower.get()) | is_top  # to raise either of two like pieces gives the same
        lower.set(code)
        with out.code.when(is_new & is_among(out, code, _find_meant_codes(out, node), scope.view)):
            out.spend()
            raised, _ = restack(out, way, site, depth, cut_pile(out, stack, depth + 1, height))
            raised = covered.put_top(out, out.position.clear_sites(raised, way.bit(site)), site, code, TRUE)
            sink(way.if_else(is_top, _lose_mover_on(raised, site)))


def _lose_mover_on(way: IrWay, site: Value) -> IrWay:
    """The way once the top piece of a site has been covered."""
    if way.alive.known == 0:
        return way
    return way._replace(state=(way.alive & way.at.equals(site)).select(constant(DEAD), way.state))


def cover_top(out: Emitter, way: IrWay, site: Value, more: Value, sink: Sink) -> None:
    """Go on with a site's stack and a pile all covered, if there is room for a new piece on top of those."""
    with out.code.when(covered.height_at(out, way, site) + length_of(out, more) < limits.STACK):
        sink(_cover(out, way, site, more))


def _cover(out: Emitter, way: IrWay, site: Value, more: Value) -> IrWay:
    way, _ = restack(out, way, site, counts.count_at(out, way, site), covered.top_at(out, way, site), more)
    return _lose_mover_on(out.position.clear_sites(way, way.bit(site)), site)


# ---- Each of these tells whether its action has a way, and gives that way


def emit_carry(out: Emitter, node: n.Carry, way: IrWay, scope: IrScope) -> tuple[Value, IrWay]:
    number = out.value(node.number, way, scope)
    possible = way.alive & (number >= 1) & (number <= covered.height_at(out, way, way.at))
    return possible, way._replace(carried=number)


def emit_put(out: Emitter, node: n.Put, way: IrWay, scope: IrScope) -> tuple[Value, IrWay]:
    code = out.code
    (victims,) = way.loose_pile

    def find_site(victim: Value) -> tuple[Value, Value]:
        """Whether the set has a site, and its first."""
        owner, _ = read_code(out, victim)
        sites = out.value(node.sites, way, scope)
        for view in out.seating.others(scope.view) if owner.known is None else ():
            sites = owner.equals(view).select(out.value(node.sites, way, scope._replace(view=view)), sites)
        return sites.is_nonzero(), sites.is_nonzero().select(sites.lowest_bit(), 0)

    def add_run(before: IrWay, site: Value, victim: Value, length: Value) -> IrWay:
        is_shown = ~before.blocked.bit(site)
        under = make_run(victim, length - is_shown.resize(64))
        return covered.put_top(out, _cover(out, before, site, under), site, victim, is_shown)

    if has_one_code(out):
        has_site, site = find_site(ZERO)
        fits = victims.is_nonzero() & has_site & (covered.height_at(out, way, site) + victims <= limits.STACK)
        return fits, add_run(way, site, ZERO, victims).without_loose()
    possible = code.variable(victims.is_nonzero())
    latest = WayVariable(out, way)
    with code.block() as end, for_each_run(out, victims) as (victim, length):
        has_site, site = find_site(victim)
        before = latest.get()
        possible.set(has_site & (covered.height_at(out, before, site) + length <= limits.STACK))
        code.jump(end, ~possible.get())
        latest.set(add_run(before, site, victim, length))
    return possible.get(), latest.get().without_loose()


def emit_put_under(out: Emitter, way: IrWay) -> tuple[Value, IrWay]:
    (victims,) = way.loose_pile
    possible = way.alive & victims.is_nonzero()
    possible &= covered.height_at(out, way, way.at) + length_of(out, victims) <= limits.STACK
    latest = WayVariable(out, way)
    with out.code.when(possible):
        latest.set(restack(out, way, way.at, 0, victims, covered.covered_at(out, way, way.at))[0])
    return possible, covered.with_stacks_of(way, latest.get()).without_loose()
