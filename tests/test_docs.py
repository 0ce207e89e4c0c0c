"""The examples in the README and the manual work as they are shown.

Each page runs in an empty folder, block by block:

- a block with `title="NAME"` is saved as that file;
- `python` blocks run in one namespace, and `pycon` blocks are doctests in it;
- in a `console` block each `$ rulelang ...` runs, and any output shown must match, with `...` for anything;
- a `rules` block that starts with `rulelang 1` must load.
"""

import doctest
import io
import re
import shlex
import sys
import textwrap
import traceback
import types
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

import rulelang
from rulelang.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)(`{3,})(\w*)([^\n`]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


class Block(NamedTuple):
    language: str
    title: str | None
    text: str
    line: int


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for found in FENCE.finditer(text):
        title = re.search(r'title="([^"]+)"', found[4])
        body = re.sub(rf"(?m)^{found[1]}", "", found[5])
        yield Block(found[3], title and title[1], body, text.count("\n", 0, found.start()) + 1)


def matches(shown, printed):
    shown, printed = ("\n".join(line.rstrip() for line in text.strip("\n").splitlines()) for text in (shown, printed))
    pattern = ".*".join(map(re.escape, re.split(r"(?m)^ *\.\.\.(?:\n|$)|\.\.\.", shown)))
    return re.fullmatch(pattern, printed + "\n" * shown.endswith("\n..."), re.DOTALL) is not None


def run_console(block, place, monkeypatch):
    for entry in re.split(r"(?m)^\$ ", block.text.replace("\\\n", " "))[1:]:
        line, _, shown = entry.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert program in ("rulelang", "./run"), f"{place}: only rulelang is run; use a `sh` block for `{line}`"
        # What follows a prompt such as `White> ` is what the user types.
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(re.findall(r"(?m)^\w+> (.*\n)", shown))))
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
            status = main(arguments)
        printed = output.getvalue()
        if shown.strip():
            assert matches(shown, printed), f"{place}: `{line}` prints\n{textwrap.indent(printed, '    ')}"
        assert status in (0, 1) or "error" in shown, f"{place}: `{line}` fails:\n{printed}"


@pytest.fixture
def whole_errors(monkeypatch):
    """These releases' doctest takes the last line of an error's notes for the error."""
    if sys.version_info < (3, 11, 7) or sys.version_info[:3] == (3, 12, 0):
        list_lines = traceback.format_exception_only
        monkeypatch.setattr(traceback, "format_exception_only", lambda *error: ["".join(list_lines(*error))])


def run_doctest(block, page, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, {}, page.name, str(page), block.line)
    test.globs, report = namespace, io.StringIO()
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, out=report.write, clear_globs=False).failed, report.getvalue()


@each_page
@pytest.mark.usefixtures("whole_errors")
def test_the_examples_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "manual", module := types.ModuleType("manual"))
    for block in blocks(page):
        if block.title:
            Path(block.title).parent.mkdir(parents=True, exist_ok=True)
            Path(block.title).write_text(block.text, encoding="utf-8")
        if block.language == "python":
            exec(compile("\n" * block.line + block.text, page, "exec"), vars(module))
        elif block.language == "pycon":
            run_doctest(block, page, vars(module))
        elif block.language == "console":
            run_console(block, f"{page.name}:{block.line}", monkeypatch)
        elif block.language == "rules" and re.match(r"(\s*#.*\n)*\s*rulelang 1", block.text):
            rulelang.load(Path(block.title)) if block.title else rulelang.loads(block.text)


@each_page
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r'(?:\]\(|(?:src|href)=")([^)"#\s]+)', prose)
    assert [target for target in targets if ":" not in target and not (page.parent / target).exists()] == []


def test_output_is_compared_exactly_but_for_dots():
    assert matches("a\n...\nd", "a\nb\nc\nd\n")
    assert matches("a\n...\nd", "a\nd\n")
    assert matches("took ... s\n...", "took 1.5 s\n")
    assert not matches("13234", "132345\n")
    assert not matches("a\n...", "b\na\n")
