"""Narrows the spellings by the steps that are entered, and offers the next ones.

First come the sites of a script. If the move could stop there or go on, `end` stops it.
`lookalikes.py` tells apart the moves that are then left. `game/move_builder.py` does the same for people.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entries import (
    ACTION_MASK,
    ARRIVES,
    DEPARTS,
    FINISHES,
    OFFERED,
    WHOLE,
    Entry,
    action_of,
    clear_offers,
    keep_spelling,
    sign_of,
    spelling_at,
)
from rulelang.arrays.kernels.lookalikes import narrow_lookalikes, offer_lookalikes
from rulelang.arrays.kernels.ranking import sort_lookalikes
from rulelang.arrays.kernels.spelling import list_spellings
from rulelang.model.move import Sign
from rulelang.model.sites import NONE
from rulelang.runtime.common import copy
from rulelang.runtime.history import start_history
from rulelang.runtime.machine import TOO_COMPLEX
from rulelang.runtime.spellings import SpellingMachine
from rulelang.runtime.subset import Words


def enter_steps(machine: SpellingMachine, work: Words, stack: Words, entry: Entry) -> int:
    """As `follow_steps`, in a root at which a player is to choose."""
    if machine.traits.has_history_forbids:
        start_history(machine, entry.root, entry.history)
    moves = list_spellings(machine, work, stack, entry)
    return moves if moves < 0 else follow_steps(machine, stack, entry)


def follow_steps(machine: SpellingMachine, stack: Words, entry: Entry) -> int:
    """Return WHOLE with the move as the first spelling, or else write the offers and return 0."""
    spelt = 0  # how many of the steps are tokens
    goes_on = True
    is_sorted = False
    for index in range(entry.entered):
        action = entry.steps[index] & ACTION_MASK
        if goes_on:
            goes_on = action != entry.actions.end and _follow_token(stack, entry, index)
            spelt += action != entry.actions.end
            if not goes_on:
                _keep_whole(stack, entry, spelt)
        else:
            if action >= entry.actions.first_choice and not is_sorted:
                failure = sort_lookalikes(machine, stack, entry)
                if failure:
                    return failure
                is_sorted = True
            narrow_lookalikes(machine, stack, entry, spelt, action)
    entry.is_ranked = 0
    if entry.count == 0:  # the interpreter has given up the search for a route that it had offered
        return TOO_COMPLEX
    is_one_move = spelling_at(entry, 0).record == spelling_at(entry, entry.count - 1).record
    if is_one_move and (not goes_on or (machine.traits.has_stacks and entry.entered == 1)):
        return WHOLE
    clear_offers(entry)
    if goes_on:
        _offer_tokens(machine, stack, entry)
    else:
        offer_lookalikes(machine, stack, entry, spelt)
    return 0


def _follow_token(stack: Words, entry: Entry, at: int) -> bool:
    """Keep the spellings whose next token is a step, and note its sign in it. Tell whether any is longer."""
    action = entry.steps[at] & ACTION_MASK
    kept = 0
    goes_on = False
    departs = True
    for index in range(entry.count):
        script = stack + spelling_at(entry, index).script
        if script[0] > at and action_of(entry.actions, script[at + 1]) == action:
            goes_on = goes_on or script[0] > at + 1
            departs = departs and sign_of(script[at + 1]) == Sign.START
            kept = keep_spelling(entry, index, kept)
    entry.count = kept
    if action < entry.actions.end:
        entry.steps[at] = action | (DEPARTS if departs else ARRIVES)
    return goes_on


def _keep_whole(stack: Words, entry: Entry, length: int) -> None:
    """Keep one spelling of each move that has one of this length."""
    kept = 0
    latest = NONE
    for index in range(entry.count):
        spelling = spelling_at(entry, index)
        if stack[spelling.script] == length and spelling.record != latest:
            latest = spelling.record
            kept = keep_spelling(entry, index, kept)
    entry.count = kept


def _offer_tokens(machine: SpellingMachine, stack: Words, entry: Entry) -> None:
    """With stacks, as in a move's text, a first site is enough if only one move starts there."""
    at = entry.entered
    offers = entry.offers
    finishers = 0
    for index in range(entry.count):
        spelling = spelling_at(entry, index)
        script = stack + spelling.script
        action = entry.actions.end if script[0] == at else action_of(entry.actions, script[at + 1])
        if offers[action] == 0 and (script[0] == at + 1 or (machine.traits.has_stacks and at == 0)):
            offers[action] = FINISHES + finishers
            copy(entry.finishers + finishers * machine.record_words, stack + spelling.record, machine.record_words)
            finishers += 1
        else:
            offers[action] = OFFERED
