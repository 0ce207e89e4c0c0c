"""Lets an editor abandon the check of a text that has changed meanwhile.

The parser and the checker call `check_wanted` as they go. It does nothing outside `abandon_when`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_STALE: ContextVar[Callable[[], bool] | None] = ContextVar("is_stale", default=None)


class Abandoned(Exception):
    """The work is no longer wanted. Nothing of it is kept, so it can be asked for again."""


@contextmanager
def abandon_when(is_stale: Callable[[], bool]) -> Iterator[None]:
    """This thread's parsing and checking raise `Abandoned` soon after the function returns true."""
    token = _IS_STALE.set(is_stale)
    try:
        yield
    finally:
        _IS_STALE.reset(token)


def check_wanted() -> None:
    if (is_stale := _IS_STALE.get()) and is_stale():
        raise Abandoned
