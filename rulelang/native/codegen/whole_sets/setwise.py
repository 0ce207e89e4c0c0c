"""Judges the condition of a `where` for all sites together.

A *plan* emits the set of the sites `it` for which something holds. That set may have bits that are
no site. What has no plan is judged site by site. A value is *fixed* if it is the same for all the
sites that are judged together.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial, reduce
from operator import and_, or_
from typing import NamedTuple, TypeAlias, cast

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import members
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.numbers import find_step, may_stop
from rulelang.native.codegen.proofs.bounds import leads_apart, most_matches
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game
from rulelang.native.codegen.stacked import stacks
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.codegen.whole_sets import floods, sums
from rulelang.native.codegen.whole_sets.courses import find_course
from rulelang.native.codegen.whole_sets.groups import find_group
from rulelang.native.codegen.whole_sets.paces import Pace, Rounds, Stride, make_filter, make_stride, unroll
from rulelang.native.llvm.values import Value, constant
from rulelang.passes.normalise import normalise_node

_MOST_BESIDE_HEIGHT = 8  # conditions in a sum that has a height
_MOST_TERMS = 200  # of a sum


class Question(NamedTuple):
    out: Emitter
    way: IrWay
    scope: IrScope
    among: Value  # the answer may be wrong about any other site

    def value(self, node: n.Value, among: Value | None = None) -> Value:
        return self.out.value(node, self.way, self.scope, among)


Plan: TypeAlias = Callable[[Question], Value]
_Search: TypeAlias = Callable[[Question, Value], Value]  # the sites `it` for which a set has one of these sites


@cache_per_game
def find_plan(rules: Rules, condition: n.Value, *, by_group: bool = False) -> Plan | None:
    """With `by_group` the sites are those of one group (see `groups`), and the scope's `it` is one of them."""
    return _find_planner(rules, by_group).plan(condition)


@cache_per_game
def _find_planner(rules: Rules, by_group: bool) -> _Planner:
    return _Planner(rules, by_group)


class _Sum:
    """A sum of numbers, each times a whole factor."""

    def __init__(self) -> None:
        self.fixed: list[tuple[int, n.Value]] = []
        self.tables: list[tuple[int, sums.Table]] = []
        self.conditions: list[tuple[int, Plan]] = []  # each counts 1 where it holds
        self.heights: list[tuple[int, n.Height]] = []  # of `it`


