"""The server: it keeps up with the editor's texts, and hands the work on them to other threads."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulelang.assist import Abandoned, RenameError
from rulelang.lsp import requests
from rulelang.lsp.files import OpenFiles
from rulelang.lsp.publishing import Publisher
from rulelang.lsp.workers import Workers

_WATCH = 0.5  # seconds between looks at the bases on disk; not every editor reports their changes

_Answer = Callable[[requests.Asked, Any], object]
_REQUESTS: dict[str, tuple[_Answer, object]] = {
    types.TEXT_DOCUMENT_COMPLETION: (requests.complete, types.CompletionOptions(trigger_characters=[".", '"'])),
    types.TEXT_DOCUMENT_HOVER: (requests.hover, None),
    types.TEXT_DOCUMENT_SIGNATURE_HELP: (requests.help_with_call, types.SignatureHelpOptions(["(", ","])),
    types.TEXT_DOCUMENT_DEFINITION: (requests.find_definition, None),
    types.TEXT_DOCUMENT_REFERENCES: (requests.find_references, None),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: (requests.list_symbols, None),
    types.TEXT_DOCUMENT_CODE_ACTION: (requests.list_fixes, types.CodeActionOptions([types.CodeActionKind.QuickFix])),
    types.TEXT_DOCUMENT_PREPARE_RENAME: (requests.prepare_rename, None),
    types.TEXT_DOCUMENT_RENAME: (requests.rename, None),
}


class RulesServer(LanguageServer):
    """Clients send whole texts. Rule files are short, and the two sides can then never drift apart."""

    def __init__(self) -> None:
        super().__init__("rulelang", version("rulelang"), types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._files = OpenFiles()
        self._publisher = Publisher(self.text_document_publish_diagnostics)
        self._workers = Workers(4)
        self._watcher: asyncio.Task[None] | None = None
        self._hear(types.INITIALIZE, self._begin)
        self._hear(types.SHUTDOWN, self._end)
        self._hear(types.TEXT_DOCUMENT_DID_OPEN, self._open)
        self._hear(types.TEXT_DOCUMENT_DID_CHANGE, self._change)
        self._hear(types.TEXT_DOCUMENT_DID_CLOSE, self._close)
        self._hear(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self._check_variants())
        for method, (answer, options) in _REQUESTS.items():
            self.feature(method, options)(self._make_handler(answer))

    def _hear(self, method: str, handle: Callable[[Any], None]) -> None:
        self.feature(method)(lambda params: handle(params))  # pygls sets attributes, which a bound method refuses

    def report_server_error(self, error: Exception, source: object) -> None:
        """A request's error is in its response. So nothing pops up in the editor, and only faults are logged."""
        if getattr(error, "code", None) not in (*types.LSPErrorCodes, types.ErrorCodes.MethodNotFound):
            logging.getLogger(__name__).error("%s", getattr(error, "data", None) or error)

    # ---- The texts

    def _begin(self, params: types.InitializeParams) -> None:
        encoding = self.workspace.position_encoding or types.PositionEncodingKind.Utf16
        self._files.encoding = types.PositionEncodingKind(encoding).value
        root = params.workspace_folders[0].uri if params.workspace_folders else params.root_uri
        self._files.folder = self._files.to_path(root) if root else Path.cwd()
        self._watcher = asyncio.ensure_future(self._watch())

    def _end(self, _: None) -> None:
        self.was_shut_down = True
        for uri in self._files.snapshots:
            self._files.close(uri)

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        opened = params.text_document
        self._put(opened.uri, opened.version, opened.text)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes[-1:]:
            self._put(params.text_document.uri, params.text_document.version, change.text)

    def _put(self, uri: str, number: int, text: str) -> None:
        self._publisher.check(self._files.put(uri, number, text))
        self._check_variants()

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._files.close(params.text_document.uri)
        self._publisher.forget(params.text_document.uri)
        self._check_variants()

    def _check_variants(self) -> None:
        for snapshot in self._files.renew_variants():
            self._publisher.check(snapshot)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH)
            self._check_variants()

    # ---- Requests

    def _make_handler(self, answer: _Answer) -> Callable[[Any], Awaitable[object]]:
        """A request outlives its text until another like it comes: one who types on still wants the completions."""
        latest: requests.Asked | None = None

        async def handle(params: Any) -> object:
            nonlocal latest
            self._check_variants()
            snapshot = self._files.snapshots.get(params.text_document.uri)
            if snapshot is None:
                return None
            others = [other for other in self._files.snapshots.values() if other is not snapshot]
            depth = self._publisher.depth_reached(snapshot.uri)
            asked = requests.Asked(snapshot, others, self._files, self.client_capabilities, depth)
            latest = asked
            try:
                return await self._workers.run(
                    lambda: answer(asked, params), lambda: snapshot.is_stale and latest is not asked
                )
            except Abandoned:
                raise JsonRpcException("the text has changed", types.LSPErrorCodes.ContentModified.value) from None
            except RenameError as refusal:
                raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None

        return handle
