"""A document and its bases, read as far as they can be, with the way from a span back to an editor's offsets."""

from __future__ import annotations

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from rulelang import limits
from rulelang.assist.answers import Place
from rulelang.check.resolve.sources import Loader, read_text
from rulelang.errors import Diagnostic, RulesError, Source, Span
from rulelang.syntax import tree as t
from rulelang.syntax.offsets import OffsetMap
from rulelang.syntax.parser import parse, parse_together
from rulelang.syntax.scanner import Lexeme, scan
from rulelang.text import clean


class Reading:
    """`files` has the document's tree, and then that of each base. `faults` says why the bases cannot be read."""

    def __init__(self, text: str, path: Path, loader: Loader) -> None:
        self.path = path
        self.texts = {path: text}  # as they are saved, or as the editor has them
        self.wanted: set[Path] = set()  # each base that was asked for, even if it is missing
        self._loader = loader
        self._maps: dict[Path, OffsetMap] = {}
        self.is_too_long = len(text) > limits.RULE_FILE_BYTES
        if self.is_too_long:
            self.texts[path] = text = ""
        self.source = Source(str(path), clean(text))
        self.faults: tuple[Diagnostic, ...] = ()
        self.sources: tuple[Source, ...] = (self.source,)
        try:
            self.sources = read_text(text, str(path), path.parent, self._load)
        except RulesError as error:
            self.faults = error.diagnostics
        own = parse(self.source)
        self.game = own.game or next((part for part in own.declarations if isinstance(part, t.Game)), None)
        self.files = parse_together((self.source, *(self.sources[1:] or self._guess_bases())))

    def _load(self, path: Path) -> str:
        self.wanted.add(path)
        if path not in self.texts:
            self.texts[path] = self._loader(path)
        return self.texts[path]

    def _guess_bases(self) -> tuple[Source, ...]:
        """The checker reads no base for a file that is too broken to check, but its names are still of use."""
        if self.game and self.game.base and not self.faults:
            heading = f"rulelang 1\n{self.game.span.text}"
            with suppress(RulesError):
                return read_text(heading, str(self.path), self.path.parent, self._load)[1:]
        return ()

    @cached_property
    def lexemes(self) -> list[Lexeme]:
        return scan(self.source.text)[:-1]

    def to_clean(self, offset: int) -> int:
        return self._map(self.path).to_clean(offset)

    def to_saved(self, offset: int) -> int:
        return self._map(self.path).to_saved(offset)

    def _map(self, path: Path) -> OffsetMap:
        if path not in self._maps:
            self._maps[path] = OffsetMap(self.texts[path])
        return self._maps[path]

    def locate(self, span: Span) -> Place:
        path = Path(span.file)
        start = span.start
        end = span.end
        if span.source != self.source and (whole := self._clean_texts[path]) != span.source.text:
            # A bundled base may be read with earlier words, on the same lines.
            start = min(sum(map(len, whole.split("\n")[: span.line - 1])) + span.line + span.column - 2, len(whole))
            end = start + (len(span.text) if whole.startswith(span.text, start) else 0)
        return Place(path, self._map(path).to_saved(start), self._map(path).to_saved(end))

    @cached_property
    def _clean_texts(self) -> dict[Path, str]:
        return {path: clean(text) for path, text in self.texts.items()}

    def lexeme_at(self, offset: int) -> Lexeme | None:
        """The lexeme under a clean offset. A word that ends there comes before a sign that starts there."""
        after = bisect_right(self.lexemes, offset, key=lambda lexeme: lexeme.start)
        touching = [lexeme for lexeme in self.lexemes[max(after - 2, 0) : after] if offset <= lexeme.end]
        words = [lexeme for lexeme in touching if lexeme.sort in ("WORD", "SITE")]
        return next(reversed(words or touching), None)

    def is_in_comment(self, offset: int) -> bool:
        text = self.source.text
        before = bisect_left(self.lexemes, offset, key=lambda lexeme: lexeme.start)
        last_end = self.lexemes[before - 1].end if before else 0
        return "#" in text[max(last_end, text.rfind("\n", 0, offset)) : offset]

    def enclosing_at(self, offset: int) -> list[t.Syntax]:
        lexeme = self.lexeme_at(offset)
        return self.enclosing(lexeme) if lexeme else find_enclosing(self.files[0].declarations, offset, offset)

    def enclosing(self, lexeme: Lexeme) -> list[t.Syntax]:
        return find_enclosing(self.files[0].declarations, lexeme.start, lexeme.end)


def find_enclosing(parts: Iterable[t.Syntax], start: int, end: int) -> list[t.Syntax]:
    """All that is written round a stretch, the outermost first."""
    chain: list[t.Syntax] = []
    while part := next((part for part in parts if part.span.start <= start and end <= part.span.end), None):
        chain.append(part)
        parts = list_children(part)
    return chain


def list_children(part: t.Syntax) -> list[t.Syntax]:
    fields = (field if isinstance(field, tuple) else (field,) for field in vars(part).values())
    return [child for field in fields for child in field if isinstance(child, t.Syntax)]


def find_piece(chain: Iterable[t.Syntax]) -> str | None:
    return next((part.name.text for part in chain if isinstance(part, t.Piece)), None)


def identify(path: Path) -> str:
    """What two spellings of one file's path have in common."""
    try:
        return os.path.normcase(os.path.realpath(path))
    except (OSError, ValueError):
        return str(path)
