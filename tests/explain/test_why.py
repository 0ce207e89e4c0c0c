import pickle
import random
import re
from pathlib import Path

import pytest

import rulelang
from rulelang.explain import answers
from rulelang.game.inner import rules_of

GAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "games").glob("*.rules"))

# Uses the constructs that no bundled game does.
ODDITIES = """\
rulelang 1
game "Oddities"
players Red, Blue
board { grid 5 x 5 }
counter purse: 1
shared counter round: 0
site mark ko
neutral piece Rock
piece Gold { move step: orthogonal -> empty{1..2} }
piece Silver {
  move step: diagonal -> empty
  move shove: orthogonal -> empty then (any -> empty) by Rock
  move hop: go to (empty in edge(any))
  move bomb: every any -> take enemy
}
move drop_gold: place Gold on empty not in ko then set purse to purse - 1
move drop_silver when count(own) < 5: place Silver on empty in edge(backward) then place Rock on empty
move convert: flip one enemy Silver then set ko to enemy Gold
move swap when round = 0: set round to 1
move purge: (remove one enemy Gold){2}
move prepay: remove one own Gold then step
setup Red: Gold a1, Silver c1 e1
setup Blue: Gold a5 b5, Silver c5 e5
setup neutral: Rock c3 a3
turn: step | shove | hop | bomb | drop_gold | drop_silver | convert | swap | purge | prepay
forbid "crowds the centre" when count(own in b2..d4) > 1
"""
WHEEL = """\
rulelang 1
game "Wheel"
players White, Black
board { ring a3 b4 c5 d4 e3 d2 c1 b2; line a3 c3 e3 }
piece Man {
  move step: any -> empty+
  move jump: any -> (take enemy)+ -> empty
}
setup White: Man a3 b4
setup Black: Man e3 d2
turn: most (count(captured Man), count(own in c3)) of (step | jump)
"""


def load(name, options=None):
    text = {"oddities": ODDITIES, "wheel": WHEEL}.get(name)
    if text:
        return rulelang.loads(text, options, engine="interpreter")
    return rulelang.load(name, options, engine="interpreter")


def state_of(name, position=None, **options):
    game = load(name, options)
    return game.position(position) if position else game.start()


def quoted_line(state, reason):
    source = next(source for source in rules_of(state.game).sources if source.name == reason.file)
    return source.text.splitlines()[reason.line - 1]


def nearest(state, move):
    answer = state.why(move)
    assert not answer.legal
    return answer.reasons[0]


CHAIN = "White to move; White Man a1 e1; Black Man b2 d4 a5"
JUNGLE = (
    "White to move; White Cat a3 c1; White Tiger b3; White Elephant g3; White Rat e4; White Dog c3; "
    "Black Dog a4; Black Rat b5 g4; Black Elephant d4"
)
TRAPPED = "White to move; White Elephant d3; Black Rat d2 a9"
CHESS = (
    "White to move; White King e1; White Rook a1 h1; White Knight b1 d2; White Pawn g7 e5; "
    "Black King a8; Black Rook f8; Black Bishop b4; Black Pawn d5"
)
MILL = "White to move; White Man a1 d1 b2; Black Man a7 d7 g7 b4"
DRAUGHTS = "White to move; White Man a1 g1; Black Man b2 d4 h2"
JUMPS = "White to move; White Man a1 h3; Black Man b2 d4 h8"

