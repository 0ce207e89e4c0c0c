"""The workbench's HTTP server. It listens on loopback, and answers only its own page."""

from __future__ import annotations

import asyncio
import base64
import errno
import json
import os
import re
import signal
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from rulelang import limits
from rulelang.errors import RulelangError, UsageError
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.game.state import settle
from rulelang.model.phrases import _
from rulelang.testing.scenarios import snapshot
from rulelang.web import editing, page
from rulelang.web.assistance import Assistant
from rulelang.web.commands import execute
from rulelang.web.exports import Export, export_kit, export_page
from rulelang.web.game_files import write_published
from rulelang.web.service import Service
from rulelang.web.static_files import StaticFile, list_static_files
from rulelang.web.workbench import Workbench

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8640
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?")  # any port, as a tunnel may change it
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:",  # CodeMirror writes its own styles, with pictures in them
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_application(service: Service) -> Starlette:
    assistant = Assistant()

    async def view(request: Request) -> Response:
        return _send_json(await service.wait_for_view(request.query_params.get("known", "")))

    async def do(request: Request) -> Response:
        command = await _read_json(request)
        return _send_json(await service.change(lambda workbench: execute(workbench, command)))

    async def assist(request: Request) -> Response:
        question = await _read_json(request)
        ask = await service.read(assistant.prepare)
        return _send_json(json.dumps(await asyncio.to_thread(ask, question)))

    async def texts(request: Request) -> Response:
        return _send_json(json.dumps(await service.read(partial(editing.describe_files, with_texts=True))))

    async def games(request: Request) -> Response:
        return _send_json(json.dumps(await asyncio.to_thread(editing.describe_games)))

    async def rules(request: Request) -> Response:
        return _send_json(json.dumps(await service.read(page.describe_rule_files)))

    async def record(request: Request) -> Response:
        await service.change(Workbench.keep_saved)  # which takes in the comments that were edited in the file
        return PlainTextResponse(await service.read(lambda workbench: workbench.undo_stack.transcribe().dump()))

    async def published(request: Request) -> Response:
        return PlainTextResponse(await service.read(lambda workbench: write_published(workbench.undo_stack)))

    async def labels(request: Request) -> Response:
        upload = await service.read(lambda workbench: workbench.upload)
        return _send_json(json.dumps(upload.labels if upload else []))

    async def scenario(request: Request) -> Response:
        name = request.query_params.get("name", "").strip() or None
        after = request.query_params.get("after", "")
        moves = int(after) if re.fullmatch("[0-9]{1,9}", after) else None
        return PlainTextResponse(await service.read(lambda workbench: _write_scenario(workbench, name, moves)))

    async def share(request: Request) -> Response:
        game = await service.read(_get_own_game)
        return await _send_export(export_page(game, service.workbench.language), request, service)

    async def kit(request: Request) -> Response:
        game = await service.read(_get_own_game)
        paper = request.query_params.get("paper", "a4")
        return await _send_export(export_kit(game, service.workbench.language, paper), request, service)

    readers = view, rules, texts, games, record, published, labels, scenario, share, kit
    routes = [Route(f"/api/{reader.__name__}", reader) for reader in readers]
    routes += map(_route_file, list_static_files(service.workbench.words.catalogue))
    return Starlette(
        routes=[*routes, Route("/api/do", do, methods=["POST"]), Route("/api/assist", assist, methods=["POST"])],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=_guard)],
        exception_handlers={RulelangError: lambda _, error: PlainTextResponse(str(error), 422)},
        lifespan=lambda _: service.running(),
    )


async def _read_json(request: Request) -> object:
    """No form can send this type, and another origin's script would first have to ask."""
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "a command is JSON")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > 2 * limits.YAML_FILE_BYTES:
            raise HTTPException(413, "the command is too long")
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPException(400, "a command is JSON") from None


def _send_json(text: str) -> Response:
    return Response(text, media_type="application/json")


async def _send_export(making: Coroutine[None, None, Export], request: Request, service: Service) -> Response:
    """The work stops if the page no longer waits for it, or the server closes."""

    async def wait_for_disconnect() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    work = asyncio.create_task(making)
    tasks = [work, asyncio.create_task(wait_for_disconnect()), asyncio.create_task(service.wait_for_close())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    if work.cancelled():
        return PlainTextResponse(service.workbench.words.catalogue("Stopped."), 503)
    content, warnings = work.result()
    return _send_json(json.dumps({"base64": base64.b64encode(content).decode(), "warnings": warnings}))


def _get_own_game(workbench: Workbench) -> Game:
    if workbench.file.has_stand_in:
        raise UsageError(_("The rules do not load. Mend them first."))
    return workbench.file.game


def _write_scenario(workbench: Workbench, name: str | None, moves: int | None) -> str:
    """A scenario of the edited position, or else of the one after so many moves.

    It is written for a file that lies beside the game's.
    """
    stack = workbench.undo_stack
    edited = workbench.edited_state and settle(workbench.edited_state)
    state = edited or stack.state_after(stack.cursor if moves is None else moves)
    return snapshot(state, name=name, folder=Path(rules_of(state.game).sources[0].name).parent)


def _route_file(file: StaticFile) -> Route:
    return Route(file.address, lambda _: Response(file.content, media_type=file.media))


async def _guard(request: Request, proceed: RequestResponseEndpoint) -> Response:
    """Refuse requests from other sites' pages, also those that come by DNS rebinding."""
    host = request.headers.get("host", "").lower()
    is_foreign = request.headers.get("origin", f"http://{host}") != f"http://{host}"
    is_embedded = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if not _OWN_HOST.fullmatch(host) or is_foreign or (is_embedded and request.scope["path"] != "/"):
        return PlainTextResponse("The workbench answers only its own page, on localhost.", 403, _HEADERS)
    response = await proceed(request)
    response.headers.update(_HEADERS)
    return response


def listen(port: int | None) -> socket.socket:
    """A loopback socket. Without a `port` it is the usual one, or any other if that is taken."""
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise UsageError(f"cannot listen on port {port}: {cause}; choose another with --port") from None


class Server(uvicorn.Server):
    """Serves until Ctrl-C or `should_exit`. `ready` is given the page's address, once that answers."""

    def __init__(self, service: Service, listener: socket.socket, ready: Callable[[str], None]) -> None:
        config = uvicorn.Config(make_application(service), log_level="error", ws="none", timeout_graceful_shutdown=2)
        super().__init__(config)
        self._service = service
        self._listener = listener
        self._ready = ready

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """A closed terminal stops the server between two requests, as Ctrl-C does."""
        with super().capture_signals(), ExitStack() as undo:
            if (number := getattr(signal, "SIGHUP", None)) and signal.getsignal(number) != signal.SIG_IGN:
                with suppress(ValueError):  # off the main thread
                    undo.callback(signal.signal, number, signal.signal(number, self.handle_exit))
            yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready(f"http://{_LOOPBACK}:{self._listener.getsockname()[1]}/")

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.close()
        await super().shutdown(sockets)
