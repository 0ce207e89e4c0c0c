"""Collects the diagnostics of one run of the checker.

An error is of one of two sorts. After most, the checker gives up the declaration that holds it, by
raising `AlreadyReported`, and goes on with the next. A *fatal* one ends the run with a RulesError.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from rulelang import limits
from rulelang.errors import Code, Diagnostic, RulesError, Span
from rulelang.syntax import tree as t
from rulelang.syntax.abandoning import check_wanted

_T = TypeVar("_T")
_R = TypeVar("_R")

Note = tuple[str, Span]


class AlreadyReported(Exception):
    """An error has been reported, and what depends on it is given up without a further word."""


class Reporter:
    def __init__(self, files: Sequence[t.File], is_silent: bool = False) -> None:
        """`files` holds the game's own file, then each base in turn."""
        self._files = files
        self._found: dict[tuple[Span, str], Diagnostic] = {}
        self.errors = 0
        self.effort = 0  # how many declarations, sites and expressions the run has dealt with
        self._is_silent = is_silent
        self._calls: list[Span] = []  # those whose bodies are being checked, the outermost first

    def count_effort(self, effort: int = 1) -> None:
        check_wanted()
        self.effort += effort

    @contextmanager
    def silenced(self) -> Iterator[None]:
        was_silent = self._is_silent
        self._is_silent = True
        try:
            yield
        finally:
            self._is_silent = was_silent

    @contextmanager
    def within_call(self, call: Span) -> Iterator[None]:
        """An error meanwhile shows the call too."""
        self._calls.append(call)
        try:
            yield
        finally:
            self._calls.pop()

    def add(self, diagnostic: Diagnostic) -> None:
        key = diagnostic.span, diagnostic.message
        if key in self._found or self._is_silent:
            return
        if diagnostic.severity == "error":
            self.errors += 1
        elif self.has_enough_warnings:
            return
        self._found[key] = diagnostic
        if self.errors >= limits.DIAGNOSTICS:
            raise self.refusal()

    @property
    def has_enough_warnings(self) -> bool:
        return len(self._found) - self.errors >= limits.DIAGNOSTICS

    def error(self, code: Code, span: Span, message: str, help: str, *notes: Note) -> AlreadyReported:
        """Record an error. The caller raises the result if it cannot go on."""
        own = self._files[0]
        calls = dict.fromkeys([*self._calls[-1:], *self._calls[:1]])
        notes += tuple(("it is called here", call) for call in calls if not call.holds(span))
        sources = {span.source, *(place.source for _, place in notes)}
        if own.game and own.game.base and own.source not in sources:
            notes += ((f"{own.source.name} inherits it here", own.game.base.span),)
        self.add(Diagnostic("error", message, span, help, notes, code))
        return AlreadyReported()

    def fatal(self, code: Code, span: Span, message: str, help: str) -> RulesError:
        """Record an error after which nothing more can be checked. The caller raises the result."""
        self.error(code, span, message, help)
        return self.refusal()

    def warn(self, code: Code, span: Span, message: str, help: str, *notes: Note) -> None:
        self.add(Diagnostic("warning", message, span, help, notes, code))

    def reading_order(self, span: Span) -> tuple[int, int]:
        """A key by which what is read first sorts first. A base is read before its variant."""
        return -[file.source for file in self._files].index(span.source), span.start

    def refusal(self) -> RulesError:
        return RulesError(self.diagnostics())

    def diagnostics(self) -> list[Diagnostic]:
        return in_file_order(self._found.values(), self._files)


def in_file_order(diagnostics: Iterable[Diagnostic], files: Sequence[t.File]) -> list[Diagnostic]:
    order = [file.source for file in files]
    return sorted(diagnostics, key=lambda found: (order.index(found.span.source), found.span.start))


def check_all(check: Callable[[_T], _R], parts: Iterable[_T]) -> tuple[_R, ...]:
    """Check all the parts, and only then give up if one of them had an error."""
    results = []
    failed = False
    for part in parts:
        try:
            results.append(check(part))
        except AlreadyReported:
            failed = True
    if failed:
        raise AlreadyReported
    return tuple(results)


def keep_valid(check: Callable[[_T], _R], parts: Iterable[_T]) -> tuple[_R, ...]:
    """Check all the parts, and return the results of those that have no error."""
    results = []
    for part in parts:
        with suppress(AlreadyReported):
            results.append(check(part))
    return tuple(results)
