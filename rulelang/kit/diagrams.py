"""Small pictures for the rule sheet: a whole position, or the part of the board on which a move is made."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase

from rulelang.kit.artist import Artist
from rulelang.kit.examples import Example
from rulelang.kit.flow import Block
from rulelang.kit.paper import MM
from rulelang.kit.shapes import (
    BLACK,
    WHITE,
    Box,
    Curve,
    Group,
    Label,
    Outline,
    Shape,
    crop,
    grey,
    make_circle,
    make_line,
    make_rectangle,
)
from rulelang.model.move import Sign, read_token
from rulelang.model.position import Position
from rulelang.model.sites import NONE, Site, members
from rulelang.view import pieces, route
from rulelang.view.geometry import Point, Stroke
from rulelang.view.last_move import shorten

PITCH = 6.6 * MM  # between neighbouring sites, where there is room
_LEAST_PITCH = 4.6 * MM  # below this, the two pictures of a move stand one above the other
_TALLEST = 100 * MM
_SMALL_BOARD = 5.2  # a board that is no wider or higher is always shown whole
_BEYOND = 0.64  # a window reaches so far past its last sites, to show that the board goes on
_COORDINATE_SIZE = 5.5
_BETWEEN = 5 * MM  # two pictures


def draw_position(artist: Artist, position: Position, width: float, pitch: float = PITCH) -> Block:
    """The whole board, as large as the width and the pitch allow."""
    view = _View(artist, None)
    return view.frame(artist.draw_position(position), view.find_pitch(width, pitch))


def draw_example(artist: Artist, example: Example, width: float) -> Block:
    """The position before a move, with its route. If more changes than that shows, the position after it follows."""
    view = _View(artist, example.find_extent(artist.rules))
    move = example.move
    placed = [site for sign, site, _ in map(read_token, move.script) if sign is Sign.PLACE]
    before = [*artist.draw_position(example.before), *_draw_action(artist, example, placed)]
    after = artist.draw_position(move.position)
    if placed and example.find_changes(artist.rules) == 1 << placed[0] and not example.before.pieces >> placed[0] & 1:
        return view.frame([*after, *_draw_ring(artist.geometry.points[placed[0]])], view.find_pitch(width))
    if _is_plain(artist, example):
        return view.frame(before, view.find_pitch(width))
    pitch = view.find_pitch((width - _BETWEEN) / 2)
    if pitch >= _LEAST_PITCH:
        return _join(view.frame(before, pitch), view.frame(after, pitch), 1)
    pitch = min(view.find_pitch(width), 0.8 * _TALLEST / view.box.size.imag)
    return _join(view.frame(before, pitch), view.frame(after, pitch), -1j)


def _is_plain(artist: Artist, example: Example) -> bool:
    """Does one piece travel, and nothing else change but that the captured pieces go?"""
    move = example.move
    before = example.before
    after = move.position
    if NONE in (move.origin, move.destination) or not example.legs:
        return False
    mover = before.stack_at(move.origin)
    expected = {site: before.stack_at(site) for site in members(example.find_changes(artist.rules))}
    expected |= dict.fromkeys(members(move.captured), ())
    expected[move.origin] = mover[:-1]
    expected[move.destination] = (*expected.get(move.destination, ()), *mover[-1:])
    return all(after.stack_at(site) == stack and not after.marks_at(site) for site, stack in expected.items())


def _join(first: Block, second: Block, direction: complex) -> Block:
    """Two pictures, with a pointer from the first to the second."""
    size = complex(first.width, -first.height)
    step = (first.width if direction == 1 else first.height) + _BETWEEN
    middle = size / 2 + direction * step / 2
    corners = [middle + direction * MM * corner for corner in (-1 + 1.6j, 1.2, -1 - 1.6j)]
    shapes = [*first.shapes, Outline([Curve(corners, is_closed=True)], fill=grey(0.35))]
    size += direction * step
    return Block([*shapes, Group(second.shapes, direction * step)], -size.imag, size.real)


class _View:
    """The part of the board that a picture shows. Only a plain grid of files and ranks is shown in part."""

    def __init__(self, artist: Artist, extent: Box | None) -> None:
        self._artist = artist
        geometry = artist.geometry
        self.box = artist.board_box
        self._is_grid = geometry.points == geometry.squares and not geometry.is_figure
        self._sites = Box(*geometry.corners)
        if self._is_grid:
            drawn = [shape for shape in artist.faint_board if not _is_coordinate(shape)]
            self.box = Box.around([*artist.typesetter.find_box(Group(drawn)), *self._sites.grow(0.54)])
            if extent and max(self._sites.size.real, self._sites.size.imag) + 1 > _SMALL_BOARD:
                self._narrow(extent)

    def _narrow(self, extent: Box) -> None:
        """The window has a site to spare on each side of the move."""
        low, high = extent.grow(0.8)
        whole = self._sites
        self._sites = Box(_round_point(low), _round_point(high)).within(whole)
        self.box = Box.around([*self._sites.grow(_BEYOND), *extent.grow(0.3)]).within(self.box)

    @property
    def _margin(self) -> Point:
        """The room for a grid's coordinates, on the page."""
        if not self._is_grid:
            return 0j
        return complex(0.66 * len(str(int(self._sites.high.imag) + 1)) + 0.3, 1.25) * _COORDINATE_SIZE

    def find_pitch(self, width: float, most: float = PITCH) -> float:
        size = self.box.size
        return min(most, (width - self._margin.real) / size.real, _TALLEST / size.imag)

    def frame(self, shapes: list[Shape], pitch: float) -> Block:
        """The board with these shapes on it."""
        size = self.box.size * pitch + self._margin
        origin = self._margin.real - complex(self.box.low.real, self.box.high.imag) * pitch
        board = self._artist.faint_board
        if not self._is_grid:
            legible = [_enlarge(shape, pitch) for shape in board]
            return Block([Group([*legible, *shapes], origin, pitch)], size.imag, size.real)
        board = crop((shape for shape in board if not _is_coordinate(shape)), self.box)
        window = Group(board, origin, pitch, clip=[make_rectangle(self.box)])
        on_board = Group([shape for shape in shapes if self._shows(shape)], origin, pitch)
        return Block([window, on_board, *self._write_coordinates(origin, pitch, size.imag)], size.imag, size.real)

    def _shows(self, shape: Shape) -> bool:
        """A piece is shown whole or not at all."""
        middle = self._artist.typesetter.find_box(shape).middle
        return isinstance(shape, Group) or self._sites.grow(0.499).holds(middle)

    def _write_coordinates(self, origin: Point, pitch: float, height: float) -> Iterator[Label]:
        low, high = self._sites
        size = min(_COORDINATE_SIZE, 0.8 * pitch)
        for file in range(int(low.real), int(high.real) + 1):
            at = complex(origin.real + file * pitch, 0.25 * size - height)
            yield Label(ascii_lowercase[file], at, size, "middle", fill=grey(0.2))
        for rank in range(int(low.imag), int(high.imag) + 1):
            at = complex(self._margin.real - 0.2 * size, origin.imag + rank * pitch - 0.35 * size)
            yield Label(str(rank + 1), at, size, "end", fill=grey(0.2))


