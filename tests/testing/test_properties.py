"""The ready properties hold for correct games, and catch planted faults in small positions."""

import subprocess
import sys

import pytest
import yaml

import rulelang
from rulelang.cli import main
from rulelang.game.engines import InterpretedEngine, SortedMoves
from rulelang.game.inner import compiled, rules_of
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.model.history import unpack_counts
from rulelang.notation import move_writer, positions
from rulelang.testing import check_properties, properties, scenarios
from rulelang.testing.symmetry import find_symmetry

THREE = "felli", "doushouqi", "suradama"
UNCOMPILED = [check for check in properties.READY if check is not properties.engines_agree]


def variant(base, text="", engine="interpreter"):
    return rulelang.loads(f'rulelang 1\ngame "Variant" extends "{base}"\n{text}\n', engine=engine)


def failures(results):
    return [str(result) for result in results if not result.passed]


@pytest.mark.parametrize("name", THREE)
def test_they_hold_for_the_three_games_under_drawn_options(name):
    seen = set()
    checks = [*UNCOMPILED, lambda state: seen.update(state.game.options.items())]
    game = rulelang.load(name, engine="interpreter")
    results = check_properties(game, properties=checks, symmetric=True, examples=32)
    assert failures(results) == []
    assert all(result.tried >= 30 for result in results)
    words = {(option, word) for option, words in game.choices.items() if isinstance(words, tuple) for word in words}
    assert words <= seen


def test_the_engines_agree_under_huffing():
    fixed = {"capture": "huff", "chain": "optional", "men": "any", "repetitions": 2, "quiet_moves": 9}
    [result] = check_properties("felli", fixed, properties=[properties.engines_agree])
    assert (result.passed, result.skipped) == (True, None)


@pytest.mark.parametrize("name", ["felli", "doushouqi", "suradama", "chess", "hex", "connect4", "morris", "othello"])
def test_a_fair_game_is_found_symmetric(name):
    assert find_symmetry(rules_of(rulelang.load(name))).holds


UNFAIR = {
    "a trap is missing": ("doushouqi", "replace let trap: c1 e1 d2 for White, c9 d8 for Black"),
    "both go north": ("felli", "piece Man { replace let ways: north | east }"),
    "one colour wins a block": ("felli", 'replace lose "blocked" for White when stuck'),
    "one colour is named": ("felli", 'win "alone" when count(White) = 1'),
    "the board is lopsided": ("felli", "board { usual; line a1 a2 }"),
}


@pytest.mark.parametrize("change", UNFAIR.values(), ids=UNFAIR)
def test_an_unfair_game_passes_and_says_why(change):
    game = variant(*change)
    [result] = check_properties(game, game.options, properties=[properties.moves_mirror_if_symmetric])
    assert result.passed
    assert "not the same for both players" in result.skipped


def test_a_declared_symmetry_shows_the_missing_trap():
    game = variant(*UNFAIR["a trap is missing"])
    state = game.position("White to move; White Cat b1; Black Lion c1")
    properties.moves_mirror_if_symmetric(state)
    with pytest.raises(AssertionError, match="nothing mirrors b1xc1"):
        properties.moves_mirror(state)
    assert find_symmetry(rules_of(game)).breach.line == 3


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(change, id=name, marks=[pytest.mark.slow] * (name == "one colour is named"))
        for name, change in UNFAIR.items()
    ],
)
def test_a_declared_symmetry_that_is_false_fails_with_few_pieces(change):
    [result] = check_properties(variant(*change), properties=UNCOMPILED[-1:], symmetric=True)
    assert (result.name, result.passed) == ("moves_mirror", False)
    assert len(result.state.pieces) <= 4


ODD = {
    "the capturer dies too": "rule blast when taken > 0: remove every mover",
    "a victim comes back": "rule rebirth when taken > 0: place Man on (empty in edge(backward))",
    "a neighbour is pushed": "move push: (any -> empty) by (enemy Man)\nturn: usual | push",
    "victims change sides": "rule convert: every any -> flip enemy",
    "a player may pass": "turn: usual | pass",
}


@pytest.mark.parametrize("text", ODD.values(), ids=ODD)
def test_they_hold_for_odd_but_correct_games(text):
    game = variant("felli", text)
    assert failures(check_properties(game, game.options, properties=UNCOMPILED, examples=30)) == []


def forgets_promoted_pieces(patch):
    write = positions.write
    patch.setattr(positions, "write", lambda *arguments: write(*arguments).replace("Dama", "Man"))


def writes_only_the_origin(patch):
    patch.setattr(
        move_writer,
        "write_moves",
        lambda run, plays, _: [move_writer.write_script(run.rules, p.script[:1]) for p in plays],
    )


def lists_backwards(patch):
    patch.setattr(SortedMoves, "ends", lambda self, slot: self._moves[slot][1::-1])


def reports_one_victim(patch):
    captured = Move.captured.fget
    patch.setattr(Move, "captured", property(lambda move: frozenset(sorted(captured(move))[:1])))


def refuses_captures(patch):
    play = State.play
    patch.setattr(State, "play", lambda state, move: play(state, "a1-e5xa1" if "x" in str(move) else move))


def captures_in_place(patch):
    play = State.play

    def faulty(state, move):
        after = play(state, move)
        if not state.history and len(after.pieces) < len(state.pieces):
            state._packed, state._moves = after._packed, None
        return after

    patch.setattr(State, "play", faulty)


