"""The view's drawings of one game, made fit for paper. They are in the units of its geometry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from xml.etree.ElementTree import Element

from rulelang.kit import ink
from rulelang.kit.shapes import BLACK, WHITE, Box, Curve, Group, Label, Outline, Shape, grey, make_rectangle
from rulelang.kit.svg_reader import capture, read_colour
from rulelang.kit.typesetter import Typesetter
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, members
from rulelang.model.words import Subject, Wording
from rulelang.view import emblems, legend, palette, pieces, stacks, tracks
from rulelang.view.background import Background
from rulelang.view.geometry import OFFSETS, geometry_of

_WIDEST_NAME = 0.62  # on a piece, where it lies below the middle
_WIDEST_SIGN = 0.9
_NAME_SIZE = 0.17  # larger text on a piece is its sign
_MARK_SCALE = 0.42
_SEED_SCALE = 3.6
_SWATCH = Box(-0.4 - 0.4j, 0.4 + 0.4j)


class Artist:
    """`rules` are the game's, with a `look` that suits print. They are for drawing alone."""

    def __init__(self, rules: Rules, words: Wording, typesetter: Typesetter) -> None:
        self.words = words
        self.typesetter = typesetter
        self.rules = _restyle(rules, words, typesetter)
        self.geometry = geometry_of(self.rules)
        self.has_board = not legend.has_idle_board(rules)
        self._background = Background(self.rules)
        # The view leaves out a name that is the same as its sign. In a small picture none could be read.
        signs = {Subject("name", kind.name): pieces.sign_of(self.rules, each) for each, kind in enumerate(rules.kinds)}
        self._short_words = replace(words, entries={**words.entries, **signs})

    @cached_property
    def board(self) -> list[Shape]:
        return self._draw_board(is_faint=False)

    @cached_property
    def faint_board(self) -> list[Shape]:
        return self._draw_board(is_faint=True)

    @cached_property
    def board_box(self) -> Box:
        """It holds the board with its coordinates, and the pieces on its edge."""
        rims = [corner for point in self.geometry.points.values() for corner in Box(point, point).grow(0.5)]
        return Box.around([*self.typesetter.find_box(Group(self.board)), *rims]).grow(0.04)

    def _draw_board(self, *, is_faint: bool) -> list[Shape]:
        shapes = capture(lambda parent: self._background.draw(parent, self.words))
        fitted = (self.typesetter.shrink(each, _WIDEST_SIGN) if isinstance(each, Label) else each for each in shapes)
        return [*ink.print_board(fitted, is_faint=is_faint), *capture(self._draw_owners_of_sides)]

    def _draw_owners_of_sides(self, parent: Element) -> None:
        """In a crowd, the view tells whose a side of the board is by colour alone."""
        for region in self.rules.derive(legend.find_regions) if palette.is_crowded(self.rules) else ():
            for player, side in zip(self.rules.seats, region.sides, strict=False):
                points = [self.geometry.points[site] for site in members(region.views[player])]
                outwards = self.geometry.place(OFFSETS[side] * 1j) / 1j
                emblems.draw(parent, player, Box.around(points).middle + 0.55 * outwards / abs(outwards), 7)

    def draw_position(self, position: Position) -> list[Group]:
        """For a small picture: a group for each piece or stack and then for each mark, whose origin is on its site."""
        points = self.geometry.points
        groups = []
        for site in members(position.pieces):
            draw = partial(
                stacks.draw, rules=self.rules, site=site, stack=position.stack_at(site), words=self._short_words
            )
            groups.append(Group(self._print(capture(draw)), points[site]))
        for site, point in points.items():
            for place, mark in enumerate(members(position.marks_at(site))):
                badge = Group(self.draw_mark(mark), 0.33 + 0.33j - 0.3j * place, _MARK_SCALE)
                groups.append(Group([badge], point))
        return groups

    def draw_piece(self, owner: Player, kind: Kind, *, is_small: bool) -> list[Shape]:
        """It is centred on 0, and is at most 1 wide."""
        if self.rules.look.pits:
            return self._draw_seed(owner, kind)
        words = self._short_words if is_small else self.words
        return self._print(capture(lambda parent: pieces.draw(parent, self.rules, owner, kind, words)))

    def _draw_seed(self, owner: Player, kind: Kind) -> list[Shape]:
        """A seed of a heap, enlarged. The view's heaps tell kinds apart by colour, so here each has its sign too."""
        heap = capture(lambda parent: stacks.draw(parent, self.rules, NONE, ((owner, kind),), self.words))
        seeds = [shape for shape in heap if isinstance(shape, Outline) and shape.role != "count"]
        shapes: list[Shape] = [Group(self._print(replace(seed, width=0.006) for seed in seeds), scale=_SEED_SCALE)]
        if sign := pieces.sign_of(self.rules, kind):
            label = Label(sign, -0.12j, 0.34, "middle", is_bold=True, halo=WHITE, halo_width=0.08)
            shapes.append(self.typesetter.shrink(label, _WIDEST_NAME))
        return shapes

    def draw_mark(self, mark: int) -> list[Shape]:
        """It is as large as a piece. Marks that share an initial get numbers, where the view has colours."""
        initials = [self.words.name(each.name)[:1] for each in self.rules.marks]
        sign = initials[mark]
        if initials.count(sign) > 1 or not self.typesetter.can_print(sign):
            sign = str(mark + 1)
        badge = Outline([make_rectangle(_SWATCH, 0.16)], fill=WHITE, stroke=BLACK, width=0.05)
        return [badge, self.typesetter.shrink(Label(sign, -0.2j, 0.68, "middle", is_bold=True), 0.7)]

    def _print(self, shapes: Iterable[Outline | Label]) -> list[Shape]:
        printed: list[Shape] = []
        for shape in filter(None, map(ink.print_piece, shapes)):
            if isinstance(shape, Label):
                shape = self.typesetter.shrink(shape, _WIDEST_NAME if shape.size < _NAME_SIZE else _WIDEST_SIGN)
            printed.append(shape)
        return printed

    def list_board_key(self) -> Iterator[tuple[list[Shape], str]]:
        """A sample of each region and track, at most 1 wide, with its name."""
        for number, (region, colour) in enumerate(self._background.areas.items()):
            sample = ink.hatch([make_rectangle(_SWATCH)], number, read_colour(colour) or WHITE)
            if symbol := self.rules.look.symbols.get(region.name):
                sample.append(self.typesetter.shrink(Label(symbol, -0.2j, 0.6, "middle", fill=grey(0.25)), 0.7))
            yield sample, self.words.name(region.name)
        for number, (name, colour) in enumerate(tracks.choose_colours(self.rules).items()):
            arrow = [Curve([-0.3, 0.3]), Curve([0.22 + 0.07j, 0.31, 0.22 - 0.07j])]
            yield [Group(ink.dash_track(arrow, number, read_colour(colour) or BLACK), scale=1.6)], self.words.name(name)
        for region in self.rules.derive(legend.find_regions):
            for player, _ in zip(self.rules.seats, region.sides, strict=False):
                yield self._draw_side(player), f"{self.words.name(region.name)} ({self.name_player(player)})"

    def _draw_side(self, player: Player) -> list[Shape]:
        body = read_colour(palette.colours_of(self.rules, player).body) or WHITE
        bar = make_rectangle(Box(-0.45 - 0.14j, 0.45 + 0.14j), 0.13)
        sample: list[Shape] = [Outline([bar], fill=grey(ink.find_lightness(body)), stroke=BLACK, width=0.04)]
        if emblems.has_emblem(self.rules, player):
            sample += capture(lambda parent: emblems.draw(parent, player, 0j, 16))
        return sample

    def name_player(self, player: Player) -> str:
        return self.words.name(self.rules.players[player])

    def name_piece(self, owner: Player, kind: Kind) -> str:
        """The player's name stands apart, so that it need not agree with the kind's in gender."""
        name = self.words.name(self.rules.kinds[kind].name)
        return name if owner == NEUTRAL else f"{name} ({self.name_player(owner)})"


