"""Paths, as instructions to move.

A path is read as a row of *legs*. A leg is an optional turn and then steps that make a known pattern, such as a slide
or a jump. Any part that makes no pattern is a leg by itself.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import assert_never

from rulelang.model import nodes as n
from rulelang.rulebook.clauses import Clause, add_remark, join_choices, join_preferences, join_steps, repeat
from rulelang.rulebook.directions import describe_leaps
from rulelang.rulebook.nouns import EMPTY, SPACE, Noun, say_every, say_many, say_one
from rulelang.rulebook.scope import Note, Scope


def describe_route(path: n.Path, scope: Scope, face: n.Face | None = None) -> Clause:
    """`face` is a turn that comes just before the path."""
    parts = [*([face] if face else []), *_flatten(path)]
    legs = []
    while parts:
        turn = parts[0] if isinstance(parts[0], n.Face) else None
        leg, used = _describe_leg(turn, parts[1:] if turn else parts, scope)
        legs.append(leg)
        parts = parts[used + (turn is not None) :]
    return join_steps(legs, scope.catalogue)


def say_times(least: n.Value, most: n.Value | None, scope: Scope) -> str:
    _ = scope.catalogue
    low = scope.number(least).enclose()
    if most is None:
        return _("any number of times (or none)") if low == "0" else _("{least} or more times", least=low)
    high = scope.number(most).enclose()
    if low == high:
        count = scope.fixed_number(least)
        if count is None:
            return _("as many times as {number}", number=low)
        return _.ngettext("{count} time", "{count} times", count)
    return _("from {least} to {most} times", least=low, most=high)


def describe_every(node: n.Every, scope: Scope) -> Clause:
    _ = scope.catalogue
    match list(_flatten(node.path)):
        case [n.Face() as face, n.Step() as step] if step.verb:
            victims = say_every(scope.noun(step.sites).as_pieces(), _)
            things = _("{things} next to the moving piece, {way}", things=victims, way=_say_way(face, scope))
        case [n.Face() as face, n.Step() as step, n.Step(verb=None) as end] if step.verb:
            things = _(
                "{things} that lies next to the moving piece, {way}, and has {end} just beyond it",
                things=say_every(scope.noun(step.sites).as_pieces(), _),
                way=_say_way(face, scope),
                end=say_one(scope.noun(end.sites), _),
            )
        case [n.Face() as face, n.RepeatPath(n.Step() as step, n.Integer(1), None), n.Step(verb=None) as end] if (
            step.verb
        ):
            things = _(
                "every unbroken line of {things} that starts next to the moving piece, "
                "{way}, and has {end} just beyond it",
                things=say_many(scope.noun(step.sites).as_pieces(), _),
                way=_say_way(face, scope),
                end=say_one(scope.noun(end.sites), _),
            )
        case [n.Face() as face, n.RepeatPath(n.Step() as step, n.Integer(1), None)] if step.verb:
            things = _(
                "every unbroken line of {things} that starts next to the moving piece, {way}",
                things=say_many(scope.noun(step.sites).as_pieces(), _),
                way=_say_way(face, scope),
            )
        case _:
            text = _("without moving the piece, follow from it all the routes of this form at once (at least one)")
            return Clause(text, (scope.route(node.path),))
    return Clause(_("{action} (at least one)", action=say_verb(node.verb, things, node.top, scope)))


def say_verb(verb: n.Verb, things: str, is_top: bool, scope: Scope) -> str:
    _ = scope.catalogue
    if is_top:
        things = _("{things} (only the top of its stack)", things=things)
    if verb is n.Verb.FLIP:
        return _("turn to your colour {things}", things=things)
    if _is_hasty(verb, scope):
        return _("capture and remove at once {things}", things=things)
    return _("capture {things}", things=things)


def _is_hasty(verb: n.Verb | None, scope: Scope) -> bool:
    """A reader expects a captured piece to leave at once, unless the game has some that stay."""
    return verb is n.Verb.REMOVE and scope.draft.has_takes


def _flatten(path: n.Path) -> Iterator[n.Path]:
    if isinstance(path, n.Join):
        for part in path.parts:
            yield from _flatten(part)
    else:
        yield path


def _say_way(face: n.Face | None, scope: Scope) -> str:
    _ = scope.catalogue
    return scope.directions(face.directions, is_for_step=True) if face else _("straight on")


# ---- Single steps


def _is_one_step(path: n.Path) -> bool:
    if isinstance(path, n.EitherPath):
        return all(map(_is_one_step, path.parts))
    return _is_one_step(path.path) if isinstance(path, n.EndsIn) else isinstance(path, n.Step | n.Onto)


def _say_target(path: n.Path, scope: Scope) -> str:
    """What one step may reach, and what happens there."""
    _ = scope.catalogue
    match path:
        case n.EitherPath():
            targets = [(_say_target(part, scope), isinstance(part, n.EndsIn)) for part in path.parts]
            return _.join_any(f"({target})" if is_limited else target for target, is_limited in targets)
        case n.EndsIn():
            fields = {"target": _say_target(path.path, scope), "place": _say_end(path, scope)}
            if path.inside:
                return _("{target}, but only {place}", **fields)
            return _("{target}, but never {place}", **fields)
        case n.Onto():
            return _("{target} (on top of anything that is there)", target=say_one(scope.noun(path.sites), _))
    assert isinstance(path, n.Step)
    noun = scope.noun(path.sites)
    if path.verb is None:
        return _("any space, empty or not") if noun == SPACE else say_one(noun, _)
    return f"{say_one(noun.as_pieces(), _)} ({_say_effect(path, scope)})"


def _say_effect(step: n.Step, scope: Scope) -> str:
    _ = scope.catalogue
    if step.verb is n.Verb.FLIP:
        effect = _("turning it to your colour")
    else:
        effect = _("capturing it and removing it at once") if _is_hasty(step.verb, scope) else _("capturing it")
    return _("{effect}, but not the rest of its stack", effect=effect) if step.top else effect


def _say_end(path: n.EndsIn, scope: Scope) -> str:
    _ = scope.catalogue
    noun = scope.noun(path.sites)
    return noun.place.text if noun.place else _("on {space}", space=say_one(noun, _))


def _find_passed(path: n.Path, scope: Scope) -> Noun | None:
    """What a repeated step passes over, if it does nothing there."""
    if not isinstance(path, n.RepeatPath) or not isinstance(path.body, n.Step) or path.body.verb:
        return None
    return scope.noun(path.body.sites)


def _is_slide(path: n.Path, least: int, scope: Scope) -> bool:
    is_open = isinstance(path, n.RepeatPath) and path.most is None and scope.fixed_number(path.least) == least
    return is_open and _find_passed(path, scope) == EMPTY


def _is_obstacle(path: n.Path, scope: Scope) -> bool:
    return isinstance(path, n.Step) and (path.verb is not None or scope.noun(path.sites).is_pieces)


# ---- Legs


def _describe_leg(face: n.Face | None, parts: Sequence[n.Path], scope: Scope) -> tuple[Clause, int]:
    """The first leg, and how many of the parts it covers."""
    _ = scope.catalogue
    if parts and (found := _describe_pattern(face, parts, scope)):
        return Clause(found[0]), found[1]
    if face and not (parts and isinstance(parts[0], n.EitherPath | n.EndsIn | n.Via)):
        return Clause(_("get ready to go {way}", way=scope.directions(face.directions))), 0
    return _describe_part(parts[0], face, scope), 1


def _describe_pattern(face: n.Face | None, parts: Sequence[n.Path], scope: Scope) -> tuple[str, int] | None:
    _ = scope.catalogue
    first = parts[0]
    if not (_is_one_step(first) or (isinstance(first, n.RepeatPath) and _is_one_step(first.body))):
        return None
    if face and _is_one_step(first) and (leaps := describe_leaps(face.directions, scope)):
        if len(parts) > 1:
            scope.note(Note.LEAP)
        return _("leap {offsets}, over anything, to {target}", offsets=leaps, target=_say_target(first, scope)), 1
    may_be_none = isinstance(first, n.RepeatPath) and not scope.fixed_number(first.least)
    if face and may_be_none and not (len(parts) > 1 and _is_one_step(parts[1])):
        way = scope.directions(face.directions)  # it may only turn, and go on from there
    else:
        way = _say_way(face, scope)
    match parts:
        case [slide, over, landing, *_rest] if (
            _is_slide(slide, 0, scope) and _is_obstacle(over, scope) and _is_slide(landing, 1, scope)
        ):
            text = _(
                "move {way} over any number of empty spaces (or none), jump over {piece}, "
                "and land on any empty space beyond it in the same line, without passing another piece",
                way=way,
                piece=_say_target(over, scope),
            )
            return text, 3
        case [over, n.Step(verb=None) as landing, *_rest] if (
            _is_obstacle(over, scope) and scope.noun(landing.sites) == EMPTY
        ):
            text = _(
                "jump {way} over {piece}, from the space just before it to the empty space just beyond",
                way=way,
                piece=_say_target(over, scope),
            )
            return text, 2
        case [n.RepeatPath() as run, last, *_rest] if _is_one_step(last) and (passed := _find_passed(run, scope)):
            if described := _describe_run(run, passed, way, _say_target(last, scope), scope):
                return described, 2
    if not isinstance(first, n.RepeatPath):
        return _("move one space {way}, to {target}", way=way, target=_say_target(first, scope)), 1
    if _is_slide(first, 1, scope):
        return _("slide {way} over one or more empty spaces, without passing any piece", way=way), 1
    fields = {"spaces": _say_spaces(first, scope), "way": way}
    if _find_passed(first, scope) == SPACE:
        return _("move {spaces} {way}, over anything", **fields), 1
    return _("move {spaces} {way}, each time to {target}", target=_say_target(first.body, scope), **fields), 1


def _describe_run(run: n.RepeatPath, passed: Noun, way: str, target: str, scope: Scope) -> str | None:
    """Steps that pass over something, and then one more."""
    _ = scope.catalogue
    least = scope.fixed_number(run.least)
    fields = {"way": way, "things": say_many(passed, _), "target": target}
    if run.most is None and least == 0:
        return _("move {way} over any number of {things} (or none), to {target}", **fields)
    if run.most is None and least == 1:
        return _("move {way} over one or more {things}, to {target}", **fields)
    if run.most is None or scope.number(run.least) != scope.number(run.most):
        return None
    match run.least:
        case _ if least is not None and least >= 0:
            spaces = _.ngettext("{count} space", "{count} spaces", least + 1)
        case n.Arithmetic("-", total, n.Integer(1)):
            spaces = _("as many spaces as {number} (which cannot be 0)", number=scope.number(total).enclose())
        case _:
            return None
    if passed == SPACE:
        return _("move {spaces} {way}, over anything, to {target}", spaces=spaces, **fields)
    return _("move {spaces} {way}, passing only {things}, to {target}", spaces=spaces, **fields)


def _say_spaces(run: n.RepeatPath, scope: Scope) -> str:
    _ = scope.catalogue
    low = scope.number(run.least).enclose()
    if run.most is None:
        return _("any number of spaces (or none)") if low == "0" else _("{least} or more spaces", least=low)
    high = scope.number(run.most).enclose()
    if (low, high) == ("0", "1"):
        return _("one space (or none)")
    if low != high:
        return _("from {least} to {most} spaces", least=low, most=high)
    count = scope.fixed_number(run.least)
    if count is None:
        return _("as many spaces as {number}", number=low)
    return _.ngettext("{count} space", "{count} spaces", count)


def _describe_part(path: n.Path, face: n.Face | None, scope: Scope) -> Clause:
    """A part that makes no pattern."""
    _ = scope.catalogue
    match path:
        case n.Face() | n.Step() | n.Onto() | n.Join():
            return describe_route(path, scope, face)
        case n.EitherPath():
            return join_choices([describe_route(part, scope, face) for part in path.parts], _)
        case n.ElsePath():
            return join_preferences([scope.route(part) for part in path.parts], _)
        case n.RepeatPath(body=n.Join(parts=(n.Face() as turn, step))) if _is_one_step(step):
            text = _(
                "move {spaces}, each of them {way} and each time to {target}",
                spaces=_say_spaces(path, scope),
                way=_say_way(turn, scope),
                target=_say_target(step, scope),
            )
            return Clause(_("{route} (the way may bend)", route=text))
        case n.RepeatPath():
            return repeat(scope.route(path.body), say_times(path.least, path.most, scope), _)
        case n.EndsIn():
            place = _say_end(path, scope)
            demand = _("ending {place}", place=place) if path.inside else _("but not ending {place}", place=place)
            return _add_demand(describe_route(path.path, scope, face), demand, scope)
        case n.Via():
            demand = _("going round at least one curve {name} on the way", name=scope.quote_name(path.arc))
            return _add_demand(describe_route(path.path, scope, face), demand, scope)
    assert_never(path)


def _add_demand(route: Clause, demand: str, scope: Scope) -> Clause:
    """A demand on the whole of a route."""
    if route.details or route.is_compound:
        return add_remark(route, demand, scope.catalogue)
    return Clause(f"{route.text}, {demand}")