class _Planner:
    def __init__(self, rules: Rules, by_group: bool) -> None:
        self._rules = rules
        self._by_group = by_group
        self._anywhere = n.SiteSet(rules.board.sites)
        self.plan = cache(self._plan_condition)
        self._search = cache(self._plan_search)
        self._relate = cache(self._find_relation)

    def _is_fixed(self, node: n.Node) -> bool:
        if n.Reads.IT not in effects_of(self._rules).reads(node):
            return True
        group = find_group(self._rules, node) if self._by_group and isinstance(node, n.Value) else None
        return group is not None and not group.reads_it

    def _plan_condition(self, node: n.Value) -> Plan | None:
        if self._is_fixed(node):
            return lambda ask: ask.value(node).select(~ask.out.position.nowhere, 0)
        match node:
            case n.Some() if search := self._search(node.sites):
                return lambda ask: search(ask, ask.out.position.everywhere)
            case n.Not() if plan := self.plan(node.condition):
                return lambda ask: ~plan(ask)
            case n.And() | n.Or() if all(plans := [self.plan(part) for part in node.parts]):
                combine = and_ if isinstance(node, n.And) else or_
                return lambda ask: reduce(combine, [cast(Plan, plan)(ask) for plan in plans])
            case n.If():
                choices = n.And((node.condition, node.then)), n.And((n.Not(node.condition), node.otherwise))
                return self.plan(n.Or(choices))
            case n.Compare():
                mirrored = n.Compare(n.MIRRORED[node.operator], node.right, node.left)  # type: ignore[arg-type]
                return self._plan_comparison(mirrored if self._is_fixed(node.left) else node)
        return None

    # ---- Sets

    def _as_filter(self, node: n.Value) -> tuple[n.Value, n.Value] | None:
        """If a set is those of one set that are in another, which is fixed: the two."""
        normal = partial(normalise_node, self._rules)
        match node:
            case n.Intersection() if self._is_fixed(node.right):
                return node.left, node.right
            case n.Intersection() if self._is_fixed(node.left):
                return node.right, node.left
            case n.Difference() if self._is_fixed(node.right):
                return node.left, normal(n.Difference(self._anywhere, node.right))
            case n.Where() if find_plan(self._rules, node.condition):
                return node.sites, normal(n.Where(self._anywhere, node.condition))
            case n.Can(sites, what) if self._is_fixed(what) and (self._floods(what) or isinstance(sites, n.It)):
                return sites, normal(n.Can(self._anywhere, what))
        return None

    def _floods(self, what: n.Path | n.Action) -> bool:
        return isinstance(what, n.Path) and floods.can_flood(self._rules, what, forwards=False)

    def _plan_search(self, node: n.Value) -> _Search | None:
        """A path from a set ends on a target just if it leads back from the targets into the set."""
        if self._is_fixed(node):
            return lambda ask, targets: (ask.value(node) & targets).is_nonzero().select(~targets.coerce(0), 0)
        if found := self._as_filter(node):
            inner, others = found
            if inner_search := self._search(inner):
                is_it = isinstance(inner, n.It)
                return lambda ask, targets: inner_search(ask, targets & ask.value(others, ask.among if is_it else None))
        match node:
            case n.It():
                return lambda _, targets: targets
            case n.Union() if all(parts := [self._search(part) for part in node.parts]):
                return lambda ask, targets: reduce(or_, [cast(_Search, part)(ask, targets) for part in parts])
            case n.From(path) if self._is_fixed(path) and self._floods(path) and (search := self._search(node.sites)):
                lead_back = partial(floods.flood, path=cast(n.Path, path), forwards=False)
                return lambda ask, targets: search(ask, lead_back(ask.out, sites=targets, way=ask.way, scope=ask.scope))
        return None

    def _find_relation(self, node: n.Value, enough: int | None) -> Stride | None:
        """The paces from `it` to the members of a set. If they give `enough` members, they need not give all."""
        if not self._is_fixed(node) and (found := self._as_filter(node)):
            inner = self._relate(found[0], None)
            return inner and inner.followed_by(make_filter(self._rules, found[1]))
        match node:
            case n.It():
                return make_filter(self._rules, self._anywhere)
            case n.Union() if all(parts := [self._relate(part, enough) for part in node.parts]):
                return make_stride(pace for part in parts for pace in cast(Stride, part).paces)
            case n.From(path) if isinstance(path, n.Path) and self._is_fixed(path):
                starts, course = self._relate(node.sites, None), find_course(self._rules, path)
                return unroll(starts, course, enough) if starts and course else None
        return None

    # ---- Numbers

    def _plan_comparison(self, node: n.Compare) -> Plan | None:
        left, number = node.left, as_integer(node.right)
        enough = None if number is None else max(number, 0) + 1
        total = _Sum()
        if self._add(total, 1, left, enough) and self._add(total, -1, node.right):
            if not total.heights:
                return partial(_emit_comparison, node.operator, total)
            is_short = not total.tables and sum(abs(factor) for factor, _ in total.conditions) <= _MOST_BESIDE_HEIGHT
            if is_short and [abs(factor) for factor, _ in total.heights] == [1]:
                return partial(_emit_height_test, node.operator, total)
        if isinstance(left, n.Distance) and self._is_fixed(node.right):
            return self._plan_distance(node.operator, left, node.right)
        return None

    def _add(self, total: _Sum, factor: int, node: n.Value, enough: int | None = None) -> bool:
        """Add a number to the sum, if it has a form that suits."""
        add = partial(self._add, total)
        if len(total.fixed) + len(total.tables) + len(total.conditions) > _MOST_TERMS:
            return False
        if self._is_fixed(node):
            total.fixed.append((factor, node))
            return True
        if table := sums.tabulate(self._rules, node):
            total.tables.append((factor, table))
            return True
        match node:
            case n.Arithmetic() if not may_stop(self._rules, node):
                return add(factor, node.left) and add(factor if node.operator == "+" else -factor, node.right)
            case n.Calculation("*", n.Integer(times), other) | n.Calculation("*", other, n.Integer(times)):
                return not may_stop(self._rules, node) and add(factor * times, other)
            case n.If(condition, n.Integer(then), n.Integer(otherwise)) if plan := self.plan(condition):
                total.conditions.append((factor * (then - otherwise), plan))
                return add(factor, node.otherwise)
            case n.Height(n.It()) if self._rules.has_stacks:
                total.heights.append((factor, node))
                return True
            case n.Count() if relation := self._relate(node.sites, enough):
                by_offset: dict[int, list[Pace]] = defaultdict(list)  # each offset leads to one member at most
                for pace in relation.paces:
                    by_offset[pace.offset].append(pace.reversed())
                total.conditions += [(factor, partial(_emit_gates, paces)) for paces in by_offset.values()]
                return True
            case n.Count(n.From(n.Join((n.Face(n.DirectionSet() as directions), *rest)), n.It())):
                if plans := self._plan_sightings(directions, n.Join(tuple(rest))):
                    total.conditions += [(factor, plan) for plan in plans]
                    return True
        return False

    def _plan_sightings(self, directions: n.DirectionSet, rest: n.Path) -> list[Plan] | None:
        """Whether a path has a match in each direction, if those end on one site each, and on different ones."""
        rules = self._rules
        if not (self._is_fixed(rest) and most_matches(rules, rest) <= 1 and leads_apart(rules, directions, rest)):
            return None
        used = {heading for links in rules.board.links.values() for heading in links}
        faces = [n.Face(n.DirectionSet(1 << heading)) for heading in members(directions.headings) if heading in used]
        paths = [normalise_node(rules, n.Join((face, rest))) for face in faces]
        plans = [self.plan(n.Some(n.From(path, n.It()))) for path in paths]
        return cast(list[Plan], plans) if all(plans) else None

    def _plan_distance(self, operator: str, distance: n.Distance, number: n.Value) -> Plan | None:
        """The sites within a distance of a set are those that so many rounds of steps reach."""
        forwards = isinstance(distance.end, n.It)
        subject, other = (distance.end, distance.start) if forwards else (distance.start, distance.end)
        step = find_course(self._rules, find_step(self._rules))
        if not (step and isinstance(subject, n.It) and self._is_fixed(other)):
            return None

        def emit_within(ask: Question, most: n.Value) -> Value:
            course = Rounds(step, n.Integer(0), most)
            near = floods.follow(ask.out, course, ask.value(other), ask.way, ask.scope, forwards=forwards)
            return (ask.value(most) >= limits.NUMBER).select(~near.coerce(0), near)

        def emit(ask: Question) -> Value:
            one_less = n.Arithmetic("-", number, n.Integer(1))
            return sums.combine(operator, partial(emit_within, ask, one_less), partial(emit_within, ask, number))

        return emit


