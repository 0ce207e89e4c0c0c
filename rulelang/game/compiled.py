"""A checked game together with the engine that plays it: all that `Game`, `State` and `Move` work with."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar, get_args

from rulelang import check
from rulelang.arguments import to_integer
from rulelang.errors import EngineError, Source, UsageError
from rulelang.game.engines import Engine, Engines, native_runs
from rulelang.game.history_forbids import HistoryFilter
from rulelang.model.history import Historian
from rulelang.model.layout import layout_of
from rulelang.model.move import Listing
from rulelang.model.result import Verdict
from rulelang.model.traits import traits_of

_T = TypeVar("_T")

EngineName: TypeAlias = Literal["auto", "interpreter", "native"]
Options: TypeAlias = Mapping[str, str | int]


class CompiledGame:
    """Two are equal when their rule files' texts and their options are. The engine does not count."""

    def __init__(self, sources: tuple[Source, ...], options: Options | None, engine_name: EngineName) -> None:
        if engine_name not in get_args(EngineName):
            raise UsageError(f"there is no engine {engine_name!r}; choose auto, interpreter or native")
        self.engines = _find_engines(sources, {} if options is None else options)
        self.rules = self.engines.rules
        self.digest = self.engines.digest
        self.interpreter = self.engines.interpreter
        self.layout = layout_of(self.rules)
        self.historian = self.rules.derive(Historian)
        self.history_filter = self.rules.derive(HistoryFilter) if self.rules.history_forbids else None
        self.history_puts_out = traits_of(self.rules).history_puts_out
        self.engine_name = engine_name  # as it was asked for
        self.engine: Engine = getattr(self.engines, "interpreted" if engine_name == "interpreter" else engine_name)

    @property
    def engine_in_use(self) -> Literal["interpreter", "native"]:
        if self.engine_name == "auto":
            return "native" if native_runs() and not self.engines.auto.fell_back else "interpreter"
        return self.engine_name

    def listing_of(self, packed: bytes) -> Listing:
        """The moves that a position has if no ending holds."""
        return self.engine.list_moves(packed, self.historian.empty.counts)[0]

    def judge(self, packed: bytes) -> Verdict | None:
        """The ending that holds in a position, whatever its history."""
        listing, verdict = self.engine.list_moves(packed, self.historian.empty.counts)
        return verdict and self.interpreter.verdict(self.layout.unpack(packed), stuck=not listing.length)

    def is_in_check(self, packed: bytes) -> bool:
        return self.engine.is_in_check(packed)

    def with_fallback(self, work: Callable[[], _T]) -> _T:
        """Do work that asks for `engine_in_use`. Under `auto`, it starts again if native code cannot be made."""
        try:
            return work()
        except EngineError as error:
            if self.engine_name != "auto":
                raise
            self.engines.auto.fall_back(error)
        return work()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CompiledGame) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[object, ...]:
        return CompiledGame, (self.rules.sources, dict(self.rules.settings), self.engine_name)


def _find_engines(sources: tuple[Source, ...], options: Options) -> Engines:
    if not isinstance(options, Mapping):
        raise UsageError('options are a mapping from names to values, such as {"size": 9}')
    options = {name: value if (number := to_integer(value)) is None else number for name, value in options.items()}
    if not all(isinstance(value, str | int) for value in options.values()):
        return Engines(check.build(sources, options))
    # True equals 1, but is refused, so the two need different keys.
    return share_engines(sources, tuple((name, isinstance(value, bool), value) for name, value in options.items()))


@lru_cache(maxsize=32)
def share_engines(sources: tuple[Source, ...], options: tuple[tuple[str, bool, str | int], ...]) -> Engines:
    return Engines(check.build(sources, {name: value for name, _, value in options}))
