"""States and searches obey a `forbid` that uses the history, as plain implementations of the same games do."""

import pickle
import random
from math import sqrt

import pytest

import rulelang
from rulelang.analysis import analyse, player, solve
from rulelang.game.checking import check_text
from rulelang.game.inner import moves_of, struck_moves
from rulelang.game.kernels import root_of, runner_for
from rulelang.native.movegen.plan import plan_moves
from rulelang.passes.normalise import normalise
from rulelang.runtime import legal_moves
from rulelang.runtime.history import LONGEST_PLAYOUT
from rulelang.search import selfplay
from rulelang.search.perft import perft
from rulelang.search.playouts import playouts
from tests.native.agreement import assert_playouts_fit, exact_odds
from tests.search import plain_games as plain
from tests.search.plain_games import GO, TRAIL, Go, Trail

ENGINES = ["interpreter", "native"]
# After these moves on the board of four, Black's only stone at a1 would bring back the first board.
BEFORE_SUPERKO = "a1 b2 a2 b1 pass a2"
# It has more positions than any game could use up.
WANDER = """rulelang 1
game "Wander"
players White, Black
board { grid 26 x 9 }
piece Man { move step: any -> empty+ }
setup White: Man a1 b1
setup Black: Man z9 y9
turn: step
"""


def follow(state, node, moves):
    for text in moves.split():
        state = state.play(text)
        node = node.children()[text]
    return state, node


def walk(state, node, seed):
    """The states of a random game, each with the plain game's."""
    chance = random.Random(seed)
    yield state, node
    while children := node.children():
        state, node = follow(state, node, chance.choice(sorted(children)))
        yield state, node


def before_superko(engine="interpreter"):
    return follow(rulelang.loads(GO, engine=engine).start(), Go(2), BEFORE_SUPERKO)[0]


# ---- States


@pytest.mark.parametrize("engine", [*ENGINES, "auto"])
@pytest.mark.parametrize(("text", "options", "root"), [(GO, {}, Go(2)), (TRAIL, {"longest": 12}, Trail(12))])
def test_a_state_has_the_moves_and_the_winner_of_the_plain_game(engine, text, options, root):
    game = rulelang.loads(text, options, engine=engine)
    reasons = set()
    for seed in range(12):
        for state, node in walk(game.start(), root, seed):
            assert sorted(map(str, state.legal_moves())) == sorted(node.children()), state.history
            reasons.update(forbid.reason for forbid in struck_moves(state).values())
        assert state.outcome.winner == dict(enumerate(game.players)).get(node.winner())
    assert reasons == {forbid.reason for forbid in game._rules.history_forbids}


def test_equal_states_have_their_own_moves_and_give_them_the_same_texts():
    state = before_superko()
    fresh = state.game.position(str(state))
    assert fresh == state
    assert [str(move) for move in fresh.legal_moves()] == ["pass", "a1"]
    assert state.legal_moves() == [fresh.move("pass")]
    assert fresh.move("pass") in state.legal_moves()
    assert fresh.move("a1") not in state.legal_moves()
    assert "a1" not in state.legal_moves()
    for move in ("a1", "A1", fresh.move("a1")):
        with pytest.raises(rulelang.IllegalMoveError, match=r'a1 is not legal after the moves so far.*"superko"'):
            state.play(move)
    with pytest.raises(rulelang.IllegalMoveError, match=r"b1 is not legal here; there is pass$"):
        state.play("b1")


def test_the_legal_moves_are_a_sequence_that_skips_what_is_struck_out():
    state = rulelang.loads(TRAIL, engine="interpreter").start().play("a1-a2").play("c2-c1")
    moves = state.legal_moves()
    assert [moves_of(state).text(index) for index in struck_moves(state)] == ["a1", "a2-a1"]
    texts = ["b1", "b2", "c2", "a2-b2"]
    assert [str(moves[index]) for index in range(-4, 4)] == 2 * texts
    assert [str(move) for move in moves[::-2]] == texts[::-2]
    assert moves.index(state.move("a2-b2")) == 3
    assert pickle.loads(pickle.dumps(moves)) == moves
    assert str(state.play(moves[3]).history[-1]) == "a2-b2"
    with pytest.raises(IndexError, match="no move 4 among 4"):
        moves[4]


