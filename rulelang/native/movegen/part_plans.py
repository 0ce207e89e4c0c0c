"""Gives an action the form of a `Part`, with a size that is proved to be enough."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.nodes import Does, Reads
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen.one_site import ends
from rulelang.native.codegen.one_site.rays import find_rays
from rulelang.native.codegen.proofs import bounds
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, mentions
from rulelang.native.codegen.routed.routes import find_routes
from rulelang.native.movegen import choices
from rulelang.native.movegen.parts import NOTHING, Chosen, Counted, FirstOf, InARow, Limit, OfKind, OneOf, Part, Single
from rulelang.native.movegen.surroundings import Mover, Surroundings
from rulelang.passes.occupancy import PIECES, Content, find_kinds, occupancy_of

MOST_INDICES = 1 << 22  # of one part
_MOST_COUNTED = 16  # ways that are found one after another, in a first step
_MOST_COUNTED_LATER = 64  # and in a later one, which a list would make for each way of the steps before
_MOST_ROUNDS = 3  # of a repetition that is written out
_MOST_GUESSED = 32  # numbers up to one that is computed. A greater bound is most likely far too great

_SET_OF_CONTENT: dict[Content, n.Value] = {Content.EMPTY: n.Empty(), Content.OWN: n.Own(), Content.ENEMY: n.Enemy()}


class Unbounded(Exception):
    """No size of any use is known to be enough for an action's ways."""


def plan_row(steps: Sequence[n.Action], around: Surroundings) -> Part:
    """The part of some actions, one after another."""
    if bounds.most_ways(around.rules, whole := n.Then(tuple(steps)), has_mover=around.mover.is_present) <= 1:
        return Single(whole, is_sure=is_sure(around.rules, whole)) if steps else NOTHING
    parts, arounds = [], []
    for index, step in enumerate(steps):
        parts.append(plan_part(step, around.ahead_of(*steps[index + 1 :])))
        arounds.append(around.ahead_of(*steps[index:]))
        around = around.past(step)
    return parts[0] if len(parts) == 1 else InARow(parts, arounds)


def plan_part(action: n.Action, around: Surroundings) -> Part:
    rules = around.rules
    most = bounds.most_ways(rules, action, has_mover=around.mover.is_present)
    if most <= 1:
        return Single(action, is_sure=is_sure(rules, action))
    part = plan_choice(action, around) or _plan_structure(action, around)
    if part is None and most <= (_MOST_COUNTED_LATER if around.before else _MOST_COUNTED):
        part = Counted(action, int(most))
    if part is None or part.most > MOST_INDICES:
        raise Unbounded
    return part


def _plan_structure(action: n.Action, around: Surroundings) -> Part | None:
    match action:
        case n.Named():
            return plan_row([replace(action, body=n.Then(())), action.body], around)
        case n.Then():
            return plan_row(action.parts, around)
        case n.Either():
            changing = [part for part in action.parts if not (isinstance(part, n.Then) and not part.parts)]
            is_promotion = len(action.parts) == 2 and len(changing) == 1 and around.mover.is_present
            are_apart = is_promotion and _changes_kind(changing[0]) and _shows_kind(around)
            return OneOf([plan_part(part, around) for part in action.parts], are_apart=are_apart)
        case n.Else():
            return FirstOf(plan_part(part, around) for part in action.parts)
        case n.Become():
            kinds = dict.fromkeys(action.kinds)
            return OneOf([Single(n.Become((kind,))) for kind in kinds], are_apart=_shows_kind(around))
        case n.ByKind() if around.mover.is_present:
            by_version = defaultdict(list)
            for kind, version in enumerate(action.versions):
                by_version[version].append(kind)
            return OfKind({plan_part(version, around): own for version, own in by_version.items() if version})
        case n.Repeat():
            least, most = as_integer(action.least), as_integer(action.most)
            if least is not None and most is not None and 0 <= least <= most <= _MOST_ROUNDS:
                optional: list[n.Action] = []
                for _ in range(most - least):
                    optional = [n.Either((n.Then(()), n.Then((action.body, *optional))))]
                return plan_row([*[action.body] * least, *optional], around)
    return None


