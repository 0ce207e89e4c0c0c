"""What a state remembers of the moves that led to it. `runtime/history.py` keeps the same for kernels."""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, SupportsIndex, TypeAlias

from rulelang.model.layout import layout_of
from rulelang.model.move import THROWN, HistoryCounts
from rulelang.model.rules import Rules
from rulelang.model.traits import traits_of

# The latest move (the packed position before it, and its place among that position's moves) and the moves before.
# Plain tuples share their past, and Python frees a long chain of them without recursion.
Steps: TypeAlias = "tuple[bytes, SupportsIndex, Steps] | None"

# The history counts as one number, which a move changes in two operations. It has 64 bits for each, in the order in
# which kernels take them, and above those a 1 that shows how many there are.
PackedCounts: TypeAlias = int

_WORD = 64
_OCCURRENCES, _QUIET, _MOVES, _PIECE_OCCURRENCES, _SINCE = (1 << _WORD * place for place in range(5))
_FULL = (1 << _WORD) - 1
_RECENT = 256  # positions, which are searched one by one before they are counted into `older`


class Tally(NamedTuple):
    """How often each of some keys has been seen. One more costs little, and leaves this tally as it is."""

    recent: tuple[bytes, ...] = ()
    older: Mapping[bytes, int] = {}

    def plus(self, key: bytes) -> Tally:
        recent, older = self
        if len(recent) < _RECENT:
            return Tally((*recent, key), older)
        older = Counter(older)  # a copy and an update, since `+` would walk all of a long past in Python
        older.update(recent)
        return Tally((key,), older)

    def count_each(self, keys: Iterable[bytes]) -> list[int]:
        recent = Counter(self.recent).get
        older = self.older.get
        return [recent(key, 0) + older(key, 0) for key in keys]

    def elements(self) -> list[bytes]:
        """Each key, as often as it has been seen."""
        return [*Counter(self.older).elements(), *self.recent]


_NOTHING_SEEN = Tally()
_NONE_OLDER = _NOTHING_SEEN.older


def pack_counts(counts: HistoryCounts) -> PackedCounts:
    occurrences, quiet, moves, since, pieces = counts
    return int.from_bytes(struct.pack(f"<{len(since) + 5}Q", occurrences, quiet, moves, pieces, *since, 1), "little")


def unpack_counts(counts: PackedCounts) -> HistoryCounts:
    length = counts.bit_length() // _WORD
    words = struct.unpack_from(f"<{length}Q", counts.to_bytes(8 * length + 1, "little"))
    return HistoryCounts(words[0], words[1], words[2], words[4:], words[3])


class History(NamedTuple):
    steps: Steps
    counts: PackedCounts
    recent: tuple[bytes, ...]  # with `older`, a `Tally` of the earlier positions that may occur again, if a rule asks
    older: Mapping[bytes, int]
    pieces: Tally = _NOTHING_SEEN  # likewise, of their `Layout.pieces_in`

    @property
    def history_counts(self) -> HistoryCounts:
        return unpack_counts(self.counts)

    def with_counts(self, counts: HistoryCounts) -> History:
        return self._replace(counts=pack_counts(counts))

    def as_first_occurrence(self) -> History:
        """For a position that differs from this history's own by who is out, and so has never occurred."""
        return self._replace(counts=self.counts & ~_FULL | _OCCURRENCES)

    def earlier(self) -> list[bytes]:
        """Each earlier position that may occur again, as often as it has occurred."""
        return Tally(self.recent, self.older).elements()

    def moves(self) -> list[tuple[bytes, int]]:
        """The steps from first to last."""
        moves = []
        steps = self.steps
        while steps:
            packed, index, steps = steps
            moves.append((packed, int(index)))
        return moves[::-1]

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.moves(), *self[1:])  # pickle would recurse along the chain


# The fields of a `History` as a plain tuple, which is made and taken apart in half the time
PlainHistory: TypeAlias = tuple[Steps, PackedCounts, tuple[bytes, ...], Mapping[bytes, int], Tally]


