"""Other people's move counts, positions that other programs got wrong, and the corners of our rulings."""

from pathlib import Path

import pytest

from rulelang.testing import scenarios
from tests.games.conftest import interpreter_is_slow

# The greatest count that is checked. Each engine reaches its own within a fraction of a second.
QUICK = {"interpreter": 2_500, "native": 5_000_000}
UNDER_A_MINUTE = 2_000_000_000  # on the native engine; only the last count of Russian draughts is greater


def cases(name):
    found = scenarios.read(Path(__file__).parent / "cases" / f"{name}.yaml")
    return [pytest.param(case, id=f"{case.game}: {case.name}") for case in found]


def failures(case, engine, limit=None):
    return list(map(str, scenarios.run(case, engine, perft_limit=limit)))


@pytest.mark.parametrize("case", cases("peers"))
@interpreter_is_slow
def test_other_programs_counts_and_results_hold(case, engine):
    assert failures(case, engine, QUICK[engine]) == []


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("peers"))
def test_other_programs_counts_hold_at_every_depth(case, engine):
    assert failures(case, engine) == []


@pytest.mark.parametrize("case", cases("published"))
def test_published_counts_hold(case, engine):
    assert case.perft[0] <= QUICK[engine]
    assert failures(case, engine, QUICK[engine]) == []


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("published"))
def test_published_counts_hold_at_great_depths(case):
    assert failures(case, "native", UNDER_A_MINUTE) == []


@pytest.mark.parametrize("case", cases("tricky"))
def test_positions_that_other_programs_got_wrong(case, engine):
    assert failures(case, engine) == []


@pytest.mark.parametrize("case", cases("rulings"))
def test_corners_of_the_rulings(case, engine):
    assert failures(case, engine) == []


@pytest.mark.parametrize(
    ("index", "engine"),
    [(0, "interpreter"), (0, "native"), (1, "native"), pytest.param(1, "interpreter", marks=pytest.mark.slow)],
)
def test_positions_with_very_many_moves(index, engine):
    (case,) = cases("explosion")[index].values
    assert failures(case, engine) == []
