"""A quick hash of values that are at hand."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.native.codegen.emitter import Emitter, count_words
from rulelang.native.codegen.way import ZERO
from rulelang.native.llvm.values import Value
from rulelang.runtime import scratch
from rulelang.runtime.common import GOLDEN

_TWIST = 23  # bits by which each word is rotated further than the last


def emit_hash(fields: Sequence[Value], bits: int) -> Value:
    """A number of so many bits, good enough to choose a bucket."""
    words = [field.word(index) for field in fields if field.type.bits > 64 for index in range(field.type.bits // 64)]
    words += [field.resize(64) for field in fields if field.type.bits <= 64]
    total = sum((word.rotate_right(_TWIST * index % 64) for index, word in enumerate(words)), ZERO)
    return total * GOLDEN >> 64 - bits


def add_to_set(out: Emitter, known: Value, place: Value, key: Sequence[Value]) -> Value:
    """As `scratch.add_to_set`, for a key that has just been written to this place."""
    return out.call(scratch.add_hashed, known, place, count_words(key), emit_hash(key, scratch.HASH_BITS))
