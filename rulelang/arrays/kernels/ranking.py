"""Puts look-alike moves in the order in which users see them, which is by their ends and then by their texts.

A kernel has no texts. But moves that have one script differ first in their picks, whose texts it can compare. Where
those do not decide, it asks its caller.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entries import NEEDS_RANKS, ActionTable, Entry, Spelling, place_spellings, spelling_at
from rulelang.runtime.common import copy, same
from rulelang.runtime.machine import NO_ROOM, SIZE
from rulelang.runtime.records import ends_in, facts_of
from rulelang.runtime.spellings import PICK_SORTS, PickSort, SpellingMachine, spelt_in
from rulelang.runtime.subset import Words

_MOST_COMPARED = 2048  # moves, since each is compared with each
_PLACES = 11  # for the digits of a number
_BASE = 12  # a place is empty, or has a minus sign, or a digit
_NAMES = _BASE**_PLACES  # a name comes after every number


def sort_lookalikes(machine: SpellingMachine, stack: Words, entry: Entry) -> int:
    """Return 0, or a failure. The entry has one spelling of each move."""
    if entry.free + entry.count * (Spelling.words + 1) >= stack[SIZE]:
        return NO_ROOM
    ordered = stack + entry.free
    ranks = entry.ranks if entry.is_ranked else ordered + entry.count * Spelling.words
    if not (entry.is_ranked or _rank_by_picks(machine, stack, entry, ranks)):
        return NEEDS_RANKS
    for index in range(entry.count):
        copy(ordered + ranks[index] * Spelling.words, entry.spellings + index * Spelling.words, Spelling.words)
    place_spellings(entry, stack, entry.free)
    return 0


def _rank_by_picks(machine: SpellingMachine, stack: Words, entry: Entry, ranks: Words) -> bool:
    if entry.count > _MOST_COMPARED:
        return False
    for index in range(entry.count):
        spelling = spelling_at(entry, index)
        if not _is_written_alike(machine, stack, spelling, spelling_at(entry, 0)):
            return False
        picks = _picks_of(machine, stack, spelling)
        ranks[index] = 0
        for earlier in range(index):
            lead = _compare_picks(entry.actions, picks, _picks_of(machine, stack, spelling_at(entry, earlier)))
            if lead == 0:
                return False
            ranks[index if lead > 0 else earlier] += 1
    return True


def _is_written_alike(machine: SpellingMachine, stack: Words, first: Spelling, second: Spelling) -> bool:
    if ends_in(facts_of(machine, stack + first.record)) != ends_in(facts_of(machine, stack + second.record)):
        return False
    script = spelt_in(machine, stack + first.record).script
    return same(stack + script, stack + spelt_in(machine, stack + second.record).script, stack[script] + 1)


def _picks_of(machine: SpellingMachine, stack: Words, spelling: Spelling) -> Words:
    return stack + spelt_in(machine, stack + spelling.record).picks


def _compare_picks(actions: ActionTable, first: Words, second: Words) -> int:
    """Above 0 if the first have the later text, below 0 if they have the earlier, and 0 if they have the same."""
    for at in range(1, min(first[0], second[0]) + 1):
        if first[at] != second[at]:
            return _place_in_alphabet(actions, first[at]) - _place_in_alphabet(actions, second[at])
    return first[0] - second[0]


def _place_in_alphabet(actions: ActionTable, pick: int) -> int:
    if pick % PICK_SORTS != PickSort.NUMBER:
        return _NAMES + actions.pick_ranks[pick]
    number = pick // PICK_SORTS
    first_place = _NAMES // _BASE
    place = (abs(number) % 10 + 2) * first_place
    rest = abs(number) // 10
    while rest:
        place = place // _BASE + (rest % 10 + 2) * first_place
        rest //= 10
    return place // _BASE + first_place if number < 0 else place
