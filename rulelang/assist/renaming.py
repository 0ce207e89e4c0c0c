"""Renames a name in a game and in its open variants, if that leaves each of them the same game.

The new texts are read again before they are offered. Each must have the same shape, each word must stand
for the same thing, each bundled base must be read in the same words, and no error may be new.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rulelang.assist.answers import Edit, RenameError, apply_edits
from rulelang.assist.names import Key, NameIndex
from rulelang.assist.reading import Reading, identify
from rulelang.check import analyse
from rulelang.check.resolve.amendments import is_bundled
from rulelang.check.resolve.sources import read_from_disk
from rulelang.check.typecheck import predefined
from rulelang.errors import Diagnostic, Span
from rulelang.syntax import tree as t
from rulelang.syntax.grammar import RESERVED
from rulelang.syntax.scanner import scan
from rulelang.text import clean, quote


class Game(NamedTuple):
    reading: Reading
    names: NameIndex


def find_sharers(key: Key, game: Game, others: Sequence[Game]) -> list[Game]:
    """The game, and those of the others in which the key is the same thing, since a file of both mentions it."""
    sharers = [game]
    waiting = [other for other in others if key in other.names.declared]
    for sharer in sharers:  # which grows
        files = _list_files(sharer, key)
        joining = [other for other in waiting if not files.isdisjoint(_list_files(other, key))]
        waiting = [other for other in waiting if other not in joining]
        sharers += joining
    return sharers


def _list_files(game: Game, key: Key) -> set[str]:
    return {identify(Path(name)) for name in {span.file for span in game.names.mentions(key)}}


def check_renamable(keys: Sequence[Key], game: Game) -> Key:
    """The one key of a word, or a RenameError."""
    if not keys or keys[0].space == "reason":
        raise RenameError("only a name that the game declares can be renamed")
    key = keys[0]
    if len(keys) > 1:
        raise RenameError(f"{quote(key.name)} names several things here: rename one where it is declared")
    for source in {span.source for span in game.names.mentions(key)}:
        if is_bundled(source):
            bundled = quote(Path(source.name).stem)
            raise RenameError(f"{quote(key.name)} is a name of the bundled game {bundled}, which cannot be changed")
    return key


def rename(key: Key, written: str, games: Sequence[Game]) -> dict[Path, tuple[Edit, ...]]:
    new_name = clean(written).strip()
    if new_name == key.name:
        return {}
    _check_spelling(key, new_name)
    paths: dict[str, Path] = {}
    edits: dict[str, dict[int, Edit]] = {}
    texts: dict[str, str] = {}
    for game in games:
        check_renamable([key], game)
        _check_readable(game.reading)
        for span in game.names.mentions(key):
            path, edit = _make_edit(span, new_name, game)
            file = identify(path)
            paths.setdefault(file, path)
            texts.setdefault(file, game.reading.texts[path])
            if edit.start not in edits.setdefault(file, {}) or edit.text != new_name:
                edits[file][edit.start] = edit
    renamed = {file: apply_edits(text, edits[file].values()) for file, text in texts.items()}
    for game in games:
        _check_same_game(key, new_name, game, _read_again(game.reading, renamed))
    return {paths[file]: tuple(each[start] for start in sorted(each)) for file, each in edits.items()}


def _check_spelling(key: Key, name: str) -> None:
    first, *rest = scan(name)
    is_any_word = key.space in ("option", "value")  # only `if` reads these
    if len(rest) != 1 or first.sort not in ("WORD", "SITE") or first.text != name:
        raise RenameError("a name is one word of letters, digits and `_`, and does not start with a digit")
    if first.sort == "SITE":
        raise RenameError(f"{quote(name)} is kept for a site")
    if not is_any_word and (name in RESERVED or name == "usual"):
        raise RenameError(f"{quote(name)} is a reserved word")
    if key.space in ("name", "local") and name in predefined.VALUES:
        raise RenameError(f"{quote(name)} is a predefined name")


def _check_readable(reading: Reading) -> None:
    """A use might hide in what cannot be read."""
    faults = [*reading.faults, *(error for file in reading.files for error in file.errors)]
    if faults:
        raise RenameError(f"first mend the error in {Path(faults[0].file).name}, line {faults[0].line}")


def _make_edit(span: Span, new_name: str, game: Game) -> tuple[Path, Edit]:
    """An entry of `words` that also serves another thing of the old name is kept for that, and repeated."""
    text = new_name
    if len(game.names.keys[span]) > 1:
        entry = game.names.wordings[span]
        about = "about " if entry.about else ""
        text = f"{new_name} {entry.text.span.text}; {about}{span.text}"
    place = game.reading.locate(span)
    return place.path, Edit(place.start, place.end, text)


def _read_again(reading: Reading, renamed: Mapping[str, str]) -> Game:
    def load(path: Path) -> str:
        return renamed.get(identify(path)) or reading.texts.get(path) or read_from_disk(path)

    again = Reading(load(reading.path), reading.path, load)
    return Game(again, NameIndex(again.files))


def _check_same_game(key: Key, new_name: str, old: Game, new: Game) -> None:
    where = old.reading.path.name
    if new_name == "game" and not old.names.wordings.keys().isdisjoint(old.names.mentions(key)):
        raise RenameError("in `words`, an entry for `game` is the title")
    for span, keys in old.names.keys.items():
        is_subject = span in old.names.wordings and key.space != "local"
        if keys[0].name == new_name and (is_subject or key._replace(name=new_name) in keys):
            place = old.names.declared[keys[0]][0].name_span
            raise RenameError(f"{quote(new_name)} is declared already, in {Path(place.file).name}, line {place.line}")
    if _describe_shape(old) != _describe_shape(new):
        raise RenameError(f"{quote(new_name)} has another meaning where {quote(key.name)} is in use, in {where}")
    if _list_bundled(old) != _list_bundled(new):
        raise RenameError(f"with the name {quote(new_name)}, {where} would inherit other rules from its bundled base")
    known = Counter(error.code for error in _list_errors(old))
    for error in _list_errors(new):
        known[error.code] -= 1
        if known[error.code] < 0:
            raise RenameError(f"{where} would have an error: {error.message}")


def _describe_shape(game: Game) -> list[tuple[object, ...]]:
    """Each part of the rules, with a number for what it names. Renaming changes none of this."""
    numbers: dict[Key, int] = {}
    shape: list[tuple[object, ...]] = []
    for file in game.reading.files:
        for part in t.walk(*(each for each in file.every_declaration() if not isinstance(each, t.Words))):
            keys = game.names.keys.get(part.span, ()) if isinstance(part, t.Name | t.Word) else ()
            operator = part.operator if isinstance(part, t.Operation) else None
            shape.append((type(part), operator, *(numbers.setdefault(key, len(numbers)) for key in keys)))
    return shape


def _list_bundled(game: Game) -> list[str]:
    return [source.text for source in game.reading.sources if is_bundled(source)]


def _list_errors(game: Game) -> list[Diagnostic]:
    found = game.reading.faults or analyse(game.reading.sources).diagnostics
    return [diagnostic for diagnostic in found if diagnostic.severity == "error"]
