"""How far each player's pieces are from their *goal*: the sites that they must reach or fill in order to win.

The searches go by this where random play tells them nothing. `game/goals.py` finds out where.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.model.board import Board
from rulelang.model.layout import Role
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.sites import Site, Sites, members, set_of
from rulelang.runtime.machine import Machine
from rulelang.runtime.memory import allocate
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Floats, Words, add, lowest_bit
from rulelang.search.evaluation.weights import Evaluation, new_evaluation

_STRAGGLING = 0.03  # a step counts for a little more, the further back the piece is
_STEP = 0.03  # of an estimate
_TYPICAL_LEAD = 3  # steps


def find_costs(board: Board, goal: Sites, position: Position, player: Player) -> dict[Site, float]:
    """What a player's piece costs on each site, in steps.

    Outside the goal that is its distance from a site that is still to be filled. Inside, it gains
    by going deeper, which makes room for the others.
    """
    return find_costs_to(board, goal, goal & ~position.pieces or goal & ~position.pieces_of(player) or goal)


def find_costs_to(board: Board, goal: Sites, unfilled: Sites) -> dict[Site, float]:
    steps = _count_steps(board, unfilled)
    depths = _count_steps(board, board.sites & ~goal)
    return {site: -depths[site] if goal >> site & 1 else far + _STRAGGLING * far * far for site, far in steps.items()}


def _count_steps(board: Board, end: Sites) -> dict[Site, int]:
    """The fewest steps from each site to a set. A site from which none lead there is as far as the furthest."""
    steps: dict[Site, int] = {}
    count = 0
    reached = latest = end
    while latest:
        steps |= dict.fromkeys(members(latest), count)
        latest = set_of(site for site in members(board.sites & ~reached) if board.neighbours[site] & latest)
        reached |= latest
        count += 1
    return steps | dict.fromkeys(members(board.sites & ~reached), count)


def tabulate_costs(sizes: Sizes, goals: Sequence[Sites], position: Position) -> Floats:
    """The costs by player and site, for a search from this position."""
    sites = 64 * sizes.layout.set_words
    costs = Floats(allocate(len(goals) * sites))
    for player, goal in zip(sizes.rules.seats, goals, strict=True):
        for site, cost in find_costs(sizes.rules.board, goal, position, player).items():
            costs[player * sites + site] = cost
    return costs


def sum_costs(machine: Machine, costs: Floats, position: Words, player: int) -> float:
    """What all of a player's top pieces cost, by a table from `tabulate_costs`."""
    set_words = machine.layout.set_words
    total = 0.0
    for pieces in machine.layout.select(Role.PLAYER_PIECES):
        if (position[machine.turn_word] + pieces.number) % machine.traits.player_count == player:
            for word in range(set_words):
                sites = position[pieces.word + word]
                while sites:
                    total += costs[64 * (player * set_words + word) + lowest_bit(sites)]
                    sites &= add(sites, -1)
    return total


def evaluate_by_goals(sizes: Sizes, goals: Sequence[Sites], position: Position) -> Evaluation:
    """The evaluation of the player to move, by which this position is level."""
    evaluation = new_evaluation(sizes, position.turn)
    evaluation.typical = _TYPICAL_LEAD * _STEP
    sites = 64 * sizes.layout.set_words
    lead = 0.0
    for player, goal in zip(sizes.rules.seats, goals, strict=True):
        weight = -_STEP if player == position.turn else _STEP / (len(goals) - 1)
        costs = find_costs(sizes.rules.board, goal, position, player)
        lead += weight * sum(costs[site] for site in members(position.pieces_of(player)))
        for kind in range(sizes.kind_count):
            for site, cost in costs.items():
                evaluation.pieces[(player * sizes.kind_count + kind) * sites + site] = weight * cost
    for player in sizes.rules.seats:
        evaluation.turn[player] = -lead
    return evaluation
