"""The pool of one game's normal nodes: it shares equal ones, orders them, and keeps each rewrite within bounds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar, cast, get_args, overload

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.rules import Rules
from rulelang.passes.constants import Constants

_Node = TypeVar("_Node", bound=n.Node)

_DEEPEST = 32  # no rewrite makes a tree deeper, unless it was so before
_MOST_REWRITES = 2 * limits.INLINED_SIZE  # trying the cases of nested variables could take exponential time
_COSTS = {n.Height: 1, n.Distance: 2, n.Where: 2, n.Total: 2, n.Can: 3, n.From: 3}  # of the values that need a loop
_NUMBERED = ("kind", "kinds", "mark", "counter", "counters", "move", "watch", "die", "slot")  # in the file's order

# That a game or an ending has such a node decides its traits, or when the ending is tried.
_TELLING = frozenset(
    cls
    for cls in get_args(n.Node)
    if cls is n.Keep or {n.Reads.STUCK, n.Reads.DICE, n.Reads.HISTORY, n.Does.ADD_PIECE}.intersection(cls.effects)
)


class Measures(NamedTuple):
    """Operands are sorted by these. None depends on names, and only `content` on the order of declarations."""

    cost: int  # 0 if no value in it needs a loop
    size: int  # with shared nodes counted each time
    shape: bytes
    content: bytes
    depth: int
    telling: frozenset[type[n.Node]]


class Form:
    """`simplify` rewrites one node whose children are normal. It passes each node that it makes to `of` or `keep`."""

    def __init__(self, rules: Rules, simplify: Callable[[Form, n.Node], n.Node]) -> None:
        self.rules = rules
        self.effects = effects_of(rules)
        self.constants = Constants(len(rules.players))
        self.constants.use(rules.board, self.effects)
        self.measures: dict[n.Node, Measures] = {}
        self.fixed: dict[n.Node, tuple[int, ...]] = {}  # each constant's value in each view
        self._simplify = simplify
        self._rewrites_left = _MOST_REWRITES
        self._shared: dict[tuple[object, ...], n.Node] = {}
        self._normal: dict[n.Node, n.Node] = {}
        self._span = rules.turn_span  # of the text that is being rewritten

    @overload
    def of(self, node: n.Value) -> n.Value: ...
    @overload
    def of(self, node: n.Path) -> n.Path: ...
    @overload
    def of(self, node: n.Action) -> n.Action: ...
    def of(self, node: n.Node) -> n.Node:
        """The normal form of any node."""
        while isinstance(node, n.Let):
            node = node.body
        if node not in self._normal:
            outer_span = self._span
            self._span = node.span or outer_span
            self._normal[node] = self._rewrite(self.keep(map_children(node, self.of)))
            self._span = outer_span
        return self._normal[node]

    def _rewrite(self, node: n.Node) -> n.Node:
        if node not in self._normal:
            self._normal[node] = node  # for a rewrite that leads back to it
            self._rewrites_left -= 1
            result = self._simplify(self, node) if self._rewrites_left >= 0 else node
            before, after = self.measures[node], self.measures[result]
            if after.telling == before.telling and after.depth <= max(before.depth, _DEEPEST):
                self._normal[node] = self._normal[result] = result
        return self._normal[node]

    def keep(self, node: _Node) -> _Node:
        """The pool's copy of a node that is not to be rewritten. Its children are in the pool."""
        arguments = [value for _, value in node.arguments()]
        key = (type(node), *arguments)
        if key not in self._shared:
            shared = self._shared[key] = cast(Any, type(node))(*arguments, span=node.span or self._span)
            self.measures[shared] = self._measure(shared)
        return cast(_Node, self._shared[key])

    def _measure(self, node: n.Node) -> Measures:
        parts = [self.measures[child] for child in node.children()]
        fields = {name: _blank_nodes(value) for name, value in node.arguments() if name != "name"}
        plain = [value for name, value in fields.items() if name not in _NUMBERED]
        shapes = [part.shape for part in parts]
        if isinstance(node, n.ByKind | n.Attribute):  # these have a part for each kind
            plain, shapes = [], sorted(shapes)
        return Measures(
            cost=_COSTS.get(type(node), 0) + max((part.cost for part in parts), default=0),
            size=1 + sum(part.size for part in parts),
            shape=_digest(type(node).__name__, plain, shapes),
            content=_digest(type(node).__name__, fields, [part.content for part in parts]),
            depth=1 + max((part.depth for part in parts), default=0),
            telling=(_TELLING & {type(node)}).union(*(part.telling for part in parts)),
        )

    # ---- Operands

    def in_order(self, nodes: Iterable[_Node]) -> list[_Node]:
        """Operands that commute, once each."""
        return sorted(dict.fromkeys(nodes), key=self.measures.__getitem__)

    def is_costly(self, node: n.Node) -> bool:
        return self.measures[node].cost > 0

    def size(self, node: n.Node) -> int:
        return self.measures[node].size

    def reads(self, node: n.Node, what: n.Reads) -> bool:
        return what in self.effects.reads(node)

    def has_verb(self, path: n.Path) -> bool:
        return self.effects.does(path, *CAPTURE, n.Does.FLIP) is not None

    def group(self, operator: Callable[[tuple[_Node, ...]], Any], parts: Sequence[_Node]) -> _Node:
        """A node of these parts, or the only one."""
        return parts[0] if len(parts) == 1 else cast(_Node, self.keep(operator(tuple(parts))))

    # ---- Constants

    def write(self, sort: n.Sort, by_view: Sequence[int]) -> n.Value:
        """The constant that has these values in the players' views."""
        node: n.Value
        if len(set(by_view)) > 1:
            node = n.PerPlayer(tuple(self.constant(sort, value) for value in by_view))
        elif sort == "condition":
            zero = self.constant("number", 0)
            node = n.Compare("=" if by_view[0] else "!=", zero, zero)
        elif sort == "number":
            node = n.Integer(by_view[0])
        else:
            node = n.SiteSet(by_view[0]) if sort == "sites" else n.DirectionSet(by_view[0])
        node = self.keep(node)
        self.fixed[node] = tuple(by_view)
        self._normal[node] = node
        return node

    def constant(self, sort: n.Sort, value: int) -> n.Value:
        return self.write(sort, [value] * len(self.rules.players))

    def known(self, node: n.Node | None) -> int | None:
        """A constant's value, if it is the same in every view."""
        return self.fixed[node][0] if node in self.fixed and not isinstance(node, n.PerPlayer) else None

    def universe(self, sort: n.Sort) -> int:
        """The set of all sites, or of all directions."""
        return self.rules.board.sites if sort == "sites" else (1 << len(self.rules.board.headings)) - 1


