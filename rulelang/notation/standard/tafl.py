"""The moves of tafl games, in both directions: `c7-c6xb6/d6`. OpenTafl's letters and signs are read too."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard import requests
from rulelang.notation.standard.requests import Request, read_letter, read_site
from rulelang.text import join_words

_PIECE = r"[a-z]??[a-z][0-9]+"
_MOVE = re.compile(
    rf"(?P<mover>{_PIECE})(?:-|\^=?|=)(?P<site>[a-z][0-9]+)(?: ?x ?(?P<victims>{_PIECE}(?:[/x,]{_PIECE})*))?-{{0,2}}"
)
_PARTS = re.compile(r"[/x,]?([a-z]??)([a-z][0-9]+)")


class Mention(NamedTuple):
    """A piece, as its site and perhaps its letter."""

    site: Site
    kinds: tuple[Kind, ...]


def parse(rules: Rules, text: str) -> Request | None:
    found = _MOVE.fullmatch(text.lower())
    if not found:
        return None
    mover, *victims = (
        Mention(read_site(rules, name, text), read_letter(rules, letter, text) if letter else ())
        for letter, name in _PARTS.findall(f"/{found['mover']}/{found['victims'] or ''}")
    )
    return Slide(mover, read_site(rules, found["site"], text), tuple(victims))


class Slide(NamedTuple):
    """Victims may be left out, as the king is when a move captures him."""

    mover: Mention
    destination: Site
    victims: tuple[Mention, ...]
    is_usual: bool = False

    def find(self, moves: MoveList) -> Sequence[int]:
        slots = moves.between(self.mover.site, self.destination)
        if self._find_wrong_letter(moves):
            return ()
        if len(slots) == 1 and not self.victims:
            return slots
        named = sum({1 << victim.site for victim in self.victims})
        captures = {slot: moves.listing.engine_move(slot).captured for slot in slots}
        exact = [slot for slot, captured in captures.items() if captured == named]
        return exact or [slot for slot, captured in captures.items() if not named & ~captured]

    def _find_wrong_letter(self, moves: MoveList) -> Mention | None:
        lettered = (each for each in (self.mover, *self.victims) if each.kinds)
        return next((each for each in lettered if moves.position.kind_at(each.site) not in each.kinds), None)

    def explain(self, moves: MoveList) -> str:
        rules = moves.rules
        names = rules.board.names
        if fault := requests.explain_origin(moves, self.mover.site, names[self.mover.site]):
            return fault
        if wrong := self._find_wrong_letter(moves):
            return f"there is no {rules.kinds[wrong.kinds[0]].name} on {names[wrong.site]}"
        if slots := moves.between(self.mover.site, self.destination):
            captured = moves.listing.engine_move(slots[0]).captured
            spared = join_words((names[each.site] for each in self.victims if not captured >> each.site & 1), "or")
            taken = f"on {join_words(rules.board.named(captured))}" if captured else "nothing"
            return f"it captures {taken}, and so not on {spared}"
        return f"the piece on {names[self.mover.site]} cannot go to {names[self.destination]}"

    def guess(self, moves: MoveList) -> str | None:
        names = moves.rules.board.names
        is_possible = moves.between(self.mover.site, self.destination)
        return None if is_possible else f"{names[self.mover.site]}-{names[self.destination]}"


def spell(moves: MoveList, slot: int) -> Iterator[str]:
    board = moves.rules.board
    move = moves.listing.engine_move(slot)
    if NONE not in (move.origin, move.destination):
        victims = "/".join(board.named(move.captured))
        yield f"{board.names[move.origin]}-{board.names[move.destination]}{'x' if victims else ''}{victims}"
