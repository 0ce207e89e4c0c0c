"""Runs the server as a process that speaks on its standard streams."""

from __future__ import annotations

import io
import logging
import os
import sys
from typing import NoReturn

from rulelang.lsp.server import RulesServer


class _MendingReader(io.BufferedReader):
    """Some editors send a binary file's bytes as they are. pygls would drop such a message."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size).decode("utf-8", "replace").encode()


def serve() -> NoReturn:
    """Serve until the editor says to exit, or goes away. The status is 0 if it asked for a shutdown first."""
    protocol = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever else is printed goes to the editor's log
    logging.basicConfig(format="%(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs even a refused rename with a traceback
    server = RulesServer()
    server.start_io(_MendingReader(io.FileIO(0, closefd=False)), protocol)
    sys.stderr.flush()
    os._exit(0 if server.was_shut_down else 1)  # a plain exit would wait for the checks that still run
