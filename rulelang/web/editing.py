"""The editor's commands: writing and saving rule files, and taking up other ones."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from rulelang import check
from rulelang.check.resolve.sources import read_from_disk
from rulelang.errors import LimitError, RulesError, Source, UsageError
from rulelang.files import create_files
from rulelang.game.game import load
from rulelang.game.inner import compiled
from rulelang.model.phrases import _
from rulelang.records.record import Record
from rulelang.records.rule_words import find_title
from rulelang.records.undo_stack import UndoStack
from rulelang.records.variant_files import make_title, write_new_game, write_variant
from rulelang.web.drafts import is_bundled, stamp, to_editor_text
from rulelang.web.editor_fields import JsonObject
from rulelang.web.rulefile import RuleFile
from rulelang.web.workbench import Workbench

_LONGEST_NAME = 60
_MOST_LISTED = 200


def edit_rules(workbench: Workbench, command: object) -> bool:
    """Carry out a command if it is one of the editor's, and tell whether it is."""
    drafts = workbench.file.drafts
    match command:
        case {"do": "write", "file": str(file), "text": str(text), "base": str(base)}:
            drafts.require(file).write(to_editor_text(text), base)
            workbench.reload(is_news=False)
        case {"do": "save-rules", "file": str(file), **others}:
            try:
                drafts.require(file).save(str(others.get("over")))
            finally:
                workbench.reload(is_news=False)
        case {"do": "revert-rules", "file": str(file)}:
            drafts.require(file).revert()
            workbench.reload(is_news=False)
        case {"do": "variant", "base": str(base), "name": str(name)}:
            _start_variant(workbench, base, name)
        case {"do": "open-rules", "name": str(name)} if name in _list_own_files():
            workbench.take_up(_("open {file}", file=name), lambda: _open(workbench, Path(name)))
        case _:
            return False
    return True


def _start_variant(workbench: Workbench, base: str, name: str) -> None:
    """Without a base it is a small game of its own."""
    title = make_title(name[:_LONGEST_NAME])
    path = Path(f"{'-'.join(title.casefold().split())}.rules")
    if not re.search(r"[^\W_]", name):
        raise UsageError(_("Give the new game a name."))
    if base and base not in check.bundled_games():
        raise UsageError(f"there is no bundled game called {base!r}")
    if is_bundled(path):
        raise UsageError(_("This is the folder of the bundled games. Start the workbench in another."))
    if os.path.lexists(path):
        raise UsageError(_("{file} exists already. Choose another name.", file=path.name))

    def create() -> UndoStack:
        create_files({path: write_variant(load(base), title, path.parent) if base else write_new_game(title)})
        return _open(workbench, path)

    workbench.take_up(_("start {file}", file=path.name), create)


def _open(workbench: Workbench, path: Path) -> UndoStack:
    """While a text that does not load is mended, the saved file is in play, or failing that the game from before."""
    file = RuleFile(workbench.file.game, {}, path=path, drafts=workbench.file.drafts)
    file.edition = workbench.file.edition + 1
    file.reload()
    if file.fault:
        with suppress(RulesError, LimitError):
            saved = load(path, engine=compiled(file.game).engine_name)
            saved.start().legal_moves()
            file.go_back_to(RuleFile(saved, {}, drafts=file.drafts))
    stack = UndoStack(Record(file.game.start()).transcribe())
    workbench.file = file
    return stack


def _list_own_files() -> list[str]:
    """The rule files in the folder in which the workbench was started."""
    paths = (path for path in Path().glob("[!.]*.rules") if path.is_file())
    return sorted(path.name for path in paths)[:_MOST_LISTED]


@cache
def _list_titles() -> dict[str, str]:
    games = check.bundled_games().items()
    return {name: find_title(Source(name, read_from_disk(path))) or name for name, path in games}


def describe_games() -> JsonObject:
    return {"folder": os.getcwd(), "files": _list_own_files(), "bundled": _list_titles()}


def describe_files(workbench: Workbench, *, with_texts: bool = False) -> list[JsonObject]:
    """The editor's tabs. `file` is as messages name it, and `path` as commands do."""
    described = []
    for source in workbench.file.texts:
        draft = workbench.file.find_draft(source)
        text = draft.text if draft else source.text
        conflict = draft.on_disk if draft and draft.has_conflict else None
        file: JsonObject = {
            "file": source.name,
            "name": Path(source.name).name,
            "path": os.path.realpath(source.name),
            "is_writable": draft is not None,
            "is_changed": bool(draft and draft.is_changed),
            "stamp": stamp(text),
            "base": draft and draft.base,
            "conflict": None if conflict is None else stamp(conflict),
        }
        described.append(file | {"text": text, "on_disk": conflict} if with_texts else file)
    return described
