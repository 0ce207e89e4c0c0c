"""`rulelang replay`"""

from typing import Annotated

import typer

from rulelang.cli import game_files, replays, shared
from rulelang.cli.terminal import say_json
from rulelang.errors import UsageError
from rulelang.records import storage
from rulelang.records.documents.fields import first_state
from rulelang.records.published.reading import holds_published_games


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A saved game, or games in PGN, PDN, SGF or a list of moves.", show_default=False
        ),
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Replay it under these rules instead of its own.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--number", metavar="N", min=1, help="Take only this game of the file.")
    ] = None,
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="FILE", help="Also write it to a new .yaml, .pgn, .pdn, .sgf or .txt file."),
    ] = None,
    every_board: Annotated[bool, typer.Option("--boards", help="Draw the board after every move.")] = False,
    engine: shared.EngineOption = shared.EngineChoice.auto,
    as_json: shared.JsonOption = False,
) -> None:
    """Check a saved game or a file of games, and show the moves and how each game stands."""
    if out is not None:
        game_files.check_output(out)
    given = None if game is None else shared.load_game(game, None, engine)
    if holds_published_games(file):
        report = game_files.Report(as_json=as_json, every_board=every_board)
        game_files.replay_file(file, given, engine.value, number, out, report)
        raise typer.Exit(2 if report.failures else 0)
    record = storage.read(file, given, engine.value)
    if number not in (None, 1):
        raise UsageError(f"{file} is a record, which holds only one game")
    if out is not None:
        game_files.write_record(record, out)
    start = first_state(record.state)
    if as_json:
        say_json(replays.describe_game(start, record.state, record.result))
        return
    replays.say_heading(start.game, record.players, record.note)
    replays.say_moves(start, record.state, every_board)
    replays.say_ending(record.state, record.ending)
    if out is not None:
        game_files.say_written(out, 1)
