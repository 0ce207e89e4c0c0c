"""The workbench, driven through a real browser."""

import pytest

import rulelang
from rulelang import check
from rulelang.testing import scenarios
from tests.web.conftest import serving

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

FELLI = check.bundled_games()["felli"].read_text(encoding="utf-8")
PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True}


def test_a_whole_game_of_felli_with_a_huff(workbench):
    tab = workbench("felli", {"capture": "huff"})
    game = ["c2-c3", "c4xc2", "b2-c3", "xc1", "c2xc4", "a1-b2", "b4-c3", "e1-c1", "c3xa1xe1xc3"]
    for move in game:
        if move.startswith("x"):
            assert move[1:] in tab.lit("take")
        tab.click(move.replace("x", " ").replace("-", " "))
    assert tab.moves == game
    expect(tab["#status"]).to_have_text("Black wins: captured all")


def test_a_loop_capture_is_drawn_round_its_loop(workbench):
    tab = workbench("suradama", position="White to move; White Man b1; Black Man a2 h8")
    assert tab.lit("pick") == ["b1"]
    tab.click("b1")
    assert tab.lit("jump") == ["a2"]
    tab.click("a2")
    assert (tab.moves, tab.pieces) == (["b1xa2"], ["Black Man h8", "White Man a2"])
    route, (x, y) = tab[".route"].last.bounding_box(), tab.centre("a1")
    assert route["x"] < x and route["y"] + route["height"] > y


def test_a_lion_is_dragged_across_a_lake(workbench):
    tab = workbench("doushouqi", position="White to move; White Lion b3; Black Cat b7; Black Rat g9")
    tab.drag("b3", "b7")
    assert (tab.moves, tab.pieces) == (["b3xb7"], ["Black Rat g9", "White Lion b7"])


def test_a_promotion_is_chosen_on_the_board(workbench):
    tab = workbench("chess", position="White to move; White King e1; White Pawn b7; Black King h5")
    tab.click("b7 b8")
    assert tab["#chooser span"].all_text_contents() == ["Queen", "Bishop", "Knight", "Rook"]
    tab.press("Knight")
    assert tab.moves == ["b7-b8=Knight"]
    assert "White Knight b8" in tab.pieces


def test_a_chain_is_entered_hop_by_hop_and_may_be_ended(workbench):
    tab = workbench("felli", {"chain": "optional"}, position="White to move; White Man a1; Black Man b2 d4 a5")
    tab.click("a1 c3")
    assert (tab.moves, tab.lit("jump")) == ([], ["e5"])
    assert tab.pieces == ["Black Man a5", "Black Man d4", "White Man c3"]
    tab.press("End the move")
    assert tab.moves == ["a1xc3"]


def test_a_refused_move_shows_its_reason_and_its_line(workbench):
    position = "White to move; White Man a1 e1; Black Man b2 a5"
    tab = workbench("felli", position=position)
    tab.click("e1 d2")
    reason = rulelang.load("felli", engine="interpreter").position(position).why("e1-d2").reasons[0]
    expect(tab["#refusal"]).to_contain_text(reason.message.replace("`", ""))
    expect(tab["#source .refused"].first).to_be_in_viewport()
    assert "turn: capture else step" in tab["#source .refused"].all_text_contents()
    assert tab.moves == []


