"""Finds "win in two" puzzles near the ends of random games, and proves each by trying every move and every reply.

A puzzle is a position with no history, in which the player to move cannot win at once, and has exactly one move after
which every reply leaves them a winning move.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulelang.errors import LimitError
from rulelang.game.game import Game
from rulelang.game.inner import packed_of, position_of, rules_of, state_at
from rulelang.game.state import State
from rulelang.kit.slots import list_slots, play_slot, write_slot
from rulelang.kit.survey import Survey

_BUDGETS = {"native": 60_000, "interpreter": 2_000}  # positions
_MOST_PUZZLES = 3
_ENOUGH = 12  # to choose among


class Puzzle(NamedTuple):
    """Its moves are slots."""

    state: State
    key: int  # the only first move that wins so soon
    lines: tuple[tuple[int, int], ...]  # each reply, with a move that then wins

    def write_lines(self) -> Iterator[tuple[str, str]]:
        after = play_slot(self.state, self.key)
        for reply, finish in self.lines:
            yield write_slot(after, reply), write_slot(play_slot(after, reply), finish)


class _OutOfBudget(Exception):
    pass


def find_puzzles(game: Game, survey: Survey) -> list[Puzzle]:
    """There are none unless two players play without dice."""
    if len(game.players) != 2 or rules_of(game).dice:
        return []
    prover = _Prover(_BUDGETS[game.engine])
    found: dict[int, Puzzle] = {}  # at most one from each game
    tried: set[bytes] = set()
    with suppress(_OutOfBudget, LimitError):
        for number, packed in _list_candidates(survey):
            if number not in found and packed not in tried and len(found) < _ENOUGH:
                tried.add(packed)
                if puzzle := prover.prove(state_at(game, packed)):
                    found[number] = puzzle
    return sorted(found.values(), key=_rank)[:_MOST_PUZZLES]


def _list_candidates(survey: Survey) -> Iterator[tuple[int, bytes]]:
    """Positions with the numbers of their games. The likeliest is three plies from the end."""
    for plies in 3, 5, 4, 2, 7, 6, 9, 8:
        for number, states in enumerate(survey.finishes):
            if plies <= len(states):
                yield number, packed_of(states[-plies])


def _rank(puzzle: Puzzle) -> tuple[int, int]:
    """A puzzle should offer a choice, and have few pieces."""
    return -min(len(puzzle.state.legal_moves()), 6), position_of(puzzle.state).pieces.bit_count()


class _Prover:
    def __init__(self, budget: int) -> None:
        self._budget = budget

    def prove(self, state: State) -> Puzzle | None:
        player = state.turn
        if len(state.legal_moves()) < 2 or self._find_win(state, player) is not None:
            return None
        puzzle = None
        for slot, after in self._try_moves(state):
            if self._wins_next(after, player):
                lines = self._list_lines(after, player)
                if puzzle or not lines:
                    return None
                puzzle = Puzzle(state, slot, lines)
        return puzzle

    def _try_moves(self, state: State) -> Iterator[tuple[int, State]]:
        slots = list_slots(state)
        self._budget -= len(slots) // 10
        for slot in slots:
            self._budget -= 1 + len(slots) // 100
            if self._budget < 0:
                raise _OutOfBudget
            yield slot, play_slot(state, slot)

    def _find_win(self, state: State, player: str) -> int | None:
        """A move that wins at once."""
        wins = (slot for slot, after in self._try_moves(state) if after.outcome and after.outcome.winner == player)
        return next(wins, None)

    def _wins_next(self, state: State, player: str, replies: int = 4) -> bool:
        """May the player be sure to win with one more move? If the other moves again and again, the answer is yes."""
        if state.outcome:
            return state.outcome.winner == player
        if state.turn == player:
            return self._find_win(state, player) is not None
        return not replies or all(self._wins_next(after, player, replies - 1) for _, after in self._try_moves(state))

    def _list_lines(self, state: State, player: str) -> tuple[tuple[int, int], ...]:
        """There are none unless the play is always one reply and then one winning move."""
        lines = []
        for reply, after in self._try_moves(state) if state.turn != player else ():
            finish = self._find_win(after, player) if after.turn == player else None
            if finish is None:
                return ()
            lines.append((reply, finish))
        return tuple(lines)
