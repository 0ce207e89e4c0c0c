"""What to say of the word under the pointer."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from pathlib import Path

from rulelang.assist import manual
from rulelang.assist.answers import Block, Hover
from rulelang.assist.comments import find_comment
from rulelang.assist.focus import draw_region, find_region
from rulelang.assist.meanings import Meanings
from rulelang.assist.names import Declared, NameIndex
from rulelang.assist.navigation import find_keys, find_meant, find_usual
from rulelang.assist.reading import Reading, find_enclosing
from rulelang.check.typecheck.predefined import NAMES
from rulelang.errors import Span
from rulelang.syntax import tree as t
from rulelang.syntax.scanner import Lexeme

_MOST_VERSIONS = 3
_MOST_LINES = 14
_LONGEST_LINE = 200


def hover(reading: Reading, names: NameIndex, meanings: Meanings | None, lexeme: Lexeme) -> Hover | None:
    span = lexeme.span_in(reading.source)
    chain = reading.enclosing(lexeme)
    meant = [each for key in find_keys(reading, names, lexeme) for each in find_meant(key, chain, names, meanings)]
    meant = [each for each in meant if each.name_span == span] or meant
    blocks = _describe(meant, reading) if meant else _explain(lexeme, chain)
    if replaced := find_usual(chain, meanings):
        blocks = [*show_declaration(replaced, reading), *blocks]
    if meanings and (region := find_region(chain, meanings)):
        blocks += draw_region(region, meanings)
    place = reading.locate(span)
    return Hover(place.start, place.end, tuple(blocks)) if blocks else None


def _describe(meant: Sequence[Declared], reading: Reading) -> list[Block]:
    blocks = []
    for declared in meant[:_MOST_VERSIONS]:
        whole = declared.span
        if declared.sort == "player":
            whole = _find_enclosing(declared.span, reading)[-2].span
        if declared.sort in ("parameter", "variable"):
            return [Block("code", _excerpt(whole)), Block("text", f"{declared.key.name} is a {declared.sort} here.")]
        blocks += show_declaration(whole, reading, declared.piece)
    if len(meant) > _MOST_VERSIONS:
        blocks.append(Block("text", f"It has {len(meant)} declarations in all."))
    return blocks


def _find_enclosing(span: Span, reading: Reading) -> list[t.Syntax]:
    file = next(file for file in reading.files if file.source == span.source)
    return find_enclosing(file.declarations, span.start, span.end)


def show_declaration(whole: Span, reading: Reading, piece: str | None = None) -> list[Block]:
    """Its text, its comment, and where it stands if that is not plain."""
    blocks = [Block("code", _excerpt(whole))]
    if comment := find_comment(whole):
        blocks.append(Block("text", comment))
    places = [f"in the piece {piece}"] if piece else []
    match _find_enclosing(whole, reading):
        case [t.If(tests=tests), *_]:
            places.append(f"if {' and '.join(test.span.text for test in tests)}"[:_LONGEST_LINE])
    if whole.source != reading.source:
        places.append(f"in {Path(whole.file).name}, line {whole.line}")
    if places:
        blocks.append(Block("text", f"Declared {', '.join(places)}."))
    return blocks


def _excerpt(span: Span) -> str:
    before = span.line_text[: span.column - 1]
    indent = before[: len(before) - len(before.lstrip())]
    lines = (indent + span.text).split("\n", _MOST_LINES)
    lines[_MOST_LINES:] = [f"{indent}  ..."] * (len(lines) > _MOST_LINES)
    shown = (line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..." for line in lines)
    return textwrap.dedent("\n".join(shown))


def _explain(lexeme: Lexeme, chain: Sequence[t.Syntax]) -> list[Block]:
    """The manual's passages on a keyword, a predefined name or a sign."""
    match chain:
        case [*_, t.Call() as call, word] if word is call.function:
            return list(manual.explain(lexeme.text, "call"))
        case [*_, t.Hint() | t.Players() | t.Wording() as parent, t.Word()]:
            return list(manual.explain(lexeme.text, _name_construct(parent)))
        case [*_, t.NotationEntry() | t.NotationItem(), t.Word()]:
            return list(manual.explain(lexeme.text, "notation"))
        case [*_, t.Definition(keyword="turn"), t.Word()]:
            return list(manual.explain(lexeme.text))
        case [*_, t.Member() as member, word] if word is member.name:
            return []
        case [*_, t.Name()]:
            return list(manual.explain(lexeme.text)) if lexeme.text in NAMES else []
        case [*_, t.Repetition(), t.Number()]:
            return list(manual.explain(lexeme.text, "repetition"))
        case [*_, t.Word() as word] if word.span.text == lexeme.text:
            return []
    return list(manual.explain(lexeme.text, _name_construct(chain[-1]) if chain else ""))


def _name_construct(part: t.Syntax) -> str:
    """The context by which `manual.toml` tells the meanings of a keyword apart."""
    match part:
        case t.Operation(operator=operator):
            first, *rest = operator.split()
            return "not_in" if rest == ["in"] else "one" if "one" in rest else "all" if "every" in rest else first
        case t.Judgement(keyword=keyword):
            return "forbid" if keyword == "forbid" else "ending"
        case t.Definition(keyword=keyword) | t.Naming(keyword=keyword):
            return keyword.split()[-1]
        case t.DropOption():
            return "drop"
    return type(part).__name__.lower()
