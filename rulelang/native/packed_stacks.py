"""Reads and changes those words of the covered pieces that a way has in scratch memory, for generated code.

They are the rows of the mixed stacks, packed as `model/stack_layout.py` says, and on a large board
the counts before them. `stored` is their place. Those words never change: a change gives the place
of a copy. A site's part of the rows begins at `start`, and they are in use as far as `end`.
"""

from __future__ import annotations

from rulelang.model.stack_layout import StackLayout
from rulelang.native import piles
from rulelang.native.piles import LENGTH, MIXED, plane_bits
from rulelang.runtime.common import clear, copy
from rulelang.runtime.machine import TOO_MIXED
from rulelang.runtime.scratch import allocate
from rulelang.runtime.subset import Words, shift_left, shift_right

# `restack` leaves two piles before the words whose place it returns: the one that is left, and the one that has gone.
LEFT, REMOVED = -2, -1


def write_count(machine: StackLayout, work: Words, stored: int, site: int, count: int) -> int:
    change = (work[stored + (site >> 3)] >> 8 * (site & 7) ^ count) & 255
    if change == 0:
        return stored
    place = allocate(work, machine.stored_words)
    if place >= 0:
        copy(work + place, work + stored, machine.stored_words)
        work[place + (site >> 3)] ^= shift_left(change, 8 * (site & 7))
    return place


def read_mixed(machine: StackLayout, work: Words, stored: int, start: int, length: int) -> int:
    """The pile of a mixed site's covered pieces."""
    rows = work + stored + machine.stored_counts
    if length > plane_bits(machine):
        return _read_long(machine, work, rows, start, length)
    planes = 0
    for digit in range(machine.digits):
        planes |= _read_bits(rows + digit * machine.row_words, start, length) << digit * plane_bits(machine)
    return planes << piles.CONTENT_SHIFT | MIXED | length


def restack(
    machine: StackLayout, work: Words, stored: int, start: int, end: int, old: int, keep: int, more: int
) -> int:
    """The words once a site has only its lowest `keep` covered pieces, and a pile on those. The counts stay.

    `old` is the pile that it has now, but without its content if it is mixed.
    """
    stop = start
    if old & MIXED:
        stop += old & LENGTH
        old = read_mixed(machine, work, stored, start, old & LENGTH)
    if old < 0:
        return old
    removed = piles.cut_pile(machine, work, old, keep, old & LENGTH)
    left = piles.cut_pile(machine, work, old, 0, keep)
    if left >= 0:
        left = piles.join_piles(machine, work, left, more)
    place = allocate(work, machine.stored_words - LEFT)
    if (removed | left | place) < 0:
        return min(min(removed, left), place)
    place -= LEFT
    work[place + LEFT] = left
    work[place + REMOVED] = removed
    pile = left if left & MIXED else 0
    if end + (pile & LENGTH) - (stop - start) > machine.room:
        return TOO_MIXED
    copy(work + place, work + stored, machine.stored_counts)
    rows = work + place + machine.stored_counts
    clear(rows, machine.digits * machine.row_words)
    if end + (pile & LENGTH) < 64 and not pile & piles.LONG:
        _write_first_words(machine, rows, work + stored + machine.stored_counts, start, stop, pile)
    else:
        _write_rows(machine, work, rows, work + stored + machine.stored_counts, start, stop, end, pile)
    return place


def _write_first_words(machine: StackLayout, rows: Words, old: Words, start: int, stop: int, pile: int) -> None:
    """As `_write_rows`, if no row goes past its first word."""
    for digit in range(machine.digits):
        row = old[digit * machine.row_words]
        plane = pile >> piles.CONTENT_SHIFT + digit * plane_bits(machine) & (1 << plane_bits(machine)) - 1
        above = row >> stop << (pile & LENGTH) | plane
        rows[digit * machine.row_words] = row & (1 << start) - 1 | above << start


def _write_rows(
    machine: StackLayout, work: Words, rows: Words, old: Words, start: int, stop: int, end: int, pile: int
) -> None:
    """Fill empty rows with the old ones, in which a pile takes the place of the part from `start` to `stop`."""
    for digit in range(machine.digits):
        row = rows + digit * machine.row_words
        _add_bits(row, 0, old + digit * machine.row_words, 0, start)
        for index in range(pile & LENGTH):
            bit = piles.code_in(machine, work, pile, index) >> digit & 1
            row[start + index >> 6] |= shift_left(bit, start + index & 63)
        _add_bits(row, start + (pile & LENGTH), old + digit * machine.row_words, stop, end)


def _read_long(machine: StackLayout, work: Words, rows: Words, start: int, length: int) -> int:
    pile = piles.start_long(work, length)
    if pile >= 0:
        for index in range(length):
            code = 0
            for digit in range(machine.digits):
                code |= _read_bits(rows + digit * machine.row_words, start + index, 1) << digit
            piles.codes_of(work, pile)[index] = code
    return pile


def _read_bits(row: Words, start: int, length: int) -> int:
    """From 1 to 63 bits of a row."""
    bits = shift_right(row[start >> 6], start & 63)
    if (start & 63) + length > 64:
        bits |= shift_left(row[(start >> 6) + 1], 64 - (start & 63))
    return bits & (1 << length) - 1


def _add_bits(target: Words, place: int, source: Words, start: int, stop: int) -> None:
    """Copy some bits to a place that has only zeros, by pieces that lie within one word on both sides."""
    while start < stop:
        size = min(stop - start, 64 - max(start & 63, place & 63))
        bits = shift_right(source[start >> 6], start & 63) & shift_right(-1, 64 - size)
        target[place >> 6] |= shift_left(bits, place & 63)
        start += size
        place += size
