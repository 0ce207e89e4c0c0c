"""A way and a scope as the interpreter has them, but made of values of generated code.

A field that a game never reads keeps its first value, a constant, and so costs nothing.
`predicates.may_read` tells which those are.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeAlias

from rulelang.model.nodes import Slot
from rulelang.model.sites import NONE
from rulelang.native.llvm.values import FALSE, Value, constant
from rulelang.runtime.machine import NOTHING

View: TypeAlias = int  # a player, counted in turn order from the one to move

ABSENT, ALIVE, DEAD = range(3)  # the states of the mover
ZERO = constant(0)
ONE = constant(1)
NOWHERE = constant(NONE)

_MOVER_FIELDS: tuple[str, ...] = ("state", "origin", "at", "kind", "owner", "heading", "visited", "carried")
_MOVER_FIELDS += ("route", "capturing", "placed_as")


class IrWay(NamedTuple):
    # The position. Only `position.py` reads or changes these four.
    owners: tuple[Value, ...]
    kind_digits: tuple[Value, ...]
    marks: tuple[Value, ...]
    counters: tuple[Value, ...]
    # What the move has done so far
    blocked: Value
    captured: Value
    victims: tuple[Value, ...]  # `captured`, for each kind
    used: Value
    visited: Value
    loose: tuple[Value, ...] = ()  # how many victims `keep` would add to each of the reserve's counters
    loose_pile: tuple[Value, ...] = ()  # the pile of the victims that `put` would find, if anything may put them
    # The rest of the position, as `covered.py` describes it
    counts: Value = ZERO
    covered_digits: tuple[Value, ...] = ()
    mixed: Value = ZERO
    first_rows: tuple[Value, ...] = ()
    covered_place: Value = ZERO
    # More of what the move has done
    taken: Value = ZERO
    again: Value = FALSE
    released: Value = FALSE
    # The mover. `_MOVER_FIELDS` names each field that belongs to it.
    state: Value = constant(ABSENT)
    origin: Value = NOWHERE  # a placed mover has none, though its route in the interpreter starts on a site
    at: Value = ZERO
    kind: Value = ZERO
    owner: Value = ZERO  # a view, or `PositionEmitter.neutral_owner`
    heading: Value = NOWHERE
    carried: Value = ONE
    # The script: `route`, `choices` and `anchor` are places in scratch memory
    route: Value = constant(NOTHING)
    capturing: Value = FALSE
    placed_as: Value = NOWHERE
    choices: Value = constant(NOTHING)
    anchor: Value = constant(NOTHING)  # the choices that come before the mover's part
    label: Value = NOWHERE
    trail: Value = constant(NOTHING)  # `trails.py` describes this and the next
    signature: Value = ZERO
    # The cursor of a path
    site: Value = ZERO
    facing: Value = NOWHERE
    crossed: Value = FALSE
    may_stack: Value = FALSE  # may a travel that ends here land on a stack?
    kept: tuple[Value, ...] = ()  # whatever a construct must carry through a list

    @property
    def alive(self) -> Value:
        return self.state.equals(ALIVE)

    @property
    def mover_set(self) -> Value:
        """The meaning of `mover`."""
        return self.alive.select(self.bit(self.at), 0)

    def bit(self, site: Value) -> Value:
        """The set of one site."""
        return constant(1, self.blocked.type) << site

    def flatten(self) -> list[Value]:
        return [value for field in self for value in (field if isinstance(field, tuple) else (field,))]

    def unflatten(self, values: Iterable[Value]) -> IrWay:
        """A way of this shape, from a list such as `flatten` gives."""
        rest = iter(values)
        return IrWay._make(
            tuple(next(rest) for _ in field) if isinstance(field, tuple) else next(rest) for field in self
        )

    def if_else(self, condition: Value, other: IrWay) -> IrWay:
        """This way if the condition holds, and otherwise the other."""
        return self.unflatten(map(condition.select, self.flatten(), other.flatten()))

    def with_mover_of(self, other: IrWay) -> IrWay:
        return self._replace(**{field: getattr(other, field) for field in _MOVER_FIELDS})

    def without_mover(self) -> IrWay:
        at_start = {**self._field_defaults, "visited": self.visited.coerce(0)}
        return self._replace(**{field: at_start[field] for field in _MOVER_FIELDS})

    def with_cursor(self, site: Value = ZERO, facing: Value = NOWHERE, crossed: Value = FALSE) -> IrWay:
        return self._replace(site=site, facing=facing, crossed=crossed, may_stack=FALSE)

    def without_loose(self) -> IrWay:
        """The way once its loose victims are kept or put."""
        return self._replace(loose=(ZERO,) * len(self.loose), loose_pile=(ZERO,) * len(self.loose_pile))


class IrScope(NamedTuple):
    view: View
    it: Value = NOWHERE
    heading: Value | None = None  # None stands for the mover's
    trying: bool = False  # under `can` or `from`, where nothing need be written down
    lifted: bool = False  # on the path of a travel
    variables: tuple[tuple[Slot, Value], ...] = ()  # the innermost first

    @property
    def key(self) -> Hashable:
        """All of it that bears on what code is emitted."""
        return summarise(self, lambda value: value.known)

    def bind(self, slot: Slot, value: Value) -> IrScope:
        return self._replace(variables=((slot, value), *self.variables))

    def variable(self, slot: Slot) -> Value:
        return next(value for bound, value in self.variables if bound == slot)

    def heading_in(self, way: IrWay) -> Value:
        return way.alive.select(way.heading, NOWHERE) if self.heading is None else self.heading


def summarise(item: Hashable, of_value: Callable[[Value], Hashable]) -> Hashable:
    """A key for nested tuples, such as a way or a scope, with what a function gives for each value in them."""
    if isinstance(item, tuple):
        return tuple([summarise(part, of_value) for part in item])
    return (of_value(item),) if isinstance(item, Value) else item


TO_MOVE = IrScope(0)  # the scope of `turn`

Sink: TypeAlias = Callable[[IrWay], None]  # emits the code that goes on with a way
Stage: TypeAlias = Callable[[IrWay, Sink], None]  # emits code that leads from a way to any number of others
