"""What the workbench does with each command and with each change to a rule file."""

import base64
import json
import random

import pytest

import rulelang
from rulelang import check
from rulelang.cli import saving
from rulelang.cli.commands import serve
from rulelang.records import storage
from rulelang.records.record import Record
from rulelang.view import arrows
from rulelang.web import page
from rulelang.web.commands import execute
from rulelang.web.service import Service
from rulelang.web.workbench import Workbench
from tests.records.texts import dump_record

FELLI = check.bundled_games()["felli"].read_text(encoding="utf-8")
CHAIN = "White to move; White Man a1; Black Man b2 d4 a5"


def open_workbench(game, position=None, players=None, **options):
    game = rulelang.load(game, options, engine="interpreter")
    return Workbench(Record(game.position(position) if position else game.start(), players or {}).transcribe())


def touch(workbench, sites):
    for site in sites.split():
        execute(workbench, {"do": "touch", "site": site})
    return page.describe_workbench(workbench)


def moves(workbench):
    return [str(move) for move in workbench.undo_stack.state.history]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.rules").write_text(FELLI, encoding="utf-8")
    return tmp_path / "mine.rules"


def edit(workbench, file, old, new):
    assert old in FELLI
    file.write_text(FELLI.replace(old, new), encoding="utf-8")
    workbench.reload()


@pytest.mark.parametrize("name", check.bundled_games())
@pytest.mark.slow
def test_what_is_lit_can_be_clicked(name):
    chance, workbench = random.Random(1), open_workbench(name)
    for _ in range(25):
        view = page.describe_workbench(workbench)
        commands = [{"do": "touch", "site": site} for site in view["targets"]]
        commands += [{"do": "step", "type": button["type"], "value": button["value"]} for button in view["buttons"]]
        execute(workbench, chance.choice(commands or [{"do": "undo"}]))
        assert not workbench.complaint and not workbench.rejected_move
    assert workbench.undo_stack.moves


def test_a_piece_may_be_put_straight_on_the_end_of_its_chain():
    workbench = open_workbench("felli", CHAIN)
    touch(workbench, "a1 e5")
    assert moves(workbench) == ["a1xc3xe5"]


def test_stopping_a_chain_too_soon_is_explained_and_the_chain_goes_on():
    workbench = open_workbench("felli", CHAIN)
    assert touch(workbench, "a1 c3 c3")["refusal"]["move"] == "a1xc3"
    touch(workbench, "e5")
    assert moves(workbench) == ["a1xc3xe5"]


def test_a_refusal_quotes_the_line_that_decides():
    workbench = open_workbench("felli")
    (reason,) = touch(workbench, "c4 c3")["refusal"]["reasons"]
    assert reason["quote"].startswith("players")
    assert str(workbench.rejected_move.explanation).endswith(f": {reason['quote']}")


def test_the_other_players_piece_can_be_tried():
    assert touch(open_workbench("felli"), "c4 c3")["refusal"]["move"] == "c4-c3"


@pytest.fixture
def placing(tmp_path):
    """Pieces are placed, moved or removed. The one on a1 cannot move, and the one on d3 can only be removed."""
    (tmp_path / "placing.rules").write_text(
        'rulelang 1\ngame "Placing"\nplayers Red, Blue\nboard { grid 4 x 3 }\n'
        "piece Frog { move hop: orthogonal -> empty }\n"
        "turn: place Frog on empty | hop | take one (enemy in b1) | take one (own in d3)\n"
        'lose "blocked" when stuck\n'
    )
    return open_workbench(tmp_path / "placing.rules", "Red to move; Red Frog a1 a2 d3; Blue Frog b1 c3 d2")


@pytest.mark.parametrize("clicks", ["a2 b3", "a1 b3", "c3 b3", "a2 b1", "a1 b1"])
def test_a_click_with_a_piece_in_hand_makes_no_other_move(placing, clicks):
    held, site = clicks.split()
    assert site not in touch(placing, held)["targets"]
    assert touch(placing, site)["refusal"]["move"] == f"{held}-{site}"
    assert moves(placing) == []
    touch(placing, site)
    assert len(moves(placing)) == 1