def test_a_short_form_means_the_legal_move_of_those_that_fit():
    text = WANDER.replace("empty+ }", "empty then (become King | become Man) }\npiece King")
    game = rulelang.loads(text + 'forbid "early" when moves < 3 and own King', engine="interpreter")
    assert str(game.start().move("a1-a2")) == "a1-a2=Man"


def test_a_pickled_state_remembers_its_pieces():
    copy = pickle.loads(pickle.dumps(before_superko()))
    assert [str(move) for move in copy.legal_moves()] == ["pass"]


@pytest.mark.parametrize(("ending", "outcome"), [("", "Draw: no move"), ('win "free" when stuck', "White wins: free")])
def test_a_player_whose_moves_are_all_struck_out_is_stuck(ending, outcome):
    game = rulelang.loads(f'{WANDER}forbid "late" when moves > 2\n{ending}', engine="interpreter")
    state = game.start().play("a1-a2").play("z9-z8")
    assert (str(state.outcome), state.perft(1), game.position(str(state)).outcome) == (outcome, 0, None)


@pytest.mark.parametrize("what", ["occurrences", "occurrences(pieces)"])
def test_a_long_game_forgets_nothing(what):
    text = WANDER.replace("grid 26 x 9", "line a1..z1; line a9..z9").replace(" b1", "").replace(" y9", "")
    state = rulelang.loads(f'{text}forbid "again" when {what} > 1', engine="interpreter").start()
    chance = random.Random(1)
    seen = []
    while moves := state.legal_moves():
        seen.append(state if what == "occurrences" else frozenset(state.pieces))
        state = state.play(chance.choice(moves))
    assert len(seen) == len(set(seen)) > 300


@pytest.mark.parametrize("engine", ENGINES)
def test_an_ending_may_count_the_pieces_whatever_the_turn_and_the_counters(engine):
    text = WANDER.replace("turn: step", "counter waits\nturn: (pass then set waits to waits + 1) else step")
    game = rulelang.loads(text + 'lose "idle" when occurrences(pieces) >= 5', engine=engine)
    assert rulelang.playouts(game.start().play("pass"), 2).plies == 6
    assert playouts(runner_for(game), root_of(game.start().play("pass")), seed=0, games=2) == (2, 6, (2, 0), 0, 0, 0)


def test_reserves_are_shown_apart_from_the_counters():
    state = rulelang.loads(TRAIL + 'counter score\nwin "rich" when score > 0', engine="interpreter").start()
    assert state.reserves == {"White": {"Man": 1}, "Black": {"Man": 0}}
    assert state.counters == {"score": {"White": 0, "Black": 0}}
    assert before_superko().reserves == {"Black": {}, "White": {}}


def test_check_obeys_the_history_in_its_trial_games():
    def codes(text):
        return [diagnostic.code for diagnostic in check_text(text)]

    suicide = GO.replace('forbid "suicide" when dead', "rule suicide: remove every dead").replace("mover and ", "")
    assert "idle-move" in codes(suicide.replace("occurrences(pieces) > 1", "moves > 99"))
    assert "idle-move" not in codes(suicide)
    assert "over-at-start" in codes(GO.replace("mover and occurrences(pieces) > 1", "occurrences >= 1"))


# ---- Perft


@pytest.mark.parametrize(("engine", "depth"), [("interpreter", 6), ("native", 10)])
@pytest.mark.parametrize(("text", "root", "opening"), [(GO, Go(2), "a1 b2 a2 b1"), (TRAIL, Trail(), "b1 c2-b2")])
def test_perft_counts_from_the_history_of_the_state(engine, depth, text, root, opening):
    state, node = follow(rulelang.loads(text, engine=engine).start(), root, opening)
    depth = min(depth, 5) if text is TRAIL else depth
    expected = plain.perft(node, depth)
    assert state.perft(depth) == expected != state.game.position(str(state)).perft(depth)
    assert perft(runner_for(state.game), state._packed, depth, state._history) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("size", "opening", "depth"), [(2, "", 16), (3, "", 6), (3, "b1 c1 a2 b2 c3 a3 pass", 8)])
