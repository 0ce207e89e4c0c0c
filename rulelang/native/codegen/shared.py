"""Writes the code of a long move once, although the checker has written the move out wherever it is used.

Kinds of piece that have it alike share its code. And if a turn makes it at several places, such as
once for each die, it gets a function. Such a move starts by trying each piece, so a call costs little
beside that. The function lists the move's ways, as `lists.join` would have to anyway.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen import lists
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.way import ABSENT, IrScope, IrWay, Sink, summarise
from rulelang.native.llvm.builder import Function
from rulelang.native.llvm.values import INT, TRUE, Value

_FEWEST_USES = 3
_FEWEST_PARTS = 8  # actions and paths
_OUTSIDE_THE_WAY = (n.Reads.BEFORE, n.Reads.HISTORY, n.Reads.STUCK)
_EARLIER_DEEDS = ("captured", "victims", "used", "loose", "loose_pile", "taken", "again", "released")


def _is_long(action: n.Action) -> bool:
    return sum(not isinstance(part, n.Value) for part in n.descendants(action)) >= _FEWEST_PARTS


# ---- Kinds that are alike


def group_kinds(out: Emitter, node: n.ByKind, scope: IrScope) -> list[list[Kind]]:
    """The kinds that have a move, in groups for which the code of any one's version will do."""
    reported = 0 if scope.trying else out.detail.named
    may_label = out.keeps_script(scope) and out.effects.does(node, n.Does.RELEASE)
    groups: dict[Hashable, list[Kind]] = {}
    for kind, version in enumerate(node.versions):
        if version:
            is_apart = may_label or not _is_long(version)  # a short one is quicker with its kind known
            groups.setdefault(kind if is_apart else _outline(out.rules, version, reported), []).append(kind)
    return list(groups.values())


@cache_per_game
def _outline(rules: Rules, action: n.Action, reported: int) -> n.Action:
    """An action without the names of the moves that are not in a set. Those that are then alike are one node."""

    def rewrite(item: Any) -> Any:
        if isinstance(item, tuple):
            return tuple(map(rewrite, item))
        return _outline(rules, item, reported) if isinstance(item, n.Action) else item

    if isinstance(action, n.Named) and not reported >> action.move & 1:
        return _outline(rules, action.body, reported)
    if not effects_of(rules).does(action, n.Named):
        return action
    return _intern(rules, type(action), *(rewrite(part) for _, part in action.arguments()))


@cache_per_game
def _intern(rules: Rules, sort: type[n.Action], *arguments: Any) -> n.Action:
    return sort(*arguments)


# ---- Functions


class _SharedMove(NamedTuple):
    """A function, and what a caller must know of its list. The example's other fields are constants or parameters."""

    function: Function
    example: IrWay
    varying: list[int]


def is_shared(out: Emitter, node: n.Action, way: IrWay, scope: IrScope) -> bool:
    is_inside = out.shared_move is node
    return node in find_shared(out.rules) and way.state.known == ABSENT and not (scope.trying or is_inside)


@cache_per_game
def find_shared(rules: Rules) -> set[n.Action]:
    effects = effects_of(rules)
    uses: Counter[n.Node] = Counter([rules.turn, *rules.rules])
    shared: set[n.Action] = set()
    for node in reversed(list(_list_inner_first(n.Then((rules.turn, *rules.rules)), set()))):
        suits = isinstance(node, n.Named | n.ByKind | n.By) and effects.does(node, n.ByKind, n.By)
        is_within_way = effects.reads(node).keys().isdisjoint(_OUTSIDE_THE_WAY)
        if suits and uses[node] >= _FEWEST_USES and is_within_way and _is_long(node):
            shared.add(node)
        for part in node.children():
            uses[part] += 1 if node in shared else uses[node]
    return shared


def _list_inner_first(action: n.Action, seen: set[n.Action]) -> Iterator[n.Action]:
    seen.add(action)
    for part in action.children():
        if isinstance(part, n.Action) and part not in seen:
            yield from _list_inner_first(part, seen)
    yield action


def emit_call(out: Emitter, node: n.Action, way: IrWay, scope: IrScope, sink: Sink) -> None:
    code = out.code
    start = way._replace(kept=())
    slots = sorted(out.effects.variables(node))
    of_scope = [scope.it, *([scope.heading] if scope.heading is not None else []), *map(scope.variable, slots)]
    values = [*start.flatten(), *of_scope]
    # A constant stays one in the function, unless it is likely to differ from one call to another.
    hidden = start._replace(**{field: _hide(getattr(start, field)) for field in _EARLIER_DEEDS})
    known = [value.known for value in (*hidden.flatten(), *of_scope)]
    context = out.position.list_context()
    fuel = code.local(INT)
    arguments = [out.work, fuel, *context, *(value for value, at in zip(values, known, strict=True) if at is None)]
    shape = summarise(start, lambda value: value.type)
    key = (node, out.detail, scope.view, scope.heading is None, scope.lifted, shape, *known)
    moves: dict[Hashable, _SharedMove] = out.functions.shared_moves

    def emit_body(inner: Emitter) -> None:
        _, left, *parameters = inner.code.parameters
        inner.shared_move = node
        inner.fuel.set(inner.code.load(left))
        inner.position.adopt_context(parameters[: len(context)])
        passed = iter(parameters[len(context) :])
        given = (next(passed) if at is None else value for value, at in zip(values, known, strict=True))
        first = start.unflatten(given)
        own = scope._replace(it=next(given), heading=None if scope.heading is None else next(given))
        own = own._replace(variables=tuple(zip(slots, given, strict=True)))
        ways = lists.WayList(inner, first, inner.stage(node, own), TRUE)
        moves[key] = _SharedMove(inner.code, ways.example, ways.varying)
        inner.code.store(left, 0, inner.fuel.get())
        inner.code.ret(ways.first)

    if key not in moves:
        types = [value.type for value in arguments[1:]]
        out.functions.define(f"move{len(code.module.functions)}_", types, emit_body, out.detail, "noinline")
    function, example, varying = moves[key]
    code.store(fuel, 0, out.fuel.get())
    latest = code.call(function, *arguments)
    out.fail(latest < 0, latest)
    out.fuel.set(code.load(fuel))
    by_name = {parameter.text: argument for parameter, argument in zip(function.parameters, arguments, strict=True)}
    example = example.unflatten(by_name.get(value.text, value) for value in example.flatten())
    with lists.for_each_entry(out, code.variable(latest)) as entry:
        sink(lists.load_fields(out, entry, 1, example, varying)._replace(kept=way.kept))


def _hide(field: Value | tuple[Value, ...]) -> Any:
    """A field of this type, whose value is not known."""
    return Value(field.type, "") if isinstance(field, Value) else tuple(Value(value.type, "") for value in field)
