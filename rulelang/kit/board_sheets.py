"""The board at a size to play on: on one sheet, upright or turned, or else on as few as will do.

Sheets are joined like roof tiles. Each is cut along its left and top seams, and laid over the strip that its neighbour
has to spare.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rulelang.kit import flow, keys
from rulelang.kit.artist import Artist
from rulelang.kit.paper import MM, Paper
from rulelang.kit.shapes import BLACK, Box, Group, Outline, Shape, crop, make_circle, make_line, make_rectangle
from rulelang.view.geometry import Point

LEAST_PITCH = 21 * MM  # between neighbouring sites
_TILED_PITCH = 24 * MM  # a board that needs several sheets is no larger than this
_GREATEST_PITCH = 36 * MM
_MOST_SHEETS = 5  # across and down
_OVERLAP = 6 * MM
_MARK_ROOM = 4.4 * MM  # round a sheet's part of the board
_TURNED = 1j


class BoardPlan(NamedTuple):
    pitch: float
    columns: int
    rows: int
    turn: complex  # 1 if the board is upright on the page


class BoardSheets:
    def __init__(self, artist: Artist, paper: Paper) -> None:
        self._artist = artist
        self._body = paper.body
        self._key = flow.stack(keys.lay_out_key(artist, artist.list_board_key(), self._body.size.real))
        if self._key.height > self._body.size.imag / 8:  # the rule sheet has it too
            self._key = flow.stack([])
        plans = [
            self._make_plan(*each)
            for each in product(range(1, _MOST_SHEETS + 1), range(1, _MOST_SHEETS + 1), (1, _TURNED))
        ]
        self.plan = min(plans, key=_rank_plan)

    def _write_note(self, row: int, column: int) -> flow.Block:
        _ = self._artist.words.catalogue
        place = _("Board: row {row}, column {column}.", row=row + 1, column=column + 1)
        note = _("Cut along each dashed edge, and glue it on the next sheet so that the round marks are whole.")
        width = self._body.size.real
        return flow.stack(flow.write_lines(self._artist.typesetter, note, width, flow.SMALL_SIZE, lead_in=place))

    def _find_room(self, is_tiled: bool) -> Box:
        """The part of a page that the board may take."""
        low, high = self._body
        low += 1j * (self._key.height + 2 * MM * bool(self._key.height))
        if not is_tiled:
            return Box(low, high)
        return Box(low, high - 1j * self._write_note(0, 0).height).grow(-_MARK_ROOM)

    def _make_plan(self, columns: int, rows: int, turn: complex) -> BoardPlan:
        is_tiled = columns * rows > 1
        room = self._find_room(is_tiled).size - _OVERLAP * complex(columns > 1, rows > 1)
        size = _turn(self._artist.board_box, turn).size
        pitch = min(columns * room.real / size.real, rows * room.imag / size.imag)
        return BoardPlan(min(pitch, _TILED_PITCH if is_tiled else _GREATEST_PITCH), columns, rows, turn)

    def lay_out(self) -> Iterator[list[Shape]]:
        """The shapes of each page, by rows from the top."""
        pitch, columns, rows, turn = self.plan
        whole = _turn(self._artist.board_box, turn * pitch)
        board = Group(self._artist.board, scale=turn * pitch)
        key = Group(self._key.shapes, self._body.low + 1j * self._key.height)
        room = self._find_room(columns * rows > 1)
        if columns * rows == 1:
            yield [Group([board], room.middle - whole.middle), key]
            return
        size = complex(whole.size.real / columns, whole.size.imag / rows)
        for row, column in product(range(rows), range(columns)):
            low = whole.low + complex(column * size.real, (rows - 1 - row) * size.imag)
            part = Box(low, low + size)
            shown = Box(low - 1j * _OVERLAP * (row < rows - 1), part.high + _OVERLAP * (column < columns - 1))
            shapes = [
                Group(crop([board], shown.grow(MM)), clip=[make_rectangle(shown)]),
                *self._mark_seams(whole, part, row, column),
            ]
            note = Group(self._write_note(row, column).shapes, self._body.corners[3])
            yield [note, Group(shapes, room.middle - shown.middle), key]

    def _mark_seams(self, whole: Box, part: Box, row: int, column: int) -> Iterator[Shape]:
        southwest, southeast, northeast, northwest = part.corners
        seams = (
            (column > 0, southwest, northwest, True),
            (row > 0, northwest, northeast, True),
            (column < self.plan.columns - 1, southeast, northeast, False),
            (row < self.plan.rows - 1, southwest, southeast, False),
        )
        for is_seam, start, end, is_cut in seams:
            if is_seam:
                step = _MARK_ROOM / 2 * (end - start) / abs(end - start)
                for point, outwards in (start, -step), (end, step):  # a mark keeps off the board if it can
                    is_inside = whole.grow(MM).holds(point + outwards)
                    yield from _draw_joining_mark(point - 5 * outwards if is_inside else point + outwards)
                if is_cut:
                    yield make_line(start, end, width=0.6, dashes=(4, 3))


def _draw_joining_mark(point: Point) -> Iterator[Shape]:
    yield Outline([make_circle(point, 1.4 * MM)], stroke=BLACK, width=0.5)
    for arm in 2 * MM, 2j * MM:
        yield make_line(point - arm, point + arm)


def _turn(box: Box, by: complex) -> Box:
    return Box.around(corner * by for corner in box.corners)


def _rank_plan(plan: BoardPlan) -> tuple[float, ...]:
    """The fewest sheets that are large enough. The board is turned only if that makes it clearly larger."""
    merit = plan.pitch * (1.08 if plan.turn == 1 else 1.0)
    return -min(plan.pitch, LEAST_PITCH), plan.columns * plan.rows, -merit