def test_changing_pieces_is_never_a_move(placing):
    view = touch(placing, "a1 a2 d3")
    assert (view["held"], moves(placing)) == ("d3", []) and "again" in view["prompt"]
    touch(placing, "d3")
    assert len(moves(placing)) == 1
    execute(placing, {"do": "undo"})
    touch(placing, "a1 a2 a3")
    assert moves(placing) == ["a2-a3"]


def test_a_half_entered_move_shows_on_the_board_and_is_undone_first():
    workbench = open_workbench("morris", "White to move; White Man a1 d1; Black Man b2 f6")
    view = touch(workbench, "g1")
    assert "White Man g1" in view["picture"] and view["targets"] == {"b2": "take", "f6": "take"}
    execute(workbench, {"do": "undo"})
    assert "White Man g1" not in page.describe_workbench(workbench)["picture"]


def test_an_answer_to_an_old_question_is_ignored():
    workbench = open_workbench("felli", players={"Black": "random"})
    touch(workbench, "c2 c3")
    question = workbench.request
    execute(workbench, {"do": "undo"})
    touch(workbench, "b2 c3")
    workbench.answer(question, 0)
    assert moves(workbench) == ["b2-c3"]


def test_a_computer_that_cannot_choose_hands_its_side_over():
    workbench = open_workbench("felli", players={"White": "perfect"})
    workbench.answer(workbench.request, "too large")
    assert "too large" in workbench.complaint and workbench.request is None


def test_an_option_replays_the_game_and_going_back_restores_it():
    workbench = open_workbench("felli", capture="optional")
    touch(workbench, "c2 c3 c4 c2 b2 c3 c2 c4")
    played = moves(workbench)
    execute(workbench, {"do": "option", "name": "capture", "value": "forced"})
    assert moves(workbench) == played[:2] and "before move 3" in workbench.complaint
    execute(workbench, {"do": "option", "name": "capture", "value": "optional"})
    assert moves(workbench) == played and len(played) == 4


def test_a_changed_default_takes_effect_but_a_chosen_option_stays(file):
    workbench = open_workbench(file, men="forward")
    edit(workbench, file, "option chain: complete, optional, single", "option chain: single, complete, optional")
    assert (workbench.file.game.options["chain"], workbench.file.game.options["men"]) == ("single", "forward")


def test_an_option_that_has_gone_is_named(file):
    workbench = open_workbench(file, men="forward", chain="single")
    file.write_text('rulelang 1\ngame "Mine" extends "felli"\ndrop option men\n', encoding="utf-8")
    workbench.reload()
    assert "men=forward is no longer an option" in workbench.notice and workbench.file.game.options["chain"] == "single"


def test_a_position_that_no_longer_fits_comes_back_with_the_old_rules(file):
    workbench = open_workbench(file, "White to move; White Dama a1; Black Man a5")
    edit(workbench, file, "Dama", "Queen")
    assert "no longer fits" in workbench.complaint and len(workbench.undo_stack.state.pieces) == 12
    edit(workbench, file, "Dama", "Dama")
    assert len(workbench.undo_stack.state.pieces) == 2


def test_a_deleted_file_keeps_the_game(file):
    workbench = open_workbench(file)
    file.unlink()
    workbench.reload()
    assert "mine.rules" in touch(workbench, "c2 c3")["fault"] and moves(workbench) == ["c2-c3"]


def test_the_editor_sets_marks_counters_and_the_turn():
    workbench = open_workbench("felli", CHAIN, capture="huff")
    for change in {"site": "a1", "tool": {"mark": 0}}, {"turn": 1}, {"site": "b2", "tool": "erase"}:
        execute(workbench, {"do": "edit", "change": change})
    assert str(workbench.edited_state) == "Black to move; White Man a1; Black Man a5 d4; liable a1"
    workbench = open_workbench("morris")
    execute(workbench, {"do": "edit", "change": {"counter": 1, "value": 3}})
    assert str(workbench.edited_state) == "White to move; Black hand 3"


