"""Tells apart moves that have the same sites: by a kind, else by a victim's site, and else by a numbered choice.

Here the entry has one spelling of each move, and `spelt` is the number of their tokens.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entries import ACTION_MASK, OFFERED, Entry, keep_spelling, record_at
from rulelang.game.move_builder import CHOICES
from rulelang.model.sites import NONE, Site
from rulelang.runtime.pieces import kind_at
from rulelang.runtime.spellings import SpellingMachine, captured_in
from rulelang.runtime.subset import Words, add, count_bits, lowest_bit


def offer_lookalikes(machine: SpellingMachine, stack: Words, entry: Entry, spelt: int) -> None:
    site = _find_telling_site(machine, stack, entry, spelt)
    if site != NONE:
        for index in range(entry.count):
            entry.offers[entry.actions.first_kind + kind_at(machine, record_at(stack, entry, index), site)] = OFFERED
    elif not _offer_victims(machine, stack, entry):
        for index in range(entry.count):
            entry.offers[entry.actions.first_choice + index // _count_per_choice(entry)] = OFFERED


def narrow_lookalikes(machine: SpellingMachine, stack: Words, entry: Entry, spelt: int, action: int) -> None:
    """Keep the moves of an offered action. For a numbered choice they must be in order."""
    actions = entry.actions
    site = _find_telling_site(machine, stack, entry, spelt)
    shared = _count_shared_victims(machine, stack, entry)
    kept = 0
    for index in range(entry.count):
        record = record_at(stack, entry, index)
        if action >= actions.first_choice:
            fits = index // _count_per_choice(entry) == action - actions.first_choice
        elif action >= actions.first_kind:
            fits = kind_at(machine, record, site) == action - actions.first_kind
        elif action == actions.end:
            fits = _count_victims(machine, record) == shared
        else:
            fits = captured_in(machine, record)[actions.sites[action] >> 6] >> (actions.sites[action] & 63) & 1 != 0
        if fits:
            kept = keep_spelling(entry, index, kept)
    entry.count = kept


def _count_per_choice(entry: Entry) -> int:
    return (entry.count + CHOICES - 1) // CHOICES


def _find_telling_site(machine: SpellingMachine, stack: Words, entry: Entry, spelt: int) -> Site:
    """The first entered site on which every move leaves a piece, and not all of one kind."""
    for at in range(spelt):
        action = entry.steps[at] & ACTION_MASK
        if action < entry.actions.end and _tells_kinds_apart(machine, stack, entry, entry.actions.sites[action]):
            return entry.actions.sites[action]
    return NONE


def _tells_kinds_apart(machine: SpellingMachine, stack: Words, entry: Entry, site: Site) -> bool:
    differ = False
    for index in range(entry.count):
        kind = kind_at(machine, record_at(stack, entry, index), site)
        if kind == NONE:
            return False
        differ = differ or kind != kind_at(machine, record_at(stack, entry, 0), site)
    return differ


def _offer_victims(machine: SpellingMachine, stack: Words, entry: Entry) -> bool:
    """Offer each site on which only some moves capture, if there is one. `end` stands for a move with no such site."""
    differ = False
    for word in range(machine.layout.set_words):
        some = 0
        for index in range(entry.count):
            some |= captured_in(machine, record_at(stack, entry, index))[word]
        some &= ~_find_shared_victims(machine, stack, entry, word)
        while some:
            differ = True
            entry.offers[entry.actions.of_site[64 * word + lowest_bit(some)]] = OFFERED
            some &= add(some, -1)
    shared = _count_shared_victims(machine, stack, entry)
    for index in range(entry.count):
        if differ and _count_victims(machine, record_at(stack, entry, index)) == shared:
            entry.offers[entry.actions.end] = OFFERED
    return differ


def _find_shared_victims(machine: SpellingMachine, stack: Words, entry: Entry, word: int) -> int:
    shared = -1
    for index in range(entry.count):
        shared &= captured_in(machine, record_at(stack, entry, index))[word]
    return shared


def _count_shared_victims(machine: SpellingMachine, stack: Words, entry: Entry) -> int:
    count = 0
    for word in range(machine.layout.set_words):
        count += count_bits(_find_shared_victims(machine, stack, entry, word))
    return count


def _count_victims(machine: SpellingMachine, record: Words) -> int:
    count = 0
    for word in range(machine.layout.set_words):
        count += count_bits(captured_in(machine, record)[word])
    return count
