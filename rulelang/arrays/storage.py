"""Keeps the memory of a batch's slots, which grows with its longest game."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulelang.arrays.kernels.slots import Slot, Slots, count_line_words
from rulelang.runtime.memory import allocate
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Halves, Words

_LEAST_ROOM = 64  # a power of 2


class Storage:
    """`slots` is for the kernel, and `offers` is the same memory as its own."""

    def __init__(self, sizes: Sizes, size: int, actions: int, known: int) -> None:
        self._size = size
        self._margin = 4 * sizes.traits.player_count + 4  # a step may bring a move, and throws that put players out
        self._widths = {"positions": sizes.position_words} if sizes.traits.uses_occurrences else {}
        if sizes.traits.uses_piece_occurrences:
            self._widths["pieces"] = sizes.layout.piece_words
        rows = allocate(size * (Slot.words + sizes.position_words + sizes.history_words))
        self._rows = _as_array(rows, size)
        self.offers = np.zeros((size, actions), np.int32)
        self.slots = Slots.new(
            slots=rows,
            offers=Halves(self.offers.data),
            finishers=allocate(size * actions * sizes.record_words),
            longest_line=known,
        )
        self.make_room()

    def column(self, field: str) -> NDArray[np.int64]:
        """One of the fields of `Slot`, for every game."""
        return self._rows[:, list(Slot.fields).index(field)]

    def read_log(self, game: int, number: int, plies: range) -> list[int]:
        """Some stamps of a slot's game, which is the present one or the one before."""
        stamps: list[int] = self._logs[2 * game + number % 2, plies.start : plies.stop].tolist()
        return stamps

    def make_room(self) -> None:
        """Make room for one more step in every game."""
        slots = self.slots
        if slots.longest_log + self._margin > slots.log_room:
            self._grow_logs(_round_up(slots.longest_log + self._margin))
        if self._widths and slots.longest_line + self._margin > slots.line_room:
            self._grow_lines(_round_up(slots.longest_line + self._margin))

    def unchain_lines(self) -> None:
        """A kernel that was cut short under CPython may have chained more than its slot says."""
        self._grow_lines(self.slots.line_room)

    @property
    def _logs(self) -> NDArray[np.int64]:
        return _as_array(self.slots.logs, 2 * self._size)

    def _grow_logs(self, room: int) -> None:
        logs = allocate(2 * self._size * room)
        if self.slots.log_room:
            present = self.column("plies") + self.column("entered")
            lengths = np.maximum(present, self.column("last_plies")).repeat(2)
            _copy_rows(_as_array(logs, 2 * self._size), self._logs, lengths)
        self.slots.logs, self.slots.log_room = logs, room

    def _grow_lines(self, room: int) -> None:
        """Only the keys are copied, and the kernel chains them again."""
        grown = {name: allocate(self._size * count_line_words(room, width)) for name, width in self._widths.items()}
        for name, width in self._widths.items() if self.slots.line_room else ():
            lengths = (self.column("known") + 1) * width
            _copy_rows(_as_array(grown[name], self._size), _as_array(getattr(self.slots, name), self._size), lengths)
        for name, lines in grown.items():
            setattr(self.slots, name, lines)
        self.slots.line_room = room


def _round_up(room: int) -> int:
    return max(_LEAST_ROOM, 1 << room.bit_length())


def _as_array(words: Words, rows: int) -> NDArray[np.int64]:
    return np.frombuffer(words.items, np.int64).reshape(rows, -1)


def _copy_rows(target: NDArray[Any], source: NDArray[Any], lengths: NDArray[np.int64]) -> None:
    """Copy the start of each row. The rest is left untouched, and so takes up no memory."""
    longest = int(lengths.max())
    np.copyto(target[:, :longest], source[:, :longest], where=np.arange(longest) < lengths[:, None])
