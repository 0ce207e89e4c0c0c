"""Code that finds all that is needed to enter a move one step at a time. `runtime/spellings.py` says what that is.

Only a function whose `Detail` asks for spellings has any of this code. A way's picks are in its trail.
"""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.board import COMPASS
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value
from rulelang.runtime import scratch
from rulelang.runtime.spellings import PICK_SORTS, PickSort


def note_pick(out: Emitter, way: IrWay, scope: IrScope, node: n.Choose | n.ChooseNumber, member: Value) -> IrWay:
    if scope.trying:
        return way
    sort = PickSort.NUMBER
    if isinstance(node, n.Choose):
        sort = PickSort.SITE if node.sort == "sites" else PickSort.DIRECTION
    picks = out.call(scratch.append, way.trail, member * PICK_SORTS + int(sort))
    if sort is PickSort.DIRECTION:  # only those of the compass have names
        picks = (member < len(COMPASS)).select(picks, way.trail)
    return way._replace(trail=picks)


def select_least_picks(out: Emitter, first: Value, second: Value) -> Value:
    """The fewer picks, and then the less."""
    return out.call(scratch.compare_sequences, first, second).is_zero().select(first, second)


def follow_guide(out: Emitter, way: IrWay, level: Value) -> Value:
    """A level for a loop's queue, by which the ways stay apart that go on differently from the entered sites."""
    return level ^ out.call(scratch.follow_guide, way.route)


def add_script(out: Emitter, others: Value, script: Value, is_new: Value) -> Value:
    """A move's other scripts, with one more if it is new."""
    first = out.code.variable(others)
    with out.code.when(is_new):
        first.set(out.allocate_record([others, script]))
    return first.get()
