"""Rows of pieces, for generated code. A *pile* is one word that stands for some pieces, from the bottom up.

A piece is known by its code, as in `model/stack_layout.py`. A pile has its length in the low bits,
and its *content* in the high ones. The empty pile is 0.

- A *run* is of like pieces, and its content is their code. In a game that has one code, a pile is just its length.
- A *mixed* pile that is short has a *plane* for each binary digit of a code, with that digit of each piece.
- Only a mixed pile that is too *long* for that has the place of a sequence in scratch memory.

So equal piles are equal words, unless they are long.
"""

from __future__ import annotations

from rulelang.model.stack_layout import StackLayout
from rulelang.runtime.scratch import add_to_set, allocate
from rulelang.runtime.subset import Words

LENGTH = (1 << 25) - 1  # more than a board holds and a move has the time to place
MIXED = 1 << 25
LONG = 1 << 26
CONTENT_SHIFT = 27
CONTENT_BITS = 36


def plane_bits(machine: StackLayout) -> int:
    """The greatest length of a short pile."""
    return CONTENT_BITS // machine.digits


def code_in(machine: StackLayout, work: Words, pile: int, index: int) -> int:
    """The code of the piece that has `index` others under it."""
    if pile & LONG:
        return codes_of(work, pile)[index]
    return _gather(machine, pile >> CONTENT_SHIFT >> index) if pile & MIXED else pile >> CONTENT_SHIFT


def join_piles(machine: StackLayout, work: Words, lower: int, upper: int) -> int:
    length = (lower & LENGTH) + (upper & LENGTH)
    if length <= plane_bits(machine):
        return from_planes(machine, planes_of(machine, lower) | planes_of(machine, upper) << (lower & LENGTH), length)
    if lower == 0 or upper == 0:
        return lower + upper
    if (lower ^ upper) <= LENGTH and not lower & MIXED:
        return lower + (upper & LENGTH)
    return _join_long(machine, work, lower, upper)


def cut_pile(machine: StackLayout, work: Words, pile: int, start: int, stop: int) -> int:
    """As `pile[start:stop]`, for bounds within the pile."""
    if pile & LONG:
        return _cut_long(machine, work, pile, start, stop)
    if pile & MIXED:
        return from_planes(machine, keep_lowest(machine, pile >> CONTENT_SHIFT >> start, stop - start), stop - start)
    return pile - (pile & LENGTH) + stop - start if start < stop else 0


def piles_differ(work: Words, first: int, second: int) -> int:
    if not first & second & LONG or (first ^ second) & LENGTH:
        return int(first != second)
    differences = 0
    for index in range(first & LENGTH):
        differences |= codes_of(work, first)[index] ^ codes_of(work, second)[index]
    return int(differences != 0)


def intern_pile(work: Words, known: int, pile: int) -> int:
    """The first of the equal long piles that a set has seen, so that they can be compared as words."""
    first = add_to_set(work, known, pile >> CONTENT_SHIFT, (pile & LENGTH) + 1)
    if first < 0:
        return first
    return first << CONTENT_SHIFT | LONG | MIXED | pile & LENGTH if first else pile


# ---- Short piles


def planes_of(machine: StackLayout, pile: int) -> int:
    """The planes of a short pile, even if it is a run."""
    of_run = _spread(machine, pile >> CONTENT_SHIFT) * ((1 << (pile & LENGTH)) - 1)
    return pile >> CONTENT_SHIFT if pile & MIXED else of_run


def from_planes(machine: StackLayout, planes: int, length: int) -> int:
    is_run = planes == (planes & _spread(machine, -1)) * ((1 << length) - 1)
    run = _gather(machine, planes) << CONTENT_SHIFT
    return (run if is_run else planes << CONTENT_SHIFT | MIXED) | length


def keep_lowest(machine: StackLayout, planes: int, length: int) -> int:
    return planes & _spread(machine, -1) * ((1 << length) - 1)


def _spread(machine: StackLayout, code: int) -> int:
    """The planes of one piece."""
    planes = 0
    for digit in range(machine.digits):
        planes |= (code >> digit & 1) << digit * plane_bits(machine)
    return planes


def _gather(machine: StackLayout, planes: int) -> int:
    """The code of the lowest piece."""
    code = 0
    for digit in range(machine.digits):
        code |= (planes >> digit * plane_bits(machine) & 1) << digit
    return code


# ---- Long piles


def start_long(work: Words, length: int) -> int:
    """A long pile whose codes are yet to be written."""
    sequence = allocate(work, length + 1)
    if sequence < 0:
        return sequence
    work[sequence] = length
    return sequence << CONTENT_SHIFT | LONG | MIXED | length


def codes_of(work: Words, long: int) -> Words:
    return work + (long >> CONTENT_SHIFT) + 1


def _join_long(machine: StackLayout, work: Words, lower: int, upper: int) -> int:
    below = lower & LENGTH
    pile = start_long(work, below + (upper & LENGTH))
    if pile >= 0:
        for index in range(pile & LENGTH):
            part = lower if index < below else upper
            codes_of(work, pile)[index] = code_in(machine, work, part, index if index < below else index - below)
    return pile


def _cut_long(machine: StackLayout, work: Words, long: int, start: int, stop: int) -> int:
    codes = codes_of(work, long) + start
    length = stop - start
    if length <= plane_bits(machine):
        planes = 0
        for index in range(length):
            planes |= _spread(machine, codes[index]) << index
        return from_planes(machine, planes, length)
    if length == long & LENGTH:
        return long
    pile = start_long(work, length)
    if pile < 0:
        return pile
    differences = 0
    for index in range(length):
        codes_of(work, pile)[index] = codes[index]
        differences |= codes[index] ^ codes[0]
    return pile if differences else codes[0] << CONTENT_SHIFT | length
