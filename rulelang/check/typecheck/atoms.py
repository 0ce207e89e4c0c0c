"""Translates lists of sites, and values that are given `for` each player."""

from __future__ import annotations

from functools import reduce
from operator import or_

from rulelang.check.report import Reporter, check_all
from rulelang.check.resolve.geometry import FILES, RANKS, site_name, site_place
from rulelang.check.typecheck.conversions import Type, Typed
from rulelang.check.typecheck.translator import LexicalScope
from rulelang.model import nodes as n
from rulelang.model.board import Place
from rulelang.model.sites import Sites
from rulelang.syntax import tree as t
from rulelang.text import listed, offer, quote

# ---- Sites


def translate_sites(expr: t.Sites, scope: LexicalScope) -> Typed:
    areas = check_all(lambda area: _read_area(area, scope), expr.areas)
    return Typed(Type.SITES, n.SiteSet(reduce(or_, areas), span=expr.span))


def read_place(site: t.Word, report: Reporter) -> Place:
    place = site_place(site.text)
    if place is None:
        raise report.error(
            "unknown-site",
            site.span,
            f"{quote(site.text)} is not a site",
            f"files run from a to {FILES[-1]} and ranks from 1 to {RANKS}; such a word cannot be a name either",
        )
    return place


def _read_area(area: t.Area, scope: LexicalScope) -> Sites:
    geometry = scope.translator.geometry
    first = read_place(area.first, scope.translator.report)
    last = read_place(area.last or area.first, scope.translator.report)
    if sites := geometry.rectangle(first, last):
        return sites
    where = "the board" if geometry.board else "this grid"
    if area.last:
        message = f"{where} has no site within {quote(area.span.text)}"
    else:
        message = f"{quote(area.first.text)} is not a site of {where}"
    beside = [
        site_name(place) for place in geometry.numbers if abs(place[0] - first[0]) + abs(place[1] - first[1]) == 1
    ]
    nearby = f"; the nearest sites are {listed(beside, 'and')}" if len(beside) > 1 else ""
    raise scope.error("unknown-site", area.span, message, f"it has {geometry.describe_extent()}{nearby}")


# ---- A value for each player


def translate_per_player(expr: t.PerPlayer, scope: LexicalScope) -> Typed:
    symbols = scope.symbols
    entries = [entry for entry in zip(expr.players, expr.values, strict=True) if not symbols.is_absent(entry[0])]
    players = check_all(symbols.player, (name for name, _ in entries))
    _check_players(expr, scope)
    operands = scope.operands(value for _, value in entries)
    for operand in operands:
        if operand.type in (Type.PATH, Type.ACTION):
            raise scope.error(
                "wrong-type",
                operand.expr.span,
                f"{operand.type.value} cannot differ by player",
                "give the directions or the sites a `let` with `for`, and use that name here",
            )
    sort = operands[0].type
    if sort is Type.SITES and any(operand.type is Type.CONDITION for operand in operands):
        sort = Type.CONDITION
    values = [scope.as_value(operand, sort) for operand in operands]
    in_seat_order = tuple(values[players.index(seat)] for seat in symbols.seats)
    return Typed(sort, n.PerPlayer(in_seat_order, span=expr.span))


def _check_players(expr: t.PerPlayer, scope: LexicalScope) -> None:
    """Each player has one value."""
    names = [name.text for name in expr.players]
    left_out = [player for player in scope.symbols.players if player not in names]
    for place, name in enumerate(expr.players):
        if name.text in names[:place]:
            raise scope.error(
                "duplicate-player",
                name.span,
                f"{'both' if len(names) == 2 else 'two'} values are for the same player",
                offer(left_out[0]) if left_out else "delete one",
            )
    if left_out:
        raise scope.error(
            "missing-player",
            expr.span,
            f"there is no value for {listed(left_out, 'and')}",
            f"a list with `for` names every player: add `, VALUE for {left_out[0]}`",
        )
