"""The server, as a process that is spoken to over the real protocol."""

import json
import unicodedata

import pytest

from tests.assist.marked import GAME, HEAD, VARIANT
from tests.lsp.client import PATIENCE, Client

LAKE = (15, 52)  # the line and a column of `lake` in the Man's step
TYPO = GAME.replace("not in lake", "not in lakke")
IDLE = GAME + "let unused: a1\nmove idle: try step else pass\nrule extra when no own: idle\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pasta é")


@pytest.fixture(scope="module")
def client(folder):
    with Client(folder=folder) as client:
        yield client
        assert [message for message in client.unread if message.get("method") == "window/showMessage"] == []
        assert client.stop() == 0


@pytest.fixture
def uri(client, tmp_path):
    yield (tmp_path / "mine.rules").as_uri()
    for name in ("mine", "base"):
        client.close((tmp_path / f"{name}.rules").as_uri())


def stretch(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def codes(diagnostics):
    return [each["code"] for each in diagnostics]


def test_an_error_comes_with_its_fix_and_goes_when_it_is_mended(client, uri):
    client.open(uri, TYPO)
    (error,) = client.diagnostics(uri)
    assert (error["range"], error["severity"]) == (stretch(15, 49, 54), 1)
    assert error["message"] == "`lakke` is not declared; did you mean `lake`?"
    asked = {"textDocument": {"uri": uri}, "range": stretch(15, 0, 0), "context": {"diagnostics": []}}
    (action,) = client.ask("textDocument/codeAction", asked)["result"]
    assert action["edit"]["documentChanges"] == [
        {"textDocument": {"uri": uri, "version": 1}, "edits": [{"range": error["range"], "newText": "lake"}]}
    ]
    client.change(uri, 2, GAME)
    assert client.diagnostics(uri, 2) == []


def test_each_question_is_answered(client, uri):
    client.open(uri, GAME)
    shown = client.ask_at("hover", uri, *LAKE)["result"]["contents"]["value"]
    assert shown.startswith("```rulelang\nlet lake: b2\n```\n\nNobody may stand here.\n\n1 site:\n\n```text\n3 . . .")
    items = client.ask_at("completion", uri, *LAKE)["result"]["items"]
    assert next(item for item in items if item["label"] == "home")["textEdit"]["range"] == stretch(15, 49, 53)
    assert client.ask_at("definition", uri, *LAKE)["result"] == [{"uri": uri, "range": stretch(7, 4, 8)}]
    assert len(client.ask_at("references", uri, *LAKE, context={"includeDeclaration": True})["result"]) == 3
    assert client.ask_at("prepareRename", uri, *LAKE)["result"] == stretch(15, 49, 53)
    called = client.ask_at("signatureHelp", uri, 17, 52)["result"]
    assert (called["signatures"][0]["label"], called["activeParameter"]) == ("ride(way, steps)", 1)
    symbols = client.ask("textDocument/documentSymbol", {"textDocument": {"uri": uri}})["result"]
    assert [child["name"] for symbol in symbols for child in symbol.get("children", ())][:2] == ["worth", "step"]


def test_a_rename_reaches_a_base_that_is_not_open_and_a_refusal_says_why(client, uri, tmp_path):
    (tmp_path / "base.rules").write_text(GAME, encoding="utf-16", newline="\r\n")
    client.open(uri, VARIANT + "replace let lake: a2")
    changes = client.ask_at("rename", uri, 2, 13, newName="pond")["result"]["documentChanges"]
    versions = {each["textDocument"]["uri"]: each["textDocument"]["version"] for each in changes}
    assert versions == {uri: 1, (tmp_path / "base.rules").as_uri(): None}
    assert {"range": stretch(7, 4, 8), "newText": "pond"} in [edit for each in changes for edit in each["edits"]]
    assert client.ask_at("rename", uri, 2, 13, newName="then")["error"]["message"] == "`then` is a reserved word"


def test_a_variant_follows_its_base_on_disk_and_in_the_editor(client, uri, tmp_path):
    base = tmp_path / "base.rules"
    client.open(uri, VARIANT)
    assert codes(client.diagnostics(uri)) == ["unreadable-base"]
    base.write_text(GAME, encoding="utf-8")
    client.diagnostics(uri, until=lambda found: not found)
    client.open(base.as_uri(), TYPO)
    (error,) = client.diagnostics(uri, until=lambda found: codes(found) == ["unknown-name"])
    assert error["relatedInformation"][0]["location"] == {"uri": base.as_uri(), "range": stretch(15, 49, 54)}
    client.close(base.as_uri())
    assert client.diagnostics(uri, until=lambda found: not found) == []
    assert client.diagnostics(base.as_uri(), None) == []


def test_an_untitled_document_finds_its_base_in_the_workspace(client, folder):
    (folder / "base.rules").write_text(GAME, encoding="utf-8")
    client.open("untitled:Untitled-1", VARIANT + "setup White: Man lake")
    assert client.diagnostics("untitled:Untitled-1") == []
    found = client.ask_at("references", "untitled:Untitled-1", 2, 18, context={"includeDeclaration": True})["result"]
    assert {each["uri"] for each in found} == {"untitled:Untitled-1", (folder / "base.rules").as_uri()}


def test_a_deeper_warning_stays_in_its_place_while_one_types_elsewhere(client, uri):
    client.open(uri, IDLE)
    assert codes(client.diagnostics(uri)) == ["unused-name"]
    deeper = client.diagnostics(uri, until=lambda found: "always-has-a-way" in codes(found))
    client.change(uri, 2, "# a new line\n" + IDLE)
    lines = [each["range"]["start"]["line"] - 1 for each in client.diagnostics(uri, 2)]
    assert lines == [each["range"]["start"]["line"] for each in deeper]


def test_trial_games_are_played_in_a_pause(client, uri):
    client.open(uri, GAME + 'draw "at once" when own')
    assert client.diagnostics(uri, until=lambda found: "over-at-start" in codes(found))


def test_no_text_stops_it_and_stale_checks_are_dropped(client, uri):
    slow = HEAD + "".join(f"let n_{n}: count(own) + {n}\n" for n in range(5000))
    client.open(uri, slow)
    for version, text in enumerate(["(" * 200_000, "é" * 400_000, "\0\ud800", slow + "#", TYPO], 2):
        client.change(uri, version, text)
    assert codes(client.diagnostics(uri, 6)) == ["unknown-name"]
    published = [each["params"] for each in client.unread if each.get("params", {}).get("uri") == uri]
    assert {1, 5}.isdisjoint(each["version"] for each in published)
    client.change(uri, 7, "é" * 300_000)
    assert codes(client.diagnostics(uri, 7)) == ["limit-exceeded"]
    assert client.ask_at("hover", uri, 9, 9)["result"] is None


def test_bytes_that_are_no_text_and_faulty_messages_are_survived(client, uri):
    client.send_bytes(b"not json")
    opened = {"textDocument": {"uri": uri, "languageId": "rulelang", "version": 1, "text": "BYTES"}}
    message = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": opened})
    client.send_bytes(message.encode().replace(b"BYTES", b"\xff\xfe\x80"))
    assert codes(client.diagnostics(uri)) == ["not-a-rule-file"]
    assert client.ask_at("hover", "file:///never/opened.rules", 0, 0)["result"] is None
    assert client.ask("no/such/method", {})["error"]["code"] == -32601


def check_columns(client, uri, codec, width):
    before = unicodedata.normalize("NFD", 'look { symbol Man "😀é";\f colour ')
    text = "\ufeff" + GAME.replace("\n", "\r\n", 9) + f'#\u2028\r{before}lakes "red" }}'
    client.open(uri, text)
    column = len(before.encode(codec)) // width
    assert client.diagnostics(uri)[0]["range"] == stretch(GAME.count("\n") + 1, column, column + 5)
    man = len("look { symbol Man".encode(codec)) // width
    assert client.ask_at("definition", uri, GAME.count("\n") + 1, man)["result"][0]["range"] == stretch(13, 6, 9)
    items = client.ask_at("completion", uri, GAME.count("\n") + 1, column)["result"]["items"]
    assert items[0]["textEdit"]["range"] == stretch(GAME.count("\n") + 1, column, column + 5)


def test_columns_count_utf_16_by_default(client, uri):
    check_columns(client, uri, "utf-16-le", 2)


# Runs the command, prints by mistake while it checks, and fails if native code is ever imported.
WATCHFUL = """
import sys
from rulelang.assist import Document
from rulelang.cli import main
sys.modules["llvmlite"] = sys.modules["rulelang.native"] = None
diagnose = Document.diagnose
Document.diagnose = lambda *given: print("stray", flush=True) or diagnose(*given)
main()
"""


def test_a_plain_client_that_counts_utf_8(tmp_path):
    uri = (tmp_path / "mine.rules").as_uri()
    capabilities = {"general": {"positionEncodings": ["utf-8", "utf-16"]}}
    with open(tmp_path / "log", "w") as log, Client(capabilities, start=("-c", WATCHFUL), log=log) as client:
        assert client.capabilities["positionEncoding"] == "utf-8"
        check_columns(client, uri, "utf-8", 1)
        client.change(uri, 2, GAME + 'draw "at once" when own')
        client.diagnostics(uri, 2, until=lambda found: "over-at-start" in codes(found))
        assert client.ask_at("hover", uri, *LAKE)["result"]["contents"]["kind"] == "plaintext"
        assert len(client.ask_at("rename", uri, *LAKE, newName="pond")["result"]["changes"][uri]) == 3
        symbols = client.ask("textDocument/documentSymbol", {"textDocument": {"uri": uri}})["result"]
        assert next(each for each in symbols if each["name"] == "worth")["containerName"] == "Man"
        client.process.stdin.close()  # as when the editor dies
        assert client.process.wait(PATIENCE) == 1
    assert set((tmp_path / "log").read_text().split()) == {"stray"}