@pytest.mark.parametrize(
    "command",
    [
        None,
        {"do": "touch", "site": "z9"},
        {"do": "step", "type": "kind", "value": 99},
        {"do": "move", "text": "\ud800 what"},
        {"do": "option", "name": "capture", "value": "never"},
        {"do": "seat", "player": 1, "who": "oracle"},
        {"do": "edit", "change": {"site": "c3", "tool": {"owner": 2, "kind": 0}}},
        {"do": "apply", "text": "White Man z9"},
        {"do": "open", "record": "[not, a, record"},
    ],
)
def test_a_bad_command_gets_a_complaint_and_changes_nothing(command):
    workbench = open_workbench("felli")
    before = touch(workbench, "c2 c3")
    execute(workbench, command)
    after = json.loads(json.dumps(page.describe_workbench(workbench)))
    assert after["complaint"] and not after["is_done"]
    assert after | {"complaint": "", "is_done": True} == json.loads(json.dumps(before))


def test_an_opened_record_cannot_name_another_file(file):
    file.write_text(FELLI.replace('"Felli"', '"Private"'), encoding="utf-8")
    workbench = open_workbench("felli")
    execute(
        workbench,
        {"do": "open", "record": f"record: 1\ngame: {json.dumps(str(file))}\nmoves: [c2-c3]\nresult: ongoing"},
    )
    assert (workbench.file.game.title, moves(workbench)) == ("Felli", ["c2-c3"])


def test_a_new_game_does_not_replace_the_saved_one(tmp_path):
    workbench, saved = open_workbench("felli"), str(tmp_path / "game.yaml")
    service = Service(workbench, save_to=saved)
    touch(workbench, "c2 c3")
    service.save()
    execute(workbench, {"do": "new"})
    touch(workbench, "b2 c3")
    service.save()
    assert [str(move) for move in rulelang.load_record(saved).history] == ["c2-c3"]
    assert service.unsaved.state == workbench.undo_stack.state


def own_game(tmp_path, rules, position=None, players=None):
    (tmp_path / "own.rules").write_text(f'rulelang 1\ngame "Own"\nplayers Red, Blue\n{rules}\n')
    return open_workbench(tmp_path / "own.rules", position, players)


def do(workbench, word, **arguments):
    execute(workbench, {"do": word, **arguments})
    return page.describe_workbench(workbench)


def answer(workbench):
    workbench.answer(workbench.request, 0)
    return page.describe_workbench(workbench)


LEAPERS = "board { grid 9 x 9 }\npiece Man { move jump: orthogonal -> take enemy -> empty }\nturn: chain jump\n"


@pytest.mark.parametrize("clicks", ["a1 g7", "a1 c3 g7", "a1 e5 g7", "a1 c3 e5 g7"])
def test_a_chain_is_entered_by_any_of_its_landings(clicks):
    workbench = open_workbench("english", "White to move; White Man a1; Black Man b2 d4 f6")
    assert touch(workbench, clicks)["moves"] == [{"text": "a1xc3xe5xg7", "by": "White"}]


@pytest.mark.parametrize("clicks", ["a1 g3 a3", "a1 a3 g3", "a1 e3 g3 a3"])
def test_chains_with_one_end_are_told_apart_by_another_landing(tmp_path, clicks):
    workbench = own_game(
        tmp_path, LEAPERS + "setup Red: Man a1", "Red to move; Red Man a1; Blue Man b1 d1 e2 a2 b3 d3 f3 i9"
    )
    *first, last = clicks.split()
    assert touch(workbench, " ".join(first))["moves"] == [] and not workbench.complaint and not workbench.rejected_move
    touch(workbench, f"h8 {last}")
    assert moves(workbench) == ["a1xa3xc3xe3xg3"]


