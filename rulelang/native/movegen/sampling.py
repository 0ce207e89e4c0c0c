"""Code that chooses a random index, and finds the nth member of a set or of many sets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from rulelang.model.dice import Dice
from rulelang.model.sites import members
from rulelang.native.codegen.way import ZERO
from rulelang.native.llvm.builder import Function, Variable
from rulelang.native.llvm.values import INT, TRUE, IrType, Value, constant
from rulelang.runtime.common import GOLDEN, mix

# A word as four fields of 16 bits. A product with the first of these adds each field to all above it.
_EACH_FIELD = 0x0001_0001_0001_0001
_TOP_BITS = _EACH_FIELD << 15
_FEW_ROWS = 4

_EACH_BYTE = 0x0101_0101_0101_0101
_NTH_IN_BYTE = [bit for byte in range(256) for bit in [*members(byte), *[0] * 8][:8]]


def random_below(seed: Variable, bound: Value) -> Value:
    """The seed is a counter, which is scrambled by folding the two halves of a wide product."""
    state = seed.get() + GOLDEN
    seed.set(state)
    product = state.resize(128) * (state ^ mix(GOLDEN)).resize(128)
    bits = (product ^ product >> 64).resize(64)
    return (bits.resize(128) * bound.resize(128) >> 64).resize(64)


def draw_throw(code: Function, seed: Variable, dice: Dice) -> Value:
    """A place among some dice's throws, drawn by weight. It is found by a binary search without branches."""
    ticket = random_below(seed, constant(dice.total_weight))
    steps = (len(dice.throws) - 1).bit_length()
    firsts = list(accumulate((throw.weight for throw in dice.throws), initial=0))  # each throw's first ticket
    firsts += [dice.total_weight] * ((1 << steps) - len(firsts))
    place = ZERO
    for step in reversed(range(steps)):
        further = place + (1 << step)
        place = (code.look_up(firsts, further) <= ticket).select(further, place)
    return place


def nth_member(code: Function, bits: Value, index: Value) -> Value:
    """The number of a set's member that has `index` members below it."""
    word = bits.resize(64)
    first = ZERO
    for start in range(64, bits.type.bits, 64):
        size = word.popcount()
        beyond = index >= size
        word = beyond.select((bits >> start).resize(64), word)
        index = beyond.select(index - size, index)
        first = beyond.select(constant(start), first)
    if "bmi2" in code.module.features:
        return first + code.pure_call("llvm.x86.bmi.pdep.64", INT, constant(1) << index, word).intrinsic("cttz", TRUE)
    return first + _find_nth_bit(code, word, index)


def _find_nth_bit(code: Function, word: Value, index: Value) -> Value:
    """Without a branch: the bits of each byte are counted, and a table has the nth of the byte that is found."""
    pairs = word - (word >> 1 & 0x55 * _EACH_BYTE)
    nibbles = (pairs & 0x33 * _EACH_BYTE) + (pairs >> 2 & 0x33 * _EACH_BYTE)
    sums = (nibbles + (nibbles >> 4) & 0x0F * _EACH_BYTE) * _EACH_BYTE  # up to and with each byte
    are_beyond = ~((index * _EACH_BYTE | 0x80 * _EACH_BYTE) - sums) & 0x80 * _EACH_BYTE
    low = are_beyond.lowest_bit() & 56
    within = index - (sums << 8 >> low) & 7
    return low + code.look_up(_NTH_IN_BYTE, (word >> low & 0xFF) * 8 + within)


class LaneSets:
    """Sets in the lanes of some vectors, the *rows*. Column `c` of row `r` is lane number `r * width + c`.

    A member is found by its column first, for which the rows' counts need only be added, and then
    by its row.
    """

    def __init__(self, code: Function, rows: list[Value]) -> None:
        self._code = code
        self._rows = rows
        self._width = rows[0].type.lanes or 1
        self._row_sums = list(accumulate(row.popcount() for row in rows))  # in each column, up to and with each row
        self._column_sums: list[Value] = []  # the members up to and with each column, four columns to a word
        self.count = self._row_sums[-1]
        if self._width > 1:
            columns = self.count.resize(16).lane_bits()
            self.count = ZERO
            for start in range(0, columns.type.bits, 64):
                self._column_sums.append(((columns >> start).resize(64) + self.count) * _EACH_FIELD)
                self.count = self._column_sums[-1] >> 48

    def nth(self, index: Value) -> tuple[Value, Value]:
        """The lane and the number of the member that has `index` others before it."""
        if self._width == 1 and len(self._rows) <= _FEW_ROWS:
            return self._select_nth(index)
        sets = self._spill(self._rows)
        row_sums = self._spill(self._row_sums)
        column = skipped = ZERO
        for sums in self._column_sums:
            passed = ((index * _EACH_FIELD | _TOP_BITS) - sums & _TOP_BITS).popcount()  # the sums that are <= index
            column += passed
            skipped = passed.is_nonzero().select(sums >> (passed * 16 - 16 & 63) & 0xFFFF, skipped)
        index -= skipped
        lane = column
        skipped = ZERO
        for row in range(len(self._rows) - 1):
            size = self._code.load(row_sums, column + row * self._width)
            lane += (size <= index).resize(64) * self._width
            skipped = (size <= index).select(size, skipped)
        return lane, nth_member(self._code, self._load_set(sets, lane), index - skipped)

    def _select_nth(self, index: Value) -> tuple[Value, Value]:
        """As `nth`, for so few sets that they stay in registers."""
        lane = skipped = ZERO
        members = self._rows[0]
        for size, row in zip(self._row_sums, self._rows[1:], strict=False):
            is_beyond = size <= index
            lane += is_beyond.resize(64)
            skipped = is_beyond.select(size, skipped)
            members = is_beyond.select(row, members)
        return lane, nth_member(self._code, members, index - skipped)

    @contextmanager
    def each(self) -> Iterator[tuple[Value, Value]]:
        """Code that runs for the lane and the number of each member."""
        sets = self._spill(self._rows)
        bits = 64 * -(-len(self._rows) * self._width // 64)
        occupied = constant(0, IrType(bits))
        for index, row in enumerate(self._rows):
            lanes = row.is_nonzero().lane_bits() if self._width > 1 else row.is_nonzero()
            occupied |= lanes.resize(bits) << index * self._width
        with self._code.for_each_bit(occupied) as lane, self._code.for_each_bit(self._load_set(sets, lane)) as number:
            yield lane, number

    def _spill(self, rows: list[Value]) -> Value:
        address = self._code.local(rows[0].type, len(rows))
        for index, row in enumerate(rows):
            self._code.store(address, index * self._width * max(1, row.type.bits // 64), row)
        return address

    def _load_set(self, address: Value, lane: Value) -> Value:
        bits = self._rows[0].type.bits
        return self._code.load(address, lane * (bits // 64), IrType(bits))
