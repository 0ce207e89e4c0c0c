"""What the kernels know of a move that is being entered.

An *action* is the number of one step of a move. A *spelling* is a move with one of its scripts.
"""

from __future__ import annotations

from rulelang.arrays.kernels.texts import TextTable
from rulelang.model.move import Sign, token
from rulelang.runtime.history import Root
from rulelang.runtime.scratch import PER_SITE
from rulelang.runtime.subset import Halves, Struct, Words

# A step is an action, with one of these two bits if it stands for a site of the move's script.
ACTION_MASK = (1 << 32) - 1
DEPARTS = 1 << 32  # a part of the move starts there
ARRIVES = 1 << 33

# What `Entry.offers` has for a legal action.
OFFERED = 1
FINISHES = 2  # or more: it makes a move whole, whose record is the first of the finishers, or so much further on

WHOLE = 1  # the result of a kernel when the steps make a move
NEEDS_RANKS = -16  # and when it cannot go on without `Entry.ranks`

_PER_SIGN = token(Sign.SLIDE) - token(Sign.START)


class ActionTable(Struct):
    """The actions are the sites, then `end`, `pass`, the kinds, the named moves and the numbered choices."""

    end: int
    first_kind: int
    first_choice: int
    count: int
    only_name: int  # `pass`, if no move without sites could be another action, and otherwise NONE
    sites: Words  # by action
    of_site: Words
    of_name: Words  # by the detail of a `Sign.NAME` token


class Spelling(Struct):
    """Each field is a place in the stack. So are the script and the picks of the record."""

    record: int
    script: int


class Entry(Struct):
    actions: ActionTable
    texts: TextTable
    root: Root  # the position, which is that before the move
    history: Words
    steps: Words
    entered: int  # how many steps there are
    offers: Halves  # by action
    finishers: Words  # room for as many records as there are actions
    spellings: Words  # those that are left. Those of one move lie together
    place: int  # of those in the stack, for the caller
    count: int
    free: int  # the first place in the stack that is not in use
    ranks: Words  # the place of each spelling's move among the others, in the order that users see
    is_ranked: int  # 1 once the caller has written those


def spelling_at(entry: Entry, index: int) -> Spelling:
    return Spelling(entry.spellings + index * Spelling.words)


def record_at(stack: Words, entry: Entry, index: int) -> Words:
    return stack + spelling_at(entry, index).record


def place_spellings(entry: Entry, stack: Words, place: int) -> None:
    entry.place = place
    entry.spellings = stack + place


def keep_spelling(entry: Entry, index: int, kept: int) -> int:
    """Close up a spelling behind so many that are kept, and return their new number."""
    source = spelling_at(entry, index)
    target = spelling_at(entry, kept)
    target.record = source.record
    target.script = source.script
    return kept + 1


def clear_offers(entry: Entry) -> None:
    offers = entry.offers
    for action in range(entry.actions.count):
        offers[action] = 0


def sign_of(token: int) -> int:
    return token % PER_SITE // _PER_SIGN


def action_of(actions: ActionTable, token: int) -> int:
    if sign_of(token) == Sign.NAME:
        return actions.of_name[token % _PER_SIGN]
    return actions.of_site[token // PER_SITE - 1]