@pytest.mark.parametrize("route", ["c1xa3xc5xe3xc1", "c1xe3xc5xa3xc1"])
def test_a_circular_chain_is_shown_and_saved_as_it_was_entered(route):
    position = "White to move; White King c1; Black Man b2 d2 b4 d4 h8"
    clicked, typed, opened = (open_workbench("english", position) for _ in range(3))
    view = touch(clicked, route.replace("x", " "))
    assert view["moves"][0]["text"] == route
    for other in do(typed, "move", text=route), do(opened, "open", record=clicked.undo_stack.transcribe().dump()):
        assert (other["moves"], other["picture"]) == (view["moves"], view["picture"])
    opposite = do(open_workbench("english", position), "move", text="x".join(reversed(route.split("x"))))
    assert opposite["picture"] != view["picture"]


@pytest.mark.parametrize(
    ("game", "position", "begun", "stray", "wish"),
    [
        ("amazons", None, "d1 d8", "d8 a4 j3", "Choose a site for the new Arrow."),
        ("chess", "White to move; White King e1; White Pawn b7; Black King h5", "b7 b8", "b8 e1 c3", "the kind"),
        ("morris", "White to move; White Man a1 d1; Black Man b2", "g1", "g1 a1 d7", "red ring to capture"),
    ],
)
def test_a_stray_click_leaves_a_half_made_move_as_it_is(game, position, begun, stray, wish):
    workbench = open_workbench(game, position)
    before = touch(workbench, begun)
    assert wish in before["prompt"]
    views = [touch(workbench, site) for site in stray.split()]
    for view in *views, do(workbench, "move", text="a1-a1"):
        assert not view["complaint"] and (view["notice"] or view["refusal"])
        assert view | {"notice": "", "refusal": None} == before


@pytest.mark.parametrize(
    ("game", "clicks"), [("othello", "d4 d3"), ("connect4", "d1 d1 d2"), ("morris", "a1 a1 d1"), ("baghchal", "a1 b1")]
)
def test_a_click_on_a_piece_does_not_spoil_the_next_placement(game, clicks):
    view = touch(open_workbench(game), clicks)
    assert (view["moves"][-1]["text"], view["refusal"]) == (clicks.split()[-1], None)


def test_a_drag_is_explained_even_while_pieces_are_only_placed():
    workbench = open_workbench("baghchal")
    touch(workbench, "b1 a1 a2")
    assert do(workbench, "drop", **{"from": "b1", "site": "c1"})["refusal"]["move"] == "b1-c1"


def test_a_pass_a_named_move_and_a_second_move_are_announced(tmp_path):
    rules = (
        "board { grid 3 x 1 }\npiece Man\ncounter rests\nmove rest: set rests to 1\n"
        "turn: (require rests = 0 then (rest | (place Man on empty then again))) else pass"
    )
    workbench = own_game(tmp_path, rules, players={"Blue": "random"})
    assert page.describe_workbench(workbench)["prompt"] == "Choose a site for the new Man, or play rest."
    assert touch(workbench, "a1")["prompt"].startswith("Another move for Red.")
    assert do(workbench, "move", text="rest")["prompt"] == "Red played rest. Thinking…"
    assert answer(workbench)["prompt"] == "Blue played rest. There is no move but to pass."
    do(workbench, "move", text="pass")
    assert answer(workbench)["prompt"] == "Blue passed. There is no move but to pass."


def test_a_paused_computer_says_so_and_its_pieces_stay_its_own():
    workbench = open_workbench("felli", players={"Black": "random"})
    touch(workbench, "c2 c3")
    assert "thinking" in touch(workbench, "c4")["notice"]
    assert answer(workbench)["notice"] == ""
    view = do(workbench, "go", to=1)
    assert "paused" in view["prompt"] and (view["busy"], view["targets"]) == (False, {})
    assert "paused" in touch(workbench, "c4 c2")["notice"] and workbench.undo_stack.cursor == 1
    assert "discards the later move" in do(workbench, "resume", ask=True)["confirm"]
    assert do(workbench, "confirm", question=workbench.confirmation.question)["busy"]
    answer(workbench)
    assert "paused" in do(workbench, "undo")["prompt"]


def test_a_finished_game_asks_for_no_click():
    workbench = open_workbench("felli", "White to move; White Man c2; Black Man c3")
    view = touch(workbench, "c2 c4 c4")
    assert (view["prompt"], view["held"], view["notice"]) == ("", None, "The game is over.")


