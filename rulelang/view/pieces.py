"""Pieces in SVG. The kinds differ by their signs, so colour is never needed to tell them apart."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from xml.etree.ElementTree import Element

from rulelang.model.players import NEUTRAL, Player
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.model.words import Wording
from rulelang.view import emblems, legend, palette
from rulelang.view.markup import INK, add, add_text, measure_text

RADIUS = 24

_FIGURINES = re.compile("[\u265a-\u265f]\ufe0e?")  # solid shapes, which take a player's colour


def _choose_signs(rules: Rules, names: tuple[str, ...] = ()) -> list[str]:
    """What each kind has on its face. Of one or two kinds, the commoner needs nothing."""
    signs = legend.choose_letters(rules, names)
    counts = Counter[Kind]()
    for _, kind, sites in rules.setup:
        counts[kind] += sites.bit_count()
    for kind, counter in rules.reserves.items():
        counts[kind] += sum(rules.counters[counter].initial)
    for owner in rules.first, NEUTRAL:
        kinds = legend.list_kinds(rules, owner)
        if len(kinds) == 1 or (len(kinds) == 2 and not set(kinds) <= rules.placed_kinds):
            signs[max(kinds, key=counts.__getitem__)] = ""
    hints = rules.look.symbols
    return [hints.get(kind.name, sign) for kind, sign in zip(rules.kinds, signs, strict=True)]


def _find_signs(rules: Rules, words: Wording) -> list[str]:
    """In a catalogue's language, letters come from the names that are shown. A pile's layers have no such words."""
    if words.catalogue.is_english or rules.has_stacks:
        return rules.derive(_choose_signs)
    return rules.derive(_remember_signs)(tuple(words.name(kind.name) for kind in rules.kinds))


def _remember_signs(rules: Rules) -> Callable[[tuple[str, ...]], list[str]]:
    return cache(partial(_choose_signs, rules))


def sign_of(rules: Rules, kind: Kind) -> str:
    return rules.derive(_choose_signs)[kind]


def draw_token(group: Element, rules: Rules, player: Player) -> None:
    """Add a disc that stands for a player."""
    add(group, "circle", r=RADIUS, fill=palette.colours_of(rules, player).body, stroke="#8a7050", stroke_width=4)
    if emblems.has_emblem(rules, player):
        emblems.draw(group, player, 0, 13)


def draw(group: Element, rules: Rules, owner: Player, kind: Kind, words: Wording) -> None:
    """Add a piece, centred on the group's origin."""
    _draw_kind(group, rules, owner, kind, words)
    if emblems.has_emblem(rules, owner):
        if sign_of(rules, kind):
            emblems.draw(group, owner, -0.3 + 0.3j, 8.5, palette.colours_of(rules, owner).body)
        else:
            emblems.draw(group, owner, 0, 11)


def _draw_kind(group: Element, rules: Rules, owner: Player, kind: Kind, words: Wording) -> None:
    body, face, rim, ink = palette.colours_of(rules, owner)
    signs = _find_signs(rules, words)
    sign = signs[kind]
    name = words.name(rules.kinds[kind].name)
    kinds = legend.list_kinds(rules, owner)
    promoted = rules.derive(legend.find_promoted)
    if kind in rules.derive(legend.list_pictograms):  # dark on light, so that a filled shape looks dark
        add(group, "rect", x=-25, y=-25, width=50, height=50, rx=8, fill="#f4f5f2", stroke=rim, stroke_width=1.5)
        add_text(group, 0, sign, min(23, 56 / measure_text(sign)), fill=INK)
        return
    if owner == NEUTRAL:
        add(group, "rect", x=-18, y=-18, width=36, height=36, rx=8, fill=body, stroke=rim, stroke_width=1.5)
    elif all((_FIGURINES.match if other in promoted else _FIGURINES.fullmatch)(signs[other]) for other in kinds):
        figure = sign[0] + "\ufe0e"  # never as an emoji, which would ignore the fill
        add_text(group, 0, figure, 52, fill=body, stroke=rim, stroke_width=2.5, paint_order="stroke")
        if suffix := sign[1:].lstrip("\ufe0e"):
            size = 22 / max(1, len(suffix) * 0.6)
            add_text(group, 0.33 - 0.2j, suffix, size, fill=palette.RED_ON_LIGHT, font_weight="bold")
        return
    else:
        add(group, "circle", cx=1, cy=2.5, r=RADIUS, opacity=0.25)
        add(group, "circle", r=RADIUS, fill=body, stroke=rim, stroke_width=1.5)
        if body != face and (sign or not emblems.has_emblem(rules, owner)):
            add(group, "circle", r=18 if sign else 7, fill=face)
        elif len(kinds) <= 2:
            add(group, "circle", r=18, fill="none", stroke=ink, opacity=0.22)
    if kind in promoted and owner != NEUTRAL:
        ink = palette.find_promoted_ink(rules, owner)
    needs_name = owner != NEUTRAL and len(kinds) > 2 and sign != name
    if needs_name and measure_text(name) <= 9 and body == face:
        add_text(group, 0.1j, sign, 21 / max(1, len(sign) * 0.6), fill=ink, font_weight="bold")
        add_text(group, -0.17j, name, 9.5 if measure_text(name) < 7 else 8, fill=ink)
    elif sign:
        size = 28 if _FIGURINES.fullmatch(sign) else 23 / max(1, len(sign) * 0.55)
        add_text(group, 0, sign, size, fill=ink, font_weight="bold")
