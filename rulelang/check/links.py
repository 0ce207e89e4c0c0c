"""The walk along links between names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

_T = TypeVar("_T")


def follow_links(starts: Iterable[_T], links: Mapping[_T, set[_T]]) -> set[_T]:
    """The starts, and all to which links lead from them."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        new = links.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found
