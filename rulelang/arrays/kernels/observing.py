"""Writes a position and the steps that are entered as planes of numbers over the board, in one player's view."""

from __future__ import annotations

from rulelang import limits
from rulelang.arrays.kernels.entries import ACTION_MASK, ARRIVES, DEPARTS, Entry
from rulelang.model.layout import Role
from rulelang.model.sites import NONE
from rulelang.runtime.covered import list_runs, run_at
from rulelang.runtime.machine import Machine
from rulelang.runtime.pieces import kind_of_piece, occupied, players_out
from rulelang.runtime.subset import Floats, Singles, Struct, Words, add, lowest_bit


class PlaneTable(Struct):
    """An observation has `count` numbers for each square of the board's rectangle."""

    count: int
    size: int  # of a whole observation
    squares: Words  # by site, where its numbers start
    squares_by_action: Words
    site_count: int
    kinds: int  # that a player can own
    pieces: int  # the length of `Rules.owned_kinds`
    kind_places: Words  # by kind, its place among those of its owner
    # The first plane of each group. Those of the pieces come first
    marks: int
    board: int
    to_move: int
    out: int
    first_step: int
    counters: int
    height: int
    departures: int
    dice: int


class Observer(Struct):
    planes: PlaneTable
    runs: Words  # room for `covered.list_runs`
    orders: Floats  # and for a number for each of the pieces


def observe_entry(
    machine: Machine, work: Words, stack: Words, observer: Observer, entry: Entry, player: int, out: Singles
) -> int:
    observe(machine, observer, entry, player, out)
    return 0


def observe(machine: Machine, observer: Observer, entry: Entry, player: int, out: Singles) -> None:
    planes = observer.planes
    position = entry.root.position
    for index in range(planes.size):
        out[index] = 0.0
    _write_pieces(machine, planes, position, player, out)
    _write_facts(machine, planes, position, player, out)
    _write_steps(machine, planes, entry, out)
    players = machine.traits.player_count
    for counter in machine.layout.select(Role.COUNTER):
        plane = planes.counters + counter.number // players * players + (counter.number - player) % players
        _fill(planes, out + plane, position[counter.word])
    for die in machine.layout.select(Role.DIE):
        _fill(planes, out + planes.dice + die.number, position[die.word] - 1)
    if machine.traits.has_stacks:
        _write_stacks(machine, observer, position, player, out)


def _write_pieces(machine: Machine, planes: PlaneTable, position: Words, player: int, out: Singles) -> None:
    players = machine.traits.player_count
    for pieces in machine.layout.select(Role.PLAYER_PIECES):
        side = (position[machine.turn_word] + pieces.number - player) % players
        _write_kinds(machine, planes, position, pieces.word, out + side * planes.kinds)
    for pieces in machine.layout.select(Role.NEUTRAL_PIECES):
        _write_kinds(machine, planes, position, pieces.word, out + players * planes.kinds)
    for mark in machine.layout.select(Role.MARK):
        for word in range(machine.layout.set_words):
            _write_set(planes.squares + 64 * word, position[mark.word + word], out + planes.marks + mark.number)


def _write_kinds(machine: Machine, planes: PlaneTable, position: Words, first_word: int, out: Singles) -> None:
    for word in range(machine.layout.set_words):
        sites = position[first_word + word]
        while sites:
            bit = lowest_bit(sites)
            out[planes.squares[64 * word + bit] + planes.kind_places[kind_of_piece(machine, position, word, bit)]] = 1.0
            sites &= add(sites, -1)


def _write_set(squares: Words, sites: int, plane: Singles) -> None:
    while sites:
        plane[squares[lowest_bit(sites)]] = 1.0
        sites &= add(sites, -1)


def _write_facts(machine: Machine, planes: PlaneTable, position: Words, player: int, out: Singles) -> None:
    """Who the observer is, who is to move, and who is out."""
    players = machine.traits.player_count
    _mark_all_sites(planes, out + planes.board)
    if player:
        _mark_all_sites(planes, out + planes.board + player)
    mover = (position[machine.turn_word] - player) % players
    if mover == 0 or players > 2:
        _mark_all_sites(planes, out + planes.to_move + mover)
    if machine.traits.players_go_out:
        for other in range(players):
            if players_out(machine, position) >> other & 1:
                _mark_all_sites(planes, out + planes.out + (other - player) % players)


def _write_steps(machine: Machine, planes: PlaneTable, entry: Entry, out: Singles) -> None:
    """The planes are those of the first step, the earlier steps, the latest step and the ending."""
    latest = NONE
    for index in range(entry.entered):
        step = entry.steps[index]
        action = step & ACTION_MASK
        if action == planes.site_count:
            _mark_all_sites(planes, out + planes.first_step + 3)
        elif action < planes.site_count:
            square = planes.squares_by_action[action]
            out[square + planes.first_step if latest == NONE else latest + planes.first_step + 1] = 1.0
            latest = square
            if machine.traits.has_stacks and step & (DEPARTS | ARRIVES):
                count = out + square + planes.departures + (0 if step & DEPARTS else 1)
                count[0] = min(count[0] + 1, limits.STACK)
    if latest != NONE:
        out[latest + planes.first_step + 2] = 1.0


def _write_stacks(machine: Machine, observer: Observer, position: Words, player: int, out: Singles) -> None:
    planes = observer.planes
    for word in range(machine.layout.set_words):
        _write_set(planes.squares + 64 * word, occupied(machine, position, word), out + planes.height)
    owned = machine.traits.player_count * planes.kinds
    site = NONE
    weight = 1.0
    for number in range(list_runs(machine, position, observer.runs) - 1, -1, -1):  # each stack from the top down
        run = run_at(observer.runs, number)
        height = out + planes.squares[run.site] + planes.height
        height[0] += run.count
        if planes.pieces == 1:
            continue
        if run.site != site:
            site = run.site
            weight = 1.0
            for piece in range(planes.pieces):
                observer.orders[piece] = 0.0
        piece = (run.code - player * planes.kinds) % owned if run.code < owned else run.code
        for _ in range(run.count):
            weight /= 2
            observer.orders[piece] += weight
        height[2 * piece + 1] += run.count
        height[2 * piece + 2] = observer.orders[piece]


def _mark_all_sites(planes: PlaneTable, plane: Singles) -> None:
    squares = planes.squares_by_action
    for action in range(planes.site_count):
        plane[squares[action]] = 1.0


def _fill(planes: PlaneTable, plane: Singles, number: int) -> None:
    """Write a number on every square, unless it is below 1."""
    square = 0 if number > 0 else planes.size
    while square < planes.size:
        plane[square] = number
        square += planes.count
