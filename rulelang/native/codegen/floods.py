"""Code that follows a path from a whole set of sites at once, along its course (see `courses`)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import pairwise
from operator import and_, or_
from typing import TypeAlias, assert_never

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites, members
from rulelang.native.codegen.bounds import most_sites
from rulelang.native.codegen.courses import (
    Course,
    Fork,
    Leap,
    Rounds,
    Series,
    Stride,
    Walk,
    find_course,
    list_parts,
    make_filter,
    make_stride,
    shift_sites,
)
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.predicates import as_integer, cache_per_game
from rulelang.native.codegen.shapes import find_shapes
from rulelang.native.codegen.way import ZERO, IrScope, IrWay
from rulelang.native.costs import Route
from rulelang.native.llvm.values import Value
from rulelang.passes.normalise import normalise_node

FRONT = n.Variable(1 << 30, "front", "sites")  # in a slot that no file can use

_MOST_SHIFTS = 48  # beyond so many leaps, a table of each site's ends is quicker
_MOST_SHIFTS_IN_A_LOOP = 16
_FEW_TESTS = 4
_ROUNDS_TO_A_BRANCH = 2
_MOST_UNROLLED = 32  # leaps, in all the rounds of a repetition together

_Follow: TypeAlias = Callable[[Value], Value]  # emits the code that leads from one set to another


def spreads(rules: Rules, what: n.Node) -> bool:
    """Is it a path that turns and repeats, and so may lead from one site to very many?"""
    is_long = isinstance(what, n.RepeatPath) and as_integer(what.most) not in (0, 1)
    return is_long and effects_of(rules).does(what, n.Face) is not None


@cache_per_game
def can_flood(rules: Rules, path: n.Path, *, forwards: bool) -> bool:
    """Can a path be followed from a whole set of sites? Forwards, some of its legs may go site by site."""
    course = find_course(rules, path)
    walks = [part.path for part in list_parts(course) if isinstance(part, Walk)] if course else [path]
    return (forwards and course is not None) or all(find_shapes(rules, walk) for walk in walks)


@cache_per_game
def prefers_shapes(rules: Rules, path: n.Path) -> bool:
    """Shapes follow all directions at once where a set is one word. That pays unless the path is short, or turns."""
    course = find_course(rules, path)
    if course is not None:
        is_short = isinstance(course, Stride) and sum(len(leap.tests) for leap in course.inner) <= _FEW_TESTS
        if is_short or rules.board.words > 1 or any(spreads(rules, part) for part in n.descendants(path)):
            return False
    return find_shapes(rules, path) is not None


def flood(
    out: Emitter, path: n.Path, sites: Value, way: IrWay, scope: IrScope, among: Value | None = None, *, forwards: bool
) -> Value:
    """Where a path can end if it starts on these sites. Backwards: where it can start if it is to end on them.

    The set may lack any site that is not `among` those given.
    """
    course = None if prefers_shapes(out.rules, path) else find_course(out.rules, path)
    wanted = among if among is not None and among.known is None else None  # else the whole is likely to be used again
    flooder = _Flooder(out, way, scope, forwards=forwards)
    return flooder.prepare(course or Walk(path), wanted)(sites & out.position.everywhere)


def leads_back(rules: Rules, path: n.Path) -> bool:
    """Is a flood backwards the best way to find where a path can start?"""
    return not prefers_shapes(rules, path) and can_flood(rules, path, forwards=False)


def follow(out: Emitter, course: Course, sites: Value, way: IrWay, scope: IrScope, *, forwards: bool = True) -> Value:
    return _Flooder(out, way, scope, forwards=forwards).prepare(course)(sites)


def shift(sites: Value, offset: int) -> Value:
    """The set with this much added to each site's number. It may have bits that are no site."""
    if abs(offset) >= sites.type.bits:
        return sites.coerce(0)
    return sites << offset if offset >= 0 else sites >> -offset


def emit_gate(out: Emitter, leap: Leap, way: IrWay, scope: IrScope) -> Value:
    """The ends to which a leap is open. A row of sites that must pass one test is found by doubling its length."""
    backs: dict[n.Value, list[int]] = defaultdict(list)
    for back, sites in leap.tests:
        backs[sites].append(back)
    gate = out.position.constant(leap.ends)
    for sites, places in backs.items():
        passing = out.value(sites, way, scope)
        places.sort()
        if len(gaps := {second - first for first, second in pairwise(places)}) == 1:
            gap = gaps.pop()
            if -places[0] > places[-1]:  # so that a row which starts on the end needs no last shift
                places.reverse()
                gap = -gap
            length = 1
            while length < len(places):
                more = min(length, len(places) - length)
                passing &= shift(passing, more * gap)
                length += more
            del places[1:]
        gate = reduce(and_, (shift(passing, back) for back in places), gate)
    return gate


