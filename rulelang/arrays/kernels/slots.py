"""The memory of a batch. Each game has a *slot*, and one `Entry` is pointed at each slot in turn.

A slot's *log* has a `stamp` for each ply of its game, and then the steps that are entered. It has two
logs, which its games use in turn, so that the last game can still be read.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entries import Entry
from rulelang.runtime.common import hash_words
from rulelang.runtime.history import start_history
from rulelang.runtime.lines import ChainLink, Line
from rulelang.runtime.machine import Machine
from rulelang.runtime.records import RESETS_SHIFT, ends_in
from rulelang.runtime.subset import Halves, Struct, Words, shift_left

LINE_COUNTS = 2  # the last words of a slot's line: its length and its last bucket


class Slot(Struct):
    """The position and its history counts follow."""

    games: int  # how many have been started in it
    plies: int
    last_plies: int  # of the game before, or NONE if that was not played to its end
    moves: int  # the plies that are no throws
    entered: int
    known: int  # as in `Root`
    paid: int  # the set of the players who have had their reward for going out
    seed: int


class Slots(Struct):
    """Each pointer is to a row for each slot."""

    slots: Words
    offers: Halves
    finishers: Words
    logs: Words
    log_room: int  # in each log
    positions: Words  # a line's keys, links and buckets. All zeros but for the keys is a line that is not chained yet
    pieces: Words
    line_room: int  # places in each line; a power of 2
    longest_log: int  # so far, of any slot
    longest_line: int


def stamp(position: Words, words: int, facts: int) -> int:
    """A word that tells a move from the others of its position: its ends, and a hash of its result."""
    return shift_left(hash_words(position, words), RESETS_SHIFT) | ends_in(facts)


def count_line_words(room: int, width: int) -> int:
    return room * (width + ChainLink.words + 1) + LINE_COUNTS


def slot_at(machine: Machine, slots: Slots, game: int) -> Slot:
    return Slot(_row_at(machine, slots, game))


def _row_at(machine: Machine, slots: Slots, game: int) -> Words:
    return slots.slots + game * (Slot.words + machine.position_words + machine.history_words)


def open_slot(machine: Machine, slots: Slots, game: int, entry: Entry) -> None:
    root = entry.root
    slot = slot_at(machine, slots, game)
    root.position = _row_at(machine, slots, game) + Slot.words
    root.history_counts = root.position + machine.position_words
    root.known = slot.known
    if machine.traits.uses_occurrences:
        _open_line(root.positions, slots.positions, game, slots.line_room, machine.position_words)
    if machine.traits.uses_piece_occurrences:
        _open_line(root.pieces, slots.pieces, game, slots.line_room, machine.layout.piece_words)
    if machine.traits.uses_history:
        start_history(machine, root, entry.history)
    entry.steps = find_log(machine, slots, game) + slot.plies
    entry.entered = slot.entered
    entry.offers = slots.offers + game * entry.actions.count
    entry.finishers = slots.finishers + game * entry.actions.count * machine.record_words


def close_slot(machine: Machine, slots: Slots, game: int, entry: Entry) -> None:
    slot = slot_at(machine, slots, game)
    slot.known = entry.root.known
    slot.entered = entry.entered
    if machine.traits.uses_occurrences:
        _close_line(entry.root.positions, slots.line_room)
    if machine.traits.uses_piece_occurrences:
        _close_line(entry.root.pieces, slots.line_room)
    slots.longest_log = max(slots.longest_log, slot.plies + slot.entered)
    slots.longest_line = max(slots.longest_line, slot.known)


def find_log(machine: Machine, slots: Slots, game: int) -> Words:
    return slots.logs + (2 * game + slot_at(machine, slots, game).games % 2) * slots.log_room


def _open_line(line: Line, rows: Words, game: int, room: int, width: int) -> None:
    line.keys = rows + game * count_line_words(room, width)
    line.links = line.keys + room * width
    line.buckets = line.links + room * ChainLink.words
    line.length = line.buckets[room]
    line.last_bucket = line.buckets[room + 1]


def _close_line(line: Line, room: int) -> None:
    line.buckets[room] = line.length
    line.buckets[room + 1] = line.last_bucket
