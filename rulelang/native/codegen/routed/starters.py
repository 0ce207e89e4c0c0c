"""Finds at once which pieces may start a move, so that the general code need not try the others.

An action's *openings* are paths without effects, of which one has a match from the site of each
piece that can do the action. They follow the mover's first few turns and steps, and may ask less of
each site. They ask only about a site's own content, and nothing of one that the mover may have been
on before. Moving and capturing then change nothing that a later step asks about. So an opening can
be judged in the position as it is, even among stacks.
"""

from __future__ import annotations

from functools import reduce
from itertools import takewhile
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Headings, Kind, Site, Sites, members
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.headings import find_headings
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, is_pointwise, mentions
from rulelang.native.codegen.routed.routes import Route, Routes, SiteTest
from rulelang.native.codegen.routed.shapes import Shapes, build_shapes, find_shapes
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import Content, occupancy_of

_MOST_PARTS = 5  # of a lead
_MOST_LEADS = 8
_MOST_WALKS = 10_000
_MOST_SHIFTS = 64  # more would cost as much as trying the pieces
_UNKNOWN = (n.Reads.MOVER, n.Reads.IT, n.Reads.HEADING, n.Reads.VARIABLE)


class _Lead(NamedTuple):
    """The first turns and steps of a mover, without their verbs."""

    parts: tuple[n.Face | n.Step, ...]
    is_whole: bool  # nothing else happens, so whatever follows starts from their end


_UNKNOWN_LEAD = _Lead((), is_whole=False)


def keep_starters(out: Emitter, action: n.Action, kind: Kind, pieces: Value, way: IrWay, scope: IrScope) -> Value:
    """Of some pieces of one kind, at least those that can do an action as its mover."""
    shapes = find_opening_shapes(out.rules, action, kind)
    return shapes.origins(out, way, scope, pieces) if shapes else pieces


@cache_per_game
def find_opening_shapes(rules: Rules, what: n.Action | n.Path, kind: Kind = NONE) -> Shapes | None:
    """The shapes of the openings, if they are worth judging. An action needs its mover's kind."""
    openings = [_make_opening(rules, lead.parts) for lead in _list_leads(what, kind)]
    if not openings or not all(_needs_a_piece(rules, opening) for opening in openings):
        return None
    shapes = find_shapes(rules, normalise_node(rules, n.EitherPath(tuple(openings))))
    return shapes if shapes and shapes.shifts <= _MOST_SHIFTS else None


def shape_first_lines(rules: Rules, routes: Routes) -> Shapes | None:
    """For routes that wind too much to have shapes: those of what they need before they leave their first lines."""
    beginnings = []
    for route in routes:
        if route.first_heading == NONE or not (lines := lines_of(rules, route.first_heading)).is_ordered:
            return None
        needs = _keep_first_needs(route, lines.rays[route.origin])
        end = needs[-1][0] if needs else route.origin
        beginnings.append(Route(route.origin, end, NONE, needs, player=route.player, kind=route.kind))
    shapes = build_shapes(rules, list(dict.fromkeys(beginnings)))
    return shapes if shapes and shapes.shifts <= _MOST_SHIFTS else None


def _keep_first_needs(route: Route, sites: Sites) -> tuple[tuple[Site, SiteTest], ...]:
    return tuple(takewhile(lambda need: sites >> need[0] & 1, route.needs))


def _needs_a_piece(rules: Rules, opening: n.Join) -> bool:
    """Any other opening would rule out few pieces."""
    steps = [part for part in opening.parts if isinstance(part, n.Step)]
    return any(not occupancy_of(rules).bounds(step.sites).may[Content.EMPTY] for step in steps)


