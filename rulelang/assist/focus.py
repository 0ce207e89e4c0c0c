"""Finds the region or the named move that the cursor is on, and draws a region as a small board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.assist.answers import Block, Focus
from rulelang.assist.meanings import Meanings
from rulelang.assist.names import NameIndex
from rulelang.assist.reading import Reading, find_piece
from rulelang.check.fixes import one_line
from rulelang.check.resolve.geometry import FILES
from rulelang.errors import Span
from rulelang.model.board import Board
from rulelang.model.sites import Sites
from rulelang.syntax import tree as t
from rulelang.text import counted, join_words

_MOVES = ("move", "rule")


class Region(NamedTuple):
    span: Span
    views: tuple[Sites, ...]


def find_region(chain: Sequence[t.Syntax], meanings: Meanings | None) -> Region | None:
    """The fixed set of sites that the last word of a chain names, lists, calls or declares."""
    match chain:
        case _ if meanings is None:
            return None
        case [*outer, t.Definition(keyword="let", body=body, name=name) as let, word] if word is name and body:
            views = meanings.sites_of(body, [*outer, let])
            return Region(name.span, views) if views else None
        case [*outer, t.Sites() as expr, t.Area(), _] | [*outer, t.Sites() as expr, t.Area()]:
            return _evaluate(expr, outer, meanings)
        case [*outer, t.Call() as call, word] if word is call.function:
            return _evaluate(call, outer, meanings)
        case [*_, t.Member() | t.Pair() | t.Bend() | t.Operation(operator="via"), _]:
            return None
        case [*outer, t.Name() as word]:
            return _evaluate(word, chain, meanings)
    return None


def _evaluate(expr: t.Expr, chain: Sequence[t.Syntax], meanings: Meanings) -> Region | None:
    views = meanings.sites_of(expr, [*chain, expr])
    return Region(expr.span, views) if views else None


def find_focus(
    reading: Reading, names: NameIndex, meanings: Meanings | None, chain: Sequence[t.Syntax]
) -> Focus | None:
    """What the word at the cursor names, or else the declaration that the cursor is in."""
    chains = [chain]
    for at, part in enumerate(chain):
        if isinstance(part, t.Definition):
            chains.append([*chain[: at + 1], part.name])
    for each in chains:
        if meanings and (region := find_region(each, meanings)):
            place = reading.locate(region.span)
            views = zip(meanings.players, region.views, strict=True)
            sites = {player: tuple(meanings.board.named(view)) for player, view in views}
            return Focus("region", one_line(region.span.text), place.start, place.end, sites)
        if move := _find_move(each, reading, names):
            return move
    return None


def _find_move(chain: Sequence[t.Syntax], reading: Reading, names: NameIndex) -> Focus | None:
    span = chain[-1].span
    for key in names.keys.get(span, ()):
        if any(each.sort in _MOVES for each in names.declared[key]):
            parent = chain[-2]
            piece = parent.owner.text if isinstance(parent, t.Member) else find_piece(chain)
            is_member = any(each.piece for each in names.declared[key])
            place = reading.locate(span)
            return Focus("move", key.name, place.start, place.end, {}, piece if is_member else None)
    return None


def draw_region(region: Region, meanings: Meanings) -> list[Block]:
    """A board for each different view."""
    viewers: dict[Sites, list[str]] = {}
    for player, view in zip(meanings.players, region.views, strict=True):
        viewers.setdefault(view, []).append(player)
    blocks = []
    for view, players in viewers.items():
        whose = f" for {join_words(players)}" if len(viewers) > 1 else ""
        blocks += [Block("text", f"{counted(view.bit_count(), 'site')}{whose}:"), _draw(meanings.board, view)]
    return blocks


def _draw(board: Board, sites: Sites) -> Block:
    """By file and rank, with north at the top."""
    signs = {place: "#" if sites >> site & 1 else "." for site, place in board.places.items()}
    files = range(min(file for file, _ in signs), max(file for file, _ in signs) + 1)
    ranks = sorted({rank for _, rank in signs}, reverse=True)
    width = len(str(ranks[0] + 1))
    rows = [f"{rank + 1:>{width}} " + " ".join(signs.get((file, rank), " ") for file in files) for rank in ranks]
    rows.append(" " * (width + 1) + " ".join(FILES[file] for file in files))
    return Block("board", "\n".join(row.rstrip() for row in rows))
