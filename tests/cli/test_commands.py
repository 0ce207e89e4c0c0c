import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rulelang
from rulelang.check import bundled_games
from rulelang.cli.commands import NAMES

CHAIN = "White to move; White Man a1; Black Man b2 d4 a5"


def test_help_lists_every_command_and_the_manual_has_every_flag(cli):
    manual = "".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    listing = cli()
    assert listing.status == 0
    for name in NAMES:
        assert re.search(rf"^\W+{name} ", listing.out, re.MULTILINE)
        assert [flag for flag in re.findall(r"--[a-z][a-z-]+", cli(name, "-h").out) if flag not in manual] == []


def test_the_manual_says_exactly_which_commands_take_each_shared_option(cli):
    manual = (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| [^|]*`(--[a-z]+)[^|]*\|[^|]*\| (all but )?([^|]*) \|$", manual)
    helps = {name: cli(name, "-h").out for name in NAMES}
    assert len(rows) == 7
    for flag, all_but, names in rows:
        takers = {name for name in NAMES if re.search(rf"(?m)^  (-\w, )?{flag} ", helps[name])}
        assert set(re.findall(r"\w+", names)) == (set(NAMES) - takers if all_but else takers), flag


def test_games_lists_titles_and_options(cli):
    assert re.search(r"felli +Felli\n(.*\n)* +capture +forced, huff, optional\n", cli("games").out)
    games = {game["name"]: game for game in json.loads(cli("games", "--json").out)["games"]}
    assert list(games) == list(bundled_games())
    assert games["suradama"]["options"]["first"] == {"default": "White", "values": ["White", "Black"], "random": True}


def test_moves_lists_one_move_a_line(cli):
    assert cli("moves", "Felli") == (0, "b2-c3\nc2-c3\nd2-c3\n", "")
    answer = cli("moves", "felli", "-o", "chain = optional", "--position", CHAIN, "--json")
    assert json.loads(answer.out)["moves"] == ["a1xc3", "a1xc3xe5"]


def test_a_history_that_forbids_every_move_is_named(cli, tmp_path):
    path = tmp_path / "opening.rules"
    path.write_text('rulelang 1\ngame "Opening" extends "felli"\nforbid "too soon" when moves = 1 and taken > 0\n')
    status, out, err = cli("moves", str(path), "--position", CHAIN)
    assert (status, out) == (0, "")
    assert 'every move is forbidden ("too soon")' in err
    assert "starts with no history" in err


def test_a_finished_game_has_no_moves(cli):
    status, out, err = cli(
        "moves", "felli", "--position", "White to move; White Man c2; Black Man c3", "--play", "c2c4"
    )
    assert (status, out) == (0, "")
    assert "White wins" in err


@pytest.mark.parametrize("engine", ["auto", "interpreter", "native"])
def test_perft_prints_the_count(cli, engine):
    assert cli("perft", "felli", 7, "--engine", engine) == (0, "158\n", "")


def test_divided_counts_add_up_even_when_a_history_ending_holds(cli):
    arguments = "perft", "felli", 4, "-o", "quiet_moves=1", "--play", "c2-c3", "--json"
    whole, divided = json.loads(cli(*arguments).out), json.loads(cli(*arguments, "--divide").out)
    assert whole["nodes"] == divided["nodes"] == sum(divided["divide"].values()) > 0
    assert cli("perft", "felli", 4, "--divide").out.split() == ["b2-c3", "2", "c2-c3", "3", "d2-c3", "2", "total", "7"]


def test_show_draws_text_or_a_picture(cli):
    assert cli("show", "felli", "--position", CHAIN).out.endswith("White to move; White Man a1; Black Man a5 b2 d4\n")
    assert cli("show", "felli", "--play", "c2-c3", "--out", "board.svg") == (0, "", "")
    assert ElementTree.parse("board.svg").getroot().tag.endswith("svg")
    assert json.loads(cli("show", "felli", "--json").out)["pieces"]["a1"] == {"owner": "White", "kind": "Man"}


def test_show_uses_the_games_words_in_a_language(cli):
    rules = 'rulelang 1; game "Mine" extends "felli"; words pt { game "Meu"; White "Brancas"; Man "peca" }'
    Path("mine.rules").write_text(rules, encoding="utf-8")
    shown = cli("show", "mine.rules", "--lang", "pt-BR").out
    assert "Brancas: M peca" in shown and "White to move; White Man" in shown
    won = cli("show", "mine.rules", "--lang", "pt", "--position", "Black to move; White Man c3").out
    assert won.endswith("Brancas wins: captura total\n")
    assert cli("show", "mine.rules", "--lang", "pt", "--out", "board.svg") == (0, "", "")
    assert ElementTree.parse("board.svg").getroot()[0].text == "Meu"
    assert "`Portuguese` is not a language tag" in cli("show", "mine.rules", "--lang", "Portuguese").err


def test_bench_counts_the_losses_of_a_lone_player(cli):
    arguments = "bench", "solitaire", "--games", 2, "--seed", 1, "--engine", "interpreter"
    assert json.loads(cli(*arguments, "--json").out)["losses"] == 2
    assert "won 0, 2 lost, 0 drawn" in cli(*arguments).out


def test_bench_repeats_with_its_seed(cli):
    first, second = (json.loads(cli("bench", "felli", "--games", 5, "--seed", 3, "--json").out) for _ in range(2))
    assert first["playouts"] == 5
    assert first["plies"] == second["plies"] > 5
    assert "plies/s" in cli("bench", "felli", "--seconds", 0.05).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mvoes"], "did you mean `moves`"),
        (["moves"], "GAME"),
        (["moves", "feli"], "did you mean `felli`"),
        (["moves", "felli", "--jsno"], "--json"),
        (["moves", "felli", "-o", "capture"], "NAME=VALUE"),
        (["moves", "felli", "-o", "capture=may"], "`forced`, `huff` or `optional`"),
        (["moves", "felli", "-o", "men=any", "-o", "men=forward"], "two values"),
        (["moves", "felli", "--position", "White to move; White Man a2"], "<position>:1:26: error"),
        (["moves", "felli", "--position", ""], "who is to move"),
        (["moves", "felli", "--play", "c2-c3", "--play", "c2-c3"], "move 2"),
        (["moves", "felli", "--play", "c2-c3 c4xc2"], "`--play c2-c3 --play c4xc2`"),
        (["show", "felli", "--play", "c2-c3,c4xc2"], "`--play c2-c3 --play c4xc2`"),
        (["moves", "morris", "--play", "a1 a4"], "`--play a1 --play a4`"),
        (["moves", "felli", "--engine", "fast"], "interpreter"),
        (["perft", "felli", "two"], "DEPTH"),
        (["perft", "felli", "0", "--divide"], "at least 1"),
        (["show", "felli", "--out", "felli.rules"], ".svg"),
        (["show", "felli", "--out", "nowhere/a.svg"], "no such folder"),
        (["bench", "felli", "--seconds", "nan"], "above 0"),
        (["bench", "felli", "--position", "White to move"], "over"),
        (["play"], "which GAME"),
        (["play", "felli", "--player", "Red=human"], "`White` and `Black`"),
        (["play", "felli", "--player", "Black=mtcs"], "mcts"),
        (["play", "felli", "--save", "nowhere/game.yaml"], "no such folder"),
        (["play", "felli", "--player", "human", "--player", "mcts"], "name the sides"),
        (["new", "mine.rules", "-o", "size=3"], "--from"),
        (["replay", "lost.yaml"], "no such file"),
        (["new", "mine.rules", "--from", "feli"], "did you mean `felli`"),
    ],
)
def test_bad_input_gives_status_2_and_its_cause(cli, arguments, words):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert words in err
    assert list(Path().iterdir()) == []


QUICK_BASES = ("felli", "hex", "kalah", "ludo", "pig", "solitaire")


@pytest.mark.parametrize(
    "base", [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK_BASES)) for name in bundled_games()]
)
def test_a_new_variant_loads_and_so_does_each_of_its_examples(cli, base):
    assert (
        cli(
            "new",
            "my variants/first-try",
            "--from",
            base,
        ).status
        == 0
    )
    assert cli("test", "my variants") == (0, "1 passed, 0 failed\n", "")
    text = Path("my variants/first-try.rules").read_text(encoding="utf-8")
    examples = re.findall(r"(?m)^#   (.*)", text.partition("What the base declares")[0])
    assert len(examples) >= 3
    assert rulelang.loads("\n".join([text, *examples])).title == "First Try"


@pytest.mark.parametrize("name", ["fresh", "my games/#1 it's"])
def test_a_new_game_without_a_base_is_whole_and_passes_its_scenarios(cli, name):
    assert cli("new", name).status == 0
    assert "extends" not in Path(f"{name}.rules").read_text(encoding="utf-8")
    assert cli("check", f"{name}.rules").status == 0
    assert cli("test", f"{name}.yaml") == (0, "3 passed, 0 failed\n", "")


def test_the_scenarios_beside_a_rule_file_are_run_once(cli):
    cli("new", "mine")
    quick = "--examples", 1, "--engine", "interpreter"
    Path("mine.yaml").write_text("- {game: mine.rules, name: wrong, moves: []}")
    status, out, _ = cli("test", "mine.rules", *quick)
    assert (status, out.count("FAILED")) == (1, 1)
    assert "mine.yaml lies beside mine.rules" in out
    for paths in ["mine.rules", "./mine.yaml"], [".", "mine.rules", "--coverage"]:
        assert json.loads(cli("test", *paths, *quick, "--json").out)["failed"] == 1
    Path("mine.yaml").unlink()
    rulelang.save_record(rulelang.load("mine.rules").start(), "mine.yaml")
    status, out, err = cli("test", "mine.rules", *quick)
    assert (status, err, "mine.yaml" in out) == (0, "", False)


def test_one_player_may_take_each_side_that_is_not_named(cli):
    assert "White: human, Black: human" in cli("play", "felli", "--player", "human").out
    ending = "--position", "White to move; White Man c2; Black Man c3"
    out = cli("play", "felli", *ending, "--player", "black=random", "--player", "perfect").out
    assert "White: perfect, Black: random" in out and "White wins" in out


def test_a_new_variant_takes_the_options_given_as_its_defaults(cli):
    cli("new", "mine", "--from", "felli", "-o", "capture=optional", "-o", "repetitions=5")
    assert (
        rulelang.load("mine.rules").options == rulelang.load("felli", {"capture": "optional", "repetitions": 5}).options
    )
    assert cli("test", "mine.yaml") == (0, "1 passed, 0 failed\n", "")


def test_a_new_variant_finds_a_base_in_another_folder(cli):
    cli("new", "one/base.rules", "--from", "felli")
    cli("new", "two/next.rules", "--from", "one/base.rules")
    assert 'extends "../one/base.rules"' in Path("two/next.rules").read_text()
    assert cli("test", ".").out == "2 passed, 0 failed\n"


@pytest.mark.parametrize("taken", ["mine.rules", "mine.yaml"])
def test_new_never_overwrites(cli, taken):
    Path(taken).write_text("precious")
    assert cli("new", "mine.rules", "--from", "felli").status == 2
    assert {path.name: path.read_text() for path in Path().iterdir()} == {taken: "precious"}


def test_a_wrong_expectation_gives_status_1_and_the_difference(cli):
    Path("a.yaml").write_text("- {game: felli, perft: [3]}\n- {game: felli, name: wrong, moves: [c2-c3, a1-c3]}\n")
    status, out, _ = cli("test", "a.yaml")
    assert status == 1
    assert out.splitlines() == [
        "FAILED wrong",
        "a.yaml:2:37: moves: the legal moves differ",
        "  expected, but not legal: a1-c3",
        "  legal, but not expected: b2-c3, d2-c3",
        "",
        "1 passed, 1 failed",
    ]
    report = json.loads(cli("test", "a.yaml", "--json").out)
    assert (report["passed"], report["failed"], report["failures"][0]["line"]) == (1, 1, 2)


def test_a_file_that_cannot_be_read_gives_status_2_and_the_others_still_run(cli):
    Path("a.yaml").write_text("- {game: felli, pertf: [3]}\n")
    Path("b.yml").write_text("- {game: felli, perft: [3, 3, 3, 1000000]}\n")
    rulelang.save_record(rulelang.load("felli").start(), "a saved game.yaml")
    status, out, err = cli("test", ".", "--perft-limit", 100)
    assert (status, out) == (2, "1 passed, 0 failed, 1 could not be run\n")
    assert "a.yaml:1:17: error" in err


def test_a_folder_without_scenarios_does_not_pass(cli):
    assert cli("test", ".").status == 2
    rulelang.save_record(rulelang.load("felli").start(), "game.yaml")
    assert cli("test", ".").status == 2


def test_a_rule_file_is_tested_by_properties(cli):
    Path("odd.rules").write_text('rulelang 1\ngame "Odd" extends "felli"\nwin "home" for White when own in c3\n')
    arguments = "test", "odd.rules", "--examples", 8, "--json", "-o", "capture=forced", "-o", "chain=single"
    arguments += "-o", "men=any", "-o", "repetitions=3", "-o", "quiet_moves=100"
    assert json.loads(cli(*arguments).out)["passed"] >= 7
    status, out, _ = cli(*arguments, "--symmetric")
    assert (status, [failure["name"] for failure in json.loads(out)["failures"]]) == (1, ["moves_mirror"])
