"""Reading algebraic moves: SAN, its long form and UCI."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulelang.model.move import EngineMove, Sign, read_token
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site, Sites, members, set_of
from rulelang.notation.move_list import MoveList
from rulelang.notation.move_writer import final_kind
from rulelang.notation.standard import requests
from rulelang.notation.standard.names import notation_of
from rulelang.notation.standard.requests import Pass, Request, read_letter, read_site

_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, "\ufe0e\ufe0f")
_LETTER = r"[^\W\d_]"
_PASS = re.compile("--|0000|Z0")
_CASTLE = re.compile(r"[Oo0]-?[Oo0](?P<long>-?[Oo0])?")
_DROP = re.compile(rf"(?P<letter>{_LETTER})?@(?P<site>[a-z][0-9]+)")
_TRAVEL = re.compile(
    r"(?P<letter>[^\W\d_a-z])?(?P<file>[a-z])??(?P<rank>[0-9]+)?(?P<sign>[-x:])?(?P<site>[a-z][0-9]+)"
    rf"(?:[=/(]?(?P<promotion>{_LETTER})\)?)?(?: ?e\.?p\.?)?"
)


def parse(rules: Rules, text: str) -> Request | None:
    text = text.translate(_FIGURINES)
    if _PASS.fullmatch(text):
        return Pass()
    if found := _CASTLE.fullmatch(text):
        return Castle(is_long=bool(found["long"]))
    if found := _DROP.fullmatch(text):
        kinds = read_letter(rules, found["letter"], text) if found["letter"] else (notation_of(rules).plain,)
        return None if kinds == (NONE,) else Drop(kinds, read_site(rules, found["site"], text))
    found = _TRAVEL.fullmatch(_raise_letter(rules, text))
    return _read_travel(rules, found, text) if found else None


def _raise_letter(rules: Rules, text: str) -> str:
    """A piece's letter may be small, if no file has that name."""
    first = text[:1]
    is_letter = first.islower() and first.upper() in notation_of(rules).letters.values()
    return first.upper() + text[1:] if is_letter and not _list_sites(rules, first, None) else text


def _list_sites(rules: Rules, file: str | None, rank: str | None) -> Sites:
    names = rules.board.names.items()
    return set_of(site for site, name in names if file in (None, name[0]) and rank in (None, name[1:]))


def _read_travel(rules: Rules, found: re.Match[str], text: str) -> Travel:
    file, rank = found["file"], found["rank"]
    destination = read_site(rules, found["site"], text)
    origins = 1 << read_site(rules, file + rank, text) if file and rank else _list_sites(rules, file, rank)
    if not origins:
        raise requests.unreadable(text, f"the board has no {f'file {file}' if file else f'rank {rank}'}")
    plain = notation_of(rules).plain
    kinds: tuple[Kind, ...] = ()
    if found["letter"]:
        kinds = read_letter(rules, found["letter"], text)
    elif not (file and rank):
        if plain == NONE:
            raise requests.unreadable(text, "it needs the letter of a piece, or the site that the piece leaves")
        kinds = (plain,)
    return Travel(
        kinds,
        origins,
        destination,
        place=file + rank if file and rank else f"file {file}" if file else f"rank {rank}" if rank else "",
        sign=found["sign"] or "",
        promotion=read_letter(rules, found["promotion"], text) if found["promotion"] else (),
        ahead=_list_sites(rules, found["site"][0], None) if kinds == (plain,) and not (file or rank) else 0,
    )


def is_castle(rules: Rules, move: EngineMove) -> bool:
    return bool(move.used & notation_of(rules).castles) and NONE not in (move.origin, move.destination)


def is_long_castle(rules: Rules, move: EngineMove) -> bool:
    """It is if the king goes towards the first file."""
    return rules.board.places[move.destination] < rules.board.places[move.origin]


def list_kings(rules: Rules) -> frozenset[Kind]:
    """The kinds that have a move that castles."""
    kinds = (rules.moves[move].kind for move in members(notation_of(rules).castles))
    return frozenset(kind for kind in kinds if kind is not None)


def _find_kings(moves: MoveList) -> Sites:
    """The pieces that may have a move that castles."""
    position = moves.position
    kings = moves.rules.derive(list_kings)
    return position.pieces_of(position.turn) & (sum(map(position.pieces_of_kind, kings)) if kings else position.pieces)


