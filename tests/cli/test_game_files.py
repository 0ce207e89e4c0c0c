"""`replay`, `--resume` and `--save` with files of published games."""

import json
from pathlib import Path

import pytest

GAMES = """\
[Event "A \x1b[2J match"]
[White "First"]
[Black "Second"]
1. e4 e5 1-0

[White "Second"]
[Black "First"]
1. e4 e4 0-1

1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *
"""


@pytest.fixture
def games(cli):
    Path("games.pgn").write_text(GAMES)


def test_each_game_has_a_line_and_a_fault_fails_the_run(cli, games):
    status, out, err = cli("replay", "games.pgn")
    assert out.splitlines() == [
        "   1. First - Second: Chess, 2 moves. White wins, says the file (1-0)",
        "   2. Second - First: It cannot be replayed.",
        "   3. Chess, 9 moves. Unfinished",
        "      The rules end the game before move 5 (Draw: repetition), but it goes on.",
        "3 games: 1 could not be replayed.",
    ]
    assert status == 2 and err.startswith("error: games.pgn:8: game 2 (Second - First): move 1 by Black, `e4`")


def test_the_json_has_the_keys_of_a_record(cli, games):
    status, out, _ = cli("replay", "games.pgn", "--json")
    first, second, third = json.loads(out)["games"]
    cli("replay", "games.pgn", "--number", 3, "--out", "third.yaml")
    record = json.loads(cli("replay", "third.yaml", "--json").out)
    assert status == 2 and third == record | {"number": 3, "tags": {}, "notes": third["notes"]}
    assert (first["result"], first["outcome"], first["tags"]["White"]) == ("White", None, "First")
    assert second["moves"] == ["e2-e4"] and "game 2" in second["error"]


def test_one_game_is_shown_in_full(cli, games):
    status, out, _ = cli("replay", "games.pgn", "--number", 1)
    assert status == 0 and "\x1b" not in out
    assert "White: First, Black: Second" in out and "2. Black e7-e5" in out
    assert "holds 3 games, so it has no game 4" in cli("replay", "games.pgn", "--number", 4).err


def test_a_record_keeps_the_tags_while_its_moves_stay(cli, games):
    cli("replay", "games.pgn", "--number", 1, "--out", "a.yaml")
    assert cli("replay", "a.yaml", "--out", "a.pgn").out.endswith("Wrote 1 game to a.pgn.\n")
    assert '[White "First"]\n[Black "Second"]\n[Result "1-0"]\n\n1. e4 e5 1-0' in Path("a.pgn").read_text()
    cli("play", "--resume", "a.yaml", "--player", "human", typed="Nf3\nquit\n")
    cli("replay", "a.yaml", "--out", "b.pgn")
    assert '[Result "*"]\n\n1. e4 e5 2. Nf3 *' in Path("b.pgn").read_text()


def test_a_resignation_goes_both_ways(cli):
    Path("a.sgf").write_text("(;SZ[5]RE[W+Resign];B[aa])")
    cli("replay", "a.sgf", "--out", "a.yaml")
    assert "White wins: Black resigned" in cli("replay", "a.yaml").out
    Path("b.yaml").write_text("record: 1\ngame: chess\nmoves: [e4, e5, Nf3]\nresult: White\nresigned: Black\nnote: a}b")
    cli("replay", "b.yaml", "--out", "b.pgn")
    assert '[Termination "Black resigned"]\n\n{a)b} 1. e4 e5 2. Nf3 1-0' in Path("b.pgn").read_text()


def test_only_the_good_games_are_written_and_only_to_a_new_file(cli, games):
    status, out, _ = cli("replay", "games.pgn", "--out", "good.pgn")
    assert status == 2 and out.endswith("Wrote 2 games to good.pgn.\n")
    assert cli("replay", "good.pgn").out.endswith("2 games: every move is legal.\n")
    assert "exists already" in cli("replay", "good.pgn", "--out", "games.pgn").err
    assert "choose one with --number" in cli("replay", "games.pgn", "--out", "a.yaml").err
    assert "must end in" in cli("replay", "games.pgn", "--out", "a.doc").err
    assert Path("games.pgn").read_text() == GAMES


def test_a_variant_may_stand_in(cli):
    Path("a.pdn").write_text("1. 11-15 1-0")
    Path("mine.rules").write_text('rulelang 1\ngame "Mine" extends "english"\n')
    out = cli("replay", "a.pdn", "--game", "mine.rules", "--json").out
    assert [(game["title"], game["moves"]) for game in json.loads(out)["games"]] == [("Mine", ["f6-e5"])]


def test_resuming_never_writes_to_a_published_file(cli, games):
    assert "holds several games" in cli("play", "--resume", "games.pgn").err
    Path("one.pgn").write_text(text := "1. e4 {a comment} *")
    run = cli("play", "--resume", "one.pgn", "--player", "human", "--save", "on.yaml", typed="e5\nquit\n")
    assert run.status == 0 and "e7-e5" in Path("on.yaml").read_text()
    assert "left as it is" in cli("play", "--resume", "one.pgn", "--player", "human", typed="e5\nquit\n").err
    assert "exists already" in cli("play", "--resume", "one.pgn", "--save", "one.pgn").err
    assert Path("one.pgn").read_text() == text
