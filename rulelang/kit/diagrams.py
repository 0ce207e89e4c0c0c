"""Small pictures for the rule sheet: a whole position, or the part of the board on which a move is made."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase

from rulelang.kit import markings
from rulelang.kit.artist import Artist
from rulelang.kit.examples import Example
from rulelang.kit.flow import Block
from rulelang.kit.paper import MM
from rulelang.kit.shapes import Box, Curve, Group, Label, Outline, Shape, crop, grey, make_rectangle
from rulelang.model.position import Position
from rulelang.model.sites import NONE, members, set_of
from rulelang.view import route
from rulelang.view.geometry import Point

_PITCH = 6.6 * MM  # between neighbouring sites, where there is room
_LEAST_PITCH = 4.6 * MM  # below this, the two pictures of a move stand one above the other
_TALLEST = 100 * MM
_SMALL_BOARD = 5.2  # a board that is no wider or higher is always shown whole
_BEYOND = 0.64  # a window reaches so far past its last sites, to show that the board goes on
_COORDINATE_SIZE = 5.5
_BETWEEN = 5 * MM  # two pictures


def find_enlargement(artist: Artist) -> float:
    """Heaps and piles have small numbers on them, so their pictures are larger."""
    return 1.5 if artist.rules.has_stacks and not artist.geometry.has_columns else 1.0


def draw_position(artist: Artist, position: Position, width: float, pitch: float) -> Block:
    """The whole board, as large as the width and the pitch allow."""
    view = _View(artist, None)
    return view.frame(artist.draw_position(position), [], view.find_pitch(width, pitch))


def draw_example(artist: Artist, example: Example, width: float) -> Block:
    """The position before a move, with its route. If more changes than that shows, the position after it follows."""
    view = _View(artist, example.find_extent(artist.rules))
    points = artist.geometry.points
    before = artist.draw_position(example.before)
    after = artist.draw_position(example.move.position)
    origin = None if artist.rules.has_stacks else points.get(example.move.origin)
    mover = [group for group in before if group.origin == origin]  # a route may pass over its own start
    before = [group for group in before if group.origin != origin]
    action = [*markings.draw_action(artist, example, mover)]
    placed = set_of(markings.list_placed(example))
    if placed and example.find_changes(artist.rules) == placed & ~example.before.pieces:
        return view.frame(after, action, view.find_pitch(width))
    if _is_plain(artist, example):
        others = filter(view.shows, map(points.__getitem__, members(example.alternatives)))
        return view.frame(before, [*action, *map(markings.draw_diamond, others)], view.find_pitch(width))
    pitch = view.find_pitch((width - _BETWEEN) / 2)
    if pitch >= _LEAST_PITCH * find_enlargement(artist):
        return _join(view.frame(before, action, pitch), view.frame(after, [], pitch), 1)
    pitch = min(view.find_pitch(width), 0.7 * _TALLEST / view.box.size.imag)
    return _join(view.frame(before, action, pitch), view.frame(after, [], pitch), -1j)


def _is_plain(artist: Artist, example: Example) -> bool:
    """Do the arrows and crosses show all that changes?"""
    move = example.move
    before = example.before
    after = move.position
    if artist.geometry.has_columns and route.is_drawn_by_parts(artist.rules, move):
        return True  # each part has its arrow, and a second picture would be too large
    if NONE in (move.origin, move.destination) or not example.legs:
        return False
    mover = before.stack_at(move.origin)
    expected = {site: before.stack_at(site) for site in members(example.find_changes(artist.rules))}
    expected |= dict.fromkeys(members(move.captured), ())
    expected[move.origin] = mover[:-1]
    expected[move.destination] = (*expected.get(move.destination, ()), *mover[-1:])
    has_marks = any(before.marks_at(site) or after.marks_at(site) for site in expected)
    return not has_marks and all(after.stack_at(site) == stack for site, stack in expected.items())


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
            self.box = Box.around([*artist.typesetter.find_box(Group(drawn)), *self._sites.grow(0.58)])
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

    def find_pitch(self, width: float, most: float = _PITCH) -> float:
        size = self.box.size
        return min(most * find_enlargement(self._artist), (width - self._margin.real) / size.real, _TALLEST / size.imag)

    def shows(self, site: Point) -> bool:
        return not self._is_grid or self._sites.holds(site)

    def frame(self, on_sites: list[Group], action: list[Shape], pitch: float) -> Block:
        """The board with the groups whose sites it shows, and over those the action."""
        size = self.box.size * pitch + self._margin
        origin = self._margin.real - complex(self.box.low.real, self.box.high.imag) * pitch
        board = self._artist.faint_board
        if not self._is_grid:
            legible = [_enlarge(shape, pitch) for shape in board]
            return Block([Group([*legible, *on_sites, *action], origin, pitch)], size.imag, size.real)
        board = crop((shape for shape in board if not _is_coordinate(shape)), self.box)
        window = Group(board, origin, pitch, clip=[make_rectangle(self.box)])
        shown = [group for group in on_sites if self.shows(group.origin)]
        coordinates = self._write_coordinates(origin, pitch, size.imag)
        return Block([window, Group([*shown, *action], origin, pitch), *coordinates], size.imag, size.real)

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
