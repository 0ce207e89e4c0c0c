"""The moves of a transcript, in both directions: the site on which a piece is put, such as `F5`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Site
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard import requests
from rulelang.notation.standard.requests import Pass, Request
from rulelang.text import join_words

_SITE = re.compile("[a-z][0-9]+")
_EXAMPLES = 12  # moves that an error names


def parse(rules: Rules, text: str) -> Request | None:
    name = text.lower()
    if name in ("--", "pa"):
        return Pass()
    return Placing(requests.read_site(rules, name, text)) if _SITE.fullmatch(name) else None


class Placing(NamedTuple):
    site: Site
    is_usual: bool = True

    def find(self, moves: MoveList) -> Sequence[int]:
        return moves.between(NONE, self.site)

    def explain(self, moves: MoveList) -> str:
        if moves.position.pieces >> self.site & 1:
            return "that site is not empty"
        names = moves.rules.board.names
        sites = dict.fromkeys(moves.destination(slot) for slot in moves.starting_on(NONE))
        open_sites = join_words((names[site].upper() for site in sites if site != NONE), "or", _EXAMPLES)
        return f"{requests.name_player(moves)} can play {f'on {open_sites}' if open_sites else 'nowhere'}"

    def guess(self, moves: MoveList) -> str | None:
        return moves.rules.board.names[self.site]


def spell(moves: MoveList, slot: int) -> Iterator[str]:
    origin, destination = moves.listing.ends(slot)
    if origin == NONE and destination != NONE:
        yield moves.rules.board.names[destination].upper()