class Castle(NamedTuple):
    is_long: bool
    is_usual: bool = False

    def find(self, moves: MoveList) -> Sequence[int]:
        rules = moves.rules
        slots = (slot for king in members(_find_kings(moves)) for slot in moves.starting_on(king))
        castles = {slot: move for slot in slots if is_castle(rules, move := moves.listing.engine_move(slot))}
        return [slot for slot, move in castles.items() if is_long_castle(rules, move) == self.is_long]

    def explain(self, moves: MoveList) -> str:
        notation = notation_of(moves.rules)
        if not notation.castles:
            return "this game has no castling"
        player = requests.name_player(moves)
        side = "long" if self.is_long else "short"
        if notation.castling != NONE and not self._find_partners(moves):
            return f"{player} has no right to castle {side}"
        return f"{player} cannot castle {side} in this position"

    def guess(self, moves: MoveList) -> str | None:
        """A king that has the right is taken to step twice towards its partner."""
        board = moves.rules.board
        kings = _find_kings(moves)
        if not (kings and self._find_partners(moves)):
            return None
        king = next(members(kings))
        file, rank = board.places[king]
        goal = (file + (-2 if self.is_long else 2), rank)
        return next(
            (f"{board.names[king]}-{board.names[site]}" for site, at in board.places.items() if at == goal), None
        )

    def _find_partners(self, moves: MoveList) -> list[Site]:
        mark = notation_of(moves.rules).castling
        position = moves.position
        king = next(members(_find_kings(moves)), NONE)
        marked = position.marked(mark) & position.pieces_of(position.turn) if NONE not in (mark, king) else 0
        return [site for site in members(marked) if site != king and (site < king) == self.is_long]


class Drop(NamedTuple):
    kinds: tuple[Kind, ...]
    site: Site
    is_usual: bool = False

    def find(self, moves: MoveList) -> Sequence[int]:
        return [slot for slot in moves.between(NONE, self.site) if self._fits(moves.listing.engine_move(slot))]

    def _fits(self, move: EngineMove) -> bool:
        sign, site, kind = read_token(move.script[0])
        return sign is Sign.PLACE and site == self.site and kind in self.kinds

    def explain(self, moves: MoveList) -> str:
        rules = moves.rules
        position = moves.position
        player = requests.name_player(moves)
        kind = rules.kinds[self.kinds[0]].name
        if self._is_never_placed(rules):
            return f"no {kind} is ever put on the board in this game"
        counters = [rules.reserves[each] for each in self.kinds if each in rules.reserves]
        if counters and not any(position.counter(counter, position.turn) for counter in counters):
            return f"{player} has no {kind} in reserve"
        if position.pieces >> self.site & 1:
            return f"{rules.board.names[self.site]} is not empty"
        return f"{player} may not put a {kind} on {rules.board.names[self.site]}"

    def guess(self, moves: MoveList) -> str | None:
        rules = moves.rules
        if self._is_never_placed(rules):
            return None
        return f"{rules.kinds[min(rules.placed_kinds.intersection(self.kinds))].name}@{rules.board.names[self.site]}"

    def _is_never_placed(self, rules: Rules) -> bool:
        return rules.placed_kinds.isdisjoint(self.kinds)


