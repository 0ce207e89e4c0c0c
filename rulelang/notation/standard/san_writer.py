"""Writing algebraic moves. Each function gives the spellings of a move, from the shortest."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.model.move import EngineMove, Sign, read_token
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind
from rulelang.notation.move_list import MoveList
from rulelang.notation.move_writer import final_kind
from rulelang.notation.standard.names import notation_of
from rulelang.notation.standard.requests import is_pass
from rulelang.notation.standard.san_reader import is_castle, is_long_castle


def spell_san(moves: MoveList, slot: int) -> Iterator[str]:
    rules = moves.rules
    notation = notation_of(rules)
    move = moves.listing.engine_move(slot)
    if move.origin == NONE or move.destination == NONE:
        if (placed := _find_placed(move)) != NONE:
            yield f"{'' if placed == notation.plain else _letter(rules, placed)}@{rules.board.names[move.destination]}"
        elif is_pass(moves, slot):
            yield "--"
        return
    if is_castle(rules, move):
        yield "O-O-O" if is_long_castle(rules, move) else "O-O"
    kind = moves.position.kind_at(move.origin)
    origin = rules.board.names[move.origin]
    destination = rules.board.names[move.destination]
    promotion = _write_promotion(moves, move)
    rest = f"{'x' if move.captured else ''}{destination}{'=' if promotion else ''}{promotion}"
    if kind != notation.plain:
        yield from (f"{_letter(rules, kind)}{hint}{rest}" for hint in ("", origin[0], origin[1:], origin))
        return
    if origin[0] == destination[0] and not move.captured:
        yield rest
    yield origin[0] + rest
    yield origin + rest


def spell_uci(moves: MoveList, slot: int) -> Iterator[str]:
    names = moves.rules.board.names
    move = moves.listing.engine_move(slot)
    if NONE not in (move.origin, move.destination):
        yield names[move.origin] + names[move.destination] + _write_promotion(moves, move).lower()
    elif (placed := _find_placed(move)) != NONE:
        yield f"{_letter(moves.rules, placed)}@{names[move.destination]}"
    elif is_pass(moves, slot):
        yield "0000"


def write_check(moves: MoveList, slot: int) -> str:
    """`#` if the move wins or loses the game, whatever the history; or else `+` if it gives check."""
    packed, _ = moves.listing.step(slot)
    verdict = moves.game.judge(packed)
    if verdict and verdict.losers:
        return "#"
    return "+" if notation_of(moves.rules).check is not None and moves.game.is_in_check(packed) else ""


def _letter(rules: Rules, kind: Kind) -> str:
    return notation_of(rules).letters[kind][0]


def _find_placed(move: EngineMove) -> Kind:
    sign, site, kind = read_token(move.script[0])
    return kind if sign is Sign.PLACE and site == move.destination else NONE


def _write_promotion(moves: MoveList, move: EngineMove) -> str:
    kind = final_kind(move)
    return "" if kind in (NONE, moves.position.kind_at(move.origin)) else _letter(moves.rules, kind)
