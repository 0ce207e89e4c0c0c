"""The arguments and options that several commands take, and what they stand for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

import typer

from rulelang.catalogues import TEMPLATE, find_catalogue
from rulelang.cli.terminal import complain
from rulelang.errors import MoveError, UsageError
from rulelang.game.game import Game, load
from rulelang.game.inner import rules_of
from rulelang.game.state import State
from rulelang.model.words import require_tag
from rulelang.text import did_you_mean, listed, quote


class EngineChoice(StrEnum):
    auto = "auto"
    interpreter = "interpreter"
    native = "native"


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A bundled game's name, or a rule file's path.", show_default=False)
]
OptionsOption = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="Set an option of the game. Repeatable."),
]
PositionOption = Annotated[
    str | None, typer.Option("--position", metavar="TEXT", help="Use this position instead of the start.")
]
PlayOption = Annotated[list[str] | None, typer.Option("--play", metavar="MOVE", help="Make a move first. Repeatable.")]
EngineOption = Annotated[EngineChoice, typer.Option("--engine", case_sensitive=False, help="What finds the moves.")]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help="Make the random choices repeatable.")]
WorkersOption = Annotated[int | None, typer.Option(metavar="N", help="How many cores to use; all by default.")]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
LanguageOption = Annotated[
    str | None, typer.Option("--lang", metavar="TAG", help="The language that players read, such as es or pt.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def parse_assignments(texts: Iterable[str] | None, flag: str = "-o") -> dict[str, str]:
    """The names and values of a repeatable `FLAG NAME=VALUE`."""
    values: dict[str, str] = {}
    for text in texts or ():
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals and value):
            raise UsageError(f"{flag} takes NAME=VALUE, not {quote(text)}")
        if values.setdefault(name, value) != value:
            raise UsageError(f"{flag} gives {quote(name)} two values, {quote(values[name])} and {quote(value)}")
    return values


def check_language(language: str | None) -> None:
    """Refuse a bad tag or a damaged catalogue, and warn of a language that has none."""
    if language is None:
        return
    tag = require_tag(language)
    catalogue = find_catalogue(tag)
    if not (catalogue.messages or catalogue.is_english):
        message = f"there is no catalogue for {quote(language)}, so only the game's own `words` are translated"
        advice = f"translate a copy of {TEMPLATE}, save it as {tag}.po, and set RULELANG_LOCALE to its folder"
        complain(f"{message}\n  help: {advice}", "warning")


def load_game(game: str, options: Iterable[str] | None = None, engine: EngineChoice = EngineChoice.auto) -> Game:
    """The game that `GAME`, `-o` and `--engine` stand for."""
    return load(game, parse_assignments(options), engine=engine.value)


def load_state(game: Game, position: str | None = None, play: Iterable[str] | None = None) -> State:
    """The state that `--position` and `--play` stand for."""
    state = game.start() if position is None else game.position(position)
    for number, move in enumerate(play or (), 1):
        try:
            state = state.play(move)
        except MoveError as error:
            raise type(error)(f"--play, move {number}: {error}{_advise_one_at_a_time(move)}") from None
    return state


def _advise_one_at_a_time(text: str) -> str:
    """Advice for a text that may have been meant as several moves."""
    words = re.findall(r"[^\s,;\[\]]+", text)
    if len(words) < 2 or min(map(len, words)) < 2:  # `c2 x c4` is one move
        return ""
    example = " ".join(f"--play {word}" for word in words[:2]) + " ..." * (len(words) > 2)
    return f"\n  help: --play takes one move; for several, repeat it, as in {quote(example)}"


def parse_seats(game: Game, texts: Sequence[str]) -> dict[str, str]:
    """What `--player` gives, by the game's own names. WHO alone plays each side not named."""
    others = {text.strip() for text in texts if "=" not in text}
    if len(others) > 1:
        sides = "both sides" if len(game.players) == 2 else "the same sides"
        raise UsageError(f"--player gives two players for {sides}; name the sides, as in NAME=WHO")
    players = {player.casefold(): player for player in game.players}
    chosen: dict[str, str] = {}
    for name, who in parse_assignments((text for text in texts if "=" in text), "--player").items():
        if (player := players.get(name.casefold())) is None:
            advice = did_you_mean(name, game.players) or f"the players are {listed(game.players, 'and')}"
            raise UsageError(f"--player: the game has no player {quote(name)}; {advice}")
        if chosen.setdefault(player, who) != who:
            raise UsageError(f"--player gives {quote(player)} two values")
    return {player: who for who in others for player in game.players} | chosen


def describe_state(state: State) -> dict[str, object]:
    """A state as `--json` gives it."""
    outcome = state.outcome
    # Only between two players does the winner, or the lack of one, tell each player's result.
    results = {"results": outcome.results} if outcome and len(state.game.players) != 2 else {}
    ending = outcome and {"winner": outcome.winner, "reason": outcome.reason, **results}
    return {"position": str(state), "turn": state.turn, "outcome": ending}


def write_heading(game: Game) -> str:
    """A game's title, with the options that are not at their defaults."""
    changed = [f"{name}={value}" for name, value in rules_of(game).changed_settings.items()]
    return f"{game.title} ({', '.join(changed)})" if changed else game.title
