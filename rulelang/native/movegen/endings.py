"""Judges the endings in a playout, where none held in the position before.

So a costly ending is judged for a player only if its inputs (see `codegen.proofs.inputs`) have changed in a
way that can help it. That asks nothing of the moves: the inputs are kept, and compared. The first
position is judged in full, and so is any that follows one in which an ending held.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Ending, Rules
from rulelang.native.codegen import turns
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.inputs import Inputs, Sway, find_inputs
from rulelang.native.codegen.proofs.predicates import COSTLY, cache_per_game
from rulelang.native.codegen.seating import Seating
from rulelang.native.codegen.way import IrScope, IrWay, View
from rulelang.native.codegen.whole_sets import groups, where
from rulelang.native.llvm.builder import Variable
from rulelang.native.llvm.values import FALSE, TRUE, Value


class _ByGroup(NamedTuple):
    """An ending that asks for a site whose group is of some sort."""

    sites: n.Where
    group: groups.Group
    others: Inputs  # those of its condition, but for the group's


class _Change(NamedTuple):
    """Of an input, for one player."""

    before: Value
    now: Value
    is_number: bool

    def may_help(self, sway: Sway) -> Value:
        if sway is Sway.EITHER:
            return self.before.differs(self.now)
        less, more = (self.before, self.now) if sway is Sway.HELPS else (self.now, self.before)
        return more > less if self.is_number else (more & ~less).is_nonzero()


class EndingWatch:
    """Make it before the loop of plies, and call `emit_any_holds` once in that."""

    def __init__(self, out: Emitter) -> None:
        self._out = out
        endings = [ending for ending in out.rules.endings if not _implies_another(out.rules, ending)]
        self._watched = {ending: inputs for ending in endings if (inputs := _find_watched_inputs(out.rules, ending))}
        self._others = [ending for ending in endings if ending not in self._watched]
        self._is_fresh = out.code.variable(TRUE)
        self._turn = out.code.variable(0)
        self._start = out.code.reserve_gap()

    def emit_any_holds(self, way: IrWay) -> Value:
        out = self._out
        holds = FALSE
        for ending in self._others:
            for view in out.seating.views:
                holds |= self._emit_holds(ending, way, view, partial(out.value, ending.condition, way, IrScope(view)))
        if not self._watched:
            return holds
        found = out.code.variable(holds)
        is_fresh = self._is_fresh.get()
        for view, changes in enumerate(self._emit_changes(way)):
            with out.code.when(_may_help(changes, is_fresh, *self._watched.values())):
                for ending in self._watched:
                    emit_condition = partial(self._emit_condition, ending, way, view, changes, is_fresh)
                    with out.code.working_on(ending.condition):
                        found.set(found.get() | self._emit_holds(ending, way, view, emit_condition))
        self._is_fresh.set(found.get())
        return found.get()

    def _emit_holds(self, ending: Ending, way: IrWay, view: View, emit_condition: Callable[[], Value]) -> Value:
        """A costly ending that is for one player is not judged for the others."""
        out = self._out
        if ending.player is None or not _is_costly(out.rules, ending):
            return turns.emit_holds(out, ending, way, view, emit_condition())
        holds = out.code.variable(FALSE)
        with out.code.when(out.seating.player(view).equals(ending.player)):
            holds.set(turns.emit_holds(out, ending, way, view, emit_condition()))
        return holds.get()

    def _emit_changes(self, way: IrWay) -> list[dict[n.Value, _Change]]:
        """For each view, how the inputs have changed for its player. They are kept for the next ply."""
        out = self._out
        seating = out.seating
        earlier = Seating(out.rules, out.code, self._turn.get())
        self._turn.set(seating.turn)
        changes: list[dict[n.Value, _Change]] = [{} for _ in seating.views]
        for node in dict.fromkeys(node for inputs in self._watched.values() for node in inputs):
            reader = next(ending for ending, inputs in self._watched.items() if node in inputs)
            with out.code.working_on(reader.condition):
                values = [out.value(node, way, IrScope(view)) for view in seating.views]
            kept = [self._make_variable(value) for value in values]
            old_values = [variable.get() for variable in kept]
            for view, (variable, value) in enumerate(zip(kept, values, strict=True)):
                before = earlier.select_by_view(seating.player(view), old_values)
                changes[view][node] = _Change(before, value, n.is_number(node))
                variable.set(value)
        return changes

    def _make_variable(self, example: Value) -> Variable:
        with self._out.code.fill_gap(self._start):
            return self._out.code.variable(example.coerce(0))

    def _emit_condition(
        self, ending: Ending, way: IrWay, view: View, changes: dict[n.Value, _Change], is_fresh: Value
    ) -> Value:
        """A site that was asked about before, and whose group is as it was, is not asked about again."""
        out, scope = self._out, IrScope(view)
        by_group = _as_question_of_groups(out.rules, ending.condition)
        if by_group is None:
            return out.value(ending.condition, way, scope)
        node, group, others = by_group
        changed = reduce(or_, (changes[each].before ^ changes[each].now for each in group.within if each in changes))
        among = group.emit_touched(out, changed, way, scope)
        if node.sites in changes:
            among |= ~changes[node.sites].before
        among = _may_help(changes, is_fresh, others).select(out.position.everywhere, among)
        wanted = out.value(node.sites, way, scope) & among
        return where.emit_one_by_one(out, node, wanted, way, scope, one_will_do=True).is_nonzero()


def _may_help(changes: dict[n.Value, _Change], is_fresh: Value, *inputs: Inputs) -> Value:
    return reduce(or_, (changes[node].may_help(sway) for each in inputs for node, sway in each.items()), is_fresh)


def _implies_another(rules: Rules, ending: Ending) -> bool:
    """Does another ending hold wherever this one does?"""
    parts = ending.condition.parts if isinstance(ending.condition, n.And) else ()
    return any(other.condition in parts and other.player in (None, ending.player) for other in rules.endings)


def _is_costly(rules: Rules, ending: Ending) -> bool:
    """A row in one word is found sooner than a branch could spare it."""
    costly = COSTLY if rules.board.words > 1 else (n.RepeatPath, n.Where, n.Total)
    return effects_of(rules).contains(ending.condition, *costly)


def _find_watched_inputs(rules: Rules, ending: Ending) -> Inputs | None:
    """The inputs of a costly ending, unless any player's move is likely to help it."""
    effects = effects_of(rules)
    inputs = find_inputs(rules, ending.condition) if _is_costly(rules, ending) else None
    if inputs is None or not any(n.Reads.VIEW in effects.reads(node) for node in inputs):
        return None
    for node, sway in inputs.items():
        is_shared = effects.contains(node, n.Enemy, n.Their) or n.Reads.VIEW not in effects.reads(node)
        if is_shared and n.Reads.PIECES in effects.reads(node) and (type(node), sway) != (n.Empty, Sway.HELPS):
            return None
    return inputs


@cache_per_game
def _as_question_of_groups(rules: Rules, condition: n.Value) -> _ByGroup | None:
    if not (isinstance(condition, n.Some) and isinstance(node := condition.sites, n.Where)):
        return None
    group = groups.find_group(rules, node.condition)
    if group is None or groups.as_union_test(rules, node):
        return None
    inputs = find_inputs(rules, condition) or {}
    are_known = all(each in inputs or effects_of(rules).is_constant(each) for each in (node.sites, *group.within))
    if not are_known or inputs.keys().isdisjoint(group.within):
        return None
    others = find_inputs(rules, node.condition, beside_groups=True)
    return None if others is None else _ByGroup(node, group, others)
