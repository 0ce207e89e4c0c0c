"""Writes one game as SGF."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from rulelang.errors import RecordError
from rulelang.game.inner import index_of, list_of, rules_of
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.model.sites import NONE
from rulelang.notation.standard.names import notation_of
from rulelang.records.playing_on import is_pass, retrace
from rulelang.records.published.entries import Word
from rulelang.records.published.naming import name_rules
from rulelang.records.published.points import Points
from rulelang.records.published.sgf_moves import place_stones, read_komi
from rulelang.records.published.sgf_parser import MOVES, SETUP
from rulelang.records.published.tags import find_sides, make_plain, name_tags

_NAMES = name_tags("sgf")
# These are worked out afresh.
_OF_THE_FILE = "FF", "GM", "CA", "SZ", *MOVES, *SETUP, _NAMES.rule_file, _NAMES.rule_text, _NAMES.options, _NAMES.start
_MOVES_IN_LINE = 12


def write_sgf(start: State, last: State, given: Mapping[str, str], note: str, folder: Path | None) -> str:
    game = last.game
    rules = rules_of(game)
    points = rules.derive(Points)
    colours = dict(zip(find_sides(game, "sgf"), "WB", strict=True))
    columns, rows = points.size
    tags = {"FF": "4", "GM": "", "CA": "UTF-8", "SZ": str(columns) if columns == rows else f"{columns}:{rows}"}
    for name, value in given.items():
        if not re.fullmatch("[A-Z][A-Z0-9]*", name):
            raise RecordError(f"an SGF property's name is in capitals, such as `PB` or `EV`, and not {name!r}")
        if name not in _OF_THE_FILE:
            tags[name] = value
    if (option := notation_of(rules).komi) and option in game.options:
        komi = game.options[option]
        stated = read_komi(tags.get("KM", ""))
        if "KM" not in tags or (stated is not None and stated != komi and stated in game.choices[option]):
            tags["KM"] = f"{komi}.5"
    tags |= name_rules(game, "sgf", folder) | ({"GC": note} if note else {})
    setup = list(_list_setup(start, colours))
    sides = {colour: player for player, colour in colours.items()}
    if place_stones(game.start(), setup, sides, start.turn) != start:
        tags[_NAMES.start] = str(start)
    root = "".join(f"{name}[{_escape(value)}]" for name, value in tags.items())
    for name in "AE", "AB", "AW":
        if values := "".join(f"[{point.text}]" for point in setup if point.label == name):
            root += f"\n{name}{values}"
    if start != game.start():
        root += f"PL[{colours[start.turn]}]"
    nodes = [f";{colours[before.turn]}[{_write_move(move, points)}]" for before, move, _ in retrace(start, last)]
    lines = ("".join(nodes[place : place + _MOVES_IN_LINE]) for place in range(0, len(nodes), _MOVES_IN_LINE))
    return "\n".join([f"(;{root}", *lines]) + ")\n"


def _list_setup(start: State, colours: Mapping[str, str]) -> Iterator[Word]:
    points = rules_of(start.game).derive(Points)
    usual = start.game.start().pieces
    pieces = start.pieces
    for site in {**usual, **pieces}:
        piece = pieces.get(site)
        if piece != usual.get(site) and (point := points.write(site)):
            yield Word(point, 0, f"A{colours.get(piece.owner or '', 'E') if piece else 'E'}")


def _write_move(move: Move, points: Points) -> str:
    moves = list_of(move)
    index = index_of(move)
    if is_pass(moves, index):
        return ""
    point = move.destination and points.write(move.destination)
    if point and moves.origin(index) == NONE and len(moves.between(NONE, moves.destination(index))) == 1:
        return point
    if notation_of(moves.rules).swap in move.rules:
        return "swap-pieces"
    raise RecordError(f"SGF has no way to write the move {move}; save the game as a record in YAML")


def _escape(value: str) -> str:
    lines = map(make_plain, value.split("\n"))
    return re.sub(r"[\\\]]", r"\\\g<0>", "\n".join(lines))
