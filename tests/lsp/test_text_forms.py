"""Columns in each encoding, and Markdown in which a user's text stays text."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lsprotocol import types
from markdown_it import MarkdownIt

from rulelang.assist import Block
from rulelang.lsp.markup import write_markup
from rulelang.lsp.positions import Lines


@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 1), ("utf-16", 2), ("utf-32", 4)])
@given(st.text("a é\u0301象😀\r\n\f\u2028", max_size=10))
def test_columns_count_the_units_of_the_encoding(encoding, width, text):
    lines = Lines(text, encoding)
    codec = encoding if width == 1 else f"{encoding}-le"
    for offset in range(len(text) + 1):
        if offset == 0 or text[offset - 1 : offset + 1] != "\r\n":
            *above, before = re.split("\r\n?|\n", text[:offset])
            position = types.Position(len(above), len(before.encode(codec)) // width)
            assert lines.to_position(offset) == position
            assert lines.to_offset(position) == offset


def test_a_position_outside_the_text_is_brought_within():
    lines = Lines("a😀\r\nb", "utf-16")
    assert [lines.to_offset(types.Position(*at)) for at in [(0, 2), (0, 99), (7, 0)]] == [1, 2, 5]


def read_markdown(block):
    return (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(write_markup([block], [types.MarkupKind.Markdown]).value)
    )


@given(st.text("a1 \n`*_[]()<>!#-+=.:|~&;\\", min_size=1, max_size=12).filter(str.strip))
@example("![x](picture.png) <b>bold</b> [run](command:quit) &amp; 1. __a__")
@example("1.")
@example("```\n# heading")
def test_a_users_text_stays_text(text):
    opening, inline, _ = read_markdown(Block("text", text))
    assert opening.type == "paragraph_open"
    assert [(part.type, part.content) for part in inline.children] == [("text", " ".join(text.split()))]
    (fence,) = read_markdown(Block("code", text))
    assert fence.content == text + "\n"
