"""Between a record and a game of a published file. A record has no tags, so its note keeps them."""

from __future__ import annotations

import re
from pathlib import Path

from rulelang.game.inner import history_of
from rulelang.game.state import State
from rulelang.records.published import tags as tag_values
from rulelang.records.published.game import PublishedGame
from rulelang.records.published.tags import find_sides, is_blank, make_plain, name_tags
from rulelang.records.published.writing import write_game
from rulelang.records.record import Record
from rulelang.text import counted

_TAGS_IN_NOTE = re.compile(r"^Published with ([0-9,]+) moves? and these tags:((?:\n[^\s:]+: .*)+)", re.MULTILINE)
_IN_OTHER_FIELDS = {"FEN", "SetUp", "FF", "GM", "CA", "SZ"} | {
    name for names in map(name_tags, ("pgn", "sgf")) for name in names if name != names.result
}


def make_record(game: PublishedGame) -> Record:
    """A record's result is the rules' own, unless the tags say that a player has resigned."""
    if game.state is None:
        assert game.error
        raise game.error
    players = game.state.game.players
    has_resigned = tag_values.tells_of_resignation(game.tags) and not (game.error or game.state.outcome)
    resigned = (
        next(side for side in players if side != game.result) if has_resigned and game.result in players else None
    )
    names = {side: make_plain(who) for side, who in game.players.items()}
    return Record(game.state, names, resigned, _write_note(game, game.state))


def _write_note(game: PublishedGame, state: State) -> str:
    tags = {name: value for name, value in game.tags.items() if not (name in _IN_OTHER_FIELDS or is_blank(value))}
    if game.error:
        tags = tag_values.drop_ending(tags)
    lines = [make_plain(f"{name}: {value.strip()}") for name, value in tags.items()]
    heading = f"Published with {counted(_count_moves(state), 'move')} and these tags:"
    paragraphs = "\n".join([heading, *lines] if lines else []), "\n".join(map(make_plain, game.notes))
    return "\n\n".join(filter(None, paragraphs))


def _count_moves(state: State) -> int:
    return len(history_of(state).moves())


def publish_record(record: Record, format_name: str, folder: Path | None) -> str:
    """The game's text, with its players and its result. What is left of the note is a comment."""
    game = record.state.game
    names = name_tags(format_name)
    sides = zip((names.white, names.black), find_sides(game, format_name), strict=True)
    tags = {name: record.players[side] for name, side in sides if side in record.players}
    if record.resigned:
        tags[names.result] = tag_values.write_result(game, record.result, format_name, by_resignation=True)
        if format_name != "sgf":
            tags["Termination"] = f"{record.resigned} resigned"
    if found := _TAGS_IN_NOTE.search(record.note):
        noted = dict(line.split(": ", 1) for line in found[2].split("\n")[1:])
        is_as_published = found[1] == f"{_count_moves(record.state):,}"
        tags |= noted if is_as_published else tag_values.drop_ending(noted)
    return write_game(record.state, tags, format_name, folder, note=_TAGS_IN_NOTE.sub("", record.note, 1).strip())
