"""The rule files that the workbench may write, each with the text that the editor has.

Those are the file that a person opened or made, and the bases that it had then. A bundled game is
never one. Unsaved text is also kept in a folder of the user's own, until it is saved or given up.
"""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from rulelang import cache, limits
from rulelang.check.resolve.amendments import games_folder
from rulelang.check.resolve.sources import read_from_disk
from rulelang.errors import RulesError, UsageError
from rulelang.files import replace_atomically, write_file
from rulelang.model.phrases import _
from rulelang.text import BYTE_ORDER_MARK, OTHER_LINE_END


def stamp(text: str | None) -> str:
    """Names a version of a file. None stands for a file that cannot be read."""
    return "none" if text is None else cache.digest(text).hex()[:16]


def is_bundled(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(games_folder()))


class Draft:
    """`text` is what the editor has. `base` is the stamp of the version on disk from which it was made."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_disk: str | None = None
        self._line_end = "\n"
        self._read_disk()
        self.as_opened = self.on_disk
        self.text = self.on_disk or ""
        self.base = stamp(self.on_disk)
        self._copy = _find_copy(path)
        self._recover()

    @property
    def is_changed(self) -> bool:
        return stamp(self.text) != self.base and self.text != (self.on_disk or "")

    @property
    def has_conflict(self) -> bool:
        """Would saving overwrite a change that was made on disk meanwhile?"""
        return self.is_changed and self.on_disk is not None and stamp(self.on_disk) != self.base

    def follow_disk(self) -> None:
        """A text without unsaved changes becomes the file's."""
        was_changed = self.is_changed
        self._read_disk()
        if not (was_changed and self.is_changed):
            self._take_disk()

    def write(self, text: str, base: str) -> None:
        """`base` is the one that the page knew when the person began to type."""
        if len(text.encode(errors="replace")) > limits.RULE_FILE_BYTES:
            raise UsageError(f"a rule file has at most {limits.RULE_FILE_BYTES:,} bytes")
        if not self.is_changed:
            self.base = base
        self.text = text.encode(errors="replace").decode()
        if self.is_changed:
            self._keep_copy()
        else:
            self._take_disk()

    def save(self, over: str | None = None) -> None:
        """`over` is the stamp of a version on disk that the person has seen, and gives up."""
        self.follow_disk()
        if self.has_conflict and over != stamp(self.on_disk):
            raise UsageError(_("{file} has changed on disk, so it was not saved.", file=self.path.name))
        if self.on_disk is None and os.path.lexists(self.path):
            raise UsageError(_("{file} can no longer be read, so it was not saved.", file=self.path.name))
        if is_bundled(self.path):  # a link may lead there by now
            raise UsageError(_("A bundled game cannot be changed. Start a variant of it."))
        if self.is_changed:
            write_file(self.path, self.text.replace("\n", self._line_end), UsageError)
            self.revert()

    def revert(self) -> None:
        self._read_disk()
        self._take_disk()

    def _read_disk(self) -> None:
        try:
            as_saved = read_from_disk(self.path)
        except RulesError:
            self.on_disk = None
        else:
            self._line_end = "\r\n" if "\r\n" in as_saved else "\n"
            self.on_disk = to_editor_text(as_saved)

    def _take_disk(self) -> None:
        had_changes = self.text != (self.on_disk or "") or self.base != stamp(self.on_disk)
        self.text = self.text if self.on_disk is None else self.on_disk
        self.base = stamp(self.text)
        if had_changes and self._copy:
            with suppress(OSError):
                self._copy.unlink()

    def _keep_copy(self) -> None:
        """The page has a copy too, so a failure here loses nothing by itself."""
        if self._copy:
            with suppress(OSError):
                self._copy.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                with replace_atomically(self._copy, mode=0o600) as file:
                    file.write(json.dumps({"file": str(self.path), "base": self.base, "text": self.text}).encode())

    def _recover(self) -> None:
        with suppress(OSError, ValueError):
            match self._copy and json.loads(self._copy.read_bytes()):
                case {"base": str(base), "text": str(text)} if text != self.on_disk:
                    self.base = base
                    self.text = text


def to_editor_text(as_saved: str) -> str:
    return re.sub(OTHER_LINE_END, "\n", as_saved.removeprefix(BYTE_ORDER_MARK))


def _find_copy(path: Path) -> Path | None:
    """Not in the usual cache, which a system may empty. `RULELANG_CACHE` moves all that rulelang keeps."""
    from platformdirs import user_state_path

    try:
        folder = cache.folder() if os.environ.get("RULELANG_CACHE") else user_state_path("rulelang", appauthor=False)
    except (OSError, RuntimeError):  # the user has no home folder
        return None
    return folder / "unsaved" / f"{cache.digest(os.path.realpath(path)).hex()[:32]}.json"


class Drafts:
    def __init__(self) -> None:
        self._drafts: dict[str, Draft] = {}
        self._has_typed = False

    def open(self, path: Path) -> None:
        if not is_bundled(path) and not self.find(path):
            self._drafts[os.path.realpath(path)] = Draft(path)

    def find(self, path: Path) -> Draft | None:
        return self._drafts.get(os.path.realpath(path))

    def require(self, file: str) -> Draft:
        """A request can name only a file that is open already."""
        if file not in self._drafts:
            raise UsageError(_("That file cannot be changed here. Start a variant of it."))
        self._has_typed = True
        return self._drafts[file]

    @property
    def unsaved(self) -> list[Draft]:
        return [draft for draft in self._drafts.values() if draft.is_changed]

    @property
    def versions(self) -> list[tuple[str, str | None]]:
        return [(draft.text, draft.on_disk) for draft in self._drafts.values()]

    def follow_disk(self) -> None:
        for draft in self._drafts.values():
            draft.follow_disk()

    def read(self, path: Path) -> str:
        """A `Loader`. Typed text may name any path after `extends`, so it gets to read nothing but rule files."""
        if (draft := self.find(path)) and (draft.is_changed or draft.on_disk is not None):
            return draft.text
        if self._has_typed and not draft:
            return self.read_rule_file(path)
        return read_from_disk(path)

    def read_rule_file(self, path: Path) -> str:
        if self.find(path):
            return self.read(path)
        if not os.path.realpath(path).lower().endswith(".rules"):
            raise RulesError(f"cannot read {path}: the workbench's editor reads only `.rules` files")
        return read_from_disk(path)