def plan_choice(action: n.Action, around: Surroundings, *, is_first: bool = False) -> Chosen | None:
    """The part of an action that starts with a choice among a set. A move's first is counted, and needs no bound."""
    found = _find_choice(action, around)
    if found is None:
        return None
    choice, body = found
    limit = Limit(1) if is_first else _find_limit(choice, around)
    inside = around._replace(mover=choice.around.mover)
    return Chosen(action, choice, limit, plan_part(body, inside) if body else NOTHING)


def _find_choice(action: n.Action, around: Surroundings) -> tuple[choices.Choice, n.Action | None] | None:
    """The choice, and its body."""
    rules = around.rules
    match action:
        case n.ByKind(chooses=True) | n.By() if around.mover is Mover.NONE:
            sites, body = (action.sites, action.action) if isinstance(action, n.By) else (n.Own(), action)
            inside = around._replace(mover=Mover.CHOSEN).ahead_of(body)
            return choices.PieceChoice(inside, sites, _find_able_kinds(rules, sites, body)), body
        case n.By() if not effects_of(rules).does(action, Does.RELEASE):
            inside = around._replace(mover=Mover.SOME).ahead_of(action.action)
            return choices.OtherPieceChoice(inside, action), action.action
        case n.Place():
            return choices.PlaceChoice(around, action), None
        case n.OnOne():
            return choices.VictimChoice(around, action), None
        case n.Go():
            return choices.EndChoice(around, action), None
        case n.Travel():
            return _find_travel_choice(action, around)
        case n.Choose():
            return choices.VariableChoice(around.ahead_of(action.body), action), action.body
        case n.ChooseNumber():
            return choices.NumberChoice(around.ahead_of(action.body), action), action.body
        case n.With():
            return choices.Naming(around.ahead_of(action.body), action), action.body
    return None


def _changes_kind(action: n.Action, kind: Kind | None = None) -> bool:
    """Does each way leave the mover of another kind than it was? `kind` is that, if it is known."""
    match action:
        case n.Become():
            return kind is not None and kind not in action.kinds
        case n.Named():
            return _changes_kind(action.body, kind)
        case n.ByKind():
            return all(_changes_kind(version, each) for each, version in enumerate(action.versions) if version)
        case n.Then(parts=(*guards, last)):
            return all(isinstance(guard, n.Require) for guard in guards) and _changes_kind(last, kind)
    return False


def _shows_kind(around: Surroundings) -> bool:
    return around.keeps_pieces and not around.will_do(Does.CHANGE_KIND, Does.RESTACK)


def _find_able_kinds(rules: Rules, sites: n.Value, action: n.Action) -> frozenset[Kind]:
    kinds = frozenset(find_kinds(sites, rules))
    return frozenset(kind for kind in kinds if action.versions[kind]) if isinstance(action, n.ByKind) else kinds


def _find_travel_choice(travel: n.Travel, around: Surroundings) -> tuple[choices.Choice, n.Action | None] | None:
    rules = around.rules
    is_known_by_end = ends.is_known_by_end(rules, travel.path) and not around.needs_heading
    rays = find_rays(rules, travel.path, travelling=True) if is_known_by_end else None
    if (rays and not rays.opening) or (
        is_known_by_end and find_routes(rules, travel.path, travelling=True) is not None
    ):
        return choices.EndChoice(around, travel), None
    if split := split_off_heading(rules, travel.path):
        directions, rest = split
        is_shown = around.keeps_ends and bounds.leads_apart(rules, directions, rest)
        onward = n.Travel(rest, span=travel.span)
        return choices.HeadingChoice(around.ahead_of(onward), directions, is_shown), onward
    return (choices.EndChoice(around, travel), None) if is_known_by_end else None


@cache_per_game
def split_off_heading(rules: Rules, path: n.Path) -> tuple[n.Value, n.Path] | None:
    """The directions that a path faces first, and the rest of it, if that has one match at most."""
    match path:
        case n.Join(parts=(n.Face(directions), *parts)) if parts:
            ignores_lifting = effects_of(rules).reads(directions).keys() <= {Reads.VIEW, Reads.HEADING, Reads.VARIABLE}
            rest = n.Join(tuple(parts), span=path.span)
            return (directions, rest) if ignores_lifting and bounds.most_matches(rules, rest) <= 1 else None
        case n.EndsIn() if not mentions(rules, path.sites, Reads.HEADING):
            split = split_off_heading(rules, path.path)
            return split and (split[0], replace(path, path=split[1]))
    return None


