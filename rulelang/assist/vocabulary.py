"""The types of the predefined names, and the parameters of the predefined functions.

Tests compare both with what the checker accepts.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from rulelang.check.resolve.geometry import SiteGeometry
from rulelang.check.typecheck import predefined
from rulelang.check.typecheck.conversions import Type
from rulelang.errors import Source, Span

# What a place needs: a type, a name of some sort, or (None) anything.
Need: TypeAlias = Type | Literal["kind", "owner", "move", "pieces"] | None


class Function(NamedTuple):
    result: Type | None
    parameters: dict[str, Need]
    repeats: bool = False  # may the last parameter be given again?


_SITES = Type.SITES
_NUMBER = Type.NUMBER

FUNCTIONS = {
    "count": Function(_NUMBER, {"sites": _SITES}),
    "edge": Function(_SITES, {"directions": Type.DIRECTIONS}),
    "since": Function(_NUMBER, {"move": "move"}),
    "abs": Function(_NUMBER, {"number": _NUMBER}),
    "sum": Function(_NUMBER, {"number over sites": _NUMBER}),
    "min": Function(_NUMBER, {"number": _NUMBER, "other": _NUMBER}, repeats=True),
    "max": Function(_NUMBER, {"number": _NUMBER, "other": _NUMBER}, repeats=True),
    "if": Function(None, {"condition": Type.CONDITION, "value": None, "otherwise": None}),
    "first": Function(_SITES, {"sites": _SITES}),
    "last": Function(_SITES, {"sites": _SITES}),
    "file": Function(_NUMBER, {"sites": _SITES}),
    "rank": Function(_NUMBER, {"sites": _SITES}),
    "distance": Function(_NUMBER, {"start": _SITES, "end": _SITES}),
    "family": Function(_SITES, {"kind": "kind"}),
    "side": Function(_SITES, {"number": _NUMBER}),
    "leap": Function(Type.DIRECTIONS, {"ahead": _NUMBER, "aside": _NUMBER, "directions": Type.DIRECTIONS}),
    "reserve": Function(_NUMBER, {"kind": "kind"}),
    "occurrences": Function(_NUMBER, {"pieces": "pieces"}),
    "before": Function(None, {"value": None}),
    "in_a_row": Function(_SITES, {"length": _NUMBER}),
    "group": Function(_SITES, {"start": _SITES, "within": _SITES}),
    "groups": Function(_NUMBER, {"sites": _SITES}),
    "height": Function(_NUMBER, {"sites": _SITES, "pieces": "owner"}),
    "next": Function(Type.PATH, {"way": Type.PATH, "holes": _SITES}),
    "sow": Function(Type.ACTION, {"way": Type.PATH, "holes": _SITES}),
}


def _type_of_value(name: str) -> Type:
    typed = predefined.translate(name, SiteGeometry.of_places([(0, 0)]), Span(Source("", ""), 0, 0))
    return typed.type if typed else Type.DIRECTIONS if name in predefined.FACING else _SITES


VALUES = {name: _type_of_value(name) for name in predefined.VALUES}
# The words that start a name of two words, with the type of the whole and the words that may follow.
FIRST_WORDS = {
    "slight": (Type.DIRECTIONS, ("left", "right")),
    "sharp": (Type.DIRECTIONS, ("left", "right")),
    "keep": (Type.ACTION, ("captured",)),
}
TYPES_OF_SORTS = {
    **dict.fromkeys(("move", "rule"), Type.ACTION),
    **dict.fromkeys(("piece", "player", "mark", "site mark"), _SITES),
    **dict.fromkeys(("counter", "shared counter", "die", "option"), _NUMBER),
    "track": Type.DIRECTIONS,
}
