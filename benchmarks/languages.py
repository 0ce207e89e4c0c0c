"""How many of the reasons for a refused move the workbench gives in a language.

    python benchmarks/languages.py [GAME ...] [--lang pt] [--positions 3] [--attempts 150] [--seconds S] [--seed 1]

Without games, it takes the bundled ones and those of benchmarks/games. In random positions of each, it tries what
clicks can: each piece that the player may move to each other site, one move of each other piece, and each site alone
where pieces are placed or sown. `--attempts` takes a sample of those in a position, and 0 takes them all.
`--seconds` leaves a game after so much processor time on reasons.

A reason is *translated* if its own sentence comes in the language. For any other, a general sentence stands in.
"""

import argparse
import math
import re
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import rulelang
from rulelang.check.resolve.sources import bundled_games
from rulelang.explain.translation import translate_reason
from rulelang.game.inner import rules_of
from rulelang.notation.entering import sows

LONGEST_GAME = 80  # moves
MOST_MOVES = 1000  # a random game stops before a position with more, as those take too long


def list_positions(game: rulelang.Game, count: int, random: Random) -> Iterator[rulelang.State]:
    """One position from each of some random games."""
    for _ in range(count):
        state = game.start()
        states = []
        while not state.outcome and len(states) < LONGEST_GAME and len(state.legal_moves()) <= MOST_MOVES:
            states += [] if state.is_chance else [state]
            state = state.play(random.choice(list(state.legal_moves())))
        yield from random.sample(states, min(1, len(states)))


def list_attempts(state: rulelang.State, random: Random) -> Iterator[str]:
    rules = rules_of(state.game)
    sites = list(rules.board.numbers)
    if rules.placed_kinds or sows(rules):
        yield from sites
    if any(move.origin != move.destination and move.origin for move in state.legal_moves()) or not rules.placed_kinds:
        for origin, piece in state.pieces.items():
            ends = sites if piece.owner in (state.turn, None) else [random.choice(sites)]
            yield from (f"{origin}-{end}" for end in ends if end != origin)


def list_refusals(
    game: rulelang.Game, positions: int, most: int, seed: int, seconds: float
) -> Iterator[rulelang.Explanation]:
    random = Random(seed)
    for state in list_positions(game, positions, random):
        attempts = list(list_attempts(state, random))
        for attempt in random.sample(attempts, most) if 0 < most < len(attempts) else attempts:
            began = time.process_time()
            try:
                state.move(attempt)
            except rulelang.IllegalMoveError:
                yield state.why(attempt)
            except rulelang.MoveError:
                continue
            if (seconds := seconds - (time.process_time() - began)) < 0:
                return


def find_shape(message: str) -> str:
    """A sentence without its sites, names and numbers."""
    return re.sub(r"`[^`]*`|\b[a-z][0-9][\w/-]*|\b[A-Z]\w*|[0-9]+", "…", message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--lang", default="pt")
    parser.add_argument("--positions", type=int, default=3)
    parser.add_argument("--attempts", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=math.inf)
    flags = parser.parse_args()
    warnings.simplefilter("ignore", rulelang.RulelangWarning)
    names = flags.games or [*bundled_games(), *sorted(Path(__file__).with_name("games").glob("*.rules"))]
    shapes: Counter[str] = Counter()
    missing: Counter[str] = Counter()
    whole_games = 0
    quoting = 0
    for name in names:
        game = rulelang.load(name)
        words = rules_of(game).words.translate(flags.lang)
        refusals = list_refusals(game, flags.positions, flags.attempts, flags.seed, flags.seconds)
        reasons = [reason for refusal in refusals for reason in refusal.reasons]
        texts = [translate_reason(reason, words) for reason in reasons]
        lacking = [reason for reason, text in zip(reasons, texts, strict=True) if text is None]
        quoting += sum("`" in text for text in texts if text)
        shapes.update(find_shape(reason.message) for reason in reasons)
        missing.update(find_shape(reason.message) for reason in lacking)
        whole_games += not lacking
        print(f"{Path(name).stem:24} {len(reasons) - len(lacking):7,} of {len(reasons):7,}", flush=True)
    translated = shapes.total() - missing.total()
    print(f"{translated:,} of {shapes.total():,} reasons are translated ({translated / max(shapes.total(), 1):.2%}).")
    print(f"So are {len(shapes) - len(missing)} of their {len(shapes)} shapes.")
    print(f"All are in {whole_games} of {len(names)} games.")
    print(f"{quoting:,} quote some text of the rule file, for which the language has no word.")
    for shape, count in missing.most_common():
        print(f"{count:7,} {shape}")


if __name__ == "__main__":
    main()
