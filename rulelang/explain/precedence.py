"""The words for a move that gives way to others. Each move that they name is a legal one."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from rulelang.errors import LimitError
from rulelang.explain.question import Messages
from rulelang.explain.reasons import Reason
from rulelang.interpreter.observer import ObservedRun, Observer
from rulelang.interpreter.turns import Interpreter, finish_and_settle
from rulelang.interpreter.ways import Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE
from rulelang.model.phrases import _, join, join_list, verbatim
from rulelang.model.sites import Sites, set_of

_EXAMPLES = 3


class PrecedenceMessages(Messages):
    def comes_first(self, node: n.Else, part: n.Action, way: Way, scope: Scope) -> Reason:
        """`part` has a way, so the later parts of an `else` are not tried."""
        later = node.parts[node.parts.index(part) + 1 :]
        if isinstance(later[0], n.Then) and not later[0].parts:  # this is a `try`
            message = _("{move} is possible, so it cannot be left out", move=self._name(part))
        elif way.mover is None and not self._any_captures(n.descendants(*later)) and self._all_moves_capture(1):
            message = _("a capture comes first")
        else:
            message = _("{move} comes first", move=self._name(part))
        if rivals := self._find_moves_through(part, (way, scope)):
            message = join(": ", message, _list_examples(rivals))
        elif self._find_moves_through(part, None) == set():
            # `else` chooses before the rest of the move is judged.
            message = _("{fact}, although no legal move comes of it", fact=message)
        return self._cite(message, node)

    def path_first(self, node: n.ElsePath, part: n.Path, ends: Sites) -> Reason:
        sites = self._words.list_sites(ends, "or")
        return self._cite(_("{move} comes first: it leads to {sites}", move=self._name(part), sites=sites), node)

    def unfinished(self, node: n.Chain, way: Way, further: list[Way]) -> Reason:
        mover = way.living_mover
        could = _("the move could go on")
        ends = set_of(rival.mover.route[-1] for rival in further if rival.mover)
        if mover and ends & ~(1 << mover.route[-1]):
            sites = self._words.list_sites(ends, "or")
            could = _("{site} could go on to {sites}", site=self._sites[mover.route[-1]], sites=sites)
        return self._cite(_("{fact}, and {chain} must be finished", fact=could, chain=self._name(node)), node)

    def taken_on(self, node: n.Action, mover: Piece, way: Way, scope: Scope, move: n.Named | None) -> Reason | None:
        """The text ends where `node` moves the piece on. None if no legal move is known to do so."""
        if not (longer := self._find_moves_through(node, (way, scope))):
            return None
        message = _(
            "{move} takes the piece on from {site}, so the whole move is {moves}",
            move=self._name(move),
            site=self._sites[mover.route[-1]],
            moves=_list_examples(longer),
        )
        return self._cite(message, node, move)

    def not_most(self, node: n.Most, start: Way, way: Way, best: Way | None, scope: Scope) -> Reason:
        """`best` is None if there were too many ways to look through."""
        if best is None:
            return self._cite(f"only the best ways of {self._name(node)} count", node)
        value = self._question.run.value
        scores = [(key, value(key, way, scope), value(key, best, scope)) for key in node.keys]
        key, score, best_score = next((key, here, there) for key, here, there in scores if here != there)
        rivals = self._find_moves_through(node, (start, scope))
        counts_captures = key is node.keys[0] and isinstance(key, n.Taken) and not self._may_capture_outside(node)
        if counts_captures and rivals and self._all_moves_capture(best_score):
            message = _(
                "a move must capture the most: this one captures {number}, and {moves} captures {best}",
                number=score,
                moves=_list_examples(rivals),
                best=best_score,
            )
            return self._cite(message, node)
        rival = _("can be {best}", best=best_score)
        if rivals:
            rival = _("{best} after {moves}", best=best_score, moves=_list_examples(rivals))
        message = _(
            "{name} must be as great as it can be: it is {number}, and {rival}",
            name=self._name(key),
            number=score,
            rival=rival,
        )
        return self._cite(message, node)

    def _all_moves_capture(self, least: int) -> bool:
        return all(move.captured.bit_count() >= least for move in self._question.legal_moves)

    def _may_capture_outside(self, node: n.Most) -> bool:
        """May a move capture anything that this `most` does not count?"""
        uncounted = set(n.descendants(self._rules.turn)) - set(n.descendants(node))
        return self._any_captures(uncounted.union(n.descendants(*self._rules.rules)))

    def _any_captures(self, nodes: Iterable[n.Node]) -> bool:
        """Does any of these nodes capture by itself, rather than by one of its parts?"""
        return any(self._question.effects.does(node, effect) is node for node in nodes for effect in CAPTURE)

    def _find_moves_through(self, node: n.Action, start: tuple[Way, Scope] | None) -> set[str] | None:
        """The first legal moves that run a node from a point, or None if the work runs out."""
        moves = self._question.moves
        interpreter = Interpreter(self._rules, observer=_PassageObserver(node, start), work=4 * self._question.work)
        found = set()
        with suppress(LimitError):
            ways = (way for way in interpreter.ways(moves.position) if way.notes.observed)
            for move in (finish_and_settle(self._rules, way) for way in ways):
                alike = self._question.keep_legal(moves.between(move.origin, move.destination))
                found |= {moves.text(index) for index in alike if moves.engine_move(index).identity == move.identity}
                if len(found) > _EXAMPLES:
                    break
            return found
        return found or None


@dataclass
class _PassageObserver(Observer):
    """Flags each way that runs a node from one point of the move, or with None from any."""

    node: n.Action
    start: tuple[Way, Scope] | None
    sees_every_node = False

    def ways(self, run: ObservedRun, node: n.Action, way: Way, scope: Scope) -> Iterable[Way]:
        if node is self.node and (self.start is None or _locate(way, scope) == _locate(*self.start)):
            way = way.with_notes(observed=True)
        return super().ways(run, node, way, scope)


def _locate(way: Way, scope: Scope) -> object:
    """The point of a move at which a way is. Ways are merged, so only the route's ends count."""
    ends = way.mover and (way.mover.route[0], way.mover.route[-1])
    return way.position, way.notes._replace(observed=None), ends, scope


def _list_examples(texts: set[str]) -> str:
    examples = [verbatim(text) for text in sorted(texts)[:_EXAMPLES]]
    if len(texts) > _EXAMPLES:
        examples.append(_.pgettext("move", "another"))
    return join_list(examples, "or")
