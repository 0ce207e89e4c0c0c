"""Writes a variable's value in its place, where that means the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NoReturn, TypeVar, cast, overload

from rulelang.model import nodes as n
from rulelang.model.sites import members
from rulelang.passes.dependences import MOVER, Dependences, name_slot
from rulelang.passes.normalise.form import Form, flatten, map_children
from rulelang.passes.normalise.views import reads_view

_Node = TypeVar("_Node", bound=n.Node)

_MOST_CASES = 16
_LARGEST_CASE = 64  # nodes
_MOST_SITES = 9
_LARGEST_PLAIN = 1500  # nodes of all the cases together
_MOST_GROWTH = 256  # nodes that the copies of one value may add

# These judge their own values once, on the way that they are given.
_AT_ONCE = (n.Require, n.SetMark, n.SetCounter, n.OnOne, n.OnEvery, n.Place, n.Go, n.Carry)
_AT_ONCE_BEFORE_BODY = (n.With, n.Choose, n.ChooseNumber, n.Each, n.Repeat, n.By)
_SAME_WAY = (n.Named, n.Either, n.Else, n.With, n.TheirAction)  # each part gets the way that the whole is given


class _Differs(Exception):
    """The value may be another, or be worked out more often, where its variable is read."""


@overload
def inline(form: Form, node: n.With) -> n.Action: ...
@overload
def inline(form: Form, node: n.SaveIt) -> n.Value: ...
def inline(form: Form, node: n.With | n.SaveIt) -> n.Node:
    body = substitute(form, node.body, node.slot, node.value if isinstance(node, n.With) else node.site)
    return body if body and form.size(body) <= form.size(node) + _MOST_GROWTH else node


def simplify_with(form: Form, node: n.With) -> n.Action:
    """A `with` that must stay is round as little as can be: from the first step that may change its value."""
    if (inlined := inline(form, node)) is not node:
        return inlined
    if isinstance(node.body, n.Named):
        return form.of(replace(node.body, body=replace(node, body=node.body.body)))
    dependences = form.rules.derive(Dependences)
    steps = flatten(n.Then, [node.body])
    before: list[n.Action] = []
    after: list[n.Action] = []
    while steps and node.slot not in form.effects.variables(steps[-1]):
        after.insert(0, steps.pop())
    for step in steps:
        is_repeated = node.slot in form.effects.variables(step) or form.effects.does(step, n.Does.CHOOSE)
        if dependences.reads(node.value) & dependences.writes(step) or (form.is_costly(node.value) and is_repeated):
            break
        alone = form.keep(replace(node, body=step))
        if (inlined := inline(form, alone)) is alone:
            break
        before.append(inlined)
    if not (before or after):
        return node
    return form.of(n.Then((*before, replace(node, body=n.Then(tuple(steps[len(before) :]))), *after)))


def list_cases(form: Form, node: n.Choose | n.ChooseNumber) -> list[n.Action] | None:
    """The body with each member in place of the variable, if it is small and those are a few directions or numbers."""
    values: list[n.Value] = []
    if isinstance(node, n.ChooseNumber):
        least, most = form.known(node.least), form.known(node.most)
        if least is not None and most is not None and most - least < _MOST_CASES:
            values = [form.constant("number", number) for number in range(least, most + 1)]
    elif node.sort == "directions" and node.choices in form.fixed:
        by_view = [[1 << heading for heading in members(headings)] for headings in form.fixed[node.choices]]
        if len(set(map(len, by_view))) == 1:
            values = [form.write("directions", headings) for headings in zip(*by_view, strict=True)]
    is_small = form.size(node.body) <= _LARGEST_CASE and not form.effects.contains(node.body, n.Choose, n.ChooseNumber)
    if len(values) > _MOST_CASES or not is_small:
        return None
    cases = [case for value in values if (case := substitute(form, node.body, node.slot, value))]
    return cases if len(cases) == len(values) else None


def list_plain_cases(
    form: Form, body: _Node, sites: n.Value, put_in: Callable[[n.Value], _Node | None]
) -> dict[n.Value, _Node] | None:
    """A costly body for each of a few fixed sites, if it needs no loop once that site is put in."""
    few = form.known(sites)
    if not few or few.bit_count() > _MOST_SITES or not form.is_costly(body):
        return None
    cases = {}
    for site in members(few):
        case = put_in(constant := form.constant("sites", 1 << site))
        if case is None or form.is_costly(case) or form.size(case) * few.bit_count() > _LARGEST_PLAIN:
            return None
        cases[constant] = case
    return cases


def substitute_it(form: Form, condition: n.Value, site: n.Value) -> n.Value | None:
    """The normal form of a condition with a constant in place of `it`."""

    @cache
    def rewrite(node: n.Node) -> n.Node:
        if not form.reads(node, n.Reads.IT):
            return node
        match node:
            case n.It():
                return site
            case n.Where() | n.Total():
                return replace(node, sites=cast(n.Value, rewrite(node.sites)))
            case n.SaveIt(slot, n.It(), body):
                return rewrite(substitute(form, body, slot, site) or _refuse())
            case n.Attribute():
                _refuse()
        return map_children(node, rewrite)

    try:
        return form.of(cast(n.Value, rewrite(condition)))
    except _Differs:
        return None


def _refuse() -> NoReturn:
    raise _Differs


def substitute(form: Form, body: _Node, slot: n.Slot, value: n.Value) -> _Node | None:
    """The normal form of a body with a value in place of a variable that was given it just before.

    There is none unless the value is the same at each use: nothing that it reads is written on the way there, and the
    view, `it`, the heading and its own variables are those of the start. With two players, `their` restores the view.
    A costly value must also not get into a loop.
    """
    dependences = form.rules.derive(Dependences)
    reads = dependences.reads(value)
    is_costly = form.is_costly(value)

    def changes(node: n.Action | n.Path) -> bool:
        return bool(reads & dependences.writes(node)) or (is_costly and bool(form.effects.does(node, n.Does.CHOOSE)))

    def is_spoilt(node: n.Node, name: str, index: int) -> bool:
        """May the value be another in this child than in the node?"""
        match node:
            case n.Where() | n.Total():
                return name != "sites" and (is_costly or form.reads(value, n.Reads.IT))
            case n.Can() | n.From() if name == "what":
                picks_mover = isinstance(node.what, n.Action) and bool(reads & MOVER)
                return is_costly or picks_mover or changes(node.what) or form.reads(value, n.Reads.HEADING)
            case n.Attribute():
                return is_costly or reads_view(form, value) or name == "subject"
            case n.Put() if reads_view(form, value):  # it is judged in the view of each victim's owner
                return True
            case n.Travel() if isinstance(value, n.Mover):  # that is the piece's origin until it lands
                return form.has_verb(node.path)
            case n.Before():
                return value not in form.fixed
            case n.Their():
                return len(form.rules.players) != 2 and reads_view(form, value)
            case n.Then():
                return any(map(changes, node.parts[:index]))
        if isinstance(node, n.Binder) and name == "body" and reads & name_slot(node.slot):
            return True
        if isinstance(node, (n.Value, n.Path, *_AT_ONCE, *_SAME_WAY)):  # a path's owner has answered for all of it
            return False
        if isinstance(node, _AT_ONCE_BEFORE_BODY) and name not in ("body", "action"):
            return False
        return is_costly or changes(node) or form.reads(value, n.Reads.HEADING)

    @cache
    def rewrite(node: n.Node, is_flipped: bool) -> n.Node:
        if slot not in form.effects.variables(node):
            return node
        if isinstance(node, n.Variable):
            return n.Their(value) if is_flipped else value
        places = _list_places(node)
        is_flipped ^= isinstance(node, n.Their | n.TheirAction) and len(form.rules.players) == 2

        def rewrite_child(child: n.Node) -> n.Node:
            name, index = next(places)
            is_hidden = isinstance(node, n.Binder) and node.slot == slot and name == "body"
            if is_hidden or slot not in form.effects.variables(child):
                return child
            if is_spoilt(node, name, index):
                raise _Differs
            if isinstance(node, n.SaveIt) and name == "site" and not isinstance(value, n.It | n.Variable):
                raise _Differs
            return rewrite(child, is_flipped)

        return map_children(node, rewrite_child)

    try:
        return cast(_Node, form.of(cast(Any, rewrite(body, False))))
    except _Differs:
        return None


def _list_places(node: n.Node) -> Iterator[tuple[str, int]]:
    """The field of each child, and its place in that."""
    for name, value in node.arguments():
        for index, item in enumerate(value if isinstance(value, tuple) else (value,)):
            if isinstance(item, n.BaseNode):
                yield name, index