def _round_point(point: Point) -> Point:
    return complex(round(point.real), round(point.imag))


def _is_coordinate(shape: Shape) -> bool:
    return isinstance(shape, Label) and shape.role == "coordinates"


def _enlarge(shape: Shape, pitch: float) -> Shape:
    """The view's coordinates are too small for a small picture."""
    if not (isinstance(shape, Label) and _is_coordinate(shape)):
        return shape
    size = max(shape.size, min(_COORDINATE_SIZE / pitch, 0.36))
    return replace(shape, size=size, at=shape.at - 0.35j * (size - shape.size))


def _draw_action(artist: Artist, example: Example, placed: list[Site]) -> Iterator[Shape]:
    """An arrow for each piece that travels, a ring where one is placed or acts in place, and a cross for a capture."""
    rules = artist.rules
    points = artist.geometry.points
    move = example.move
    if route.is_drawn_by_parts(rules, move):
        curves = route.trace_parts(rules, move.script, example.before)
    else:
        curves = route.trace_curves(rules, example.legs)
    for curve in curves:
        ends_on_piece = any(abs(curve[-1][-1] - points[site]) < 0.1 for site in members(example.before.pieces))
        yield _draw_arrow(curve, 0.3 if ends_on_piece else 0.0)
    for site in placed or ([move.origin] if move.origin != NONE and not curves else []):
        yield from _draw_ring(points[site])
    for site in members(move.captured):
        kind = example.before.kind_at(site)
        is_blank = kind != NONE and not pieces.sign_of(rules, kind) and len(rules.players) <= 2 and not rules.has_stacks
        yield from _draw_cross(points[site], 0.17) if is_blank else _draw_cross(points[site] - 0.3 - 0.3j, 0.11)


def _draw_arrow(strokes: list[Stroke], short_by: float) -> Group:
    """It is black with a white border, so it shows on anything."""
    strokes = [shorten(strokes[0][::-1], 0.24)[::-1], *strokes[1:]]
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


def _draw_ring(point: Point) -> list[Shape]:
    ring = [make_circle(point, 0.48)]
    return [Outline(ring, stroke=WHITE, width=0.11), Outline(ring, stroke=BLACK, width=0.06, dashes=(0.09, 0.11))]


def _draw_cross(point: Point, size: float) -> list[Shape]:
    arms = [(point - arm, point + arm) for arm in (size + size * 1j, size - size * 1j)]
    pens = (WHITE, 0.19), (BLACK, 0.085)
    return [make_line(*arm, stroke=colour, width=width) for colour, width in pens for arm in arms]