def map_children(node: _Node, change: Callable[[Any], n.Node]) -> _Node:
    """A new node like this one, with each child changed."""
    arguments: list[object] = []
    for _, value in node.arguments():
        if isinstance(value, tuple):
            arguments.append(tuple([change(item) if isinstance(item, n.BaseNode) else item for item in value]))
        else:
            arguments.append(change(value) if isinstance(value, n.BaseNode) else value)
    return cast(_Node, cast(Any, type(node))(*arguments, span=node.span))


def flatten(operator: type[n.Node], parts: Iterable[_Node]) -> list[_Node]:
    """Normal operands, with the parts of each that has the same operator in its place."""
    return [inner for part in parts for inner in (cast(Any, part).parts if isinstance(part, operator) else (part,))]


def split_off_guards(action: n.Action) -> tuple[list[n.Require], list[n.Action]]:
    """The guards with which a normal action begins, and its other steps."""
    steps = flatten(n.Then, [action])
    guards = cast("list[n.Require]", list(takewhile(lambda step: isinstance(step, n.Require), steps)))
    return guards, steps[len(guards) :]


def sort_of(node: n.Value) -> n.Sort:
    while isinstance(node, n.Wrapper | n.Before | n.If | n.SaveIt | n.Union | n.Intersection | n.Difference):
        node = cast(n.Value, [*node.children()][-1])
    if isinstance(node, n.Variable):
        return node.sort
    if isinstance(node, n.Set):
        return "directions" if isinstance(node, n.DirectionSet | n.Relative) else "sites"
    return "number" if isinstance(node, n.Number) else "condition"


def _blank_nodes(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_blank_nodes, value))
    return ... if isinstance(value, n.BaseNode) else value


def _digest(*items: object) -> bytes:
    return blake2b(repr(items).encode(), digest_size=8).digest()
