"""Batches of games as arrays."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import rulelang
from rulelang import check, limits
from rulelang.arrays import Batch
from rulelang.arrays import batch as batch_module
from rulelang.arrays.kernels import stepping
from rulelang.native.llvm import compiler
from tests.arrays.compare import compare, compare_generated

HEAD = 'rulelang 1; game "Test"; players White, Black\n'

# Look-alikes by picks of each sort, by the turn, by counters, by marks and by pieces, and more than 16 of them.
LOOKALIKES = f"""{HEAD}
board {{ grid 2 x 10 }}
piece Man {{ move step: any -> empty }}
counter score; shared counter round: 1
site mark spot
setup White: Man a1
setup Black: Man b10
move bid: choose n in (0 - 2)..20: set score to n + 2
move point: choose d in any: choose s in a1 a10 b2: set spot to (s | (d -> anywhere from b5))
move vary: set round to round + 9 | set score to 10 | set score to 9 | set spot to a10 | set spot to (a1 a2) | again
  | flip every b10
turn: bid | point | vary | (step then try vary)
draw "long" when moves >= 9
"""

# A player who throws a 1 is out at once, and so is one who repeats a position.
RISK = """rulelang 1; game "Risk"; players Ann, Bob, Cy, Di
board { grid 3 x 3 }
dice die: 1..6
piece Man { move step: any -> (empty | take enemy) }
setup Ann: Man a1; setup Bob: Man a3; setup Cy: Man c3; setup Di: Man c1
turn: require die > 1 then step
lose "gone" when stuck
lose "again" when occurrences(pieces) > 1
"""

# Its games are long, and every position of them counts.
WANDER = f"""{HEAD}
board {{ grid 6 x 6 }}
piece Man {{ move step: any -> empty }}
setup White: Man a1 b1
setup Black: Man f6
turn: step
forbid "seen" when occurrences(pieces) > 1
draw "long" when moves >= 150 or occurrences > 1
"""


@pytest.fixture
def unoptimised(monkeypatch):
    """Optimising is most of the time."""
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def choose(batch, chance):
    return (chance.random(batch.mask.shape) * batch.mask).argmax(axis=1)


def play(batch, steps, seed=0):
    chance = np.random.default_rng(seed)
    return [(*batch.step(choose(batch, chance)), batch.observation, batch.mask, batch.player) for _ in range(steps)]


def are_equal(first, second):
    return all(np.array_equal(*pair) for steps in zip(first, second, strict=True) for pair in zip(*steps, strict=True))


@pytest.mark.parametrize(
    ("name", "steps", "sorts"),
    [
        ("connect4", 60, {"done"}),
        ("othello", 130, {"done"}),
        ("fanorona", 40, {"end"}),
        ("lasca", 60, set()),
        ("ur", 40, {"name"}),
    ],
)
def test_a_bundled_games_batch_equals_its_states(name, steps, sorts):
    assert set(compare(rulelang.load(name, engine="native").start(), steps=steps)) >= {"site", *sorts}


@pytest.mark.slow
@pytest.mark.parametrize("name", check.bundled_games())
def test_every_bundled_games_batch_equals_its_states(name):
    assert compare(rulelang.load(name, engine="native").start(), steps=200).total() >= 400


@pytest.mark.parametrize(
    ("seed", "engine"),
    [
        (1032, "native"),
        (1000000038, "native"),
        (2000000039, "interpreter"),
        *(
            pytest.param(first + number, "native", marks=pytest.mark.slow)
            for first in (1, 1040, 1000000040)
            for number in range(30)
        ),
    ],
)
def test_a_generated_games_batch_equals_its_states(seed, engine, unoptimised):
    assert compare_generated(seed, engine, steps=20)


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_look_alikes_are_numbered_in_the_order_of_their_texts(engine, unoptimised, monkeypatch):
    if engine == "native":
        monkeypatch.setattr(batch_module, "write_ranks", None)  # the kernel needs no help
    steps = 120 if engine == "native" else 12
    assert compare(rulelang.loads(LOOKALIKES, engine=engine).start(), steps=steps)["choice"] > steps / 4


def test_players_who_go_out_are_paid_once(unoptimised):
    assert compare(rulelang.loads(RISK, engine="native").start(), steps=80)["done"] > 5


def test_the_history_of_a_long_game_survives_the_growth_of_its_memory(unoptimised):
    assert compare(rulelang.loads(WANDER, engine="native").start(), size=3, steps=320, followed=1)["done"] == 1


def test_a_chain_may_be_entered_by_any_route_however_many_it_has():
    """The routes round this lattice are merged, and only those that go on from the entered sites are kept apart."""
    game = rulelang.loads(
        HEAD + "board { grid 7 x 7 along orthogonal }\npiece Man { move jump: any -> remove enemy -> empty }\n"
        'setup White: Man a1\nturn: chain jump\ndraw "over" when moves >= 1',
        engine="native",
    )
    start = game.position("White to move; White Man c3; Black Man b1 d1 a2 c2 e2 b3 d3 a4 c4 e4 b5 d5")
    assert compare(start, steps=40)["done"] > 4


def test_a_promotion_is_chosen_by_its_kind_and_a_batch_may_start_from_a_state():
    start = rulelang.load("chess", engine="interpreter").position(
        "White to move; White King h1; White Pawn a7; Black King h3"
    )
    batch = Batch(start, 1, max_moves=1)
    for name in "a7", "a8", "=Rook":
        assert batch.final_state(0) is None
        _, done = batch.step([batch.action_names.index(name)])
    assert done[0] and batch.truncated[0]
    assert (batch.final_state(0), batch.state(-1)) == (start.play("a7-a8=Rook"), start)


def test_a_seed_decides_the_throws_on_either_engine_and_whatever_the_other_games_do():
    native, interpreted = (Batch(rulelang.load("ur", engine=each), 2, seed=5) for each in ("native", "interpreter"))
    first = play(native, 12)
    assert are_equal(first, play(interpreted, 12))
    native.reset(seed=5)
    assert are_equal(first, play(native, 12))
    native.reset()
    assert not are_equal(first, play(native, 12))
    small, large = (Batch(native.game, size, seed=np.int64(1)) for size in (1, 9))
    for _ in range(20):
        small.step(small.mask.argmax(axis=1))
        large.step(large.mask.argmax(axis=1))
    assert small.state(0).history == large.state(0).history != large.state(1).history


def test_the_arrays_have_their_types_and_are_new_at_each_step():
    batch = Batch("connect4", 5)
    kept = batch.observation, batch.mask, batch.player
    copies = [array.copy() for array in kept]
    rewards, done = batch.step(batch.mask.argmax(axis=1).astype(np.uint8))
    assert are_equal([kept], [copies])
    types = [array.dtype for array in (*kept, rewards, done)]
    assert types == [np.float32, np.bool_, np.int64, np.float32, np.bool_]
    assert (rewards.shape, done.shape, len(batch)) == ((5, 2), (5,), 5)


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 0], rulelang.UsageError, r"shape \(3,\), not \(2,\)"),
        ([[0], [0], [0]], rulelang.UsageError, r"not \(3, 1\)"),
        (0, rulelang.UsageError, r"not \(\)"),
        ([0, [0], 0], rulelang.UsageError, "make no array"),
        ([0.0, 0.0, 0.0], rulelang.UsageError, "not float64"),
        ([False] * 3, rulelang.UsageError, "not bool"),
        ([0, 6, 1], rulelang.IllegalMoveError, r"action 1 \(a2\) is not legal in game 2; .* are 0 \(a1\), 6 \(b1\)"),
        ([0, -1, 0], rulelang.IllegalMoveError, "action -1 is not legal in game 1"),
        ([0, 0, 61], rulelang.IllegalMoveError, "action 61 is not legal in game 2"),
    ],
)
def test_a_wrong_step_is_refused_and_changes_no_game(actions, error, message):
    batch, untouched = Batch("connect4", 3), Batch("connect4", 3)
    batch.mask[:] = True  # the batch does not trust its user's copy
    with pytest.raises(error, match=message):
        batch.step(actions)
    batch.mask[:] = untouched.mask
    assert are_equal(play(batch, 3), play(untouched, 3))


def test_wrong_arguments_are_refused():
    over = rulelang.load("felli").position("White to move; White Man a1")
    luck = rulelang.loads(HEAD + 'board { grid 1 x 1 }\ndice die: 1..2\nturn: require die > 2\ndraw "over" when stuck')
    for make, message in [
        (lambda: Batch("connect4", 0), "size of a batch"),
        (lambda: Batch("connect4", 2.0), "size of a batch"),
        (lambda: Batch("connect4", 1, seed="a"), "seed"),
        (lambda: Batch("connect4", 1, max_moves=0), "max_moves"),
        (lambda: Batch("connect4", 2).state(2), "from -2 to 1"),
        (lambda: pickle.dumps(Batch("connect4", 1)), "make one in each process"),
        (lambda: Batch(over, 1), "is over"),
        (lambda: Batch(luck, 1), "ever has a choice"),
    ]:
        with pytest.raises(rulelang.UsageError, match=message):
            make()


def test_a_position_that_is_too_complex_names_its_game_and_calls_for_a_reset(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 5)
    rules = "board { grid 9 x 1 }\npiece Man\nturn: place Man on a1 b1 | (require Man in a1 then place Man on empty)"
    batch = Batch(rulelang.loads(HEAD + rules + '\ndraw "full" when stuck', engine="interpreter"), 2)
    with pytest.raises(rulelang.LimitError, match="game 1 of the batch: this position is too complex"):
        batch.step([1, 0])
    with pytest.raises(rulelang.UsageError, match="call `reset`"):
        batch.step([0, 0])
    batch.reset()
    batch.step([1, 1])
    assert list(batch.state(1).pieces) == ["b1"]


def test_a_reset_after_an_interruption_leaves_nothing_of_that_step(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    start = rulelang.loads(WANDER, engine="interpreter").start()
    batch, fresh = Batch(start, 1), Batch(start, 1)
    play(batch, 5)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(stepping, "judge", interrupt)
        play(batch, 1)
    batch.reset()
    line = batch._job.entry.root.pieces
    assert max(line.buckets[index] for index in range(64)) == line.length  # no later position is remembered
    assert are_equal(play(batch, 8), play(fresh, 8))


def test_a_position_with_more_moves_than_the_first_memory_holds_is_listed(unoptimised):
    rules = "board { grid 12 x 12 }\npiece Man\nturn: place Man on empty then place Man on empty\n"
    batch = Batch(rulelang.loads(HEAD + rules + 'draw "full" when stuck', engine="native"), 2)
    batch.step([143, 5])
    assert batch.mask.sum(axis=1).tolist() == [143, 143]
    batch.step([0, 6])
    assert [list(batch.state(game).pieces) for game in range(2)] == [["a1", "l12"], ["a6", "a7"]]


def test_threads_step_their_own_batches_as_one_thread_would():
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: play(Batch("othello", 64, seed=1), 70), range(3)))
    assert are_equal(runs[0], play(Batch("othello", 64, seed=1), 70)) and are_equal(runs[1], runs[2])


def test_without_the_extra_the_error_says_how_to_install_it():
    program = "import sys; sys.modules['numpy'] = None; import rulelang.arrays"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert 'pip install ".[arrays]"' in run.stderr
