"""Rulebooks as lines of text, and a comparison of how two games play."""

import random
from pathlib import Path

from rulelang.check import build, read_text
from rulelang.check.resolve.sources import bundled_games, read_game
from rulelang.rulebook import write_rulebook

LANGUAGES = None, "es", "pt"
FIRST_GAMES = "felli", "doushouqi", "suradama"
BENCHMARKS = sorted((Path(__file__).parents[2] / "benchmarks" / "games").glob("*.rules"))
ALL_GAMES = [*bundled_games().values(), *BENCHMARKS]


def load_rules(game, **options):
    return build(read_game(game), options)


def extend(base, text, **options):
    return build(read_text(f'rulelang 1\ngame "Mine" extends "{base}"\n{text}\n'), options)


def write(rules, language=None):
    return write_rulebook(rules, rules.words.translate(language))


def walk(entries):
    for entry in entries:
        yield entry
        yield from walk(entry.details)


def list_entries(book, *topics):
    return [entry for part in book.sections if not topics or part.topic in topics for entry in walk(part.entries)]


def read(rules, language=None):
    """All of a rulebook, with an entry to a line."""
    book = write(rules, language)
    entries = (f"{entry.name}: {entry.text}" if entry.name else entry.text for entry in list_entries(book))
    return "\n".join([book.title, book.about, *(section.heading for section in book.sections), *entries])


def state_rules(rules):
    """What a rulebook says of play. The list of options is left out, since it would give any change away."""
    return [section for section in write(rules).sections if section.topic != "options"]


def find_difference(one, other, games=2, length=20):
    """A position from which two games play differently, if random play finds one."""
    chance = random.Random(1)
    for _ in range(games):
        states = one.start(), other.start()
        for _ in range(length):
            first, second = ({str(after): after for after in map(state.play, state.legal_moves())} for state in states)
            if len({(str(state), str(state.outcome)) for state in states}) > 1 or first.keys() != second.keys():
                return str(states[0])
            if not first:
                break
            chosen = chance.choice(sorted(first))
            states = first[chosen], second[chosen]
    return None