def test_a_live_edit_replays_the_game_and_a_broken_file_keeps_it(workbench, tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text(FELLI, encoding="utf-8")
    tab = workbench(file)
    tab.click("c2 c3 c4 c2")

    file.write_text(FELLI.replace("ways -> empty", "ways -> emty"), encoding="utf-8")
    expect(tab["#fault"]).to_contain_text("emty")
    expect(tab["#source .cm-lintRange-error"]).to_have_text("emty")
    assert tab.moves == ["c2-c3", "c4xc2"]

    draft = tmp_path / ".mine.swap"  # as an editor saves by renaming
    draft.write_text(FELLI.replace("capture else step", "step").replace('"Felli"', '"Peace"'), encoding="utf-8")
    draft.replace(file)
    expect(tab["#title"]).to_have_text("Peace")
    expect(tab["#complaint"]).to_contain_text("before move 2")
    expect(tab["#fault"]).to_have_count(0)
    assert tab.moves == ["c2-c3"]

    file.write_text(FELLI, encoding="utf-8")
    expect(tab["#moves button"]).to_have_text(["c2-c3", "c4xc2"])


def test_the_keyboard_plays_undoes_and_redoes_and_a_reload_loses_nothing(workbench):
    tab = workbench("felli")
    tab.spot("b2").focus()
    for key in "ArrowRight", "Enter", "ArrowUp", "Space", "m":
        tab.page.keyboard.press(key)
    tab.page.keyboard.type("C4C2\n")
    expect(tab["#moves button"]).to_have_text(["c2-c3", "c4xc2"])
    tab.spot("c3").press("u")
    tab.settle()
    tab.page.reload()
    expect(tab["#moves .current"]).to_have_text("c2-c3")
    tab.press("Redo")
    assert tab.moves == ["c2-c3", "c4xc2"]


def test_a_computer_answers_and_gives_a_hint(workbench):
    tab = workbench("felli")
    tab['select[name="seat 1"]'].select_option("random")
    tab.click("c2 c3")
    expect(tab["#moves button"]).to_have_text(["c2-c3", "c4xc2"])
    tab.press("Hint")
    expect(tab["#advice"]).to_contain_text("xc3")
    assert "c3" in tab.lit("hinted")
    tab.press("Undo")
    assert tab.moves == []


def test_a_position_is_set_up_under_an_option_and_saved_as_a_scenario(workbench, tmp_path):
    tab = workbench("felli")
    tab['select[name="capture"]'].select_option("optional")
    for button, sites in {"Set up": "", "Clear": "", "White Dama": "a1", "Black Man": "c3 a5", "Erase": "a5"}.items():
        tab.press(button)
        tab.click(sites)
    tab.press("Play from here")
    assert tab.pieces == ["Black Man c3", "White Dama a1"]
    tab.press("Save as scenario")
    tab["#scenario-name"].fill("a Dama may decline")
    with tab.page.expect_download() as download:
        tab.press("Download")
    download.value.save_as(tmp_path / "saved.yaml")
    (scenario,) = scenarios.read(tmp_path / "saved.yaml")
    assert (scenario.name, len(scenario.moves)) == ("a Dama may decline", 5)
    assert scenarios.run(scenario, engine="interpreter") == []


def test_a_saved_game_opens_again(workbench, tmp_path):
    tab = workbench("felli")
    tab.click("c2 c3")
    with tab.page.expect_download() as download:
        tab.press("Save")
    download.value.save_as(tmp_path / "game.yaml")
    tab.page.on("dialog", lambda question: question.accept())
    tab.press("New game")
    assert tab.moves == []
    tab["#record"].set_input_files(tmp_path / "game.yaml")
    expect(tab["#moves button"]).to_have_text(["c2-c3"])


def test_a_phone_shows_the_whole_board_and_plays_by_touch(workbench):
    tab = workbench("amazons", screen=PHONE)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    expect(tab["#board"]).to_be_in_viewport(ratio=1)
    for site in "d1", "d8", "g5":
        tab.spot(site).tap()
    expect(tab["#moves button"]).to_have_text(["d1-d8/g5"])


def test_a_pass_and_a_choice_between_look_alikes_are_buttons(workbench, tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text(
        'rulelang 1\ngame "Mine" extends "felli"\ncounter score\n'
        "turn: pass | (step then (set score to 1 | set score to 2))\n",
        encoding="utf-8",
    )
    tab = workbench(file)
    tab.press("Pass")
    tab.click("c4 c3")
    tab.press("c4-c3~2")
    assert tab.moves == ["pass", "c4-c3~2"]
    expect(tab["#board .legend"]).to_have_text("score: White 0, Black 2")


def test_a_games_own_words_stay_text(workbench, tmp_path):
    markup = "<script>document.title='ran'</script><img src=x>"
    file = tmp_path / "mine.rules"
    file.write_text(
        f'rulelang 1\ngame "{markup}" extends "felli"\nforbid "{markup}!" when mover in c3\n'
        f'draw "{markup}?" when no enemy Man\nlook {{ symbol Man "<script>" }}\n',
        encoding="utf-8",
    )
    tab = workbench(file, position="White to move; White Man c2; Black Man a5")
    tab.click("c2 c3")
    expect(tab["#title"]).to_have_text(markup)
    expect(tab["#refusal"]).to_contain_text(f"{markup}!")
    expect(tab["#source"]).to_contain_text(markup)
    expect(tab["#board .piece text"]).to_have_text(["<script>", "<script>"])
    tab.press("Set up")
    tab["#position"].fill("White to move; White Man c2; Black Dama a5")
    tab.press("Play from here")
    expect(tab["#status"]).to_have_text(f"Draw: {markup}?")
    assert tab["body script, body img"].count() == 0


def answering(tab, *answers):
    """Give these answers to the page's questions, and collect the questions."""
    questions, waiting = [], list(answers)

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept() if waiting.pop(0) else dialog.dismiss()

    tab.page.on("dialog", answer)
    return questions


def test_whatever_would_discard_moves_asks_first(workbench, tmp_path):
    (tmp_path / "other.yaml").write_text("record: 1\ngame: felli\nmoves: [d2-c3]\nresult: ongoing\n")
    tab = workbench("felli")
    questions = answering(tab, False, False, False, False, True)
    tab.click("c2 c3 c4 c2")
    tab.press("New game")
    with tab.page.expect_event("dialog"):
        tab["#record"].set_input_files(tmp_path / "other.yaml")
    for button in "Set up", "Play from here", "Cancel", "Undo", "Undo":
        tab.press(button)
    tab.click("b2 c3")
    expect(tab["#moves button"]).to_have_text(["c2-c3", "c4xc2"])
    tab.click("b2 c3")
    expect(tab["#moves button"]).to_have_text(["b2-c3"])
    assert questions == [
        "This game is not saved. Discard it and start a new one?",
        "This game is not saved. Discard it and open other.yaml?",
        "This game is not saved. Discard it and play from this position?",
        *["Playing b2-c3 here discards the 2 later moves. Go on?"] * 2,
    ]


def test_a_counter_that_is_still_being_typed_counts(workbench):
    tab = workbench("morris", screen=PHONE)
    tab.press("Set up")
    tab['input[name="White hand"]'].fill("4")
    tab['input[name="Black hand"]'].fill("70000")
    tab["#apply"].dispatch_event("click")  # a tap on a phone need not take the focus from the field
    tab['input[name="Black hand"]'].fill("5")
    tab["#apply"].dispatch_event("click")
    expect(tab["#status"]).to_have_text("White to move")
    expect(tab["#board .legend"]).to_have_text("hand: White 4, Black 5")


def test_on_a_phone_a_refusal_is_in_sight_and_a_finger_scrolls_or_drags(workbench):
    tab = workbench("doushouqi", screen=PHONE)
    fingers = tab.page.context.new_cdp_session(tab.page)

    def swipe(start, end):
        (x, y), (to_x, to_y) = tab.centre(start), tab.centre(end)
        for step in range(7):
            point = {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            fingers.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            )
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe("a3", "a5")
    expect(tab["#refusal p"].first).to_be_in_viewport(ratio=0.9)
    board, sheet = tab.spot("a1").bounding_box(), tab["#messages"].bounding_box()
    assert board["y"] + board["height"] <= sheet["y"] and tab.page.evaluate("scrollY") == 0
    swipe("a3", "a4")
    expect(tab["#moves button"]).to_have_text(["a3-a4"])
    swipe("d4", "d8")
    tab.page.wait_for_function("() => scrollY > 0")


def test_the_keyboard_is_never_stranded(workbench):
    tab = workbench("chess", position="White to move; White King e1; White Pawn b7; Black King h5")
    keys = tab.page.keyboard
    tab.click("b7")
    tab.spot("b8").press("Enter")
    expect(tab["#chooser button"].first).to_be_focused()
    for key in "ArrowLeft", "Enter":
        keys.press(key)
    expect(tab["#moves button"]).to_have_text(["b7-b8=Rook"])
    keys.press("M")
    expect(tab["#move"]).to_be_focused()
    keys.press("Escape")
    expect(tab.spot("b8")).to_be_focused()
    keys.press("H")
    tab.press("Play it")
    expect(tab[".spot:focus"]).to_have_count(1)
    keys.press("U")
    expect(tab["#moves .current"]).to_have_text("b7-b8=Rook")


def test_the_arrows_keep_to_the_lines(workbench):
    tab = workbench("morris")
    tab.spot("a1").focus()
    for key, site in ("ArrowRight", "d1"), ("ArrowRight", "g1"), ("ArrowUp", "g4"), ("ArrowRight", "g4"):
        tab.page.keyboard.press(key)
        expect(tab.spot(site)).to_be_focused()


def test_a_scenario_is_of_the_position_that_was_shown_though_the_computer_moves_on(workbench):
    tab = workbench("felli", players={"White": "mcts:3600s"})
    tab.press("Save as scenario")
    expect(tab["#scenario-text"]).to_contain_text("b2-c3")
    tab.page.request.post(f"{tab.page.url}api/do", data={"do": "seat", "player": 0, "who": "random"})
    expect(tab["#status"]).to_have_text("Black to move")
    tab["#scenario-name"].fill("the start")
    expect(tab["#scenario-text"]).to_contain_text("the start")
    expect(tab["#scenario-text"]).to_contain_text("[b2-c3, c2-c3, d2-c3]")


def test_a_stopped_server_is_named_as_such(browser):
    with browser.new_page() as page:
        with serving(rulelang.load("felli", engine="interpreter").start(), {}) as address:
            page.goto(address)
            page.locator("#source .cm-line").first.wait_for()
        with page.expect_event("requestfailed", lambda request: "record" in request.url):
            page.locator("#save").click()
        expect(page.locator("#offline")).to_be_visible()
        expect(page.locator("#complaint")).to_have_count(0)
