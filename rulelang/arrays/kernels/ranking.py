"""Puts look-alike moves in the order in which users see them, which is by their ends and then by their texts.

Moves that have the same ends and script differ only in their suffixes: first their picks, and then a number that goes
by the texts of their results. A kernel can mostly write those. Where it cannot, it asks its caller.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entries import NEEDS_RANKS, Entry, Spelling, place_spellings, record_at
from rulelang.arrays.kernels.texts import (
    NUMBER_LENGTH,
    append_suffix_number,
    compare_starts,
    compare_texts,
    write_picks,
    write_position,
)
from rulelang.model.sites import NONE
from rulelang.runtime.common import clear, copy, same
from rulelang.runtime.machine import NO_ROOM, SIZE
from rulelang.runtime.pieces import kind_at
from rulelang.runtime.records import destination_in, ends_in, facts_of
from rulelang.runtime.spellings import SpellingMachine, spelt_in
from rulelang.runtime.subset import Words

_MOST_COMPARED = 1024  # moves, since each is compared with each


def sort_lookalikes(machine: SpellingMachine, stack: Words, entry: Entry) -> int:
    """Return 0, or a failure. The entry has one spelling of each move."""
    first_rank = entry.free + entry.count * Spelling.words
    if first_rank + entry.count >= stack[SIZE]:
        return NO_ROOM
    ranks = entry.ranks if entry.is_ranked else stack + first_rank
    failure = 0 if entry.is_ranked else _rank(machine, stack, entry, first_rank)
    if failure:
        return failure
    for index in range(entry.count):
        copy(
            stack + entry.free + ranks[index] * Spelling.words, entry.spellings + index * Spelling.words, Spelling.words
        )
    place_spellings(entry, stack, entry.free)
    return 0


def _rank(machine: SpellingMachine, stack: Words, entry: Entry, first_rank: int) -> int:
    """Write the ranks at a place in the stack. Each move's suffix lies after them, and then two positions' texts."""
    if not machine.knows_picks or entry.count > _MOST_COMPARED:
        return NEEDS_RANKS
    most_picks = 0
    for index in range(entry.count):
        if not _differ_only_in_suffix(machine, stack, record_at(stack, entry, index), record_at(stack, entry, 0)):
            return NEEDS_RANKS
        most_picks = max(most_picks, stack[spelt_in(machine, record_at(stack, entry, index)).picks])
    width = 1 + most_picks * entry.texts.pick_length + NUMBER_LENGTH
    if first_rank + entry.count * (1 + width) + 2 * entry.texts.position_length >= stack[SIZE]:
        return NO_ROOM
    ranks = stack + first_rank
    suffixes = ranks + entry.count
    for index in range(entry.count):
        picks = stack + spelt_in(machine, record_at(stack, entry, index)).picks
        write_picks(entry.texts, suffixes + index * width, picks)
    if not _number_sharers(machine, stack, entry, suffixes, width, ranks):
        return NEEDS_RANKS
    clear(ranks, entry.count)
    for index in range(entry.count):
        for earlier in range(index):
            ranks[index if compare_texts(suffixes + index * width, suffixes + earlier * width) > 0 else earlier] += 1
    return 0


def _differ_only_in_suffix(machine: SpellingMachine, stack: Words, first: Words, second: Words) -> bool:
    """Moves that leave different kinds on their destination may have a suffix for that, which no kernel writes."""
    if ends_in(facts_of(machine, first)) != ends_in(facts_of(machine, second)):
        return False
    destination = destination_in(facts_of(machine, first))
    if destination != NONE and kind_at(machine, first, destination) != kind_at(machine, second, destination):
        return False
    script = stack + spelt_in(machine, first).script
    return same(script, stack + spelt_in(machine, second).script, script[0] + 1)


def _number_sharers(
    machine: SpellingMachine, stack: Words, entry: Entry, suffixes: Words, width: int, numbers: Words
) -> bool:
    """Add a number to each suffix that several moves have. Tell whether the numbers are known."""
    clear(numbers, entry.count)
    for index in range(entry.count):
        for earlier in range(index):
            if compare_texts(suffixes + index * width, suffixes + earlier * width) == 0:
                lead = _compare_results(machine, stack, entry, index, earlier, suffixes + entry.count * width)
                if lead == 0:
                    return False
                numbers[index] = max(numbers[index], 1) + (lead > 0)
                numbers[earlier] = max(numbers[earlier], 1) + (lead < 0)
    for index in range(entry.count):
        if numbers[index]:
            append_suffix_number(suffixes + index * width, numbers[index])
    return True


def _compare_results(machine: SpellingMachine, stack: Words, entry: Entry, first: int, second: int, room: Words) -> int:
    """As `compare_texts`, of two moves' positions. It is 0 if what a kernel can write of them does not decide."""
    table = entry.texts
    other = room + table.position_length
    write_position(machine, table, room, record_at(stack, entry, first))
    write_position(machine, table, other, record_at(stack, entry, second))
    return compare_texts(room, other) if table.has_all_parts else compare_starts(room, other)
