"""Code for actions."""

from __future__ import annotations

from functools import partial, reduce
from operator import or_
from typing import assert_never, cast

from rulelang.model import nodes as n
from rulelang.model.move import Sign, token
from rulelang.model.sites import Kind
from rulelang.native.codegen import binding, lists, loops, movement, queries, shared, trails, verbs
from rulelang.native.codegen.attribution import attributed
from rulelang.native.codegen.branch_free import emit_change, enter_named, is_branch_free, never_forks
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.proofs.predicates import Edit, may_read
from rulelang.native.codegen.routed import starters
from rulelang.native.codegen.stacked import sowing, stacks
from rulelang.native.codegen.way import ABSENT, ALIVE, DEAD, NOWHERE, ZERO, IrScope, IrWay, Sink
from rulelang.native.costs import SlowRoute
from rulelang.native.llvm.values import FALSE, TRUE, Value, constant
from rulelang.runtime import scratch

_BELOW_ANY_KEY = -(1 << 62)


@attributed
def emit_ways(out: Emitter, node: n.Action, way: IrWay, scope: IrScope, sink: Sink) -> None:
    if isinstance(node, Edit) or is_branch_free(out, node, way):
        out.guard(*emit_change(out, node, way, scope), sink)
        return
    if shared.is_shared(out, node, way, scope):
        shared.emit_call(out, node, way, scope, sink)
        return
    match node:
        case n.Named():
            out.ways(node.body, enter_named(out, node, way, scope), scope, sink)
        case n.ByKind():
            _emit_by_kind(out, node, way, scope, sink)
        case n.Then():
            parts = sowing.list_stages(out, node.parts, scope)
            stages = [stage for _, stage in parts]
            lists.emit_sequence(out, stages, way, sink, lambda index, at: never_forks(out, parts[index][0], at))
        case n.Either():
            for part in node.parts:
                out.ways(part, way, scope, sink)
        case n.Else():
            lists.emit_else(out, [out.stage(part, scope) for part in node.parts], way, sink)
        case n.Chain() | n.Repeat():
            bounds = (constant(1), None) if isinstance(node, n.Chain) else out.bounds(node, way, scope)
            loops.emit_repeat(out, loops.Loop(node, scope.key, out.stage(node.body, scope)), bounds, way, sink)
        case n.While() if sowing.is_sowing(out, node, scope):
            sowing.emit_loop(out, node, way, scope, sink)
        case n.While():
            loop = loops.Loop(node, scope.key, out.stage(node.body, scope), forks=not never_forks(out, node, way))
            loops.emit_while(out, loop, partial(out.value, node.condition, scope=scope), way, sink)
        case n.Choose():
            binding.emit_choose(out, node, way, scope, sink)
        case n.ChooseNumber():
            binding.emit_choose_number(out, node, way, scope, sink)
        case n.With():
            out.ways(node.body, way, scope.bind(node.slot, out.value(node.value, way, scope)), sink)
        case n.Each():
            binding.emit_each(out, node, way, scope, sink)
        case n.TheirAction():
            (other,) = out.seating.others(scope.view)
            out.ways(node.action, way, scope._replace(view=other), sink)
        case n.Release():
            sink(_release(out, way, scope))
        case n.Most():
            _emit_most(out, node, way, scope, sink)
        case n.By():
            _emit_by(out, node, way, scope, sink)
        case n.OnOne():
            _emit_on_one(out, node, way, scope, sink)
        case n.Place():
            _emit_place(out, node, way, scope, sink)
        case n.Raise():
            _emit_raise(out, node, way, scope, sink)
        case n.Become():
            for kind in node.kinds:
                out.guard(*emit_change(out, n.Become((kind,)), way, scope), sink)
        case n.Travel() | n.Go():
            _require_mover(out, way, partial(movement.emit_movement, out, node, scope, sink))
        case n.Every():
            _require_mover(out, way, partial(_emit_every, out, node, scope, sink))
        case _:
            assert_never(node)


def _release(out: Emitter, way: IrWay, scope: IrScope) -> IrWay:
    if out.keeps_script(scope):
        script = out.write_script(way, way.anchor)
        way = way._replace(choices=script, anchor=script)
    return trails.note_halfway(out, way.without_mover()._replace(released=TRUE), scope)


