"""Diagnostics as an editor gets them, and fixes that mend the text."""

import random
import unicodedata

import pytest

from rulelang.assist import Abandoned, Document, abandon_when
from rulelang.assist.answers import apply_edits
from rulelang.game.checking import check_text
from rulelang.syntax.scanner import scan
from tests.assist.marked import BUNDLED, GAME, HEAD, OTHERS, VARIANT, open_text


def list_mended(text, depth="load", **bases):
    problems = open_text(text, **bases).diagnose(depth)
    return [apply_edits(text, fix.edits) for problem in problems for fix in problem.fixes]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("not in lake", "not in lakke"),
        ("piece King", "peice King"),
        ("players", "plyers"),
        ("take enemy", "tke enemy"),
        ("like Man", "like Mann"),
        ("ride(any", "rid(any"),
        ("mover.worth", "mover.wort"),
        ("mover.worth", "moves.worth"),
        ("if pace", "if pase"),
        ("= fast", "= fats"),
        ("slow, fast", "slow, fats"),
        ("for Black", "for White"),
        ("set tired", "set tierd"),
        ("let lake", "let lakr"),
        ("{ move step: usual", "{ move stepp: usual"),
        ('"skyblue"', '"skyblu"'),
        ('"skyblue"', "“SkyBlu”"),
        ("colour lake", "colur lake"),
        ("{ Man ", "{ Mann "),
        ("about step", "abuot step"),
        ('"crossed" "a', '"crosed" "a'),
        ("reach) }", "reach }"),
        ("lake\n}", "lake"),
        ("reach) }", "reach)"),
    ],
)
def test_a_fix_undoes_a_slip(right, wrong):
    assert right in GAME
    assert GAME in list_mended(GAME.replace(right, wrong, 1))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("let lake: a2", "replace let lake: a2"),
        ("replace let lakke: a2", "replace let lake: a2"),
        ("let lakke: a2", "replace let lake: a2"),
        ("piece Man { move stepp: usual }", "piece Man { replace move step: usual }"),
        ("option pace: slow, fast", "replace option pace: slow, fast"),
        ("replace option pase: slow, fast", "replace option pace: slow, fast"),
        ('replace win "crosed" when no enemy', 'replace win "crossed" when no enemy'),
        ('drop "blockd"', 'drop "blocked"'),
        ("drop blocked", 'drop "blocked"'),
        ("drop King.stepp", "drop King.step"),
        ('drop "King"\nsetup White: Man a1', "drop King\nsetup White: Man a1"),
        ("drop option pase", "drop option pace"),
        ("players Red facing nort, Blue facing south", "players Red facing north, Blue facing south"),
        ("board { usual; arc: c1 eest to a1 east }", "board { usual; arc: c1 east to a1 east }"),
        ("board { usual; line mirored: a1 b1 }", "board { usual; line mirrored: a1 b1 }"),
        ("look { cels }", "look { cells }"),
    ],
)
def test_a_fix_mends_a_variant(wrong, right):
    assert VARIANT + right in list_mended(VARIANT + wrong, base=GAME)
    assert open_text(VARIANT + right, base=GAME).diagnose("load") == ()


@pytest.mark.parametrize(
    ("wrong", "right"), [("feli", "felli"), ("sub/bas.rules", "sub/base.rules"), ("sub/bsae.rules", "sub/base.rules")]
)
def test_a_fix_finds_the_base(tmp_path, wrong, right):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/base.rules").write_text(GAME, encoding="utf-8")
    text = VARIANT.replace("base.rules", wrong)
    (problem,) = Document(text, tmp_path / "mine.rules").diagnose("load")
    assert [apply_edits(text, fix.edits) for fix in problem.fixes] == [VARIANT.replace("base.rules", right)]


def test_a_guess_that_would_break_the_game_is_no_fix():
    (problem,) = open_text(GAME + "let lakes: a2").diagnose("load")
    assert problem.help == "did you mean `lake`?"
    assert problem.fixes == ()


def test_the_line_that_a_lint_offers_is_a_fix_that_keeps_comments():
    text = GAME.replace("turn: step then", "turn: (try step # gladly\n else pass) then").replace("\n", "\r\n")
    mended = list_mended(text, "lint")
    assert text.replace("try step #", "step #") in mended


def test_the_diagnostics_are_those_of_check():
    text = HEAD + 'piece Man\npiece Idle\nsetup White: Man a1\nturn: (north -> empty) by own\nwin "at once" when own'
    found = [(problem.code, problem.message) for problem in open_text(text).diagnostics]
    assert found == [(diagnostic.code, diagnostic.message) for diagnostic in check_text(text)]
    assert {"unused-name", "over-at-start"} <= {code for code, _ in found}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_are_those_of_the_editor(line_end, form):
    def save(text):
        return "\ufeff" + unicodedata.normalize(form, text.replace("lake", "lagoão")).replace("\n", line_end)

    right = GAME.replace("look {", 'look { symbol Man "😀é한";')
    text = save(right.replace("colour lake", "colour lakes"))
    (problem,) = open_text(text).diagnose("load")
    assert text[problem.start : problem.end] == unicodedata.normalize(form, "lagoãos")
    assert unicodedata.normalize(form, apply_edits(text, problem.fixes[0].edits)) == save(right)


def test_an_error_in_a_base_is_shown_on_extends_with_its_place():
    base = GAME.replace("not in lake", "not in lakke").replace("\n", "\r\n")
    document = open_text(VARIANT, base=base)
    (problem,) = document.diagnose("load")
    assert VARIANT[problem.start : problem.end] == '"base.rules"'
    assert problem.message == "in base.rules, line 16: `lakke` is not declared"
    place = problem.notes[0].place
    assert document.text_of(place.path)[place.start : place.end] == "lakke"
    assert problem.fixes == ()


def test_abandoned_work_can_be_asked_for_again():
    document = open_text(GAME + "# abandoned")
    with abandon_when(lambda: True), pytest.raises(Abandoned):
        document.diagnose("load")
    assert document.diagnose("load") == ()


@pytest.mark.parametrize("trials", [25, pytest.param(1500, marks=pytest.mark.slow)])
def test_each_offer_after_a_random_slip_is_a_fix(trials):
    chance = random.Random(trials)
    offers = 0
    for _ in range(trials):
        path = chance.choice(BUNDLED + OTHERS)
        text = path.read_text(encoding="utf-8")
        word = chance.choice([lexeme for lexeme in scan(text) if lexeme.sort == "WORD" and len(lexeme.text) > 3])
        at = chance.randrange(word.start, word.end)
        slipped = text[:at] + chance.choice("qzj") + text[at + 1 :]
        for problem in Document(slipped, path).diagnose("load"):
            if problem.severity == "error" and "did you mean" in problem.help and not problem.message.startswith("in "):
                assert problem.fixes, problem
            if problem.start == word.start and f"did you mean `{word.text}`" in problem.help:
                offers += 1
                assert text in [apply_edits(slipped, fix.edits) for fix in problem.fixes], problem
    assert offers > trials * 0.7
