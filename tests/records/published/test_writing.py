"""What is written reads back as the same game, and no file is lost."""

import pytest

import rulelang
from tests.records.published.samples import ENGINE, moves, play, read, read_one, wander

REPEATED = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0"
VARIANT = 'rulelang 1\ngame "Chess" extends "chess"\nturn: usual | pass\n'


def reread(games, path):
    rulelang.write_games(games, path)
    found = list(rulelang.read_games(path, engine=ENGINE))
    assert [game.error for game in found] == [None] * len(found)
    return found


def assert_same(found, states):
    assert [(game.state, game.state.history) for game in found] == [(state, state.history) for state in states]


@pytest.mark.parametrize(
    ("name", "options", "suffix"),
    [
        ("chess", {}, "pgn"),
        ("russian", {"draws": "idf"}, "pdn"),
        ("crazyhouse", {}, "pgn"),
        ("othello", {}, "pgn"),
        ("othello", {}, "txt"),
        ("brandubh", {}, "txt"),
        ("brandubh", {}, "pgn"),
        ("english", {}, "pdn"),
        ("giveaway", {}, "pdn"),
        ("international", {}, "pdn"),
        ("russian", {}, "pdn"),
        ("turkish", {}, "pdn"),
        ("go", {"size": 4, "komi": 2}, "sgf"),
        ("hex", {"size": 3, "swap": "allowed"}, "sgf"),
    ],
)
def test_games_read_back(tmp_path, name, options, suffix):
    start = play(name, options=options)
    middle = start.game.position(str(wander(start, 0, 3)))
    states = [wander(start, 1, 1), wander(start, 2, 1), start, wander(start, 3, 14), wander(middle, 4, 3), middle]
    assert_same(reread(states, tmp_path / f"games.{suffix}"), states)


def test_the_text_of_each_format(tmp_path):
    def write(state, name):
        rulelang.write_games([state], tmp_path / name)
        return (tmp_path / name).read_text()

    roster = '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "?"]\n'
    assert write(play("chess", "f3 e5 g4 Qh4"), "a.pgn") == f'{roster}[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
    assert write(play("english", "11-15"), "a.pdn") == f'{roster}[Result "*"]\n[GameType "21"]\n\n1. 11-15 *\n\n'
    assert write(play("othello", "f5 f6 d3 g5 h5 h4 f7 h6 pass e7"), "a.txt") == "f5f6d3g5h5h4f7h6e7\n"
    assert write(play("go", "a9 pass"), "a.sgf") == "(;FF[4]GM[1]CA[UTF-8]SZ[9]KM[7.5]\n;B[aa];W[])\n"
    assert ";B[a2];W[swap-pieces])" in write(play("hex", "a2 a2-b1", {"swap": "allowed"}), "b.sgf")


@pytest.mark.parametrize("suffix", ["txt", "pgn"])
def test_a_last_pass_is_written(tmp_path, suffix):
    states = [play("othello", "f5 f6 d3 g5 h5 h4 f7 h6 pass")]
    assert_same(reread(states, tmp_path / f"a.{suffix}"), states)


def test_the_counts_of_a_fen_are_kept(tmp_path):
    state = play("chess", "Kf7 Ra2", position="4k3/8/8/8/8/8/8/R3K3 b Q - 3 40")
    (game,) = reread([state], tmp_path / "a.pgn")
    assert game.state.write("fen") == state.write("fen")
    assert "40... Kf7 41. Ra2 *" in (tmp_path / "a.pgn").read_text()


def test_tags_and_results_are_kept(tmp_path):
    games = read(f'[White "A \\"B\\""]\n[ECO "A04"]\n{REPEATED}\n[Result "21-43"]\n1. F5')
    first, second = reread(games, tmp_path / "a.pgn")
    assert games[0].tags.items() <= first.tags.items() and moves(first) == moves(games[0])
    assert (first.result, second.result, second.tags["Result"]) == ("White", "White", "21-43")