def _require_mover(out: Emitter, way: IrWay, sink: Sink) -> None:
    out.guard(way.alive, way._replace(state=constant(ALIVE)), sink)


def _emit_on_one(out: Emitter, node: n.OnOne, way: IrWay, scope: IrScope, sink: Sink) -> None:
    sign = Sign.START if node.verb is n.Verb.FLIP else Sign.TAKE
    sites = verbs.keep_targets(out, node.verb, out.value(node.sites, way, scope), way, top=node.top)
    with out.for_each_bit(sites) as site:
        done = verbs.act(out, node.verb, way.bit(site), way, scope, node, top=node.top)
        sink(_note_choice(out, done, scope, sign, site))


def _emit_place(out: Emitter, node: n.Place, way: IrWay, scope: IrScope, sink: Sink) -> None:
    with out.for_each_bit(out.free_sites(node, way, scope)) as site:
        emit_place_on(out, node, site, way, scope, sink)


def emit_place_on(out: Emitter, node: n.Place, site: Value, way: IrWay, scope: IrScope, sink: Sink) -> None:
    """The way with the new piece on one of the node's free sites, unless the stack there is full."""

    def place(free: IrWay) -> None:
        sink(trails.note_halfway(out, place_piece(out, node.kind, site, free, scope), scope))

    if node.onto:
        stacks.cover_top(out, way, site, ZERO, place)
    else:
        place(way)


def _emit_raise(out: Emitter, node: n.Raise, way: IrWay, scope: IrScope, sink: Sink) -> None:
    def note(done: IrWay) -> None:
        as_choice = _note_choice(out, done, scope, Sign.START, site)
        as_mover = out.pick_mover(done, scope, site)
        first_kind = len(out.rules.moves) + len(out.rules.facts)  # its place in the set of a detailed record
        if out.detail.named >> first_kind and not scope.trying:
            as_mover = as_mover._replace(used=done.used | done.used.coerce(1) << as_mover.kind + first_kind)
        sink(as_mover.if_else(way.state.equals(ABSENT), as_choice))

    with out.for_each_bit(out.value(node.sites, way, scope) & out.position.pieces(way)) as site:
        stacks.emit_raise(out, node, site, way, scope, note)


def _emit_every(out: Emitter, node: n.Every, scope: IrScope, sink: Sink, way: IrWay) -> None:
    found, touched = queries.emit_victims(out, node.path, way, scope)
    done = verbs.act(out, node.verb, touched, way, scope, node.path, top=node.top)
    if node.verb is not n.Verb.FLIP and out.keeps_script(scope):
        done = done._replace(capturing=way.capturing | touched.is_nonzero())
    out.guard(found, done, sink)


def _emit_by_kind(out: Emitter, node: n.ByKind, way: IrWay, scope: IrScope, sink: Sink) -> None:
    chooses = way.state.equals(ABSENT) if node.chooses else FALSE
    for kinds in shared.group_kinds(out, node, scope):
        version = cast(n.Action, node.versions[kinds[0]])
        kind = constant(kinds[0]) if len(kinds) == 1 else None
        goes_on = way.alive & reduce(or_, map(way.kind.equals, kinds))
        with_mover = way._replace(state=constant(ALIVE), kind=way.kind if kind is None else kind)
        if chooses.known == 0:
            out.guard(goes_on, with_mover, partial(out.ways, version, scope=scope, sink=sink))
            continue
        candidates = out.position.nowhere
        for each in kinds:
            pieces = out.position.of_kinds(way, {each}, out.position.own(way, scope.view))
            candidates |= starters.keep_starters(out, version, each, pieces, way, scope) if chooses.known else pieces
        with out.for_each_bit(chooses.select(candidates, goes_on.select(way.bit(way.at), 0))) as site:
            start = out.pick_mover(way, scope, site, kind, constant(scope.view))
            out.ways(version, start.if_else(chooses, with_mover), scope, sink)


