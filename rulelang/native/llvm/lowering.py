"""Turns the syntax tree of a kernel, and of the functions that it calls, into functions of a `Module`."""

from __future__ import annotations

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Iterable
from functools import cache
from types import CodeType, ModuleType
from typing import Any, NamedTuple, TypeAlias, get_type_hints

from rulelang.errors import EngineError
from rulelang.native.llvm import operations
from rulelang.native.llvm.builder import Function, Module, Variable
from rulelang.native.llvm.operations import TypedValue, convert, ir_type_of, literal
from rulelang.native.llvm.values import FLOAT, INT, SINGLE, IrType, Value, constant
from rulelang.runtime import subset

Kernel: TypeAlias = Callable[..., object]

KERNEL = "kernel"  # how the name of each function starts that is written in the subset
MACHINE = "machine"  # the name of the parameter that is known while compiling
_UNROLLED = 16  # an innermost loop of at most this many known iterations, as over a position's words, is written out
_FLOATS: dict[type, IrType] = {subset.Floats: FLOAT, subset.Singles: SINGLE}


class SubsetError(Exception):
    """A kernel is not written in the subset. This is a fault in rulelang, which no input can cause."""


class Signature(NamedTuple):
    parameters: dict[str, type]  # without the machine
    result: type


class _Lvalue(NamedTuple):
    """Something in memory that an assignment can change."""

    address: Value
    stored: IrType
    kind: type


@cache
def signature(function: Kernel) -> Signature:
    hints = get_type_hints(function)
    hints.pop(MACHINE, None)
    result = hints.pop("return")
    return Signature(hints, result)


def lower(kernel: Kernel, machine: object, module: Module, name: str = "") -> Function:
    """Add a kernel to a module. It is exported if it is given a name."""
    return _ModuleLowering(machine, module).define(kernel, name)


def _find_definition(function: Kernel) -> ast.FunctionDef:
    """The source is read from disk, where an upgrade may have replaced what this process is running."""
    definition = _parse_definitions(sys.modules[function.__module__]).get(function.__code__)
    if definition is None:
        raise EngineError(f"{function.__code__.co_filename} has changed since this program started; start it again")
    return definition


@cache
def _parse_definitions(module: ModuleType) -> dict[CodeType, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(module))
    named = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    constants = compile(tree, module.__name__, "exec", dont_inherit=True).co_consts
    return {code: named[code.co_name] for code in constants if isinstance(code, CodeType) and code.co_name in named}


class _ModuleLowering:
    def __init__(self, machine: object, module: Module) -> None:
        self.machine = machine
        self.module = module
        self.intrinsics = operations.INTRINSICS | (operations.BMI2_INTRINSICS if "bmi2" in module.features else {})
        self._functions: dict[Kernel, Function | None] = {}  # None while one is being written

    def define(self, source: Kernel, exported: str = "") -> Function:
        if source not in self._functions:
            self._functions[source] = None
            parameters, result = signature(source)
            code = self.module.function(
                exported or f"{KERNEL}{len(self.module.functions)}.{source.__name__}",
                ir_type_of(result),
                [ir_type_of(kind) for kind in parameters.values()],
                "" if exported else "internal",
            )
            _FunctionLowering(self, source, code).write()
            self._functions[source] = code
        function = self._functions[source]
        if function is None:
            raise TypeError(f"{source.__name__} calls itself, and so might overflow the stack")
        return function


