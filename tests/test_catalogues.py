"""Reading catalogues, the tool that updates them, and that the bundled ones are complete."""

import pickle
import re
from collections import defaultdict

import pytest

from rulelang import catalogues
from rulelang.catalogues import ENGLISH, find_catalogue, read_entries
from rulelang.cli.shared import check_language
from rulelang.errors import UsageError
from scripts import update_catalogues
from scripts.update_catalogues import GAME_CONTEXTS, Message, extract_messages, identify

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n"Plural-Forms: {}\\n"\n\n'
FRENCH = """msgid "{player} to move"
msgstr "À {player} de jouer"

msgid "{count} visit"
msgid_plural "{count} visits"
msgstr[0] "{count} visite"
msgstr[1] "{count} visites"
"""


def write_po(entries, charset="UTF-8", plural="nplurals=2; plural=(n > 1);"):
    return HEADER.format(charset, plural) + entries


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULELANG_LOCALE", str(tmp_path))
    return tmp_path


# ---- Reading


@pytest.mark.parametrize(
    ("encoding", "charset", "line_end"),
    [
        ("utf-8", "UTF-8", "\n"),
        ("utf-8-sig", "UTF-8", "\r\n"),
        ("latin-1", "ISO-8859-1", "\r\n"),
        ("latin-1", "UTF-8", "\n"),
        ("utf-16", "UTF-16", "\r\n"),
        ("utf-16-be", "CHARSET", "\n"),
    ],
)
def test_a_new_language_needs_only_a_file_however_it_was_saved(folder, encoding, charset, line_end):
    (folder / "fr.po").write_bytes(write_po(FRENCH, charset).replace("\n", line_end).encode(encoding))
    _ = find_catalogue("fr")
    assert _("{player} to move", player="Noir") == "À Noir de jouer"
    assert [_.ngettext("{count} visit", "{count} visits", count) for count in (0, 2)] == ["0 visite", "2 visites"]
    assert _("Undo") == "Undo"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (write_po('msgid "Undo"\nmsgstr "a"\nrubbish here\n').encode(), "line 8"),
        (write_po('msgid "Undo"\nmsgstr "An"nuler"\n').encode(), "line 7"),
        (write_po('msgid "Undo"\nmsgstr "{move}"\n').encode(), "the translation has {move}"),
        (write_po('msgid "a"\nmsgid_plural "b"\nmsgstr[x] "c"\n').encode(), "line 8"),
        (write_po(FRENCH, plural="nplurals=2; plural=exit();").encode(), "cannot read the catalogue"),
        (write_po(FRENCH, plural="nplurals=2; plural=1/(n-2);").encode(), "cannot read the catalogue"),
        (b"\xde\x12\x04\x95\0\0\0\0\x01\0\0\0", "not"),
    ],
)
def test_a_damaged_catalogue_is_named_and_spares_the_others(folder, content, cause):
    (folder / "fr.po").write_bytes(content)
    with pytest.raises(UsageError, match=re.escape(cause)) as caught:
        find_catalogue("fr")
    assert "fr.po" in str(caught.value)
    assert not find_catalogue("de").messages


def test_what_is_unfinished_stays_in_english(folder):
    entries = '#, fuzzy\nmsgid "Undo"\nmsgstr "Non"\n\nmsgid "Redo"\nmsgstr ""\n\n#~ msgid "Hint"\n#~ msgstr "Aide"\n'
    (folder / "fr.po").write_text(write_po(entries))
    (folder / "fr_CA.po").write_text("")
    assert list(map(find_catalogue("fr-ca"), ["Undo", "Redo", "Hint"])) == ["Undo", "Redo", "Hint"]


def test_a_region_falls_back_to_its_language(folder):
    (folder / "pt_BR.po").write_text(write_po('msgid "Undo"\nmsgstr "Voltar"\n'))
    assert list(map(find_catalogue("pt-br"), ["Undo", "Redo"])) == ["Voltar", "Refazer"]
    assert find_catalogue("pt")("Undo") == "Desfazer"
    assert not find_catalogue("ptx").messages


def test_a_folder_corrects_a_bundled_catalogue(folder):
    (folder / "es.po").write_text(write_po('msgid "Undo"\nmsgstr "Atrás"\n'), encoding="utf-8")
    assert list(map(find_catalogue("es"), ["Undo", "Redo"])) == ["Atrás", "Rehacer"]


def test_fields_are_filled_in_as_plain_text():
    assert ENGLISH("{first} or {last}", first="{last}", last="\\1 {0!r}") == "{last} or \\1 {0!r}"


