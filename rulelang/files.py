"""Writing a file so that a failure, or Ctrl-C, leaves the old one whole."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from io import BufferedWriter
from pathlib import Path

from rulelang.errors import RulelangError, UsageError


@contextmanager
def replace_atomically(
    target: str | os.PathLike[str], *, suffix: str = ".tmp", mode: int = 0o666
) -> Iterator[BufferedWriter]:
    """Open a draft beside the target. It takes the target's place if the block ends normally.

    The draft has these permissions, less the umask. Only a kill leaves it behind, with its `suffix`.
    """
    draft = os.path.join(os.path.dirname(target), f".rulelang-{os.urandom(6).hex()}{suffix}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def require_writable(path: str, error: type[RulelangError]) -> None:
    """Refuse a bad path before long work, and not after it."""
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise error(f"cannot write {path}: there is no such folder")
    if os.path.isdir(path):
        raise error(f"cannot write {path}: it is a folder")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise error(f"cannot write {path}: it is read-only")


def write_file(path: str | os.PathLike[str], text: str | bytes | Iterable[bytes], error: type[RulelangError]) -> None:
    """Write a user's file. Text is in UTF-8. A link is followed, and the permissions are kept.

    It may come in pieces, which are written as they are made. Any failure is an `error` that names the file.
    """
    name = os.fspath(path)
    try:
        data = [text.encode()] if isinstance(text, str) else [text] if isinstance(text, bytes) else _guard(text)
        if os.path.exists(name) and not os.path.isfile(name):
            with open(name, "wb") as file:  # a pipe or a device must not be replaced
                file.writelines(data)
        else:
            _write_durably(os.path.realpath(name), data)
    except _Unmade as unmade:
        raise unmade.args[0] from None
    except FileNotFoundError:
        raise error(f"cannot write {name}: there is no such folder") from None
    except (OSError, ValueError) as fault:
        cause = str(getattr(fault, "strerror", None) or fault)
        raise error(f"cannot write {name}: {cause.lower()}") from None


class _Unmade(Exception):
    """Holds the error of whatever makes the pieces, so that it is not taken for a failure to write."""


def _guard(pieces: Iterable[bytes]) -> Iterator[bytes]:
    try:
        yield from pieces
    except (OSError, ValueError) as fault:
        raise _Unmade(fault) from None


def _write_durably(target: str, data: Iterable[bytes]) -> None:
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise PermissionError("it is read-only")
    with replace_atomically(target) as file:
        with suppress(FileNotFoundError):
            os.chmod(file.name, stat.S_IMODE(os.stat(target).st_mode))
        file.writelines(data)
        file.flush()
        os.fsync(file.fileno())


def create_files(texts: dict[Path, str]) -> None:
    """Write all of these new files, or none."""
    if taken := next((path for path in texts if os.path.lexists(path)), None):
        raise UsageError(f"{taken} exists already; choose another name")
    try:
        with ExitStack() as undo:
            for path, text in texts.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                with open(path, "x", encoding="utf-8") as file:
                    undo.callback(path.unlink)
                    file.write(text)
            undo.pop_all()
    except OSError as fault:
        raise UsageError(f"cannot write {path}: {(fault.strerror or str(fault)).lower()}") from None