def _find_limit(choice: choices.Choice, around: Surroundings) -> Limit:
    rules = around.rules
    match choice:
        case choices.PieceChoice():
            return _limit_sites(choice.sites, PIECES, around, choice.kinds)
        case choices.VictimChoice() | choices.OtherPieceChoice():
            return _limit_sites(choice.node.sites, PIECES, around, frozenset(find_kinds(choice.node.sites, rules)))
        case choices.PlaceChoice(node=n.Place() | n.Go() as node) | choices.EndChoice(node=n.Go() as node):
            return _limit_sites(node.sites, tuple(Content) if node.onto else (Content.EMPTY,), around)
        case choices.VariableChoice(node=n.Choose(sort="sites", choices=sites)):
            return _limit_sites(sites, tuple(Content), around)
        case choices.VariableChoice(node=n.Choose(choices=directions)) | choices.HeadingChoice(directions=directions):
            most: float = bounds.most_directions(rules, directions)
        case choices.EndChoice(node=n.Travel(path)):
            most = ends.most_ends(rules, path)
        case choices.NumberChoice():
            most = bounds.most_numbers(rules, choice.node)
            most = most if most <= _MOST_GUESSED or as_integer(choice.node.most) is not None else inf
        case _:
            most = 1 if isinstance(choice, choices.Naming) else inf
    if most > MOST_INDICES:
        raise Unbounded
    return Limit(max(int(most), 1))


def _limit_sites(
    sites: n.Value, wanted: Sequence[Content], around: Surroundings, kinds: frozenset[Kind] | None = None
) -> Limit:
    """For those of some sites that hold one of these contents. Before the move, about as many sites held those."""
    rules = around.rules
    most = max(bounds.most_sites(rules, sites), 1)
    contents = {content for content in wanted if occupancy_of(rules).bounds(sites).may[content]}
    more = sum(bounds.most_changes(rules, action) for action in around.before) if _may_gain(contents, around) else 0
    if most == 1 or more >= most or rules.has_stacks or Content.TAKEN in contents or not contents:
        return Limit(most)
    neutral = [n.OfKind(number) for number, kind in enumerate(rules.kinds) if kind.neutral]
    sets = [_SET_OF_CONTENT[content] for content in sorted(contents - {Content.NEUTRAL})]
    holding: n.Value = n.Union((*sets, *(neutral if Content.NEUTRAL in contents else ()), n.SiteSet(0)))
    if kinds and len(kinds) < len(rules.kinds) and not around.has_done(Does.CHANGE_KIND):
        holding = n.Intersection(holding, n.Union(tuple(map(n.OfKind, sorted(kinds)))))
    return Limit(most, holding, int(more))


def _may_gain(contents: set[Content], around: Surroundings) -> bool:
    """May more sites have come to hold one of these contents, in the move so far?"""
    if Content.EMPTY in contents and around.has_done(*CAPTURE):
        return True
    only_the_player_acts = not around.has_done(n.TheirAction)
    gaining = {Content.OWN, Content.NEUTRAL} if only_the_player_acts else set(PIECES)
    return bool(contents & gaining) and around.has_done(Does.ADD_PIECE, Does.FLIP)


@cache_per_game
def is_sure(rules: Rules, action: n.Action) -> bool:
    """Has an action always just one way?"""
    match action:
        case n.Named():
            return is_sure(rules, action.body)
        case n.Then():
            return all(is_sure(rules, part) for part in action.parts)
        case n.Else():
            has_one_way = bounds.most_ways(rules, action, has_mover=False) <= 1
            return has_one_way and any(is_sure(rules, part) for part in action.parts)
        case n.SetCounter():  # only a drop sets a reserve's counter, once it has tested that there is a piece
            number = as_integer(action.number)
            return action.counter in rules.reserves.values() or (number is not None and 0 <= number <= limits.NUMBER)
    return isinstance(action, n.SetMark | n.Pass | n.Again | n.Release)
