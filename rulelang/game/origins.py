"""Finds the text that a node of the normalised rules stands for.

Equal parts of a game are one node there, which has the span of the first. So a node alone does not
say which line is at work, but a row of nodes from the outermost in does: each is looked for among
the written nodes under the one before.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from typing import cast

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.passes.normalise import normalise, normalise_node


class Origins:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._written = set(rules.nodes)
        self._ways_down: dict[tuple[n.Node | None, n.Node], list[n.Node]] = {}

    def trace(self, nodes: Iterable[n.Node]) -> list[n.Node]:
        """The written nodes that lead from a declaration down to the last of these that can be found."""
        found: list[n.Node] = []
        for node in nodes:
            key = found[-1] if found else None, node
            if key not in self._ways_down:
                self._ways_down[key] = self._find_under(*key)
            found += self._ways_down[key]
        return found

    def _find_under(self, outer: n.Node | None, node: n.Node) -> list[n.Node]:
        """The shortest way down to a written node that has become this one, or else to one that has its text."""
        starts: Sequence[n.Node] = [outer] if outer else self._rules.roots
        parents: dict[n.Node, n.Node | None] = dict.fromkeys(starts)
        waiting = deque(starts)
        found = None
        while waiting:
            written = waiting.popleft()
            if self._has_become(written, node):
                found = written
                break
            if found is None and node.span is not None and written.span == node.span:
                found = written
            for child in written.children():
                if child not in parents:
                    parents[child] = written
                    waiting.append(child)
        way_up = []
        while found is not None and found is not outer:
            way_up.append(found)
            found = parents[found]
        return way_up[::-1]

    def _has_become(self, written: n.Node, node: n.Node) -> bool:
        if node in self._written:  # as the interpreter's nodes are
            return written is node
        if isinstance(written, n.Let):  # the line that defines the name does the work
            return False
        return normalise_node(normalise(self._rules), cast(n.Action, written)) is node
