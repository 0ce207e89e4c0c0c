"""Writes one game as PGN, as PDN or as a list."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from rulelang.errors import PositionError, UsageError
from rulelang.game.inner import history_of, index_of, list_of, read_state, rules_of, write_start
from rulelang.game.state import State
from rulelang.records.documents.fields import result_of
from rulelang.records.playing_on import is_pass, retrace
from rulelang.records.published.naming import name_rules
from rulelang.records.published.tags import is_blank, make_plain, name_tags, read_result, write_result

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_NAMES = name_tags("pgn")
# These are worked out afresh.
_OF_THE_RULES = "Variant", "GameType", "SetUp", "FEN", _NAMES.rule_file, _NAMES.rule_text, _NAMES.options, _NAMES.start
_WIDTH = 79


def write_movetext(
    start: State, last: State, given: Mapping[str, str], note: str, format_name: str, folder: Path | None
) -> str:
    game = last.game
    tags = {name: value for name, value in given.items() if name not in _OF_THE_RULES}
    result = write_result(game, read_result(game, tags, format_name), format_name)
    tags = (
        {name: value for name, value in tags.items() if not is_blank(value)} if format_name == "txt" else _ROSTER | tags
    )
    tags |= name_rules(game, format_name, folder) | _describe_start(start)
    texts = list(_list_moves(start, last))
    notation = rules_of(game).notation
    is_run = format_name == "txt" and notation and notation.hides_passes and all(map(_fits_in_run, texts))
    words = ["{" + make_plain(note).replace("{", "(").replace("}", ")") + "}"] if note else []
    if is_run and texts:
        if result == write_result(game, result_of(last), format_name) == tags.get("Result"):
            del tags["Result"]
        # Lines of one move each are read as one game.
        body = " ".join([*words, "".join(texts).lower().replace("pass", "pa"), *(["*"] if len(texts) == 1 else [])])
    else:
        if not (texts or tags):  # or else nothing would show that there is a game
            tags["Variant"] = game.title
        words += _number_moves(texts, start)
        body = textwrap.fill(" ".join([*words, result]), _WIDTH, break_long_words=False, break_on_hyphens=False)
        body = body.replace("\0", " ")
    heading = "".join(f'[{_make_name(name)} "{_escape(value)}"]\n' for name, value in tags.items())
    if is_run and texts:
        return f"{heading}{body}\n"
    return f"{heading}\n{body}\n\n" if heading else f"{body}\n\n"


def _fits_in_run(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][0-9]+|pass", text))


def _describe_start(start: State) -> dict[str, str]:
    """A position that no FEN gives in full is written in rulelang's own text too."""
    game = start.game
    text = write_start(start)
    if text == write_start(game.start()):
        return {}
    tags = {}
    with suppress(UsageError, PositionError):
        tags = {"SetUp": "1", "FEN": start.write("fen")}
        again = read_state(game, tags["FEN"])
        if again == start and history_of(again).history_counts.quiet == history_of(start).history_counts.quiet:
            return tags
    return tags | {_NAMES.start: text}


def _list_moves(start: State, last: State) -> Iterator[str]:
    """Where the notation hides a forced pass, it is written only at the very end, since no later move implies it."""
    notation = rules_of(last.game).notation
    hides_passes = notation and notation.hides_passes
    owed = 0
    for _, move, _ in retrace(start, last):
        moves = list_of(move)
        if hides_passes and is_pass(moves, index_of(move)):
            is_hidden = len(moves) == 1 and not owed
            yield from ["pass"] * (0 if is_hidden else owed + 1)
            owed = int(is_hidden)
        else:
            owed = 0
            yield move.write(last.game.notations[0])
    yield from ["pass"] * owed


def _number_moves(texts: list[str], start: State) -> Iterator[str]:
    """A number is tied to its move by a NUL, so that no line ends between them."""
    first = history_of(start).history_counts.moves // 2 + 1
    offset = int(start.turn != start.game.start().turn)
    for ply, text in enumerate(texts, offset):
        if ply % 2 == 0:
            yield f"{first + ply // 2}.\0{text}"
        else:
            yield f"{first}...\0{text}" if ply == offset else text


def _make_name(name: str) -> str:
    return re.sub(r"[^\w+#=:-]", "_", name[:255]) or "_"


def _escape(value: str) -> str:
    return make_plain(value).replace("\\", "\\\\").replace('"', '\\"')
