"""The subset of Python in which kernels are written. It compiles, and gives the same results under CPython.

- The types are `int` (64 bits, signed), `float`, `bool`, the pointers below, and subclasses of
  `Struct`. Parameters and results are annotated, and a local keeps the type of its first value.
- An `int` must not overflow, except in `add`, `multiply` and `shift_left`. A shift is by 0 to 63,
  and a divisor is positive.
- The statements are assignment, `if`, `while`, `for` over a `range` with a constant step, `break`,
  `continue` and `return`. `and`, `or` and `not` give a `bool`.
- A kernel may read numbers from its module, and may call `abs`, `min`, `max`, `int`, `float`, the
  functions here and other kernel functions, but never itself.
- A parameter named `machine` is known while compiling: its attributes are constants, and its
  methods write code. A `for` may also run over a list that it has, such as
  `machine.layout.select(Role.MARK)`. That loop is written out, so its variable is known too, and
  `in` may ask whether one known object is among others.
"""

from __future__ import annotations

import ctypes
import math
import mmap
from array import array
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, get_type_hints

Item = TypeVar("Item", int, float)

_ONES = (1 << 64) - 1
_SIGN = 1 << 63
_CACHE_LINE = 128  # bytes, on the processors that have the longest


class Pointer(Generic[Item]):
    """An address. `Halves(words)` sees the same memory as other items. Only CPython checks the bounds.

    Kernels may index a pointer and add to it. Its attributes are not for them.
    """

    __slots__ = ("address", "index", "items")
    size: ClassVar[int]  # of an item, in bytes
    _format: ClassVar[Literal["q", "i", "b", "d", "f"]]

    def __init__(self, memory: Pointer[Any] | memoryview | array[int] | mmap.mmap) -> None:
        view = memory.items[memory.index :] if isinstance(memory, Pointer) else memoryview(memory)
        self.items: memoryview[Any] = view.cast("B").cast(self._format)  # the whole block
        self.index: int = 0  # of the item that this points to
        self.address: int = ctypes.addressof((ctypes.c_char * 0).from_buffer(view))

    def __getitem__(self, index: int) -> Item:
        item: Item = self.items[self._locate(index)]
        return item

    def __setitem__(self, index: int, item: Item) -> None:
        self.items[self._locate(index)] = item

    def __add__(self, count: int) -> Self:
        moved = object.__new__(type(self))
        moved.items = self.items
        moved.index = self.index + count
        moved.address = self.address + count * self.size
        return moved

    def _locate(self, index: int) -> int:
        if self.index + index < 0:
            raise IndexError("before the start of the memory")
        return self.index + index

    def view(self, count: int) -> memoryview:
        """The bytes of the first `count` items, to read or to write."""
        return self.items[self.index : self.index + count].cast("B")


class Words(Pointer[int]):
    """A pointer to signed integers of 64 bits."""

    __slots__ = ()
    size = 8
    _format = "q"


class Halves(Pointer[int]):
    """A pointer to signed integers of 32 bits."""

    __slots__ = ()
    size = 4
    _format = "i"


class Bytes(Pointer[int]):
    """A pointer to signed integers of 8 bits."""

    __slots__ = ()
    size = 1
    _format = "b"


class Floats(Pointer[float]):
    """A pointer to floats of 64 bits."""

    __slots__ = ()
    size = 8
    _format = "d"


class Singles(Pointer[float]):
    """A pointer to floats of 32 bits."""

    __slots__ = ()
    size = 4
    _format = "f"


def zeros(words: int) -> Words:
    """A small block of memory. It has margins, so that it shares no cache line with a block of another thread."""
    block = memoryview(bytearray(8 * words + 2 * _CACHE_LINE))
    return Words(block[_CACHE_LINE:-_CACHE_LINE])


class Struct:
    """Names for consecutive words: each annotation of a subclass is an `int`, a `float`, a pointer or a struct.

    Under CPython, a pointer or a struct can be read only through the object through which it was
    stored.
    """

    fields: ClassVar[dict[str, type]]
    words: ClassVar[int]

    def __init__(self, memory: Words) -> None:
        self.memory = memory
        self.address = memory.address
        self.pointees: dict[int, Words | Struct] = {}

    def __init_subclass__(cls) -> None:
        cls.fields = {name: kind for name, kind in get_type_hints(cls).items() if isinstance(kind, type)}
        cls.words = len(cls.fields)
        for index, (name, kind) in enumerate(cls.fields.items()):
            setattr(cls, name, _make_field(index, kind))

    @classmethod
    def new(cls, **fields: float | Pointer[Any] | Struct) -> Self:
        """A struct in memory of its own, with zeros in the other fields. Not for kernels."""
        struct = cls(zeros(cls.words))
        for name, value in fields.items():
            getattr(cls, name).fset(struct, value)
        return struct


def _make_field(index: int, kind: type) -> property:
    def point(struct: Struct, pointee: Words | Struct) -> None:
        struct.memory[index] = pointee.address
        struct.pointees[index] = pointee

    if kind is int:
        return property(
            lambda struct: struct.memory[index],
            lambda struct, number: struct.memory.__setitem__(index, number),
        )
    if kind is float:
        return property(
            lambda struct: Floats(struct.memory)[index],
            lambda struct, number: Floats(struct.memory).__setitem__(index, number),
        )
    return property(lambda struct: struct.pointees[index], point)


# ---- Intrinsics: `native/llvm/operations.py` has machine code for each


def signed(number: int) -> int:
    """The `int` of a kernel that has the same low 64 bits."""
    return ((number & _ONES) ^ _SIGN) - _SIGN


def add(left: int, right: int) -> int:
    return signed(left + right)


def multiply(left: int, right: int) -> int:
    return signed(left * right)


def multiply_high(left: int, right: int) -> int:
    """The upper half of the product of two unsigned numbers."""
    return signed((left & _ONES) * (right & _ONES) >> 64)


def shift_left(bits: int, by: int) -> int:
    return signed(bits << by)


def shift_right(bits: int, by: int) -> int:
    """Zeros come in at the top, whereas `>>` keeps the sign."""
    return signed((bits & _ONES) >> by)


def count_bits(bits: int) -> int:
    return (bits & _ONES).bit_count()


def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set, or 64."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def highest_bit(bits: int) -> int:
    """The number of the highest bit that is set, or -1."""
    return (bits & _ONES).bit_length() - 1


def square_root(number: float) -> float:
    return math.sqrt(number)


def prefetch(halves: Halves) -> None:
    """Say that this memory will be needed soon."""


# These two are kernel functions as well, which stand in where the processor lacks the instruction.


def gather_bits(bits: int, mask: int) -> int:
    """The bits under a mask, side by side at the low end."""
    gathered = 0
    for place in range(count_bits(mask)):
        gathered |= shift_left(bits >> lowest_bit(mask) & 1, place)
        mask &= add(mask, -1)
    return gathered


def scatter_bits(bits: int, mask: int) -> int:
    """The low bits, moved to the places of a mask."""
    scattered = 0
    for place in range(count_bits(mask)):
        scattered |= shift_left(bits >> place & 1, lowest_bit(mask))
        mask &= add(mask, -1)
    return scattered
