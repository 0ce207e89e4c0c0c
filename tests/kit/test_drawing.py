"""The board and the pieces, as shapes."""

from dataclasses import replace

import pytest

import rulelang
from rulelang.check.resolve.sources import bundled_games
from rulelang.game.inner import position_of, rules_of
from rulelang.kit.artist import Artist
from rulelang.kit.board_sheets import LEAST_PITCH, BoardSheets
from rulelang.kit.ink import find_lightness
from rulelang.kit.paper import find_paper
from rulelang.kit.shapes import Group, Label, grey
from rulelang.kit.svg_reader import read_colour
from rulelang.kit.typesetter import Typesetter
from tests.kit.pages import find_faults

PLAIN = 'rulelang 1; game "Plain"; players {}; board {{ grid {} }}; piece Man; turn: place Man on empty; {}'
ENDING = 'draw "full" when stuck'


def make_artist(game):
    rules = rules_of(game)
    return Artist(rules, rules.words.translate(None), Typesetter())


def photocopy(shapes):
    """The shapes once every colour is black or white."""

    def copy(colour):
        return colour and grey(round(find_lightness(colour)))

    return [
        replace(shape, shapes=photocopy(shape.shapes))
        if isinstance(shape, Group)
        else replace(shape, fill=copy(shape.fill), **{} if isinstance(shape, Label) else {"stroke": copy(shape.stroke)})
        for shape in shapes
    ]


def assert_all_differ(pictures):
    assert len(pictures) > 1
    assert len({repr(photocopy(picture)) for picture in pictures}) == len(pictures)


@pytest.mark.parametrize("players", ["Red, Blue", "Red, Green, Blue, Purple, Teal, Brown"])
def test_the_players_differ_in_black_and_white(players):
    artist = make_artist(rulelang.loads(PLAIN.format(players, "3 x 3", ENDING)))
    assert_all_differ([artist.draw_piece(player, 0, is_small=False) for player in artist.rules.seats])


@pytest.mark.parametrize("name", ["ur", "ludo"])
def test_regions_and_tracks_differ_in_black_and_white(name):
    assert_all_differ([sample for sample, _ in make_artist(rulelang.load(name)).list_board_key()])


@pytest.mark.parametrize(
    ("grid", "sheets", "is_turned"),
    [("1 x 1", 1, False), ("8 x 8", 1, False), ("10 x 3", 1, True), ("26 x 26", 12, False)],
)
def test_a_board_is_large_enough_on_the_fewest_sheets(grid, sheets, is_turned):
    paper = find_paper("a4")
    board = BoardSheets(make_artist(rulelang.loads(PLAIN.format("A, B", grid, ENDING))), paper)
    pages = [Group(page) for page in board.lay_out()]
    assert (len(pages), board.plan.turn != 1) == (sheets, is_turned)
    assert board.plan.pitch >= LEAST_PITCH
    assert find_faults(pages, paper) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_games())
def test_all_that_the_view_draws_is_read(name):
    game = rulelang.load(name)
    artist = make_artist(game)
    start = position_of(game.start())
    assert artist.board
    assert len(artist.draw_position(start)) >= start.pieces.bit_count()


@pytest.mark.parametrize(
    ("text", "colour"),
    [("#f00", (1, 0, 0)), ("#0000FF80", (0, 0, 1)), ("Lime", (0, 1, 0)), ("none", None), ("#12345", grey(0.6))],
)
def test_a_hinted_colour_is_read(text, colour):
    assert read_colour(text) == colour
