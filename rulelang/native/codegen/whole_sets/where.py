"""Code for `where` and for totals: for all sites together if it can be, else group by group, else site by site."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen import numbers
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.narrowing import for_each_site, narrow
from rulelang.native.codegen.proofs.predicates import COSTLY, as_integer, cache_per_game, does_only
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.codegen.whole_sets import floods, groups
from rulelang.native.codegen.whole_sets.courses import reads_heading
from rulelang.native.codegen.whole_sets.setwise import Plan, Question, find_plan
from rulelang.native.costs import SlowRoute
from rulelang.native.llvm.values import Value

_FIRST_TOTAL = {"+": 0, "min": limits.GREATEST, "max": -limits.GREATEST}


def _find_whole_plan(rules: Rules, node: n.Where) -> Plan | None:
    """A costly condition is not judged everywhere for the sake of one site."""
    is_one_site = isinstance(node.sites, n.Mover | n.It)
    return None if is_one_site and _is_costly(rules, node.condition) else find_plan(rules, node.condition)


def _is_costly(rules: Rules, node: n.Node) -> bool:
    return effects_of(rules).contains(node, *COSTLY)


def emit_where(
    out: Emitter, node: n.Where, way: IrWay, scope: IrScope, among: Value | None, *, one_will_do: bool = False
) -> Value:
    """With `one_will_do` the set may lack members, so long as it has one."""
    sites = out.value(node.sites, way, scope, among)
    if link := groups.as_union_test(out.rules, node):
        return groups.emit_is_united(out, link, way, scope).select(sites, 0)
    wanted = narrow(out, node.sites, sites, way, scope, among)
    if plan := _find_whole_plan(out.rules, node):
        return sites & plan(Question(out, way, scope, wanted))
    return emit_one_by_one(out, node, wanted, way, scope, one_will_do=one_will_do)


def emit_one_by_one(
    out: Emitter, node: n.Where, wanted: Value, way: IrWay, scope: IrScope, *, one_will_do: bool
) -> Value:
    """Those of some sites that meet the condition, judged group by group if they can be."""
    group = groups.find_group(out.rules, node.condition)
    plan = find_plan(out.rules, node.condition, by_group=True) if group and group.reads_it else None
    if group and group.reads_it and not plan:
        group = None
    kept = out.code.variable(out.position.nowhere)
    with out.code.block() as done, _for_each_part(out, wanted, node.condition, group, way, scope) as (inner, part):
        if group is None:
            out.code.remark(SlowRoute.WHERE_SITE_BY_SITE)
        if plan:
            found = part & plan(Question(out, way, inner, part))
            holds = found.is_nonzero()
        else:
            holds = out.value(node.condition, way, inner)
            found = holds.select(part, 0)
        kept.set(kept.get() | found)
        if one_will_do:
            out.code.jump(done, holds)
    return kept.get()


def emit_total(out: Emitter, node: n.Total, way: IrWay, scope: IrScope) -> Value:
    sites = out.value(node.sites, way, scope)
    group = groups.find_group(out.rules, node.number)
    if group and (group.reads_it or (node.operator == "+" and numbers.may_stop(out.rules, node))):
        group = None
    total = out.code.variable(_FIRST_TOTAL[node.operator])
    with _for_each_part(out, sites, node.number, group, way, scope) as (inner, part):
        if group is None:
            out.code.remark(SlowRoute.TOTAL_SITE_BY_SITE)
        number = out.value(node.number, way, inner)
        if group and node.operator == "+":
            number *= part.popcount()
        total.set(numbers.calculate(out.rules, node, total.get(), number))
    return sites.is_nonzero().select(total.get(), 0)


def emit_count_of_groups(out: Emitter, node: n.Compare, way: IrWay, scope: IrScope) -> Value | None:
    """For a comparison of `groups(X)` to which all counts above 1 are alike: the count, or 2 if it is more."""
    compare = n.OPERATORS[node.operator]
    link, number = groups.as_count_of_groups(out.rules, node.left), as_integer(node.right)
    if (
        link is None
        or number is None
        or len({compare(count, number) for count in (2, max(2, number), abs(number) + 2)}) > 1
    ):
        return None
    has_any = out.value(link.end_tests[0], way, scope).is_nonzero()
    return groups.emit_is_united(out, link, way, scope).select(has_any.resize(64), 2)


@contextmanager
def _for_each_part(
    out: Emitter, sites: Value, body: n.Value, group: groups.Group | None, way: IrWay, scope: IrScope
) -> Iterator[tuple[IrScope, Value]]:
    """Code that runs for those of the sites that are in each group, or for each site. One of them is `it`."""
    code = out.code
    with code.block() as end:
        if fixed := _list_fixed_parts(out.rules, body):
            code.jump(end, sites.is_zero())
            for node in fixed:
                out.value(node, way, scope)  # so that it is at hand in the loop
        if group is None:
            with for_each_site(out, sites) as site:
                yield scope._replace(it=site), way.bit(site)
            return
        waiting = code.variable(sites)
        with code.loop():
            left = waiting.get()
            code.jump(end, left.is_zero())
            out.spend()
            inner = scope._replace(it=left.lowest_bit())
            members = group.emit_members(out, way, inner)
            waiting.set(left & ~members)
            yield inner, left & members


@cache_per_game
def _list_fixed_parts(rules: Rules, node: n.Node) -> tuple[n.Value, ...]:
    """The costly parts that do not depend on `it`, and that would cost as much each time that they are asked for."""
    is_fixed = n.Reads.IT not in effects_of(rules).reads(node) and not reads_heading(rules, node)
    if not _is_costly(rules, node):
        return ()
    if isinstance(node, n.Path):
        parts = list(node.children()) if does_only(rules, node, n.Does.CHOOSE) else []
    elif not isinstance(node, n.Value):
        return ()
    elif isinstance(node, COSTLY) and is_fixed and _is_whole(rules, node):
        return (node,)
    else:
        parts = [*(groups.list_plain_parts(node) or ()), *([node.what] if isinstance(node, n.Can | n.From) else [])]
    return tuple(dict.fromkeys(fixed for part in parts for fixed in _list_fixed_parts(rules, part)))


def _is_whole(rules: Rules, node: n.Value) -> bool:
    """Is it worked out for the whole board, even if only some sites are asked about?"""
    match node:
        case n.Where():
            return _find_whole_plan(rules, node) is not None
        case n.Can(_, what) | n.From(what):
            return isinstance(what, n.Path) and floods.can_flood(rules, what, forwards=isinstance(node, n.From))
    return n.is_number(node)