@cache_per_game
def find_patterns(rules: Rules, node: n.Can) -> Stride | None:
    """Leaps of which one is open just if the `can` has a member.

    It does not matter where a match is, so leaps that ask the same of the same sites are one. A row
    is then looked for in one direction only.
    """
    if not isinstance(node.what, n.Path) or most_sites(rules, node.sites) <= 1 or prefers_shapes(rules, node.what):
        return None
    course = find_course(rules, node.what)
    if not isinstance(course, Stride) or len(course.leaps) > _MOST_SHIFTS:
        return None
    order: dict[n.Value, int] = {}

    def align(leap: Leap) -> Leap:
        nearest = min((back for back, _ in leap.tests), default=0)
        tests = [(back - nearest, sites) for back, sites in leap.tests]
        tests.sort(key=lambda test: (test[0], order.setdefault(test[1], len(order))))
        return Leap(0, shift_sites(leap.ends, -nearest), tuple(tests))

    return make_stride(map(align, make_filter(rules, node.sites).followed_by(course).leaps))


def unite(out: Emitter, sets: Iterable[Value]) -> Value:
    """Their union, worked out pair by pair, so that the processor need not wait."""
    parts = list(sets) or [out.position.nowhere]
    while len(parts) > 1:
        parts = [reduce(or_, parts[first : first + 2]) for first in range(0, len(parts), 2)]
    return parts[0]


