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
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.bounds import most_sites
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game
from rulelang.native.codegen.routed.shapes import find_shapes
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.codegen.whole_sets.courses import find_course
from rulelang.native.codegen.whole_sets.paces import (
    Course,
    Fork,
    Pace,
    Rounds,
    Series,
    Stride,
    Walk,
    list_parts,
    make_filter,
    make_stride,
    shift_sites,
)
from rulelang.native.costs import SlowRoute
from rulelang.native.llvm.values import Value
from rulelang.passes.normalise import normalise_node

FRONT = n.Variable(1 << 30, "front", "sites")  # in a slot that no file can use

_MOST_SHIFTS = 48  # beyond so many paces, a table of each site's ends is quicker
_MOST_SHIFTS_IN_A_LOOP = 16
_FEW_TESTS = 4
_ROUNDS_TO_A_BRANCH = 2
_MOST_UNROLLED = 48  # paces, in all the rounds of a repetition together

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
        is_short = isinstance(course, Stride) and sum(len(pace.tests) for pace in course.inner) <= _FEW_TESTS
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


def emit_gate(out: Emitter, pace: Pace, way: IrWay, scope: IrScope) -> Value:
    """The ends to which a pace is open. A row of sites that must pass one test is found by doubling its length."""
    backs: dict[n.Value, list[int]] = defaultdict(list)
    for back, sites in pace.tests:
        backs[sites].append(back)
    gate = out.position.constant(pace.ends)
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
    """Paces of which one is open just if the `can` has a member.

    It does not matter where a match is, so paces that ask the same of the same sites are one. A row
    is then looked for in one direction only.
    """
    if not isinstance(node.what, n.Path) or most_sites(rules, node.sites) <= 1 or prefers_shapes(rules, node.what):
        return None
    course = find_course(rules, node.what)
    if not isinstance(course, Stride) or len(course.paces) > _MOST_SHIFTS:
        return None
    order: dict[n.Value, int] = {}

    def align(pace: Pace) -> Pace:
        nearest = min((back for back, _ in pace.tests), default=0)
        tests = [(back - nearest, sites) for back, sites in pace.tests]
        tests.sort(key=lambda test: (test[0], order.setdefault(test[1], len(order))))
        return Pace(0, shift_sites(pace.ends, -nearest), tuple(tests))

    return make_stride(map(align, make_filter(rules, node.sites).followed_by(course).paces))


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
        return stride if self._forwards else Stride(tuple(pace.reversed() for pace in stride.paces))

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
                emit_rounds = self._prepare_rounds(course, wanted)

                def repeat(sites: Value) -> Value:
                    with self._out.code.working_on(course.source):
                        return emit_rounds(sites)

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
        """Paces with equal gates share one. A pace needs none if the shift alone never leads to a wrong site."""
        out = self._out
        board = out.board.sites
        starts, ends = self._meet(stride.start_tests), self._meet(stride.end_tests)
        if _suits_table(stride, _MOST_SHIFTS):
            return lambda sites: self._look_up_ends(stride, sites & starts) & ends
        gates: dict[str, tuple[Value, list[int]]] = {}
        for pace in stride.inner:
            is_open = not pace.tests and pace.ends == shift_sites(board, pace.offset) & board
            gate = out.position.everywhere if is_open else emit_gate(out, pace, self._way, self._scope)
            gates.setdefault(gate.text, (gate, []))[1].append(pace.offset)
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

    def _prepare_rounds(self, rounds: Rounds, wanted: Value | None) -> _Follow:
        """A few rounds of a stride are written out. Any other body is emitted once."""
        body, step = rounds.body, self.prepare(rounds.body)
        least, most = as_integer(rounds.least), as_integer(rounds.most)
        is_plain = least is not None and least >= 0 and (rounds.most is None or (most is not None and most >= least))
        if not (is_plain and isinstance(body, Stride) and (most or least or 0) * len(body.paces) <= _MOST_UNROLLED):
            counts = self._value(rounds.least), self._value(rounds.most) if rounds.most else None
            return partial(self._emit_loop, step, *counts)

        def emit(sites: Value) -> Value:
            for done in range(most or least or 0):
                sites = step(sites) if done < (least or 0) else sites | step(sites)
            return self._close(body, step, sites, wanted) if most is None else sites

        return emit

    def _emit_loop(self, step: _Follow, least: Value, most: Value | None, sites: Value) -> Value:
        """Breadth first. Once there have been enough rounds, no site is left twice."""
        code = self._out.code
        code.remark(SlowRoute.FLOOD)
        latest, seen, rounds = code.variable(sites), code.variable(sites.coerce(0)), code.variable(0)
        with code.loop() as end:
            self._out.spend()
            done, front = rounds.get(), latest.get() & ~seen.get()
            code.jump(end, front.is_zero() if most is None else front.is_zero() | (done > most))
            seen.set((done >= least).select(seen.get() | front, 0))
            if most is not None:
                code.jump(end, done >= most)
            latest.set(step(front))
            rounds.set(done + 1)
        return seen.get()

    def _close(self, body: Stride, step: _Follow, sites: Value, wanted: Value | None) -> Value:
        """The sites, and all that any number of rounds reach from them."""
        stride = self._orient(body)
        if len(stride.paces) == 1:
            return self._slide(stride.paces[0], sites)
        if _suits_table(stride, _MOST_SHIFTS_IN_A_LOOP):
            emit = partial(self._close_by_table, stride, sites)
        else:
            emit = partial(self._close_by_shifts, step, sites, wanted)
        tests = tuple(self._value(test).text for pace in stride.paces for _, test in pace.tests)
        whole = stride, tests, sites.text
        code = self._out.code
        return code.reuse(whole if wanted is None or code.is_at_hand(whole) else (whole, wanted.text), emit)

    def _slide(self, pace: Pace, sites: Value) -> Value:
        """Along one line there is no need of a loop: each round goes twice as far as the one before."""
        gate = emit_gate(self._out, pace, self._way, self._scope)
        offset, possible = pace.offset, pace.ends
        while offset and possible:
            sites |= shift(sites, offset) & gate
            gate &= shift(gate, offset)
            possible &= shift_sites(possible, offset)
            offset *= 2
        return sites

    def _close_by_shifts(self, step: _Follow, sites: Value, wanted: Value | None) -> Value:
        """A wrong guess of the loop's end costs more than a round, so there are several rounds to a branch."""
        code = self._out.code
        code.remark(SlowRoute.FLOOD)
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
    return len(stride.paces) > most_shifts and not any(pace.tests for pace in stride.inner)


@cache_per_game
def tabulate_ends(rules: Rules, stride: Stride) -> list[Sites]:
    """For each site, where the paces from it end, whatever their tests."""
    table = [0] * rules.board.sites.bit_length()
    for pace in stride.paces:
        for end in members(pace.ends):
            table[end - pace.offset] |= 1 << end
    return table
