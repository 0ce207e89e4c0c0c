"""The rewrites that hold only while a way has no mover: at the start of a turn, and after a `release`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rulelang.model import nodes as n
from rulelang.passes.dependences import MOVER, Dependences
from rulelang.passes.normalise import choosing, placements, sets
from rulelang.passes.normalise.form import Form, map_children, split_off_guards

# Each part of these starts from the way that the whole is given.
_BEGIN_WITH_PARTS = (n.Named, n.Either, n.Else, n.Most, n.With, n.TheirAction, n.Choose, n.ChooseNumber)


def simplify_turn(form: Form, turn: n.Action) -> n.Action:
    """The turn is normal already."""
    if form.effects.does(turn, n.Choose, n.ChooseNumber):
        turn = _rewrite(form, turn, _simplify_choose)
    if form.effects.does(turn, n.Place):
        turn = _rewrite(form, turn, placements.narrow_placement)
    return _rewrite(form, turn, _choose_by_kind) if form.effects.does(turn, n.By) else turn


def _rewrite(form: Form, turn: n.Action, step: Callable[[Form, n.Action], n.Action | None]) -> n.Action:
    """Try a rewrite on each part that starts without a mover, the inner ones first."""

    @cache
    def visit(action: n.Action) -> n.Action:
        if isinstance(action, n.Then):
            steps = []
            has_no_mover = True
            for part in action.parts:
                steps.append(visit(part) if has_no_mover else part)
                has_no_mover &= not form.effects.does(part, n.Does.PICK_MOVER)
                has_no_mover |= isinstance(part, n.Release)
            action = form.of(n.Then(tuple(steps), span=action.span))
        elif isinstance(action, _BEGIN_WITH_PARTS):
            action = form.of(map_children(action, lambda part: visit(part) if isinstance(part, n.Action) else part))
        simpler = step(form, action)
        return form.of(replace(simpler, span=action.span)) if simpler else action

    return visit(turn)


def _simplify_choose(form: Form, action: n.Action) -> n.Action | None:
    """The piece of a `by` stays the mover, so what follows may be inside it. So may guards that ask nothing of it."""
    if not isinstance(action, n.Choose | n.ChooseNumber):
        return None
    reads = form.rules.derive(Dependences).reads
    guards, steps = split_off_guards(action.body)
    if steps and isinstance(by := steps[0], n.By) and not any(reads(guard.condition) & MOVER for guard in guards):
        inside = n.Then((*guards, by.action, *steps[1:]))
        if choosing.may_choose_piece_first(form, action, by.sites):
            return n.By(replace(action, body=inside), by.sites)
        action = replace(action, body=form.of(n.By(inside, by.sites)))
    if isinstance(action, n.Choose) and action.sort == "sites":
        return choosing.merge_with_first_step(form, action, has_no_mover=True)
    return None


def _choose_by_kind(form: Form, action: n.Action) -> n.Action | None:
    """`a by own Man` is a move that is declared in `Man`. A `by own` stays if that would copy `a` for several kinds."""
    if not isinstance(action, n.By):
        return None
    product = sets.factorise(form, action.sites)
    if (own := form.of(n.Own())) not in product.inside:
        return None
    product.inside.remove(own)
    owned = {index for index, kind in enumerate(form.rules.kinds) if not kind.neutral}
    match sets.build(form, product):
        case n.OfKind(kind) if kind in owned:
            kinds = {kind}
        case n.SiteSet(form.rules.board.sites) if len(owned) == 1:
            kinds = owned
        case _:
            return None
    return n.ByKind("", tuple(action.action if kind in kinds else None for kind in range(len(form.rules.kinds))))
