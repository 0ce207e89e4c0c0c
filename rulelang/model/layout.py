"""A position as a fixed number of 64-bit words: a state's key, and what native code reads and writes.

A layout is a list of components. Packing follows from that list, and so do equality, the fields of generated code and
the solver's keys. Every word is little-endian on every machine, so a packed position can be sent to another.
"""

from __future__ import annotations

import struct
from enum import Enum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Sites
from rulelang.model.stack_layout import StackLayout


class Role(Enum):
    """What a component holds. Components lie in this order. The first four are sets of sites."""

    PLAYER_PIECES = auto()  # number 0 has the pieces of the player to move, and the others follow in turn order
    NEUTRAL_PIECES = auto()  # only in a game that has a neutral kind
    KIND_DIGIT = auto()  # the pieces whose kind's number has this binary digit
    MARK = auto()
    TURN = auto()
    COUNTER = auto()  # by counter, and within that by player. The reserves are among them
    # In a game with stacks, as `stack_layout.py` describes them
    COVERED_COUNTS = auto()
    COVERED_DIGIT = auto()
    MIXED_SITES = auto()
    MIXED_DIGIT = auto()
    DIE = auto()  # 1 more than its number, or 0 if it has not been thrown
    OUT = auto()  # the set of the players who are out, in a game in which one can be


class Component(NamedTuple):
    role: Role
    number: int  # among those of its role
    word: int  # where it starts. A set has its lowest word first
    words: int
    bits: int  # how many bits a number needs; 0 for a set of sites


class Reserve(NamedTuple):
    """The components that count one kind in reserve. The first player's comes first, and the others follow."""

    kind: Kind
    number: int
    word: int


