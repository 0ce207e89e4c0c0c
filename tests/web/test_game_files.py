"""Opening and downloading published games in the workbench."""

import base64

import pytest

import rulelang
from rulelang import limits
from rulelang.records.record import Record
from rulelang.web.commands import execute
from rulelang.web.game_files import write_published
from rulelang.web.workbench import Workbench

GAMES = """\
[White "<b>São</b>"]
[Black "Player"]
[Result "1-0"]
1. 11-15 24-20 1-0
[Event "Second"]
1. 9-13 9-14
[GameType "26"]
1. c3-d4
[FEN "B:WK32:BK1"]
1. 1-5 32-28 2. 5-1 28-32 3. 1-5 32-28 4. 5-1 28-32 5. 1-6 *
""".encode("latin-1")


def open_file(game, data, name="games.pdn"):
    workbench = Workbench(Record(rulelang.load(game, engine="interpreter").start()).transcribe())
    execute(workbench, {"do": "open", "name": name, "base64": base64.b64encode(data).decode()})
    return workbench


def test_each_game_of_a_file_can_be_chosen():
    workbench = open_file("felli", GAMES)
    assert workbench.upload.labels[:3] == ["<b>São</b> - Player, 1-0", "Second", "c3-d4"]
    assert workbench.file.game.title == "English draughts" and "now those of English" in workbench.notice
    assert '[Result "1-0"]\n[GameType "21"]\n\n1. 11-15 24-20 1-0' in write_published(workbench.undo_stack)
    execute(workbench, {"do": "open", "number": 2})
    assert len(workbench.undo_stack.moves) == 1 and "move 1 by White, `9-14`" in workbench.failure
    execute(workbench, {"do": "open", "number": 3})
    assert "no bundled game has the GameType" in workbench.failure and workbench.upload
    execute(workbench, {"do": "new"})
    assert workbench.upload is None


def test_a_game_that_plays_on_can_be_stepped_through():
    workbench = open_file("english", GAMES)
    execute(workbench, {"do": "open", "number": 4})
    stack = workbench.undo_stack
    assert (stack.cursor, stack.ending, workbench.complaint) == (9, None, "")
    execute(workbench, {"do": "review", "on": True})
    assert [choice.place for choice in workbench.follow_appraiser().choices] == [0, 1, 2, 3, 4, 5, 6, 7, 9]
    execute(workbench, {"do": "undo"})
    assert stack.ending == "Draw: repetition"
    execute(workbench, {"do": "redo"})
    execute(workbench, {"do": "move", "text": "32-27"})
    assert len(stack.moves) == 10 and "plays_on" in stack.transcribe().dump()


def test_a_variant_that_is_being_edited_stays_in_play(tmp_path):
    (path := tmp_path / "mine.rules").write_text('rulelang 1\ngame "Mine" extends "english"\n')
    (named := tmp_path / "named.rules").write_text(path.read_text() + 'notation { tag: "23" }\n')
    assert open_file(named, b'[GameType "23"] 1. 11-15').undo_stack.moves == ["f6-e5"]
    for data in GAMES, b'[RuleFile "elsewhere.rules"]\n1. 11-15 24-20':
        workbench = open_file(path, data)
        assert (workbench.file.game.title, len(workbench.undo_stack.moves), workbench.failure) == ("Mine", 2, "")


def test_only_the_first_games_of_a_large_file_are_listed(monkeypatch):
    monkeypatch.setattr(limits, "LISTED_GAMES", 2)
    workbench = open_file("english", GAMES)
    assert len(workbench.upload.labels) == 2 and "only its first games" in workbench.notice


def test_in_a_browser(workbench, tmp_path):
    expect = pytest.importorskip("playwright.sync_api").expect
    (tmp_path / "games.pdn").write_bytes(GAMES)
    tab = workbench("felli")
    expect(tab["#publish"]).to_be_hidden()
    tab["#record"].set_input_files(tmp_path / "games.pdn")
    expect(tab["#moves button"]).to_have_text(["f6-e5", "g3-h4"])
    expect(tab["#upload-games option"].first).to_have_text("1. <b>São</b> - Player, 1-0")
    with tab.page.expect_download() as download:
        tab.press("Download as PDN")
    assert download.value.suggested_filename == "english-draughts-game.pdn"
    assert next(rulelang.read_games(download.value.path())).tags["White"] == "<b>São</b>"
    tab["#upload-games"].select_option("2")
    expect(tab["#moves button"]).to_have_text(["b6-a5"])
