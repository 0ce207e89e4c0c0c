"""Stacks in SVG: as a heap in a pit, as a column on a board of two ranks, and elsewhere as a pile seen from aslant."""

from __future__ import annotations

import cmath
import math
from xml.etree.ElementTree import Element

from rulelang.model.players import NEUTRAL
from rulelang.model.position import Stack
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import Site
from rulelang.model.words import Wording
from rulelang.view import emblems, legend, palette, pieces
from rulelang.view.geometry import COLUMN_LENGTH, Point, geometry_of
from rulelang.view.markup import INK, UNIT, add, add_group, add_text, measure_text, number

_SEED_COLOURS = ("#6b4423", "#fffdf6", "#2f7190", "#b0492f", "#4d7f3a", "#7a55a0")  # for the neutral kinds
MOST_SEEDS = 30  # that a heap shows
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

COLUMN_STEP = 0.72  # from one piece to the next, while there is room
MOST_IN_COLUMN = 15
UNCOUNTED = 4  # a longer column has its number on it

# A pile's measures are in pixels.
PILE_RADIUS = 23
PILE_SQUASH = 0.45  # the height of its round top, over the width
PILE_SIDE = 36  # the room for all its layers
LAYER = 9  # the height of a layer, while there is room. Only such a one has a label
MOST_LAYERS = 12


def draw(group: Element, rules: Rules, site: Site, stack: Stack, words: Wording) -> None:
    """Add the pieces of a site, whose point is the group's origin."""
    if rules.look.pits:
        _draw_heap(group, rules, stack)
    elif len(stack) == 1:
        pieces.draw(group, rules, *stack[0], words)
    elif geometry_of(rules).has_columns:
        _draw_column(group, rules, site, stack, words)
    else:
        _draw_pile(group, rules, stack)


def find_top(rules: Rules, site: Site, height: int) -> Point:
    """Where the top piece of a stack is, from the point of its site."""
    return geometry_of(rules).find_inward(site) * min(COLUMN_STEP * max(height - 1, 0), COLUMN_LENGTH)


def _draw_count(group: Element, point: Point, count: int, radius: float) -> None:
    badge = add_group(group, point, class_="count")
    width = max(2 * radius, radius * (0.5 + 0.9 * len(str(count))))
    add(badge, "rect", x=-width / 2, y=-radius, width=width, height=2 * radius, rx=radius, fill="#fff", stroke=INK)
    add_text(badge, 0, str(count), 1.35 * radius, fill=INK, font_weight="bold")


# ---- Heaps


def _draw_heap(group: Element, rules: Rules, stack: Stack) -> None:
    """The seeds lie as those of a sunflower do, and shrink to fit the pit."""
    seeds = stack[-MOST_SEEDS:]
    spacing = min(7.2, 20 / math.sqrt(len(seeds)))
    for place, seed in enumerate(seeds):
        at = cmath.rect(spacing * math.sqrt(place + 0.5), GOLDEN_ANGLE * place) if len(seeds) > 1 else 0j
        fill = find_seed_colour(rules, seed)
        if emblems.has_emblem(rules, seed[0]):
            emblems.draw(group, seed[0], at / UNIT, 0.8 * spacing, fill)
        else:
            add(group, "circle", cx=at.real, cy=at.imag, r=0.76 * spacing, fill=fill, stroke=INK, class_="seed")
    _draw_count(group, 0.36 - 0.38j, len(stack), 10)


def find_seed_colour(rules: Rules, seed: OwnedKind) -> str:
    owner, kind = seed
    if owner != NEUTRAL:
        return palette.colours_of(rules, owner).body
    return _SEED_COLOURS[legend.list_kinds(rules, NEUTRAL).index(kind) % len(_SEED_COLOURS)]


# ---- Columns


def _draw_column(group: Element, rules: Rules, site: Site, stack: Stack, words: Wording) -> None:
    shown = stack[-MOST_IN_COLUMN:]
    top = find_top(rules, site, len(shown))
    for place, piece in enumerate(shown):
        sort = "top" if place == len(shown) - 1 else "layer"
        pieces.draw(add_group(group, top * place / (len(shown) - 1), class_=sort), rules, *piece, words)
    if len(stack) > UNCOUNTED:
        has_plain_face = not (pieces.sign_of(rules, stack[-1][1]) or emblems.has_emblem(rules, stack[-1][0]))
        _draw_count(group, top if has_plain_face else top + 0.3 - 0.3j, len(stack), 12)


