"""Code for `choose` and `each`. A variable is a value of generated code, which the scope holds."""

from __future__ import annotations

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.native.codegen import loops, spellings, trails
from rulelang.native.codegen.branch_free import never_forks
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.way import IrScope, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.runtime.machine import TOO_COMPLEX


def emit_choose(out: Emitter, node: n.Choose, way: IrWay, scope: IrScope, sink: Sink) -> None:
    choices = out.value(node.choices, way, scope)
    with out.for_each_bit(choices) as member:
        picked = _note_pick(out, way, scope, node, member)
        out.ways(node.body, picked, scope.bind(node.slot, choices.coerce(1) << member), sink)


def emit_choose_number(out: Emitter, node: n.ChooseNumber, way: IrWay, scope: IrScope, sink: Sink) -> None:
    least = out.value(node.least, way, scope)
    stop = out.value(node.most, way, scope) + 1
    out.fail(stop - least > limits.WORK, TOO_COMPLEX)
    with out.code.for_range(least, stop) as number:
        out.spend()
        out.ways(node.body, _note_pick(out, way, scope, node, number), scope.bind(node.slot, number), sink)


def _note_pick(out: Emitter, way: IrWay, scope: IrScope, node: n.Choose | n.ChooseNumber, member: Value) -> IrWay:
    note = spellings.note_pick if out.detail.spellings else trails.note_pick
    return note(out, way, scope, node, member)


def emit_each(out: Emitter, node: n.Each, way: IrWay, scope: IrScope, sink: Sink) -> None:
    """A `while`, for which each way carries the sites that are left. No board has more sites than it has rounds."""
    attempt = n.Else((node.body, n.Then(())))

    def do_next_site(before: IrWay, then: Sink) -> None:
        *kept, left = before.kept
        site = left & -left
        out.ways(attempt, before._replace(kept=(*kept, left ^ site)), scope.bind(node.slot, site), then)

    loop = loops.Loop(node, scope.key, do_next_site, forks=not never_forks(out, node, way))
    start = way._replace(kept=(*way.kept, out.value(node.sites, way, scope)))
    loops.emit_while(
        out, loop, lambda at: at.kept[-1].is_nonzero(), start, lambda done: sink(done._replace(kept=way.kept))
    )
