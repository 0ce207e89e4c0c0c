"""Exceptions, places in a text, and diagnostics as data."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

_WINDOW = 120  # characters of a line that an excerpt shows before, within and after a span
_OPENING_QUOTES = tuple('"“”„«＂')
_UNPRINTABLE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# What sort of fault a diagnostic reports. Tools may rely on a code, while a message may be reworded.
Code: TypeAlias = Literal[
    # Anywhere
    "limit-exceeded",
    "not-supported",
    "out-of-range",
    # Syntax
    "not-a-rule-file",
    "unknown-version",
    "syntax-error",
    "misspelt-keyword",
    "unbalanced-bracket",
    "control-character",
    # Bases and declarations
    "unreadable-base",
    "circular-base",
    "missing-declaration",
    "duplicate-declaration",
    "missing-replace",
    "nothing-to-replace",
    "nothing-to-drop",
    "misplaced-usual",
    # Options
    "unknown-option",
    "unknown-option-value",
    "bad-option-test",
    # Names
    "unknown-name",
    "unknown-site",
    "dropped-name",
    "conditional-name",
    "out-of-scope",
    "name-clash",
    "circular-definition",
    # Expressions
    "wrong-type",
    "missing-operator",
    "needs-parentheses",
    "bad-call",
    "bad-parameter",
    "bad-attribute",
    "duplicate-player",
    "missing-player",
    "missing-facing",
    "needs-opponent",
    "needless-their",
    "not-constant",
    "not-available-here",
    "differs-by-player",
    # Paths and actions
    "missing-direction",
    "missing-step",
    "missing-mover",
    "needs-one-verb",
    "endless-repetition",
    "mark-without-piece",
    "never-in-reserve",
    # The dice, the board, the setup and the look
    "bad-dice",
    "bad-grid",
    "bad-line",
    "conflicting-links",
    "overlapping-setup",
    "wrong-owner",
    "bad-hint",
    "bad-words",
    "bad-notation",
    # Warnings of every load
    "unused-name",
    "maybe-misspelt",
    "hides-predefined-name",
    "bent-line",
    "placed-twice",
    # Warnings of `check/lint`
    "absent-piece",
    "always-has-a-way",
    "bent-row",
    "capture-of-nothing",
    "constant-condition",
    "constant-counter",
    "constant-repetition",
    "covered-pieces",
    "dead-action",
    "division-by-zero",
    "else-before-forbid",
    "emptied-mark",
    "empty-choice",
    "empty-reserve",
    "ending-after-again",
    "ending-without-side",
    "endless-loop",
    "enemy-in-own-view",
    "evaded-capture",
    "facing-away",
    "forbidden-pass",
    "growing-counter",
    "idle-block",
    "idle-loop",
    "idle-player",
    "immobile-piece",
    "impossible-ending",
    "impossible-throw",
    "kind-by-name",
    "landing-on-piece",
    "lifted-mover",
    "lost-setup",
    "mark-without-piece",
    "missing-direction",
    "missing-move",
    "missing-number",
    "missing-pass",
    "missing-turn",
    "mixed-history",
    "mover-on-empty",
    "name-like-move",
    "no-ending",
    "no-heading",
    "no-mover",
    "no-opponent",
    "no-owned-piece",
    "no-stacks",
    "nothing-to-keep",
    "nothing-to-put",
    "occupied-target",
    "one-landing",
    "one-sided-count",
    "only-pass",
    "orthogonal-on-hexagons",
    "overflow",
    "overridden-block",
    "own-in-their-view",
    "promoted-drop",
    "several-opponents",
    "several-stuck",
    "shadowed-ending",
    "silenced-option",
    "sites-for-pieces",
    "skipped-piece",
    "some-outside",
    "stale-sites",
    "too-many-blocks",
    "unasked-move",
    "unplaced-reserve",
    "unreachable-ending",
    "unreachable-site",
    "unused-variable",
    "unwatched-move",
    "wandering-sow",
    # Warnings from trial games
    "over-at-start",
    "idle-move",
    # Other texts than rule files
    "bad-position",
    "bad-yaml",
    "bad-document",
]


@dataclass(frozen=True, slots=True)
class Source:
    """A text and the name by which messages refer to it."""

    name: str
    text: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `start` to `end` of a source. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line_text(self) -> str:
        """The whole line on which the span starts."""
        end = self.source.text.find("\n", self.start)
        return self.source.text[self.start - self.column + 1 : None if end < 0 else end]

    def holds(self, other: Span) -> bool:
        return self.source == other.source and self.start <= other.start and other.end <= self.end

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Remedy:
    """A change that an editor can make: each of some spans gives way to a new text."""

    title: str
    edits: tuple[tuple[Span, str], ...]


class Advice(str):
    """A help text that also holds what it proposes, as data. A diagnostic takes its `remedies` from it."""

    words: tuple[str, ...]  # any of these may stand in place of the diagnostic's span
    remedies: tuple[Remedy, ...]

    def __new__(cls, text: str, words: Iterable[str] = (), remedies: Iterable[Remedy] = ()) -> Advice:
        advice = super().__new__(cls, text)
        advice.words = tuple(words)
        advice.remedies = tuple(remedies)
        return advice

    def at(self, span: Span) -> Advice:
        """The same advice, whose words are to stand in place of this span. A text in quotes keeps them."""
        is_quoted = span.text.startswith(_OPENING_QUOTES)
        remedies = list(self.remedies)
        for word in self.words:
            written = f'"{word}"' if is_quoted and not word.startswith('"') else word
            remedies.append(Remedy(f"Write `{written}`", ((span, written),)))
        return Advice(self, remedies=remedies)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error or a warning about a file: its place, its cause and a fix."""

    severity: Literal["error", "warning"]
    message: str
    span: Span
    help: str = ""
    notes: tuple[tuple[str, Span], ...] = ()  # other places that bear on it
    code: Code | None = field(default=None, compare=False, repr=False)
    remedies: tuple[Remedy, ...] = field(default=(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if isinstance(self.help, Advice):
            object.__setattr__(self, "remedies", self.help.at(self.span).remedies)
            object.__setattr__(self, "help", str(self.help))

    @property
    def file(self) -> str:
        return self.span.file

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        lines = [f"{self.span}: {self.severity}: {self.message}", *_excerpt(self.span)]
        for note, span in self.notes:
            lines += [f"{span}: note: {note}", *_excerpt(span)]
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(map(escape_unprintable, lines))


def _excerpt(span: Span) -> list[str]:
    """The span's line, or a window on a long one, and carets under the span."""
    number = str(span.line)
    line = span.line_text
    start = span.column - 1
    end = min(start + span.end - span.start, start + _WINDOW, len(line))
    before = line[:start] if start <= _WINDOW else "..." + line[start - _WINDOW // 2 : start]
    after = line[end:] if len(line) <= end + _WINDOW else line[end : end + _WINDOW // 2] + "..."
    before, marked, after = (
        escape_unprintable(part.replace("\t", "    ")) for part in (before, line[start:end], after)
    )
    carets = " " * _width(before) + "^" * max(1, _width(marked))
    return [f" {number} | {before}{marked}{after}", f" {' ' * len(number)} | {carets}"]


def escape_unprintable(text: str) -> str:
    """The text with an escape for each character that a terminal would act on or could not print."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)


class RulelangError(Exception):
    """The root of every error that rulelang raises."""


class RulesError(RulelangError):
    """A rule file cannot be found, read or understood. `diagnostics` holds each fault that has a place."""

    def __init__(self, faults: str | Iterable[Diagnostic]) -> None:
        self.diagnostics = () if isinstance(faults, str) else tuple(faults)
        super().__init__(faults if isinstance(faults, str) else self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics)) or super().__str__()


class OptionError(RulesError):
    """A game has no such option, or the option no such value."""


class PositionError(RulelangError):
    """A position's text cannot be read for this game."""


class MoveError(RulelangError):
    """A move cannot be played."""


class UnreadableMoveError(MoveError):
    """The text is not a move."""


class IllegalMoveError(MoveError):
    """The move is not legal in this position."""


class AmbiguousMoveError(MoveError):
    """The text fits several legal moves."""


class ScenarioError(RulelangError):
    """A scenario file cannot be read."""


class RecordError(RulelangError):
    """A game record cannot be read, replayed or saved."""


class LimitError(RulelangError):
    """A position needs more moves or more work than the stated limits allow."""


class EngineError(RulelangError):
    """The engine that was asked for cannot run here."""


class ClusterError(RulelangError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class UsageError(RulelangError, ValueError):
    """An argument of a function or a command makes no sense."""


class RulelangWarning(UserWarning):
    """A warning about a rule file or a position, or word that the interpreter stands in for the native engine."""