def test_deep_perft_of_go(size, opening, depth):
    state, node = follow(rulelang.loads(GO, {"size": size}, engine="native").start(), Go(size), opening)
    assert state.perft(depth) == plain.perft(node, depth)


def test_perft_obeys_the_forbids_and_still_ignores_the_history_endings():
    game = rulelang.loads(TRAIL + 'draw "short" when moves >= 1', engine="interpreter")
    assert game.start().perft(4) == plain.perft(Trail(), 4)


# ---- Random games and searches


@pytest.mark.parametrize(("engine", "games"), [("interpreter", 150), ("native", 100_000)])
def test_random_games_have_the_exact_odds(engine, games, monkeypatch):
    if engine == "interpreter":  # so that moves are often listed after a rejection
        monkeypatch.setattr(legal_moves, "MOST_REJECTIONS", 1)
        monkeypatch.setattr(selfplay, "MOST_REJECTIONS", 1)
    state, node = follow(rulelang.loads(TRAIL, engine=engine).start(), Trail(), "a1-a2 c2-c1")
    wins, length, square = plain.odds(node)
    totals = playouts(runner_for(state.game), root_of(state), seed=1, games=games)
    report = analyse(state, games, seed=1, thinking=0, workers=1)
    for won, plies in ((totals.wins[0], totals.plies), (report.wins["White"], report.moves)):
        assert won / games == pytest.approx(wins, abs=4 * sqrt(wins * (1 - wins) / games))
        assert plies / games == pytest.approx(length, abs=4 * sqrt((square - length**2) / games))
    assert set(report.rules) == {"Man.step", "Man.grab", "enter"}


def test_moves_that_are_drawn_without_being_listed_are_equally_likely():
    text = WANDER.replace("26 x 9", "3 x 2 along orthogonal").replace(" b1", "").replace("z9 y9", "c2")
    rules = 'forbid "again" when occurrences(pieces) > 1 or moves > 6\nlose "stuck" when stuck'
    start = rulelang.loads(text + rules, engine="native").start()
    assert plan_moves(normalise(start.game._rules))
    assert_playouts_fit(start, exact_odds(start, 20_000), 200_000)


def test_a_random_game_may_be_far_longer_than_a_search_line():
    game = rulelang.loads(WANDER + 'forbid "again" when occurrences > 1', engine="native")
    assert rulelang.playouts(game.start(), 1, seed=1).plies == rulelang.limits.PLAYOUT
    cut_short = playouts(runner_for(game), root_of(game.start(), 0), seed=1, games=1)
    assert (cut_short.plies, cut_short.unfinished) == (LONGEST_PLAYOUT, 1)


@pytest.mark.parametrize(("engine", "skipped", "games"), [("interpreter", 5, 3), ("native", 2, 25)])
@pytest.mark.parametrize("spec", ["mcts:100000", "alphabeta:1000000"])
def test_a_search_that_sees_to_the_end_plays_perfectly(engine, skipped, games, spec):
    game = rulelang.loads(TRAIL, engine=engine)
    for seed in range(games):
        for state, node in list(walk(game.start(), Trail(), seed))[skipped:-1]:
            chosen = node.children()[str(player(spec, seed)(state))]
            assert plain.value(chosen) == plain.value(node), state.history


def test_the_solver_declines_and_says_why():
    game = rulelang.loads(GO, engine="interpreter")
    cause = "cannot solve this game: the forbid `superko` depends on the moves that led to a position"
    for attempt in (
        lambda: solve(game),
        lambda: player("perfect")(game.start()),
        lambda: analyse(game, players="perfect"),
    ):
        with pytest.raises(rulelang.UsageError, match=cause):
            attempt()
