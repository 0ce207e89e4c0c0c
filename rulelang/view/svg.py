"""A position as an SVG picture.

The picture has no script, style sheet or id, so any number of them can share a page. Each site is
a group of the class `site`, and each piece or stack one of the class `piece`, both with the site's name in
`data-site`. Those attributes hold the names that the rules use, and all that people read is in the
game's `words`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, tostring

from rulelang.model.move import EngineMove, Leg
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, members
from rulelang.model.words import Wording
from rulelang.view import last_move, legend, pieces, reserves, scoreboard, stacks, tracks
from rulelang.view.background import PAPER, Background
from rulelang.view.geometry import Point, geometry_of
from rulelang.view.markup import INK, UNIT, add, add_group, add_text, clean, measure_text, number, to_pixels

_HEAT = "#d6301d"
_MARK_COLOURS = ("#d9480f", "#1971c2", "#9c36b5", "#2b8a3e")
_LEGEND_ROW = 0.4
_ICON_BOX = -UNIT / 2 * (1 + 1j), UNIT * (1 + 1j)  # its corner and its size


def draw(
    rules: Rules,
    position: Position | None,
    *,
    last: EngineMove | None = None,
    legs: Sequence[Leg] = (),
    heat: Mapping[str, float] | None = None,
    words: Wording | None = None,
    has_scores: bool = True,
) -> str:
    """The picture of a position, or of the bare board. `last` is the move that led to the position.

    `legs` are that move's travels, which are drawn as arrows.
    `heat` tints sites, by name, in proportion to their numbers; the greatest is the reddest.
    Without `has_scores`, the dice, the counters and who is out are left to the caller.
    """
    words = words or rules.words.in_language()
    background = rules.derive(Background)
    points = geometry_of(rules).points
    low, high = background.measure()
    svg = _start_picture(words.title)
    paper = add(svg, "rect", rx=12, fill=PAPER, stroke="#d4bd8f")
    if position and has_scores and legend.has_idle_board(rules):
        low = high - 0.3j  # only a margin is left of it
    else:
        background.draw(svg, words)
    heat = heat or {}
    hottest = max(heat.values(), default=0)
    for name, value in heat.items():
        if value > 0:
            outline = background.outline(points[rules.board.numbers[name]])
            tint = add(svg, "path", d=outline, fill=_HEAT, opacity=0.85 * value / hottest, class_="heat")
            add(tint, "title", f"{name}: {value:g}")
    if last:
        last_move.draw_beneath(add(svg, "g", class_="last"), rules, last, legs)
    for site in members(rules.board.sites):
        spot = add_group(svg, points[site], class_="site", data_site=rules.board.names[site])
        add(spot, "path", d=background.outline_site(site, 0), fill="none")
        if position and (top := stacks.find_top(rules, site, position.height_at(site))):
            spot.set("data-top", number(to_pixels(top).imag))  # for the workbench, which rings a column's top piece
    if position:
        _draw_pieces(svg, rules, position, words)
    if last and rules.has_stacks:
        last_move.draw_above(svg, rules, last)
    if position and rules.reserves:
        low, high = reserves.draw(svg, rules, position, (low, high), words)
    if position and has_scores and scoreboard.is_used(rules):
        low, high = scoreboard.draw(svg, rules, position, (low, high), words)
    low -= 1j * _draw_legend(svg, rules, position, (low, high), words, has_scores and not scoreboard.is_used(rules))

    corner = to_pixels(complex(low.real, high.imag))
    size = (high - low) * UNIT
    # The paper's border is a pixel wide, and must lie within the picture.
    paper.attrib |= {
        "x": number(corner.real + 0.5),
        "y": number(corner.imag + 0.5),
        "width": number(size.real - 1),
        "height": number(size.imag - 1),
    }
    return _finish_picture(svg, corner, size)


def draw_piece(rules: Rules, owner: Player, kind: Kind, words: Wording | None = None) -> str:
    """A small picture of one piece."""
    words = words or rules.words.in_language()
    svg = _start_picture(legend.name_piece(rules, owner, kind, words))
    pieces.draw(svg, rules, owner, kind, words)
    return _finish_picture(svg, *_ICON_BOX)


def draw_player(rules: Rules, player: Player, words: Wording | None = None) -> str:
    """A small picture of a player's colour."""
    svg = _start_picture((words or rules.words.in_language()).name(rules.players[player]))
    pieces.draw_token(svg, rules, player)
    return _finish_picture(svg, *_ICON_BOX)


