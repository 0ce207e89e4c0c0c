"""The files of the workbench's page, in one language. They are read once, so that no request ever names a file."""

from __future__ import annotations

import html
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

from rulelang.catalogues import HTML_MESSAGE, Catalogue

_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_DATA = '<script id="catalogue" type="application/json">{}</script>'


class StaticFile(NamedTuple):
    address: str
    content: bytes
    media: str


def list_static_files(catalogue: Catalogue) -> Iterator[StaticFile]:
    for file in (files(__package__) / "static").iterdir():
        if media := _MEDIA.get(PurePath(file.name).suffix):
            content = file.read_bytes()
            if media == "text/html":
                content = _translate_page(content.decode(), catalogue).encode()
            yield StaticFile("/" + file.name.removesuffix("index.html"), content, media)


def _translate_page(page: str, catalogue: Catalogue) -> str:
    """Whatever a translation holds, it stays text, in the page and in the data for its scripts."""
    page = HTML_MESSAGE.sub(lambda found: html.escape(catalogue(found[1])), page)
    if not catalogue.messages:
        return page
    messages = {text: found.forms[0] for (context, text), found in catalogue.messages.items() if not context}
    data = json.dumps(messages).replace("<", "\\u003c")
    page = page.replace('<html lang="en">', f'<html lang="{html.escape(catalogue.language)}">', 1)
    return page.replace(_DATA, _DATA.format(data), 1)
