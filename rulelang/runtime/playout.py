"""A random game from a position on the line. Choices are equally likely, and throws go by their weights."""

from __future__ import annotations

from rulelang.runtime.common import copy, out_of_budget
from rulelang.runtime.going_out import carry_out
from rulelang.runtime.history import LineHistory, Root, extend_history, history_size, judge, keeps_line
from rulelang.runtime.legal_moves import draw_legal
from rulelang.runtime.lines import key_at
from rulelang.runtime.machine import PAUSED, PAUSED_PLAYOUT, PLIES, Machine
from rulelang.runtime.records import is_throw
from rulelang.runtime.subset import Words
from rulelang.runtime.verdicts import ONGOING, goes_on


def play_out(
    machine: Machine, work: Words, stack: Words, root: Root, history: Words, position: Words, start: int, longest: int
) -> int:
    """As `Machine.playout`, for any game. It may write in the stack from `start` on, and needs that to resume."""
    if machine.has_playout:
        first = LineHistory(history).first
        past = key_at(root.positions, machine.position_words, first)
        known = LineHistory(history).place - first
        verdict = machine.playout(work, position, history + LineHistory.words, past, known, longest)
    else:
        if not work[PAUSED_PLAYOUT]:
            copy(stack + start, position, machine.position_words)
            copy(stack + start + machine.position_words, history, history_size(machine))
            work[PLIES] = 0
        if keeps_line(machine):
            longest = min(longest, root.last - LineHistory(history).place)
        verdict = _play_on_line(machine, work, stack, root, start, longest)
    return verdict


def _play_on_line(machine: Machine, work: Words, stack: Words, root: Root, start: int, longest: int) -> int:
    """The stack has the game's position at `start`, and then its history."""
    position = stack + start
    history = position + machine.position_words
    free = start + machine.position_words + history_size(machine)
    work[PAUSED_PLAYOUT] = 0
    while True:
        moves = draw_legal(machine, work, stack, root, history, position, free)
        verdict = judge(machine, work, history, position, moves)
        if machine.traits.history_puts_out and goes_on(verdict):
            failure = carry_out(machine, work, stack, root, history, position, free, verdict)
            if failure:
                return failure
            continue
        if verdict != ONGOING or work[PLIES] >= longest:
            return verdict
        if machine.traits.has_history_forbids and not is_throw(machine, stack + free):
            copy(history, root.trial, history_size(machine))
        else:
            extend_history(machine, root, history, stack + free, history)
        copy(position, stack + free, machine.position_words)
        work[PLIES] += 1
        if out_of_budget(work):
            work[PAUSED_PLAYOUT] = 1
            return PAUSED
