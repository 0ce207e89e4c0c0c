"""Reading every game of a file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rulelang.errors import RecordError, RulelangError, UsageError, escape_unprintable
from rulelang.game.compiled import EngineName
from rulelang.game.game import Game, GameLike, as_game
from rulelang.game.inner import rules_of
from rulelang.records.documents.fields import result_of
from rulelang.records.published import tags as tag_values
from rulelang.records.published.choosing import Candidate, Chooser, doubt_rules
from rulelang.records.published.decoding import Readable, read_pieces
from rulelang.records.published.entries import Entry, Fault
from rulelang.records.published.formats import HEAD, find_format
from rulelang.records.published.game import PublishedGame
from rulelang.records.published.line import Line
from rulelang.records.published.movetext_moves import play_movetext
from rulelang.records.published.movetext_parser import parse_movetext
from rulelang.records.published.sgf_moves import play_sgf
from rulelang.records.published.sgf_parser import parse_sgf
from rulelang.records.published.window import Window
from rulelang.text import counted, explain_read_faults, open_regular_file, quote

_CONVINCING = 8  # moves, after which only the rivals of a game are tried


def read_games(
    file: str | os.PathLike[str] | Readable, game: GameLike | None = None, *, engine: EngineName = "auto"
) -> Iterator[PublishedGame]:
    """Each game of a PGN, PDN or SGF file, or of a list of moves, as it is asked for. A faulty one has an `error`.

    The file is a path, or is open in either mode. Unless a `game` is given, the file says which rules apply.

    >>> import io
    >>> [each.result for each in rulelang.read_games(io.StringIO("1. e4 e5 1-0  1. d4 d5 1/2-1/2"))]
    ['White', 'draw']
    """
    if not (isinstance(file, str | os.PathLike) or hasattr(file, "read")):
        raise UsageError(f"`read_games` takes a path or an open file, not {type(file).__name__}")
    given = None if game is None else as_game(game, engine)
    if isinstance(file, str | os.PathLike):
        _open(os.fspath(file)).close()  # a missing file is reported now, and not at the first game
    return _read_all(file, given, engine)


def _read_all(
    file: str | os.PathLike[str] | Readable, given: Game | None, engine: EngineName
) -> Iterator[PublishedGame]:
    with open_games(file) as games:
        yield from games.replay_all(given, engine)


def _open(name: str) -> BinaryIO:
    with explain_read_faults(name, RecordError):
        return open_regular_file(name)


@contextmanager
def open_games(file: str | os.PathLike[str] | Readable) -> Iterator[GameFile]:
    if isinstance(file, str | os.PathLike):
        with _open(os.fspath(file)) as opened:
            yield GameFile(opened, os.fspath(file))
    else:
        own = getattr(file, "name", None)
        yield GameFile(file, own if isinstance(own, str) and own else "<file>")


def holds_published_games(path: str | os.PathLike[str]) -> bool:
    """A file that cannot be read does not."""
    try:
        with open_games(path) as games:
            return games.format is not None
    except RecordError:
        return False


class _Attempt(NamedTuple):
    game: Game | None
    line: Line
    fault: Fault | None


class GameFile:
    """An open file, which is read once from start to end. Its `format` is None if it is in none of these."""

    def __init__(self, file: Readable, name: str) -> None:
        self.name = name
        self._window = Window(read_pieces(file, name))
        self._window.fill(HEAD // 2)
        self.format = find_format(name, self._window.text[:HEAD])

    def list_entries(self) -> Iterator[Entry]:
        """The games as they are written. Only a blank file may have none."""
        is_blank = not self._window.text.strip()
        if self.format is None and not is_blank:
            advice = "for a record in YAML, use `load_record`"
            raise RecordError(f"{self.name} is not PGN, PDN, SGF or a list of moves; {advice}")
        entries = parse_sgf(self._window) if self.format == "sgf" else parse_movetext(self._window, self.format or "")
        if first := next(entries, None):
            yield first
            yield from entries
        elif not is_blank:
            raise RecordError(f"{self.name} holds no games")

    def replay_all(self, given: Game | None, engine: EngineName) -> Iterator[PublishedGame]:
        chooser = Chooser(self.format or "", Path(self.name).parent, engine, given)
        for number, entry in enumerate(self.list_entries(), 1):
            yield self._replay(number, entry, chooser)

    def pick(
        self, number: int, given: Game | None, engine: EngineName, preferred: Game | None = None
    ) -> tuple[PublishedGame, bool]:
        """One game, and whether any follows it. No other is replayed. `Chooser` says what is `preferred`."""
        chooser = Chooser(self.format or "", Path(self.name).parent, engine, given, preferred)
        entries = self.list_entries()
        count = 0
        for count, entry in enumerate(entries, 1):
            if count == number:
                return self._replay(number, entry, chooser), next(entries, None) is not None
        raise RecordError(f"{self.name} holds {counted(count, 'game')}, so it has no game {number}")

    def _replay(self, number: int, entry: Entry, chooser: Chooser) -> PublishedGame:
        game, line, fault = self._try_candidates(entry, chooser)
        format_name = self.format or ""
        error = None
        if fault := fault or entry.fault:
            name = _name_game(number, entry, format_name)
            error = RecordError(escape_unprintable(f"{self.name}:{fault.line}: {name}: {fault.cause}"))
        tags = entry.tags
        if game is None:
            return PublishedGame(number, entry.line, tags, None, None, "ongoing", error)
        state = line.state if line.start else None
        result = tag_values.read_result(game, tags, format_name)
        if line.resigned and not result:
            result = next(player for player in game.players if player != line.resigned)
        if state and state.outcome and result not in (None, result_of(state)) and not error:
            stated = "a draw" if result == "draw" else f"a win for {result}"
            line.notes.append(f"The file gives {stated}, and the rules another result ({state.outcome}).")
        if not chooser.is_given and (doubt := doubt_rules(game, entry, format_name)):
            line.notes.append(doubt)
        result = result or (result_of(state) if state else "ongoing")
        players = tag_values.read_players(game, tags, format_name)
        notes = *entry.notes, *line.notes
        return PublishedGame(number, entry.line, tags, line.start, state, result, error, players, notes)

    def _try_candidates(self, entry: Entry, chooser: Chooser) -> _Attempt:
        """The first rules under which the game replays, or else those under which it goes furthest."""
        best: _Attempt | None = None
        leader = Candidate(None)
        try:
            for candidate in chooser.list_candidates(entry):
                if best and best.line.count >= _CONVINCING and not candidate.is_rival_of(leader):
                    continue
                attempt = self._attempt(chooser.load(candidate), entry)
                if not attempt.fault:
                    if attempt.line.count or best:
                        chooser.remember(candidate)
                    return attempt
                if not best or _rate(attempt) > _rate(best):
                    best, leader = attempt, candidate
        except RecordError as error:
            return _Attempt(None, Line(), entry.fault or Fault(entry.line, str(error)))
        assert best
        return best

    def _attempt(self, game: Game, entry: Entry) -> _Attempt:
        line = Line()
        try:
            if options := entry.tags.get(tag_values.name_tags(self.format or "").options):
                game = game.with_options(tag_values.read_options(options))
            (play_sgf if self.format == "sgf" else play_movetext)(game, entry, line)
            line.word = None
            line.state.legal_moves()  # the last position may be too complex
        except RulelangError as error:
            if line.word is None:
                return _Attempt(game, line, Fault(entry.line, str(error)))
            word = line.word
            move = quote(f"{word.label}[{word.text}]") if self.format == "sgf" else quote(word.text)
            by = "" if self.format == "sgf" else f" by {line.state.turn}"
            cause = f"move {line.move_number}{by}, {move}, cannot be played in {rules_of(game).title}: {error}"
            return _Attempt(game, line, Fault(word.line, cause))
        return _Attempt(game, line, None)


def _rate(attempt: _Attempt) -> tuple[int, bool]:
    return attempt.line.count, attempt.line.start is not None


def _name_game(number: int, entry: Entry, format_name: str) -> str:
    """Such as `game 3 (White's name - Black's name)`."""
    players = tag_values.pair_players(entry.tags, format_name)
    return f"game {number} ({players})" if players else f"game {number}"
