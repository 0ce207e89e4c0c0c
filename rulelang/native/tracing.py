"""The `Machine` of a shared page, which also tells what the interpreter would be asked."""

from __future__ import annotations

from rulelang.model.rules import Rules
from rulelang.native.codegen.emitter import Detail, Emitter
from rulelang.native.codegen.way import TO_MOVE
from rulelang.native.llvm.builder import Function, Module
from rulelang.native.llvm.values import POINTER, Value
from rulelang.native.machine import GeneratedMachine, call_afresh
from rulelang.native.movegen.going_out import define_settled
from rulelang.passes.normalise import normalise_but_choices, normalise_node


class UntracedMachine(GeneratedMachine):
    """Its trails are all empty, so its code is no larger than that of `described`."""

    has_trails = False

    def traced(self, code: Function, *arguments: Value) -> Value:
        detail = Detail((1 << self.named_count) - 1, script=True, trail=self.has_trails)
        detail_words = self.used_words + self.layout.set_words + 2
        copy = self.define_copy(detail, detail_words)
        return call_afresh(code, define_settled(self, copy, self.record_words + detail_words), *arguments)

    def initial_marks(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, self.define("marks", [POINTER, POINTER], self._emit_initial_marks), *arguments)

    def _emit_initial_marks(self, out: Emitter) -> None:
        way = out.load_start()
        marks = [out.value(normalise_node(self.rules, mark.initial), way, TO_MOVE) for mark in self.rules.marks]
        out.store_all(out.code.parameters[2], 0, marks)
        out.ret(0)


class TracingMachine(UntracedMachine):
    has_trails = True

    def __init__(self, rules: Rules, module: Module) -> None:
        super().__init__(normalise_but_choices(rules), module)
