"""Turns the SVG that `rulelang.view` draws into shapes. It knows the view's small vocabulary, and no more of SVG.

The shapes are in the units of the view's geometry, in which a cell is 1 wide.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element

from reportlab.lib.colors import getAllNamedColors

from rulelang.kit.shapes import (
    BLACK,
    Anchor,
    Box,
    Colour,
    Curve,
    Label,
    Outline,
    grey,
    make_ellipse,
    make_rectangle,
)
from rulelang.view.geometry import Point
from rulelang.view.markup import UNIT

_INHERITED = ("fill", "stroke", "stroke-width", "text-anchor", "class")
_NUMBER = re.compile(r"-?[\d.]+(?:e[-+]?\d+)?")
_COMMAND = re.compile(r"([MVvaZ])([^MVvaZ]*)")
_TRANSFORM = re.compile(r"(translate|scale)\(([^)]*)\)")
_HEX = re.compile(r"#(?:([0-9a-f]{6})(?:[0-9a-f]{2})?|([0-9a-f]{3})[0-9a-f]?)")
_UNKNOWN_COLOUR = grey(0.6)


class _Frame(NamedTuple):
    """What an element inherits."""

    origin: Point
    scale: float
    opacity: float
    style: Mapping[str, str]

    def place(self, pixel: Point) -> Point:
        return self.origin + pixel.conjugate() * self.scale


def capture(draw: Callable[[Element], object]) -> list[Outline | Label]:
    """The shapes that one of the view's functions adds to an element."""
    root = Element("g")
    draw(root)
    return list(_read(root, _Frame(0j, 1 / UNIT, 1.0, {"fill": "black", "text-anchor": "middle"})))


def read_colour(text: str) -> Colour | None:
    """A CSS colour. A word that is no colour gives grey, since a rule file may hint any."""
    text = text.lower()
    if text == "none":
        return None
    if found := _HEX.fullmatch(text):
        red, green, blue = bytes.fromhex(found[1] or "".join(digit * 2 for digit in found[2]))
        return red / 255, green / 255, blue / 255
    named = getAllNamedColors().get(text)
    return (named.red, named.green, named.blue) if named else _UNKNOWN_COLOUR


def _read(element: Element, outer: _Frame) -> Iterator[Outline | Label]:
    frame = _enter(element, outer)
    if element.tag == "g":
        for child in element:
            yield from _read(child, frame)
    elif element.tag == "text":
        yield _read_text(element, frame)
    elif element.tag != "title" and element.get("d") != "":
        yield _read_outline(element, frame)


def _enter(element: Element, outer: _Frame) -> _Frame:
    style = {**outer.style, **{name: element.attrib[name] for name in _INHERITED if name in element.attrib}}
    frame = outer._replace(opacity=outer.opacity * float(element.get("opacity", 1)), style=style)
    for name, arguments in _TRANSFORM.findall(element.get("transform", "")):
        numbers = _read_numbers(arguments)
        if name == "translate":
            frame = frame._replace(origin=frame.place(complex(numbers[0], numbers[1])))
        else:
            frame = frame._replace(scale=frame.scale * numbers[0])
    return frame


def _read_numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _read_point(element: Element, x: str, y: str) -> Point:
    return complex(float(element.get(x, 0)), float(element.get(y, 0)))


def _read_text(element: Element, frame: _Frame) -> Label:
    style = frame.style
    return Label(
        element.text or "",
        frame.place(_read_point(element, "x", "y")),
        float(element.attrib["font-size"]) * frame.scale,
        anchor=cast(Anchor, style["text-anchor"]),
        is_bold=element.get("font-weight") == "bold",
        fill=read_colour(style["fill"]) or BLACK,
        halo=read_colour(style.get("stroke", "none")),
        halo_width=float(style.get("stroke-width", 1)) * frame.scale,
        opacity=frame.opacity,
        role=style.get("class", ""),
    )


def _read_outline(element: Element, frame: _Frame) -> Outline:
    style = frame.style
    curves = [curve._replace(points=[*map(frame.place, curve.points)]) for curve in _read_curves(element)]
    return Outline(
        curves,
        fill=read_colour(style["fill"]),
        stroke=read_colour(style.get("stroke", "none")),
        width=float(style.get("stroke-width", 1)) * frame.scale,
        dashes=tuple(length * frame.scale for length in _read_numbers(element.get("stroke-dasharray", ""))),
        opacity=frame.opacity,
        role=style.get("class", ""),
    )


def _read_curves(element: Element) -> list[Curve]:
    """They are in pixels."""
    if element.tag == "path":
        return _read_path(element.attrib["d"])
    if element.tag == "rect":
        corner = _read_point(element, "x", "y")
        box = Box(corner, corner + _read_point(element, "width", "height"))
        return [make_rectangle(box, float(element.get("rx", 0)))]
    radii = _read_point(element, "r", "r") if element.tag == "circle" else _read_point(element, "rx", "ry")
    return [make_ellipse(_read_point(element, "cx", "cy"), radii.real, radii.imag)]


def _read_path(data: str) -> list[Curve]:
    curves: list[Curve] = []
    points: list[Point] = []
    for command, arguments in _COMMAND.findall(data):
        numbers = _read_numbers(arguments)
        if command == "M":
            points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
            curves.append(Curve(points))
        elif command == "V":
            points.append(complex(points[-1].real, numbers[0]))
        elif command == "v":
            points.append(points[-1] + numbers[0] * 1j)
        elif command == "a":
            points += _trace_lower_half(points[-1], across=numbers[0], down=numbers[1])
        else:
            curves[-1] = Curve(points, is_closed=True)
    return curves


def _trace_lower_half(west: Point, across: float, down: float) -> list[Point]:
    """The view's only arc is the lower half of an ellipse, from west to east."""
    angles = (math.pi * step / 16 for step in range(1, 17))
    return [west + complex(across * (1 - math.cos(angle)), down * math.sin(angle)) for angle in angles]