class Travel(NamedTuple):
    kinds: tuple[Kind, ...]  # of the mover. With none, it is whatever stands on the only one of the `origins`
    origins: Sites
    destination: Site
    place: str  # the `origins` in words, if the text narrows them
    sign: str
    promotion: tuple[Kind, ...]
    ahead: Sites  # for a pawn whose origin is left out, the file of its destination
    is_usual: bool = False

    @property
    def _captures(self) -> bool:
        return self.sign in ("x", ":")

    def find(self, moves: MoveList) -> Sequence[int]:
        """A variant may let a player move the other's pieces. Their own come first."""
        movers = self._find_movers(moves)
        if not self.kinds:
            return self._select(moves, movers) or self._find_castle_onto_partner(moves)
        enemies = moves.position.enemies_of(moves.position.turn)
        return self._find_among(moves, movers & ~enemies) or self._find_among(moves, movers & enemies)

    def _find_among(self, moves: MoveList, movers: Sites) -> list[int]:
        if self._captures or not self.ahead:
            return self._select(moves, movers)
        if straight := self._select(moves, movers & self.ahead):
            return straight
        return [slot for slot in self._select(moves, movers) if not moves.listing.engine_move(slot).captured]

    def _find_movers(self, moves: MoveList) -> Sites:
        return self.origins & sum(map(moves.position.pieces_of_kind, self.kinds)) if self.kinds else self.origins

    def _select(self, moves: MoveList, movers: Sites) -> list[int]:
        slots = [slot for origin in members(movers) for slot in moves.between(origin, self.destination)]
        if len(slots) < 2 and not (self._captures or self.promotion):
            return slots
        fitting = {slot: move for slot in slots if self._fits(move := moves.listing.engine_move(slot))}
        if len(fitting) > 1:  # what the text is silent on does not happen, if there is such a move
            position = moves.position
            fitting = {slot: move for slot, move in fitting.items() if not is_castle(moves.rules, move)} or fitting
            same = {slot: move for slot, move in fitting.items() if final_kind(move) == position.kind_at(move.origin)}
            fitting = same or fitting
        return list(fitting)

    def _fits(self, move: EngineMove) -> bool:
        if self._captures and not move.captured:
            return False
        return not self.promotion or final_kind(move) in self.promotion

    def _find_castle_onto_partner(self, moves: MoveList) -> Sequence[int]:
        """UCI may give a king's castling as a move onto its partner, as in `e1h1`."""
        mark = notation_of(moves.rules).castling
        if self.sign or self.promotion or mark == NONE:
            return ()
        position = moves.position
        if not (position.marked(mark) & position.pieces_of(position.turn)) >> self.destination & 1:
            return ()
        origin = next(members(self.origins))
        slots = Castle(is_long=self.destination < origin).find(moves) if origin != self.destination else ()
        return [slot for slot in slots if moves.origin(slot) == origin]

    def explain(self, moves: MoveList) -> str:
        rules = moves.rules
        player = requests.name_player(moves)
        site = rules.board.names[self.destination]
        movers = self._list_own_movers(moves)
        if not self.kinds and (fault := requests.explain_origin(moves, next(members(self.origins)), self.place)):
            return fault
        kind = rules.kinds[self.kinds[0] if self.kinds else moves.position.kind_at(movers[0])].name
        where = f" on {self.place}" if self.place else ""
        if not movers:
            return f"{player} has no {kind}{where}"
        if self.promotion and self._replace(promotion=()).find(moves):
            return f"the {kind} cannot become a {rules.kinds[self.promotion[0]].name} on {site}"
        if self._captures and self._replace(sign="", promotion=()).find(moves):
            return f"there is nothing to capture on {site}"
        if forbidden := requests.find_forbidden(moves, movers, self.destination):
            return f'the {kind} on {rules.board.names[forbidden[0]]} may not go to {site}: "{forbidden[1]}"'
        if self.ahead and self._replace(sign="x").find(moves):
            return f"a {kind} that captures is written with the file that it leaves"
        return f"no {player} {kind}{where} can go to {site}"

    def guess(self, moves: MoveList) -> str | None:
        board = moves.rules.board
        movers = self._list_own_movers(moves)
        if not movers or self._replace(sign="", promotion=(), ahead=0).find(moves):
            return None
        if forbidden := requests.find_forbidden(moves, movers, self.destination):
            movers = [forbidden[0]]
        origin = min(movers, key=lambda site: (not self.ahead >> site & 1, self._measure(moves.rules, site)))
        return f"{board.names[origin]}{'x' if self._captures else '-'}{board.names[self.destination]}"

    def _list_own_movers(self, moves: MoveList) -> list[Site]:
        position = moves.position
        return list(members(self._find_movers(moves) & position.pieces & ~position.enemies_of(position.turn)))

    def _measure(self, rules: Rules, origin: Site) -> tuple[bool, int]:
        """A piece that stands on a line with the destination is the likelier to be meant, and then a near one."""
        start, end = rules.board.places[origin], rules.board.places[self.destination]
        across, along = abs(start[0] - end[0]), abs(start[1] - end[1])
        is_near = max(across, along) <= 2
        return not (is_near or across == along or 0 in (across, along)), across + along