@pytest.mark.parametrize(("name", "suffix", "tag"), [("chess", "pgn", "White"), ("go", "sgf", "PW")])
def test_a_tag_stays_text(tmp_path, name, suffix, tag):
    (game,) = reread([(play(name), {tag: '"]\\ {\x1b(;GM[1]) [Event "'})], tmp_path / f"a.{suffix}")
    assert game.tags[tag] == '"]\\ { (;GM[1]) [Event "'


def test_a_variant_does_not_pass_for_its_base(tmp_path):
    (tmp_path / "mine.rules").write_text(VARIANT)
    (tmp_path / "games").mkdir()
    states = [play(tmp_path / "mine.rules", "e4 pass d4"), rulelang.loads(VARIANT, engine=ENGINE).start().play("pass")]
    found = reread(states, tmp_path / "games" / "a.pgn")
    assert_same(found, states)
    assert [game.tags["Variant"] for game in found] == ["Chess (variant)"] * 2
    assert found[0].tags["RuleFile"] == "../mine.rules"
    (tmp_path / "mine.rules").unlink()
    lost, kept = rulelang.read_games(tmp_path / "games" / "a.pgn", engine=ENGINE)
    assert "its rules cannot be loaded" in str(lost.error) and kept.error is None


def test_a_failure_leaves_the_file_as_it_was(tmp_path):
    (path := tmp_path / "a.pgn").write_text("1. e4 * 1. e5 *")
    with pytest.raises(rulelang.RecordError, match="could not be read in full"):
        rulelang.write_games(rulelang.read_games(path, engine=ENGINE), path)
    with pytest.raises(rulelang.RecordError, match=r"its files end in `\.pdn`"):
        rulelang.write_games([play("english")], path)
    with pytest.raises(rulelang.RecordError, match="no `notation`"):
        rulelang.write_games([play("felli")], path)
    with pytest.raises(rulelang.UsageError, match="not str"):
        rulelang.write_games(["e4"], path)
    with pytest.raises(rulelang.UsageError, match="save_record"):
        rulelang.write_games([], tmp_path / "a.yaml")
    assert path.read_text() == "1. e4 * 1. e5 *" and list(tmp_path.iterdir()) == [path]


def test_save_record_goes_by_the_suffix_and_keeps_the_tags_of_its_game(tmp_path):
    (path := tmp_path / "a.pgn").write_text('[Event "Mine"]\n1. e4 1-0')
    state = rulelang.load_record(path, engine=ENGINE).play("e5")
    rulelang.save_record(state, path)
    game = read_one(path.read_text())
    assert (game.state, game.tags["Event"], game.result) == (state, "Mine", "ongoing")
    rulelang.save_record(play("chess", "d4"), path)
    assert read_one(path.read_text()).tags["Event"] == "?"


@pytest.mark.parametrize("name", ["a.pgn", "a.sgf", "a.txt"])
def test_a_record_in_yaml_may_have_any_name(tmp_path, name):
    path = tmp_path / name
    for state in play("felli", "c2-c3"), play("chess", "e4"):
        rulelang.save_record(state, path)
        assert "record: 1" in path.read_text()
        assert rulelang.load_record(path, engine=ENGINE) == state


def test_a_file_of_many_games_is_never_replaced_by_one(tmp_path):
    (path := tmp_path / "a.pgn").write_text("1. e4 * 1. d4 *")
    with pytest.warns(rulelang.RulelangWarning, match="several games"):
        state = rulelang.load_record(path, engine=ENGINE)
    assert state == play("chess", "e4")
    with pytest.raises(rulelang.RecordError, match="not overwritten"):
        rulelang.save_record(state, path)
    assert path.read_text() == "1. e4 * 1. d4 *"


def test_a_record_says_that_it_plays_on(tmp_path):
    state = read_one(REPEATED).state
    rulelang.save_record(state, path := tmp_path / "a.yaml")
    assert rulelang.load_record(path, engine=ENGINE).history == state.history
    path.write_text("".join(line for line in path.read_text().splitlines(True) if not line.startswith("plays_on")))
    with pytest.raises(rulelang.RecordError, match="move 9 cannot be played"):
        rulelang.load_record(path, engine=ENGINE)
