"""The pages to cut up: pieces, marks and lots for the dice, as squares that share their edges. Counters get a table."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rulelang.kit import flow
from rulelang.kit.artist import Artist
from rulelang.kit.flow import Block
from rulelang.kit.paper import MM, Paper
from rulelang.kit.shapes import BLACK, Box, Curve, Group, Label, Outline, Shape, grey, make_circle, make_rectangle
from rulelang.kit.supplies import Supply
from rulelang.model.dice import Dice
from rulelang.model.players import NEUTRAL
from rulelang.view import emblems, pieces

_SQUARE = 0.92  # the side of a piece's square, over the distance between sites
_SQUARE_ON_HEXAGONS = 0.85  # so that the corners of neighbours do not overlap
_LARGEST = 26 * MM
_SEED = 11 * MM
_MARK = 10 * MM
_LOT = 16 * MM
_MOST_ALIKE = 400
_MOST_LOTS = 64
_BLANKS = 4  # at least
_CUT = grey(0.6)


class Cutouts:
    def __init__(self, artist: Artist, paper: Paper, pitch: float) -> None:
        self._artist = artist
        self._body = paper.body
        self._width = paper.body.size.real
        share = _SQUARE_ON_HEXAGONS if artist.geometry.lean else _SQUARE
        self._side = _SEED if artist.rules.look.pits else min(_LARGEST, share * pitch)

    def lay_out(self, supplies: Sequence[Supply], most_marked: Mapping[int, int]) -> list[list[Shape]]:
        """The shapes of each page. A game that needs nothing has none."""
        blocks = [*self._draw_pieces(supplies), *self._draw_marks(most_marked)]
        for dice in self._artist.rules.dice:
            blocks += self._draw_lots(dice)
        blocks += self._draw_counters()
        return flow.fill_pages(blocks, self._body, 1) if blocks else []

    def _write_note(self, heading: str, text: str) -> list[Block]:
        lines = flow.write_lines(self._artist.typesetter, text, self._width, lead_in=f"{heading}.", gap=4 * MM)
        return [*flow.lead_on(lines), Block([], 1.2 * MM, leads=True)]

    def _draw_pieces(self, supplies: Sequence[Supply]) -> list[Block]:
        _ = self._artist.words.catalogue
        folded = [supply for supply in supplies if supply.total and supply.reverse is not None]
        single = [supply for supply in supplies if supply.total and supply.reverse is None]
        blocks = []
        if folded:
            advice = _(
                "Cut out each pair, fold it along the dotted line, and glue it. Turn it over to change its owner."
            )
            blocks += self._write_note(_("Pieces with two faces"), f"{advice} {self._list_numbers(folded)}")
            pairs = [self._draw_pair(supply) for supply in folded for _copy in range(supply.total)]
            blocks += self._fill_grid(pairs, self._side, across=2)
        if single or not all(supply.is_certain for supply in supplies):
            squares = [face for each in single for face in [self._draw_face(each)] * min(each.total, _MOST_ALIKE)]
            advice = _("Cut along the grey lines.")
            if any(supply.total > _MOST_ALIKE for supply in single):
                advice += " " + _("There are at most {most} of each. Use beans for the rest.", most=_MOST_ALIKE)
            if not all(supply.is_certain for supply in supplies):
                advice += " " + _("If a game needs more of a piece, draw it on a blank square.")
                per_row = int(self._width / self._side)
                squares += [[]] * (_BLANKS + -(len(squares) + _BLANKS) % per_row)
            blocks += self._write_note(_("Pieces to cut out"), f"{advice} {self._list_numbers(single)}")
            blocks += self._fill_grid(squares, self._side)
        return blocks

    def _list_numbers(self, supplies: Sequence[Supply]) -> str:
        artist = self._artist
        sentences = []
        for owner, owned in groupby(supplies, lambda supply: NEUTRAL if supply.reverse is not None else supply.owner):
            numbers = ", ".join(f"{artist.name_piece(NEUTRAL, each.kind)}\xa0×\xa0{each.total}" for each in owned)
            sentences.append(f"{numbers}." if owner == NEUTRAL else f"{artist.name_player(owner)}: {numbers}.")
        return " ".join(sentences)

    def _draw_face(self, supply: Supply) -> list[Shape]:
        """It fills a square whose side is 1, with room for the scissors."""
        rules = self._artist.rules
        piece = self._artist.draw_piece(supply.owner, supply.kind, is_small=self._side < 15 * MM)
        has_badge = emblems.has_emblem(rules, supply.owner) and pieces.sign_of(rules, supply.kind)
        return [Group(piece, scale=0.98 if has_badge else 1.08)]

    def _draw_pair(self, supply: Supply) -> list[Shape]:
        assert supply.reverse is not None
        back = self._draw_face(supply._replace(owner=supply.reverse))
        fold = Outline([Curve([-0.5j, 0.5j])], stroke=BLACK, width=0.014, dashes=(0.0, 0.05))
        return [Group(self._draw_face(supply), -0.5), fold, Group(back, 0.5)]

    def _fill_grid(self, faces: Sequence[list[Shape]], side: float, across: int = 1) -> list[Block]:
        """Rows of cells, each of so many squares across. A face is centred on 0, and its unit is a square's side."""
        half = complex(across, 1) / 2
        edge = Outline([make_rectangle(Box(-half, half))], stroke=_CUT, width=0.4 / side)
        cells = (Block([Group([edge, *face], side * half.conjugate(), side)], side, across * side) for face in faces)
        return flow.fill_rows(cells, self._width, between=0, gap=0)

    def _draw_marks(self, most_marked: Mapping[int, int]) -> list[Block]:
        artist = self._artist
        _ = artist.words.catalogue
        if not artist.rules.marks:
            return []
        sites = len(artist.rules.board.names)
        totals = [min(sites, most_marked.get(mark, 0) * 5 // 4 + 1) for mark in range(len(artist.rules.marks))]
        names = (artist.words.name(mark.name) for mark in artist.rules.marks)
        numbers = ", ".join(f"{name} ×\xa0{total}" for name, total in zip(names, totals, strict=True))
        advice = _("Lay one on each piece or place that has the mark.")
        note = self._write_note(_("Marks"), f"{advice} {numbers}.")
        faces = [face for mark, total in enumerate(totals) for face in [artist.draw_mark(mark)] * total]
        return [*note, *self._fill_grid(faces, _MARK)]

    def _draw_lots(self, dice: Dice) -> list[Block]:
        """Lots to draw from a cup do for any die, however it is weighted."""
        words = self._artist.words
        _ = words.catalogue
        heading = _("Dice: {names}", names=_.join_all(map(words.name, dice.names)))
        unit = math.gcd(*dice.weights)
        weights = {value: weight // unit for value, weight in zip(dice.values, dice.weights, strict=True)}
        least, most = dice.values[0], dice.values[-1]
        if sum(weights.values()) == len(weights) == most - least + 1 > _MOST_LOTS:
            advice = _("For each die, draw a number from {least} to {most} by lot.", least=least, most=most)
            return self._write_note(heading, advice)
        if sum(weights.values()) > _MOST_LOTS:
            numbers = ", ".join(f"{value} ×\xa0{weight}" for value, weight in weights.items())
            advice = _(
                "For each die, draw a number by lot. Each number needs so many lots: {numbers}.", numbers=numbers
            )
            return self._write_note(heading, advice)
        advice = _("For each die, draw one of these lots without looking, and put it back.")
        if weights == dict.fromkeys(range(1, 7), 1):
            advice += " " + _("Ordinary dice will do as well.")
        faces = [self._draw_lot(value) for value, weight in weights.items() for _copy in range(weight)]
        return [*self._write_note(heading, advice), *self._fill_grid(faces, _LOT)]

    def _draw_lot(self, value: int) -> list[Shape]:
        """A dot shows which way up the number is."""
        number = self._artist.typesetter.shrink(Label(str(value), -0.16j, 0.5, "middle", is_bold=True), 0.8)
        return [number, Outline([make_circle(-0.32j, 0.03)], fill=BLACK)]

    def _draw_counters(self) -> Iterator[Block]:
        artist = self._artist
        rules = artist.rules
        _ = artist.words.catalogue
        counters = [counter for counter in rules.counters if counter.reserve is None]
        if counters:
            yield from self._write_note(_("Counters"), _("Keep count in pencil. Each row starts with its first value."))
        for counter in counters:
            name = artist.words.name(counter.name)
            for player in rules.seats[:1] if counter.shared else rules.seats:
                heading = name if counter.shared else f"{name} ({artist.name_player(player)})"
                yield self._draw_tally(heading, counter.initial[player])

    def _draw_tally(self, heading: str, initial: int) -> Block:
        typesetter = self._artist.typesetter
        side = self._width / 20
        name = flow.stack(
            flow.write_lines(typesetter, typesetter.abridge(heading, 12 * side, flow.TEXT_SIZE), 5 * side - MM)
        )
        first = typesetter.shrink(Label(str(initial), -0.14j, 0.4, "middle"), 0.9)
        boxes = self._fill_grid([[first], *[[]] * 14], side)[0].indent(5 * side)
        drop = max(0.0, (side - name.height) / 2)
        return Block([Group(name.shapes, -1j * drop), *boxes.shapes], max(side, name.height))
