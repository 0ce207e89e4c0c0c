"""The players' reserves in an SVG picture: a tray for each, beside the board.

A tray has a place for each kind that can be in reserve, so no move changes its size. Each place is
a group of the class `reserve`, with `data-reserve` (the player), `data-kind` and `data-count`.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.model.words import Wording
from rulelang.view import legend, pieces
from rulelang.view.geometry import Point
from rulelang.view.markup import INK, UNIT, add, add_group, add_text, measure_text, to_pixels

_MARGIN = 0.25  # between a tray and the edge of the picture
_HEADING = 0.45  # the height of the player's name
_PADDING = 0.06
_LEAST_ROWS = 3


def draw(
    svg: Element, rules: Rules, position: Position, box: tuple[Point, Point], words: Wording
) -> tuple[Point, Point]:
    """Add the trays beside a box, given by its southwest and northeast corners. Return the box that holds all."""
    low, high = box
    room = max(_LEAST_ROWS, int((high - low).imag - 2 * _MARGIN - _HEADING - _PADDING))
    columns = -(-len(rules.reserves) // room)
    rows = -(-len(rules.reserves) // columns)
    size = complex(columns + 2 * _PADDING, rows + _HEADING + _PADDING)
    low = complex(low.real, min(low.imag, high.imag - size.imag - 2 * _MARGIN))
    trays_high = max(1, int(((high - low).imag - _MARGIN) / (size.imag + _MARGIN)))  # that fit one above another
    west = low.real
    east = high.real
    for seat, player in enumerate(rules.seats):
        further_out, along = divmod(seat // 2, trays_high)
        shift = complex(further_out * (size.real + _MARGIN), along * (size.imag + _MARGIN))
        if seat % 2 == 0:  # of two players, each has the tray at their right hand
            corner = complex(east, low.imag + _MARGIN + size.imag) + shift
            high = complex(corner.real + size.real + _MARGIN, high.imag)
        else:
            corner = complex(west - size.real, high.imag - _MARGIN) - shift
            low = complex(corner.real - _MARGIN, low.imag)
        tray = _draw_tray(svg, corner, size, words.name(rules.players[player]))
        for place, (kind, counter) in enumerate(rules.reserves.items()):
            column, row = divmod(place, rows)
            point = corner + complex(_PADDING + column + 0.5, -_HEADING - row - 0.5)
            _draw_place(add_group(tray, point), rules, (player, kind), position.counter(counter, player), words)
    return low, high


def _draw_tray(svg: Element, northwest: Point, size: Point, heading: str) -> Element:
    tray = add(svg, "g", class_="tray")
    at = to_pixels(northwest)
    width = size.real * UNIT
    add(
        tray, "rect", x=at.real, y=at.imag, width=width, height=size.imag * UNIT, rx=8, fill="#e4cc98", stroke="#8a7050"
    )
    font_size = min(13, (width - 8) / measure_text(heading) / 0.62)
    add_text(tray, northwest + complex(size.real / 2, -0.27), heading, font_size, fill=INK)
    return tray


def _draw_place(group: Element, rules: Rules, held: tuple[Player, Kind], count: int, words: Wording) -> None:
    player, kind = held
    name = rules.kinds[kind].name
    group.attrib |= {
        "class": "reserve",
        "data-reserve": rules.players[player],
        "data-kind": name,
        "data-count": str(count),
    }
    add(group, "title", f"{words.name(rules.players[player])}: {legend.count_pieces(words.name(name), count, words)}")
    add(group, "rect", x=-UNIT / 2, y=-UNIT / 2, width=UNIT, height=UNIT, rx=8, fill="none", pointer_events="all")
    pieces.draw(
        add(group, "g", opacity=1 if count else 0.16), rules, legend.find_owner(rules, player, kind), kind, words
    )
    if count:
        badge = add_group(group, 0.32 + 0.32j, class_="count")
        add(badge, "circle", r=10, fill="#8c2f1b", stroke="#fff")
        add_text(badge, 0, str(count), 12 if count < 100 else 9, fill="#fff", font_weight="bold")
