"""Chooses the rules under which to try a game of a file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, NoReturn

from rulelang.errors import RecordError, RulelangError, Source
from rulelang.game.compiled import EngineName
from rulelang.game.game import Game, load
from rulelang.game.inner import rules_of
from rulelang.records.documents.fields import LONGEST_PATH, locate_game
from rulelang.records.embedded_rules import parse_sources
from rulelang.records.published.catalogue import NAMING_TAGS, Listed, fold, list_games
from rulelang.records.published.entries import Entry
from rulelang.records.published.tags import is_blank, name_tags
from rulelang.text import quote

_ADVICE = "to read it under rules of your own, give them with --game, or with `game=` in Python"
_PLAIN_VARIANTS = "standard", "normal", "fromposition"
_NUMBERED_MOVE = re.compile(r"\d+[-x:]\d")
_SERVER_EVENT = re.compile(r"([a-z]+)\d*(?:\.|$)")


class Candidate(NamedTuple):
    """A bundled game's `listing`, or else rules that have been given or loaded."""

    listing: Listed | None
    game: Game | None = None

    def is_rival_of(self, other: Candidate) -> bool:
        """May a game be of these rules, though it writes its moves as the other's do and has gone far under them?"""
        mine, theirs = self.listing, other.listing
        return bool(mine and theirs and mine.style == theirs.style and theirs.sites in ("", mine.sites))


class Chooser:
    """Serves one file. The `given` game stands for any that the file names.

    A `preferred` game is tried first, if the file's game may be it or a base of it. It also stands for any rules of the
    file's own, which are then neither looked for nor loaded.
    """

    def __init__(
        self, format_name: str, folder: Path, engine: EngineName, given: Game | None, preferred: Game | None = None
    ) -> None:
        self._format = format_name
        self._folder = folder
        self._engine = engine
        self._given = given
        self._preferred = preferred
        self._latest: Listed | None = None
        self._load = lru_cache(maxsize=32)(self._load_afresh)

    @property
    def is_given(self) -> bool:
        return self._given is not None

    def remember(self, candidate: Candidate) -> None:
        """The next game is likely to be of the same rules. But a variant must not stand for its base."""
        if candidate.listing and not candidate.listing.base:
            self._latest = candidate.listing

    def load(self, candidate: Candidate) -> Game:
        if candidate.listing and not candidate.game:
            return self._require(candidate.listing.name, "")
        assert candidate.game
        return candidate.game

    def list_candidates(self, entry: Entry) -> Iterator[Candidate]:
        """The likeliest first. If the tags name rules that cannot be had, there is a RecordError."""
        names = name_tags(self._format)
        path = entry.tags.get(names.rule_file, "")
        text = entry.tags.get(names.rule_text, "")
        if self._given or (self._preferred and _has_own_name(self._preferred, entry.tags)):
            yield Candidate(None, self._given or self._preferred)
            return
        if bundled := [listing for listing in list_games() if listing.name == path] if path else []:
            listings = bundled
        elif path or text:
            yield Candidate(None, self._preferred or self._require(path, text))
            return
        else:
            listings = self._list_bundled(entry)
        for listing in listings:
            if self._preferred and _is_based_on(self._preferred, listing):
                yield Candidate(listing, self._preferred)
            yield Candidate(listing)

    def _list_bundled(self, entry: Entry) -> list[Listed]:
        tags = entry.tags
        if self._format == "sgf":
            return _find_sgf_games(entry)
        games = [game for game in list_games() if game.style != "sgf"]
        variant = "" if is_blank(tags.get("Variant")) else tags["Variant"]
        if not is_blank(tags.get("GameType")):
            games = [game for game in games if game.style == "pdn"]
            named = [game for game in games if variant and game.is_called(variant)]
            number = tags["GameType"].partition(",")[0]
            return named or [game for game in games if game.is_tagged(number)] or _refuse("GameType", tags)
        if variant and not (self._format == "pdn" and fold(variant) in _PLAIN_VARIANTS):
            return [game for game in games if game.is_called(variant)] or _refuse("Variant", tags)
        return self._rank(games, entry)

    def _rank(self, games: list[Listed], entry: Entry) -> list[Listed]:
        """The games that a file with no such tag may hold. One that has no name of its own is never guessed."""
        is_numbered = bool(entry.moves and _NUMBERED_MOVE.match(entry.moves[0].text))
        format_name = "pdn" if is_numbered else self._format
        is_named = format_name == "pdn" and bool(entry.moves) and not is_numbered

        is_only_a_position = format_name == "pdn" and "FEN" in entry.tags and not entry.moves

        def rate(game: Listed) -> tuple[bool, ...]:
            """Games may be alike for many moves, so the way in which the sites are written counts most."""
            has_names = game.sites == "names"
            is_usual = "" in game.tags
            if is_only_a_position:  # a larger board would take any position, so the usual game comes after the others
                return game == self._latest, not has_names, not is_usual
            return has_names and is_named, game == self._latest, format_name in game.formats, is_usual, not game.base

        fitting = (game for game in games if game.tags and (format_name == "txt" or format_name in game.formats))
        return sorted(fitting, key=rate, reverse=True)

    def _require(self, path: str, text: str) -> Game:
        game = self._load(path, text)
        if isinstance(game, str):
            raise RecordError(game)
        return game

    def _load_afresh(self, path: str, text: str) -> Game | str:
        """The game or why it cannot be loaded, so that neither is worked out again for each game of the file."""
        try:
            if len(path) > LONGEST_PATH:
                raise RecordError("the name is too long to be a path")
            if path:
                return load(locate_game(path, self._folder), engine=self._engine)
            return Game(_read_sources(text), {}, self._engine)
        except RulelangError as error:
            return f"its rules cannot be loaded: {error}\n  help: {_ADVICE}"


