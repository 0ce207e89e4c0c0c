"""The text of a new rule file, and the first lines of one that extends a game."""

from __future__ import annotations

import os
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from rulelang.errors import UsageError
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.records import starter
from rulelang.records.documents.fields import name_of
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse_together
from rulelang.text import clean, find_spelling


def name_as_base(game: Game, folder: str | os.PathLike[str] | None) -> str:
    """What follows `extends` in a file in this folder, or without one in a file anywhere."""
    base = name_of(game, folder)
    if base is None:
        raise UsageError(
            "a variant needs a file to extend, and this game was loaded from a text; save it, and load that"
        )
    if not _can_be_named(base, Path(folder or "")):
        raise UsageError(f"a rule file cannot name {base!r} as its base; rename that file")
    return base


def _can_be_named(base: str, folder: Path) -> bool:
    """A rule file is read with its accents composed, and a backslash in it parts folders."""
    if not base.isprintable() or '"' in base or "\\" in base:
        return False
    start = Path(os.path.realpath(folder))
    written, read = (Path(os.path.normpath(start / name)) for name in (base, clean(base)))
    return written == read or os.path.samefile(written, find_spelling(read))


def write_heading(title: str, base: str) -> list[str]:
    return ["rulelang 1", f'game "{title}" extends "{base}"']


def write_defaults(game: Game) -> Iterator[str]:
    """The lines that make the game's options the defaults."""
    for name, value in rules_of(game).changed_settings.items():
        values = game.choices[name]
        if isinstance(values, range):
            yield f"replace option {name}: {value} in {values[0]}..{values[-1]}"
        else:
            yield f"replace option {name}: {', '.join(map(str, sorted(values, key=lambda each: each != value)))}"


def make_title(name: str) -> str:
    words = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in clean(name)).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "Untitled"


def write_new_game(title: str) -> str:
    return f'rulelang 1\ngame "{title}"\n\n{starter.RULES}'


def write_variant(game: Game, title: str, folder: Path) -> str:
    files = list(parse_together(rules_of(game).sources))
    lines = [
        *write_heading(title, name_as_base(game, folder)),
        *write_defaults(game),
        "",
        "# Write only what differs from the base. For example:",
        *_write_examples(game, files),
        "",
        "# What the base declares, to use, `replace` or `drop`. `rulelang games NAME` says where its file is.",
        *_list_declarations(files),
    ]
    return "\n".join(lines) + "\n"


def _write_examples(game: Game, files: list[t.File]) -> Iterator[str]:
    yield from ["#", "# `usual` is what the base has. Let a player pass:", "#   turn: usual | pass"]
    yield from ["#", "# Add an ending:", '#   draw "a hundred moves were made" when moves >= 100']
    for part in files[0].declarations:
        if isinstance(part, t.Definition) and part.keyword == "move" and "\n" not in part.span.text:
            declaration = part.span.text.removeprefix("replace").strip()
            yield from ["#", "# Change something that has a name:", f"#   replace {declaration}"]
            break
    if rules_of(game).endings:
        yield from ["#", "# Delete something:", f'#   drop "{rules_of(game).endings[-1].reason}"']


def _list_declarations(files: list[t.File]) -> Iterator[str]:
    names: dict[str, dict[str, None]] = {}
    for file in reversed(files):
        for part in file.every_declaration():
            match part:
                case t.Definition(keyword=keyword) if keyword != "turn":
                    names.setdefault(keyword, {})[_write_head(part)] = None
                case t.Dice():
                    names.setdefault("dice", {}).update(dict.fromkeys(name.text for name in part.names))
                case t.Option(name=name):
                    names.setdefault("option", {})[name.text] = None
                case t.Piece(name=name, members=members):
                    names.setdefault(f"piece {name.text}", {}).update(dict.fromkeys(map(_write_head, members)))
                case t.Judgement(keyword=keyword, reason=reason) | t.Claim(keyword=keyword, reason=reason):
                    names.setdefault(keyword, {})[f'"{reason.text}"'] = None
                case t.Drop() if part in file.declarations:  # one in an `if` block may not apply
                    _forget(names, part)
    for keyword, found in names.items():
        if found or keyword.startswith("piece "):
            line = f"{keyword}: {', '.join(found)}" if found else keyword
            yield from textwrap.wrap(line, 116, initial_indent="#   ", subsequent_indent="#     ")


def _write_head(definition: t.Definition) -> str:
    parameters = ", ".join(parameter.text for parameter in definition.parameters)
    return f"{definition.name.text}({parameters})" if parameters else definition.name.text


def _forget(names: dict[str, dict[str, None]], drop: t.Drop) -> None:
    """Take out of the list what a file between the variant and its first base has dropped."""
    for target in drop.targets:
        match target:
            case t.Member():
                name = target.name.text
                keywords = [f"piece {target.owner.text}"]
            case _:
                name = f'"{target.text}"' if isinstance(target, t.String) else target.text
                names.pop(f"piece {name}", None)
                keywords = [keyword for keyword in names if not keyword.startswith(("piece ", "option"))]
        for keyword in names.keys() & keywords:
            names[keyword] = {head: None for head in names[keyword] if name not in (head, head.partition("(")[0])}
