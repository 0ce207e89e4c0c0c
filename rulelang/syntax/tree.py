"""The syntax tree of a rule file: what was written, and where."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar, dataclass_transform

from rulelang.errors import Diagnostic, Source, Span
from rulelang.syntax.keywords import NO_RIVALS, Rivals

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def _syntax(cls: type[_T]) -> type[_T]:
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@_syntax
class Syntax:
    span: Span


def walk(*roots: Syntax) -> Iterator[Syntax]:
    """The roots and all that is written within them, in order."""
    waiting: list[object] = list(reversed(roots))
    while waiting:
        match waiting.pop():
            case Syntax() as part:
                yield part
                waiting.extend(reversed(vars(part).values()))
            case tuple() as parts:
                waiting.extend(reversed(parts))


@_syntax
class Word(Syntax):
    """A word that is no use of a name: a name where it is declared, a site, an option's value."""

    text: str


@_syntax
class String(Syntax):
    text: str


# ---- Expressions


# An operator is spelt as the keywords and signs that are written among its operands.
ActionOperator: TypeAlias = Literal[
    "then", "by", "try", "chain", "most of", "require", "every", "place on", "go to", "become", "set to",
    "take one", "remove one", "flip one", "take every", "remove every", "flip every",
    "place from reserve on", "while :", "place onto", "place from reserve onto", "go onto", "carry", "raise on",
    "put onto", "put under",
    "take one top", "remove one top", "flip one top", "take every top", "remove every top", "flip every top",
]  # fmt: skip
Operator: TypeAlias = Literal[
    ActionOperator, "else", "|", "where", "or", "and", "not", "no", "=", "!=", "<", "<=", ">", ">=", "+", "-",
    "can", "from", "via", "->", "take", "remove", "flip", "in", "not in", "except", "their", "*", "/", "mod", "over",
    "take top", "remove top", "flip top", "onto",
]  # fmt: skip
STEP_OPERATORS = ("take", "remove", "flip", "take top", "remove top", "flip top", "onto")


@_syntax
class Name(Syntax):
    text: str


@_syntax
class Number(Syntax):
    value: int


@_syntax
class Area(Syntax):
    first: Word
    last: Word | None


@_syntax
class Sites(Syntax):
    areas: tuple[Area, ...]


@_syntax
class Pair(Syntax):
    first: Name
    second: Name


@_syntax
class Member(Syntax):
    owner: Name
    name: Name


@_syntax
class Call(Syntax):
    function: Name
    arguments: tuple[Expr, ...]


@_syntax
class Group(Syntax):
    inner: Expr


@_syntax
class Operation(Syntax):
    operator: Operator
    operands: tuple[Expr, ...]


@_syntax
class Repetition(Syntax):
    body: Expr
    least: Expr
    most: Expr | None


@_syntax
class PerPlayer(Syntax):
    values: tuple[Expr, ...]
    players: tuple[Name, ...]


@_syntax
class Naming(Syntax):
    """`choose`, `each` or `with`, which gives a name to a value for the length of an action."""

    keyword: str
    name: Word
    value: Expr
    last: Expr | None  # the end of a range of numbers, of which `value` is the start
    body: Expr


class Unreadable(Syntax):
    """The body of a declaration whose syntax error has been reported."""


# The union is closed, so mypy names each dispatch that lacks a new form of expression.
Expr: TypeAlias = (
    Name | Number | Sites | Pair | Member | Call | Group | Operation | Repetition | PerPlayer | Naming | Unreadable
)


# ---- Parts of declarations


class Usual(Syntax):
    """`usual` in a board or a setup."""


@_syntax
class Grid(Syntax):
    files: Expr
    ranks: Expr
    along: Expr | None
    on: Expr | None


@_syntax
class Figure(Syntax):
    shape: str  # hexagon, triangle or star
    size: Expr
    on: Expr | None


@_syntax
class Line(Syntax):
    shape: str  # line, track or ring
    name: Word | None
    symmetry: str | None  # mirrored or rotated
    stretches: tuple[Area, ...]


@_syntax
class Bend(Syntax):
    start: Word
    leaving: Name
    end: Word
    arriving: Name


@_syntax
class Arc(Syntax):
    name: Word | None
    mirrored: bool
    bends: tuple[Bend, ...]


@_syntax
class Placing(Syntax):
    site: Word
    x: float
    y: float


BoardPart: TypeAlias = Grid | Figure | Line | Arc | Placing


@_syntax
class Pieces(Syntax):
    count: Expr | None  # for each of the sites
    kind: Name
    sites: Expr


@_syntax
class Reserved(Syntax):
    """Pieces that start in a player's reserve."""

    count: Expr | None
    kind: Name


