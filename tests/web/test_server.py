"""The workbench over HTTP, on a loopback port of its own."""

import asyncio
import re
import signal
import subprocess
import sys
import threading

import httpx
import pytest
import yaml

import rulelang
from rulelang import check, cli
from rulelang.records.record import Record
from rulelang.web.server import listen, make_application
from rulelang.web.service import Service
from rulelang.web.workbench import Workbench


def client(address):
    return httpx.Client(base_url=address, trust_env=False, timeout=60)


def view_when(http, wanted):
    view = http.get("/api/view").json()
    while not wanted(view):
        known = view["run"], view["changes"]
        view = http.get("/api/view", params={"known": "{}-{}".format(*known)}).json()
        assert (view["run"], view["changes"]) != known, "nothing happened"
    return view


def test_only_its_own_page_is_answered(serve):
    address = serve("felli")
    foreign = [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Host": "example.org", "Origin": "http://example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ]
    move = {"do": "move", "text": "c2-c3"}
    with client(address) as http:
        for headers in foreign:
            for route in "rules", "texts", "games":
                assert http.get(f"/api/{route}", headers=headers).status_code == 403
            assert http.post("/api/assist", json={}, headers=headers).status_code == 403
            assert http.post("/api/do", json=move, headers=headers).status_code == 403
        assert http.post("/api/do", data=move).status_code == 415
        assert http.post("/api/do", content="{", headers={"Content-Type": "application/json"}).status_code == 400
        assert http.get("/api/view", headers={"Host": "localhost:9000"}).json()["moves"] == []
        assert http.post("/api/do", json=move, headers={"Origin": address.rstrip("/")}).json()["cursor"] == 1


def test_no_address_names_a_file(serve):
    with client(serve("felli")) as http:
        assert "default-src 'self'" in http.get("/").headers["Content-Security-Policy"]
        for path in "/server.py", "/static/main.js", "/%2e%2e/server.py", "/felli.rules":
            assert http.get(path).status_code == 404


def test_a_base_in_another_folder_is_watched(serve, tmp_path):
    felli = check.bundled_games()["felli"].read_text(encoding="utf-8")
    (tmp_path / "bases").mkdir()
    (base := tmp_path / "bases/base.rules").write_text(felli, encoding="utf-8")
    (variant := tmp_path / "mine.rules").write_text('rulelang 1\ngame "Mine" extends "bases/base.rules"\n')
    with client(serve(variant)) as http:
        base.write_text(felli + "setup Black to move\n", encoding="utf-8")
        assert view_when(http, lambda view: view["edition"] and not view["fault"])["status"] == "Black to move"


def test_the_page_is_answered_while_a_computer_thinks_and_the_thought_can_be_stopped(serve):
    with client(serve("felli", players={"White": "mcts:3600s"})) as http:
        assert http.get("/api/view").json()["busy"]
        assert "thinking" in http.post("/api/do", json={"do": "touch", "site": "c2"}).json()["notice"]
        http.post("/api/do", json={"do": "seat", "player": 0, "who": "random"})
        assert view_when(http, lambda view: view["moves"])["status"] == "Black to move"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_game_survives_ctrl_c_and_is_resumed(tmp_path):
    def sitting(arguments, move, stop):
        command = [sys.executable, "-m", "rulelang", "serve", *arguments, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
            try:
                with client(re.search(r"http://127\.0\.0\.1:\d+/", run.stdout.readline())[0]) as http:
                    http.post("/api/do", json={"do": "move", "text": move})
            finally:
                run.send_signal(stop)
            output, errors = run.communicate(timeout=60)
        assert (run.returncode, errors) == (130, "")
        assert "rulelang serve --resume felli-game-1.yaml" in output

    sitting(["felli", "-o", "capture=optional"], "c2-c3", signal.SIGINT)
    sitting(["--resume", "felli-game-1.yaml"], "c4xc2", signal.SIGTERM)
    state = rulelang.load_record(tmp_path / "felli-game-1.yaml")
    assert ([str(move) for move in state.history], state.game.options["capture"]) == (["c2-c3", "c4xc2"], "optional")


def test_it_listens_on_loopback_and_a_port_in_use_is_bad_input(capsys):
    with listen(0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        assert cli.main(["serve", "felli", "--port", str(port), "--no-browser"]) == 2
    assert "it is in use" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_moves_that_are_cut_off_survive_a_closed_terminal_and_a_kill(tmp_path):
    def sitting(arguments, commands, stop):
        command = [sys.executable, "-m", "rulelang", "serve", *arguments, "--port", "0", "--no-browser"]
        with subprocess.Popen(
            [*command, "--engine", "interpreter"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # a background job ignores it
        ) as run:
            try:
                with client(re.search(r"http://127\.0\.0\.1:\d+/", run.stdout.readline())[0]) as http:
                    views = [http.post("/api/do", json=command).json() for command in commands]
            finally:
                run.send_signal(stop)
            assert run.communicate(timeout=60)[1] == ""
        record = yaml.safe_load((tmp_path / "hex-game-1.yaml").read_text())
        return views[-1], record["options"]["size"], record["moves"]

    shrink = {"do": "option", "name": "size", "value": "9"}
    commands = [{"do": "move", "text": "k11"}, {"do": "move", "text": "a1"}, shrink, {"do": "release"}]
    view, *record = sitting(["hex"], commands, signal.SIGHUP)
    assert "2 moves are hidden and kept" in view["complaint"] and record == [11, ["k11", "a1"]]
    commands = [{"do": "move", "text": "b2"}, {"do": "go", "to": 1}, shrink]
    _, *record = sitting(["--resume", "hex-game-1.yaml"], commands, signal.SIGKILL)
    assert record == [11, ["k11", "a1", "b2"]]


def test_a_base_is_noticed_in_a_folder_that_is_made_later(serve, tmp_path):
    (variant := tmp_path / "mine.rules").write_text('rulelang 1\ngame "Mine" extends "felli"\n')
    (tmp_path / "deep").mkdir()
    with client(serve(variant)) as http:
        variant.write_text('rulelang 1\ngame "Mine" extends "deep/er/base.rules"\n')
        view_when(http, lambda view: "base.rules" in str(view["diagnostics"]))
        (tmp_path / "deep/er").mkdir()
        (tmp_path / "deep/er/base.rules").write_text('rulelang 1\ngame "Base" extends "felli"\nsetup Black to move\n')
        assert view_when(http, lambda view: view["fault"] is None)["status"] == "Black to move"


def test_without_threads_the_workbench_says_so(capsys, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert cli.main(["serve", "felli", "--port", "0", "--no-browser"]) == 2
    assert "needs threads" in capsys.readouterr().err


def test_a_download_has_the_comments_that_were_edited_in_the_file(tmp_path):
    file = tmp_path / "game.yaml"
    record = Record(rulelang.load("felli", engine="interpreter").start())
    service = Service(Workbench(record.transcribe()), save_to=str(file))
    service.save()
    file.write_text(file.read_text() + "# an afterthought\n")

    async def download():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(make_application(service))) as http:
            return await http.get("http://localhost/api/record")

    assert asyncio.run(download()).text.endswith("# an afterthought\n")
