"""The words for a move that a `forbid` on the history strikes out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rulelang.errors import LimitError
from rulelang.explain.evidence import Clause, Evidence
from rulelang.explain.question import MoveQuestion, Past
from rulelang.explain.reasons import Reason
from rulelang.explain.words import GameWords, join_few
from rulelang.interpreter.run import Run
from rulelang.interpreter.turns import Interpreter, finish_and_settle
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.history import Historian
from rulelang.model.phrases import _, game_reason, with_english
from rulelang.model.rewritten import find_fact
from rulelang.notation.move_list import MoveList

_MOST_TIMES = 3  # earlier positions that are named


def explain_struck(question: MoveQuestion, index: int) -> Reason:
    """The forbid that holds of a move, with its counts and the earlier moves that they count."""
    moves = question.moves
    rules = question.rules
    history, struck = question.past
    forbid = struck[index]
    after, resets = moves.step(index)
    run = Run(rules, question.work)
    run.history_counts = rules.derive(Historian).after(history, moves.packed, index, after, resets).history_counts
    maker = question.position.turn
    result = Way(moves.game.layout.unpack(after))
    evidence = _PastEvidence(run, question.words, result, Scope(maker), maker, _list_ways(question, index))
    message = _('the move is forbidden ("{reason}")', reason=game_reason(forbid.reason))
    try:
        text, nodes = evidence.explain_condition(forbid.condition)
    except LimitError:
        return question.words.cite(message, forbid.span)
    clauses = [f"{message}: after it, {text}", *_describe_repeats(question, forbid.condition, text, after)]
    return question.words.cite(with_english("; ".join(clauses), message), forbid.span, *reversed(nodes))


def explain_all_struck(words: GameWords, past: Past, is_from_start: bool) -> Iterator[Reason]:
    """The forbids that leave a player no move. `is_from_start` says if the history goes back to the game's start."""
    forbids = [forbid for forbid in words.rules.history_forbids if forbid in past.struck.values()]
    spans = [forbid.span for forbid in forbids]
    names = join_few(dict.fromkeys(_('"{reason}"', reason=game_reason(forbid.reason)) for forbid in forbids), "or")
    yield words.cite(_("given the history, every move is forbidden ({reasons})", reasons=names), *spans)
    if not is_from_start:
        number = past.history.history_counts.moves + 1
        message = _(
            "a position that is read from text starts with no history, so the next move counts as move {number}",
            number=number,
        )
        yield words.cite(message, spans[0])


def _list_ways(question: MoveQuestion, index: int) -> list[Way]:
    """As many ways of a move as the work allows, if a forbid asks about them."""
    identity = question.moves.engine_move(index).identity
    found: list[Way] = []
    if question.rules.facts:
        with suppress(LimitError):
            for way in Interpreter(question.rules, work=question.work).ways(question.position):
                if finish_and_settle(question.rules, way).identity == identity:
                    found.append(way)
    return found


@dataclass(frozen=True)
class _PastEvidence(Evidence):
    """The history only knows whether a test of the mover or its captures held. A way of the move shows why."""

    ways_of_move: Sequence[Way]

    def explain_condition(self, node: n.Value) -> Clause:
        rules = self.run.rules
        holds = bool(self.value(node))
        if fact := find_fact(rules, node):
            views = (replace(self, way=way) for way in self.ways_of_move)
            view = next((view for view in views if bool(view.value(fact)) == holds), None)
            return view.explain_condition(fact) if view else self.state_truth(node)
        if isinstance(node, n.And) and holds:  # that a move has a mover goes without saying
            parts = tuple(part for part in node.parts if not _is_bare_mover(find_fact(rules, part)))
            node = replace(node, parts=parts or node.parts)
        return super().explain_condition(node)


def _is_bare_mover(fact: n.Value | None) -> bool:
    return isinstance(fact, n.Some) and isinstance(fact.sites, n.Mover)


def _describe_repeats(question: MoveQuestion, condition: n.Value, said: str, after: bytes) -> Iterator[str]:
    """When the position has occurred before, for each count of that which the sentence gives."""
    effects = question.effects
    numbers = [
        side
        for node in n.descendants(condition)
        if isinstance(node, n.Compare)
        for side in (node.left, node.right)
        if question.words.name(side) in said
    ]

    def is_counted(sort: type[n.Node]) -> bool:
        return any(effects.contains(number, sort) for number in numbers)

    if is_counted(n.Occurrences) and (times := _list_times(question, lambda packed: packed == after)):
        yield f"the position was the same {times}"
    if is_counted(n.PieceOccurrences):
        pieces_in = question.moves.game.layout.pieces_in
        if times := _list_times(question, lambda packed: pieces_in(packed) == pieces_in(after)):
            yield f"the pieces stood like that {times}"


def _list_times(question: MoveQuestion, is_alike: Callable[[bytes], bool]) -> str:
    """As "at the start and after move 4 (c3-c2)". Each player's turn counts as a move."""
    moves = question.moves
    layout = moves.game.layout
    steps = question.past.history.moves()
    positions = [*(packed for packed, _ in steps), moves.packed]
    times = [
        made
        for made, packed in enumerate(positions)
        if is_alike(layout.without_roll(packed)) and not (made and _is_throw(moves, steps[made - 1][0]))
    ]
    named = [f"after {name_step(moves, steps, made)}" if made else "at the start" for made in times[: _MOST_TIMES + 1]]
    unnamed = [""] * len(times[_MOST_TIMES + 1 :])  # they are only counted
    return join_few([*named, *unnamed], most=_MOST_TIMES + 1)


def name_step(moves: MoveList, steps: Sequence[tuple[bytes, int]], made: int) -> str:
    """The last of the first `made` steps, as "move 4 (c3-c2)" or "the throw for move 4 (roll:6)"."""
    packed, index = steps[made - 1]
    number = 1 + sum(not _is_throw(moves, earlier) for earlier, _ in steps[: made - 1])
    throw = "the throw for " if _is_throw(moves, packed) else ""
    return f"{throw}move {number} ({MoveList(moves.game, packed).text(index)})"


def _is_throw(moves: MoveList, before: bytes) -> bool:
    """Is the step from this position a throw?"""
    return bool(moves.rules.dice and moves.game.interpreter.list_throws(moves.game.layout.unpack(before)))
