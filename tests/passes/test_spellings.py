"""Equal spellings have one normal form, and so one plan and the same code."""

import random
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.native.llvm.compiler import emit_ir
from rulelang.native.llvm.target import Target
from rulelang.native.machine import GeneratedMachine
from rulelang.passes.normalise import normalise
from rulelang.search.playouts import play_games
from tests.check import fragments
from tests.native.generated_rules import rule_file
from tests.passes.respelling import describe, respell, without_names

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

ROOT = Path(__file__).parents[2]
NAMES = """counter score
mark flag
let home: a1..e1 for White, a5..e5 for Black
let away: a5..e5 for White, a1..e1 for Black
let mine: White for White, Black for Black
let limit: 2
let beside(sites): any -> anywhere from sites
let flanked(side): own where count(beside(it) in side) > 0
move stride(n): any -> empty{n}
move hit: any -> take enemy
move shift(way): way -> empty
"""
MOVES_OF_PIECES = """piece Man { move step: any -> empty; move nibble: bite(any); move feast: chain bite(any) }
piece King { let range: 2; move dash: any -> empty{1..mover.range}
  move nibble: bite(north); move feast: chain bite(north) }
move bite(way): way -> take enemy -> empty
"""

# Each row says one thing in several ways.
CONDITIONS = [
    ["own", "count(own) > 0", "0 != count(own)", "not no own", "their enemy", "their (their own)", "mine"],
    ["no own King", "count(King in own) = 0", "count(own King) < 1", "no (own King except enemy)"],
    ["score > limit", "3 <= score", "not score < 3", "score + 0 >= limit + 1", "if(limit > 1, score > 2, own)"],
    ["own in away", "their home in own", "own where it in away", "own except (anywhere except away)"],
    ["own in home except flag", "(own except flag) in home", "own where it in home and not it in flag"],
    ["own Man | own King", "own in (King | Man)", "own where it in Man or it in King"],
    ["no own and (score = 1 and flag)", "flag and no own and 1 = score", "not (own or score != 1 or no flag)"],
    ["mover in home or mover in flag", "mover in (flag | home)", "(home | flag) in mover"],
    ["mover in a5..e5", "rank(mover) = 5", "rank(mover) - 1 > 3"],
    ["empty in (a1..e1 | flag)", "empty where rank(it) = 1 or it in flag"],
    [
        "in_a_row(3)",
        "own can any -> own -> own",
        "own where (it can any -> own{2})",
        "their (enemy can any -> enemy{2})",
    ],
    ["own can (north | east) -> own", "(own can north -> own) or (own can east -> own)"],
    ["flag in (step from own)", "own where (flag in (step from it))"],
    ["flag in their (step from own)", "their (own where (flag in (step from it)))"],
    ["flanked(enemy)", "own can any -> enemy", "own where (any -> enemy from it)"],
    ["group(a1, own) in away", "((any -> own)* from (own in a1)) in away"],
    [
        "own except (own can (any -> own)* -> any -> empty)",
        "own where no (any -> empty from group(it, own))",
        "own where count(beside(group(it, own)) in empty) = 0",
    ],
]
MOVES = [
    ["north -> empty | south -> empty", "(south | north) -> empty", "shift(north) | shift(south)"],
    ["any -> (empty | take enemy)", "any -> take enemy | any -> empty", "choose d in any: d -> (take enemy | empty)"],
    ["any -> empty+", "any -> empty -> empty*", "any -> empty* -> empty", "any -> empty | any -> empty -> empty+"],
    ["any -> empty* -> (empty | take enemy)", "any -> empty+ | any -> empty* -> take enemy"],
    ["any -> own{2} -> empty", "any -> own -> straight -> own{1} -> empty{1..1}"],
    ["any -> empty{1..3}", "choose n in 1..3: stride(n)", "stride(1) | stride(2) | stride(limit + 1)"],
    ["(any -> empty) not in home", "any -> (empty except home)", "any -> (empty not in home)"],
    ["(any -> own -> empty)+", "any -> own -> empty -> (any -> own -> empty)*"],
    ["hit+", "hit then hit*", "hit* then hit"],
    ["any -> empty{score}", "stride(score)", "with n = score: require limit > 0 then any -> empty{n}"],
    ["require flag then (shift(north) | pass)", "(require flag then pass) | (require flag then north -> empty)"],
    ["any -> own{0..score - 1} -> empty", "choose n in 1..score: any -> own{n - 1} -> empty"],
    [
        "north -> empty{1..if(mover in home, 2, 1)}",
        "(require mover in home then north -> empty{1..2}) | (require no mover in home then north -> empty)",
    ],
    ["any -> take enemy else any -> empty", "most taken of any -> (empty | take enemy)"],
    ["(any -> empty) not in mover", "with start = mover: (any -> empty) not in start"],
]
TURNS = [
    ["place Man on empty", "choose s in empty: place Man on s"],
    ["place Man on (empty in home)", "choose s in empty: require s in home then place Man on s"],
    ["place Man on empty then set flag to mover", "choose s in empty: place Man on s then set flag to s"],
    ["(any -> empty) by own", "choose p in own: choose d in any: (d -> empty) by p"],
    ["(go to beside(mover)) by own", "choose p in own: choose s in beside(p): (go to s) by p"],
    [
        "(go to beside(mover) then set flag to beside(mover)) by own",
        "choose p in own: choose s in beside(p): (go to s) by p then set flag to beside(s)",
    ],
    ["step", "(any -> empty) by own Man", "(north -> empty) by (Man in own) | step"],
    ["(chain bite(any)) by own Man | (chain bite(north)) by own King", "feast", "chain nibble"],
    ["place (Man | King) on empty", "choose s in empty: place (Man | King) on s"],
    ["place Man on (empty can north -> own)", "choose s in empty: require (s can north -> own) then place Man on s"],
    [
        "place Man on empty then place King on (anywhere except mover)",
        "choose a in empty: choose b in (empty except a): place Man on a then place King on b",
    ],
    ["(require height(mover) > 0 then step) by own", "choose p in own: require height(p) > 0 then step by p"],
    [
        "require score > 1 then step then with n = score: set score to 0 then set score to n",
        "with n = score: require n > 1 then step then set score to 0 then set score to n",
    ],
    [
        "place Man on empty then every any -> (flip enemy)+ -> own",
        "place Man on (empty can any -> enemy+ -> own) then every any -> (flip enemy)+ -> own",
        "place Man on empty then require (mover can any -> enemy+ -> own) then every any -> (flip enemy)+ -> own",
    ],
    ["set flag to a2 a1 b1 b2 | set flag to e4 e5 d4 d5", "choose s in a1 e5: set flag to (s | beside(s))"],
    ["bite(north)+ by own Man | bite(east)+ by own Man", "(choose d in (north | east): bite(d)+) by own Man"],
    ["dash", "(any -> empty{1..2}) by own King"],
    ["step{1..5}", "step then step{0..4}", "((any -> empty){1..5}) by own Man"],
    ["their (set score to their score + 1)", "with n = score: their (set score to n + 1)"],
]


