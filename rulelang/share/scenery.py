"""All of a game's picture that can be drawn beforehand. The page puts it together for each position."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element, fromstring, tostring

from rulelang.model.position import Position
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import members
from rulelang.model.words import Wording
from rulelang.view import emblems, last_move, palette, pieces, scoreboard, stacks, svg
from rulelang.view.background import PAPER, Background
from rulelang.view.geometry import COLUMN_LENGTH, Point, find_bounds, geometry_of
from rulelang.view.markup import INK, UNIT, to_pixels

_NAMESPACE = "http://www.w3.org/2000/svg"
_MEASURES = {
    "UNIT": UNIT,
    "INK": INK,
    "PAPER": PAPER,
    "ROUTE": last_move.ROUTE,
    "CAPTURE": last_move.CAPTURE,
    "RADIUS": pieces.RADIUS,
    "COLUMN_LENGTH": COLUMN_LENGTH,
    "COLUMN_STEP": stacks.COLUMN_STEP,
    "MOST_IN_COLUMN": stacks.MOST_IN_COLUMN,
    "UNCOUNTED": stacks.UNCOUNTED,
    "MOST_SEEDS": stacks.MOST_SEEDS,
    "GOLDEN_ANGLE": stacks.GOLDEN_ANGLE,
    "PILE_RADIUS": stacks.PILE_RADIUS,
    "PILE_SQUASH": stacks.PILE_SQUASH,
    "PILE_SIDE": stacks.PILE_SIDE,
    "LAYER": stacks.LAYER,
    "MOST_LAYERS": stacks.MOST_LAYERS,
}


def describe_scenery(rules: Rules, words: Wording) -> dict[str, object]:
    """Points are in pixels. Lists by site have None where a number has no site."""
    geometry = geometry_of(rules)
    numbers = range(rules.board.sites.bit_length())
    board, marks = _draw_bare_board(rules, words)
    has_round_pits = rules.look.pits and geometry.style == "points"
    curves = {
        f"{site} {heading}": [list(map(_to_pair, stroke)) for stroke in geometry.trace_link(link)]
        for (site, heading), link in geometry.links_from.items()
        if link.shape != "line"
    }
    return {
        "measures": _MEASURES,
        "board": tostring(board, encoding="unicode"),
        "style": {name: board.get(name) for name in ("font-family", "text-anchor", "stroke-linejoin")},
        "points": [_to_pair(geometry.points[site]) if site in geometry.points else None for site in numbers],
        "middle": _to_pair(sum(find_bounds(list(geometry.points.values()))) / 2),
        "curves": curves,
        "inward": _list_inward(rules) if geometry.has_columns else None,
        "hasPits": rules.look.pits,
        "pits": _record(rules.derive(Background).draw_pits) if has_round_pits else "",
        "marks": marks,
        "pieces": [_describe_piece(rules, piece, words) for piece in rules.owned_kinds],
        "tokens": [_record(partial(pieces.draw_token, rules=rules, player=player)) for player in rules.seats],
        "emblems": [_list_corners(shape) for shape in emblems.SHAPES] if palette.is_crowded(rules) else [],
    }


def draw_faces(values: tuple[int, ...]) -> dict[int, str]:
    """The faces of a die that has pips. Any other shows its number."""
    has_pips = scoreboard.has_pips(values)
    return {value: _record(partial(scoreboard.draw_die, number=value, has_pips=True)) for value in values if has_pips}


def _draw_bare_board(rules: Rules, words: Wording) -> tuple[Element, list[str]]:
    """The board with every mark in its legend and one piece in each place of a reserve, and each mark's badge."""
    position = Position.of(rules, rules.first, ())
    for mark in range(len(rules.marks)):
        position = position.with_mark(mark, 1 << next(members(rules.board.sites)))
    for counter in rules.reserves.values():
        for player in rules.seats:
            position = position.with_counter(counter, player, 1)
    board = fromstring(svg.draw(rules, position, words=words, has_scores=False))
    for element in board.iter():
        element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
        if "data-site" in element.attrib:
            element.set("data-at", element.attrib.pop("data-site"))
    board.set("xmlns", _NAMESPACE)
    badges = [child for child in board if child.get("class") == "mark"]
    for badge in badges:
        board.remove(badge)
    return board, list(map(_write_children, badges))


def _describe_piece(rules: Rules, piece: OwnedKind, words: Wording) -> dict[str, object]:
    owner, kind = piece
    described: dict[str, object] = {"picture": _record(lambda group: pieces.draw(group, rules, owner, kind, words))}
    if not (rules.has_stacks or rules.look.pits):
        return described
    colours = palette.colours_of(rules, owner)
    return described | {
        "face": _record(lambda group: stacks.draw_face(group, rules, piece)),
        "seed": stacks.find_seed_colour(rules, piece),
        "sign": pieces.sign_of(rules, kind),
        "colours": colours._asdict(),
        "seam": palette.find_seam(colours),
    }


def _list_inward(rules: Rules) -> dict[int, float]:
    return {site: geometry_of(rules).find_inward(site).imag for site in members(rules.board.sites)}


def _list_corners(shape: list[Point]) -> list[tuple[float, float]]:
    return [(round(corner.real, 3), round(-corner.imag, 3)) for corner in shape]


def _to_pair(point: Point) -> tuple[float, float]:
    at = to_pixels(point)
    return round(at.real, 1), round(at.imag, 1)


def _record(draw: Callable[[Element], object]) -> str:
    """The markup that a function adds to a group."""
    group = Element("g")
    draw(group)
    return _write_children(group)


def _write_children(group: Element) -> str:
    return "".join(tostring(child, encoding="unicode") for child in group)
