"""Any game as an OpenSpiel game. Importing this registers it under the name `rulelang`."""

from __future__ import annotations

import base64
import os
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

try:
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame
except ImportError as error:
    raise ImportError(
        f'this adapter needs OpenSpiel ({error}); in a clone of rulelang, run `pip install ".[openspiel]"`'
    ) from None

from rulelang import limits
from rulelang.arguments import require_integer
from rulelang.arrays.actions import Actions
from rulelang.arrays.planes import Planes
from rulelang.arrays.turns import Turn, list_rewards
from rulelang.errors import IllegalMoveError, Source, UsageError
from rulelang.game.compiled import EngineName, Options
from rulelang.game.game import Game, GameLike, load
from rulelang.game.inner import compiled, position_of, rules_of
from rulelang.game.state import State
from rulelang.model.dice import list_throws
from rulelang.records.embedded_rules import dump_sources, parse_sources
from rulelang.text import quote

__all__ = ["SpielGame", "SpielState", "load_game"]

_LENGTH = 5000  # OpenSpiel copies a state's history with it, so what a game costs grows with the square of this
_DEFAULTS: dict[str, Any] = {"game": "", "rules": "", "options": "", "engine": "auto", "max_game_length": _LENGTH}
_PLAIN_PATH = re.compile(r"[^,()=\n]+")  # OpenSpiel's text for a game has no way to quote these
_MOST_PACKED = 4 * limits.RULE_FILE_BYTES * (limits.EXTENDS_DEPTH + 1)  # bytes, once it is unpacked


