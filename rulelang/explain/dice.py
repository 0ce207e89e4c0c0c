"""The words for throws, and for a travel whose length the dice give."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rulelang.errors import Span
from rulelang.explain.question import Messages
from rulelang.explain.reach import ThrownReach
from rulelang.explain.reasons import Reason
from rulelang.explain.variables import Binding
from rulelang.explain.words import list_moves
from rulelang.interpreter.ways import Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.dice import Dice, probability_of
from rulelang.model.effects import Effects
from rulelang.model.phrases import _, verbatim
from rulelang.model.sites import NONE, Site, members, set_of
from rulelang.notation import move_finder, parts
from rulelang.text import join_words, quote


def reads_dice(effects: Effects, reader: n.Node, bindings: Sequence[Binding]) -> bool:
    """Does a node depend on a die, by itself or through a variable that was given one's number?"""
    if n.Reads.DICE in effects.reads(reader):
        return True
    for slot in effects.variables(reader):
        place = max((place for place, each in enumerate(bindings) if each.node.slot == slot), default=None)
        node = None if place is None else bindings[place].node
        if isinstance(node, n.With) and reads_dice(effects, node.value, bindings[:place]):
            return True
    return False


class DiceMessages(Messages):
    # ---- Throws

    def legal_throw(self, index: int) -> Reason:
        throws = self._question.moves.game.interpreter.list_throws(self._question.position)
        probability = probability_of(throws, index)
        shown = zip(self._rules.die_names, throws[index].roll, strict=True)
        faces = join_words(f"{quote(name)} shows {number}" for name, number in shown if number != NONE)
        spans = [dice.span for dice in self._list_due()]
        return self._cite(f"{faces}, with a probability of {probability}", *spans)

    def misthrown(self) -> Iterator[Reason]:
        """What is wrong, if a choice is typed where a throw is due, or a throw that the dice cannot give now."""
        question = self._question
        if not (fault := move_finder.find_chance_fault(question.moves, question.typed)):
            return
        due = self._list_due()
        spans = [dice.span for dice in due]
        count = sum(len(dice.names) for dice in due)
        if not question.typed.roll:
            message = _.ngettext(
                "the die must be thrown first, as in {throw}",
                "the dice must be thrown first, as in {throw}",
                count,
                throw=verbatim(question.moves.text(0)),
            )
            yield self._cite(message, *spans)
        elif question.position.roll:
            shown = self._words.describe_roll(question.position.roll)
            yield self._cite(_("the throw has been made already: {fact}", fact=shown), *spans)
        elif due:
            yield self._cite(fault, *self._find_blamed(due) or spans)
        if len(question.typed.roll) > count and not question.position.roll:
            yield from (self._not_thrown(dice) for dice in self._rules.dice if dice not in due)

    def _list_due(self) -> list[Dice]:
        thrown = self._question.moves.game.interpreter.find_dice(self._question.position)
        return [self._rules.dice[index] for index in members(thrown)]

    def _find_blamed(self, due: list[Dice]) -> list[Span]:
        """The first dice that cannot show their number, if there is a number for each."""
        each_die = [dice for dice in due for _ in dice.names]
        numbers = self._question.typed.roll
        pairs = zip(each_die, numbers, strict=True) if len(numbers) == len(each_die) else ()
        return [dice.span for dice, number in pairs if number not in dice.values][:1]

    def _not_thrown(self, dice: Dice) -> Reason:
        assert dice.condition
        position = self._question.position
        evidence = self._look(Way(position), Scope(position.turn))
        needed = evidence.find_deciding(dice.condition)
        text, nodes = evidence.explain_quoted(needed)
        names = f"{join_words(map(quote, dice.names))} {'is' if len(dice.names) == 1 else 'are'}"
        return self._cite(f"{names} thrown only if {self._name(needed)}, but {text}", dice.span, *nodes)

    # ---- Moves that use the throw

    def part_of_more(self) -> Reason | None:
        """The legal moves that have the typed parts and more, as when a die has been left unplayed."""
        question = self._question
        if not (question.position.roll and self._rules.uses(n.Release) and len(question.typed.hops) > 1):
            return None
        routes: list[tuple[Site, ...]] = [()]
        for hop in question.typed.hops:
            routes += [()] * hop.new_part
            routes[-1] += (hop.site,)
        indexed = zip(question.legal_indices, question.legal_moves, strict=True)
        longer = [
            index
            for index, move in indexed
            if Counter(routes) < Counter(map(parts.list_sites, parts.split(move.script)))
        ]
        texts = list_moves(question.moves, longer, "or", 3)
        return self._cite(_("that is only a part of a move, such as {moves}", moves=texts)) if longer else None

    def other_distance(
        self, travel: n.Travel, mover: Piece, goal: Site, way: Way, scope: Scope, move: n.Named | None
    ) -> Reason | None:
        """Where the throw takes the mover, or would if nothing stood in its way. That must not be the typed site."""
        run = self._question.run
        start = mover.route[-1]
        ends = set_of(done.mover.route[-1] for done in run.ways(travel, way, scope) if done.mover)
        ends = ends or set_of(spot.site for spot in ThrownReach(run, way, scope).find_ends(travel, start, mover.kind))
        if ends >> goal & 1 or not way.position.roll:
            return None
        fields = {"move": self._name_subject(travel, move), "site": self._sites[start]}
        goes = _("{move} has nowhere to go from {site}", **fields)
        if ends:
            goes = _("{move} can only go from {site} to {sites}", sites=self._words.list_sites(ends, "or"), **fields)
        message = _("{cause}, so {result}", cause=self._words.describe_roll(way.position.roll), result=goes)
        return self._cite(message, travel, move)
