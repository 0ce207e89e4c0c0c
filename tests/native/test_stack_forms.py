"""The engines agree on stacks in each form that generated code has for them: runs, short and long mixed piles."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.native.llvm import compiler
from tests.native.agreement import assert_same, scattered
from tests.native.uniform import assert_uniform

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

ONE_SORT = "neutral piece Man\nsetup neutral: 1 Man a1\n"
TWO_SORTS = "piece Man\nsetup White: 1 Man a1\n"
FIVE_SORTS = "piece King; neutral piece Rock\n" + TWO_SORTS

# Each move leaves what it has found out in a counter or a mark, where the comparison sees it.
RULES = """rulelang 1
game "Test"
players White, Black
board { grid %s along orthogonal }
let row: a1..d1
counter seen
site mark found
move spread: (choose n in 0..2: carry 1 + (height(mover) - 1) * n / 2 then east -> onto anywhere) by row
move hop:    (carry all then east -> take top occupied -> (empty | onto occupied) then put captured under mover) by row
move storm:  remove every (a1 c1) then set seen to taken + count(captured Man) then put captured onto d1
move skim:   take every top (b1 c1) then try put captured onto c1 then set seen to height(row, Man)
move dig:    (raise Man on b1 then go to c2) | flip every a1
move look:   set found to (anywhere where height(it) >= height(a1) - 1) then set seen to height(row, own)
move peer:   set found to (anywhere where 2 > height(it, enemy) or height(it, Man) = 300 - 15 * height(b1))
move weigh:  set found to (anywhere where height(it) < 2 * count(any -> occupied from it) - if(it in own, 1, 0))
turn: spread | hop | storm | skim | dig | look | peer | weigh
"""
HEIGHTS = [0, 1, 1, 2, 3, 11, 12, 13, 14, 20, 36, 37, 38, 64]


def pile_up(game, chance):
    """The text of a position whose stacks are about as long as a short pile, or a word of a row, can be."""
    rules = rules_of(game)
    sorts = [f"{rules.owner_name(owner) or ''} {rules.kinds[kind].name}" for owner, kind in rules.owned_kinds]
    parts = [f"{chance.choice(game.players)} to move"]
    for site in "a1", "b1", "c1", "d1":
        if chance.random() < 0.1:
            parts.append(f"{chance.choice(sorts)} {chance.choice([200, 254, 255])}*{site}")
            continue
        used = chance.sample(sorts, chance.randint(1, len(sorts)))
        parts += [f"{chance.choice(used)} {site}" for _ in range(chance.choice(HEIGHTS))]
    return "; ".join(parts)


@pytest.mark.parametrize(
    ("size", "pieces"),
    [
        ("4 x 2", ONE_SORT),
        ("5 x 4", FIVE_SORTS),
        pytest.param("15 x 13", ONE_SORT, marks=pytest.mark.slow),
        pytest.param("8 x 8", TWO_SORTS, marks=pytest.mark.slow),
        pytest.param("9 x 9", TWO_SORTS, marks=pytest.mark.slow),
    ],
    ids=["one sort", "five sorts", "one sort, large", "two sorts", "two sorts, large"],
)
def test_each_change_and_each_height_of_a_stack_is_the_interpreters(size, pieces, monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    games = [rulelang.loads(RULES % size + pieces, engine=engine) for engine in ("interpreter", "native")]
    chance = random.Random(1)
    compared = 0
    for _ in range(30):
        text = pile_up(games[0], chance)
        try:
            games[1].position(text).legal_moves()
        except rulelang.LimitError:  # the mixed stacks are past their room
            continue
        assert_same(*(game.position(text) for game in games))
        compared += 1
    assert compared > 20


@pytest.mark.slow
def test_a_path_that_can_tell_sees_its_mover_lifted(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    travels = [
        "east -> remove top (enemy where height(it) > 1) -> onto anywhere",
        "carry all then east -> anywhere{0..1} -> onto (anywhere where height(it) < 2)",
        "east -> anywhere -> west -> onto own",
        "east -> onto (anywhere where height(it) >= height(mover))",
        "carry 2 then east -> anywhere{height(mover)} -> onto anywhere",
        "east -> empty{count(enemy)}",
    ]
    moves = " | ".join(f"(({travel}) by own then set seen to {number})" for number, travel in enumerate(travels))
    text = RULES.replace("turn: ", f"turn: {moves} # ") % "4 x 1" + TWO_SORTS
    games = [rulelang.loads(text.replace("c2", "c1"), engine=engine) for engine in ("interpreter", "native")]
    chance = random.Random(1)
    for _ in range(40):
        position = scattered(games[0], chance)
        assert_same(*(game.position(position) for game in games))


@pytest.mark.slow
@pytest.mark.parametrize("more", ["", "rule topple: remove every top (anywhere where height(it) > 2)"])
def test_stacks_that_are_built_on_a_chosen_site_in_sight_are_drawn_evenly(more):
    text = f"""rulelang 1
game "Test"
players White, Black
board {{ hexagon 3 }}
{TWO_SORTS.replace("a1", "c3")}
turn: choose spot in (anywhere where count(any -> empty* -> own from it) >= height(it)):
  with n = count(any -> empty* -> own from spot): try remove every spot then (place Man onto spot){{n}}
{more}
"""
    assert_uniform(rulelang.loads(text, engine="interpreter"), starts=4, games=20)
