"""Completion offers what may stand at the cursor, and leaves out what may not."""

import random
from itertools import pairwise

import pytest

from rulelang.assist import Document
from rulelang.assist.vocabulary import FUNCTIONS
from rulelang.check.typecheck import predefined
from rulelang.syntax.scanner import scan
from tests.assist.marked import BUNDLED, GAME, OTHERS, VARIANT, open_marked, open_text


def complete(text, **bases):
    document, offset = open_marked(text, **bases)
    return [item.text for item in document.complete(offset).items]


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("¦", "piece let win replace", "grid lake own a1 kept"),
        ("pie¦", "piece", "lake"),
        ("piece Cat {\n  ¦", "move let rule kept", "piece win own"),
        ("piece Cat like ¦", "Man King", "White lake"),
        ("piece Cat like Man { move hop: ¦", "forward ways step place try ride", "fuel lake own a1 piece stuck"),
        ("piece Cat like Man { move hop: any -> empty{¦", "worth fuel reach count", "lake own forward step"),
        ("let n: 1 + ¦", "fuel reach count it", "worth lake pace forward"),
        ("move hop: any -> ¦", "empty lake take left a1", "fuel step place pass"),
        ("move hop: any -> take ¦", "enemy lake top", "forward ways fuel step"),
        ("move hop: any -> take enemy ¦", "King then in", "lake fuel piece"),
        ("move hop: forward ¦", "diagonal orthogonal", "King north"),
        ("move hop: set ¦", "fuel tired", "lake Man"),
        ("move hop: set fuel to ¦", "fuel count", "lake"),
        ("move hop: set tired to ¦", "mover lake", "fuel"),
        ("move hop: place ¦", "Man King", "White lake"),
        ("move hop(far): choose way in any: ¦", "way far", "steps"),
        ("move hop: (choose way in any: step) | ¦", "step", "way"),
        ("let few: ways except ¦", "north ways", "lake own"),
        ('draw "x" when ¦', "stuck no lake count fuel", "place piece"),
        ('draw "x" when since(¦', "step Man", "lake own"),
        ('draw "x" when since(Man.¦', "step", "lake"),
        ('draw "x" when mover.¦', "worth", "step lake"),
        ('draw "x" for ¦', "White Black", "Man"),
        ("setup ¦", "White neutral", "Man"),
        ("if ¦", "pace reach", "lake"),
        ("if pace = ¦", "slow fast", "reach lake"),
        ("if pace = slow { board { line a1 ¦", "b2", "lake own"),
        ("look { ¦", "cells colour symbol", "lake"),
        ("look { colour ¦", "White lake", "Man ways fuel"),
        ('look { colour lake "sk¦', "skyblue none", "lake"),
        ("notation { ¦", "style letters tag", "lake own"),
        ("notation { style: ¦", "san pdn none", "lake Man"),
        ('notation { letters: Man "M", ¦', "Man King", "lake White san"),
        ("notation { white: ¦", "White Black", "Man"),
        ("words es { about ¦", "game Man step fast pace", "own"),
        ('drop "¦"', "crossed", "lake"),
        ("let broken: ) ->\n¦", "piece let", "own"),
    ],
)
def test_what_may_stand_there(typed, offered, left_out):
    words = complete(GAME + typed)
    assert set(offered.split()) <= set(words)
    assert set(left_out.split()).isdisjoint(words)


@pytest.mark.parametrize("typed", ["# a com¦", "let ¦", "piece Cat { move hop(¦", 'win "a ¦', "counter n: 1¦"])
def test_nothing_is_offered_where_the_words_are_the_writers(typed):
    assert complete(GAME + typed) == []


def test_the_likeliest_type_comes_first():
    words = complete(GAME + 'draw "x" when ¦')
    assert words.index("stuck") < words.index("lake") < words.index("fuel") < words.index("forward")


def test_inherited_names_are_offered_even_while_the_variant_is_too_broken_to_check():
    assert {"lake", "home"} <= set(complete(VARIANT + "setup White: Man ¦", base=GAME))
    assert complete(VARIANT + "replace let ¦", base=GAME) == ["lake", "home", "ways", "ride"]
    assert complete(VARIANT + "players Red, Blue\nsetup ¦", base=GAME) == ["Red", "Blue", "neutral"]
    assert complete(VARIANT + "drop King\nsetup White: ¦", base=GAME) == ["Man", "usual"]


def test_games_and_files_follow_extends(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("near.rules", "notes.txt", "mine.rules", "sub/far.rules"):
        (tmp_path / name).touch()
    text = 'rulelang 1\ngame "Mine" extends "'
    found = Document(text + 'fe"', tmp_path / "mine.rules").complete(len(text) + 1)
    assert (found.start, found.end) == (len(text), len(text) + 2)
    assert [item.text for item in found.items] == [*(path.stem for path in BUNDLED), "near.rules", "sub/"]
    deeper = Document(text + "sub/", tmp_path / "mine.rules").complete(len(text) + 4)
    assert [item.text for item in deeper.items] == ["sub/far.rules"]


def test_an_item_replaces_the_whole_word_and_has_its_comment():
    document, offset = open_marked(GAME + "let wet: own in la¦xe")
    found = document.complete(offset)
    assert document.text[found.start : found.end] == "laxe"
    lake = next(item for item in found.items if item.text == "lake")
    assert (lake.detail, lake.meaning) == ("a set of sites", "Nobody may stand here.")


def test_the_predefined_functions_have_the_types_that_the_checker_gives():
    assert FUNCTIONS.keys() == predefined.FUNCTIONS.keys()
    names = {"hand": "fuel", "Pawn": "Man", "round": "any", "holes": "own"}
    for name, function in FUNCTIONS.items():
        known = predefined.FUNCTIONS[name]
        assert len(function.parameters) == (2 if function.repeats else known.arguments[-1])
        example = known.example
        for old, new in names.items():
            example = example.replace(old, new)
        text = f"{GAME}setup Black: 1 Man in reserve\nlet tried: {example}\nlet other: ".replace(
            "setup Black: Man home", ""
        )
        item = next(item for item in open_text(text).complete(len(text)).items if item.text == "tried")
        assert item.detail != "let"
        assert function.result is None or item.detail == function.result.value


@pytest.mark.parametrize("share", [0.003, pytest.param(1, marks=pytest.mark.slow)])
def test_the_word_that_stands_in_a_real_game_is_offered_there(share):
    chance = random.Random(0)
    missed = []
    for path in BUNDLED + OTHERS:
        text = path.read_text(encoding="utf-8")
        document = Document(text, path)
        for before, word in pairwise(scan(text)):
            if word.sort not in ("WORD", "SITE") or chance.random() > share:
                continue
            declared = {each.name_span.start for versions in document._names.declared.values() for each in versions}
            is_new = word.start in declared or before.text in ("words", "grid") or word.text == "x"
            if not is_new and word.text not in [item.text for item in document.complete(word.start).items]:
                missed.append(f"{path.name}: {text[: word.end][-40:]!r}")
    assert missed == []
