"""Puts the answer to "why?" together. `near_miss.py` defines the terms."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from rulelang import limits
from rulelang.errors import AmbiguousMoveError, LimitError, MoveError
from rulelang.explain.changes import ChangeWords
from rulelang.explain.dice import DiceMessages
from rulelang.explain.endings import explain_exits, explain_out
from rulelang.explain.evidence import Clause
from rulelang.explain.naming_faults import NamingMessages
from rulelang.explain.near_miss import NearMisses, find_near_misses
from rulelang.explain.past import explain_struck
from rulelang.explain.question import WORK, MoveQuestion, Past
from rulelang.explain.reasons import Explanation, Reason
from rulelang.explain.stack_changes import StackChangeWords
from rulelang.explain.trail import Cost, Fault, FaultTrail, as_waypoint, trail_of
from rulelang.explain.trials import watch_trial
from rulelang.explain.variables import sort_of, write_values
from rulelang.explain.words import GameWords, join_few, list_moves
from rulelang.interpreter.turns import finish_and_settle
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.move import EngineMove
from rulelang.model.phrases import _
from rulelang.model.players import Player
from rulelang.model.sites import NONE, members, set_of
from rulelang.notation import move_finder, move_parser
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard.requests import Request
from rulelang.text import quote

_MOST_REASONS = 3
_MOST_CHOSEN = 4  # values of `choose` that are told of a legal move
_MOST_SPELLINGS = 12  # of the ways that a misspelt text fits
_NEARLY = 2  # how much more than the nearest miss another may cost, and still be worth telling


# ---- A legal move


def explain_legal(
    moves: MoveList, past: Past, index: int, text: str, explain_next_end: Callable[[], Sequence[Reason]]
) -> Explanation:
    """`explain_next_end` says why the game is over once the move is made, if it is. `text` is as it was typed."""
    words = GameWords(moves.rules)
    move = moves.engine_move(index)
    if move.is_throw:
        reasons = [DiceMessages(MoveQuestion(moves, past, text, WORK)).legal_throw(index)]
    else:
        questions = (MoveQuestion(moves, past, spelling, WORK) for spelling in _list_spellings(moves, index, text))
        reasons = next(filter(None, (list(_find_grounds(question, move)) for question in questions)), [])
    if reasons:
        with suppress(LimitError):
            sequel = [*explain_exits(moves, past.history, index), *explain_next_end()[:2]]
            reasons += [replace(reason, message=f"then {reason.message}") for reason in sequel]
    else:  # there were too many ways to look through
        used = [node for node in moves.rules.nodes if isinstance(node, n.Named) and move.used >> node.move & 1]
        names = dict.fromkeys(quote(moves.rules.moves[node.move].name) for node in used)
        reasons = [words.cite(f"it is made by {join_few(names) or '`turn`'}", *used)]
    return Explanation(True, tuple(reasons), f"{moves.text(index)} is legal.")


def _list_spellings(moves: MoveList, index: int, text: str) -> Iterator[str]:
    """The texts by which to follow a move. If the player has typed what `choose` gave, that way comes first."""
    if text != moves.text(index):
        picked = move_finder.spell_picked_way(moves, index, move_parser.parse(moves.rules, text))
        if picked and len(picked) <= limits.MOVE_LENGTH:
            yield picked
    yield moves.text(index)


def _find_grounds(question: MoveQuestion, move: EngineMove) -> Iterator[Reason]:
    """The moves of `turn` that allow a move, and each rule that acts on it, with what they do."""
    words = question.words
    for trail, stages in find_near_misses(question).completions:
        if trail.faults or finish_and_settle(question.rules, stages[-1]).identity != move.identity:
            continue
        used = [node for node in trail.ran if stages[1].used >> node.move & 1]
        names = list(dict.fromkeys(map(words.name, used))) or ["`turn`"]
        verb = "allow" if len(names) > 1 else "allows"
        message = f"{join_few(names)} {verb} it: {_describe_stage(words, *stages[:2]) or 'nothing changes'}"
        yield words.cite(_add_choices(words, message, *stages[:2]), *used, question.rules.turn_span)
        for rule, (before, after) in zip(question.rules.rules, pairwise(stages[1:]), strict=True):
            version = rule.versions[before.mover.kind] if isinstance(rule, n.ByKind) and before.mover else rule
            if changes := _describe_stage(words, before, after):
                message = f"the rule {words.name(version)} acts: {changes}"
                yield words.cite(_add_choices(words, message, before, after), version)
            elif limit := _find_limit(question, rule, before):
                yield words.cite(f"the rule {words.name(version)} does not act: {limit.text}", *limit.nodes, version)
        return


def _describe_stage(words: GameWords, before: Way, after: Way) -> str:
    waypoints = trail_of(after).waypoints[len(trail_of(before).waypoints) :]
    changes = StackChangeWords(words) if words.rules.has_stacks else ChangeWords(words)
    return changes.describe_changes([before, *waypoints, as_waypoint(after)])


def _add_choices(words: GameWords, message: str, before: Way, after: Way) -> str:
    chosen = trail_of(after).chosen.bindings[len(trail_of(before).chosen.bindings) : _MOST_CHOSEN]
    values = write_values(words, ((node.name, sort_of(node), value) for node, value, _ in chosen))
    return f"{message} ({values})" if values else message


def _find_limit(question: MoveQuestion, rule: n.Action, way: Way) -> Clause | None:
    """The endless `while` or the full stack that has dropped the ways of a rule, if it has none."""
    scope = Scope(question.position.turn)
    may_meet_limit = question.effects.does(rule, n.While) or question.rules.has_stacks
    with suppress(LimitError):
        if may_meet_limit and not any(question.run.ways(rule, way, scope)):
            _, endless, overflow = watch_trial(question.run, rule, way, scope)
            if endless:
                return Clause(question.words.describe_endless(endless), (endless,))
            if overflow:
                return Clause(question.words.describe_overflow(*overflow))
    return None


# ---- A text that means no one move


def explain_misplaced(moves: MoveList, text: str, message: str) -> Explanation:
    """The answer for a move of another position or game."""
    return Explanation(False, (GameWords(moves.rules).cite(message),), f"{text} is not legal.")


def explain_request(
    moves: MoveList, past: Past, request: Request, typed: str, error: MoveError, end: tuple[Reason, ...]
) -> Explanation:
    """The answer for a move of a standard notation that cannot be played. `error` is what `play` raises for it."""
    shown = quote(move_parser.tidy(typed))[1:-1]
    words = GameWords(moves.rules)
    if isinstance(error, AmbiguousMoveError):
        meant = str(error).rpartition(" could mean ")[2]
        return Explanation(False, (words.cite(f"it could mean {meant}"),), f"{shown} is ambiguous.")
    fitting = request.find(moves)
    if text := moves.text(moves.index(fitting[0])) if fitting else request.guess(moves):
        answer = explain_illegal(moves, past, text, end)
        return Explanation(False, answer.reasons, f"{shown}, read as {text}, is not legal.")
    return Explanation(False, end or (words.cite(request.explain(moves)),), f"{shown} is not legal.")


def explain_ambiguous(moves: MoveList, past: Past, text: str) -> Explanation:
    question = MoveQuestion(moves, past, text, WORK)
    words = question.words
    meant = move_finder.list_some(moves, question.keep_legal(_find_meant(moves, question.typed.text)), "or")
    trails = [trail for trail, _ in find_near_misses(question).completions if not trail.faults]
    if choice := _find_open_choice(trails):
        reason = words.cite(f"{words.name(choice)} leaves a choice, so it could mean {meant}", choice)
    else:
        reason = words.cite(f"it could mean {meant}", *dict.fromkeys(trail.ran[0] for trail in trails if trail.ran))
    return Explanation(False, (reason,), f"{quote(text)[1:-1]} is ambiguous.")


def _find_open_choice(trails: list[FaultTrail]) -> n.Action | None:
    """The first choice on which the text is silent, and in which these ways may differ."""
    if untyped := next((trail.untyped for trail in trails if trail.untyped), None):
        return untyped
    for place in range(min((len(trail.chosen.bindings) for trail in trails), default=0)):
        bindings = [trail.chosen.bindings[place] for trail in trails]
        if len({binding.node for binding in bindings}) == 1 and len(set(bindings)) > 1:
            return bindings[0].node
    return None


def _find_meant(moves: MoveList, text: str) -> list[int]:
    return move_finder.find_candidates(moves, move_parser.parse(moves.rules, text))


# ---- A move that is not legal


def explain_illegal(moves: MoveList, past: Past, text: str, end: tuple[Reason, ...]) -> Explanation:
    """`end` says why the game is over, if it is."""
    position = moves.position
    out = position.out
    reasons = end
    if not end:
        question = MoveQuestion(moves, past, text, WORK)
        reasons = tuple(DiceMessages(question).misthrown()) or _explain_misses(question)
        owners = map(position.owner_at, question.typed.sites[:1])
        out &= set_of(owner for owner in owners if owner in moves.rules.seats)
    reasons += tuple(explain_out(moves, past.history, Player(player)) for player in members(out))
    return Explanation(False, reasons, f"{quote(text)[1:-1]} is not legal.")


def _explain_misses(question: MoveQuestion) -> tuple[Reason, ...]:
    if question.past.struck and (struck := _find_meant(question.moves, question.typed.text)):
        return (explain_struck(question, struck[0]),)
    misses = find_near_misses(question)
    if misspelt := _explain_spelling(question, misses):
        # The text may have been meant as what `choose` gave, and only by chance look like that move.
        picked = [completion for completion in misses.completions if completion.trail.only_picks]
        return *_tell(_choose_faults(NearMisses(picked, [], set())))[:1], misspelt
    in_parts = NamingMessages(question).in_parts() or DiceMessages(question).part_of_more()
    if reasons := [*filter(None, [in_parts]), *_tell(_choose_faults(misses))]:
        return tuple(reasons[:_MOST_REASONS])
    offered = list_moves(question.moves, question.legal_indices, "and", 5)
    return (question.words.cite(_("`turn` offers no such move; it offers {moves}", moves=offered)),)


def _tell(faults: list[Fault]) -> list[Reason]:
    reasons: dict[str, Reason] = {}  # by their first words, so that no two say the same
    for fault in faults:
        with suppress(LimitError):
            if fault.tell and (reason := fault.tell()):
                reasons.setdefault(re.split(":| for ", reason.message)[0], reason)
        if len(reasons) == _MOST_REASONS:
            break
    return list(reasons.values())


def _explain_spelling(question: MoveQuestion, misses: NearMisses) -> Reason | None:
    """If a completion has no fault, the rules allow the move, and only its text is wrong."""
    moves = question.moves
    words = question.words
    completions = [completion for completion in misses.completions if not completion.trail.faults]
    flawless = [stages[-1] for _, stages in completions]
    nearest = [stages[-1] for trail, stages in completions if trail.cost == completions[0].trail.cost]
    texts = list(dict.fromkeys(map(words.write_move, nearest)))[:_MOST_SPELLINGS]
    if not (meant := sorted({index for text in texts for index in _find_meant(moves, text)})):
        return None
    identities = {finish_and_settle(question.rules, way).identity for way in flawless}
    meant = [index for index in meant if moves.engine_move(index).identity in identities] or meant
    if not question.keep_legal(meant):
        return explain_struck(question, meant[0])
    mover = flawless[0].mover
    fault = _("that is not how the move is written")
    if mover and mover.placed_as != NONE and mover.route[0] == question.typed.sites[0] != mover.route[-1]:
        site = words.sites[mover.route[0]]
        fault = _("the piece goes on from {site}, and a move is written by where it ends", site=site)
    listed = list_moves(moves, question.keep_legal(meant), "or", 5)
    return words.cite(_("{fact}: write {moves}", fact=fault, moves=listed))


def _choose_faults(misses: NearMisses) -> list[Fault]:
    """The faults that are worth telling, the most telling first."""
    completed = [completion.trail for completion in misses.completions]
    alike = [trail for trail in completed if not (trail.is_plain or trail.bends_rule)]
    shapes = {(_move_at_fault(trail), _rank_shape(trail)) for trail in alike if _move_at_fault(trail)}

    def is_a_cause(trail: FaultTrail) -> bool:
        """Not if another alternative of the move gets past that place, or has a nearer shape."""
        if trail.breach is None:
            return bool(trail.faults)
        is_misshapen = trail.heaviest == trail.breach.cost and trail.breach.cost in (Cost.DIRECTION, Cost.DISTANCE)
        has_nearer = any((_move_at_fault(trail), shape) in shapes for shape in range(_rank_shape(trail)))
        return trail.breach.stretch not in misses.travelled and not (is_misshapen and has_nearer)

    causes = list(filter(is_a_cause, completed))
    ranked = sorted([*causes, *filter(is_a_cause, misses.dead_ends)], key=lambda trail: trail.cost)
    if not ranked:
        return []
    # The turn's own miss comes first. A rule is told after it, if just one thing keeps the rule from making the move.
    nearest = next((trail for trail in ranked if not (trail.bends_rule and trail.breach)), ranked[0])
    of_rule = [trail.faults[0] for trail in ranked[: ranked.index(nearest)] if len(trail.faults) == 1]
    others = [trail for trail in causes if trail is nearest or not trail.bends_rule]
    as_near = _find_faults_as_near(nearest, others)
    return [*_find_real_faults(nearest), *of_rule[:1], *as_near, *_find_faults_of_right_length(nearest, alike)]


def _find_real_faults(trail: FaultTrail) -> list[Fault]:
    """The faults that do not just follow from an earlier one.

    What is wrong with the move itself matters more than which other move comes first.
    """
    breach = trail.breach
    earlier = trail.faults[: trail.faults.index(breach)] if breach else trail.faults
    forbids = [fault for fault in earlier[1:] if fault.test is None]
    return [*filter(None, [breach]), *earlier[:1], *forbids]


def _find_faults_as_near(nearest: FaultTrail, trails: list[FaultTrail]) -> Iterator[Fault]:
    """The faults of the other moves that miss as narrowly.

    Beside a miss on the right line, a wrong direction is no reason.
    """
    breach = nearest.breach
    if breach is None or nearest.faults[-1] is not breach:
        return
    # A dead end may have made no travel.
    paths = {nearest.path} if nearest.path or nearest in trails else set()
    for trail in trails:
        fault = trail.breach
        is_near = trail.cost <= nearest.cost + _NEARLY and trail.path not in paths
        if is_near and fault and fault.cost == trail.heaviest:
            paths.add(trail.path)
            # What the move itself has undone is worth telling even so, since the board does not show it.
            is_same_move = fault.outermost is not None and fault.outermost is breach.outermost and not fault.setter
            is_off_the_line = fault.cost == Cost.DIRECTION and nearest.heaviest != Cost.DIRECTION
            fails_alike = any(later.test and later.test is breach.test for later in trail.faults[1:])
            if not (is_off_the_line or fails_alike or (nearest.fits and is_same_move)):
                yield fault


def _find_faults_of_right_length(nearest: FaultTrail, trails: list[FaultTrail]) -> list[Fault]:
    """Beside a wrong distance: why a move that does go so far cannot go that way, and the site that stops it too."""
    breach = nearest.breach
    if breach is None or breach.cost != Cost.DISTANCE:
        return []
    for trail in trails:
        if breach.outermost and _move_at_fault(trail) is breach.outermost:  # its distances have been told as a whole
            continue
        if trail.breach and trail.breach.cost == Cost.DIRECTION and trail.path is not nearest.path:
            turn, *later = trail.faults[trail.faults.index(trail.breach) :]
            is_only_stopped = all(fault.cost == Cost.SITE and fault.stretch == turn.stretch for fault in later)
            if is_only_stopped and turn.stretch and breach.stretch and turn.stretch.route == breach.stretch.route:
                return [turn, *later[:1]]
    return []


def _move_at_fault(trail: FaultTrail) -> n.Named | None:
    return trail.breach.outermost if trail.breach else None


def _rank_shape(trail: FaultTrail) -> int:
    """0 for the typed move's shape, 1 for its direction at another distance, 2 for any other."""
    if trail.fits:
        return 0
    return 1 if trail.heaviest == Cost.DISTANCE else 2
