"""Plays a game of an SGF file: its board, its set-up stones and its main line."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping

from rulelang.errors import AmbiguousMoveError, IllegalMoveError, MoveError, RecordError
from rulelang.game.game import Game
from rulelang.game.inner import compiled, history_of, moves_of, packed_of, read_state, rules_of, verdict_of
from rulelang.game.moves import move_at
from rulelang.game.pieces import Piece
from rulelang.game.state import State
from rulelang.model.sites import NONE
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard.names import notation_of
from rulelang.records.published.entries import Entry, Word
from rulelang.records.published.line import Line
from rulelang.records.published.movetext_moves import read_start
from rulelang.records.published.points import Points
from rulelang.records.published.tags import find_sides, name_tags
from rulelang.text import quote

_SWAPS = "swap", "swap-pieces"
_SIZE = re.compile(r"([0-9]{1,3})(?:[:x]([0-9]{1,3}))?")
_KOMI = re.compile(r"[-+]?0*[0-9]{1,2}(?:[.,][0-9]{0,9})?")  # more digits are hundredths, of points or of stones


def play_sgf(game: Game, entry: Entry, line: Line) -> None:
    notation = rules_of(game).notation
    if not notation or notation.style != "sgf":
        raise RecordError(f"{game.title} cannot be read from SGF, since its rules have no `notation {{ style: sgf }}`")
    game = _set_komi(_set_size(game, entry.tags), entry.tags, line)
    if any(move.text.lower() in _SWAPS for move in entry.moves):
        game = game.with_options(notation.swap_options)
    points = rules_of(game).derive(Points)
    sides = _find_colours(game, entry, points)
    line.begin(_set_up(game, entry, sides))
    if not entry.setup and entry.tags.get("HA", "").strip() not in ("", "0", "1") and line.state.turn == sides["W"]:
        line.notes.append("It has a handicap (HA), but sets up no stones for it (AB).")
    for line.word in entry.moves:
        _play_move(line, sides[line.word.label], line.word.text, points)
        line.count += 1


def _set_size(game: Game, tags: Mapping[str, str]) -> Game:
    notation = notation_of(rules_of(game))
    text = "".join(tags.get("SZ", "").split()) or str(notation.usual_size or "")
    if not text:
        return game
    if not (size := _SIZE.fullmatch(text)):
        raise RecordError(f"its SZ is {quote(text)}, which is not the size of a board")
    columns, rows = int(size[1]), int(size[2] or size[1])
    if notation.size and columns in game.choices.get(notation.size, ()):
        game = game.with_options({notation.size: columns})
    if rules_of(game).derive(Points).size != (columns, rows):
        raise RecordError(f"{game.title} has no board of {columns} x {rows}")
    return game


def read_komi(text: str) -> int | None:
    """The option is the whole part of the komi, since the rules give a tie to the player who gets it."""
    return math.floor(float(text.replace(",", "."))) if _KOMI.fullmatch(text.strip()) else None


def _set_komi(game: Game, tags: Mapping[str, str], line: Line) -> Game:
    notation = rules_of(game).notation
    text = tags.get("KM", "").strip()
    if not (notation and notation.komi and text):
        return game
    if (komi := read_komi(text)) is not None and komi in game.choices.get(notation.komi, ()):
        return game.with_options({notation.komi: komi})
    line.notes.append(f"The rules cannot take its komi of {quote(text)}, and keep their own.")
    return game


def _find_colours(game: Game, entry: Entry, points: Points) -> dict[str, str]:
    """Little Golem writes letters where the standard has names, and its first player's moves as `W`."""
    white, black = find_sides(game, "sgf")
    first = next(iter(entry.moves), None)
    is_turned = points.is_named and first and first.label == "W" and first.text.isalpha() and not entry.setup
    return {"W": black, "B": white} if is_turned else {"W": white, "B": black}


