"""The declarations of a file, as a tree of headings."""

from __future__ import annotations

from collections.abc import Iterable

from rulelang.assist.answers import Heading
from rulelang.assist.reading import Reading
from rulelang.check.fixes import one_line
from rulelang.check.resolve.merging import head
from rulelang.errors import Span
from rulelang.syntax import tree as t


def make_outline(reading: Reading) -> tuple[Heading, ...]:
    own = reading.files[0]
    return _make_headings([*filter(None, [own.game]), *own.declarations], reading)


def _make_headings(declarations: Iterable[t.Declaration], reading: Reading) -> tuple[Heading, ...]:
    return tuple(_make_heading(each, reading) for each in declarations if not isinstance(each, t.Version))


def _make_heading(declaration: t.Declaration, reading: Reading) -> Heading:
    name, sort, span = _name(declaration)
    inner: Iterable[t.Declaration] = ()
    if isinstance(declaration, t.Piece | t.If):
        inner = declaration.members if isinstance(declaration, t.Piece) else declaration.body
    whole = reading.locate(declaration.span)
    word = reading.locate(span)
    return Heading(
        name.strip() or sort, sort, whole.start, whole.end, word.start, word.end, _make_headings(inner, reading)
    )


def _name(declaration: t.Declaration) -> tuple[str, str, Span]:
    """A heading's name, its sort, and the words that it points at."""
    span = head(declaration)
    match declaration:
        case t.Game(title=title):
            return title.text, "game", title.span
        case t.Definition():
            return declaration.name.text, declaration.keyword, span
        case t.Judgement() | t.Claim():
            return declaration.reason.text, declaration.keyword, span
        case t.Dice():
            return ", ".join(name.text for name in declaration.names), "dice", span
        case t.First():
            return one_line(span.text), "setup", span
        case t.DropOption():
            return one_line(span.text), "drop", span
    return one_line(span.text), type(declaration).__name__.lower(), span
