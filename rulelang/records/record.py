"""A game that was played, as a state and not as text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from rulelang.game.inner import history_of
from rulelang.game.state import State
from rulelang.records.documents.fields import first_state
from rulelang.records.playing_on import retrace
from rulelang.records.transcript import Transcript, describe_ending, find_result


@dataclass(frozen=True)
class Record:
    """A state with its history, and what the people who played add to it."""

    state: State
    players: Mapping[str, str] = field(default_factory=dict)  # who plays each side
    resigned: str | None = None
    note: str = ""
    # The last state and the transcript of the file from which it was read.
    _original: tuple[State, Transcript] | None = field(default=None, compare=False, repr=False)

    @property
    def result(self) -> str:
        return find_result(self.state, self.resigned)

    @property
    def ending(self) -> str | None:
        """How the game ended, as a sentence."""
        return describe_ending(self.state, self.resigned)

    def transcribe(self) -> Transcript:
        """What its file says. The moves that came from a file keep their spelling and comments."""
        game = self.state.game
        steps = history_of(self.state).moves()
        last_read, original = self._original or (game.start(), Transcript(game))
        steps_read = history_of(last_read).moves() if last_read.game == game else []
        pairs = list(zip(steps, steps_read, strict=False))
        kept = next((ply for ply, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))
        first = first_state(self.state)
        moves = list(original.moves[:kept])
        plays_on = original.plays_on
        if kept < len(steps):
            for before, move, _ in islice(retrace(first, self.state), kept, None):
                moves.append(str(move))
                plays_on = plays_on or before.outcome is not None
        comments = original.comments.truncate("moves", kept)
        notes = replace(original, players=self.players, note=self.note, comments=comments, plays_on=plays_on)
        return notes.update(first, tuple(moves), self.state, self.resigned)