def test_numbers_and_lists_take_the_form_of_the_language():
    _ = pickle.loads(pickle.dumps(find_catalogue("pt")))
    assert (_.write_number("1,250.5%"), ENGLISH.write_number("1,250.5%")) == ("1.250,5%", "1,250.5%")
    assert _.ngettext("{count} visit", "{count} visits", 1200) == "1.200 visitas"
    assert (_.join_all("abc"), _.join_any("ab"), _.join_all("a"), _.join_all("")) == ("a, b e c", "a ou b", "a", "")


def test_a_language_without_a_catalogue_gets_a_warning_that_says_how_to_add_one(capsys):
    for language in None, "en-GB", "pt_BR":
        check_language(language)
    assert capsys.readouterr().err == ""
    check_language("fr")
    warning = " ".join(capsys.readouterr().err.split())
    assert "no catalogue for `fr`" in warning and "fr.po" in warning and "RULELANG_LOCALE" in warning
    with pytest.raises(UsageError, match="not a language tag"):
        check_language("French")


# ---- Updating


def test_messages_are_found_in_python_javascript_and_html(tmp_path):
    (tmp_path / "a.py").write_text('_("a {x}", x=str(_("b")))\nw.pgettext("c", "d")\n_.ngettext("e", "f", 1)\n_(x)')
    (tmp_path / "a.js").write_text('_("g {x}", { x: _("h") }); `${_("i")}!`; _(x);')
    (tmp_path / "a.html").write_text('<p title="_{j}">_{k l}</p> not_{this}')
    plain = [Message(text) for text in ("a {x}", "b", "g {x}", "h", "i", "j", "k l")]
    assert set(extract_messages(tmp_path)) == {*plain, Message("d", "c"), Message("e", plural="f")}


def test_an_update_adds_what_is_new_and_loses_no_translation(folder):
    others = '\nmsgid "Gone"\nmsgstr "Parti"\n\nmsgctxt "name"\nmsgid "White"\nmsgstr "Blancs"\n'
    (folder / "fr.po").write_text(write_po(FRENCH + others), encoding="latin-1")
    visits = Message("{count} visit", plural="{count} visits")
    messages = {Message("{player} to move"): [], visits: [], Message("New"): []}
    assert list(update_catalogues.update_catalogues(messages, folder)) == ["fr: 2 of 3 messages are translated"]
    assert [entry.msgid for entry in read_entries(folder / "fr.po").untranslated_entries()] == ["New"]
    assert [entry.msgstr for entry in read_entries(folder / "fr.po").obsolete_entries()] == ["Parti"]

    list(update_catalogues.update_catalogues({**messages, Message("Gone"): []}, folder))
    _ = find_catalogue("fr")
    assert (_("Gone"), _.pgettext("name", "White"), _("{player} to move", player="X")[0]) == ("Parti", "Blancs", "À")

    update_catalogues.write_template({Message("New"): ["a.py"]}, folder)
    template = [(entry.msgid, entry.msgstr, entry.occurrences) for entry in read_entries(folder / "rulelang.pot")]
    assert template == [("White", "", []), ("New", "", [("a.py", "")])]


# ---- The bundled catalogues


@pytest.fixture(scope="module")
def messages():
    return set(extract_messages())


@pytest.fixture(scope="module", params=["es", "pt"])
def entries(request):
    return [entry for entry in read_entries(catalogues.TEMPLATE.with_name(f"{request.param}.po")) if not entry.obsolete]


def list_forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def find_fields(text):
    return set(re.findall(r"\{\w+\}", text))


def test_every_message_is_translated(messages, entries):
    assert messages - {identify(entry) for entry in entries if entry.translated()} == set()


def test_no_translation_is_left_over(messages, entries):
    assert {identify(entry) for entry in entries if entry.msgctxt not in GAME_CONTEXTS} - messages == set()


def test_a_translation_has_the_fields_of_its_message(entries):
    """A form for one thing need not give the number."""
    unlike = []
    for entry in entries:
        *firsts, last = map(find_fields, list_forms(entry))
        wanted = find_fields(entry.msgid_plural or entry.msgid)
        if last != wanted or any(not wanted - {"{count}"} <= first <= wanted for first in firsts):
            unlike.append(entry.msgid)
    assert unlike == []


def test_a_message_has_one_translation(entries):
    translations = defaultdict(set)
    for entry in entries:
        translations[entry.msgctxt, entry.msgid].add(tuple(list_forms(entry)))
    assert {message: forms for message, forms in translations.items() if len(forms) > 1} == {}


def test_the_template_has_every_message(messages):
    listed = {identify(entry) for entry in read_entries(catalogues.TEMPLATE) if entry.msgctxt not in GAME_CONTEXTS}
    assert listed == messages
