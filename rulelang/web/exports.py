"""The files of the Share and Print buttons. Each is made in a process of its own, so that play goes on meanwhile."""

from __future__ import annotations

import asyncio
import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulelang.errors import EngineError, RulelangWarning
from rulelang.game.game import Game
from rulelang.kit import write_kit
from rulelang.processes import ChildProcess


class Export(NamedTuple):
    content: bytes
    warnings: list[str]


async def export_page(game: Game, language: str | None) -> Export:
    return await _make_apart(partial(_encode_page, game, language))


async def export_kit(game: Game, language: str | None, paper: str) -> Export:
    return await _make_apart(partial(write_kit, game, language=language, paper=paper))


async def _make_apart(write: Callable[[], bytes]) -> Export:
    """Cancelling the call stops the process."""
    try:
        child = ChildProcess(detached=True)
        try:
            return await asyncio.to_thread(child.call, _gather_warnings, write)
        finally:
            child.kill()
            await asyncio.to_thread(child.close)
    except OSError as error:
        raise EngineError(str(error)) from None


def _encode_page(game: Game, language: str | None) -> bytes:
    from rulelang.share import write_page  # only the child needs the compiler

    return write_page(game, language).encode()


def _gather_warnings(write: Callable[[], bytes]) -> Export:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RulelangWarning)
        content = write()
    texts = (str(warning.message) for warning in caught if issubclass(warning.category, RulelangWarning))
    return Export(content, list(dict.fromkeys(texts)))
