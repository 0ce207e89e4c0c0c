"""The meaning of actions. Each function gives the action's ways, lazily, so that `can` may stop at the first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, assert_never

from rulelang import limits
from rulelang.interpreter import binding, movement, stacks
from rulelang.interpreter.context import Context
from rulelang.interpreter.ways import (
    Cursor,
    Piece,
    Scope,
    Way,
    act,
    heading_in,
    new,
    pile_on,
    targets,
)
from rulelang.model import nodes as n
from rulelang.model.move import Sign, token
from rulelang.model.players import NEUTRAL
from rulelang.model.sites import NONE

Meaning: TypeAlias = Callable[[Context, Any, Way, Scope], Iterable[Way]]


def meaning_of(node: n.Action) -> Meaning:
    match node:
        case n.Named():
            return _named
        case n.ByKind():
            return _by_kind
        case n.Then():
            return _then
        case n.Either():
            return _either
        case n.Else():
            return _else
        case n.Chain():
            return _chain
        case n.Repeat():
            return _repeat
        case n.Most():
            return _most
        case n.Choose():
            return binding.choose
        case n.ChooseNumber():
            return binding.choose_number
        case n.With():
            return binding.with_value
        case n.Each():
            return binding.each
        case n.While():
            return _while
        case n.TheirAction():
            return _their
        case n.Release():
            return _release
        case n.Keep():
            return _keep
        case n.Put():
            return stacks.put
        case n.PutUnder():
            return stacks.put_under
        case n.Carry():
            return stacks.carry
        case n.Raise():
            return stacks.raise_piece
        case n.Require():
            return _require
        case n.By():
            return _by
        case n.Travel():
            return movement.travel
        case n.Go():
            return movement.go
        case n.Every():
            return _every
        case n.OnOne():
            return _on_one
        case n.OnEvery():
            return _on_every
        case n.Place():
            return _place
        case n.Become():
            return _become
        case n.SetMark():
            return _set_mark
        case n.SetCounter():
            return _set_counter
        case n.Pass():
            return _pass
        case n.Again():
            return _again
    assert_never(node)


# ---- Names


def _named(run: Context, node: n.Named, way: Way, scope: Scope) -> Iterable[Way]:
    if node.labels and way.mover is None and way.notes.label == NONE:
        way = way.with_notes(label=node.move + 1)
    position, mover, blocked, used, notes = way
    return run.ways(node.body, new(Way, (position, mover, blocked, used | 1 << node.move, notes)), scope)


def _by_kind(run: Context, node: n.ByKind, way: Way, scope: Scope) -> Iterable[Way]:
    mover = way.mover
    if mover is None and node.chooses:
        return _choose_mover(run, node, way, scope)
    version = mover and mover.alive and node.versions[mover.kind]
    return run.ways(version, way, scope) if version else []


def _choose_mover(run: Context, node: n.ByKind, way: Way, scope: Scope) -> Iterator[Way]:
    own = way.position.pieces_of(scope.player) & run.movers
    for kind, version in enumerate(node.versions):
        if version and (sites := own & way.position.pieces_of_kind(kind)):
            for site in run.each(sites):
                yield from run.ways(version, way.with_mover(Piece(scope.player, kind, (site,))), scope)


# ---- Putting actions together


def _then(run: Context, node: n.Then, way: Way, scope: Scope) -> Iterable[Way]:
    ways = run.ways(node.parts[0], way, scope) if node.parts else [way]
    for part in node.parts[1:]:
        ways = ways and _continue_each(run, part, ways, scope)
    return ways


def _continue_each(run: Context, action: n.Action, ways: Iterable[Way], scope: Scope) -> Iterator[Way]:
    for way in ways:
        run.spend(1)
        yield from run.ways(action, way, scope)


def _either(run: Context, node: n.Either, way: Way, scope: Scope) -> Iterator[Way]:
    for part in node.parts:
        yield from run.ways(part, way, scope)


def _else(run: Context, node: n.Else, way: Way, scope: Scope) -> Iterator[Way]:
    for part in node.parts:
        found = None
        for found in run.ways(part, way, scope):
            yield found
        if found is not None:
            return


def _chain(run: Context, node: n.Chain, way: Way, scope: Scope) -> Iterator[Way]:
    latest = run.merge(run.ways(node.body, way, scope))
    while latest:
        longer: list[Way] = []
        for current in latest:
            further = list(run.ways(node.body, current, scope))
            if not further:
                yield current
            longer += further
        latest = run.merge(longer)


def _repeat(run: Context, node: n.Repeat, way: Way, scope: Scope) -> Iterator[Way]:
    least, most = run.bounds(node, way, scope)
    latest = [way]
    done = 0
    while latest and done <= most:
        if done >= least:
            yield from latest
        done += 1
        if done <= most:
            latest = run.merge(_continue_each(run, node.body, latest, scope))


def _while(run: Context, node: n.While, way: Way, scope: Scope) -> Iterator[Way]:
    latest = [way]
    for rounds in range(limits.ROUNDS + 1):
        going_on = []
        for current in latest:
            if run.value(node.condition, current, scope):
                going_on.append(current)
            else:
                yield current
        if not going_on or rounds == limits.ROUNDS:
            return
        latest = run.merge(_continue_each(run, node.body, going_on, scope))


def _their(run: Context, node: n.TheirAction, way: Way, scope: Scope) -> Iterable[Way]:
    (other,) = run.rules.opponents(scope.player)
    return run.ways(node.action, way, scope._replace(player=other))


def _most(run: Context, node: n.Most, way: Way, scope: Scope) -> Iterable[Way]:
    scored = [([run.value(key, done, scope) for key in node.keys], done) for done in run.ways(node.body, way, scope)]
    best = max((score for score, _ in scored), default=None)
    return [done for score, done in scored if score == best]


def _require(run: Context, node: n.Require, way: Way, scope: Scope) -> Iterable[Way]:
    return [way] if run.value(node.condition, way, scope) else []


def _by(run: Context, node: n.By, way: Way, scope: Scope) -> Iterator[Way]:
    pieces = run.value(node.sites, way, scope) & way.position.pieces
    earlier = way.mover
    heading = heading_in(scope, way)
    if earlier:  # it may be moved or captured meanwhile
        way = way.with_position(way.position.start_following(earlier.alive << earlier.route[-1]))
    anchor = way.notes.anchor
    if earlier:  # the other piece's part follows all that is written so far
        way = way.with_notes(anchor=len(way.notes.choices))
    for site in run.each(pieces):
        for done in run.ways(node.action, way.with_mover(Piece.on(site, way.position, heading)), scope):
            if earlier:
                choices = done.write() if pieces.bit_count() > 1 else done.notes.choices
                done = done.with_notes(choices=choices, anchor=anchor)
            yield _resume(earlier, done) if earlier else done


def _resume(earlier: Piece, way: Way) -> Way:
    position, followed = way.position.stop_following()
    site = followed.bit_length() - 1
    if followed:
        route = earlier.route if site == earlier.route[-1] else (*earlier.route, site)
        earlier = earlier._replace(owner=position.owner_at(site), kind=position.kind_at(site), route=route)
    return way._replace(position=position, mover=earlier._replace(alive=bool(followed)))


def _release(run: Context, node: n.Release, way: Way, scope: Scope) -> Iterable[Way]:
    script = way.write()
    return [way.with_mover(None).with_notes(choices=script, anchor=len(script), released=True)]


# ---- Changing pieces


def _every(run: Context, node: n.Every, way: Way, scope: Scope) -> Iterator[Way]:
    mover = way.living_mover
    if mover and (ends := run.matches(node.path, Cursor(mover.route[-1], mover.heading, False, way), scope, None)):
        touched = 0
        for end in ends:
            touched |= way.position.sites_with_other_owner(end.way.position)
        if touched and node.verb is not n.Verb.FLIP:
            way = way.with_mover(mover._replace(capturing=True))
        yield act(run.rules, node.verb, touched, way, scope.player, node.top)


def _on_one(run: Context, node: n.OnOne, way: Way, scope: Scope) -> Iterator[Way]:
    sign = Sign.START if node.verb is n.Verb.FLIP else Sign.TAKE
    for site in run.each(run.value(node.sites, way, scope) & targets(node.verb, way.position, node.top)):
        yield act(run.rules, node.verb, 1 << site, way, scope.player, node.top).with_choices(token(sign, site))


def _on_every(run: Context, node: n.OnEvery, way: Way, scope: Scope) -> Iterator[Way]:
    if sites := run.value(node.sites, way, scope) & targets(node.verb, way.position, node.top):
        yield act(run.rules, node.verb, sites, way, scope.player, node.top)


def _place(run: Context, node: n.Place, way: Way, scope: Scope) -> Iterator[Way]:
    owner = NEUTRAL if run.rules.kinds[node.kind].neutral else scope.player
    for site in run.each(run.free_sites(node, way, scope)):
        piece = Piece(owner, node.kind, (site,), placed_as=node.kind)
        if not node.onto:
            placed = way.with_position(way.position.with_piece(site, owner, node.kind))
        elif way.position.height_at(site) < limits.STACK:
            placed = pile_on(run.rules, site, ((owner, node.kind),), way)
        else:
            continue
        yield placed.with_choices(*piece.part()) if way.mover else placed.with_mover(piece)


def _become(run: Context, node: n.Become, way: Way, scope: Scope) -> Iterator[Way]:
    if mover := way.living_mover:
        for kind in node.kinds:
            if run.rules.kinds[kind].neutral == (mover.owner == NEUTRAL):
                position = way.position.with_kind(mover.route[-1], kind)
                yield way._replace(position=position, mover=mover._replace(kind=kind))


# ---- Marks, counters and the turn


def _set_mark(run: Context, node: n.SetMark, way: Way, scope: Scope) -> Iterable[Way]:
    sites = run.value(node.sites, way, scope)
    if not run.rules.marks[node.mark].on_sites:
        sites &= way.position.pieces
    return [way.with_position(way.position.with_mark(node.mark, sites))]


def _set_counter(run: Context, node: n.SetCounter, way: Way, scope: Scope) -> Iterator[Way]:
    number = run.value(node.number, way, scope)
    if 0 <= number <= limits.NUMBER:
        position = way.position
        for player in run.rules.seats if run.rules.counters[node.counter].shared else (scope.player,):
            position = position.with_counter(node.counter, player, number)
        yield way.with_position(position)


def _keep(run: Context, node: n.Keep, way: Way, scope: Scope) -> Iterator[Way]:
    position = way.position
    for _, kind in way.notes.loose:
        number = position.counter(node.counters[kind], scope.player) + 1
        if number > limits.RESERVE:
            return
        position = position.with_counter(node.counters[kind], scope.player, number)
    if way.notes.loose:
        yield way.with_position(position).with_notes(loose=())


def _pass(run: Context, node: n.Pass, way: Way, scope: Scope) -> Iterable[Way]:
    return [way.with_notes(label=0)]


def _again(run: Context, node: n.Again, way: Way, scope: Scope) -> Iterable[Way]:
    return [way.with_notes(again=True)]
