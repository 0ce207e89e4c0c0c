"""Seeded random play, from which a kit takes its examples, its puzzles and its numbers of pieces.

The budget counts moves and not seconds, so every run plays the same games.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from rulelang.errors import LimitError
from rulelang.game.chance import draw_move
from rulelang.game.game import Game
from rulelang.game.inner import moves_of, position_of, rules_of
from rulelang.game.state import State
from rulelang.kit.slots import list_slots, play_slot
from rulelang.model import nodes as n
from rulelang.model.move import EngineMove
from rulelang.model.position import Position
from rulelang.model.rules import OwnedKind
from rulelang.model.sites import NONE, set_of
from rulelang.view import legend

_BUDGETS = {"native": 120_000, "interpreter": 12_000}  # a move that is looked at costs 1
_PLY_COST = 4
_OVERTIME = 3  # the budget is so many times as large while a named move has not been seen
_MOST_GAMES = 300
_LONGEST_GAME = 700  # in plies, unless the board is large
_MOVES_LOOKED_AT = 14  # for each ply, on average. A position with more moves is looked at less often
_MOST_LOOKED_AT = 1000  # in one position
_KEPT = 8  # of each sort
_LAST_PLIES = 9


class Sort(NamedTuple):
    """Moves that are alike in this would make much the same diagram."""

    used: int  # the set of the `Rules.moves` that it runs
    captures: int  # 2 stands for more
    reach: int  # the steps from the mover's origin to its destination, up to 3, or 4 for a capture
    changes: int  # how many sites get another piece, up to 5
    changes_counter: bool


class Sighting(NamedTuple):
    piece_count: int
    state: State
    slot: int


class Survey:
    """`sightings` has a few moves of each sort, those with the fewest pieces first.

    `peaks` has, for each game, the most pieces of each sort that were in play at once, and `most_marked` the same for
    each mark over all games. `finishes` has the last states of each game that was won.
    """

    def __init__(self, game: Game) -> None:
        self.sightings: dict[Sort, list[Sighting]] = {}
        self.peaks: list[Counter[OwnedKind]] = []
        self.most_marked = Counter[int]()
        self.finishes: list[list[State]] = []
        self._rules = rules_of(game)
        board = self._rules.board
        self._find_distance = cache(lambda start, end: board.distance(1 << start, 1 << end))
        self._named = set_of(node.move for node in self._rules.nodes if isinstance(node, n.Named))
        self._unseen = self._named
        self._chance = Random(0)
        self._spent = 0
        self._budget = _BUDGETS[game.engine]
        while self._spent < self._budget * self._overtime and len(self.peaks) < _MOST_GAMES * self._overtime:
            self.peaks.append(Counter())
            try:
                self._play(game.start())
            except LimitError:
                self._spent += self._budget // 4  # it has taken long to give up on a position

    @property
    def _overtime(self) -> int:
        return _OVERTIME if self._unseen else 1

    def _play(self, state: State) -> None:
        latest: deque[State] = deque(maxlen=_LAST_PLIES)
        for _ in range(max(_LONGEST_GAME, 2 * len(self._rules.board.names))):
            position = position_of(state)
            self._count_pieces(position)
            slots = list_slots(state)
            self._spent += _PLY_COST + len(slots) // 6
            if not slots or self._spent > self._budget * (self._overtime + 1):
                break
            latest.append(state)
            if state.is_chance:
                state = state.play(draw_move(state, self._chance))
                continue
            if self._chance.randrange(len(slots)) < _MOVES_LOOKED_AT or not self.sightings:
                self._look_at_moves(state, position, slots)
            state = play_slot(state, self._chance.choice(slots))
        if state.outcome and state.outcome.winner:
            self.finishes.append(list(latest))

    def _count_pieces(self, position: Position) -> None:
        rules = self._rules
        counts = Counter[OwnedKind]()
        for owner, kind, sites in position.stacked_groups():
            counts[owner, kind] += sites.bit_count()
        for kind, counter in rules.reserves.items():
            for player in rules.seats:
                counts[legend.find_owner(rules, player, kind), kind] += position.counter(counter, player)
        self.peaks[-1] |= counts
        for mark in range(len(rules.marks)):
            self.most_marked[mark] = max(self.most_marked[mark], position.marked(mark).bit_count())

    def _look_at_moves(self, state: State, position: Position, slots: Sequence[int]) -> None:
        """A position gives at most one move of each sort: the middle one, which is the least likely to hug the edge."""
        listing = moves_of(state).listing
        piece_count = position.pieces.bit_count()
        counters = self._read_counters(position)
        if len(slots) > _MOST_LOOKED_AT:
            slots = self._chance.sample(slots, _MOST_LOOKED_AT)
        self._spent += len(slots)
        found: dict[Sort, list[int]] = {}
        for slot in slots:
            sort = self._find_sort(position, counters, listing.engine_move(slot))
            kept = self.sightings.get(sort, [])
            if len(kept) < _KEPT or piece_count < kept[-1].piece_count:
                found.setdefault(sort, []).append(slot)
        for sort, alike in found.items():
            self._keep(sort, Sighting(piece_count, state, alike[len(alike) // 2]))

    def _keep(self, sort: Sort, sighting: Sighting) -> None:
        kept = self.sightings.setdefault(sort, [])
        if all(other.state != sighting.state for other in kept):
            kept[:] = sorted([*kept, sighting], key=lambda each: each.piece_count)[:_KEPT]
            self._unseen &= ~sort.used

    def _find_sort(self, before: Position, counters: list[int], move: EngineMove) -> Sort:
        reach = 0 if NONE in (move.origin, move.destination) else self._find_distance(move.origin, move.destination)
        return Sort(
            move.used & self._named,
            min(move.captured.bit_count(), 2),
            min(reach, 4 if move.captured else 3),
            min(before.sites_with_other_owner(move.position).bit_count(), 5),
            bool(counters) and counters != self._read_counters(move.position),
        )

    def _read_counters(self, position: Position) -> list[int]:
        rules = self._rules
        return [position.counter(counter, player) for counter in range(len(rules.counters)) for player in rules.seats]
