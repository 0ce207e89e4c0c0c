"""Takes the headings out of a path that changes nothing, so that it can be followed from a whole set of sites.

What is left is a *course*, which only relates starts to ends. A path is cut into *legs* before each
part from which on the heading does not matter. So whoever comes to a site can go on in the same
ways, and a set of sites says all that is needed. Within a leg each heading is followed by itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, reduce
from itertools import count, pairwise
from operator import and_, or_
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Sites, members
from rulelang.native.codegen.headings import find_headings
from rulelang.native.codegen.predicates import as_integer, cache_per_game, does_only
from rulelang.passes.normalise import normalise_node

_MOST_LEGS = 1500  # that are planned for one path
_MOST_TESTS = 300  # of a stride, between its starts and its ends
_MOST_UNROLLED = 32
_MOST_LEAPS = 100  # of a course that is unrolled
_STAY = n.Join(())

Test: TypeAlias = tuple[int, n.Value]  # the site whose number is so much less than the end's must be in the set


def shift_sites(sites: Sites, offset: int) -> Sites:
    return sites << offset if offset >= 0 else sites >> -offset


class Leap(NamedTuple):
    """It leads to each of `ends` from the site whose number is `offset` less, if its tests are passed."""

    offset: int
    ends: Sites
    tests: tuple[Test, ...] = ()

    def followed_by(self, other: Leap) -> Leap:
        tests = (*((back + other.offset, sites) for back, sites in self.tests), *other.tests)
        ends = shift_sites(self.ends, other.offset) & other.ends
        return Leap(self.offset + other.offset, ends, tuple(dict.fromkeys(tests)))

    def reversed(self) -> Leap:
        tests = tuple((back - self.offset, sites) for back, sites in self.tests)
        return Leap(-self.offset, shift_sites(self.ends, -self.offset), tests)


@dataclass(frozen=True)
class Stride:
    """Any one of some leaps."""

    leaps: tuple[Leap, ...]

    @cached_property
    def end_tests(self) -> tuple[n.Value, ...]:
        """The sets in which every end must be."""
        first = (sites for leap in self.leaps[:1] for _, sites in leap.tests)
        return tuple(sites for sites in first if all((0, sites) in leap.tests for leap in self.leaps))

    @cached_property
    def start_tests(self) -> tuple[n.Value, ...]:
        first = (sites for leap in self.leaps[:1] for _, sites in leap.tests)
        return tuple(sites for sites in first if all((leap.offset, sites) in leap.tests for leap in self.leaps))

    @cached_property
    def inner(self) -> tuple[Leap, ...]:
        """The leaps without those tests."""

        def strip(leap: Leap) -> Leap:
            outer = {(0, sites) for sites in self.end_tests} | {(leap.offset, sites) for sites in self.start_tests}
            return leap._replace(tests=tuple(test for test in leap.tests if test not in outer))

        return tuple(map(strip, self.leaps))

    def followed_by(self, other: Stride) -> Stride:
        return make_stride(first.followed_by(second) for first in self.leaps for second in other.leaps)


@dataclass(frozen=True)
class Series:
    parts: tuple[Course, ...]


@dataclass(frozen=True)
class Fork:
    parts: tuple[Course, ...]


@dataclass(frozen=True)
class Rounds:
    body: Course
    least: n.Value
    most: n.Value | None
    source: n.RepeatPath | None = field(default=None, compare=False)  # for a profile


@dataclass(frozen=True)
class Walk:
    """A leg that is left to other code."""

    path: n.Path


Course: TypeAlias = Stride | Series | Fork | Rounds | Walk


def make_stride(leaps: Iterable[Leap]) -> Stride:
    alike: dict[tuple[int, tuple[Test, ...]], Sites] = defaultdict(int)
    for leap in leaps:
        if leap.ends:
            alike[leap.offset, leap.tests] |= leap.ends
    return Stride(tuple(Leap(offset, ends, tests) for (offset, tests), ends in alike.items()))


def make_filter(rules: Rules, sites: n.Value) -> Stride:
    """The stride that stays on a site of the set."""
    if isinstance(sites, n.SiteSet):
        return make_stride([Leap(0, sites.sites & rules.board.sites)])
    return Stride((Leap(0, rules.board.sites, ((0, sites),)),))


def list_parts(course: Course) -> Iterator[Course]:
    """The course and all that is in it."""
    yield course
    for part in (course.body,) if isinstance(course, Rounds) else getattr(course, "parts", ()):
        yield from list_parts(part)


@cache_per_game
def find_course(rules: Rules, path: n.Path) -> Course | None:
    """The course of a path that changes nothing and needs no heading to start with."""
    planner = _Planner(rules)
    if not does_only(rules, path, n.Does.CHOOSE) or planner.needs_heading((path,)):
        return None
    course = planner.plan((path,), NONE)
    return None if isinstance(course, Walk) else course


@cache_per_game
def reads_heading(rules: Rules, node: n.Node) -> bool:
    """May a value depend on the heading? It does if it names that, or tries a path that goes straight on from it."""
    tried = node.what if isinstance(node, n.Can | n.From) else None
    if isinstance(tried, n.Path) and _Planner(rules).needs_heading((tried,)):
        return True
    return n.Reads.HEADING in node.effects or any(reads_heading(rules, part) for part in node.children())


def unroll(starts: Stride, course: Course, enough: int | None) -> Stride | None:
    """A stride and then a course as one stride, if that has few leaps. A last slide may stop at `enough` ends."""
    found: Stride | None = None
    match course:
        case Stride():
            found = starts.followed_by(course)
        case Series():
            found = starts
            for place, part in enumerate(course.parts, 1):
                found = found and unroll(found, part, enough if place == len(course.parts) else None)
        case Fork() if all(parts := [unroll(starts, part, enough) for part in course.parts]):
            found = make_stride(leap for part in parts if part for leap in part.leaps)
        case Rounds(Stride() as body, n.Integer(least), n.Integer() | None):
            most = as_integer(course.most) if course.most else None
            if enough is not None and len(body.leaps) == 1 and body.leaps[0].offset:
                last = max(least, 0) + enough - 1
                most = last if most is None else min(most, last)
            leaps: list[Leap] = []
            for rounds in count():
                if not starts.leaps or (most is not None and rounds > most):
                    break
                if rounds > _MOST_LEAPS or len(leaps) + len(starts.leaps) > _MOST_LEAPS:
                    return None
                leaps += starts.leaps * (rounds >= least)
                starts = starts.followed_by(body)
            found = make_stride(leaps)
    return found if found and len(found.leaps) <= _MOST_LEAPS else None


class _Unplanned(Exception):
    pass


class _Planner:
    """Each method takes the parts of a path, after which the heading does not matter."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._board = rules.board
        self._effects = effects_of(rules)
        self._stay = make_stride([Leap(0, rules.board.sites)])
        self._legs_left = _MOST_LEGS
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
        parts = tuple(_flatten(path))
        cuts = [place for place in range(1, len(parts)) if not self.needs_heading(parts[place:])]
        courses = []
        for start, stop in pairwise([0, *cuts, len(parts)]):
            leg = parts[start:stop]
            try:
                courses.append(self._plan_leg(leg, NONE if start else heading))
            except _Unplanned:
                if self.needs_heading(leg) or any(isinstance(part, n.EndsIn) and part.path is _STAY for part in leg):
                    raise
                courses.append(Walk(normalise_node(self._rules, leg[0] if len(leg) == 1 else n.Join(leg))))
        return self._make_series(courses)

    def _plan_leg(self, leg: tuple[n.Path, ...], heading: Heading) -> Course:
        self._legs_left -= 1
        if self._legs_left < 0:
            raise _Unplanned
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
        """Strides that follow one another become one, if that has no more leaps than they have together."""
        parts: list[Course] = []
        for course in courses:
            for part in course.parts if isinstance(course, Series) else (course,):
                last = parts[-1] if parts else None
                if isinstance(last, Stride) and isinstance(part, Stride):
                    both = last.followed_by(part)
                    if len(both.leaps) <= len(last.leaps) + len(part.leaps):
                        parts[-1] = both
                        continue
                if part != self._stay:
                    parts.append(part)
        return Series(tuple(parts)) if len(parts) > 1 else parts[0] if parts else self._stay

    def _make_fork(self, courses: Iterable[Course]) -> Course:
        parts = [part for course in courses for part in (course.parts if isinstance(course, Fork) else (course,))]
        stride = make_stride(leap for part in parts if isinstance(part, Stride) for leap in part.leaps)
        others = list(dict.fromkeys(part for part in parts if not isinstance(part, Stride)))
        parts = [stride, *others] if stride.leaps or not others else [*others]
        fork = Fork(tuple(parts)) if len(parts) > 1 else parts[0]
        strides = [part for part in list_parts(fork) if isinstance(part, Stride)]
        if len(strides) + sum(len(leap.tests) for each in strides for leap in each.inner) > _MOST_TESTS:
            raise _Unplanned
        return fork


def _flatten(parts: Iterable[n.Path]) -> Iterator[n.Path]:
    for part in parts:
        yield from _flatten(part.parts) if isinstance(part, n.Join) else (part,)


@cache_per_game
def _list_steps(rules: Rules, heading: Heading) -> dict[Heading, Stride]:
    """The links that leave with this heading, by the heading with which they arrive."""
    by_arrival: dict[Heading, list[Leap]] = defaultdict(list)
    for site, links in rules.board.links.items():
        if (link := links.get(heading)) and link.arc is None:
            by_arrival[link.heading].append(Leap(link.site - site, 1 << link.site))
    return {arrival: make_stride(leaps) for arrival, leaps in by_arrival.items()}
