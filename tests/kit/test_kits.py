"""Whole kits, read back from their PDFs."""

import os
import subprocess
import sys
from functools import cache
from itertools import product

import pytest

import rulelang
from rulelang.check.resolve.sources import bundled_games
from rulelang.errors import UsageError
from rulelang.game.inner import rules_of
from rulelang.kit import write_kit
from rulelang.kit.assembly import make_kit
from rulelang.kit.paper import find_paper
from rulelang.rulebook import write_rulebook
from tests.kit.pages import find_faults, read_pdf, read_text

pytestmark = pytest.mark.filterwarnings("ignore:no font")

FIRST_GAMES = "felli", "doushouqi", "suradama"
SAMPLE = [("felli", "en", "a4"), ("doushouqi", "es", "letter"), ("suradama", "pt", "letter")]
SIZES = {"a4": (595, 842), "letter": (612, 792)}
ROW = """rulelang 1; game "Row"; players Solo; option width: 1 in 1..3
board { grid width x 1 }; piece Stone; turn: place Stone on empty; win "full" when no empty"""
make_once = cache(make_kit)


def mark_slow(cases):
    return [case if case in SAMPLE else pytest.param(*case, marks=pytest.mark.slow) for case in cases]


def list_sentences(entries):
    for entry in entries:
        yield entry.text
        yield from list_sentences(entry.details)


@pytest.mark.parametrize(("name", "language", "paper"), mark_slow(product(FIRST_GAMES, ("en", "es", "pt"), SIZES)))
def test_the_first_games_have_two_to_six_tidy_pages(name, language, paper):
    kit = make_once(name, language, paper)
    pages = read_pdf(kit.pdf).pages
    assert 2 <= len(pages) <= 6
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {SIZES[paper]}
    assert find_faults(kit.pages, find_paper(paper)) == []


@pytest.mark.parametrize(("name", "language", "paper"), SAMPLE)
def test_every_sentence_of_the_rulebook_is_real_text(name, language, paper):
    rules = rules_of(rulelang.load(name))
    book = write_rulebook(rules, rules.words.translate(language))
    pdf = make_once(name, language, paper).pdf
    text = read_text(pdf)
    sentences = list(list_sentences(entry for section in book.sections for entry in section.entries))
    assert sentences
    assert {word for sentence in [book.title, *sentences] for word in sentence.split() if word not in text} == set()
    assert read_pdf(pdf).metadata.title == book.title


def test_a_kit_is_vectors_and_embedded_fonts():
    for page in read_pdf(make_once(*SAMPLE[1]).pdf).pages:
        assert not page.images
        fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
        assert fonts
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_the_kits_own_sentences_are_translated():
    text = read_text(make_once(*SAMPLE[2]).pdf)
    assert "Peças para recortar" in text
    assert "Tabuleiro: linha 1, coluna 2." in text


def test_another_process_writes_the_same_bytes():
    program = "import sys, rulelang.kit as kit; sys.stdout.buffer.write(kit.write_kit('felli', language='en'))"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    written = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True, env=environment)
    assert written.stdout == make_once(*SAMPLE[0]).pdf


def test_reportlab_is_imported_only_when_printing():
    program = "import sys, rulelang.kit, rulelang.cli.commands.print; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_every_page_names_the_options_that_were_changed():
    pages = read_pdf(write_kit(rulelang.loads(ROW, {"width": 3}))).pages
    assert len(pages) == 3
    assert all("Row (width: 3)" in page.extract_text() for page in pages)


def test_a_language_without_a_catalogue_gets_english():
    assert "Pieces to cut out" in read_text(write_kit(rulelang.loads(ROW), language="fi"))


@pytest.mark.parametrize(("keywords", "message"), [({"paper": "a3"}, "no paper"), ({"language": "?"}, "language tag")])
def test_a_bad_argument_is_refused(keywords, message):
    with pytest.raises(UsageError, match=message):
        write_kit("felli", **keywords)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_games())
def test_no_bundled_kit_has_text_that_overlaps_or_leaves_the_page(name):
    kit = make_kit(name, "es", "letter")
    assert find_faults(kit.pages, find_paper("letter")) == []
    assert len(read_pdf(kit.pdf).pages) == len(kit.pages)
