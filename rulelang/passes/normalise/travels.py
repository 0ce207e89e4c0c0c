"""The normal form of a travel: its counts and directions are constants wherever a guard or a kind can make them so."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, cast

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.passes.flow import may_be_skipped
from rulelang.passes.normalise import sets
from rulelang.passes.normalise.form import Form, flatten, map_children, split_off_guards
from rulelang.passes.occupancy import holds_no_piece

_MOST_CONDITIONS = 2  # each doubles the travel
_LARGEST_SPLIT = 64  # nodes
_UNMOVED = {n.Reads.VIEW, n.Reads.MOVER, n.Reads.STATE, n.Reads.VARIABLE, n.Reads.DICE}


def simplify_travel(form: Form, node: n.Travel) -> n.Action:
    if isinstance(node.path, n.EitherPath):
        travels = [form.of(n.Travel(part)) for part in node.path.parts]
        return form.group(n.Either, form.in_order(flatten(n.Either, travels)))
    if path := _merge_landings(node.path):
        return form.of(n.Travel(path))
    if isinstance(node.path, n.ElsePath) and all(_can_land(form, part) for part in node.path.parts[:-1]):
        return form.of(n.Else(tuple(n.Travel(part) for part in node.path.parts)))
    choices = form.in_order(
        value for value in _list_settings(node.path) if isinstance(value, n.If) and _is_known_before(form, value, node)
    )
    if not 0 < len(choices) <= _MOST_CONDITIONS or form.size(node) > _LARGEST_SPLIT:
        return node
    choice = choices[0]
    cases = (choice.condition, choice.then), (n.Not(choice.condition), choice.otherwise)
    travels = [n.Then((n.Require(guard), n.Travel(_set(node.path, {choice: value})))) for guard, value in cases]
    return form.of(n.Either(tuple(travels)))


def _merge_landings(path: n.Path) -> n.Path | None:
    """A last step to an empty site may as well be `onto` it. So `empty | onto own` is `onto (empty | own)`."""
    if not (isinstance(path, n.Join) and isinstance(last := path.parts[-1], n.EitherPath)):
        return None
    ontos = [part for part in last.parts if isinstance(part, n.Onto)]
    steps = [part for part in last.parts if isinstance(part, n.Step) and not part.verb and holds_no_piece(part.sites)]
    if not (ontos and steps):
        return None
    sets = [*(step.sites for step in steps), *(onto.sites for onto in ontos)]
    merged = n.Onto(n.Union(tuple(sets)), span=ontos[0].span)
    others = [part for part in last.parts if part not in (*steps, *ontos)]
    return replace(path, parts=(*path.parts[:-1], n.EitherPath((merged, *others), span=last.span)))


def _can_land(form: Form, path: n.Path) -> bool:
    """Does each match end where the mover can land? Among stacks it may lack the room."""
    match path:
        case n.Step(sites, verb) if not form.rules.has_stacks:
            return verb in (n.Verb.TAKE, n.Verb.REMOVE) or (
                verb is None and form.of(n.Empty()) in sets.factorise(form, sites).inside
            )
        case n.Join((*_, last)) | n.EndsIn(last) | n.Via(last):
            return _can_land(form, last)
        case n.EitherPath(parts) | n.ElsePath(parts):
            return all(_can_land(form, part) for part in parts)
        case n.RepeatPath():
            return not may_be_skipped(path) and _can_land(form, path.body)
    return False


def _is_known_before(form: Form, choice: n.If, travel: n.Travel) -> bool:
    """Is it a choice of constants, by a condition that neither lifting the mover nor a capture can change?"""
    if choice.then not in form.fixed or choice.otherwise not in form.fixed or not _keeps_mover(form, travel):
        return False
    is_unmoved = form.effects.reads(choice.condition).keys() <= _UNMOVED
    return is_unmoved and not form.effects.contains(choice.condition, n.Marked, n.Can, n.From)


def _keeps_mover(form: Form, travel: n.Travel) -> bool:
    """A path can hit the site of its own mover only if that has left a stack behind."""
    return not (form.rules.has_stacks and form.has_verb(travel.path))


def _list_settings(path: n.Path) -> Iterator[n.Value]:
    """The counts and the directions of a path, and the operands of those that are sums."""
    for part in path.children():
        if isinstance(part, n.Path):
            yield from _list_settings(part)
        elif isinstance(part, n.Value) and isinstance(path, n.RepeatPath | n.Face):
            yield from (part.left, part.right) if isinstance(part, n.Arithmetic) else (part,)


def _set(path: n.Path, values: dict[n.Value, n.Value]) -> n.Path:
    """The path with other values for some of its own settings."""

    def rewrite(node: Any) -> Any:
        if isinstance(node, n.Step | n.Onto):
            return node
        if isinstance(node, n.EndsIn):
            return replace(node, path=rewrite(node.path))
        return map_children(node, rewrite) if isinstance(node, n.Path | n.Arithmetic) else values.get(node, node)

    return cast(n.Path, rewrite(path))


def fix_counts(form: Form, node: n.ByKind) -> n.ByKind:
    """In the first travel of a piece's own move, a count such as `mover.range` is that of the piece's kind."""

    @cache
    def rewrite(action: n.Action, kind: Kind) -> n.Action:
        if not form.effects.contains(action, n.Attribute):
            return action
        match action:
            case n.Named() | n.Either() | n.Else():
                return map_children(action, lambda part: rewrite(part, kind))
            case n.Then() if (split := split_off_guards(action))[1]:
                guards, (first, *rest) = split
                return n.Then((*guards, rewrite(first, kind), *rest), span=action.span)
            case n.Travel(path) if _keeps_mover(form, action):
                numbers: dict[n.Value, n.Value] = {
                    each: number
                    for each in _list_settings(path)
                    if isinstance(each, n.Attribute) and isinstance(each.subject, n.Mover)
                    if isinstance(number := each.values[kind], n.Integer)
                }
                return replace(action, path=_set(path, numbers))
        return action

    versions = tuple(version and form.of(rewrite(version, kind)) for kind, version in enumerate(node.versions))
    return form.keep(replace(node, versions=versions))
