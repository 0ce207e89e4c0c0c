"""What may stand at the cursor: keywords by the parser's state, and names by what their place needs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from rulelang.assist.answers import Completion, Completions
from rulelang.assist.candidates import Candidates
from rulelang.assist.meanings import Meanings
from rulelang.assist.names import NameIndex
from rulelang.assist.reading import Reading, find_enclosing
from rulelang.check import bundled_games
from rulelang.check.typecheck.look import COLOURS
from rulelang.syntax.scanner import Lexeme
from rulelang.syntax.unfinished import read_unfinished

_QUOTES = '"“”„«＂'
_MOST_FILES = 1000  # of one folder


def complete(reading: Reading, names: NameIndex, meanings: Meanings | None, offset: int) -> Completions:
    start, end, items = _complete(reading, names, meanings, offset)
    unique: dict[str, Completion] = {}
    for item in items:
        unique.setdefault(item.text, item)
    return Completions(reading.to_saved(start), reading.to_saved(end), tuple(unique.values()))


def _complete(
    reading: Reading, names: NameIndex, meanings: Meanings | None, offset: int
) -> tuple[int, int, Iterable[Completion]]:
    text = reading.source.text
    line_start = text.rfind("\n", 0, offset) + 1
    before = [lexeme for lexeme in reading.lexemes if lexeme.start < offset]
    if opening := _find_open_quote(before, line_start, offset):
        end = opening.end - 1 if opening.sort == "STRING" else offset
        earlier = [lexeme.text for lexeme in before if lexeme.start < opening.start]
        typed = text[opening.start + 1 : offset]
        return opening.start + 1, end, _complete_string(reading, names, earlier, typed)
    start = end = offset
    if (lexeme := reading.lexeme_at(offset)) and lexeme.sort in ("WORD", "SITE", "INT"):
        start = lexeme.start
        end = lexeme.end
        if lexeme.sort == "INT":
            return offset, offset, ()
    unfinished = read_unfinished(text[:start], reading.files[0].rivals)
    if unfinished is None:
        return start, end, Candidates(names, meanings, [], reading.source, start).list_declared("name")
    chain = find_enclosing(unfinished.declarations, start, start + 1)
    candidates = Candidates(names, meanings, chain, reading.source, start)
    return start, end, candidates.list_all(unfinished)


def _find_open_quote(before: list[Lexeme], line_start: int, offset: int) -> Lexeme | None:
    """The text in quotes that the cursor is in, or the quote of one that is not closed yet."""
    for lexeme in reversed(before):
        if lexeme.start < line_start:
            break
        if (lexeme.sort == "STRING" and offset < lexeme.end) or (lexeme.sort == "SIGN" and lexeme.text in _QUOTES):
            return lexeme
    return None


def _complete_string(reading: Reading, names: NameIndex, earlier: list[str], typed: str) -> Iterator[Completion]:
    match earlier:
        case [*_, "extends"]:
            yield from _list_bases(reading, typed)
        case [*_, "colour" | "color", _]:
            yield from (Completion(colour, "value", "a colour") for colour in (*COLOURS, "none"))
        case [*_, "drop" | "," | "about"] | [*_, "replace", _]:
            yield from (Completion(key.name, "reason") for key in names.declared if key.space == "reason")


def _list_bases(reading: Reading, typed: str) -> Iterator[Completion]:
    """The bundled games, and the rule files and folders within the folder that is typed."""
    folder = typed[: max(typed.rfind("/"), typed.rfind("\\")) + 1]
    if not folder:
        yield from (Completion(name, "game", "a bundled game") for name in bundled_games())
    found = []
    with suppress(OSError, ValueError), os.scandir(reading.path.parent / folder.replace("\\", "/")) as entries:
        for entry in islice(entries, _MOST_FILES):
            if not re.fullmatch(rf"[^.{_QUOTES}»][^{_QUOTES}»]*", entry.name) or not entry.name.isprintable():
                continue
            if entry.is_dir():
                found.append(Completion(f"{folder}{entry.name}/", "folder"))
            elif entry.name.lower().endswith(".rules") and (folder or entry.name != reading.path.name):
                found.append(Completion(folder + entry.name, "file"))
    yield from sorted(found, key=lambda item: (item.sort, item.text))
