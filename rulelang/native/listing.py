"""Lists a position's moves in order, with their scripts and the verdict, for `native.engine` to copy out whole."""

from __future__ import annotations

from typing import Protocol

from rulelang.model.sites import NONE
from rulelang.runtime.common import copy, same
from rulelang.runtime.machine import NO_ROOM, SIZE, STACK_START, Machine
from rulelang.runtime.pieces import kind_at
from rulelang.runtime.records import destination_in, facts_of, is_throw, origin_in
from rulelang.runtime.subset import Bytes, Words

# The stack has the position and then the history counts from QUESTION on. The answer follows them:
# a head, the verdict, the records in order, and their scripts. Places within it are counted from its start.
QUESTION = STACK_START
VERDICT = 1
RECORDS = 2
# The bytes of the head, since Python reads a byte more cheaply than anything else. All but the last are 0 or 1.
IS_OVER = 0  # the verdict is not ONGOING
HAS_TIES = 1  # as in `Listing`
IS_OUT_OF_ORDER = 2
IS_LONG = 3  # the number of moves needs the further bytes too
LENGTH = 4
NOT_KNOWN = 2  # as an answer to `is_in_check`
_PLACE_BITS = 32  # a key is the origin and the destination, each plus 1 in 12 bits, and then where the record is
_SITE_BITS = 12
_PLACE_MASK = (1 << _PLACE_BITS) - 1
_FEW = 64  # keys


class ListingMachine(Machine, Protocol):
    described_words: int  # of each record that `described` writes
    orders_by_kind: bool  # are moves with one script and different final kinds in the order of `place_of_kind`?

    def place_of_kind(self, kind: int) -> int:
        """The place of its name in the alphabet."""

    def is_in_check(self, work: Words, position: Words) -> int:
        """1 if `Notation.check` holds for the player to move, and otherwise 0. NOT_KNOWN if no rule asks that too."""

    def described(self, work: Words, position: Words, out: Words, room: int) -> int:
        """As `detailed_successors`; then each move has its captured sites, and the place in `work` of its script."""


def list_moves(machine: ListingMachine, work: Words, stack: Words) -> int:
    """Return the byte of the stack at which the answer ends. The moves are first listed in the stack's upper half."""
    position = stack + QUESTION
    history_counts = position + machine.position_words
    start = QUESTION + machine.position_words + machine.history_words
    half = (stack[SIZE] - start) // 2
    size = machine.described_words
    listed = stack + start + half
    count = machine.described(work, position, listed, (half - RECORDS) // (size + 2))
    if count < 0:
        return count

    keys = listed + count * size
    ties = _sort_by_ends(machine, listed, keys, count) and not is_throw(machine, listed)
    is_out_of_order = ties and not (machine.orders_by_kind and _order_promotions(machine, work, listed, keys, count))

    answer = stack + start
    end = RECORDS + count * size
    for index in range(count):
        record = answer + RECORDS + index * size
        copy(record, listed + (keys[index] & _PLACE_MASK), machine.described_words)
        script = work + record[size - 1]
        if end + script[0] + 1 > half:
            return NO_ROOM
        record[size - 1] = end
        copy(answer + end, script, script[0] + 1)
        end += script[0] + 1

    answer[VERDICT] = machine.verdict(work, position, count, history_counts)
    if answer[VERDICT] < 0:
        return answer[VERDICT]
    answer[0] = count << 8 * LENGTH
    head = Bytes(answer)
    head[IS_OVER] = answer[VERDICT] != 0
    head[HAS_TIES] = ties
    head[IS_OUT_OF_ORDER] = is_out_of_order
    head[IS_LONG] = count > 255
    return 8 * (start + end)


def _sort_by_ends(machine: ListingMachine, listed: Words, keys: Words, count: int) -> bool:
    """Write a key for each record, in order, and tell whether any two have the same ends."""
    for index in range(count):
        place = (count - 1 - index) * machine.described_words  # the latest found is first, so this is nearly in order
        facts = facts_of(machine, listed + place)
        ends = (origin_in(facts) + 1) << _SITE_BITS | (destination_in(facts) + 1)
        keys[index] = ends << _PLACE_BITS | place
    if count <= _FEW:
        _sort_few(keys, count)
    else:
        _sort(keys, count)
    ties = False
    for index in range(1, count):
        ties = ties or keys[index] >> _PLACE_BITS == keys[index - 1] >> _PLACE_BITS
    return ties


def _order_promotions(machine: ListingMachine, work: Words, listed: Words, keys: Words, count: int) -> bool:
    """Sort the moves that have the same ends, and tell whether their kinds have decided the order of them all."""
    for index in range(1, count):
        place = index
        while place and keys[place] >> _PLACE_BITS == keys[place - 1] >> _PLACE_BITS:
            lead = _compare_kinds(machine, work, listed, keys[place - 1] & _PLACE_MASK, keys[place] & _PLACE_MASK)
            if lead == 0:
                return False
            if lead < 0:
                break
            keys[place - 1], keys[place] = keys[place], keys[place - 1]
            place -= 1
    return True


def _compare_kinds(machine: ListingMachine, work: Words, listed: Words, first: int, second: int) -> int:
    """Above 0 if the first of two records has the later text, below 0 if the earlier, and 0 if no kind decides that."""
    facts = facts_of(machine, listed + first)
    script = work + listed[first + machine.described_words - 1]
    other = work + listed[second + machine.described_words - 1]
    if origin_in(facts) == NONE or not same(script, other, script[0] + 1):
        return 0
    first_kind = kind_at(machine, listed + first, destination_in(facts))
    second_kind = kind_at(machine, listed + second, destination_in(facts))
    if first_kind == NONE or second_kind == NONE:
        return 0
    return machine.place_of_kind(first_kind) - machine.place_of_kind(second_kind)


def find_history_forbid(machine: Machine, work: Words, stack: Words, maker: int) -> int:
    """As `Machine.history_forbid`, of the same question as `list_moves` takes."""
    position = stack + QUESTION
    return machine.history_forbid(work, position, maker, position + machine.position_words)


def is_in_check(machine: ListingMachine, work: Words, stack: Words) -> int:
    return machine.is_in_check(work, stack + QUESTION)


def _sort_few(keys: Words, count: int) -> None:
    """Each key goes after as many as are less. That takes no branch, which is what a sort of a few spends its time on.

    It needs as much room again after the keys.
    """
    unsorted = keys + count
    copy(unsorted, keys, count)
    for index in range(count):
        key = unsorted[index]
        less = 0
        for other in range(count):
            less += unsorted[other] < key
        keys[less] = key


def _sort(keys: Words, count: int) -> None:
    """Shell's sort: short, in place, and quick enough for a million."""
    gap = 1
    while gap < count // 9:
        gap = 3 * gap + 1
    while gap:
        for index in range(gap, count):
            key = keys[index]
            place = index
            while place >= gap and keys[place - gap] > key:
                keys[place] = keys[place - gap]
                place -= gap
            keys[place] = key
        gap //= 3
