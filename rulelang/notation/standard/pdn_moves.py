"""The moves of draughts, in both directions: `32-28`, `28x17`, `26x17x10x1` and `d4:b6`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import gcd
from typing import NamedTuple, TypeAlias

from rulelang.errors import LimitError
from rulelang.interpreter.turns import finish_and_settle
from rulelang.model.move import EngineMove
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Site
from rulelang.notation import entered_ways, parts
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard import requests
from rulelang.notation.standard.names import notation_of
from rulelang.notation.standard.numbering import Numbering
from rulelang.notation.standard.requests import Request
from rulelang.text import join_words

_Landings: TypeAlias = tuple[Site, ...]

_NUMBERS = re.compile(r"[0-9]+(?:(?: ?[-x:] ?| )[0-9]+)+")
_NAMES = re.compile(r"[a-z][0-9]+(?:(?: ?[-x:])? ?[a-z][0-9]+)+")
_NAME = re.compile(r"([-x:]??) ?([a-z][0-9]+)")
_EXAMPLES = 8  # moves that an error names


def parse(rules: Rules, text: str) -> Request | None:
    folded = text.lower()
    if by_numbers := bool(_NUMBERS.fullmatch(folded)):
        words = re.findall("[0-9]+", folded)
    elif _NAMES.fullmatch(folded):
        words = [name for _, name in _NAME.findall(folded)]
    else:
        return None
    numbering = rules.derive(Numbering)
    sites = []
    for word in words:
        if (site := numbering.read(word)) is None:
            raise requests.unreadable(text, numbering.describe_lack(word))
        sites.append(site)
    captures = bool(re.search("[x:]" if by_numbers else "[x:](?![0-9])", folded))  # a file may be called x
    return Route(tuple(sites), tuple(words), captures, is_usual=not by_numbers)


class Route(NamedTuple):
    sites: _Landings
    words: tuple[str, ...]  # the sites as they were typed
    captures: bool
    is_usual: bool

    def find(self, moves: MoveList) -> Sequence[int]:
        slots = moves.between(self.sites[0], self.sites[-1])
        if len(slots) == 1 and len(self.sites) == 2 and not self.captures:
            return slots
        alike = {slot: moves.listing.engine_move(slot) for slot in slots}
        captures = {slot: move for slot, move in alike.items() if move.captured}
        if self.captures:
            alike = captures
        elif len(captures) < len(alike):  # a dash may stand for a capture, but only at need
            alike = {slot: move for slot, move in alike.items() if slot not in captures}
        routes = [(slot, _list_landings(move)) for slot, move in alike.items()]
        if same := [slot for slot, route in routes if route == self.sites]:
            return same
        if len(self.sites) == 2 or not alike:
            return list(alike)
        routes += _list_other_routes(moves, alike, self.sites)
        same = [slot for slot, route in routes if route == self.sites]
        return sorted(set(same or [slot for slot, route in routes if self._is_within(route)]))

    def _is_within(self, route: _Landings) -> bool:
        """A text may leave out some of the landings."""
        rest = iter(route[1:-1])
        return all(site in rest for site in self.sites[1:-1])

    def explain(self, moves: MoveList) -> str:
        first = self.words[0]
        if fault := requests.explain_origin(moves, self.sites[0], first):
            return fault
        every = range(len(moves))
        near = moves.starting_on(self.sites[0])
        if every and all(moves.listing.engine_move(slot).captured for slot in every):
            return f"{requests.name_player(moves)} must capture, with {self._list_some(moves, every, 'or')}"
        if near:
            return f"from {first} there is {self._list_some(moves, near, 'and')}"
        return f"the piece on {first} cannot move"

    def _list_some(self, moves: MoveList, slots: Sequence[int], conjunction: str) -> str:
        """Whole routes, with the sites called as they were typed."""
        numbering = moves.rules.derive(Numbering)
        texts = []
        for slot in slots[:_EXAMPLES]:
            move = moves.listing.engine_move(slot)
            names = moves.rules.board.names if self.is_usual else numbering.numbers
            route = _write_sign(moves.rules, move).join(str(names[site]) for site in _list_landings(move))
            texts.append(route or moves.text(moves.index(slot)))
        return join_words(texts + [""] * len(slots[_EXAMPLES:]), conjunction, _EXAMPLES)

    def guess(self, moves: MoveList) -> str | None:
        return self.route(moves.rules)

    def route(self, rules: Rules) -> str:
        """As a usual text."""
        return ("x" if self.captures else "-").join(rules.board.names[site] for site in self.sites)


def spell(moves: MoveList, slot: int) -> Iterator[str]:
    """A move's ends, and then its whole route."""
    move = moves.listing.engine_move(slot)
    if NONE in (move.origin, move.destination):
        return
    write = moves.rules.derive(Numbering).write
    sign = _write_sign(moves.rules, move)
    yield sign.join(map(write, (move.origin, move.destination)))
    route = _list_landings(move)
    yield sign.join(map(write, _land_early(moves.rules, move, route)))
    yield sign.join(map(write, route))


def _list_other_routes(moves: MoveList, alike: dict[int, EngineMove], guide: _Landings) -> list[tuple[int, _Landings]]:
    """An engine reports one route of each move, and a flying king may have many. These have the guide, if any has."""
    owners = {move.identity: slot for slot, move in alike.items()}
    routes = []
    with suppress(LimitError):
        for way in entered_ways.list_ways(moves.rules, moves.position, guide):
            move = finish_and_settle(moves.rules, way)
            if move.identity in owners:
                routes.append((owners[move.identity], _list_landings(move)))
    return routes


def _write_sign(rules: Rules, move: EngineMove) -> str:
    return notation_of(rules).capture if move.captured else "-"


def _list_landings(move: EngineMove) -> _Landings:
    """The mover's origin, and each site on which it lands."""
    return () if NONE in (move.origin, move.destination) else parts.list_sites(parts.split(move.script)[0])


def _land_early(rules: Rules, move: EngineMove, route: _Landings) -> list[Site]:
    """The route as PDN has it: where a king flies straight on, it lands just behind its victim."""
    places = rules.board.places
    sites = list(route)
    for at in range(1, len(sites) - 1):
        line = _list_line(rules, sites[at - 1], sites[at + 1])
        victims = [place for place, site in enumerate(line) if move.captured >> site & 1]
        if sites[at] in line and victims and places[sites[at - 1]] != places[sites[at + 1]]:
            sites[at] = line[min(victims[0] + 1, line.index(sites[at]))]
    return sites


def _list_line(rules: Rules, start: Site, end: Site) -> list[Site]:
    """The sites on the straight line between two others, in order."""
    sites = {place: site for site, place in rules.board.places.items()}
    (file, rank), (last_file, last_rank) = rules.board.places[start], rules.board.places[end]
    steps = gcd(last_file - file, last_rank - rank)
    line = (
        (file + (last_file - file) * step // steps, rank + (last_rank - rank) * step // steps)
        for step in range(1, steps)
    )
    return [sites[place] for place in line if place in sites]