def _restore(
    moves: Iterable[tuple[bytes, int]],
    counts: PackedCounts,
    recent: tuple[bytes, ...],
    older: Mapping[bytes, int],
    pieces: Tally = _NOTHING_SEEN,
) -> History:
    steps: Steps = None
    for packed, index in moves:
        steps = packed, index, steps
    return History(steps, counts, recent, older, pieces)


class Historian:
    """Keeps the histories of one game."""

    def __init__(self, rules: Rules) -> None:
        self.empty = History(None, pack_counts(HistoryCounts.at_start(len(rules.watches))), (), {})
        self._counts_positions = traits_of(rules).uses_occurrences
        self._counts_pieces = traits_of(rules).uses_piece_occurrences
        self._pieces_in = layout_of(rules).pieces_in
        self._without_roll = layout_of(rules).without_roll if rules.dice else None
        self._captures_are_final = traits_of(rules).captures_are_final
        self._watches = len(rules.watches)
        self._changes: dict[int, tuple[int, int]] = {}

    def after(self, history: History, before: bytes, index: SupportsIndex, after: bytes, resets: int) -> History:
        """The history once a move is made. `resets` is as `EngineMove.resets` gives it."""
        return History._make(self.advance(history, before, index, after, resets))

    def advance(
        self, history: PlainHistory, before: bytes, index: SupportsIndex, after: bytes, resets: int
    ) -> PlainHistory:
        steps, counts, recent, older, pieces = history
        steps = before, index, steps
        if self._without_roll:
            if resets & THROWN:
                thrown = History(steps, counts, recent, older, pieces)
                return thrown if self._without_roll(after) == before else thrown.as_first_occurrence()
            before = self._without_roll(before)
        kept, added = self._changes.get(resets) or self._find_change(resets)
        counts = (counts & kept) + added
        if resets & 1 and self._captures_are_final:
            return steps, counts, (), _NONE_OLDER, _NOTHING_SEEN
        if self._counts_positions:
            if len(recent) < _RECENT:
                recent += (before,)  # as `Tally.plus` would, but most moves of most games come this way
            else:
                recent, older = Tally(recent, older).plus(before)
            if older or after in recent:
                counts += recent.count(after) + older.get(after, 0)
        if self._counts_pieces:
            pieces = pieces.plus(self._pieces_in(before))
            key = self._pieces_in(after)
            counts += _PIECE_OCCURRENCES * (pieces.recent.count(key) + pieces.older.get(key, 0))
        return steps, counts, recent, older, pieces

    def _find_change(self, resets: int) -> tuple[int, int]:
        """The bits of the counts that a move keeps, and what it adds to them if its position is new."""
        resettable = [_QUIET, *(_SINCE << _WORD * watch for watch in range(self._watches))]
        going_on = _MOVES + sum(count for bit, count in enumerate(resettable) if not resets >> bit & 1)
        change = going_on * _FULL | _SINCE << _WORD * self._watches, going_on + _OCCURRENCES + _PIECE_OCCURRENCES
        return self._changes.setdefault(resets, change)

    def look_ahead(self, history: History, before: bytes, steps: Sequence[tuple[bytes, int]]) -> list[HistoryCounts]:
        """The history counts that `after` would give for each of some moves, which are as `Listing.step` gives them."""
        positions = [after for after, _ in steps]
        repeats = piece_repeats = [0] * len(steps)
        before = self._without_roll(before) if self._without_roll else before
        if self._counts_positions:
            repeats = Tally((*history.recent, before), history.older).count_each(positions)
        if self._counts_pieces:
            piece_repeats = history.pieces.plus(self._pieces_in(before)).count_each(map(self._pieces_in, positions))
        effects = list(zip(repeats, piece_repeats, [resets for _, resets in steps], strict=True))
        examples = dict(zip(effects, steps, strict=True))  # most moves do the same to the counts
        counts = {effect: self.after(history, before, 0, *step).history_counts for effect, step in examples.items()}
        return [counts[effect] for effect in effects]
