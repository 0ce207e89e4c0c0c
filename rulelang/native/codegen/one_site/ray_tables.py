"""Lays arms out as a table of masks, with a row for each site. `rays` emits the code that reads a row.

An arm's steps up to its first run lead to fixed sites. They are *needs*: masks that must lie within
a set. The rest goes straight on along a *ray* whose sites rise or fall in number, so the nearest
site that stops a run is the lowest or the highest bit of a mask. An arm that is not of this form
has its runs written out, step by step.

Arms that differ only in their masks have one *pattern*. The code judges a pattern as often as any
one site needs that, and all the leaps that end on one set are a single mask.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.one_site.arms import (
    MOST_ARMS,
    Arm,
    Declined,
    Fan,
    Leg,
    find_possible,
    merge_arms,
    simplify,
)
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.predicates import COSTLY
from rulelang.passes.occupancy import Content, occupancy_of

_LANES = 8
_FEWEST_LANES = 4
_MOST_SLOTS = 48
_MOST_WORDS = 1 << 17  # of a table


class Test(NamedTuple):
    sites: n.Value
    hit: n.Value | None = None  # those of them on which a verb acts, if the victims are wanted


class _Pattern(NamedTuple):
    needs: tuple[Test, ...]
    stretches: tuple[tuple[Test | None, Test], ...]  # along the ray, each is a run if any, and then a step
    run: Test | None  # the last run, which is followed by the last step
    last: Test | None  # None for an arm without a step
    rises: bool

    @property
    def has_ray(self) -> bool:
        return bool(self.stretches or self.run)

    def list_tests_along(self) -> list[Test | None]:
        return [*(test for stretch in self.stretches for test in stretch), self.run]


_Masks: TypeAlias = tuple[Sites, ...]  # one for each need, then the ray, and then the sites on which the arm may end


class Slot(NamedTuple):
    """One place in each row for an arm of a pattern. Its masks are in these columns."""

    pattern: _Pattern
    needs: list[int]
    ray: int
    ends: int


class RayTable:
    """The table of some arms. With `victims` it tells on which sites their verbs act, and otherwise where they end."""

    def __init__(self, rules: Rules, fan: Fan, *, victims: bool = False) -> None:
        self._rules = rules
        self._victims = victims
        self.span = rules.board.sites.bit_length()
        fan = fan[:1] if all(each == fan[0] for each in fan) else fan
        self.player_count = len(fan)  # for whom the rows differ
        self.heading_count = len(fan[0])
        self.columns: list[tuple[Sites, ...]] = []
        self._column_numbers: dict[tuple[Sites, ...], int] = {}
        self.slots: list[Slot] = []
        settings = [arms for by_heading in fan for arms in by_heading]
        self._row_count = len(settings) * self.span
        found: dict[_Pattern, dict[int, dict[_Masks, Sites]]] = defaultdict(lambda: defaultdict(dict))
        for number, arms in enumerate(settings):
            for arm in merge_arms(rules, [settled for each in arms for settled in self._settle(each)]):
                pattern, columns = self._lay_out(arm)
                for row, (*masks, ends) in enumerate(zip(*columns, strict=True), number * self.span):
                    if ends:
                        alike = found[pattern][row]
                        alike[tuple(masks)] = alike.get(tuple(masks), 0) | ends
        for pattern, rows in found.items():
            self._add_slots(
                pattern, {row: [(*masks, ends) for masks, ends in own.items()] for row, own in rows.items()}
            )
        self.asked = self._add_columns_of_costly_tests()
        if len(self.slots) > _MOST_SLOTS or len(self.columns) * self._row_count * rules.board.words > _MOST_WORDS:
            raise Declined
        self.masks = [mask for row in zip(*self.columns, strict=True) for mask in row]

    @property
    def has_runs(self) -> bool:
        return any(slot.pattern.has_ray for slot in self.slots)

    @cached_property
    def bundles(self) -> list[list[Slot]]:
        """Slots along rays that can be followed abreast: they have no needs, cheap sets and as many stretches."""
        alike = defaultdict(list)
        for slot in self.slots:
            tests = [*slot.pattern.list_tests_along(), slot.pattern.last]
            is_costly = any(effects_of(self._rules).contains(test.sites, *COSTLY) for test in tests if test)
            if slot.pattern.has_ray and not (slot.needs or is_costly):
                alike[len(slot.pattern.stretches)].append(slot)
        groups = [slots[at : at + _LANES] for slots in alike.values() for at in range(0, len(slots), _LANES)]
        return [group + group[:1] * (-len(group) % _FEWEST_LANES) for group in groups if len(group) >= _FEWEST_LANES]

    def list_ends_of(self, slots: list[Slot]) -> list[Sites]:
        """For each row, the sites that the last steps of these slots may try."""
        return [reduce(or_, row) for row in zip(*(self.columns[slot.ends] for slot in slots), strict=True)]

    @cached_property
    def most_ends(self) -> int:
        """The most sites on which the arms of one row can end."""
        found = [0] * self._row_count
        for slot in self.slots:
            last = slot.pattern.last
            possible = find_possible(self._rules, last.sites, *Content) if last else self._rules.board.sites
            found = [sites | ends & possible for sites, ends in zip(found, self.columns[slot.ends], strict=True)]
        return max(map(int.bit_count, found))

    def _settle(self, arm: Arm) -> list[Arm]:
        """Arms with the same matches, in which each run can be followed along a ray."""
        settled: list[Arm] = []
        for each in simplify(self._rules, arm, keep_verbs=self._victims):
            index = next((index for index, leg in enumerate(each) if leg.is_run and not self._fits(each, index)), None)
            if index is None:
                settled.append(each)
                continue
            leg = each[index]
            longest = lines_of(self._rules, leg.heading).longest
            most = min((bound for bound in (leg.most, longest) if bound is not None), default=None)
            if most is None or most - leg.least > _MOST_SLOTS:
                raise Declined
            for steps in range(leg.least, most + 1):
                settled += self._settle((*each[:index], *[leg.repeat(steps, steps)] * (steps > 0), *each[index + 1 :]))
                if len(settled) > MOST_ARMS:
                    raise Declined
        return settled

    def _fits(self, arm: Arm, index: int) -> bool:
        """A run that is not the last must have one way to go on, so the next step's set must have none of its sites."""
        run, following = arm[index : index + 2]
        if not lines_of(self._rules, run.heading).is_ordered or any(leg.heading != run.heading for leg in arm[index:]):
            return False
        bounds = (occupancy_of(self._rules).bounds(leg.sites(self._rules)).may for leg in (run, following))
        has_one_way = following.least > 0 and not any(own & other for own, other in zip(*bounds, strict=True))
        if index < len(arm) - 2:
            return has_one_way and run.most is None
        if run.most is not None and any(leg.is_run for leg in arm[:index]):
            return False
        return not run.hit or has_one_way or run.repeat(1, 1) == following

    def _lay_out(self, arm: Arm) -> tuple[_Pattern, list[list[Sites]]]:
        """An arm's pattern, and each of its `_Masks` for every site."""
        rules = self._rules
        span = self.span
        bits = [1 << site & rules.board.sites for site in range(span)] + [0]
        places = list(range(span))
        first_run = next((index for index, leg in enumerate(arm) if leg.is_run), len(arm) - 1)
        fixed, rest = list(arm[: max(0, first_run)]), list(arm[first_run:])
        if len(rest) > 2 and rest[0].least:
            fixed.append(rest[0].repeat(rest[0].least, rest[0].least))
            rest[0] = rest[0].repeat(0, None)
        needs: dict[Test, list[Sites]] = {}
        for leg in fixed:
            test = self._make_test(leg)
            for _ in range(leg.least):
                places = lines_of(rules, leg.heading).step(places)
                if isinstance(test.sites, n.SiteSet) and not test.hit:
                    places = [site if test.sites.sites >> site & 1 else span for site in places]
                else:
                    needs[test] = [
                        mask | bits[site] for mask, site in zip(needs.get(test, [0] * span), places, strict=True)
                    ]
        last = self._make_test(rest[-1]) if rest else None
        if len(rest) < 2:
            places = lines_of(rules, rest[0].heading).step(places) if rest else places
            return _Pattern(tuple(needs), (), None, last, False), [
                *needs.values(),
                [0] * span,
                [bits[site] for site in places],
            ]

        lines = lines_of(rules, rest[0].heading)
        ray = ends = [lines.rays[site] for site in places]
        if len(rest) == 2:
            if rest[0].most is not None:
                ray = [
                    mask ^ lines.rays[site]
                    for mask, site in zip(ray, lines.step(places, rest[0].most + 1), strict=True)
                ]
            ends = [mask & lines.rays[site] for mask, site in zip(ray, lines.step(places, rest[0].least), strict=True)]
            run = self._make_test(rest[0])
            if isinstance(run.sites, n.SiteSet) and run.sites.sites == rules.board.sites and not run.hit:
                return _Pattern(tuple(needs), (), None, last, False), [*needs.values(), [0] * span, ends]
        stretches, last_run = self._list_stretches(rest[:-1])
        return _Pattern(tuple(needs), stretches, last_run, last, lines.rises), [*needs.values(), ray, ends]

    def _list_stretches(self, legs: list[Leg]) -> tuple[tuple[tuple[Test | None, Test], ...], Test | None]:
        """The stretches of the legs along a ray, and a run that is left over. A lone run's counts are in its masks."""
        if len(legs) == 1:
            return (), self._make_test(legs[0])
        stretches: list[tuple[Test | None, Test]] = []
        run = None
        for leg in legs:
            for _ in range(leg.least):
                stretches.append((run, self._make_test(leg)))
                run = None
            run = self._make_test(leg) if leg.is_run else None
        return tuple(stretches), run

    def _make_test(self, leg: Leg) -> Test:
        return Test(leg.sites(self._rules), leg.hit)

    def _add_slots(self, pattern: _Pattern, rows: dict[int, list[_Masks]]) -> None:
        unused = (0,) * (len(pattern.needs) + 2)
        for place in range(min(max(map(len, rows.values())), _MOST_SLOTS + 1)):
            entries = [
                own[place] if place < len(own := rows.get(row, ())) else unused for row in range(self._row_count)
            ]
            *needs, ray, ends = zip(*entries, strict=True)
            columns = [self._add_column(column) for column in (*needs, ray if any(ray) else ends, ends)]
            self.slots.append(Slot(pattern, columns[:-2], *columns[-2:]))

    def _add_column(self, masks: tuple[Sites, ...]) -> int:
        if masks not in self._column_numbers:
            self._column_numbers[masks] = len(self.columns)
            self.columns.append(masks)
        return self._column_numbers[masks]

    def _add_columns_of_costly_tests(self) -> dict[n.Value, tuple[int, int]]:
        """For each costly set before a last step: the column of the sites that it is asked about, and how many."""
        asked: dict[n.Value, list[tuple[Sites, ...]]] = defaultdict(list)
        for pattern, needs, ray, _ in self.slots:
            along = pattern.list_tests_along()
            for test, column in *zip(pattern.needs, needs, strict=True), *((test, ray) for test in along):
                for sites in filter(None, test or ()):
                    if effects_of(self._rules).contains(sites, *COSTLY):
                        asked[sites].append(self.columns[column])
        united = {sites: tuple(reduce(or_, row) for row in zip(*own, strict=True)) for sites, own in asked.items()}
        return {sites: (self._add_column(masks), max(map(int.bit_count, masks))) for sites, masks in united.items()}


def build_ray_table(rules: Rules, fan: Fan, *, victims: bool = False) -> RayTable | None:
    try:
        return RayTable(rules, fan, victims=victims)
    except Declined:
        return None
