"""Puts the rulebook together."""

from __future__ import annotations

from rulelang.model.rules import Rules
from rulelang.model.words import Wording
from rulelang.rulebook.book import Entry, Rulebook, Section


def write_rulebook(rules: Rules, words: Wording) -> Rulebook:
    endings = (Entry(words.reason(each.reason), words.about("reason", each.reason) or "") for each in rules.endings)
    return Rulebook(words.title, words.about("game") or "", (Section("endings", "The end", tuple(endings)),))
