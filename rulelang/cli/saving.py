"""Which file `play` and `serve` keep a game in, and what becomes of the game when they stop."""

from __future__ import annotations

import os
import re
import shlex
import tempfile
from contextlib import suppress
from itertools import count

from rulelang.cli.terminal import complain, say
from rulelang.errors import RecordError, UsageError
from rulelang.records.published.formats import find_suffix
from rulelang.records.published.reading import holds_published_games
from rulelang.records.undo_stack import UndoStack


def choose_file(save: str | None, resume: str | None) -> str | None:
    """The file that `--save` or `--resume` names. Only a resumed one may exist already.

    A game is kept as a record, so a published file is only ever read.
    """
    if resume is not None and holds_published_games(resume):
        if save is None:
            complain(f"{resume} is left as it is; to keep the game, add --save with a new file", "warning")
        resume = None
    if save is not None and find_suffix(save) not in (None, "txt") and not os.path.exists(save):
        complain(f"{save} will hold a record in YAML; `rulelang replay` with --out converts one", "warning")
    if save is None or (resume is not None and os.path.realpath(save) == os.path.realpath(resume)):
        return resume
    refuse_to_overwrite(save)
    return save


def refuse_to_overwrite(file: str) -> None:
    if os.path.isfile(file) and os.path.getsize(file):
        raise UsageError(f"{file} exists already; choose another name, or go on with its game by --resume")


def rescue(stack: UndoStack) -> str | None:
    """Save a game in a new file, here or else in the temporary folder, and give its name."""
    stem = "-".join(re.findall(r"[^\W_]+", stack.game.title.lower()))[:40] or "game"
    for folder in "", tempfile.gettempdir():
        names = (os.path.join(folder, f"{stem}-game-{number}.yaml") for number in count(1))
        file = next(name for name in names if not os.path.lexists(name))
        with suppress(RecordError):
            stack.transcribe().save(file)
            return file
    complain(f"the game cannot be saved; its position is: {stack.state}", "warning")
    return None


def say_saved(stack: UndoStack, file: str, command: str) -> None:
    file = _quote(file)
    if stack.cursor < stack.length:
        missing = "that the present rules refuse" if stack.is_cut else "that were taken back"
        say(f"The record has the whole game, with the moves {missing}.")
    if stack.transcribe().result != "ongoing" and not (stack.is_cut or stack.has_other_result):
        say(f"The game is saved. To see it again: rulelang replay {file}")
    else:
        say(f"The game is saved. To go on: rulelang {command} --resume {file}")


def _quote(file: str) -> str:
    """A file's name as it must be typed in a shell."""
    if re.fullmatch(r"[\w./:+@-]+", file):
        return file
    return f'"{file}"' if os.name == "nt" or not re.search(r'["$`\\!]', file) else shlex.quote(file)
