"""The moves of a position on the line, without those that its history forbids.

A `Machine` knows no history, and gives the moves that a position has under any. Each is tried here
by extending the line with it, and asking the machine about the counts that result. In a game that
has no history forbid, all of this compiles to the machine's own answer.

`start` is a place in the stack, from which on a function may write.
"""

from __future__ import annotations

from rulelang.runtime.common import copy, random_below
from rulelang.runtime.history import LineHistory, Root, extend_history, history_size, start_history
from rulelang.runtime.machine import STACK_START, Machine
from rulelang.runtime.records import is_throw, list_records
from rulelang.runtime.subset import Words

MOST_REJECTIONS = 64  # in a row, before all the moves are listed. A draw costs about as much as one listed move


def is_to_throw(machine: Machine, work: Words, position: Words) -> int:
    """As `Machine.is_chance`, at no cost to a game without dice."""
    return machine.is_chance(work, position) if machine.traits.has_chance else 0


def is_forbidden(machine: Machine, work: Words, root: Root, history: Words, position: Words, record: Words) -> int:
    """More than 0 if the history forbids a move, and otherwise 0 or a failure. No throw is forbidden."""
    if machine.traits.has_history_forbids and not is_throw(machine, record):
        extend_history(machine, root, history, record, root.trial)
        return machine.history_forbid(work, record, position[machine.turn_word], root.trial + LineHistory.words)
    return 0


def strike_out(
    machine: Machine, work: Words, root: Root, history: Words, position: Words, records: Words, stride: int, moves: int
) -> int:
    """Close up the legal ones of some records, and return their number. If `moves` is a failure, so is the result."""
    if moves < 0 or not machine.traits.has_history_forbids:
        return moves
    kept = 0
    for move in range(moves):
        forbidden = is_forbidden(machine, work, root, history, position, records + move * stride)
        if forbidden < 0:
            return forbidden
        if not forbidden:
            if kept < move:
                copy(records + kept * stride, records + move * stride, stride)
            kept += 1
    return kept


def list_legal(
    machine: Machine, work: Words, stack: Words, root: Root, history: Words, position: Words, start: int
) -> int:
    """Write the records of the legal moves from `start` on, and return how many."""
    moves = list_records(machine, work, stack, position, start)
    return strike_out(machine, work, root, history, position, stack + start, machine.record_words, moves)


def count_legal(
    machine: Machine, work: Words, stack: Words, root: Root, history: Words, position: Words, start: int
) -> int:
    if machine.traits.has_history_forbids:
        moves = list_legal(machine, work, stack, root, history, position, start)
    else:
        moves = machine.count(work, position)
    return moves


def draw_legal(
    machine: Machine, work: Words, stack: Words, root: Root, history: Words, position: Words, start: int
) -> int:
    """Write the record of a random legal move at `start` and return 1, or return 0 if there is none.

    Each draw is uniform among all the choices, and so the first legal one is uniform among those.
    A throw is drawn by its weight, and is always legal. In a game with history forbids, a choice is
    left at the end of the line, with the history after it in `root.trial`.
    """
    record = stack + start
    for _ in range(MOST_REJECTIONS):
        drawn = machine.sample(work, position, record)
        if drawn <= 0:
            return drawn
        forbidden = is_forbidden(machine, work, root, history, position, record)
        if forbidden <= 0:
            return forbidden if forbidden else 1
    moves = list_legal(machine, work, stack, root, history, position, start)
    if moves > 0:
        copy(record, record + random_below(work, moves) * machine.record_words, machine.record_words)
        extend_history(machine, root, history, record, root.trial)
    return min(moves, 1)


def fetch_record(machine: Machine, work: Words, stack: Words, root: Root, move: int, record: Words) -> int:
    """Copy out the record of one of the root's legal moves. All the stack is used."""
    history = stack + STACK_START
    start = STACK_START + history_size(machine)
    start_history(machine, root, history)
    moves = list_legal(machine, work, stack, root, history, root.position, start)
    if moves > move:
        copy(record, stack + start + move * machine.record_words, machine.record_words)
    return min(moves, 0)
