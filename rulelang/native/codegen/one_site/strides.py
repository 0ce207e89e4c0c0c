"""Tables for going straight on from a cursor: one step, or a computed number of steps at once."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, TypeAlias

from rulelang.model.board import Link
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Site, Sites
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.way import IrWay
from rulelang.native.llvm.values import Value

_Cursor: TypeAlias = tuple[Site, Heading]


def index_cursor(out: Emitter, way: IrWay) -> Value:
    """The place of a way's cursor in a table that has an entry for each site and heading."""
    return way.site * (len(out.board.headings) + 1) + (way.facing - NONE)


def _list_cursors(rules: Rules) -> list[_Cursor]:
    board = rules.board
    return [(site, heading) for site in range(board.sites.bit_length()) for heading in range(NONE, len(board.headings))]


def _find_link(rules: Rules, cursor: _Cursor, via: str | None) -> Link | None:
    link = rules.board.links.get(cursor[0], {}).get(cursor[1])
    return link if link and link.arc in (None, via) else None


class Steps(NamedTuple):
    """What the link from each cursor leads to."""

    sites: list[int]  # plus one, or 0 where there is no link
    headings: list[Heading] | None  # None if no link bends
    arcs: list[bool]


@cache_per_game
def tabulate_steps(rules: Rules, via: str | None) -> Steps:
    cursors = _list_cursors(rules)
    links = [_find_link(rules, cursor, via) for cursor in cursors]
    bends = any(link and link.heading != heading for link, (_, heading) in zip(links, cursors, strict=True))
    return Steps(
        [link.site + 1 if link else 0 for link in links],
        [link.heading if link else 0 for link in links] if bends else None,
        [bool(link and link.arc) for link in links],
    )


class Stride(NamedTuple):
    is_possible: Value
    site: Value
    facing: Value
    passed: Value  # the sites of all the steps, with the last


class Strides:
    """All lines, laid end to end, so that a step adds one to a cursor's *place*. A ring is there twice in a row."""

    def __init__(self, rules: Rules, lines: list[list[_Cursor]], rings: list[list[_Cursor]]) -> None:
        self._has_rings = bool(rings)
        self._bends = tabulate_steps(rules, None).headings is not None
        self._cursors: list[_Cursor] = [(0, 0)]
        self._passed: list[Sites] = [0]  # the sites that come an odd number of times up to each place
        found: dict[_Cursor, tuple[int, int]] = {}
        for cursors, rounds in *((line, 1) for line in lines), *((ring, 2) for ring in rings):
            for done, cursor in enumerate(cursors):
                found[cursor] = len(self._cursors) + done, len(cursors) if rounds == 2 else len(cursors) - 1 - done
            for cursor in cursors * rounds:
                self._cursors.append(cursor)
                self._passed.append(self._passed[-1] ^ 1 << cursor[0])
        on_rings = {cursor for ring in rings for cursor in ring}
        everywhere = _list_cursors(rules)
        self._places = [found.get(cursor, (0, 0))[0] for cursor in everywhere]
        self._lengths = [found.get(cursor, (0, 0))[1] for cursor in everywhere]  # of what is left, or of the ring
        self._on_ring = [cursor in on_rings for cursor in everywhere]
        # Does no line come to a site twice? Only then is `Stride.passed` right.
        self.knows_passed = all(len({site for site, _ in each}) == len(each) for each in (*lines, *rings))

    def emit(self, out: Emitter, way: IrWay, steps: Value) -> Stride:
        code = out.code
        index = index_cursor(out, way)
        start = code.look_up(self._places, index)
        length = code.look_up(self._lengths, index)
        is_possible = (steps >= 0) & (steps <= length)
        end = farthest = start + is_possible.select(steps, length)
        if self._has_rings:
            goes_round = code.look_up(self._on_ring, index).is_nonzero() & (steps > length)
            period = goes_round.select(length, 1)
            end = goes_round.select(start + steps - steps // period * period, end)
            is_possible |= goes_round
        has_link = start.is_nonzero()
        site = has_link.select(code.look_up([site for site, _ in self._cursors], end), way.site)
        facing = way.facing
        if self._bends:
            facing = has_link.select(code.look_up([heading for _, heading in self._cursors], end), facing)
        before, after = (code.look_up(self._passed, place, out.position.type) for place in (start, farthest))
        return Stride(is_possible, site, facing, before ^ after)


@cache_per_game
def find_strides(rules: Rules) -> Strides | None:
    """The lines that need no `via`, unless two of them run into one."""
    links = {cursor: link for cursor in _list_cursors(rules) if (link := _find_link(rules, cursor, None))}
    following = {cursor: (link.site, link.heading) for cursor, link in links.items()}
    arrivals = Counter(following.values())
    if any(count > 1 for count in arrivals.values()):
        return None

    def follow(start: _Cursor) -> list[_Cursor]:
        cursors = [start]
        while cursors[-1] in following:
            cursors.append(following.pop(cursors[-1]))
        return cursors

    lines = [follow(cursor) for cursor in links if cursor not in arrivals]
    rings = [follow(cursor)[:-1] for cursor in links if cursor in following]
    return Strides(rules, lines, rings)