def test_no_notice_outlives_its_rules(file):
    workbench = open_workbench(file, men="forward")
    variant = 'rulelang 1\ngame "Mine" extends "felli"\ndrop option men\n'
    notices = []
    for text in variant, variant + "# more\n", variant + "turn: nonsense\n", FELLI:
        file.write_text(text, encoding="utf-8")
        assert workbench.reload() and not workbench.reload()
        notices.append(workbench.notice.replace("The rules were reloaded.", "reloaded"))
    assert notices == ["reloaded men=forward is no longer an option.", "reloaded", "", "reloaded"]
    assert workbench.file.game.options["men"] == "forward"


def test_a_changed_default_takes_effect_after_open(file):
    workbench = open_workbench(file)
    do(workbench, "open", record=dump_record(workbench.file.game.with_options({"men": "forward"}).start()))
    edit(workbench, file, "option chain: complete, optional, single", "option chain: single, complete, optional")
    assert (workbench.file.game.options["chain"], workbench.file.game.options["men"]) == ("single", "forward")


def test_an_opened_record_shows_its_resignation_and_keeps_its_fields():
    text = (
        "# Taça\nrecord: 1\ngame: felli\nplayers: {White: Zé, Black: 'mcts:9'}\nmoves: [c2-c3]\n"
        "result: White\nresigned: Black\nnote: à pressa\n"
    )
    workbench = open_workbench("felli")
    view = do(workbench, "open", name="final.yaml", base64=base64.b64encode(text.encode("cp1252")).decode())
    assert (view["status"], view["note"], view["busy"]) == ("White wins: Black resigned", "à pressa", False)
    assert do(workbench, "undo")["status"] == "White to move"
    kept = workbench.undo_stack.transcribe()
    assert (kept.players, kept.resigned) == ({"White": "Zé", "Black": "mcts:9"}, "Black")
    assert kept.dump().startswith("# Taça\n")


def test_another_games_record_is_refused_by_its_files_name():
    text = dump_record(rulelang.load("hex", engine="interpreter").start().play("a1"))
    complaint = do(open_workbench("felli"), "open", name="mine.yaml", record=text)["complaint"]
    assert complaint.startswith("mine.yaml:3:7: error: this is a game of `hex`")


def test_rules_that_change_only_the_result_leave_the_record_as_it_was(file):
    workbench = open_workbench(file, "White to move; White Man c2 a1; Black Man c3 a5", {"Black": "random"})
    edit(workbench, file, "when no enemy", "when count(enemy) < 2")
    assert touch(workbench, "c2 c4")["turn"] is None
    before = workbench.undo_stack.transcribe()
    edit(workbench, file, "when no enemy", "when no enemy")
    assert workbench.is_paused and workbench.undo_stack.transcribe() == before


def test_sides_that_are_renamed_keep_their_players(tmp_path):
    workbench = own_game(tmp_path, LEAPERS + "setup Red: Man a1\nsetup Blue: Man b1 i9", players={"Blue": "random"})
    touch(workbench, "a1 c1")
    (tmp_path / "own.rules").write_text((tmp_path / "own.rules").read_text().replace("Blue", "Green"))
    workbench.reload()
    assert workbench.undo_stack.transcribe().players == {"Red": "human", "Green": "random"}


def test_a_file_that_cannot_be_written_is_reported_and_its_game_counts_as_unsaved(tmp_path):
    workbench = open_workbench("felli")
    service = Service(workbench, save_to=str(tmp_path / "gone/game.yaml"))
    touch(workbench, "c2 c3")
    assert "no such folder" in service.save() and "no such folder" in page.describe_workbench(workbench)["complaint"]
    assert do(workbench, "new", ask=True)["confirm"]
    (tmp_path / "gone").mkdir()
    assert not do(workbench, "new", ask=True)["confirm"] and not workbench.complaint
    assert len(rulelang.load_record(tmp_path / "gone/game.yaml").history) == 1


