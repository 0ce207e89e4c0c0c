"""The values of variables and arguments, which a sentence gives so that it is about one way of a move.

A sentence ends in a bracket such as "(within `slide(north)`, with `n` = 2)". It has the calls that are running, and
the variables on which the sentence depends.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rulelang.explain.reasons import Reason, cite_also, is_dated, phrase_of, reword
from rulelang.explain.translation import quote_name
from rulelang.explain.words import GameWords
from rulelang.interpreter.run import Run
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.phrases import _, add_bracket, join, join_list
from rulelang.model.rewritten import is_parameter
from rulelang.passes.walkers import Naming


class Binding(NamedTuple):
    """The value that a `choose`, a `with`, an `each` or a call has given to a variable."""

    node: Naming
    value: int
    is_guess: bool  # does it come of a choice that the text does not show?


def sort_of(node: n.Value | Naming) -> n.Sort:
    """The type of a value, or of the variable that an action names."""
    match node:
        case n.Variable() | n.Choose():
            return node.sort
        case n.ChooseNumber():
            return "number"
        case n.DirectionSet() | n.Relative():
            return "directions"
        case n.If(then=part) | n.Let(body=part) | n.SaveIt(body=part) | n.Their(value=part) | n.With(value=part):
            return sort_of(part)
        case n.PerPlayer(values=parts) | n.Union(parts=parts):
            return sort_of(parts[0])
        case n.Intersection(left=part) | n.Difference(left=part):
            return sort_of(part)
    if isinstance(node, n.Condition):
        return "condition"
    return "number" if n.is_number(node) else "sites"


def write_values(words: GameWords, values: Iterable[tuple[str, n.Sort, int]]) -> str:
    """As "with `d` = north, `n` = 2", or "" for no value."""
    pairs = [join(" = ", quote_name(name), words.write_value(sort, value)) for name, sort, value in values]
    return _.pgettext("value", "with {values}", values=join(", ", *pairs)) if pairs else ""


def write_arguments(run: Run, words: GameWords, node: n.Node, way: Way, scope: Scope) -> str:
    """The values of the parameters that a node's name shows, for a bracket to follow it."""
    rules = run.rules
    if node.span is None or is_parameter(rules, node) or not any(each.parameters for each in rules.index.symbols):
        return ""
    effects = effects_of(rules)
    shown = _list_quoted(words.name(node))
    bound = dict(scope.variables)
    values: dict[str, tuple[str, n.Sort, int]] = {}

    def visit(part: n.Node, may_differ: frozenset[n.Reads]) -> None:
        """`may_differ` has what need not be the same at this part as it is at the node."""
        if not (isinstance(part, n.Let) and is_parameter(rules, part)):
            for child in part.children():
                if effects.contains(child, n.Let):
                    visit(child, may_differ | _list_changed(part))
            return
        is_shown = part.name in shown and node.span and part.span and node.span.holds(part.span)
        if is_shown and may_differ.isdisjoint(effects.reads(part)) and effects.variables(part).keys() <= bound.keys():
            values.setdefault(part.name, (part.name, sort_of(part), run.value(part, way, scope)))

    visit(node, frozenset())
    return write_values(words, values.values())


def _list_changed(node: n.Node) -> frozenset[n.Reads]:
    """What a node may change for its parts."""
    if isinstance(node, n.Their | n.TheirAction | n.Attribute):
        return frozenset([n.Reads.VIEW])
    if isinstance(node, n.Where | n.Total):
        return frozenset([n.Reads.IT])
    if isinstance(node, n.SaveIt):
        return frozenset([n.Reads.VARIABLE])
    return frozenset() if isinstance(node, n.Value) else frozenset(n.Reads) - {n.Reads.VIEW}


def qualify(
    words: GameWords, reason: Reason, calls: Iterable[n.Node], bindings: Sequence[Binding], test: n.Node | None
) -> Reason:
    """The reason with its bracket. `test` is the node that has refused, unless the reason holds whatever it reads."""
    message = phrase_of(reason)
    if "`" not in message and not is_dated(reason):  # it speaks only of the board
        return reason
    names = [name for name in dict.fromkeys(map(words.name, calls)) if name not in message]
    told = dict(_select_variables(words, reason, bindings, test))
    values = [
        (name, sort_of(binding.node), binding.value)
        for name, binding in told.items()
        if not re.search(rf"`{re.escape(name)}` (is |\()?{binding.value}\b", message)
    ]
    clauses = [_("within {calls}", calls=join_list(names)) if names else "", write_values(words, values)]
    if any(clauses):
        reason = reword(reason, add_bracket(message, join(", ", *clauses)))
    return cite_also(reason, (binding.node.span for binding in told.values() if binding.is_guess))


def _select_variables(
    words: GameWords, reason: Reason, bindings: Sequence[Binding], test: n.Node | None
) -> Iterator[tuple[str, Binding]]:
    """The variables that the message names, and those that may have led to it. Of two namesakes the later counts."""
    quoted = _list_quoted(reason.message)
    read: Mapping[n.Slot, n.Variable] = effects_of(words.rules).variables(test) if test else {}
    parts = list(n.descendants(test)) if test else []
    hidden = {part.name for part in parts if isinstance(part, n.Let) and is_parameter(words.rules, part)}
    follows_choices = bool(test and (read or is_dated(reason)))
    for binding in bindings:
        name = binding.node.name
        is_cause = follows_choices and not isinstance(binding.node, n.With)
        if name not in hidden and (name in quoted or is_cause):
            yield name, binding
    # Within a call, a variable goes by the name of its parameter.
    by_slot = {binding.node.slot: binding for binding in bindings}
    uses = {(part.name, part.slot) for part in parts if isinstance(part, n.Variable) and part.name in quoted}
    for name, slot in sorted(uses):
        if slot in read and slot in by_slot and sum(name == other for other, _ in uses) == 1:
            yield name, by_slot[slot]


def _list_quoted(text: str) -> set[str]:
    """The words of the rule text that a sentence quotes."""
    return set(re.findall(r"\w+", " ".join(text.split("`")[1::2])))
