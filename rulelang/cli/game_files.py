"""How `replay` shows and converts a file of published games. Only one game at a time is in memory."""

from __future__ import annotations

import json
import os
import textwrap
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from rulelang.cli import replays, shared
from rulelang.cli.terminal import complain, say
from rulelang.errors import RecordError, UsageError
from rulelang.files import require_writable, write_file
from rulelang.game.compiled import EngineName
from rulelang.game.game import Game
from rulelang.game.inner import history_of
from rulelang.game.state import State
from rulelang.records.documents.fields import result_of
from rulelang.records.published.conversion import make_record, publish_record
from rulelang.records.published.formats import FORMATS, find_suffix
from rulelang.records.published.game import PublishedGame
from rulelang.records.published.reading import open_games
from rulelang.records.published.tags import is_blank, make_plain, name_tags, pair_players, shorten
from rulelang.records.published.writing import write_games
from rulelang.records.record import Record
from rulelang.text import counted, listed

_KEYS = "title", "options", "start", "moves", "position", "turn", "outcome", "result"


def check_output(out: str) -> None:
    if not (find_suffix(out) or out.lower().endswith((".yaml", ".yml"))):
        raise UsageError(f"the name after --out must end in {listed(f'.{name}' for name in ('yaml', *FORMATS))}")
    if os.path.isfile(out) and os.path.getsize(out):
        raise UsageError(f"{out} exists already; choose another name")
    require_writable(out, RecordError)


def write_record(record: Record, out: str) -> None:
    if format_name := find_suffix(out):
        write_file(out, publish_record(record, format_name, Path(out).parent), RecordError)
    else:
        record.transcribe().save(out)


def say_written(out: str, games: int) -> None:
    say(f"Wrote {counted(games, 'game')} to {out}.")


def replay_file(
    path: str, given: Game | None, engine: EngineName, number: int | None, out: str | None, report: Report
) -> None:
    """Only the games without a fault are written to `out`."""
    with open_games(path) as file:
        games = file.replay_all(given, engine) if number is None else iter([file.pick(number, given, engine)[0]])
        first = list(islice(games, 2))
        if not first:
            raise RecordError(f"{path} holds no games")
        if out and not find_suffix(out) and len(first) > 1:
            raise UsageError(f"a record holds one game, and {path} has several; choose one with --number")
        try:
            good = report.show(chain(first, games), file.format or "", is_alone=len(first) == 1)
            is_written = _write(good, out)
        finally:
            report.close()
    if out and is_written and not report.as_json:
        say_written(out, report.games - report.failures)


def _write(games: Iterator[PublishedGame], out: str | None) -> bool:
    """Go through all the games, and tell whether any was written."""
    first = next(games, None)
    if out and first and find_suffix(out):
        write_games(chain([first], games), out)
    elif out and first:
        write_record(make_record(first), out)
    deque(games, maxlen=0)
    return first is not None


class Report:
    def __init__(self, *, as_json: bool, every_board: bool) -> None:
        self.as_json = as_json
        self.games = 0
        self.failures = 0
        self._every_board = every_board

    def show(self, games: Iterable[PublishedGame], format_name: str, *, is_alone: bool) -> Iterator[PublishedGame]:
        """Show each game as it comes, and pass on those that have no fault."""
        for game in games:
            if self.as_json:
                text = textwrap.indent(json.dumps(_describe(game), indent=2), "    ")
                say(",\n" if self.games else '{\n  "games": [\n', text, end="")
            elif is_alone or self._every_board:
                say(end="\n" if self.games else "")
                _say_in_full(game, format_name, self._every_board)
            else:
                _say_briefly(game, format_name)
            self.games += 1
            if game.error:
                self.failures += 1
                complain(str(game.error))
            else:
                yield game
        if not (self.as_json or is_alone):
            faults = f"{self.failures:,} could not be replayed" if self.failures else "every move is legal"
            say((f"{counted(self.games, 'game')}: {faults}.", "bold"))

    def close(self) -> None:
        """The JSON is whole, even if the work has stopped."""
        if self.as_json and self.games:
            say("\n  ]\n}")


def _describe(game: PublishedGame) -> dict[str, object]:
    played = replays.describe_game(game.start, game.state, game.result) if game.start and game.state else {}
    described = {"number": game.number, **dict.fromkeys(_KEYS), **played, "tags": dict(game.tags), "notes": game.notes}
    return described | {"error": str(game.error)} if game.error else described


def _say_briefly(game: PublishedGame, format_name: str) -> None:
    players = pair_players(game.tags, format_name)
    if game.error or not game.state:
        summary = "It cannot be replayed."
    else:
        moves = counted(len(history_of(game.state).moves()), "move")
        ending = _describe_result(game, game.state, format_name) or "Unfinished"
        summary = f"{shared.write_heading(game.state.game)}, {moves}. {ending}"
    say(f"{game.number:>4}. ", f"{players}: " if players else "", summary)
    for note in game.notes:
        say("      ", note)


def _say_in_full(game: PublishedGame, format_name: str, every_board: bool) -> None:
    if not (game.start and game.state):
        return
    names = name_tags(format_name)
    hidden = names.white, names.black, names.rule_text
    tags = (f"{name}: {value[:200]}" for name, value in game.tags.items() if not (name in hidden or is_blank(value)))
    replays.say_heading(game.state.game, game.players, "\n".join(map(make_plain, tags)))
    replays.say_moves(game.start, game.state, every_board)
    for note in game.notes:
        say(note)
    if not game.error:
        replays.say_ending(game.state, _describe_result(game, game.state, format_name))


def _describe_result(game: PublishedGame, last: State, format_name: str) -> str | None:
    """The rules' words if they agree with the file. Otherwise the result is said to be the file's."""
    if game.result == result_of(last):
        return str(last.outcome) if last.outcome else None
    written = shorten(game.tags.get(name_tags(format_name).result, ""))
    result = "Draw" if game.result == "draw" else f"{game.result} wins"
    return f"{result}, says the file" + (f" ({written})" if written else "")
