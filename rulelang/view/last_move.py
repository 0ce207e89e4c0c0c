"""The last move in SVG: a tint on its ends, an arrow for each piece, and a cross for each capture."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from rulelang.model.move import EngineMove, Leg
from rulelang.model.rules import Rules
from rulelang.model.sites import members
from rulelang.view import pieces, route
from rulelang.view.background import PAPER, Background
from rulelang.view.geometry import Point, Stroke, geometry_of
from rulelang.view.markup import UNIT, add, path_data

ROUTE = "#1c8a58"
CAPTURE = "#c0281c"


def draw_beneath(group: Element, rules: Rules, move: EngineMove, legs: Sequence[Leg]) -> None:
    """Add all that lies under the pieces."""
    points = geometry_of(rules).points
    ends = {site for stops in route.list_stops(move.script) for site in (stops[0], stops[-1])}
    add(group, "path", d=rules.derive(Background).outline_sites(sorted(ends)), fill=ROUTE, opacity=0.35)
    for curve in () if route.is_drawn_by_parts(rules, move) else route.trace_curves(rules, legs):
        _draw_arrow(group, curve, 6)
    if rules.look.pits and geometry_of(rules).style == "points":  # there is room for an arrow between them
        rules.derive(Background).draw_pits(group)
    for site in members(move.captured & ~move.position.pieces):
        _draw_cross(group, points[site], 0.16)


def draw_above(svg: Element, rules: Rules, move: EngineMove) -> None:
    """Add what stacks would hide: the arrows from one to another, and a cross where a capture has left some pieces."""
    group = add(svg, "g", class_="over", pointer_events="none")
    for curve in route.trace_parts(rules, move.script, move.position) if route.is_drawn_by_parts(rules, move) else ():
        _draw_arrow(group, curve, 4.5)
    for site in members(move.captured & move.position.pieces):
        _draw_cross(group, geometry_of(rules).points[site] - 0.36 - 0.36j, 0.08)


def _draw_cross(group: Element, point: Point, size: float) -> None:
    cross = [[point - arm, point + arm] for arm in (size + size * 1j, size - size * 1j)]
    add(group, "path", d=path_data(*cross), stroke=PAPER, stroke_width=8)
    add(group, "path", d=path_data(*cross), stroke=CAPTURE, stroke_width=4.5, class_="captured")


def _draw_arrow(group: Element, strokes: list[Stroke], width: float) -> None:
    """An arrow whose head stops at the rim of the piece that it points to."""
    *earlier, final = strokes
    tip = shorten(final, pieces.RADIUS / UNIT)
    shaft = shorten(tip, 0.22)
    across = (tip[-1] - shaft[-1]) * 0.7j
    for stroke, extra in ((PAPER, 3), (ROUTE, 0)):
        line = path_data(*earlier, shaft)
        add(group, "path", d=line, fill="none", stroke=stroke, stroke_width=width + extra, class_="route")
        head = path_data([tip[-1], shaft[-1] + across, shaft[-1] - across]) + "Z"
        add(group, "path", d=head, fill=stroke, stroke=stroke, stroke_width=1 + extra)


def shorten(stroke: Stroke, length: float) -> Stroke:
    *kept, end = stroke
    while kept and (gap := abs(end - kept[-1])) <= length:
        length -= gap
        end = kept.pop()
    return [*kept, end + (kept[-1] - end) * length / gap] if kept else [end]
