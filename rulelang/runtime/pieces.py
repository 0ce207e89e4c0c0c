"""The pieces and other parts of a packed position, for kernels. A set of sites is read one word at a time."""

from __future__ import annotations

from rulelang.model.layout import Role
from rulelang.model.sites import NONE, Kind, Site
from rulelang.runtime.common import copy
from rulelang.runtime.machine import Machine
from rulelang.runtime.subset import Words


def players_out(machine: Machine, position: Words) -> int:
    """The set of the players who are out."""
    players = 0
    for out in machine.layout.select(Role.OUT):
        players = position[out.word]
    return players


def is_thrown(machine: Machine, position: Words) -> bool:
    """Has a die been thrown for the move to come?"""
    numbers = 0
    for die in machine.layout.select(Role.DIE):
        numbers |= position[die.word]
    return numbers != 0


def occupied(machine: Machine, position: Words, word: int) -> int:
    sites = 0
    for pieces in machine.layout.select(Role.PLAYER_PIECES, Role.NEUTRAL_PIECES):
        sites |= position[pieces.word + word]
    return sites


def kind_of_piece(machine: Machine, position: Words, word: int, bit: int) -> Kind:
    """The kind on an occupied site."""
    kind = 0
    for digit in machine.layout.select(Role.KIND_DIGIT):
        kind |= (position[digit.word + word] >> bit & 1) << digit.number
    return kind


def kind_at(machine: Machine, position: Words, site: Site) -> Kind:
    """NONE for an empty site."""
    word = site >> 6
    bit = site & 63
    return kind_of_piece(machine, position, word, bit) if occupied(machine, position, word) >> bit & 1 else NONE


def owner_at(machine: Machine, position: Words, site: Site) -> int:
    """The player whose piece is on a site. For any other site it is the number of players."""
    for pieces in machine.layout.select(Role.PLAYER_PIECES):
        if position[pieces.word + (site >> 6)] >> (site & 63) & 1:
            return (position[machine.turn_word] + pieces.number) % machine.traits.player_count
    return machine.traits.player_count


def copy_pieces(machine: Machine, key: Words, position: Words) -> None:
    """Write what `Layout.pieces_in` gives."""
    set_words = machine.layout.set_words
    copy(key, position, machine.layout.board_words)
    for pieces in machine.layout.select(Role.PLAYER_PIECES):
        owner = (position[machine.turn_word] + pieces.number) % machine.traits.player_count
        copy(key + owner * set_words, position + pieces.word, set_words)
    reserves_and_stacks = machine.layout.piece_words - machine.layout.board_words
    copy(key + machine.layout.board_words, position + machine.layout.reserves_word, reserves_and_stacks)


def has_kind(machine: Machine, position: Words, kind: Kind) -> bool:
    for word in range(machine.layout.set_words):
        if _keep_kind(machine, position, occupied(machine, position, word), kind, word):
            return True
    return False


def pieces_of(machine: Machine, position: Words, owner: int, kind: Kind, word: int) -> int:
    """The owner of the neutral pieces is the number of players."""
    players = machine.traits.player_count
    component = owner if owner == players else (owner - position[machine.turn_word]) % players
    return _keep_kind(machine, position, position[component * machine.layout.set_words + word], kind, word)


def _keep_kind(machine: Machine, position: Words, sites: int, kind: Kind, word: int) -> int:
    for digit in machine.layout.select(Role.KIND_DIGIT):
        with_digit = position[digit.word + word]
        sites &= with_digit if kind >> digit.number & 1 else ~with_digit
    return sites
