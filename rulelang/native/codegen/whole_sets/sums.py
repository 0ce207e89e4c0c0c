"""Compares a number for each site with one bound, for all sites together.

The numbers are sums. They are added in binary, with one set for each digit: the sites whose number
has that digit.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.arithmetic import calculate
from rulelang.model.rules import Rules
from rulelang.model.sites import members, set_of
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.numbers import tabulate_distances
from rulelang.native.codegen.proofs.folding import find_constant
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, is_pointwise
from rulelang.native.codegen.way import IrWay
from rulelang.native.llvm.values import Value, constant

_MOST_BOUNDS = 64  # for which the answers are looked up


class Table(NamedTuple):
    """A number for each site. Or, `by_kind`, for each kind of piece on it, and last for no piece."""

    by_kind: bool
    numbers: tuple[int, ...]


@cache_per_game
def tabulate(rules: Rules, node: n.Value) -> Table | None:
    """The table of a number that depends only on which site `it` is, or only on what kind stands there."""
    board = rules.board
    span = board.sites.bit_length()
    match node:
        case n.Attribute(subject=n.It()) if is_pointwise(rules, node):
            return Table(True, tuple(as_integer(each) or 0 for each in (*node.values, None)))
        case n.Coordinate(axis, n.It()):
            return Table(False, tuple(board.places.get(site, (0, 0))[axis == "rank"] + 1 for site in range(span)))
        case n.Distance(n.It(), other) | n.Distance(other, n.It()):
            if len(by_player := set(find_constant(rules, other) or ())) == 1:
                distances = tabulate_distances(board, by_player.pop(), span, is_goal=other is node.end)
                return Table(False, tuple(each if site in board.names else 0 for site, each in enumerate(distances)))
        case n.Arithmetic() | n.Calculation():
            tables = [tabulate(rules, side) for side in (node.left, node.right)]
            if example := tables[0] or tables[1]:
                left, right = (
                    example._replace(numbers=(side.number,) * len(example.numbers))
                    if isinstance(side, n.Integer)
                    else table
                    for side, table in zip((node.left, node.right), tables, strict=True)
                )
                if left and right and left.by_kind == right.by_kind:
                    return Table(
                        left.by_kind, tuple(map(partial(calculate, node.operator), left.numbers, right.numbers))
                    )
    return None


def combine(operator: str, below: Callable[[], Value], not_above: Callable[[], Value]) -> Value:
    """Where a comparison holds, from the sites whose numbers are below the bound and those not above it."""
    if operator in ("!=", ">", ">="):
        return ~combine(n.NEGATED[operator], below, not_above)
    return below() if operator == "<" else not_above() if operator == "<=" else not_above() & ~below()


def emit_comparison(
    out: Emitter,
    way: IrWay,
    tables: list[tuple[int, Table]],
    sets: list[tuple[int, Value]],
    operator: str,
    bound: Value,
) -> Value:
    """The sites whose sums compare so with the bound. Each table has a factor, and each set adds one to its members."""
    added = _add_tables(tables)
    if len(added) == 1 and not sets:
        (table,) = added
        compare = n.OPERATORS[operator]
        if bound.known is not None:
            known = bound.type.signed(bound.known)
            return _select(out, way, table, lambda number: compare(number, known))
        least, most = min(table.numbers) - 1, max(table.numbers) + 1
        if not table.by_kind and most - least < _MOST_BOUNDS:
            answers = [_list_passing(table, lambda number: compare(number, each)) for each in range(least, most + 1)]  # noqa: B023
            index = bound.intrinsic("smax", constant(least)).intrinsic("smin", constant(most)) - least
            return out.code.look_up(answers, index, out.position.type)
    columns: dict[int, list[Value]] = defaultdict(list)
    for table in added:
        least = min(table.numbers)
        bound -= least
        for place in range((max(table.numbers) - least).bit_length()):
            columns[place].append(_select(out, way, table, partial(_has_digit, least, place)))
    for factor, sites in sets:
        bound -= min(factor, 0)  # to take a number from the members is to add it to the others, and take it from all
        for place in members(abs(factor)):
            columns[place].append(sites if factor > 0 else ~sites)
    digits = _add_columns(columns, out.position.nowhere)
    return combine(operator, partial(_find_below, out, digits, bound), partial(_find_below, out, digits, bound + 1))


def _has_digit(least: int, place: int, number: int) -> bool:
    return bool(number - least >> place & 1)


def _add_tables(tables: list[tuple[int, Table]]) -> list[Table]:
    """At most one table of each sort."""
    added: dict[bool, Table] = {}
    for factor, (by_kind, numbers) in tables:
        earlier = added[by_kind].numbers if by_kind in added else (0,) * len(numbers)
        added[by_kind] = Table(by_kind, tuple(old + factor * new for old, new in zip(earlier, numbers, strict=True)))
    return list(added.values())


def _list_passing(table: Table, passes: Callable[[int], int]) -> int:
    return set_of(place for place, number in enumerate(table.numbers) if passes(number))


def _select(out: Emitter, way: IrWay, table: Table, passes: Callable[[int], int]) -> Value:
    """The sites whose numbers pass a test."""
    passing = _list_passing(table, passes)
    if not table.by_kind:
        return out.position.constant(passing)
    pieces = out.position.pieces(way)
    sites = out.position.of_kinds(way, set(members(passing)), pieces)
    return sites | ~pieces if passes(table.numbers[-1]) else sites


def _add_columns(columns: dict[int, list[Value]], nowhere: Value) -> list[Value]:
    """The digits of a sum, lowest first. A column has the sets that add a digit in its place."""
    digits: list[Value] = []
    while columns:
        column = columns.pop(len(digits), [nowhere])
        while len(column) > 1:
            first, second, third = (*column, nowhere)[:3]
            column = [*column[3:], first ^ second ^ third]
            columns[len(digits) + 1].append(first & second | (first ^ second) & third)
        digits += column
    return digits


def _find_below(out: Emitter, digits: list[Value], bound: Value) -> Value:
    """The sites whose numbers are below the bound. The highest digit in which the two differ decides."""
    below = out.position.nowhere
    for place, digit in enumerate(digits):
        has_digit = bound.bit(place)
        if has_digit.known is None:
            below = has_digit.select(~digit | below, ~digit & below)
        else:
            below = ~digit | below if has_digit.known else ~digit & below
    return (bound >> len(digits)).is_zero().select(below, (bound > 0).select(~out.position.nowhere, 0))