class _Flooder:
    """`prepare` works out a course's tests. What it returns may then be used in each round of a loop."""

    def __init__(self, out: Emitter, way: IrWay, scope: IrScope, *, forwards: bool) -> None:
        self._out = out
        self._way = way
        self._scope = scope._replace(trying=True)
        self._forwards = forwards

    def _value(self, node: n.Value) -> Value:
        return self._out.value(node, self._way, self._scope)

    def _meet(self, tests: Iterable[n.Value]) -> Value:
        return reduce(and_, map(self._value, tests), ~self._out.position.nowhere)

    def _orient(self, stride: Stride) -> Stride:
        return stride if self._forwards else Stride(tuple(leap.reversed() for leap in stride.leaps))

    def prepare(self, course: Course, wanted: Value | None = None) -> _Follow:
        """A last repetition may stop once it has reached all the sites that are `wanted`."""
        match course:
            case Stride():
                return self._prepare_stride(self._orient(course))
            case Series():
                *earlier, last = course.parts if self._forwards else course.parts[::-1]
                parts = [*map(self.prepare, earlier), self.prepare(last, wanted)]
                return lambda sites: reduce(lambda reached, part: part(reached), parts, sites)
            case Fork():
                parts = [self.prepare(part) for part in course.parts]
                return lambda sites: unite(self._out, (part(sites) for part in parts))
            case Rounds():
                least = self._value(course.least)
                most = self._value(course.most) if course.most else None
                step = self.prepare(course.body)

                def repeat(sites: Value) -> Value:
                    with self._out.code.working_on(course.source):
                        return self._emit_rounds(course.body, step, least, most, wanted, sites)

                return repeat
            case Walk():
                return partial(self._emit_walk, course.path)
        assert_never(course)

    def _emit_walk(self, path: n.Path, sites: Value) -> Value:
        out, way, scope = self._out, self._way, self._scope
        shapes = find_shapes(out.rules, path)
        if shapes is None:
            return out.value(normalise_node(out.rules, n.From(path, FRONT)), way, scope.bind(FRONT.slot, sites))
        if self._forwards:
            return shapes.ends(out, way, scope, sites)
        return shapes.origins(out, way, scope, out.position.everywhere, targets=sites)

    # ---- Strides

    def _prepare_stride(self, stride: Stride) -> _Follow:
        """Leaps with equal gates share one. A leap needs none if the shift alone never leads to a wrong site."""
        out = self._out
        board = out.board.sites
        starts, ends = self._meet(stride.start_tests), self._meet(stride.end_tests)
        if _suits_table(stride, _MOST_SHIFTS):
            return lambda sites: self._look_up_ends(stride, sites & starts) & ends
        gates: dict[str, tuple[Value, list[int]]] = {}
        for leap in stride.inner:
            is_open = not leap.tests and leap.ends == shift_sites(board, leap.offset) & board
            gate = out.position.everywhere if is_open else emit_gate(out, leap, self._way, self._scope)
            gates.setdefault(gate.text, (gate, []))[1].append(leap.offset)
        masked = [(gate & ends, offsets) for gate, offsets in gates.values()]

        def step(sites: Value) -> Value:
            sites &= starts
            return unite(out, (unite(out, (shift(sites, each) for each in offsets)) & gate for gate, offsets in masked))

        return step

    def _look_up_ends(self, stride: Stride, sites: Value) -> Value:
        out = self._out
        found = out.code.variable(out.position.nowhere)
        with out.for_each_bit(sites) as site:
            found.set(found.get() | out.code.look_up(tabulate_ends(out.rules, stride), site, sites.type))
        return found.get()

    # ---- Repetitions

    def _emit_rounds(
        self, body: Course, step: _Follow, least: Value, most: Value | None, wanted: Value | None, sites: Value
    ) -> Value:
        """The sites after `least` rounds, and all that so many more reach as `most` allows."""
        if least.known is None:
            least = (least > 0).select(least, 0)
        elif least.type.signed(least.known) < 0:
            least = ZERO
        sites = self._repeat(body, least, step, sites)
        if most is None:
            return self._close(body, step, sites, wanted)
        if most.text == least.text:
            return sites
        sites = (most >= least).select(sites, 0)
        more = (most >= least).select(most - least, 0)
        if self._is_short(body, more):
            return self._repeat(body, more, lambda reached: reached | step(reached), sites)
        return self._spread(step, sites, more)

    def _is_short(self, body: Course, times: Value) -> bool:
        if times.known is None:
            return False
        return times.known <= 1 or (isinstance(body, Stride) and times.known * len(body.leaps) <= _MOST_UNROLLED)

    def _repeat(self, body: Course, times: Value, step: _Follow, sites: Value) -> Value:
        if self._is_short(body, times):
            return reduce(lambda reached, _: step(reached), range(times.known or 0), sites)
        code = self._out.code
        front = code.variable(sites)
        with code.block() as end, code.for_range(0, times):
            self._out.spend()
            code.jump(end, front.get().is_zero())
            front.set(step(front.get()))
        return front.get()

    def _spread(self, step: _Follow, sites: Value, most: Value | None = None) -> Value:
        """Breadth first, so that no site is left twice."""
        code = self._out.code
        code.remark(Route.FLOOD)
        front, seen, rounds = code.variable(sites), code.variable(sites), code.variable(0)
        with code.loop() as end:
            self._out.spend()
            if most is not None:
                code.jump(end, rounds.get() >= most)
                rounds.set(rounds.get() + 1)
            new = step(front.get()) & ~seen.get()
            code.jump(end, new.is_zero())
            seen.set(seen.get() | new)
            front.set(new)
        return seen.get()

    def _close(self, body: Course, step: _Follow, sites: Value, wanted: Value | None) -> Value:
        """The sites, and all that any number of rounds reach from them."""
        if not isinstance(body, Stride):
            return self._spread(step, sites)
        stride = self._orient(body)
        if len(stride.leaps) == 1:
            return self._slide(stride.leaps[0], sites)
        if _suits_table(stride, _MOST_SHIFTS_IN_A_LOOP):
            emit = partial(self._close_by_table, stride, sites)
        else:
            emit = partial(self._close_by_shifts, step, sites, wanted)
        tests = tuple(self._value(test).text for leap in stride.leaps for _, test in leap.tests)
        whole = stride, tests, sites.text
        code = self._out.code
        return code.reuse(whole if wanted is None or code.is_at_hand(whole) else (whole, wanted.text), emit)

    def _slide(self, leap: Leap, sites: Value) -> Value:
        """Along one line there is no need of a loop: each round goes twice as far as the one before."""
        gate = emit_gate(self._out, leap, self._way, self._scope)
        offset, possible = leap.offset, leap.ends
        while offset and possible:
            sites |= shift(sites, offset) & gate
            gate &= shift(gate, offset)
            possible &= shift_sites(possible, offset)
            offset *= 2
        return sites

    def _close_by_shifts(self, step: _Follow, sites: Value, wanted: Value | None) -> Value:
        """A wrong guess of the loop's end costs more than a round, so there are several rounds to a branch."""
        code = self._out.code
        code.remark(Route.FLOOD)
        seen = code.variable(sites)
        with code.loop() as end:
            self._out.spend()
            reached = seen.get()
            for _ in range(_ROUNDS_TO_A_BRANCH):
                before = reached
                reached |= step(reached)
            seen.set(reached)
            is_done = reached.equals(before)
            code.jump(end, is_done if wanted is None else is_done | (wanted & ~reached).is_zero())
        return seen.get()

    def _close_by_table(self, stride: Stride, sites: Value) -> Value:
        """One site after another, for a board whose links are too irregular to shift along."""
        out = self._out
        starts, ends = self._meet(stride.start_tests), self._meet(stride.end_tests)
        seen, waiting = out.code.variable(sites), out.code.variable(sites & starts)
        with out.code.loop() as end:
            left = waiting.get()
            out.code.jump(end, left.is_zero())
            out.spend()
            new = out.code.look_up(tabulate_ends(out.rules, stride), left.lowest_bit(), sites.type) & ends & ~seen.get()
            seen.set(seen.get() | new)
            waiting.set(left ^ left.lowest_member() | new & starts)
        return seen.get()


def _suits_table(stride: Stride, most_shifts: int) -> bool:
    return len(stride.leaps) > most_shifts and not any(leap.tests for leap in stride.inner)


@cache_per_game
def tabulate_ends(rules: Rules, stride: Stride) -> list[Sites]:
    """For each site, where the leaps from it end, whatever their tests."""
    table = [0] * rules.board.sites.bit_length()
    for leap in stride.leaps:
        for end in members(leap.ends):
            table[end - leap.offset] |= 1 << end
    return table
