"""Runs kernels as the ordinary Python that they are, over the interpreter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from rulelang.interpreter import Interpreter
from rulelang.model.dice import draw_throw
from rulelang.model.history import Historian, History, pack_counts
from rulelang.model.move import EngineMove, HistoryCounts
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.runtime.common import out_of_budget, random_below
from rulelang.runtime.machine import (
    MOVES,
    NO_ROOM,
    OCCURRENCES,
    PAUSED,
    PAUSED_PLAYOUT,
    PIECE_OCCURRENCES,
    PLIES,
    QUIET,
    SINCE,
)
from rulelang.runtime.memory import read_packed, write_packed
from rulelang.runtime.records import encode_facts
from rulelang.runtime.runner import Runner
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Words, signed
from rulelang.runtime.verdicts import decode_verdict, encode_verdict


class PythonRunner(Runner):
    first_budget = 1
    largest_budget = 16  # the interpreter's work is not counted, so any step may be a long one

    def _bind(self, kernel: Callable[..., Any]) -> Callable[..., int]:
        return partial(kernel, InterpretedMachine(self.rules))


class InterpretedMachine(Sizes):
    """A `Machine` that asks the interpreter. It holds a paused playout, and so serves one run."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._interpreter = rules.derive(Interpreter)
        # A search often counts moves and then lists them.
        self._list_moves = lru_cache(maxsize=64)(self._interpreter.list_moves)

    def successors(self, work: Words, position: Words, out: Words, room: int) -> int:
        return self._write_records(position, out, room, 0)

    def detailed_successors(self, work: Words, position: Words, out: Words, room: int) -> int:
        return self._write_records(position, out, room, self.used_words)

    def _write_records(self, position: Words, out: Words, room: int, used_words: int) -> int:
        moves = self._list_moves(self._read_position(position))
        if len(moves) > room:
            return NO_ROOM
        for index, move in enumerate(moves):
            self._write_record(move, out + index * (self.record_words + used_words), used_words)
        return len(moves)

    def count(self, work: Words, position: Words) -> int:
        return len(self._list_moves(self._read_position(position)))

    def sample(self, work: Words, position: Words, record: Words) -> int:
        return self._write_drawn(work, position, record, 0)

    def detailed_sample(self, work: Words, position: Words, record: Words) -> int:
        return self._write_drawn(work, position, record, self.used_words)

    def _write_drawn(self, work: Words, position: Words, record: Words, used_words: int) -> int:
        unpacked = self._read_position(position)
        moves = self._list_moves(unpacked)
        if moves:
            self._write_record(self._draw(work, unpacked, moves), record, used_words)
        return int(bool(moves))

    def _draw(self, work: Words, position: Position, moves: list[EngineMove]) -> EngineMove:
        if throws := self._interpreter.list_throws(position):
            return moves[draw_throw(throws, partial(random_below, work))]
        return moves[random_below(work, len(moves))]

    def is_chance(self, work: Words, position: Words) -> int:
        return int(bool(self._interpreter.list_throws(self._read_position(position))))

    def weights(self, work: Words, position: Words, out: Words, room: int) -> int:
        throws = self._interpreter.list_throws(self._read_position(position))
        if len(throws) > room:
            return NO_ROOM
        for index, throw in enumerate(throws):
            out[index] = throw.weight
        return len(throws)

    def put_out(self, work: Words, position: Words, verdict: int) -> int:
        losers = decode_verdict(verdict, self.traits.player_count).losers
        write_packed(
            position, self.layout.pack(self._interpreter.settle(self._read_position(position).with_out(losers)))
        )
        return 0

    def history_forbid(self, work: Words, position: Words, maker: int, history_counts: Words) -> int:
        counts = self._read_counts(history_counts)
        return self._interpreter.find_history_forbid(self._read_position(position), Player(maker), counts) + 1

    def ending(self, work: Words, position: Words, moves: int) -> int:
        return encode_verdict(self._interpreter.verdict(self._read_position(position), not moves))

    def verdict(self, work: Words, position: Words, moves: int, history_counts: Words) -> int:
        counts = self._read_counts(history_counts)
        return encode_verdict(self._interpreter.verdict(self._read_position(position), not moves, counts))

    def playout(
        self, work: Words, position: Words, history_counts: Words, past: Words, known: int, longest: int
    ) -> int:
        return self.logged_playout(work, position, history_counts, past, known, longest, None)

    def logged_playout(
        self,
        work: Words,
        position: Words,
        history_counts: Words,
        past: Words,
        known: int,
        longest: int,
        log: Words | None,
    ) -> int:
        if not work[PAUSED_PLAYOUT]:
            words = self.position_words
            earlier = Counter(read_packed(past + place * words, words) for place in range(known))
            history = History(None, pack_counts(self._read_counts(history_counts)), (), earlier)
            self._playout = self._play_at_random(work, self._read_position(position), history, longest, log)
        verdict = next(self._playout)
        work[PAUSED_PLAYOUT] = verdict == PAUSED
        return verdict

    def _play_at_random(
        self, work: Words, position: Position, history: History, longest: int, log: Words | None
    ) -> Iterator[int]:
        """PAUSED whenever the budget is spent, and at last the verdict."""
        historian = self.rules.derive(Historian)
        packed = self.layout.pack(position)
        work[PLIES] = 0
        if log is not None:
            write_packed(log, packed)
        while True:
            moves = self._list_moves(position)
            verdict = self._interpreter.verdict(position, not moves, history.history_counts)
            if verdict or work[PLIES] >= longest:
                break
            move = self._draw(work, position, moves)
            position = move.position
            before = packed
            packed = self.layout.pack(position)
            history = historian.after(history, before, 0, packed, move.resets(self.rules.watches))
            work[PLIES] += 1
            if log is not None:
                self._write_record(move, log + work[PLIES] * self.detailed_words, self.used_words)
            if out_of_budget(work):
                yield PAUSED
        yield encode_verdict(verdict)

    def _read_position(self, position: Words) -> Position:
        return self.layout.unpack(read_packed(position, self.position_words))

    def _read_counts(self, words: Words) -> HistoryCounts:
        since = tuple(words[index] for index in range(SINCE, self.history_words))
        return HistoryCounts(words[OCCURRENCES], words[QUIET], words[MOVES], since, words[PIECE_OCCURRENCES])

    def _write_record(self, move: EngineMove, out: Words, used_words: int) -> None:
        write_packed(out, self.layout.pack(move.position))
        out[self.position_words] = encode_facts(move.origin, move.destination, move.resets(self.rules.watches))
        for word in range(used_words):
            out[self.record_words + word] = signed(move.used >> 64 * word)