def load_game(game: GameLike, options: Options | None = None, *, max_game_length: int = _LENGTH) -> SpielGame:
    """The OpenSpiel game of a `Game`, a bundled game or a rule file. It is cut off after `max_game_length` actions."""
    loaded = game.with_options(options or {}) if isinstance(game, Game) else load(game, options)
    name = "" if isinstance(game, Game) else os.fspath(game)
    is_named = bool(_PLAIN_PATH.fullmatch(name)) and (isinstance(game, str) or name.endswith(".rules"))
    parameters: dict[str, Any] = {"game": name} if is_named else {"rules": _pack(rules_of(loaded).sources)}
    parameters["options"] = _write_options(loaded)
    parameters["engine"] = compiled(loaded).engine_name
    parameters["max_game_length"] = _require_length(max_game_length)
    return SpielGame(parameters)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """`game` is the rulelang `Game`. `action_names` and `plane_names` are as in the PettingZoo environment."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = _DEFAULTS | dict(params or {})
        self.game = game = _load(given["game"], given["rules"], given["options"], given["engine"])
        given["options"] = _write_options(game)
        rules = rules_of(game)
        self.action_names = rules.derive(Actions).names
        self.plane_names = rules.derive(Planes).names
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.action_names),
            max_chance_outcomes=len(list_throws(rules.dice, (1 << len(rules.dice)) - 1)),
            num_players=len(game.players),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if len(game.players) == 2 else None,
            max_game_length=_require_length(given["max_game_length"]),
        )
        kept = {name: value for name, value in given.items() if value != _DEFAULTS.get(name)}
        super().__init__(_describe(game.title, [len(game.players)], bool(rules.dice)), info, kept)
        self._start = _Node.reach(game.start(), given["max_game_length"])

    def new_initial_state(self, position: State | str | None = None) -> SpielState:
        """The first state, or that of a position's text, or of a `State` with its history."""
        if position is None:
            return SpielState(self, self._start)
        state = position if isinstance(position, State) else self.game.position(position)
        if state.game != self.game:
            raise UsageError(f"this is a state of another game: {state.game!r}, not {self.game!r}")
        return SpielState(self, _Node.reach(state, self.max_game_length()))

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> object:
        if params:
            raise UsageError(f"an observation takes no parameters, not {dict(params)}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _BoardObserver(self.game)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own pickle would leave out the attributes."""
        return type(self), (self.get_parameters(),)


class _Node(NamedTuple):
    """All that a state holds. It never changes, so clones share it."""

    turn: Turn
    player: int  # or one of OpenSpiel's numbers for chance and for the end
    left: int  # actions, before the game is cut off

    @classmethod
    def reach(cls, state: State, left: int) -> _Node:
        if state.outcome or not left:
            player = pyspiel.PlayerId.TERMINAL
        else:
            player = pyspiel.PlayerId.CHANCE if state.is_chance else position_of(state).turn
        return cls(Turn.begin(state), int(player), left)

    def __deepcopy__(self, memo: object) -> _Node:
        return self


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A player acts again and again until a move is whole. `game_state` is the `State` before that move."""

    def __init__(self, game: SpielGame, node: _Node) -> None:
        super().__init__(game)
        self._node = node

    @property
    def game_state(self) -> State:
        return self._node.turn.state

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return bool(self._node.player == pyspiel.PlayerId.TERMINAL)

    def returns(self) -> list[float]:
        """Nothing is paid before the end, since OpenSpiel's searches ask for that."""
        state = self.game_state
        rewards = list_rewards(state) if self.is_terminal() else {}
        return [float(rewards.get(player, 0)) for player in state.game.players]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """A throw's number is its place among the legal moves."""
        state = self.game_state
        throws = compiled(state.game).interpreter.list_throws(position_of(state))
        total = sum(throw.weight for throw in throws)
        return [(number, throw.weight / total) for number, throw in enumerate(throws)]

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.turn.list_legal()

    def _apply_action(self, action: int) -> None:
        turn, player, left = self._node
        if player == pyspiel.PlayerId.TERMINAL:
            raise IllegalMoveError(f"action {action} is not legal, because the game is over")
        if player == pyspiel.PlayerId.CHANCE:
            throws = turn.state.legal_moves()
            if not 0 <= action < len(throws):
                raise IllegalMoveError(f"there is no throw {action} here; they are numbered 0 to {len(throws) - 1}")
            self._node = _Node.reach(turn.state.play(throws[action]), left - 1)
        elif isinstance(entered := turn.after(action), Turn):
            self._node = _Node(entered, player if left > 1 else int(pyspiel.PlayerId.TERMINAL), left - 1)
        else:
            self._node = _Node.reach(turn.state.play(entered), left - 1)

    def _action_to_string(self, player: int, action: int) -> str:
        state = self.game_state
        if player != pyspiel.PlayerId.CHANCE:
            names = rules_of(state.game).derive(Actions).names
            return names[require_integer("an action", action, 0, len(names) - 1)]
        throws = state.legal_moves() if state.is_chance else ()
        return str(throws[action]) if 0 <= action < len(throws) else f"throw {action}"

    def __str__(self) -> str:
        names = rules_of(self.game_state.game).derive(Actions).names
        entered = " ".join(names[action] for action in self._node.turn.actions)
        return f"{self.game_state}\nentered: {entered}" if entered else str(self.game_state)


class _BoardObserver:
    """OpenSpiel takes the planes first: by plane, rank and file."""

    def __init__(self, game: Game) -> None:
        ranks, files, planes = rules_of(game).derive(Planes).shape
        self.tensor = np.zeros(planes * ranks * files, np.float32)
        self.dict = {"observation": self.tensor.reshape(planes, ranks, files)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["observation"][:] = state._node.turn.observe(player).transpose(2, 0, 1)  # noqa: SLF001

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)


def _require_length(length: object) -> int:
    return require_integer("max_game_length", length, 1, limits.RECORD_MOVES)


def _write_options(game: Game) -> str:
    """OpenSpiel's text for a game cannot have `=` within a value."""
    return " ".join(f"{name}:{value}" for name, value in rules_of(game).changed_settings.items())


def _load(name: str, packed: str, options: str, engine: EngineName) -> Game:
    assignments = [text.replace("=", ":").partition(":") for text in re.findall(r"[^\s,;]+", options)]
    if not all(map(all, assignments)):
        raise UsageError(f"`options` has the form `size:9 komi:6`, not {quote(options)}")
    settings = {option: value for option, _, value in assignments}
    if packed:
        return Game(_unpack(packed), settings, engine)
    if not name:
        raise UsageError('name a bundled game or a rule file, as in `pyspiel.load_game("rulelang(game=felli)")`')
    return load(name, settings, engine=engine)


def _pack(sources: tuple[Source, ...]) -> str:
    """The texts of a game and its bases, as one word."""
    return base64.urlsafe_b64encode(zlib.compress(dump_sources(sources).encode())).decode().rstrip("=")


def _unpack(packed: str) -> tuple[Source, ...]:
    with suppress(ValueError, zlib.error):
        dumped = zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed + "=="), _MOST_PACKED)
        if sources := parse_sources(dumped):
            return sources
    raise UsageError("the parameter `rules` is damaged; `load_game` writes it, and `game` takes a file's path")


def _describe(title: str, players: Sequence[int], has_chance: bool) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="rulelang",
        long_name=title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if list(players) == [2] else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
    )


pyspiel.register_game(_describe("A rule file of rulelang", range(1, limits.PLAYERS + 1), True), SpielGame)
