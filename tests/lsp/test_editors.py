"""Real Neovim, set up with the very lines of the manual; and what the other editors are given."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rulelang.cli import commands
from tests.assist.marked import GAME, VARIANT
from tests.lsp.client import ROOT

NEOVIM = shutil.which("nvim")


def read_lines(language):
    page = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.mark.skipif(
    NEOVIM is None or os.name == "nt", reason="this needs Neovim (`nvim` on the PATH) and a POSIX shell"
)
def test_neovim(tmp_path):
    command = tmp_path / "bin/rulelang"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m rulelang "$@"\n')
    command.chmod(0o755)
    (tmp_path / "init.lua").write_text(read_lines("lua"))
    (tmp_path / "base.rules").write_text(GAME, encoding="utf-8")
    right = 'look { symbol Man "😀é"; colour lake "red" }'
    (tmp_path / "variant.rules").write_text(VARIANT + right.replace("lake", "lakke"), encoding="utf-8", newline="\r\n")
    homes = {f"XDG_{name}_HOME": str(tmp_path / "home") for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    paths = {"PATH": f"{command.parent}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    driver = Path(__file__).with_name("drive_neovim.lua")
    subprocess.run(
        [NEOVIM, "--headless", "-n", "-u", "init.lua", "-S", driver],
        cwd=tmp_path,
        env=os.environ | homes | paths,
        stdin=subprocess.DEVNULL,
        timeout=180,
        check=True,
    )
    seen = json.loads((tmp_path / "seen.json").read_text(encoding="utf-8"))
    assert seen.get("fault") is None
    assert {"let lake: b2", "Nobody may stand here.", "2 . # ."} <= set(seen.pop("hover"))
    assert seen == {
        "marked": "lakke",
        "mended": right,
        "definition": ["base.rules", "let lake: b2"],
        "renamed": ["let lagoa: b2", right.replace("lake", "lagoa")],
        "servers": 1,
    }


def test_the_lines_for_helix_name_the_command():
    settings = tomllib.loads(read_lines("toml"))
    (language,) = settings["language"]
    server = settings["language-server"][language["language-servers"][0]]
    assert (server["command"], language["file-types"]) == ("rulelang", ["rules"])
    assert server["args"][0] in commands.NAMES


def test_the_extensions_lock_file_fits_and_names_no_registry():
    package = json.loads((ROOT / "editors/package.json").read_text(encoding="utf-8"))
    locked = json.loads((ROOT / "editors/package-lock.json").read_text(encoding="utf-8"))["packages"]
    assert locked[""]["devDependencies"] == package["devDependencies"]
    assert [name for name, entry in locked.items() if "resolved" in entry] == []
