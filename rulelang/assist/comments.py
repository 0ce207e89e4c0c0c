"""Finds the comment that belongs to a declaration."""

from __future__ import annotations

import re

from rulelang.errors import Span

_REACH = 2000  # characters before and after a declaration
_TRAILING = re.compile(r"[ \t;]*#([^\n]*)")
_RULED = re.compile(r"[-=]{3}")  # such a line heads a whole part of the file


def find_comment(declaration: Span) -> str:
    """The lines of comment straight above the declaration, and any at the end of its last line."""
    text = declaration.source.text
    *above, indent = text[max(declaration.start - _REACH, 0) : declaration.start].split("\n")
    lines: list[str] = []
    while above and not indent.strip() and (line := above.pop().strip()).startswith("#"):
        words = line.lstrip("#").strip()
        if _RULED.match(words):
            break
        lines.insert(0, words)
    if trailing := _TRAILING.match(text, declaration.end, declaration.end + _REACH):
        lines.append(trailing[1].strip())
    return " ".join(filter(None, lines))
