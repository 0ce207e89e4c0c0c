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
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.kit.survey import Survey

_BUDGETS = {"native": 60_000, "interpreter": 2_000}  # positions
_MOST_PUZZLES = 3
_ENOUGH = 12  # to choose among


class Puzzle(NamedTuple):
    state: State
    key: Move  # the only first move that wins so soon
    lines: tuple[tuple[Move, Move], ...]  # each reply, with a move that then wins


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
        if len(state.legal_moves()) < 2 or self._find_win(state, player):
            return None
        puzzle = None
        for move in state.legal_moves():
            after = self._play(state, move)
            if self._wins_next(after, player):
                lines = self._list_lines(after, player)
                if puzzle or not lines:
                    return None
                puzzle = Puzzle(state, move, lines)
        return puzzle

    def _play(self, state: State, move: Move) -> State:
        self._budget -= 1 + len(state.legal_moves()) // 100
        if self._budget < 0:
            raise _OutOfBudget
        return state.play(move)

    def _find_win(self, state: State, player: str) -> Move | None:
        """A move that wins at once."""
        for move in state.legal_moves():
            outcome = self._play(state, move).outcome
            if outcome and outcome.winner == player:
                return move
        return None

    def _wins_next(self, state: State, player: str, replies: int = 4) -> bool:
        """May the player be sure to win with one more move? If the other moves again and again, the answer is yes."""
        if state.outcome:
            return state.outcome.winner == player
        if state.turn == player:
            return self._find_win(state, player) is not None
        following = (self._play(state, reply) for reply in state.legal_moves())
        return not replies or all(self._wins_next(each, player, replies - 1) for each in following)

    def _list_lines(self, state: State, player: str) -> tuple[tuple[Move, Move], ...]:
        """There are none unless the play is always one reply and then one winning move."""
        lines = []
        for reply in state.legal_moves() if state.turn != player else ():
            after = self._play(state, reply)
            finish = self._find_win(after, player) if after.turn == player else None
            if finish is None:
                return ()
            lines.append((reply, finish))
        return tuple(lines)
