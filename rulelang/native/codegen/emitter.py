"""The context in which one generated function is emitted: the counterpart of the interpreter's `Context`.

Where the interpreter yields a way, code here calls a *sink*, which emits the code that goes on with
that way. A construct may call its sink at several places, so a sink must emit little; `lists.join`
makes one place of many.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, Protocol

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.native.codegen.position import PositionEmitter
from rulelang.native.codegen.proofs.predicates import may_read
from rulelang.native.codegen.seating import Seating
from rulelang.native.codegen.way import ALIVE, NOWHERE, ONE, ZERO, IrScope, IrWay, Sink, Stage
from rulelang.native.llvm.builder import Function, Variable
from rulelang.native.llvm.lowering import Kernel
from rulelang.native.llvm.values import FALSE, IrType, Operand, Value, constant
from rulelang.passes.occupancy import Content, occupancy_of
from rulelang.runtime import scratch
from rulelang.runtime.machine import BUDGET, NO_ROOM, NOTHING, SIZE, TOO_COMPLEX, TOP
from rulelang.runtime.sizes import Sizes


class Detail(NamedTuple):
    """What a function must find out about each move, beside its ends and its result."""

    named: int  # the set of the named moves and the facts that it reports
    script: bool = False
    trail: bool = False  # as `trails.py` describes. It needs the script
    spellings: bool = False  # as `spellings.py` describes. They need the script, and take the place of a trail

    @property
    def fills_trail(self) -> bool:
        return self.trail or self.spellings


class Functions(Protocol):
    """The generated functions of one module, as `functions.GeneralCode` has them."""

    shared_moves: dict[Hashable, Any]  # what `shared` has defined

    def define(
        self,
        name: str,
        parameters: Sequence[IrType],
        emit_body: Callable[[Emitter], None],
        detail: Detail | None = None,
        attributes: str = "",
    ) -> Function: ...


class Emitter(ABC):
    """Every value and action is reached through `value` or `ways`. The function's first parameter is `work`."""

    def __init__(
        self, code: Function, sizes: Sizes, detail: Detail, lower: Callable[[Kernel], Function], functions: Functions
    ) -> None:
        self.code = code
        self.functions = functions
        self.detail = detail
        self.rules = sizes.rules
        self.board = sizes.rules.board
        self.effects = effects_of(sizes.rules)
        self.position = PositionEmitter(sizes.rules, code, IrType(64 * sizes.used_words))
        self.work = code.parameters[0]
        self.stuck = FALSE  # this and `history_counts` are for endings
        self.history_counts: list[Value] = []
        self.varying_fields: dict[Hashable, list[int]] = {}  # what `loops` has found out
        self.narrow_sets: dict[str, tuple[int, Value | None]] = {}  # what `narrowing` expects of some sets
        self.trial_numbers = count()  # of the times that `loops` emits code only to throw it away
        self.shared_move: n.Action | None = None  # the one whose function this is
        self._lower = lower
        self.fuel = code.variable(limits.WORK)

    @property
    def seating(self) -> Seating:
        return self.position.seating

    # ---- Values and actions

    @abstractmethod
    def value(self, node: n.Value, way: IrWay, scope: IrScope, among: Value | None = None) -> Value:
        """As in the interpreter, a set may be wrong about any site that is not `among` those given."""

    @abstractmethod
    def ways(self, node: n.Action, way: IrWay, scope: IrScope, sink: Sink) -> None:
        """Emit code that runs the sink's code for each way to do an action."""

    def stage(self, node: n.Action, scope: IrScope) -> Stage:
        return lambda way, sink: self.ways(node, way, scope, sink)

    def bounds(self, node: n.Repeat | n.RepeatPath, way: IrWay, scope: IrScope) -> tuple[Value, Value | None]:
        return self.value(node.least, way, scope), self.value(node.most, way, scope) if node.most else None

    def free_sites(self, node: n.Go | n.Place, way: IrWay, scope: IrScope) -> Value:
        """Those of the node's sites on which it may put a piece, if the stack there has room."""
        free = self.position.everywhere & ~way.blocked if node.onto else self.position.empty(way)
        return self.value(node.sites, way, scope, free) & free

    def load_start(self) -> IrWay:
        """The way that starts from the position which is the function's second parameter."""
        self.position.unpack(self.position.load(self.code.parameters[1]))
        return self.complete_start()

    def complete_start(self) -> IrWay:
        """The way that starts from the position that was unpacked. Its covered pieces go into scratch memory."""
        return self.position.store_stacks(self.allocate_record)

    def guard(self, condition: Value, way: IrWay, sink: Sink) -> None:
        """Go on with a way only if a condition holds."""
        if condition.known is None:
            with self.code.when(condition):
                sink(way)
        elif condition.known:
            sink(way)

    # ---- Limits

    def refuel(self) -> None:
        self.fuel.set(limits.WORK)

    def spend(self) -> None:
        left = self.fuel.get() - 1
        self.fuel.set(left)
        self.fail(left < 0, TOO_COMPLEX)

    def charge(self, steps: int = 0) -> Value:
        """Take the fuel that has been used, and some steps more, off the slice's budget. Return what is left."""
        left = self.code.load(self.work, BUDGET) + self.fuel.get() - (limits.WORK + steps)
        self.code.store(self.work, BUDGET, left)
        return left

    def ret(self, result: Operand) -> None:
        """Return from the function, and charge for its work."""
        self.charge()
        self.code.ret(result)

    def fail(self, condition: Value, status: Operand) -> None:
        with self.code.when(condition, rare=True):
            self.code.ret(status)

    @contextmanager
    def for_each_bit(self, bits: Value) -> Iterator[Value]:
        with self.code.for_each_bit(bits) as number:
            self.spend()
            yield number

    def call(self, function: Function | Kernel, *arguments: Operand) -> Value:
        """Call a generated function or a kernel, with `work` first, and pass on its failure."""
        given = [value.resize(64) if isinstance(value, Value) else constant(value) for value in arguments]
        callee = function if isinstance(function, Function) else self._lower(function)
        result = self.code.call(callee, self.work, *given)
        self.fail(result < 0, result)
        return result

    def compute(self, function: Kernel, *arguments: Value) -> Value:
        """Call a kernel that needs no `work`, and cannot fail."""
        return self.code.call(self._lower(function), *arguments)

    # ---- Memory

    def allocate(self, words: Operand) -> Value:
        """The place in `work` of so many new words."""
        place = self.code.load(self.work, TOP)
        end = place + words
        self.fail(end > self.code.load(self.work, SIZE), NO_ROOM)
        self.code.store(self.work, TOP, end)
        return place

    def allocate_record(self, values: list[Value]) -> Value:
        """The place in `work` of new words that hold these values."""
        place = self.allocate(count_words(values))
        self.store_all(self.address(place), 0, values)
        return place

    def allocate_set(self) -> Value:
        """A new hash set for `scratch.add_to_set`."""
        return self.allocate_record([ZERO] * scratch.SET_WORDS)

    def free(self, first: Value, words: int) -> None:
        """Free some words, unless more have been allocated since."""
        top = self.code.load(self.work, TOP)
        self.code.store(self.work, TOP, top.equals(first + words).select(first, top))

    @contextmanager
    def temporary_memory(self) -> Iterator[None]:
        """Code whose scratch memory is free again afterwards."""
        top = self.code.load(self.work, TOP)
        yield
        self.code.store(self.work, TOP, top)

    def address(self, place: Value) -> Value:
        """The address of a place in `work`."""
        return self.code.offset(self.work, place)

    def store_all(self, address: Value, index: int, values: Iterable[Value]) -> None:
        """Write values one after another, each in whole words."""
        for value in values:
            self.code.store(address, index, value.resize(max(64, value.type.bits)))
            index += count_words([value])

    def load_all(self, address: Value, index: int, examples: Iterable[Value]) -> list[Value]:
        """Read what `store_all` wrote for values of these types."""
        values = []
        for example in examples:
            bits = example.type.bits
            values.append(self.code.load(address, index, IrType(max(64, bits))).resize(bits))
            index += count_words([example])
        return values

    # ---- Movers and scripts

    def keeps_script(self, scope: IrScope) -> bool:
        return self.detail.script and not scope.trying

    def counts_taken(self, scope: IrScope) -> bool:
        return self.keeps_script(scope) or may_read(self.rules, n.Taken)

    def extend_route(self, route: Value, site: Value, scope: IrScope) -> Value:
        return self.call(scratch.extend_route, route, site) if self.keeps_script(scope) else route

    def write_script(self, way: IrWay, anchor: Value) -> Value:
        """The way's choices, with the mover's part put in after those of the anchor."""
        part = self.call(scratch.write_part, way.route, way.capturing, way.placed_as)
        return self.call(scratch.splice, way.choices, anchor, part)

    def pick_mover(
        self,
        way: IrWay,
        scope: IrScope,
        site: Value,
        kind: Value | None = None,
        owner: Value | None = None,
    ) -> IrWay:
        """The way with the piece on a site as a new mover. Its kind and owner are read unless they are given."""
        return way._replace(
            state=constant(ALIVE),
            origin=site,
            at=site,
            kind=self.position.kind_at(way, site) if kind is None else kind,
            owner=self.position.owner_at(way, site) if owner is None else owner,
            heading=NOWHERE,
            carried=ONE,
            visited=way.bit(site) if may_read(self.rules, n.Visited) else self.position.nowhere,
            route=self.extend_route(constant(NOTHING), site, scope),
            capturing=FALSE,
            placed_as=NOWHERE,
        )

    def apply_verb(self, verb: n.Verb, sites: Value, way: IrWay, scope: IrScope, cause: n.Node | None) -> IrWay:
        """Take, remove or flip top pieces. `cause` is the node that does it, or None if it cannot hit the mover."""
        if sites.known == 0:
            return way
        is_own = way.owner.known == scope.view
        spares_mover = cause is None or (is_own and Content.OWN not in occupancy_of(self.rules).victims(cause))
        way = self.position.apply_verb(way, verb, sites, scope.view, spares_mover=spares_mover)
        is_counted = verb is not n.Verb.FLIP and self.counts_taken(scope)
        return way._replace(taken=way.taken + sites.popcount()) if is_counted else way


def set_all(variables: Iterable[Variable], values: Iterable[Value]) -> None:
    for variable, value in zip(variables, values, strict=True):
        variable.set(value)


def count_words(values: Iterable[Value]) -> int:
    return sum(max(1, value.type.bits // 64) for value in values)
