"""Code for Sites, Directions, Numbers and Conditions."""

from __future__ import annotations

from functools import partial, reduce
from operator import and_, or_
from typing import assert_never

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.sets import combine_sets
from rulelang.model.sites import NONE
from rulelang.native.codegen import numbers, queries
from rulelang.native.codegen.attribution import attributed
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.folding import find_constant
from rulelang.native.codegen.proofs.narrowing import expect, narrow
from rulelang.native.codegen.proofs.predicates import COSTLY, as_integer, as_membership, is_pointwise
from rulelang.native.codegen.stacked import stacks
from rulelang.native.codegen.way import NOWHERE, TO_MOVE, ZERO, IrScope, IrWay, summarise
from rulelang.native.codegen.whole_sets import floods, where
from rulelang.native.codegen.whole_sets.courses import reads_heading
from rulelang.native.llvm.values import BOOL, FALSE, INT, Value, constant
from rulelang.runtime.machine import MOVES, OCCURRENCES, PIECE_OCCURRENCES, QUIET, SINCE

_COMPARISONS = {"=": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}
_OUTSIDE_THE_WAY = (n.Reads.HISTORY, n.Reads.STUCK, n.Reads.BEFORE)
_HISTORY_WORDS = {n.Occurrences: OCCURRENCES, n.PieceOccurrences: PIECE_OCCURRENCES, n.Quiet: QUIET, n.MoveCount: MOVES}


@attributed
def emit_value(out: Emitter, node: n.Value, way: IrWay, scope: IrScope, among: Value | None = None) -> Value:
    """A costly value is worked out while compiling if it can be, and otherwise not again while it is at hand."""
    is_costly = isinstance(node.sites if isinstance(node, n.Some) else node, COSTLY)
    if not is_costly or not out.effects.reads(node).keys().isdisjoint(_OUTSIDE_THE_WAY):
        return _emit_afresh(out, node, way, scope, among)
    if by_player := find_constant(out.rules, node):
        type_ = INT if isinstance(node, n.Number) else BOOL if isinstance(node, n.Some) else out.position.type
        return out.seating.select_by_player(scope.view, lambda player: constant(by_player[player], type_))
    whole = summarise((node, way.with_cursor(), _keep_what_is_read(out, node, scope)), lambda value: value.text)
    key = whole if among is None or out.code.is_at_hand(whole) else (whole, among.text)
    return out.code.reuse(key, partial(_emit_afresh, out, node, way, scope, among))


def _keep_what_is_read(out: Emitter, node: n.Value, scope: IrScope) -> IrScope:
    reads, slots = out.effects.reads(node), out.effects.variables(node)
    return scope._replace(
        it=scope.it if n.Reads.IT in reads else NOWHERE,
        heading=scope.heading if reads_heading(out.rules, node) else None,
        trying=True,
        variables=tuple((slot, scope.variable(slot)) for slot in slots),
    )


