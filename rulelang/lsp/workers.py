"""Runs the checker on other threads, so that the server always hears the next message."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rulelang.assist import Abandoned, abandon_when

_T = TypeVar("_T")


class Workers:
    """Each sort of work has its own, so that a slow sort holds up no other."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads)

    async def run(self, work: Callable[[], _T], is_stale: Callable[[], bool]) -> _T:
        """Raises `Abandoned` once the work is stale. Cancelling the caller stops the work too."""
        cancelled = threading.Event()

        def is_unwanted() -> bool:
            return cancelled.is_set() or is_stale()

        def run() -> _T:
            if is_unwanted():
                raise Abandoned
            with abandon_when(is_unwanted):
                return work()

        try:
            return await asyncio.wrap_future(self._pool.submit(run))
        finally:
            cancelled.set()
