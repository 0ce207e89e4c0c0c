"""`rulelang lsp`"""

import sys
from typing import Annotated

import typer

from rulelang.errors import UsageError


def command(
    stdio: Annotated[bool, typer.Option("--stdio", help="Speak on the standard streams, as it does anyway.")] = False,
) -> None:
    """Be the language server of an editor: errors as you type, fixes, completion, hover and renaming."""
    if sys.stdin is None or (sys.stdin.isatty() and not stdio):
        raise UsageError("an editor starts this command, and speaks to it: see docs/editors.md for the set-up")
    from rulelang.lsp.process import serve  # `rulelang --help` imports every command

    serve()
