"""`rulelang share`"""

from pathlib import PurePath
from typing import Annotated

import typer

from rulelang.cli import shared
from rulelang.cli.terminal import say, say_json
from rulelang.errors import UsageError
from rulelang.files import require_writable, write_file


def command(
    game: shared.GameArgument,
    options: shared.OptionsOption = None,
    out: Annotated[
        str | None, typer.Option("--out", metavar="FILE.html", help="The file to write; GAME.html by default.")
    ] = None,
    language: shared.LanguageOption = None,
    as_json: shared.JsonOption = False,
) -> None:
    """Write one web page that plays the game offline."""
    from rulelang.share import write_page  # `rulelang --help` imports every command

    shared.check_language(language)
    loaded = shared.load_game(game, options)
    if out is None:
        out = f"{PurePath(game).stem}.html"
    if not out.lower().endswith((".html", ".htm")):
        raise UsageError(f"--out writes a web page, so the file's name must end in .html, and {out} does not")
    require_writable(out, UsageError)
    page = write_page(loaded, language)
    write_file(out, page, UsageError)
    size = len(page.encode())
    if as_json:
        say_json({"file": out, "language": language, "bytes": size})
    else:
        say(f"Wrote {out}: {size / 1000:,.0f} kB. Open it in a browser, send it, or put it on any web host.")