def describe_each(declaration, spellings):
    """They stand in one file, which is quick to load."""
    lines = [declaration.format(number=number, text=text) for number, text in enumerate(spellings)]
    rules = without_names(fragments.rules("\n".join([NAMES, MOVES_OF_PIECES, *lines])))
    return [describe(node) for node in rules.rules]


@pytest.mark.parametrize(
    ("declaration", "rows"),
    [("rule test{number} when ({text}): again", CONDITIONS), ("rule test{number}: ({text}) by own", MOVES)],
)
def test_each_row_has_a_normal_form_of_its_own(declaration, rows):
    forms = iter(describe_each(declaration, [text for row in rows for text in row]))
    by_row = [{text: next(forms) for text in row} for row in rows]
    assert [row for row in by_row if len(set(row.values())) > 1] == []
    assert len({form for row in by_row for form in row.values()}) == len(rows)


@pytest.mark.parametrize("row", TURNS, ids=lambda row: row[0])
def test_turns_have_one_normal_form(row):
    assert (
        len({describe(without_names(fragments.rules(f"{NAMES}{MOVES_OF_PIECES}turn: {text}")).turn) for text in row})
        == 1
    )


def test_a_placement_is_narrowed_through_names():
    rules = fragments.rules("""piece Man { move outflank: every any -> (flip enemy)+ -> own }
move put_down when count(own) < 9: place Man on empty
turn: put_down then outflank""")
    (place,) = (node for node in normalise(rules).nodes if isinstance(node, n.Place))
    assert isinstance(place.sites, n.Can)


def test_a_turn_before_a_step_has_only_the_headings_that_the_board_has():
    def describe_turn(path):
        return describe(
            normalise(fragments.rules(f"board {{ grid 5 x 5 along orthogonal }}\nturn: ({path}) by own")).turn
        )

    assert describe_turn("any -> empty* -> take enemy") == describe_turn("orthogonal -> empty* -> take enemy")
    assert describe_turn("any -> slight left -> empty") != describe_turn("orthogonal -> slight left -> empty")


def assert_respelling_changes_nothing(text, seed):
    respelt = respell(text, random.Random(seed))
    first, second = (rules_of(rulelang.loads(each, engine="interpreter")) for each in (text, respelt))
    assert describe(first.roots) != describe(second.roots) or "respelt" not in respelt
    assert describe(without_names(first).roots) == describe(without_names(second).roots), respelt
    assert all(node.span for node in normalise(second).nodes)


@pytest.mark.parametrize("name", ["chess", "go", "morris", "kalah"])
def test_a_respelt_game_has_the_same_normal_form(name):
    assert_respelling_changes_nothing((ROOT / "games" / f"{name}.rules").read_text(encoding="utf-8"), seed=1)


@pytest.mark.parametrize("name", ["breakthrough", "connect4"])
def test_a_respelt_game_gets_the_same_code(name):
    text = (ROOT / "games" / f"{name}.rules").read_text(encoding="utf-8")
    target = Target("x86_64-unknown-linux-gnu")
    codes = []
    for each in text, respell(text, random.Random(1)):
        machine = partial(GeneratedMachine, rules_of(rulelang.loads(each, engine="interpreter")))
        codes.append(str(emit_ir(play_games, machine, target)))
    assert "define" in codes[0] and codes[0] == codes[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("games/*.rules"), *ROOT.glob("benchmarks/games/*.rules")]), ids=lambda path: path.stem
)
def test_every_respelt_game_has_the_same_normal_form(path):
    text = path.read_text(encoding="utf-8")
    if " extends " not in text:  # new moves may make a variant clash with an amendment of its base
        assert_respelling_changes_nothing(text, seed=2)


@pytest.mark.parametrize("seed", [1, 2, 1001, 1002, 10**9 + 1, 10**9 + 2])
def test_a_respelt_generated_game_has_the_same_normal_form(seed):
    while True:
        with suppress(rulelang.RulesError):
            rulelang.loads(text := rule_file(seed), engine="interpreter")
            break
        seed += 7
    assert_respelling_changes_nothing(text, seed)
