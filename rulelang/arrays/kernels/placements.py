"""A short cut for a game in which every move is one placement, or has no site at all.

Such a move's only step is its destination, so the move generators will do, which need no scripts.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entries import FINISHES, Entry, clear_offers
from rulelang.model.sites import NONE
from rulelang.runtime.legal_moves import strike_out
from rulelang.runtime.machine import NO_ROOM
from rulelang.runtime.records import destination_in, facts_of
from rulelang.runtime.spellings import SpellingMachine
from rulelang.runtime.subset import Words


def offer_placements(machine: SpellingMachine, work: Words, entry: Entry) -> int:
    """Write the offers and the finishers, and return how many. NO_ROOM if it takes more to tell the moves apart."""
    actions = entry.actions
    position = entry.root.position
    records = entry.finishers
    moves = machine.successors(work, position, records, actions.count)
    moves = strike_out(machine, work, entry.root, entry.history, position, records, machine.record_words, moves)
    offers = entry.offers
    clear_offers(entry)
    for move in range(moves):
        site = destination_in(facts_of(machine, records + move * machine.record_words))
        action = actions.only_name if site == NONE else actions.of_site[site]
        if action == NONE or offers[action]:
            return NO_ROOM
        offers[action] = FINISHES + move
    return moves
