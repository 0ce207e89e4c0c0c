"""Finds the descriptions that came with a copy of a bundled game, when that copy has been edited."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from rulelang.check.resolve.sources import bundled_games, read_game
from rulelang.errors import Source
from rulelang.model.rules import Rules
from rulelang.model.words import Wording
from rulelang.records.rule_words import fingerprint


def drop_copied_descriptions(rules: Rules, words: Wording) -> Wording:
    """Whoever edits a copy seldom rewrites its descriptions, in three languages, and they may no longer be true."""

    def is_left_over(text: str) -> bool:
        originals = _list_holders(text, _read_described_games())
        copies = _list_holders(text, rules.sources)
        return bool(originals and copies - originals)

    entries = {
        subject: text for subject, text in words.entries.items() if not (subject.is_about and is_left_over(text))
    }
    return replace(words, entries=entries)


def _list_holders(text: str, sources: tuple[Source, ...]) -> set[str]:
    """The fingerprint of each file that has this text."""
    return {fingerprint((source,)) for source in sources if f'"{text}"' in source.text}


@cache
def _read_described_games() -> tuple[Source, ...]:
    return tuple(read_game(name)[0] for name, path in bundled_games().items() if b"about " in path.read_bytes())
