"""Runs the kernels of this package on either engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from rulelang.arrays.kernels.entries import Entry, Spelling
from rulelang.cache import digest
from rulelang.errors import LimitError
from rulelang.forking import IMPORTING
from rulelang.game.game import Game
from rulelang.game.inner import compiled, index_of, rules_of
from rulelang.game.kernels import move_of
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.interpreter.turns import finish_and_settle
from rulelang.model.move import EngineMove, Script
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import Site
from rulelang.notation import entered_ways
from rulelang.notation.parts import repeats_a_sign
from rulelang.runtime.interpreted import InterpretedMachine, PythonRunner
from rulelang.runtime.machine import HEADER, NO_ROOM, NOTHING, SIZE
from rulelang.runtime.memory import read_packed, words_of
from rulelang.runtime.runner import Runner
from rulelang.runtime.spellings import captured_in, count_spelt_words, spelt_in
from rulelang.runtime.subset import Words, signed

if TYPE_CHECKING:
    from rulelang.native.runner import NativeRunner


def runner_for(game: Game, *kernels: Callable[..., int]) -> Runner:
    """A runner that has these kernels ready. Under `auto`, it is the interpreter's if they cannot be compiled."""

    def find() -> Runner:
        if game.engine == "interpreter":
            return rules_of(game).derive(_SpellingRunner)
        runner = _share_native_runner(game)
        for kernel in kernels:
            runner.compile(kernel)
        return runner

    return compiled(game).with_fallback(find)


@lru_cache(maxsize=32)
def _share_native_runner(game: Game) -> NativeRunner:
    native = compiled(game).engines.native  # this says why, if native code cannot run
    with IMPORTING:
        from rulelang.native.runner import NativeRunner

    def make_machine(module: Any) -> object:
        from rulelang.native.spelling import GeneratedSpeller  # code from the cache needs none of this

        return GeneratedSpeller(native.runner.rules, module)

    return NativeRunner(native.runner.rules, digest(compiled(game).digest, "spelling"), make_machine)


def read_moves(runner: Runner, entry: Entry, state: State) -> Iterator[Move]:
    """The move of each spelling that a kernel has just left in this thread's stack."""
    stack = runner.scratch().stack
    for index in range(entry.count):
        record = stack + Spelling(stack + entry.place + index * Spelling.words).record
        yield move_of(state.legal_moves(), read_packed(record, runner.record_words))


def write_ranks(runner: Runner, entry: Entry, state: State) -> None:
    """Answer a kernel that `NEEDS_RANKS`."""
    indices = [index_of(move) for move in read_moves(runner, entry, state)]
    ranks = {index: rank for rank, index in enumerate(sorted(indices))}
    entry.ranks = words_of(ranks[index] for index in indices)
    entry.is_ranked = 1


class _SpellingRunner(PythonRunner):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._machine = _InterpretedSpeller(rules)  # it plays no playouts, and so serves every run

    def _bind(self, kernel: Callable[..., Any]) -> Callable[..., int]:
        return partial(kernel, self._machine)


class _InterpretedSpeller(InterpretedMachine):
    """A `SpellingMachine` that asks the interpreter."""

    knows_picks = False
    only_places = False

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.spelt_words = count_spelt_words(self)

    def spelt(self, work: Words, position: Words, guide: Words, out: Words, room: int) -> int:
        unpacked = self._read_position(position)
        moves = self._list_moves(unpacked)
        if len(moves) > room:
            return NO_ROOM
        others = self._find_scripts(unpacked, moves, tuple(guide[at + 1] for at in range(guide[0])))
        memory = [0] * HEADER

        def allocate(words: Iterable[int]) -> int:
            place = len(memory)
            memory.extend(words)
            return place

        for index, move in enumerate(moves):
            record = out + index * self.spelt_words
            self._write_record(move, record, self.used_words)
            for word in range(self.layout.set_words):
                captured_in(self, record)[word] = signed(move.captured >> 64 * word)
            spelt = spelt_in(self, record)
            spelt.script = allocate((len(move.script), *move.script))
            spelt.picks = spelt.others = NOTHING
            for script in sorted(others.get(move.identity, set()) - {move.script}):
                spelt.others = allocate((spelt.others, allocate((len(script), *script))))
        if len(memory) > work[SIZE]:
            return NO_ROOM
        for place in range(HEADER, len(memory)):
            work[place] = memory[place]
        return len(moves)

    def _find_scripts(
        self, position: Position, moves: Sequence[EngineMove], guide: tuple[Site, ...]
    ) -> dict[Hashable, set[Script]]:
        """The scripts of the moves, by identity. The kernels ask for them only where some move repeats a sign."""
        scripts: dict[Hashable, set[Script]] = defaultdict(set)
        if any(repeats_a_sign(move.script) for move in moves if not move.is_throw):
            with suppress(LimitError):
                for way in entered_ways.list_ways(self.rules, position, guide):
                    move = finish_and_settle(self.rules, way)
                    scripts[move.identity].add(move.script)
        return scripts
