"""What the readers of standard moves have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from rulelang.errors import LimitError, UnreadableMoveError
from rulelang.interpreter import Interpreter
from rulelang.model.move import Sign, token
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard.names import notation_of
from rulelang.text import join_words

_WORK = 200_000  # for each look at what a `forbid` strikes out


class Request(Protocol):
    """A move as it was typed in a standard notation, whether it is legal or not."""

    @property
    def is_usual(self) -> bool:
        """Does it say no more than the usual texts can, so that those may judge it?"""

    def find(self, moves: MoveList) -> Sequence[int]:
        """The slots of the moves that fit best."""

    def explain(self, moves: MoveList) -> str:
        """Why none fits."""

    def guess(self, moves: MoveList) -> str | None:
        """The usual text of the move that was most likely meant, if the rules can tell more of that than `explain`."""


class Pass(NamedTuple):
    """The sign for a move that does nothing."""

    is_usual: bool = False

    def find(self, moves: MoveList) -> Sequence[int]:
        return [slot for slot in moves.between(NONE, NONE) if is_pass(moves, slot)]

    def explain(self, moves: MoveList) -> str:
        return f"{name_player(moves)} may not pass"

    def guess(self, moves: MoveList) -> str | None:
        return "pass"


def is_pass(moves: MoveList, slot: int) -> bool:
    return moves.listing.engine_move(slot).script == (token(Sign.NAME),)


def name_player(moves: MoveList) -> str:
    return moves.rules.players[moves.position.turn]


def unreadable(text: str, cause: str) -> UnreadableMoveError:
    return UnreadableMoveError(f"cannot read the move {text!r}: {cause}")


def read_site(rules: Rules, name: str, text: str) -> Site:
    if name not in rules.board.numbers:
        raise unreadable(text, f"the board has no site {name}")
    return rules.board.numbers[name]


def read_letter(rules: Rules, letter: str, text: str) -> tuple[Kind, ...]:
    """The kinds that a move's text calls by a letter. A promoted piece shares its letter with another."""
    letters = notation_of(rules).letters
    if kinds := tuple(kind for kind, own in letters.items() if own[0] == letter.upper()):
        return kinds
    known = join_words(f"{own} ({rules.kinds[kind].name})" for kind, own in letters.items() if len(own) == 1)
    raise unreadable(text, f"no piece has the letter {letter.upper()}" + f"; the letters are {known}" * bool(known))


def explain_origin(moves: MoveList, origin: Site, written: str) -> str | None:
    """What is wrong, if the player to move has no piece on the site. `written` is how the notation calls it."""
    position = moves.position
    if not position.pieces >> origin & 1:
        return f"there is no piece on {written}"
    owner = moves.rules.owner_name(position.owner_at(origin))
    if owner not in (None, name_player(moves)):
        return f"the piece on {written} is {owner}'s, and {name_player(moves)} is to move"
    return None


def find_forbidden(moves: MoveList, origins: Sequence[Site], destination: Site) -> tuple[Site, str] | None:
    """The origin of a move to a site that one `forbid` alone strikes out, and the reason of that."""
    rules = moves.rules
    origins = [origin for origin in origins if not moves.between(origin, destination)]
    for forbid, freer in zip(rules.forbids, rules.derive(_list_freer_rules), strict=True) if origins else ():
        try:
            allowed = Interpreter(freer, work=_WORK).list_moves(moves.position)
        except LimitError:
            continue
        if found := [move.origin for move in allowed if move.origin in origins and move.destination == destination]:
            return min(found), forbid.reason
    return None


def _list_freer_rules(rules: Rules) -> list[Rules]:
    """The rules without each `forbid` in turn."""
    return [replace(rules, forbids=tuple(kept for kept in rules.forbids if kept is not gone)) for gone in rules.forbids]