def _emit_gates(paces: list[Pace], ask: Question) -> Value:
    return floods.unite(ask.out, (floods.emit_gate(ask.out, pace, ask.way, ask.scope) for pace in paces))


def _emit_comparison(operator: str, total: _Sum, ask: Question) -> Value:
    """Where the sum compares so with 0."""
    bound = sum((ask.value(node) * -factor for factor, node in total.fixed), constant(0))
    sets = [(factor, plan(ask)) for factor, plan in total.conditions]
    return sums.emit_comparison(ask.out, ask.way, total.tables, sets, operator, bound)


def _emit_height_test(operator: str, total: _Sum, ask: Question) -> Value:
    """As `_emit_comparison`, for a sum with one height. That is compared for each value that the conditions can add."""
    out, way, scope, among = ask
    ((sign, height),) = total.heights
    bound = sum((ask.value(node) * -factor for factor, node in total.fixed), constant(0))
    operator = operator if sign > 0 else n.MIRRORED[operator]
    sets = [(factor, plan(ask)) for factor, plan in total.conditions]
    found = out.position.nowhere
    for added in range(sum(min(factor, 0) for factor, _ in sets), sum(max(factor, 0) for factor, _ in sets) + 1):
        sites = sums.emit_comparison(out, way, [], sets, "=", constant(added)) if sets else out.position.everywhere
        found |= sites & stacks.find_by_height(out, height, operator, (bound - added) * sign, way, scope, among & sites)
    return found
