"""The checker's diagnostics, as an editor shows them in one document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rulelang import limits
from rulelang.assist.answers import Edit, Fix, Note, Problem, apply_edits
from rulelang.assist.reading import Reading
from rulelang.check import analyse
from rulelang.errors import Diagnostic, Remedy, Source, Span

_GUESSES = ("unused-name", "maybe-misspelt")  # what these offer may be declared already
_TRIED_LENGTH = 60_000  # characters that are checked again, for all the guesses of a document together


def report_too_long() -> Problem:
    message = f"the text is larger than the limit of {limits.RULE_FILE_BYTES:,} bytes"
    return Problem("error", 0, 0, message, "name what is repeated with `let`", "limit-exceeded")


class ProblemMaker:
    def __init__(self, reading: Reading, loaded: Sequence[Diagnostic]) -> None:
        """`loaded` has what loading the game finds."""
        self._reading = reading
        self._errors = _count_errors(loaded)
        self._tried: dict[Remedy, bool] = {}

    def make(self, diagnostic: Diagnostic) -> Problem:
        reading = self._reading
        span = diagnostic.span
        message = diagnostic.message
        notes = list(diagnostic.notes)
        if span.source != reading.source:
            message = f"in {Path(span.file).name}, line {span.line}: {message}"
            notes.insert(0, ("it is written here", span))
            span = self._find_stand_in(place for _, place in notes)
        place = reading.locate(span)
        shown = tuple(Note(text, reading.locate(other)) for text, other in notes if other != span)
        fixes = tuple(self._make_fixes(diagnostic))
        return Problem(
            diagnostic.severity, place.start, place.end, message, diagnostic.help, diagnostic.code, shown, fixes
        )

    def _find_stand_in(self, places: Iterable[Span]) -> Span:
        """Where a fault of a base is shown: on a line of the variant that bears on it, or else on `extends`."""
        source = self._reading.source
        game = self._reading.game
        heading = game.base.span if game and game.base else Span(source, 0, 0)
        return next((place for place in places if place.source == source), heading)

    def _make_fixes(self, diagnostic: Diagnostic) -> Iterator[Fix]:
        reading = self._reading
        line_end = _find_line_end(reading.texts[reading.path])
        for remedy in diagnostic.remedies:
            if any(span.source != reading.source for span, _ in remedy.edits):
                continue
            if diagnostic.code in _GUESSES and not self._does_no_harm(remedy):
                continue
            edits = [
                Edit(reading.to_saved(span.start), reading.to_saved(span.end), text.replace("\n", line_end))
                for span, text in remedy.edits
            ]
            yield Fix(remedy.title, tuple(edits))

    def _does_no_harm(self, remedy: Remedy) -> bool:
        source, *bases = self._reading.sources
        if remedy not in self._tried and len(self._tried) * len(source.text) < _TRIED_LENGTH:
            text = apply_edits(source.text, (Edit(span.start, span.end, new) for span, new in remedy.edits))
            found = analyse((Source(source.name, text), *bases), lint=False).diagnostics
            self._tried[remedy] = _count_errors(found) <= self._errors
        return self._tried.get(remedy, False)


def _count_errors(diagnostics: Iterable[Diagnostic]) -> int:
    return sum(diagnostic.severity == "error" for diagnostic in diagnostics)


def _find_line_end(text: str) -> str:
    return next((end for end in ("\r\n", "\n", "\r") if end in text), "\n")
