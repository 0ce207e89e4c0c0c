"""On which sites the stacks can grow."""

from __future__ import annotations

from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.proofs.folding import find_plain_constant
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game


class Gains(NamedTuple):
    """After one way, a stack is taller than before only on these sites, and on so many others."""

    sites: Sites = 0
    others: float = 0


@cache_per_game
def find_gains(rules: Rules, actions: tuple[n.Action, ...]) -> Gains:
    """For some actions, one after another."""
    each = [_find_for_one(rules, action) for action in actions]
    return Gains(reduce(or_, (gains.sites for gains in each), 0), sum(gains.others for gains in each))


def _find_for_one(rules: Rules, action: n.Action) -> Gains:
    if not effects_of(rules).does(action, n.Does.MOVE_PIECE, n.Does.ADD_PIECE):
        return Gains()
    parts = tuple(part for part in action.children() if isinstance(part, n.Action))
    together = find_gains(rules, parts)
    match action:
        case n.Put() if by_player := find_plain_constant(rules, action.sites):
            return Gains(reduce(or_, by_player))
        case n.Put():  # a site for each owner
            return Gains(others=len(rules.owners))
        case n.Travel() | n.Go() | n.Place() | n.PutUnder():
            return Gains(others=1)
        case n.Then() | n.Named() | n.With() | n.Most() | n.Choose() | n.ChooseNumber() | n.TheirAction() | n.By():
            return together
        case n.Either() | n.Else() | n.ByKind():
            return together._replace(others=max(find_gains(rules, (part,)).others for part in parts))
        case n.Repeat() if (rounds := as_integer(action.most)) is not None:
            return together._replace(others=together.others * max(rounds, 1))
    return Gains(others=inf)
