"""`rulelang serve`"""

import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from rulelang.cli import game_setup, saving, shared, stopping
from rulelang.cli.terminal import complain, say
from rulelang.errors import RecordError, UsageError
from rulelang.game.game import loads
from rulelang.records.record import Record
from rulelang.records.variant_files import write_new_game

if TYPE_CHECKING:
    from rulelang.web.service import Service


def command(
    game: game_setup.GameArgument = None,
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help="Listen here. 0 is any free port."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    players: game_setup.PlayersOption = None,
    options: shared.OptionsOption = None,
    position: shared.PositionOption = None,
    save: game_setup.SaveOption = None,
    resume: game_setup.ResumeOption = None,
    engine: shared.EngineOption = shared.EngineChoice.auto,
    seed: shared.SeedOption = None,
    language: shared.LanguageOption = None,
) -> None:
    """Open the workbench: play in a browser, edit the rules, and see each change at once.

    Without a game, the page offers a new variant, or the rule files of this folder.
    """
    from rulelang.web.server import Server, listen
    from rulelang.web.service import Service
    from rulelang.web.workbench import Workbench

    shared.check_language(language)
    _require_threads()
    has_no_game = game is None and resume is None and not options and position is None
    if has_no_game:
        transcript = Record(loads(write_new_game("A small race"), engine=engine.value).start()).transcribe()
    else:
        transcript = game_setup.open_game(game, options, position, resume, engine, seed, may_be_cut=True)
    workbench = Workbench(transcript, game_setup.choose_seats(transcript, players), seed, language)
    workbench.asks_for_game = has_no_game
    file = saving.choose_file(save, resume)
    service = Service(workbench, seed=seed, save_to=file, resumed=file == resume)

    def announce(address: str) -> None:
        heading = "The workbench" if has_no_game else shared.write_heading(transcript.game)
        say((heading, "bold"), f" is at {address} (Ctrl-C stops it)")
        if not no_browser:  # opening a browser may take until it is closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with listen(port) as listener:
        if fault := service.save():  # a file that cannot be written is found out before any move
            raise RecordError(fault)
        with stopping.finishing_with(lambda: _finish(service)):
            Server(service, listener, announce).run([listener])


def _require_threads() -> None:
    try:
        threading.Thread().start()
    except RuntimeError:
        raise UsageError("the workbench needs threads, and none can start here; `rulelang play` needs none") from None


def _finish(service: "Service") -> None:
    fault = service.save()
    autosave = service.workbench.autosave
    unsaved = service.unsaved
    rescued = unsaved and saving.rescue(unsaved)
    if fault:  # only now, since a terminal that has been closed may take no more text
        complain(fault, "warning")
    if unsaved and rescued:
        saving.say_saved(unsaved, rescued, "serve")
    elif autosave and not (unsaved or fault):
        saving.say_saved(autosave.line, autosave.path, "serve")
    for draft in service.workbench.file.drafts.unsaved:
        say(f"{draft.path} has unsaved changes. The workbench brings them back when it next opens that file.")
    if service.workbench.has_unsaved_edits:
        say("The position that was being set up: ", service.workbench.edited_state)
