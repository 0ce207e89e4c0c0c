"""Values of generated code. An operator folds what is constant, and otherwise adds an instruction."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple, Protocol, TypeAlias


class IrType(NamedTuple):
    """An integer of some width or a vector of such, unless `name` says otherwise.

    An integer of three words or more is *wide*, and is held as a vector of its words. So a large set
    stays in one or two registers. Whatever suits a set is quick there, and arithmetic is slow.
    """

    bits: int
    lanes: int = 0
    name: str = ""

    def __str__(self) -> str:
        if self.is_wide:
            return f"<{self.bits // 64} x i64>"
        return self.name or (f"<{self.lanes} x i{self.bits}>" if self.lanes else f"i{self.bits}")

    @property
    def is_wide(self) -> bool:
        return self.bits > 128 and not (self.bits % 64 or self.lanes or self.name)

    @property
    def ones(self) -> int:
        return (1 << self.bits) - 1

    def signed(self, number: int) -> int:
        """What these bits mean as a signed number."""
        sign = 1 << (self.bits - 1)
        return (number ^ sign) - sign


BOOL = IrType(1)
INT = IrType(64)
FLOAT = IrType(64, name="double")
SINGLE = IrType(32, name="float")
POINTER = IrType(64, name="ptr")

Operand: TypeAlias = "Value | int"

_FOLDS: dict[str, Callable[[int, int], int]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "udiv": operator.floordiv,
    "shl": operator.lshift,
    "lshr": operator.rshift,
}
_TESTS: dict[str, Callable[[int, int], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "slt": operator.lt,
    "sle": operator.le,
    "sgt": operator.gt,
    "sge": operator.ge,
}


class InstructionSink(Protocol):
    """What a value needs of the function that it belongs to, which is a `builder.Function`."""

    def pure(self, type_: IrType, instruction: str) -> Value: ...

    def pure_call(self, name: str, result: IrType, *arguments: Value) -> Value: ...


class Value:
    """The result of an instruction, or a constant. `known` is the unsigned number in every lane, if there is one.

    `>>` is a logical shift, and `<` and its kin are signed. `==` is Python's own: use `equals` for
    generated code.
    """

    __slots__ = ("code", "known", "text", "type")

    def __new__(cls, type_: IrType, *_: object, **__: object) -> Value:
        return object.__new__(_WideValue if type_.is_wide else Value)

    def __init__(self, type_: IrType, text: str, code: InstructionSink | None = None, known: int | None = None) -> None:
        self.type = type_
        self.text = text
        self.code = code
        self.known = known

    def __str__(self) -> str:
        return f"{self.type} {self.text}"

    def __bool__(self) -> bool:
        raise TypeError("a value of generated code is not known while compiling")

    def coerce(self, other: Operand) -> Value:
        return as_value(other, self.type)

    def _combine(self, op: str, operand: Operand) -> Value:
        left = self
        right = self.coerce(operand)
        if left.type != right.type:
            raise TypeError(f"{op} of {left.type} and {right.type}")
        if left.known is not None and right.known is not None:
            if op in ("shl", "lshr") and right.known >= left.type.bits:
                return constant(0, left.type)  # undefined in LLVM, so it can only be in a branch that is not selected
            return constant(_FOLDS[op](left.known, right.known), left.type)
        if left.known is not None and op in ("and", "or", "xor", "add", "mul"):
            left, right = right, left
        if right.known == 0:
            return right if op in ("and", "mul") else left
        if op in ("and", "or") and left.text == right.text:
            return left
        if op in ("and", "or") and right.known == left.type.ones:
            return left if op == "and" else right
        return left.emit_operation(op, right)

    def emit_operation(self, op: str, other: Value) -> Value:
        return compute(self.type, f"{op} {self}, {other.text}", self, other)

    def __and__(self, other: Operand) -> Value:
        return self._combine("and", other)

    def __or__(self, other: Operand) -> Value:
        return self._combine("or", other)

    def __xor__(self, other: Operand) -> Value:
        return self._combine("xor", other)

    def __add__(self, other: Operand) -> Value:
        return self._combine("add", other)

    def __sub__(self, other: Operand) -> Value:
        return self._combine("sub", other)

    def __mul__(self, other: Operand) -> Value:
        return self._combine("mul", other)

    def __floordiv__(self, other: Operand) -> Value:
        """Of unsigned numbers. The divisor must not be 0."""
        return self._combine("udiv", other)

    def __neg__(self) -> Value:
        return self.coerce(0) - self

    def __lshift__(self, other: Operand) -> Value:
        return self._combine("shl", self.coerce(other).resize(self.type.bits))

    def __rshift__(self, other: Operand) -> Value:
        return self._combine("lshr", self.coerce(other).resize(self.type.bits))

    def __invert__(self) -> Value:
        return self ^ -1

    def compare(self, test: str, operand: Operand) -> Value:
        """`test` is one of LLVM's names for a comparison of integers."""
        other = self.coerce(operand)
        result = IrType(1, self.type.lanes)
        if self.known is not None and other.known is not None and test in _TESTS:
            return constant(_TESTS[test](self.type.signed(self.known), self.type.signed(other.known)), result)
        return compute(result, f"icmp {test} {self}, {other.text}", self, other)

    def equals(self, other: Operand) -> Value:
        return self.compare("eq", other)

    def differs(self, other: Operand) -> Value:
        return self.compare("ne", other)

    def __lt__(self, other: Operand) -> Value:
        return self.compare("slt", other)

    def __le__(self, other: Operand) -> Value:
        return self.compare("sle", other)

    def __gt__(self, other: Operand) -> Value:
        return self.compare("sgt", other)

    def __ge__(self, other: Operand) -> Value:
        return self.compare("sge", other)

    def is_nonzero(self) -> Value:
        return self if self.type.bits == 1 else self.differs(0)

    def is_zero(self) -> Value:
        return self.equals(0)

    def resize(self, bits: int, *, signed: bool = False) -> Value:
        if bits == self.type.bits:
            return self
        result = IrType(bits, self.type.lanes)
        if self.known is not None:
            return constant(self.type.signed(self.known) if signed else self.known, result)
        if result.is_wide:
            return _widen(self, result, signed=signed)
        op = "trunc" if bits < self.type.bits else "sext" if signed else "zext"
        return compute(result, f"{op} {self} to {result}", self)

    def select(self, yes: Value, no: Operand) -> Value:
        """`yes` if this condition holds, and otherwise `no`."""
        other = yes.coerce(no)
        if self.known is not None or yes.text == other.text:
            return other if self.known == 0 else yes
        if yes.type.is_wide:  # by one condition for all words, LLVM would branch
            return compute(yes.type, f"select {self.splat(yes.type.bits // 64)}, {yes}, {other}", self)
        return compute(yes.type, f"select {self}, {yes}, {other}", self, yes, other)

    def intrinsic(self, name: str, *arguments: Value, result: IrType | None = None) -> Value:
        """Call one of LLVM's pure functions that are overloaded on this value's type."""
        lanes = f"v{self.type.lanes}" if self.type.lanes else ""
        suffix = "f64" if self.type == FLOAT else f"{lanes}i{self.type.bits}"
        return _function_of(self, *arguments).pure_call(f"llvm.{name}.{suffix}", result or self.type, self, *arguments)

    def popcount(self) -> Value:
        if self.known is not None:
            return constant(self.known.bit_count(), IrType(64, self.type.lanes))
        return self.intrinsic("ctpop").resize(64)

    def lowest_bit(self) -> Value:
        """The number of the lowest bit that is set, or the width if none is."""
        if self.known is not None:
            return constant((self.known & -self.known).bit_length() - 1 if self.known else self.type.bits)
        return self.intrinsic("cttz", FALSE).resize(64)

    def highest_bit(self) -> Value:
        """The number of the highest bit that is set, or -1 if none is."""
        if self.known is not None:
            return constant(self.known.bit_length() - 1)
        return constant(self.type.bits - 1, IrType(64, self.type.lanes)) - self.intrinsic("ctlz", FALSE).resize(64)

    def lowest_member(self) -> Value:
        """The lowest bit that is set, alone."""
        return self & -self

    def used_words(self) -> Value:
        """A bit for each word that is not 0."""
        used = [self.word(index).is_nonzero().resize(64) << index for index in range(self.type.bits // 64)]
        return reduce(operator.or_, used)

    def word(self, index: Operand) -> Value:
        """The 64 bits that have this place, counted from the low end."""
        return (self >> as_value(index) * 64).resize(64)

    def up_to_lowest(self) -> Value:
        """All the bits up to the lowest that is set, with that one. If none is set, all bits."""
        return self ^ (self - 1)

    def down_to_highest(self) -> Value:
        """All the bits down to the highest that is set, with that one. If none is set, all bits."""
        if self.type.bits != 128:
            return self.coerce(-1) << (self | 1).highest_bit()
        high = self.word(1)
        low = high.is_zero().select(self.word(0).down_to_highest(), 0)
        return high.down_to_highest().resize(128) << 64 | low.resize(128)

    def rotate_right(self, amount: Operand) -> Value:
        """Rotated towards the low bits, so that bit `i + amount` becomes bit `i`."""
        by = self.coerce(amount)
        if by.known == 0 or self.known in (0, self.type.ones):
            return self
        if self.known is not None and by.known is not None:
            return constant(self.known >> by.known | self.known << self.type.bits - by.known, self.type)
        return self.intrinsic("fshr", self, by)

    def bit(self, number: Operand) -> Value:
        return (self >> number).resize(1) if self.known not in (0, self.type.ones) else self.resize(1)

    def splat(self, lanes: int) -> Value:
        """A vector with this value in each lane."""
        result = IrType(self.type.bits, lanes)
        if self.known is not None:
            return constant(self.known, result)
        first = compute(result, f"insertelement {result} poison, {self}, i32 0", self)
        return compute(result, f"shufflevector {first}, {result} poison, <{lanes} x i32> zeroinitializer", first)

    def reduce(self, op: str) -> Value:
        """The `or` or the `add` of all lanes."""
        if self.known is not None:
            return constant(self.known * (self.type.lanes if op == "add" else 1), IrType(self.type.bits))
        return self.intrinsic(f"vector.reduce.{op}", result=IrType(self.type.bits))

    def lane_bits(self) -> Value:
        """The lanes side by side in one integer, with the first at the low end."""
        result = IrType(self.type.lanes * self.type.bits)
        if self.known is not None:
            return constant(self.known * (result.ones // self.type.ones), result)
        return compute(result, f"bitcast {self} to {result}", self)


class _WideValue(Value):
    """A value of a wide type. What has no form for a vector of words is done to the plain integer."""

    __slots__ = ("low_bit",)
    low_bit: Value  # it is set only in a value that was made from a condition

    def _as_words(self) -> Value:
        return Value(IrType(64, self.type.bits // 64), self.text, self.code)

    def _of_words(self, words: Value) -> Value:
        return Value(self.type, words.text, words.code)

    def emit_operation(self, op: str, other: Value) -> Value:
        if op in ("and", "or", "xor"):
            return super().emit_operation(op, other)
        if op in ("shl", "lshr") and other.known is not None:
            return self._shift(other.known if op == "shl" else -other.known)
        return _cast(_as_plain(self).emit_operation(op, _as_plain(other)), self.type)

    def _shift(self, distance: int) -> Value:
        """Towards the high bits, or by a negative distance towards the low ones."""
        words, bits = divmod(distance, 64)
        count = self.type.bits // 64
        high = _pick_words(self, range(-words, count - words))
        if bits:
            low = _pick_words(self, range(-words - 1, count - words - 1))
            high = high.intrinsic("fshl", low, high.coerce(bits))
        return self._of_words(high)

    def __lshift__(self, other: Operand) -> Value:
        distance = as_value(other).resize(64)
        bit = TRUE if self.known == 1 else getattr(self, "low_bit", None)
        if distance.known is not None or bit is None:
            return super().__lshift__(other)
        count = self.type.bits // 64
        within = distance.splat(count) - vector(range(0, self.type.bits, 64))
        return self._of_words(within.compare("ult", 64).select(bit.resize(64).splat(count) << within, 0))

    def compare(self, test: str, operand: Operand) -> Value:
        other = self.coerce(operand)
        if self.known is not None and other.known is not None and test in _TESTS:
            return super().compare(test, other)
        if test in ("eq", "ne"):
            return (self ^ other).used_words().compare(test, 0)
        return _as_plain(self).compare(test, _as_plain(other))

    def used_words(self) -> Value:
        return super().used_words() if self.known is not None else self._as_words().is_nonzero().lane_bits().resize(64)

    def resize(self, bits: int, *, signed: bool = False) -> Value:
        if self.known is not None or bits == self.type.bits:
            return super().resize(bits, signed=signed)
        if bits <= 64:
            return self.word(0).resize(bits)
        if bits % 64 or signed:
            return _as_plain(self).resize(bits, signed=signed)
        return _cast(_pick_words(self, range(bits // 64)), IrType(bits))

    def intrinsic(self, name: str, *arguments: Value, result: IrType | None = None) -> Value:
        found = _as_plain(self).intrinsic(name, *map(_as_plain, arguments), result=result)
        return found if result else _cast(found, self.type)

    def popcount(self) -> Value:
        return super().popcount() if self.known is not None else self._as_words().popcount().reduce("add")

    def lowest_bit(self) -> Value:
        if self.known is not None:
            return super().lowest_bit()
        place = (self.used_words() | 1 << self.type.bits // 64 - 1).lowest_bit()
        return place * 64 + self.word(place).lowest_bit()

    def highest_bit(self) -> Value:
        if self.known is not None:
            return super().highest_bit()
        place = (self.used_words() | 1).highest_bit()
        return place * 64 + self.word(place).highest_bit()

    def up_to_lowest(self) -> Value:
        if self.known is not None:
            return super().up_to_lowest()
        return self._keep_words(self._as_words().up_to_lowest(), self.used_words().up_to_lowest())

    def down_to_highest(self) -> Value:
        if self.known is not None:
            return super().down_to_highest()
        return self._keep_words(self._as_words().down_to_highest(), self.used_words().down_to_highest())

    def _keep_words(self, words: Value, places: Value) -> Value:
        count = words.type.lanes
        return self._of_words(_cast(places.resize(count), IrType(1, count)).select(words, 0))

    def lowest_member(self) -> Value:
        return self & self.coerce(1) << self.lowest_bit() if self.known is None else super().lowest_member()

    def word(self, index: Operand) -> Value:
        place = as_value(index)
        if self.known is not None and place.known is not None:
            return constant(self.known >> 64 * place.known)
        return compute(INT, f"extractelement {self}, {place}", self, place)

    def bit(self, number: Operand) -> Value:
        if self.known in (0, self.type.ones):
            return self.resize(1)
        at = as_value(number).resize(64)
        return self.word(at >> 6).bit(at & 63)


def _cast(value: Value, type_: IrType) -> Value:
    if value.known is not None and not value.type.lanes:
        return constant(value.known, type_)
    if str(value.type) == str(type_):
        return Value(type_, value.text, value.code)
    return compute(type_, f"bitcast {value} to {type_}", value)


def _as_plain(value: Value) -> Value:
    """A wide value as one of LLVM's integers."""
    return _cast(value, value.type._replace(name=f"i{value.type.bits}")) if value.type.is_wide else value


def _pick_words(words: Value, places: range) -> Value:
    """A vector of some words of another. A place beyond either end has 0."""
    count = words.type.lanes or words.type.bits // 64
    result = IrType(64, len(places))
    if places == range(count):
        return Value(result, words.text, words.code)
    picks = vector([place if 0 <= place < count else count for place in places], 32)
    return compute(result, f"shufflevector {words}, {words.type} zeroinitializer, {picks}", words)


def _widen(value: Value, result: IrType, *, signed: bool) -> Value:
    if signed or value.type.bits > 64:
        plain = result._replace(name=f"i{result.bits}")
        op = "trunc" if result.bits < value.type.bits else "sext" if signed else "zext"
        return _cast(compute(plain, f"{op} {value} to {plain}", value), result)
    wide = compute(result, f"insertelement {result} zeroinitializer, {value.resize(64)}, i32 0", value)
    if value.type == BOOL and isinstance(wide, _WideValue):
        wide.low_bit = value
    return wide


def constant(number: int, type_: IrType = INT) -> Value:
    number = int(number) & type_.ones
    if type_.is_wide:
        words = (f"i64 {number >> start & INT.ones}" for start in range(0, type_.bits, 64))
        return Value(type_, f"<{', '.join(words)}>", known=number)
    if type_.lanes:
        return Value(type_, f"<{', '.join([f'i{type_.bits} {number}'] * type_.lanes)}>", known=number)
    return Value(type_, str(number), known=number)


def as_value(operand: Operand, type_: IrType = INT) -> Value:
    return operand if isinstance(operand, Value) else constant(operand, type_)


def vector(numbers: Sequence[int], bits: int = 64, code: InstructionSink | None = None) -> Value:
    """A constant vector. It needs `code` if it may meet other constants only."""
    type_ = IrType(bits, len(numbers))
    if len(set(numbers)) == 1:
        return constant(numbers[0], type_)
    return Value(type_, f"<{', '.join(f'i{bits} {number & type_.ones}' for number in numbers)}>", code)


def compute(type_: IrType, instruction: str, *operands: Value) -> Value:
    """Add a pure instruction to the function that its operands belong to."""
    return _function_of(*operands).pure(type_, instruction)


def _function_of(*operands: Value) -> InstructionSink:
    return next(operand.code for operand in operands if operand.code is not None)


TRUE = constant(1, BOOL)
FALSE = constant(0, BOOL)
