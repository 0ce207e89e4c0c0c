"""The editor in a real browser, with `rulelang serve` as the only command."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.web.conftest import Page

expect = pytest.importorskip("playwright.sync_api").expect

MINE = 'rulelang 1\ngame "Mine" extends "felli"\n'


@contextmanager
def running(folder, *arguments, port=0):
    command = [sys.executable, "-m", "rulelang", "serve", *arguments, "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture
def tab(browser):
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield Page(page)
    assert not faults


def type_at_end(tab, text):
    tab[".cm-content"].click()
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.type(text)


def test_a_new_user_makes_a_variant_tests_it_and_shares_it(tab, tmp_path):
    with running(tmp_path) as address:
        tab.page.goto(address)
        tab.page.get_by_label("Start from").select_option("felli")
        tab["#variant-name"].fill("Brave")
        tab.press("Create")
        expect(tab["#title"]).to_have_text("Brave")

        type_at_end(tab, "piece Man { replace move step: (foward | sideways) -> empty }")
        tab.press("Write forward")
        type_at_end(tab, '\nwin "crowned" when own Dama\nnever "a Man is crowned": Da')
        expect(tab[".cm-tooltip-autocomplete [aria-selected]"]).to_contain_text("Dama")
        tab[".cm-tooltip-autocomplete [aria-selected]"].click()

        tab.press("Test")
        expect(tab["#findings .bad"]).to_contain_text("refuted in 5 moves")
        expect(tab["#check-close"]).to_be_visible()  # the editor has stopped moving
        tab[".cm-line >> text=sideways"].last.hover()
        expect(tab[".meaning"]).to_contain_text("sideways")
        tab["#findings .bad"].get_by_role("button", name="Show on the board").click()
        expect(tab["#status"]).to_have_text("White wins: crowned")
        tab.press("Undo")
        assert len(tab.moves) == 4

        tab.press("Is it fair?")
        expect(tab["#findings li"].first).to_contain_text("The game favours White", timeout=120_000)
        with tab.page.expect_download(timeout=120_000) as sharing:
            tab.press("Share")
        assert "crowned" in sharing.value.path().read_text(encoding="utf-8")
        tab[".cm-content"].press("Control+s")
        expect(tab["#tabs button"].first).to_have_text("brave.rules")
    assert (tmp_path / "brave.rules").read_text().endswith('never "a Man is crowned": Dama')


def test_unsaved_text_survives_a_reload_a_stopped_server_and_a_change_on_disk(tab, tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text(MINE)
    with running(tmp_path, "mine.rules") as address:
        tab.page.goto(address)
        type_at_end(tab, "# first")
        tab.page.reload()
        expect(tab["#source"]).to_contain_text("# first")
    expect(tab["#offline"]).to_be_visible()
    type_at_end(tab, " # second")
    file.write_text(MINE + "# theirs\n")
    with running(tmp_path, "mine.rules", port=int(re.search(r":(\d+)", address)[1])):
        tab.page.reload()
        expect(tab["#source"]).to_contain_text("# first # second")
        tab["#conflict summary"].click()
        expect(tab["#conflict pre"]).to_contain_text("# theirs")
        tab.press("Save the rules")
        assert file.read_text() == MINE + "# theirs\n"
        tab.press("Save mine over it")
        expect(tab["#conflict"]).to_be_hidden()
    assert file.read_text() == MINE + "# first # second"


def test_a_region_is_lit_a_check_can_be_stopped_and_a_bundled_game_takes_no_typing(workbench):
    tab = workbench("doushouqi")
    tab[".cm-line >> text=lake"].first.click()
    expect(tab['.spot[data-pointed="strong"]']).to_have_count(12)
    tab.page.keyboard.type("uuu")
    assert "uuu" not in tab["#source"].text_content()
    tab.page.mouse.move(0, 0)  # where it rests, a tooltip may open over the button
    tab.press("Is it fair?")
    expect(tab["#check-progress"]).to_be_visible()
    tab["#check-stop"].click()
    expect(tab["#check-doing"]).to_have_text("Stopped.")


def test_a_page_goes_on_with_its_file_when_the_workbench_starts_again_without_a_game(tab, tmp_path):
    with running(tmp_path) as address:
        tab.page.goto(address)
        tab["#variant-name"].fill("Tres")
        tab.press("Create")
        expect(tab["#title"]).to_have_text("Tres")
        expect(tab['.cm-content[aria-label="tres.rules"]']).to_be_focused()
    expect(tab["#offline"]).to_be_visible()
    type_at_end(tab, "# meanwhile")
    with running(tmp_path, port=int(re.search(r":(\d+)", address)[1])):
        expect(tab["#offline"]).to_be_hidden(timeout=30_000)
        tab.press("Save the rules")
        expect(tab["#file-state"]).to_have_text("Saved in tres.rules.")
        expect(tab["#title"]).to_have_text("Tres")
    assert (tmp_path / "tres.rules").read_text().endswith("# meanwhile")


def test_completions_are_dark_on_a_dark_page(tab, tmp_path):
    (tmp_path / "mine.rules").write_text(MINE)
    tab.page.emulate_media(color_scheme="dark")
    with running(tmp_path, "mine.rules") as address:
        tab.page.goto(address)
        type_at_end(tab, "set")
        expect(tab["#problems"]).to_contain_text("set", timeout=30_000)
        expect(tab["#file-state.broken"]).to_be_visible(timeout=30_000)
        tab[".cm-content"].press("Control+Space")
        card = tab["#rules"].evaluate("card => getComputedStyle(card).backgroundColor")
        expect(tab[".cm-tooltip-autocomplete"]).to_have_css("background-color", card, timeout=30_000)


def test_a_file_that_has_never_loaded_is_not_shared_as_another_game(tab, tmp_path):
    (tmp_path / "mine.rules").write_text(MINE + "turn: stpe\n")
    with running(tmp_path) as address:
        tab.page.goto(address)
        tab.press("mine.rules")
        tab.press("Share")
        expect(tab["#export"]).to_contain_text("The rules do not load. Mend them first.")