# For each game, one illegal move for each cause: options, position, move, words of the message, words of its line.
CAUSES = {
    "felli": [
        ({}, None, "c4-c3", "c4 holds a Black Man, and White is to move", "players"),
        ({}, None, "a1-c2", "no straight line of the board leads from a1 to c2", "board"),
        ({}, None, "a1-b2", "b2 is not free: it holds a White Man", "move step"),
        ({}, None, "c1xc3", "c2 holds a White Man, which is not `enemy`", "move jump"),
        ({}, CHAIN, "a1xc3", "c3 could go on to e5, and `chain jump` must be finished", "chain jump"),
        ({}, CHAIN, "e1-d2", "a capture comes first: a1xc3xe5", "capture else step"),
        ({}, "White to move; White Dama a1 b2; Black Man a5", "a1-d4", "blocked on the way: b2", "empty+"),
        ({}, None, "c2-c3=Dama", "c3 is not in `edge(forward)`", "rule crown"),
        ({}, "White to move; White Man a1", "a1-b2", "Black has no piece", "captured all"),
        ({}, "White to move; White Man a1; Black Man b2 c3 c1 e1", "a1-b2", "White has no move", "blocked"),
        ({"chain": "single"}, CHAIN, "a1xc3xe5", "nothing lets it go on to e5", "chain = single"),
        ({"men": "forward"}, "White to move; White Man c3; Black Man a5", "c3-c2", "south of c3", "men = forward"),
        ({"capture": "huff"}, None, "xc4", "not marked `liable`", "move huff"),
    ],
    "doushouqi": [
        ({}, JUNGLE, "a4-a5", "a4 holds a Black Dog, and White is to move", "players"),
        ({}, JUNGLE, "a3-b2", "no straight line", "board"),
        ({}, JUNGLE, "a3-a1", "a1 is too far: from a3, `step` goes no farther than a2", "move step"),
        ({}, JUNGLE, "a3-b3", "b3 is not free: it holds a White Tiger", "let arrive"),
        ({}, JUNGLE, "a3xa4", "a4 holds a Black Dog, which is not `prey`: rank 4 is above 2", "it.rank <="),
        ({}, JUNGLE, "c1-d1", "d1 is `barred`: it is in `den`", "let den"),
        ({}, JUNGLE, "c3-c4", "c4 is `barred`: it is in `lake`", "let lake"),
        ({}, JUNGLE, "b3-b7", "`leap` is blocked on the way: b5 holds a Black Rat", "move leap"),
        ({}, JUNGLE, "c3-c7", "a Dog has no `leap`", "piece Dog"),
        ({}, JUNGLE, "g3xg4", "left out by `enemy except Rat`", "enemy except Rat"),
        ({}, JUNGLE, "e4xd4", "needs `mover not in lake`, but e4 is in `lake`", "enemy Elephant"),
        ({}, "White to move; White Cat a1; Black Cat d1", "a1-a2", "entered the den", "entered the den"),
        ({"elephant_takes_rat": "never"}, TRAPPED, "d3xd2", "not `prey`", "= never"),
        ({"shore": "safe"}, "White to move; White Rat b4; Black Rat a4", "b4xa4", "not `prey`", "it in lake"),
    ],
    "suradama": [
        ({}, None, "a4-a5", "a4 is empty, so White has no piece there to move", "players"),
        ({}, None, "a3-b5", "no straight line", "board"),
        ({}, None, "a3-a5", "a5 is too far", "move step"),
        ({}, None, "b3xb6", "crosses no `loop`", "move swoop"),
        ({}, "White to move; White Man a1; Black Man b2 c3", "a1xc3", "c3 is not free", "move jump"),
        ({}, "White to move; White Suradama d2; Black Man d4", "d2xd5", "north of d2", "let jump_ways"),
        ({"capture": "forced"}, JUMPS, "h3-h4", "a capture comes first", "capture = forced"),
        ({"chain": "complete"}, JUMPS, "a1xc3", "c3 could go on to e5", "chain = complete"),
        ({"chain": "single"}, JUMPS, "a1xc3xe5", "nothing lets it go on", "chain = single"),
    ],
}


