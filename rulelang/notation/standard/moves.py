"""Moves in a standard notation, and the choice between that and the usual texts."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from functools import lru_cache, partial

from rulelang.errors import AmbiguousMoveError, IllegalMoveError, UnreadableMoveError
from rulelang.model.rules import Rules
from rulelang.notation import move_finder, move_parser
from rulelang.notation.move_list import MoveList
from rulelang.notation.move_parser import ParsedMove
from rulelang.notation.standard import pdn_moves, san_reader, san_writer, tafl, transcript
from rulelang.notation.standard.names import list_notations
from rulelang.notation.standard.requests import Request
from rulelang.text import join_words

_PARSERS: dict[str, Callable[[Rules, str], Request | None]] = {
    "san": san_reader.parse,
    "pdn": pdn_moves.parse,
    "tafl": tafl.parse,
    "transcript": transcript.parse,
}
_SPELLERS: dict[str, Callable[[MoveList, int], Iterator[str]]] = {
    "san": san_writer.spell_san,
    "uci": san_writer.spell_uci,
    "pdn": pdn_moves.spell,
    "tafl": tafl.spell,
    "transcript": transcript.spell,
}
_LONGEST = 400  # characters of a standard move
_REMEMBERED = 8192  # texts for each game. Files repeat theirs
_EXAMPLES = 12  # moves that an error names


# ---- Reading


def parse(rules: Rules, typed: str) -> Request | None:
    """None if the text has not the form of a move in the game's standard notation."""
    return rules.derive(_make_parser)(typed) if len(typed) <= _LONGEST else None


def _make_parser(rules: Rules) -> Callable[[str], Request | None]:
    return lru_cache(maxsize=_REMEMBERED)(partial(_parse, rules))


def _parse(rules: Rules, typed: str) -> Request | None:
    parser = _PARSERS.get(rules.notation.style) if rules.notation else None
    return parser(rules, move_parser.tidy(typed)) if parser else None


def find(moves: MoveList, typed: str, struck: Container[int] = ()) -> int:
    """As `move_finder.find`. A text that means no one move as a usual text is tried in the standard notation."""
    reading = _decide(moves, typed, struck) if moves.rules.notation else None
    if reading is None:
        return move_finder.find(moves, typed, struck)
    return reading if isinstance(reading, int) else _choose(moves, reading, typed, struck)


def find_strictly(moves: MoveList, typed: str, struck: Container[int] = ()) -> int:
    """As `find`, but the standard notation comes first. What has its form is otherwise only a move's very text."""
    request = parse(moves.rules, typed)
    if request is None:
        return move_finder.find(moves, typed, struck)
    try:
        return _choose(moves, request, typed, struck)
    except (IllegalMoveError, AmbiguousMoveError):
        usual = _parse_usual(moves.rules, typed)
        fitting = move_finder.find_candidates(moves, usual, typed) if usual else []
        if len(fitting) != 1 or moves.text(fitting[0]) != typed:
            raise
    return fitting[0]


def find_request(moves: MoveList, typed: str, struck: Container[int] = ()) -> Request | None:
    """The standard move for which `find` takes a text. None if it takes that as a usual text."""
    reading = _decide(moves, typed, struck) if moves.rules.notation else None
    return None if isinstance(reading, int) else reading


def show(rules: Rules, typed: str) -> str:
    """A text as a message has it. It raises UnreadableMoveError if it is no move of any notation."""
    usual = _parse_usual(rules, typed)
    if (usual is None or len(usual.hops) != 2) and _parse_beside(rules, typed, usual):
        return move_parser.tidy(typed)
    return move_parser.parse(rules, typed).text


def _decide(moves: MoveList, typed: str, struck: Container[int]) -> int | Request | None:
    """A move's index, or the standard move to look for, or None if all is left to the usual texts."""
    usual = _parse_usual(moves.rules, typed) if move_parser.may_parse(moves.rules, typed) else None
    candidates = move_finder.find_candidates(moves, usual, typed) if usual else []
    fitting = [index for index in candidates if index not in struck]
    if len(fitting) == 1:
        return fitting[0]
    request = _parse_beside(moves.rules, typed, usual)
    if request and usual and (candidates or len(usual.hops) == 2 or usual.name) and len(request.find(moves)) != 1:
        return None  # the usual texts have a message that fits
    return request


def _parse_usual(rules: Rules, typed: str) -> ParsedMove | None:
    try:
        return move_parser.parse(rules, typed)
    except UnreadableMoveError:
        return None


def _parse_beside(rules: Rules, typed: str, usual: ParsedMove | None) -> Request | None:
    """The standard move, if it adds anything to the usual reading. A fault in it counts only if there is no such."""
    try:
        request = parse(rules, typed)
    except UnreadableMoveError:
        if usual:
            return None
        raise
    return None if request and request.is_usual and usual else request


def _choose(moves: MoveList, request: Request, typed: str, struck: Container[int]) -> int:
    fitting = [moves.index(slot) for slot in request.find(moves)]
    if len(fitting) == 1:
        return fitting[0]
    shown = move_parser.tidy(typed)
    if not fitting:
        raise IllegalMoveError(f"{shown} is not legal here: {request.explain(moves)}")
    fitting = sorted(index for index in fitting if index not in struck) or fitting[:1]
    if len(fitting) > 1:
        name = list_notations(moves.rules)[0]
        texts = [write(moves, index, name) for index in fitting[:_EXAMPLES]] + [""] * len(fitting[_EXAMPLES:])
        raise AmbiguousMoveError(f"{shown} could mean {join_words(texts, 'or', _EXAMPLES)}")
    return fitting[0]


# ---- Writing


def write(moves: MoveList, index: int, name: str) -> str:
    """The shortest spelling that fits no other move. A move that the notation cannot tell keeps its usual text."""
    slot = moves.slot(index)
    for text in _SPELLERS[name](moves, slot):
        request = parse(moves.rules, text)
        if request and list(request.find(moves)) == [slot]:
            return text + san_writer.write_check(moves, slot) if name == "san" else text
    return moves.text(index)
