"""Through what a costly value reads the position, and which changes of that can make it grow.

An *input* is a cheap part of the value that depends on nothing but the position and the view. A set
grows if it gains a member, a number if it rises, and a condition if it comes to hold. If no input
has grown that helps the value, and none has shrunk that hinders it, the value has not grown.
"""

from __future__ import annotations

from enum import Flag, auto
from typing import TypeAlias, cast

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen.proofs.predicates import COSTLY, cache_per_game
from rulelang.native.codegen.whole_sets import groups


class Sway(Flag):
    """What the growth of a part may do to the whole."""

    HELPS = auto()
    HINDERS = auto()
    EITHER = HELPS | HINDERS


Inputs: TypeAlias = dict[n.Value, Sway]

_OF_THE_POSITION = {n.Reads.VIEW, n.Reads.PIECES, n.Reads.STATE}
_OPPOSITE = {Sway.HELPS: Sway.HINDERS, Sway.HINDERS: Sway.HELPS, Sway.EITHER: Sway.EITHER}
_GROW_WITH_THEIR_PARTS = (
    *(n.PerPlayer, n.Union, n.Intersection, n.Where, n.Can, n.From, n.Count, n.Some, n.And, n.Or),
    *(n.Face, n.Onto, n.Join, n.EitherPath, n.Via),
)
_FOLLOW_FROM_THEIR_PARTS = (
    *(n.It, n.Variable, n.Relative, n.SaveIt, n.If, n.Extreme),
    *(n.Calculation, n.Total, n.Coordinate, n.Distance, n.Compare, n.ElsePath),
)


@cache_per_game
def find_inputs(rules: Rules, node: n.Node, *, beside_groups: bool = False) -> Inputs | None:
    """None if the value may read anything else. `beside_groups` leaves out those of the groups of its own `it`."""
    effects = effects_of(rules)
    if isinstance(node, n.Value):
        if effects.is_constant(node) and not effects.contains(node, *COSTLY):
            return {}
        if effects.reads(node).keys() <= _OF_THE_POSITION and not effects.contains(node, *COSTLY):
            return {node: Sway.HELPS}
        if beside_groups and groups.is_just_group(rules, node):
            return {}
    parts = _list_parts(node)
    if parts is None:
        return None
    plain = groups.list_plain_parts(node) if beside_groups and isinstance(node, n.Value) else None
    found: Inputs = {}
    for part, sway in parts:
        inputs = find_inputs(rules, part, beside_groups=part in (plain or ()))
        if inputs is None:
            return None
        for each, inner in inputs.items():
            through = {Sway.HELPS: inner, Sway.HINDERS: _OPPOSITE[inner], Sway.EITHER: Sway.EITHER}[sway]
            found[each] = found.get(each, through) | through
    return found


def _list_parts(node: n.Node) -> list[tuple[n.Node, Sway]] | None:
    """The parts of a node whose meaning follows from theirs, in one view. A path grows if it gains a match."""
    match node:
        case (
            n.Difference(more, less)
            | n.Arithmetic("-", more, less)
            | n.Compare(">=" | ">", more, less)
            | n.Compare("<=" | "<", less, more)
            | n.EndsIn(more, less, False)
        ):
            return [(more, Sway.HELPS), (less, Sway.HINDERS)]
        case n.Not():
            return [(node.condition, Sway.HINDERS)]
        case n.RepeatPath():
            counts = [cast(n.Node, count) for count in (node.least, node.most) if count]
            return [(node.body, Sway.HELPS), *((count, Sway.EITHER) for count in counts)]
        case n.Step(verb=None) | n.Arithmetic() | n.EndsIn():
            return [(part, Sway.HELPS) for part in node.children()]
    if isinstance(node, _GROW_WITH_THEIR_PARTS):
        return [(part, Sway.HELPS) for part in node.children()]
    return [(part, Sway.EITHER) for part in node.children()] if isinstance(node, _FOLLOW_FROM_THEIR_PARTS) else None
