"""One state of a rule file's text, and all that an editor may ask about it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from rulelang.assist import completion, focus, hover, navigation, renaming
from rulelang.assist.answers import Completions, Depth, Edit, Focus, Heading, Hover, Place, Problem, Signature
from rulelang.assist.meanings import Meanings, find_meanings
from rulelang.assist.names import Key, NameIndex
from rulelang.assist.outline import make_outline
from rulelang.assist.problems import ProblemMaker, report_too_long
from rulelang.assist.reading import Reading, identify
from rulelang.assist.signatures import find_signature
from rulelang.check import CheckResult, analyse
from rulelang.check.resolve.sources import Loader, read_from_disk
from rulelang.game.checking import play_trial_games

_T = TypeVar("_T")


class Document:
    """A text never changes: make a new document after an edit, or when a base has changed.

    No text makes a question raise an error. Each thing is worked out when first needed, and threads may
    ask at once. A relative `extends` starts from the folder of `path`, which need not exist. `loader`
    reads the bases, and may prefer an editor's unsaved text to the disk.

    >>> document = Document('rulelang 1\\ngame "Mine" extends "feli"', Path("mine.rules"))
    >>> document.diagnostics[0].fixes[0].edits
    (Edit(start=31, end=37, text='"felli"'),)
    """

    def __init__(self, text: str, path: Path, loader: Loader = read_from_disk) -> None:
        self.text = text
        self.path = path
        self._loader = loader
        self._known: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def _once(self, name: str, work: Callable[[], _T]) -> _T:
        """`cached_property` would do, but in Python 3.11 its one lock makes all documents wait for a slow one."""
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._known:
                self._known[name] = work()
        return cast(_T, self._known[name])

    @property
    def _reading(self) -> Reading:
        return self._once("reading", lambda: Reading(self.text, self.path, self._loader))

    @property
    def _names(self) -> NameIndex:
        return self._once("names", lambda: NameIndex(self._reading.files))

    @property
    def _meanings(self) -> Meanings | None:
        return self._once("meanings", lambda: find_meanings(self._reading))

    @property
    def bases(self) -> frozenset[Path]:
        """The files that the answers depend on, even one that is missing."""
        return frozenset(self._reading.wanted)

    def text_of(self, path: Path) -> str:
        """The text of the document or of a base, as it was read."""
        return self.text if path == self.path else self._reading.texts[path]

    # ---- Errors and warnings

    @property
    def diagnostics(self) -> tuple[Problem, ...]:
        """All that `rulelang check` finds, each with its fixes."""
        return self.diagnose("play")

    def diagnose(self, depth: Depth) -> tuple[Problem, ...]:
        """What a check of this depth finds. The first depth is the quickest, and each has what the last had."""
        return self._once(depth, lambda: self._diagnose(depth))

    def _diagnose(self, depth: Depth) -> tuple[Problem, ...]:
        reading = self._reading
        if reading.is_too_long:
            return (report_too_long(),)
        found = reading.faults or self._analyse(lint=depth != "load").diagnostics
        maker = self._once("maker", lambda: ProblemMaker(reading, reading.faults or self._analyse(False).diagnostics))
        if depth == "play" and all(each.severity == "warning" for each in found):
            rules = self._analyse(lint=True).rules
            found = [*found, *(play_trial_games(rules) if rules else ())]
        return tuple(sorted(map(maker.make, found), key=lambda problem: problem.start))

    def _analyse(self, lint: bool) -> CheckResult:
        return self._once(f"analysis {lint}", lambda: analyse(self._reading.sources, lint=lint))

    # ---- Questions about a place

    def complete(self, offset: int) -> Completions:
        at = self._reading.to_clean(offset)
        if self._reading.is_too_long or self._reading.is_in_comment(at):
            return Completions(offset, offset)
        return completion.complete(self._reading, self._names, self._meanings, at)

    def hover(self, offset: int) -> Hover | None:
        lexeme = self._reading.lexeme_at(self._reading.to_clean(offset))
        return hover.hover(self._reading, self._names, self._meanings, lexeme) if lexeme else None

    def signature(self, offset: int) -> Signature | None:
        return find_signature(self._reading, self._names, self._reading.to_clean(offset))

    def sites_at(self, offset: int) -> Focus | None:
        """The region or the named move that the cursor is on, or in whose declaration it is."""
        chain = self._reading.enclosing_at(self._reading.to_clean(offset))
        return focus.find_focus(self._reading, self._names, self._meanings, chain) if chain else None

    def definition(self, offset: int) -> list[Place]:
        """Where a name is declared, here or in a base. What is in force under the default options comes first."""
        lexeme = self._reading.lexeme_at(self._reading.to_clean(offset))
        spans = navigation.find_definitions(self._reading, self._names, self._meanings, lexeme) if lexeme else []
        return [self._reading.locate(span) for span in spans]

    def references(self, offset: int, others: Sequence[Document] = (), declarations: bool = True) -> list[Place]:
        """Each mention of a name: here, in the bases, and in those of the other documents that share the name."""
        places: dict[tuple[str, int], Place] = {}
        files: dict[Path, str] = {}
        for key in self._find_keys(offset):
            for reading, names in self._find_sharers(key, others):
                for place in map(reading.locate, navigation.list_mentions(reading, names, key, declarations)):
                    if place.path not in files:
                        files[place.path] = identify(place.path)
                    places.setdefault((files[place.path], place.start), place)
        return list(places.values())

    @property
    def outline(self) -> tuple[Heading, ...]:
        return make_outline(self._reading)

    # ---- Renaming

    def renamable(self, offset: int) -> Place:
        """The word that `rename` would change, or a RenameError that says why it cannot."""
        renaming.check_renamable(self._find_keys(offset), self._game)
        lexeme = self._reading.lexeme_at(self._reading.to_clean(offset))
        assert lexeme is not None
        return self._reading.locate(lexeme.span_in(self._reading.source))

    def rename(self, offset: int, new_name: str, others: Sequence[Document] = ()) -> dict[Path, tuple[Edit, ...]]:
        """The edits of each file: this one, its bases, and those of the other documents that share the name.

        A RenameError says why the game, or one of the others, might not stay the same.
        """
        key = renaming.check_renamable(self._find_keys(offset), self._game)
        return renaming.rename(key, new_name, self._find_sharers(key, others))

    @property
    def _game(self) -> renaming.Game:
        return renaming.Game(self._reading, self._names)

    def _find_keys(self, offset: int) -> tuple[Key, ...]:
        return navigation.find_keys(self._reading, self._names, self._reading.lexeme_at(self._reading.to_clean(offset)))

    def _find_sharers(self, key: Key, others: Sequence[Document]) -> list[renaming.Game]:
        games = [renaming.Game(other._reading, other._names) for other in others if other is not self]  # noqa: SLF001
        return renaming.find_sharers(key, self._game, games)
