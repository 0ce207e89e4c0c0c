"""The drawing hints."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Literal

from rulelang.check.report import AlreadyReported, Reporter
from rulelang.check.resolve.merging import DeclarationKey
from rulelang.check.typecheck.conversions import Type
from rulelang.check.typecheck.translator import Translator
from rulelang.errors import RulesError, Source
from rulelang.model import nodes as n
from rulelang.model.rules import Look
from rulelang.model.sites import Sites
from rulelang.syntax import tree as t
from rulelang.text import did_you_mean, listed, quote

_Style = Literal["cells", "points", "hexagons"]
_STYLES: tuple[_Style, ...] = ("cells", "points", "hexagons")
STYLE_WORDS = (*_STYLES, "pits")
_HEX = re.compile("#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_LONGEST_SYMBOL = 8  # code points: one character may take several

# The named colours of CSS Color Module Level 4.
COLOURS = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood
    cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod darkgray
    darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue
    firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
    hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray
    lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
    mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred
    midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple
    rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue
    slateblue slategray slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
    whitesmoke yellow yellowgreen
""".split()  # noqa: SIM905


def make_look(translator: Translator, own: Source) -> Look:
    """Call this after all that bears on play has been translated. `own` is the game's own file."""
    symbols = translator.symbols
    report = translator.report
    regions, faulty = _find_regions(translator)
    style: _Style | None = "hexagons" if translator.geometry.has_figure else None
    pits = False
    colours: dict[str, str] = {}
    signs: dict[str, str] = {}
    for hint in (hint for look in symbols.declarations.looks for hint in look.hints):
        word = hint.word.text
        if hint.subject is None or hint.value is None:
            if word == "pits":
                pits = True
            else:
                style = _read_style(hint.word, report) or style
            continue
        if word not in ("colour", "color", "symbol"):
            advice = did_you_mean(word, ("colour", "symbol")) or "write `colour` or `symbol`"
            report.error("bad-hint", hint.word.span, f"{quote(word)} is not a drawing hint", advice)
            continue
        is_symbol = word == "symbol"
        name = hint.subject.text
        others = symbols.kinds if is_symbol else symbols.players
        if name in symbols.players and hint.value.text.strip().lower() == "none":
            report.error("bad-hint", hint.value.span, "a player needs a colour", '"none" only hides a region')
        if name in symbols.absent and not is_symbol:
            _read_colour(hint.value, report)
        elif name not in regions and name not in others:
            is_elsewhere = hint.span.source != own or DeclarationKey("name", name) in symbols.declarations.dormant
            if not is_elsewhere and not (report.errors and name in faulty):
                sort = f"{'kind of piece' if is_symbol else 'player'} or a `let` of fixed sites"
                symbols.report_unknown(hint.subject, sort, [*regions, *others])
        elif is_symbol:
            signs[name] = _read_symbol(hint.value, report)
        else:
            colours[name] = _read_colour(hint.value, report)
    tracks = {name: headings.bit_length() - 1 for name, headings in translator.geometry.tracks.items()}
    return Look(style, regions, colours, signs, translator.geometry.has_figure, tracks, pits)


def _find_regions(translator: Translator) -> tuple[dict[str, tuple[Sites, ...]], set[str]]:
    """Each `let` of fixed sites, in each view; and the faulty `let`s, which are not reported."""
    lets = {name: each for name, each in translator.symbols.definitions.items() if each.declaration.keyword == "let"}
    bodies = {}
    for name, binding in lets.items():
        if binding.declaration.parameters:
            continue
        with translator.report.silenced(), suppress(AlreadyReported, RulesError):
            bodies[name] = translator.translate_body(binding, None, binding.declaration.span)
    regions = {}
    for name, (sort, node) in bodies.items():
        if sort is Type.SITES and isinstance(node, n.Value) and (views := translator.constants.if_constant(node)):
            regions[name] = views
    return regions, lets.keys() - bodies.keys()


def _read_style(word: t.Word, report: Reporter) -> _Style | None:
    if word.text not in _STYLES:
        report.error(
            "bad-hint",
            word.span,
            f"{quote(word.text)} is not a style of board",
            did_you_mean(word.text, STYLE_WORDS)
            or f'write {listed(STYLE_WORDS)}, or a hint such as `colour lake "blue"`',
        )
    return next((style for style in _STYLES if style == word.text), None)


def _read_colour(value: t.String, report: Reporter) -> str:
    colour = value.text.strip().lower()
    if colour not in (*COLOURS, "none") and not _HEX.fullmatch(colour):  # "none" hides a region
        report.error(
            "bad-hint",
            value.span,
            f"{quote(value.text)} is not a colour",
            did_you_mean(colour, COLOURS) or 'write a colour word of CSS, as "skyblue", or digits, as "#87ceeb"',
        )
    return colour


def _read_symbol(value: t.String, report: Reporter) -> str:
    symbol = value.text.strip()
    if not 1 <= len(symbol) <= _LONGEST_SYMBOL:
        report.error(
            "bad-hint",
            value.span,
            f"a symbol has 1 to {_LONGEST_SYMBOL} characters",
            "it must fit on a site, so one is best",
        )
    return symbol