# ---- Piles


def _draw_pile(group: Element, rules: Rules, stack: Stack) -> None:
    """Each piece shows its edge, and the top one its face too."""
    layers = _list_layers(stack)
    thickness = min(LAYER, PILE_SIDE / len(layers))
    has_labels = thickness == LAYER and len(set(stack)) > 1
    level = thickness * len(layers) / 2  # of the middle of the next layer's underside, downwards
    for place, (piece, count) in enumerate(layers, 1):
        level -= thickness
        layer = add(group, "g", transform=f"translate(0,{number(level)})", class_="layer")
        _draw_edge(layer, rules, piece, thickness)
        if piece and has_labels and (place < len(layers) or count > 1):
            _label_edge(layer, rules, piece, count)
    draw_face(add(group, "g", transform=f"translate(0,{number(level)})"), rules, stack[-1])
    _draw_count(group, 0.37 - 0.37j, len(stack), 8)


def _list_layers(stack: Stack) -> list[tuple[OwnedKind | None, int]]:
    """From the bottom up, each layer's piece and how many it stands for. None stands for all that do not fit."""
    runs = legend.list_runs(stack)
    if len(runs) > 1 and len(runs) * LAYER <= PILE_SIDE < len(stack) * LAYER:
        return [*runs]
    layers: list[tuple[OwnedKind | None, int]] = [(piece, 1) for piece in stack[-MOST_LAYERS:]]
    if len(runs) > 1 and len(stack) > MOST_LAYERS:
        layers[0] = None, len(stack) - MOST_LAYERS + 1
    return layers


def _draw_edge(layer: Element, rules: Rules, piece: OwnedKind | None, thickness: float) -> None:
    radii = f"{PILE_RADIUS},{number(PILE_RADIUS * PILE_SQUASH)}"
    outline = f"M{-PILE_RADIUS},0v{number(thickness)}a{radii} 0 0 0 {2 * PILE_RADIUS},0V0Z"
    if piece is None:
        add(layer, "path", d=outline, fill="none", stroke=INK, stroke_dasharray="2 3")
    else:
        colours = palette.colours_of(rules, piece[0])
        add(layer, "path", d=outline, fill=colours.body, stroke=palette.find_seam(colours), stroke_width=0.9)


def _label_edge(layer: Element, rules: Rules, piece: OwnedKind, count: int) -> None:
    owner, kind = piece
    middle = -1j * (PILE_RADIUS * PILE_SQUASH + LAYER / 2) / UNIT
    sign = pieces.sign_of(rules, kind)
    if label := sign if count == 1 else f"{sign}×{count}":
        _write_on(layer, middle, label, 9, palette.colours_of(rules, owner))
    if emblems.has_emblem(rules, owner):
        emblems.draw(layer, owner, middle + (-0.24 + 0.04j if label else 0), 3.4)


def draw_face(top: Element, rules: Rules, piece: OwnedKind) -> None:
    owner, kind = piece
    colours = palette.colours_of(rules, owner)
    seam = palette.find_seam(colours)
    add(top, "ellipse", rx=PILE_RADIUS, ry=PILE_RADIUS * PILE_SQUASH, fill=colours.body, stroke=seam)
    sign = pieces.sign_of(rules, kind)
    if emblems.has_emblem(rules, owner):
        emblems.draw(top, owner, -0.23 if sign else 0, 4.5 if sign else 7)
    elif colours.body != colours.face and not sign:
        add(top, "ellipse", rx=8, ry=8 * PILE_SQUASH, fill=colours.face)
    if sign:
        _write_on(top, 0, sign, 16 / max(1, measure_text(sign) * 0.5), colours)


def _write_on(parent: Element, point: Point, text: str, size: float, colours: palette.PieceColours) -> None:
    """The text has a border in the colour of the piece's face, so it can be read on any body."""
    border: dict[str, str | float] = {"stroke": colours.face, "stroke_width": size / 4, "paint_order": "stroke"}
    add_text(parent, point, text, size, fill=colours.ink, font_weight="bold", **border)
