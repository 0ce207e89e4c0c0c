"""A FEN's halfmove clock and move number, to and from a state's history."""

from __future__ import annotations

from rulelang.model.history import History
from rulelang.model.move import HistoryCounts
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, set_of
from rulelang.notation.move_list import ListedGame
from rulelang.notation.standard.fields import Counted
from rulelang.notation.standard.names import notation_of


def make_counts(rules: Rules, counted: Counted) -> HistoryCounts:
    """The clock is how long `quiet` has run, and each `since` that watches only moves of the plain kind."""
    notation = notation_of(rules)
    plain_moves = set_of(index for index, move in enumerate(rules.moves) if move.kind == notation.plain)
    since = tuple(0 if watched & ~plain_moves else counted.clock for watched in rules.watches)
    moves = 2 * (counted.number - 1) + (counted.position.turn == notation.black) - (rules.first == notation.black)
    return HistoryCounts(occurrences=1, quiet=counted.clock, moves=max(moves, 0), since=since)


def count(game: ListedGame, position: Position, history: History) -> Counted:
    """The number rises after each move of Black's."""
    is_whites = position.turn == notation_of(game.rules).white
    number = (history.history_counts.moves + is_whites) // 2 + 1
    return Counted(position, _find_clock(game, position, history), number)


def _find_clock(game: ListedGame, position: Position, history: History) -> int:
    """The rules need not keep this count, so it is found by going back to where a plain piece last left a site."""
    plain = notation_of(game.rules).plain
    quiet = history.history_counts.quiet
    steps = history.steps
    for clock in range(quiet if plain != NONE else 0):
        if steps is None:
            break
        packed, _, steps = steps
        before = game.layout.unpack(packed)
        if before.pieces_of_kind(plain) & ~position.pieces_of_kind(plain):
            return clock
        position = before
    return quiet
