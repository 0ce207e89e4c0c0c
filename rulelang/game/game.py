"""Loading a game."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias

from rulelang import check
from rulelang.errors import RulelangWarning, Source, UsageError
from rulelang.game.claims import warn_of_broken_claims
from rulelang.game.compiled import CompiledGame, EngineName, Options
from rulelang.game.position_data import Numbers, Pieces, PositionData, make_position
from rulelang.game.state import State, settle
from rulelang.model.history import History
from rulelang.model.position import Position
from rulelang.notation import positions
from rulelang.notation.standard import positions as standard_positions
from rulelang.notation.standard.names import list_notations

if TYPE_CHECKING:
    import networkx as nx


def load(game: str | os.PathLike[str], options: Options | None = None, *, engine: EngineName = "auto") -> Game:
    """Load a bundled game by its name, or a rule file by its path.

    A bare word is a bundled game. Anything with a path separator or the suffix `.rules` is a file.

    >>> rulelang.load("felli", {"chain": "optional"})
    <Game 'Felli' chain=optional>
    """
    if not isinstance(game, str | os.PathLike):
        raise UsageError(f"a game is a bundled game's name or a rule file's path, not {type(game).__name__}")
    return _warn_of_faults(Game(check.read_game(game), options, engine))


def loads(text: str, options: Options | None = None, *, engine: EngineName = "auto") -> Game:
    """Load a game from the text of a rule file. A path after `extends` is relative to the current folder.

    >>> rulelang.loads('rulelang 1; game "Mine" extends "felli"')
    <Game 'Mine'>
    """
    if not isinstance(text, str):
        raise UsageError(f"`loads` takes the text of a rule file, not {type(text).__name__}; `load` takes a path")
    return _warn_of_faults(Game(check.read_text(text), options, engine))


def _warn_of_faults(game: Game) -> Game:
    for warning in game._rules.warnings:
        warnings.warn(str(warning), RulelangWarning, stacklevel=3)
    return game


class Game:
    """A rule file under one choice of options. Get one from `load` or `loads`.

    Games are equal when their rule files' texts and their options are; the engine does not count.
    """

    __slots__ = ("_compiled", "_rules")

    def __init__(self, sources: tuple[Source, ...], options: Options | None, engine: EngineName) -> None:
        self._compiled = CompiledGame(sources, options, engine)
        self._rules = self._compiled.rules

    @property
    def title(self) -> str:
        return self._rules.title

    @property
    def players(self) -> tuple[str, ...]:
        return self._rules.players

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of piece that can stand on the board."""
        return tuple(kind.name for kind in self._rules.kinds)

    @property
    def options(self) -> Options:
        """The value of every option, the defaults too."""
        return MappingProxyType(dict(self._rules.settings))

    @property
    def choices(self) -> Mapping[str, tuple[str, ...] | tuple[int, ...] | range]:
        """The values that each option may take."""
        return MappingProxyType({option.name: option.values for option in self._rules.options})

    @property
    def engine(self) -> Literal["interpreter", "native"]:
        """The engine in use. `auto` is native where that can run, though it interprets the first few queries."""
        return self._compiled.engine_in_use

    @property
    def board(self) -> nx.MultiDiGraph[str]:
        """The frozen graph of sites and links."""
        return self._rules.board.graph

    @property
    def regions(self) -> Mapping[str, Mapping[str, frozenset[str]]]:
        """The sites of each fixed `let` of sites, for each player.

        >>> rulelang.load("chess").regions["king_home"]["Black"]
        frozenset({'e8'})
        """
        rules = self._rules
        regions = {
            name: {rules.players[player]: frozenset(rules.board.named(views[player])) for player in rules.seats}
            for name, views in rules.look.regions.items()
        }
        return MappingProxyType(regions)

    @property
    def notations(self) -> tuple[str, ...]:
        """The standard notations that `Move.write` or `State.write` can give. All are read wherever a text is.

        >>> rulelang.load("chess").notations
        ('san', 'uci', 'fen')
        """
        return list_notations(self._rules)

    def with_options(self, options: Options) -> Game:
        """The same rules and engine, with these options changed.

        >>> rulelang.load("felli").with_options({"chain": "optional"}).options["chain"]
        'optional'
        """
        if isinstance(options, Mapping):  # the constructor refuses anything else
            given = {str(name).casefold() for name in options if name not in self._rules.settings}
            options = {k: v for k, v in self._rules.settings.items() if k.casefold() not in given} | dict(options)
        return Game(self._rules.sources, options, self._compiled.engine_name)

    def start(self) -> State:
        """The first state.

        >>> rulelang.load("felli").start().turn
        'White'
        """
        return self._state(positions.start(self._compiled.interpreter), self._compiled.historian.empty)

    def position(
        self,
        text: str | None = None,
        *,
        pieces: Pieces | None = None,
        turn: str | None = None,
        marks: Mapping[str, Iterable[str]] | None = None,
        counters: Mapping[str, SupportsIndex | Numbers] | None = None,
        reserves: Mapping[str, Numbers] | None = None,
        dice: Numbers | None = None,
        out: Iterable[str] | None = None,
    ) -> State:
        """The state that a position's text describes, or a FEN, or data in the shapes that a state gives.

        It has no history, but for a FEN's counts. What the data leaves out is as at the start.
        A position that breaks one of the rule file's own claims gets a `RulelangWarning`.

        >>> rulelang.load("felli").position("Black to move; Black Man a5; White Man a1")
        <State Black to move; White Man a1; Black Man a5>
        >>> rulelang.load("felli").position(pieces={"a1": "White Man", "a5": ("Black", "Man")}, turn="Black")
        <State Black to move; White Man a1; Black Man a5>
        """
        data = PositionData(pieces, turn, marks, counters, reserves, dice, out)
        history = self._compiled.historian.empty
        if all(part is None for part in data):
            position, counts = standard_positions.read(self._compiled, text)
            history = history.with_counts(counts)
        elif text is None:
            position = make_position(self._compiled.interpreter, data)
        else:
            raise UsageError("give a position as a text or as data, such as `pieces`, but not as both")
        warn_of_broken_claims(self._compiled, position)
        return self._state(position, history)

    def _state(self, position: Position, history: History) -> State:
        return settle(State(self, self._compiled.layout.pack(position), history))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._compiled == other._compiled

    def __hash__(self) -> int:
        return hash(self._compiled.digest)

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self._rules.sources, dict(self._rules.settings), self._compiled.engine_name)

    def __repr__(self) -> str:
        changed = [f" {name}={value}" for name, value in self._rules.changed_settings.items()]
        return f"<Game {self.title!r}{''.join(changed)}>"

    def _repr_svg_(self) -> str:
        return self.start()._repr_svg_()


GameLike: TypeAlias = Game | str | os.PathLike[str]


def as_game(game: GameLike, engine: EngineName = "auto") -> Game:
    """The game itself, or else the one that a name or a path loads on this engine."""
    return game if isinstance(game, Game) else load(game, engine=engine)
