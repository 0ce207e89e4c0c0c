"""The generated functions of the general code. Each is emitted when it is first asked for.

Each takes `work` first, and its scratch memory from `work[TOP]` on. It returns a negative number if
it fails.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import Any

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.native.codegen import turns
from rulelang.native.codegen.actions import emit_ways
from rulelang.native.codegen.emitter import Detail, Emitter
from rulelang.native.codegen.proofs import twins
from rulelang.native.codegen.proofs.predicates import may_read, watched_moves
from rulelang.native.codegen.values import emit_value
from rulelang.native.costs import Chore, SlowRoute
from rulelang.native.llvm.builder import Function, Module
from rulelang.native.llvm.lowering import lower
from rulelang.native.llvm.values import INT, POINTER, IrType
from rulelang.passes.normalise import normalise
from rulelang.runtime.machine import LIST, NO_ROOM
from rulelang.runtime.sizes import Sizes

_FRAMES = 40 * limits.NESTING  # of Python's, for emitting the most deeply nested rule


class _GeneralEmitter(Emitter):
    value = emit_value
    ways = emit_ways


class GeneralCode(Sizes):
    """The functions of one game within one module. Its `rules` are normalised."""

    def __init__(self, rules: Rules, module: Module) -> None:
        super().__init__(normalise(rules))
        self._module = module
        self._lower = cache(partial(lower, machine=self.layout.stacks, module=module))
        self._functions: dict[Hashable, Function] = {}
        self.shared_moves: dict[Hashable, Any] = {}
        twins_capture = twins.may_differ_in_capturing(self.rules)
        self.search_detail = Detail(watched_moves(rules), script=twins_capture and may_read(self.rules, n.Quiet))
        self.full_detail = Detail((1 << self.named_count + self.raised_count) - 1)

    def define(
        self,
        name: str,
        parameters: Sequence[IrType],
        emit_body: Callable[[Emitter], None],
        detail: Detail | None = None,
        attributes: str = "",
    ) -> Function:
        """The function that has this name and detail. `parameters` are those after `work`."""
        key = name, detail
        if key not in self._functions:
            symbol = f"{name}{len(self._functions)}"
            code = self._module.function(symbol, INT, [POINTER, *parameters], f"internal {attributes}")
            self._functions[key] = code
            depth = sys.getrecursionlimit()
            sys.setrecursionlimit(depth + _FRAMES)
            try:
                detail = detail or Detail(watched_moves(self.rules))
                emit_body(_GeneralEmitter(code, self, detail, self._lower, self))
            finally:
                sys.setrecursionlimit(depth)
        return self._functions[key]

    def define_list(self, detail: Detail) -> Function:
        """`(work, position)`: as `turns.emit_move_list` says."""

        def emit_body(out: Emitter) -> None:
            with out.code.working_on(SlowRoute.ALL_MOVES_LISTED), out.code.working_on(Chore.MERGING):
                turns.emit_move_list(out)

        return self.define("list", [POINTER], emit_body, detail, "noinline")

    def define_copy(self, detail: Detail, detail_words: int = 0) -> Function:
        """`(work, position, out, room)`: lists the moves, and copies each record with so many words of its details."""
        words = self.record_words + detail_words

        def emit_body(out: Emitter) -> None:
            code = out.code
            work, position, records, room = code.parameters
            count = out.call(self.define_list(detail), position)
            out.fail(count > room, NO_ROOM)
            entry = code.variable(code.load(work, LIST))
            with code.for_range(0, count) as index:
                listed = out.address(entry.get())
                record = [code.load(listed, turns.RECORD + word) for word in range(words)]
                out.store_all(code.offset(records, index * words), 0, record)
                entry.set(code.load(listed))
            code.ret(count)

        return self.define(f"copy{words}_", [POINTER, POINTER, INT], emit_body, detail)

    def define_verdict(self, *, history: bool) -> Function:
        """`(work, position, moves, history_counts)`: as `Machine.verdict`, or without history as `Machine.ending`."""

        def emit_body(out: Emitter) -> None:
            code = out.code
            _, _, moves, counts = code.parameters
            out.stuck = moves.is_zero()
            out.history_counts = [code.load(counts, index) for index in range(self.history_words if history else 0)]
            for holds, verdict in turns.emit_endings(out, out.load_start(), history=history):
                with code.when(holds):
                    out.ret(verdict)
            out.ret(out.stuck.select(turns.encode_stalemate(out), 0))

        return self.define("verdict" if history else "ending", [POINTER, INT, POINTER], emit_body)
