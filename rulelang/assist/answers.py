"""What a `Document` answers, as plain data.

An offset counts code points in the text as the editor has it, with its line ends, its byte-order mark
and its accents untouched. Any string may hold a user's text, so show each as text and none as markup.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from rulelang.errors import UsageError

# How far a check goes: as far as loading the game; each `if` block and the lints too; or trial games as well.
Depth: TypeAlias = Literal["load", "lint", "play"]


class RenameError(UsageError):
    """A name cannot be renamed so. The message says why."""


@dataclass(frozen=True)
class Place:
    """A stretch of the document or of a base. `Document.text_of(path)` is the text that the offsets index."""

    path: Path
    start: int
    end: int


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Fix:
    """Edits of the document that are made together. They do not overlap, and all index the text before any."""

    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Note:
    message: str
    place: Place


@dataclass(frozen=True)
class Problem:
    """An error or a warning. One that lies in a base is shown on a line of the document, with a note for its place."""

    severity: Literal["error", "warning"]
    start: int
    end: int
    message: str
    help: str = ""
    code: str | None = None
    notes: tuple[Note, ...] = ()
    fixes: tuple[Fix, ...] = ()


@dataclass(frozen=True)
class Completion:
    """`sort` is a symbol's, such as `let` or `piece`; or keyword, predefined, function, local, value, site or game."""

    text: str
    sort: str
    detail: str = ""  # a few words, such as its type
    meaning: str = ""  # from the manual or its comment


@dataclass(frozen=True)
class Completions:
    """Any one of the items, the likeliest first, may replace the stretch. The editor narrows them by what is typed."""

    start: int
    end: int
    items: tuple[Completion, ...] = ()


@dataclass(frozen=True)
class Block:
    """A paragraph of a hover.

    `code` is rule text, and `board` a drawing for a fixed-width font. `text` is plain. `manual` is the
    manual's prose, in which backticks enclose code, and which never holds a user's text.
    """

    sort: Literal["code", "board", "text", "manual"]
    text: str


@dataclass(frozen=True)
class Hover:
    start: int
    end: int
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Focus:
    """The region or the named move that the cursor is on."""

    sort: Literal["region", "move"]
    name: str  # for a region without a name, its text
    start: int
    end: int
    sites: Mapping[str, tuple[str, ...]]  # a region's sites in each player's view, under the default options
    piece: str | None = None  # the piece whose version of the move is meant, if only one is


@dataclass(frozen=True)
class Heading:
    """An entry of the outline. `sort` is the keyword of its declaration."""

    name: str
    sort: str
    start: int
    end: int
    name_start: int
    name_end: int
    children: tuple[Heading, ...] = ()


@dataclass(frozen=True)
class Signature:
    """The call that the cursor is in. `active` is None past the last parameter."""

    name: str
    parameters: tuple[str, ...]
    active: int | None
    blocks: tuple[Block, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts = []
    at = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join([*parts, text[at:]])
