"""The fields of a chess FEN that stand for marks, in both directions: castling and en passant."""

from __future__ import annotations

import re

from rulelang.model.move import EngineMove
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Site, Sites, members, set_of
from rulelang.notation import positions
from rulelang.notation.move_list import ListedGame
from rulelang.notation.standard.fields import Field
from rulelang.notation.standard.names import notation_of
from rulelang.notation.standard.san_reader import list_kings
from rulelang.text import quote

# ---- Castling


def write_castling(game: ListedGame, position: Position) -> str:
    """`K` and `Q` are the outermost partners on the king's two sides, and any other is called by its file."""
    notation = notation_of(game.rules)
    if notation.castling == NONE:
        return "-"
    text = ""
    for player in notation.white, notation.black:
        partners = _name_partners(game, position, player)
        held = (letter for letter, site in partners.items() if position.marked(notation.castling) >> site & 1)
        letters = "".join(held)
        text += letters if player == notation.white else letters.lower()
    return text or "-"


def read_castling(game: ListedGame, position: Position, field: Field) -> Position:
    """A right that the pieces rule out is passed over, since many programs write `KQkq` in every position."""
    notation = notation_of(game.rules)
    files = {name[0].upper() for name in game.rules.board.numbers}
    for found in re.finditer(".", "" if field.text == "-" else field.text):
        if not (found[0].isascii() and found[0].upper() in {"K", "Q", *files}):
            advice = "write some of `KQkq`, the files of the pieces that may castle, or `-`"
            field.part(found).fail(f"{quote(found[0])} is no right to castle", advice)
    if notation.castling == NONE:
        return position
    names = game.rules.board.names
    marked = position.marked(notation.castling)
    for player in notation.white, notation.black:
        given = {letter.upper() for letter in field.text if letter.isupper() == (player == notation.white)}
        partners = _name_partners(game, position, player)
        by_file = given - {"K", "Q"}
        held = set_of(site for letter, site in partners.items() if letter in given or names[site][0].upper() in by_file)
        marked = marked & ~set_of(partners.values()) | held
        if not held:  # a game may mark the king too
            marked &= ~_find_kings(game.rules, position, player)
    return position.with_mark(notation.castling, marked)


def _name_partners(game: ListedGame, position: Position, player: Player) -> dict[str, Site]:
    """The pieces that could have the right, by their letters. The mark's declaration tells which those are."""
    rules = game.rules
    board = rules.board
    notation = notation_of(rules)
    own = position.pieces_of(player)
    kings = _find_kings(rules, position, player)
    unmarked = positions.set_up(game.interpreter, position.turn, position.stacked_groups())
    possible = (unmarked.marked(notation.castling) | position.marked(notation.castling)) & own & ~kings
    if notation.plain != NONE:
        possible &= ~position.pieces_of_kind(notation.plain)
    files = [board.places[site][0] for site in members(kings or board.sites)]
    middle = (files[0] + files[-1]) / 2
    east = [site for site in members(possible) if board.places[site][0] > middle]
    west = [site for site in members(possible) if site not in east]
    partners: dict[str, Site] = {}
    for outermost, side in ("K", east[::-1]), ("Q", west):
        for site in side:
            partners.setdefault(outermost if site == side[0] else board.names[site][0].upper(), site)
    return partners


def _find_kings(rules: Rules, position: Position, player: Player) -> Sites:
    return position.pieces_of(player) & sum(map(position.pieces_of_kind, rules.derive(list_kings)))


# ---- En passant


def write_en_passant(game: ListedGame, position: Position) -> str:
    """The site is written only if a legal move captures there."""
    rules = game.rules
    mark = notation_of(rules).en_passant
    marked = position.marked(mark) if mark != NONE else 0
    for move in _list_captures_in_passing(game, position) if marked else ():
        if marked & (move.captured | 1 << move.destination):
            return rules.board.names[move.destination]
    return "-"


def read_en_passant(game: ListedGame, position: Position, field: Field) -> Position:
    """The mark is set only if a legal move captures there. Most programs write the site after every double step."""
    rules = game.rules
    mark = notation_of(rules).en_passant
    if field.text == "-":
        return position if mark == NONE else position.with_mark(mark, 0)
    site = rules.board.numbers.get(field.text.lower())
    if site is None:
        field.fail(f"{quote(field.text)} is no site of the board", "write the site that a pawn has just passed, or `-`")
    if position.pieces >> site & 1:
        field.fail(f"{field.text} is not empty, so nothing has just passed it")
    if mark == NONE:
        return position
    passers = _list_passers(rules, position, site)
    if not passers:
        field.fail(f"no piece of the player who has just moved stands beyond {field.text}")
    for marked in [site] if rules.marks[mark].on_sites else passers:
        trial = position.with_mark(mark, 1 << marked)
        if write_en_passant(game, trial) == rules.board.names[site]:
            return trial
    return position.with_mark(mark, 0)


def _list_passers(rules: Rules, position: Position, site: Site) -> list[Site]:
    """The pieces that may have passed a site with their last move, the nearest first."""
    places = rules.board.places
    file, rank = places[site]
    distances = {
        each: (abs(places[each][0] - file), abs(places[each][1] - rank))
        for each in members(position.enemies_of(position.turn))
    }
    beyond = [each for each, (across, along) in distances.items() if along and across in (0, along) and along <= 2]
    return sorted(beyond, key=distances.__getitem__)


def _list_captures_in_passing(game: ListedGame, position: Position) -> list[EngineMove]:
    """The moves that capture, and yet end on a site that was empty."""
    listing = game.listing_of(game.layout.pack(position))
    ends = ((slot, listing.ends(slot)[1]) for slot in range(listing.length))
    moves = (listing.engine_move(slot) for slot, site in ends if site != NONE and not position.pieces >> site & 1)
    return [move for move in moves if move.captured]
