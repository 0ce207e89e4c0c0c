"""Finds the games in which pieces race to a goal that random play seldom reaches, as `search/goals.py` needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from rulelang.game.chance import draw_move
from rulelang.game.game import Game
from rulelang.game.inner import position_of, rules_of, verdict_of
from rulelang.game.state import State
from rulelang.interpreter.run import Run
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.players import NOBODY, Player
from rulelang.model.position import Position
from rulelang.model.rules import Ending, Rules
from rulelang.model.sites import NONE, Sites, members
from rulelang.search.goals import find_costs
from rulelang.search.mcts.simulations import LONGEST_GAME

_TRIALS = {"native": 20, "interpreter": 5}  # random games
_UNDECIDED = 3  # so many games without a winner, and none with one, are trial enough
_SELDOM = 4  # one game of so many may reach the goal, and one may be won by a player who lags behind


class _Goal(NamedTuple):
    ending: Ending
    sites: Sites


def goals_for(game: Game) -> tuple[Sites, ...] | None:
    """Each player's goal, or None if the searches should go by random play. It is worked out once for a game."""
    by_engine = rules_of(game).derive(_start_memo)
    if game.engine not in by_engine:
        by_engine[game.engine] = _find_goals(game)
    return by_engine[game.engine]


def _start_memo(rules: Rules) -> dict[str, tuple[Sites, ...] | None]:
    return {}


def _find_goals(game: Game) -> tuple[Sites, ...] | None:
    rules = rules_of(game)
    if is_a_fight(rules):
        return None
    start = position_of(game.start())
    goals = [goal for player in rules.seats if (goal := next(_list_goals(rules, start, player), None))]
    is_race = len(goals) == len(rules.seats) and _is_a_blind_race(game, goals, _TRIALS[game.engine])
    return tuple(goal.sites for goal in goals) if is_race else None


def is_a_fight(rules: Rules) -> bool:
    """Where two players capture and no luck is involved, the pieces count for more than their distance from a goal."""
    captures = any(effects_of(rules).does(action, *CAPTURE) for action in (rules.turn, *rules.rules))
    return captures and len(rules.players) == 2 and not rules.dice


def _list_goals(rules: Rules, start: Position, player: Player) -> Iterator[_Goal]:
    """The fixed sets in the `win` endings to which the player could move their pieces and so win."""
    effects = effects_of(rules)
    for ending in rules.endings:
        is_open = ending.result == "win" and ending.player in (None, player) and not ending.uses_history
        if is_open and not _holds(rules, ending, start, player):
            for node in n.descendants(ending.condition):
                if isinstance(node, n.Set) and effects.is_constant(node):
                    sites = Run(rules).value(node, Way(start), Scope(player)) & rules.board.sites
                    if _holds(rules, ending, _gather(rules, start, player, sites), player):
                        yield _Goal(ending, sites)


def _holds(rules: Rules, ending: Ending, position: Position, player: Player) -> bool:
    return bool(Run(rules).value(ending.condition, Way(position), Scope(player)))


def _gather(rules: Rules, start: Position, player: Player, goal: Sites) -> Position:
    """The position with as many of the player's pieces on these sites as fit."""
    position = start
    outside = members(start.pieces_of(player) & ~goal)
    for origin, site in zip(outside, members(goal & ~start.pieces_of(player)), strict=False):
        position = position.without(1 << origin | 1 << site, rules.site_marks)
        position = position.with_piece(site, player, start.kind_at(origin))
    return position


def _is_a_blind_race(game: Game, goals: Sequence[_Goal], trials: int) -> bool:
    """Do most random games end undecided, or by the history, as at a limit on moves, and then for one who is ahead?"""
    rules = rules_of(game)
    chance = Random(0)
    decided = arrivals = upsets = 0
    for played in range(trials):
        if played == _UNDECIDED and not decided:
            break
        state = _play_at_random(game, chance)
        verdict = verdict_of(state)
        if state.out:
            return False
        if not verdict or verdict.ending == NONE or (ending := rules.endings[verdict.ending]).result == "draw":
            continue
        if any(ending is goal.ending for goal in goals):
            arrivals += 1
        elif not ending.uses_history:
            return False
        if verdict.winner != NOBODY:
            costs = [_sum_costs(state, goal.sites, player) for player, goal in zip(rules.seats, goals, strict=True)]
            decided += 1
            upsets += costs[verdict.winner] > sum(costs) / len(costs)
        if max(arrivals, upsets) > trials // _SELDOM:
            return False
    return True


def _play_at_random(game: Game, chance: Random) -> State:
    state = game.start()
    for _ in range(LONGEST_GAME):
        if not state.legal_moves():
            break
        state = state.play(draw_move(state, chance))
    return state


def _sum_costs(state: State, goal: Sites, player: Player) -> float:
    position = position_of(state)
    costs = find_costs(rules_of(state.game).board, goal, position, player)
    return sum(costs[site] for site in members(position.pieces_of(player)))
