"""The cards below the board in SVG: one for each die, for each player, and for each shared counter.

No move changes their sizes. A die's card is a group of the class `die`, with `data-die` and, once it is thrown,
`data-number`. A player's is of the class `player`, with `data-player` and, once they are out, `data-out`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulelang.catalogues import Catalogue
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE
from rulelang.model.words import Wording
from rulelang.view import palette, pieces
from rulelang.view.geometry import Point
from rulelang.view.markup import INK, UNIT, add, add_group, add_text, measure_text, to_pixels

_LETTER = 0.135  # the width of one in a name
_LINE = 0.42  # the height of a line of a card
_GAP = 0.2
_LEAST_WIDTH = 5.5  # of a picture that has cards
_DIE = 22  # half the side of one, in pixels
_PIPS: dict[int, tuple[Point, ...]] = {
    1: (0,),
    2: (1 + 1j, -1 - 1j),
    3: (1 + 1j, 0, -1 - 1j),
    4: (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j),
    5: (1 + 1j, 1 - 1j, 0, -1 + 1j, -1 - 1j),
    6: (1 + 1j, 1, 1 - 1j, -1 + 1j, -1, -1 - 1j),
}


class _Card(NamedTuple):
    group: Element  # its origin is the middle of its top edge
    size: Point


def is_used(rules: Rules) -> bool:
    """A game for two that has neither dice nor stacks has its counters in the legend."""
    return bool(rules.dice) or rules.has_stacks or len(rules.players) != 2


def draw(
    svg: Element, rules: Rules, position: Position, box: tuple[Point, Point], words: Wording
) -> tuple[Point, Point]:
    """Add the cards below a box, given by its southwest and northeast corners. Return the box that holds all."""
    low, high = box
    own_counters = [index for index, each in enumerate(rules.counters) if each.reserve is None and not each.shared]
    has_players = own_counters or palette.is_crowded(rules)
    shared = [*_make_dice(rules, position, words), *_make_shared_counters(rules, position, words)]
    players = [_make_player(rules, position, each, own_counters, words) for each in rules.seats if has_players]
    if not (cards := [*shared, *players]):
        return box
    width = max((high - low).real, _LEAST_WIDTH, *(card.size.real + 2 * _GAP for card in cards))
    middle = (low + high).real / 2
    fits_one_row = _measure_row(cards) <= width - 2 * _GAP
    top = low.imag
    for row in [cards] if fits_one_row else [*_break_rows(shared, width), *_break_rows(players, width)]:
        west = middle - _measure_row(row) / 2
        height = max(card.size.imag for card in row)
        for card in row:
            place = complex(west + card.size.real / 2, top - (height - card.size.imag) / 2)
            add_group(svg, place).append(card.group)
            west += card.size.real + _GAP
        top -= height + _GAP
    return complex(middle - width / 2, top), complex(middle + width / 2, high.imag)


def _measure_row(cards: list[_Card]) -> float:
    return sum(card.size.real + _GAP for card in cards) - _GAP


def _break_rows(cards: list[_Card], width: float) -> list[list[_Card]]:
    """As few rows as will do, of about equal numbers."""
    for row_count in range(1, len(cards)):
        length = -(-len(cards) // row_count)
        rows = [cards[start : start + length] for start in range(0, len(cards), length)]
        if all(_measure_row(row) <= width - 2 * _GAP for row in rows):
            return rows
    return [[card] for card in cards]


def _make_dice(rules: Rules, position: Position, words: Wording) -> Iterator[_Card]:
    _: Catalogue = words.catalogue
    not_thrown = _("not thrown")
    numbers = iter(position.roll)
    for dice in rules.dice:
        for name in dice.names:
            group = Element("g", {"class": "die", "data-die": name})
            label = words.name(name)
            number = next(numbers, NONE)
            add(group, "title", f"{label}: {not_thrown if number == NONE else number}")
            if number != NONE:
                group.set("data-number", str(number))
            draw_die(add_group(group, -0.4j), number, has_pips=has_pips(dice.values))
            add_text(group, -0.96j, label, 13, fill=INK)
            yield _Card(group, complex(max(0.8, _LETTER * measure_text(label)), 1.08))


def has_pips(values: Iterable[int]) -> bool:
    return _PIPS.keys() >= set(values)


def draw_die(group: Element, number: int, *, has_pips: bool) -> None:
    side = add(group, "rect", x=-_DIE, y=-_DIE, width=2 * _DIE, height=2 * _DIE, rx=8, stroke=INK, stroke_width=1.5)
    side.attrib |= {"fill": "none", "stroke-dasharray": "3 5"} if number == NONE else {"fill": "#fff"}
    if number == NONE:
        return
    if has_pips:
        for pip in _PIPS[number]:
            add(group, "circle", cx=11.5 * pip.real, cy=11.5 * pip.imag, r=4.3, fill=INK)
    else:
        add_text(group, 0, str(number), min(28, 54 / len(str(number))), fill=INK, font_weight="bold")


def _make_shared_counters(rules: Rules, position: Position, words: Wording) -> Iterator[_Card]:
    for index, counter in enumerate(rules.counters):
        if counter.shared:
            group = Element("g", {"class": "counter"})
            label = words.name(counter.name)
            value = position.counter(index, position.turn)
            add(group, "title", f"{label}: {value}")
            add_text(group, -0.4j, str(value), min(28, 76 / len(str(value))), fill=INK, font_weight="bold")
            add_text(group, -0.96j, label, 13, fill=INK)
            yield _Card(group, complex(max(0.9, _LETTER * measure_text(label)), 1.08))


def _make_player(rules: Rules, position: Position, player: Player, counters: list[int], words: Wording) -> _Card:
    group = Element("g", {"class": "player", "data-player": rules.players[player]})
    name = words.name(rules.players[player])
    labels = [words.name(rules.counters[index].name) for index in counters]
    out = words.catalogue.pgettext("player", "out")
    name_width = 0.78 + 0.15 * measure_text(name) + 0.15 * measure_text(out) * rules.players_go_out
    width = max([name_width, *(1.2 + _LETTER * measure_text(label) for label in labels)])
    size = complex(width, 0.18 + _LINE * (1 + len(counters)))
    pixels = size * UNIT
    add(group, "rect", x=-pixels.real / 2, width=pixels.real, height=pixels.imag, rx=8, fill="#e9d6ab")

    west = -width / 2 + 0.12 - 0.3j
    at = to_pixels(west + 0.19)
    token = add(group, "g", transform=f"translate({at.real:.1f},{at.imag:.1f}) scale(0.48)")
    pieces.draw_token(token, rules, player)
    heading = add_text(group, west + 0.47, name, 14, fill=INK, font_weight="bold", text_anchor="start")
    if position.out >> player & 1:
        group.set("data-out", "true")
        token.set("opacity", "0.35")
        heading.attrib |= {"opacity": "0.55", "text-decoration": "line-through"}
        add_text(group, west + width - 0.24, out, 13, fill=palette.RED_ON_LIGHT, text_anchor="end")
    for line, (index, label) in enumerate(zip(counters, labels, strict=True), 1):
        start = west - 1j * _LINE * line
        add_text(group, start, label, 13, fill=INK, text_anchor="start")
        value = str(position.counter(index, player))
        font_size = min(18, 76 / len(value))
        add_text(group, start + width - 0.24, value, font_size, fill=INK, font_weight="bold", text_anchor="end")
    return _Card(group, size)
