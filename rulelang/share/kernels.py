"""The kernels that a shared page calls, beside the searches. Each answer is in the stack, from `ANSWER` on."""

from __future__ import annotations

from typing import Protocol

from rulelang.model.sites import NONE
from rulelang.runtime.covered import list_runs, run_at
from rulelang.runtime.going_out import put_out_losers
from rulelang.runtime.history import Root, advance_root, extend_history, judge, start_history
from rulelang.runtime.legal_moves import is_forbidden
from rulelang.runtime.machine import SIZE, STACK_START, Machine
from rulelang.runtime.pieces import kind_at, owner_at
from rulelang.runtime.subset import Struct, Words

ANSWER = STACK_START
SCRIPT_AND_TRAIL = 2  # the last words of a traced record


class TracingMachine(Machine, Protocol):
    def traced(self, work: Words, position: Words, out: Words, room: int) -> int:
        """As `detailed_successors`; then each move has its captured sites, and the places of its script and trail."""

    def initial_marks(self, work: Words, position: Words, out: Words) -> int:
        """Write the sites that each mark would have at first among these pieces."""


class PageGame(Struct):
    """The game on the board. Its root is the present position."""

    root: Root
    history: Words
    record: Words  # the page puts here the move or the position that it asks about
    codes: Words  # each piece's place in `Rules.owned_kinds`, by owner and then by kind


def make_move(machine: Machine, work: Words, stack: Words, game: PageGame) -> int:
    start_history(machine, game.root, game.history)
    extend_history(machine, game.root, game.history, game.record, game.history)
    failure = put_out_losers(machine, work, stack, game.root, game.history, game.record, ANSWER)
    if not failure:
        advance_root(machine, game.root, game.history, game.record)
    return failure


def trace_moves(machine: TracingMachine, work: Words, stack: Words, game: PageGame) -> int:
    size = machine.detailed_words + machine.layout.set_words + SCRIPT_AND_TRAIL
    return machine.traced(work, game.root.position, stack + ANSWER, (stack[SIZE] - ANSWER) // size)


def weigh_throws(machine: Machine, work: Words, stack: Words, game: PageGame) -> int:
    return machine.weights(work, game.root.position, stack + ANSWER, stack[SIZE] - ANSWER)


def find_forbid(machine: Machine, work: Words, stack: Words, game: PageGame) -> int:
    """As `Machine.history_forbid`, of the move in the record."""
    start_history(machine, game.root, game.history)
    return is_forbidden(machine, work, game.root, game.history, game.root.position, game.record)


def find_verdict(machine: Machine, work: Words, stack: Words, game: PageGame, moves: int) -> int:
    start_history(machine, game.root, game.history)
    return judge(machine, work, game.history, game.root.position, moves)


def find_initial_marks(machine: TracingMachine, work: Words, stack: Words, game: PageGame) -> int:
    return machine.initial_marks(work, game.record, stack + ANSWER)


def list_pieces(machine: Machine, work: Words, stack: Words, game: PageGame) -> int:
    """As `covered.list_runs`, of the position in the record. A run for each top piece follows."""
    count = list_runs(machine, game.record, stack + ANSWER) if machine.traits.has_stacks else 0
    for site in range(64 * machine.layout.set_words):
        kind = kind_at(machine, game.record, site)
        if kind != NONE:
            run = run_at(stack + ANSWER, count)
            run.site = site
            run.code = game.codes[owner_at(machine, game.record, site) * machine.kind_count + kind]
            run.count = 1
            count += 1
    return count
