"""Tells which format a file is in."""

from __future__ import annotations

import re
from pathlib import PurePath

FORMATS = "pgn", "pdn", "sgf", "txt"  # each is also the suffix of its files
HEAD = 1 << 15  # characters that are looked at

_PREAMBLE = re.compile(r"(?:[\s\ufeff]++|[#%;][^\n]*+)*+")
_RECORD = re.compile(r"""(?:^|[{,])[ \t]*["']?record["']?[ \t]*:""", re.MULTILINE)
_TAG = re.compile(r'\[\s*\w+\s*"')
_TREE = re.compile(r"\(\s*;\s*[A-Za-z;)]")
_MOVES = re.compile(r"\d+\s?\.|[A-Za-z]\d[^\s:]*(?:\s|$)|[a-z]\d:[a-z]\d|\d+[-x]\d")
_LINE_OF_GAME = re.compile(r'^[ \t]*(?:\[\w+ "|\(;|1\.\s*\S*\d|(?:[A-Za-z]\d ?){4})', re.MULTILINE)
_LINE_OF_YAML = re.compile(r"""^[ \t]*["']?(?:game|moves|scenarios)["']?[ \t]*:""", re.MULTILINE)


def find_suffix(name: str) -> str | None:
    """The format that a file's name gives."""
    suffix = PurePath(name).suffix[1:].lower()
    return suffix if suffix in FORMATS else None


def find_format(name: str, head: str) -> str | None:
    """The format of a file that starts with this text. A record has none, whatever its name."""
    preamble = _PREAMBLE.match(head)
    start = preamble.end() if preamble else 0
    suffix = find_suffix(name.lower().removesuffix(".gz").removesuffix(".bz2").removesuffix(".xz"))
    if _TREE.match(head, start):
        return "sgf"
    if _TAG.match(head, start):
        return _choose_tagged(suffix, head)
    if _MOVES.match(head, start):
        return suffix if suffix in ("pgn", "pdn") else "txt"
    if _RECORD.search(head) or _LINE_OF_YAML.search(head) or (head[start:] == "" and head.lstrip().startswith("#")):
        return None
    if suffix in ("pgn", "pdn", "sgf"):
        return suffix
    if name.lower().endswith((".yaml", ".yml")) or not (line := _LINE_OF_GAME.search(head)):
        return None
    return "sgf" if line[0].endswith("(;") else _choose_tagged(suffix, head) if line[0].endswith('"') else "txt"


def _choose_tagged(suffix: str | None, head: str) -> str:
    if suffix and suffix != "sgf":
        return suffix
    return "pdn" if "[GameType " in head else "pgn"
