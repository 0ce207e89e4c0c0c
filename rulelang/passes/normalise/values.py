"""The normal form of constants, numbers and conditions."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, cast

from rulelang.model import nodes as n
from rulelang.passes.normalise import filters, sets, variables, views
from rulelang.passes.normalise.form import Form, flatten, sort_of

_NEVER_NEGATIVE = (
    *(n.Count, n.Counter, n.Coordinate, n.Distance, n.Height, n.Carried, n.Die, n.Taken),
    *(n.Occurrences, n.PieceOccurrences, n.Quiet, n.MoveCount, n.Since),
)
_NEUTRAL_OPERAND = {"+": 0, "-": 0, "*": 1, "/": 1}


def simplify(form: Form, node: n.Value) -> n.Value:
    if by_view := _evaluate(form, node):
        return form.write(sort_of(node), by_view)
    match node:
        case n.PerPlayer():
            return _simplify_per_player(form, node)
        case n.Their():
            return views.simplify_their(form, node)
        case n.SaveIt():
            return variables.inline(form, node)
        case n.If():
            return _simplify_if(form, node)
        case n.Union():
            return sets.simplify_union(form, node)
        case n.Intersection() | n.Difference() | n.Can():
            return sets.simplify_product(form, node)
        case n.Where():
            return filters.simplify_where(form, node)
        case n.From() if form.known(node.sites) == 0:
            return node.sites
        case n.Arithmetic() | n.Calculation():
            return _simplify_calculation(form, node)
        case n.Compare():
            return _simplify_comparison(form, node)
        case n.Some():
            return _simplify_some(form, node)
        case n.Not():
            return _simplify_not(form, node)
        case n.And() | n.Or():
            return _simplify_and_or(form, node)
    return node


def _evaluate(form: Form, node: n.Value) -> tuple[int, ...] | None:
    """A constant's value in each view. Its children are folded already, but for those that read `it` or are paths."""
    match node:
        case n.SiteSet(value) | n.DirectionSet(value) | n.Integer(value):
            return (value,) * len(form.rules.players)
        case n.Where() | n.Total() | n.Can() | n.From():
            is_candidate = node.sites in form.fixed
        case _:
            children = list(node.children())
            is_candidate = bool(children) and all(child in form.fixed for child in children)
    by_view = form.constants.if_constant(node) if is_candidate else None
    return by_view and tuple(map(int, by_view))


def _simplify_per_player(form: Form, node: n.PerPlayer) -> n.Value:
    values = [each.values[view] if isinstance(each, n.PerPlayer) else each for view, each in enumerate(node.values)]
    if all(isinstance(each, n.OwnedBy) and each.player == view for view, each in enumerate(values)):
        return form.of(n.Own())
    return values[0] if len(set(values)) == 1 else form.of(n.PerPlayer(tuple(values)))


def _simplify_if(form: Form, node: n.If) -> n.Value:
    if node.then is node.otherwise:
        return node.then
    if node.condition in form.fixed:
        by_view = tuple(node.then if holds else node.otherwise for holds in form.fixed[node.condition])
        return by_view[0] if len(set(by_view)) == 1 else form.of(n.PerPlayer(by_view))
    opposite = form.of(n.Not(node.condition))
    if form.in_order([node.condition, opposite])[0] is opposite:
        return form.keep(n.If(opposite, node.otherwise, node.then))
    return node


# ---- Numbers


def _simplify_calculation(form: Form, node: n.Arithmetic | n.Calculation) -> n.Value:
    """Operands are not regrouped, since each result stops at `limits.GREATEST`."""
    left, right = node.left, node.right
    if node.operator in ("+", "*", "min", "max") and _are_swapped(form, left, right):
        left, right = right, left
    if node.operator in _NEUTRAL_OPERAND and form.known(right) == _NEUTRAL_OPERAND[node.operator]:
        return left
    return cast(n.Value, form.keep(cast(Any, type(node))(node.operator, left, right)))


def _are_swapped(form: Form, left: n.Value, right: n.Value) -> bool:
    """A constant belongs on the right."""
    return (left in form.fixed, form.measures[left]) > (right in form.fixed, form.measures[right])


