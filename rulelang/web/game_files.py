"""Files of published games in the workbench: choosing a game of one, and writing the game that is in play."""

from __future__ import annotations

import io
from itertools import count, islice

from rulelang import limits
from rulelang.errors import RecordError
from rulelang.game.game import Game
from rulelang.game.inner import compiled
from rulelang.model.phrases import _
from rulelang.records.published.conversion import publish_record
from rulelang.records.published.entries import Entry
from rulelang.records.published.game import PublishedGame
from rulelang.records.published.reading import GameFile
from rulelang.records.published.tags import is_blank, name_tags, pair_players, shorten
from rulelang.records.published.writing import list_formats
from rulelang.records.record import Record
from rulelang.records.undo_stack import UndoStack

_serials = count(1)


class Upload:
    """A file that the page has sent. Of a very large one, `labels` has only the first games."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.serial = next(_serials)
        self._data = data[: limits.YAML_FILE_BYTES]
        file = self._open()
        self.is_published = file.format is not None
        entries = islice(file.list_entries(), limits.LISTED_GAMES + 1) if file.format else ()
        self.labels = [_label(entry, file.format or "") for entry in entries]
        self.is_cut = len(data) > len(self._data) or len(self.labels) > limits.LISTED_GAMES
        if self.is_cut and len(self.labels) > 1:
            self.labels.pop()

    def _open(self) -> GameFile:
        return GameFile(io.BytesIO(self._data), self.name)

    def replay(self, number: int, current: Game) -> PublishedGame:
        """Under the `current` rules if they fit, and otherwise under a bundled game's. No other file is read."""
        return self._open().pick(number, None, compiled(current).engine_name, current)[0]


def _label(entry: Entry, format_name: str) -> str:
    tags = entry.tags
    details = (tags.get(name, "") for name in ("Event", "EV", "Date", "DT", name_tags(format_name).result))
    parts = pair_players(tags, format_name), *(shorten(text).rstrip("?.-") for text in details if not is_blank(text))
    return ", ".join(filter(None, parts)) or shorten(" ".join(move.text for move in entry.moves[:8]))


def write_published(stack: UndoStack) -> str:
    """The whole game in its usual format."""
    formats = list_formats(stack.game)
    if stack.is_cut or not formats:
        raise RecordError(_("Under these rules the game can be saved only as a record."))
    written = stack.transcribe()
    people = {side: who for side, who in written.players.items() if who != "human"}
    record = Record(stack.state_after(stack.length), people, written.resigned, written.note)
    return publish_record(record, formats[0], None)
