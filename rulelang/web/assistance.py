"""What the editor asks of `rulelang.assist`, as data for JSON.

The page counts a text in UTF-16 code units, and a `Document` in code points.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import asdict
from functools import partial
from pathlib import Path

from pygments.token import STANDARD_TYPES

from rulelang import limits
from rulelang.adapters.pygments import RulesLexer
from rulelang.assist import Abandoned, Document, Focus, Problem, abandon_when
from rulelang.check.resolve.sources import Loader
from rulelang.errors import UsageError
from rulelang.game.inner import rules_of
from rulelang.game.state import State
from rulelang.web.editor_fields import JsonObject
from rulelang.web.workbench import Workbench

_MOST_MOVES = 20_000  # that are looked through for those of one name


class _Offsets:
    def __init__(self, text: str) -> None:
        self._wide = [place for place, letter in enumerate(text) if ord(letter) > 0xFFFF]
        self._wide_in_page = [place + earlier for earlier, place in enumerate(self._wide)]
        self._length = len(text)

    def from_page(self, offset: int) -> int:
        return max(0, min(offset - bisect_left(self._wide_in_page, offset), self._length))

    def to_page(self, start: int, end: int) -> dict[str, int]:
        return {"from": start + bisect_left(self._wide, start), "to": end + bisect_left(self._wide, end)}


class Assistant:
    """Threads may ask at once. The work on a text stops once another is asked about."""

    def __init__(self) -> None:
        self._latest: tuple[object, Document] | None = None

    def prepare(self, workbench: Workbench) -> Callable[[object], object]:
        """What answers a question about the workbench as it is now, and needs it no longer."""
        file = workbench.file
        paths = [Path(source.name) for source in file.texts]
        return partial(self._answer, paths, file.drafts.read_rule_file, file.edition, copy(workbench.undo_stack.state))

    def _answer(self, paths: list[Path], loader: Loader, edition: int, state: State, question: object) -> object:
        """`paths` are the files that may be asked about. The answer is None if it is no longer wanted."""
        match question:
            case {"file": str(file), "text": str(text), "ask": str(ask), **others}:
                offset = others.get("offset")
            case _:
                raise UsageError("the editor has no such question")
        if Path(file) not in paths:  # a page may still ask about the game that it had before
            return None
        text = text[: limits.RULE_FILE_BYTES + 1]
        offsets = _Offsets(text)
        if ask == "colours":
            return list(_list_colours(text, offsets))
        latest = self._latest
        if latest is None or latest[0] != (file, text, edition):
            latest = self._latest = (file, text, edition), Document(text, Path(file), loader)
        try:
            with abandon_when(lambda: self._latest is not None and self._latest[1].text != text):
                return _ask(latest[1], ask, offsets.from_page(offset if isinstance(offset, int) else 0), offsets, state)
        except Abandoned:
            return None


def _ask(document: Document, ask: str, offset: int, offsets: _Offsets, state: State) -> object:
    match ask:
        case "errors" | "warnings":
            problems = document.diagnose("load" if ask == "errors" else "play")
            return [_describe_problem(document, problem, offsets) for problem in problems]
        case "complete":
            found = document.complete(offset)
            return offsets.to_page(found.start, found.end) | {"items": list(map(asdict, found.items))}
        case "hover":
            hover = document.hover(offset)
            return hover and offsets.to_page(hover.start, hover.end) | {"blocks": list(map(asdict, hover.blocks))}
        case "sites":
            focus = document.sites_at(offset)
            return focus and _describe_focus(focus, state)
    raise UsageError("the editor has no such question")


def _list_colours(text: str, offsets: _Offsets) -> Iterator[JsonObject]:
    for start, token, word in RulesLexer().get_tokens_unprocessed(text):
        if word.strip():
            yield {**offsets.to_page(start, start + len(word)), "style": STANDARD_TYPES[token]}


def _describe_problem(document: Document, problem: Problem, offsets: _Offsets) -> JsonObject:
    fixes = []
    for fix in problem.fixes:
        changes = [offsets.to_page(edit.start, edit.end) | {"insert": edit.text} for edit in fix.edits]
        fixes.append({"title": fix.title, "changes": changes})
    notes = []
    for note in problem.notes:
        line = document.text_of(note.place.path).count("\n", 0, note.place.start) + 1
        notes.append({"message": note.message, "file": str(note.place.path), "line": line})
    words = {"severity": problem.severity, "message": problem.message, "help": problem.help}
    return {**offsets.to_page(problem.start, problem.end), **words, "fixes": fixes, "notes": notes}


def _describe_focus(focus: Focus, state: State) -> JsonObject | None:
    """`sites` are those of the player to move, or those to which a move can now be made. `others` are fainter."""
    own, others = _find_region(focus, state) if focus.sort == "region" else _find_move(focus, state)
    if own is None:
        return None
    return {"sort": focus.sort, "name": focus.name, "sites": sorted(own), "others": sorted(others - own)}


def _find_region(focus: Focus, state: State) -> tuple[set[str] | None, set[str]]:
    """A document knows only the default options, and the game in play knows only the regions that have names."""
    rules = rules_of(state.game)
    views = {player: set(sites) for player, sites in focus.sites.items()}
    if focus.name in rules.look.regions:
        named = (set(rules.board.named(sites)) for sites in rules.look.regions[focus.name])
        views = dict(zip(rules.players, named, strict=True))
    elif rules.changed_settings:
        return None, set()
    return views.get(state.turn), set().union(*views.values())


def _find_move(focus: Focus, state: State) -> tuple[set[str] | None, set[str]]:
    rules = rules_of(state.game)
    moves = state.legal_moves()
    if len(moves) > _MOST_MOVES or all(move.name != focus.name for move in rules.moves):
        return None, set()
    is_one_kinds = any(kind.name == focus.piece for kind in rules.kinds)
    found = [move for move in moves if focus.name in move.rules and not (is_one_kinds and move.kind != focus.piece)]
    ends = {move.destination for move in found if move.destination}
    starts = {move.origin for move in found if move.origin}
    return (ends, starts) if ends or not found else (None, set())