def _simplify_comparison(form: Form, node: n.Compare) -> n.Value:
    operator: str = node.operator
    left, right = node.left, node.right
    if left is right:
        return form.constant("condition", int(n.OPERATORS[operator](0, 0)))
    if membership := filters.as_membership(form, node):
        return form.of(membership)
    if _are_swapped(form, left, right):
        operator, left, right = n.MIRRORED[operator], right, left
    if (number := form.known(right)) is None:
        return _compare(form, operator, left, right)
    if operator in ("<", ">"):
        operator, number = operator + "=", number + (1 if operator == ">" else -1)
    if isinstance(left, _NEVER_NEGATIVE):
        if number < 0 or (operator, number) == (">=", 0):
            return form.constant("condition", int(n.OPERATORS[operator](0, number)))
        operator, number = {("!=", 0): (">=", 1), ("<=", 0): ("=", 0)}.get((operator, number), (operator, number))
    if isinstance(left, n.Count) and (operator, number) in ((">=", 1), ("=", 0)):
        return form.of(n.Some(left.sites) if number else n.Not(n.Some(left.sites)))
    least = {">=": number, "<=": number + 1}.get(operator, 0)  # above 0, which is the total of no site
    if isinstance(left, n.Total) and left.operator == "max" and least > 0:
        reaches = n.Some(n.Where(left.sites, n.Compare(">=", left.number, n.Integer(least))))
        return form.of(reaches if operator == ">=" else n.Not(reaches))
    return _compare(form, operator, left, form.constant("number", number))


def _compare(form: Form, operator: str, left: n.Value, right: n.Value) -> n.Value:
    return form.keep(n.Compare(cast(Any, operator), left, right))


# ---- Conditions


def _simplify_some(form: Form, node: n.Some) -> n.Value:
    """Of costly sets, the later ones are then spared once one has a site."""
    match node.sites:
        case n.Union(parts) if form.is_costly(node.sites):
            return form.of(n.Or(tuple(n.Some(part) for part in parts)))
        case n.Extreme(sites=sites):
            return form.of(n.Some(sites))
        case n.Where(sites, condition) if not form.reads(condition, n.Reads.IT):
            return form.of(n.And((n.Some(sites), condition)))
        case n.Where(sites, n.Some(ends)) if reached := filters.start_from_all(form, ends, sites):
            return form.of(n.Some(reached))
    return node


def _simplify_not(form: Form, node: n.Not) -> n.Value:
    match node.condition:
        case n.Not(condition):
            return condition
        case n.And(parts):
            return form.of(n.Or(tuple(n.Not(part) for part in parts)))
        case n.Or(parts):
            return form.of(n.And(tuple(n.Not(part) for part in parts)))
        case n.Compare(operator, left, right):
            return form.of(n.Compare(cast(Any, n.NEGATED[operator]), left, right))
    return node


def _simplify_and_or(form: Form, node: n.And | n.Or) -> n.Value:
    is_and = isinstance(node, n.And)
    parts = flatten(type(node), node.parts)
    varying = _merge_tests_of_sets(form, [part for part in parts if part not in form.fixed], is_and=is_and)
    by_view = [
        int((all if is_and else any)(form.fixed[part][view] for part in parts if part in form.fixed))
        for view in form.rules.seats
    ]
    constant = form.write("condition", by_view)
    if not varying or form.known(constant) == (not is_and):
        return constant
    return form.group(type(node), form.in_order(varying if form.known(constant) == is_and else [constant, *varying]))


def _merge_tests_of_sets(form: Form, parts: list[n.Value], *, is_and: bool) -> list[n.Value]:
    """`X or Y` is `X | Y`, and `no X and no Y` is `no (X | Y)`, where the union is no longer one."""
    tests = {
        part.condition if isinstance(part, n.Not) else part: part for part in parts if isinstance(part, n.Not) == is_and
    }
    groups = defaultdict(list)
    for test in tests:
        if isinstance(test, n.Some):
            groups[sets.find_common_ground(test.sites)].append(test)
    for group in groups.values():
        if len(group) > 1 and not isinstance(sites := form.of(n.Union(tuple(test.sites for test in group))), n.Union):
            merged = form.of(n.Not(n.Some(sites)) if is_and else n.Some(sites))
            parts = [merged, *(part for part in parts if all(part is not tests[test] for test in group))]
    return parts
