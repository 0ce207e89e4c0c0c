"""Proves that two sets of sites, judged on one way, have no site in common, or that two conditions are contrary."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.native.codegen.proofs.folding import find_plain_constant
from rulelang.native.codegen.proofs.predicates import as_membership, cache_per_game
from rulelang.passes.occupancy import occupancy_of


@cache_per_game
def are_disjoint(rules: Rules, first: n.Value, second: n.Value) -> bool:
    bounds = occupancy_of(rules).bounds
    if not any(here & there for here, there in zip(bounds(first).may, bounds(second).may, strict=True)):
        return True
    if (heres := find_plain_constant(rules, first)) and (theres := find_plain_constant(rules, second)):
        return not any(here & there for here, there in zip(heres, theres, strict=True))
    return _avoids(rules, first, second) or _avoids(rules, second, first)


def _avoids(rules: Rules, sites: n.Value, other: n.Value) -> bool:
    """Does the form of the first set keep it apart from the other?"""
    match sites:
        case n.OfKind() | n.OwnedBy() if type(other) is type(sites):
            return sites.arguments() != other.arguments()
        case n.Union():
            return all(are_disjoint(rules, part, other) for part in sites.parts)
        case n.Intersection():
            return are_disjoint(rules, sites.left, other) or are_disjoint(rules, sites.right, other)
        case n.Difference():
            return _lies_within(rules, other, sites.right) or are_disjoint(rules, sites.left, other)
        case n.Where() | n.Can() | n.Extreme():
            return are_disjoint(rules, sites.sites, other)
    return False


@cache_per_game
def _lies_within(rules: Rules, inner: n.Value, outer: n.Value) -> bool:
    if inner is outer or (isinstance(outer, n.Union) and inner in outer.parts):
        return True
    match inner:
        case n.Union():
            return all(_lies_within(rules, part, outer) for part in inner.parts)
        case n.Intersection():
            return _lies_within(rules, inner.left, outer) or _lies_within(rules, inner.right, outer)
        case n.Difference(left=wider) | n.Where(sites=wider) | n.Can(sites=wider) | n.Extreme(sites=wider):
            return _lies_within(rules, wider, outer)
    return False


def are_contrary(rules: Rules, first: n.Value, second: n.Value) -> bool:
    """Is it proved that two conditions never hold together?"""
    match first, second:
        case (n.Not(inner), other) | (other, n.Not(inner)) if inner is other:
            return True
        case n.Compare(test, left, n.Integer(low)), n.Compare(other_test, same, n.Integer(high)) if left is same:
            near = (number + step for number in (low, high) for step in (-1, 0, 1))
            return not any(n.OPERATORS[test](each, low) and n.OPERATORS[other_test](each, high) for each in near)
    match as_membership(first, n.Mover), as_membership(second, n.Mover):
        case (heres, True), (theres, True):
            return are_disjoint(rules, heres, theres)
    return False
