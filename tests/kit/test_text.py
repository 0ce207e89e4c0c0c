"""Text stays text, with or without the machine's fonts."""

import shutil
import warnings
from pathlib import Path

import pytest
import reportlab

import rulelang
from rulelang.errors import RulelangWarning
from rulelang.game.inner import rules_of
from rulelang.kit import bidi, fonts
from rulelang.kit.artist import Artist
from rulelang.kit.assembly import make_kit
from rulelang.kit.paper import find_paper
from rulelang.kit.shapes import Label
from rulelang.kit.typesetter import Typesetter
from tests.kit.pages import find_faults, read_pdf, read_text

SMALL = """rulelang 1
game "{title}"
players White, Black
board {{ grid 2 x 2 }}
piece Man {{ move step: any -> (empty | take enemy) }}
setup White: Man a1
setup Black: Man b2
turn: step
win "alone" when no enemy
words {{ White "{name}"; Man "{name}"; step "{name}"; "alone" "{name}"; about game "{about}"; about step "{about}" }}
"""


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setenv("RULELANG_FONTS", "")


def print_small(title="Small", name="Name", about="About."):
    return make_kit(rulelang.loads(SMALL.format(title=title, name=name, about=about)), None, "a4")


def print_line(text):
    return "".join(part for _, part in Typesetter().list_runs(text, False))


def test_spanish_and_portuguese_need_no_system_font():
    letters = "áéíóúüñ ÁÉÍÓÚÜÑ àâãçêôõ ÀÂÃÇÊÔÕ ¿¡ ºª «» “” – — × …"
    with warnings.catch_warnings():
        warnings.simplefilter("error", RulelangWarning)
        kit = print_small(title=letters, about=letters)
    assert read_text(kit.pdf).count(letters) >= 2


def test_markup_stays_text():
    markup = "<b>x</b> &amp; <img src='x'/> ) Tj ( %s {row}"
    kit = print_small(markup, markup, markup)
    assert read_text(kit.pdf).count(markup) >= 3
    assert read_pdf(kit.pdf).metadata.title == markup


@pytest.mark.parametrize("long", ["W" * 190, "so long " * 24], ids=["word", "phrase"])
def test_long_words_and_titles_stay_on_the_page(long):
    kit = print_small(long, long, long)
    assert find_faults(kit.pages, find_paper("a4")) == []
    assert long.replace(" ", "") in read_text(kit.pdf).replace(" ", "")


def test_a_character_that_no_font_has_gets_one_warning_and_a_stand_in():
    with pytest.warns(RulelangWarning, match=r"棋 \(U\+68CB\) or ő \(U\+0151\)") as caught:
        kit = print_small(title="棋 Erdős")
    assert len(caught) == 1
    assert "[U+68CB] Erdos" in read_text(kit.pdf)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("a\0b\nc\x1b", "a b c "),
        ("a\u202eb\u200d\ufe0f", "ab"),
        ("c\u0327a\u0303", "çã"),
        ("\ud800", "?"),
        ("a→b", "a->b"),
    ],
)
def test_characters_without_a_shape_are_never_drawn(text, printed):
    assert print_line(text) == printed


@pytest.mark.parametrize("name", ["chess", "shogi", "xiangqi", "quarto"])
def test_the_stand_ins_for_symbols_tell_the_kinds_apart(name):
    rules = rules_of(rulelang.load(name))
    typesetter = Typesetter()
    artist = Artist(rules, rules.words.translate("pt"), typesetter)
    owner = rules.owned_kinds[0][0]
    faces = [artist.draw_piece(owner, kind, is_small=True) for kind in range(len(rules.kinds))]
    signs = ["".join(shape.text for shape in face if isinstance(shape, Label)) for face in faces]
    assert len(set(signs)) == len(signs)
    assert all(sign.isascii() and sign.isalpha() for sign in signs)
    assert typesetter.missing


def test_a_folder_of_fonts_is_searched_past_a_damaged_one(monkeypatch, tmp_path):
    (tmp_path / "a.ttf").write_bytes(b"\0\1\0\0 and nothing more")
    shutil.copy(Path(reportlab.__file__).with_name("fonts") / "VeraIt.ttf", tmp_path / "b.ttf")
    monkeypatch.setenv("RULELANG_FONTS", str(tmp_path))
    monkeypatch.setattr(fonts, "_BUNDLED", tmp_path / "nowhere")
    assert b"Oblique" in fonts.Fonts().find("ñ").face.name
    assert fonts.Fonts().find("棋") is None


def test_the_systems_fonts_give_real_text(monkeypatch):
    monkeypatch.delenv("RULELANG_FONTS")
    title = "Шашки ♚ 😀"
    if not Typesetter().can_print(title):
        pytest.skip("this machine has no font for it")
    assert title in read_text(print_small(title).pdf)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("ab אבג דה cd", "ab הד גבא cd"),
        ("אב 12 (גד).", ".(דג) 12 בא"),
        ("אב cd ef גד", "דג cd ef בא"),
        ("a (b)", "a (b)"),
    ],
)
def test_right_to_left_text_is_put_in_the_order_in_which_it_stands(line, shown):
    assert bidi.reorder(line) == shown


def test_arabic_letters_are_joined():
    beh, alef = "\u0628", "\u0627"  # nothing joins on after an alef
    assert bidi.join_letters(beh + beh + alef + beh) == ["\ufe91", "\ufe92", "\ufe8e", beh]
