import json
from pathlib import Path

import pytest


def test_the_page_is_named_for_its_game_and_has_its_options(cli):
    run = cli("share", "hex", "-o", "size=3", "--json")
    page = Path("hex.html").read_text(encoding="utf-8")
    assert json.loads(run.out) == {"file": "hex.html", "language": None, "bytes": len(page.encode())}
    assert 'data-at=\\"c3\\"' in page and 'data-at=\\"d4\\"' not in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "hex.pdf"], "must end in .html"),
        (["--out", "nowhere/hex.html"], "there is no such folder"),
        (["--lang", "português"], "is not a language tag"),
    ],
)
def test_bad_arguments_get_a_clear_error_and_no_file(cli, arguments, cause):
    run = cli("share", "hex", *arguments)
    assert (run.status, cause in run.err, list(Path().iterdir())) == (2, True, [])
