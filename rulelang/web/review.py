"""Where a game was lost, in words. A *slip* is a move that is worth less than the best one was."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.catalogues import Catalogue
from rulelang.game.inner import rules_of
from rulelang.model.words import Wording
from rulelang.records.plies import Ply
from rulelang.records.undo_stack import UndoStack
from rulelang.web.appraisal import AppraisedMove, Result
from rulelang.web.appraiser import Choice
from rulelang.web.messages import label_move

_LEAST_EXACT_DROP = 0.005
_LEAST_ESTIMATED_DROP = 0.1  # a smaller one may be the search's noise
_FURTHER_SLIPS = 3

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


def format_share(value: float, catalogue: Catalogue, *, is_exact: bool) -> str:
    """Only what is certain is shown as 0% or 100%."""
    if not is_exact:
        return f"{min(max(value, 0.01), 0.99):.0%}"
    return f"{value:.0%}" if value in (0, 1) else catalogue.write_number(f"{min(max(value, 0.001), 0.999):.1%}")


def write_review(stack: UndoStack, choices: Sequence[Choice], words: Wording, *, is_whole: bool) -> list[Remark]:
    """The slip that mattered most, and then the next largest in the order of play."""
    _: Catalogue = words.catalogue
    slips = [slip for slip in _list_slips(stack, choices) if _is_worth_telling(slip)]
    losers = _find_losers(stack, choices)
    own = [slip for slip in slips if not losers or slip.ply.player in losers]
    fatal = [slip for slip in own if losers and _is_fatal(slip, slips)]
    if fatal:
        main = fatal[-1]
        if stack.transcribe().result == "ongoing":
            text = _("With best play from now on, {player} lost the game at {slip}", **_name(main, words))
        else:
            text = _("{player} lost the game at {slip}", **_name(main, words))
        first = Remark(text, main)
    elif own:
        main = max(own, key=lambda slip: slip.drop)
        first = Remark(_describe_largest(main, words, has_lost=bool(losers) and is_whole), main)
    elif is_whole:
        first = Remark(_explain_no_slip(stack, choices, [words.name(name) for name in losers], _))
    else:
        return []
    others = sorted((slip for slip in slips if slip is not first.slip), key=lambda slip: (slip.is_exact, slip.drop))
    remarks = [first]
    for slip in sorted(others[-_FURTHER_SLIPS:], key=lambda slip: slip.place):
        if slip.is_exact:
            remarks.append(Remark(_("{player} went wrong at {slip}", **_name(slip, words)), slip))
        else:
            remarks.append(Remark(_("{player} may have gone wrong at {slip}", **_name(slip, words)), slip))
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


def _name(slip: Slip, words: Wording) -> dict[str, str]:
    """The fields of a sentence about a slip."""
    return {"player": words.name(slip.ply.player), "slip": _describe_slip(slip, words)}


def _describe_largest(slip: Slip, words: Wording, *, has_lost: bool) -> str:
    """The largest slip, where none is known to have lost the game."""
    _: Catalogue = words.catalogue
    fields = _name(slip, words)
    if has_lost and slip.is_exact:
        return _("{player}'s costliest move was {slip}", **fields)
    if has_lost:
        return _("By the search's estimate, {player} lost the game at {slip}", **fields)
    if slip.is_exact:
        return _("The costliest move so far was {player}'s {slip}", **fields)
    return _("By the search's estimate, the costliest move so far was {player}'s {slip}", **fields)


def _describe_slip(slip: Slip, words: Wording) -> str:
    _: Catalogue = words.catalogue
    best = slip.best
    fields = {
        "move": _("move {number}, {move}", number=slip.ply.number, move=label_move(slip.ply.label, words)),
        "best": label_move(best.text, words),
        "before": format_share(best.value, _, is_exact=slip.is_exact),
        "after": format_share(slip.value, _, is_exact=slip.is_exact),
    }
    if slip.is_exact and slip.result and best.result:
        fields |= {"before": _name_position(best.result, _), "after": _name_position(slip.result, _)}
        kept = {
            "win": _("{best} would have kept the win.", **fields),
            "draw": _("{best} would have kept the draw.", **fields),
            "open": _("{best} would have kept it open.", **fields),
        }
        return _("{move}, which turned {before} position into {after} one.", **fields) + f" {kept[best.result]}"
    if slip.is_exact:
        return _("{move}, which took the value from {before} to {after}. {best} was best.", **fields)
    if slip.result in _LOST:
        return _("{move}, which took the value from about {before} to a certain loss. {best} looks better.", **fields)
    return _("{move}, which took the value from about {before} to about {after}. {best} looks better.", **fields)


def _name_position(result: Result, _: Catalogue) -> str:
    return {
        "win": _.pgettext("position", "a won"),
        "draw": _.pgettext("position", "a drawn"),
        "open": _.pgettext("position", "an open"),
        "no win": _.pgettext("position", "an unwinnable"),
        "loss": _.pgettext("position", "a lost"),
    }[result]


def _explain_no_slip(stack: UndoStack, choices: Sequence[Choice], losers: Sequence[str], _: Catalogue) -> str:
    if not stack.has_moves:
        return _("No move has been made yet.")
    is_exact = all(choice.appraisal and choice.appraisal.is_exact for choice in choices)
    if not losers:
        if is_exact:
            return _("Every move was as good as the best.")
        return _("The search finds no move that was clearly worse than another.")
    who = losers[0] if len(losers) == 1 else _("those who lost")
    if not is_exact:
        return _("The search finds no move of {player} that was clearly worse than another.", player=who)
    if rules_of(stack.game).dice:
        return _("Every move of {player} was as good as the best, so the dice decided.", player=who)
    if len(losers) == 1:
        return _("Every move of {player} was as good as the best, so it was lost from the start.", player=who)
    return _("Every move of {player} was as good as the best.", player=who)
