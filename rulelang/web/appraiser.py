"""Decides which position of a game to appraise next, and keeps the answers for as long as they apply.

Each position is searched first, which is quick, and then given to the solver. A review does that for
the whole game. Its solver goes from the end back, and gives up once the positions are too large.
"""

from __future__ import annotations

from dataclasses import dataclass

from rulelang.analysis.players import player
from rulelang.errors import UsageError
from rulelang.game.state import State
from rulelang.model.phrases import _
from rulelang.records.plies import Ply
from rulelang.records.undo_stack import UndoStack
from rulelang.web.appraisal import Appraisal, combine

_SEARCHES = ("mcts", "alphabeta")
_PATIENCE = 2  # positions in a row that the solver may fail to settle


@dataclass(eq=False)
class Choice:
    """A position of the game in which a player is to choose."""

    place: int  # how many plies lead to it
    appraisal: Appraisal | None = None
    has_met_solver: bool = False

    @property
    def is_solved(self) -> bool:
        return bool(self.appraisal and all(move.is_solved for move in self.appraisal.moves))


@dataclass(frozen=True, eq=False)
class AppraisalRequest:
    """It equals no other, so that one which is made again after a stop is new."""

    choice: Choice
    state: State
    search: str | None  # None for the solver


class Appraiser:
    """`choices` are those of the whole line, as of the last `follow`."""

    def __init__(self) -> None:
        self.shows_values = False
        self.shows_review = False
        self.is_stopped = False
        self.search = "mcts:0.5s"
        self.failure = ""
        self.choices: list[Choice] = []
        self.request: AppraisalRequest | None = None
        self._start: State | None = None
        self._plies: list[Ply] = []

    def show(self, *, values: bool | None = None, review: bool | None = None) -> None:
        self.shows_values = self.shows_values if values is None else values
        self.shows_review = self.shows_review if review is None else review
        if values or review:
            self.go_on()
        else:
            self.request = None

    def go_on(self) -> None:
        self.is_stopped = False
        self.failure = ""

    def choose_search(self, who: str) -> None:
        search = str(player(who))
        if search.partition(":")[0] not in _SEARCHES:
            raise UsageError(_("values are estimated by `mcts` or `alphabeta`"))
        self.search = search
        self._start = None
        self.go_on()

    def choice_at(self, place: int) -> Choice | None:
        return next((choice for choice in self.choices if choice.place == place), None)

    def follow(self, stack: UndoStack, *, is_steady: bool) -> None:
        """Catch up with the game, and settle the `request`. Unless the position `is_steady`, it is not worth values.

        A request that is under way is left to finish if its position is still in the game, since a
        new process takes longer to start.
        """
        if not (self.shows_values or self.shows_review):
            return
        self._match_line(stack)
        if self.is_stopped or (self.request and self.request.choice not in self.choices):
            self.request = None
        if not (self.request or self.is_stopped):
            shown = self.choice_at(stack.cursor) if self.shows_values and is_steady else None
            if choice := shown if shown and not shown.has_met_solver else next(iter(self.list_waiting()), None):
                search = None if choice.appraisal else self.search
                self.request = AppraisalRequest(choice, stack.state_after(choice.place), search)

    def _match_line(self, stack: UndoStack) -> None:
        """Changed rules and another game have all new plies."""
        start = stack.state_after(0)
        shared = -1
        if start == self._start:
            pairs = enumerate(zip(self._plies, stack.plies, strict=False))
            shared = next((place for place, (old, new) in pairs if old is not new), len(self._plies))
            if shared == len(self._plies) == len(stack.plies):
                return
        else:
            self.failure = ""
        kept = {choice.place: choice for choice in self.choices if choice.place <= shared}
        self._start = start
        self._plies = list(stack.plies)
        places = [place for place, ply in enumerate(stack.plies) if not ply.is_throw]
        if stack.original.plays_on:  # where the rules end the game, they offer no choice
            places = [place for place in places if not stack.state_after(place).outcome]
        last = stack.state if stack.at_end else stack.state_after(len(stack.plies))
        if not (last.outcome or last.is_chance):
            places.append(len(stack.plies))
        self.choices = [kept.get(place) or Choice(place) for place in places]

    def list_waiting(self) -> list[Choice]:
        """What the review has yet to search, or else what it may yet give to the solver, in order."""
        if not self.shows_review:
            return []
        if unsearched := [choice for choice in self.choices if not choice.appraisal]:
            return unsearched
        waiting = []
        failures = 0
        for choice in reversed(self.choices):
            if not choice.has_met_solver:
                waiting.append(choice)
            elif (failures := 0 if choice.is_solved else failures + 1) == _PATIENCE:
                break
        return waiting

    def answer(self, request: AppraisalRequest, found: Appraisal | str) -> None:
        """Take an appraisal, or why there is none. The search's values stand if the solver fails."""
        if request is not self.request:
            return
        self.request = None
        choice = request.choice
        if choice.appraisal:
            choice.has_met_solver = True
            choice.appraisal = choice.appraisal if isinstance(found, str) else combine(choice.appraisal, found)
        elif isinstance(found, str):
            self.failure = _("The position cannot be searched: {error}", error=found)
            self.is_stopped = True
        else:
            choice.appraisal = found