def _emit_most(out: Emitter, node: n.Most, way: IrWay, scope: IrScope, sink: Sink) -> None:
    """List each way that is the best so far, with its keys. Then go on with those whose keys are still the best."""
    out.code.remark(SlowRoute.ALL_WAYS_COMPARED)
    best = [out.code.variable(_BELOW_ANY_KEY) for _ in node.keys]

    def keep_leading(start: IrWay, keep: Sink) -> None:
        with lists.join(out, start, out.stage(node.body, scope)) as done:
            keys = [out.value(key, done, scope) for key in node.keys]
            leads = TRUE
            for key, record in zip(reversed(keys), reversed(best), strict=True):
                leads = key.equals(record.get()).select(leads, key > record.get())
            with out.code.when(leads):
                set_all(best, keys)
                keep(done._replace(kept=(*done.kept, *keys)))

    with lists.join(out, way, keep_leading, wait=True) as done:
        wins = TRUE
        for key, record in zip(done.kept[len(way.kept) :], best, strict=True):
            wins &= key.equals(record.get())
        out.guard(wins, done._replace(kept=way.kept), sink)


def _emit_by(out: Emitter, node: n.By, way: IrWay, scope: IrScope, sink: Sink) -> None:
    pieces = out.value(node.sites, way, scope) & out.position.pieces(way)
    had_mover = way.state.differs(ABSENT)
    moves_anchor = out.keeps_script(scope) and out.effects.does(node, n.Does.RELEASE)

    def resume(done: IrWay) -> None:
        done, earlier = find_earlier_mover(out, way, done)
        if out.keeps_script(scope):
            choices = out.write_script(done, done.anchor if moves_anchor else way.choices)
            is_written = had_mover & (pieces.popcount() > 1)
            done = done._replace(choices=is_written.select(choices, done.choices))
            route = earlier.at.equals(way.at).select(way.route, out.extend_route(way.route, earlier.at, scope))
            earlier = earlier._replace(route=route)
        sink(done.with_mover_of(earlier)._replace(anchor=way.anchor).if_else(had_mover, done))

    # The other piece's part follows all that is written so far.
    start = way._replace(anchor=had_mover.select(way.choices, way.anchor)) if moves_anchor else way
    with out.for_each_bit(pieces) as site:
        out.ways(node.action, hand_over(out, start, site, scope), scope, resume)


def hand_over(out: Emitter, way: IrWay, site: Value, scope: IrScope) -> IrWay:
    """The way on which another piece acts. The earlier mover is followed, since it may be moved or captured."""
    following = out.position.start_following(way, way.mover_set)
    return out.pick_mover(following, scope, site)._replace(heading=scope.heading_in(way))


def find_earlier_mover(out: Emitter, before: IrWay, done: IrWay) -> tuple[IrWay, IrWay]:
    """The way once the other piece has acted, and a way whose mover is the earlier one, as it is now."""
    position = out.position
    done, followed = position.stop_following(done)
    site = followed.is_nonzero().select(followed.lowest_bit(), before.at)
    return done, before._replace(
        state=followed.is_nonzero().select(constant(ALIVE), DEAD),
        at=site,
        kind=position.kind_at(done, site),
        owner=position.owner_at(done, site),
        visited=before.visited | followed if may_read(out.rules, n.Visited) else before.visited,
    )


def place_piece(out: Emitter, kind: Kind, site: Value, way: IrWay, scope: IrScope) -> IrWay:
    """The way with a new piece on a free site. The piece is the mover, if there has been none."""
    owner = constant(out.position.neutral_owner if out.rules.kinds[kind].neutral else scope.view)
    way = out.position.put_piece(way, site, owner, constant(kind))
    is_first = way.state.equals(ABSENT)
    as_choice = way if is_first.known else _note_choice(out, way, scope, Sign.PLACE, site, kind)
    if is_first.known == 0:
        return as_choice
    as_mover = out.pick_mover(way, scope, site, constant(kind), owner)
    return as_mover._replace(origin=NOWHERE, placed_as=constant(kind)).if_else(is_first, as_choice)


def _note_choice(out: Emitter, way: IrWay, scope: IrScope, sign: Sign, site: Value, detail: int = 0) -> IrWay:
    """Add a token to the way's script."""
    if not out.keeps_script(scope):
        return way
    choice = site * scratch.PER_SITE + token(sign, 0, detail)
    return way._replace(choices=out.call(scratch.append, way.choices, choice))