def pickles_no_history(patch):
    patch.setattr(State, "__reduce__", lambda it: (State, (it._game, it._packed, compiled(it._game).historian.empty)))


def interprets_no_long_chain_for_black(patch):
    def list_moves(engine, packed, counts):
        position = engine._layout.unpack(packed)
        plays = [
            p for p in engine._interpreter.list_moves(position) if not (position.turn and p.captured.bit_count() > 1)
        ]
        verdict = engine._interpreter.verdict(position, not plays, unpack_counts(counts))
        return SortedMoves(plays, engine._layout, ()), verdict

    patch.setattr(InterpretedEngine, "list_moves", list_moves)


@pytest.mark.parametrize(
    ("plant", "check", "pieces"),
    [
        (forgets_promoted_pieces, properties.texts_round_trip, 1),
        (writes_only_the_origin, properties.move_texts_differ, 2),
        (lists_backwards, properties.moves_are_in_order, 3),
        (reports_one_victim, properties.captures_add_up, 3),
        (interprets_no_long_chain_for_black, properties.moves_mirror_if_symmetric, 3),
        (interprets_no_long_chain_for_black, properties.engines_agree, 3),
    ],
)
def test_a_planted_fault_is_caught_with_few_pieces(plant, check, pieces, monkeypatch):
    game = rulelang.load("felli", engine="interpreter")
    plant(monkeypatch)
    [result] = check_properties(game, game.options, properties=[check], examples=400)
    assert not result.passed
    assert len(result.state.pieces) <= pieces


@pytest.mark.parametrize(
    ("plant", "check"), [(refuses_captures, properties.moves_play), (captures_in_place, properties.states_never_change)]
)
def test_a_fault_in_playing_is_caught(plant, check, monkeypatch):
    state = rulelang.load("felli", engine="interpreter").position("White to move; White Man c2; Black Man c3")
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        check(state)


def test_a_fault_that_needs_a_history_is_caught_with_a_short_one(monkeypatch):
    pickles_no_history(monkeypatch)
    [result] = check_properties(rulelang.load("felli", engine="interpreter"), properties=[properties.states_pickle])
    assert len(result.state.history) == 1


def test_a_failure_shows_a_board_and_a_scenario_that_runs(tmp_path):
    def no_long_chains(state):
        assert all(len(move.captured) < 2 for move in state.legal_moves()), "two at once"

    [result] = check_properties(rulelang.load("felli", engine="interpreter"), properties=[no_long_chains])
    text = str(result)
    assert text.startswith("no_long_chains fails: two at once")
    assert "a   b   c   d   e" in text
    (tmp_path / "pasted.yaml").write_text(pasted := text[text.index("- game:") :])
    assert yaml.safe_load(pasted)[0]["position"] == str(result.state)
    assert [scenarios.run(scenario) for scenario in scenarios.read(tmp_path / "pasted.yaml")] == [[]]


def test_a_seed_repeats_the_states():
    def states(seed):
        seen = []
        check_properties(rulelang.load("felli", engine="interpreter"), properties=[seen.append], examples=40, seed=seed)
        return seen

    assert states(1) == states(1) != states(2)


def test_options_under_which_a_game_cannot_load_are_passed_over():
    text = "option size: 4\nboard { grid size x size }\npiece Man { move step: any -> empty }\nturn: step\n"
    game = rulelang.loads(
        f'rulelang 1\ngame "G"\nplayers A, B\n{text}setup A: Man a1\nsetup B: Man d4\nlose "stuck" when stuck',
        engine="interpreter",
    )
    sizes = set()
    check_properties(game, properties=[lambda state: sizes.add(state.game.options["size"])], examples=8)
    assert sizes <= {4, 5}


def test_the_command_fails_a_game_that_is_not_symmetric_as_declared(tmp_path, capsys):
    (rules := tmp_path / "north.rules").write_text(
        f'rulelang 1\ngame "N" extends "felli"\n{UNFAIR["both go north"][1]}'
    )
    fixed = [f"-o{name}={value}" for name, value in rulelang.load("felli").options.items()]
    assert main(["test", str(rules), "--examples", "10", *fixed]) == 0
    assert main(["test", str(rules), "--examples", "10", "--symmetric", *fixed]) == 1
    assert "with the colours swapped" in capsys.readouterr().out


@pytest.mark.slow
def test_without_the_extra_diff_works_and_properties_say_what_to_install():
    script = (
        "import sys; sys.modules['hypothesis'] = sys.modules['pytest'] = None\n"
        "from rulelang.cli import main\n"
        "from rulelang.testing import properties, scenarios\n"
        "print(main(['diff', 'felli', '--other', 'men=forward', '--engine', 'interpreter']), main(['test', 'felli']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("1 2\n")
    assert 'pip install ".[testing]"' in done.stderr
    assert "Traceback" not in done.stderr


def test_the_engines_are_not_compared_on_rules_too_large_to_compile(monkeypatch):
    monkeypatch.setattr("rulelang.limits.NATIVE_SIZE", 50)
    game = rulelang.loads('rulelang 1\ngame "Too large" extends "mu_torere"\ndraw "long" when moves >= 77')
    [result] = check_properties(game, properties=[properties.engines_agree], examples=4)
    assert (result.passed, result.skipped) == (True, "the native engine cannot compile these rules")
