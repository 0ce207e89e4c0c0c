"""Writes a hover's blocks for a client, so that a user's text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from lsprotocol import types

from rulelang.assist import Block

# Some editors show the backslashes, so a sign is escaped only where Markdown or its autolinks could act on it.
_ACTIVE = re.compile(
    r"""
      [\\`*\[\]<>&~|$@]
    | (?<![^\W_])_ | _(?![^\W_])
    | ^[-+\#=] | (?<=[0-9])[.)](?!\S)
    | :(?=\S) | (?<=[wW]{3})\.
    """,
    re.VERBOSE,
)


def write_markup(blocks: Iterable[Block], formats: Sequence[types.MarkupKind] | None) -> types.MarkupContent:
    """`formats` are those that the client can show."""
    if types.MarkupKind.Markdown in (formats or ()):
        return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(map(_write_markdown, blocks)))
    return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(block.text for block in blocks))


def _write_markdown(block: Block) -> str:
    if block.sort == "manual":
        return block.text
    if block.sort == "text":
        return _ACTIVE.sub(r"\\\g<0>", " ".join(block.text.split()))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
    return f"{fence}{'rulelang' if block.sort == 'code' else 'text'}\n{block.text}\n{fence}"
