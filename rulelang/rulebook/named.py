"""Named moves and rules. Each is defined once, and is called by its name everywhere else."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.rulebook.clauses import Clause, introduce
from rulelang.rulebook.nouns import say_every
from rulelang.rulebook.scope import Definition, Scope

_SHORT = 20  # a call of a move of so few nodes is written out in the move that calls it


def describe_call(node: n.Named | n.ByKind, scope: Scope) -> Clause:
    _ = scope.catalogue
    if label := label_move(node, scope):
        return Clause(_("make the move {name}", name=label))
    assert isinstance(node, n.Named)
    return scope.action(node.body)


def label_move(node: n.Action, scope: Scope) -> str | None:
    """What to call a named move, which this defines. Any other action has no label."""
    _ = scope.catalogue
    if isinstance(node, n.ByKind):
        return scope.quote(_define_versions(node, scope))
    if not isinstance(node, n.Named) or _is_written_out(node, scope):
        return None
    arguments = []
    body = node.body
    while node.call and isinstance(body, n.With):
        fields = {"letter": scope.letter(body.slot), "value": say_value(body.value, scope)}
        if scope.draft.effects.variables(body.value):
            break
        arguments.append(_("(where {letter} is {value})", **fields))
        scope = replace(scope, singles=scope.singles - {body.slot})
        body = body.body
    key = node, scope.singles
    if key not in scope.draft.labels:
        name = scope.rules.moves[node.move].name
        sort = _find_sort(name, scope)
        clause = _describe_body(body, sort, None, scope)
        scope.draft.labels[key] = scope.draft.define(
            Definition(sort, name, scope.name(name), clause, None, (node.move,))
        )
    return " ".join([scope.quote(scope.draft.labels[key]), *arguments])


def say_value(node: n.Value, scope: Scope) -> str:
    """A value of any type."""
    _ = scope.catalogue
    match _find_type(node):
        case "number":
            return scope.number(node).enclose()
        case "condition":
            return _("(whether {test})", test=scope.condition(node).flatten())
        case "directions":
            return f"({scope.directions(node)})"
        case "sites":
            return say_every(scope.noun(node), _)


def _find_type(node: n.Node) -> n.Sort:
    match node:
        case n.Variable():
            return node.sort
        case n.If(then=part) | n.SaveIt(body=part):
            return _find_type(part)
        case n.DirectionSet() | n.Relative():
            return "directions"
    if isinstance(node, n.Wrapper | n.Before | n.Union | n.Intersection | n.Difference):
        return _find_type(next(node.children()))
    return "number" if isinstance(node, n.Number) else "condition" if isinstance(node, n.Condition) else "sites"


def _is_written_out(node: n.Named, scope: Scope) -> bool:
    """A short move with arguments reads better in place than as one of several numbered definitions."""
    if not (node.call and scope.is_in_move) or any(watch >> node.move & 1 for watch in scope.rules.watches):
        return False
    return sum(1 for _ in n.descendants(node)) <= _SHORT


def _find_sort(name: str, scope: Scope) -> Literal["move", "rule"]:
    for rule in scope.rules.rules:
        if name == (
            rule.name
            if isinstance(rule, n.ByKind)
            else scope.rules.moves[rule.move].name
            if isinstance(rule, n.Named)
            else None
        ):
            return "rule"
    return "move"


def _define_versions(node: n.ByKind, scope: Scope) -> str:
    """All the versions of a piece's move share a label. With other arguments they may need another."""
    draft = scope.draft
    key = node.versions, scope.singles
    if key in draft.labels:
        return draft.labels[key]
    sort = _find_sort(node.name, scope)
    versions = {kind: version for kind, version in enumerate(node.versions) if isinstance(version, n.Named)}
    clauses = {kind: _describe_body(version.body, sort, kind, scope) for kind, version in versions.items()}
    meaning = node.name, tuple(clauses.items())
    if meaning not in draft.labels:
        earlier = {each.label for each in draft.definitions if each.name == node.name and each.moves}
        label = scope.name(node.name) + (f" {len(earlier) + 1}" if earlier else "")
        draft.labels[meaning] = label
        for kind, version in versions.items():
            draft.definitions.append(Definition(sort, node.name, label, clauses[kind], kind, (version.move,)))
    draft.labels[key] = draft.labels[meaning]
    return draft.labels[key]


def _describe_body(body: n.Action, sort: str, kind: Kind | None, scope: Scope) -> Clause:
    _ = scope.catalogue
    inner = replace(scope, kind=kind, is_in_move=True)
    if sort != "rule":
        return inner.action(body)
    match body:
        case n.Then(parts=(n.Require(condition), rest)) if not (test := inner.condition(condition)).details:
            return introduce(_("after the move, if {test}", test=test.text), inner.action(rest))
    return introduce(_("after the move"), inner.action(body))