def _set_up(game: Game, entry: Entry, sides: Mapping[str, str]) -> State:
    """Whoever makes the first move is to move, whatever `PL` says."""
    start = read_start(game, entry, name_tags("sgf").start)
    if name_tags("sgf").start in entry.tags:
        return start
    turns = [word.text[:1].upper() for word in entry.setup if word.label == "PL"]
    turns = [{"1": "B", "2": "W"}.get(turn, turn) for turn in turns]
    has_handicap = entry.setup and entry.tags.get("HA", "").strip() not in ("", "0", "1")
    turn = entry.moves[0].label if entry.moves else turns[-1] if turns else "W" if has_handicap else ""
    return place_stones(start, entry.setup, sides, sides.get(turn, start.turn))


def place_stones(start: State, setup: Iterable[Word], sides: Mapping[str, str], turn: str) -> State:
    """The usual start, as `AB`, `AW` and `AE` change it."""
    game = start.game
    points = rules_of(game).derive(Points)
    pieces = dict(start.pieces)
    for word in setup:
        try:
            sites = points.read_area(word.text) if word.text and word.label != "PL" else []
        except MoveError as error:
            raise RecordError(f"`{word.label}` in line {word.line}: {error}") from None
        for site in sites:
            if word.label == "AE":
                pieces.pop(site, None)
            else:
                pieces[site] = Piece(sides[word.label[1]], game.kinds[0])
    if pieces == start.pieces and turn == start.turn:
        return start
    return read_state(game, "; ".join([f"{turn} to move", *(f"{piece} {site}" for site, piece in pieces.items())]))


def _play_move(line: Line, player: str, text: str, points: Points) -> None:
    word = text.lower()
    if word in ("resign", "forfeit"):
        line.resigned = player
    elif word == "swap-sides":
        line.notes.append(f"The players change sides at move {line.move_number}, which leaves the board as it is.")
    elif points.is_pass(text):
        if player == line.state.turn:
            line.play_pass()
    elif word in _SWAPS or player != line.state.turn or not _place_quickly(line, points.read(text)):
        if player != line.state.turn:
            _pass_unwritten(line, player)
        line.require_going_on()
        line.play(_find_swap(line.state) if word in _SWAPS else _find_placing(line.state, points.read(text)))


def _place_quickly(line: Line, site: str) -> bool:
    """Make a placing that is plainly legal. A state would judge each of the other moves by the history too."""
    game = compiled(line.state.game)
    packed, history = packed_of(line.state), history_of(line.state)
    listing, verdict = game.engine.list_moves(packed, history.counts)
    found = MoveList(game, packed, listing).between(NONE, game.rules.board.numbers[site])
    if verdict or len(found) != 1:
        return False
    after, resets = step = listing.step(found[0])
    if game.history_filter and game.history_filter.judge_steps(game.engine, packed, history, [step]) != [NONE]:
        return False
    line.state = State(line.state.game, after, game.historian.after(history, packed, found[0], after, resets))
    return True


def _pass_unwritten(line: Line, player: str) -> None:
    """A colour may move twice running, as when handicap stones are written as moves."""
    line.require_going_on()
    if (index := line.find_pass()) is None:
        raise IllegalMoveError(f"{player} moves out of turn, and the rules do not let {line.state.turn} pass")
    line.play(index)


def _find_swap(state: State) -> int:
    moves = moves_of(state)
    name = notation_of(moves.rules).swap
    for index in reversed(range(len(moves))):
        if name in move_at(moves, index).rules:
            return index
    raise IllegalMoveError("the rules allow no swap here")


def _find_placing(state: State, site: str) -> int:
    found = moves_of(state).between(NONE, rules_of(state.game).board.numbers[site])
    if len(found) > 1:
        raise AmbiguousMoveError(f"several moves place a piece on {site}")
    if not found:
        raise IllegalMoveError(f"{site} is not legal" if verdict_of(state) else str(state.why(site)))
    return found[0]
