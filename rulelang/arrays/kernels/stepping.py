"""Gives each game of a batch its action, and plays on to its next choice.

The kernel may stop within a game, for want of memory or of ranks. So each change to a game is whole before
the next thing that can fail, and `Job.stage` says how far the game has come.
"""

from __future__ import annotations

from rulelang.arrays.kernels.entering import follow_steps
from rulelang.arrays.kernels.entries import FINISHES, WHOLE, Entry, record_at
from rulelang.arrays.kernels.observing import Observer, observe
from rulelang.arrays.kernels.placements import offer_placements
from rulelang.arrays.kernels.slots import Slots, close_slot, find_log, open_slot, slot_at, stamp
from rulelang.arrays.kernels.spelling import list_spellings
from rulelang.model.sites import NONE
from rulelang.runtime.common import out_of_budget, random_below
from rulelang.runtime.going_out import carry_out
from rulelang.runtime.history import Root, advance_root, extend_history, judge, reset_root, start_history
from rulelang.runtime.machine import NO_ROOM, PAUSED, SEED, SIZE
from rulelang.runtime.pieces import players_out
from rulelang.runtime.records import facts_of, is_throw
from rulelang.runtime.spellings import SpellingMachine
from rulelang.runtime.subset import Bytes, Singles, Struct, Words, count_bits
from rulelang.runtime.verdicts import ONGOING, goes_on, outcome_of

# The stages. A job is begun at one of the first two.
TO_CHECK = 0  # no action is known to be legal
TO_START = 1
_TO_ACT = 2
_ACTED = 3
_STARTED = 4  # a new game is in the slot, and whatever happens in it is no result of this step

ILLEGAL = -17  # the result if the action of `Job.game` is not offered
NO_CHOICE = -18  # and if one game after another ends by its throws alone
_MOST_UNCHOSEN = 2000  # throws and new games in a row


class Job(Struct):
    size: int
    slots: Slots
    entry: Entry
    observer: Observer
    start: Root
    max_moves: int
    starts_all: int  # 1 if each game is to start again, and there are no actions
    game: int  # the one in hand
    stage: int
    # These are by game, as `Batch` has them. The last three start as zeros
    actions: Words
    observation: Singles
    player: Words
    rewards: Singles
    done: Bytes
    truncated: Bytes


def step_games(machine: SpellingMachine, work: Words, stack: Words, job: Job) -> int:
    entry = job.entry
    if job.stage == TO_CHECK and not _are_legal(job):
        return ILLEGAL
    while job.game < job.size:
        open_slot(machine, job.slots, job.game, entry)
        if job.stage == TO_START:
            _start_again(machine, job)
        elif job.stage == _TO_ACT:
            _act(machine, job)
        failure = _reach_choice(machine, work, stack, job)
        close_slot(machine, job.slots, job.game, entry)
        if failure:
            return failure
        player = entry.root.position[machine.turn_word]
        job.player[job.game] = player
        observe(machine, job.observer, entry, player, job.observation + job.game * job.observer.planes.size)
        job.game += 1
        job.stage = TO_START if job.starts_all else _TO_ACT
        if out_of_budget(work):
            return PAUSED
    return 0


def _are_legal(job: Job) -> bool:
    count = job.entry.actions.count
    for game in range(job.size):
        action = job.actions[game]
        if action < 0 or action >= count or job.slots.offers[game * count + action] == 0:
            job.game = game
            return False
    job.stage = _TO_ACT
    return True


def _act(machine: SpellingMachine, job: Job) -> None:
    entry = job.entry
    action = job.actions[job.game]
    if machine.traits.players_go_out:  # a game's first throws may have put a player out
        _pay(machine, job, ONGOING)
    if entry.offers[action] >= FINISHES:
        _make_move(machine, job, entry.finishers + (entry.offers[action] - FINISHES) * machine.record_words)
    else:
        entry.steps[entry.entered] = action
        entry.entered += 1
    job.stage = _ACTED


def _make_move(machine: SpellingMachine, job: Job, record: Words) -> None:
    entry = job.entry
    slot = slot_at(machine, job.slots, job.game)
    extend_history(machine, entry.root, entry.history, record, entry.history)
    _advance(machine, entry, record)
    entry.steps[0] = stamp(record, machine.position_words, facts_of(machine, record))
    entry.steps += 1
    entry.entered = 0
    slot.plies += 1
    slot.moves += not is_throw(machine, record)


