import pytest

from tests.fuzz import readers

# Between them these have chains, placements, removals, marks and counters, and few moves in a position.
QUICK = ["felli", "morris", "connect4", "fanorona", "english"]


@pytest.mark.parametrize("reader", readers.READERS)
def test_changed_input_gives_a_working_game_or_a_refusal(reader, tmp_path, monkeypatch):
    monkeypatch.setattr(readers, "NAMES", QUICK)
    seeds = range(25 if reader in ("movetexts", "trees") else 150)
    assert {readers.attempt(reader, seed, tmp_path) for seed in seeds} == {True, False}
