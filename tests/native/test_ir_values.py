"""Operators on values of generated code fold what is constant."""

import ctypes
import random
from functools import reduce
from operator import lshift, rshift

import pytest

from rulelang.model.sites import members, set_of
from rulelang.native.llvm import compiler
from rulelang.native.llvm.builder import Module
from rulelang.native.llvm.values import INT, POINTER, IrType, constant
from rulelang.native.targets import host
from rulelang.runtime.machine import Machine
from rulelang.runtime.subset import Words


@pytest.mark.parametrize(("distance", "shifted"), [(3, 8), (63, 1 << 63), (64, 0), (-1, 0)])
def test_a_constant_shift_folds_whatever_its_distance(distance, shifted):
    assert (constant(1) << constant(distance)).known == shifted


def operate(left, right, number):
    """All that is done to sets. It folds if the operands are constant, and is emitted otherwise."""
    bits = left.type.bits
    one = left.coerce(1)
    return [
        *(left & ~right, left + right, -left, left << number, left >> number, one << number),
        *(shift(left, by) for shift in (lshift, rshift) for by in (1, 19, 64, 70, bits - 1)),
        *(left.bit(number), right.bit(130), left.bit(number).resize(bits) << number, left.word(number >> 6)),
        *(left.is_zero(), left.equals(right), left < right, left.bit(number).select(left, right)),
        *(left.popcount(), left.lowest_bit(), left.highest_bit(), left.lowest_member(), left.used_words()),
        *(left.resize(size).resize(bits) for size in (1, 64, 100, 128, 192, 1088)),
        left.resize(64).resize(bits, signed=True),
    ]


def takes_words(machine: Machine, memory: Words) -> int:
    """It stands for the signature of the code below."""
    return 0


@pytest.mark.parametrize("words", [3, 6])
def test_wide_values_give_what_plain_numbers_would(words):
    type_ = IrType(64 * words)
    module = Module()
    code = module.function(compiler.ENTRY, INT, [POINTER])
    memory = code.parameters[0]
    operands = code.load(memory, 0, type_), code.load(memory, words, type_), code.load(memory, 2 * words)
    results = operate(*operands)
    for place, result in enumerate(results):
        code.store(memory, place * words, result.resize(type_.bits))
    total = code.variable(0)
    with code.for_each_bit(operands[0]) as number:
        total.set(total.get() * 3 + number)
    code.ret(total.get())
    run = host.load(takes_words, compiler.emit_object(module, host.find_target()))
    chance = random.Random(words)
    for size in [0, 1, 2, 5, 300] * 10:
        left, right = (set_of(chance.choices(range(type_.bits), k=size)) for _ in range(2))
        number = chance.choice([chance.randrange(type_.bits), max(0, left.bit_length() - 1)])
        given = b"".join(each.to_bytes(8 * words, "little") for each in (left, right, number))
        memory = ctypes.create_string_buffer(given, 8 * words * len(results))
        total = run(ctypes.addressof(memory)) % 2**64
        assert total == reduce(lambda total, site: total * 3 + site, members(left), 0) % 2**64
        found = [int.from_bytes(memory[at : at + 8 * words], "little") for at in range(0, len(memory), 8 * words)]
        assert found == [
            each.known for each in operate(constant(left, type_), constant(right, type_), constant(number))
        ]
