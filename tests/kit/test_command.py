import json
from pathlib import Path

import pytest

from tests.cli.conftest import cli  # noqa: F401
from tests.kit.pages import read_pdf, read_text

ROW = """rulelang 1
game "Row"
players White, Black
option length: 3 in 2..4
board { grid length x 1 }
piece Stone
turn: place Stone on empty
lose "full" when stuck
"""


@pytest.fixture
def run(cli):  # noqa: F811
    Path("row.rules").write_text(ROW)
    return lambda *arguments: cli("print", "row.rules", *arguments)


def test_the_file_is_named_for_the_game(run):
    status, out, err = run()
    assert (status, err) == (0, "")
    assert out.startswith(f"Wrote row-kit.pdf: {len(read_pdf(Path('row-kit.pdf').read_bytes()).pages)} pages.")


def test_the_flags_reach_the_kit(run):
    answer = run("--out", "my.PDF", "--lang", "pt_BR", "--paper", "Letter", "-o", "length=4", "--json")
    pdf = Path("my.PDF").read_bytes()
    pages = read_pdf(pdf).pages
    expected = {"file": "my.PDF", "pages": len(pages), "paper": "letter", "language": "pt_BR", "bytes": len(pdf)}
    assert json.loads(answer.out) == expected
    assert pages[0].mediabox.width == 612
    assert "Peças para recortar" in read_text(pdf)
    assert ": 4)" in read_text(pdf)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--paper", "a3"], "there is no paper `a3`; choose `a4` or `letter`"),
        (["--lang", "português"], "is not a language tag"),
        (["--out", "row.rules"], "must end in .pdf"),
        (["--out", "missing/kit.pdf"], "there is no such folder"),
    ],
)
def test_bad_input_gets_a_reason_and_writes_nothing(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert message in err
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("row.rules", ROW)]
