"""Keeps a workbench running. It makes one change at a time, off the event loop.

Five tasks run beside the page's requests: they watch the rule files, ask the computer players for
moves, have positions appraised, run the editor's checks, and save the game.
"""

from __future__ import annotations

import asyncio
import json
import os
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

from watchfiles import awatch

from rulelang.errors import RulesError
from rulelang.records.autosave import Autosave
from rulelang.records.undo_stack import UndoStack
from rulelang.web import page
from rulelang.web.appraisal import appraise
from rulelang.web.appraiser import AppraisalRequest
from rulelang.web.checks.running import Check, run_check
from rulelang.web.player_process import PlayerProcess
from rulelang.web.workbench import MoveRequest, Workbench

_T = TypeVar("_T")

_LONGEST_WAIT = 25.0  # seconds for which the page's request for news stays open
_LEAST_THINKING_TIME = 0.35  # seconds, so that a person sees their own move before the answer
_SAVE_DELAY = 1.0
_POLL_INTERVAL = 400  # milliseconds; some shared and mounted folders report no changes


class Service:
    """`view` is the JSON of what the page shows, and `version` names it.

    The game is kept saved in `save_to`. With `resumed`, that file holds it already.
    """

    def __init__(
        self, workbench: Workbench, *, seed: int | None = None, save_to: str | None = None, resumed: bool = False
    ) -> None:
        self.workbench = workbench
        if save_to is not None:
            workbench.autosave = Autosave(save_to, workbench.undo_stack, resumed=resumed)
        self._computer = PlayerProcess(seed)
        self._analyst = PlayerProcess(seed)  # a second, so that no move waits for a review
        self._in_use = threading.Lock()  # for the last save, which may come from any thread
        self._run = os.urandom(4).hex()  # tells a page that the server is a new one
        self._changes = 0
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._closing = asyncio.Event()
        self._publish()

    @property
    def version(self) -> str:
        return f"{self._run}-{self._changes}"

    def _publish(self) -> None:
        """Copy what other tasks need, so that they never see a change that is half made."""
        self._request = self.workbench.request
        self._appraisal_request = self.workbench.follow_appraiser().request
        check = self.workbench.check
        self._check = check if check and check.is_running else None
        self._paths = self.workbench.file.paths
        self._lacks_a_file = self.workbench.file.is_incomplete
        self.view = json.dumps(
            page.describe_workbench(self.workbench) | {"run": self._run, "changes": self._changes + 1}
        )
        self._changes += 1

    async def read(self, reader: Callable[[Workbench], _T]) -> _T:
        def read_alone() -> _T:
            with self._in_use:
                return reader(self.workbench)

        async with self._lock:
            return await asyncio.to_thread(read_alone)

    async def change(self, changer: Callable[[Workbench], bool | None]) -> str:
        """Change the workbench, save the game, tell all who wait, and give the new view.

        A changer that returns False has changed nothing.
        """

        def change_and_publish(workbench: Workbench) -> str | None:
            if changer(workbench) is False:
                return None
            workbench.keep_saved(often=True)
            self._publish()
            return self.view

        async def uninterrupted() -> str | None:
            if view := await self.read(change_and_publish):
                self._wake()
            return view

        return await asyncio.shield(uninterrupted()) or self.view

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_for_view(self, known: str) -> str:
        """The view, once it differs from the version that the page has, or after a while."""
        if known == self.version and not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LONGEST_WAIT)
        return self.view

    async def wait_for_close(self) -> None:
        await self._closing.wait()

    def close(self) -> None:
        """Let go of all who wait."""
        self._closing.set()
        self._wake()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._watch())
        others = [
            asyncio.create_task(self._serve(lambda: self._request, self._ask)),
            asyncio.create_task(self._serve(lambda: self._appraisal_request, self._appraise)),
            asyncio.create_task(self._serve(lambda: self._check, self._run_check)),
            asyncio.create_task(self._keep_saved()),
        ]
        try:
            yield
        finally:
            self.close()
            for task in others:
                task.cancel()
            await asyncio.wait([watcher, *others])
            await self._computer.stop()
            await self._analyst.stop()

    async def _watch(self) -> None:
        """Watch the folders, because many editors save by replacing the file."""
        seen: object = None
        while not self._closing.is_set():
            paths = self._paths
            folders = {place.parent for path in paths for place in (path, path.resolve()) if place.parent.is_dir()}
            async for _ in self._wait_for_changes(folders):
                stamps = _read_stamps(folders | paths)
                if stamps != seen or self._lacks_a_file:
                    seen = stamps
                    await self._reload()
                if paths != self._paths or self._closing.is_set():
                    break

    async def _reload(self) -> None:
        try:
            await self.change(Workbench.reload)
        except Exception as error:  # whatever one version of a file does, the next must still be noticed
            fault = RulesError(f"this is a fault in rulelang itself ({type(error).__name__}: {error})")
            await self.change(lambda workbench: workbench.refuse_rules(fault))

    async def _wait_for_changes(self, folders: set[Path]) -> AsyncIterator[object]:
        """Yields when something in the folders may have changed."""
        with suppress(OSError, RuntimeError):  # if the system has no watches left, poll
            async for changes in awatch(
                *folders,
                watch_filter=None,
                recursive=False,
                debounce=200,
                step=30,
                rust_timeout=_POLL_INTERVAL,
                yield_on_timeout=True,
                stop_event=self._closing,
            ):
                yield changes
        while True:
            yield None
            await asyncio.sleep(_POLL_INTERVAL / 1000)

    async def _serve(self, wanted: Callable[[], _T | None], ask: Callable[[_T], Coroutine[None, None, None]]) -> None:
        """Work on each request for as long as it is the one that is wanted."""
        asked: _T | None = None
        async with asyncio.TaskGroup() as group:
            task = None
            while True:
                changed = self._changed
                if wanted() != asked:
                    if task and task.cancel():
                        await asyncio.wait([task])
                    asked = wanted()
                    task = group.create_task(ask(asked)) if asked else None
                await changed.wait()

    async def _ask(self, request: MoveRequest) -> None:
        earliest = time.monotonic() + _LEAST_THINKING_TIME * (2 if request.state.dice else 1)  # and sees its dice
        choice = await self._computer.choose(request.state, request.who)
        await asyncio.sleep(earliest - time.monotonic())
        await self.change(lambda workbench: workbench.answer(request, choice))

    async def _appraise(self, request: AppraisalRequest) -> None:
        found = await self._analyst.ask(appraise, request.state, request.search)
        await self.change(lambda workbench: workbench.appraiser.answer(request, found))

    async def _run_check(self, check: Check) -> None:
        await run_check(check, lambda progress: self.change(lambda _: setattr(check, "progress", progress)))

    async def _keep_saved(self) -> None:
        """A very long game is not saved at each change, so its last changes are saved here."""
        while True:
            changed = self._changed
            await asyncio.sleep(_SAVE_DELAY)
            await self.change(Workbench.keep_saved)
            await changed.wait()

    @property
    def unsaved(self) -> UndoStack | None:
        """The game, if it has something to lose and is in no file."""
        stack = self.workbench.undo_stack
        return None if stack.is_untouched or self.workbench.file_of_game else stack

    def save(self) -> str:
        """Bring the file up to date now. If that fails, say why."""
        with self._in_use:
            self.workbench.keep_saved()
            return self.workbench.save_fault


def _read_stamps(paths: set[Path]) -> dict[Path, tuple[int, ...]]:
    """When each file last changed. A folder's own time shows that a missing base may have arrived."""
    stamps: dict[Path, tuple[int, ...]] = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return stamps
