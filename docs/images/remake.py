"""Remakes the pictures in this folder: `python docs/images/remake.py`. The screenshots need Chromium on PATH."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

import rulelang
from rulelang.share import write_page

HERE = Path(__file__).parent
MOVES = {
    "felli": "c2-c3 c4xc2",
    "doushouqi": "g3-g4 a7-a6 g4-f4 a6-b6",
    "suradama": "g3-g4 b6-a5 f3-e4 g6-h5 e4-e5 a5-b4 a3-a4 b4-a3 c1xa3",
}


def draw_boards() -> None:
    for name, moves in MOVES.items():
        state = rulelang.load(name, engine="interpreter").start()
        for move in moves.split():
            state = state.play(move)
        (HERE / f"{name}.svg").write_text(state._repr_svg_() + "\n", encoding="utf-8")


@contextmanager
def open_workbench(browser, *arguments):
    command = [sys.executable, "-m", "rulelang", "serve", *arguments, "--port", "0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            page = browser.new_page(viewport={"width": 1200, "height": 720})
            page.set_default_timeout(120_000)
            page.goto(re.search(r"http://\S+", server.stdout.readline())[0])
            yield page
        finally:
            server.kill()


def photograph(page, name: str) -> None:
    page.wait_for_timeout(800)
    page.screenshot(path=HERE / f"{name}.png")


def photograph_workbench(browser) -> None:
    """A move is refused, so that the reason and the rule's line show."""
    with open_workbench(browser, "felli") as page:
        for site in "c2", "c3", "c4", "c2":
            page.locator(f'.spot[data-site="{site}"]').click()
        page.locator("#move").fill("b2-c3")
        page.locator("#move").press("Enter")
        page.locator("#source .refused").first.wait_for()
        page.locator("#move").clear()
        page.locator("#title").click()
        photograph(page, "workbench")


def photograph_tutorial(browser) -> None:
    with open_workbench(browser) as page:

        def press(name: str) -> None:
            page.get_by_role("button", name=name, exact=True).first.click()

        def write(text: str) -> None:
            page.locator(".cm-content").press("Control+End")
            page.keyboard.insert_text(text)

        page.get_by_label("Start from").select_option("felli")
        page.locator("#variant-name").fill("Brave")
        press("Create")
        page.get_by_role("heading", name="Brave").wait_for()
        page.get_by_role("button", name="brave.rules").wait_for()
        write("piece Man { replace move step: (foward | sideways) -> empty }")
        page.locator("#problems .fix").first.wait_for()
        photograph(page, "tutorial-fix")
        press("Write forward")
        write('\nwin "crowned" when own Dama\nnever "a Man is crowned": Dama')
        press("Test")
        press("Show on the board")
        page.locator("#check-close").wait_for()
        page.locator("#findings .place").first.click()
        photograph(page, "tutorial-claim")
        press("Is it fair?")
        page.locator("#check-progress").wait_for()
        page.locator("#check-close").wait_for()
        photograph(page, "tutorial-fair")


def photograph_shared_page(browser) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "suradama.html")
        file.write_text(write_page(rulelang.load("suradama"), "pt"), encoding="utf-8")
        page = browser.new_page(viewport={"width": 390, "height": 760})
        page.goto(file.as_uri())
        page.locator('select[name="seat-1"]').select_option("person")
        for site in re.findall(r"[a-h]\d", MOVES["suradama"]):
            page.locator(f'[data-site="{site}"]').click()
            page.locator('body[data-pending="0"]').wait_for()
        photograph(page, "shared")


if __name__ == "__main__":
    draw_boards()
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
        photograph_workbench(chromium)
        photograph_tutorial(chromium)
        photograph_shared_page(chromium)
