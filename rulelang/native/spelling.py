"""The `SpellingMachine` of a game, as generated code."""

from __future__ import annotations

from rulelang.model.rules import Rules
from rulelang.native.codegen.emitter import Detail, Emitter
from rulelang.native.codegen.proofs.twins import only_places
from rulelang.native.llvm.builder import Function, Module
from rulelang.native.llvm.values import INT, POINTER, Value
from rulelang.native.machine import GeneratedMachine, call_afresh
from rulelang.native.movegen.going_out import define_settled
from rulelang.passes.normalise import normalise_but_choices
from rulelang.runtime import scratch
from rulelang.runtime.machine import GUIDE
from rulelang.runtime.spellings import count_spelt_words


class GeneratedSpeller(GeneratedMachine):
    knows_picks = True

    def __init__(self, rules: Rules, module: Module) -> None:
        super().__init__(normalise_but_choices(rules), module)
        self.spelt_words = count_spelt_words(self)
        self.only_places = not (self.traits.has_chance or self.traits.history_puts_out) and only_places(self.rules)

    def spelt(self, code: Function, *arguments: Value) -> Value:
        return call_afresh(code, self.define("spelt", [POINTER, POINTER, POINTER, INT], self._emit_spelt), *arguments)

    def _emit_spelt(self, out: Emitter) -> None:
        work, position, guide, records, room = out.code.parameters
        detail = Detail(self.search_detail.named, script=True, spellings=True)
        copy = self.define_copy(detail, self.spelt_words - self.record_words)
        out.code.store(work, GUIDE, out.call(scratch.bring_in, guide))
        out.code.ret(out.call(define_settled(self, copy, self.spelt_words), position, records, room))
