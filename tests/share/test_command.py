"""`rulelang share`, and the files that it refuses."""

from unittest.mock import patch

import pytest

import rulelang
from rulelang import limits
from rulelang.share import programs, write_page
from tests.share import lockstep
from tests.share.test_page import RACE


def test_the_same_rules_give_the_same_page_with_no_path_in_it(tmp_path):
    pages = []
    for folder in tmp_path / "one", tmp_path / "other":
        folder.mkdir()
        (folder / "race.rules").write_text(RACE)
        pages.append(write_page(rulelang.load(folder / "race.rules")))
    assert pages[0] == pages[1]
    assert str(tmp_path) not in pages[0]


def test_rules_that_are_too_large_to_compile_get_a_clear_reason():
    with patch.object(limits, "NATIVE_SIZE", 50), pytest.raises(rulelang.EngineError) as refusal:
        write_page(rulelang.loads(RACE + "# too large"))
    assert str(refusal.value).startswith("this game cannot be shared, since a page has no interpreter: these rules are")


def test_rules_that_are_nearly_too_large_do_without_trails_and_searches(browser):
    def compile_little(game, exported, machine=programs.GeneratedMachine):
        if machine is not programs.UntracedMachine:
            raise rulelang.EngineError("too large")
        return compile_all(game, exported, machine)

    compile_all = programs._compile
    with patch.object(programs, "_compile", compile_little), browser.new_page() as page:
        with pytest.warns(rulelang.RulelangWarning, match="moves at random"):
            script = lockstep.Script(page, rulelang.loads(RACE))
        lockstep.compare_game(script, seed=1)
        lockstep.compare_touches(script, seed=1)
