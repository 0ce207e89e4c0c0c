"""The commands that start a check, stop it and put its games on the board, and what the page shows of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulelang import check
from rulelang.errors import RulelangError, Source, UsageError
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.model.phrases import _
from rulelang.records.record import Record
from rulelang.records.storage import keep_valid_options
from rulelang.records.undo_stack import UndoStack
from rulelang.web.checks.findings import FoundGame
from rulelang.web.checks.running import Check
from rulelang.web.editor_fields import JsonObject
from rulelang.web.messages import tell
from rulelang.web.rulefile import RuleFile
from rulelang.web.workbench import Workbench


def command_checks(workbench: Workbench, command: object) -> bool:
    """Carry out a command if it is about a check, and tell whether it is."""
    shown = workbench.check
    match command:
        case {"do": "check", "sort": "test" | "diff" | "fair" as sort}:
            workbench.check = _plan(workbench.file, sort)
        case {"do": "stop-check"} if shown:
            shown.is_stopped = True
        case {"do": "stop-check" | "close-check"}:
            workbench.check = None
        case {"do": "finding", "place": int(place)} if shown and place in range(len(shown.progress.findings)):
            if found := shown.progress.findings[place].game:
                workbench.take_up(_("show that game"), lambda: _replay(workbench, found))
        case _:
            return False
    return True


def _plan(file: RuleFile, sort: str) -> Check:
    if file.fault:
        raise UsageError(_("The rules do not load. Mend them first."))
    if sort != "diff":
        return Check(sort, _("Claims and scenarios") if sort == "test" else _("Is it fair?"), file.game)
    for heading, sources in _list_earlier_rules(file):
        with suppress(RulelangError):
            plain = Game(sources, {}, "auto")
            earlier = plain.with_options(keep_valid_options(plain, rules_of(file.game).changed_settings))
            if earlier != file.game:
                return Check(sort, heading, file.game, earlier)
    if rules_of(file.game).changed_settings:
        return Check(sort, _("What these options change"), file.game, Game(rules_of(file.game).sources, {}, "auto"))
    raise UsageError(_("Nothing has been changed yet, so there is nothing to compare."))


def _list_earlier_rules(file: RuleFile) -> Iterator[tuple[str, tuple[Source, ...]]]:
    """The latest first."""
    own, *bases = rules_of(file.game).sources

    def read_saved(path: Path) -> str:
        draft = file.drafts.find(path)
        return (draft and draft.on_disk) or file.drafts.read(path)

    def read_opened(path: Path) -> str:
        draft = file.drafts.find(path)
        return (draft and draft.as_opened) or file.drafts.read(path)

    versions = [
        (_("What has changed since the last save"), read_saved),
        (_("What has changed since it was opened"), read_opened),
    ]
    for heading, loader in versions if file.find_draft(own) else ():
        with suppress(RulelangError):
            yield heading, check.read_game(Path(own.name), loader)
    if bases:
        yield _("What differs from {file}", file=Path(bases[0].name).name), tuple(bases)


def _replay(workbench: Workbench, found: FoundGame) -> UndoStack:
    """Under the rules that are in play. If they have changed since, they hide the moves that they refuse."""
    transcript = Record(workbench.file.game.start()).transcribe()
    stack = UndoStack(replace(transcript, start=found.start or transcript.start, moves=found.moves))
    stack.go_to(found.shown)
    return stack


def describe_check(workbench: Workbench) -> JsonObject | None:
    shown = workbench.check
    if shown is None:
        return None
    progress = shown.progress
    return {
        "heading": tell(shown.heading, workbench.words),
        "is_running": shown.is_running,
        "is_stopped": shown.is_stopped and not progress.is_over,
        "is_stale": shown.game != workbench.file.game,
        "doing": progress.doing,
        "done": progress.done,
        "total": progress.total,
        "findings": [finding._asdict() | {"game": finding.game is not None} for finding in progress.findings],
    }
