"""The engines behind a game, and the choice between them."""

from __future__ import annotations

import threading
import time
import warnings
from collections.abc import Callable
from functools import cache, cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Protocol, TypeVar

from rulelang.cache import digest
from rulelang.errors import EngineError, LimitError, RulelangWarning
from rulelang.forking import IMPORTING
from rulelang.game.history_forbids import HistoryFilter
from rulelang.interpreter import Interpreter
from rulelang.interpreter.run import Run
from rulelang.model.history import Historian, History, PackedCounts, unpack_counts
from rulelang.model.layout import Layout, layout_of
from rulelang.model.move import EngineMove, HistoryCounts, Listing
from rulelang.model.players import Player
from rulelang.model.result import Verdict
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Site

if TYPE_CHECKING:
    from rulelang.native.engine import NativeEngine

_T = TypeVar("_T")
_PATIENCE = 0.4  # seconds of interpreting a game, after which compiling it is the better bet


class Engine(Protocol):
    def list_moves(self, packed: bytes, counts: PackedCounts) -> tuple[Listing, Verdict | None]:
        """The moves that a position has if no ending holds, and the ending that does. No history forbid is applied."""

    def find_history_forbid(self, packed: bytes, maker: Player, history_counts: HistoryCounts) -> int:
        """As `Interpreter.find_history_forbid`."""

    def is_in_check(self, packed: bytes) -> bool:
        """Does `Notation.check` hold for the player to move? The game must have one."""

    def perft(self, packed: bytes, history: History, depth: int) -> int: ...


class Engines:
    """The engines of one game. All games that are loaded from the same text with the same options share them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.interpreter = Interpreter(rules)
        self.interpreted = InterpretedEngine(self.interpreter)
        self.auto = AutoEngine(self)
        self.digest = digest(*(source.text for source in rules.sources), repr(sorted(rules.settings.items())))

    @cached_property
    def native(self) -> NativeEngine:
        if reason := _why_not_native():
            raise EngineError(f'the native engine cannot run here: {reason}; use the engine "interpreter"')
        with IMPORTING:
            from rulelang.native.engine import NativeEngine

        return NativeEngine(self.rules, self.digest)


@cache
def _why_not_native() -> str | None:
    try:
        with IMPORTING:
            from rulelang.native.targets.host import unavailable
    except (ImportError, OSError) as error:
        return str(error)
    return unavailable()


@cache
def native_runs() -> bool:
    """Can `auto` use native code? If not, the first to ask is told why."""
    if reason := _why_not_native():
        warn_of_interpreter(reason)
    return reason is None


def warn_of_interpreter(cause: object) -> None:
    warnings.warn(f"using the slower interpreter, because {cause}", RulelangWarning, stacklevel=3)


class InterpretedEngine:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._layout = layout_of(interpreter.rules)

    def list_moves(self, packed: bytes, counts: PackedCounts) -> tuple[Listing, Verdict | None]:
        position = self._layout.unpack(packed)
        moves = self._interpreter.list_moves(position)
        listing = SortedMoves(moves, self._layout, self._interpreter.rules.watches)
        return listing, self._interpreter.verdict(position, not moves, unpack_counts(counts))

    def find_history_forbid(self, packed: bytes, maker: Player, history_counts: HistoryCounts) -> int:
        return self._interpreter.find_history_forbid(self._layout.unpack(packed), maker, history_counts)

    def is_in_check(self, packed: bytes) -> bool:
        return self._interpreter.is_in_check(self._layout.unpack(packed))

    def perft(self, packed: bytes, history: History, depth: int) -> int:
        rules = self._interpreter.rules
        if not rules.history_forbids:
            return self._interpreter.perft(self._layout.unpack(packed), depth)
        historian = rules.derive(Historian)
        total = 0
        waiting = [(packed, history, depth)]
        while waiting:
            packed, history, depth = waiting.pop()
            position = self._layout.unpack(packed)
            moves = self._interpreter.list_moves(position)
            steps = [(self._layout.pack(move.position), move.resets(rules.watches)) for move in moves]
            forbids = rules.derive(HistoryFilter).judge_steps(self, packed, history, steps)
            legal = [step for step, forbid in zip(steps, forbids, strict=True) if forbid == NONE]
            if verdict := self._interpreter.verdict(position, not legal):
                if verdict.goes_on:
                    settled = self._interpreter.settle(position.with_out(verdict.losers))
                    waiting.append((self._layout.pack(settled), history, depth))
            elif depth == 1:
                total += len(legal)
            else:
                waiting += [(step[0], historian.after(history, packed, 0, *step), depth - 1) for step in legal]
        return total


class SortedMoves:
    """The interpreter's moves as a `Listing`."""

    def __init__(self, moves: list[EngineMove], layout: Layout, watches: tuple[int, ...]) -> None:
        self._moves = sorted(moves, key=itemgetter(0, 1))
        self._layout = layout
        self._watches = watches
        self.length = len(moves)
        self.has_ties = not (moves and moves[0].is_throw)
        self.is_in_order = not self.has_ties

    def __len__(self) -> int:
        return self.length

    def ends(self, slot: int) -> tuple[Site, Site]:
        return self._moves[slot][:2]

    def step(self, slot: int) -> tuple[bytes, int]:
        move = self._moves[slot]
        return self._layout.pack(move.position), move.resets(self._watches)

    def engine_move(self, slot: int) -> EngineMove:
        return self._moves[slot]


