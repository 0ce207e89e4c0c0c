"""A check that is under way in a child process, or has ended."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from rulelang.errors import RulelangError
from rulelang.game.game import Game
from rulelang.processes import ChildProcess
from rulelang.web.checks import work
from rulelang.web.checks.findings import Finding, Progress

_POLL = 0.2  # seconds


@dataclass(eq=False)
class Check:
    """`earlier` is the game with which `diff` compares."""

    sort: str
    heading: str
    game: Game
    earlier: Game | None = None
    progress: Progress = field(default_factory=Progress)
    is_stopped: bool = False

    @property
    def is_running(self) -> bool:
        return not (self.is_stopped or self.progress.is_over)


async def run_check(check: Check, report: Callable[[Progress], Awaitable[object]]) -> None:
    """Report each change of its progress. Cancelling this stops the work at once."""
    progress = check.progress
    child = None
    try:
        child = ChildProcess(detached=True)
        await asyncio.to_thread(child.call, work.start_check, check.sort, check.game, check.earlier)
        while not progress.is_over:
            await asyncio.sleep(_POLL)
            if (latest := await asyncio.to_thread(child.call, work.read_progress)) != progress:
                await report(progress := latest)
    except (OSError, RulelangError) as error:
        failure = Finding("bad", "This could not be finished.", str(error))
        await report(Progress(findings=[*progress.findings, failure], is_over=True))
    finally:
        if child:
            child.kill()
            await asyncio.to_thread(child.close)
