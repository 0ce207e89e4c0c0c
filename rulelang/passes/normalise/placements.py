"""Narrows a placement to the sites on which the next step can succeed, so that few of its moves are rejected."""

from __future__ import annotations

from dataclasses import replace

from rulelang.model import nodes as n
from rulelang.model.board import COMPASS_STEPS
from rulelang.model.rules import Rules
from rulelang.model.sites import Headings, Kind, set_of
from rulelang.passes.normalise.form import Form, map_children, split_off_guards

# What a path may have whose every step asks only what its own site holds.
_STRAIGHT = (
    *(n.Step, n.Join, n.EitherPath, n.RepeatPath, n.Integer, n.SiteSet, n.PerPlayer),
    *(n.Union, n.Intersection, n.Difference, n.Own, n.Enemy, n.OwnedBy, n.OfKind, n.Empty, n.Marked),
)


def narrow_placement(form: Form, action: n.Action) -> n.Action | None:
    """For steps that start without a mover: `place Disc on X then every PATH` is on `X can PATH`.

    The path goes straight on along lines that never come back. So it sees neither the new piece nor its own effects,
    and has a match afterwards only if it has one before.
    """
    guards, steps = split_off_guards(action)
    if len(steps) < 2 or not (place := _find_placement(steps[0])):
        return None
    test, rest = _find_first_step(steps[1], place.kind), steps[1:]
    match test:
        case n.Every(path):
            pass
        case n.Require(n.Some(n.Can(n.Mover(), n.Join() as path))):
            rest = steps[2:] if test is steps[1] and not form.has_verb(path) else rest
        case _:
            return None
    if not _goes_straight(form, path):
        return None
    if isinstance(place.sites, n.Can) and place.sites.what is path:  # so the step cannot fail, which `try` says
        return n.Then((*guards, steps[0], n.Else((test, n.Then(()))), *steps[2:])) if test is steps[1] else None

    def narrow(part: n.Action) -> n.Action:
        if part is place:
            return replace(place, sites=n.Can(place.sites, _without_verbs(path)))
        return map_children(part, narrow) if isinstance(part, n.Named | n.Then) else part

    return n.Then((*guards, narrow(steps[0]), *rest))


def _find_placement(action: n.Action) -> n.Place | None:
    """The placement that is all of an action, but for names and guards."""
    match split_off_guards(action)[1]:
        case [n.Named(body=body)]:
            return _find_placement(body)
        case [n.Place() as place]:
            return place
    return None


def _find_first_step(action: n.Action, kind: Kind) -> n.Action:
    """For a mover of this kind."""
    match action:
        case n.Named(body=first) | n.Then((first, *_)):
            return _find_first_step(first, kind)
        case n.ByKind() if version := action.versions[kind]:
            return _find_first_step(version, kind)
    return action


def _goes_straight(form: Form, path: n.Path) -> bool:
    match path:
        case n.Join((n.Face(directions), *onward)) if directions in form.fixed:
            are_open = not any(
                headings & ~form.rules.derive(_find_open_headings) for headings in form.fixed[directions]
            )
            return are_open and all(isinstance(node, _STRAIGHT) for node in n.descendants(*onward))
    return False


def _find_open_headings(rules: Rules) -> Headings:
    """The compass headings of which each link keeps the heading, and leads further that way."""
    board = rules.board

    def is_open(heading: int, across: int, along: int) -> bool:
        progress = {site: file * across + rank * along for site, (file, rank) in board.places.items()}
        links = ((site, own[heading]) for site, own in board.links.items() if heading in own)
        return all(
            link.arc or (link.heading == heading and progress[link.site] > progress[site]) for site, link in links
        )

    return set_of(heading for heading, step in enumerate(COMPASS_STEPS) if is_open(heading, *step))


def _without_verbs(path: n.Path) -> n.Path:
    if isinstance(path, n.Step):
        return n.Step(path.sites, span=path.span)
    return map_children(path, lambda part: _without_verbs(part) if isinstance(part, n.Path) else part)
