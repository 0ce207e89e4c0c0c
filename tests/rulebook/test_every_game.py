"""Any game gets a whole rulebook, and games that play differently get different ones."""

import random
import re
from functools import cache
from itertools import islice, product

import pytest

from rulelang.check import build, read_text
from rulelang.errors import RulesError, Source
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from tests.diff.mutants import load, risky_edits
from tests.native.generated_rules import FIRST_MIXED, FIRST_PROOFS, FIRST_WIDE, rule_file
from tests.rulebook.books import (
    ALL_GAMES,
    FIRST_GAMES,
    LANGUAGES,
    find_difference,
    list_entries,
    load_rules,
    read,
    state_rules,
    write,
)

ENGLISH = re.compile(r"\b(the|of|you|your|piece|pieces|space|moves?|with|if|and|any|step|jump|White|Black|Man)\b")
MUTATED = "felli", "suradama", "ur", "gobblet"


@cache
def list_settings(game):
    """Every choice of the options that list their values."""
    options = [option for option in load_rules(game).options if isinstance(option.values, tuple) and not option.random]
    choices = product(*(option.values for option in options))
    return [load_rules(game, **{each.name: value for each, value in zip(options, row, strict=True)}) for row in choices]


def check_whole(rules):
    played = {node.move for node in rules.nodes if isinstance(node, n.Named) and not node.call}
    for language in LANGUAGES:
        book = write(rules, language)
        entries = list_entries(book)
        assert {"board", "setup", "turn", "endings"} <= {section.topic for section in book.sections}
        assert all(section.entries for section in book.sections)
        assert played <= {move for entry in entries for move in entry.moves}
        for entry in entries:
            assert entry.text or entry.details
            assert not re.search(r"[{}|\x1f]|->|  ", entry.name + entry.text), entry.text
            assert entry.text.count("(") == entry.text.count(")"), entry.text
            assert all(rules.moves[move].kind == entry.kind for move in entry.moves)


def test_every_bundled_and_benchmark_game_has_a_rulebook_in_three_languages():
    assert len(ALL_GAMES) > 130
    for game in ALL_GAMES:
        check_whole(load_rules(game))


def test_generated_games_have_one():
    checked = 0
    for seed in (first + offset for first in (0, FIRST_WIDE, FIRST_MIXED, FIRST_PROOFS) for offset in range(3)):
        try:
            rules = build(read_text(rule_file(seed)))
        except RulesError:
            continue
        check_whole(rules)
        checked += 1
    assert checked > 9


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_each_choice_of_options_has_its_own_rules(game):
    settings = list_settings(game)
    assert len({tuple(state_rules(rules)) for rules in settings}) == len(settings) > 10


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_no_english_shows_under_any_options(game):
    for rules, language in product(list_settings(game)[::5], ("es", "pt")):
        assert not ENGLISH.findall(read(rules, language))


@pytest.mark.parametrize("name", MUTATED)
def test_a_mutant_with_the_same_rulebook_plays_the_same(name):
    written = next(path for path in ALL_GAMES if path.stem == name).read_text(encoding="utf-8")
    text = written.partition("\nwords {")[0]
    game = load(text)
    original = state_rules(rules_of(game))
    unplayed = t.Look | t.Notation | t.Claim | t.If
    played = [part for part in parse(Source("", text)).declarations if not isinstance(part, unplayed)]
    edits = [edit for sort in risky_edits(played) for edit in sort]
    random.Random(name).shuffle(edits)
    mutants = filter(None, (load(text[: edit.start] + edit.text + text[edit.end :]) for edit in edits))
    alike = [mutant for mutant in islice(mutants, 8) if state_rules(rules_of(mutant)) == original]
    assert len(alike) < 4
    assert not any(find_difference(game, mutant) for mutant in alike)
