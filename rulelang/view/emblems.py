"""The shapes that tell three or more players apart in SVG, for those who cannot rely on colour."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from rulelang.model.players import NEUTRAL, Player
from rulelang.model.rules import Rules
from rulelang.view import palette
from rulelang.view.geometry import Point, Stroke
from rulelang.view.markup import INK, UNIT, add, path_data


def _make_polygon(corners: int, radii: Sequence[float], first: Point = 1j) -> Stroke:
    """The corners take the radii in turn."""
    return [first * cmath.rect(radii[step % len(radii)], math.tau * step / corners) for step in range(corners)]


SHAPES = (  # a disc, a triangle, a square, a star, a diamond and a cross
    _make_polygon(20, [0.85]),
    [corner - 0.15j for corner in _make_polygon(3, [1.15])],
    _make_polygon(4, [0.78], 1 + 1j),
    _make_polygon(10, [1.2, 0.52]),
    _make_polygon(4, [1.2, 0.78]),
    [corner * 1j**turn for turn in range(4) for corner in (1 - 0.33j, 1 + 0.33j, 0.33 + 0.33j)],
)


def has_emblem(rules: Rules, owner: Player) -> bool:
    return palette.is_crowded(rules) and owner != NEUTRAL


def draw(parent: Element, player: Player, point: Point, radius: float, fill: str = "#fff") -> None:
    """Add a player's emblem. It has an outline, so it shows on any colour."""
    outline = path_data([point + corner * radius / UNIT for corner in SHAPES[player]]) + "Z"
    add(parent, "path", d=outline, fill=fill, stroke=INK, stroke_width=min(1.3, radius / 5), class_="emblem")
