"""What a state remembers of the moves that led to it. `runtime/history.py` keeps the same for kernels."""

from __future__ import annotations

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

_RECENT = 256  # positions, which are searched one by one before they are counted into `older`
_new = tuple.__new__  # `_new(History, (...))` is `History(...)` in a third of the time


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


class History(NamedTuple):
    steps: Steps
    history_counts: HistoryCounts
    recent: tuple[bytes, ...]  # with `older`, a `Tally` of the earlier positions that may occur again, if a rule asks
    older: Mapping[bytes, int]
    pieces: Tally = _NOTHING_SEEN  # likewise, of their `Layout.pieces_in`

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


def _restore(
    moves: Iterable[tuple[bytes, int]],
    history_counts: HistoryCounts,
    recent: tuple[bytes, ...],
    older: Mapping[bytes, int],
    pieces: Tally = _NOTHING_SEEN,
) -> History:
    steps: Steps = None
    for packed, index in moves:
        steps = packed, index, steps
    return History(steps, history_counts, recent, older, pieces)


class Historian:
    """Keeps the histories of one game."""

    def __init__(self, rules: Rules) -> None:
        self.empty = History(None, HistoryCounts.at_start(len(rules.watches)), (), {})
        self._counts_positions = traits_of(rules).uses_occurrences
        self._counts_pieces = traits_of(rules).uses_piece_occurrences
        self._pieces_in = layout_of(rules).pieces_in
        self._without_roll = layout_of(rules).without_roll if rules.dice else None
        self._captures_are_final = traits_of(rules).captures_are_final

    def after(self, history: History, before: bytes, index: SupportsIndex, after: bytes, resets: int) -> History:
        """The history once a move is made. `resets` is as `EngineMove.resets` gives it."""
        steps, (_, quiet, moves, since, _), recent, older, pieces = history
        steps = before, index, steps
        if self._without_roll:
            if resets & THROWN:
                is_same = self._without_roll(after) == before  # it is not if the throw has put a player out
                kept = history.history_counts if is_same else history.history_counts._replace(occurrences=1)
                return History(steps, kept, recent, older, pieces)
            before = self._without_roll(before)
        occurrences = piece_occurrences = 1
        if resets & 1 and self._captures_are_final:
            recent, older = pieces = _NOTHING_SEEN
        else:
            if self._counts_positions:
                if len(recent) < _RECENT:
                    recent += (before,)  # as `Tally.plus` would, but most moves of most games come this way
                else:
                    recent, older = Tally(recent, older).plus(before)
                occurrences += recent.count(after) + (older.get(after, 0) if older else 0)
            if self._counts_pieces:
                pieces = pieces.plus(self._pieces_in(before))
                key = self._pieces_in(after)
                piece_occurrences += pieces.recent.count(key) + pieces.older.get(key, 0)
        if since:
            counts = since
            since = ()
            for watch, count in enumerate(counts, 1):
                since += (0 if resets >> watch & 1 else count + 1,)
        quiet = 0 if resets & 1 else quiet + 1
        history_counts = _new(HistoryCounts, (occurrences, quiet, moves + 1, since, piece_occurrences))
        return _new(History, (steps, history_counts, recent, older, pieces))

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
