"""Reads and changes the rows of the mixed stacks, and the counts of a large board, for generated code.

They are packed as `model/stack_layout.py` says. Words in scratch memory never change: a change gives
the place of a copy. Play seldom needs more than the first word of each row, and a way holds those
itself. They are passed at `firsts`, and `rest` is the place of rows whose other words are right.
A site's part of the rows begins at `start`, and they are in use as far as `end`.
"""

from __future__ import annotations

from rulelang.model.stack_layout import StackLayout
from rulelang.native import piles
from rulelang.native.piles import LENGTH, MIXED, from_planes, plane_bits, planes_of
from rulelang.runtime.common import clear, copy
from rulelang.runtime.machine import TOO_MIXED
from rulelang.runtime.scratch import allocate
from rulelang.runtime.subset import Words, shift_left, shift_right

LEFT, REMOVED = -2, -1  # where `restack` writes the site's new pile and the one that has gone, before `firsts`


def write_count(machine: StackLayout, work: Words, counts: int, site: int, count: int) -> int:
    change = (work[counts + (site >> 3)] >> 8 * (site & 7) ^ count) & 255
    if change == 0:
        return counts
    place = allocate(work, machine.count_words)
    if place >= 0:
        copy(work + place, work + counts, machine.count_words)
        work[place + (site >> 3)] ^= shift_left(change, 8 * (site & 7))
    return place


def read_mixed(machine: StackLayout, work: Words, firsts: Words, rest: int, start: int, length: int) -> int:
    """The pile of a mixed site's covered pieces."""
    if start + length < 64 and length <= plane_bits(machine):
        return _read_planes(machine, firsts, start, length) << piles.CONTENT_SHIFT | MIXED | length
    rows = _join_rows(machine, work, firsts, rest)
    return rows if rows < 0 else _read_rows(machine, work, work + rows, start, length)


def restack(
    machine: StackLayout, work: Words, firsts: Words, rest: int, start: int, end: int, old: int, keep: int, more: int
) -> int:
    """Leave a site only its lowest `keep` covered pieces, and a pile on those. Return the new `rest`.

    `old` is the pile that it has now, but without its content if it is mixed.
    """
    count = old & LENGTH
    length = keep + (more & LENGTH)
    if max(count, length) > plane_bits(machine) or end + length >= 64:
        return _restack_rows(machine, work, firsts, rest, start, end, old, keep, more)
    in_rows = count if old & MIXED else 0
    planes = _read_planes(machine, firsts, start, in_rows) | planes_of(machine, old)
    firsts[REMOVED] = from_planes(machine, piles.keep_lowest(machine, planes >> keep, count - keep), count - keep)
    left = from_planes(machine, piles.keep_lowest(machine, planes, keep) | planes_of(machine, more) << keep, length)
    firsts[LEFT] = left
    pile = left if left & MIXED else 0
    for digit in range(machine.digits):
        plane = pile >> piles.CONTENT_SHIFT + digit * plane_bits(machine) & (1 << plane_bits(machine)) - 1
        above = firsts[digit] >> start + in_rows << (pile & LENGTH) | plane
        firsts[digit] = firsts[digit] & (1 << start) - 1 | above << start
    return rest


def _read_planes(machine: StackLayout, firsts: Words, start: int, length: int) -> int:
    planes = 0
    for digit in range(machine.digits):
        planes |= (firsts[digit] >> start & (1 << length) - 1) << digit * plane_bits(machine)
    return planes


# ---- The same for long piles and long rows


def _join_rows(machine: StackLayout, work: Words, firsts: Words, rest: int) -> int:
    """The place of the whole rows."""
    rows = allocate(work, machine.digits * machine.row_words)
    if rows >= 0:
        copy(work + rows, work + rest, machine.digits * machine.row_words)
        for digit in range(machine.digits):
            work[rows + digit * machine.row_words] = firsts[digit]
    return rows


def _restack_rows(
    machine: StackLayout, work: Words, firsts: Words, rest: int, start: int, end: int, old: int, keep: int, more: int
) -> int:
    rows = _join_rows(machine, work, firsts, rest)
    if rows < 0:
        return rows
    stop = start
    if old & MIXED:
        stop += old & LENGTH
        old = _read_rows(machine, work, work + rows, start, old & LENGTH)
    if old < 0:
        return old
    removed = piles.cut_pile(machine, work, old, keep, old & LENGTH)
    left = piles.cut_pile(machine, work, old, 0, keep)
    if left >= 0:
        left = piles.join_piles(machine, work, left, more)
    place = allocate(work, machine.digits * machine.row_words)
    if (removed | left | place) < 0:
        return min(min(removed, left), place)
    firsts[LEFT] = left
    firsts[REMOVED] = removed
    pile = left if left & MIXED else 0
    if end + (pile & LENGTH) - (stop - start) > machine.room:
        return TOO_MIXED
    clear(work + place, machine.digits * machine.row_words)
    _write_rows(machine, work, work + place, work + rows, start, stop, end, pile)
    for digit in range(machine.digits):
        firsts[digit] = work[place + digit * machine.row_words]
        work[place + digit * machine.row_words] = 0  # so that equal rests are equal words
    return place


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


def _read_rows(machine: StackLayout, work: Words, rows: Words, start: int, length: int) -> int:
    pile = piles.start_long(work, length)
    if pile < 0:
        return pile
    for index in range(start, start + length):
        code = 0
        for digit in range(machine.digits):
            code |= (rows[digit * machine.row_words + (index >> 6)] >> (index & 63) & 1) << digit
        piles.codes_of(work, pile)[index - start] = code
    return piles.cut_pile(machine, work, pile, 0, length)  # which makes it short, if it can be


def _add_bits(target: Words, place: int, source: Words, start: int, stop: int) -> None:
    """Copy some bits to a place that has only zeros, by pieces that lie within one word on both sides."""
    while start < stop:
        size = min(stop - start, 64 - max(start & 63, place & 63))
        bits = shift_right(source[start >> 6], start & 63) & shift_right(-1, 64 - size)
        target[place >> 6] |= shift_left(bits, place & 63)
        start += size
        place += size
