"""Board games as short, readable rule files."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulelang.errors import (
        AmbiguousMoveError,
        EngineError,
        IllegalMoveError,
        LimitError,
        MoveError,
        OptionError,
        PositionError,
        RecordError,
        RulelangError,
        RulelangWarning,
        RulesError,
        ScenarioError,
        UnreadableMoveError,
        UsageError,
    )
    from rulelang.explain.reasons import Explanation, Reason
    from rulelang.game.game import Game, load, loads
    from rulelang.game.moves import Move
    from rulelang.game.outcome import Outcome
    from rulelang.game.pieces import Piece
    from rulelang.game.playouts import playouts
    from rulelang.game.state import State
    from rulelang.records.published.game import PublishedGame
    from rulelang.records.published.reading import read_games
    from rulelang.records.published.writing import write_games
    from rulelang.records.storage import load_record, save_record
else:
    from rulelang.forking import IMPORTING as _IMPORTING

    # These are imported when first used. So a command loads only what it needs, and hears Ctrl-C while it starts.
    _HOMES = {
        "explain.reasons": ("Explanation", "Reason"),
        "game.game": ("Game", "load", "loads"),
        "game.moves": ("Move",),
        "game.playouts": ("playouts",),
        "records.published.game": ("PublishedGame",),
        "records.published.reading": ("read_games",),
        "records.published.writing": ("write_games",),
        "records.storage": ("load_record", "save_record"),
        "game.outcome": ("Outcome",),
        "game.pieces": ("Piece",),
        "game.state": ("State",),
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'rulelang' has no attribute {name!r}")
        home = next((home for home, names in _HOMES.items() if name in names), "errors")
        with _IMPORTING:
            return globals().setdefault(name, getattr(import_module(f"rulelang.{home}"), name))

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "AmbiguousMoveError",
    "EngineError",
    "Explanation",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "MoveError",
    "OptionError",
    "Outcome",
    "Piece",
    "PositionError",
    "PublishedGame",
    "Reason",
    "RecordError",
    "RulelangError",
    "RulelangWarning",
    "RulesError",
    "ScenarioError",
    "State",
    "UnreadableMoveError",
    "UsageError",
    "load",
    "load_record",
    "loads",
    "playouts",
    "read_games",
    "save_record",
    "write_games",
]
