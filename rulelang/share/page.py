"""Puts the one file together. A rule file's texts go in as escaped HTML or as JSON, and never as script."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from html import escape
from string import Template
from urllib.parse import quote

from rulelang.catalogues import HTML_MESSAGE
from rulelang.errors import EngineError
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.model.rules import Rules
from rulelang.model.words import Wording
from rulelang.rulebook import Entry, write_rulebook
from rulelang.share.bundle import bundle, read_static
from rulelang.share.facts import describe_game
from rulelang.view import legend, svg
from rulelang.view.markup import clean

_STYLES = "page.css", "board.css", "share.css"


def write_page(game: Game, language: str | None = None) -> str:
    """The HTML of a page that plays the game offline. Raises EngineError if the rules cannot be compiled for it."""
    rules = rules_of(game)
    words = rules.words.translate(language)
    _ = words.catalogue
    try:
        facts = describe_game(game, words)
    except EngineError as error:
        raise EngineError(f"this game cannot be shared, since a page has no interpreter: {error}") from None
    scripts = {name: bundle(f"{name}.js") for name in ("main", "referee", "thinker")}
    messages = {
        message: translation.forms[0]
        for (context, message), translation in words.catalogue.messages.items()
        if not context and f'"{message}"' in scripts["main"]
    }
    template = HTML_MESSAGE.sub(lambda found: _escape(_(found[1])).replace("$", "$$"), read_static("page.html"))
    return Template(template).substitute(
        scripts,
        language=_.language if _.messages else "en",
        title=_escape(words.title),
        icon="data:image/svg+xml," + quote(svg.draw_player(rules, rules.first, words)),
        styles="\n".join(map(read_static, _STYLES)),
        position=_escape(str(game.start())),
        rules="\n".join(_write_rules(rules, words)),
        messages=_to_json(messages),
        facts=_to_json(facts),
    )


def _escape(text: str) -> str:
    return escape(clean(text))


def _to_json(data: object) -> str:
    """No text in it can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _write_rules(rules: Rules, words: Wording) -> Iterator[str]:
    book = write_rulebook(rules, words)
    if book.about:
        yield f"<p>{_escape(book.about)}</p>"
    for section in book.sections:
        yield f"<h2>{_escape(section.heading)}</h2>"
        yield _write_entries(rules, words, section.entries)


def _write_entries(rules: Rules, words: Wording, entries: Sequence[Entry], kind_above: int | None = None) -> str:
    items = []
    for entry in entries:
        picture = ""
        if entry.kind is not None and entry.kind != kind_above:
            picture = svg.draw_piece(rules, legend.find_owner(rules, rules.first, entry.kind), entry.kind, words)
        name = entry.name and f"<b>{_escape(entry.name)}{':' * bool(entry.text)}</b> "
        details = _write_entries(rules, words, entry.details, entry.kind) if entry.details else ""
        items.append(f"<li>{picture}{name}{_escape(entry.text)}{details}</li>")
    return f"<ul>{''.join(items)}</ul>"
