"""Writes the text of an LLVM module, with structured control flow.

Every name in the text is a number or comes from rulelang's own source, so nothing of a rule file
reaches it.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from typing import ParamSpec, TypeAlias

from rulelang import limits
from rulelang.errors import EngineError
from rulelang.native.llvm.values import INT, POINTER, TRUE, IrType, Operand, Value, as_value, constant

Lines: TypeAlias = "list[str | Lines]"
_Arguments = ParamSpec("_Arguments")


class Module:
    """Functions and constant tables for a processor that has these features (LLVM's names, such as `bmi2`)."""

    def __init__(self, features: frozenset[str] = frozenset()) -> None:
        self.features = features
        self.functions: list[Function] = []
        self.declarations: dict[str, str] = {}
        self.size = 0  # in operations on words
        self._tables: dict[bytes, str] = {}

    def function(self, name: str, result: IrType, parameters: Sequence[IrType], attributes: str = "") -> Function:
        """Start a function. It is exported unless `attributes` has the word `internal`."""
        function = Function(self, name, result, parameters, attributes)
        self.functions.append(function)
        return function

    def table(self, numbers: Sequence[int], bits: int = 64) -> Value:
        """The address of a constant table."""
        ones = (1 << bits) - 1
        data = b"".join([(number & ones).to_bytes(bits // 8, "little") for number in numbers])
        return Value(POINTER, self._tables.setdefault(data, f"@table{len(self._tables)}"))

    def __str__(self) -> str:
        escape = "\\"
        tables = [
            f'{name} = private constant [{len(data) + 1} x i8] c"{escape}{(data + bytes(1)).hex(escape)}", align 64'
            for data, name in self._tables.items()
        ]
        return "\n".join(
            [
                *tables,
                *self.declarations.values(),
                *map(str, self.functions),
                '!0 = !{!"branch_weights", i32 1, i32 2000}\n',
            ]
        )


class Variable:
    """A mutable local. LLVM keeps it in a register."""

    def __init__(self, code: Function, type_: IrType) -> None:
        self.type = type_
        self._code = code
        self._address = code.local(type_)

    def get(self) -> Value:
        return self._code.load(self._address, type_=self.type)

    def set(self, value: Operand) -> None:
        self._code.store(self._address, 0, as_value(value, self.type))


class Function:
    """A function under construction. Instructions go to the end of its present block."""

    is_profiled = False

    def __init__(
        self, module: Module, name: str, result: IrType, parameters: Sequence[IrType], attributes: str
    ) -> None:
        self.module = module
        self.name = name
        self.result = result
        self.attributes = attributes.split()
        self.size = 0  # as `Module.size`
        self.calls = 0  # at how many places it is called
        self.parameters = [Value(type_, f"%p{index}", self) for index, type_ in enumerate(parameters)]
        self._numbers = count()
        self._locals: Lines = []
        self._lines: Lines = []
        self._computed: ChainMap[Hashable, Value] = ChainMap()  # pure results that every path to here has computed

    def __str__(self) -> str:
        linkage = "internal " if "internal" in self.attributes else ""
        attributes = " ".join(word for word in self.attributes if word != "internal")
        parameters = ", ".join(map(str, self.parameters))
        head = f"define {linkage}{self.result} @{self.name}({parameters}) nounwind {attributes} {{"
        return "\n".join([head, *_flatten([self._locals, self._lines]), "unreachable", "}"])

    # ---- Instructions

    def emit(self, instruction: str) -> None:
        self._lines.append(instruction)

    def emit_value(self, type_: IrType, instruction: str) -> Value:
        """Add an instruction that has a result."""
        words = max(1, type_.bits // 64)
        self.size += words
        self.module.size += words
        if self.module.size > limits.NATIVE_SIZE:
            raise EngineError(
                f"these rules are too large for the native engine, at more than {limits.NATIVE_SIZE:,} operations "
                "once their names are written out; only the interpreter can play them"
            )
        value = Value(type_, f"%v{next(self._numbers)}", self)
        self._lines.append(f"{value.text} = {instruction}")
        return value

    def pure(self, type_: IrType, instruction: str) -> Value:
        """Add an instruction whose result depends on its operands alone, unless that result is at hand."""
        for scope in self._computed.maps:
            if instruction in scope:
                return scope[instruction]
        value = self._computed[instruction] = self.emit_value(type_, instruction)
        return value

    def reuse(self, key: Hashable, emit: Callable[[], Value]) -> Value:
        """As `pure`, for any code whose result depends on the key alone."""
        if key not in self._computed:
            self._computed[key] = emit()
        return self._computed[key]

    def is_at_hand(self, key: Hashable) -> bool:
        return key in self._computed

    def pure_call(self, name: str, result: IrType, *arguments: Value) -> Value:
        types = ", ".join(str(argument.type) for argument in arguments)
        self.module.declarations[name] = f"declare {result} @{name}({types})"
        return self.pure(result, _format_call(name, result, arguments))

    def call(self, function: Function, *arguments: Value) -> Value:
        function.calls += 1
        return self.emit_value(function.result, _format_call(function.name, function.result, arguments))

    # ---- What the instructions are for. Only the functions of a profile keep that

    def working_on(self, subject: Hashable) -> AbstractContextManager[None]:
        """Code whose time belongs to a node of the rules, or to a `costs.Chore`."""
        return nullcontext()

    def remark(self, subject: Hashable) -> None:
        """The rest of the code for the present subject takes this `costs.SlowRoute`."""

    def tally(self, event: Hashable) -> None:
        """Count how often the code comes here."""

    def keep_subjects(self, emit: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
        """A sink whose code belongs to the present subjects, wherever it is called."""
        return emit

    # ---- Memory

    def local(self, type_: IrType, length: int = 1) -> Value:
        """The address of memory that lasts as long as this call."""
        address = Value(POINTER, f"%v{next(self._numbers)}", self)
        self._locals.append(f"{address.text} = alloca [{length} x {type_}]")
        return address

    def variable(self, initial: Operand) -> Variable:
        variable = Variable(self, as_value(initial).type)
        variable.set(initial)
        return variable

    def pin(self, value: Value) -> Value:
        """The same value, but LLVM cannot move work on it out of the present branch to where it would always run."""
        if value.known is not None:
            return value
        address = self.local(value.type)
        self.store(address, 0, value)
        return self.emit_value(value.type, f"load volatile {value.type}, {address}, align {_alignment(value.type)}")

    def offset(self, address: Value, index: Operand, size: int = 8) -> Value:
        """The address `index` items of `size` bytes further on."""
        at = as_value(index)
        return address if at.known == 0 else self.pure(POINTER, f"getelementptr [{size} x i8], {address}, {at}")

    def load(self, address: Value, index: Operand = 0, type_: IrType = INT) -> Value:
        """Read at `index` words past an address."""
        return self.emit_value(type_, f"load {type_}, {self.offset(address, index)}, align {_alignment(type_)}")

    def store(self, address: Value, index: Operand, value: Operand) -> None:
        stored = as_value(value)
        self.emit(f"store {stored}, {self.offset(address, index)}, align {_alignment(stored.type)}")

    def look_up(self, numbers: Sequence[int], index: Value, type_: IrType = INT) -> Value:
        """An entry of a constant table. For a vector it is row `index`, with a number for each lane."""
        width = type_.lanes or 1
        if len(set(numbers)) == 1 or (index.known is not None and not type_.lanes):
            row = index.known or 0
            return constant(numbers[row if row < len(numbers) else 0], type_)
        stored = type_
        if not type_.lanes and min(numbers) >= 0:  # small tables stay in the processor's cache
            stored = IrType(next((bits for bits in (8, 16, 32) if max(numbers) >> bits == 0), type_.bits))
        address = self.offset(self.module.table(numbers, stored.bits), index, width * stored.bits // 8)
        return self.pure(stored, f"load {stored}, {address}, align {_alignment(stored)}").resize(type_.bits)

    # ---- Control flow

    def label(self) -> str:
        return f"b{next(self._numbers)}"

    def start_block(self, label: str) -> None:
        """Go on in the block of this label. Use it within `scope` unless every path to it passes through here."""
        self._lines += [f"br label %{label}", f"{label}:"]

    def jump(self, label: str, condition: Value = TRUE, *, rare: bool = False) -> None:
        if condition.known != 0:
            onward = self.label()
            self._lines += [f"br {condition}, label %{label}, label %{onward}{', !prof !0' * rare}", f"{onward}:"]

    def ret(self, result: Operand) -> None:
        """Return from the function."""
        self._lines += [f"ret {as_value(result)}", f"{self.label()}:"]

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Code that may be skipped: its results are not reused after it."""
        self._computed = self._computed.new_child()
        yield
        self._computed = self._computed.parents

    @contextmanager
    def block(self) -> Iterator[str]:
        """Code that a jump to the given label leaves."""
        end = self.label()
        with self.scope():
            yield end
        self.start_block(end)

    @contextmanager
    def when(self, condition: Value, *, rare: bool = False) -> Iterator[None]:
        with self.block() as end:
            inside = self.label()
            self._lines += [f"br {condition}, label %{inside}, label %{end}{', !prof !0' * rare}", f"{inside}:"]
            yield

    @contextmanager
    def loop(self) -> Iterator[str]:
        """Code that repeats until a jump to the given label."""
        top = self.label()
        with self.block() as end:
            self.start_block(top)
            yield end
            self.jump(top)

    @contextmanager
    def for_each_bit(self, bits: Value) -> Iterator[Value]:
        """Code that runs for each bit that is set, with its number."""
        if bits.known is not None and bits.known.bit_count() == 1:
            with self.scope():
                yield bits.lowest_bit()
            return
        if bits.type.is_wide:
            yield from self._for_each_wide_bit(bits)
            return
        left = self.variable(bits)
        with self.loop() as end:
            rest = left.get()
            self.jump(end, rest.is_zero())
            left.set(rest & (rest - 1))
            yield rest.intrinsic("cttz", TRUE).resize(64)

    def _for_each_wide_bit(self, bits: Value) -> Iterator[Value]:
        """The words wait in memory, and the loop goes from one to the next without a branch."""
        words = self.local(bits.type)
        self.store(words, 0, bits)
        left = self.variable(bits.used_words())
        with self.loop() as end:
            used = left.get()
            self.jump(end, used.is_zero())
            place = used.lowest_bit()
            word = self.load(words, place)
            rest = word & (word - 1)
            self.store(words, place, rest)
            left.set(used & (used - rest.is_zero().resize(64)))
            yield place * 64 + word.intrinsic("cttz", TRUE)

    @contextmanager
    def for_range(self, start: Operand, stop: Operand, step: int = 1) -> Iterator[Value]:
        """Code that runs for each number of a range."""
        following = self.variable(start)
        with self.loop() as end:
            number = following.get()
            self.jump(end, number >= stop if step > 0 else number <= stop)
            following.set(number + step)
            yield number

    def reserve_gap(self) -> Lines:
        """Keep a place here for code that cannot be written yet."""
        gap: Lines = []
        self._lines.append(gap)
        return gap

    @contextmanager
    def fill_gap(self, gap: Lines) -> Iterator[None]:
        """Write into a gap. What goes into a new, empty list is thrown away."""
        outside = self._lines, self._computed
        self._lines = gap
        self._computed = ChainMap()
        yield
        self._lines, self._computed = outside


def _format_call(name: str, result: IrType, arguments: Sequence[Value]) -> str:
    return f"call {result} @{name}({', '.join(map(str, arguments))})"


def _alignment(type_: IrType) -> int:
    return min(8, max(1, type_.bits // 8))


def _flatten(lines: Lines) -> Iterator[str]:
    for line in lines:
        if isinstance(line, str):
            yield line
        else:
            yield from _flatten(line)
