"""Conditions, as statements. A negation is carried down to the simplest parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import assert_never

from rulelang.catalogues import N_
from rulelang.model import nodes as n
from rulelang.rulebook.clauses import Clause, join_statements
from rulelang.rulebook.nouns import EMPTY, Noun, Single, say_bare, say_many, say_one
from rulelang.rulebook.numbers import name_watched
from rulelang.rulebook.scope import Scope
from rulelang.rulebook.sets import describe_pieces, say_saved_site, say_tried

_COMPARISONS = {
    "=": N_("{left} is equal to {right}"),
    "!=": N_("{left} is not equal to {right}"),
    "<": N_("{left} is less than {right}"),
    "<=": N_("{left} is at most {right}"),
    ">": N_("{left} is greater than {right}"),
    ">=": N_("{left} is at least {right}"),
}
_AMOUNTS = {
    "=": N_("exactly {number}"),
    "<": N_("fewer than {number}"),
    "<=": N_("at most {number}"),
    ">": N_("more than {number}"),
    ">=": N_("at least {number}"),
}


def describe_condition(node: n.Value, scope: Scope, is_negated: bool) -> Clause:
    _ = scope.catalogue
    assert not isinstance(node, n.Set | n.Number)

    def affirm(text: str) -> Clause:
        return Clause(_("it is not true that ({statement})", statement=text) if is_negated else text)

    if views := scope.evaluate(node):
        return _describe_fixed([bool(holds) != is_negated for holds in views], scope)
    match node:
        case n.Let():
            return _describe_let(node, scope, is_negated)
        case n.PerPlayer():
            values = scope.split_by_player(node)
            return Clause(
                scope.say_by_player([scope.condition(each, is_negated=is_negated).flatten() for each in values])
            )
        case n.Their():
            if scope.is_duel:
                return scope.turn_round().condition(node.value, is_negated=is_negated)
            return affirm(_("({value}, for any opponent in your place)", value=scope.condition(node.value).flatten()))
        case n.Variable():
            return _say_holds(scope.letter(node.slot), scope, is_negated)
        case n.SaveIt():
            return affirm(f"{scope.condition(node.body).enclose()} {say_saved_site(node, scope)}")
        case n.If():
            then, other = (
                scope.condition(part, is_negated=is_negated).enclose() for part in (node.then, node.otherwise)
            )
            test = scope.condition(node.condition).flatten()
            return Clause(_("({then} if {test}; otherwise {other})", then=then, test=test, other=other))
        case n.Before():
            return affirm(_("({value}, before the move)", value=scope.condition(node.value).flatten()))
        case n.Not():
            return scope.condition(node.condition, is_negated=not is_negated)
        case n.And() | n.Or():
            parts = [scope.condition(part, is_negated=is_negated) for part in _list_parts(node, type(node))]
            return join_statements(parts, _, need_all=isinstance(node, n.And) != is_negated)
        case n.Some(sites=n.Let(name=name) as let) if name not in scope.draft.used_whole:
            return _describe_let(n.Let(name, n.Some(let.body)), scope, is_negated)
        case n.Some():
            return _describe_some(node.sites, scope, is_negated)
        case n.Compare():
            return _describe_comparison(node, scope, is_negated)
        case n.Stuck():
            if scope.is_theirs:
                return affirm(_("the opponent has no legal move on their turn"))
            return affirm(_("you have no legal move on your turn"))
    assert_never(node)


def _describe_fixed(views: list[bool], scope: Scope) -> Clause:
    """A condition that depends on nothing but who the reader is."""
    _ = scope.catalogue
    players = [scope.name(player) for player, holds in zip(scope.rules.players, views, strict=True) if holds]
    if all(views) or not players:
        return Clause(_("1 is 1 (always true)") if players else _("1 is 0 (never true)"))
    return Clause(_("you are {player}", player=_.join_any(players)))


def _list_parts(node: n.Value, joiner: type[n.And | n.Or]) -> Iterator[n.Value]:
    if isinstance(node, n.And | n.Or) and isinstance(node, joiner):
        for part in node.parts:
            yield from _list_parts(part, joiner)
    else:
        yield node


def _say_holds(label: str, scope: Scope, is_negated: bool) -> Clause:
    _ = scope.catalogue
    if is_negated:
        return Clause(_("the condition {name} does not hold", name=label))
    return Clause(_("the condition {name} holds", name=label))


def _describe_let(node: n.Let, scope: Scope, is_negated: bool) -> Clause:
    _ = scope.catalogue
    label = scope.define_term(node, _define_condition)
    if label is None:
        return scope.condition(node.body, is_negated=is_negated)
    holds = _say_holds(label, scope, is_negated)
    return Clause(_("{statement} for the opponent", statement=holds.text)) if scope.is_opponents(node) else holds


def _define_condition(node: n.Value, scope: Scope) -> Clause:
    _ = scope.catalogue
    clause = scope.condition(node)
    return clause._replace(text=_("this holds when {test}", test=clause.text))


# ---- Whether a set has any site


def _describe_some(sites: n.Value, scope: Scope, is_negated: bool) -> Clause:
    _ = scope.catalogue
    if event := _describe_event(sites, scope, is_negated):
        return Clause(event)
    if single := _find_single(sites, scope):
        tests = list(_list_tests(sites, single, scope, is_negated))
        if tests:
            return join_statements(tests, _, need_all=not is_negated)
    if row := _describe_row(n.unwrap_lets(sites), scope):
        return Clause(_("it is not true that ({statement})", statement=row) if is_negated else row)
    noun = scope.noun(sites)
    if not is_negated:
        return _say_has(noun, scope, lambda rest: say_one(rest, _), is_plural=False)
    if noun.owner == "own":
        return Clause(_("you have no {thing}", thing=say_bare(replace(noun, owner=""), _)))
    if noun.owner == "enemy" and scope.is_duel:
        return Clause(_("the opponent has no {thing}", thing=say_bare(replace(noun, owner=""), _)))
    return Clause(_("there is no {thing}", thing=say_bare(noun, _)))


def _describe_event(sites: n.Value, scope: Scope, is_negated: bool) -> str | None:
    """A set that asks what has happened in this move."""
    _ = scope.catalogue
    match sites:
        case n.Mover():
            return _("there is no moving piece") if is_negated else _("there is a moving piece")
        case n.Captured(kind):
            noun = describe_pieces("any", None if kind is None else (kind,), scope)
            if is_negated:
                return _("this move has captured no {piece}", piece=say_bare(noun, _))
            return _("this move has captured {piece}", piece=say_one(noun, _))
        case n.Intersection(n.Visited(), area) if place := scope.noun(area).place:
            if is_negated:
                return _("the moving piece has not stood {place} in this turn", place=place.text)
            return _("the moving piece has stood {place} in this turn", place=place.text)
    return None


def _say_has(noun: Noun, scope: Scope, say: Callable[[Noun], str], *, is_plural: bool) -> Clause:
    _ = scope.catalogue
    rest = replace(noun, owner="")
    if noun.owner == "own" and not rest.single:
        return Clause(_("you have {things}", things=say(rest)))
    if noun.owner == "enemy" and scope.is_duel and not rest.single:
        return Clause(_("the opponent has {things}", things=say(rest)))
    return Clause(_("there are {things}", things=say(noun)) if is_plural else _("there is {thing}", thing=say(noun)))


def _describe_row(sites: n.Value, scope: Scope) -> str | None:
    _ = scope.catalogue
    match sites:
        case n.Can(what=n.Join(parts=(n.Face() as face, n.RepeatPath(body=n.Step(verb=None) as step) as repeat))):
            further = scope.fixed_number(repeat.least)
            noun = scope.noun(sites.sites)
            if (
                further
                and further > 0
                and further == scope.fixed_number(repeat.most)
                and noun == scope.noun(step.sites)
            ):
                way = scope.directions(face.directions, is_for_step=True)

                def say(rest: Noun) -> str:
                    return _(
                        "{count} {things} in an unbroken line, {way}",
                        count=further + 1,
                        things=say_many(rest, _),
                        way=way,
                    )

                return _say_has(noun, scope, say, is_plural=True).text
    return None


def _find_single(sites: n.Value, scope: Scope) -> Single | None:
    """The one site that this set narrows, as in `mover in lake`."""
    match sites:
        case n.Intersection(left=whole) | n.Difference(left=whole) | n.Where(sites=whole) | n.Can(sites=whole):
            return _find_single(whole, scope)
    is_plain = isinstance(n.unwrap_lets(sites), n.Mover | n.It | n.Variable)
    return scope.noun(n.unwrap_lets(sites)).single if is_plain else None


def _list_tests(sites: n.Value, single: Single, scope: Scope, is_negated: bool) -> Iterator[Clause]:
    """All that must be true of the one site for it to be in the set."""
    _ = scope.catalogue
    match sites:
        case n.Intersection() | n.Difference():
            yield from _list_tests(sites.left, single, scope, is_negated)
            yield _say_member(single, scope.noun(sites.right), scope, isinstance(sites, n.Difference), is_negated)
        case n.Where():
            yield from _list_tests(sites.sites, single, scope, is_negated)
            yield replace(scope, it=single).condition(sites.condition, is_negated=is_negated)
        case n.Can(what=what):
            yield from _list_tests(sites.sites, single, scope, is_negated)
            if isinstance(what, n.Path):
                fields = {"space": single.space, "route": scope.route(what).enclose()}
                yield Clause(
                    _("from {space} one cannot {route}", **fields)
                    if is_negated
                    else _("from {space} one can {route}", **fields)
                )
            else:
                fields = {"piece": single.piece, "action": say_tried(what, scope)}
                yield Clause(
                    _("{piece} cannot {action}", **fields) if is_negated else _("{piece} can {action}", **fields)
                )


def _say_member(single: Single, noun: Noun, scope: Scope, is_outside: bool, is_negated: bool) -> Clause:
    _ = scope.catalogue
    if place := noun.place:
        fields = {"thing": single.name, "place": place.opposite if is_outside else place.text}
        text = _("{thing} is not {place}", **fields) if is_negated else _("{thing} is {place}", **fields)
        return Clause(text, is_compound=place.is_compound)
    is_member = is_outside == is_negated
    if noun == EMPTY:
        return Clause(
            _("{space} is empty", space=single.space) if is_member else _("{space} is not empty", space=single.space)
        )
    if noun.is_pieces and not single.is_piece:
        fields = {"space": single.space, "piece": say_one(noun, _)}
        return Clause(
            _("{space} holds {piece}", **fields) if is_member else _("{space} does not hold {piece}", **fields)
        )
    fields = {"thing": single.piece if noun.is_pieces else single.space, "other": say_one(noun, _)}
    text = _("{thing} is {other}", **fields) if is_member else _("{thing} is not {other}", **fields)
    return Clause(text, is_compound=bool(noun.choices))


# ---- Comparisons


def _describe_comparison(node: n.Compare, scope: Scope, is_negated: bool) -> Clause:
    _ = scope.catalogue
    rules = scope.rules
    left = n.unwrap_lets(node.left)
    if isinstance(left, n.Since) and (fact := rules.watches[left.watch].bit_length() - 1 - len(rules.moves)) >= 0:
        return scope.condition(rules.facts[fact], is_negated=is_negated)
    operator = n.NEGATED[node.operator] if is_negated else node.operator
    number = scope.fixed_number(node.right)
    is_amount = number is not None and number > 0 and operator in _AMOUNTS
    if is_amount and (clause := _describe_amount(node.left, _(_AMOUNTS[operator], number=number), number == 1, scope)):
        return clause
    return Clause(
        _(_COMPARISONS[operator], left=scope.number(node.left).enclose(), right=scope.number(node.right).enclose())
    )


def _describe_amount(node: n.Value, amount: str, is_one: bool, scope: Scope) -> Clause | None:
    """A plainer way to compare some numbers with a fixed amount, such as `at least 3`."""
    _ = scope.catalogue
    if isinstance(node, n.Count):
        return _say_has(
            scope.noun(node.sites),
            scope,
            lambda rest: f"{amount} {say_bare(rest, _, is_plural=not is_one)}",
            is_plural=not is_one,
        )
    if is_one:
        return None
    match node:
        case n.Occurrences():
            return Clause(
                _("the same position, with the same player to move, has arisen {amount} times", amount=amount)
            )
        case n.PieceOccurrences():
            return Clause(_("the pieces have stood like this {amount} times", amount=amount))
        case n.Quiet():
            return Clause(_("{amount} moves in a row have captured nothing", amount=amount))
        case n.Since():
            return Clause(
                _("{amount} moves in a row have not used {moves}", amount=amount, moves=name_watched(node, scope))
            )
        case n.MoveCount():
            return Clause(_("{amount} moves have been made", amount=amount))
    return None
