"""The engines agree on paths that start from one site or lead to a few, however they are asked about."""

import random

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.native.codegen.one_site import ends
from rulelang.native.llvm import compiler
from rulelang.passes.normalise import normalise
from tests.native.agreement import assert_same

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

BOARDS = {
    "square": "grid 5 x 5",
    "two words": "grid 9 x 8",
    "three words": "grid 12 x 11 along orthogonal; line a1..h8",
    "hexagons": "hexagon 3",
    "ring and track": "grid 4 x 4; ring round: a1 c2 d4 b3 a4 d2; track d1 b2 c4 a3 c3",
    "arcs": "grid 4 x 4; arc mirrored: b1 south to a2 east",
}
FACINGS = ["any", "any", "orthogonal", "diagonal", "forward", "sideways", "north", "(north | west)", "leap(2, 1)"]
TURNS = ["reverse", "(left | right)", "forward", "any", "slight left"]
SETS = [
    *("empty", "empty", "empty", "anywhere", "own", "enemy", "occupied", "(empty | own)", "(anywhere except own)"),
    *("zone", "(empty in zone)", "King", "(enemy King)", "(empty | Rock)", "(anywhere except mover)"),
    *("(anywhere can north -> empty)", "(anywhere where count(own) > 4)", "(empty except (any -> empty from King))"),
    *("(empty except (empty can straight -> empty))", "(anywhere can (left | right) -> occupied -> reverse -> empty)"),
]
VICTIMS = ["enemy", "enemy", "occupied", "(enemy in zone)", "anywhere", "own"]
COUNTS = [
    *[""] * 7,
    "*",
    "*",
    "*",
    "+",
    "+",
    "?",
    "{2}",
    "{0..2}",
    "{1..3}",
    "{2..3}",
    "{k}",
    "{k}",
    "{k * 3}",
    "{1..k}",
    "{k - 1}",
]

# Each has a place for a path. `k` and `d` are a number and some directions that the position decides.
QUESTIONS = [
    "set seen to ({} from mover)",
    "set seen to (mover can {})",
    "set seen to (occupied can {})",
    "set seen to ({} from King)",
    "(each s in near: set seen to (seen | s in ({} from own)))",
    "(each s in near: set seen to (seen | s in their (MOVE from own)))",
    "set seen to (King in (MOVE from occupied))",
    "(each s in near: set seen to (seen | s in ((MOVE then require mover in zone) from own)))",
    "(each s in near: set seen to (seen | s in (charge from own)))",
    "set seen to (MOVE from own)",
    "set seen to (occupied can (MOVE then require captured King))",
    "set seen to (own can (MOVE then require no King in zone))",
    "set seen to if(own can (MOVE then require count(own) > 3), mover, nowhere)",
    "every {}",
    "MOVE",
]


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def write_step(chance, verb):
    acting = f"{verb} {chance.choice(VICTIMS)}"
    plain = chance.choice(SETS)
    return chance.choice([plain, plain, plain, f"({acting})", f"({plain} | {acting})"]) if verb else plain


def write_path(chance, verb):
    parts = [chance.choice([*FACINGS, "d", "d"])]
    for _ in range(chance.choice([0, 1, 1, 1, 2, 2, 3])):
        step = write_step(chance, verb if chance.random() < 0.5 else None)
        if chance.random() < 0.1:
            step = f"({step} {chance.choice(['->', '|', '-> right ->'])} {write_step(chance, verb)})"
        parts.append(step + chance.choice(COUNTS))
        parts += [chance.choice(TURNS)] * (chance.random() < 0.15)
    parts.append(write_step(chance, verb) + chance.choice(["", "", "", "+"]))
    path = " -> ".join(parts)
    return f"(({path}){chance.choice(['', '', '', '', ' in zone', ' not in own'])})"


def write_game(board, cases, players=2):
    """Each case is a question and a path. A piece that is taken first leaves a blocked site."""
    moves = [
        f"move path_{number}: {path}"
        + f"; move case_{number}: {question.format(path).replace('MOVE', f'path_{number}')} then set which to {number}"
        for number, (question, path) in enumerate(cases)
    ]
    zones = ["(dark | a2) for White", "(anywhere except a1..a3) for Black", "dark for Red"]
    return f"""rulelang 1
        game "Rays"
        players {", ".join(["White facing north", "Black facing south", "Red facing east"][:players])}
        board {{ {BOARDS[board]} }}
        site mark seen
        site mark asked
        counter which
        let zone: {", ".join(zones[:players])}
        let near: any -> anywhere from King
        let k: count(own) mod 4
        let d: if(count(enemy) mod 2 = 0, north | southwest, east)
        neutral piece Rock
        piece Man {{ {"; ".join(moves)}; move charge: path_0 then require mover not in dark }}
        piece King like Man {{ move charge: any -> empty* -> (empty | take enemy) }}
        setup White: King a1, Man b2
        setup neutral: Rock c3
        turn: try take every first(enemy Man)
          then ({" | ".join(f"case_{number}" for number in range(len(cases)))}) then set asked to mover
    """


