"""The options in force."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.scope import Scope, restore_spaces


def describe_options(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    rules = scope.rules
    words = scope.draft.words
    for option in rules.options:
        value = rules.settings[option.name]
        shown = restore_spaces(scope.name(value)) if isinstance(value, str) else str(value)
        about = words.about("name", option.name)
        texts = [about, _("In this game: {value}.", value=shown) if about else f"{shown}."]
        if isinstance(value, str) and _is_only_value(value, scope):
            texts.append(words.about("name", value))
        if option.name in rules.words.overruled:
            texts.append(_("This variant changes these rules further, so go by the rest of this sheet."))
        if option.random:
            texts.append(_("Players may draw lots for this instead."))
        yield Entry(restore_spaces(scope.name(option.name)), " ".join(filter(None, texts)))
    if rules.options:
        yield scope.draft.make_entry("", Clause(_("the rules on this sheet already follow these choices")))


def _is_only_value(value: str, scope: Scope) -> bool:
    """Is it the value of just one option, and the name of nothing else? Only then is its description surely of this."""
    rules = scope.rules
    is_declared = any(symbol.name == value for symbol in rules.index.symbols)
    return (
        not is_declared and sum(isinstance(each.values, tuple) and value in each.values for each in rules.options) == 1
    )