@pytest.mark.parametrize("name", ["morris", "felli", "alquerque", "baghchal", "fanorona"])
def test_the_arrow_keys_follow_the_lines(name):
    game = rulelang.load(name, engine="interpreter")
    table = arrows.follow_lines(game._rules)
    assert all(ends and set(ends.values()) <= set(game.board[site]) for site, ends in table.items())


ROW = """rulelang 1
game "Row"
players Red, Blue
option size: 4 in 4..6
board { grid size x 1 }
piece Stone
turn: place Stone on empty
draw "full" when stuck
"""
FULL_ROW = """record: 1
game: row.rules
players: {Red: Ana, Blue: Rui}
moves: [a1, b1, c1, d1]
result: draw
reason: neither found a way through
"""


@pytest.fixture
def row(tmp_path):
    """The service of a finished game whose record was written by hand."""
    (tmp_path / "row.rules").write_text(ROW)
    (tmp_path / "game.yaml").write_text(FULL_ROW)
    return resume(tmp_path / "game.yaml")


def resume(record):
    transcript = storage.reopen(storage.read_source(record), engine="interpreter")
    return Service(Workbench(transcript), save_to=str(record), resumed=True)


def change_row(service, tmp_path, rules):
    (tmp_path / "row.rules").write_text(rules)
    service.workbench.reload()
    assert service.save() == ""
    return page.describe_workbench(service.workbench)


def test_a_record_without_a_fingerprint_resumes_after_its_rules_have_cut_it(row, tmp_path):
    change_row(row, tmp_path, ROW + 'forbid "no" when occupied in c1')
    assert resume(tmp_path / "game.yaml").workbench.undo_stack.hidden == ("c1", "d1")
    (tmp_path / "row.rules").write_text(ROW)
    assert len(rulelang.load_record(tmp_path / "game.yaml").history) == 4


def test_a_persons_reason_outlives_other_rules_and_options(row, tmp_path):
    change_row(row, tmp_path, ROW.replace('"full"', '"no room"'))
    assert "reason: neither found a way through" in (tmp_path / "game.yaml").read_text()
    do(row.workbench, "option", name="size", value="5")
    assert row.workbench.undo_stack.transcribe().reason is None
    do(row.workbench, "option", name="size", value="4")
    assert row.workbench.undo_stack.transcribe().reason == "neither found a way through"


def test_a_record_that_has_another_result_than_the_board_says_so(row, tmp_path, capsys):
    view = change_row(row, tmp_path, ROW.replace("draw", "lose"))
    assert view["status"].startswith("Blue wins") and "result that the game had under the earlier" in view["keeping"]
    saving.say_saved(row.workbench.undo_stack, "game.yaml", "serve")
    assert "serve --resume game.yaml" in capsys.readouterr().out
    assert resume(tmp_path / "game.yaml").workbench.undo_stack.transcribe().result == "draw"
    assert "earlier rules" not in change_row(row, tmp_path, ROW)["keeping"]


def test_a_person_gets_their_name_back_with_their_seat(row):
    do(row.workbench, "seat", player=1, who="random")
    assert row.workbench.undo_stack.players == {"Red": "Ana", "Blue": "random"}
    do(row.workbench, "seat", player=1, who="human")
    assert row.workbench.undo_stack.players == {"Red": "Ana", "Blue": "Rui"}


def test_rules_that_fail_under_one_option_load_when_another_is_chosen(row, tmp_path):
    assert change_row(row, tmp_path, ROW + "setup Red: Stone f1")["fault"] is not None
    assert do(row.workbench, "option", name="size", value="5")["fault"] is not None
    view = do(row.workbench, "option", name="size", value="6")
    assert view["fault"] is None and "Red Stone a1 c1 f1" in view["position"]


def test_a_position_that_is_being_set_up_is_printed_when_the_workbench_stops(row, capsys):
    do(row.workbench, "edit", change={"text": "Blue to move; Red Stone b1"})
    serve._finish(row)
    assert "being set up: Blue to move; Red Stone b1" in capsys.readouterr().out