def _list_leads(node: n.Action | n.Path | None, kind: Kind) -> list[_Lead]:
    """Each way of an action, or match of a path, starts with one of these."""
    leads = [_UNKNOWN_LEAD]
    match node:
        case None:
            leads = []
        case n.Face():
            leads = [_Lead((node,), is_whole=True)]
        case n.Step() | n.Onto():
            leads = [_Lead((n.Step(node.sites),), is_whole=True)]
        case n.Require() | n.Carry():
            leads = [_Lead((), is_whole=True)]
        case n.Named(body=part) | n.Most(body=part) | n.With(body=part) | n.Travel(path=part) | n.EndsIn(path=part):
            leads = _list_leads(part, kind)
        case n.ByKind():
            leads = _list_leads(node.versions[kind], kind)
        case n.Chain(body=part) | n.Every(path=part):
            leads = [lead._replace(is_whole=False) for lead in _list_leads(part, kind)]
        case n.Repeat() | n.RepeatPath() if (as_integer(node.least) or 0) > 0:
            leads = [lead._replace(is_whole=False) for lead in _list_leads(node.body, kind)]
        case n.Either() | n.Else() | n.EitherPath() | n.ElsePath():
            leads = [lead for part in node.parts for lead in _list_leads(part, kind)]
        case n.Then() | n.Join():
            leads = [_Lead((), is_whole=True)]
            for part in node.parts:
                leads = _extend_leads(leads, part, kind)
    return leads if len(leads) <= _MOST_LEADS else [_UNKNOWN_LEAD]


def _extend_leads(leads: list[_Lead], part: n.Action | n.Path, kind: Kind) -> list[_Lead]:
    going = [lead for lead in leads if lead.is_whole and len(lead.parts) < _MOST_PARTS]
    following = _list_leads(part, kind) if going else []
    longer = [_Lead(lead.parts + more.parts, more.is_whole) for lead in going for more in following]
    return list(dict.fromkeys([*(lead._replace(is_whole=False) for lead in leads if lead not in going), *longer]))


def _make_opening(rules: Rules, parts: tuple[n.Face | n.Step, ...]) -> n.Join:
    """A lead is walked from every site, to find the steps that may come back to a site. Those ask nothing."""
    board = rules.board
    walks: set[tuple[tuple[Site, ...], Heading]] = {((site,), NONE) for site in members(board.sites)}
    opening: list[n.Path] = []
    for part in parts[:_MOST_PARTS]:
        if isinstance(part, n.Face):
            directions = _widen_directions(rules, part.directions, has_heading=bool(opening))
            turned = {heading: _turn(rules, directions, heading) for heading in {heading for _, heading in walks}}
            walks = {(sites, new) for sites, heading in walks for new in members(turned[heading])}
            opening.append(n.Face(directions))
        elif opening and len(walks) <= _MOST_WALKS:
            links = [(sites, link) for sites, heading in walks if (link := board.links[sites[-1]].get(heading))]
            comes_back = any(link.site in sites for sites, link in links)
            walks = {((*sites, link.site), link.heading) for sites, link in links}
            opening.append(n.Step(n.SiteSet(board.sites) if comes_back else _widen_sites(rules, part.sites)))
        else:
            break
    return n.Join(tuple(opening))


def _turn(rules: Rules, directions: n.Value, heading: Heading) -> Headings:
    """The headings that any player may then face."""
    return reduce(or_, (find_headings(rules, directions, heading, player) or 0 for player in rules.seats))


def _widen_sites(rules: Rules, sites: n.Value) -> n.Value:
    """A set that has all these sites, and of which a site's own content decides whether it is a member."""
    if is_pointwise(rules, sites) and not any(mentions(rules, sites, what) for what in _UNKNOWN):
        return sites
    match sites:
        case n.Union():
            return n.Union(tuple(_widen_sites(rules, part) for part in sites.parts))
        case n.Intersection():
            return n.Intersection(_widen_sites(rules, sites.left), _widen_sites(rules, sites.right))
        case n.Difference(left=wider) | n.Where(sites=wider) | n.Can(sites=wider):
            return _widen_sites(rules, wider)
    return n.SiteSet(rules.board.sites)


def _widen_directions(rules: Rules, directions: n.Value, *, has_heading: bool) -> n.Value:
    """Directions among which these are, and which the position does not decide."""
    is_known = has_heading or not mentions(rules, directions, n.Reads.HEADING)
    if is_known and find_headings(rules, directions, NONE, rules.seats[0]) is not None:
        return directions
    if isinstance(directions, n.Difference):
        return _widen_directions(rules, directions.left, has_heading=has_heading)
    return n.DirectionSet((1 << len(rules.board.headings)) - 1)
