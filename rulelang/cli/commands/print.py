"""`rulelang print`"""

from pathlib import PurePath
from typing import Annotated

import typer

from rulelang.cli import shared
from rulelang.cli.terminal import say, say_json
from rulelang.errors import UsageError
from rulelang.files import require_writable, write_file
from rulelang.kit.paper import find_paper
from rulelang.text import counted


def command(
    game: shared.GameArgument,
    options: shared.OptionsOption = None,
    out: Annotated[
        str | None, typer.Option("--out", metavar="FILE.pdf", help="The file to write; GAME-kit.pdf by default.")
    ] = None,
    language: shared.LanguageOption = None,
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The size of the paper.")] = "a4",
    as_json: shared.JsonOption = False,
) -> None:
    """Write a kit to print: a rule sheet, a board, and pieces to cut out."""
    from rulelang.kit.assembly import make_kit  # `rulelang --help` imports every command

    shared.check_language(language)
    paper = find_paper(paper).name
    loaded = shared.load_game(game, options)
    if out is None:
        out = f"{PurePath(game).stem}-kit.pdf"
    if not out.lower().endswith(".pdf"):
        raise UsageError(f"--out writes PDF, so the file's name must end in .pdf, and {out} does not")
    require_writable(out, UsageError)
    kit = make_kit(loaded, language, paper)
    write_file(out, kit.pdf, UsageError)
    if as_json:
        say_json({"file": out, "pages": len(kit.pages), "paper": paper, "language": language, "bytes": len(kit.pdf)})
    else:
        say(f"Wrote {out}: {counted(len(kit.pages), 'page')}. Print it at its actual size, on one side of the paper.")
