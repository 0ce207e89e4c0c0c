"""A reason in another language, and the parts of a rule file as that language names them.

A reason is translated wholly or not at all. Text that it quotes from the rule file stays as it is, between backticks,
unless it is a name that has a word in the language, or is simple enough to be put in words.
"""

from __future__ import annotations

from collections.abc import Callable

from rulelang.explain.reasons import Reason, phrase_of
from rulelang.model import nodes as n
from rulelang.model.phrases import Phrase, Translator, _, game_name, or_plainer, translate_wholly, verbatim
from rulelang.model.words import Wording
from rulelang.text import quote

_STAND_IN = _("this line of the rules does not allow the move")


def translate_reason(reason: Reason, words: Wording) -> str | None:
    """None if some of it has no translation."""
    return translate_wholly(phrase_of(reason), words)


def tell_reason(reason: Reason, words: Wording) -> str:
    """Why a move is refused, in one language throughout. That is English if the catalogue has too little."""
    if words.catalogue.is_english:
        return reason.message
    return translate_reason(reason, words) or translate_wholly(_STAND_IN, words) or reason.message


def quote_name(name: str) -> str:
    """A name or any other text of the rule file."""

    def render(to: Translator) -> str:
        has_word = to.words.name(name) != name
        return to.say(_("“{name}”", name=game_name(name))) if has_word else quote(name)

    return Phrase(quote(name), render)


def gloss(node: n.Node, text: str, name: Callable[[n.Node], str]) -> str:
    """A part of the rules that is quoted by its text. `name` names its parts."""

    def render(to: Translator) -> str:
        phrase = _put_in_words(node, text, name)
        return to.say(or_plainer(phrase, verbatim(quote(text))) if phrase else quote_name(text))

    return Phrase(quote(text), render)


def _put_in_words(node: n.Node, text: str, name: Callable[[n.Node], str]) -> str:
    match node:
        case n.Enemy() if text == "enemy":
            return _.pgettext("rule text", "an enemy piece")
        case n.Own() if text == "own":
            return _.pgettext("rule text", "an own piece")
        case n.Empty() if text == "empty":
            return _.pgettext("rule text", "a free site")
        case n.Chain(body=n.Named() | n.ByKind() as move):
            return _.pgettext("rule text", "the chain of {move}", move=name(move))
    return ""
