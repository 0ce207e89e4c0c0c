"""Strikes out the moves of a state that its history forbids. `runtime/legal_moves.py` does the same for kernels."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import Protocol, overload

from rulelang.game.moves import Move, Moves
from rulelang.interpreter import Interpreter
from rulelang.model.effects import effects_of
from rulelang.model.history import Historian, History
from rulelang.model.layout import layout_of
from rulelang.model.move import THROWN, HistoryCounts
from rulelang.model.nodes import Reads
from rulelang.model.players import Player
from rulelang.model.rules import Forbid, Rules
from rulelang.model.sites import NONE
from rulelang.notation.move_list import MoveList

NONE_STRUCK: Mapping[int, Forbid] = {}


class ForbidJudge(Protocol):
    def find_history_forbid(self, packed: bytes, maker: Player, history_counts: HistoryCounts) -> int: ...


class HistoryFilter:
    """Applies the history forbids of one game."""

    def __init__(self, rules: Rules) -> None:
        self._forbids = rules.history_forbids
        self._layout = layout_of(rules)
        self._historian = rules.derive(Historian)
        self._interpreter = rules.derive(Interpreter)
        reads = {read for forbid in self._forbids for read in effects_of(rules).reads(forbid.condition)}
        self._reads_position = not reads <= {Reads.HISTORY, Reads.VIEW}

    def strike_out(self, engine: ForbidJudge, moves: MoveList, history: History) -> Mapping[int, Forbid]:
        """The forbidden moves by their indices, each with the first forbid that holds of it."""
        steps = list(map(moves.listing.step, range(len(moves))))
        found = self.judge_steps(engine, moves.packed, history, steps)
        return {moves.index(slot): self._forbids[forbid] for slot, forbid in enumerate(found) if forbid != NONE}

    def judge_steps(
        self, engine: ForbidJudge, packed: bytes, history: History, steps: Sequence[tuple[bytes, int]]
    ) -> list[int]:
        """For each move, as `Listing.step` gives it, the place in `Rules.history_forbids` of the first that holds."""
        if steps and steps[0][1] == THROWN:
            return [NONE] * len(steps)
        maker = self._layout.turn_in(packed)
        counts = self._historian.look_ahead(history, packed, steps)
        if self._reads_position:
            positions = [after for after, _ in steps]
            return list(map(engine.find_history_forbid, positions, repeat(maker), counts))
        position = self._layout.unpack(packed)  # any will do, so moves that have the same counts are judged as one
        found = {each: self._interpreter.find_history_forbid(position, maker, each) for each in set(counts)}
        return [found[each] for each in counts]


class FilteredMoves(Moves):
    """The moves that are left once some are struck out. Each keeps its index in the whole list."""

    __slots__ = ("_indices",)

    def __init__(self, moves: MoveList, indices: Sequence[int]) -> None:
        self._made = moves
        self._length = len(indices)
        self._indices = indices

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if isinstance(index, slice):
            return tuple(map(self._make_move, self._indices[index]))
        return self._make_move(self._indices[super().__getitem__(index)._index])

    def __iter__(self) -> Iterator[Move]:
        return map(self._make_move, self._indices)

    def __contains__(self, move: object) -> bool:
        return super().__contains__(move) and (not isinstance(move, Move) or move._index in self._indices)

    def __reduce__(self) -> tuple[object, ...]:
        return FilteredMoves, (self._list, self._indices)