@pytest.mark.parametrize("name", CAUSES)
def test_different_causes_lead_to_different_lines(name):
    lines = []
    for options, position, move, words, rule in CAUSES[name]:
        state = state_of(name, position, **options)
        reason = nearest(state, move)
        assert words in reason.message
        assert rule in quoted_line(state, reason), reason
        lines.append(reason.line)
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize(
    ("name", "position", "move", "message"),
    [
        ("felli", CHAIN, "a1xc3xa1", "the piece on b2 has been captured already in this move"),
        ("felli", CHAIN, "a1xc3xa5", "b4 is empty, so `jump` has nothing to capture there"),
        ("felli", None, "c2xc3", "the move captures nothing, so it is written c2-c3"),
        ("felli", None, "c2", "the move does not say where the piece goes from c2"),
        ("felli", None, "c2-c3/xc4", "after `step`, no rule lets the player remove c4"),
        ("felli", None, "c2-c3~2", "that is not how the move is written: write c2-c3"),
        ("felli", None, "xc4", "no rule lets a move start by removing a piece"),
        ("felli", None, "pass", "no rule lets a player pass here"),
        ("felli", "White to move; White Man a1; Black Man b2 b4 c5", "a1xa5", "a5 could go on to e5"),
        ("chess", None, "g1-g3", "`play` never leads from g1 to g3; it leads to f3 or h3"),
        ("chess", None, "e2-e5", "e5 is too far: from e2, `play` goes no farther than e4"),
        ("chess", None, "e1-g1", "`castle` is blocked on the way: f1 holds a White Bishop"),
        ("chess", CHESS, "e1-g1", "`castle` needs `not check`, but the Black Rook on f8 can reach"),
        ("chess", CHESS, "e1-c1", "there is no `partner`: b1 holds a White Knight"),
        ("chess", CHESS, "d2-f3", "after it, the Black Bishop on b4 can reach the White King on e1"),
        ("chess", CHESS, "e5xd6", "d5 holds a Black Pawn, which is not marked `passing`"),
        ("chess", CHESS, "g7-g8=King", "may become a Queen, a Rook, a Bishop or a Knight, but not a King"),
        ("chess", CHESS, "g7-g8", "it could mean g7-g8=Bishop, g7-g8=Knight, g7-g8=Queen or g7-g8=Rook"),
        ("international", DRAUGHTS, "g1xi3", "this one captures 1, and a1xc3xe5 captures 2"),
        ("russian", "White to move; White King a1; Black Man c3 f4", "a1xd4", "comes first: it leads to e5"),
        ("morris", MILL, "a1", "a1 is not free: it holds a White Man"),
        ("morris", MILL, "a1-a4", "`enter` comes first"),
        ("morris", MILL, "g1/xa7", "`remove one (enemy not in their mills)` comes first: g1/xb4"),
        ("morris", MILL, "g4xb4", "`mill` needs `mover in mills`, but by then g4 is not in `mills`"),
        ("morris", f"{MILL}; White hand 0", "g1", "`enter` needs `hand > 0`, but `hand` is 0"),
        ("othello", None, "a1", "`enclose` is not possible from a1"),
        ("othello", None, "pass", "`play` comes first"),
        ("amazons", None, "d1-e1/h1", "`flight` does not reach h1 from e1, as g1 holds a White Amazon"),
        ("brandubh", None, "d1-a1", "a1 is in `corners`, so `slide` cannot end there"),
        ("fanorona", None, "d3xe3:a1", "d3xe3 does not capture a1"),
        ("oddities", None, "c1-c2/c3-c5", "c5 is too far for `any -> empty`, which goes 1 site that way from c3"),
        ("oddities", None, "c1-c2/b3-b4", "b3 is empty, not `Rock`"),
        ("oddities", None, "c1-b4", "b4 is not in `edge(any)`"),
        ("oddities", None, "Rock@b2", "no rule lets a move start by placing a Rock"),
        ("oddities", None, "Silver@b1/Gold@b3", "would be written Rock@b3"),
        ("oddities", None, "xa5", "the move needs a further choice"),
        ("oddities", None, "c1-d2/xe1", "e1 holds a Red Silver, which is not `own Gold`"),
        ("oddities", "Red to move; Red Silver a1; Red purse 0", "Gold@b2", "`purse` would be -1"),
        ("oddities", "Red to move; Red Silver a1 c3", "a1-b2", "`count(own in b2..d4)` is 2, which is above 1"),
        ("oddities", "Red to move; Red Silver a1; round 1", "swap", "`swap` needs `round = 0`, but `round` is 1"),
        ("wheel", None, "a3-b2", "`count(own in c3)` must be as great as it can be: it is 0, and 1 after a3-c3"),
    ],
)
def test_the_nearest_miss_comes_first(name, position, move, message):
    assert message in nearest(state_of(name, position), move).message


def test_a_legal_move_names_its_rules_and_what_they_do():
    state = state_of("felli", CHAIN)
    answer = state.why("a1e5")
    jump, crown = answer.reasons
    assert answer.legal
    assert "goes from a1 to e5 by way of c3; it captures a Man on each of b2 and d4" in jump.message
    assert "move jump" in quoted_line(state, jump)
    assert crown.message == "the rule `crown` acts: the White Man becomes a Dama"
    assert answer == state.why(state.move("a1e5"))


def test_a_legal_move_tells_of_other_pieces_marks_and_the_end():
    castling = state_of("chess", "White to move; White King e1; White Rook h1; Black King a8").why("e1-g1")
    assert "the White Rook goes from h1 to f1" in castling.reasons[0].message
    huff = state_of("felli", "White to move; White Man a1; Black Man e5; liable e5", capture="huff").why("xe5")
    assert "`liable` now marks nothing; White moves again" in huff.reasons[0].message
    assert huff.reasons[-1].message.startswith("then the game is over")


def test_a_mover_may_be_the_piece_of_its_own_by():
    game = rulelang.loads(WHEEL.replace("any -> empty+", "(east -> empty) by (own in a3)"), engine="interpreter")
    assert "`step` allows it" in game.position("White to move; White Man a3").why("a3-c3").reasons[0].message


def test_the_text_quotes_the_deciding_line_and_those_that_led_to_it():
    headline, message, *lines = str(state_of("doushouqi", JUNGLE).why("c1-d1")).splitlines()
    assert (headline, message) == ("c1-d1 is not legal.", "- d1 is `barred`: it is in `den`")
    found = [re.fullmatch(r" +.*doushouqi\.rules:\d+:\d+: (\w+ \w+).*", line)[1] for line in lines]
    assert found == ["let den", "let barred", "let arrive", "move step"]


