"""Reading the fields of a record's text, without playing its moves."""

from __future__ import annotations

import re
from pathlib import PureWindowsPath

from rulelang import limits
from rulelang.check.resolve.amendments import revert_amendments
from rulelang.errors import RecordError, Source
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.records.documents import fields
from rulelang.records.documents.comments import read_comments
from rulelang.records.documents.reading import parse
from rulelang.records.embedded_rules import make_sources
from rulelang.records.rule_words import find_title, fingerprint
from rulelang.records.transcript import VERSION, Transcript, describe_excess
from rulelang.text import clean

_KEYS = (
    *("record", "game", "options", "fingerprint", "players", "start", "plays_on", "moves"),
    *("result", "reason", "resigned", "note", "rules"),
)


class RecordFile:
    """A text that has the form of a record. `values` has the fields that are filled in, by key."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.root = root = parse(source, RecordError)
        if not isinstance(root.content, dict) or "record" not in root.content:
            root.fail("this is not a game record", f"a record has the line `record: {VERSION}`")
        version = root.entries("a record")["record"]
        number = version.number("the version after `record`")
        if number != VERSION:
            version.fail(
                f"this record is in version {number} of the format, and only version {VERSION} is known",
                "use a newer release of rulelang" if number > VERSION else "",
            )
        entries = root.entries("a record", _KEYS)
        self.values = {key: value for key, value in entries.items() if not value.absent}
        # The result comes after the moves, so that a file that was cut short is noticed.
        for key in "moves", "result":
            if key not in self.values:
                root.fail(f"the record has no `{key}`", "the file may have been cut short")
        self.moves = fields.read_moves(self.values["moves"], "`moves`")
        if len(self.moves) > limits.RECORD_MOVES:
            self.moves[limits.RECORD_MOVES].fail(describe_excess(len(self.moves)))

    @property
    def fingerprint(self) -> str:
        return (self.get_text("fingerprint") or "").lower()

    @property
    def plays_on(self) -> bool:
        words = "yes", "no", "true", "false"
        value = self.values.get("plays_on")
        return value is not None and fields.read_word(value, "`plays_on`", words) in ("yes", "true")

    def get_text(self, key: str) -> str | None:
        return self.values[key].text(f"`{key}`") if key in self.values else None

    def transcribe(self, game: Game) -> Transcript:
        """The fields as they are written."""
        players = self.values["players"].entries("`players`") if "players" in self.values else {}
        reason = self.values["reason"].content if "reason" in self.values else None
        return Transcript(
            game,
            options=fields.read_options(self.values),
            fingerprint=self.fingerprint,
            start=self.get_text("start"),
            moves=tuple(move.text("a move") for move in self.moves),
            result=self.values["result"].text("`result`"),
            reason=reason if isinstance(reason, str) else None,
            players={name: who.text("a player") for name, who in players.items()},
            resigned=self.get_text("resigned"),
            note=self.get_text("note") or "",
            comments=read_comments(self.source.text, self.root, {"moves": self.moves}, prose=["note"]),
            plays_on=self.plays_on,
        )

    def read_embedded_rules(self) -> tuple[Source, ...]:
        """The texts under `rules`: the game's own, and then each base in turn."""
        items = self.values["rules"].items("`rules`")
        if not 1 <= len(items) <= limits.EXTENDS_DEPTH + 1:
            self.values["rules"].fail(f"`rules` holds the text of a game, and of at most {limits.EXTENDS_DEPTH} bases")
        for item in items:
            if len(item.text("a game's text")) > limits.RULE_FILE_BYTES:
                item.fail(f"this text is larger than the limit of {limits.RULE_FILE_BYTES:,} bytes")
        return make_sources(str(item.content) for item in items)

    def has_other_rules(self, game: Game) -> bool:
        """Was it saved under other rules than these, with or without their amendments?"""
        sources = rules_of(game).sources
        if self.fingerprint in ("", fingerprint(sources)):
            return False
        return self.fingerprint != fingerprint(revert_amendments(sources))

    def names_game(self, source: Source) -> bool:
        """Does `game` name this rule file, whatever the folder, punctuation and letter case?"""
        return _normalise_name(self.get_text("game") or "") == _normalise_name(source.name)

    def name_other_game(self, game: Game) -> str | None:
        """The game that the record is of, if that is not this one or an earlier version of it."""
        if "fingerprint" in self.values and not self.has_other_rules(game):
            return None
        if name := self.get_text("game"):
            return None if self.names_game(rules_of(game).sources[0]) else name
        title = find_title(self.read_embedded_rules()[0]) if "rules" in self.values else None
        return None if title == game.title else title


def _normalise_name(path: str) -> str:
    name = clean(PureWindowsPath(path).name).casefold().removesuffix(".rules")
    return re.sub(r"[\W_]", "", name)
