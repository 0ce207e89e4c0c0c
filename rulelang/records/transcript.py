"""What a record's file says, as plain values, and how it is written."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulelang import limits
from rulelang.check.resolve.amendments import revert_amendments
from rulelang.errors import RecordError
from rulelang.files import write_file
from rulelang.game.game import Game
from rulelang.game.inner import history_of, position_of, rules_of, write_start
from rulelang.game.state import State
from rulelang.model.phrases import _, game_name, join_list
from rulelang.model.players import Player
from rulelang.records.documents import fields
from rulelang.records.documents.comments import Comments
from rulelang.records.documents.writing import Data, write_commented
from rulelang.records.rule_words import find_option_names, fingerprint

VERSION = 1
COMMENTARY = "+#!?"  # the signs that a person may put after a move
USUAL_COMMENTS = Comments(heading=("# A game, which `rulelang replay` checks and shows.",))


@dataclass(frozen=True)
class Transcript:
    """Every field and comment of a record.

    The moves are texts, so a transcript outlives a change of rules that refuses them. `options` and
    `fingerprint` are those under which the moves were legal, which `game` may no longer have.
    """

    game: Game = field(compare=False)
    options: Mapping[str, str | int] = field(default_factory=dict)
    fingerprint: str = ""
    start: str | None = None
    moves: tuple[str, ...] = ()
    result: str = "ongoing"
    reason: str | None = None
    players: Mapping[str, str] = field(default_factory=dict)
    resigned: str | None = None
    note: str = ""
    comments: Comments = USUAL_COMMENTS
    plays_on: bool = False  # may the moves go on past an ending, where `playing_on` allows it?

    def update(self, first: State, moves: tuple[str, ...], last: State, resigned: str | None) -> Transcript:
        """The transcript of a game played from `first` to `last`, with these notes and players."""
        game = last.game
        stamp = fingerprint(rules_of(game).sources)
        result = find_result(last, resigned)
        reason = last.outcome.reason if last.outcome else None
        is_same_game = (moves, stamp, game.options) == (self.moves, self.fingerprint, self.options)
        if result == self.result and (is_same_game or not last.outcome):
            reason = self.reason or reason  # a person may have put it in their own words
        return replace(
            self,
            game=game,
            options=dict(game.options),
            fingerprint=stamp,
            start=write_start(first),
            moves=moves,
            result=result,
            reason=reason,
            players={name: self.players[name] for name in game.players if name in self.players},
            resigned=resigned,
        )

    @property
    def has_own_reason(self) -> bool:
        """Is the reason in other words than those of the game's endings?"""
        return self.reason not in (None, *(ending.reason for ending in rules_of(self.game).endings))

    @property
    def is_annotated(self) -> bool:
        """Has it anything that `save_record` would not make from a state?"""
        has_signs = any(text.endswith(tuple(COMMENTARY)) for text in self.moves)
        has_notes = self.players or self.resigned or self.note or self.comments != USUAL_COMMENTS
        return bool(has_signs or has_notes or self.has_own_reason)

    def is_written_under(self, game: Game) -> bool:
        """Is the fingerprint that of this game's rule files?"""
        return self.fingerprint == fingerprint(rules_of(game).sources)

    def keep_reason(self, original: Transcript) -> Transcript:
        """A person's words for how a game ended hold under any rules that give it the same result."""
        # Under other rules, the words may be those of an ending that has gone.
        is_own = original.has_own_reason and original.is_written_under(original.game)
        if is_own and (self.moves, self.result) == (original.moves, original.result):
            return replace(self, reason=original.reason)
        return self

    def dump(self, folder: str | os.PathLike[str] | None = None, *, embeds_rules: bool = False) -> str:
        """The file's text. A rule file's path is relative to `folder`, or else absolute."""
        if len(self.moves) > limits.RECORD_MOVES:
            raise RecordError(describe_excess(len(self.moves)))
        name = None if embeds_rules else fields.name_of(self.game, folder)
        entries: dict[str, Data | None] = {
            "record": VERSION,
            "game": name,
            "options": self._list_options() or None,
            "fingerprint": self.fingerprint or None,
            "players": self.players or None,
            "start": self.start,
            "plays_on": "yes" if self.plays_on else None,
            "moves": self.moves,
            "result": self.result,
            "reason": self.reason,
            "resigned": self.resigned,
            "note": self.note or None,
            "rules": None if name else [source.text for source in rules_of(self.game).sources],
        }
        present = {key: data for key, data in entries.items() if data is not None}
        return write_commented(present, self.comments, long_texts=["rules"])

    def _list_options(self) -> dict[str, str | int]:
        """An option that a bundled game has gained is left out at its default, for older releases."""
        sources = rules_of(self.game).sources
        older = revert_amendments(sources)
        gained = find_option_names(sources) - find_option_names(older) if older != sources else ()
        defaults = {option.name: option.default for option in rules_of(self.game).options if option.name in gained}
        return {name: value for name, value in self.options.items() if value != defaults.get(name)}

    def save(self, path: str | os.PathLike[str]) -> None:
        write_file(path, self.dump(Path(path).parent), RecordError)


def find_result(state: State, resigned: str | None) -> str:
    """As `fields.result_of`. A resignation ends the game: one who is left wins, and several draw."""
    if not resigned:
        return fields.result_of(state)
    if not (left := _list_left(state, resigned)):
        return "loss"
    return left[0] if len(left) == 1 else "draw"


def _list_left(state: State, resigned: str) -> list[str]:
    """The other players who are in."""
    rules = rules_of(state.game)
    others = rules.opponents(Player(rules.players.index(resigned)), position_of(state).out)
    return [rules.players[player] for player in sorted(others)]


def describe_ending(state: State, resigned: str | None) -> str | None:
    """How the game ended, as a sentence."""
    if not resigned:
        return None if state.outcome is None else str(state.outcome)
    return str(describe_resignation(state, resigned))


def describe_resignation(state: State, resigned: str) -> str:
    """A phrase, which `translate` gives in the game's own words."""
    reason = _("{player} resigned", player=game_name(resigned))
    left = [game_name(name) for name in _list_left(state, resigned)]
    if len(left) > 1:
        return _("Draw between {players}: {reason}", players=join_list(left), reason=reason)
    return _("{winner} wins: {reason}", winner=left[0], reason=reason) if left else reason


def number_move(state: State) -> int:
    """The number of the next move, from 1. A throw has that of the move that follows it."""
    return history_of(state).history_counts.moves + 1


def name_ply(state: State) -> str:
    """What comes next, as "move 3" or "the throw for move 3"."""
    return f"{'the throw for ' if state.is_chance else ''}move {number_move(state)}"


def describe_excess(moves: int) -> str:
    return f"a record holds at most {limits.RECORD_MOVES:,} moves, and this game has {moves:,}"
