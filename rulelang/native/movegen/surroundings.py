"""What is certain of a move around one of its parts: what may have run before, and what may still follow."""

from __future__ import annotations

from enum import Enum, auto
from math import inf
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.nodes import Does
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen.proofs.bounds import flows_of, most_changes
from rulelang.native.codegen.proofs.predicates import cache_per_game, may_read
from rulelang.passes.flow import may_be_skipped
from rulelang.passes.occupancy import Content, occupancy_of


class Mover(Enum):
    """Whether a way has had a mover since its start or its latest `release`, and how it got it."""

    NONE = auto()
    CHOSEN = auto()
    PLACED = auto()
    SOME = auto()  # chosen or placed
    UNKNOWN = auto()

    @property
    def is_present(self) -> bool:
        return self not in (Mover.NONE, Mover.UNKNOWN)


class Surroundings(NamedTuple):
    rules: Rules
    before: tuple[n.Action, ...]
    after: tuple[n.Action, ...]  # the rules are among these
    mover: Mover = Mover.NONE

    def past(self, *actions: n.Action) -> Surroundings:
        """The surroundings once these actions have run."""
        mover = _follow_mover(self.rules, n.Then(actions), self.mover)
        return self._replace(before=(*self.before, *actions), mover=mover)

    def ahead_of(self, *actions: n.Action) -> Surroundings:
        """The surroundings of a part that these actions follow."""
        return self._replace(after=(*actions, *self.after))

    def has_done(self, *effects: Does | type[n.Node]) -> bool:
        return any(effects_of(self.rules).does(action, *effects) for action in self.before)

    def will_do(self, *effects: Does | type[n.Node]) -> bool:
        return any(effects_of(self.rules).does(action, *effects) for action in self.after)

    @property
    def releases(self) -> bool:
        return self.has_done(Does.RELEASE) or self.will_do(Does.RELEASE)

    @property
    def keeps_origin(self) -> bool:
        """Is the origin of the present mover that of the whole move?"""
        return self.mover is Mover.CHOSEN and not self.releases

    @property
    def keeps_ends(self) -> bool:
        """And is its present site the move's destination?"""
        return self.keeps_origin and not self.will_do(Does.MOVE_PIECE)

    @property
    def may_fill(self) -> bool:
        """May a site that is empty now get a piece?"""
        return self.will_do(Does.MOVE_PIECE, Does.ADD_PIECE)

    @property
    def keeps_pieces(self) -> bool:
        """Will each site end with as many pieces as it has now?"""
        return not (self.may_fill or self.will_do(*CAPTURE))

    def spares(self, kind: Kind) -> bool:
        """Does a piece of this kind, which the player has just placed, stay on its site?"""
        if self.will_do(Does.MOVE_PIECE) or (self.will_do(n.TheirAction) and self.will_do(Does.FLIP)):
            return False
        content = Content.NEUTRAL if self.rules.kinds[kind].neutral else Content.OWN
        victims = occupancy_of(self.rules).victims
        return not any(content in victims(action) for action in self.after)

    @property
    def most_changes(self) -> float:
        """On how many more sites the owner of the piece can change. A taken piece may yet uncover another."""
        if self.rules.has_stacks and self.has_done(Does.TAKE):
            return inf
        return sum(most_changes(self.rules, action) for action in self.after)

    @property
    def _readers(self) -> list[n.Node]:
        return [*self.after, *(forbid.condition for forbid in self.rules.forbids), *self.rules.facts]

    @property
    def needs_heading(self) -> bool:
        """May anything later read the heading with which the mover has arrived?"""
        return may_read(self.rules, n.Relative) and any(_reads_heading(self.rules, node) for node in self._readers)

    @property
    def needs_landings(self) -> bool:
        return any(effects_of(self.rules).contains(node, n.Visited) for node in self._readers)


def _follow_mover(rules: Rules, action: n.Action, mover: Mover) -> Mover:
    """What is known of the mover after an action."""
    if isinstance(action, n.Then):
        for part in action.parts:
            mover = _follow_part(rules, part, mover)
        return mover
    parts = [part for part in action.children() if isinstance(part, n.Action)]
    match action:
        case n.Release():
            return Mover.NONE
        case n.Place() | n.Raise() | n.ByKind() | n.By():
            source = Mover.PLACED if isinstance(action, n.Place) else Mover.CHOSEN
            picked = {Mover.NONE: source, Mover.UNKNOWN: Mover.SOME}.get(mover, mover)
            if isinstance(action, n.By) and mover is not Mover.NONE:  # an earlier mover resumes
                return mover
            return _agree([_follow_part(rules, part, picked) for part in parts] or [picked])
        case n.Chain() | n.Repeat() | n.Each() | n.While():
            rounds = [mover]
            for _ in Mover:
                rounds.append(_follow_part(rules, action.body, rounds[-1]))
            return _agree(rounds if may_be_skipped(action) else rounds[1:])
        case n.Either() | n.Else() | n.Named() | n.Most() | n.TheirAction() | n.Choose() | n.ChooseNumber() | n.With():
            return _agree([_follow_part(rules, part, mover) for part in parts])
    return Mover.UNKNOWN


@cache_per_game
def _follow_part(rules: Rules, action: n.Action, mover: Mover) -> Mover:
    is_changed = effects_of(rules).does(action, Does.PICK_MOVER, Does.RELEASE)
    return _follow_mover(rules, action, mover) if is_changed else mover


def _agree(movers: list[Mover]) -> Mover:
    if len(set(movers)) == 1:
        return movers[0]
    return Mover.SOME if movers and all(mover.is_present for mover in movers) else Mover.UNKNOWN


@cache_per_game
def _reads_heading(rules: Rules, node: n.Node, *, has_turned: bool = False) -> bool:
    """May it read the mover's heading? Once a path `has_turned`, only an action that is tried on the way can."""
    if isinstance(node, n.Action):
        has_turned = False
    if isinstance(node, n.Relative | n.Step | n.Onto) and not has_turned:
        return True
    for part in node.children():
        if _reads_heading(rules, part, has_turned=has_turned):
            return True
        has_turned |= isinstance(node, n.Join) and flows_of(rules)[part].provides
    return False
