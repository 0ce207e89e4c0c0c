"""Hover's meanings are read from the manual, and none is missing."""

import tomllib
from pathlib import Path

from rulelang.assist import manual
from rulelang.check.typecheck import look, notation, predefined
from rulelang.syntax.grammar import grammar

ROOT = Path(__file__).parents[2]


def test_every_keyword_and_predefined_name_has_a_passage_that_names_it():
    words = {*grammar().keywords, *predefined.NAMES, *look.STYLE_WORDS, "colour", "color", "symbol", "about"}
    assert [word for word in sorted(words) if not any(word in block.text for block in manual.explain(word))] == []


def test_every_entry_and_style_of_a_notation_has_a_passage():
    for word in *notation.ENTRIES, *notation.ENTRIES["style"].words:
        assert manual.summarise(word, "notation").startswith(f"`{word}")


def test_every_pointer_finds_one_passage():
    sentences = [sentence for paragraph in manual._read_paragraphs() for sentence in paragraph]
    pointers = {pointer for each in manual.read_pointers().values() for pointer in each}
    counts = {pointer: sum(each.startswith(pointer.rstrip(" +")) for each in sentences) for pointer in pointers}
    assert {pointer: count for pointer, count in counts.items() if count != 1} == {}


def test_a_passage_is_in_the_manuals_own_words():
    assert manual.summarise("stuck") == (
        "`stuck` holds if it is this player's turn and they have no move. Only endings and claims may use it."
    )
    assert manual.summarise("count") == "`count(own)`: How many sites the set has."


def test_the_wheel_has_the_manual_where_it_is_looked_for():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]
    included = build["targets"]["wheel"]["force-include"]
    assert Path(included["docs/language.md"]) == Path(included["games"]).parent / "docs/language.md"
