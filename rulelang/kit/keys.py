"""Keys: small samples of pieces, marks, regions and tracks, each with its name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulelang.kit import flow
from rulelang.kit.artist import Artist
from rulelang.kit.flow import Block
from rulelang.kit.paper import MM
from rulelang.kit.shapes import Group, Shape
from rulelang.model.players import NEUTRAL
from rulelang.view import legend

ICON = 6.2 * MM


def lay_out_key(artist: Artist, items: Iterable[tuple[list[Shape], str]], width: float) -> list[Block]:
    """Rows of samples, each of which is 1 wide."""
    blocks = []
    for sample, name in items:
        lines = flow.stack(flow.write_lines(artist.typesetter, name, width - ICON - MM, flow.SMALL_SIZE))
        drop = max(0.0, (ICON - lines.height) / 2)
        shapes = [draw_icon(sample), Group(lines.shapes, ICON + MM - 1j * drop)]
        blocks.append(Block(shapes, max(ICON, lines.height), ICON + MM + lines.width))
    return flow.fill_rows(blocks, width, between=3 * MM, gap=0.6 * MM)


def draw_icon(sample: list[Shape]) -> Group:
    """A sample in the top left corner of a block."""
    return Group(sample, ICON * (0.5 - 0.5j), ICON)


def list_piece_key(artist: Artist) -> Iterator[tuple[list[Shape], str]]:
    """Every piece, if they are few. Otherwise each player has one piece shown, and the first player all kinds."""
    rules = artist.rules
    kinds = legend.list_kinds(rules, rules.first)
    if len(kinds) * len(rules.players) <= 6:
        for owner, kind in rules.owned_kinds:
            yield artist.draw_piece(owner, kind, is_small=True), artist.name_piece(owner, kind)
    else:
        for player in rules.seats:
            yield artist.draw_piece(player, kinds[0], is_small=True), artist.name_piece(player, kinds[0])
        for kind in [*kinds[1:], *legend.list_kinds(rules, NEUTRAL)]:
            owner = legend.find_owner(rules, rules.seats[0], kind)
            yield artist.draw_piece(owner, kind, is_small=True), artist.words.name(rules.kinds[kind].name)
    for index, mark in enumerate(rules.marks):
        yield artist.draw_mark(index), artist.words.name(mark.name)
