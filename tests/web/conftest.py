"""A workbench on a free loopback port, and a real browser that looks at it."""

import os
import queue
import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

import rulelang
from rulelang.records.record import Record
from rulelang.web.server import Server, listen
from rulelang.web.service import Service
from rulelang.web.workbench import Workbench

# The headless shells come first. They are the same engine without the windows, and open a page far sooner.
BROWSERS = ("chromium-headless-shell", "chrome-headless-shell")
BROWSERS += ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")


@contextmanager
def serving(state, players, language=None):
    addresses = queue.Queue()
    with listen(0) as listener:
        workbench = Workbench(Record(state, players).transcribe(), seed=1, language=language)
        server = Server(Service(workbench, seed=1), listener, addresses.put)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield addresses.get(timeout=60)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """Start a workbench and give its address."""
    with ExitStack() as stack:

        def start(game, options=None, *, position=None, players=None, language=None):
            game = rulelang.load(game, options, engine="interpreter")
            state = game.position(position) if position else game.start()
            return stack.enter_context(serving(state, players or {}, language))

        yield start


@contextmanager
def launch_chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright")
    path = os.environ.get("RULELANG_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("the browser tests need Chromium: put it on PATH, or name it in RULELANG_CHROMIUM")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=path) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as chromium:
        yield chromium


class Page:
    """The page, as a person uses it."""

    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def spot(self, site):
        return self[f'.spot[data-site="{site}"]']

    def reserve(self, player, kind):
        return self[f'.reserve[data-reserve="{player}"][data-kind="{kind}"]']

    def settle(self):
        self['body[data-pending="0"]'].wait_for()

    def click(self, sites):
        for site in sites.split():
            self.spot(site).click()
            self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.page.locator('body:not([data-pending]), body[data-pending="0"]').wait_for()

    def centre(self, site):
        box = self.spot(site).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end):
        target = self.centre(end)  # the press may bring a new picture
        self.page.mouse.move(*self.centre(start))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=3)
        self.page.mouse.up()
        self.settle()

    def lit(self, role):
        return sorted(self[f".spot.{role}"].evaluate_all("spots => spots.map(spot => spot.dataset.site)"))

    @property
    def moves(self):
        return self["#moves button:not(.undone)"].all_text_contents()

    @property
    def pieces(self):
        return sorted(self["#board .piece > title"].all_text_contents())


@pytest.fixture
def workbench(browser, serve):
    """Open a workbench. The page must raise no error, and ask for nothing from anywhere else."""
    faults, contexts = [], []

    def open_page(game, options=None, *, screen=None, **further):
        address = serve(game, options, **further)
        contexts.append(browser.new_context(**screen or {"viewport": {"width": 1200, "height": 760}}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append((message.text, message.location)))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        page.locator("#source .cm-line").first.wait_for()
        return Page(page)

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
