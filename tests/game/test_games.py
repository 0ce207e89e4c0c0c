import copy
import pickle
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import rulelang

VARIANT = 'rulelang 1\ngame "Mine" extends "felli"\n'


def test_the_public_names_are_these():
    assert sorted(rulelang.__all__) == sorted([
        "load", "loads", "playouts", "save_record", "load_record", "read_games", "write_games", "PublishedGame",
        "Game", "State", "Move", "Piece", "Outcome", "Explanation", "Reason",
        "RulelangError", "RulesError", "OptionError", "PositionError", "MoveError", "UnreadableMoveError",
        "IllegalMoveError", "AmbiguousMoveError", "ScenarioError", "RecordError", "LimitError", "EngineError",
        "UsageError", "RulelangWarning",
    ])  # fmt: skip
    assert all(getattr(rulelang, name).__doc__ and name in dir(rulelang) for name in rulelang.__all__)
    assert not hasattr(rulelang, "lode")


def test_the_manual_has_every_public_name():
    manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    classes = rulelang.Game, rulelang.State, rulelang.Move, rulelang.Outcome, rulelang.Piece
    members = [f".{name}" for kind in classes for name in vars(kind) if not name.startswith("_")]
    assert [name for name in (*rulelang.__all__, *members) if name not in manual] == []


def test_importing_and_a_short_question_load_nothing_heavy():
    code = "import sys, rulelang; rulelang.load('felli').start().legal_moves(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"llvmlite", "starlette", "uvicorn", "hypothesis", "typer", "rich", "yaml"} & set(loaded)


def test_a_game_describes_itself():
    game = rulelang.load("felli", options={"capture": "huff"})
    assert (game.title, game.players, game.kinds) == ("Felli", ("White", "Black"), ("Man", "Dama"))
    assert (game.options["capture"], game.options["repetitions"]) == ("huff", 3)
    assert game.choices["men"] == ("any", "forward")
    assert repr(game) == "<Game 'Felli' capture=huff>"


def test_the_board_is_a_frozen_graph_of_site_names():
    board = rulelang.load("felli").board
    assert isinstance(board, nx.MultiDiGraph)
    assert (len(board), board.number_of_edges()) == (13, 40)
    assert set(board["a1"]) == {"b2", "c1"}
    with pytest.raises(nx.NetworkXError):
        board.add_node("z9")


@pytest.mark.parametrize("name", ["doushouqi", "DouShouQi", "dou-shou-qi", "Dou Shou Qi", "dou_shou_qi"])
def test_a_name_may_be_spelt_loosely(name):
    assert rulelang.load(name) == rulelang.load("doushouqi")


def test_a_bare_word_is_never_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "felli", "felli.rules":
        Path(name).write_text(VARIANT)
    titles = [rulelang.load(game).title for game in ("felli", "./felli", "felli.rules", Path("felli"))]
    assert titles == ["Felli", "Mine", "Mine", "Mine"]


def test_games_are_equal_by_rules_and_options_whatever_the_engine():
    game = rulelang.load("felli")
    same = [rulelang.load("felli", {"capture": "forced", "repetitions": "3"}, engine="interpreter")]
    same += [pickle.loads(pickle.dumps(game)), copy.deepcopy(game), game.with_options({})]
    assert {game, *same} == {game}
    assert game not in (game.with_options({"capture": "huff"}), rulelang.loads(VARIANT), "felli")


def test_a_game_cannot_be_changed():
    game = rulelang.load("felli")
    with pytest.raises(AttributeError):
        game.title = "Other"
    with pytest.raises(TypeError):
        game.options["capture"] = "huff"


def test_a_pickled_game_outlives_its_file(tmp_path):
    (file := tmp_path / "mine.rules").write_text(VARIANT)
    pickled = pickle.dumps(rulelang.load(file))
    file.unlink()
    assert pickle.loads(pickled).start().perft(5) == 23


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: rulelang.load("feli"), rulelang.RulesError, "did you mean `felli`"),
        (lambda: rulelang.load("nothing.rules"), rulelang.RulesError, "no such file"),
        (lambda: rulelang.load("a\0.rules"), rulelang.RulesError, "cannot read"),
        (lambda: rulelang.load(None), rulelang.UsageError, "NoneType"),
        (lambda: rulelang.loads(b"rulelang 1"), rulelang.UsageError, "bytes"),
        (lambda: rulelang.loads(""), rulelang.RulesError, "<text>:1:1"),
        (lambda: rulelang.load("felli", engine="fast"), rulelang.UsageError, "interpreter"),
        (lambda: rulelang.load("felli", ["capture"]), rulelang.UsageError, "mapping"),
        (lambda: rulelang.load("felli").with_options(["capture"]), rulelang.UsageError, "mapping"),
        (lambda: rulelang.load("felli", {"captrue": "huff"}), rulelang.OptionError, "`capture`"),
        (lambda: rulelang.load("felli", {"capture": "may"}), rulelang.OptionError, "`forced`, `huff` or `optional`"),
        (lambda: rulelang.load("felli", {"capture": ["huff"]}), rulelang.OptionError, "`forced`"),
        (lambda: rulelang.load("felli", {"repetitions": -1}), rulelang.OptionError, "from 0 to 65535"),
        (lambda: rulelang.load("felli", {"repetitions": True}), rulelang.OptionError, "whole number"),
        (lambda: rulelang.load("felli", {"repetitions": 2.5}), rulelang.OptionError, "whole number"),
        (lambda: rulelang.playouts(rulelang.load("felli").start()), rulelang.UsageError, "how many"),
        (lambda: rulelang.playouts(rulelang.load("felli"), 1), rulelang.UsageError, "state"),
        (lambda: rulelang.playouts(rulelang.load("felli").start(), seconds=0), rulelang.UsageError, "above 0"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(call, error, words):
    with pytest.raises(error) as caught:
        call()
    assert words in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_an_option_may_be_changed_in_any_letter_case():
    assert rulelang.load("felli").with_options({"Capture": "HUFF"}).options["capture"] == "huff"


def test_a_doubt_about_a_file_is_a_warning():
    with pytest.warns(rulelang.RulelangWarning, match="unused_thing"):
        rulelang.loads(VARIANT + "let unused_thing: 3\n")


@pytest.mark.parametrize("engine", ["interpreter", "auto"])
def test_playouts_repeat_with_their_seed(engine):
    start = rulelang.load("felli", engine=engine).start()
    first, second = (rulelang.playouts(start, 10, seed=5) for _ in range(2))
    assert (first.plies, first.wins, first.draws) == (second.plies, second.wins, second.draws)
    assert sum(first.wins.values()) + first.draws == first.games == 10
