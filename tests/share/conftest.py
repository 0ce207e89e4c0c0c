"""Shared pages in files, and a phone without a network that opens them."""

from functools import cache

import pytest

import rulelang
from rulelang.share import write_page
from tests.web.conftest import Page, browser  # noqa: F401 (a fixture)

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "offline": True}


@cache
def page_of(game, language=None):
    """Of a bundled game's name, or of a rule file's text."""
    return write_page(rulelang.loads(game) if "\n" in game else rulelang.load(game), language)


class SharedPage(Page):
    def spot(self, site):
        return self[f'[data-site="{site}"]']

    def tap(self, sites):
        for site in sites.split():
            self.spot(site).tap()
            self.settle()

    def go(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)
        self.wait_for_board()

    def reload(self):
        self.page.reload()
        self.wait_for_board()

    def wait_for_board(self):
        self[".spot"].first.wait_for(state="attached")
        self.settle()

    def seat(self, *seats):
        for player, who in enumerate(seats):
            self[f'select[name="seat-{player}"]'].select_option(who)
            self.settle()

    def wait_for_person(self):
        self['body[data-pending="0"] #bar:not(.busy)'].wait_for()

    def save(self, button="#save"):
        with self.page.expect_download() as saving:
            self[button].click()
        return saving.value.path()

    @property
    def position(self):
        return self["body"].get_attribute("data-position")

    @property
    def notice(self):
        return self["#notice"].text_content()

    @property
    def moves(self):
        return self["#moves li:not(.undone)"].all_text_contents()


@pytest.fixture
def phone(browser, tmp_path):  # noqa: F811
    """Open a game's page on a device of its own. It must raise no error, and ask for nothing."""
    faults, contexts = [], []

    def open_page(game, language=None, *, screen=PHONE, script=None):
        file = tmp_path / "game.html"
        file.write_text(page_of(game, language), encoding="utf-8")
        contexts.append(browser.new_context(**screen))
        if script:
            contexts[-1].add_init_script(script)
        page = SharedPage(contexts[-1].new_page())
        page.file = file
        page.page.on("pageerror", lambda error: faults.append(error))
        page.page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.page.on(
            "request", lambda asked: asked.url.startswith((file.as_uri(), "blob:")) or faults.append(asked.url)
        )
        page.go(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
