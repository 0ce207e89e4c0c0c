"""A cache gives back exactly what it was given, or nothing."""

import os
import re
from pathlib import Path

import pytest

import rulelang
from rulelang.cache import CORE_MODULES, CORE_PACKAGES, Cache, _digest_files, digest

CACHE = Cache("things", capacity=1000)


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "things"


def test_an_entry_is_found_under_its_own_key_only():
    CACHE.write(b"key", b"some ", memoryview(b"bytes"))
    assert (CACHE.read(b"key"), CACHE.read(b"other")) == (b"some bytes", None)


def test_the_parts_of_a_key_do_not_run_together():
    assert digest("ab", "c") != digest("a", "bc")


def test_an_entry_under_another_name_is_refused(folder):
    CACHE.write(b"one", b"1")
    CACHE.write(b"two", b"2")
    first, second = folder.iterdir()
    second.write_bytes(first.read_bytes())
    assert (CACHE.read(b"one"), CACHE.read(b"two")) in [(b"1", None), (None, b"2")]


def test_the_least_recently_used_entries_make_room(folder):
    for key in (b"old", b"used"):
        CACHE.write(key, bytes(400))
    for entry in folder.iterdir():
        os.utime(entry, (1, 1))
    CACHE.read(b"used")
    CACHE.write(b"new", bytes(400))
    CACHE.write(b"huge", bytes(1001))
    assert [key for key in (b"old", b"used", b"new", b"huge") if CACHE.read(key)] == [b"used", b"new"]


def test_a_folder_that_cannot_be_made_does_no_harm(folder):
    folder.parent.write_text("a file is in the way")
    CACHE.write(b"key", b"bytes")
    assert CACHE.read(b"key") is None


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_an_entry_that_others_may_write_is_refused(folder):
    CACHE.write(b"key", b"bytes")
    next(folder.iterdir()).chmod(0o666)
    assert CACHE.read(b"key") is None


def test_the_same_code_has_one_digest_whatever_its_line_ends(tmp_path):
    def digest_of(code):
        (path := tmp_path / "module.py").write_bytes(code)
        os.utime(path, (1, 1))
        return _digest_files([path])

    assert digest_of(b"a = 1\nb = 2\n") == digest_of(b"a = 1\r\nb = 2\r\n") != digest_of(b"a = 1\nb = 3\n")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_an_entry_is_private_and_does_not_wait_for_the_disk(folder, monkeypatch):
    monkeypatch.delattr(os, "fsync")
    CACHE.write(b"key", b"bytes")
    assert next(folder.iterdir()).stat().st_mode & 0o777 == 0o600


def test_a_draft_that_a_kill_has_left_makes_room_in_its_turn(folder, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(os, "replace", lambda draft, target: None)
        killed.setattr(os, "unlink", lambda draft: None)
        CACHE.write(b"lost", bytes(600))
    (draft,) = folder.iterdir()
    CACHE.write(b"new", bytes(600))
    assert not draft.exists()


def test_the_core_imports_nothing_else_that_could_change_its_results():
    root = Path(rulelang.__file__).parent
    assert all((root / package).is_dir() for package in CORE_PACKAGES)
    assert all((root / f"{module}.py").is_file() for module in CORE_MODULES)
    code = "\n".join(path.read_text("utf-8") for name in CORE_PACKAGES for path in (root / name).rglob("*.py"))
    imported = set(re.findall(r"(?m)^ *from rulelang(?:\.| import )(\w+)", code))
    assert imported - {*CORE_PACKAGES, *CORE_MODULES} <= {"arguments", "cache", "catalogues", "errors", "forking"}
