"""The words for a move that a sowing, `carry`, `put`, `raise` or the height of a stack does not allow."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.explain.question import Messages
from rulelang.explain.reasons import Reason
from rulelang.explain.trials import Overflow, find_overflow
from rulelang.explain.words import GameWords, list_moves
from rulelang.interpreter.ways import Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.phrases import _, with_english
from rulelang.model.players import NEUTRAL
from rulelang.model.sites import NONE, Site
from rulelang.text import counted


class Sowing(NamedTuple):
    """What the mover has sown since it last moved in any other way."""

    node: n.Action
    start: Site
    end: Site = NONE
    typed_end: Site = NONE


def name_last_seed(words: GameWords, start: Site, way: Way) -> str:
    """As "the last Seed from c1". It is the piece that was on top there."""
    kind = way.position.kind_at(start)
    is_sure = kind != NONE and (len(words.rules.kinds) == 1 or bool(way.mover and way.mover.kind == kind))
    phrase = _("the last piece from {site}", site=words.sites[start])
    if is_sure:
        return with_english(f"the last {words.rules.kinds[kind].name} from {words.sites[start]}", phrase)
    return phrase


class StackMessages(Messages):
    # ---- Sowing

    def nothing_to_sow(self, node: n.By, site: Site, way: Way) -> Reason:
        content = self._describe_site(site, way)
        return self._cite(_("{cause}, so there is nothing to sow", cause=content.text), content, node)

    def other_end(self, sowing: Sowing) -> Reason:
        question = self._question
        seed = name_last_seed(self._words, sowing.start, Way(question.position))
        fields = {"seed": seed, "end": self._sites[sowing.end], "goal": self._sites[sowing.typed_end]}
        legal = [index for index in question.legal_indices if question.moves.origin(index) == sowing.start]
        if {question.moves.engine_move(index).destination for index in legal} == {sowing.end}:
            return self._cite(_("{seed} lands on {end}, not on {goal}", **fields), sowing.node)
        message = _("{seed} would land on {end}, not on {goal}", **fields)
        if legal:
            message = _("{fact}; there is {moves}", fact=message, moves=list_moves(question.moves, legal, "and", 5))
        return self._cite(message, sowing.node)

    # ---- Heights

    def too_tall(self, node: n.Action, overflow: Overflow, move: n.Named | None) -> Reason:
        return self._cite(self._words.describe_overflow(*overflow), node, move)

    def cannot_lift(self, node: n.Travel | n.Go, mover: Piece, way: Way, move: n.Named | None) -> Reason:
        """The stack has lost pieces since the `carry`."""
        site = mover.route[-1]
        content = self._describe_content(site, way)
        message = f"{counted(mover.carried, 'piece')} must be lifted, but {self._sites[site]} {content.text}"
        return self._cite(message, content, node, move)

    def cannot_carry(self, node: n.Carry, mover: Piece, way: Way, scope: Scope, move: n.Named | None) -> Reason:
        number = self._look(way, scope).value(node.number)
        lifts = f"{self._name(node)} would lift {counted(number, 'piece')}"
        if number < 1:
            return self._cite(f"{lifts}, and must lift at least one", node, move)
        content = self._describe_content(mover.route[-1], way)
        return self._cite(f"{lifts}, but {self._sites[mover.route[-1]]} {content.text}", content, node, move)

    # ---- `put` and `raise`

    def cannot_put(self, node: n.Put | n.PutUnder, way: Way, scope: Scope, move: n.Named | None) -> Reason:
        unfinished = f"{self._name_subject(node, move)} cannot be finished, as"
        if not way.notes.loose:
            return self._cite(f"{unfinished} there is no captured piece for {self._name(node)} to put", node, move)
        if overflow := find_overflow(self._question.run, node, way, scope):
            return self._cite(f"{unfinished} {self._words.describe_overflow(*overflow)}", node, move)
        assert isinstance(node, n.Put)
        views = (scope if owner == NEUTRAL else scope._replace(player=owner) for owner, _ in way.notes.loose)
        view = next(view for view in views if not self._look(way, view).value(node.sites))
        some = n.Some(node.sites, span=node.sites.span)
        found = self._find_dated(lambda then: self._look(then, view).explain_condition(some), way)
        return self._cite(f"{unfinished} {found.text}", node, found, move)

    def nothing_to_raise(self, node: n.Raise, site: Site, way: Way, scope: Scope, move: n.Named | None) -> Reason:
        content = self._describe_content(site, way)
        name = self._look(way, scope).name(node) if scope.player != way.position.turn else self._name(node)
        return self._cite(f"{self._sites[site]} {content.text}, so {name} finds no piece there", content, node, move)

    # ---- A first site alone

    def nowhere_to_go(
        self, node: n.Travel, mover: Piece, way: Way, scope: Scope, move: n.Named | None, by_dice: bool
    ) -> Reason:
        site = self._sites[mover.route[-1]]
        message = _("{move} has nowhere to go from {site}", move=self._name_subject(node, move), site=site)
        if by_dice and way.position.roll:
            message = _("{first}, and {last}", first=self._words.describe_roll(way.position.roll), last=message)
        found = self._add_obstacle(message, node, way, scope)
        return self._cite(found.text, node, found, move)
