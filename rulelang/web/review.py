"""Where a game was lost, in words. A *slip* is a move that is worth less than the best one was."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.game.inner import rules_of
from rulelang.model.words import Wording
from rulelang.records.plies import Ply
from rulelang.records.undo_stack import UndoStack
from rulelang.web.appraisal import AppraisedMove, Result
from rulelang.web.appraiser import Choice

_LEAST_EXACT_DROP = 0.005
_LEAST_ESTIMATED_DROP = 0.1  # a smaller one may be the search's noise
_FURTHER_SLIPS = 3
_POSITIONS = {"win": "a won", "draw": "a drawn", "open": "an open", "no win": "an unwinnable", "loss": "a lost"}
_KEPT = {"win": "the win", "draw": "the draw", "open": "it open"}
_LOST = ("no win", "loss")
_OPPOSITES: dict[Result, Result] = {"win": "loss", "loss": "win"}


class Slip(NamedTuple):
    place: int  # of its ply
    ply: Ply
    best: AppraisedMove
    value: float  # after it
    result: Result
    is_exact: bool
    in_doubt: tuple[str, ...]  # the history endings that may change either value

    @property
    def drop(self) -> float:
        return self.best.value - self.value


class Remark(NamedTuple):
    text: str
    slip: Slip | None = None


def format_share(value: float, *, is_exact: bool) -> str:
    """Only what is certain is shown as 0% or 100%."""
    if not is_exact:
        return f"{min(max(value, 0.01), 0.99):.0%}"
    return f"{value:.0%}" if value in (0, 1) else f"{min(max(value, 0.001), 0.999):.1%}"


def write_review(stack: UndoStack, choices: Sequence[Choice], words: Wording, *, is_whole: bool) -> list[Remark]:
    """The slip that mattered most, and then the next largest in the order of play."""
    slips = [slip for slip in _list_slips(stack, choices) if _is_worth_telling(slip)]
    losers = _find_losers(stack, choices)
    own = [slip for slip in slips if not losers or slip.ply.player in losers]
    fatal = [slip for slip in own if losers and _is_fatal(slip, slips)]
    if fatal:
        main = fatal[-1]
        proviso = "" if stack.transcribe().result != "ongoing" else "With best play from now on, "
        first = Remark(f"{proviso}{words.name(main.ply.player)} lost the game at {_describe_slip(main)}", main)
    elif own:
        main = max(own, key=lambda slip: slip.drop)
        first = Remark(_introduce(main, words, has_lost=bool(losers), is_whole=is_whole) + _describe_slip(main), main)
    elif is_whole:
        first = Remark(_explain_no_slip(stack, choices, [words.name(name) for name in losers]))
    else:
        return []
    others = sorted((slip for slip in slips if slip is not first.slip), key=lambda slip: (slip.is_exact, slip.drop))
    remarks = [first]
    for slip in sorted(others[-_FURTHER_SLIPS:], key=lambda slip: slip.place):
        verb = "went wrong" if slip.is_exact else "may have gone wrong"
        remarks.append(Remark(f"{words.name(slip.ply.player)} {verb} at {_describe_slip(slip)}", slip))
    return remarks


def _list_slips(stack: UndoStack, choices: Sequence[Choice]) -> Iterator[Slip]:
    rules = rules_of(stack.game)
    is_zero_sum = len(rules.seats) <= 2 and not rules.dice  # and so the next position's value is the move's
    appraisals = {choice.place: choice.appraisal for choice in choices}
    for place, ply in enumerate(stack.plies):
        appraisal = appraisals.get(place)
        if not appraisal or appraisal.moves[0].place == ply.place:
            continue
        played = next(move for move in appraisal.moves if move.place == ply.place)
        best = appraisal.moves[0]
        is_exact = appraisal.is_exact and played.is_exact
        slip = Slip(place, ply, best, played.value, played.result, is_exact, best.in_doubt + played.in_doubt)
        later = appraisals.get(place + 1) if is_zero_sum and not played.is_exact else None
        if later and (later.is_exact or not played.found.depth):  # `mcts` spends little on a move that it dislikes
            value = later.moves[0].value
            result = later.moves[0].result if later.is_exact else ""
            if ply.after.turn != ply.player:
                value = 1 - value
                result = _OPPOSITES.get(result, result)
            slip = slip._replace(value=value, result=result, in_doubt=best.in_doubt + later.moves[0].in_doubt)
            yield slip._replace(is_exact=appraisal.is_exact and later.is_exact)
        elif played.found.value is not None:
            yield slip


def _is_worth_telling(slip: Slip) -> bool:
    if slip.is_exact and (slip.best.result, slip.result) in (("open", "open"), ("draw", "draw"), ("draw", "no win")):
        return False
    return slip.drop >= (_LEAST_EXACT_DROP if slip.is_exact else _LEAST_ESTIMATED_DROP)


def _is_fatal(slip: Slip, slips: Sequence[Slip]) -> bool:
    """Did it certainly lose, with no sign that the player got another chance?"""
    later = (other for other in slips if other.place > slip.place)
    has_recovered = any(other.is_exact or other.ply.player == slip.ply.player for other in later)
    is_out = slip.ply.player in slip.ply.after.out
    return slip.is_exact and slip.result in _LOST and (is_out or not has_recovered)


def _find_losers(stack: UndoStack, choices: Sequence[Choice]) -> list[str]:
    """Those who have lost, or who are certain to under best play."""
    last = stack.plies[-1].after if stack.plies else stack.state
    if outcome := stack.state_after(len(stack.plies)).outcome:
        return [name for name, result in outcome.results.items() if result == "loss"]
    if resigned := stack.transcribe().resigned:
        return [resigned]
    appraisal = choices[-1].appraisal if choices and choices[-1].place == len(stack.plies) else None
    result = appraisal.moves[0].result if appraisal and appraisal.is_exact else ""
    if result == "win":
        return [name for name in stack.game.players if name != last.turn]
    return [last.turn] if result in _LOST else []


def _introduce(slip: Slip, words: Wording, *, has_lost: bool, is_whole: bool) -> str:
    """The words before the largest slip, where none is known to have lost the game."""
    name = words.name(slip.ply.player)
    if has_lost and is_whole:
        estimate = f"By the search's estimate, {name} lost the game at "
        return f"{name}'s costliest move was " if slip.is_exact else estimate
    opening = "The" if slip.is_exact else "By the search's estimate, the"
    return f"{opening} costliest move so far was {name}'s "


def _describe_slip(slip: Slip) -> str:
    move = f"move {slip.ply.number}, {slip.ply.label}"
    best = slip.best
    if slip.is_exact and slip.result and best.result:
        change = f"turned {_POSITIONS[best.result]} position into {_POSITIONS[slip.result]} one"
        return f"{move}, which {change}. {best.text} would have kept {_KEPT[best.result]}."
    before = format_share(best.value, is_exact=slip.is_exact)
    after = format_share(slip.value, is_exact=slip.is_exact)
    if slip.is_exact:
        return f"{move}, which took the value from {before} to {after}. {best.text} was best."
    end = "a certain loss" if slip.result in _LOST else f"about {after}"
    return f"{move}, which took the value from about {before} to {end}. {best.text} looks better."


def _explain_no_slip(stack: UndoStack, choices: Sequence[Choice], losers: Sequence[str]) -> str:
    if not stack.has_moves:
        return "No move has been made yet."
    whose = f" of {losers[0]}" if len(losers) == 1 else " of those who lost" if losers else ""
    if not all(choice.appraisal and choice.appraisal.is_exact for choice in choices):
        return f"The search finds no move{whose} that was clearly worse than another."
    if losers and rules_of(stack.game).dice:
        return f"Every move{whose} was as good as the best, so the dice decided."
    return f"Every move{whose} was as good as the best{', so it was lost from the start' * (len(losers) == 1)}."
