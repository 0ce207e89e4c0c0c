"""Sets and sequences in scratch memory, for generated code.

Each thing is named by its place in `work`. A sequence is its length and then its items, and never
changes. A route is a single word, with its last site, its length and the route before, since the
many chains of a position share their beginnings. NOTHING is empty as either. A function that finds
the memory full returns NO_ROOM.
"""

from __future__ import annotations

from rulelang.model.move import Sign, token
from rulelang.model.sites import NONE
from rulelang.runtime.common import clear, copy, hash_quickly, mix, same
from rulelang.runtime.machine import GUIDE, NO_ROOM, NOTHING, SIZE, TOP
from rulelang.runtime.subset import Words, add, shift_left, shift_right

SET_WORDS = 3  # a new set is this many zeros: the place of its slots, their number, and how many are in use
HASH_BITS = 32
_FIRST_SLOTS = 64
# A slot has its key's place, and above that its hash, so that only a likely key is fetched.
_HASH_SHIFT = 31
_PLACE_MASK = (1 << _HASH_SHIFT) - 1

# A route's fields, from the low end: its last site, its length, and the place of the route before.
_LENGTH_SHIFT = 12
_EARLIER_SHIFT = 36

# A token is one of these plus its site times PER_SITE plus its detail.
PER_SITE = token(Sign.START, 1) - token(Sign.START, 0)
_START, _SLIDE, _JUMP, _PLACE = (token(sign, 0) for sign in (Sign.START, Sign.SLIDE, Sign.JUMP, Sign.PLACE))


def allocate(work: Words, words: int) -> int:
    first = work[TOP]
    if first + words > work[SIZE]:
        return NO_ROOM
    work[TOP] = first + words
    return first


def add_to_set(work: Words, known: int, key: int, words: int) -> int:
    """Add the words at `key` to a set and return 0, or return the place of the equal words that it already has."""
    return add_hashed(work, known, key, words, hash_quickly(work + key, words))


def add_hashed(work: Words, known: int, key: int, words: int, hashed: int) -> int:
    """As `add_to_set`, given a hash of `HASH_BITS` bits. All the keys of one set must be hashed alike."""
    if 2 * work[known + 2] >= work[known + 1] and _grow(work, known) < 0:
        return NO_ROOM
    slots = work[known]
    last = work[known + 1] - 1
    slot = _find_slot(hashed, last + 1)
    while work[slots + slot]:
        if work[slots + slot] >> _HASH_SHIFT == hashed:
            other = work[slots + slot] & _PLACE_MASK
            if same(work + other, work + key, words):
                return other
        slot = (slot + 1) & last
    work[slots + slot] = hashed << _HASH_SHIFT | key
    work[known + 2] += 1
    return 0


def _find_slot(hashed: int, slots: int) -> int:
    """The high bits of a hash are its best."""
    return hashed * slots >> HASH_BITS


def _grow(work: Words, known: int) -> int:
    old = work[known]
    count = max(_FIRST_SLOTS, 4 * work[known + 1])
    slots = allocate(work, count)
    if slots < 0:
        return slots
    clear(work + slots, count)
    for index in range(work[known + 1]):
        entry = work[old + index]
        if entry:
            slot = _find_slot(entry >> _HASH_SHIFT, count)
            while work[slots + slot]:
                slot = (slot + 1) & (count - 1)
            work[slots + slot] = entry
    work[known] = slots
    work[known + 1] = count
    return 0


def list_entries(work: Words, first: int, count: int) -> int:
    """The place of a row that has the place of each entry of a list. An entry starts with that of the next."""
    row = allocate(work, count)
    if row >= 0:
        for index in range(count):
            work[row + index] = first
            first = work[first]
    return row


def bring_in(work: Words, sequence: Words) -> int:
    """A copy of a sequence that lies outside `work`."""
    place = allocate(work, sequence[0] + 1)
    if place >= 0:
        copy(work + place, sequence, sequence[0] + 1)
    return place


