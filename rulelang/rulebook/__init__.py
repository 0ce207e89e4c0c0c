"""A game's rules in words, for the shared page and the printed kit."""

from rulelang.rulebook.book import Entry, Rulebook, Section
from rulelang.rulebook.writer import write_rulebook

__all__ = ["Entry", "Rulebook", "Section", "write_rulebook"]
