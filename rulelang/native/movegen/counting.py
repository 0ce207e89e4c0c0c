"""The generated functions that count and write out a position's moves: by the plan, or else by the general code."""

from __future__ import annotations

from typing import NamedTuple

from rulelang import limits
from rulelang.native.codegen import hashing, lists, turns
from rulelang.native.codegen.dice import Throws
from rulelang.native.codegen.emitter import Emitter, count_words
from rulelang.native.codegen.functions import GeneralCode
from rulelang.native.codegen.way import ZERO, IrWay
from rulelang.native.llvm.builder import Function
from rulelang.native.llvm.values import INT, POINTER, TRUE, Value
from rulelang.native.movegen.plan import plan_moves
from rulelang.native.movegen.tiers import IndexedTier
from rulelang.runtime.machine import NO_ROOM, TOO_COMPLEX
from rulelang.runtime.records import RESETS_SHIFT


class _Records(NamedTuple):
    """The memory into which the moves are written."""

    address: Value
    room: Value
    words: int  # of each

    def at(self, out: Emitter, index: Value) -> Value:
        return out.code.offset(self.address, index * self.words)


def define_count(general: GeneralCode) -> Function:
    """`(work, position)`: as `Machine.count`."""

    def emit_body(out: Emitter) -> None:
        if _emit_planned(general, out, None):
            out.code.ret(out.code.call(general.define_list(general.search_detail), *out.code.parameters))

    return general.define("count", [POINTER], emit_body)


def define_successors(general: GeneralCode) -> Function:
    """`(work, position, out, room)`: as `Machine.successors`."""

    def emit_body(out: Emitter) -> None:
        code = out.code
        _, _, records, room = code.parameters
        if _emit_planned(general, out, _Records(records, room, general.record_words)):
            code.ret(code.call(general.define_copy(general.search_detail), *code.parameters))

    return general.define("successors", [POINTER, POINTER, INT], emit_body)


def define_weights(general: GeneralCode) -> Function:
    """`(work, position, out, room)`: as `Machine.weights`."""

    def emit_body(out: Emitter) -> None:
        code = out.code
        _, _, weights, room = code.parameters
        throws = Throws(out, out.load_start())
        count = throws.is_chance.select(throws.count(), 0)
        out.fail(count > room, NO_ROOM)
        with code.for_range(0, count) as index:
            code.store(weights, index, throws.weigh(throws.find_places(index)))
        code.ret(count)

    return general.define("weights", [POINTER, POINTER, INT], emit_body)


def define_is_chance(general: GeneralCode) -> Function:
    """`(work, position)`: as `Machine.is_chance`."""

    def emit_body(out: Emitter) -> None:
        out.code.ret(Throws(out, out.load_start()).is_chance.resize(64))

    return general.define("is_chance", [POINTER], emit_body)


def _emit_planned(general: GeneralCode, out: Emitter, records: _Records | None) -> bool:
    """Count the plan's moves, and write their records if asked. Tell whether the general code may still be needed."""
    code = out.code
    plan = plan_moves(out.rules, out.detail.named)
    if plan is None or (plan.has_rivals and general.search_detail.script):  # only their scripts can merge such twins
        return True
    way = out.load_start()
    moves = _MoveCounter(out, records, has_rivals=plan.has_rivals)
    with code.block() as give_up:
        code.jump(give_up, Throws(out, way).is_chance)
        for branches in plan.tiers:
            has_way = moves.add_tier(IndexedTier(out, plan, branches, way, give_up), way)
            with code.when(has_way):
                out.ret(moves.count.get())
        out.ret(0)
    return plan.may_give_up() or bool(out.rules.dice)


class _MoveCounter:
    """Only a way that may have a twin in the present position is looked up in a hash set."""

    def __init__(self, out: Emitter, records: _Records | None, *, has_rivals: bool) -> None:
        self._out = out
        self._records = records
        self.count = out.code.variable(0)
        self._seen = out.allocate_set() if has_rivals else ZERO

    def add_tier(self, tier: IndexedTier, start: IrWay) -> Value:
        """Add a tier's moves, and tell whether it has any way, even a forbidden one."""
        out = self._out
        counted = [branch for branch in tier.branches if tier.is_move(branch) and not self._records]
        followed = [branch for branch in tier.branches if not any(branch is each for each in counted)]
        self.count.set(sum((branch.total for branch in counted), ZERO))
        has_way = out.code.variable(self.count.get().is_nonzero())

        def finish(way: IrWay) -> None:
            has_way.set(TRUE)
            tier.finish_each(way, self._add)

        if tier.may_copy_rules:
            tier.each(followed, finish)
        elif followed:
            with lists.join(out, start._replace(kept=(ZERO,)), lambda _, keep: tier.each(followed, keep)) as way:
                finish(way)
        return has_way.get()

    def _add(self, way: IrWay) -> None:
        out = self._out
        code = out.code
        (rivals,) = way.kept
        record = turns.make_record(out, way)
        index = self.count.get()
        with code.block() as merged:
            if rivals.known != 0:
                with code.when(rivals.is_nonzero()):
                    self._merge_with_twin(way, record, merged)
            if self._records:
                out.fail(index >= self._records.room, NO_ROOM)
                out.store_all(self._records.at(out, index), 0, [*record.position, record.facts])
            self.count.set(index + 1)
            out.fail(index >= limits.MOVES, TOO_COMPLEX)

    def _merge_with_twin(self, way: IrWay, record: turns.IrRecord, merged: str) -> None:
        """Jump to the label if the move has been added already. It resets each count that any of its ways does."""
        out = self._out
        code = out.code
        key = turns.identify(way, record)
        entry = out.allocate_record([*key, self.count.get()])
        twin = hashing.add_to_set(out, self._seen, entry, key)
        with code.when(twin.is_nonzero()):
            if self._records and out.rules.watches:
                earlier = self._records.at(out, code.load(out.address(twin), count_words(key)))
                word = count_words(record.position)
                code.store(earlier, word, code.load(earlier, word) | (record.resets & ~1) << RESETS_SHIFT)
            out.free(entry, count_words(key) + 1)
            code.jump(merged)
