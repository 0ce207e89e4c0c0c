"""Fuzzes the readers of rules, positions, moves, scenarios, records and files of games.

Anything but a RulelangError or a working game is a fault. To run it for an hour of processor time:

    python -m tests.fuzz.readers --seconds 3600

It prints each kind of fault once, with the input, and the arguments that repeat it while the games stay the same.
"""

import argparse
import random
import re
import shutil
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from functools import cache, partial
from itertools import islice
from pathlib import Path

import rulelang
from rulelang.check import bundled_games
from rulelang.records.published.conversion import make_record
from rulelang.records.published.writing import list_formats
from rulelang.records.record import Record
from rulelang.testing import properties, scenarios
from rulelang.view import svg, text
from tests.fuzz import standard_texts
from tests.fuzz.game_files import MOVETEXTS, TREES
from tests.fuzz.mutations import mutated, saved
from tests.records.texts import dump_record, parse_record

ENGINE = "interpreter"  # compiling each changed game would leave little time for reading
NAMES = list(bundled_games())
WIDE = {"amazons", "chess"}
PATIENCE = 20  # seconds of processor time for one input
EVERY_KEY = """
game: felli
options: &usual {capture: huff, repetitions: 2}
scenarios:
- &first
  name: "a chain"
  position: White to move; White Man a1; Black Man b2 d4 a5
  legal: [a1xe5]
  illegal: [a1-e1]
- <<: *first
  options: *usual
  play:
  - a1xc3xe5
  moves: [a5-b4, a5-c5]
  perft: [2]
  result: ongoing
  reaches: >
    Black to move;
    White Dama e5; Black Man a5
"""


@cache
def rule_texts():
    texts = [path.read_text(encoding="utf-8") for path in bundled_games().values()]
    texts += [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parents[1].rglob("*.rules"))]
    return [re.sub(r"(?m)^ *#.*\n| +# .*", "", text) for text in texts]


@cache
def walk(name):
    """Some states of a game."""
    chance, states = random.Random(name), [rulelang.load(name, engine=ENGINE).start()]
    while len(states) < 16 and (moves := states[-1].legal_moves()):
        states.append(states[-1].play(chance.choice(moves)))
    return states


def any_walk(chance):
    """Games with many moves in a position are slow to interpret, so they come up seldom."""
    (name,) = chance.choices(NAMES, [0.01 if name in WIDE else 1 for name in NAMES])
    return walk(name)


def exercise(state, chance, plies):
    for _ in range(plies):
        assert state.game.position(str(state)) == state
        if not (moves := state.legal_moves()):
            assert str(state.outcome)
            break
        move = chance.choice(moves)
        assert state.move(str(move)) == move
        state = state.play(move)
    return state


def read_rules(chance, folder):
    original = chance.choice(rule_texts())
    (file := folder / "game.rules").write_bytes(saved(chance, mutated(chance, original, rule_texts())))
    game = rulelang.load(file, engine=ENGINE)
    if game.choices and chance.random() < 0.5:
        game = game.with_options({name: chance.choice(values[:12]) for name, values in game.choices.items()})
    state = exercise(game.start(), chance, 3)
    assert text.draw(game._rules, state._position) and svg.draw(game._rules, state._position)
    assert parse_record(dump_record(state), game).history == state.history


def read_position(chance, folder):
    states = any_walk(chance)
    others = [str(state) for state in (chance.choice(states), any_walk(chance)[-1])]
    (folder / "position.txt").write_text(ascii(typed := mutated(chance, str(chance.choice(states)), others)))
    exercise(states[0].game.position(typed), chance, 1)


def read_move(chance, folder):
    state, elsewhere = chance.choice(any_walk(chance)), any_walk(chance)[-1]
    texts = [str(move) for move in (*state.legal_moves()[:30], *state.history)]
    others = [*texts, *map(str, elsewhere.history), "Man@c3", "a1xc3=Queen:b2,b3~2", "a1-a2/xb2"]
    (folder / "move.txt").write_text(ascii(typed := mutated(chance, chance.choice(texts), others)))
    try:
        move = state.move(typed)
    except rulelang.IllegalMoveError:
        assert not (explanation := state.why(typed)).legal and str(explanation)
        raise
    assert move in state.legal_moves()
    assert state.play(typed) == state.play(move)


def read_scenarios(chance, folder):
    snapshot = scenarios.snapshot(chance.choice(any_walk(chance)), name="as it is")
    changed = mutated(chance, chance.choice([EVERY_KEY, snapshot]), [EVERY_KEY, snapshot])
    (file := folder / "scenarios.yaml").write_bytes(saved(chance, changed))
    for scenario in scenarios.read(file)[:5]:
        assert all(map(str, scenarios.run(scenario, ENGINE, perft_limit=50)))


