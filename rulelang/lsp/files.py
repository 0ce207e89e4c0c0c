"""The files that the editor has open, and whether what is known of each is still true."""

from __future__ import annotations

import os
import re
from collections.abc import Hashable
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from rulelang.assist import Document, Place
from rulelang.assist.reading import identify
from rulelang.check.resolve.sources import read_from_disk
from rulelang.lsp.positions import Lines


class Snapshot:
    """One version of an open file, with its bases as they were when it read them."""

    def __init__(self, files: OpenFiles, uri: str, version: int, text: str) -> None:
        self.uri = uri
        self.version = version
        self.document = Document(text, files.to_path(uri), self._load)
        self.identity = identify(self.document.path)
        self.is_stale = False
        self._files = files
        self._stamps: dict[Path, Hashable] = {}
        self._lines: dict[Path, Lines] = {}

    def _load(self, path: Path) -> str:
        stamp = self._stamps[path] = self._files.stamp(path)
        return stamp if isinstance(stamp, str) else read_from_disk(path)

    def has_changed_base(self) -> bool:
        return any(self._files.stamp(path) != stamp for path, stamp in self._stamps.copy().items())

    def has_read(self, path: Path) -> bool:
        return path == self.document.path or path in self._stamps

    def lines(self, path: Path | None = None) -> Lines:
        """Those of the file itself, or of a base."""
        path = path or self.document.path
        if path not in self._lines:
            self._lines[path] = Lines(self.document.text_of(path), self._files.encoding)
        return self._lines[path]

    def locate(self, place: Place) -> types.Location:
        return types.Location(self._files.to_uri(place.path), self.lines(place.path).to_range(place.start, place.end))


class OpenFiles:
    """Only the server's own thread changes this. Any thread may read it."""

    def __init__(self) -> None:
        self.encoding = "utf-16"
        self.folder = Path()  # from which `extends` starts in a text that is no file
        self.snapshots: dict[str, Snapshot] = {}

    def put(self, uri: str, version: int, text: str) -> Snapshot:
        snapshot = Snapshot(self, uri, version, text)
        if earlier := self.snapshots.get(uri):
            earlier.is_stale = True
        self.snapshots = self.snapshots | {uri: snapshot}
        return snapshot

    def close(self, uri: str) -> None:
        if earlier := self.snapshots.get(uri):
            earlier.is_stale = True
        self.snapshots = {other: snapshot for other, snapshot in self.snapshots.items() if other != uri}

    def renew_variants(self) -> list[Snapshot]:
        """New snapshots of the files whose bases have changed, in the editor or on disk."""
        outdated = [snapshot for snapshot in self.snapshots.values() if snapshot.has_changed_base()]
        return [self.put(old.uri, old.version, old.document.text) for old in outdated]

    def find(self, path: Path) -> Snapshot | None:
        identity = identify(path)
        return next((snapshot for snapshot in self.snapshots.values() if snapshot.identity == identity), None)

    def stamp(self, path: Path) -> Hashable:
        """What changes with a file: its text if it is open, and otherwise its status on disk."""
        if snapshot := self.find(path):
            return snapshot.document.text
        try:
            status = os.stat(path)
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def to_path(self, uri: str) -> Path:
        name = to_fs_path(uri) if uri.lower().startswith("file:") else None
        return Path(name) if name else self.folder / re.sub(r"\W+", "-", uri)

    def to_uri(self, path: Path) -> str:
        """An open file keeps the editor's own spelling."""
        if snapshot := self.find(path):
            return snapshot.uri
        name = os.path.realpath(path) if ".." in path.parts else os.path.abspath(path)
        return from_fs_path(name) or Path(name).as_uri()
