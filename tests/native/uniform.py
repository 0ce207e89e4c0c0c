"""Tests that native code draws each legal move equally often, and that its playouts are games of such moves.

    python -m tests.native.uniform chess benchmarks/games/*.rules

In each position, the draws of `Machine.sample` are compared with the interpreter's list of distinct moves. A move that
is illegal, has wrong facts or is never drawn fails at once. The counts then face two tests.

- The largest deviation. By Chernoff's bound, fair draws fail it with a chance below 1e-9 in a position. There are 500
  draws for each move, as far as `MOST_STEPS` allows. A move that comes 1.6 times or half as often as it should then
  escapes with a chance below 1e-3.
- Chi-square, summed over a game's positions, for biases that are slight but everywhere. Its false alarms are as rare,
  as far as the sum follows its limiting distribution. With 20 positions of 10 moves, chances that are all off by 5%
  escape once in a hundred times.

Playouts have code of their own. They are compared with games in which the general code lists and judges each position.
"""

import argparse
import math
import random
import sys
import time
import traceback
from collections import Counter
from dataclasses import replace
from functools import partial
from statistics import fmean, pvariance

import rulelang
from rulelang.game.inner import history_of, packed_of, position_of, read_state, rules_of, state_at
from rulelang.interpreter.turns import Interpreter
from rulelang.model import nodes
from rulelang.native.llvm import compiler
from rulelang.native.machine import GeneratedMachine
from rulelang.native.runner import NativeRunner
from rulelang.runtime.history import new_root
from rulelang.runtime.memory import allocate, read_packed, words_of
from rulelang.runtime.records import RESETS_SHIFT, encode_facts, origin_in
from rulelang.runtime.subset import signed
from rulelang.runtime.verdicts import encode_verdict
from tests.native import uniform_kernel as kernel
from tests.native.agreement import scattered

SURPRISE = math.log(1e9)  # no test fails by chance more often than e to the minus this
DRAWS_PER_MOVE = 500
FEWEST_DRAWS = 4_000
MOST_STEPS = 400_000  # of a kernel's budget, for one position. A draw takes one, and more if it lists the moves
PILOT_DRAWS = 20


def surprise_of(hits, trials, chance):
    """So many hits, or a number further out on the same side, come with a chance below e to the minus this."""
    sides = (hits, trials * chance), (trials - hits, trials * (1 - chance))
    return sum(found * math.log(found / expected) for found, expected in sides if found)


def chi_square_limit(freedom):
    """By the bound of Laurent and Massart."""
    return freedom + 2 * math.sqrt(freedom * SURPRISE) + 2 * SURPRISE


class PlainMachine(GeneratedMachine):
    @property
    def drawn_words(self):
        return self.record_words


class DetailedMachine(GeneratedMachine):
    """It draws as self-play does. To tell which named moves a move has run, it may need other generators."""

    sample = GeneratedMachine.detailed_sample

    @property
    def drawn_words(self):
        return self.detailed_words


