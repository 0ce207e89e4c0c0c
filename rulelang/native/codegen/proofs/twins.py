"""Tells whether two ways of one move can differ in whether they capture.

Ways with the same origin and the same result are *twins*, and are one move. Whether that move
captures depends on the way by which it is written. Finding that way needs each way's script, which
is slow, so it is done only in a game whose twins may disagree.

To tell, each way of a whole move is cut down to an *outline*: how it got its mover, how many pieces
it placed and whether it captured. Twins leave as many pieces on the board, so one that captures
where the other does not has also placed more.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple, assert_never

from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.passes.occupancy import Content, occupancy_of

_MANY = 2  # placements; more are counted as this many


class _MoverSource(Enum):
    ABSENT = auto()
    PLACED = auto()
    CHOSEN = auto()  # only such a way has an origin
    RELEASED = auto()  # whatever its movers were, such a way has no ends


class _WayOutline(NamedTuple):
    mover: _MoverSource = _MoverSource.ABSENT
    placements: int = 0
    captures: bool = False
    hides_placement: bool = False  # the result may not show where the mover was placed

    @property
    def shows_placement(self) -> bool:
        """Is it certain that the mover was placed, and stands on the only site that was empty and no longer is?"""
        return self.mover is _MoverSource.PLACED and self.placements == 1 and not self.hides_placement

    def with_mover(self, source: _MoverSource) -> _WayOutline:
        return self._replace(mover=source) if self.mover is _MoverSource.ABSENT else self


def may_differ_in_capturing(rules: Rules) -> bool:
    outlines = _outline_whole_move(rules)
    return any(
        (taking.mover is _MoverSource.CHOSEN) == (plain.mover is _MoverSource.CHOSEN)
        and (taking.placements > plain.placements or taking.placements == _MANY)
        for taking in outlines
        for plain in outlines
        if taking.captures and not plain.captures
        if plain.mover is _MoverSource.RELEASED or not taking.shows_placement  # only a mover can fill an empty site
    )


def only_places(rules: Rules) -> bool:
    """Is every way written as one placement, which its twins share, or else without any site?"""
    if not rules.uses(n.Place) or any(map(rules.uses, (n.OnOne, n.By, n.Put, n.PutUnder))):
        return False
    return all(
        outline.shows_placement or (outline.mover is _MoverSource.ABSENT and not outline.placements)
        for outline in _outline_whole_move(rules)
    )


def _outline_whole_move(rules: Rules) -> frozenset[_WayOutline]:
    outlines = _outline(rules, rules.turn, _WayOutline())
    for rule in rules.rules:
        outlines |= _outline_each(rules, rule, outlines)
    return outlines


def _outline_each(rules: Rules, action: n.Action, starts: frozenset[_WayOutline]) -> frozenset[_WayOutline]:
    return frozenset(outline for start in starts for outline in _outline(rules, action, start))


@cache_per_game
def _outline(rules: Rules, action: n.Action, start: _WayOutline) -> frozenset[_WayOutline]:
    """The outlines that an action's ways may have. Some may belong to no way."""
    outlines = frozenset([start])
    match action:
        case n.Then():
            for part in action.parts:
                outlines = _outline_each(rules, part, outlines)
            return outlines
        case n.Chain() | n.Repeat() | n.Each() | n.While():
            while not (further := _outline_each(rules, action.body, outlines)) <= outlines:
                outlines |= further
            return outlines
        case n.Named() | n.Most() | n.Either() | n.Else() | n.ByKind() | n.By():
            if n.Does.PICK_MOVER in action.effects:
                start = start.with_mover(_MoverSource.CHOSEN)
            parts = [part for part in action.children() if isinstance(part, n.Action)]
            return frozenset(outline for part in parts for outline in _outline(rules, part, start))
        case n.Choose() | n.ChooseNumber() | n.With():
            return _outline(rules, action.body, start)
        case n.TheirAction():  # one player's captures may undo the other's placement
            return frozenset(each._replace(hides_placement=True) for each in _outline(rules, action.action, start))
        case n.Release():
            return frozenset([start._replace(mover=_MoverSource.RELEASED)])
        case n.Place():
            placed = start.with_mover(_MoverSource.PLACED)
            if rules.has_stacks:  # a capture need not empty a site, nor a placement fill one
                placed = placed._replace(hides_placement=True)
            return frozenset([placed._replace(placements=min(start.placements + 1, _MANY))])
        case n.Raise():
            return frozenset([start.with_mover(_MoverSource.CHOSEN)])
        case n.Travel() | n.Go() | n.Every() | n.OnOne() | n.OnEvery() | n.Put() | n.PutUnder():
            return _outline_by_effects(rules, action, start)
        case n.Require() | n.Become() | n.SetMark() | n.SetCounter() | n.Keep() | n.Carry() | n.Pass() | n.Again():
            return outlines
    assert_never(action)


def _outline_by_effects(rules: Rules, action: n.Action, start: _WayOutline) -> frozenset[_WayOutline]:
    """The outlines that follow from what an action and its path declare."""
    does = effects_of(rules).does
    start = start._replace(
        placements=_MANY if does(action, n.Does.ADD_PIECE) else start.placements,
        hides_placement=start.hides_placement or bool(does(action, n.Does.MOVE_PIECE)),
    )
    if not does(action, *CAPTURE):
        return frozenset([start])
    only_enemies = occupancy_of(rules).victims(action).isdisjoint((Content.OWN, Content.NEUTRAL))
    hides = start.hides_placement or start.mover is _MoverSource.ABSENT or not only_enemies
    return frozenset([start, start._replace(captures=True, hides_placement=hides)])
