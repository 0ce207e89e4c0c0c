"""What the code generator asks of a node before it chooses how to emit it.

Each test gives the cautious answer for a class that it does not name, so a new node only gets the
general code.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial, reduce, wraps
from operator import or_
from typing import Any, TypeAlias, TypeVar, cast, get_args

import networkx as nx

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.passes.constants import fixed_sets

_Function = TypeVar("_Function", bound=Callable[..., Any])

# The actions that have no other action or path as a part, and never more than one way.
Edit: TypeAlias = (
    n.Require | n.OnEvery | n.SetMark | n.SetCounter | n.Keep | n.Put | n.PutUnder | n.Carry | n.Pass | n.Again
)

# The values whose own code has no loop and cannot fail. Any other is costly, and runs only where it is needed.
_CHEAP = (
    *(n.Let, n.PerPlayer, n.Their, n.SiteSet, n.DirectionSet, n.Relative, n.Union, n.Intersection, n.Difference),
    *(n.Own, n.Enemy, n.OwnedBy, n.OfKind, n.Marked, n.Empty, n.Mover, n.Visited, n.It, n.Captured),
    *(n.Integer, n.Count, n.Counter, n.Attribute, n.Arithmetic, n.Taken, n.Occurrences, n.Quiet, n.MoveCount, n.Since),
    *(n.Some, n.Not, n.And, n.Or, n.Compare, n.Stuck),
    *(n.Variable, n.SaveIt, n.If, n.Before, n.Extreme, n.Calculation, n.Coordinate, n.PieceOccurrences),
    *(n.Carried, n.Die),
)
COSTLY = tuple(cls for cls in get_args(n.Value) if cls not in _CHEAP)

# All code keeps up the position and the scope. Of the move and the history it keeps only what a game's nodes need,
# and it is known just what these classes need.
_ALWAYS_KEPT = {n.Reads.VIEW, n.Reads.PIECES, n.Reads.STATE, n.Reads.IT, n.Reads.STUCK}
_ALWAYS_KEPT |= {n.Reads.VARIABLE, n.Reads.BEFORE, n.Reads.DICE, n.Reads.OUT}
_KNOWN_READERS = (
    *(n.Mover, n.Visited, n.Captured, n.Taken, n.Keep, n.Put, n.PutUnder, n.Carried, n.Relative),
    *(n.Occurrences, n.PieceOccurrences, n.Quiet, n.MoveCount, n.Since),
)

_READERS = {what: [cls for cls in get_args(n.Node) if what in cls.effects] for what in n.Reads}
_POINTWISE = (
    *(n.PerPlayer, n.Their, n.SiteSet, n.Union, n.Intersection, n.Difference, n.Where),
    *(n.Own, n.Enemy, n.OwnedBy, n.OfKind, n.Marked, n.Empty, n.Variable),
    *(n.Integer, n.Counter, n.Die, n.Arithmetic, n.Calculation, n.Not, n.And, n.Or, n.Compare),
)


def cache_per_game(function: _Function) -> _Function:
    """Keep the results of a function for as long as the rules live that are its first argument."""

    def start_cache(rules: Rules) -> Callable[..., Any]:
        return cache(partial(function, rules))

    @wraps(function)
    def cached(rules: Rules, /, *arguments: Any, **keywords: Any) -> Any:
        return rules.derive(start_cache)(*arguments, **keywords)

    return cast(_Function, cached)


def mentions(rules: Rules, node: n.Node, what: n.Reads) -> bool:
    """Does any part of the node declare that it reads this? It counts even where the node itself binds it."""
    return effects_of(rules).contains(node, *_READERS[what])


@cache_per_game
def find_unknown_readers(rules: Rules) -> set[type[n.Node]]:
    """The game's classes of node that read the move or the history, and so may need any part of either."""
    guarded = set(n.Reads) - _ALWAYS_KEPT
    return {type(node) for node in rules.nodes if guarded.intersection(node.effects)}.difference(_KNOWN_READERS)


def may_read(rules: Rules, reader: type[n.Node]) -> bool:
    """May the game need what nodes of this class read? If not, the code need not keep that up."""
    return rules.uses(reader) or bool(find_unknown_readers(rules))


def does_only(rules: Rules, node: n.Node, *allowed: n.Does) -> bool:
    return not effects_of(rules).does(node, *(effect for effect in n.Does if effect not in allowed))


@cache_per_game
def captures_only_last(rules: Rules, path: n.Path) -> bool:
    """Has a path no effect, but that its last step may capture?"""
    if does_only(rules, path, n.Does.CHOOSE):
        return True
    match path:
        case n.Step():
            return path.verb is not n.Verb.FLIP
        case n.Join():
            *earlier, last = (part for part in path.parts if effects_of(rules).does(part, n.Step, n.Onto))
            return all(does_only(rules, part, n.Does.CHOOSE) for part in earlier) and captures_only_last(rules, last)
        case n.EitherPath() | n.ElsePath():
            return all(captures_only_last(rules, part) for part in path.parts)
        case n.RepeatPath():
            return as_integer(path.most) in (0, 1) and captures_only_last(rules, path.body)
        case n.EndsIn() | n.Via():
            return captures_only_last(rules, path.path)
    return False


def watched_moves(rules: Rules) -> int:
    """The set of the named moves and the facts that some `since` asks about."""
    return reduce(or_, rules.watches, 0)


def as_integer(node: n.Value | None) -> int | None:
    return node.number if isinstance(node, n.Integer) else None


def as_membership(condition: n.Value, subject: type[n.It | n.Mover]) -> tuple[n.Value, bool] | None:
    """For `it in X` or `mover not in X`, say: X, and whether the subject is to be inside."""
    sites = condition.sites if isinstance(condition, n.Some) else None
    if isinstance(sites, n.Intersection | n.Difference) and isinstance(sites.left, subject):
        return sites.right, isinstance(sites, n.Intersection)
    return None


@cache_per_game
def is_pointwise(rules: Rules, node: n.Value) -> bool:
    """Do a site's own content and a few facts about the mover decide whether it is in this set?

    Those facts are the mover's kind and the fixed sets in which it stands. Lifting or capturing a
    piece on one site then changes nothing for any other. A condition or a number is pointwise if a
    `where` with it would be.
    """
    if membership := as_membership(node, n.It):
        return is_pointwise(rules, membership[0])
    if membership := as_membership(node, n.Mover):
        return membership[0] in fixed_sets(rules)
    if isinstance(node, n.Attribute):
        return all(isinstance(value, n.Integer | None) for value in node.values)
    return isinstance(node, _POINTWISE) and all(is_pointwise(rules, cast(n.Value, part)) for part in node.children())


@cache_per_game
def has_cycle(rules: Rules, via: str | None) -> bool:
    """Can going straight on lead back to where it began?"""
    ahead = [
        ((site, heading), (link.site, link.heading))
        for site, links in rules.board.links.items()
        for heading, link in links.items()
        if link.arc in (None, via)
    ]
    return not nx.is_directed_acyclic_graph(nx.DiGraph(ahead))
