"""What the place of an expression needs, as far as the text before it shows."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulelang.assist.vocabulary import FUNCTIONS, Need
from rulelang.check.typecheck.conversions import Type
from rulelang.syntax import tree as t

_SITES = Type.SITES
_NUMBER = Type.NUMBER
_CONDITION = Type.CONDITION
_ACTION = Type.ACTION

# What the first operand of an operator needs, and what the last needs, by the operator's first word.
_OPERANDS: dict[str, tuple[Need, Need]] = {
    **dict.fromkeys(("then", "try", "chain"), (_ACTION, _ACTION)),
    **dict.fromkeys(("and", "or", "not", "no", "require"), (_CONDITION, _CONDITION)),
    **dict.fromkeys(("=", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "mod", "carry"), (_NUMBER, _NUMBER)),
    **dict.fromkeys(("take", "remove", "flip", "onto", "go", "put"), (_SITES, _SITES)),
    **dict.fromkeys(("->", "every"), (Type.PATH, Type.PATH)),
    "by": (_ACTION, _SITES),
    "most": (_NUMBER, _ACTION),
    "place": ("kind", _SITES),
    "become": ("kind", "kind"),
    "raise": ("owner", _SITES),
    "while": (_CONDITION, _ACTION),
    "where": (_SITES, _CONDITION),
    "from": (None, _SITES),
    "over": (_NUMBER, _SITES),
}
_WITHIN_DEFINITIONS: dict[str, Need] = {
    **dict.fromkeys(("move", "rule", "turn"), _ACTION),
    **dict.fromkeys(("mark", "site mark"), _SITES),
    **dict.fromkeys(("counter", "shared counter"), _NUMBER),
}


def find_need(
    chain: Sequence[t.Syntax], type_of: Callable[[t.Expr], Type | None], is_declared: Callable[[str], bool]
) -> Need:
    """What the last part of a chain must be. `is_declared` tells a function of the game's own."""
    for at in range(len(chain) - 1, 0, -1):
        part = chain[at]
        match parent := chain[at - 1]:
            case t.Group() | t.PerPlayer() | t.Operation(operator="their" | "|" | "else"):
                continue
            case t.Repetition():
                return None if part is parent.body else _NUMBER
            case t.Operation():
                return _find_need_of_operand(parent, part, type_of)
            case t.Call(function=t.Name(text=name)) if name in FUNCTIONS and not is_declared(name):
                needs = list(FUNCTIONS[name].parameters.values())
                place = next((place for place, each in enumerate(parent.arguments) if each is part), 0)
                return needs[min(place, len(needs) - 1)]
            case _:
                return _find_need_of_field(parent, part)
    return None


def _find_need_of_operand(parent: t.Operation, part: t.Syntax, type_of: Callable[[t.Expr], Type | None]) -> Need:
    first = parent.operands[0]
    if parent.operator in ("in", "not in", "except"):
        left = None if part is first else type_of(first)
        return _SITES if left is Type.PATH else left if left in (_SITES, Type.DIRECTIONS) else None
    if parent.operator == "set to":
        return _NUMBER if type_of(first) is _NUMBER else _SITES if type_of(first) is _SITES else None
    if parent.operator == "can":
        return _SITES if part is first else _ACTION
    needs = _OPERANDS.get(parent.operator.split()[0], (None, None))
    return needs[part is parent.operands[-1]]


def _find_need_of_field(parent: t.Syntax, part: t.Syntax) -> Need:
    match parent:
        case t.Definition():
            return _CONDITION if part is parent.when else _WITHIN_DEFINITIONS.get(parent.keyword)
        case t.Judgement() | t.Claim() | t.Dice():
            return _CONDITION
        case t.Naming():
            return _ACTION if part is parent.body else _NUMBER if part is parent.last else None
        case t.Grid():
            return _SITES if part is parent.on else Type.DIRECTIONS if part is parent.along else _NUMBER
        case t.Figure():
            return _SITES if part is parent.on else _NUMBER
        case t.Pieces():
            return _SITES if part is parent.sites else _NUMBER
        case t.Reserved() | t.Faces() | t.Weights():
            return _NUMBER
    return None


def list_starts(need: Type | None, may_be_queried: bool) -> tuple[Type, ...]:
    """The types of the words that may start what is needed, the likeliest first.

    A set may start with a path or an action where a `from` may follow that.
    """
    queried = (Type.DIRECTIONS, Type.PATH, _ACTION) if may_be_queried else ()
    match need:
        case Type.SITES:
            return _SITES, *queried
        case Type.CONDITION:
            return _CONDITION, _SITES, _NUMBER, *queried
        case Type.PATH:
            return Type.PATH, _SITES, Type.DIRECTIONS
        case Type.ACTION:
            return _ACTION, Type.DIRECTIONS, Type.PATH
        case Type.NUMBER | Type.DIRECTIONS:
            return (need,)
    return tuple(Type)
