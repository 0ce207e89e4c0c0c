"""Lists the spellings of a position's legal moves, in the stack."""

from __future__ import annotations

from rulelang.arrays.kernels.entries import (
    ACTION_MASK,
    Entry,
    Spelling,
    action_of,
    keep_spelling,
    place_spellings,
    sign_of,
    spelling_at,
)
from rulelang.model.sites import NONE
from rulelang.runtime.common import copy
from rulelang.runtime.legal_moves import is_forbidden
from rulelang.runtime.machine import NO_ROOM, NOTHING, SIZE, STACK_START
from rulelang.runtime.records import facts_of, origin_in
from rulelang.runtime.spellings import OtherScript, SpellingMachine, spelt_in
from rulelang.runtime.subset import Words

_WITHOUT_ORIGIN = 1
_WITH_ORIGIN = 2


def list_spellings(machine: SpellingMachine, work: Words, stack: Words, entry: Entry) -> int:
    """List those that start with the entry's first step, if it has one. Return how many moves they spell."""
    guide = stack + STACK_START
    first = STACK_START + 1 + entry.entered
    if first >= stack[SIZE]:
        return NO_ROOM
    _write_guide(entry, guide)
    room = (stack[SIZE] - first) // machine.spelt_words
    moves = machine.spelt(work, entry.root.position, guide, stack + first, room)
    if moves >= 0:
        moves = _copy_spellings(machine, work, stack, entry, first, moves)
    if machine.traits.has_history_forbids and moves > 0:
        moves = _strike_out(machine, work, stack, entry)
    return moves


def _write_guide(entry: Entry, guide: Words) -> None:
    length = 0
    while length < entry.entered and entry.steps[length] & ACTION_MASK < entry.actions.end:
        guide[length + 1] = entry.actions.sites[entry.steps[length] & ACTION_MASK]
        length += 1
    guide[0] = length


def _copy_spellings(machine: SpellingMachine, work: Words, stack: Words, entry: Entry, first: int, moves: int) -> int:
    """The scripts must leave `work` before the machine is asked anything else."""
    others = _count_other_scripts(machine, work, stack + first, moves)
    entry.free = first + moves * machine.spelt_words + (moves + others) * Spelling.words
    if entry.free >= stack[SIZE]:
        return NO_ROOM
    place_spellings(entry, stack, first + moves * machine.spelt_words)
    entry.count = 0
    routed = _find_routed(machine, work, entry, stack + first, moves) if others else 0
    copied = 0
    for move in range(moves):
        record = first + move * machine.spelt_words
        spelt = spelt_in(machine, stack + record)
        before = entry.count
        is_written = _starts_as_entered(entry, work + spelt.script)
        other = spelt.others if routed & _sort_of(machine, stack + record) else NOTHING
        if is_written or other != NOTHING:
            spelt.script = _bring_out(work, stack, entry, spelt.script)
            spelt.picks = _bring_out(work, stack, entry, spelt.picks)
        if is_written:
            _add(entry, record, spelt.script)
        while other != NOTHING:
            script = OtherScript(work + other).script
            if _starts_as_entered(entry, work + script):
                _add(entry, record, _bring_out(work, stack, entry, script))
            other = OtherScript(work + other).following
        copied += entry.count > before
    return copied if entry.free < stack[SIZE] else NO_ROOM


def _count_other_scripts(machine: SpellingMachine, work: Words, records: Words, moves: int) -> int:
    count = 0
    for move in range(moves):
        other = spelt_in(machine, records + move * machine.spelt_words).others
        while other != NOTHING:
            count += 1
            other = OtherScript(work + other).following
    return count


def _find_routed(machine: SpellingMachine, work: Words, entry: Entry, records: Words, moves: int) -> int:
    """The sorts of move whose other scripts count. One of them must have two landings, removals or placements."""
    sorts = 0
    for move in range(moves):
        record = records + move * machine.spelt_words
        script = work + spelt_in(machine, record).script
        if _repeats_a_sign(script):
            sorts |= _sort_of(machine, record) & _WITHOUT_ORIGIN
            sorts |= _WITH_ORIGIN if entry.entered and _starts_as_entered(entry, script) else 0
    return sorts


def _sort_of(machine: SpellingMachine, record: Words) -> int:
    return _WITHOUT_ORIGIN if origin_in(facts_of(machine, record)) == NONE else _WITH_ORIGIN


def _repeats_a_sign(script: Words) -> bool:
    seen = 0
    for at in range(1, script[0] + 1):
        sign = 1 << sign_of(script[at])
        if seen & sign:
            return True
        seen |= sign
    return False


def _starts_as_entered(entry: Entry, script: Words) -> bool:
    return entry.entered == 0 or action_of(entry.actions, script[1]) == entry.steps[0] & ACTION_MASK


def _bring_out(work: Words, stack: Words, entry: Entry, sequence: int) -> int:
    """The place of a sequence's copy in the stack. If there is no room for it, `entry.free` is past the end."""
    place = entry.free
    entry.free += work[sequence] + 1
    if entry.free < stack[SIZE]:
        copy(stack + place, work + sequence, work[sequence] + 1)
    return place


def _add(entry: Entry, record: int, script: int) -> None:
    spelling = spelling_at(entry, entry.count)
    spelling.record = record
    spelling.script = script
    entry.count += 1


def _strike_out(machine: SpellingMachine, work: Words, stack: Words, entry: Entry) -> int:
    """Drop the moves that the history forbids, and return how many are left."""
    moves = 0
    kept = 0
    judged = NONE
    forbidden = 0
    for index in range(entry.count):
        record = spelling_at(entry, index).record
        if record != judged:
            judged = record
            forbidden = is_forbidden(machine, work, entry.root, entry.history, entry.root.position, stack + record)
            if forbidden < 0:
                return forbidden
            moves += forbidden == 0
        if not forbidden:
            kept = keep_spelling(entry, index, kept)
    entry.count = kept
    return moves
