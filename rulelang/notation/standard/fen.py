"""The FEN of chess and its variants, in both directions."""

from __future__ import annotations

import re

from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.notation import positions
from rulelang.notation.move_list import ListedGame
from rulelang.notation.standard import fen_rights
from rulelang.notation.standard.fen_board import BoardField
from rulelang.notation.standard.fields import Counted, Field
from rulelang.notation.standard.names import notation_of
from rulelang.text import quote

FORM = re.compile(r"\S*/|\S+\s+[wb](\s|$)")
_FIELDS = ("board", "side to move", "castling rights", "en passant square", "halfmove clock", "move number")


def write(game: ListedGame, counted: Counted) -> str:
    position = counted.position
    fields = (
        game.rules.derive(BoardField).write(position),
        "w" if position.turn == notation_of(game.rules).white else "b",
        fen_rights.write_castling(game, position),
        fen_rights.write_en_passant(game, position),
        counted.clock,
        counted.number,
    )
    return " ".join(map(str, fields))


def read(game: ListedGame, whole: Field) -> Counted:
    """Any number of fields may be left off the end."""
    rules = game.rules
    words = [whole.part(found) for found in re.finditer(r"\S+", whole.text)]
    fields = {name: word._replace(name=name) for word, name in zip(words, _FIELDS, strict=False)}
    board, turn, castling, passed, clock, number = map(fields.get, _FIELDS)
    assert board is not None
    groups, pockets = rules.derive(BoardField).read(board)
    position = positions.set_up(game.interpreter, _read_turn(rules, turn) if turn else rules.first, groups)
    for kind, counter in rules.reserves.items():
        for player in rules.seats:
            position = position.with_counter(counter, player, pockets[player, kind] if pockets else 0)
    position = fen_rights.read_castling(game, position, castling or whole._replace(end=whole.start))
    if passed:
        position = fen_rights.read_en_passant(game, position, passed)
    counted = Counted(position, clock.read_number() if clock else 0, max(number.read_number(), 1) if number else 1)
    if len(words) > len(_FIELDS):
        words[len(_FIELDS)].fail("there are more than six fields", "delete what follows the move number")
    return counted


def _read_turn(rules: Rules, field: Field) -> Player:
    notation = notation_of(rules)
    if field.text.lower() not in ("w", "b"):
        field.fail(f"{quote(field.text)} is neither `w` nor `b`")
    return notation.white if field.text.lower() == "w" else notation.black