class Layout:
    """Get a game's from `layout_of`."""

    def __init__(self, rules: Rules) -> None:
        self._player_count = len(rules.players)
        self._kind_count = len(rules.kinds)
        self.set_words = rules.board.words
        sizes = {  # the bits of each component
            Role.PLAYER_PIECES: [0] * self._player_count,
            Role.NEUTRAL_PIECES: [0] * any(kind.neutral for kind in rules.kinds),
            Role.KIND_DIGIT: [0] * max(self._kind_count - 1, 0).bit_length(),
            Role.MARK: [0] * len(rules.marks),
            Role.TURN: [max(self._player_count - 1, 1).bit_length()],
            Role.COUNTER: [counter.most.bit_length() for counter in rules.counters for _ in rules.seats],
        }
        self.stacks = stacks = StackLayout(rules) if rules.has_stacks else None
        if stacks:
            sizes[Role.COVERED_COUNTS] = [8 * rules.board.sites.bit_length()]
            sizes[Role.COVERED_DIGIT] = [0] * stacks.digits
            sizes[Role.MIXED_SITES] = [0] * bool(stacks.digits)
            sizes[Role.MIXED_DIGIT] = [stacks.room] * stacks.digits
        sizes[Role.DIE] = [(dice.values[-1] + 1).bit_length() for dice in rules.dice for _ in dice.names]
        sizes[Role.OUT] = [self._player_count] * rules.players_go_out
        self.components: list[Component] = []
        self.words = 0
        for role, widths in sizes.items():
            for number, bits in enumerate(widths):
                self.components.append(Component(role, number, self.words, -(-bits // 64) or self.set_words, bits))
                self.words += self.components[-1].words
        self.turn_word = self.select(Role.TURN)[0].word  # the sets of the top pieces and the marks lie before it
        self._owner_count = len(self.select(Role.PLAYER_PIECES, Role.NEUTRAL_PIECES))
        self._digit_count = len(self.select(Role.KIND_DIGIT))
        counters = self.select(Role.COUNTER)
        self._numbers = f"<{1 + len(counters)}Q"
        self._stacks_word = self.turn_word + 1 + len(counters)
        self.die_count = len(rules.die_names)
        self._out_words = len(self.select(Role.OUT))
        self.dice_word = self.words - self._out_words - self.die_count  # where they start, side by side
        self._has_tail = self._stacks_word < self.words  # is there more after the counters?
        self.declared_counters = counters[: min(rules.reserves.values(), default=len(counters)) * self._player_count]
        self.reserves_word = self.turn_word + 1 + len(self.declared_counters)  # they and the stacks start here
        firsts = {kind: counters[counter * self._player_count] for kind, counter in rules.reserves.items()}
        self.reserves = [Reserve(kind, first.number, first.word) for kind, first in firsts.items()]
        self.board_words = (self._owner_count + self._digit_count) * self.set_words  # these are the first words
        self.piece_words = self.board_words + self.dice_word - self.reserves_word  # the length of `pieces_in`

    def select(self, *roles: Role) -> list[Component]:
        return [component for component in self.components if component.role in roles]

    def turn_in(self, packed: bytes) -> Player:
        return Player(packed[8 * self.turn_word])

    def pieces_in(self, packed: bytes) -> bytes:
        """What `occurrences(pieces)` compares: the top pieces with the first player's first, reserves and stacks."""
        size = 8 * self.set_words
        end = size * self._player_count
        first = end - size * packed[8 * self.turn_word]
        board = packed[first:end] + packed[:first] + packed[end : 8 * self.board_words]
        return board + packed[8 * self.reserves_word : 8 * self.dice_word]

    def without_roll(self, packed: bytes) -> bytes:
        """The position as it was before its throw, which is how the history knows it."""
        start = 8 * self.dice_word
        size = 8 * self.die_count
        return packed[:start] + bytes(size) + packed[start + size :]

    def pack(self, position: Position) -> bytes:
        turn, _, neutral, by_player, by_kind, marks, counters, _, _, _ = position
        digits = [0] * self._digit_count
        for kind, sites in enumerate(by_kind):
            for digit in range(kind.bit_length()):
                if kind >> digit & 1:
                    digits[digit] |= sites
        by_owner = (*by_player[turn:], *by_player[:turn], neutral)[: self._owner_count]
        sets = (*by_owner, *digits, *marks)
        size = 8 * self.set_words
        numbers = struct.pack(self._numbers, turn, *counters)
        packed = b"".join([sites.to_bytes(size, "little") for sites in sets]) + numbers
        return packed + self._pack_tail(position) if self._has_tail else packed

    def _pack_tail(self, position: Position) -> bytes:
        numbers = [number + 1 for number in position.roll or (NONE,) * self.die_count]
        numbers += [position.out] * self._out_words
        stacks = self.stacks.pack(position.covered) if self.stacks else b""
        return stacks + struct.pack(f"<{len(numbers)}Q", *numbers)

    def unpack(self, packed: bytes) -> Position:
        size = 8 * self.set_words
        end = 8 * self.turn_word
        sets: list[Sites] = [int.from_bytes(packed[start : start + size], "little") for start in range(0, end, size)]
        turn, *counters = struct.unpack_from(self._numbers, packed, end)
        count = self._player_count
        by_player = (*sets[count - turn : count], *sets[: count - turn])
        neutral = sets[count] if self._owner_count > count else 0
        pieces = reduce(or_, by_player, neutral)
        by_kind = [pieces]
        for digit in sets[self._owner_count : self._owner_count + self._digit_count]:
            by_kind = [sites & ~digit for sites in by_kind] + [sites & digit for sites in by_kind]
        marks = sets[self._owner_count + self._digit_count :]
        position = Position(
            turn, pieces, neutral, by_player, tuple(by_kind[: self._kind_count]), tuple(marks), tuple(counters)
        )
        return self._unpack_tail(packed, position) if self._has_tail else position

    def _unpack_tail(self, packed: bytes, position: Position) -> Position:
        numbers = struct.unpack_from(f"<{self.words - self.dice_word}Q", packed, 8 * self.dice_word)
        dice = numbers[: self.die_count]
        return position._replace(
            covered=self.stacks.unpack(packed[8 * self._stacks_word :]) if self.stacks else (),
            roll=tuple([number - 1 for number in dice]) if any(dice) else (),
            out=numbers[-1] if self._out_words else 0,
        )


def layout_of(rules: Rules) -> Layout:
    return (rules.as_written or rules).derive(Layout)