class _FunctionLowering:
    def __init__(self, program: _ModuleLowering, source: Kernel, code: Function) -> None:
        self._program = program
        self._source = source
        self._code = code
        self._known: dict[str, object] = {MACHINE: program.machine}  # with the variables of loops over its lists
        self._locals: dict[str, tuple[Variable, type]] = {}
        self._loops: list[tuple[str, str]] = []  # where `continue` and `break` go

    def write(self) -> None:
        parameters, result = signature(self._source)
        for (name, kind), value in zip(parameters.items(), self._code.parameters, strict=True):
            self._bind(name, TypedValue(value, kind))
        self._statements(_find_definition(self._source).body)
        if result is type(None):
            self._code.ret(0)

    # ---- Statements

    def _statements(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            try:
                self._statement(statement)
            except (TypeError, KeyError) as fault:
                raise SubsetError(f"{self._source.__code__.co_filename}:{statement.lineno}: {fault}") from fault

    def _statement(self, statement: ast.stmt) -> None:
        code = self._code
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self._value(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, result in zip(targets, [self._value(value) for value in values], strict=True):
                    self._assign(target, result)
            case ast.Assign([target], value):
                self._assign(target, self._value(value))
            case ast.AugAssign(ast.Name(name) as target, op, value):
                self._bind(name, operations.binary(code, type(op), self._value(target), self._value(value)))
            case ast.AugAssign(target, op, value):
                place = self._lvalue(target)
                self._store(place, operations.binary(code, type(op), self._load(place), self._value(value)))
            case ast.Return(None):
                code.ret(0)
            case ast.Return(ast.expr() as value):
                code.ret(convert(code, self._value(value), signature(self._source).result))
            case ast.If(test, body, otherwise):
                self._branch(self._truth(test), lambda: self._statements(body), lambda: self._statements(otherwise))
            case ast.While(test, body, []):
                with code.loop() as end:
                    code.jump(end, ~self._truth(test))
                    self._loop_body(body, end)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), bounds), body, []):
                self._for_range(name, [convert(code, self._value(bound), int) for bound in bounds], body)
            case ast.For(ast.Name(name), ast.Call(function, arguments), body, []):
                self._for_known(name, self._static(function)(*map(self._static, arguments)), body)
            case ast.For(ast.Name(name), items, body, []):
                self._for_known(name, self._static(items), body)
            case ast.Continue():
                code.jump(self._loops[-1][0])
            case ast.Break():
                code.jump(self._loops[-1][1])
            case _:
                raise TypeError(f"the subset has no such {type(statement).__name__} statement")

    def _branch(self, condition: Value, yes: Callable[[], None], no: Callable[[], None]) -> None:
        if condition.known is not None:
            (yes if condition.known else no)()
            return
        with self._code.block() as end:
            with self._code.when(condition):
                yes()
                self._code.jump(end)
            no()

    def _loop_body(self, body: list[ast.stmt], end: str) -> None:
        with self._code.block() as onward:
            self._loops.append((onward, end))
            self._statements(body)
            self._loops.pop()

    def _for_known(self, name: str, items: Iterable[object], body: list[ast.stmt]) -> None:
        """Write a loop out, once for each of some objects that are known while compiling."""
        with self._code.block() as end:
            for item in items:
                self._known[name] = item
                self._loop_body(body, end)
        self._known.pop(name, None)

    def _for_range(self, name: str, bounds: list[Value], body: list[ast.stmt]) -> None:
        code = self._code
        start, stop = bounds[:2] if len(bounds) > 1 else (constant(0), bounds[0])
        stride = bounds[2].known if len(bounds) > 2 else 1
        if not stride:
            raise TypeError("the step of a range must be a constant")
        step = subset.signed(stride)
        if start.known is not None and stop.known is not None:
            numbers = range(subset.signed(start.known), subset.signed(stop.known), step)
            nested = any(isinstance(node, (ast.For, ast.While)) for part in body for node in ast.walk(part))
            if len(numbers) <= _UNROLLED and not nested:
                with code.block() as end:
                    for number in numbers:
                        self._bind(name, literal(number))
                        self._loop_body(body, end)
                return
        with code.block() as end, code.for_range(start, stop, step) as present:
            self._bind(name, TypedValue(present, int))
            self._loop_body(body, end)

    # ---- Places

    def _bind(self, name: str, value: TypedValue) -> None:
        if name not in self._locals:
            self._locals[name] = Variable(self._code, value.value.type), value.kind
        variable, kind = self._locals[name]
        variable.set(convert(self._code, value, kind))

    def _assign(self, target: ast.expr, value: TypedValue) -> None:
        if isinstance(target, ast.Name):
            self._bind(target.id, value)
        else:
            self._store(self._lvalue(target), value)

    def _lvalue(self, node: ast.expr) -> _Lvalue:
        code = self._code
        match node:
            case ast.Subscript(base, index):
                address, kind = self._value(base)
                if issubclass(kind, subset.Pointer):
                    address = code.offset(address, convert(code, self._value(index), int), kind.size)
                    if kind in _FLOATS:
                        return _Lvalue(address, _FLOATS[kind], float)
                    return _Lvalue(address, IrType(8 * kind.size), int)
            case ast.Attribute(base, name):
                address, kind = self._value(base)
                if issubclass(kind, subset.Struct):
                    field = kind.fields[name]
                    return _Lvalue(code.offset(address, list(kind.fields).index(name)), ir_type_of(field), field)
        raise TypeError(f"{ast.unparse(node)} is neither an item nor a field")

    def _load(self, place: _Lvalue) -> TypedValue:
        stored = self._code.load(place.address, type_=place.stored)
        if place.stored == SINGLE:
            return TypedValue(self._code.pure(FLOAT, f"fpext {stored} to double"), float)
        return TypedValue(stored.resize(64, signed=True), place.kind)

    def _store(self, place: _Lvalue, value: TypedValue) -> None:
        converted = convert(self._code, value, place.kind)
        if place.stored == SINGLE:
            converted = self._code.pure(SINGLE, f"fptrunc {converted} to float")
        self._code.store(place.address, 0, converted.resize(place.stored.bits))

    # ---- Expressions

    def _static(self, node: ast.expr) -> Any:
        """The object that an expression is known to stand for while compiling, or None."""
        match node:
            case ast.Name(name) if name in self._known:
                return self._known[name]
            case ast.Name(name) if name not in self._locals:
                return (vars(builtins) | self._source.__globals__)[name]
            case ast.Attribute(base, name) if (owner := self._static(base)) is not None:
                return getattr(owner, name)
        return None

    def _truth(self, node: ast.expr) -> Value:
        return operations.truth(self._code, self._value(node))

    def _value(self, node: ast.expr) -> TypedValue:
        code = self._code
        if (known := self._static(node)) is not None:
            return literal(known)
        match node:
            case ast.Constant(number):
                return literal(number)
            case ast.Name(name):
                variable, kind = self._locals[name]
                return TypedValue(variable.get(), kind)
            case ast.Subscript() | ast.Attribute():
                return self._load(self._lvalue(node))
            case ast.BinOp(left, op, right):
                return operations.binary(code, type(op), self._value(left), self._value(right))
            case ast.UnaryOp(sign, operand):
                return operations.unary(code, type(sign), self._value(operand))
            case ast.Compare(left, [ast.In()], [right]) if self._static(left) is not None:
                return literal(self._static(left) in self._static(right))
            case ast.Compare(left, [test], [right]):
                return TypedValue(operations.comparison(code, type(test), self._value(left), self._value(right)), bool)
            case ast.BoolOp(connective, operands):
                return TypedValue(self._short_circuit(isinstance(connective, ast.Or), operands), bool)
            case ast.IfExp(condition, yes, no):
                return self._conditional(self._truth(condition), lambda: self._value(yes), lambda: self._value(no))
            case ast.Call(callee, arguments, []):
                return self._call(callee, arguments)
        raise TypeError(f"the subset has no expression such as {ast.unparse(node)}")

    def _short_circuit(self, any_will_do: bool, operands: list[ast.expr]) -> Value:
        first = self._truth(operands[0])
        if len(operands) == 1:
            return first
        return self._conditional(
            first if any_will_do else ~first,
            lambda: literal(any_will_do),
            lambda: TypedValue(self._short_circuit(any_will_do, operands[1:]), bool),
        ).value

    def _conditional(self, condition: Value, yes: Callable[[], TypedValue], no: Callable[[], TypedValue]) -> TypedValue:
        if condition.known is not None:
            return yes() if condition.known else no()
        name = self._code.label() + " choice"  # no local can have this name
        self._branch(condition, lambda: self._bind(name, yes()), lambda: self._bind(name, no()))
        variable, kind = self._locals.pop(name)
        return TypedValue(variable.get(), kind)

    def _call(self, node: ast.expr, arguments: list[ast.expr]) -> TypedValue:
        code = self._code
        program = self._program
        callee = self._static(node)
        values = [self._value(part) for part in arguments if not (isinstance(part, ast.Name) and part.id == MACHINE)]
        if isinstance(node, ast.Attribute) and self._static(node.value) is program.machine:
            answer = callee(code, *[value.resize(INT.bits) for value, _ in values])
            return TypedValue(answer.resize(INT.bits), int)
        if callee in operations.BUILTINS:
            return operations.BUILTINS[callee](code, *values)
        if isinstance(callee, type) and issubclass(callee, (subset.Pointer, subset.Struct)):
            return TypedValue(convert(code, values[0], subset.Pointer), callee)
        if not inspect.isfunction(callee):
            raise TypeError(f"a kernel cannot call {ast.unparse(node)}")
        parameters, result = signature(callee)
        passed = [convert(code, value, kind) for value, kind in zip(values, parameters.values(), strict=True)]
        if callee in program.intrinsics:
            return TypedValue(program.intrinsics[callee](code, *passed), result)
        return TypedValue(code.call(program.define(callee), *passed), result)
