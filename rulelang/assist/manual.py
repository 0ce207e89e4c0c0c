"""The meaning of each of the language's words, read from the manual itself.

`manual.toml` holds no meanings. It points at the passages of `docs/language.md`, which the wheel has too.
"""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path

from rulelang.assist.answers import Block
from rulelang.check.resolve.amendments import games_folder

_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\[([^]]*)\]\([^)]*\)")
_CODE = re.compile(r"(`[^`]*`)")
_SENTENCE_END = re.compile(r"(?<=[^.]\.) (?=[A-Z`])")
_LEADS = ("The sites", "The directions")  # the rows of a table with such a heading complete it


def explain(word: str, context: str = "") -> tuple[Block, ...]:
    """The passages on a word. `context` is the first keyword of what it is part of, where that matters."""
    pointers = read_pointers()
    found = (find_passage(pointer) for pointer in pointers.get(f"{context} {word}") or pointers.get(word, []))
    return tuple(Block("manual", passage) for passage in found if passage)


def summarise(word: str, context: str = "") -> str:
    return next((block.text for block in explain(word, context)), "")


@cache
def read_pointers() -> dict[str, list[str]]:
    table = tomllib.loads(Path(__file__).with_name("manual.toml").read_text(encoding="utf-8"))
    return {word: pointers for words, pointers in table.items() for word in words.split(", ")}


@cache
def find_passage(pointer: str) -> str | None:
    """The row of a table or the sentence that starts so. Each ` +` at the pointer's end adds a sentence."""
    start = pointer.rstrip(" +")
    for paragraph in _read_paragraphs():
        for at, sentence in enumerate(paragraph):
            if sentence.startswith(start):
                return " ".join(paragraph[at : at + 1 + pointer[len(start) :].count("+")])
    return None


@cache
def _read_paragraphs() -> list[list[str]]:
    """The sentences of each paragraph or item of a list. A row of a table counts as one sentence."""
    text = (games_folder().parent / "docs" / "language.md").read_text(encoding="utf-8")
    paragraphs = []
    for paragraph in re.split(r"\n\n+|\n(?=- |\d\. )", _FENCED.sub("", text)):
        lines = _strip_markup(paragraph.strip()).splitlines()
        if paragraph.lstrip().startswith("|"):
            heading = _split_row(lines[0])[-1]
            lead = f"{heading} " if heading in _LEADS else ""
            paragraphs += [[f"{row[0]}: {lead}{row[-1]}"] for row in map(_split_row, lines[2:])]
        else:
            paragraphs.append(_SENTENCE_END.split(" ".join(line.strip() for line in lines).removeprefix("- ")))
    return paragraphs


def _split_row(line: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]


def _strip_markup(text: str) -> str:
    """Only the backticks stay."""
    parts = _CODE.split(_LINK.sub(r"\1", text))
    parts[::2] = (part.replace("*", "") for part in parts[::2])
    return "".join(parts)