@cache
def record_texts():
    embedded = rulelang.loads('rulelang 1\ngame "Own" extends "felli"\n', engine=ENGINE).start().play("c2-c3")
    resigned = Record(walk("felli")[2], {"White": "human", "Black": "mcts:9"}, "White", "a note")
    texts = [dump_record(walk(name)[4]) for name in NAMES if name not in WIDE]
    return [
        *texts,
        dump_record(walk("felli")[-1]),
        dump_record(embedded),
        resigned.transcribe().dump(),
    ]


def read_record(chance, folder):
    changed = mutated(chance, chance.choice(record_texts()), [*record_texts(), EVERY_KEY])
    (file := folder / "record.yaml").write_bytes(saved(chance, changed))
    state = rulelang.load_record(file, engine=ENGINE)
    again = parse_record(dump_record(state))
    assert (again, again.history) == (state, state.history)
    properties.states_pickle(state)


def read_game_file(samples, chance, folder):
    """Whatever is read without a fault is written, and must come back as the same game."""
    suffix, original = chance.choice(samples)
    changed = mutated(chance, original, [text for _, text in (*samples, *chance.choice([MOVETEXTS, TREES]))])
    (file := folder / f"games.{suffix}").write_bytes(saved(chance, changed))
    games = list(islice(rulelang.read_games(file, engine=ENGINE), 20))
    for game in games:
        assert game.error or game.state
        if game.state:
            assert parse_record(make_record(game).transcribe().dump()).history == game.state.history
        if not game.error:
            rulelang.write_games([game], copy := folder / f"copy.{chance.choice(list_formats(game.state.game))}")
            (again,) = rulelang.read_games(copy, engine=ENGINE)
            assert (again.error, again.state, again.result) == (None, game.state, game.result)
            assert again.state.history == game.state.history
    if error := next((game.error for game in games if game.error), None):
        raise error


READERS = {
    "rules": read_rules,
    "positions": read_position,
    "moves": read_move,
    "standard-positions": standard_texts.read_position,
    "standard-moves": standard_texts.read_move,
    "position-data": standard_texts.read_data,
    "scenarios": read_scenarios,
    "records": read_record,
    "movetexts": partial(read_game_file, MOVETEXTS),
    "trees": partial(read_game_file, TREES),
}


def attempt(reader, seed, folder):
    """Was this input accepted? A fault is raised."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rulelang.RulelangWarning)
        try:
            READERS[reader](random.Random(f"{reader} {seed}"), folder)
        except rulelang.RulelangError as error:
            assert 0 < len(str(error)) < 50_000, "a refusal says why, and briefly"
            return False
    return True


class TooSlow(BaseException):
    pass


def give_up(*_):
    raise TooSlow(f"one input took more than {PATIENCE} s")


def main():
    import resource

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60, help="of processor time; 0 tries one input and keeps it")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="of the first input")
    parser.add_argument("--reader", choices=READERS, action="append")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, resource.getrlimit(resource.RLIMIT_AS)[1]))
    signal.signal(signal.SIGPROF, give_up)

    folder = Path(tempfile.mkdtemp(prefix="rulelang-fuzz-"))
    spent = dict.fromkeys(arguments.reader or READERS, 0.0)
    tried, accepted, faults = Counter(), Counter(), Counter()
    while not tried or sum(spent.values()) < arguments.seconds:
        reader = min(spent, key=lambda name: spent[name] / (4 if name == "rules" else 1))
        seed, began = arguments.seed + tried[reader], time.process_time()
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
        try:
            accepted[reader] += attempt(reader, seed, folder)
        except (Exception, TooSlow) as fault:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frame = traceback.extract_tb(fault.__traceback__)[-1]
            kind = (reader, seed) if isinstance(fault, TooSlow) else (type(fault), frame.filename, frame.lineno)
            faults[kind] += 1
            if faults[kind] == 1:
                kept = shutil.copytree(folder, f"{folder}-{reader}-{seed}")
                print(f"--reader {reader} --seed {seed} --seconds 0, kept in {kept}")
                print(ascii(traceback.format_exc(limit=-6)[-2500:]).replace("\\n", "\n")[1:-1], flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
        tried[reader] += 1
        spent[reader] += time.process_time() - began
    for reader in tried:
        print(f"{reader}: {tried[reader]:,} inputs, {accepted[reader]:,} accepted, {spent[reader]:.0f} s")
    print(f"{faults.total():,} faults of {len(faults)} kinds. The last inputs are in {folder}.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
