"""The normal form of `chain` and of repeated actions."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.rules import Rules
from rulelang.passes.normalise.form import Form, flatten
from rulelang.passes.normalise.rounds import ONCE, Rounds, count_rounds

_LONGEST_ROUND = 8  # steps


def simplify_repeat(form: Form, node: n.Repeat, rounds: Rounds) -> n.Action:
    if rounds == ONCE:
        return node.body
    if rounds.most == 0:
        return form.of(n.Then(()))
    if rounds.most == 1:
        return form.of(n.Either((n.Then(()), node.body)))
    if (
        rounds.least > 0
        and not form.rules.derive(_shows_landings)
        and (travel := _as_one_travel(form, node, node.body))
    ):
        return form.of(travel)
    return node


def _shows_landings(rules: Rules) -> bool:
    """May it matter where a mover has landed on its way? A move's text tells that once the mover has captured."""
    effects = effects_of(rules)
    return rules.has_stacks or any(
        (n.Reads.MOVER in node.effects and not isinstance(node, n.Mover))
        or (isinstance(node, n.Travel | n.Every) and effects.does(node, *CAPTURE))
        for node in rules.nodes
    )


def _as_one_travel(form: Form, loop: n.Repeat, body: n.Action) -> n.Action | None:
    """Quiet travels in a row are one, if each goes on from an empty site. Each sees the board without the mover."""
    match body:
        case n.Named():
            inner = _as_one_travel(form, loop, body.body)
            return inner and replace(body, body=inner)
        case n.ByKind():
            versions = tuple(each and _as_one_travel(form, loop, each) for each in body.versions)
            return replace(body, versions=versions) if versions.count(None) == body.versions.count(None) else None
    travels = flatten(n.Either, [body])
    paths = tuple(each.path for each in travels if isinstance(each, n.Travel) and not form.has_verb(each.path))
    if len(paths) < len(travels) or form.effects.contains(body, n.Mover, n.Can, n.From):
        return None
    return n.Travel(n.RepeatPath(n.EndsIn(n.EitherPath(paths), n.Empty(), True), loop.least, loop.most))


def merge_last_rounds(form: Form, steps: list[n.Action]) -> bool:
    """`a then a*` and `a* then a` are `a+`, and `a then try chain a` is `chain a`."""
    match steps[-1]:
        case n.Else((n.Chain(body) as chain, n.Then(()))):
            row = flatten(n.Then, [body])
            if row and steps[-1 - len(row) : -1] == row:
                steps[-1 - len(row) :] = [chain]
                return True
    for loop in steps[-1 - _LONGEST_ROUND :]:
        if isinstance(loop, n.Repeat) and (rounds := count_rounds(loop)) and (more := rounds.then(ONCE)):
            row = flatten(n.Then, [loop.body])
            if row and steps[-1 - len(row) :] in ([*row, loop], [loop, *row]):
                steps[-1 - len(row) :] = flatten(n.Then, [form.of(n.Repeat(loop.body, *more.write(form)))])
                return True
    return False


# ---- One loop for all kinds


def simplify_by_kind(form: Form, node: n.ByKind) -> n.Action:
    """If each kind repeats captures in the same way, the loop goes round the whole: travels keep the kind."""
    loops = [_move_names_inside(version) for version in node.versions if version]
    if len({describe_loop(form, loop) for loop in loops}) != 1 or describe_loop(form, loops[0]) is None:
        return node
    bodies = iter(loop.body for loop in loops if isinstance(loop, n.Chain | n.Repeat))
    whole = replace(node, versions=tuple(version and next(bodies) for version in node.versions))
    return form.of(replace(cast(n.Chain | n.Repeat, loops[0]), body=whole))


def _move_names_inside(action: n.Action) -> n.Action:
    """For a loop of one round or more, on a way that has a mover."""
    if isinstance(action, n.Named) and isinstance(loop := _move_names_inside(action.body), n.Chain | n.Repeat):
        return replace(loop, body=replace(action, body=loop.body))
    return action


def describe_loop(form: Form, loop: n.Action) -> object:
    """How an action repeats travels that capture, once at least. It is None for any other action."""
    if not (isinstance(loop, n.Chain | n.Repeat) and _only_travels(loop.body) and form.effects.does(loop, *CAPTURE)):
        return None
    if isinstance(loop, n.Chain):
        return n.Chain
    rounds = count_rounds(loop)
    return rounds if rounds and rounds.least > 0 else None


def _only_travels(action: n.Node) -> bool:
    if isinstance(action, n.Named | n.ByKind | n.Either | n.Else | n.Then):
        return all(map(_only_travels, action.children()))
    return isinstance(action, n.Travel | n.Require)


def merge_loops(loops: list[n.Chain | n.Repeat]) -> n.Action | None:
    """Alternatives that `describe_loop` finds alike are one loop, if no kind has a version in two of them."""
    bodies = [loop.body for loop in loops if isinstance(loop.body, n.ByKind) and loop.body.chooses]
    by_kind = [[version for version in own if version] for own in zip(*(body.versions for body in bodies), strict=True)]
    if len(bodies) < len(loops) or any(len(own) > 1 for own in by_kind):
        return None
    return replace(loops[0], body=replace(bodies[0], versions=tuple(own[0] if own else None for own in by_kind)))
