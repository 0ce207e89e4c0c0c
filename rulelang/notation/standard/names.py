"""Which notations a game has."""

from __future__ import annotations

from typing import Literal

from rulelang.errors import UsageError
from rulelang.model.notation import Notation, Style
from rulelang.model.rules import Rules
from rulelang.text import did_you_mean, listed, quote

FEN = "fen"
_OF_STYLE: dict[Style, tuple[str, ...]] = {
    "san": ("san", "uci", FEN),
    "pdn": ("pdn", FEN),
    "tafl": ("tafl",),
    "transcript": ("transcript",),
    "sgf": (),
}
_ALL = tuple(dict.fromkeys(name for names in _OF_STYLE.values() for name in names))


def list_notations(rules: Rules) -> tuple[str, ...]:
    """The first is the one in which files have their moves."""
    names = _OF_STYLE[rules.notation.style] if rules.notation else ()
    return tuple(name for name in names if not (name == FEN and rules.has_stacks))


def notation_of(rules: Rules) -> Notation:
    """For a game that is known to have one."""
    assert rules.notation is not None
    return rules.notation


def require(rules: Rules, wanted: object, subject: Literal["move", "position"]) -> str:
    """The name of a notation that the game has for its moves or for its positions."""
    if not isinstance(wanted, str):
        raise UsageError(f'a notation is named by a text, such as "san" or "fen", not {type(wanted).__name__}')
    name = wanted.strip().casefold()
    own = [each for each in rules.derive(list_notations) if (each == FEN) == (subject == "position")]
    if name in own:
        return name
    offer = f"this game's {subject}s can be written in {listed(own)}" if own else f"`str` writes any {subject}"
    if name not in _ALL:
        raise UsageError(f"there is no notation {quote(wanted)}; {did_you_mean(name, _ALL) or offer}")
    if (name == FEN) != (subject == "position"):
        raise UsageError(f"{quote(name)} is no notation of {subject}s; {offer}")
    raise UsageError(f"{rules.title} has no notation {quote(name)}: {_advise(rules, name)}; {offer}")


def _advise(rules: Rules, name: str) -> str:
    if len(rules.players) != 2 or rules.dice:
        return "that is for games of two players without dice"
    if name == FEN and rules.has_stacks:
        return "that has no place for stacks"
    blocks = (f"notation {{ style: {style} }}" for style, names in _OF_STYLE.items() if name in names)
    return f"to give it that, add {listed(blocks)} to its rule file"
