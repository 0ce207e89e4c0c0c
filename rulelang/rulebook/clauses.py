"""Clauses, and the ways to join them.

A *clause* is an instruction or a statement, without its capital and its full stop. Short ones are joined on one line.
Long ones, and any whose grouping a reader could mistake, become a list.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.catalogues import Catalogue

_LINE = 190  # the most characters that are joined into one sentence


class Clause(NamedTuple):
    text: str
    details: tuple[Clause, ...] = ()  # the list that the text introduces
    is_compound: bool = False  # does it need brackets, or a line of its own, within another?

    def flatten(self) -> str:
        """All of it on one line."""
        if not self.details:
            return self.text
        return (
            f"{self.text}: {'; '.join(detail.enclose() if detail.details else detail.text for detail in self.details)}"
        )

    def enclose(self) -> str:
        """On one line, and safe to put among other words."""
        return f"({self.flatten()})" if self.details or self.is_compound else self.text


def fit_on_line(clauses: Sequence[Clause]) -> bool:
    is_plain = not any(clause.details or clause.is_compound for clause in clauses)
    return is_plain and sum(len(clause.text) for clause in clauses) <= _LINE


def introduce(opening: str, clause: Clause) -> Clause:
    return Clause(f"{opening}, {clause.text}", clause.details, is_compound=True)


def add_remark(clause: Clause, remark: str, _: Catalogue) -> Clause:
    """A remark on the whole of an instruction."""
    if clause.details or clause.is_compound:
        return Clause(_("do what follows ({remark})", remark=remark), (clause,))
    return Clause(f"{clause.text} ({remark})")


def repeat(clause: Clause, times: str, _: Catalogue) -> Clause:
    if clause.details:
        return Clause(_("repeat this {times}", times=times), (clause,))
    return Clause(_("repeat this {times}: {action}", times=times, action=clause.text), is_compound=True)


def join_steps(clauses: Sequence[Clause], _: Catalogue) -> Clause:
    """Instructions that are followed one after another."""
    if len(clauses) == 1:
        return clauses[0]
    first, *later = clauses
    later = [clause._replace(text=_("then {action}", action=clause.text)) for clause in later]
    if len(clauses) <= 3 and fit_on_line(clauses):
        return Clause("; ".join(clause.text for clause in (first, *later)), is_compound=True)
    return Clause(_("do these in order"), (first, *later))


def join_choices(clauses: Sequence[Clause], _: Catalogue) -> Clause:
    """Instructions of which the player follows one."""
    if len(clauses) == 1:
        return clauses[0]
    if len(clauses) == 2 and fit_on_line(clauses):
        return Clause(_("either {first}, or {second}", first=clauses[0].text, second=clauses[1].text), is_compound=True)
    return Clause(_("do one of these, as you choose"), tuple(clauses))


def join_preferences(clauses: Sequence[Clause], _: Catalogue) -> Clause:
    """Instructions of which the player follows the first that is possible."""
    if len(clauses) == 2 and fit_on_line(clauses):
        first, second = (clause.text for clause in clauses)
        text = _("if you can, you must {first}; only if you cannot, {second}", first=first, second=second)
        return Clause(text, is_compound=True)
    later = (introduce(_("failing that"), clause) for clause in clauses[1:])
    return Clause(_("you must do the first of these that is possible"), (clauses[0], *later))


def join_statements(clauses: Sequence[Clause], _: Catalogue, *, need_all: bool) -> Clause:
    if len(clauses) == 1:
        return clauses[0]
    if fit_on_line(clauses):
        texts = [clause.text for clause in clauses]
        return Clause(_.join_all(texts) if need_all else _.join_any(texts), is_compound=True)
    return Clause(_("all of these are true") if need_all else _("at least one of these is true"), tuple(clauses))
