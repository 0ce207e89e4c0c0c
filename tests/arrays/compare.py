"""Holds a `Batch` to games that are played through `State`, and entered as a person enters them. To try many:

python -m tests.arrays.compare games/*.rules benchmarks/games/*.rules
python -m tests.arrays.compare --generated 200 --seed 1000000000
"""

import argparse
import random
import traceback
from collections import Counter

import numpy as np

import rulelang
from rulelang.arrays import Batch
from rulelang.game.inner import history_of, rules_of
from rulelang.game.move_builder import CHOICES, END, BuilderStep, MoveBuilder
from rulelang.model.move import Sign, read_token
from rulelang.model.nodes import Named
from rulelang.model.sites import members
from tests.arrays.plain_planes import list_planes
from tests.native.compare import conditions_for
from tests.native.generated_rules import rule_file

REWARDS = {"win": 1, "loss": -1, "draw": 0}


def list_steps(rules):
    named = sorted({node.move for node in rules.nodes if isinstance(node, Named) and node.labels})
    return [
        *(BuilderStep("site", site) for site in members(rules.board.sites)),
        END,
        BuilderStep("name", 0),
        *(BuilderStep("kind", kind) for kind in range(len(rules.kinds))),
        *(BuilderStep("name", move + 1) for move in named),
        *(BuilderStep("choice", choice) for choice in range(CHOICES)),
    ]


def observe(builder, player, journeys, shape):
    board = rules_of(builder.state.game).board
    observation = np.zeros(shape, np.float32)
    for index, plane in enumerate(list_planes(builder, player, journeys)):
        if isinstance(plane.values, int):
            observation[..., index] = plane.values
        else:
            for site, value in plane.values.items():
                at = board.graph.nodes[board.names[site]]
                observation[at["rank"], at["file"], index] = value
    return observation


def find_move(builder):
    if len(builder.steps) == 1 and rules_of(builder.state.game).has_stacks:
        moves = {move for _, move in builder.list_spellings()}
        if len(moves) == 1:
            return moves.pop()
    return builder.move


def follow_throws(state, later):
    """The state once it has had the throws that a later state of the batch has had, and nothing else."""
    for throw in later.history[len(state.history) :] if rules_of(state.game).dice else ():
        assert state.is_chance, (state, throw)
        state = state.play(throw)
    assert (state, history_of(state).history_counts) == (later, history_of(later).history_counts)
    return state


class Follower:
    """One game of a batch, played apart."""

    def __init__(self, batch, index, start, max_moves):
        self.batch, self.index, self.start, self.max_moves = batch, index, start, max_moves
        self.steps = list_steps(rules_of(start.game))
        self.start_again()

    def start_again(self):
        self.moves, self.paid, self.journeys = 0, set(self.start.out), []
        self.builder = MoveBuilder.begin(follow_throws(self.start, self.batch.state(self.index)))

    def check_arrays(self):
        batch, index, state = self.batch, self.index, self.builder.state
        where = state, [batch.action_names[self.steps.index(step)] for step in self.builder.steps]
        assert not state.outcome and not state.is_chance and self.moves < self.max_moves, where
        player = state.game.players.index(state.turn)
        assert batch.player[index] == player, where
        offered = [batch.action_names[action] for action in np.flatnonzero(batch.mask[index])]
        expected = [batch.action_names[action] for action in sorted(map(self.steps.index, self.builder.offers))]
        assert offered == expected, (where, offered, expected)
        assert tuple(plane.name for plane in list_planes(self.builder, player, [])) == batch.plane_names
        differs = batch.observation[index] != observe(self.builder, player, self.journeys, batch.observation.shape[1:])
        assert not differs.any(), (where, [batch.plane_names[plane] for plane in set(differs.nonzero()[2])])

    def follow(self, action, rewards, done):
        builder = self.builder.after(self.steps[action])
        state = builder.state
        move = find_move(builder)
        if len(builder.script) > len(self.builder.script) and self.steps[action].type == "site":
            signs = {read_token(script[len(self.builder.script)])[0] for script, _ in builder.list_spellings()}
            self.journeys.append((self.steps[action].value, signs == {Sign.START}))
        if move is not None:
            self.moves += 1
            self.journeys = []
            later = self.batch.final_state(self.index) if done else self.batch.state(self.index)
            state = follow_throws(state.play(move), later)
        results = state.outcome.results if state.outcome else dict.fromkeys(state.out, "loss")
        due = [REWARDS[results.get(player, "draw")] * (player not in self.paid) for player in state.game.players]
        assert rewards.tolist() == due, state
        self.paid |= set(results)
        is_cut_off = not state.outcome and self.moves >= self.max_moves
        assert (done, self.batch.truncated[self.index]) == (bool(state.outcome) or is_cut_off, is_cut_off), state
        if done:
            self.start_again()
        else:
            self.builder = builder if move is None else MoveBuilder.begin(state)


def compare(start, *, size=2, steps=100, followed=2, max_moves=300, seed=0):
    """Play at random, and assert that the first few games are right. Count the sorts of action that they had."""
    batch = Batch(start, size, seed=seed, max_moves=max_moves)
    followers = [Follower(batch, index, start, max_moves) for index in range(min(size, followed))]
    chance = random.Random(seed)
    seen = Counter()
    for _ in range(steps):
        for follower in followers:
            follower.check_arrays()
        actions = [chance.choice(np.flatnonzero(mask)) for mask in batch.mask]
        rewards, done = batch.step(actions)
        for index, follower in enumerate(followers):
            follower.follow(actions[index], rewards[index], done[index])
            seen.update([follower.steps[actions[index]].type, *["done"] * int(done[index])])
    return seen


def compare_generated(seed, engine="native", steps=40):
    """A generated game may be refused, be over at once, or be too complex."""
    with conditions_for(seed):
        try:
            return compare(rulelang.loads(rule_file(seed), engine=engine).start(), steps=steps, max_moves=12, seed=seed)
        except (rulelang.RulesError, rulelang.UsageError, rulelang.LimitError) as error:
            return Counter([type(error).__name__])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--generated", type=int, default=0, help="how many generated games to try")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--engine", default="native")
    arguments = parser.parse_args()
    for game in [*arguments.games, *range(arguments.seed, arguments.seed + arguments.generated)]:
        try:
            if isinstance(game, int):
                seen = compare_generated(game, arguments.engine, arguments.steps)
            else:
                start = rulelang.load(game, engine=arguments.engine).start()
                seen = compare(start, steps=arguments.steps, seed=arguments.seed)
            print(game, dict(seen), flush=True)
        except rulelang.LimitError as error:
            print(game, error, flush=True)
        except Exception:
            print(game, "DIFFERS", traceback.format_exc(-1), flush=True)


if __name__ == "__main__":
    main()
