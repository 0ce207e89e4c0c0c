"""A playout skips the costly endings that the last move cannot have helped. It must still end on the very ply."""

import pytest

import rulelang
from rulelang.game.inner import rules_of
from rulelang.native.codegen.proofs.inputs import Sway, find_inputs
from rulelang.native.llvm import compiler
from rulelang.passes.normalise import normalise
from tests.native.uniform import Trial, list_starts, read_state

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

# Each player's moves may help the others: they remove, flip and move any piece, and may keep the turn.
GAME = """
    rulelang 1
    game "Endings"
    players {players}
    board {{ grid 5 x 4 along orthogonal }}
    piece Man
    counter credit
    site mark gold
    move shift: any -> empty
    turn: (place Man on empty then try (require mover in a1..b2 then again))
      | remove one (occupied in dark) | flip one (enemy in edge(north)) | shift by (occupied in edge(west))
      | (set credit to (credit + 1) mod 3) | (set gold to occupied in edge(south))
    {endings}
"""
ENDINGS = {
    "a connection": 'win "across" when (own in edge(south)) can (any -> own)+ in edge(north)',
    "groups": """
        win "pair of corners" when own in corners where count(group(it, own) in edge(south)) = 2
        win "just so" for Black when own in dark where count(group(it, own)) = 4 + credit
    """,
    "a group that was split": 'lose "alone" when own in c2..d3 where count(group(it, own)) = 1',
    "the groups beside a site": 'win "joined" when (anywhere in c2) where count((any -> own)* from it) = 5',
    "a loss that helps": 'win "ring" when (anywhere except own) except group(edge(any), anywhere except own)',
    "a lack that holds at once": 'lose "small" when count((any -> own)+ from own) < 3',
    "a gain of room": 'win "open" when own can any -> own+ -> empty -> own -> own',
    "a count and a mark": 'win "rich" when count((any -> own)* from (own in gold)) - credit > 3',
    "a path that falls back": 'win "odd" when own can north -> own+ -> (east -> own else west -> c3)',
}
QUICK = [
    ("groups", "White, Black"),
    ("a lack that holds at once", "White, Black"),
    ("a group that was split", "White, Black, Red"),
]
ALL = [(name, players) for name in ENDINGS for players in ("White, Black", "White, Black, Red")]


def load(endings, players="White, Black"):
    return rulelang.loads(GAME.format(players=players, endings=endings), engine="interpreter")


@pytest.mark.parametrize(
    ("name", "players"), [case if case in QUICK else pytest.param(*case, marks=pytest.mark.slow) for case in ALL]
)
def test_a_playout_ends_as_a_game_does_that_is_judged_in_full(name, players, monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    game = load(ENDINGS[name], players)
    trial = Trial(game, 0)
    for text in list_starts(game, trial.chance, 3):
        trial.assert_playouts(read_state(game, text), 100, 60)


@pytest.mark.parametrize(
    ("condition", "sways"),
    [
        ("own can (any -> own)+ -> any -> empty", {"Own": Sway.HELPS, "Empty": Sway.HELPS}),
        ("no (any -> own)+ from a1", {"Own": Sway.HINDERS}),
        ("count((any -> own)+ from a1) = 3", {"Own": Sway.EITHER}),
        ("count((any -> own)+ from a1) > credit", {"Own": Sway.HELPS, "Counter": Sway.HINDERS}),
        ("a1 can north -> (own else empty -> a3)", {"Own": Sway.EITHER, "Empty": Sway.EITHER}),
        ("own can shift", None),
        ("count((any -> own)+ from a1) > moves", None),
    ],
)
def test_which_changes_can_help_a_condition(condition, sways):
    rules = normalise(rules_of(load(f'win "test" when {condition}')))
    inputs = find_inputs(rules, rules.endings[0].condition)
    assert (inputs and {type(node).__name__: sway for node, sway in inputs.items()}) == sways
