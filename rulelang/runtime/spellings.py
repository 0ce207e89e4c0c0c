"""A *spelt record* has what is needed to enter a move one step at a time.

It is a detailed record, then the set of the captured sites, and then a `Spelt`. Scripts and picks
are sequences in `work`, as `scratch.py` describes them.

A move may have far too many scripts to list. But `work[GUIDE]` has the sites that are entered
already, and each site that can follow them is in one of the scripts that are listed.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Protocol

from rulelang.runtime.machine import Machine
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Struct, Words

PICK_SORTS = 4  # a pick is its value times this, plus its sort


class PickSort(IntEnum):
    DIRECTION = 0
    NUMBER = 1
    SITE = 2


class Spelt(Struct):
    script: int  # by which the move is written
    picks: int  # the least that `choose` gave with that script
    others: int  # the first `OtherScript`, or NOTHING


class OtherScript(Struct):
    following: int  # the next, or NOTHING
    script: int


class SpellingMachine(Machine, Protocol):
    spelt_words: int  # of a spelt record
    knows_picks: bool  # if not, every move has none
    only_places: bool  # is it known that every move is a choice whose only site, if any, is its destination?

    def spelt(self, work: Words, position: Words, guide: Words, out: Words, room: int) -> int:
        """As `successors`, with spelt records. `guide` is a sequence of sites. `work` holds until the next call."""


def count_spelt_words(sizes: Sizes) -> int:
    return sizes.detailed_words + sizes.layout.set_words + Spelt.words


def captured_in(machine: SpellingMachine, record: Words) -> Words:
    return record + machine.detailed_words


def spelt_in(machine: SpellingMachine, record: Words) -> Spelt:
    return Spelt(record + machine.detailed_words + machine.layout.set_words)
