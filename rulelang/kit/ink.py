"""The view's colours as ink on white paper. Colour may help on a board, but nothing depends on it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from rulelang.kit.shapes import BLACK, WHITE, Box, Colour, Curve, Group, Label, Outline, Shape, grey

_PALE = 0.72  # a fill that is lighter than this is left as paper
_SHADED = 0.55  # and one that is lighter than this is a light grey
_TINT = 0.22  # how much of its colour a region keeps
_DARK_PIECE = grey(0.27)
_HATCH = grey(0.55)
_HATCH_GAP = 0.15
_DOTS = (0.0, 1.0)
# Each is the angles of its lines in eighths of a turn, and their dashes in gaps.
_HATCHINGS: tuple[tuple[tuple[int, ...], tuple[float, ...]], ...] = (
    ((1,), ()),
    ((0,), _DOTS),
    ((1, 3), ()),
    ((0,), ()),
    ((2,), ()),
    ((3,), ()),
    ((0, 2), ()),
    ((0,), (0.8, 1.0)),
    ((2,), (0.8, 1.0)),
)
_TRACK_DASHES = (
    (),
    (0.11, 0.09),
    (0.0, 0.075),
    (0.17, 0.08, 0.0, 0.08),
    (0.3, 0.1),
    (0.12, 0.08, 0.0, 0.08, 0.0, 0.08),
)


def find_lightness(colour: Colour) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue


def print_board(shapes: Iterable[Outline | Label], *, is_faint: bool) -> list[Shape]:
    """A board's shapes. Those of a faint one leave an arrow to stand out."""
    regions = count()
    tracks = count()
    printed: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Label):
            ink = WHITE if find_lightness(shape.fill) > _PALE else BLACK
            printed.append(replace(shape, fill=ink, halo=shape.halo and WHITE))
        elif shape.role == "region":
            printed += hatch(shape.curves, next(regions), shape.fill or WHITE)
        elif shape.role == "track":
            printed += dash_track(shape.curves, next(tracks), grey(0.55) if is_faint else shape.stroke or BLACK)
        else:
            printed.append(_print_outline(shape, is_faint))
    return printed


def _print_outline(shape: Outline, is_faint: bool) -> Outline:
    fill = stroke = None
    if shape.fill:
        lightness = find_lightness(shape.fill)
        fill = WHITE if lightness > _PALE else grey(0.89 if lightness > _SHADED else lightness)
    if shape.stroke:
        lightness = find_lightness(shape.stroke)
        is_line = shape.role == "links" or shape.width < 0.06
        stroke = grey(0.45 + 0.5 * lightness if is_faint and is_line else lightness)
    return replace(shape, fill=fill, stroke=stroke, opacity=shape.opacity if shape.opacity == 1 else shape.opacity / 2)


def hatch(curves: Sequence[Curve], number: int, colour: Colour) -> list[Shape]:
    """The region with this number: a pale tint, and a pattern of its own. Where two overlap, both show."""
    round_number, place = divmod(number, len(_HATCHINGS))
    angles, dashes = _HATCHINGS[place]
    gap = _HATCH_GAP * (1 + 0.6 * round_number) * (1.3 if len(angles) > 1 else 1)
    box = Box.around(point for curve in curves for point in curve.points)
    lines = [line for angle in angles for line in _rule_lines(box, cmath.rect(1, angle * math.tau / 8), gap)]
    width = 0.042 if dashes == _DOTS else 0.012
    pattern = Outline(lines, stroke=_HATCH, width=width, dashes=tuple(length * gap for length in dashes))
    return [
        Outline(curves, fill=colour, opacity=_TINT),
        Group([pattern], clip=curves),
        Outline(curves, stroke=grey(0.45), width=0.016),
    ]


def _rule_lines(box: Box, along: complex, gap: float) -> Iterator[Curve]:
    """Parallel lines that cover a box."""
    low, high = Box.around(corner / along for corner in box.corners)
    for step in range(math.floor(low.imag / gap), math.ceil(high.imag / gap) + 1):
        yield Curve([along * complex(end, (step + 0.5) * gap) for end in (low.real, high.real)])


def dash_track(curves: Sequence[Curve], number: int, colour: Colour) -> list[Shape]:
    """The track with this number. The view gives each link's curve and then its arrowhead, which has no dashes."""
    colour = _darken(colour)
    dashes = _TRACK_DASHES[number % len(_TRACK_DASHES)]
    return [
        Outline(curves[::2], stroke=colour, width=0.03, dashes=dashes),
        Outline(curves[1::2], stroke=colour, width=0.03),
    ]


def _darken(colour: Colour) -> Colour:
    """A thin line must survive a photocopier."""
    red, green, blue = colour
    factor = _SHADED / max(_SHADED, find_lightness(colour))
    return red * factor, green * factor, blue * factor


def print_piece(shape: Outline | Label) -> Outline | Label | None:
    """A part of a piece, or None for its shadow. Cream is left as paper."""
    if isinstance(shape, Label):
        return replace(shape, fill=_whiten(shape.fill), halo=shape.halo and _whiten(shape.halo))
    if shape.fill == BLACK and shape.opacity < 1:
        return None
    is_black = shape.fill and shape.stroke and find_lightness(shape.fill) < find_lightness(_DARK_PIECE)
    fill = _DARK_PIECE if is_black else shape.fill and _whiten(shape.fill)
    return replace(shape, fill=fill, stroke=shape.stroke and _whiten(shape.stroke))


def _whiten(colour: Colour) -> Colour:
    return WHITE if find_lightness(colour) > 0.92 else colour
