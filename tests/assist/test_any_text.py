"""Every question gets an answer, whatever the text."""

import random
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang.assist import Document, RenameError
from rulelang.syntax.offsets import OffsetMap
from rulelang.syntax.scanner import scan
from rulelang.text import clean
from tests.assist.marked import BUNDLED, GAME, HEAD, OTHERS


def ask_everything(text, path, offset, depth="lint"):
    document = Document(text, path)
    problems = document.diagnose(depth)
    stretches = [
        *problems,
        *(edit for problem in problems for fix in problem.fixes for edit in fix.edits),
        *document.outline,
        document.complete(offset),
        document.hover(offset),
        document.sites_at(offset),
    ]
    assert all(0 <= each.start <= each.end <= len(text) for each in stretches if each)
    for place in (*document.definition(offset), *document.references(offset)):
        assert 0 <= place.start <= place.end <= len(document.text_of(place.path))
    document.signature(offset)
    with suppress(RenameError):
        document.renamable(offset)


def test_a_sample_of_prefixes():
    chance = random.Random(0)
    for path in BUNDLED + OTHERS[::6]:
        text = path.read_text(encoding="utf-8")
        end = chance.randrange(len(text))
        ask_everything(text[:end], path, end)


@pytest.mark.slow
@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_every_prefix(path):
    """The lints and the trial games are run on the prefixes that end a line of rules."""
    text = path.read_text(encoding="utf-8")
    line_ends = {word.end for word, following in pairwise(scan(text)) if following.starts_line} | {len(text)}
    for end in range(len(text) + 1):
        ask_everything(text[:end], path, end, "play" if end in line_ends else "load")


@pytest.mark.parametrize("trials", [40, pytest.param(6000, marks=pytest.mark.slow)])
def test_half_written_lines_within_a_file(trials):
    chance = random.Random(trials)
    for _ in range(trials):
        path = chance.choice(BUNDLED + OTHERS)
        text = path.read_text(encoding="utf-8")
        word, other = chance.choices(scan(text), k=2)
        end = chance.choice([word.start, word.end, text.find("\n", word.end)])
        typed = chance.choice(["", "", other.text + " "])
        ask_everything(text[: word.start] + typed + text[end:], path, word.start + len(typed), "load")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff",
        "\0\x1a\ud800\r",
        "x" * 300_000,
        HEAD + "turn: " + "(" * 3000,
        HEAD + "let a: " + "(" * 1500 + "own" + ")" * 1500 + "\nlet b: a",
        HEAD + "turn: " + "choose x in any: " * 400 + "x",
        HEAD + "let a: b\nlet b: a\npiece P like Q\npiece Q like P { let c: a",
        GAME + "let e" + "\u0301" * 5000,
        GAME.replace("3 x 3", "size x 3") + "let size: count(lake",
        'rulelang 1\ngame "V" extends "\0/\ud800',
        'rulelang 1\ngame "V" extends "mine.rules"\nlet a: b',
    ],
    ids=lambda text: ascii(text[-12:]),
)
def test_odd_texts(text):
    for offset in (0, len(text)):
        ask_everything(text, Path("mine.rules"), offset)


@settings(max_examples=150)
@given(st.text("ae \n\r\u0301\u0323é😀\ufeff\u2028\x85\x1a\u1112\u1161\u11ab\u0958", max_size=12))
def test_offsets_map_both_ways(text):
    offsets = OffsetMap(text)
    cleaned = clean(text)
    assert offsets.to_clean(len(text)) == len(cleaned)
    for at, letter in enumerate(cleaned):
        if letter in " 😀\n":
            saved = offsets.to_saved(at)
            assert clean(text[saved:])[0] == letter
            assert offsets.to_clean(saved) == at
