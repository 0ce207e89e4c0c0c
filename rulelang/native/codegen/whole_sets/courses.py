"""Takes the headings out of a path that changes nothing, so that it can be followed from a whole set of sites.

What is left is a course (see `paces`). A path is cut into *legs* before each part from which on the
heading does not matter. So whoever comes to a site can go on in the same ways, and a set of sites
says all that is needed. Within a leg each heading is followed by itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import islice, pairwise
from operator import and_, or_

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, members
from rulelang.native.codegen.proofs.headings import find_headings
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, does_only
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
)
from rulelang.passes.normalise import normalise_node

_MOST_PARTS = 10_000  # that are looked at for one path
_LONGEST = 64  # parts in a row
_MOST_TESTS = 300  # of a stride, between its starts and its ends
_MOST_UNROLLED = 32
_STAY = n.Join(())


@cache_per_game
def find_course(rules: Rules, path: n.Path) -> Course | None:
    """The course of a path that changes nothing and needs no heading to start with."""
    planner = _Planner(rules)
    if not does_only(rules, path, n.Does.CHOOSE) or planner.needs_heading((path,)):
        return None
    try:
        course = planner.plan((path,), NONE)
    except _TooLarge:
        return None
    return None if isinstance(course, Walk) else course


@cache_per_game
def reads_heading(rules: Rules, node: n.Node) -> bool:
    """May a value depend on the heading? It does if it names that, or tries a path that goes straight on from it."""
    tried = node.what if isinstance(node, n.Can | n.From) else None
    if isinstance(tried, n.Path) and _Planner(rules).needs_heading((tried,)):
        return True
    return n.Reads.HEADING in node.effects or any(reads_heading(rules, part) for part in node.children())


class _Unplanned(Exception):
    pass


class _TooLarge(Exception):
    pass


class _Planner:
    """Each method takes the parts of a path, after which the heading does not matter."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._board = rules.board
        self._effects = effects_of(rules)
        self._stay = make_stride([Pace(0, rules.board.sites)])
        self._parts_left = _MOST_PARTS
        self._depth = 0
        self._use_of_heading = cache(self._find_use_of_heading)

    def needs_heading(self, parts: tuple[n.Path, ...]) -> bool:
        return self._use_in_series(parts)[0]

    def _reads_heading(self, *values: n.Value | None) -> bool:
        return any(value and reads_heading(self._rules, value) for value in values)

    def _use_in_series(self, parts: tuple[n.Path, ...]) -> tuple[bool, bool]:
        for part in parts:
            if any(use := self._use_of_heading(part)):
                return use
        return False, False

    def _find_use_of_heading(self, path: n.Path) -> tuple[bool, bool]:
        """May it read the heading with which it starts? If not, does it surely set another?"""
        match path:
            case n.Face():
                return self._reads_heading(path.directions), True
            case n.Join():
                return self._use_in_series(path.parts)
            case n.EitherPath() | n.ElsePath():
                uses = [self._use_of_heading(part) for part in path.parts]
                return any(needs for needs, _ in uses), all(sets for _, sets in uses)
            case n.RepeatPath():
                needs, sets = self._use_of_heading(path.body)
                return needs or self._reads_heading(path.least, path.most), sets and (as_integer(path.least) or 0) > 0
            case n.EndsIn():
                needs, sets = self._use_of_heading(path.path)
                return needs or self._reads_heading(path.sites), sets
            case n.Via():
                return self._use_of_heading(path.path)
        return True, False

    def plan(self, path: tuple[n.Path, ...], heading: Heading) -> Course:
        """A leg that cannot be planned becomes a `Walk`, unless it needs the heading."""
        parts = tuple(islice(_flatten(path), _LONGEST + 1))
        self._parts_left -= len(parts) + 1
        if len(parts) > _LONGEST or self._depth > _LONGEST or self._parts_left < 0:
            raise _TooLarge
        cuts = [place for place in range(1, len(parts)) if not self.needs_heading(parts[place:])]
        courses = []
        for start, stop in pairwise([0, *cuts, len(parts)]):
            leg = parts[start:stop]
            self._depth += 1
            try:
                courses.append(self._plan_leg(leg, NONE if start else heading))
            except _Unplanned:
                if self.needs_heading(leg) or any(isinstance(part, n.EndsIn) and part.path is _STAY for part in leg):
                    raise
                courses.append(Walk(normalise_node(self._rules, leg[0] if len(leg) == 1 else n.Join(leg))))
            finally:
                self._depth -= 1
        return self._make_series(courses)

    def _plan_leg(self, leg: tuple[n.Path, ...], heading: Heading) -> Course:
        if not leg:
            return self._stay
        first, rest = leg[0], leg[1:]
        match first:
            case n.Face():
                turns = self._list_turns(first.directions, heading)
                return self._make_fork(self._make_series([gate, self.plan(rest, each)]) for each, gate in turns)
            case n.Step() | n.Onto() if heading != NONE:
                test = self._plan_test(first.sites)
                steps = _list_steps(self._rules, heading).items()
                return self._make_fork(self._make_series([step, test, self.plan(rest, each)]) for each, step in steps)
            case n.EitherPath():
                return self._make_fork(self.plan((part, *rest), heading) for part in first.parts)
            case n.EndsIn():
                outside = n.Difference(n.SiteSet(self._board.sites), first.sites)
                test = self._plan_test(first.sites if first.inside else normalise_node(self._rules, outside))
                if first.path is _STAY:
                    return self._make_series([test, self.plan(rest, heading)])
                if not rest:
                    return self._make_series([self.plan((first.path,), heading), test])
                return self.plan((first.path, replace(first, path=_STAY), *rest), heading)
            case n.RepeatPath() if not self._reads_heading(first.least, first.most):
                return self._plan_repetition(first, rest, heading)
        raise _Unplanned

    def _plan_test(self, sites: n.Value) -> Stride:
        if self._reads_heading(sites):
            raise _Unplanned
        return make_filter(self._rules, sites)

    def _list_turns(self, directions: n.Value, heading: Heading) -> list[tuple[Heading, Stride]]:
        """The headings that may be among the directions, each with a stride that stays only if it is."""
        by_player = [find_headings(self._rules, directions, heading, player) for player in self._rules.seats]
        every = (1 << len(self._board.headings)) - 1
        possible = reduce(or_, (every if headings is None else headings for headings in by_player))
        certain = reduce(and_, (headings or 0 for headings in by_player))
        if possible != certain and self._reads_heading(directions):
            raise _Unplanned

        def make_gate(turned: Heading) -> Stride:
            is_among = n.Some(n.Intersection(directions, n.DirectionSet(1 << turned)))
            sites = n.If(is_among, n.SiteSet(self._board.sites), n.SiteSet(0))
            return make_filter(self._rules, normalise_node(self._rules, sites))

        return [(each, self._stay if certain >> each & 1 else make_gate(each)) for each in members(possible)]

    def _plan_repetition(self, node: n.RepeatPath, rest: tuple[n.Path, ...], heading: Heading) -> Course:
        turns = self._effects.does(node.body, n.Face) is not None
        if not turns and heading != NONE and set(_list_steps(self._rules, heading)) <= {heading}:
            rounds = self._make_rounds(self.plan((node.body,), heading), node)
            return self._make_series([rounds, self.plan(rest, heading)])
        needs, sets = self._use_of_heading(node.body)
        if not needs and not rest:
            return self._make_rounds(self.plan((node.body,), NONE), node)
        # The heading matters after a round. So the last round is taken out if that helps, and otherwise the first.
        least, most = as_integer(node.least), as_integer(node.most)
        if least is None or (node.most and most is None):
            raise _Unplanned
        choices = [self.plan(rest, heading)] if least <= 0 <= (most or 0) else []
        others = n.RepeatPath(node.body, n.Integer(max(0, least - 1)), None if most is None else n.Integer(most - 1))
        if most is None or most > 0:
            if sets and not needs:
                choices.append(self.plan((others, node.body, *rest), NONE))
            elif most is not None and most <= _MOST_UNROLLED:
                choices.append(self.plan((node.body, others, *rest), heading))
            else:
                raise _Unplanned
        return self._make_fork(choices)

    def _make_rounds(self, body: Course, node: n.RepeatPath) -> Course:
        times = as_integer(node.least)
        is_exact = times == as_integer(node.most) and isinstance(body, Stride)
        if is_exact and times is not None and 0 <= times <= _MOST_UNROLLED:
            return self._make_series([body] * times)
        return Rounds(body, node.least, node.most, node)

    def _make_series(self, courses: Iterable[Course]) -> Course:
        """Strides that follow one another become one, if that has no more paces than they have together."""
        parts: list[Course] = []
        for course in courses:
            for part in course.parts if isinstance(course, Series) else (course,):
                last = parts[-1] if parts else None
                if isinstance(last, Stride) and isinstance(part, Stride):
                    both = last.followed_by(part)
                    if len(both.paces) <= len(last.paces) + len(part.paces):
                        parts[-1] = both
                        continue
                if part != self._stay:
                    parts.append(part)
        return Series(tuple(parts)) if len(parts) > 1 else parts[0] if parts else self._stay

    def _make_fork(self, courses: Iterable[Course]) -> Course:
        parts = [part for course in courses for part in (course.parts if isinstance(course, Fork) else (course,))]
        stride = make_stride(pace for part in parts if isinstance(part, Stride) for pace in part.paces)
        others = list(dict.fromkeys(part for part in parts if not isinstance(part, Stride)))
        parts = [stride, *others] if stride.paces or not others else [*others]
        fork = Fork(tuple(parts)) if len(parts) > 1 else parts[0]
        strides = [part for part in list_parts(fork) if isinstance(part, Stride)]
        if len(strides) + sum(len(pace.tests) for each in strides for pace in each.inner) > _MOST_TESTS:
            raise _Unplanned
        return fork


def _flatten(parts: Iterable[n.Path]) -> Iterator[n.Path]:
    for part in parts:
        yield from _flatten(part.parts) if isinstance(part, n.Join) else (part,)


@cache_per_game
def _list_steps(rules: Rules, heading: Heading) -> dict[Heading, Stride]:
    """The links that leave with this heading, by the heading with which they arrive."""
    by_arrival: dict[Heading, list[Pace]] = defaultdict(list)
    for site, links in rules.board.links.items():
        if (link := links.get(heading)) and link.arc is None:
            by_arrival[link.heading].append(Pace(link.site - site, 1 << link.site))
    return {arrival: make_stride(paces) for arrival, paces in by_arrival.items()}