def append(work: Words, sequence: int, item: int) -> int:
    length = work[sequence]
    longer = allocate(work, length + 2)
    if longer >= 0:
        work[longer] = length + 1
        copy(work + longer + 1, work + sequence + 1, length)
        work[longer + length + 1] = item
    return longer


def splice(work: Words, sequence: int, before: int, inserted: int) -> int:
    """A sequence with another put in after as many items as the sequence `before` has."""
    length = work[sequence]
    first = work[before]
    more = work[inserted]
    if length == 0:
        return inserted
    longer = allocate(work, length + more + 1)
    if longer >= 0:
        work[longer] = length + more
        for index in range(1, length + 1):
            work[longer + index + (more if index > first else 0)] = work[sequence + index]
        copy(work + longer + first + 1, work + inserted + 1, more)
    return longer


def compare_sequences(work: Words, first: int, second: int) -> int:
    """0, 1 or 2 as the first sequence is before, the same as or after the second: by length, and then by items."""
    for index in range(work[first] + 1):
        if work[first + index] != work[second + index]:
            return 0 if work[first + index] < work[second + index] else 2
    return 1


def _last_site(work: Words, route: int) -> int:
    return work[route] & ((1 << _LENGTH_SHIFT) - 1)


def _length(work: Words, route: int) -> int:
    return (work[route] & ((1 << _EARLIER_SHIFT) - 1)) >> _LENGTH_SHIFT


def _without_last(work: Words, route: int) -> int:
    return shift_right(work[route], _EARLIER_SHIFT)


def extend_route(work: Words, route: int, site: int) -> int:
    """A route with one more site."""
    longer = allocate(work, 1)
    if longer >= 0:
        work[longer] = shift_left(route, _EARLIER_SHIFT) | (_length(work, route) + 1) << _LENGTH_SHIFT | site
    return longer


def route_precedes(work: Words, first: int, second: int) -> int:
    """1 if the first route is the shorter, or as long and the less by its sites, and otherwise 0."""
    lead = _length(work, second) - _length(work, first)
    if lead == 0:
        while first != second:  # from the end, so the last difference found is the one that counts
            if _last_site(work, first) != _last_site(work, second):
                lead = _last_site(work, second) - _last_site(work, first)
            first = _without_last(work, first)
            second = _without_last(work, second)
    return int(lead > 0)


def follow_guide(work: Words, route: int) -> int:
    """A hash of each place from which on a route agrees with `work[GUIDE]`, and of the landing that it adds there."""
    guide = work[GUIDE]
    hashed = 0
    for skipped in range(work[guide]):
        left = work[guide] - skipped
        landing = NONE
        start = route
        while _length(work, start) > left:
            landing = _last_site(work, start)
            start = _without_last(work, start)
        while _length(work, start) and _last_site(work, start) == work[guide + skipped + _length(work, start)]:
            start = _without_last(work, start)
        if _length(work, start) == 0:
            hashed = mix(add(hashed, (skipped + 1 << _LENGTH_SHIFT) + landing))
    return shift_right(hashed, 1)


def write_part(work: Words, route: int, capturing: int, placed_as: int) -> int:
    """A piece's part of a script, as `interpreter.ways.Piece.part` gives it."""
    length = _length(work, route)
    if length == 0:
        return NOTHING
    last = _last_site(work, route) * PER_SITE
    if placed_as != NONE:
        return append(work, NOTHING, _PLACE + last + placed_as)
    written = length if capturing else min(length, 2)
    tokens = allocate(work, written + 1)
    if tokens >= 0:
        work[tokens] = written
        while length > 1:
            jump = _JUMP + _last_site(work, route) * PER_SITE
            work[tokens + min(length, written)] = jump if capturing else _SLIDE + last
            route = _without_last(work, route)
            length -= 1
        work[tokens + 1] = _START + _last_site(work, route) * PER_SITE
    return tokens
