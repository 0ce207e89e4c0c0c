"""The normal form of `choose`: it is round as little as can be, and gone if an action can choose in its stead."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import get_args

from rulelang.model import nodes as n
from rulelang.passes.dependences import CAPTURES, MOVER, PIECES, Dependences
from rulelang.passes.normalise import sets, variables
from rulelang.passes.normalise.form import Form, flatten, split_off_guards

_LARGEST_FOR_ROUTES = 200  # nodes of all the cases together


def simplify_choose(form: Form, node: n.Choose | n.ChooseNumber) -> n.Action:
    if narrower := _move_inwards(form, node):
        return form.of(narrower)
    if isinstance(node, n.Choose) and node.sort == "sites":
        simpler = _filter_choices(form, node) or merge_with_first_step(form, node, has_no_mover=False)
        simpler = simpler or _choose_later(form, node) or _choose_in_each_alternative(form, node)
        simpler = simpler or _write_out(form, node)
        return form.of(simpler) if simpler else node
    if isinstance(node, n.ChooseNumber) and (travel := _merge_with_repetition(form, node)):
        return form.of(travel)
    cases = variables.list_cases(form, node)
    if not cases:
        return node
    merged = form.of(n.Either(tuple(cases)))
    gives_routes = isinstance(node, n.Choose) and _begins_with_travel(form, node.body)
    return merged if form.size(merged) <= max(form.size(node), _LARGEST_FOR_ROUTES * gives_routes) else node


def _begins_with_travel(form: Form, action: n.Action) -> bool:
    """Is the first step a plain travel, which a fixed direction gives routes? No later loop is to be copied."""
    if form.effects.does(action, n.While, n.Each, n.Most):
        return False
    match action:
        case n.Named(body=first) | n.Chain(first) | n.Repeat(first) | n.By(first) | n.Then((first, *_)):
            return _begins_with_travel(form, first)
        case n.ByKind():
            return all(_begins_with_travel(form, version) for version in action.versions if version)
    return isinstance(action, n.Travel) and not form.is_costly(action)


def _move_inwards(form: Form, node: n.Choose | n.ChooseNumber) -> n.Action | None:
    """What does not read the variable can stand outside: a name, guards, later steps and the choice of a piece."""

    def reads_variable(part: n.Node) -> bool:
        return node.slot in form.effects.variables(part)

    guards, steps = split_off_guards(node.body)
    before = [guard for guard in guards if not reads_variable(guard)]
    after: list[n.Action] = []
    while steps and not reads_variable(steps[-1]):
        after.insert(0, steps.pop())
    if before or after:
        inside = n.Then((*(guard for guard in guards if guard not in before), *steps))
        return n.Then((*before, replace(node, body=inside), *after))
    match node.body:
        case n.Then(()) if isinstance(node, n.ChooseNumber):
            return n.Require(n.Compare("<=", node.least, node.most))
        case n.Then(()) if isinstance(node, n.Choose) and node.sort == "sites":
            return n.Require(n.Some(node.choices))
        case n.Named(body=body) as named:
            return replace(named, body=replace(node, body=body))
        case n.By(action, sites) if may_choose_piece_first(form, node, sites):
            return n.By(replace(node, body=action), sites)
    return None


def may_choose_piece_first(form: Form, node: n.Choose | n.ChooseNumber, pieces: n.Value) -> bool:
    reads = form.rules.derive(Dependences).reads
    asks_mover = any(reads(value) & MOVER for value in node.children() if isinstance(value, n.Value))
    return not asks_mover and node.slot not in form.effects.variables(pieces)


def _merge_with_repetition(form: Form, node: n.ChooseNumber) -> n.Action | None:
    """`choose n in 1..k: d -> empty{n}` is `d -> empty{1..k}`, if the bounds are the same while the mover travels."""
    if not isinstance(node.body, n.Travel):
        return None
    parts = flatten(n.Join, [node.body.path])
    loop, *others = [part for part in parts if node.slot in form.effects.variables(part)]
    if others or not isinstance(loop, n.RepeatPath) or node.slot in form.effects.variables(loop.body):
        return None
    reads = form.rules.derive(Dependences).reads
    if loop.least is not loop.most or (reads(node.least) | reads(node.most)) & (PIECES | MOVER | CAPTURES):
        return None
    match loop.least:
        case n.Variable():
            merged = n.RepeatPath(loop.body, node.least, node.most)
        case n.Arithmetic(_, n.Variable(), n.Integer()) as count:
            merged = n.RepeatPath(loop.body, replace(count, left=node.least), replace(count, left=node.most))
        case _:
            return None
    return n.Travel(n.Join(tuple(merged if part is loop else part for part in parts)))


def _filter_choices(form: Form, node: n.Choose) -> n.Action | None:
    """`choose s in X: require s in Y then a` is `choose s in X in Y: a`, for a guard that a set can say."""
    guards, steps = split_off_guards(node.body)
    for guard in guards:
        if form.reads(guard, n.Reads.IT):
            continue
        if condition := variables.substitute(form, guard.condition, node.slot, form.of(n.It())):
            passing = form.of(n.Where(n.SiteSet(form.rules.board.sites), condition))
            if not form.effects.contains(passing, n.Where, *get_args(n.Action)):
                body = n.Then((*(other for other in guards if other is not guard), *steps))
                return replace(node, choices=n.Intersection(node.choices, passing), body=body)
    return None


def merge_with_first_step(form: Form, node: n.Choose, *, has_no_mover: bool) -> n.Action | None:
    """`choose s in X: place Man on s` is `place Man on X`. Later steps may read the variable where it is `mover`.

    After another mover, `by` writes its piece into the move only if there was a choice, so it must have had none.
    """
    first, *rest = flatten(n.Then, [node.body]) or [node.body]
    if not isinstance(first, n.Place | n.Go | n.OnOne | n.By) or (isinstance(first, n.By) and not has_no_mover):
        return None
    product = sets.factorise(form, first.sites)
    product.inside = [each for each in product.inside if not (isinstance(each, n.Variable) and each.slot == node.slot)]
    others = sets.build(form, product)
    if node.slot in form.effects.variables(others) or node.slot not in form.effects.variables(first.sites):
        return None
    sites = n.Intersection(node.choices, others)
    following: n.Action | None = form.of(n.Then((first.action, *rest) if isinstance(first, n.By) else tuple(rest)))
    if following and node.slot in form.effects.variables(following):
        gives_mover = isinstance(first, n.Go | n.By) or (isinstance(first, n.Place) and has_no_mover)
        following = variables.substitute(form, following, node.slot, form.of(n.Mover())) if gives_mover else None
    if following is None:
        return None
    return n.By(following, sites) if isinstance(first, n.By) else n.Then((replace(first, sites=sites), following))


def _choose_later(form: Form, node: n.Choose) -> n.Action | None:
    """The choice can wait for the step that reads it, if the steps before leave its members as they are.

    A placement takes only empty sites, and other placements before it make no site empty.
    """
    steps = flatten(n.Then, [node.body])
    index = next(index for index, step in enumerate(steps) if node.slot in form.effects.variables(step))
    before, step = n.Then(tuple(steps[:index])), steps[index]
    product = sets.factorise(form, node.choices)
    only_places = all(isinstance(each, n.Place) for each in before.parts)
    if isinstance(step, n.Place) and not step.onto and only_places:
        product.inside = [each for each in product.inside if not isinstance(each, n.Empty)]
    choices = sets.build(form, product)
    dependences = form.rules.derive(Dependences)
    if not index or form.is_costly(choices) or dependences.reads(choices) & dependences.writes(before):
        return None
    later = form.keep(replace(node, choices=choices, body=form.of(n.Then(tuple(steps[index:])))))
    merged = merge_with_first_step(form, later, has_no_mover=False)
    return merged and n.Then((before, merged))


def _choose_in_each_alternative(form: Form, node: n.Choose) -> n.Action | None:
    """That is worth the copies if each alternative can then choose by itself."""
    if not isinstance(node.body, n.Either) or form.is_costly(node.choices) or form.effects.does(node.body, n.Choose):
        return None
    alternatives = form.of(n.Either(tuple(replace(node, body=part) for part in node.body.parts)))
    return None if form.effects.does(alternatives, n.Choose) else alternatives


def _write_out(form: Form, node: n.Choose) -> n.Action | None:
    if form.effects.does(node.body, n.Choose):  # which would try its own cases again within each of these
        return None
    put_in = partial(variables.substitute, form, node.body, node.slot)
    cases = variables.list_plain_cases(form, node.body, node.choices, put_in)
    return n.Either(tuple(cases.values())) if cases else None
