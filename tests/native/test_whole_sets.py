"""Values over whole sets have short cuts in native code. Each is tried here where it applies, and just beyond."""

import random

import pytest

import rulelang
from rulelang.game.inner import engine_move_of, rules_of
from rulelang.model import nodes as n
from rulelang.native.codegen.whole_sets import groups
from rulelang.native.codegen.whole_sets.courses import find_course
from rulelang.native.codegen.whole_sets.paces import Walk, list_parts
from rulelang.native.codegen.whole_sets.setwise import find_plan
from rulelang.native.llvm import compiler
from rulelang.passes.normalise import normalise

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

FLOODS = """
    own can (any -> own)* -> any -> empty
    (any -> own)* -> any -> empty from mover
    (any -> own)+ -> empty from mover
    enemy can (any -> own)* -> (north | east) -> own -> empty
    (any -> occupied -> empty)+ not in mover from mover
    own can (any -> occupied -> empty){2..3} in dark
    (any -> empty){n} from mover
    (any -> empty){n - 2..n} from own
    own can (any -> empty){2..n} in edge(north)
    (any -> empty){n + 1..n} from own
    (any -> empty){1..2} -> enemy from mover
    any -> (empty -> (slight left | slight right)){1..2} -> own from enemy
    anywhere can any -> enemy+ -> own
    any -> own{n} from enemy
    (north | east) -> empty* -> reverse -> own from enemy
    (forward -> empty)+ from own
    own can (if(n > 1, north, east | west) -> empty)+ -> any -> enemy
    (any -> ((own -> own) else empty))* -> any -> enemy from mover
    own can (any -> (own in dark) | north -> empty)* -> any -> enemy
    ((any -> own)+ -> any -> empty){2} from mover
    (any -> empty){n - 2..n - 1} from mover
    (any -> empty){7..9} from mover
    ((any -> own)+ -> any -> empty)+ from mover
    own can ((any -> enemy)+ -> any -> empty){2..9} in dark
    King in ((any -> own)* from mover)
    (leap(2, 1) -> empty)+ from mover
    any -> (own in dark) -> empty from own
    any -> (anywhere except own)* -> own from a1
"""
GROUPS = """
    own where no (any -> empty from group(it, own))
    occupied where count(any -> empty from group(it, own)) = n
    occupied where count((any -> own)* from it) > 2
    occupied where count((any -> own)+ from it) = n
    occupied where count((any -> own)* from (it in Man)) > 1
    own where count((north | east -> own)* from it) = 2
    own where count(((north | east) -> own)* from it) = 2
    own where count((any -> dark)* from it) > count((any -> own)* from it)
    anywhere where count((any -> (a1 | b1 | b2 | c3))* from it) = 3
    own where count(group(it, own)) > file(it)
    own where it in last(group(it, own))
    own where count(group(it, own)) = 2 and it in dark and count(any -> enemy from group(it, own)) > 1
    own where count(group(it, own)) > their count(group(it, enemy) in dark)
    own where (it can (any -> own)* -> any -> King) or count(group(it, own)) = 1
    own where count((any -> own)* from it) = count(own)
    own where count((any -> own)+ from it) = count(own)
    own where count((forward -> own)* from it) = count(own)
    anywhere where count((any -> own)* from it) = count(own)
    (own in dark) where count(own) <= count(group(it, own))
    if(groups(own) = 1, own, enemy)
    if(groups(King) <= 1, own, enemy)
    if(groups(own) = 2, own, enemy)
    if(groups(own in King) > 0, own, enemy)
    anywhere where file(it) = groups(own)
    anywhere where rank(it) = max(count(group(it, own)) over occupied) mod 5
    if(max(count(group(it, own)) over own in King) > n, own, enemy)
    if(max(count(group(it, own)) - 3 over own in King) >= 0, own, enemy)
    if(max(count(group(it, own)) over own in King) > 2, own, enemy)
    if(max(count(group(it, own)) - 2 over own in King) <= 0, own, enemy)
    anywhere where rank(it) = sum(count(group(it, own)) over occupied) mod 5
"""
CONDITIONS = """
    empty where it can any -> own -> enemy
    own where any -> empty from (any -> enemy from it)
    own where no ((any -> anywhere from it) except own)
    own where (it | (north -> anywhere from it)) in King
    own where it can step
    own where ((any -> enemy from it) where it.worth > 1)
    anywhere where count(any -> own from it) >= n
    anywhere where count(any -> own from it) = count(any -> enemy from it) + 1
    own where count(any -> anywhere -> any -> empty from it) > 5
    own where count((north -> own* from it) | (south -> own* from it)) = 2
    own where count(east -> own* -> empty* from it) < 3
    own where count((east -> occupied+ from it) in dark) <= 1
    own where count(any -> empty from it) = 0
    anywhere where file(it) = file(mover)
    anywhere where file(it) - file(mover) < rank(mover) - rank(it)
    anywhere where (file(it) - 1) / 2 != n - 2 or rank(it) mod 3 = n
    anywhere where 40 * file(it) - rank(it) >= 35 * n
    anywhere where it.worth / 2 mod 2 = 1
    anywhere where it.worth <= n - 1
    anywhere where it.worth + file(it) > n + 2 * count(it in dark)
    anywhere where if(it in own, 1, 3) - if(it can any -> King, 2, 0) = n
    anywhere where 1 - n < 0 - count(it in own)
    anywhere where file(it) * 65535 * 65535 > 65535 * 65535 - 1
    anywhere where distance(it, mover) = 2
    anywhere where distance(King, it) < n
    anywhere where distance(it, own in King in dark) <= 65534 + n
    anywhere where distance(it, a1) > n
    own where file(it) * rank(it) > n and it in dark
    own where max(file(it), n) > count(any -> enemy from King)
    if(own where file(it) * file(it) = n + rank(it) * n, own, enemy)
    if(own can any -> own{2}, own, enemy)
    if((own in dark) can any -> enemy -> own -> empty, own, enemy)
    if(King can forward -> King, own, enemy)
"""
BOARDS = {
    "one word": "grid 6 x 5",
    "two words": "grid 9 x 8 along orthogonal",
    "three words": "grid 12 x 11",
    "small": "grid 3 x 4",
    "uneven strides": "triangle 10",
    "a hexagon": "hexagon 5",
    "a large hexagon": "hexagon 6",
    "a ring and an arc": "grid 5 x 4 along orthogonal; ring round: a1 c2 e4 c3 a4; arc: b1 south to a2 east",
}
QUICK = [("two words", FLOODS), ("uneven strides", GROUPS), ("one word", CONDITIONS)]


