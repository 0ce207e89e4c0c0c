"""The rule sheet: the rulebook's sentences in two columns, with the set-up, diagrams of the moves, and puzzles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulelang.game.inner import position_of
from rulelang.kit import captions, diagrams, flow, keys
from rulelang.kit.artist import Artist
from rulelang.kit.examples import Example, ExampleFinder
from rulelang.kit.flow import Block
from rulelang.kit.paper import MM, Paper
from rulelang.kit.puzzles import Puzzle
from rulelang.kit.shapes import Outline, Shape, grey, make_circle, make_line
from rulelang.kit.supplies import Supply
from rulelang.model.position import Position
from rulelang.rulebook import Entry, Rulebook, Section

_COLUMNS = 2
_TITLE_SIZES = (22.0, 16.0, 12.0)
_HEADING_SIZE = 11.5
_INDENT = 3 * MM
_DEEPEST = 4  # a detail of a detail is indented no further than this
_NARROWEST_CAPTION = 26 * MM
_TALLEST_HEAD = 70 * MM
_SET_UP_PITCH = 8 * MM


class RuleSheet:
    def __init__(self, artist: Artist, finder: ExampleFinder, supplies: Sequence[Supply], paper: Paper) -> None:
        self._artist = artist
        self._typesetter = artist.typesetter
        self._finder = finder
        faces = ((owner, each.kind) for each in supplies if each.total for owner in (each.owner, each.reverse))
        self._in_play = [(owner, kind) for owner, kind in faces if owner is not None]
        self._body = paper.body
        self._width = flow.measure_column(paper.body, _COLUMNS)
        self._has_diagrams = False

    def lay_out(self, book: Rulebook, start: Position, puzzles: Sequence[Puzzle]) -> list[list[Shape]]:
        """The shapes of each page."""
        head, blocks = self._write_head(book)
        topics = [section.topic for section in book.sections]
        pictured = next((topic for topic in ("setup", "board") if topic in topics), None)
        if pictured is None:
            blocks += self._draw_set_up(start)
        for section in book.sections:
            blocks += self._write_section(section)
            if section.topic == pictured:
                blocks += self._draw_set_up(start)
        blocks += self._write_puzzles(puzzles)
        return flow.fill_pages(blocks, self._body, _COLUMNS, head)

    def _write_head(self, book: Rulebook) -> tuple[Block | None, list[Block]]:
        """The title and the description run across the page. If they are very long, they start the columns instead."""
        width = self._body.size.real
        fitting = (size for size in _TITLE_SIZES if self._typesetter.measure(book.title, size, True) <= width)
        size = next(fitting, _TITLE_SIZES[-1])

        def write(width: float) -> list[Block]:
            title = flow.write_lines(self._typesetter, "", width, size, lead_in=book.title)
            return [*title, *flow.write_lines(self._typesetter, book.about, width, gap=MM)]

        head = flow.stack(write(width))
        if head.height > _TALLEST_HEAD:
            return None, write(self._width)
        return head._replace(height=head.height + 4 * MM), []

    def _write_heading(self, heading: str) -> list[Block]:
        lines = flow.write_lines(self._typesetter, "", self._width, _HEADING_SIZE, lead_in=heading, gap=3.5 * MM)
        rule = Block([make_line(0, self._width, stroke=grey(0.5))], 0.2 * MM, leads=True)
        return [*flow.lead_on(lines), rule]

    def _write_section(self, section: Section) -> list[Block]:
        blocks = self._write_heading(section.heading)
        for entry in section.entries:
            blocks += self._write_entry(entry, 0)
        return self._add_examples(blocks, self._finder.find_unnamed() if section.topic == "turn" else [], 0)

    def _write_entry(self, entry: Entry, depth: int, outer_kind: int | None = None) -> list[Block]:
        indent = min(depth, _DEEPEST) * _INDENT
        width = self._width - indent
        lead_in = f"{entry.name}:" if entry.name and entry.text else entry.name
        if entry.kind is None or entry.kind == outer_kind:
            gap = (0.7 if depth else 1.3) * MM
            blocks = flow.write_lines(self._typesetter, entry.text, width, lead_in=lead_in, gap=gap)
            if depth and blocks and not lead_in:
                bullet = Outline([make_circle(-_INDENT / 2 - 0.7j * flow.TEXT_SIZE, 0.4 * MM)], fill=grey(0.3))
                blocks[0] = blocks[0]._replace(shapes=[bullet, *blocks[0].shapes])
        else:
            blocks = self._write_beside_piece(entry.kind, lead_in, entry.text, width)
        blocks = [block.indent(indent) for block in (flow.lead_on(blocks) if entry.details else blocks)]
        for detail in entry.details:
            blocks += self._write_entry(detail, depth + 1, entry.kind)
        return self._add_examples(blocks, self._finder.find(entry.moves) if entry.moves else [], indent)

    def _add_examples(self, blocks: list[Block], examples: list[Example], indent: float) -> list[Block]:
        if not examples:
            return blocks
        width = self._width - indent
        figures = (self._draw_example(example, width, len(examples)) for example in examples)
        rows = flow.fill_rows(figures, width, between=3 * MM, gap=1.2 * MM)
        return [*flow.lead_on(blocks), *(row.indent(indent) for row in rows), *self._explain_diagrams()]

    def _write_beside_piece(self, kind: int, lead_in: str, text: str, width: float) -> list[Block]:
        rules = self._artist.rules
        owner = next(owner for owner, each in (*self._in_play, *rules.owned_kinds) if each == kind)
        piece = self._artist.draw_piece(owner, kind, is_small=True)
        aside = keys.ICON + MM
        lines = [
            line.indent(aside) for line in flow.write_lines(self._typesetter, text, width - aside, lead_in=lead_in)
        ]
        drop = Block([], max(0.0, (keys.ICON - flow.stack(lines).height) / 2))
        first = flow.stack([drop, *lines[:2]])
        beside = Block([keys.draw_icon(piece), *first.shapes], max(first.height, keys.ICON), gap=1.8 * MM)
        return [beside, *lines[2:]]

    def _draw_example(self, example: Example, width: float, among: int) -> Block:
        picture = diagrams.draw_example(self._artist, example, width)
        caption = captions.describe_example(self._artist, example)
        if among == 1 and width - picture.width > _NARROWEST_CAPTION + 2 * MM:
            lines = flow.stack(
                flow.write_lines(self._typesetter, caption, width - picture.width - 2 * MM, flow.SMALL_SIZE)
            )
            if lines.height <= picture.height:
                return flow.fill_rows([picture, lines], width, between=2 * MM, gap=0)[0]
        return self._add_caption(picture, caption, max(picture.width, (width - 3 * MM) / 2))

    def _add_caption(self, picture: Block, caption: str, width: float, lead_in: str = "") -> Block:
        caption = self._typesetter.abridge(caption, 10 * width, flow.SMALL_SIZE)
        lines = flow.write_lines(self._typesetter, caption, width, flow.SMALL_SIZE, lead_in=lead_in, gap=0.5 * MM)
        return flow.stack([picture, *lines])

    def _explain_diagrams(self) -> list[Block]:
        """A note under the first diagram."""
        if self._has_diagrams:
            return []
        self._has_diagrams = True
        _ = self._artist.words.catalogue
        note = _(
            "Each diagram is one example from a real game, and may show only a part of the board. An arrow is the "
            "route, a cross is a capture, a dashed ring is the place chosen, and small diamonds are other places to "
            "which the same move could go. Two pictures show before and after."
        )
        return flow.write_lines(self._typesetter, note, self._width, flow.SMALL_SIZE, gap=1.2 * MM)

    def _draw_set_up(self, start: Position) -> list[Block]:
        artist = self._artist
        if not artist.has_board:
            return []
        picture = diagrams.draw_position(artist, start, self._width, _SET_UP_PITCH)
        items = [*keys.list_piece_key(artist, self._in_play), *artist.list_board_key()]
        room = self._width - picture.width - 3 * MM
        if room > _NARROWEST_CAPTION:
            key = flow.stack(keys.lay_out_key(artist, items, room))
            if key.height <= picture.height:
                return flow.fill_rows([picture, key], self._width, between=3 * MM, gap=2 * MM)
        centred = picture.indent((self._width - picture.width) / 2)._replace(gap=2 * MM)
        return [centred, *keys.lay_out_key(artist, items, self._width)]

    def _write_puzzles(self, puzzles: Sequence[Puzzle]) -> Iterator[Block]:
        if not puzzles:
            return
        _ = self._artist.words.catalogue
        yield from self._write_heading(_("Win in two"))
        task = _("Find the only move after which you win with your next move, whatever the reply.")
        yield from flow.lead_on(flow.write_lines(self._typesetter, task, self._width, gap=1.3 * MM))
        half = (self._width - 3 * MM) / 2
        least = self._artist.board_box.size.real * 4.4 * MM * diagrams.find_enlargement(self._artist)
        width = half if least <= half else self._width
        figures = []
        for number, puzzle in enumerate(puzzles, 1):
            position = position_of(puzzle.state)
            picture = diagrams.draw_position(self._artist, position, width, 5.6 * MM)
            caption = captions.describe_puzzle(self._artist, position)
            figures.append(self._add_caption(picture, caption, max(half, picture.width), lead_in=f"{number}."))
        yield from flow.fill_rows(figures, self._width, between=3 * MM, gap=2 * MM)
        yield from flow.lead_on(flow.write_lines(self._typesetter, "", self._width, lead_in=_("Answers"), gap=3 * MM))
        for number, puzzle in enumerate(puzzles, 1):
            answer = captions.describe_answer(puzzle, self._artist.words)
            yield from flow.write_lines(self._typesetter, answer, self._width, flow.SMALL_SIZE, lead_in=f"{number}.")
