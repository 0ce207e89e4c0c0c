"""What a diagram draws over a position to show a move. All of it is black and white, in the units of the board."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.kit.artist import Artist
from rulelang.kit.examples import Example
from rulelang.kit.shapes import BLACK, WHITE, Curve, Group, Outline, Shape, make_circle, make_line
from rulelang.model.move import Sign, read_token
from rulelang.model.sites import NONE, Site, members
from rulelang.view import pieces, route
from rulelang.view.geometry import Point, Stroke
from rulelang.view.last_move import shorten


def list_placed(example: Example) -> list[Site]:
    return [site for sign, site, _ in map(read_token, example.move.script) if sign is Sign.PLACE]


def draw_action(artist: Artist, example: Example, mover: list[Group]) -> Iterator[Shape]:
    """An arrow for each piece that travels, a ring where one is placed or acts in place, and a cross for a capture.

    The mover's shapes lie over the arrows, and under the rest.
    """
    rules = artist.rules
    points = artist.geometry.points
    move = example.move
    if route.is_drawn_by_parts(rules, move):
        curves = route.trace_parts(rules, move.script, example.before)
    else:
        curves = route.trace_curves(rules, example.legs)
    for number, curve in enumerate(curves):
        ends_on_piece = any(abs(curve[-1][-1] - points[site]) < 0.1 for site in members(example.before.pieces))
        arrow = _draw_arrow(curve, 0.3 if ends_on_piece else 0.0)
        yield Group([arrow], _find_shift(curve, curves[:number]))
    yield from mover
    for site in list_placed(example) or ([move.origin] if move.origin != NONE and not curves else []):
        yield from _draw_ring(points[site])
    for site in members(move.captured):
        kind = example.before.kind_at(site)
        is_blank = kind != NONE and not pieces.sign_of(rules, kind) and len(rules.players) <= 2 and not rules.has_stacks
        yield from _draw_cross(points[site], 0.17) if is_blank else _draw_cross(points[site] - 0.3 - 0.3j, 0.11)


def _find_shift(curve: list[Stroke], earlier: list[list[Stroke]]) -> Point:
    """An arrow steps aside if it would lie along another."""
    points = [point for stroke in curve for point in stroke]
    taken = {point for other in earlier for stroke in other for point in stroke}
    along = points[-1] - points[0]
    return 0.26j * along / abs(along) if along and len(taken.intersection(points)) > 1 else 0j


def _draw_arrow(strokes: list[Stroke], short_by: float) -> Group:
    """It is black with a white border, so it shows on anything."""
    strokes = [shorten(strokes[0][::-1], 0.33)[::-1], *strokes[1:]]
    tip = shorten(strokes[-1], short_by) if short_by else strokes[-1]
    shaft = shorten(tip, 0.26)
    across = (tip[-1] - shaft[-1]) * 0.62j
    lines = [Curve(stroke) for stroke in (*strokes[:-1], shaft)]
    head = [Curve([tip[-1], shaft[-1] + across, shaft[-1] - across], is_closed=True)]
    parts: list[Shape] = []
    for colour, border in (WHITE, 0.08), (BLACK, 0.0):
        parts.append(Outline(lines, stroke=colour, width=0.09 + border))
        parts.append(Outline(head, fill=colour, stroke=colour, width=0.02 + border))
    return Group(parts)


def draw_diamond(point: Point) -> Group:
    corners = [0.19 * 1j**quarter for quarter in range(4)]
    return Group([Outline([Curve(corners, is_closed=True)], fill=WHITE, stroke=BLACK, width=0.05)], point)


def _draw_ring(point: Point) -> list[Shape]:
    ring = [make_circle(point, 0.48)]
    return [Outline(ring, stroke=WHITE, width=0.11), Outline(ring, stroke=BLACK, width=0.06, dashes=(0.09, 0.11))]


def _draw_cross(point: Point, size: float) -> list[Shape]:
    arms = [(point - arm, point + arm) for arm in (size + size * 1j, size - size * 1j)]
    pens = (WHITE, 0.19), (BLACK, 0.085)
    return [make_line(*arm, stroke=colour, width=width) for colour, width in pens for arm in arms]
