"""A *course* relates the starts of a path to its ends, in terms that suit whole sets: shifts, masks and tests."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.proofs.predicates import as_integer

_MOST_PACES = 100  # of a course that is unrolled

Test: TypeAlias = tuple[int, n.Value]  # the site whose number is so much less than the end's must be in the set


def shift_sites(sites: Sites, offset: int) -> Sites:
    return sites << offset if offset >= 0 else sites >> -offset


class Pace(NamedTuple):
    """It leads to each of `ends` from the site whose number is `offset` less, if its tests are passed."""

    offset: int
    ends: Sites
    tests: tuple[Test, ...] = ()

    def followed_by(self, other: Pace) -> Pace:
        tests = (*((back + other.offset, sites) for back, sites in self.tests), *other.tests)
        ends = shift_sites(self.ends, other.offset) & other.ends
        return Pace(self.offset + other.offset, ends, tuple(dict.fromkeys(tests)))

    def reversed(self) -> Pace:
        tests = tuple((back - self.offset, sites) for back, sites in self.tests)
        return Pace(-self.offset, shift_sites(self.ends, -self.offset), tests)


@dataclass(frozen=True)
class Stride:
    """Any one of some paces."""

    paces: tuple[Pace, ...]

    @cached_property
    def end_tests(self) -> tuple[n.Value, ...]:
        """The sets in which every end must be."""
        first = (sites for pace in self.paces[:1] for _, sites in pace.tests)
        return tuple(sites for sites in first if all((0, sites) in pace.tests for pace in self.paces))

    @cached_property
    def start_tests(self) -> tuple[n.Value, ...]:
        first = (sites for pace in self.paces[:1] for _, sites in pace.tests)
        return tuple(sites for sites in first if all((pace.offset, sites) in pace.tests for pace in self.paces))

    @cached_property
    def inner(self) -> tuple[Pace, ...]:
        """The paces without those tests."""

        def strip(pace: Pace) -> Pace:
            outer = {(0, sites) for sites in self.end_tests} | {(pace.offset, sites) for sites in self.start_tests}
            return pace._replace(tests=tuple(test for test in pace.tests if test not in outer))

        return tuple(map(strip, self.paces))

    def followed_by(self, other: Stride) -> Stride:
        return make_stride(first.followed_by(second) for first in self.paces for second in other.paces)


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


def make_stride(paces: Iterable[Pace]) -> Stride:
    alike: dict[tuple[int, tuple[Test, ...]], Sites] = defaultdict(int)
    for pace in paces:
        if pace.ends:
            alike[pace.offset, pace.tests] |= pace.ends
    return Stride(tuple(Pace(offset, ends, tests) for (offset, tests), ends in alike.items()))


def make_filter(rules: Rules, sites: n.Value) -> Stride:
    """The stride that stays on a site of the set."""
    if isinstance(sites, n.SiteSet):
        return make_stride([Pace(0, sites.sites & rules.board.sites)])
    return Stride((Pace(0, rules.board.sites, ((0, sites),)),))


def list_parts(course: Course) -> Iterator[Course]:
    """The course and all that is in it."""
    yield course
    for part in (course.body,) if isinstance(course, Rounds) else getattr(course, "parts", ()):
        yield from list_parts(part)


def unroll(starts: Stride, course: Course, enough: int | None) -> Stride | None:
    """A stride and then a course as one stride, if that has few paces. A last slide may stop at `enough` ends."""
    found: Stride | None = None
    match course:
        case Stride():
            found = starts.followed_by(course)
        case Series():
            found = starts
            for place, part in enumerate(course.parts, 1):
                found = found and unroll(found, part, enough if place == len(course.parts) else None)
        case Fork() if all(parts := [unroll(starts, part, enough) for part in course.parts]):
            found = make_stride(pace for part in parts if part for pace in part.paces)
        case Rounds(Stride() as body, n.Integer(least), n.Integer() | None):
            most = as_integer(course.most) if course.most else None
            if enough is not None and len(body.paces) == 1 and body.paces[0].offset:
                last = max(least, 0) + enough - 1
                most = last if most is None else min(most, last)
            paces: list[Pace] = []
            for rounds in count():
                if not starts.paces or (most is not None and rounds > most):
                    break
                if rounds > _MOST_PACES or len(paces) + len(starts.paces) > _MOST_PACES:
                    return None
                paces += starts.paces * (rounds >= least)
                starts = starts.followed_by(body)
            found = make_stride(paces)
    return found if found and len(found.paces) <= _MOST_PACES else None
