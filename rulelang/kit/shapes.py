"""What a page is made of: outlines, labels, and groups of those. Only `pdf.py` turns them into PDF.

A point is a complex number, and y rises. A group scales and turns its shapes by multiplying their points.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rulelang.view.geometry import Point, find_bounds

Colour: TypeAlias = tuple[float, float, float]  # red, green and blue, from 0 to 1
Anchor: TypeAlias = Literal["start", "middle", "end"]

_HANDLE = 4 / 3 * math.tan(math.tau / 16)  # of a Bezier curve that follows a quarter of the unit circle


def grey(level: float) -> Colour:
    return level, level, level


BLACK = grey(0)
WHITE = grey(1)


class Box(NamedTuple):
    low: Point  # the southwest corner
    high: Point

    @classmethod
    def around(cls, points: Iterable[Point]) -> Box:
        return cls(*find_bounds(list(points) or [0j]))

    @property
    def size(self) -> Point:
        return self.high - self.low

    @property
    def middle(self) -> Point:
        return (self.low + self.high) / 2

    @property
    def corners(self) -> list[Point]:
        low, high = self
        return [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]

    def grow(self, margin: float) -> Box:
        return Box(self.low - margin * (1 + 1j), self.high + margin * (1 + 1j))

    def holds(self, point: Point) -> bool:
        return self.low.real <= point.real <= self.high.real and self.low.imag <= point.imag <= self.high.imag

    def meets(self, other: Box) -> bool:
        across = self.low.real <= other.high.real and other.low.real <= self.high.real
        return across and self.low.imag <= other.high.imag and other.low.imag <= self.high.imag

    def within(self, other: Box) -> Box:
        """The part that lies in another box."""
        low = complex(max(self.low.real, other.low.real), max(self.low.imag, other.low.imag))
        return Box(low, complex(min(self.high.real, other.high.real), min(self.high.imag, other.high.imag)))


class Curve(NamedTuple):
    """Straight lines through some points, or if it `is_smooth` cubic Bezier curves, with three points for each."""

    points: Sequence[Point]
    is_closed: bool = False
    is_smooth: bool = False


@dataclass(frozen=True)
class Outline:
    curves: Sequence[Curve]
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 1.0
    dashes: tuple[float, ...] = ()
    opacity: float = 1.0
    role: str = ""  # the class that it has in the view's SVG


@dataclass(frozen=True)
class Label:
    """One line of plain text. `at` is on its baseline."""

    text: str
    at: Point
    size: float
    anchor: Anchor = "start"
    is_bold: bool = False
    fill: Colour = BLACK
    halo: Colour | None = None  # the colour of a border round the letters
    halo_width: float = 0.0
    opacity: float = 1.0
    role: str = ""


@dataclass(frozen=True)
class Group:
    """`clip` is in the group's own units. Nothing shows outside it."""

    shapes: Sequence[Shape]
    origin: Point = 0j
    scale: complex = 1
    clip: Sequence[Curve] = ()


Shape: TypeAlias = Outline | Label | Group


def make_rectangle(box: Box, radius: float = 0.0) -> Curve:
    """Its corners are rounded by the radius."""
    if not radius:
        return Curve(box.corners, is_closed=True)
    points: list[Point] = []
    for quarter, centre in enumerate(box.grow(-radius).corners, 2):
        arc = [centre + radius * point for point in _trace_quarter(quarter)]
        points += [points[-1], arc[0], *arc] if points else arc
    return Curve(points, is_closed=True, is_smooth=True)


def make_ellipse(centre: Point, across: float, up: float) -> Curve:
    circle = [1 + 0j, *(point for quarter in range(4) for point in _trace_quarter(quarter)[1:])]
    points = [centre + complex(point.real * across, point.imag * up) for point in circle]
    return Curve(points, is_closed=True, is_smooth=True)


def make_circle(centre: Point, radius: float) -> Curve:
    return make_ellipse(centre, radius, radius)


def _trace_quarter(quarter: int) -> list[Point]:
    turn = cmath.rect(1, quarter * math.tau / 4)
    return [turn * point for point in (1, 1 + _HANDLE * 1j, _HANDLE + 1j, 1j)]


def make_line(*points: Point, stroke: Colour = BLACK, width: float = 0.5, dashes: tuple[float, ...] = ()) -> Outline:
    return Outline([Curve(points)], stroke=stroke, width=width, dashes=dashes)


def crop(shapes: Iterable[Shape], box: Box) -> list[Shape]:
    """The shapes without the labels and curves that lie wholly outside a box, so that no hidden text is written."""
    kept: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Label):
            kept += [shape] if box.holds(shape.at) else []
        elif isinstance(shape, Group):
            inner = Box.around((corner - shape.origin) / shape.scale for corner in box.corners)
            kept.append(Group(crop(shape.shapes, inner), shape.origin, shape.scale, shape.clip))
        elif curves := [curve for curve in shape.curves if Box.around(curve.points).grow(shape.width).meets(box)]:
            kept.append(Outline(curves, shape.fill, shape.stroke, shape.width, shape.dashes, shape.opacity, shape.role))
    return kept
