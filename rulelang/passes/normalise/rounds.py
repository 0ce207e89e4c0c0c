"""Repetition with written counts, for paths and actions alike."""

from __future__ import annotations

from typing import NamedTuple

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.passes.normalise.form import Form


class Rounds(NamedTuple):
    """How often something is done: any number of times in a range that is not empty."""

    least: int
    most: int | None

    def then(self, other: Rounds) -> Rounds | None:
        most = None if self.most is None or other.most is None else self.most + other.most
        least = self.least + other.least
        return Rounds(least, most) if max(least, most or 0) <= limits.REPETITION else None

    def of(self, inner: Rounds) -> Rounds | None:
        """So many rounds of a repetition, if that leaves no gap."""
        if inner.least > 1 or 0 in (self.most, inner.most):
            return None
        most = None if self.most is None or inner.most is None else self.most * inner.most
        return Rounds(self.least * inner.least, most) if (most or 0) <= limits.REPETITION else None

    def write(self, form: Form) -> tuple[n.Value, n.Value | None]:
        return form.constant("number", self.least), None if self.most is None else form.constant("number", self.most)


ONCE = Rounds(1, 1)


def count_rounds(node: n.Node) -> Rounds | None:
    match node:
        case n.Repeat(_, n.Integer(least), most) | n.RepeatPath(_, n.Integer(least), most) if least >= 0:
            if most is None:
                return Rounds(least, None)
            if isinstance(most, n.Integer) and least <= most.number:
                return Rounds(least, most.number)
    return None
