"""Numbers, as noun phrases. One that is worked out from others is a compound."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from rulelang.catalogues import N_
from rulelang.model import nodes as n
from rulelang.model.sites import members
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.nouns import say_every, say_many, say_one
from rulelang.rulebook.scope import Note, Scope
from rulelang.rulebook.sets import describe_pieces, name_member, say_saved_site

_OPERATIONS = {
    "+": N_("{left} plus {right}"),
    "-": N_("{left} minus {right}"),
    "*": N_("{left} times {right}"),
    "/": N_("{left} divided by {right}, rounded down"),
    "mod": N_("the remainder when {left} is divided by {right}"),
    "min": N_("the smaller of {left} and {right}"),
    "max": N_("the larger of {left} and {right}"),
}
_TOTALS = {
    "+": N_("the sum, over {things}, of {number}"),
    "min": N_("the smallest value, over {things}, of {number}"),
    "max": N_("the largest value, over {things}, of {number}"),
}


def describe_number(node: n.Value, scope: Scope) -> Clause:
    _ = scope.catalogue
    if views := scope.evaluate(node):
        return Clause(scope.say_by_player([str(value) for value in views]))
    assert not isinstance(node, n.Set | n.Condition)
    match node:
        case n.Let():
            return _describe_let(node, scope)
        case n.PerPlayer():
            return Clause(scope.say_by_player([scope.number(each).flatten() for each in scope.split_by_player(node)]))
        case n.Their():
            if scope.is_duel:
                return scope.turn_round().number(node.value)
            number = scope.number(node.value).enclose()
            return Clause(_("the most that any opponent in your place has for {number}", number=number))
        case n.Variable():
            return Clause(scope.letter(node.slot))
        case n.SaveIt():
            return Clause(f"{scope.number(node.body).enclose()} {say_saved_site(node, scope)}")
        case n.If():
            return _describe_cases(node, scope)
        case n.Before():
            return Clause(_("({value}, before the move)", value=scope.number(node.value).flatten()))
        case n.Integer():
            return Clause(str(node.number))
        case n.Count():
            return Clause(_("the number of {things}", things=say_many(scope.noun(node.sites), _)))
        case n.Counter():
            return Clause(name_counter(node.counter, scope))
        case n.Attribute():
            scope.draft.attributes[node.name] = node.values
            piece = say_one(scope.noun(node.subject).as_pieces(), _)
            return Clause(_("the {name} of {piece}", name=scope.quote_name(node.name), piece=piece))
        case n.Arithmetic() | n.Calculation():
            return _describe_operation(node, scope)
        case n.Total():
            noun = scope.noun(node.sites)
            number = replace(scope, it=name_member(noun, scope)).number(node.number).enclose()
            return Clause(_(_TOTALS[node.operator], things=say_every(noun, _), number=number), is_compound=True)
        case n.Coordinate():
            return _describe_coordinate(node, scope)
        case n.Distance():
            start, end = (say_one(scope.noun(part), _) for part in (node.start, node.end))
            return Clause(
                _("the distance (in fewest steps, over anything) from {start} to {end}", start=start, end=end)
            )
        case n.Height():
            pieces = say_many(describe_pieces(node.owner, node.kinds, scope), _)
            noun = scope.noun(node.sites)
            if single := noun.single:
                return Clause(_("the number of {pieces} stacked on {space}", pieces=pieces, space=single.space))
            if noun.place:
                return Clause(_("the total number of {pieces} stacked {place}", pieces=pieces, place=noun.place.text))
            things = say_every(noun, _)
            return Clause(_("the total number of {pieces} in the stacks of {things}", pieces=pieces, things=things))
        case n.Carried():
            return Clause(_("the number of pieces that are being carried"))
        case n.Die():
            if len(scope.rules.die_names) == 1:
                return Clause(_("the number thrown"))
            return Clause(_("the number on the die {name}", name=scope.quote_name(scope.rules.die_names[node.die])))
        case n.Taken():
            return Clause(_("the number of pieces captured in this move"))
        case n.Occurrences():
            return Clause(_("the number of times that this position has arisen"))
        case n.PieceOccurrences():
            return Clause(_("the number of times that the pieces have stood like this"))
        case n.Quiet():
            return Clause(_("the number of moves since the last capture"))
        case n.MoveCount():
            return Clause(_("the number of moves made in the game"))
        case n.Since():
            return Clause(_("the number of moves since the last use of {moves}", moves=name_watched(node, scope)))
    assert_never(node)


def name_counter(index: int, scope: Scope) -> str:
    _ = scope.catalogue
    counter = scope.rules.counters[index]
    if counter.reserve is not None:
        return _count_reserve([counter.reserve], scope)
    name = scope.quote_name(counter.name)
    if counter.shared:
        return _("the counter {name}", name=name)
    return _("the opponent's counter {name}", name=name) if scope.is_theirs else _("your counter {name}", name=name)


def name_watched(node: n.Since, scope: Scope) -> str:
    """The moves that a `since` watches. Each has its piece, unless all the pieces that have it are watched."""
    _ = scope.catalogue
    moves = scope.rules.moves
    watched = [moves[index] for index in members(scope.rules.watches[node.watch])]
    texts = []
    for move in watched:
        text = scope.quote_name(move.name)
        if move.kind is not None and any(other.name == move.name and other not in watched for other in moves):
            text += f" ({scope.kind_name(move.kind)})"
        texts.append(text)
    return _.join_any(dict.fromkeys(texts))


def _count_reserve(kinds: list[int], scope: Scope) -> str:
    _ = scope.catalogue
    is_all = len(kinds) > 1 and sorted(kinds) == sorted(scope.rules.reserves)
    pieces = say_many(describe_pieces("any", None if is_all else tuple(kinds), scope), _)
    if scope.is_theirs:
        return _("the number of {pieces} in the opponent's reserve", pieces=pieces)
    return _("the number of {pieces} in your reserve", pieces=pieces)


def _describe_let(node: n.Let, scope: Scope) -> Clause:
    _ = scope.catalogue
    if node.name == "groups" and node.name not in scope.draft.lets:
        match node.body:
            case n.Count(sites=n.Where(sites=within)) if node.body.span == node.span:
                scope.note(Note.GROUP)
                return Clause(_("the number of separate groups of {things}", things=say_many(scope.noun(within), _)))
    label = scope.define_term(node, describe_number)
    if label is None:
        return scope.number(node.body)
    if scope.is_opponents(node):
        return Clause(_("the opponent's number {name}", name=label))
    is_personal = n.Reads.VIEW in scope.draft.effects.reads(node)
    return Clause(_("your number {name}", name=label) if is_personal else _("the number {name}", name=label))


def _describe_cases(node: n.If, scope: Scope) -> Clause:
    """A row of `if`s is one list of cases."""
    _ = scope.catalogue
    cases = []
    rest: n.Value = node
    while isinstance(rest, n.If):
        test = scope.condition(rest.condition).flatten()
        cases.append(_("{value} if {test}", value=scope.number(rest.then).enclose(), test=test))
        rest = rest.otherwise
    first, *later = [*cases, scope.number(rest).enclose()]
    return Clause("; ".join([first, *(_("otherwise {value}", value=case) for case in later)]), is_compound=True)


def _describe_operation(node: n.Arithmetic | n.Calculation, scope: Scope) -> Clause:
    _ = scope.catalogue
    match node:
        case n.Calculation("max", number, n.Arithmetic("-", n.Integer(0), negated)) if number is negated:
            return Clause(_("{number} without its sign", number=scope.number(number).enclose()), is_compound=True)
    if kinds := _list_reserves(node, scope):
        return Clause(_count_reserve(kinds, scope))
    left = scope.number(node.left)
    is_in_row = isinstance(node, n.Arithmetic) and isinstance(node.left, n.Arithmetic)
    first = left.flatten() if is_in_row else left.enclose()
    return Clause(_(_OPERATIONS[node.operator], left=first, right=scope.number(node.right).enclose()), is_compound=True)


def _list_reserves(node: n.Value, scope: Scope) -> list[int]:
    """The kinds, if this only adds up the reserves of different ones."""
    if isinstance(node, n.Counter):
        kind = scope.rules.counters[node.counter].reserve
        return [] if kind is None else [kind]
    if isinstance(node, n.Arithmetic) and node.operator == "+":
        left, right = (_list_reserves(part, scope) for part in (node.left, node.right))
        return left + right if left and right and set(left).isdisjoint(right) else []
    return []


def _describe_coordinate(node: n.Coordinate, scope: Scope) -> Clause:
    _ = scope.catalogue
    scope.note(Note.COORDINATES)
    noun = scope.noun(node.sites)
    thing = noun.single.name if noun.single else say_one(scope.noun(n.Extreme("first", node.sites)), _)
    if node.axis == "file":
        return Clause(_("the column number of {thing}", thing=thing))
    return Clause(_("the row number of {thing}", thing=thing))
