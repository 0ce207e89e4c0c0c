"""Checks each open file after a change, and publishes what it finds in three steps.

What loading finds comes at once, and then what the lints find. Trial games wait for a pause in the
typing. Until a step is done, its findings for the last text stay on show, so that they do not flicker.
"""

from __future__ import annotations

import asyncio
import logging
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lsprotocol import types

from rulelang.assist import Abandoned, Depth, Problem
from rulelang.lsp.files import Snapshot
from rulelang.lsp.shapes import write_diagnostic
from rulelang.lsp.workers import Workers

_DEPTHS: tuple[Depth, ...] = ("load", "lint", "play")
_PAUSE = 0.4  # seconds before the trial games


class _Shown(NamedTuple):
    text: str
    by_depth: Sequence[Sequence[Problem]]  # what each step has added


class Publisher:
    def __init__(self, send: Callable[[types.PublishDiagnosticsParams], None]) -> None:
        self._send = send
        self._workers = {"load": Workers(4), "lint": Workers(2), "play": Workers(1)}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._shown: dict[str, _Shown] = {}
        self._reached: dict[str, Depth] = {}

    def check(self, snapshot: Snapshot) -> None:
        self._stop(snapshot.uri)
        self._tasks[snapshot.uri] = asyncio.ensure_future(self._check(snapshot))

    def forget(self, uri: str) -> None:
        self._stop(uri)
        self._shown.pop(uri, None)
        self._send(types.PublishDiagnosticsParams(uri, []))

    def depth_reached(self, uri: str) -> Depth:
        return self._reached.get(uri, "load")

    def _stop(self, uri: str) -> None:
        self._reached.pop(uri, None)
        if task := self._tasks.pop(uri, None):
            task.cancel()

    async def _check(self, snapshot: Snapshot) -> None:
        uri = snapshot.uri
        text = snapshot.document.text
        earlier = self._shown.get(uri, _Shown(text, [(), (), ()]))
        by_depth = [list(_carry_over(problems, earlier.text, text)) for problems in earlier.by_depth]
        found: Sequence[Problem] = ()
        published = None
        for step, depth in enumerate(_DEPTHS):
            if depth == "play":
                await asyncio.sleep(_PAUSE)
            known = set(found)
            try:
                found = await self._workers[depth].run(partial(_diagnose, snapshot, depth), lambda: snapshot.is_stale)
            except Abandoned:
                return
            by_depth[step] = [problem for problem in found if problem not in known]
            if any(problem.severity == "error" for problem in found):  # the deeper warnings wait for a mend
                by_depth[step + 1 :] = [_keep_errors(problems) for problems in by_depth[step + 1 :]]
            self._shown[uri] = _Shown(text, tuple(by_depth))
            self._reached[uri] = depth
            said = {(problem.start, problem.message) for problem in found}
            kept = (problem for problems in by_depth[step + 1 :] for problem in problems)
            shown = [*found, *(problem for problem in kept if (problem.start, problem.message) not in said)]
            if shown != published:
                published = shown
                diagnostics = [write_diagnostic(problem, snapshot) for problem in shown]
                self._send(types.PublishDiagnosticsParams(uri, diagnostics, snapshot.version))


def _diagnose(snapshot: Snapshot, depth: Depth) -> Sequence[Problem]:
    snapshot.lines()  # this takes a while for a huge text
    try:
        return snapshot.document.diagnose(depth)
    except Abandoned:
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("cannot check %s", snapshot.uri)
        message = f"this text cannot be checked, by a fault in rulelang itself ({type(error).__name__})"
        return [Problem("error", 0, 0, message, "the server's log says where; please report it")]


def _keep_errors(problems: Sequence[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def _carry_over(problems: Sequence[Problem], old: str, new: str) -> Iterator[Problem]:
    """Those that an edit has not touched, at their new places."""
    if not problems:
        return
    head = _count_shared(old, new)
    tail = _count_shared(old[head:][::-1], new[head:][::-1])
    for problem in problems:
        if problem.end <= head or problem.start >= len(old) - tail:
            shift = 0 if problem.end <= head else len(new) - len(old)
            yield replace(problem, start=problem.start + shift, end=problem.end + shift, notes=(), fixes=())


def _count_shared(one: str, other: str) -> int:
    """The length of the start that two texts share."""
    return bisect_left(range(1, len(one) + 1), True, key=lambda length: not other.startswith(one[:length]))
