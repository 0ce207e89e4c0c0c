"""What the words of rule files show. Nothing here needs the rules to be free of errors."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rulelang.check.resolve.claims import strip_claims
from rulelang.errors import Source
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.syntax.scanner import scan

_MAYBE_WORDS = re.compile(r"\bwords\s*\w*\s*[{｛]|\bnotation\b")


def find_title(source: Source) -> str | None:
    pairs = pairwise(scan(source.text))
    titles = (after.text[1:-1] for word, after in pairs if word.text == "game" and after.sort == "STRING")
    return next(titles, None)


@lru_cache(maxsize=8)
def find_option_names(sources: tuple[Source, ...]) -> frozenset[str]:
    pairs = (pair for source in sources for pair in pairwise(scan(source.text)))
    return frozenset(after.text for word, after in pairs if word.text == "option")


@lru_cache(maxsize=8)
def fingerprint(sources: tuple[Source, ...]) -> str:
    """A digest of what rule files say of play. It comes from their words, so every release finds the same."""
    words = json.dumps([list(_list_words(_strip_wordings(strip_claims(source)))) for source in sources])
    return f"sha256-{hashlib.sha256(words.encode()).hexdigest()[:32]}"


def _strip_wordings(source: Source) -> str:
    """The file's text without its `words` and `notation` blocks. Only the parser can tell those from names."""
    text = source.text
    if _MAYBE_WORDS.search(text):
        parts = parse(source).every_declaration()
        blocks = [part.span for part in parts if isinstance(part, t.Words | t.Notation)]
        for span in reversed(blocks):
            text = text[: span.start] + text[span.end :]
    return text


def _list_words(text: str) -> Iterator[str]:
    """A rule file without its comments, its layout, its drawing hints and the path of its base."""
    is_in_look = False
    previous = ""
    for lexeme, following in pairwise(scan(text)):
        starts_statement = lexeme.starts_line or previous in (";", "{", "}")
        if is_in_look or (starts_statement and lexeme.text == "look" and following.text == "{"):
            is_in_look = lexeme.text != "}"
        elif lexeme.sort == "STRING":
            yield "" if previous == "extends" else f'"{" ".join(lexeme.text[1:-1].split())}"'
        elif lexeme.text != ";":
            yield lexeme.text.lower() if lexeme.sort == "SITE" else lexeme.text
        previous = lexeme.text