def _advance(machine: SpellingMachine, entry: Entry, position: Words) -> None:
    advance_root(machine, entry.root, entry.history, position)
    if machine.traits.uses_history:
        start_history(machine, entry.root, entry.history)


def _reach_choice(machine: SpellingMachine, work: Words, stack: Words, job: Job) -> int:
    """Play on until a player must choose, in this game or in a new one. Return 0 with the offers, or a failure."""
    entry = job.entry
    for _ in range(_MOST_UNCHOSEN):
        moves = offer_placements(machine, work, entry) if machine.only_places and entry.entered == 0 else NO_ROOM
        has_offers = moves != NO_ROOM
        if not has_offers:
            moves = list_spellings(machine, work, stack, entry)
        if moves < 0:
            return moves
        if entry.entered == 0:
            played_on = _play_on(machine, work, stack, job, moves)
            if played_on < 0:
                return played_on
            if played_on:
                continue
        result = 0 if has_offers else follow_steps(machine, stack, entry)
        if result != WHOLE:
            return result
        _make_move(machine, job, record_at(stack, entry, 0))
    return NO_CHOICE


def _play_on(machine: SpellingMachine, work: Words, stack: Words, job: Job, moves: int) -> int:
    """Do what comes next in a position and is no choice, and return 1. Return 0 if that is a choice, or a failure."""
    entry = job.entry
    position = entry.root.position
    verdict = judge(machine, work, entry.history, position, moves)
    if verdict < 0:
        return verdict
    if machine.traits.history_puts_out and goes_on(verdict):
        failure = carry_out(machine, work, stack, entry.root, entry.history, position, entry.free, verdict)
        if not failure:
            _advance(machine, entry, position)
        return failure if failure else 1
    if machine.traits.has_chance and verdict == ONGOING and is_throw(machine, record_at(stack, entry, 0)):
        return _throw(machine, work, stack, job)
    is_over = verdict != ONGOING or slot_at(machine, job.slots, job.game).moves >= job.max_moves
    if job.stage == _ACTED and (is_over or machine.traits.players_go_out):
        _pay(machine, job, verdict)
        job.done[job.game] = is_over
        job.truncated[job.game] = is_over and verdict == ONGOING
    if is_over:
        _start_again(machine, job)
    return is_over


def _throw(machine: SpellingMachine, work: Words, stack: Words, job: Job) -> int:
    """Each slot has its own random numbers, so its games do not depend on the others."""
    entry = job.entry
    slot = slot_at(machine, job.slots, job.game)
    weights = stack + entry.free
    count = machine.weights(work, entry.root.position, weights, stack[SIZE] - entry.free)
    if count < 0:
        return count
    total = 0
    for throw in range(count):
        total += weights[throw]
    work[SEED] = slot.seed
    drawn = random_below(work, total)
    slot.seed = work[SEED]
    throw = 0
    while drawn >= weights[throw]:
        drawn -= weights[throw]
        throw += 1
    _make_move(machine, job, record_at(stack, entry, throw))
    return 1


def _pay(machine: SpellingMachine, job: Job, verdict: int) -> None:
    """Each player is paid once in a game: on going out, or else at its end."""
    slot = slot_at(machine, job.slots, job.game)
    rewards = job.rewards + job.game * machine.traits.player_count
    losers = players_out(machine, job.entry.root.position) if verdict == ONGOING else ~outcome_of(verdict)
    for player in range(machine.traits.player_count):
        if (losers & ~slot.paid) >> player & 1:
            rewards[player] = -1.0
        elif count_bits(outcome_of(verdict)) == 1 and outcome_of(verdict) >> player & 1:
            rewards[player] = 1.0
    slot.paid = losers


def _start_again(machine: SpellingMachine, job: Job) -> None:
    entry = job.entry
    slot = slot_at(machine, job.slots, job.game)
    reset_root(machine, entry.root, job.start)
    if machine.traits.uses_history:
        start_history(machine, entry.root, entry.history)
    if job.stage != _STARTED:
        slot.games += 1
        slot.last_plies = slot.plies if job.stage == _ACTED else NONE
    slot.plies = 0
    slot.moves = 0
    slot.paid = players_out(machine, entry.root.position)
    entry.steps = find_log(machine, job.slots, job.game)
    entry.entered = 0
    job.stage = _STARTED
