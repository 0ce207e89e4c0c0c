"""A game whose rule files may change while it is played."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from rulelang import check
from rulelang.check.resolve.amendments import revert_amendments
from rulelang.errors import Diagnostic, OptionError, RulesError, Source
from rulelang.game.compiled import Options
from rulelang.game.game import Game
from rulelang.game.inner import compiled, rules_of
from rulelang.model.phrases import _
from rulelang.records.storage import keep_valid_options
from rulelang.web.drafts import Draft, Drafts, to_editor_text


class RuleFile:
    """`game` is the last game that loaded. If the files do not load as they are, `fault` says why.

    The *chosen* options are those that a person has set. They outlive any version of the files.
    The files are read through `drafts`, so the text in the editor counts before that on disk.
    """

    def __init__(self, game: Game, wanted: Options, *, path: Path | None = None, drafts: Drafts | None = None) -> None:
        """With a `path`, the game only stands in until that file has loaded."""
        self.game = game
        self.drafts = drafts or Drafts()
        self.fault: RulesError | None = None
        self.edition = 0  # rises whenever `sources` may have changed
        self.good_sources = rules_of(game).sources  # what the files held when they last loaded
        self._last_read: tuple[Source, ...] | None = self.good_sources  # None if one is missing
        name = self.good_sources[0].name
        self._path = path or (Path(name) if os.path.isfile(name) else None)  # a record may hold its rules
        self.texts = self.good_sources  # the game's file and its bases, as far as they could last be read
        self._chosen: dict[str, str | int]
        self.adopt(game, wanted)
        if path:
            self._last_read = None
            self._chosen = {}
            with suppress(RulesError):
                self._read(path, opens=True)
        elif self._path:
            for source in self.texts:
                self.drafts.open(Path(source.name))
        self._tried = self._chosen  # the options under which the files were last read

    def find_draft(self, source: Source) -> Draft | None:
        return self.drafts.find(Path(source.name)) if self._path else None

    def _read(self, path: Path, *, opens: bool = False) -> tuple[Source, ...]:
        texts = []

        def load(file: Path) -> str:
            text = self.drafts.read(file)
            if opens:
                self.drafts.open(file)
            texts.append(Source(str(file), to_editor_text(text)))
            return text

        try:
            self.texts = check.read_game(path, load)
        except RulesError:
            self.texts = tuple({source.name: source for source in texts}.values()) or self.texts[:1]
            raise
        return self.texts

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self.fault.diagnostics if self.fault else rules_of(self.game).warnings

    @property
    def sources(self) -> list[Source]:
        """The texts to show: for a file with faults, the one that has them."""
        faulty = [diagnostic.span.source for diagnostic in self.diagnostics]
        return list({source.name: source for source in (*rules_of(self.game).sources, *faulty)}.values())

    @property
    def paths(self) -> set[Path]:
        """The files to watch."""
        sources = (*self.sources, *self.texts, *(self._last_read or ()))
        return {Path(source.name).absolute() for source in sources} if self._path else set()

    @property
    def is_incomplete(self) -> bool:
        """Is one of the files missing? It may turn up in a folder that does not exist yet."""
        return self._last_read is None

    @property
    def has_stand_in(self) -> bool:
        """Is `game` another game altogether, since the file has never loaded?"""
        return self._path is not None and Path(self.good_sources[0].name) != self._path

    @property
    def may_load(self) -> bool:
        """Have the files failed to load only under other options than those that are chosen?"""
        return self.fault is not None and self._chosen != self._tried

    def load_current(self) -> Game:
        """The game as its files have it. `game` may be an old record's, from before a correction."""
        is_current = rules_of(self.game).sources == self.good_sources
        return self.game if is_current else self._load_with_options(self.good_sources)

    def adopt(self, game: Game, wanted: Options | None = None) -> None:
        """Take the same rules under other options. One that is at its default is not chosen.

        `wanted` may have options that the rules lack. They apply once the rules have them again.
        """
        defaults = {option.name: str(option.default) for option in rules_of(game).options}
        options = {**game.options, **(wanted or {})}
        self.edition += rules_of(game).sources != rules_of(self.game).sources
        self.game = game
        self._chosen = {name: value for name, value in options.items() if str(value) != defaults.get(name)}

    def choose(self, name: str, value: str) -> None:
        self.game = self.game.with_options({name: value})
        self._chosen = self._chosen | {name: value}

    def reload(self) -> list[str] | None:
        """Read the files again. If that gives a new game, name the chosen options that it lacks."""
        if self._path is None:
            return None
        before = self.game
        is_worth_retrying = self.may_load
        self._tried = self._chosen
        self.drafts.follow_disk()
        try:
            sources = self._read(self._path)
        except RulesError as error:
            if self._last_read is not None or str(error) != str(self.fault):
                self._last_read = None
                self.fail(error)
            return None
        # An old record's game was read without the amendments.
        is_unchanged = sources == self._last_read or revert_amendments(sources) == self._last_read
        self._last_read = sources
        if is_unchanged and not is_worth_retrying:
            if not self.fault:
                self.good_sources = sources
            return None
        try:
            self.game = self._load_with_options(sources)
        except RulesError as error:
            self.fail(error)
            return None
        self.good_sources = sources
        self.fault = None
        self.edition += 1
        kept = keep_valid_options(self.game, self._chosen)
        had = keep_valid_options(before, self._chosen)
        lost = [f"{name}={value}" for name, value in had.items() if name not in kept]
        return [_("{option} is no longer an option.", option=option) for option in lost]

    def go_back_to(self, earlier: RuleFile) -> None:
        """Keep the earlier rules in play, though the files have loaded."""
        self.game = earlier.game
        self.good_sources = earlier.good_sources

    def fail(self, fault: RulesError) -> None:
        self.fault = fault
        self.edition += 1

    def _load_with_options(self, sources: tuple[Source, ...]) -> Game:
        """The game with each chosen option that it still has."""
        try:
            return Game(sources, self._chosen, compiled(self.game).engine_name)
        except OptionError:
            plain = Game(sources, {}, compiled(self.game).engine_name)
        return plain.with_options(keep_valid_options(plain, self._chosen))