def _find_sgf_games(entry: Entry) -> list[Listed]:
    """Little Golem leaves out `GM` for every game, and starts the event's name with the game's.

    With no event, only the first move tells: it is `W` in a game whose standard has the sites' names.
    """
    tags = entry.tags
    games = [game for game in list_games() if game.style == "sgf"]
    if "GM" not in tags:
        event = _SERVER_EVENT.match(tags.get("EV", ""))
        if named := [game for game in games if event and game.is_called(event[1])]:
            return named
        if "littlegolem" in tags.get("SO", ""):
            if event and event[1] != "null":
                _refuse("EV", tags)
            is_turned = bool(entry.moves and entry.moves[0].label == "W" and not entry.setup)
            return [game for game in games if (game.sites == "names") == is_turned]
    return [game for game in games if game.is_tagged(tags.get("GM", ""))] or _refuse("GM", tags)


def _refuse(name: str, tags: Mapping[str, str]) -> NoReturn:
    raise RecordError(f"no bundled game has the {name} {quote(tags.get(name, ''))}; {_ADVICE}")


def _has_own_name(game: Game, tags: Mapping[str, str]) -> bool:
    """Do the tags call the game by a name that its rule file has, and no bundled one?"""
    notation = rules_of(game).notation
    name = tags.get(NAMING_TAGS.get(notation.style, "Variant"), "").partition(",")[0] if notation else ""
    is_bundled = any(listing.is_tagged(name) for listing in list_games())
    return bool(notation and fold(name) in map(fold, notation.tags) and not is_bundled)


def _is_based_on(game: Game, listing: Listed) -> bool:
    """Is it that game, or a designer's variant of it that has no name of its own in files?"""
    notation = rules_of(game).notation
    if notation is None or notation.style != listing.style:
        return False
    if listing.tags:
        return any(listing.is_tagged(tag) for tag in notation.tags if tag)
    return any(Path(source.name).stem == listing.name for source in rules_of(game).sources)


def _read_sources(text: str) -> tuple[Source, ...]:
    if (sources := parse_sources(text)) is None:
        raise RecordError("the tag does not hold a list of rule files' texts")
    return sources


def doubt_rules(game: Game, entry: Entry, format_name: str) -> str | None:
    """A note, if nothing shows that the rules are the right ones, or the `Variant` seems to name others."""
    tags = entry.tags
    is_named = tags.keys() & {"GameType", "Variant", name_tags(format_name).rule_file, name_tags(format_name).rule_text}
    if format_name == "pdn" and "FEN" in tags and not (entry.moves or is_named):
        return f"It has no GameType and no moves, so {game.title} is a guess."
    variant = tags.get("Variant", "")
    if "GameType" not in tags or is_blank(variant):
        return None
    words = *_PLAIN_VARIANTS, fold(game.title), *map(fold, game.title.split()[:1])
    if any(word in fold(variant) for word in words):
        return None
    return f"Its Variant is {quote(variant)}, which may have other rules than {game.title}."
