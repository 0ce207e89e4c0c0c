"""What the workbench has to tell a person. Its texts are phrases, which `tell` puts in the page's language."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rulelang.errors import LimitError, OptionError, PositionError, RecordError, RulelangError
from rulelang.explain.reasons import Explanation
from rulelang.model.phrases import Phrase, _, join, translate, with_english
from rulelang.model.words import Wording
from rulelang.notation.throws import ROLL
from rulelang.records.undo_stack import UndoStack


class RejectedMove(NamedTuple):
    """A move that a person has tried, and why it is not legal."""

    move: str
    heading: str
    explanation: Explanation


class Confirmation(NamedTuple):
    """Something that would discard moves, and waits for a yes."""

    question: str
    action: Callable[[], None]


def tell(text: str, words: Wording) -> str:
    return str(text) if words.catalogue.is_english else translate(text, words)


def label_move(text: str, words: Wording) -> str:
    """A move in a list or a sentence. One that has sites is written in the same way in every language."""
    if words.catalogue.is_english:
        return text
    if text == "pass":
        return words.catalogue.pgettext("move", "pass")
    if text.startswith(f"{ROLL}:"):
        return words.catalogue.pgettext("move", "roll:{numbers}", numbers=text.partition(":")[2])
    return words.name(text)


def describe_failure(error: RulelangError) -> str:
    """The library's own errors are in English. In any other language, a sentence first says what has failed."""
    if error.args and isinstance(error.args[0], Phrase):
        return error.args[0]
    if isinstance(error, RecordError):
        summary = _("That record cannot be opened.")
    elif isinstance(error, PositionError):
        summary = _("That position cannot be read.")
    elif isinstance(error, OptionError):
        summary = _("That option cannot be chosen.")
    elif isinstance(error, LimitError):
        summary = _("That is too large to work out.")
    else:
        summary = _("That cannot be done.")
    return with_english(str(error), join("\n", summary, str(error)))


def describe_loss(stack: UndoStack) -> str:
    """What changed rules have done to a game."""
    if not stack.hidden:
        return stack.loss
    hidden = _.ngettext(
        "One move is hidden and kept, and will come back with the old rules and options.",
        "{count} moves are hidden and kept, and will come back with the old rules and options.",
        len(stack.hidden),
    )
    return join("\n", hidden, stack.loss)
