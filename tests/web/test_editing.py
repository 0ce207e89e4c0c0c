"""The editor's commands and questions, without a browser."""

import os
from pathlib import Path

import pytest

import rulelang
from rulelang.check import bundled_games
from rulelang.records.record import Record
from rulelang.web.assistance import Assistant
from rulelang.web.checks import work
from rulelang.web.commands import execute
from rulelang.web.editing import describe_files, describe_games
from rulelang.web.page import describe_workbench
from rulelang.web.workbench import Workbench

MINE = 'rulelang 1\ngame "Mine" extends "felli"\n'
FORWARD = MINE + "piece Man { replace move step: forward -> empty }\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.rules").write_text(MINE)


def open_bench(game="mine.rules", moves=""):
    state = rulelang.load(game, engine="interpreter").start()
    for move in moves.split():
        state = state.play(move)
    return Workbench(Record(state).transcribe())


def do(bench, name, /, tab=0, **more):
    file = describe_files(bench)[tab]
    execute(bench, {"do": name, "file": file["path"], "base": file["base"] or "", **more})
    return describe_workbench(bench)


def test_the_board_follows_each_valid_edit_and_the_file_waits_for_a_save():
    bench = open_bench(moves="c2-c3")
    view = do(bench, "write", text=MINE + 'draw "early" when moves >= 1\n')
    assert (view["status"], view["files"][0]["is_changed"]) == ("Draw: early", True)
    view = do(bench, "write", text=MINE + 'draw "early" when mves >= 1\n')
    assert (view["status"], view["diagnostics"][0]["line"]) == ("Draw: early", 3)
    assert Path("mine.rules").read_text() == MINE
    assert not do(bench, "save-rules")["files"][0]["is_changed"]
    assert "mves" in Path("mine.rules").read_text()
    assert os.listdir() == ["mine.rules"]


def test_saving_keeps_the_files_line_ends_and_its_accents():
    Path("mine.rules").write_bytes(f"{MINE}# peça\n".replace("\n", "\r\n").encode("cp1252"))
    bench = open_bench()
    (own, _) = describe_files(bench, with_texts=True)
    do(bench, "write", text=own["text"] + "# 😀\n")
    do(bench, "save-rules")
    assert Path("mine.rules").read_bytes() == f"{MINE}# peça\n# 😀\n".replace("\n", "\r\n").encode()


def test_a_change_on_disk_is_followed_unless_there_is_unsaved_text():
    bench = open_bench()
    Path("mine.rules").write_text(FORWARD)
    assert bench.reload()
    assert describe_files(bench, with_texts=True)[0]["text"] == FORWARD
    do(bench, "write", text=FORWARD + "# ours\n")
    Path("mine.rules").write_text(FORWARD + "# theirs\n")
    view = do(bench, "save-rules")
    assert "changed on disk" in view["complaint"]
    assert (
        describe_files(bench, with_texts=True)[0]["on_disk"] == Path("mine.rules").read_text() == FORWARD + "# theirs\n"
    )
    seen = view["files"][0]["conflict"]
    Path("mine.rules").write_text(FORWARD + "# theirs again\n")
    view = do(bench, "save-rules", over=seen)
    assert "changed on disk" in view["complaint"]
    do(bench, "save-rules", over=view["files"][0]["conflict"])
    assert Path("mine.rules").read_text() == FORWARD + "# ours\n"


def test_text_that_was_typed_on_an_earlier_version_does_not_overwrite_the_later():
    bench = open_bench()
    earlier = describe_files(bench)[0]["base"]
    Path("mine.rules").write_text(FORWARD)
    bench.reload()
    assert do(bench, "write", text=MINE + "# ours\n", base=earlier)["files"][0]["conflict"]
    assert not do(bench, "revert-rules")["files"][0]["is_changed"]
    assert describe_files(bench, with_texts=True)[0]["text"] == FORWARD


def test_a_file_that_was_deleted_meanwhile_is_saved_again():
    bench = open_bench()
    do(bench, "write", text=FORWARD)
    Path("mine.rules").unlink()
    assert do(bench, "save-rules")["fault"] is None
    assert Path("mine.rules").read_text() == FORWARD


def test_unsaved_text_outlives_the_workbench_until_it_is_saved_or_given_up():
    do(open_bench(), "write", text=FORWARD)
    bench = open_bench()
    assert describe_files(bench, with_texts=True)[0]["text"] == FORWARD
    assert bench.file.game == rulelang.loads(FORWARD)
    do(bench, "revert-rules")
    assert not describe_files(open_bench())[0]["is_changed"]


@pytest.mark.parametrize("how", ["as the game", "as a base", "through a link"])
def test_a_bundled_game_is_never_written(how):
    felli = bundled_games()["felli"]
    before = felli.read_bytes()
    Path("link.rules").symlink_to(felli)
    bench = open_bench({"as the game": "felli", "as a base": "mine.rules", "through a link": "link.rules"}[how])
    for command in "write", "save-rules":
        assert "cannot be changed here" in do(bench, command, tab=-1, text="# gone")["complaint"]
    assert felli.read_bytes() == before


