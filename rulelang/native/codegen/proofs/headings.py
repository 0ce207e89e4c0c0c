"""What directions mean, and what a set that reads the heading means, once a heading is known while compiling."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import Any, cast

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.sets import combine_sets
from rulelang.model.sites import Heading, Headings
from rulelang.native.codegen.proofs.predicates import cache_per_game, mentions
from rulelang.passes.normalise import normalise_node


class _Unknown(Exception):
    pass


@cache_per_game
def find_headings(rules: Rules, node: n.Value, heading: Heading, player: Player) -> Headings | None:
    """What some directions mean for a player with this heading, unless that depends on the position."""
    match node:
        case n.DirectionSet():
            return node.headings
        case n.Relative():
            return rules.board.turned(heading, node.eighths)
        case n.PerPlayer():
            return find_headings(rules, node.values[player], heading, player)
        case n.Their() if n.Reads.OUT not in effects_of(rules).reads(node):
            found = [find_headings(rules, node.value, heading, other) for other in rules.opponents(player)]
            return None if None in found else reduce(or_, cast(list[Headings], found))
        case n.Union() | n.Intersection() | n.Difference():
            found = [find_headings(rules, cast(n.Value, part), heading, player) for part in node.children()]
            return None if None in found else combine_sets(node, cast(list[Headings], found))
    return None


@cache_per_game
def fix_heading(rules: Rules, node: n.Value, heading: Heading) -> n.Value | None:
    """A value that means, whatever the heading is, what this one means with a certain heading. None if not found."""
    try:
        return normalise_node(rules, _fix(rules, node, heading)) if mentions(rules, node, n.Reads.HEADING) else node
    except _Unknown:
        return None


@cache_per_game
def _fix(rules: Rules, item: Any, heading: Heading) -> Any:
    if isinstance(item, tuple):
        return tuple(_fix(rules, each, heading) for each in item)
    if not isinstance(item, n.Node) or not mentions(rules, item, n.Reads.HEADING):
        return item
    match item:
        case n.Relative():
            return n.DirectionSet(rules.board.turned(heading, item.eighths))
        case n.Join((n.Face() as face, *rest)):  # the rest has the cursor's heading
            return n.Join((_fix(rules, face, heading), *rest))
        case _ if isinstance(item, n.Value | n.Face | n.EitherPath | n.EndsIn):
            return type(item)(*(_fix(rules, part, heading) for _, part in item.arguments()))
    raise _Unknown