def test_a_variant_is_explained_by_its_own_file_and_by_its_base():
    state = state_of("greedy_felli", "White to move; White Man a1; Black Man b2 c2 d4 c5")
    assert Path(nearest(state, "a1xc3xc1").file).name == "greedy_felli.rules"
    assert Path(nearest(state, "a1-b2").file).name == "felli.rules"


def test_a_game_without_an_ending_for_a_blocked_player_points_to_the_turn():
    state = state_of("wheel", "White to move; Black Man a3")
    assert quoted_line(state, nearest(state, "a3-c3")).startswith("turn:")


def test_a_draw_by_repetition_is_explained_from_the_history():
    state = state_of("felli", "White to move; White Man a1; Black Man e5")
    for move in ["a1-c1", "e5-c5", "c1-a1", "c5-e5"] * 2:
        state = state.play(move)
    assert "`occurrences` is 3" in nearest(state, "a1-c1").message


def test_a_move_of_another_position_is_not_legal():
    start = state_of("felli")
    assert "another position" in nearest(start.play("c2-c3"), start.move("b2-c3")).message


@pytest.mark.parametrize("text", ["", "hello", "z9-z10", "c2-", None])
def test_what_is_no_move_cannot_be_explained(text):
    with pytest.raises(rulelang.UnreadableMoveError):
        state_of("felli").why(text)


def test_an_answer_survives_pickling():
    answer = state_of("felli").why("a1-b2")
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_both_engines_give_the_same_answer():
    interpreted, compiled = (rulelang.load("felli", engine=name).position(CHAIN) for name in ("interpreter", "native"))
    for move in ("a1xc3", "e1-d2", "a1xe5", "a1-b2"):
        assert interpreted.why(move) == compiled.why(move)


@pytest.mark.parametrize("work", [0, 5, 20, 60])
def test_there_is_an_answer_even_when_the_work_runs_out(monkeypatch, work):
    monkeypatch.setattr(answers, "WORK", work)
    state = state_of("international", DRAUGHTS)
    for move, legal in ("g1xi3", False), ("a1xc3", False), ("g1-f2", False), ("a1xe5", True):
        answer = state.why(move)
        assert answer.legal == legal
        assert quoted_line(state, answer.reasons[0]).strip()


def near_misses(state, earlier, chance):
    """Texts like those that people mistype: a move that was legal a moment ago, or has a site wrong or missing."""
    board = state.game.board
    for text in earlier[-3:]:
        yield text
        sites = list(re.finditer(r"[a-z]\d+", text))
        if sites:
            wrong = chance.choice(sites)
            other = chance.choice(list(board))
            neighbour = chance.choice([*board[wrong[0]], other])
            yield text[: wrong.start()] + neighbour + text[wrong.end() :]
            yield chance.choice(
                [text[: wrong.end()], text[: sites[-1].end()] + chance.choice(["x", "-", "/x"]) + other]
            )


SLOW_TO_EXPLAIN = {"abalone", "crazyhouse", "shogi", "xiangqi"}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW_TO_EXPLAIN))
        for name in [*GAMES, "oddities", "wheel"]
    ],
)
def test_every_answer_agrees_with_play_and_rests_on_a_real_line(name):
    chance = random.Random(name)
    game = load(name)
    words = {option: values for option, values in game.choices.items() if isinstance(values, tuple)}
    state = game.with_options({option: chance.choice(values) for option, values in words.items()}).start()
    earlier = []
    for ply in range(19):
        if state.outcome:
            break
        move = chance.choice(state.legal_moves())
        earlier.append(str(move))
        for text in near_misses(state, earlier, chance) if ply % 6 == 0 else ():
            answer = state.why(text)
            try:
                state.play(text)
            except rulelang.MoveError:
                assert not answer.legal
            else:
                assert answer.legal
            assert answer.reasons
            for reason in answer.reasons:
                assert quoted_line(state, reason)[reason.column - 1].strip()
                assert quoted_line(state, reason).strip() in str(answer)
                assert not re.search("it is made by|offers no such move", reason.message), "the trace found nothing"
        state = state.play(move)


def test_a_move_of_thousands_of_hops_gets_an_answer():
    """Each hop adds a fault, so the search must count the length of its trail as work."""
    state = rulelang.load("suradama", engine="interpreter").start().play("g3-g4").play("g6-g5")
    explanation = state.why("g4-g5" * 3000)
    assert not explanation.legal
    assert explanation.reasons