def _restyle(rules: Rules, words: Wording, typesetter: Typesetter) -> Rules:
    """Two players are light and dark, whatever their colours. A symbol that cannot be printed gives way to letters."""
    symbols = {name: symbol for name, symbol in rules.look.symbols.items() if typesetter.can_print(symbol)}
    for owner in rules.first, NEUTRAL:
        names = [rules.kinds[kind].name for kind in legend.list_kinds(rules, owner)]
        if any(name in rules.look.symbols and name not in symbols for name in names):
            symbols = {name: symbol for name, symbol in symbols.items() if name not in names}
    colours = dict(rules.look.colours)
    if len(rules.players) == 2:
        colours |= {
            name: palette.colours_of(rules, seat).face for seat, name in zip(rules.seats, rules.players, strict=True)
        }
    restyled = replace(rules, look=replace(rules.look, symbols=symbols, colours=colours))
    letters = _choose_letters(restyled, words)
    return replace(rules, look=replace(restyled.look, symbols=letters | symbols))


def _choose_letters(rules: Rules, words: Wording) -> dict[str, str]:
    """The letter of each kind that needs one, taken from the name that players read."""
    shown = {kind.name: f"{words.name(kind.name)}\0{number}" for number, kind in enumerate(rules.kinds)}
    hints = {shown[name]: symbol for name, symbol in rules.look.symbols.items() if name in shown}
    kinds = tuple(replace(kind, name=shown[kind.name]) for kind in rules.kinds)
    letters = legend.choose_letters(replace(rules, kinds=kinds, look=replace(rules.look, symbols=hints)))
    return {kind.name: letters[number] for number, kind in enumerate(rules.kinds) if pieces.sign_of(rules, number)}
