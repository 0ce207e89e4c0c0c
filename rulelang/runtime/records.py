"""A *record* is a move as kernels see it: the position that it leads to, and then one word of *facts*.

The facts are the origin and the destination, each plus 1 in 16 bits, and above them the *resets*:
the counts of the history that go back to 0, as `EngineMove.resets` gives them.
"""

from __future__ import annotations

from rulelang.model.move import THROWN
from rulelang.model.sites import Site
from rulelang.runtime.machine import SIZE, Machine
from rulelang.runtime.subset import Words

DESTINATION_SHIFT = 16
RESETS_SHIFT = 32
_SITE_MASK = (1 << DESTINATION_SHIFT) - 1


def encode_facts(origin: Site, destination: Site, resets: int) -> int:
    return (origin + 1) | (destination + 1) << DESTINATION_SHIFT | resets << RESETS_SHIFT


def facts_of(machine: Machine, record: Words) -> int:
    return record[machine.position_words]


def ends_in(facts: int) -> int:
    """The origin and the destination together."""
    return facts & ((1 << RESETS_SHIFT) - 1)


def origin_in(facts: int) -> Site:
    return (facts & _SITE_MASK) - 1


def destination_in(facts: int) -> Site:
    return (facts >> DESTINATION_SHIFT & _SITE_MASK) - 1


def captures(machine: Machine, record: Words) -> bool:
    return facts_of(machine, record) >> RESETS_SHIFT & 1 != 0


def is_throw(machine: Machine, record: Words) -> bool:
    return machine.traits.has_chance and facts_of(machine, record) >> RESETS_SHIFT & THROWN != 0


def resets_watch(machine: Machine, record: Words, watch: int) -> bool:
    return facts_of(machine, record) >> (RESETS_SHIFT + 1 + watch) & 1 != 0


def list_records(machine: Machine, work: Words, stack: Words, position: Words, start: int) -> int:
    """Write the records of a position's moves into the stack from a place on, and return how many."""
    return machine.successors(work, position, stack + start, (stack[SIZE] - start) // machine.record_words)
