"""The options in force."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.model.rules import Option
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.scope import Scope, restore_spaces


def describe_options(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    for option in scope.rules.options:
        yield Entry(restore_spaces(scope.name(option.name)), " ".join(_describe_option(option, scope)))
    if scope.rules.options:
        yield scope.draft.make_entry("", Clause(_("the rules on this sheet already follow these choices")))


def _describe_option(option: Option, scope: Scope) -> Iterator[str]:
    """The default of an option that a variant has overruled is not shown, since it may say what is no longer so."""
    _ = scope.catalogue
    words = scope.draft.words
    value = scope.rules.settings[option.name]
    shown = restore_spaces(scope.name(value)) if isinstance(value, str) else str(value)
    if option.name in scope.rules.words.overruled:
        if value != option.default:
            yield f"{shown}."
        yield _("This variant has its own rules for this, so go by the rest of this sheet.")
        return
    if about := words.about("name", option.name):
        yield about
    yield _("In this game: {value}.", value=shown) if about else f"{shown}."
    if isinstance(value, str) and _is_only_value(value, scope) and (about_value := words.about("name", value)):
        yield about_value
    if option.random:
        yield _("Players may draw lots for this instead.")


def _is_only_value(value: str, scope: Scope) -> bool:
    """Is it the value of just one option, and the name of nothing else? Only then is its description surely of this."""
    rules = scope.rules
    is_declared = any(symbol.name == value for symbol in rules.index.symbols)
    return (
        not is_declared and sum(isinstance(each.values, tuple) and value in each.values for each in rules.options) == 1
    )
