"""Plans how a game's moves are counted and drawn without a list. A plan changes the speed, and never the moves.

A turn is a row of *tiers*, joined by `else`: the moves are those of the first tier that has a way.
A tier is cut into alternatives, and those get the best move generators that can be proved to suit
them, each regardless of the others. A *branch* is such a generator with what follows it. Two ways
with the same ends and result are one move, and are called *twins*. Branches that are not proved to
have none in common are *rivals*, and a branch may be its own.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen import turns
from rulelang.native.codegen.proofs.bounds import most_ways
from rulelang.native.codegen.proofs.predicates import cache_per_game, find_unknown_readers
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.composed import ListGenerator
from rulelang.native.movegen.heads import Head
from rulelang.native.movegen.part_plans import MOST_INDICES, Unbounded, is_sure, plan_part
from rulelang.native.movegen.parts import NOTHING, InARow, Part, Unblocked
from rulelang.native.movegen.surroundings import Surroundings
from rulelang.native.movegen.tier_plans import Branch, TierPlanner

_MOST_TRIED = 64  # indices for each thing that is counted
_MOST_TIERS = 5  # each has a copy of the code of the rules and the forbids


class MovePlan(NamedTuple):
    tiers: list[list[Branch]]
    rules: Part | None  # None if each has one way at most. It is `NOTHING` if the generators apply them
    around_rules: Surroundings  # just before they act

    @property
    def has_rivals(self) -> bool:
        return any(branch.rivals for tier in self.tiers for branch in tier)

    def may_give_up(self, *, for_sampling: bool = False) -> bool:
        generators = (branch.generator for tier in self.tiers for branch in tier)
        if for_sampling and any(map(self.is_sparse, self.tiers)):
            return True
        return any((each.for_sampling() if for_sampling else each).may_give_up() for each in generators)

    def is_sparse(self, tier: list[Branch]) -> bool:
        """May a tier's indices so far outnumber its ways, that to list those is quicker than to try them all?"""
        for_rules = self.rules.most if self.rules else 1
        return any(
            each.generator.most_later() * each.rest.most * (for_rules if each.triggers else 1) > _MOST_TRIED
            for each in tier
        )


@cache_per_game
def plan_moves(rules: Rules, named: int = 0) -> MovePlan | None:
    """The plan for normalised rules, whose ways are to tell which of a set of named moves they have run."""
    readers = (rules.turn, *rules.rules, *(forbid.condition for forbid in rules.forbids), *rules.facts)
    if any(effects_of(rules).contains(node, *find_unknown_readers(rules)) for node in readers):
        return None
    whole_turn = Surroundings(rules, (), turns.list_attempts(rules))
    around_rules = whole_turn.past(rules.turn)
    try:
        acting = _plan_rules(around_rules)
    except Unbounded:
        return _plan_listing(rules)
    tiers = list(_list_tiers(rules, rules.turn))
    if len(tiers) > _MOST_TIERS:
        tiers[_MOST_TIERS - 1 :] = [n.Else(tuple(tiers[_MOST_TIERS - 1 :]))]
    planned = []
    for number, tier in enumerate(tiers, 1):
        # To find that a tier has no way, all its indices must be tried. That is seldom needed before a mere `pass`.
        may_reject = all(most_ways(rules, later, has_mover=False) <= 1 for later in tiers[number:])
        planner = TierPlanner(whole_turn, acting, named, may_reject=may_reject, is_whole_turn=len(tiers) == 1)
        planned.append(planner.plan(tier))
    return MovePlan(planned, acting, around_rules)


def _plan_listing(rules: Rules) -> MovePlan:
    """For rules whose ways have no bound: they act on every way. Still, only the move that is drawn is judged."""
    whole = n.Then((rules.turn, *turns.list_attempts(rules)), span=rules.turn.span)
    around = Surroundings(rules, (), ()).past(whole)
    head = Head(Alternative(steps=(whole,)), ListGenerator(rules.turn, applies_rules=True), whole, is_distinct=False)
    return MovePlan([[Branch(rules.turn, head, around, NOTHING, triggers=[], rivals=1)]], NOTHING, around)


def _plan_rules(around: Surroundings) -> Part | None:
    attempts = around.after
    parts, arounds = [], []
    for index, attempt in enumerate(attempts):
        parts.append(Unblocked(plan_part(attempt, around._replace(after=attempts[index + 1 :]))))
        arounds.append(around._replace(after=attempts[index:]))
        around = around.past(attempt)
    if all(part.most == 1 for part in parts):
        return None
    acting = InARow([*parts], arounds)
    if acting.most > MOST_INDICES:
        raise Unbounded
    return acting


def _list_tiers(rules: Rules, action: n.Action) -> Iterator[n.Action]:
    """A name goes with each of the tiers in its body, and so do steps around them that always have one way."""
    match action:
        case n.Else():
            for part in action.parts:
                tiers = list(_list_tiers(rules, part))
                yield from tiers if len(tiers) > 1 else [part]  # which stays the node that other parts share
        case n.Named():
            for tier in _list_tiers(rules, action.body):
                yield n.Named(action.move, tier, action.labels, span=action.span)
        case n.Then(parts=(first, *rest)) if all(is_sure(rules, step) for step in rest):
            yield from (n.Then((tier, *rest), span=action.span) for tier in _list_tiers(rules, first))
        case n.Then(parts=(n.Require() | n.SetMark() | n.SetCounter() as first, *rest)):
            yield from (n.Then((first, tier), span=action.span) for tier in _list_tiers(rules, n.Then(tuple(rest))))
        case _:
            yield action