def write_position(game, chance):
    sites = list(game.board)
    sites = sites if len(sites) < 40 else [site for site in sites if ord(site[0]) - 96 + int(site[1:]) > 10]
    mover, *others = chance.sample(game.players, len(game.players))
    pieces = [f"{player} {kind}" for player in (mover, *others) for kind in ("King", "Man", "Man")]
    pieces += chance.choices([*(f"{player} Man" for player in others), f"{mover} Man", "Rock"], k=chance.randrange(12))
    placed = zip(pieces, chance.sample(sites, len(sites)), strict=False)
    return "; ".join([f"{mover} to move", *(f"{piece} {site}" for piece, site in placed)])


def draw_cases(board, chance, count):
    cases = []
    while len(cases) < count:
        question = chance.choice(QUESTIONS)
        verbs = ["take", "remove", "flip"] + [None] * (0 if question.startswith("every") else 2)
        case = question, write_path(chance, chance.choice(verbs))
        try:
            rulelang.loads(write_game(board, [case]), engine="interpreter")
        except rulelang.RulelangError:
            continue  # such as an `every` without a verb
        cases.append(case)
    return cases


def assert_agree(text, chance, positions):
    games = [rulelang.loads(text, engine=engine) for engine in ("interpreter", "native")]
    for _ in range(positions):
        position = write_position(games[0], chance)
        states = [game.position(position) for game in games]
        assert_same(*states)


def check_drawn_cases(seed, count, positions):
    chance = random.Random(seed)
    board = list(BOARDS)[seed % len(BOARDS)]
    text = write_game(board, draw_cases(board, chance, count), chance.choice([2, 2, 3]))
    assert_agree(text, chance, positions)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(36))
def test_the_engines_agree_on_drawn_paths(seed):
    check_drawn_cases(seed, 12, 5)


# Each has cases at the edge of a proof, for a board on which that proof is used.
CASES = {
    "hexagons": [  # sweeps
        (question, path)
        for question in ("set seen to (occupied can {})", "set seen to ({} from own)", "set seen to (mover can {})")
        for path in ("d -> occupied{0..k} -> empty", "(any -> empty{k - 1..2}) not in zone", "d -> empty* -> occupied")
    ],
    "two words": [  # rays abreast
        ("set seen to ({} from mover)", "(any | leap(2, 1)) -> empty{2..3}"),
        (
            "(each s in near: set seen to (seen | s in ({} from own)))",
            "any -> empty* -> occupied -> empty* -> occupied",
        ),
        ("every {}", "any -> (flip occupied)+ -> empty"),
        ("every {}", "any -> (take occupied)+"),
        ("every {}", "any -> (take occupied)* -> own"),  # which has several ways to stop
        ("every {}", "any -> empty* -> take occupied -> empty -> empty* -> take occupied"),
    ],
    "square": [  # verbs that bear on later steps, and moves that can tell whether their piece is lifted
        ("set seen to ({} from mover)", "any -> remove occupied -> anywhere -> reverse -> empty"),
        ("set seen to (occupied can {})", "any -> remove own -> (empty where mover in zone)"),
        ("(each s in near: set seen to (seen | s in (MOVE from occupied)))", "any -> anywhere -> reverse -> empty{2}"),
        ("(each s in near: set seen to (seen | s in (MOVE from own)))", "any -> (empty can any -> own)"),
        ("(each s in near: set seen to (seen | s in (MOVE from own)))", "any -> empty -> slight left -> anywhere"),
        ("take one King then set seen to (occupied can (MOVE then require captured King))", "any -> empty+"),
        ("set seen to (own can (MOVE then require captured King))", "any -> take occupied -> empty"),
        ("set seen to (own can (MOVE then require no own King in dark))", "any -> empty* -> (empty | take enemy)"),
    ],
    "ring and track": [  # ranges and strides
        (
            "(each s in near: set seen to (seen | s in ((MOVE then require mover in zone) from own)))",
            "round -> anywhere+ -> empty",
        ),
        ("MOVE", "any -> (empty | own){k * 3} -> (empty | take enemy)"),
        ("set seen to ({} from mover)", "any -> anywhere{k * 5 - 1}"),
    ],
}


@pytest.mark.parametrize("board", CASES)
def test_the_engines_agree_at_the_edges_of_the_proofs(board):
    assert_agree(write_game(board, CASES[board]), random.Random(0), 6)


@pytest.mark.parametrize(
    ("path", "is_known", "most"),
    [
        ("any -> empty+", True, 16),
        ("leap(2, 1) -> (empty | take enemy)", True, 8),
        ("forward orthogonal -> empty* -> (empty | remove enemy)", True, 4),
        ("(any -> occupied -> empty)+", True, 25),
        ("any -> take enemy -> empty", False, 8),
        ("any -> (take enemy){1..2}", False, 16),
    ],
)
def test_what_is_known_of_the_ends_of_a_travel(path, is_known, most):
    text = (
        f'rulelang 1\ngame "Ends"\nplayers A, B\nboard {{ grid 5 x 5 }}\npiece Man\nturn: place Man on c3 then {path}'
    )
    rules = normalise(rules_of(rulelang.loads(text, engine="interpreter")))
    (travel,) = (node for node in n.descendants(rules.turn) if isinstance(node, n.Travel))
    assert (ends.is_known_by_end(rules, travel.path), ends.most_ends(rules, travel.path)) == (is_known, most)
