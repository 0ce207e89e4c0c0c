"""Playing by a move's *slot*, which is where the engine keeps it.

`State.play` orders the moves that have the same ends by their texts, and in some games writing those takes far longer
than playing. Here such moves are ordered by their results, which is as quick as it is the same on both engines.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.game.inner import compiled, history_of, moves_of, packed_of, struck_moves
from rulelang.game.state import State, settle


def list_slots(state: State) -> Sequence[int]:
    """Those of the legal moves."""
    if not state.legal_moves():
        return ()
    moves = moves_of(state)
    listing = moves.listing
    slots: Sequence[int] = range(listing.length)
    if struck := set(map(moves.slot, struck_moves(state))):
        slots = [slot for slot in slots if slot not in struck]
    return sorted(slots, key=lambda slot: (listing.ends(slot), listing.step(slot))) if listing.has_ties else slots


def play_slot(state: State, slot: int) -> State:
    """The state after a legal move. Its rules see the true history, but its `history` must not be read."""
    packed, resets = moves_of(state).listing.step(slot)
    history = compiled(state.game).historian.after(history_of(state), packed_of(state), slot, packed, resets)
    return settle(State(state.game, packed, history))


def write_slot(state: State, slot: int) -> str:
    """A move's text."""
    moves = moves_of(state)
    return moves.text(moves.index(slot))
