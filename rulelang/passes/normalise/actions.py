"""The normal form of actions. No rewrite changes the set of an action's ways, with all that each has noted."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from typing import Any

from rulelang.model import nodes as n
from rulelang.passes.normalise import captures, choosing, loops, travels, variables
from rulelang.passes.normalise.form import Form, flatten, split_off_guards
from rulelang.passes.normalise.rounds import count_rounds

_SURE = (n.Pass, n.Again, n.SetMark, n.Release, n.Each)  # these always have a way


def simplify(form: Form, node: n.Action) -> n.Action:
    match node:
        case n.Require(n.And(parts)):
            return form.of(n.Then(tuple(n.Require(part) for part in parts)))
        case n.Require() if form.known(node.condition):
            return form.of(n.Then(()))
        case n.Then():
            return _simplify_then(form, node)
        case n.Either():
            return _simplify_either(form, node)
        case n.Else():
            return _simplify_else(form, node)
        case n.Travel():
            return travels.simplify_travel(form, node)
        case n.Repeat() if rounds := count_rounds(node):
            return loops.simplify_repeat(form, node, rounds)
        case n.ByKind():
            return loops.simplify_by_kind(form, travels.fix_counts(form, node))
        case n.Named(body=body) | n.Chain(body) | n.Most(body=body) | n.By(body) if _is_impossible(form, body):
            return body
        case n.Most():
            return captures.simplify_most(form, node)
        case n.TheirAction(n.TheirAction(action)):
            return action
        case n.TheirAction(n.Require(condition)):
            return form.of(n.Require(n.Their(condition)))
        case n.Become():
            return form.keep(n.Become(tuple(sorted(set(node.kinds)))))
        case n.With():
            return variables.simplify_with(form, node)
        case n.Choose() | n.ChooseNumber():
            return choosing.simplify_choose(form, node)
    return node


def _is_impossible(form: Form, action: n.Action) -> bool:
    return isinstance(action, n.Require) and form.known(action.condition) == 0


# ---- One after another


def _simplify_then(form: Form, node: n.Then) -> n.Action:
    steps: list[n.Action] = []
    for are_guards, row in groupby(flatten(n.Then, node.parts), lambda step: isinstance(step, n.Require)):
        for step in form.in_order(row) if are_guards else row:
            if _is_impossible(form, step):
                return step
            steps.append(step)
            while loops.merge_last_rounds(form, steps):
                pass
    return form.group(n.Then, steps)


# ---- Alternatives


def _simplify_either(form: Form, node: n.Either) -> n.Action:
    parts = [part for part in flatten(n.Either, node.parts) if not _is_impossible(form, part)] or [node.parts[0]]
    if len(parts) > 1 and (guarded := _take_out_guards(form, n.Either, parts)):
        return guarded
    groups = defaultdict(list)
    for part in parts:
        groups[_find_common_ground(form, part)].append(part)
    merged: list[n.Action] = []
    for group in groups.values():
        whole = _merge_alternatives(group) if len(group) > 1 else None
        merged += [form.of(whole)] if whole else group
    return form.group(n.Either, form.in_order(flatten(n.Either, merged)))


def _find_common_ground(form: Form, action: n.Action) -> object:
    """Alternatives that agree in this can be one action."""
    match action:
        case n.Travel():
            return n.Travel
        case n.By():
            return n.By, action.sites
        case n.Place() | n.Go() | n.OnOne():
            return type(action), *(value for name, value in action.arguments() if name != "sites")
        case n.Become():
            return n.Become
        case n.ByKind():
            return n.ByKind, action.chooses
    return loops.describe_loop(form, action) or action


def _merge_alternatives(group: list[Any]) -> n.Action | None:
    first: n.Action = group[0]
    match first:
        case n.Travel():
            return n.Travel(n.EitherPath(tuple(each.path for each in group)))
        case n.By():
            return n.By(n.Either(tuple(each.action for each in group)), first.sites)
        case n.Place() | n.Go() | n.OnOne():
            return replace(first, sites=n.Union(tuple(each.sites for each in group)))
        case n.Become():
            return n.Become(tuple(kind for each in group for kind in each.kinds))
        case n.ByKind():
            by_kind = [tuple(filter(None, own)) for own in zip(*(each.versions for each in group), strict=True)]
            return replace(first, versions=tuple(n.Either(own) if own else None for own in by_kind))
        case n.Chain() | n.Repeat():
            return loops.merge_loops(group)
    return None


def _simplify_else(form: Form, node: n.Else) -> n.Action:
    parts: list[n.Action] = []
    for part in dict.fromkeys(flatten(n.Else, node.parts)):
        if not _is_impossible(form, part):
            parts.append(part)
        if all(isinstance(step, _SURE) for step in flatten(n.Then, [part])):
            break
    if len(parts) > 1 and (guarded := _take_out_guards(form, n.Else, parts)):
        return guarded
    return form.group(n.Else, parts or [node.parts[0]])


def _take_out_guards(form: Form, operator: type[n.Either | n.Else], parts: list[n.Action]) -> n.Action | None:
    splits = [split_off_guards(part) for part in parts]
    shared = [guard for guard in splits[0][0] if all(guard in guards for guards, _ in splits)]
    if not shared:
        return None
    rests = [n.Then((*(guard for guard in guards if guard not in shared), *steps)) for guards, steps in splits]
    return form.of(n.Then((*shared, operator(tuple(rests)))))
