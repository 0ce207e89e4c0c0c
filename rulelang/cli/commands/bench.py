"""`rulelang bench`"""

import random
from typing import Annotated

import typer

from rulelang import limits
from rulelang.cli import profile_report, shared
from rulelang.cli.terminal import say, say_json
from rulelang.errors import UsageError
from rulelang.game.inner import rules_of
from rulelang.game.playouts import playouts
from rulelang.game.profiles import profile

_SECONDS = 2.0


def command(
    game: shared.GameArgument,
    seconds: Annotated[
        float | None, typer.Option("--seconds", metavar="S", help="Stop after this long: 2, unless --games is given.")
    ] = None,
    games: Annotated[int | None, typer.Option("--games", metavar="N", min=1, help="Stop after N games.")] = None,
    with_profile: Annotated[
        bool, typer.Option("--profile", help="Then play as long again, and show each line's share of the time.")
    ] = False,
    options: shared.OptionsOption = None,
    position: shared.PositionOption = None,
    engine: shared.EngineOption = shared.EngineChoice.auto,
    seed: shared.SeedOption = None,
    as_json: shared.JsonOption = False,
) -> None:
    """Time random games on one thread, each to its end. Compiling is not counted."""
    state = shared.load_state(shared.load_game(game, options, engine), position)
    if state.outcome:
        raise UsageError(f"there is nothing to play, because the game is over ({state.outcome})")
    totals = playouts(state, games, seconds=_SECONDS if seconds is games is None else seconds, seed=seed)
    sampled = profile(state, seconds or _SECONDS, random.Random(seed).getrandbits(62)) if with_profile else None
    is_alone = len(totals.wins) == 1
    if as_json:
        say_json(
            {
                "playouts": totals.games,
                "plies": totals.plies,
                "seconds": totals.seconds,
                "wins": dict(totals.wins),
                "draws": totals.draws,
                **({"losses": totals.losses} if is_alone else {}),
                "unfinished": totals.unfinished,
                "engine": state.game.engine,
                **(profile_report.describe(sampled) if sampled else {}),
            }
        )
        return
    elapsed = max(totals.seconds, 1e-9)
    played = totals.games + totals.unfinished
    say(f"{played:,} playouts and {totals.plies:,} plies in {totals.seconds:.2f} s ({state.game.engine})")
    say((f"{played / elapsed:,.0f} playouts/s, {totals.plies / elapsed:,.0f} plies/s", "bold"))
    results = [f"{player} won {wins:,}" for player, wins in totals.wins.items()]
    if is_alone:
        results.append(f"{totals.losses:,} lost")
    say(", ".join([*results, f"{totals.draws:,} drawn"]))
    if totals.unfinished:
        subject = "1 game was" if totals.unfinished == 1 else f"{totals.unfinished:,} games were"
        plies = "moves and throws" if rules_of(state.game).dice else "moves"
        say(f"{subject} cut off after {limits.PLAYOUT:,} {plies}, with no result.")
    elif not totals.games:
        say("The time ran out before any game had ended. Give more --seconds.")
    if sampled:
        profile_report.show(sampled)
