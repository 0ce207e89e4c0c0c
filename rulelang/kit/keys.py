"""Keys: small samples of pieces, marks, regions and tracks, each with its name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulelang.kit import flow
from rulelang.kit.artist import Artist
from rulelang.kit.flow import Block
from rulelang.kit.paper import MM
from rulelang.kit.shapes import Group, Shape
from rulelang.model.players import Player
from rulelang.model.rules import OwnedKind
from rulelang.model.sites import Kind

ICON = 6.2 * MM
_FEW = 6
_LONGEST_NAME = 200 * MM


def lay_out_key(artist: Artist, items: Iterable[tuple[list[Shape], str]], width: float) -> list[Block]:
    """Rows of samples, each of which is 1 wide."""
    blocks = []
    for sample, name in items:
        short = artist.typesetter.abridge(name, _LONGEST_NAME, flow.SMALL_SIZE)
        lines = flow.stack(flow.write_lines(artist.typesetter, short, width - ICON - MM, flow.SMALL_SIZE))
        drop = max(0.0, (ICON - lines.height) / 2)
        shapes = [draw_icon(sample), Group(lines.shapes, ICON + MM - 1j * drop)]
        blocks.append(Block(shapes, max(ICON, lines.height), ICON + MM + lines.width))
    return flow.fill_rows(blocks, width, between=3 * MM, gap=0.6 * MM)


def draw_icon(sample: list[Shape]) -> Group:
    """A sample in the top left corner of a block."""
    return Group(sample, ICON * (0.5 - 0.5j), ICON)


def list_piece_key(artist: Artist, in_play: Sequence[OwnedKind]) -> Iterator[tuple[list[Shape], str]]:
    """Every piece, if they are few. Otherwise each owner and each kind is shown once at least."""
    rules = artist.rules
    owners: set[Player] = set()
    kinds: set[Kind] = set()
    for owner, kind in in_play:
        if len(in_play) <= _FEW or owner not in owners:
            yield artist.draw_piece(owner, kind, is_small=True), artist.name_piece(owner, kind)
        elif kind not in kinds:
            yield artist.draw_piece(owner, kind, is_small=True), artist.words.name(rules.kinds[kind].name)
        owners.add(owner)
        kinds.add(kind)
    for index, mark in enumerate(rules.marks):
        yield artist.draw_mark(index), artist.words.name(mark.name)
