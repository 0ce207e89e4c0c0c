"""What can be worked out while compiling: constant values, and the cases of a `choose` among fixed members."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import members
from rulelang.native.codegen.proofs.predicates import COSTLY, cache_per_game
from rulelang.passes.constants import Constants
from rulelang.passes.normalise import substitute


@cache_per_game
def find_constant(rules: Rules, node: n.Value) -> tuple[int, ...] | None:
    """For each player, a value that is the same in every position, unless it takes too long to work out."""
    return rules.derive(_start_constants).if_constant(node)


def _start_constants(rules: Rules) -> Constants:
    constants = Constants(len(rules.players))
    constants.use(rules.board, effects_of(rules))
    return constants


@cache_per_game
def find_plain_constant(rules: Rules, node: n.Value) -> tuple[int, ...] | None:
    """It has a budget of its own, since a game's plan must not depend on what has been compiled before."""
    return None if effects_of(rules).contains(node, *COSTLY) else _start_constants(rules).if_constant(node)


def _find_integer(rules: Rules, node: n.Value) -> int | None:
    views = find_plain_constant(rules, node)
    return views[0] if views and len(set(views)) == 1 else None


@cache_per_game
def list_cases(rules: Rules, node: n.Choose | n.ChooseNumber, most: int) -> list[n.Action] | None:
    """The body with each member written in place of the variable, if the members are fixed and at most so many."""
    values = _list_directions(rules, node) if isinstance(node, n.Choose) else _list_numbers(rules, node, most)
    if not values or len(values) > most:
        return None
    cases = [case for value in values if (case := substitute(rules, node.body, node.slot, value))]
    return cases if len(cases) == len(values) else None


def _list_numbers(rules: Rules, node: n.ChooseNumber, most: int) -> list[n.Value] | None:
    first = _find_integer(rules, node.least)
    last = _find_integer(rules, node.most)
    if first is None or last is None or last - first >= most:
        return None
    return [n.Integer(number) for number in range(first, last + 1)]


def _list_directions(rules: Rules, node: n.Choose) -> list[n.Value] | None:
    views = find_plain_constant(rules, node.choices) if node.sort == "directions" else None
    if views is None:
        return None
    by_player = [[n.DirectionSet(1 << heading) for heading in members(headings)] for headings in views]
    if len(set(map(len, by_player))) > 1:
        return None
    return [n.PerPlayer(directions) for directions in zip(*by_player, strict=True)]