class _Timeout(Exception):
    pass


class _TimedRun(Run):
    """A run that gives up once its thread has used its processor time up to `clock.deadline`."""

    clock = threading.local()

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._look_at_the_clock()

    def spend(self, work: float) -> None:
        super().spend(work)
        if self.work_left < self._next_look:
            self._look_at_the_clock()

    def _look_at_the_clock(self) -> None:
        self._next_look = self.work_left - 100
        if time.thread_time() > self.clock.deadline:
            raise _Timeout


class AutoEngine:
    """Interprets until that has taken about as long as compiling would, and uses native code from then on."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._patience = _PATIENCE
        self._timed = InterpretedEngine(Interpreter(engines.rules, _TimedRun))
        self._settled: Engine | None = None

    @property
    def fell_back(self) -> bool:
        return self._settled is self._engines.interpreted

    def list_moves(self, packed: bytes, counts: PackedCounts) -> tuple[Listing, Verdict | None]:
        answer = self._ask(lambda engine: engine.list_moves(packed, counts))
        if self._settled:
            vars(self)["list_moves"] = self._settled.list_moves  # it works, so later calls skip this class
        return answer

    def find_history_forbid(self, packed: bytes, maker: Player, history_counts: HistoryCounts) -> int:
        return self._ask(lambda engine: engine.find_history_forbid(packed, maker, history_counts))

    def is_in_check(self, packed: bytes) -> bool:
        return self._ask(lambda engine: engine.is_in_check(packed))

    def perft(self, packed: bytes, history: History, depth: int) -> int:
        return self._ask(lambda engine: engine.perft(packed, history, depth))

    def _ask(self, question: Callable[[Engine], _T]) -> _T:
        if self._settled is None:
            deadline = _TimedRun.clock.deadline = time.thread_time() + self._patience
            try:
                return question(self._timed)
            except (_Timeout, LimitError):
                self._settled = self._engines.native if native_runs() else self._engines.interpreted
            finally:
                self._patience = deadline - time.thread_time()
        try:
            return question(self._settled)
        except EngineError as error:
            self.fall_back(error)
            return question(self._engines.interpreted)

    def fall_back(self, error: EngineError) -> None:
        """Interpret from here on, since native code has failed in this way."""
        if not self.fell_back:
            self._settled = self._engines.interpreted
            warn_of_interpreter(error)
