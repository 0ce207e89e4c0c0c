"""A move generator with what is known of its moves, and the proofs that two generators have no move in common.

Twins have the same ends and the same result, so a proof shows that a difference between two ways
survives all that may follow them. Where there is no proof, twins are counted when a move is drawn.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE
from rulelang.model.nodes import Does
from rulelang.model.rules import Rules
from rulelang.native.codegen.proofs.bounds import flows_of
from rulelang.native.codegen.proofs.disjoint import are_disjoint
from rulelang.native.codegen.routed.routes import Route, Routes
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.choices import PlaceChoice
from rulelang.native.movegen.generators import MoveGenerator
from rulelang.native.movegen.surroundings import Mover, Surroundings


class Footprint(Flag):
    QUIET = auto()
    ONTO = auto()  # it captures where it ends, and nowhere else
    PAST = auto()  # it captures on the way


def find_footprints(routes: Routes) -> Footprint:
    def find(route: Route) -> Footprint:
        if route.victims & ~(1 << route.end):
            return Footprint.PAST
        return Footprint.ONTO if route.victims else Footprint.QUIET

    return reduce(or_, set(map(find, routes)), Footprint(0))


class Hop(NamedTuple):
    """The start of moves that take a piece to another site, and have one index for each end and set of victims."""

    around: Surroundings  # just after it
    footprints: Footprint
    find_routes: Callable[[], Routes | None] | None = None  # they take long to find, and are seldom needed

    @property
    def routes(self) -> Routes | None:
        return self.find_routes() if self.find_routes else None

    @property
    def shows_victims(self) -> bool:
        return not self.around.will_do(*CAPTURE, Does.ADD_PIECE)

    @property
    def is_shown(self) -> bool:
        return self.around.keeps_ends and (self.shows_victims or Footprint.PAST not in self.footprints)


class Head(NamedTuple):
    """A generator for the first steps of one alternative, or of several that have the same prefix and shared steps."""

    alternative: Alternative  # its `steps` and `guards` are not used
    generator: MoveGenerator
    action: n.Action  # it does whatever the generator's ways may do
    is_distinct: bool  # is it proved that its indices lead to different moves?
    among: n.Value | None = None  # the sites to which the generator is to keep its movers
    hop: Hop | None = None
    placement: PlaceChoice | None = None  # if its moves start with one


def are_apart(first: Head, second: Head, whole_turn: Surroundings) -> bool:
    """Is it proved that no way of one head has a twin from the other? `whole_turn` has the rules after it."""
    if _captures_apart(first, second, whole_turn) or _captures_apart(second, first, whole_turn):
        return True
    origins = {_has_origin(head, whole_turn) for head in (first, second)}
    if origins == {True, False}:
        return True
    if origins == {True}:
        move_other_pieces = _move_other_pieces(whole_turn.rules, first.alternative, second.alternative)
        return move_other_pieces or _hop_apart(first.hop, second.hop)
    return _places_apart(first, second, whole_turn) or _places_apart(second, first, whole_turn)


def _has_origin(head: Head, whole_turn: Surroundings) -> bool | None:
    """Have the head's moves an origin? None if that is not the same for all, as far as is known."""
    end = whole_turn.past(head.action, *head.alternative.shared, *whole_turn.after)._replace(after=())
    if end.mover in (Mover.NONE, Mover.PLACED):
        return False
    return True if end.keeps_origin else None


def _move_other_pieces(rules: Rules, first: Alternative, second: Alternative) -> bool:
    if first.pieces is None or second.pieces is None:
        return False
    see_the_same = all(isinstance(step, n.Require) for step in (*first.prefix, *second.prefix))
    return not first.kinds & second.kinds or (see_the_same and are_disjoint(rules, first.pieces, second.pieces))


def _hop_apart(first: Hop | None, second: Hop | None) -> bool:
    """Whether a hop has captured where it ends follows from the position before, so no rule can hide that."""
    if not (first and second and first.around.keeps_ends and second.around.keeps_ends):
        return False
    shows_victims = first.shows_victims and second.shows_victims
    shows_footprints = shows_victims or Footprint.PAST not in first.footprints | second.footprints
    if shows_footprints and not first.footprints & second.footprints:
        return True
    if first.routes is None or second.routes is None:
        return False
    by_ends = defaultdict(list)
    for route in first.routes:
        by_ends[route.origin, route.end].append(route)
    return all(
        route.excludes(other) or (shows_victims and route.victims != other.victims)
        for route in second.routes
        for other in by_ends.get((route.origin, route.end), ())
    )


def _captures_apart(first: Head, second: Head, whole_turn: Surroundings) -> bool:
    """Does the first surely leave fewer pieces on the board than there were, and the second not?"""
    taking, other = (whole_turn.ahead_of(head.action, *head.alternative.shared) for head in (first, second))
    surely_captures = flows_of(whole_turn.rules)[first.action].captures and not taking.will_do(n.Every)
    return surely_captures and not taking.will_do(Does.ADD_PIECE) and not other.will_do(*CAPTURE)


def _places_apart(first: Head, second: Head, whole_turn: Surroundings) -> bool:
    """Does the first leave a new piece, where the second leaves none or one of another kind?"""
    if not (first.placement and first.placement.is_shown):
        return False
    other = whole_turn.ahead_of(second.action, *second.alternative.shared)
    if not other.may_fill:
        return True
    if not (second.placement and second.placement.is_shown) or first.placement.node.kind == second.placement.node.kind:
        return False
    return not any(placement.around.will_do(Does.CHANGE_KIND) for placement in (first.placement, second.placement))
