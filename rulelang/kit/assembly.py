"""Puts a kit together: the rule sheet, the board, and the pages to cut up."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from rulelang.errors import RulelangWarning
from rulelang.game.game import Game, GameLike, as_game
from rulelang.game.inner import position_of, rules_of
from rulelang.kit import flow
from rulelang.kit.artist import Artist
from rulelang.kit.board_sheets import LEAST_PITCH, BoardSheets
from rulelang.kit.cutouts import Cutouts
from rulelang.kit.examples import ExampleFinder
from rulelang.kit.paper import MARGIN, MM, Paper, find_paper
from rulelang.kit.pdf import write_pdf
from rulelang.kit.puzzles import find_puzzles
from rulelang.kit.rule_sheet import RuleSheet
from rulelang.kit.shapes import Group, Label, Shape, grey
from rulelang.kit.supplies import list_supplies
from rulelang.kit.survey import Survey
from rulelang.kit.typesetter import Typesetter
from rulelang.model.words import Wording
from rulelang.rulebook import write_rulebook
from rulelang.text import join_words

_ONE_AT_A_TIME = threading.Lock()  # ReportLab's fonts are shared, and each has a place from which it reads


class Kit(NamedTuple):
    pdf: bytes
    pages: list[Group]


def make_kit(game: GameLike, language: str | None, paper_name: str) -> Kit:
    paper = find_paper(paper_name)
    game = as_game(game)
    words = rules_of(game).words.translate(language)
    _ = words.catalogue
    typesetter = Typesetter()
    with _ONE_AT_A_TIME:
        pages = lay_out_kit(game, words, paper, typesetter)
        pdf = write_pdf(pages, paper, typesetter, words.title, _.language if _.messages else "en")
    if typesetter.missing:
        _warn(_describe_missing(typesetter.missing))
    return Kit(pdf, pages)


def lay_out_kit(game: Game, words: Wording, paper: Paper, typesetter: Typesetter) -> list[Group]:
    rules = rules_of(game)
    artist = Artist(rules, words, typesetter)
    survey = Survey(game)
    supplies = list_supplies(rules, survey)
    sheet = RuleSheet(artist, ExampleFinder(rules, survey), supplies, paper)
    pages = sheet.lay_out(write_rulebook(rules, words), position_of(game.start()), find_puzzles(game, survey))
    pitch = LEAST_PITCH
    if artist.has_board:
        board = BoardSheets(artist, paper)
        pages += board.lay_out()
        pitch = board.plan.pitch
    pages += Cutouts(artist, paper, pitch).lay_out(supplies, survey.most_marked)
    return [Group([*page, *_write_footer(artist, paper, number, len(pages))]) for number, page in enumerate(pages, 1)]


def _write_footer(artist: Artist, paper: Paper, number: int, total: int) -> list[Shape]:
    """Each page names its game and the options that were changed, so that two variants' pages are not mixed up."""
    words = artist.words
    changed = artist.rules.changed_settings.items()
    options = ", ".join(f"{words.name(name)}: {words.name(str(value))}" for name, value in changed)
    title = f"{words.title} ({options})" if options else words.title
    title = artist.typesetter.abridge(title, paper.body.size.real - 20 * MM, flow.SMALL_SIZE)
    baseline = 1j * (MARGIN + MM)
    return [
        Label(title, paper.body.low.real + baseline, flow.SMALL_SIZE, fill=grey(0.3)),
        Label(f"{number} / {total}", paper.body.high.real + baseline, flow.SMALL_SIZE, "end", fill=grey(0.3)),
    ]


def _describe_missing(characters: Iterable[str]) -> str:
    names = [f"{each} (U+{ord(each):04X})" if each.isprintable() else f"U+{ord(each):04X}" for each in characters]
    return (
        f"no font that the kit can use has {join_words(names, 'or', most=8)}, so it has stand-ins\n"
        "  help: install a TrueType font that has them, or set RULELANG_FONTS to a folder that holds one"
    )


def _warn(message: str) -> None:
    warnings.warn(message, RulelangWarning, stacklevel=4)
