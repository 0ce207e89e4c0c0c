"""What a kit takes from play is true: its examples, its puzzles and its numbers of pieces."""

from functools import cache

import pytest

import rulelang
from rulelang.analysis import solve
from rulelang.game.inner import rules_of
from rulelang.kit.examples import ExampleFinder
from rulelang.kit.puzzles import find_puzzles
from rulelang.kit.slots import write_slot
from rulelang.kit.supplies import list_supplies
from rulelang.kit.survey import Survey
from rulelang.model.rules import MoveName

slow = pytest.mark.slow


@cache
def survey(name):
    game = rulelang.load(name)
    return game, Survey(game)


def find_moves(name, kind, move):
    """The examples of a named move, as moves of their positions."""
    game, played = survey(name)
    rules = rules_of(game)
    wanted = rules.moves.index(MoveName(move, kind and game.kinds.index(kind)))
    moves = []
    for example in ExampleFinder(rules, played).find([wanted]):
        state = game.position(str(example.state))
        moves.append(state.move(example.text))
        assert move in moves[-1].rules
        passed = [site for leg in example.legs if leg.of_mover for site in leg.sites[1:]]
        assert tuple(rules.board.names[site] for site in passed) == moves[-1].path[1:]
    return moves


def count_pieces(name):
    game, played = survey(name)
    rules = rules_of(game)
    return {(rules.owner_name(each.owner), game.kinds[each.kind]): each.total for each in list_supplies(rules, played)}


def test_every_move_and_rule_has_an_example():
    game, _ = survey("suradama")
    for move in rules_of(game).moves:
        assert find_moves("suradama", None if move.kind is None else game.kinds[move.kind], move.name), move


def test_a_piece_that_goes_far_is_shown_doing_so():
    assert [len(move.path) > 3 for move in find_moves("suradama", "Suradama", "jump")] == [True]
    assert [len(move.captured) for move in find_moves("suradama", "Man", "jump")] == [1]
    assert [len(move.captured) > 1 for move in find_moves("suradama", None, "jumps")] == [True]


@pytest.mark.parametrize(
    ("name", "kind", "move", "captures"),
    [
        pytest.param("chess", "King", "castle", [False], marks=slow),
        pytest.param("chess", "Pawn", "en_passant", [True], marks=slow),
        pytest.param("chess", "Pawn", "promote", [False], marks=slow),
        ("doushouqi", "Lion", "leap", [False, True]),
        pytest.param("shogi", "Dragon", "play", [False, True], marks=slow),
    ],
)
def test_rare_moves_are_found(name, kind, move, captures):
    assert [bool(found.captured) for found in find_moves(name, kind, move)] == captures


def test_a_rule_that_always_runs_is_shown_where_it_does_something():
    game = rulelang.load("go", {"size": 3})
    (example,) = ExampleFinder(rules_of(game), Survey(game)).find([0])
    assert example.state.move(example.text).captured


def test_each_puzzle_has_one_answer_by_the_solver():
    game, played = survey("felli")
    puzzles = find_puzzles(game, played)
    assert len(puzzles) == 3
    for puzzle in puzzles:
        state = game.position(str(puzzle.state))
        solution = solve(state, memory="300MB")
        assert (solution.winner, solution.plies) == (state.turn, 3)
        key = state.move(write_slot(puzzle.state, puzzle.key))
        assert [move for move in state.legal_moves() if wins_next(state.play(move), state.turn)] == [key]
        after = state.play(key)
        lines = dict(puzzle.write_lines())
        assert set(lines) == set(map(str, after.legal_moves()))
        assert all(after.play(reply).play(finish).outcome.winner == state.turn for reply, finish in lines.items())


def wins_next(state, player):
    def has_won(state):
        return bool(state.outcome) and state.outcome.winner == player

    replied = [state.play(reply) for reply in state.legal_moves()]
    can_win = (has_won(each) or any(has_won(each.play(move)) for move in each.legal_moves()) for each in replied)
    return all(can_win) if replied else has_won(state)


@slow
def test_a_game_with_dice_has_no_puzzles():
    game = rulelang.load("ur", {"men": 1})
    assert find_puzzles(game, Survey(game)) == []


def test_promoted_pieces_are_supplied():
    assert count_pieces("felli") == {(player, kind): 6 for player in ("White", "Black") for kind in ("Man", "Dama")}
    assert count_pieces("suradama")["Black", "Suradama"] >= 12


@slow
def test_a_side_gets_only_the_kinds_that_it_can_have():
    hunt = count_pieces("baghchal")
    assert (hunt["Tigers", "Goat"], hunt["Goats", "Tiger"], hunt["Tigers", "Tiger"]) == (0, 0, 4)
    assert hunt["Goats", "Goat"] >= 20
    chess = count_pieces("chess")
    assert (chess["White", "King"], chess["White", "Pawn"]) == (1, 8)
    assert chess["Black", "Queen"] > 1


@slow
@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("connect4", 21, 25),
        ("morris", 9, 9),
        ("othello", 64, 64),
        ("oware", 48, 48),
        ("hex", 61, 70),
        ("backgammon", 15, 15),
    ],
)
def test_placed_flipped_and_stacked_pieces_are_supplied(name, least, most):
    assert least <= min(count_pieces(name).values()) <= most