def test_typed_text_reaches_no_other_file():
    Path("other.rules").write_text(MINE)
    Path("secret.txt").write_text("open sesame")
    bench = open_bench()
    view = do(bench, "write", text='rulelang 1\ngame "Mine" extends "./secret.txt"\n')
    assert "sesame" not in str([view, describe_files(bench, with_texts=True)])
    view = do(bench, "write", text='rulelang 1\ngame "Mine" extends "other.rules"\n')
    assert [file["is_writable"] for file in view["files"]] == [True, False, False]
    assert "cannot be changed here" in do(bench, "write", tab=1, text="# gone")["complaint"]
    for name in "secret.txt", "../mine.rules":
        execute(bench, {"do": "open-rules", "name": name})
        assert "no such command" in bench.failure


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [("Dama rápida", "dama-rápida.rules", "Dama Rápida"), ('../up" extends "x', "up-extends-x.rules", "Up Extends X")],
)
def test_a_new_variant_is_a_file_in_this_folder(name, file, title):
    bench = open_bench("felli")
    view = do(bench, "variant", base="hex", name=name)
    assert (view["title"], view["files"][0]["is_writable"], view["fault"]) == (title, True, None)
    assert sorted(os.listdir()) == sorted([file, "mine.rules"]) == describe_games()["files"]
    assert "exists already" in do(bench, "variant", base="felli", name=name)["complaint"]
    assert rulelang.load(file).players == rulelang.load("hex").players


def test_a_broken_file_can_be_opened_and_mended():
    Path("mine.rules").write_text(MINE + "turn: stpe\n")
    bench = open_bench("hex")
    view = do(bench, "open-rules", name="mine.rules")
    assert ([file["name"] for file in view["files"]], view["title"]) == (["mine.rules", "felli.rules"], "Hex")
    assert bench.file.has_stand_in
    view = do(bench, "write", text=MINE + "turn: step\n")
    assert (view["title"], view["fault"]) == ("Mine", None)


def test_a_file_whose_unsaved_text_is_broken_opens_as_it_was_saved():
    do(open_bench(), "write", text=MINE + "turn: stpe\n")
    bench = open_bench("hex")
    view = do(bench, "open-rules", name="mine.rules")
    assert (view["title"], view["diagnostics"][0]["line"], bench.file.has_stand_in) == ("Mine", 3, False)
    assert do(bench, "revert-rules")["fault"] is None


def ask(bench, question, marked):
    """`¦` marks the cursor. The page counts an emoji as two."""
    before, _, after = marked.partition("¦")
    offset = len(before.encode("utf-16-le")) // 2
    asked = {"file": "mine.rules", "text": before + after, "ask": question, "offset": offset}
    return Assistant().prepare(bench)(asked)


def test_a_fix_has_the_pages_offsets_after_an_emoji():
    text = MINE + "# 😀😀\nturn: stpe\n"
    (problem,) = ask(open_bench(), "errors", text)
    (change,) = problem["fixes"][0]["changes"]
    assert (text.encode("utf-16-le")[2 * change["from"] : 2 * change["to"]].decode("utf-16-le"), change["insert"]) == (
        "stpe",
        "step",
    )


def test_the_cursor_shows_a_regions_sites_and_where_a_move_leads():
    text = MINE + "# 😀\nlet home: a1 c1 for White, a5 for Black\nturn: capture else step\n"
    bench = open_bench()
    do(bench, "write", text=text)
    region = ask(bench, "sites", text.replace("home", "ho¦me"))
    assert (region["sites"], region["others"]) == (["a1", "c1"], ["a5"])
    move = ask(bench, "sites", text.replace("step", "st¦ep"))
    assert (move["sites"], move["others"]) == (["c3"], ["b2", "c2", "d2"])
    assert ask(bench, "sites", text.replace("capture", "cap¦ture"))["sites"] == []


def check(bench, sort):
    """Run a check in this process."""
    view = do(bench, "check", sort=sort)
    shown = bench.check
    shown.progress.findings += work.CHECKS[sort](shown.game, shown.earlier)
    return view["check"]["heading"], shown.progress.findings


def test_a_failed_scenario_is_run_on_the_unsaved_text_and_shown():
    Path("mine.yaml").write_text(
        "- {game: mine.rules, name: back, position: White to move; White Man c3; Black Man a5, legal: [c3-c2]}"
    )
    bench = open_bench()
    do(bench, "write", text=FORWARD)
    _, findings = check(bench, "test")
    assert [finding.text for finding in findings[-2:]] == ["back: failed", "mine.yaml: 0 passed, 1 failed"]
    assert do(bench, "finding", place=len(findings) - 2)["position"] == "White to move; White Man c3; Black Man a5"


def test_what_has_changed_is_judged_against_the_last_version_that_differs():
    bench = open_bench()
    do(bench, "write", text=FORWARD)
    heading, findings = check(bench, "diff")
    assert heading == "What has changed since the last save"
    assert findings[0].text.startswith("No longer legal in this position: ")
    assert (findings[1].file, findings[1].line) == ("mine.rules", 3)
    assert do(bench, "finding", place=0)["position"] == findings[0].game.start
    do(bench, "save-rules")
    assert do(bench, "check", sort="diff")["check"]["heading"] == "What has changed since it was opened"
    assert do(open_bench(), "check", sort="diff")["check"]["heading"] == "What differs from felli.rules"
    assert "nothing to compare" in do(open_bench("felli"), "check", sort="diff")["complaint"]
    assert do(bench, "write", text=MINE)["check"]["is_stale"]
