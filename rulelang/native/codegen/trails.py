"""Code that writes down how a way came about, for a page that has no interpreter to ask.

A *trail* is a list of events in scratch memory, the latest first. It has each link that a piece
followed, each thing that `choose` gave, and in a game with stacks the position after each part.
Only a function whose `Detail` asks for trails has any of this code.

Ways that differ only in their trails are merged as ever, and one of the trails is kept. But while
`work[ALL_WAYS]` is 1, ways stay apart if a person would enter them differently. A way's
*signature* is a hash of what sets it apart so.
"""

from __future__ import annotations

from enum import IntEnum

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.stacked import covered
from rulelang.native.codegen.way import ZERO, IrScope, IrWay
from rulelang.native.llvm.values import Value, constant
from rulelang.runtime.common import mix
from rulelang.runtime.machine import ALL_WAYS


class Event(IntEnum):
    """An event has four words: the place of the one before, its sort, and these two."""

    LEG = 0  # the site from which a piece starts a travel or a `go`
    STEP = 1  # the site that it reaches, and the heading in which it left the last one, or NONE for a `go`
    SITE = 2  # what `choose` gave, and the place of the variable's name in `list_pick_names`
    DIRECTION = 3
    NUMBER = 4
    HALFWAY = 5  # the places of the script so far and of a packed position


def list_pick_names(rules: Rules) -> list[str]:
    written = rules.as_written or rules
    return sorted({node.name for node in written.nodes if isinstance(node, n.Choose | n.ChooseNumber)})


def keeps_trail(out: Emitter, scope: IrScope) -> bool:
    return out.detail.trail and not scope.trying


def keeps_steps(out: Emitter, scope: IrScope) -> bool:
    """If so, the path must be followed one link at a time."""
    return keeps_trail(out, scope) and scope.lifted


def note(out: Emitter, way: IrWay, scope: IrScope, event: Event, first: Value, second: Value = ZERO) -> IrWay:
    if not keeps_trail(out, scope):
        return way
    return way._replace(trail=out.allocate_record([way.trail, constant(event), first, second]))


def note_pick(out: Emitter, way: IrWay, scope: IrScope, node: n.Choose | n.ChooseNumber, member: Value) -> IrWay:
    if not keeps_trail(out, scope):
        return way
    event = Event.NUMBER
    if isinstance(node, n.Choose):
        event = Event.SITE if node.sort == "sites" else Event.DIRECTION
    name = constant(out.rules.derive(list_pick_names).index(node.name))
    return note(out, way._replace(signature=_sign(out, way, member)), scope, event, member, name)


def note_landing(out: Emitter, way: IrWay, scope: IrScope) -> IrWay:
    """A script has every landing of a piece only if that captures."""
    if not keeps_trail(out, scope):
        return way
    signature = way.capturing.select(_sign(out, way, way.at), way.signature)
    return note_halfway(out, way._replace(signature=signature), scope)


def note_halfway(out: Emitter, way: IrWay, scope: IrScope) -> IrWay:
    """Only the rules know what a part of a move does to the stacks."""
    if not (keeps_trail(out, scope) and out.rules.has_stacks):
        return way
    trail = out.code.variable(way.trail)
    with out.code.when(out.code.load(out.work, ALL_WAYS).is_nonzero()):
        cleared = covered.uncover(out, way._replace(blocked=out.position.nowhere), way.blocked)
        position = out.allocate_record(out.position.pack(cleared))
        trail.set(note(out, way, scope, Event.HALFWAY, out.write_script(way, way.anchor), position).trail)
    return way._replace(trail=trail.get())


def _sign(out: Emitter, way: IrWay, number: Value) -> Value:
    return out.compute(mix, way.signature + number + 1) * out.code.load(out.work, ALL_WAYS)
