"""Code for arithmetic, and for the numbers that are worked out from a set of sites.

As in `model/arithmetic.py`, a result stops at `limits.GREATEST` and at its negative. That costs
instructions only where the operands' sizes allow a result to get there.
"""

from __future__ import annotations

from itertools import chain
from typing import cast

import networkx as nx

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.board import Board
from rulelang.model.rules import Rules
from rulelang.model.sites import Site, Sites, members
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.folding import find_constant
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.way import ZERO, IrScope, IrWay
from rulelang.native.codegen.whole_sets.floods import FRONT
from rulelang.native.llvm.values import Value, constant
from rulelang.passes.normalise import normalise_node

_LONGEST = 1 << 28  # no history with more moves fits in memory, and no move has the time for more captures


def calculate(rules: Rules, node: n.Arithmetic | n.Calculation | n.Total, left: Value, right: Value) -> Value:
    result = _apply(node.operator, left, right)
    if not may_stop(rules, node):
        return result
    return _apply("max", _apply("min", result, constant(limits.GREATEST)), constant(-limits.GREATEST))


def may_stop(rules: Rules, node: n.Value) -> bool:
    return _bound_size(rules, node) > limits.GREATEST


def _apply(operator: str, left: Value, right: Value) -> Value:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "/":
            return _divide(left, right)
        case "mod":
            return left - _divide(left, right) * right
    return (left < right if operator == "min" else left > right).select(left, right)


def _divide(number: Value, divisor: Value) -> Value:
    """Rounded down, and 0 by 0. For a negative number that is the complement of its complement's quotient."""
    number = (divisor < 0).select(-number, number)
    size = (divisor < 0).select(-divisor, divisor)
    sign = (number < 0).resize(64, signed=True)
    quotient = ((number ^ sign) // size.is_zero().select(constant(1), size)) ^ sign
    return size.is_zero().select(ZERO, quotient)


@cache_per_game
def _bound_size(rules: Rules, node: n.Value) -> int:
    """A number's greatest absolute value, before it is made to stop."""

    def bound(part: n.Node) -> int:
        return min(_bound_size(rules, cast(n.Value, part)), limits.GREATEST)

    match node:
        case n.Integer():
            return abs(node.number)
        case n.Count() | n.Counter() | n.Coordinate() | n.Distance() | n.Carried() | n.Die():
            return limits.NUMBER
        case n.Height():
            return len(rules.board.names) * limits.STACK
        case n.Taken() | n.Occurrences() | n.PieceOccurrences() | n.Quiet() | n.MoveCount() | n.Since():
            return _LONGEST
        case n.Arithmetic():
            return bound(node.left) + bound(node.right)
        case n.Calculation(operator="*"):
            return bound(node.left) * bound(node.right)
        case n.Total():
            return bound(node.number) * (len(rules.board.names) if node.operator == "+" else 1)
        case n.Calculation() | n.PerPlayer() | n.Their() | n.Before() | n.If() | n.SaveIt() | n.Attribute():
            return max((bound(part) for part in node.children() if n.is_number(part)), default=0)
    return limits.GREATEST


def emit_coordinate(out: Emitter, node: n.Coordinate, way: IrWay, scope: IrScope) -> Value:
    by_site = [0] * (out.position.type.bits + 1)  # the last is for the empty set
    for site, (file, rank) in out.board.places.items():
        by_site[site] = 1 + (file if node.axis == "file" else rank)
    return out.code.look_up(by_site, _emit_first_site(out, node.sites, way, scope))


def _emit_first_site(out: Emitter, sites: n.Value, way: IrWay, scope: IrScope) -> Value:
    """Its number, or the width of a set if there is none."""
    if isinstance(sites, n.Mover):
        return way.alive.select(way.at, out.position.type.bits)
    return scope.it if isinstance(sites, n.It) else out.value(sites, way, scope).lowest_bit()


@cache_per_game
def find_step(rules: Rules) -> n.Path:
    """The path by which distances are measured."""
    return n.Join((n.Face(n.DirectionSet(rules.board.any)), n.Step(n.SiteSet(rules.board.sites))))


def emit_distance(out: Emitter, node: n.Distance, way: IrWay, scope: IrScope) -> Value:
    """As `Board.distance`."""
    code = out.code
    for site, fixed in (node.start, node.end), (node.end, node.start):
        if isinstance(site, n.It | n.Mover) and (by_player := find_constant(out.rules, fixed)):
            width = out.position.type.bits + 1  # the last is for the empty set
            rows = [tabulate_distances(out.board, sites, width, is_goal=fixed is node.end) for sites in by_player]
            index = out.seating.player(scope.view) * width + _emit_first_site(out, site, way, scope)
            return code.look_up(list(chain(*rows)), index)
    neighbours = normalise_node(out.rules, n.From(find_step(out.rules), FRONT))
    latest = code.variable(out.value(node.start, way, scope))
    goal = out.value(node.end, way, scope)
    reached = code.variable(latest.get())
    steps = code.variable(0)
    with code.loop() as end:
        front = latest.get()
        code.jump(end, front.is_zero() | (front & goal).is_nonzero())
        out.spend()
        further = out.value(neighbours, way, scope.bind(FRONT.slot, front))
        latest.set(further & ~reached.get())
        reached.set(reached.get() | further)
        steps.set(steps.get() + 1)
    return latest.get().is_nonzero().select(steps.get(), limits.NUMBER)


def tabulate_distances(board: Board, sites: Sites, width: int, *, is_goal: bool) -> list[int]:
    """For each site, the distance to some fixed sites, or else from them."""
    graph: nx.DiGraph[Site] = nx.DiGraph()
    graph.add_nodes_from(board.names)
    graph.add_edges_from((site, other) for site, near in board.neighbours.items() for other in members(near))
    distances = [limits.NUMBER] * width
    for steps, layer in enumerate(nx.bfs_layers(graph.reverse() if is_goal else graph, list(members(sites)))):
        for site in layer:
            distances[site] = steps
    return distances
