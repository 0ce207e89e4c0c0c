"""Gives each alternative of a tier the best move generator that is proved to suit it."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, set_of
from rulelang.native.codegen.proofs.arrivals import Arrivals, find_arrivals
from rulelang.native.codegen.proofs.bounds import most_ways
from rulelang.native.codegen.shared import find_shared
from rulelang.native.movegen import forks
from rulelang.native.movegen.alternatives import Alternative, hoist_guards, list_alternatives, merge_kinds
from rulelang.native.movegen.chain_plans import plan_chains
from rulelang.native.movegen.choices import PlaceChoice
from rulelang.native.movegen.composed import ChoiceGenerator, FollowedGenerator, ListGenerator, PartGenerator
from rulelang.native.movegen.generators import HopGenerator, MoveGenerator
from rulelang.native.movegen.heads import Head, are_apart
from rulelang.native.movegen.hop_plans import HopPlanner, PlannedHops
from rulelang.native.movegen.last_moves import plan_last_moves
from rulelang.native.movegen.part_plans import Unbounded, plan_choice, plan_part, plan_row
from rulelang.native.movegen.parts import NOTHING, Part
from rulelang.native.movegen.surroundings import Mover, Surroundings

_MOST_BRANCHES = 62  # of a tier, so that a set of them is one word
_MOST_LATER = 1 << 30  # indices for each thing that is counted, so that a total fits in a word


class Branch(NamedTuple):
    tier: n.Action  # of which it is a part
    head: Head
    around: Surroundings  # just after the head
    rest: Part  # the shared steps. Branches that have the same part have one copy of its code
    triggers: list[forks.Trigger]  # the rules that may have several ways after it
    rivals: int  # a set of the tier's branches

    @property
    def generator(self) -> MoveGenerator:
        return self.head.generator


class TierPlanner:
    def __init__(
        self, whole_turn: Surroundings, acting: Part | None, named: int, *, may_reject: bool, is_whole_turn: bool
    ) -> None:
        self._rules = whole_turn.rules
        self._whole_turn = whole_turn
        self._acting = acting
        self._named = named
        self._may_reject = may_reject
        self._is_whole_turn = is_whole_turn

    def plan(self, tier: n.Action) -> list[Branch]:
        alternatives = list_alternatives(self._rules, tier, self._named)
        by_shared = defaultdict(list)
        for alternative in alternatives:
            by_shared[alternative.shared].append(alternative)
        self._is_whole_turn &= len(by_shared) == 1
        planned = [pair for sharing in by_shared.values() for pair in self._plan_sharing(sharing)]
        most_later = max((head.generator.most_later() * rest.most for head, rest in planned), default=1)
        if len(planned) > _MOST_BRANCHES or most_later * (self._acting or NOTHING).most > _MOST_LATER:
            planned = [(self._list_ways(Alternative(steps=(tier,))), NOTHING)]
        branches = [self._make_branch(tier, index, planned) for index in range(len(planned))]
        if branches and all(branch.rivals for branch in branches) and (heads := self._plan_whole(tier, branches)):
            planned = [(head, NOTHING) for head in heads]
            return [self._make_branch(tier, index, planned) for index in range(len(planned))]
        return branches

    def _plan_whole(self, tier: n.Action, branches: list[Branch]) -> list[Head]:
        """Better heads for a tier whose branches may all have twins, if cutting it up has gained little."""
        are_listed = all(isinstance(each.generator, ListGenerator) and each.rest is NOTHING for each in branches)
        suits_rows = self._acting is None and (are_listed or self._rules.has_stacks)
        if suits_rows and (heads := plan_last_moves(tier, self._whole_turn)):
            return heads
        # A list calls the function of a shared move, whereas a part has its long code for stacks several times.
        has_shared = not find_shared(self._rules).isdisjoint(n.descendants(tier))
        if are_listed or (has_shared and self._rules.has_stacks):
            return [self._list_ways(Alternative(steps=(tier,)))]
        return []

    def _make_branch(self, tier: n.Action, index: int, planned: list[tuple[Head, Part]]) -> Branch:
        head, rest = planned[index]
        around = self._whole_turn.past(head.action).ahead_of(*head.alternative.shared)
        triggers = self._list_triggers(head) if self._acting else []
        is_distinct = head.is_distinct and rest.is_distinct
        is_distinct &= self._acting is None or not triggers or self._acting.is_distinct
        rivals = set_of(
            number
            for number, (other, _) in enumerate(planned)
            if not (is_distinct if number == index else are_apart(head, other, self._whole_turn))
        )
        return Branch(tier, head, around, rest, triggers, rivals)

    def _list_triggers(self, head: Head) -> list[forks.Trigger]:
        """They confine the mover to some sites only if it stays where a hop or a placement has brought it."""
        kinds = [head.placement.node.kind] if head.placement else head.alternative.kinds
        first = head.hop or head.placement
        if first is None:
            triggers = forks.list_triggers(self._rules, kinds, head.action, head.alternative.shared)
            return [forks.Trigger()] if triggers else []
        later = first.around.after[: -len(self._rules.rules)]
        step = head.placement.node if head.placement else n.Then(first.around.before)
        triggers = forks.list_triggers(self._rules, kinds, step, later)
        return [forks.Trigger()] if triggers and first.around.will_do(n.Does.MOVE_PIECE) else triggers

    def _plan_sharing(self, alternatives: list[Alternative]) -> list[tuple[Head, Part]]:
        """The heads of the alternatives that have the same shared steps, each with the part of those steps."""
        shared = alternatives[0].shared
        firsts = n.Either(tuple(each.write_all(self._rules) for each in merge_kinds(alternatives)))
        with suppress(Unbounded):
            rest = plan_row(shared, self._whole_turn.past(firsts))
            heads = self._plan_heads(alternatives)
            are_listed = all(isinstance(head.generator, ListGenerator) for head in heads)
            if self._may_reject or rest.most == 1 or not are_listed:
                return [(head, rest) for head in heads]
        return [(self._list_ways(Alternative(steps=(firsts, *shared))), NOTHING)]

    def _plan_heads(self, alternatives: list[Alternative]) -> list[Head]:
        heads = []
        left = list(dict.fromkeys(alternatives))
        for group in self._group_hops(left):
            with suppress(Unbounded):
                around, then = self._plan_after_hop(group)
                arrivals = _find_arrivals(self._rules, group) if around.needs_heading else None
                planner = HopPlanner(group, around, may_reject=self._may_reject)
                for planned in planner.plan(is_whole_turn=self._is_whole_turn and len(group) == len(alternatives)):
                    heads.append(self._make_hop_head(planned, then, arrivals))
                    left = [each for each in left if each not in planned.alternatives]
        others = merge_kinds(hoist_guards(self._rules, each) for each in left)
        return [*heads, *map(self._plan_other, others)]

    # ---- Alternatives that choose a piece and move it

    def _group_hops(self, alternatives: list[Alternative]) -> list[list[Alternative]]:
        """Those that one generator could serve. It has one set of named moves for each kind."""
        groups = defaultdict(list)
        names: dict[frozenset[Kind], dict[int, int]] = defaultdict(dict)  # each kind's sets, numbered
        for each in alternatives:
            if each.pieces is not None and each.steps and isinstance(each.steps[0], n.Travel | n.Go):
                number = names[each.kinds].setdefault(each.named, len(names[each.kinds]))
                may_fork = bool(
                    forks.list_triggers(self._rules, each.kinds, each.steps[0], each.steps[1:] + each.shared)
                )
                groups[each.prefix, each.pieces, each.steps[1:], number, may_fork].append(each)
        return list(groups.values())

    def _plan_after_hop(self, group: list[Alternative]) -> tuple[Surroundings, Part]:
        """The surroundings just after the first step, and the part of the alternatives' other steps."""
        later = group[0].steps[1:]
        chosen = self._whole_turn._replace(mover=Mover.CHOSEN)
        around = chosen.past(n.Either(tuple(each.steps[0] for each in group))).ahead_of(*group[0].shared)
        return around.ahead_of(*later), plan_row(later, around)

    def _make_hop_head(self, planned: PlannedHops, then: Part, arrivals: Arrivals | None = None) -> Head:
        alternatives, generator, hop = planned
        if arrivals:
            assert isinstance(generator, HopGenerator)
            generator = replace(generator, arrivals=arrivals)
        kinds = reduce(or_, (each.kinds for each in alternatives))
        first = alternatives[0]._replace(named=0, kinds=kinds)
        among = first.pieces
        if among is not None and hop.find_routes is None and len(kinds) < len(self._rules.kinds):
            among = n.Intersection(among, n.Union(tuple(map(n.OfKind, sorted(kinds)))))
        if then is not NOTHING:
            generator = FollowedGenerator(generator, hop.around, then)
        action = n.Either(tuple(each.write_choice(self._rules) for each in alternatives), span=first.steps[0].span)
        return Head(first, generator, action, hop.is_shown and then.is_distinct, among, hop)

    # ---- The others

    def _plan_other(self, alternative: Alternative) -> Head:
        for plan in self._plan_chains, self._plan_by_parts:
            with suppress(Unbounded):
                if head := plan(alternative):
                    return head
        return self._list_ways(alternative)

    def _plan_chains(self, alternative: Alternative) -> Head | None:
        if not alternative.steps:
            return None
        around, then = self._plan_after_hop([alternative])
        planned = None if around.needs_heading else plan_chains(alternative, around, self._named)
        return planned and self._make_hop_head(planned, then)

    def _plan_by_parts(self, alternative: Alternative) -> Head | None:
        """The first choice is counted, if it is among a set, and what follows is bounded."""
        action = alternative.write_choice(self._rules)
        first, *later = alternative.steps if alternative.steps and alternative.pieces is None else (action,)
        around = self._whole_turn.ahead_of(*later, *alternative.shared)
        chosen = plan_choice(first, around, is_first=True)
        part = chosen or plan_part(first, around)
        generator: MoveGenerator = ChoiceGenerator(chosen) if chosen else PartGenerator(part)
        if not (self._may_reject or generator.is_exact() or (part.most == 1 and not chosen)):
            return None
        then = plan_row(later, self._whole_turn.past(first).ahead_of(*alternative.shared))
        if then is not NOTHING:
            generator = FollowedGenerator(generator, around.past(first), then)
        placement = chosen.choice if chosen and isinstance(chosen.choice, PlaceChoice) else None
        return Head(alternative, generator, action, part.is_distinct and then.is_distinct, placement=placement)

    def _list_ways(self, alternative: Alternative) -> Head:
        action = alternative.write_choice(self._rules)
        around = self._whole_turn.past(action).ahead_of(*alternative.shared)
        if alternative.pieces is None:
            is_distinct = most_ways(self._rules, action, has_mover=False) <= 1
        else:
            is_distinct = around.keeps_origin and most_ways(self._rules, n.Then(alternative.steps), has_mover=True) <= 1
        return Head(alternative, ListGenerator(action), action, is_distinct)


def _find_arrivals(rules: Rules, hops: list[Alternative]) -> Arrivals:
    """A hop has only its ends, so it cannot be used unless those tell its heading."""
    paths = [step.path for each in hops if isinstance(step := each.steps[0], n.Travel)]
    arrivals = find_arrivals(rules, tuple(dict.fromkeys(paths))) if len(paths) == len(hops) else None
    if arrivals is None:
        raise Unbounded
    return arrivals
