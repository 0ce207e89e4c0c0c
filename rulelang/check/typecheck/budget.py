"""Keeps the rules within the limits on their size and depth, while they are translated."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulelang import limits
from rulelang.check.report import Reporter
from rulelang.errors import RulesError, Span
from rulelang.model import nodes as n
from rulelang.model.effects import Effects
from rulelang.passes.flow import Flows

# Unused names and each kind's copy of a member cost time too, though they are not part of the
# inlined size.
_MOST_PARTS = 2 * limits.INLINED_SIZE


class _TreeSize(NamedTuple):
    """How large a tree is once every name in it is inlined."""

    size: int
    depth: int


class Budget:
    def __init__(self, report: Reporter, effects: Effects, flows: Flows) -> None:
        self.parts = 0  # that have been translated
        self._report = report
        self._effects = effects
        self._flows = flows
        self._tree_sizes: dict[n.Node, _TreeSize] = {}
        self._depth = 0  # of the expression that is being translated

    @contextmanager
    def nest(self, span: Span, names: int) -> Iterator[None]:
        """Count an expression as one more part, and one more level while it is translated within so many names."""
        self.spend(1, span)
        if self._depth + names >= limits.NESTING:  # a name is a level too
            raise self._report_too_deep(span)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def spend(self, parts: int, span: Span) -> None:
        self.parts += parts
        self._report.count_effort(parts)
        if self.parts > _MOST_PARTS:
            raise self.report_too_large(span)

    def check_size(self, node: n.Node, span: Span) -> int:
        """The number of nodes with every name inlined, which must be within the limits."""
        tree = self._measure(node)
        if tree.depth > limits.NESTING:
            raise self._report_too_deep(span)
        if tree.size > limits.INLINED_SIZE:
            raise self.report_too_large(span)
        return tree.size

    def _measure(self, node: n.Node) -> _TreeSize:
        if node not in self._tree_sizes:
            children = [self._measure(child) for child in node.children()]
            # The engines go one level deeper for each part of a sequence.
            step = 1 if isinstance(node, n.Then | n.Join) else 0
            depth = max((child.depth + step * index for index, child in enumerate(children)), default=0)
            self._tree_sizes[node] = _TreeSize(1 + sum(child.size for child in children), 1 + depth)
            # Asking these as the tree grows keeps their recursion shallow.
            _ = self._effects.reads(node), self._flows[node]
        return self._tree_sizes[node]

    def report_too_large(self, span: Span) -> RulesError:
        return self._report.fatal(
            "limit-exceeded",
            span,
            f"the rules have more than {limits.INLINED_SIZE:,} parts once their names are written out",
            "each use of a name counts in full: use the largest names less often",
        )

    def _report_too_deep(self, span: Span) -> RulesError:
        return self._report.fatal(
            "limit-exceeded",
            span,
            f"this is more than {limits.NESTING} levels deep once its names are written out",
            "each name, bracket and part of a sequence is a level: simplify it",
        )