@_syntax
class Faces(Syntax):
    """One value of a die, or a range of them."""

    first: Expr
    last: Expr | None = None


@_syntax
class Weights(Syntax):
    numbers: tuple[Expr, ...]


@_syntax
class Wording(Syntax):
    """What is shown for `game`, a name or a reason. After `about` it is a description."""

    about: Word | None
    subject: Word | String
    text: String


@_syntax
class Hint(Syntax):
    word: Word
    subject: Name | None
    value: String | None


@_syntax
class NotationItem(Syntax):
    """A name, a text or both. A fixed word of the block is a `Word`, since it is no use of a name."""

    name: Name | Word | None
    text: String | None


@_syntax
class NotationEntry(Syntax):
    key: Word
    items: tuple[NotationItem, ...]


@_syntax
class Test(Syntax):
    option: Word
    operator: str
    value: Word | Number


# ---- Declarations


@_syntax
class Declaration(Syntax):
    replaces: bool = field(default=False, kw_only=True)


@_syntax
class Version(Declaration):
    number: Number


@_syntax
class Game(Declaration):
    title: String
    base: String | None


@_syntax
class Option(Declaration):
    """A word option has `words`, and a number option a `default` and perhaps `bounds` or listed `numbers`."""

    name: Word
    random: bool
    words: tuple[Word, ...] = ()
    default: Number | None = None
    bounds: tuple[Number, Number] | None = None
    numbers: tuple[Number, ...] = ()


@_syntax
class If(Declaration):
    tests: tuple[Test, ...]
    body: tuple[Declaration, ...]


@_syntax
class Players(Declaration):
    names: tuple[Word, ...]
    facings: tuple[Word | None, ...]  # for each name


@_syntax
class Board(Declaration):
    parts: tuple[BoardPart | Usual, ...]


@_syntax
class Look(Declaration):
    hints: tuple[Hint, ...]


@_syntax
class Words(Declaration):
    language: Word | None
    wordings: tuple[Wording, ...]


@_syntax
class Notation(Declaration):
    entries: tuple[NotationEntry, ...]


@_syntax
class Definition(Declaration):
    keyword: str  # let, move, rule, turn, mark, site mark, counter or shared counter
    name: Word
    body: Expr | None
    when: Expr | None = None
    parameters: tuple[Word, ...] = ()


@_syntax
class Dice(Declaration):
    names: tuple[Word, ...]
    when: Expr | None
    faces: tuple[Faces, ...]
    weights: Weights | None


@_syntax
class Piece(Declaration):
    name: Word
    neutral: bool
    like: Name | None
    members: tuple[Definition, ...]
    kept_as: tuple[Name, ...]  # more than one is an error


@_syntax
class Setup(Declaration):
    owner: Name | None  # None for neutral pieces
    groups: tuple[Pieces | Reserved | Usual, ...]


@_syntax
class First(Declaration):
    player: Name


@_syntax
class Judgement(Declaration):
    keyword: str  # forbid, win, lose or draw
    reason: String
    player: Name | None
    when: Expr


@_syntax
class Claim(Declaration):
    keyword: str  # always, never or sometimes
    reason: String
    condition: Expr


@_syntax
class Drop(Declaration):
    targets: tuple[Name | Member | String, ...]


@_syntax
class DropOption(Declaration):
    names: tuple[Word, ...]


@dataclass(frozen=True, eq=False)
class File:
    """A parsed file. With `errors`, it holds what could be read."""

    source: Source
    game: Game | None  # None if too little could be read to check anything more
    declarations: tuple[Declaration, ...]
    errors: tuple[Diagnostic, ...]
    whole: bool  # was every declaration read, perhaps after mending a misspelt keyword?
    rivals: Rivals = NO_RIVALS  # the names that were not read as keywords

    def every_declaration(self) -> Iterator[Declaration]:
        """The declarations, with those of each `if` block in its place."""
        for declaration in self.declarations:
            yield from declaration.body if isinstance(declaration, If) else (declaration,)


# ---- Reading expressions


def ungroup(expr: Expr) -> Expr:
    """The expression without the parentheses round it."""
    while isinstance(expr, Group):
        expr = expr.inner
    return expr


def is_operation(part: Syntax | None, *operators: str) -> bool:
    return isinstance(part, Operation) and part.operator in operators


def alternatives(expr: Expr) -> Iterator[Expr]:
    """The operands of `|`, through any parentheses."""
    waiting = [expr]
    while waiting:
        match ungroup(waiting.pop()):
            case Operation(operator="|", operands=operands):
                waiting.extend(reversed(operands))
            case other:
                yield other
