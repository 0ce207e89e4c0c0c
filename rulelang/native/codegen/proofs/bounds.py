"""Upper bounds that hold in any position: on the members of a set, the matches of a path and the ways of an action.

A bound is `inf` where none is known, as it is for any node that this module does not name. Matches
and ways are counted as the general code finds them, so two that are equal count as two.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from itertools import combinations
from math import inf
from operator import or_

import networkx as nx

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import members
from rulelang.native.codegen.proofs.disjoint import are_contrary, are_disjoint
from rulelang.native.codegen.proofs.folding import find_plain_constant
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, captures_only_last, has_cycle
from rulelang.native.codegen.routed.routes import find_routes, most_route_ends
from rulelang.passes.flow import Flows
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import occupancy_of

_MOST_GUARDED = 100  # alternatives that are compared in pairs
_COUNTLESS = 1 << 40  # a greater bound is of no use


def _start_flows(rules: Rules) -> Flows:
    return Flows()


def flows_of(rules: Rules) -> Flows:
    return rules.derive(_start_flows)


def _multiply(bounds: Iterable[float]) -> float:
    product: float = 1
    for bound in bounds:
        product *= max(bound, 1)
    return product if product < _COUNTLESS else inf


# ---- Sets


@cache_per_game
def most_directions(rules: Rules, node: n.Value) -> int:
    return min(_bound_by_form(rules, node, len(rules.board.headings)), len(rules.board.headings))


@cache_per_game
def most_sites(rules: Rules, node: n.Value) -> int:
    possible = reduce(or_, occupancy_of(rules).bounds(node).may).bit_count()
    if isinstance(node, n.From) and (starts := most_sites(rules, node.sites)) < possible:
        return int(min(possible, starts * _most_ends(rules, node.what)))
    return min(possible, _bound_by_form(rules, node, len(rules.board.names), of_sites=True))


def _bound_by_form(rules: Rules, node: n.Value, otherwise: int, *, of_sites: bool = False) -> int:
    def bound(part: n.Value) -> int:
        return most_sites(rules, part) if of_sites else most_directions(rules, part)

    match node:
        case n.DirectionSet():
            return node.headings.bit_count()
        case n.Relative() | n.Mover() | n.It() | n.Extreme():
            return 1
        case n.Variable() if values := _list_values(rules, node.slot, node.sort):
            return max(map(bound, values))
        case n.PerPlayer():
            return max(map(bound, node.values))
        case n.If():
            return max(bound(node.then), bound(node.otherwise))
        case n.Their():
            return bound(node.value) * (len(rules.players) - 1)
        case n.Union():
            return sum(map(bound, node.parts))
        case n.Intersection():
            return min(bound(node.left), bound(node.right))
        case n.Difference(left=wider) | n.Where(sites=wider) | n.Can(sites=wider) | n.SaveIt(body=wider):
            return bound(wider)
    return otherwise


@cache_per_game
def _list_values(rules: Rules, slot: n.Slot, sort: n.Sort) -> list[n.Value]:
    """Values that are as large as any which the rules or the claims give a variable. There are none if unknown."""
    values: list[n.Value] = []
    variables = effects_of(rules).variables
    claims = n.descendants(*(normalise_node(rules, claim.condition) for claim in rules.claims))
    for node in (*rules.nodes, *claims):
        if isinstance(node, n.Binder) and node.slot == slot and (used := variables(node.body).get(slot)):
            values += [_find_largest(node)] * (used.sort == sort)
    may_be_circular = any(other >= slot for value in values for other in variables(value))
    return [] if may_be_circular else values


def _find_largest(binder: n.Binder) -> n.Value:
    if isinstance(binder, n.With):
        return binder.value
    return binder.most if isinstance(binder, n.ChooseNumber) else n.It()  # which stands for one site or direction


def _most_ends(rules: Rules, what: n.Path | n.Action) -> float:
    """On how many sites it can end, if it starts on one."""
    if not isinstance(what, n.Path):
        return inf
    if (matches := most_matches(rules, what)) <= 1:
        return matches
    routes = find_routes(rules, what, travelling=False)
    if routes is None:
        return matches
    return most_route_ends(routes)


# ---- Paths


@cache_per_game
def most_matches(rules: Rules, path: n.Path) -> float:
    """From one site and heading."""
    match path:
        case n.Face():
            return most_directions(rules, path.directions)
        case n.Step() | n.Onto():
            return 1
        case n.Join():
            following = [*path.parts[1:], None]
            pairs = zip(path.parts, following, strict=False)
            return _multiply(_most_going_on(rules, part, then) for part, then in pairs)
        case n.EitherPath():
            are_exclusive = all(_start_apart(rules, *pair) for pair in combinations(path.parts, 2))
            bounds = [most_matches(rules, part) for part in path.parts]
            return max(bounds, default=0) if are_exclusive else sum(bounds)
        case n.ElsePath():
            return max(most_matches(rules, part) for part in path.parts)
        case n.RepeatPath():
            along_a_line = _count_longest_line(rules) if isinstance(path.body, n.Step | n.Onto) else inf
            return min(_bound_repetition(path, most_matches(rules, path.body)), along_a_line)
        case n.EndsIn() | n.Via():
            return most_matches(rules, path.path)
    return inf


def _most_going_on(rules: Rules, path: n.Path, following: n.Path | None) -> float:
    """How many of a path's matches what follows it can go on from."""
    if not (isinstance(path, n.RepeatPath) and isinstance(path.body, n.Step) and following):
        return most_matches(rules, path)
    if _start_apart(rules, path.body, following):  # only where the step cannot be taken again
        return 1
    ends = find_plain_constant(rules, following.sites) if isinstance(following, n.Step | n.Onto) else None
    if ends and are_lines_simple(rules):  # each match is before another site
        return min(most_matches(rules, path), max(sites.bit_count() for sites in ends))
    return most_matches(rules, path)


