"""Compares the engines on generated games. To try 2,000 of them:

    python -m tests.native.compare --games 2000

`generated_rules.py` says what the games of each range of seeds have. It prints each game on which the engines differ,
with its seed, and then how many comparisons of each sort were made.
"""

import argparse
import os
import random
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import rulelang
from rulelang import limits
from rulelang.game import kernels
from rulelang.game.inner import rules_of
from rulelang.native.llvm import compiler
from tests.native import agreement, searches, uniform
from tests.native.generated_mixed import MIXED_STYLES
from tests.native.generated_proofs import PROOF_STYLES
from tests.native.generated_rules import FIRST_PROOFS, rule_file, style_of
from tests.native.generated_wide import WIDE_STYLES

# Each of these is compiled apart, and compiling is nearly all of the time. So games take turns at them.
EXTRAS = ["perft", "mcts", "alphabeta"]
BUDGETS = {"mcts": "mcts:200000", "alphabeta": "alphabeta:2000000"}
POSITIONS = 8
STYLES = sorted({*WIDE_STYLES, *MIXED_STYLES, *PROOF_STYLES})


def is_generic(seed):
    """Some games get the code for the plainest processor."""
    return seed % 7 == 0


def is_detailed(seed):
    """Some games have their moves drawn as in self-play."""
    return seed % 5 == 1


@contextmanager
def conditions_for(seed):
    """Work is cut short, since a generated game may explode."""
    with (
        patch.dict(os.environ, RULELANG_CPU="generic" if is_generic(seed) else ""),
        patch.object(limits, "WORK", 20_000),
        patch.dict(kernels._EFFORT, native=20_000),
        warnings.catch_warnings(action="ignore"),
    ):
        yield


def extra_for(seed):
    return EXTRAS[seed % len(EXTRAS)]


def has_weights_checked(rules, extra):
    """The searches have their own uses for those methods."""
    return extra == "perft" and bool(rules.dice or rules.players_go_out)


def compare(text, seed):
    """Assert that the engines agree on a game, and count the comparisons."""
    with conditions_for(seed):
        try:
            games = [rulelang.loads(text, engine=engine) for engine in ("interpreter", "native")]
        except rulelang.RulesError:
            return Counter({"games refused": 1})
        chance = random.Random(seed)
        done = Counter({"games": 1})
        extra = extra_for(seed)
        assertions = list_assertions(rules_of(games[0]), text, extra)
        for position in [str(games[0].start()), *(agreement.scattered(games[0], chance) for _ in range(POSITIONS))]:
            try:
                compare_position(*(game.position(position) for game in games), chance, assertions, extra, done)
            except rulelang.LimitError:
                done["positions too complex"] += 1
                if done["positions too complex"] == 2:
                    break
        return done


def compare_draws(text, seed):
    """As `compare`, by the tests of `uniform.py`. They need only one kernel."""
    with conditions_for(seed):
        try:
            game = rulelang.loads(text, engine="interpreter")
        except rulelang.RulesError:
            return Counter({"games refused": 1})
        done = uniform.assert_uniform(game, seed, plies=2, games=40, longest=20, is_detailed=is_detailed(seed))
        return Counter({"games": 1}) + done


def list_assertions(rules, text, extra):
    assertions = [agreement.assert_same, agreement.assert_same_records]
    assertions += [agreement.assert_same_counts] * (extra == "perft")
    assertions += [agreement.assert_same_weights] * has_weights_checked(rules, extra)
    if rules.claims:
        assertions.append(agreement.make_check_of_claims(rules, f"claims as facts: {text}".encode()))
    return assertions


def compare_position(interpreted, native, chance, assertions, extra, done):
    agreement.assert_same_along(interpreted, native, chance, 3, assertions)
    done["move lists"] += 1
    done["perft"] += extra == "perft"
    if len(native.legal_moves()) < 2 and done["playouts"]:
        return
    if odds := agreement.exact_odds(native, 1500):
        agreement.assert_playouts_fit(native, odds, 5000)
        done["playouts"] += 1
        if extra in BUDGETS and len(native.legal_moves()) > 1:
            searches.assert_plays_perfectly(native, BUDGETS[extra])
            done[extra] += 1
    is_duel = len(native.game.players) == 2 and not rules_of(native.game).dice  # as `plain_solution` needs
    if native.game.title == "Solvable" and is_duel and (solution := searches.plain_solution(interpreted, 100)):
        searches.assert_solves(native, solution)
        done["solve"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--style", choices=STYLES, help="skip the games of other styles")
    parser.add_argument(
        "--draws",
        action=argparse.BooleanOptionalAction,
        help=f"test that draws are uniform, and not the rest. That is the default from seed {FIRST_PROOFS} on",
    )
    parser.add_argument("--unoptimised", action="store_true", help="skip LLVM's optimiser, which is most of the time")
    arguments = parser.parse_args()
    cache = tempfile.TemporaryDirectory()
    os.environ["RULELANG_CACHE"] = cache.name
    if arguments.unoptimised:
        compiler._WORTH_OPTIMISING = 0
    done = Counter()
    seed = arguments.seed
    draws = seed >= FIRST_PROOFS if arguments.draws is None else arguments.draws
    while done["games"] + done["faults"] < arguments.games:
        if arguments.style in (None, style_of(seed)):
            try:
                done += (compare_draws if draws else compare)(rule_file(seed), seed)
            except Exception:
                done["faults"] += 1
                print(f"--seed {seed} --games 1\n{rule_file(seed)}{traceback.format_exc(limit=-4)[-1500:]}", flush=True)
        seed += 1
        print(f"seed {seed}", end="\r", file=sys.stderr)
    print(", ".join(f"{count:,} {what}" for what, count in done.items()), f"in {time.process_time():.0f} s")
    return int(bool(done["faults"]))


if __name__ == "__main__":
    sys.exit(main())
