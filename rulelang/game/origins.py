"""Finds the text that a node of the normalised rules stands for.

Its span does not say. Equal parts of a game are one node there, and alternatives from several lines
may be merged. So a node is looked for by its meaning, among the written nodes under the one that
was being emitted around it. Where it could be in several places, the search stops at the node that
holds them all.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias, cast

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.passes.normalise import normalise_node

_Nodes: TypeAlias = frozenset[n.Node]


class Origins:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._parents: dict[n.Node, list[n.Node]] = defaultdict(list)
        self._sources: dict[n.Node, set[n.Node]] = defaultdict(set)  # the written nodes that have become each
        for written in rules.nodes:
            for child in written.children():
                self._parents[child].append(written)
            for form in self._list_forms(written):
                self._sources[form].add(written)
        self._find = cache(self._find_afresh)
        self._find_holders = cache(self._find_holders_afresh)

    def _list_forms(self, written: n.Node) -> list[n.Node]:
        """The interpreter runs the written node itself, and generated code may have it in either view."""
        forms = [written, normalise_node(self._rules, cast(n.Action, written))]
        if isinstance(written, n.Value) and len(self._rules.players) == 2:
            forms.append(normalise_node(self._rules, n.Their(written)))
        return forms

    def trace(self, nodes: Iterable[n.Node]) -> list[n.Node]:
        """The written nodes that lead from a declaration down to the last of these that can be found."""
        found: list[n.Node] = []
        for node in nodes:
            is_rule = not self._sources.get(node, set()).isdisjoint(self._rules.rules)  # a generator may apply those
            found = [*self._find(None, node)] if is_rule else found + self._find(found[-1] if found else None, node)
        return found

    def _find_afresh(self, outer: n.Node | None, node: n.Node) -> list[n.Node]:
        """The way down from a written node, or from above all the declarations."""
        holders = self._find_holders(outer, node)
        if outer is not None:
            return self._descend(list(outer.children()), node, holders) if outer in holders else []
        roots = [root for root in self._rules.roots if root in holders]
        if way_down := self._descend(roots, node, holders):
            return way_down
        return [self._rules.turn] if isinstance(node, n.Action) else roots[:1]

    def _descend(self, candidates: Sequence[n.Node], node: n.Node, holders: _Nodes) -> list[n.Node]:
        """The way down through whichever of some nodes holds this one. It is empty if they lead to different places."""
        way_down: list[n.Node] = []
        while inner := [each for each in dict.fromkeys(candidates) if each in holders]:
            inner = [each for each in inner if each in self._sources.get(node, ())][:1] or inner
            if len(inner) > 1:
                return way_down + self._find_meeting(inner, node, holders)
            way_down += inner
            candidates = list(inner[0].children())
        return way_down

    def _find_meeting(self, starts: list[n.Node], node: n.Node, holders: _Nodes) -> list[n.Node]:
        """Several uses of one `let` lead to one place."""
        places = {each for each in n.descendants(*starts) if each in holders and holders.isdisjoint(each.children())}
        return self._descend(starts[:1], node, holders) if len(places) == 1 else []

    def _find_holders_afresh(self, outer: n.Node | None, node: n.Node) -> _Nodes:
        """The written nodes that have this one in them. If `outer` is not among those, it may have all its parts."""
        is_trifle = isinstance(node, n.PerPlayer) or (isinstance(node, n.Value) and not any(node.children()))
        holders = self._close_upwards(() if is_trifle else self._sources.get(node, ()))
        if is_trifle or outer in holders or (outer is None and holders):
            return holders
        by_part = [found for part in node.children() if (found := self._find_holders(outer, part))]
        holders = frozenset.intersection(*by_part) if by_part else frozenset()
        return holders if outer is None or outer in holders else frozenset()

    def _close_upwards(self, nodes: Iterable[n.Node]) -> _Nodes:
        found = set(nodes)
        waiting = list(found)
        while waiting:
            further = set(self._parents[waiting.pop()]) - found
            found |= further
            waiting += further
        return frozenset(found)
