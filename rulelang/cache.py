"""Results that are kept between runs. A damaged, stale, shared or read-only cache only costs time."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rulelang.files import replace_atomically

_CHECKSUM = hashlib.sha256().digest_size
_PRELUDE = "prelude.rules"  # the predefined functions; the bundled games are no code
_FAULTS = (OSError, RuntimeError)  # the second if the user has no home folder
_IMPORTED = time.time()
_ROOT = Path(__file__).parent
_CHUNK = 1 << 24  # Ctrl-C is noticed between chunks

# What compiled code and the solver's results depend on. A stored line of play has the index of each
# move, and it is `notation` that puts the moves in order.
CORE_PACKAGES = ("syntax", "check", "model", "passes", "interpreter", "runtime", "search", "native", "notation")
CORE_MODULES = ("limits", "text")
_SOLVER = "analysis/solver"


def folder() -> Path:
    """`RULELANG_CACHE`, or else the user's own cache folder. It may not exist yet."""
    if chosen := os.environ.get("RULELANG_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("rulelang", appauthor=False)


def digest(*parts: bytes | str) -> bytes:
    """A key that changes if any part does."""
    encoded = [part.encode(errors="surrogatepass") if isinstance(part, str) else part for part in parts]
    return hashlib.sha256(b"".join([hashlib.sha256(part).digest() for part in encoded])).digest()


@cache
def source_digest() -> bytes:
    """A key that changes with the code that decides how a game is compiled and solved."""
    paths = [path for package in (*CORE_PACKAGES, _SOLVER) for path in _list_sources(_ROOT / package)]
    return _digest_files([*paths, *(_ROOT / f"{module}.py" for module in CORE_MODULES)])


@cache
def program_digest() -> bytes:
    """A key that changes with any of rulelang's code, and is the same on every system."""
    return _digest_files(_list_sources(_ROOT))


def _list_sources(package: Path) -> list[Path]:
    """Editors and file systems leave hidden files beside the real ones."""
    return [path for path in package.rglob("[!.]*") if path.suffix in (".py", ".lark") or path.match(_PRELUDE)]


def _digest_files(paths: list[Path]) -> bytes:
    """Systems differ in how they sort paths and, in a clone, in how they end lines."""
    ordered = sorted(paths, key=Path.as_posix)
    key = digest(*[path.read_bytes().replace(b"\r\n", b"\n") for path in ordered])
    if any(_IMPORTED < path.stat().st_mtime <= time.time() for path in paths):
        return os.urandom(_CHECKSUM)  # this process may run the older code, so it shares nothing
    return key


@dataclass(frozen=True)
class Cache:
    """Bytes by key, in a subfolder. The least recently used go, to stay within `capacity` bytes."""

    name: str
    capacity: int

    def read(self, key: bytes) -> bytes | None:
        """Exactly what was written under this key, or None."""
        data = memoryview(bytearray(self.size(key)))
        return bytes(data) if self.read_into(key, data) else None

    def size(self, key: bytes) -> int:
        """How many bytes the entry seems to have, or 0 if there is none."""
        try:
            size = self._path(key).stat().st_size - _CHECKSUM
        except _FAULTS:
            return 0
        return size if 0 <= size <= self.capacity else 0

    def read_into(self, key: bytes, *parts: memoryview) -> bool:
        """Fill these buffers with an entry. Unless the result is True, they hold nothing of use."""
        checksum = hashlib.sha256(key)
        with suppress(*_FAULTS):
            path = self._path(key)
            if not path.is_file():  # opening a pipe would wait for ever
                return False
            with path.open("rb") as file:
                # An entry may be machine code, so one that others could have written is never used.
                if not (_is_private(os.fstat(file.fileno())) and _is_private(path.parent.stat())):
                    return False
                with suppress(OSError):
                    os.utime(path)
                expected = file.read(_CHECKSUM)
                for chunk in _split_into_chunks(parts):
                    file.readinto(chunk)
                    checksum.update(chunk)
            return checksum.digest() == expected
        return False

    def write(self, key: bytes, *parts: bytes | memoryview) -> None:
        """Keep these bytes, joined, if that is possible. A reader never sees part of an entry."""
        with suppress(*_FAULTS):
            path = self._path(key)
            size = sum(map(len, parts))
            path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            if size > self.capacity or not _is_private(path.parent.stat()):
                return
            self._shrink(self.capacity - size)
            checksum = hashlib.sha256(key)
            # A draft is named like an entry, so that one which a kill leaves is dropped in its turn.
            with replace_atomically(path, suffix=".entry", mode=0o600) as file:
                file.seek(_CHECKSUM)
                for chunk in _split_into_chunks(parts):
                    file.write(chunk)
                    checksum.update(chunk)
                file.seek(0)
                file.write(checksum.digest())

    def remove(self, key: bytes) -> None:
        with suppress(*_FAULTS):
            self._path(key).unlink()

    def _path(self, key: bytes) -> Path:
        return folder() / self.name / f"{digest(key).hex()[:40]}.entry"

    def _shrink(self, room: int) -> None:
        with os.scandir(folder() / self.name) as files:  # every write lists them all, and `Path.glob` is slow
            entries = [(file.stat(follow_symlinks=False), file.path) for file in files if file.name.endswith(".entry")]
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            room -= status.st_size
            if room < 0:
                Path(path).unlink(missing_ok=True)


def _is_private(status: os.stat_result) -> bool:
    return os.name != "posix" or (status.st_uid == os.geteuid() and not status.st_mode & 0o022)


def _split_into_chunks(parts: tuple[bytes | memoryview, ...]) -> Iterator[memoryview]:
    for part in parts:
        for start in range(0, len(part), _CHUNK):
            yield memoryview(part)[start : start + _CHUNK]
