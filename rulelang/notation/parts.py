"""The parts of a script: the runs of tokens that a move's text has between its `/` signs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from rulelang.model.move import Script, Sign, read_token
from rulelang.model.sites import Site

LANDINGS = (Sign.SLIDE, Sign.JUMP)
_TRIES = 10_000  # parts that are tried for one arrangement


def split(script: Script) -> list[Script]:
    found: list[Script] = []
    for value in script:
        if found and read_token(value)[0] in LANDINGS:
            found[-1] += (value,)
        else:
            found.append((value,))
    return found


def list_sites(script: Script) -> tuple[Site, ...]:
    return tuple(site for _, site, _ in map(read_token, script))


def repeats_a_sign(script: Script) -> bool:
    """Has it two landings, removals or placements, which another way might make in another order?"""
    return len({read_token(value)[0] for value in script}) < len(script)


def list_starts(script: Script) -> Iterator[Script]:
    """The script's first part, its first two parts, and so on. A first part that is a chain may have only its ends."""
    first, *others = split(script)
    for start in {first, first[:1] + first[1:][-1:]}:
        yield from accumulate(others, initial=start)


def arrange(script: Script, sites: tuple[Site, ...]) -> Iterator[Script]:
    """The script's parts in each order that has these sites. A chain may be cut down to its two ends."""
    waiting: list[tuple[Script, list[Script]]] = [((), split(script))]
    tries = 0
    while waiting and tries < _TRIES:
        done, left = waiting.pop()
        if not left and len(done) == len(sites):
            yield done
        for part in dict.fromkeys(left):
            tries += 1
            for form in {part, part[:1] + part[1:][-1:]}:
                if list_sites(form) == sites[len(done) : len(done) + len(form)]:
                    others = left.copy()
                    others.remove(part)
                    waiting.append((done + form, others))
