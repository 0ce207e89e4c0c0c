"""The `Machine` of a game, as generated code. Each method emits a call of one generated function."""

from __future__ import annotations

from itertools import pairwise

from rulelang.model import nodes as n
from rulelang.native.codegen.emitter import Detail, Emitter
from rulelang.native.codegen.functions import GeneralCode
from rulelang.native.codegen.way import TO_MOVE, ZERO, IrScope
from rulelang.native.listing import NOT_KNOWN
from rulelang.native.llvm.builder import Function
from rulelang.native.llvm.values import INT, POINTER, Value
from rulelang.native.movegen.counting import define_count, define_is_chance, define_successors, define_weights
from rulelang.native.movegen.going_out import define_put_out, define_settled
from rulelang.native.movegen.playout import define_detailed_sample, define_logged_playout, define_playout, define_sample
from rulelang.native.movegen.workspace import FREE
from rulelang.passes.normalise import normalise_node
from rulelang.runtime.machine import TOP


class GeneratedMachine(GeneralCode):
    """Each method takes the kernel's code, and then the arguments that `Machine` gives it."""

    def successors(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_settled(self, define_successors(self), self.record_words), *arguments)

    def detailed_successors(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, self._define_detailed(self.used_words, script=self.search_detail.script), *arguments)

    def described(self, code: Function, *arguments: Value) -> Value:
        detail_words = self.described_words - self.record_words
        return call_afresh(code, self._define_detailed(detail_words, script=True), *arguments)

    @property
    def orders_by_kind(self) -> bool:
        """A text has the picks before the kind, and a further suffix may follow a name that starts another."""
        written = self.rules.as_written or self.rules
        names = sorted(kind.name for kind in self.rules.kinds)
        is_unclear = any(later.startswith(name) for name, later in pairwise(names))
        return len(names) > 1 and not (is_unclear or written.uses(n.Choose) or written.uses(n.ChooseNumber))

    def place_of_kind(self, code: Function, kind: Value) -> Value:
        names = [each.name for each in self.rules.kinds]
        return code.look_up([sorted(names).index(name) for name in names], kind)

    def _define_detailed(self, detail_words: int, *, script: bool) -> Function:
        copy = self.define_copy(Detail((1 << self.named_count) - 1, script), detail_words)
        return define_settled(self, copy, self.record_words + detail_words)

    def count(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_count(self), *arguments)

    def sample(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_settled(self, define_sample(self), self.record_words), *arguments)

    def detailed_sample(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_settled(self, define_detailed_sample(self), self.detailed_words), *arguments)

    def is_chance(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_is_chance(self), *arguments) if self.traits.has_chance else ZERO

    def weights(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_weights(self), *arguments) if self.traits.has_chance else ZERO

    def put_out(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, define_put_out(self), *arguments) if self.traits.players_go_out else ZERO

    def history_forbid(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, self.define("forbid", [POINTER, INT, POINTER], self._emit_history_forbids), *arguments)

    def _emit_history_forbids(self, out: Emitter) -> None:
        code = out.code
        _, _, maker, counts = code.parameters
        out.history_counts = [code.load(counts, index) for index in range(self.history_words)]
        way = out.load_start()
        views = out.seating.views
        for view in views if self.rules.uses(n.Again) or self.traits.players_go_out else views[-1:]:
            with code.when(out.seating.player(view).equals(maker)):
                for number, forbid in enumerate(self.rules.history_forbids, 1):
                    with code.when(out.value(forbid.condition, way, IrScope(view))):
                        out.ret(number)
        out.ret(0)

    def is_in_check(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, self.define("check", [POINTER], self._emit_check), *arguments)

    def _emit_check(self, out: Emitter) -> None:
        notation = self.rules.notation
        assert notation and notation.check
        check = normalise_node(self.rules, notation.check)
        is_known = any(node is check for node in self.rules.nodes)  # code keeps track of no more than the rules ask for
        out.ret(out.value(check, out.load_start(), TO_MOVE).resize(64) if is_known else NOT_KNOWN)

    def ending(self, code: Function, work: Value, *arguments: Value) -> Value:
        return call_afresh(code, self.define_verdict(history=False), work, *arguments, work)  # the counts are not read

    def verdict(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, self.define_verdict(history=True), *arguments)

    def playout(self, code: Function, *arguments: Value) -> Value:
        return code.call(define_playout(self), *arguments)

    def logged_playout(self, code: Function, *arguments: Value) -> Value:
        return code.call(define_logged_playout(self), *arguments)


def call_afresh(code: Function, function: Function, work: Value, *arguments: Value) -> Value:
    """Call a function with all the scratch memory free."""
    code.store(work, TOP, FREE)
    return code.call(function, work, *arguments)
