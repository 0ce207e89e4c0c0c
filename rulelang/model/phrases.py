"""Sentences that are made before it is known who will read them.

A *phrase* is an English string that can also say itself in another language. `_` makes one from a message and its
fields, as a catalogue would, and the fields may be phrases too. Any string operation gives a plain string again. So
code can compare and search the English freely, and a sentence with a part that nobody has marked is known to be
untranslatable.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from rulelang.model.words import Wording


class Phrase(str):
    render: Callable[[Translator], str]

    def __new__(cls, english: str, render: Callable[[Translator], str]) -> Self:
        phrase = super().__new__(cls, english)
        phrase.render = render
        return phrase

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)


class _UntranslatableError(Exception):
    """Some of the sentence would stay in English."""


class Translator(NamedTuple):
    """Unless it `is_strict`, whatever has no translation stays in English."""

    words: Wording
    is_strict: bool

    def say(self, text: str | int) -> str:
        if isinstance(text, Phrase):
            return text.render(self)
        if isinstance(text, str) and text and self.is_strict:
            raise _UntranslatableError
        return str(text)

    def fill(self, context: str, message: str, fields: dict[str, str | int]) -> dict[str, str]:
        """The fields of a message that is about to be looked up."""
        if self.is_strict and (context, message) not in self.words.catalogue.messages:
            raise _UntranslatableError
        return {name: self.say(value) for name, value in fields.items()}


def translate(text: str, words: Wording) -> str:
    """As much of a text as can be, in a language and in the game's own words."""
    return Translator(words, is_strict=False).say(text)


def translate_wholly(text: str, words: Wording) -> str | None:
    """None if any of it would stay in English."""
    try:
        return Translator(words, is_strict=True).say(text)
    except _UntranslatableError:
        return None


class _LazyCatalogue:
    """It has the methods of a `Catalogue`, and they give phrases."""

    def __call__(self, message: str, /, **fields: str | int) -> str:
        return self.pgettext("", message, **fields)

    def pgettext(self, context: str, message: str, /, **fields: str | int) -> str:
        def render(to: Translator) -> str:
            return to.words.catalogue.pgettext(context, message, **to.fill(context, message, fields))

        return Phrase(message.format_map(fields), render)

    def ngettext(self, singular: str, plural: str, count: int, /, **fields: str | int) -> str:
        def render(to: Translator) -> str:
            return to.words.catalogue.ngettext(singular, plural, count, **to.fill("", singular, fields))

        return Phrase((singular if count == 1 else plural).format_map({"count": f"{count:,}", **fields}), render)


_ = _LazyCatalogue()


def verbatim(text: str) -> str:
    """A text that is the same in every language, such as a site or a move."""
    return Phrase(text, lambda to: text)


def game_name(name: str) -> str:
    """A name of the rule file, for which the game's `words` may have another."""
    return Phrase(name, lambda to: to.words.name(name))


def game_reason(reason: str) -> str:
    """The same for the text of an ending, a `forbid` or a claim."""
    return Phrase(reason, lambda to: to.words.reason(reason))


def with_english(english: str, phrase: str) -> str:
    """A phrase with other English: that has an article or a plural, say, or more than other languages are told."""
    return Phrase(english, lambda to: to.say(phrase))


def or_plainer(phrase: str, plainer: str) -> str:
    """A phrase, for which a plainer one stands in if it cannot be wholly translated."""
    return Phrase(phrase, lambda to: translate_wholly(phrase, to.words) or to.say(plainer))


def join(separator: str, *parts: str) -> str:
    """The parts that are not empty, with spaces or punctuation between them."""
    kept = list(filter(None, parts))
    return Phrase(separator.join(kept), lambda to: separator.join(map(to.say, kept)))


def add_bracket(text: str, aside: str) -> str:
    """As "text (aside)", unless the aside is empty."""
    return join("", text, verbatim(" ("), aside, verbatim(")")) if aside else text


def join_list(parts: Iterable[str], conjunction: str = "and") -> str:
    """As "a, b and c", or with the conjunction "or"."""
    *others, last = list(parts) or [""]
    first = join(", ", *others)
    if not (first and last):
        return first or last
    if conjunction == "or":
        return _.pgettext("list", "{first} or {last}", first=first, last=last)
    return _.pgettext("list", "{first} and {last}", first=first, last=last)
