"""The normal form of `their`."""

from __future__ import annotations

from dataclasses import replace

from rulelang.model import nodes as n
from rulelang.passes.normalise.form import Form, map_children


def simplify_their(form: Form, node: n.Their) -> n.Value:
    """With two players, a node in the other view is the same node of its children in that view, unless it reads the
    view by itself. With more, `their` combines several values, and so cannot move inwards.
    """
    value = node.value
    if len(form.rules.players) > 1 and not reads_view(form, value):
        return value
    if len(form.rules.players) != 2:
        return node
    match value:
        case n.Their(inner):
            return inner
        case n.Own():
            return form.of(n.Enemy())
        case n.Enemy():
            return form.of(n.Own())
        case n.PerPlayer(values):
            return form.of(n.PerPlayer(tuple(n.Their(each) for each in reversed(values))))
        case n.Height(owner="own" | "enemy"):
            return form.of(replace(value, sites=n.Their(value.sites), owner="enemy" if value.owner == "own" else "own"))
        case n.Attribute():
            return value if all(isinstance(each, n.Integer | None) for each in value.values) else node
        case n.Can(what=what) | n.From(what=what) if isinstance(what, n.Action) or form.effects.does(what, n.Does.FLIP):
            return node
    if isinstance(value, n.Counter) or n.Reads.VIEW in value.effects:
        return node
    return form.of(map_children(value, lambda child: _see_from_other_side(form, child)))


def reads_view(form: Form, node: n.Node) -> bool:
    """A neutral piece's attribute reads it, and so does the choice of a mover, though neither declares that."""
    return form.reads(node, n.Reads.VIEW) or form.effects.contains(node, n.Attribute, n.ByKind)


def _see_from_other_side(form: Form, node: n.Value | n.Path) -> n.Node:
    if isinstance(node, n.Value):
        return form.of(n.Their(node))
    return form.of(map_children(node, lambda child: _see_from_other_side(form, child)))
