"""Small functions that several kernels use."""

from __future__ import annotations

from rulelang.runtime.machine import BUDGET, SEED
from rulelang.runtime.subset import Words, add, highest_bit, multiply, multiply_high, shift_left, shift_right, signed

ENDLESS = (1 << 63) - 1  # a count that is never reached

# The constants of SplitMix64.
GOLDEN = signed(0x9E3779B97F4A7C15)
_FIRST_MIXER = signed(0xBF58476D1CE4E5B9)
_SECOND_MIXER = signed(0x94D049BB133111EB)

_LOG_OF_2 = 0.6931471805599453


def out_of_budget(work: Words) -> bool:
    """Count one step. If the slice has no room for it, the kernel should return PAUSED."""
    work[BUDGET] -= 1
    return work[BUDGET] < 0


def mix(bits: int) -> int:
    """A one-to-one scrambling in which each bit of the result depends on every bit given."""
    bits = multiply(bits ^ shift_right(bits, 30), _FIRST_MIXER)
    bits = multiply(bits ^ shift_right(bits, 27), _SECOND_MIXER)
    return bits ^ shift_right(bits, 31)


def hash_words(words: Words, length: int) -> int:
    """A hash of 64 bits, good enough to stand for the words."""
    bits = GOLDEN
    for index in range(length):
        bits = mix(bits ^ words[index])
    return bits


def add_hashes(rows: Words, length: int, count: int) -> int:
    """A hash of some rows of words that does not depend on their order."""
    total = 0
    for row in range(count):
        total = add(total, hash_words(rows + row * length, length))
    return total


def hash_quickly(words: Words, length: int) -> int:
    """A hash of 32 bits, good enough to choose a bucket."""
    bits = 0
    for index in range(length):
        # No product waits for another.
        bits = add(shift_left(bits, 23) | shift_right(bits, 41), multiply(words[index], GOLDEN))
    return shift_right(multiply(bits ^ shift_right(bits, 29), GOLDEN), 32)


def random_below(work: Words, bound: int) -> int:
    work[SEED] = add(work[SEED], GOLDEN)
    return multiply_high(mix(work[SEED]), bound)


def logarithm(number: int) -> float:
    """The natural logarithm of a positive number, to within 0.01."""
    whole = highest_bit(number)
    part = number / (1 << whole) - 1.0
    return _LOG_OF_2 * (whole + part * (1.3466 - 0.3466 * part))


def clear(words: Words, length: int) -> None:
    for index in range(length):
        words[index] = 0


def copy(target: Words, source: Words, length: int) -> None:
    for index in range(length):
        target[index] = source[index]


def same(left: Words, right: Words, length: int) -> bool:
    for index in range(length):  # noqa: SIM110 (the subset has no `all`)
        if left[index] != right[index]:
            return False
    return True
