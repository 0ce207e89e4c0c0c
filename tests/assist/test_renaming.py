"""Renaming keeps the game the same, or is refused."""

import random
import re
from pathlib import Path

import pytest

import rulelang
from rulelang.assist import Document, RenameError
from rulelang.assist.answers import apply_edits
from tests.assist.marked import BUNDLED, GAME, OTHERS, VARIANT, mark, open_marked


def rename(text, name, **bases):
    document, offset = open_marked(text, **bases)
    edits = document.rename(offset, name)
    return {path.stem: apply_edits(document.text_of(path), each) for path, each in edits.items()}


@pytest.mark.parametrize("name", "lake Man King step worth White fuel tired ride steps pace fast reach".split())  # noqa: SIM905
def test_every_mention_changes(name):
    text = re.sub(rf"\b{name}\b", f"¦{name}", GAME, count=1)
    assert rename(text, "São_象") == {"mine": re.sub(rf"\b{name}\b", "São_象", GAME)}


def test_other_things_of_the_same_name_stay():
    extra = "move hop(worth): go to worth\nlet rank: 1\nlet n: rank(own) + ra¦nk # rank"
    assert rename(GAME + extra, "size")["mine"].endswith("let size: 1\nlet n: rank(own) + size # rank")
    assert rename(mark(GAME, "let ¦worth") + extra.replace("¦", ""), "value")["mine"].count("worth") == 2


def test_an_entry_of_words_that_serves_two_things_is_repeated():
    text = mark(GAME, "move ¦step") + "option step: on, off\nif step = off { turn: pass }"
    renamed = rename(text, "walk")["mine"]
    assert 'about walk "Um passo."; about step "Um passo."' in renamed
    assert renamed.endswith("option step: on, off\nif step = off { turn: pass }")


def test_a_name_changes_in_its_base_and_in_the_open_variants_that_share_it():
    def open_file(name, text):
        return Document(text, Path(name), lambda _: GAME)

    variant = open_file("variant.rules", VARIANT + "replace let lake: usual | a2")
    sibling = open_file("sibling.rules", VARIANT + "let wet: lake")
    stranger = open_file("stranger.rules", GAME)
    others = [sibling, stranger, open_file("base.rules", GAME)]
    edits = variant.rename(variant.text.index("lake"), "pond", others)
    assert {path.stem: len(each) for path, each in edits.items()} == {"variant": 1, "base": 3, "sibling": 1}
    with pytest.raises(RenameError, match=r"declared already, in sibling\.rules"):
        variant.rename(variant.text.index("lake"), "wet", others)


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        (mark(GAME, "let ¦lake"), "home", "declared already"),
        (mark(GAME, "let ¦lake"), "fast", "declared already"),
        (mark(GAME, "let ¦lake"), "then", "reserved"),
        (mark(GAME, "let ¦lake"), "usual", "reserved"),
        (mark(GAME, "let ¦lake"), "dark", "predefined"),
        (mark(GAME, "let ¦lake"), "b7", "site"),
        (mark(GAME, "let ¦lake"), "two words", "one word"),
        (mark(GAME, "let ¦lake"), "", "one word"),
        (mark(GAME, "let ¦lake"), "x # y", "one word"),
        (mark(GAME, "piece ¦King"), "man", "letter case"),
        (mark(GAME, "piece ¦Man"), "game", "words"),
        (mark(GAME, "ride(¦way"), "steps", "another meaning"),
        (GAME + "move hop(fa¦r): go to far in lake", "lake", "another meaning"),
        (GAME + "let ma¦ny(x): 1\nlet n: many(own) + count(own)", "count", "another meaning"),
        (mark(GAME, "let ¦lake") + "let wet: lake ->", "pond", "first mend"),
        (mark(GAME, "take ¦enemy"), "foe", "only a name"),
        ('rulelang 1\ngame "V" extends "felli"\nsetup White: M¦an a1', "Pawn", "bundled game `felli`"),
        ('rulelang 1\ngame "V" extends "felli"\nlet sp¦ot: a1', "step", "declared already, in felli"),
    ],
)
def test_refusals(text, name, reason):
    with pytest.raises(RenameError, match=reason):
        rename(text, name)


def play(text):
    """A few plies, told without any name."""
    chance = random.Random(0)
    state = rulelang.loads(text, engine="interpreter").start()
    told = []
    while len(told) < 4 and (moves := state.legal_moves()):
        by_ends = sorted(moves, key=lambda move: re.findall(r"\b[a-z]\d+|\d+", str(move)))
        told.append(len(by_ends))
        state = state.play(chance.choice(by_ends))
    return told


@pytest.mark.parametrize("games", [2, pytest.param(None, marks=pytest.mark.slow)])
def test_names_of_real_games_can_be_changed_and_changed_back(games):
    chance = random.Random(1)
    texts = [text for path in BUNDLED + OTHERS if "extends" not in (text := path.read_text(encoding="utf-8"))]
    for text in chance.sample(texts, games or len(texts)):
        document = Document(text, Path("mine.rules"))
        names = [each[0] for key, each in document._names.declared.items() if key.space != "reason"]
        for declared in chance.sample(names, 3):
            name = declared.key.name
            (edits,) = document.rename(declared.name_span.start, f"{name}_z").values()
            renamed = apply_edits(text, edits)
            assert play(renamed) == play(text)
            if all(edit.text == f"{name}_z" for edit in edits):
                assert renamed.replace(f"{name}_z", name) == text
