"""The normal form of `most taken of`, where no way captures twice: the captures, or else the other ways."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Any

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE
from rulelang.passes.normalise.form import Form, map_children

_LARGEST = 500  # nodes. The parts that the two sorts of way share are copied

# Each way or match of these is one of a single part's, whatever the other parts have.
_ALTERNATIVES = (n.Either, n.EitherPath)
_WRAPPERS = (n.Named, n.By, n.Choose, n.ChooseNumber, n.With, n.Travel, n.EndsIn, n.Via)


class _MayCaptureTwice(Exception):
    """Or its ways cannot be told apart by their form."""


def simplify_most(form: Form, node: n.Most) -> n.Action:
    """Among stacks one capture may take several pieces."""
    if node.keys != (form.of(n.Taken()),) or form.rules.has_stacks or form.size(node) > _LARGEST:
        return node

    @cache
    def select(part: Any, captures: bool) -> Any:
        """Those of its ways or matches that capture, or those that do not. It is None if there can be none."""
        if not form.effects.does(part, *CAPTURE):
            return None if captures else part
        if isinstance(part, n.Step | n.OnOne):
            return part if captures else None
        if isinstance(part, _ALTERNATIVES):
            parts = tuple(filter(None, (select(each, captures) for each in part.parts)))
            return type(part)(parts, span=part.span) if parts else None
        if isinstance(part, n.ByKind):
            versions = tuple(each and select(each, captures) for each in part.versions)
            return replace(part, versions=versions) if any(versions) else None
        capturing = [child for child in part.children() if form.effects.does(child, *CAPTURE)]
        if len(capturing) != 1 or not isinstance(part, (n.Then, n.Join, *_WRAPPERS)):
            raise _MayCaptureTwice
        selected = select(capturing[0], captures)
        return selected and map_children(part, lambda child: selected if child is capturing[0] else child)

    try:
        tiers = select(node.body, True), select(node.body, False)
    except _MayCaptureTwice:
        return node
    return form.of(n.Else(tuple(filter(None, tiers))))
