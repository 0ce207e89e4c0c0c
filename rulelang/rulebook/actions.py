"""Actions, as instructions to the player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from rulelang.model import nodes as n
from rulelang.model.nodes import Does
from rulelang.rulebook import edits
from rulelang.rulebook.clauses import Clause, add_remark, introduce, join_choices, join_preferences, join_steps, repeat
from rulelang.rulebook.named import describe_call, label_move, say_value
from rulelang.rulebook.nouns import say_every, say_one
from rulelang.rulebook.paths import describe_every, say_times, say_verb
from rulelang.rulebook.scope import Note, Scope
from rulelang.rulebook.sets import describe_pieces


def describe_action(node: n.Action, scope: Scope) -> Clause:
    _ = scope.catalogue
    match node:
        case n.Named() | n.ByKind():
            return describe_call(node, scope)
        case n.Travel():
            return scope.route(node.path)
        case n.Then():
            return _describe_steps(list(_list_steps(node, scope)), scope)
        case n.Either():
            return _describe_choice(node, scope)
        case n.Else(parts=(attempt, n.Then(parts=()))):
            is_play = scope.draft.effects.does(attempt, Does.MOVE_PIECE, Does.TAKE, Does.REMOVE, Does.CHOOSE)
            opening = _("if it is possible (and then it is compulsory)") if is_play else _("if it is possible")
            return introduce(opening, scope.action(attempt))
        case n.Else(parts=(n.Require(condition), other)):
            return introduce(_("unless {test}", test=scope.condition(condition).flatten()), scope.action(other))
        case n.Else():
            return join_preferences([scope.action(part) for part in node.parts], _)
        case n.Chain() | n.Repeat():
            return _describe_repetition(node, scope)
        case n.Most():
            return _describe_most(node, scope)
        case n.Choose() | n.ChooseNumber() | n.With() | n.Each():
            return edits.describe_sowing(node, scope) or _describe_naming(node, scope)
        case n.While():
            test = scope.condition(node.condition).flatten()
            return introduce(_("for as long as {test}", test=test), scope.action(node.body))
        case n.TheirAction():
            return introduce(_("playing as the opponent, but choosing yourself"), scope.action(node.action))
        case n.Release():
            return Clause(_("let go of the moving piece, so that any piece may be used next"))
        case n.Keep():
            return Clause(_("add the pieces just captured (at least one) to your reserve"))
        case n.Put():
            return edits.describe_put(node, scope)
        case n.PutUnder():
            return Clause(_("put the pieces just captured (at least one) under the moving piece's stack"))
        case n.Carry(number=n.Height(n.Mover(), "any", None)):
            return Clause(_("pick up the moving piece's whole stack, to move as one"))
        case n.Carry():
            number = scope.number(node.number).enclose()
            return Clause(
                _("pick up as many pieces as {number} from the top of the moving stack, to move as one", number=number)
            )
        case n.Raise():
            piece = say_one(describe_pieces(node.owner, node.kinds, scope), _)
            return Clause(
                _(
                    "bring {piece} to the top of the stack of {thing}",
                    piece=piece,
                    thing=say_one(scope.noun(node.sites), _),
                )
            )
        case n.Require():
            demand = scope.condition(node.condition)
            return demand._replace(text=_("check that {test}", test=demand.text))
        case n.Every():
            return describe_every(node, scope)
        case n.OnOne():
            return Clause(say_verb(node.verb, say_one(scope.noun(node.sites).as_pieces(), _), node.top, scope))
        case n.OnEvery():
            noun = scope.noun(node.sites).as_pieces()
            text = say_verb(node.verb, say_every(noun, _), node.top, scope)
            return Clause(text if noun.single else _("{action} (at least one)", action=text))
        case n.Place():
            return edits.describe_placing([node], scope, is_from_reserve=False)
        case n.Go():
            target = edits.say_landing(node, scope)
            if node.onto:
                return Clause(_("move the piece directly to {target}", target=target))
            return Clause(_("move the piece directly to another space: {target}", target=target))
        case n.Become():
            kinds = describe_pieces("any", node.kinds, scope)
            return Clause(_("turn the moving piece into {piece}", piece=say_one(kinds, _)))
        case n.By():
            piece = say_one(scope.noun(node.sites).as_pieces(), _)
            return introduce(_("using {piece} as the moving piece", piece=piece), scope.action(node.action))
        case n.SetMark():
            return edits.describe_marking(node, scope)
        case n.SetCounter():
            return edits.describe_counting(node, scope)
        case n.Pass():
            return Clause(_.pgettext("action", "pass"))
        case n.Again():
            return Clause(_("take another turn after this one"))
    assert_never(node)


def _list_steps(node: n.Action, scope: Scope) -> Iterator[n.Action]:
    if isinstance(node, n.Then) and not edits.is_idiom(node, scope):
        for part in node.parts:
            yield from _list_steps(part, scope)
    else:
        yield node


def _describe_steps(steps: Sequence[n.Action], scope: Scope) -> Clause:
    _ = scope.catalogue
    if not steps:
        return Clause(_("do nothing"))
    if len(steps) > 1 and isinstance(steps[0], n.Require):
        test = scope.condition(steps[0].condition)
        if not test.details:
            return introduce(_("only if {test}", test=test.text), _describe_steps(steps[1:], scope))
    return join_steps([edits.describe_idiom(step, scope) or scope.action(step) for step in steps], _)


def _describe_choice(node: n.Either, scope: Scope) -> Clause:
    _ = scope.catalogue
    if placing := edits.describe_idiom(node, scope):
        return placing
    labels = [label_move(part, scope) for part in node.parts]
    if all(labels):
        return Clause(_("make the move {name}", name=_.join_any(filter(None, labels))))
    return join_choices([scope.action(part) for part in node.parts], _)


def _describe_repetition(node: n.Chain | n.Repeat, scope: Scope) -> Clause:
    _ = scope.catalogue
    body = scope.action(node.body)
    effects = scope.draft.effects
    is_one_piece = effects.does(node, Does.MOVE_PIECE) and not effects.does(node, Does.RELEASE, n.Place, n.By)
    if isinstance(node, n.Chain):
        if is_one_piece:
            rule = _("you must repeat this with the same piece for as long as you can")
        else:
            rule = _("you must repeat this for as long as you can")
    elif (scope.fixed_number(node.least), node.most) == (1, None):
        if is_one_piece:
            rule = _("you may repeat this with the same piece, and stop when you like")
        else:
            rule = _("you may repeat this, and stop when you like")
    elif (scope.fixed_number(node.least), scope.fixed_number(node.most)) == (0, 1):
        return introduce(_("if you wish"), body)
    else:
        return repeat(body, say_times(node.least, node.most, scope), _)
    return add_remark(body, rule, _)


def _describe_most(node: n.Most, scope: Scope) -> Clause:
    _ = scope.catalogue
    first, *later = node.keys
    if isinstance(first, n.Taken):
        remarks = [_("of all the ways to do so, you must choose one that captures the most pieces")]
    else:
        number = scope.number(first).enclose()
        remarks = [_("of all the ways to do so, you must choose one for which {number} is greatest", number=number)]
    remarks += [_("in a tie, one for which {number} is greatest", number=scope.number(key).enclose()) for key in later]
    body = scope.action(node.body)
    is_remarked = isinstance(node.body, n.Chain | n.Repeat | n.Most)
    return add_remark(body._replace(is_compound=body.is_compound or is_remarked), "; ".join(remarks), _)


def _describe_naming(node: n.Choose | n.ChooseNumber | n.With | n.Each, scope: Scope) -> Clause:
    _ = scope.catalogue
    steps = []
    rest: n.Action = node
    while isinstance(rest, n.Choose | n.ChooseNumber | n.With) and not edits.describe_sowing(rest, scope):
        steps.append(Clause(_say_naming(rest, scope)))
        is_single = isinstance(rest, n.Choose) or (isinstance(rest, n.With) and isinstance(rest.value, n.Mover))
        scope = replace(scope, singles=scope.singles | {rest.slot} if is_single else scope.singles - {rest.slot})
        rest = rest.body
    if isinstance(node, n.Each):
        scope.note(Note.ORDER)
        opening = _(
            "for {things} in order, calling its space {letter} and skipping it if this is impossible",
            things=say_every(scope.noun(node.sites), _),
            letter=scope.letter(node.slot),
        )
        return introduce(opening, replace(scope, singles=scope.singles | {node.slot}).action(node.body))
    later = [edits.describe_idiom(step, scope) or scope.action(step) for step in _list_steps(rest, scope)]
    return join_steps([*steps, *later], _)


def _say_naming(node: n.Choose | n.ChooseNumber | n.With, scope: Scope) -> str:
    _ = scope.catalogue
    letter = scope.letter(node.slot)
    if isinstance(node, n.With):
        return _("note down {value} as {letter}", value=say_value(node.value, scope), letter=letter)
    if isinstance(node, n.ChooseNumber):
        least, most = (scope.number(bound).enclose() for bound in (node.least, node.most))
        return _("choose a number {letter} from {least} to {most}", letter=letter, least=least, most=most)
    if node.sort == "directions":
        return _("choose a direction {letter} ({way})", letter=letter, way=scope.directions(node.choices))
    return _("choose {thing} and call its place {letter}", thing=say_one(scope.noun(node.choices), _), letter=letter)
