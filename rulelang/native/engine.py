"""A game's questions, answered by machine code."""

from __future__ import annotations

import struct
import time
from collections.abc import Callable

from rulelang import limits
from rulelang.interpreter import Interpreter
from rulelang.model.history import History, PackedCounts, pack_counts
from rulelang.model.move import EngineMove, HistoryCounts
from rulelang.model.players import Player
from rulelang.model.result import Verdict
from rulelang.model.rules import Rules
from rulelang.model.sites import Site
from rulelang.native.listing import (
    HAS_TIES,
    IS_LONG,
    IS_OUT_OF_ORDER,
    IS_OVER,
    LENGTH,
    NOT_KNOWN,
    QUESTION,
    RECORDS,
    VERDICT,
    find_history_forbid,
    is_in_check,
    list_moves,
)
from rulelang.native.llvm.builder import Module
from rulelang.native.runner import NativeRunner
from rulelang.native.targets import host
from rulelang.runtime.history import new_root
from rulelang.runtime.runner import Scratch
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.verdicts import decode_verdict
from rulelang.search import perft, playouts

_KEPT = 1 << 20  # words of scratch memory that a thread keeps between questions
_QUESTION_AT = 8 * QUESTION
_RECORDS_AT = 8 * RECORDS
_read_word = struct.Struct("q").unpack_from
_read_ends = struct.Struct("HH").unpack_from  # of a record's facts


class NativeEngine:
    """Each kind of question is compiled when it is first asked. `key` stands for the rules in the cache."""

    def __init__(self, rules: Rules, key: bytes) -> None:
        self.runner = runner = NativeRunner(rules, key, self._machine)
        self._counts_size = 8 * runner.history_words + 1
        question = struct.Struct(f"{8 * runner.position_words}s{8 * runner.history_words}s")
        self._write_question = question.pack_into
        self._answer = _QUESTION_AT + question.size
        self._form = _Form(runner)
        self._list_moves: Callable[..., int] | None = None

    def _machine(self, module: Module) -> object:
        from rulelang.native.machine import GeneratedMachine  # code from the cache needs none of this

        return GeneratedMachine(self.runner.rules, module)

    def _compile(self) -> Callable[..., int]:
        self._list_moves = host.without_conversions(self.runner.compile(list_moves))
        return self._list_moves

    def list_moves(self, packed: bytes, counts: PackedCounts) -> tuple[_NativeListing, Verdict | None]:
        """A program's own loop spends its time here, so this makes as few calls as it can."""
        try:
            scratch = self.runner.by_thread.scratch
        except AttributeError:
            scratch = self.runner.scratch()
        self._write_question(scratch.bytes, _QUESTION_AT, packed, counts.to_bytes(self._counts_size, "little"))
        if (result := (self._list_moves or self._compile())(scratch.work_pointer, scratch.stack_pointer)) < 0:
            scratch, result = self._ask_with_more_memory(scratch, result, self.runner.compile(list_moves))
        listing = _NativeListing()
        listing.data = data = scratch.bytes[self._answer : result]
        listing.form = self._form
        listing.length = data[LENGTH] if not data[IS_LONG] else _read_word(data)[0] >> 8 * LENGTH
        listing.is_in_order = not data[IS_OUT_OF_ORDER]
        if not data[IS_OVER]:
            return listing, None
        return listing, decode_verdict(_read_word(data, 8 * VERDICT)[0], self.runner.traits.player_count)

    def find_history_forbid(self, packed: bytes, maker: Player, history_counts: HistoryCounts) -> int:
        return self._ask(self.runner.compile(find_history_forbid), packed, pack_counts(history_counts), maker) - 1

    def is_in_check(self, packed: bytes) -> bool:
        runner = self.runner
        answer = self._ask(runner.compile(is_in_check), packed, 0)
        if answer == NOT_KNOWN:
            return runner.rules.derive(Interpreter).is_in_check(runner.layout.unpack(packed))
        return answer != 0

    def _ask(self, kernel: Callable[..., int], packed: bytes, counts: PackedCounts, *arguments: int) -> int:
        scratch = self.runner.scratch()
        self._write_question(scratch.bytes, _QUESTION_AT, packed, counts.to_bytes(self._counts_size, "little"))
        if (result := kernel(scratch.work.address, scratch.stack.address, *arguments)) < 0:
            _, result = self._ask_with_more_memory(scratch, result, kernel, *arguments)
        return result

    def _ask_with_more_memory(
        self, scratch: Scratch, result: int, kernel: Callable[..., int], *arguments: int
    ) -> tuple[Scratch, int]:
        """Ask the question that has failed in this memory again."""
        question = scratch.bytes[_QUESTION_AT : self._answer]
        while result < 0:
            scratch = self.runner.recover(scratch, result)
            scratch.bytes[_QUESTION_AT : self._answer] = question
            result = kernel(scratch.work.address, scratch.stack.address, *arguments)
        self.runner.keep_scratch(scratch if scratch.words <= _KEPT else Scratch())
        return scratch, result

    def perft(self, packed: bytes, history: History, depth: int) -> int:
        return perft.perft(self.runner, packed, depth, history)

    def playouts(
        self, packed: bytes, history: History, games: int, seconds: float | None, seed: int
    ) -> tuple[playouts.PlayoutTotals, float]:
        """The totals of some random games, and their seconds."""
        self.runner.compile(playouts.play_games)
        began = time.perf_counter()
        root = new_root(self.runner, packed, history, longest=0 if self.runner.has_playout else limits.PLAYOUT)
        totals = playouts.playouts(self.runner, root, seed=seed, games=games, seconds=seconds, longest=limits.PLAYOUT)
        return totals, time.perf_counter() - began


class _Form:
    """How the records of one game are read."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        self.size = 8 * sizes.described_words  # in bytes, as the next is
        self.first_facts = _RECORDS_AT + 8 * sizes.position_words
        self.read_step = struct.Struct(f"{8 * sizes.position_words}s4xI").unpack_from  # a position, and its resets


class _NativeListing:
    """What the `list_moves` kernel wrote, as a `Listing`."""

    __slots__ = ("data", "form", "is_in_order", "length")
    data: bytes
    form: _Form
    is_in_order: bool
    length: int

    @property
    def has_ties(self) -> bool:
        return self.data[HAS_TIES] != 0

    def __len__(self) -> int:
        return self.length

    def ends(self, slot: int) -> tuple[Site, Site]:
        form = self.form
        origin, destination = _read_ends(self.data, form.first_facts + slot * form.size)
        return origin - 1, destination - 1

    def step(self, slot: int) -> tuple[bytes, int]:
        form = self.form
        step: tuple[bytes, int] = form.read_step(self.data, _RECORDS_AT + slot * form.size)
        return step

    def engine_move(self, slot: int) -> EngineMove:
        sizes = self.form.sizes
        data = self.data
        used = self.form.first_facts + slot * self.form.size + 8
        captured = used + 8 * sizes.used_words
        end = captured + 8 * sizes.layout.set_words
        script = 8 * _read_word(data, end)[0]
        return EngineMove(
            *self.ends(slot),
            struct.unpack_from(f"{_read_word(data, script)[0]}q", data, script + 8),
            int.from_bytes(data[captured:end], "little"),
            int.from_bytes(data[used:captured], "little"),
            sizes.layout.unpack(self.step(slot)[0]),
        )
