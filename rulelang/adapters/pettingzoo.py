"""Any game as a PettingZoo AEC environment.

A move is entered step by step, so the action space is small and fixed.
"""

from __future__ import annotations

import os
import random
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(
        f'this adapter needs PettingZoo ({error}); in a clone of rulelang, run `pip install ".[pettingzoo]"`'
    ) from None

from rulelang import limits
from rulelang.arguments import require_integer, require_seed
from rulelang.arrays.actions import Actions
from rulelang.arrays.planes import Planes
from rulelang.arrays.turns import Turn, list_rewards
from rulelang.errors import UsageError
from rulelang.game.chance import draw_move
from rulelang.game.compiled import Options
from rulelang.game.game import Game, load
from rulelang.game.inner import position_of, rules_of
from rulelang.game.state import State
from rulelang.view import svg, text

__all__ = ["GameEnv", "env"]

Observation: TypeAlias = "dict[str, NDArray[np.float32] | NDArray[np.int8]]"
RenderMode: TypeAlias = Literal["ansi", "human", "svg"]


def env(
    game: Game | str | os.PathLike[str],
    options: Options | None = None,
    *,
    max_moves: int = limits.PLAYOUT,
    render_mode: RenderMode | None = None,
) -> AECEnv:
    """The environment of a `Game`, a bundled game or a rule file. It truncates after `max_moves` moves.

    >>> from rulelang.adapters.pettingzoo import env
    >>> environment = env(rulelang.loads('''
    ...     rulelang 1; game "Row"; players Red, Blue; board { grid 3 x 1 }
    ...     piece Stone; turn: place Stone on empty; draw "full" when stuck
    ... ''', engine="interpreter"))
    >>> environment.reset()
    >>> environment.step(environment.action_names.index("b1"))
    >>> environment.agent_selection, environment.infos["Red"]
    ('Blue', {'move': 'b1'})
    """
    game = game.with_options(options or {}) if isinstance(game, Game) else load(game, options)
    return OrderEnforcingWrapper(GameEnv(game, max_moves=max_moves, render_mode=render_mode))


class GameEnv(AECEnv):  # type: ignore[misc]
    """The agents are the game's players. One acts again and again until its move is whole.

    `action_names` and `plane_names` say what each action and each plane of an observation is.
    `game_state` is the `State` before the move that is being entered. Dice throw themselves, so it
    is never a chance state.
    """

    def __init__(self, game: Game, *, max_moves: int = limits.PLAYOUT, render_mode: RenderMode | None = None) -> None:
        super().__init__()
        self.metadata = {"name": game.title, "render_modes": ["ansi", "human", "svg"], "is_parallelizable": False}
        if render_mode not in (None, "ansi", "human", "svg"):
            raise UsageError(f"there is no render mode {render_mode!r}; choose ansi, human or svg")
        self._max_moves = require_integer("max_moves", max_moves, 1)
        self.game = game
        self.render_mode = render_mode
        self.possible_agents = list(game.players)
        self._chance = random.Random()
        self._moves = 0
        self._turn = Turn.begin(self._throw_dice(game.start()))

        self.action_names = rules_of(game).derive(Actions).names
        planes = rules_of(game).derive(Planes)
        self.plane_names = planes.names
        highest = np.full(planes.shape, planes.most, np.float32)
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in game.players}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in game.players
        }

    @property
    def game_state(self) -> State:
        return self._turn.state

    @property
    def _is_out_of_moves(self) -> bool:
        return self._moves >= self._max_moves

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start again, from `options["position"]` if that is given.

        The same `seed` and the same actions give the same throws. Without one, the throws go on from the last game's.
        """
        position = (options or {}).get("position")
        state = self.game.start() if position is None else self.game.position(str(position))
        if seed is not None and rules_of(self.game).dice:
            self._chance = random.Random(require_seed(seed))
        self._moves = 0
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._enter_state(state)

    def step(self, action: int | None) -> None:
        """An action outside the mask raises IllegalMoveError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        entered = self._turn.after(action)
        self._cumulative_rewards[agent] = 0
        if isinstance(entered, Turn):
            self._turn = entered
        else:
            self._moves += 1
            self._enter_state(self.game_state.play(entered))
            move = str(entered)
            self.infos = {player: {"move": move} for player in self.agents}
            if self.render_mode == "human":
                self.render()

    def _throw_dice(self, state: State) -> State:
        """A throw may put its player out, and then the next one throws."""
        while state.is_chance and not state.outcome:
            state = state.play(draw_move(state, self._chance))
        return state

    def _enter_state(self, state: State) -> None:
        state = self._throw_dice(state)
        self._turn = Turn.begin(state)
        self.agent_selection = state.turn
        results = list_rewards(state)
        self.rewards = {agent: results.get(agent, 0) for agent in self.agents}
        self.terminations = {agent: agent in results for agent in self.agents}
        self.truncations = {agent: agent not in results and self._is_out_of_moves for agent in self.agents}
        self.infos = {agent: {} for agent in self.agents}
        self._accumulate_rewards()
        self._skip_agent_selection = None
        if not (state.outcome or self._is_out_of_moves):
            self._deads_step_first()  # an agent who has gone out takes its last step before play goes on

    def observe(self, agent: str) -> Observation:
        """Planes indexed by rank, file and plane, with `own` and `enemy` as the agent sees them."""
        is_to_act = agent == self.game_state.turn and not self._is_out_of_moves
        mask = np.frombuffer(bytearray(self._turn.offers if is_to_act else len(self.action_names)), np.int8)
        return {"observation": self._turn.observe(self.game.players.index(agent)), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        state = self.game_state
        picture = (svg.draw if self.render_mode == "svg" else text.draw)(rules_of(self.game), position_of(state))
        if self.render_mode != "human":
            return picture
        print(picture, state.outcome or f"{state.turn} to move", sep="\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