@cache_per_game
def are_lines_simple(rules: Rules) -> bool:
    """Does going straight on never come to a site twice?"""
    links = [(heading, link) for links in rules.board.links.values() for heading, link in links.items()]
    return all(link.heading == heading and not link.arc for heading, link in links) and not has_cycle(rules, None)


@cache_per_game
def _count_longest_line(rules: Rules) -> float:
    """How many sites there may be straight on from one, with that one. Any arc may be open."""
    links = rules.board.links
    ahead = nx.DiGraph([((site, heading), link[:2]) for site, own in links.items() for heading, link in own.items()])
    return nx.dag_longest_path_length(ahead) + 1 if nx.is_directed_acyclic_graph(ahead) else inf


def _start_apart(rules: Rules, first: n.Node, second: n.Node) -> bool:
    """Do both paths start by stepping straight on, to sets that have no site in common?"""
    heres, theres = _list_first_steps(first), _list_first_steps(second)
    return bool(heres and theres) and all(are_disjoint(rules, here, there) for here in heres for there in theres)


def leads_apart(rules: Rules, directions: n.Value, rest: n.Path) -> bool:
    """Does the path go straight on for a step or more, along lines that have no site in common?"""
    if effects_of(rules).does(rest, n.Face, n.Via) or not surely_steps(rest):
        return False
    headings = reduce(or_, find_plain_constant(rules, directions) or [(1 << len(rules.board.headings)) - 1])
    for origin in rules.board.links:
        seen = set()
        for heading in members(headings):
            site = origin
            while (link := rules.board.links[site].get(heading)) and not link.arc:
                site, heading, _ = link
                if site in seen:
                    return False
                seen.add(site)
    return True


def surely_steps(path: n.Path) -> bool:
    """Is each match known to take a step?"""
    if isinstance(path, n.EndsIn):
        return surely_steps(path.path)
    return any(map(_list_first_steps, path.parts if isinstance(path, n.Join) else [path]))


def _list_first_steps(path: n.Node) -> list[n.Value]:
    """The sets to which a path may step first. There are none unless it surely steps before it turns."""
    match path:
        case n.Step() | n.Onto():
            return [path.sites]
        case n.Join(parts=(first, *_)) | n.EndsIn(path=first):
            return _list_first_steps(first)
        case n.RepeatPath() if as_integer(path.least):
            return _list_first_steps(path.body)
        case n.EitherPath() | n.ElsePath():
            firsts = [_list_first_steps(part) for part in path.parts]
            return [sites for first in firsts for sites in first] if all(firsts) else []
    return []


def _bound_repetition(node: n.Repeat | n.RepeatPath, each_round: float) -> float:
    if node.least is node.most and each_round <= 1:
        return 1
    most = as_integer(node.most)
    if most is None:
        return inf
    least = as_integer(node.least) or 0
    return _multiply([sum(_multiply([each_round] * rounds) for rounds in range(max(least, 0), most + 1))])


# ---- Actions


