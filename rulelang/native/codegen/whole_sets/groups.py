"""Values that depend on `it` only through its group.

A *link* is a stride that can be taken back again, and that tests only the site on which it ends.
Among the sites that pass the test, "any number of links lead from one to the other" is then an
equivalence, and a *group* is one of its classes. A path that begins with any number of links, or
with one or more, has the same ends from each site of a group. So it is followed once for each group.
"""

from __future__ import annotations

from functools import reduce
from operator import and_, or_
from typing import NamedTuple, cast

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.codegen.whole_sets import floods
from rulelang.native.codegen.whole_sets.courses import find_course
from rulelang.native.codegen.whole_sets.paces import Course, Pace, Rounds, Series, Stride, shift_sites
from rulelang.native.llvm.values import Value

# The values whose parts are all worked out in the position and the scope of the whole
PLAIN = (
    *(n.PerPlayer, n.If, n.Union, n.Intersection, n.Difference, n.Extreme),
    *(n.Count, n.Arithmetic, n.Calculation, n.Coordinate, n.Distance, n.Height),
    *(n.Some, n.Not, n.And, n.Or, n.Compare),
)


class Group(NamedTuple):
    link: Stride
    start: n.Value  # `it`, or `it` if that is in some set
    within: tuple[n.Value, ...]  # the sets in which `it` must be, to be like the rest of its group
    reads_it: bool = False  # does the value also read `it` in other ways?

    def emit_members(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        """The sites for which the paths have the same ends as for the scope's `it`."""
        within = reduce(and_, [out.value(sites, way, scope) for sites in self.within])
        start = out.value(self.start, way, scope) & out.position.everywhere
        group = floods.follow(out, _close(self.link), start, way, scope)
        return within.bit(scope.it).select(group & within, way.bit(scope.it))

    def emit_touched(self, out: Emitter, changed: Value, way: IrWay, scope: IrScope) -> Value:
        """The sites from which the links lead to a changed site, or next to one. No other has other ends now."""
        untested = Stride(tuple(pace._replace(tests=()) for pace in self.link.paces))
        near = changed | floods.follow(out, untested, changed, way, scope, forwards=False)
        return floods.follow(out, _close(self.link), near, way, scope, forwards=False)


def _close(link: Stride) -> Course:
    return Rounds(link, n.Integer(0), None)


def list_plain_parts(node: n.Value) -> list[n.Value] | None:
    """The parts that have the position and the scope of the whole. None if that is not known."""
    if isinstance(node, n.Where | n.Total | n.Can | n.From):
        return [node.sites]
    return cast(list[n.Value], list(node.children())) if isinstance(node, PLAIN) else None


@cache_per_game
def find_group(rules: Rules, node: n.Value) -> Group | None:
    """The group through which a value reads `it`. None if there is none, or if there are several."""

    def reads_it(part: n.Node) -> bool:
        return n.Reads.IT in effects_of(rules).reads(part)

    if group := as_flood_of_it(rules, node):
        return group
    parts = [part for part in list_plain_parts(node) or () if reads_it(part)]
    groups = [group for part in parts if (group := find_group(rules, part))]
    if len({group.link for group in groups}) != 1:
        return None
    others = [part for part in parts if not find_group(rules, part)]
    if any(_has_flood_of_it(rules, part) for part in others):
        return None
    in_other_ways = bool(others) or (isinstance(node, n.Can | n.From) and reads_it(node.what))
    within = tuple(dict.fromkeys(sites for group in groups for sites in group.within))
    return groups[0]._replace(within=within, reads_it=in_other_ways or any(group.reads_it for group in groups))


@cache_per_game
def _has_flood_of_it(rules: Rules, node: n.Value) -> bool:
    parts = list_plain_parts(node) or ()
    return as_flood_of_it(rules, node) is not None or any(_has_flood_of_it(rules, part) for part in parts)


@cache_per_game
def as_flood_of_it(rules: Rules, node: n.Value) -> Group | None:
    """The group of `PATH from it`, or of the condition `it can PATH`, if the path begins with links."""
    match node:
        case n.From(path, start) | n.Some(n.Can(start, path)) if isinstance(path, n.Path):
            pass
        case _:
            return None
    match start:
        case n.It():
            filters = []
        case n.Intersection(n.It(), sites) | n.Intersection(sites, n.It()):
            filters = [sites]
        case _:
            return None
    if any(n.Reads.IT in effects_of(rules).reads(part) for part in (path, *filters)):
        return None
    course = find_course(rules, path)
    match course.parts[0] if isinstance(course, Series) else course:
        case Rounds(Stride() as link, least, None) if as_integer(least) in (0, 1):
            if region := _find_region(rules, link):
                return Group(link, start, tuple(dict.fromkeys([n.SiteSet(region), *link.end_tests, *filters])))
    return None


def is_just_group(rules: Rules, node: n.Value) -> bool:
    """Is it `PATH from it`, where the path has links and no more?"""
    is_flood = isinstance(node, n.From) and as_flood_of_it(rules, node) is not None
    return is_flood and isinstance(find_course(rules, cast(n.Path, cast(n.From, node).what)), Rounds)


@cache_per_game
def _find_region(rules: Rules, stride: Stride) -> Sites:
    """The sites among which a stride is a link, and which it does not leave. There are none if it is no link."""
    if any(pace.tests for pace in stride.inner) or any(back for pace in stride.paces for back, _ in pace.tests):
        return 0
    if not all(pace.offset for pace in stride.paces):
        return 0
    for region in rules.board.sites, reduce(or_, (pace.ends for pace in stride.paces), 0):
        paces = {Pace(pace.offset, pace.ends & shift_sites(region, pace.offset)) for pace in stride.paces}
        if all(pace.reversed() in paces for pace in paces if pace.ends):
            return region
    return 0


# ---- Whether a set is one group


def _as_group_within(rules: Rules, node: n.Value, sites: n.Value) -> Stride | None:
    """The link, if for each `it` in a set the node is just its group within that set."""
    group = as_flood_of_it(rules, node)
    if not (group and isinstance(node, n.From) and group.link.end_tests == (sites,)):
        return None
    course = find_course(rules, cast(n.Path, node.what))
    is_whole = _find_region(rules, group.link) == rules.board.sites and group.within[1:] == (sites,)
    return group.link if is_whole and isinstance(course, Rounds) and as_integer(course.least) == 0 else None


def _is_part_of(sites: n.Value, whole: n.Value) -> bool:
    if isinstance(sites, n.Intersection | n.Difference) and _is_part_of(sites.left, whole):
        return True
    return sites is whole or (isinstance(sites, n.Intersection) and _is_part_of(sites.right, whole))


@cache_per_game
def as_union_test(rules: Rules, node: n.Where) -> Stride | None:
    """The link, for `X where count(group(it, X)) = count(X)`. That holds of all of X or of none."""
    match node.condition:
        case n.Compare(operator, n.Count(left), n.Count(right)):
            for group, sites, tests in (left, right, ("=", ">=")), (right, left, ("=", "<=")):
                if operator in tests and _is_part_of(node.sites, sites):
                    return _as_group_within(rules, group, sites)
    return None


@cache_per_game
def as_count_of_groups(rules: Rules, node: n.Value) -> Stride | None:
    """The link, for `groups(X)`."""
    match node:
        case n.Count(n.Where(sites, n.Some(n.Intersection(n.It(), n.Extreme(_, group))))):
            return _as_group_within(rules, group, sites)
    return None


def emit_is_united(out: Emitter, link: Stride, way: IrWay, scope: IrScope) -> Value:
    """Are the link's sites at most one group? Nearly always one stands alone, which spares the flood."""
    sites = out.value(link.end_tests[0], way, scope)
    is_united = out.code.variable(sites.popcount() <= 1)
    with out.code.when(sites.equals(floods.follow(out, link, sites, way, scope))):
        is_united.set(sites.equals(floods.follow(out, _close(link), sites.lowest_member(), way, scope)))
    return is_united.get()