def _emit_afresh(out: Emitter, node: n.Value, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    position = out.position

    def emit(part: n.Value, within: Value | None = None) -> Value:
        return emit_value(out, part, way, scope, within)

    match node:
        case n.Let():
            raise AssertionError("normalised rules have no names")
        case n.PerPlayer(values):
            return out.seating.select_by_player(scope.view, lambda player: emit(values[player], among))
        case n.Their():
            return _emit_their(out, node, way, scope, among)
        case n.Variable():
            return scope.variable(node.slot)
        case n.SaveIt():
            return emit_value(out, node.body, way, scope.bind(node.slot, emit(node.site)), among)
        case n.If():
            return _emit_if(out, node, way, scope, among)
        case n.Before():
            return emit_value(out, node.value, position.start, scope, among)

        case n.SiteSet():
            return position.constant(node.sites)
        case n.DirectionSet():
            return constant(node.headings)
        case n.Relative():
            turned = [out.board.turned(heading, node.eighths) for heading in range(NONE, len(out.board.headings))]
            return out.code.look_up(turned, scope.heading_in(way) + 1)
        case n.Union():
            kinds = {part.kind for part in node.parts if isinstance(part, n.OfKind)}
            others = [emit(part, among) for part in node.parts if not isinstance(part, n.OfKind)]
            return reduce(or_, others + [position.of_kinds(way, kinds, position.pieces(way))] * bool(kinds))
        case n.Intersection() | n.Difference():
            left = emit(node.left, among)
            is_costly = out.effects.contains(node.right, *COSTLY)
            narrowed = narrow(out, node.left, left, way, scope, among) if is_costly else None
            return combine_sets(node, [left, emit(node.right, narrowed)])
        case n.Own():
            return position.own(way, scope.view)
        case n.Enemy():
            return position.enemies(way, scope.view)
        case n.OwnedBy():
            return position.owned_by(way, node.player)
        case n.OfKind():
            return position.of_kinds(way, {node.kind}, position.pieces(way))
        case n.Marked():
            return position.marked(way, node.mark)
        case n.Empty():
            return position.empty(way)
        case n.Mover():
            return way.mover_set
        case n.Visited():
            return way.visited
        case n.It():
            return way.bit(scope.it)
        case n.Captured():
            return way.captured if node.kind is None else way.victims[node.kind]
        case n.Where():
            return where.emit_where(out, node, way, scope, among)
        case n.Can():
            return queries.emit_can(out, node, way, scope, among)
        case n.From():
            return queries.emit_from(out, node, way, scope, among)
        case n.Extreme():
            found = emit(node.sites)
            if node.end == "first":
                return found.lowest_member()
            return found.is_nonzero().select(way.bit(found.highest_bit()), 0)

        case n.Integer():
            return constant(node.number)
        case n.Count():
            return emit(node.sites).popcount()
        case n.Counter():
            return position.counter(way, node.counter, scope.view)
        case n.Attribute():
            return _emit_attribute(out, node, way, scope)
        case n.Arithmetic() | n.Calculation():
            return numbers.calculate(out.rules, node, emit(node.left), emit(node.right))
        case n.Total():
            return where.emit_total(out, node, way, scope)
        case n.Coordinate():
            return numbers.emit_coordinate(out, node, way, scope)
        case n.Distance():
            return numbers.emit_distance(out, node, way, scope)
        case n.Height():
            return stacks.emit_height(out, node, way, scope)
        case n.Carried():
            return way.carried
        case n.Die():
            return position.die(node.die)
        case n.Taken():
            return way.taken
        case n.Occurrences() | n.PieceOccurrences() | n.Quiet() | n.MoveCount():
            return out.history_counts[_HISTORY_WORDS[type(node)]]
        case n.Since():
            return out.history_counts[SINCE + node.watch]

        case n.Some():
            if membership := as_membership(node, n.Mover):
                sites, inside = membership
                is_inside = emit(sites, expect(out, way.mover_set, 1, way.at)).bit(way.at)
                return way.alive & (is_inside if inside else ~is_inside)
            return _emit_some(out, node.sites, way, scope)
        case n.Not():
            return ~emit(node.condition)
        case n.And() | n.Or():
            return _emit_and_or(out, node, way, scope)
        case n.Compare():
            groups = where.emit_count_of_groups(out, node, way, scope)
            return (emit(node.left) if groups is None else groups).compare(
                _COMPARISONS[node.operator], emit(node.right)
            )
        case n.Stuck():
            return out.stuck if scope.view == TO_MOVE.view else FALSE
    assert_never(node)


def _emit_their(out: Emitter, node: n.Their, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    """Of the values of the opponents who are in: the greatest number, the union, or whether any holds."""
    is_number = n.is_number(node)
    found = []
    for view in out.seating.others(scope.view):
        value = emit_value(out, node.value, way, scope._replace(view=view), among)
        found.append(out.seating.is_in(view).select(value, -limits.GREATEST if is_number else 0))
    return reduce((lambda best, value: (best > value).select(best, value)) if is_number else or_, found)


def _emit_if(out: Emitter, node: n.If, way: IrWay, scope: IrScope, among: Value | None) -> Value:
    """Cheap branches are both worked out, as in `_emit_and_or`."""

    def emit(branch: n.Value) -> Value:
        return emit_value(out, branch, way, scope, among)

    holds = emit_value(out, node.condition, way, scope)
    if holds.known is not None:
        return emit(node.then if holds.known else node.otherwise)
    if not any(out.effects.contains(branch, *COSTLY) for branch in (node.then, node.otherwise)):
        return holds.select(emit(node.then), emit(node.otherwise))
    with out.code.when(holds):
        result = out.code.variable(emit(node.then))
    with out.code.when(~holds):
        result.set(emit(node.otherwise))
    return result.get()


def _emit_and_or(out: Emitter, node: n.And | n.Or, way: IrWay, scope: IrScope) -> Value:
    """A costly part is skipped if it cannot matter. For a cheap one a branch would cost more."""
    is_and = isinstance(node, n.And)
    result = emit_value(out, node.parts[0], way, scope)
    for part in node.parts[1:]:
        undecided = result if is_and else ~result
        if undecided.known is not None:
            result = emit_value(out, part, way, scope) if undecided.known else result
        elif out.effects.contains(part, *COSTLY):
            variable = out.code.variable(result)
            with out.code.when(undecided):
                variable.set(emit_value(out, part, way, scope))
            result = variable.get()
        else:
            result = (and_ if is_and else or_)(result, emit_value(out, part, way, scope))
    return result


def _emit_attribute(out: Emitter, node: n.Attribute, way: IrWay, scope: IrScope) -> Value:
    of_mover = isinstance(node.subject, n.Mover)
    present = way.alive if of_mover else out.position.pieces(way).bit(scope.it)
    kind = way.kind if of_mover else out.position.kind_at(way, scope.it)
    if is_pointwise(out.rules, node):
        numbers = [as_integer(number) or 0 for number in node.values]
        return present.select(out.code.look_up(numbers or [0], kind), 0)
    owner = way.owner if of_mover else out.position.owner_at(way, scope.it)
    owner_views = [view for view in out.seating.views if owner.known in (None, view)]
    result = out.code.variable(ZERO)
    for index, number in enumerate(node.values):
        if number is None or kind.known not in (None, index):
            continue
        is_neutral = out.rules.kinds[index].neutral
        applies = present & kind.equals(index)
        for view in [scope.view] if is_neutral else owner_views:
            with out.code.when(applies if is_neutral else applies & owner.equals(view)):
                result.set(emit_value(out, number, way, scope._replace(view=view)))
    return result.get()


def _emit_some(out: Emitter, sites: n.Value, way: IrWay, scope: IrScope) -> Value:
    """Has the set a member? That may be known sooner than all its members are."""
    if isinstance(sites, n.Where):
        return where.emit_where(out, sites, way, scope, None, one_will_do=True).is_nonzero()
    if isinstance(sites, n.Can) and (patterns := floods.find_patterns(out.rules, sites)):
        return floods.unite(out, (floods.emit_gate(out, pace, way, scope) for pace in patterns.paces)).is_nonzero()
    if isinstance(sites, n.Can):
        return queries.emit_can(out, sites, way, scope, None, one_will_do=True).is_nonzero()
    return emit_value(out, sites, way, scope).is_nonzero()
