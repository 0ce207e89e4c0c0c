"""Text and pictures in columns, over as many pages as they need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulelang.kit.paper import MM
from rulelang.kit.shapes import Box, Group, Label, Shape
from rulelang.kit.typesetter import Typesetter

TEXT_SIZE = 8.6
SMALL_SIZE = 7.2
LEADING = 1.32  # the distance between lines, over their size
GUTTER = 6 * MM


class Block(NamedTuple):
    """What is never split. Its shapes lie to the east of 0 and below it."""

    shapes: Sequence[Shape]
    height: float
    width: float = 0.0  # it is needed only for a block in a row
    gap: float = 0.0  # above it, unless it starts a column
    leads: bool = False  # must the next block be in the same column?

    def indent(self, by: float) -> Block:
        return self._replace(shapes=[Group(self.shapes, by)], width=self.width + by)


def write_lines(
    typesetter: Typesetter, text: str, width: float, size: float = TEXT_SIZE, *, lead_in: str = "", gap: float = 0.0
) -> list[Block]:
    """A paragraph, with a block for each line. The lead-in is bold, and the text runs on from it."""
    rows: list[list[Label]] = []
    used = 0.0
    baseline = -1j * size
    if lead_in.strip():
        bold_lines = typesetter.wrap(lead_in, width, size, is_bold=True)
        rows = [[Label(line, baseline, size, is_bold=True)] for line in bold_lines]
        used = typesetter.measure(f"{bold_lines[-1]} ", size, is_bold=True)
    if text.strip():
        first, *others = typesetter.wrap(text, width, size, indent=used)
        rows[-1:] = [[*(rows[-1] if rows else ()), Label(first, used + baseline, size)]]
        rows += [[Label(line, baseline, size)] for line in others]
    blocks = []
    for number, row in enumerate(rows):
        reach = typesetter.find_box(row[-1]).high.real
        leads = number < len(rows) - 1 and number in (0, len(rows) - 2)  # no line stands alone in a column
        blocks.append(Block(row, size * LEADING, reach, gap=0.0 if number else gap, leads=leads))
    return blocks


def stack(blocks: Iterable[Block]) -> Block:
    """One block of several, from the top down."""
    shapes: list[Shape] = []
    height = width = 0.0
    for block in blocks:
        height += block.gap if shapes else 0.0
        shapes.append(Group(block.shapes, -1j * height))
        height += block.height
        width = max(width, block.width)
    return Block(shapes, height, width)


def fill_rows(blocks: Iterable[Block], width: float, between: float, gap: float) -> list[Block]:
    """Blocks side by side, in as many rows as they need."""
    rows: list[Block] = []
    for block in blocks:
        if rows and rows[-1].width + between + block.width <= width + 0.01:
            row = rows[-1]
            placed = block.indent(row.width + between)
            rows[-1] = Block([*row.shapes, *placed.shapes], max(row.height, block.height), placed.width, gap)
        else:
            rows.append(Block(block.shapes, block.height, block.width, gap))
    return rows


def lead_on(blocks: list[Block]) -> list[Block]:
    """The same blocks, of which the last stays with whatever follows."""
    return [*blocks[:-1], *(block._replace(leads=True) for block in blocks[-1:])]


def measure_column(body: Box, columns: int) -> float:
    return (body.size.real - GUTTER * (columns - 1)) / columns


def fill_pages(blocks: Sequence[Block], body: Box, columns: int, head: Block | None = None) -> list[list[Shape]]:
    """The shapes of each page. The head runs across the top of the first."""
    width = measure_column(body, columns)
    corner = complex(body.low.real, body.high.imag)
    pages: list[list[Shape]] = [[Group(head.shapes, corner)] if head else []]
    top = depth = head.height if head else 0.0
    column = 0
    for chunk in _list_chunks(blocks, body.size.imag / 2):
        while depth + chunk.gap * (depth > top) + chunk.height > body.size.imag and depth:
            column = (column + 1) % columns
            if not column:
                pages.append([])
                top = 0.0
            depth = top
        depth += chunk.gap * (depth > top)
        pages[-1].append(Group(chunk.shapes, corner + column * (width + GUTTER) - 1j * depth))
        depth += chunk.height
    return pages


def _list_chunks(blocks: Sequence[Block], tallest: float) -> Iterator[Block]:
    """Blocks that stay together are joined, unless that would make them too tall."""
    run: list[Block] = []
    for block in blocks:
        if run and (not run[-1].leads or stack([*run, block]).height > tallest):
            yield stack(run)._replace(gap=run[0].gap)
            run = []
        run.append(block)
    if run:
        yield stack(run)._replace(gap=run[0].gap)
