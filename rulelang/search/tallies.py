"""What `selfplay` counts of its games. A throw is no move here.

`analysis.selfplay.matchups` counts the same things for games that are played move by move.
"""

from __future__ import annotations

from rulelang.model.sites import NONE
from rulelang.runtime.machine import Machine
from rulelang.runtime.memory import allocate
from rulelang.runtime.pieces import has_kind, kind_at, players_out
from rulelang.runtime.records import captures, destination_in, facts_of, origin_in
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Struct, Words, add, lowest_bit
from rulelang.runtime.verdicts import ONGOING, OUTCOMES, make_verdict


class EventCounts(Struct):
    """For each of some events, how often it has happened."""

    times: Words
    games: Words  # in how many games
    latest: Words  # the `stamp` of the last such game


class Tallies(Struct):
    stamp: int  # 1 more than the number of games that are over
    verdicts: Words  # games by verdict, which is ONGOING for one that is cut off
    outs: Words  # games by the set of the players who are out in their last position
    throws: int
    lengths: Words  # finished games by their number of moves
    deepest: int
    arrivals: Words  # by site
    captures: Words  # by kind
    named: EventCounts  # by named move, and then by fact
    moved: EventCounts  # by kind
    present: EventCounts  # by kind

    # Of the games whose legal moves are counted.
    counted: Words  # those games by their number of moves, whether finished or not
    choices: Words  # by ply, the sum of the numbers of legal moves
    widest: int
    forced: int


def new_tallies(sizes: Sizes, longest: int) -> Tallies:
    rules = sizes.rules
    return Tallies.new(
        stamp=1,
        verdicts=allocate(make_verdict(len(rules.endings), ONGOING)),
        outs=allocate(OUTCOMES),
        lengths=allocate(longest + 1),
        arrivals=allocate(rules.board.sites.bit_length()),
        captures=allocate(sizes.kind_count),
        named=_new_event_counts(sizes.named_count),
        moved=_new_event_counts(sizes.kind_count),
        present=_new_event_counts(sizes.kind_count),
        counted=allocate(longest + 1),
        choices=allocate(longest),
    )


def _new_event_counts(events: int) -> EventCounts:
    return EventCounts.new(times=allocate(events), games=allocate(events), latest=allocate(events))


def tally_game(machine: Machine, tallies: Tallies, position: Words, verdict: int, moves: int, is_counted: bool) -> None:
    """The game is over, or is cut off, in this position."""
    tallies.verdicts[verdict] += 1
    tallies.outs[players_out(machine, position)] += 1
    tallies.lengths[moves] += int(verdict != ONGOING)
    tallies.counted[moves] += int(is_counted)
    tallies.deepest = max(tallies.deepest, moves)
    tallies.stamp += 1


def tally_choices(tallies: Tallies, ply: int, choices: int) -> None:
    tallies.choices[ply] += choices
    tallies.widest = max(tallies.widest, choices)
    tallies.forced += int(choices == 1)


def tally_move(machine: Machine, tallies: Tallies, before: Words, record: Words) -> None:
    """The record is a detailed one."""
    stamp = tallies.stamp
    raised = NONE
    for word in range(machine.used_words):
        used = record[machine.record_words + word]
        while used:
            member = 64 * word + lowest_bit(used)
            if machine.raised_count and member >= machine.named_count:
                raised = member - machine.named_count
            else:
                _tally_event(tallies.named, member, stamp)
            used &= add(used, -1)
    origin = origin_in(facts_of(machine, record))
    destination = destination_in(facts_of(machine, record))
    if destination != NONE:
        tallies.arrivals[destination] += 1
        kind = kind_at(machine, record, destination) if origin == NONE else kind_at(machine, before, origin)
        kind = kind if raised == NONE else raised
        if kind != NONE:
            _tally_event(tallies.moved, kind, stamp)
            tallies.captures[kind] += int(captures(machine, record))


def tally_kinds(machine: Machine, tallies: Tallies, position: Words) -> None:
    for kind in range(machine.kind_count):
        if tallies.present.latest[kind] != tallies.stamp and has_kind(machine, position, kind):
            _tally_event(tallies.present, kind, tallies.stamp)


def _tally_event(counts: EventCounts, event: int, stamp: int) -> None:
    counts.times[event] += 1
    counts.games[event] += int(counts.latest[event] != stamp)
    counts.latest[event] = stamp
