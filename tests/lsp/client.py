"""A small client that starts `rulelang lsp` and speaks the protocol to it, as an editor does."""

import itertools
import json
import os
import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds; only a test that fails waits so long
MODERN = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
}


class Client:
    def __init__(self, capabilities=MODERN, folder=None, start=("-m", "rulelang"), log=None):
        command = [sys.executable, *start, "lsp", "--stdio"]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=environment)
        self._numbers = itertools.count(1)
        self._incoming = queue.Queue()
        self.unread = []
        threading.Thread(target=self._listen, daemon=True).start()
        root = folder.as_uri() if folder else None
        asked = {"processId": None, "rootUri": root, "capabilities": capabilities}
        self.capabilities = self.ask("initialize", asked)["result"]["capabilities"]
        self.tell("initialized", {})

    def _listen(self):
        """Anything on standard output that is not a message fails the test."""
        stream = self.process.stdout
        while first := stream.readline():
            header = re.fullmatch(rb"Content-Length: (\d+)\r\n", first)
            if header is None:
                break
            while stream.readline().strip():
                pass
            self._incoming.put(json.loads(stream.read(int(header[1]))))
        self._incoming.put(f"the output ends with {first!r}")

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, params=None, **more):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def wait_for(self, is_wanted):
        while (message := next(filter(is_wanted, self.unread), None)) is None:
            self.unread.append(self._incoming.get(timeout=PATIENCE))
            assert isinstance(self.unread[-1], dict), self.unread[-1]
        self.unread.remove(message)
        return message

    def ask(self, method, params=None):
        number = next(self._numbers)
        self.tell(method, params, id=number)
        return self.wait_for(lambda message: message.get("id") == number)

    def ask_at(self, method, uri, line, character, **more):
        place = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
        return self.ask(f"textDocument/{method}", place | more)

    def open(self, uri, text):
        document = {"uri": uri, "languageId": "rulelang", "version": 1, "text": text}
        self.tell("textDocument/didOpen", {"textDocument": document})

    def change(self, uri, version, text):
        changed = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}
        self.tell("textDocument/didChange", changed)

    def close(self, uri):
        self.tell("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri, version=1, until=lambda found: True):
        """The next that are published for this version and pass the test."""

        def is_wanted(message):
            sent = message.get("params", {})
            return (sent.get("uri"), sent.get("version")) == (uri, version) and until(sent["diagnostics"])

        return self.wait_for(is_wanted)["params"]["diagnostics"]

    def stop(self):
        self.ask("shutdown")
        self.tell("exit")
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