class Trial:
    """Compares a game's native code with the interpreter. The game and its states are the interpreter's.

    The code is written afresh, so that a test may have changed the code generator.
    """

    def __init__(self, game, seed=0, *, is_detailed=False):
        self.game = game
        self.is_detailed = is_detailed
        self.chance = random.Random(seed)
        self.rules = rules = rules_of(game)
        self.interpreter = Interpreter(rules)
        make_machine = partial(DetailedMachine if is_detailed else PlainMachine, replace(rules))
        self.runner = NativeRunner(rules, random.SystemRandom().randbytes(16), make_machine)
        says_captures = self.runner.traits.captures_are_final or rules.uses(nodes.Quiet)
        self.fixed_facts = -1 if says_captures else ~(1 << RESETS_SHIFT)
        self.fixed_names = (1 << len(rules.moves) + len(rules.facts)) - 1  # not the kind of a raised piece
        names = [signed(self.fixed_names >> 64 * word) for word in range(self.runner.used_words)]
        self.fixed = words_of([self.fixed_facts, *names])
        self.chi_square = 0
        self.freedom = 0

    def ask(self, asked, state, longest=0, **fields):
        """The kernel's result, and the question as it has left it."""
        root = new_root(self.runner, packed_of(state), history_of(state), longest)
        fields = {"seed": self.chance.getrandbits(63), "fixed": self.fixed, **fields}
        question = kernel.Question.new(asked=asked, root=root, longest=longest, **fields)
        return self.runner.run(kernel.answer, question), question

    def make_key(self, packed, facts, used):
        """A move, by all that `Machine` fixes of its record, and by the named moves that it ran if those are asked."""
        facts &= self.fixed_facts
        facts = facts if origin_in(facts) >= 0 else facts >> RESETS_SHIFT << RESETS_SHIFT
        return packed, facts, used & self.fixed_names if self.is_detailed else 0

    def read_key(self, record):
        words = self.runner.position_words
        used = read_packed(record + (words + 1), self.runner.used_words * self.is_detailed)
        return self.make_key(read_packed(record, words), record[words], int.from_bytes(used, "little"))

    def describe(self, key):
        packed, facts, used = key
        return f"the move with the facts {facts:#x} and the names {used:#x} to `{state_at(self.game, packed)}`"

    def assert_position(self, state):
        """The lists, the count, the verdict and the draws."""
        position = position_of(state)
        moves = self.interpreter.list_moves(position)
        keys = [
            self.make_key(
                self.runner.layout.pack(move.position),
                encode_facts(move.origin, move.destination, move.resets(self.rules.watches)),
                move.used,
            )
            for move in moves
        ]
        self.assert_lists(state, Counter(keys))
        verdict = self.interpreter.verdict(position, not moves, history_of(state).history_counts)
        assert self.ask(kernel.VERDICT, state)[0] == encode_verdict(verdict), f"wrong verdict in `{state}`"
        weights = Counter()
        throws = self.interpreter.list_throws(position)
        for index, key in enumerate(keys):
            weights[key] += throws[index].weight if throws else 1
        self.assert_draws(state, weights)

    def assert_lists(self, state, expected):
        room = 2 * expected.total() + 64
        strides = {"FULL_LIST": self.runner.detailed_words}
        if not self.is_detailed:
            strides["SUCCESSORS"] = self.runner.record_words
        for name, stride in strides.items():
            out = allocate(room * stride)
            count, _ = self.ask(getattr(kernel, name), state, out=out, room=room)
            found = Counter(self.read_key(out + index * stride) for index in range(count))
            for fault, keys in ("adds", found - expected), ("lacks", expected - found):
                assert not keys, f"wrong list: {name} {fault} {self.describe(min(keys))} in `{state}`"
        count, _ = self.ask(kernel.COUNT, state)
        assert count == expected.total(), f"wrong count: {count} for {expected.total()} in `{state}`"

    def draw(self, state, draws, moves):
        """How often each move was drawn, and the steps that it took. It stops at the first "no move"."""
        size = self.runner.detailed_words if self.is_detailed else self.runner.record_words
        room = 4 << moves.bit_length()
        out = allocate(room * (size + 1))
        _, question = self.ask(kernel.DRAWS, state, wanted=draws, out=out, room=room)
        rows = (out + slot * (size + 1) for slot in range(room))
        return Counter({self.read_key(row): row[size] for row in rows if row[size]}), question.steps

    def assert_draws(self, state, weights):
        total = weights.total()
        _, steps = self.draw(state, PILOT_DRAWS, len(weights))
        draws = min(max(DRAWS_PER_MOVE * total, FEWEST_DRAWS), MOST_STEPS * PILOT_DRAWS // steps + 1)
        drawn, _ = self.draw(state, draws, len(weights))
        illegal = drawn.keys() - weights.keys()
        assert not illegal, f"illegal draw: {self.describe(min(illegal))} in `{state}`"
        assert drawn.total() == (draws if weights else 0), f"wrongly no move in `{state}`"
        for key, weight in weights.items():
            expected = draws * weight / total
            assert surprise_of(drawn[key], draws, weight / total) < SURPRISE + math.log(2 * len(weights)), (
                f"{'uneven' if drawn[key] else 'never drawn'}: {self.describe(key)} came {drawn[key]} times "
                f"for {expected:.0f} in `{state}`"
            )
        if weights and draws * min(weights.values()) >= 50 * total:
            self.chi_square += (
                sum(drawn[key] ** 2 * total / (draws * weight) for key, weight in weights.items()) - draws
            )
            self.freedom += len(weights) - 1

    def assert_pooled(self):
        """Of all the positions so far."""
        assert self.chi_square < chi_square_limit(self.freedom), (
            f"uneven: chi-square is {self.chi_square:.0f} with {self.freedom} degrees of freedom"
        )

    def play(self, asked, state, games, longest, seed):
        """The verdict and the length of each game."""
        out, fault = allocate(2 * games), allocate(self.runner.position_words)
        self.ask(asked, state, longest, wanted=games, out=out, fault=fault, seed=seed)
        ends = [(out[2 * game], out[2 * game + 1]) for game in range(games)]
        if any(verdict == kernel.ASTRAY for verdict, _ in ends):
            astray = state_at(self.game, read_packed(fault, self.runner.position_words))
            self.assert_position(astray)
            raise AssertionError(f"a rare draw is not in the full list of `{astray}`")
        return ends

    def assert_playouts(self, state, games, longest):
        """With one seed, a playout is the very game that `sample` draws. Its odds are those of the full list.

        The first finds a fault in one game of all, but holds only where both use the same random numbers.
        """
        seed = self.chance.getrandbits(62)
        played = self.play(kernel.PLAYOUTS, state, 4 * games, longest, seed)
        sampled = self.play(kernel.SAMPLED_GAMES, state, games, longest, seed)
        if self.runner.has_playout and not (self.rules.players_go_out or self.is_detailed):
            for ours, theirs in zip(played, sampled, strict=False):
                assert ours == theirs, f"wrong playout: the verdict and length {ours} for {theirs} from `{state}`"
        listed = self.play(kernel.LISTED_GAMES, state, games, longest, seed + 4 * games)
        assert_same_odds(played, listed, state)


def assert_same_odds(played, listed, state):
    """Each verdict, each limit on the length, and the mean length.

    If the odds are the same, the games that have some property are spread over the two lists as by lot.
    """
    share = len(listed) / (len(played) + len(listed))
    ends, listed_ends = Counter(played + listed), Counter(listed)
    properties = {f"the verdict {v}": [end for end in ends if end[0] == v] for v in {verdict for verdict, _ in ends}}
    for limit in {length for _, length in ends}:
        properties[f"at most {limit} plies"] = [end for end in ends if end[1] <= limit]
        properties[f"at least {limit} plies"] = [end for end in ends if end[1] >= limit]
    for name, chosen in properties.items():
        hits, total = (sum(counts[end] for end in chosen) for counts in (listed_ends, ends))
        assert surprise_of(hits, total, share) < SURPRISE + math.log(2 * len(properties)), (
            f"wrong odds: {total - hits} of {len(played)} playouts have {name}, "
            f"and {hits} of {len(listed)} games by the full list, from `{state}`"
        )
    ours, theirs = ([length for _, length in games] for games in (played, listed))
    error = math.sqrt(pvariance(ours + theirs) * (1 / len(ours) + 1 / len(theirs)))
    slack = 2 * SURPRISE * (max(ours + theirs) - min(ours + theirs)) / 3 / len(theirs)  # as in Bernstein's bound
    assert abs(fmean(ours) - fmean(theirs)) <= math.sqrt(2 * SURPRISE) * error + slack, (
        f"wrong odds: the mean length is {fmean(ours):.2f} for {fmean(theirs):.2f} from `{state}`"
    )


def crowded(game, chance):
    """As `scattered`, but with the pieces of several such positions, so that rows, groups and blocks are common."""
    parts = scattered(game, chance).split("; ")
    rules = rules_of(game)
    taken = {part.split()[-1].split("*")[-1] for part in parts}
    density = chance.choice([0.3, 0.6, 0.9])
    more = []
    for site in game.board:
        if site not in taken and rules.kinds and chance.random() < density:
            kind = chance.choice([kind for kind in rules.kinds for _ in range(1 if kind.neutral else 4)])
            more.append(f"{'' if kind.neutral else chance.choice(game.players)} {kind.name} {site}")
    return "; ".join([parts[0], *more, *parts[1:]])


def list_starts(game, chance, count):
    """The texts of the start, and of positions that play may never reach."""
    others = [(scattered, crowded)[number % 2](game, chance) for number in range(count if game.kinds else 0)]
    return [str(game.start()), *others]


def assert_uniform(game, seed=0, *, starts=6, plies=3, games=200, longest=30, is_detailed=False):
    """Try some plies, and playouts, from each of some starts. Count what was tried, and what was too complex."""
    trial = Trial(game, seed, is_detailed=is_detailed)
    done = Counter()
    for text in list_starts(game, trial.chance, starts):
        try:
            state = start = read_state(game, text)
            for _ in range(plies):
                trial.assert_position(state)
                done["positions drawn from"] += 1
                if not state.legal_moves():
                    break
                state = state.play(trial.chance.choice(state.legal_moves()))
            trial.assert_playouts(start, games, longest)
            done["playouts replayed"] += games
        except rulelang.LimitError:
            done["positions too complex"] += 1
            if done["positions too complex"] == 2:
                break
    trial.assert_pooled()
    return done


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", nargs="+", help="a bundled game's name, or a rule file's path")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--starts", type=int, default=4, help="how many scattered positions")
    parser.add_argument("--plies", type=int, default=2, help="how many positions to draw from, after each start")
    parser.add_argument("--games", type=int, default=20, help="how many playouts to replay from each start")
    parser.add_argument("--longest", type=int, default=200, help="plies of a playout")
    parser.add_argument("--detailed", dest="is_detailed", action="store_true", help="draw as self-play does")
    parser.add_argument("--unoptimised", action="store_true", help="skip LLVM's optimiser")
    arguments = vars(parser.parse_args())
    if arguments.pop("unoptimised"):
        compiler._WORTH_OPTIMISING = 0
    faults = 0
    for name in arguments.pop("game"):
        began = time.process_time()
        try:
            done = assert_uniform(rulelang.load(name, engine="interpreter"), **arguments)
            report = ", ".join(f"{count:,} {what}" for what, count in done.items())
        except Exception:
            faults += 1
            report = traceback.format_exc(limit=-3)
        print(f"{name}: {report} in {time.process_time() - began:.1f} s", flush=True)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
