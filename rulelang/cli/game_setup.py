"""How `play` and `serve` begin a game: the options that they share, and what those stand for."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Annotated

import typer

from rulelang.cli import shared
from rulelang.cli.terminal import say
from rulelang.errors import UsageError
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.records import storage
from rulelang.records.published.conversion import make_record
from rulelang.records.published.reading import holds_published_games, open_games
from rulelang.records.record import Record
from rulelang.records.transcript import Transcript

GameArgument = Annotated[
    str | None, typer.Argument(metavar="GAME", help="A bundled game's name, or a rule file's path.")
]
PlayersOption = Annotated[
    list[str] | None,
    typer.Option(
        "--player",
        metavar="[NAME=]WHO",
        help="Who plays a side, or all: `human`, `random`, `perfect`, `mcts` or `alphabeta`, "
        "the last two with a budget (`mcts:5000`, `mcts:2s`).",
    ),
]
SaveOption = Annotated[
    str | None, typer.Option("--save", metavar="FILE", help="Keep a record of the game in this new file.")
]
ResumeOption = Annotated[
    str | None, typer.Option("--resume", metavar="FILE", help="Go on with a saved game, and keep its record.")
]


def open_game(
    name: str | None,
    options: list[str] | None,
    position: str | None,
    resume: str | None,
    engine: shared.EngineChoice,
    seed: int | None,
    *,
    may_be_cut: bool = False,
) -> Transcript:
    """The game that `GAME`, `-o`, `--position` and `--resume` stand for.

    With `may_be_cut`, a saved game is taken even if its rules have changed so that they refuse it.
    """
    if resume is not None:
        if options or position is not None:
            raise UsageError("a saved game has its own options and position; leave out -o and --position")
        given = None if name is None else shared.load_game(name, None, engine)
        if holds_published_games(resume):
            return _open_published(resume, given, engine)
        if may_be_cut:
            return storage.reopen(storage.read_source(resume), given, engine.value)
        return storage.read(resume, given, engine.value).transcribe()
    if name is None:
        raise UsageError("say which GAME to play, or --resume a saved one; `rulelang games` lists the games")
    game = shared.load_game(name, options, engine)
    # A position may make sense only under the options that it was written for.
    if position is None and (lots := _draw_lots(game, shared.parse_assignments(options), seed)):
        say("Drawn by lot: ", ", ".join(f"{option}={value}" for option, value in lots.items()))
        game = game.with_options(lots)
    return Record(shared.load_state(game, position)).transcribe()


def _open_published(path: str, given: Game | None, engine: shared.EngineChoice) -> Transcript:
    with open_games(path) as file:
        game, has_more = file.pick(1, given, engine.value)
    if has_more:
        advice = f"take one out first, as in `rulelang replay {path} --number 1 --out game.yaml`"
        raise UsageError(f"{path} holds several games; {advice}")
    if game.error:
        raise game.error
    return make_record(game).transcribe()


def _draw_lots(game: Game, given: Iterable[str], seed: int | None) -> dict[str, str | int]:
    """A value for each `random option` whose name is not among those `given`."""
    chance = random.Random(seed)
    names = {name.casefold() for name in given}
    drawn = [option for option in rules_of(game).options if option.random and option.name.casefold() not in names]
    return {option.name: option.values[chance.randrange(len(option.values))] for option in drawn}


def choose_seats(transcript: Transcript, players: list[str] | None) -> dict[str, str]:
    """What `--player` changes. A record may name any person, but here such a name is refused."""
    from rulelang.analysis.seats import check_seat, is_computer

    seats = shared.parse_seats(transcript.game, players or ())
    for who in seats.values():
        check_seat(who)
    # `human` leaves a person's name as the record has it.
    people = {name for name, who in transcript.players.items() if not is_computer(who)}
    return {name: who for name, who in seats.items() if is_computer(who) or name not in people}
