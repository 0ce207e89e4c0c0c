"""The engines agree at the limits of numbers, loops and reserves, and the later constructs keep their fast routes."""

import random

import pytest

import rulelang
from rulelang import limits
from rulelang.game.inner import rules_of
from rulelang.native.llvm import compiler
from rulelang.native.movegen.plan import plan_moves
from rulelang.passes.normalise import normalise
from tests.native.agreement import assert_same, assert_same_along, assert_same_records

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

HEAD = 'rulelang 1\ngame "Test"\nplayers White, Black\ndraw "long" when moves >= 3\n'
COUNTING = "board { grid 3 x 1 }\ncounter score\n"


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def start_both(text):
    return [rulelang.loads(HEAD + text, engine=engine).start() for engine in ("interpreter", "native")]


def list_scores(text):
    """White's score after each first move, once the engines are seen to agree."""
    interpreted, native = start_both(text)
    assert_same(interpreted, native)
    return sorted(native.play(move).counters["score"]["White"] for move in native.legal_moves())


# `score` is 0. It keeps the numbers from being worked out while compiling.
NUMBERS = {
    "(score - 7) / 2": -4,
    "(score + 7) / (score - 2)": -4,
    "(score - 7) / (score - 2)": 3,
    "7 / score": 0,
    "7 mod score": 7,
    "(score - 7) mod 3": 2,
    "7 mod (score - 3)": -2,
    "(score + 65535) * 65535": limits.GREATEST,
    "(score - 65535) * 65535": -limits.GREATEST,
    "(score + 32768) * 32768 + (score + 32768) * 32768 - 1": limits.GREATEST - 1,
    "(score - 32768) * 32768 - (score + 32768) * 32768 + 1": 1 - limits.GREATEST,
    "sum((score + 5 - 2 * file(it)) * 40000 * 40000 over anywhere)": limits.GREATEST - 40_000**2,
    "max(score - file(it) over anywhere)": -1,
    "min(score + 1 over occupied)": 0,
    "file(occupied) + file(last(empty))": 3,
    "distance(first(empty), last(empty)) + distance(empty, occupied)": 2 + limits.NUMBER,
}


def write_number(number):
    high, low = divmod(abs(number), 32768)
    return f"0 {'-' if number < 0 else '+'} ({high} * 32768 + {low})"


def test_numbers_round_down_and_stop_at_the_greatest():
    tests = [
        f"(require {number} = {write_number(value)} then set score to {index})"
        for index, (number, value) in enumerate(NUMBERS.items())
    ]
    assert list_scores(f"{COUNTING}turn: {' | '.join(tests)}") == list(range(len(NUMBERS)))


@pytest.mark.parametrize("round_", ["set score to score + 1", "choose k in 1..2: set score to score + 1"])
def test_a_while_has_all_its_rounds_and_no_more(round_):
    turn = f"choose n in {limits.ROUNDS}..{limits.ROUNDS + 1}: while score < n: {round_}"
    assert list_scores(f"{COUNTING}turn: {turn}") == [limits.ROUNDS]


def test_a_choice_among_too_many_numbers_is_too_complex():
    for state in start_both(f"{COUNTING}turn: choose n in 1..(score + 65535) * 65535: require n = 1"):
        with pytest.raises(rulelang.LimitError):
            state.legal_moves()


GAMES = {
    "a walk that may go on for ever": """
        board { grid 3 x 3 }
        piece Man { move roam: while mover not in c3: (orthogonal -> empty) }
        setup White: Man a1; setup Black: Man b2
        turn: roam
    """,
    "many pieces that each have several routes to one site": """
        board { grid 26 x 3 }
        piece Man
        setup White: Man a1..z1
        move advance: (north -> empty) | (north -> empty{2} -> reverse -> empty) | (north -> anywhere)
        turn: each man in own: advance by man then release
    """,
    "a saved value that a loop within a loop puts back": """
        board { grid 3 x 1 }
        site mark lit
        move undo: with old = lit: set lit to a1 then ((set lit to old) | (set lit to old)){1..2}
        turn: (undo then set lit to (lit | first(anywhere except lit))){2}
    """,
    "a release within `by`": """
        board { grid 4 x 3 }
        piece Man { move step: north -> empty }
        setup White: Man a1 b1; setup Black: Man d1 d2
        turn: step then remove one enemy then ((step then release then try step) by own) then try (east -> empty)
    """,
    "a released move that is the twin of a placement": """
        board { grid 3 x 1 }
        piece Man
        turn: (place Man on empty then release) | place Man on empty | (place Man on empty then release then pass)
    """,
    "a reserve that is nearly full": f"""
        board {{ grid 3 x 1 }}
        piece Man; piece King {{ kept as Man }}
        setup White: {limits.RESERVE - 2} Man in reserve; setup Black: Man a1 b1, King c1
        turn: ((remove one enemy){{1..3}} then keep captured then try keep captured) | place any from reserve on empty
    """,
    "two victims on one site": """
        board { grid 2 x 1 }
        piece Man; piece King
        setup Black: Man a1
        turn: remove every enemy then place King on a1 then remove every own then pocket
        move pocket: keep captured | their (keep captured)
    """,
    "a flood along a chosen direction on a large board": """
        board { grid 12 x 12 }
        piece Man
        setup White: Man a1..l2 except f1
        counter score
        turn: choose d in any: set score to count(((d | north) -> own)* from first(own))
    """,
    "a test of check on a large board": """
        board { grid 9 x 8 }
        piece King { move play: any -> (empty | take enemy) }
        piece Rook { move play: (orthogonal | leap(2, 1, forward)) -> empty* -> (empty | take enemy) }
        piece Queen { move play: any -> empty* -> (empty | take enemy) }
        setup White: King e2, Rook d1; setup Black: King i8, Rook d4, Queen f7
        turn: play
        forbid "check" when own King in their (play from own)
    """,
    "facts in a second word": f"""
        board {{ grid 2 x 1 }}
        {"; ".join(f"rule idle_{k}: require own" for k in range(64))}
        piece Man
        turn: place Man on empty | remove one occupied | pass
        forbid "again" when (mover or captured) and occurrences(pieces) > 1
    """,
}


@pytest.mark.parametrize("name", GAMES)
def test_the_engines_agree_on(name):
    interpreted, native = start_both(GAMES[name])
    assert native.legal_moves()
    assert_same_along(interpreted, native, random.Random(0), 3, [assert_same, assert_same_records])


@pytest.mark.parametrize(
    "rules",
    [
        "piece Man { move play: leap(2, 1) -> empty* -> (empty | take enemy) }\nturn: play",
        "piece Man { move play: choose d in forward: choose n in 1..3: d -> empty{n - 1} -> empty }\nturn: play",
        "piece Man { move play(d): d -> empty }\nturn: choose d in orthogonal: play(d)",
        "piece Man { move play: any -> (empty | take enemy) }; piece King\nrule pocket: keep captured\n"
        "turn: play | place (Man | King) from reserve on empty",
    ],
    ids=["leaps", "choose", "choose round a move", "drops"],
)
def test_moves_are_counted_without_a_list_in_a_game_with(rules):
    game = rulelang.loads(f"{HEAD}board {{ grid 6 x 6 }}\nsetup White: Man a1\n{rules}", engine="interpreter")
    plan = plan_moves(normalise(rules_of(game)))
    assert all(branch.generator.is_exact() and not branch.rivals for tier in plan.tiers for branch in tier)
