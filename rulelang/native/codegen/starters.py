"""Finds at once which pieces may start a move, so that the general code need not try the others.

An action's *opening* is a path without effects that has a match from the site of each piece that
can do the action. It follows the first path that the action walks, for as long as that goes straight
on by single steps and cannot come back to a site, and may ask less of each site. Lifting the mover
and capturing on the way then change nothing that a later step asks about. So the opening can be
judged in the position as it is, even among stacks.
"""

from __future__ import annotations

from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.predicates import as_integer, cache_per_game, is_pointwise, mentions
from rulelang.native.codegen.shapes import Shapes, find_shapes
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import Content, occupancy_of

_MOST_STEPS = 3
_MOST_SHIFTS = 64  # more would cost as much as trying the pieces
_UNKNOWN = (n.Reads.MOVER, n.Reads.IT, n.Reads.HEADING, n.Reads.VARIABLE)


class _Line(NamedTuple):
    """The start of a path: the sets to which it steps, one after another."""

    steps: tuple[n.Value, ...]
    is_whole: bool  # the path has no more steps, and no turns


def keep_starters(out: Emitter, action: n.Action, kind: Kind, pieces: Value, way: IrWay, scope: IrScope) -> Value:
    """Of some pieces of one kind, at least those that can do an action as its mover."""
    shapes = _find_opening_shapes(out.rules, action, kind)
    return shapes.origins(out, way, scope, pieces) if shapes else pieces


@cache_per_game
def _find_opening_shapes(rules: Rules, action: n.Action, kind: Kind) -> Shapes | None:
    openings = _list_openings(rules, action, kind)
    if not openings:
        return None
    shapes = find_shapes(rules, normalise_node(rules, n.EitherPath(tuple(openings))))
    return shapes if shapes and shapes.shifts <= _MOST_SHIFTS else None


def _list_openings(rules: Rules, node: n.Action | n.Path | None, kind: Kind) -> list[n.Path] | None:
    """The choices of an opening. It is None if there is none that would rule out many pieces."""
    match node:
        case None:
            return []
        case n.Named(body=first) | n.Most(body=first) | n.Chain(body=first) | n.With(body=first):
            return _list_openings(rules, first, kind)
        case n.Repeat() | n.RepeatPath() if _has_first_round(node):
            return _list_openings(rules, node.body, kind)
        case n.ByKind():
            return _list_openings(rules, node.versions[kind], kind)
        case n.Then():
            acting = [part for part in node.parts if not isinstance(part, n.Require | n.Carry)]
            return _list_openings(rules, acting[0], kind) if acting else None
        case n.Either() | n.Else() | n.EitherPath() | n.ElsePath():
            choices = [_list_openings(rules, part, kind) for part in node.parts]
            return None if None in choices else [opening for choice in choices for opening in choice or ()]
        case n.Travel() | n.Every() | n.EndsIn():
            return _list_openings(rules, node.path, kind)
        case n.Join(parts=(n.Face(directions), *rest)):
            steps = _follow_line(rules, n.Join(tuple(rest))).steps[: _count_fresh_steps(rules)]
            if any(not occupancy_of(rules).bounds(sites).may[Content.EMPTY] for sites in steps):
                return [n.Join((n.Face(_widen_directions(rules, directions)), *map(n.Step, steps)))]
        case n.Join(parts=(n.Join(inner), *rest)):
            return _list_openings(rules, n.Join((*inner, *rest)), kind)
        case n.Join(parts=(first, *_)):
            return _list_openings(rules, first, kind)
    return None


@cache_per_game
def _count_fresh_steps(rules: Rules) -> int:
    """How many steps straight on surely visit no site twice, up to `_MOST_STEPS`."""
    links = rules.board.links
    lines = [((site,), heading) for site in links for heading in links[site]]
    for steps in range(_MOST_STEPS):
        ahead = [(sites, link) for sites, heading in lines if (link := links.get(sites[-1], {}).get(heading))]
        if any(link.site in sites for sites, link in ahead):
            return steps
        lines = [((*sites, link.site), link.heading) for sites, link in ahead]
    return _MOST_STEPS


def _has_first_round(node: n.Repeat | n.RepeatPath) -> bool:
    return (as_integer(node.least) or 0) > 0


def _follow_line(rules: Rules, path: n.Path) -> _Line:
    match path:
        case n.Step() | n.Onto():
            return _Line((_widen_sites(rules, path.sites),), is_whole=True)
        case n.Join():
            steps: tuple[n.Value, ...] = ()
            for part in path.parts:
                line = _follow_line(rules, part)
                steps += line.steps
                if not line.is_whole:
                    return _Line(steps, is_whole=False)
            return _Line(steps, is_whole=True)
        case n.EitherPath() | n.ElsePath():
            lines = [_follow_line(rules, part) for part in path.parts]
            steps = tuple(map(n.Union, zip(*(line.steps for line in lines), strict=False)))
            return _Line(steps, all(line.is_whole and len(line.steps) == len(steps) for line in lines))
        case n.RepeatPath() if _has_first_round(path):
            return _Line(_follow_line(rules, path.body).steps, is_whole=False)
        case n.EndsIn():
            return _follow_line(rules, path.path)
    return _Line((), is_whole=False)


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


def _widen_directions(rules: Rules, directions: n.Value) -> n.Value:
    """Fixed directions among which these are."""
    if set(effects_of(rules).reads(directions)) <= {n.Reads.VIEW}:
        return directions
    if isinstance(directions, n.Difference):
        return _widen_directions(rules, directions.left)
    return n.DirectionSet((1 << len(rules.board.headings)) - 1)
