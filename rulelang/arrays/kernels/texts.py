"""Writes as much of a move's text, and of a position's, as it takes to put look-alike moves in order.

A *text* is a sequence of code points. The texts are those of `notation/move_writer.py` and `notation/positions.py`.
"""

from __future__ import annotations

from rulelang.runtime.common import copy, same
from rulelang.runtime.machine import Machine
from rulelang.runtime.pieces import pieces_of
from rulelang.runtime.spellings import PICK_SORTS, PickSort
from rulelang.runtime.subset import Struct, Words, add, lowest_bit

PIECES, MARK, COUNTER = range(3)
NUMBER_LENGTH = 12  # of any number, with its sign and a separator

_MINUS, _SLASH, _SPACE, _TILDE, _ZERO = map(ord, "-/ ~0")


class TextPart(Struct):
    """A part of a position's text, which is left out if it is as at the start."""

    sort: int
    label: int  # the place in `TextTable.pool` of its first words, with the semicolon before them
    key: int  # the pieces' owner, or else the word of the position
    value: int  # the pieces' kind, the place in the pool of the mark's first sites, or the counter's first value


class TextTable(Struct):
    pool: Words
    turns: Words  # by player. This and the next have places in the pool
    names: Words  # by the pick of a site or a direction
    parts: Words  # those that a kernel can write, which are the first ones
    part_count: int
    has_all_parts: int
    pick_length: int  # the most that one pick adds to a text
    position_length: int


def write_picks(table: TextTable, text: Words, picks: Words) -> None:
    text[0] = 0
    for at in range(1, picks[0] + 1):
        _append(text, _SLASH)
        if picks[at] % PICK_SORTS == PickSort.NUMBER:
            _append_number(text, picks[at] // PICK_SORTS)
        else:
            _extend(text, table.pool + table.names[picks[at]])


def append_suffix_number(text: Words, number: int) -> None:
    _append(text, _TILDE)
    _append_number(text, number)


def write_position(machine: Machine, table: TextTable, text: Words, position: Words) -> None:
    text[0] = 0
    _extend(text, table.pool + table.turns[position[machine.turn_word]])
    for index in range(table.part_count):
        part = TextPart(table.parts + index * TextPart.words)
        before = text[0]
        _extend(text, table.pool + part.label)
        if not _append_contents(machine, table, text, position, part):
            text[0] = before


def _append_contents(machine: Machine, table: TextTable, text: Words, position: Words, part: TextPart) -> bool:
    """Tell whether the part is written."""
    if part.sort == COUNTER:
        _append(text, _SPACE)
        _append_number(text, position[part.key])
        return position[part.key] != part.value
    before = text[0]
    for word in range(machine.layout.set_words):
        sites = (
            position[part.key + word] if part.sort == MARK else pieces_of(machine, position, part.key, part.value, word)
        )
        while sites:
            _append(text, _SPACE)
            _extend(text, table.pool + table.names[(64 * word + lowest_bit(sites)) * PICK_SORTS + PickSort.SITE])
            sites &= add(sites, -1)
    if part.sort == MARK:
        return not same(position + part.key, table.pool + part.value, machine.layout.set_words)
    return text[0] > before


def compare_starts(first: Words, second: Words) -> int:
    """Above 0 if the first text is the later, below 0 if it is the earlier, and 0 if one starts with the other."""
    for at in range(1, min(first[0], second[0]) + 1):
        if first[at] != second[at]:
            return first[at] - second[at]
    return 0


def compare_texts(first: Words, second: Words) -> int:
    """As `compare_starts`, but it is 0 only for equal texts."""
    lead = compare_starts(first, second)
    return lead if lead else first[0] - second[0]


def _append(text: Words, character: int) -> None:
    text[0] += 1
    text[text[0]] = character


def _extend(text: Words, more: Words) -> None:
    copy(text + text[0] + 1, more + 1, more[0])
    text[0] += more[0]


def _append_number(text: Words, number: int) -> None:
    if number < 0:
        _append(text, _MINUS)
    place = 1
    while place * 10 <= abs(number):
        place *= 10
    while place:
        _append(text, _ZERO + abs(number) // place % 10)
        place //= 10
