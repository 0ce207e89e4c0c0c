"""Sets of sites, as noun phrases."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from rulelang.model import nodes as n
from rulelang.model.players import NEUTRAL
from rulelang.model.sites import Kind
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.nouns import (
    EMPTY,
    PIECE,
    SPACE,
    Noun,
    Qualifier,
    Single,
    intersect,
    locate,
    point_at,
    qualify_choices,
    say_every,
    say_many,
    say_one,
    subtract,
    unite,
)
from rulelang.rulebook.places import describe_fixed_sites, list_sites
from rulelang.rulebook.scope import Definition, Note, Scope


def describe_set(node: n.Value, scope: Scope) -> Noun:
    _ = scope.catalogue
    assert not isinstance(node, n.Number | n.Condition | n.DirectionSet | n.Relative)
    match node:
        case n.Let():
            return _describe_let(node, scope)
        case n.SiteSet():
            return describe_fixed_sites((node.sites,), scope)
        case n.PerPlayer():
            if views := scope.evaluate(node):
                return describe_fixed_sites(views, scope)
            texts = [say_many(scope.noun(value), _) for value in scope.split_by_player(node)]
            return _among(scope.say_by_player(texts), scope)
        case n.Their():
            return scope.turn_round().noun(node.value) if scope.is_duel else _describe_for_opponents(node, scope)
        case n.Variable():
            letter = scope.letter(node.slot)
            if node.slot in scope.singles or node.slot < 0:
                return point_at(Single(letter, _("the piece on {space}", space=letter)), _)
            return locate(_("in the set {name}", name=letter), _("outside the set {name}", name=letter))
        case n.SaveIt():
            return scope.noun(node.body).qualify(Qualifier(say_saved_site(node, scope)))
        case n.If():
            then, other = (say_many(scope.noun(value), _) for value in (node.then, node.otherwise))
            test = scope.condition(node.condition).flatten()
            return _among(_("({then} if {test}; otherwise {other})", then=then, test=test, other=other), scope)
        case n.Before():
            return _among(_("({value}, before the move)", value=say_many(scope.noun(node.value), _)), scope)
        case n.Union():
            return unite([scope.noun(part) for part in node.parts], _)
        case n.Intersection():
            return intersect(scope.noun(node.left), scope.noun(node.right), _)
        case n.Difference():
            return subtract(scope.noun(node.left), scope.noun(node.right), _)
        case n.Own() | n.Enemy():
            return describe_pieces("own" if isinstance(node, n.Own) else "enemy", None, scope)
        case n.OwnedBy():
            return describe_pieces(node.player, None, scope)
        case n.OfKind():
            return describe_pieces("any", (node.kind,), scope)
        case n.Marked():
            mark = scope.rules.marks[node.mark]
            name = scope.quote_name(mark.name)
            marked = locate(_("marked {name}", name=name), _("not marked {name}", name=name))
            return replace(marked, holds_pieces=not mark.on_sites)
        case n.Empty():
            return EMPTY
        case n.Mover():
            return point_at(Single(_("the moving piece's space"), _("the moving piece"), is_piece=True), _)
        case n.Visited():
            return locate(
                _("among the spaces where the moving piece has stood in this turn"),
                _("outside the spaces where the moving piece has stood in this turn"),
            )
        case n.It():
            return point_at(scope.it or name_member(SPACE, scope), _)
        case n.Captured():
            victim = say_one(describe_pieces("any", None if node.kind is None else (node.kind,), scope), _)
            return SPACE.qualify(Qualifier(_("where this move has captured {piece}", piece=victim)))
        case n.Where():
            noun = scope.noun(node.sites)
            test = replace(scope, it=name_member(noun, scope)).condition(node.condition).flatten()
            plural = _("(each one if {test})", test=test)
            return noun.qualify(Qualifier(_("(if {test})", test=test), plural=plural, test=test))
        case n.Can():
            return _describe_can(node, scope)
        case n.From():
            return _describe_from(node, scope)
        case n.Extreme():
            scope.note(Note.ORDER)
            things = say_many(scope.noun(node.sites), _)
            if node.end == "first":
                space = _("the first space (among {things})", things=things)
            else:
                space = _("the last space (among {things})", things=things)
            return point_at(Single(space, _("the piece on {space}", space=space)), _)
    assert_never(node)


def describe_pieces(owner: n.Whose, kinds: tuple[Kind, ...] | None, scope: Scope) -> Noun:
    _ = scope.catalogue
    noun = Noun("piece", kinds=tuple(map(scope.kind_name, kinds or ())))
    if owner == "any":
        return noun
    if isinstance(owner, str):
        return replace(noun, owner="own" if (owner == "own") != scope.is_theirs else "enemy")
    if owner == NEUTRAL:
        return replace(noun, owner="neutral")
    return noun.qualify(Qualifier(_("belonging to {player}", player=scope.name(scope.rules.players[owner]))))


def name_member(noun: Noun, scope: Scope) -> Single:
    """What to call `it`, when that is each member of this set."""
    _ = scope.catalogue
    if single := noun.single:
        return single
    if noun.is_pieces:
        return Single(_("that piece's space"), _("that piece"), is_piece=True)
    return Single(_("that space"), _("the piece on that space"))


def say_saved_site(node: n.SaveIt, scope: Scope) -> str:
    _ = scope.catalogue
    return _("(where {letter} is {value})", letter=scope.letter(node.slot), value=say_one(scope.noun(node.site), _))


def say_tried(action: n.Action, scope: Scope) -> str:
    """An action that `can` or `from` tries."""
    _ = scope.catalogue
    text = replace(scope, is_theirs=False).action(action).enclose()
    return _("{action}, playing as the opponent", action=text) if scope.is_opponents(action) else text


def _among(things: str, scope: Scope) -> Noun:
    _ = scope.catalogue
    return locate(_("among {spaces}", spaces=things), _("outside {spaces}", spaces=things))


# ---- Names


def define_region(name: str, scope: Scope) -> None:
    _ = scope.catalogue
    views = scope.rules.look.regions[name]
    if ("region", name) in scope.draft.labels:
        return
    if len(set(views)) == 1:
        text = list_sites(views[0], scope)
    else:
        pairs = zip(scope.rules.players, views, strict=True)
        text = "; ".join(f"{scope.name(player)}: {list_sites(sites, scope)}" for player, sites in pairs)
    scope.draft.labels["region", name] = scope.draft.define(Definition("region", name, scope.name(name), Clause(text)))


def _is_region(node: n.Value, scope: Scope) -> bool:
    if not isinstance(node, n.Let) or node.name not in scope.rules.look.regions:
        return False
    return replace(scope, is_theirs=False).evaluate(node) == scope.rules.look.regions[node.name]


def _describe_let(node: n.Let, scope: Scope) -> Noun:
    _ = scope.catalogue
    if _is_region(node, scope):
        define_region(node.name, scope)
        name = scope.quote_name(node.name)
        if len(set(scope.rules.look.regions[node.name])) == 1:
            return locate(_("in the area {name}", name=name), _("outside the area {name}", name=name))
        if scope.is_theirs:
            return locate(
                _("in the opponent's area {name}", name=name), _("outside the opponent's area {name}", name=name)
            )
        return locate(_("in your area {name}", name=name), _("outside your area {name}", name=name))
    label = scope.define_term(node, _define_set)
    if label is None:
        return scope.noun(node.body)
    if scope.is_opponents(node):
        noun = locate(_("in the opponent's set {name}", name=label), _("outside the opponent's set {name}", name=label))
    else:
        noun = locate(_("in the set {name}", name=label), _("outside the set {name}", name=label))
    return replace(noun, holds_pieces=node.body in scope.draft.piece_sets)


def _define_set(node: n.Value, scope: Scope) -> Clause:
    _ = scope.catalogue
    noun = scope.noun(node)
    if noun.is_pieces:
        scope.draft.piece_sets.add(node)
    if noun.choices:
        choices = tuple(Clause(say_every(choice, _)) for choice in noun.choices)
        return Clause(qualify_choices(_("all of these together"), noun, _), choices)
    return Clause(say_every(noun, _))


def _describe_for_opponents(node: n.Their, scope: Scope) -> Noun:
    _ = scope.catalogue
    if isinstance(node.value, n.Let) and _is_region(node.value, scope):
        define_region(node.value.name, scope)
        name = scope.quote_name(node.value.name)
        return locate(
            _("in an opponent's area {name}", name=name), _("outside every opponent's area {name}", name=name)
        )
    return _among(_("({value}, for any opponent in your place)", value=say_many(scope.noun(node.value), _)), scope)


# ---- What can be reached


def _describe_can(node: n.Can, scope: Scope) -> Noun:
    _ = scope.catalogue
    noun = scope.noun(node.sites)
    match node.what:
        case n.Join(parts=(n.Face() as face, n.Step(verb=None) as step)):
            way = scope.directions(face.directions, is_for_step=True)
            thing = say_one(scope.noun(step.sites), _)
            return noun.qualify(Qualifier(_("(with {thing} one space away, {way})", thing=thing, way=way)))
    if isinstance(node.what, n.Path):
        return noun.qualify(Qualifier(_("(from which one can {route})", route=scope.route(node.what).flatten())))
    action = say_tried(node.what, scope)
    can = Qualifier(
        _("(that can {action})", action=action), plural=_.pgettext("plural", "(that can {action})", action=action)
    )
    return noun.as_pieces().qualify(can)


def _describe_from(node: n.From, scope: Scope) -> Noun:
    _ = scope.catalogue
    start = scope.noun(node.sites)
    match node.what, node.sites:
        case n.Join(parts=(n.Face() as face, n.Step(verb=None) as step)), _:
            way = scope.directions(face.directions, is_for_step=True)
            beside = _("(one space from {start}, going {way})", start=say_one(start, _), way=way)
            return scope.noun(step.sites).qualify(Qualifier(beside))
        case (
            n.RepeatPath(
                body=n.Join(parts=(n.Face() as face, n.Step(verb=None) as step)), least=n.Integer(0), most=None
            ),
            n.Intersection(left=seed, right=within),
        ) if within is step.sites and scope.evaluate(face.directions) == (scope.rules.board.any,) * len(
            scope.rules.players
        ):
            scope.note(Note.GROUP)
            grouped = _("(in a group of these that includes {start})", start=say_one(scope.noun(seed), _))
            return scope.noun(within).qualify(Qualifier(grouped))
    if isinstance(node.what, n.Path):
        route = scope.route(node.what).flatten()
        return SPACE.qualify(
            Qualifier(_("(reached like this from {start}: {route})", start=say_one(start, _), route=route))
        )
    piece = say_one(intersect(start, PIECE, _) if start.is_anywhere else start, _)
    text = _("(where {piece} could end, if it were to {action})", piece=piece, action=say_tried(node.what, scope))
    return SPACE.qualify(Qualifier(text))