def _start_picture(title: str) -> Element:
    svg = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "role": "img",
            "font-family": "'DejaVu Sans', Verdana, sans-serif",
            "text-anchor": "middle",
            "stroke-linecap": "round",
            "stroke-linejoin": "round",
            "aria-label": clean(title),
        },
    )
    add(svg, "title", title)
    return svg


def _finish_picture(svg: Element, corner: Point, size: Point) -> str:
    """The text of a picture that shows a box of this size, in pixels, from its top left corner."""
    shrink = min(1, 900 / max(size.real, size.imag))
    svg.attrib |= {
        "viewBox": " ".join(map(number, (corner.real, corner.imag, size.real, size.imag))),
        "width": str(round(size.real * shrink)),
        "height": str(round(size.imag * shrink)),
    }
    return tostring(svg, encoding="unicode")


def _draw_pieces(svg: Element, rules: Rules, position: Position, words: Wording) -> None:
    points = geometry_of(rules).points
    names = rules.board.names
    for site in members(position.pieces):
        stack = position.stack_at(site)
        group = add_group(svg, points[site], class_="piece", data_site=names[site])
        add(group, "title", legend.name_stack(rules, site, stack, words))
        stacks.draw(group, rules, site, stack, words)
    for site in members(rules.board.sites):
        for place, mark in enumerate(members(position.marks_at(site))):
            _draw_mark(svg, points[site] + 0.34 + 0.34j - 0.22j * place, rules, mark, words)


def _draw_mark(svg: Element, point: Point, rules: Rules, mark: int, words: Wording) -> None:
    name = words.name(rules.marks[mark].name)
    badge = add_group(svg, point, class_="mark", text_anchor="middle")
    add(badge, "title", name)
    add(badge, "circle", r=6.5, fill=_MARK_COLOURS[mark % len(_MARK_COLOURS)], stroke="#fff")
    add_text(badge, 0, name[0], 9, fill="#fff", font_weight="bold")


def _draw_legend(
    svg: Element, rules: Rules, position: Position | None, box: tuple[Point, Point], words: Wording, has_counters: bool
) -> float:
    """Write the regions, tracks, marks and counters below the board, and give the height that they take."""
    low, high = box
    group = add(svg, "g", class_="legend", text_anchor="start")
    background = rules.derive(Background)
    at = low + 0.5 - 0.12j

    def add_item(text: str, indent: float) -> Point:
        """Write a text, on a new row if need be, and give the place for its symbol."""
        nonlocal at
        width = indent + 0.125 * measure_text(text)
        if len(group) and at.real + width > high.real - 0.2:
            at = complex(low.real + 0.5, at.imag - _LEGEND_ROW)
        start = at
        at = at + width + 0.3
        add_text(group, start + indent, text, 13, fill=INK)
        return start + 0.12

    for region, fill in background.areas.items():
        swatch = add_item(words.name(region.name), 0.35)
        add(group, "path", d=background.outline(swatch, 0.27), fill=fill, stroke=INK, stroke_width=0.6)
        add_text(group, swatch, rules.look.symbols.get(region.name, "")[:2], 11, fill=INK, text_anchor="middle")
    for name, colour in tracks.choose_colours(rules).items():
        tracks.draw_sample(group, add_item(words.name(name), 0.35), colour)
    if position:
        for index, mark in enumerate(rules.marks):
            if position.marked(index):
                _draw_mark(group, add_item(words.name(mark.name), 0.32), rules, index, words)
        for text in legend.describe_counters(rules, position, words) if has_counters else ():
            add_item(text, 0)
    # A mark that comes and goes must not resize the board.
    return (low - at).imag + 0.32 if len(group) or rules.marks else 0
