"""Each sentence of `why` is a statement about the game. `truth/` checks them without the explainer."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from tests.explain.truth import oracle
from tests.explain.truth.moments import Book
from tests.explain.truth.told import Asked
from tests.native.generated_rules import FIRST_MIXED

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")


def assert_true(make, seeds):
    tally = Counter()
    complaints = []
    for seed in seeds:
        if game := make(seed):
            complaints += [f"seed {seed}: {complaint}" for complaint in oracle.examine(game, seed, tally)]
    assert complaints == []
    assert tally["questions"] > 10 * len(seeds)
    assert tally["too large to check"] < tally["questions"] / 20
    # These two sentences are true, but name no cause.
    assert tally["these_are_the_first_legal_moves"] + tally["the_move_runs_these_moves"] < tally["questions"] / 50


@pytest.mark.parametrize(
    ("make", "seeds"),
    [
        (oracle.generated, range(10)),
        (oracle.mutants, [1, 4, 5]),
        pytest.param(oracle.mutants, range(4), marks=pytest.mark.slow),  # Abalone, Amazons and backgammon take long
        (oracle.written, range(len(oracle.WRITTEN))),
    ],
)
def test_every_sentence_is_true(make, seeds):
    assert_true(make, seeds)


def test_every_sentence_is_true_in_games_with_variables_reserves_and_history():
    assert_true(oracle.generated, range(1000, 1010))


def test_every_sentence_is_true_in_games_with_stacks_dice_and_more_players():
    assert_true(oracle.stacked, range(len(oracle.STACKED)))
    assert_true(oracle.generated, range(FIRST_MIXED, FIRST_MIXED + 6))


@pytest.mark.parametrize("name", ["kalah", "lasca", "ur", "pig"])
def test_every_sentence_is_true_in_a_bundled_game(name):
    assert_true(oracle.bundled, [oracle.BUNDLED.index(name)])


@pytest.mark.slow
def test_every_sentence_is_true_in_many_games_with_stacks_dice_and_more_players():
    assert_true(oracle.stacked, range(100, 130))
    assert_true(oracle.generated, range(FIRST_MIXED + 6, FIRST_MIXED + 190))


@pytest.mark.slow
@pytest.mark.parametrize("make", [oracle.generated, oracle.mutants, oracle.written, oracle.bundled])
def test_every_sentence_is_true_in_many_games(make):
    assert_true(make, range(100, 400))


@pytest.mark.slow
def test_every_sentence_is_true_in_many_games_with_variables_reserves_and_history():
    assert_true(oracle.generated, range(1010, 1300))


def verdict(name, typed, message):
    """What the oracle makes of a sentence, said in the place of the real one."""
    game = oracle.written([path.stem for path in oracle.WRITTEN].index(name))
    state = game.start()
    answer = state.why(typed)
    return oracle.judge(Asked(Book(game), state, typed), replace(answer.reasons[0], message=message), answer.legal)


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("too_far", "a1-a3", "a3 is too far: from a1, `step` goes no farther than a2"),
        ("too_far", "a1-a3", "a3 is 2 sites from a1, and `step` goes 1 site that way"),
        ("too_far", "a1-a3", "a3 lies north of a1, and `step` never goes that way"),
        ("too_far", "a1-a3", "no straight line of the board leads from a1 to a3"),
        ("too_far", "a1-a3", "a3 is not free: it holds a White Man"),
        ("never", "a1-a2", "`step` never leads from a1 to a2"),
        ("never", "a1-a2", "`empty{1..fuel}` cannot go so far, as `fuel` is 1"),
        ("under_try", "a1-a3", "`set used to 1` comes first: pass"),
        ("under_try", "a1-a3", "a capture comes first"),
        ("under_try", "a1-a3", "`leap` needs `used = 0`, but `used` is 1"),
        ("under_try", "a1-a3", "`turn` needs `used = 0`, but `used` is 1 by then"),
        ("under_try", "a1-a2", "`leap` allows it: the White Man goes from a1 to a2"),
        ("under_try", "a1-a2", "`step` allows it: White's `used` goes from 0 to 2"),
        ("sumo", "b2-b4", "b4 is too far: from b2, `step` goes no farther than b3"),
        ("picks", "a1-a4", "`empty{n}` cannot go so far, as `n` is 3"),
        ("picks", "a1-a4", "`empty{n}` cannot go so far, as `n` is 2 (with `d` = northeast)"),
        ("picks", "a1-a3", "`step` allows it: the White Man goes from a1 to a3 (with `d` = north, `n` = 1)"),
        ("picks", "a4", "`choose x in zone` does not offer a2, as a2 is not in `zone`"),
        ("picks", "a1-a2/north/3", "`choose n in 1..2` offers 1 to 3, so 3 cannot be chosen"),
        (
            "loops",
            "b2-c2",
            "a way of `roll` is dropped: `while mover can north -> empty` is still going after 1,024 rounds",
        ),
        ("loops", "b2-c2", "`while mover can north -> empty` goes no further, as c3 is empty by then"),
        ("shoves", "a1-a2/b1-b2", "`sidestep` needs `count(row) = 2`, but `count(row)` is 1 (with `row` = e5)"),
        ("calls", "a1-a4", "`slide(north, 2)` never leads from a1 to a3"),
        ("drops", "Rider@a2", "White has no Pawn in reserve"),
        ("drops", "Pawn@a2", "`drop_in` allows it: White's reserve loses 1 Pawn, which leaves 1"),
        ("drops", "a1-a2", "`play` allows it: the White Rider changes sides"),
        ("drops", "a1-a4", "a4 is 3 sites from a1, and `play` goes 1 site that way"),
        ("relay", "a1-b1/c2-b2/d1", "after a1-b1, no rule lets the move go on with c2 here"),
        (
            "repeats",
            "a1-b2",
            'the move is forbidden ("goes back"): after it, `occurrences(pieces)` is 2, which is above 1',
        ),
    ],
)
def test_the_oracle_finds_a_false_sentence(name, typed, message):
    assert verdict(name, typed, message) == "false"


def test_the_oracle_passes_no_sentence_that_it_has_no_check_for():
    assert verdict("too_far", "a1-a3", "the Man does not feel like it") == "unchecked"


def test_the_oracle_notices_a_change_of_a_number_or_a_colour():
    chance = random.Random(0)
    verdicts = Counter()
    for seed in range(len(oracle.WRITTEN)):
        game = oracle.written(seed)
        if any(
            map(rules_of(game).uses, (n.Variable, n.TheirAction))
        ):  # the changed sentence may be true of another way
            continue
        book = Book(game)
        state = game.start()
        for typed in oracle.questions(state, chance, [], 30):
            try:
                answer = state.why(typed)
            except rulelang.UnreadableMoveError:  # some questions are put together from parts of any moves
                continue
            for message in _misquoted(answer.reasons[0].message, game.players):
                reason = replace(answer.reasons[0], message=message)
                verdicts[oracle.judge(Asked(book, state, typed), reason, answer.legal)] += 1
    assert verdicts["false"] > 100
    assert verdicts.keys() == {"false"}


def _misquoted(message, players):
    for found in re.finditer(rf"`[^`]*`|\b(\d+|{'|'.join(players)})\b", message):
        if word := found[1]:
            other = players[1 - players.index(word)] if word in players else str(int(word) + 1)
            yield message[: found.start()] + other + message[found.end() :]
