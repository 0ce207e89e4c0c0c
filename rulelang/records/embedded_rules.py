"""The rules of a game that has no file, as the texts of the game and of each base in turn."""

from __future__ import annotations

import json
from collections.abc import Iterable

from rulelang import limits
from rulelang.errors import Source
from rulelang.text import clean


def make_sources(texts: Iterable[str]) -> tuple[Source, ...]:
    return tuple(Source(f"<rules {place}>", clean(text)) for place, text in enumerate(texts, 1))


def dump_sources(sources: Iterable[Source]) -> str:
    """Their texts as a JSON list."""
    return json.dumps([source.text for source in sources])


def parse_sources(dumped: str | bytes) -> tuple[Source, ...] | None:
    """None unless it is such a list, within the limits on rule files."""
    try:
        texts = json.loads(dumped)
    except (ValueError, RecursionError):
        return None
    is_list = isinstance(texts, list) and 1 <= len(texts) <= limits.EXTENDS_DEPTH + 1
    if is_list and all(isinstance(text, str) and len(text) <= limits.RULE_FILE_BYTES for text in texts):
        return make_sources(texts)
    return None