@cache_per_game
def most_ways(rules: Rules, action: n.Action, *, has_mover: bool) -> float:
    """From one way. `has_mover` says that it is known to have had a mover, and not to have released it."""

    def bound(part: n.Action) -> float:
        return most_ways(rules, part, has_mover=has_mover)

    def bound_round(body: n.Action) -> float:
        return most_ways(rules, body, has_mover=has_mover and not flows_of(rules)[body].releases)

    match action:
        case n.Named() | n.With() | n.Most():
            return bound(action.body)
        case n.TheirAction():
            return bound(action.action)
        case n.ByKind():
            versions = [most_ways(rules, version, has_mover=True) for version in action.versions if version]
            movers = max(len(rules.board.names), 2) if action.chooses and not has_mover else 1  # it needs a loop
            return _multiply([movers, max(versions, default=0)])
        case n.By():
            return _multiply([most_sites(rules, action.sites), most_ways(rules, action.action, has_mover=True)])
        case n.Then():
            return _bound_sequence(rules, action.parts, has_mover)
        case n.Either() if _exclude_each_other(rules, action.parts):
            return max(map(bound, action.parts))
        case n.Either():
            return sum(max(bound(part), 1) for part in action.parts)
        case n.Else():
            return max(map(bound, action.parts))
        case n.Repeat():
            return _bound_repetition(action, bound_round(action.body))
        case n.Chain() | n.Each() | n.While():
            return 1 if bound_round(action.body) <= 1 else inf
        case n.Choose():
            members = most_sites if action.sort == "sites" else most_directions
            return _multiply([members(rules, action.choices), bound(action.body)])
        case n.ChooseNumber():
            return _multiply([most_numbers(rules, action), bound(action.body)])
        case n.Travel():
            return most_matches(rules, action.path)
        case n.Place() | n.Go() | n.OnOne():
            return most_sites(rules, action.sites)
        case n.Become():
            return len(action.kinds)
        case n.Require() | n.OnEvery() | n.Every() | n.SetMark() | n.SetCounter() | n.Pass() | n.Again():
            return 1
        case n.Keep() | n.Put() | n.PutUnder() | n.Carry() | n.Release():
            return 1
    return inf


def _exclude_each_other(rules: Rules, actions: tuple[n.Action, ...]) -> bool:
    """Have any two of them guards that never hold together?"""
    if not 1 < len(actions) <= _MOST_GUARDED:
        return False
    return all(
        any(are_contrary(rules, here, there) for here in heres for there in theres)
        for heres, theres in combinations(map(_list_guards, actions), 2)
    )


def _list_guards(action: n.Action) -> list[n.Value]:
    """The conditions that it requires before it does anything."""
    match action:
        case n.Named():
            return _list_guards(action.body)
        case n.Require():
            return [action.condition]
        case n.Then():
            guards = []
            for part in action.parts:
                guards += _list_guards(part)
                if not isinstance(part, n.Require):
                    break
            return guards
    return []


def _bound_sequence(rules: Rules, parts: Iterable[n.Action], has_mover: bool) -> float:
    bounds = []
    for part in parts:
        bounds.append(most_ways(rules, part, has_mover=has_mover))
        has_mover = has_mover_after(rules, part, has_mover=has_mover)
    return _multiply(bounds)


def has_mover_after(rules: Rules, action: n.Action, *, has_mover: bool) -> bool:
    flow = flows_of(rules)[action]
    return flow.provides or (has_mover and not flow.releases)


def most_numbers(rules: Rules, node: n.ChooseNumber) -> float:
    least = as_integer(node.least)
    return inf if least is None else max(most_number(rules, node.most) - least + 1, 0)


@cache_per_game
def most_number(rules: Rules, node: n.Value) -> float:
    match node:
        case n.Integer():
            return node.number
        case n.Count():
            return most_sites(rules, node.sites)
        case n.Die():
            return max(dice.values[-1] for dice in rules.dice)
        case n.Variable() if values := _list_values(rules, node.slot, node.sort):
            return max(most_number(rules, value) for value in values)
        case n.Arithmetic("+"):
            return most_number(rules, node.left) + most_number(rules, node.right)
        case n.Arithmetic("-", left, n.Integer(number)):
            return most_number(rules, left) - number
        case n.Calculation("min" | "max"):
            choose = min if node.operator == "min" else max
            return choose(most_number(rules, node.left), most_number(rules, node.right))
        case n.If():
            return max(most_number(rules, node.then), most_number(rules, node.otherwise))
    return inf


@cache_per_game
def most_changes(rules: Rules, node: n.Action | n.Path) -> float:
    """On how many sites one way of an action, or one match of a path, can change who owns the piece, if anyone."""
    effects = effects_of(rules)
    if not effects.does(node, *CAPTURE, n.Does.FLIP, n.Does.MOVE_PIECE, n.Does.ADD_PIECE, n.Does.RESTACK):
        return 0
    parts = [most_changes(rules, part) for part in node.children() if not isinstance(part, n.Value)]
    match node:
        case n.Step() | n.Place() | n.OnOne() | n.Raise():
            return 1
        case n.Travel() if captures_only_last(rules, node.path):
            return 2
        case n.Travel() | n.Go():
            return 2 + sum(parts)
        case n.OnEvery():
            return most_sites(rules, node.sites)
        case n.Then() | n.Join():
            return sum(parts)
        case n.Repeat() | n.RepeatPath() if (rounds := as_integer(node.most)) is not None:
            return _multiply([rounds, *parts])
        case n.Either() | n.Else() | n.EitherPath() | n.ElsePath() | n.EndsIn() | n.Via() | n.ByKind() | n.By():
            return max(parts)
        case n.Named() | n.With() | n.Most() | n.Choose() | n.ChooseNumber() | n.TheirAction():
            return max(parts)
    return inf
