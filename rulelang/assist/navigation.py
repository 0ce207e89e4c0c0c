"""From a word to its declarations and its other mentions."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.assist.meanings import Meanings
from rulelang.assist.names import Declared, Key, NameIndex
from rulelang.assist.reading import Reading, find_piece
from rulelang.errors import Span
from rulelang.syntax import tree as t
from rulelang.syntax.scanner import Lexeme


def find_keys(reading: Reading, names: NameIndex, lexeme: Lexeme | None) -> tuple[Key, ...]:
    return names.keys.get(lexeme.span_in(reading.source), ()) if lexeme else ()


def find_meant(key: Key, chain: Sequence[t.Syntax], names: NameIndex, meanings: Meanings | None) -> list[Declared]:
    """The declarations that a mention may stand for, with those in force under the default options first."""
    piece = find_piece(chain)
    if len(chain) > 1 and isinstance(chain[-2], t.Member):
        piece = chain[-2].owner.text
    versions = names.versions(key, piece)
    return sorted(versions, key=lambda each: not (meanings and meanings.is_in_force(each)))


def find_definitions(reading: Reading, names: NameIndex, meanings: Meanings | None, lexeme: Lexeme) -> list[Span]:
    """On a declaration itself, these are the name's other declarations, if it has any."""
    span = lexeme.span_in(reading.source)
    if reading.game and reading.game.base and span == reading.game.base.span:
        return [file.game.title.span if file.game else Span(file.source, 0, 0) for file in reading.files[1:2]]
    chain = reading.enclosing(lexeme)
    if replaced := find_usual(chain, meanings):
        return [Span(replaced.source, replaced.start, replaced.start)]
    found = [
        each.name_span for key in find_keys(reading, names, lexeme) for each in find_meant(key, chain, names, meanings)
    ]
    return [each for each in found if each != span] or found


def find_usual(chain: Sequence[t.Syntax], meanings: Meanings | None) -> Span | None:
    """The declaration that the last word of a chain stands for, if that word is `usual`."""
    definition = next((part for part in chain if isinstance(part, t.Definition)), None)
    if meanings and definition and isinstance(chain[-1], t.Name) and chain[-1].text == "usual":
        return meanings.find_replaced(definition)
    return None


def list_mentions(reading: Reading, names: NameIndex, key: Key, with_declarations: bool) -> list[Span]:
    """In the order of the text: the document's, and then those of each base."""
    left_out = set() if with_declarations else {each.name_span for each in names.declared.get(key, ())}
    order = {file.source: place for place, file in enumerate(reading.files)}
    spans = (span for span in names.mentions(key) if span not in left_out)
    return sorted(spans, key=lambda span: (order[span.source], span.start))