def write_game(board, values):
    """A game whose moves each set a mark to one of the values."""
    moves = "\n| ".join(f"(set found to ({value}) then set line to {line})" for line, value in enumerate(values))
    return f"""
        rulelang 1
        game "Sets"
        players White, Black
        board {{ {board} }}
        piece Man {{ let worth: 1; move step: north -> empty }}
        piece King {{ let worth: 6; move step: any -> take enemy }}
        site mark found
        shared counter line
        shared counter n
        turn: ({moves}) by first(own)
    """


def write_position(game, chance):
    """From nearly empty to nearly full. The pieces of the player to move often are one group."""
    sites = list(game.board)
    mover, other = chance.sample(game.players, 2)
    own = {chance.choice(sites): None}
    for _ in range(chance.choice([0, 3, len(sites) // 2, 2 * len(sites)])):
        own[chance.choice([*game.board[chance.choice(list(own))], *list(own)[:1]])] = None
    own |= dict.fromkeys(chance.sample(sites, chance.choice([0, 0, 1, 2, len(sites) // 3])))
    enemy = [site for site in chance.sample(sites, chance.choice([2, len(sites) // 2])) if site not in own]
    owners = [(mover, site) for site in own] + [(other, site) for site in enemy]
    pieces = [f"{owner} {chance.choice(['Man', 'Man', 'King'])} {site}" for owner, site in owners]
    return "; ".join([f"{mover} to move", f"n {chance.randrange(5)}", *pieces])


def assert_values_agree(board, text, positions):
    values = [line.strip() for line in text.strip().splitlines()]
    games = [rulelang.loads(write_game(BOARDS[board], values), engine=engine) for engine in ("interpreter", "native")]
    chance = random.Random(board)
    for _ in range(positions):
        position = write_position(games[0], chance)
        expected, found = ({engine_move_of(move) for move in game.position(position).legal_moves()} for game in games)
        assert len(expected) == len(values)
        assert found == expected, (position, [values[move.result.counter(0, 0)] for move in found - expected])


@pytest.mark.parametrize(("board", "text"), QUICK, ids=["floods", "groups", "conditions"])
def test_the_engines_agree(board, text, monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    assert_values_agree(board, text, 8)


@pytest.mark.slow
@pytest.mark.parametrize("text", [FLOODS, GROUPS, CONDITIONS], ids=["floods", "groups", "conditions"])
@pytest.mark.parametrize("board", BOARDS)
def test_the_engines_agree_on_each_sort_of_board(board, text, monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    assert_values_agree(board, text, 12)


def normalise_value(value, board="grid 9 x 8"):
    rules = normalise(rules_of(rulelang.loads(write_game(board, [value]), engine="interpreter")))
    return rules, next(node.sites for node in rules.nodes if isinstance(node, n.SetMark))


@pytest.mark.parametrize(
    ("value", "has_short_cut"),
    [
        ("own where count((any -> own)* from it) = count(own)", groups.as_union_test),
        ("if(groups(own) = 1, own, enemy)", lambda rules, node: groups.as_count_of_groups(rules, node.condition.left)),
        ("own where count(group(it, own)) > 4", lambda rules, node: groups.find_group(rules, node.condition)),
        ("own where count(any -> enemy from it) > n", lambda rules, node: find_plan(rules, node.condition)),
        ("own where file(it) = file(mover)", lambda rules, node: find_plan(rules, node.condition)),
        ("own where distance(it, enemy) = 2", lambda rules, node: find_plan(rules, node.condition)),
    ],
)
def test_the_short_cuts_fit_the_normal_form(value, has_short_cut):
    assert has_short_cut(*normalise_value(value))


@pytest.mark.parametrize("board", ["hexagon 6", "hexagon 10", "star 4", "triangle 19", "grid 19 x 19"])
def test_a_step_on_a_large_mesh_is_one_shift_for_each_direction(board):
    rules, node = normalise_value("any -> own from own", board)
    assert len(find_course(rules, node.what).paces) == max(map(len, rules.board.links.values()))


def test_only_the_leg_that_cannot_be_flooded_is_left_to_other_code():
    rules, node = normalise_value("(any -> own)* -> any -> (empty else enemy -> own) -> (any -> own)* from own")
    walks = [part.path for part in list_parts(find_course(rules, node.what)) if isinstance(part, Walk)]
    assert [[type(part) for part in walk.parts] for walk in walks] == [[n.Face, n.ElsePath]]
