"""The moves of a game that people are playing, with a cursor for undo and redo.

The *line* is every move of the game, also those after the cursor. Other rules may *cut* it: the
first move that they refuse and all later ones are then hidden, until rules come that accept them.
Only `play`, `resign` and `play_on` ever take anything away from a line.
"""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from rulelang.errors import MoveError, PositionError
from rulelang.game.game import Game
from rulelang.game.inner import compiled, engine_move_of, index_of, packed_of, read_state
from rulelang.game.moves import Move, move_at
from rulelang.game.replaying import PendingIndex
from rulelang.game.state import State
from rulelang.model.move import EngineMove
from rulelang.model.phrases import _, join_list, with_english
from rulelang.notation.move_list import MoveList
from rulelang.notation.throws import ROLL
from rulelang.records.documents.comments import Comments
from rulelang.records.plies import Ply, make_ply, replay_texts
from rulelang.records.transcript import USUAL_COMMENTS, Transcript, describe_ending, find_result


class UndoStack:
    """`plies` are the moves that the rules accept. `hidden` has any others, and `loss` says why."""

    def __init__(self, transcript: Transcript) -> None:
        self.original = transcript  # as the line began
        self._written = transcript  # the notes, and the whole game as it last stood
        # Do the present rules give the game that is written, so that it can be written afresh?
        self._fits_rules = False
        self._start = transcript.start
        self._start_fits = True
        self.hidden = transcript.moves
        self._undone = 0
        # Only the positions at the cursor and just before it keep their legal moves. Each is paired
        # with the stored state of which it is a copy.
        self._listed: tuple[State, State] | None = None
        self._listed_before: tuple[State, MoveList] | None = None
        self._first = transcript.game.start()
        self.plies: list[Ply] = []
        self.loss = ""
        self.replay(transcript.game)
        if self._start == str(transcript.game.start()):
            self._start = None  # the usual start follows changes to the file's setup

    @property
    def game(self) -> Game:
        return self._first.game

    @property
    def length(self) -> int:
        """How many moves there are, the hidden ones too."""
        return len(self.plies) + len(self.hidden)

    @property
    def cursor(self) -> int:
        """How many of the moves are on the board."""
        return min(self.length - self._undone, len(self.plies))

    @property
    def state(self) -> State:
        stored = self._get_state(self.cursor)
        if self._listed is None or self._listed[0] is not stored:
            self._listed = stored, copy(stored)
        return self._listed[1]

    def _get_state(self, cursor: int) -> State:
        return self.plies[cursor - 1].after if cursor else self._first

    def state_after(self, moves: int) -> State:
        return copy(self._get_state(max(0, min(moves, len(self.plies)))))

    @property
    def moves(self) -> list[str]:
        return [ply.label for ply in self.plies]

    @property
    def has_moves(self) -> bool:
        """Has a player done anything? The throw with which a game begins comes by itself."""
        return not all(ply.is_throw for ply in self.plies) or not all(map(_is_throw, self.hidden))

    @property
    def last_choice(self) -> int | None:
        """The place of the latest ply before the cursor that is no throw."""
        return next((place for place in reversed(range(self.cursor)) if not self.plies[place].is_throw), None)

    @property
    def last_move(self) -> Move | None:
        if (place := self.last_choice) is None:
            return None
        before = self._get_state(place)
        if self._listed_before is None or self._listed_before[0] is not before:
            self._listed_before = before, MoveList(compiled(self.game), packed_of(before))
        return move_at(self._listed_before[1], self.plies[place].place)

    @property
    def last_way(self) -> EngineMove | None:
        """The last move, by the route that was entered."""
        place = self.last_choice
        move = self.last_move
        return None if place is None or move is None else self.plies[place].way or engine_move_of(move)

    @property
    def at_end(self) -> bool:
        """Is there nothing to redo?"""
        return self.cursor == len(self.plies)

    @property
    def is_cut(self) -> bool:
        """Have changed rules refused some of the moves, or the start?"""
        return bool(self.loss)

    @property
    def is_untouched(self) -> bool:
        """Is there nothing in it to lose?"""
        written = self._written
        has_notes = written.note or written.resigned or written.comments not in (USUAL_COMMENTS, Comments())
        return self._start is None and not self.has_moves and not has_notes

    @property
    def players(self) -> Mapping[str, str]:
        return self._written.players

    @property
    def note(self) -> str:
        return self._written.note

    @property
    def resigned(self) -> str | None:
        """Who has resigned in the position at the cursor."""
        name = self._written.resigned
        holds = name in self.game.players and self.at_end and not self.is_cut and not self.state.outcome
        return name if holds else None

    @property
    def ending(self) -> str | None:
        """How the game has ended at the cursor, as a sentence."""
        return describe_ending(self.state, self.resigned)

    @property
    def has_other_result(self) -> bool:
        """Do changed rules accept every move, and give another result than the record has?"""
        return not self._fits_rules and not self.is_cut

    @property
    def was_finished(self) -> bool:
        """Is this a finished game, to which only a change of rules has given another result?"""
        return not self._fits_rules and self._written.result != "ongoing"

    def transcribe(self) -> Transcript:
        """The whole game, wherever the cursor is. A line that is cut gives the game as it was before."""
        if not self._fits_rules:
            return self._written
        texts = tuple(ply.text for ply in self.plies)
        last = self.state if self.at_end else self.state_after(len(self.plies))
        return self._written.update(self._first, texts, last, self._written.resigned).keep_reason(self.original)

    def seat(self, players: Mapping[str, str]) -> None:
        """Note who plays some of the sides."""
        self._written = replace(self._written, players={**self.players, **players})

    def annotate(self, edited: Transcript) -> None:
        """Take the note and the comments of a version of this game that someone has edited."""
        pairs = zip(edited.moves, self.transcribe().moves, strict=False)
        shared = next((index for index, (theirs, ours) in enumerate(pairs) if theirs != ours), self.length)
        self._written = replace(self._written, note=edited.note, comments=edited.comments.truncate("moves", shared))

    def follows(self, move: Move) -> bool:
        """Is this the move that comes next in the line?"""
        return not self.at_end and self.plies[self.cursor].place == index_of(move)

    def describe_rest(self) -> str:
        """What a new move at the cursor would replace, such as "the 3 later moves", or else ''."""
        later = self.length - self.cursor
        parts = []
        if not self._start_fits:
            parts.append(_("the position that was set up"))
        throws = sum(ply.is_throw for ply in self.plies[self.cursor :])
        if later > throws:
            parts.append(_.ngettext("the later move", "the {count} later moves", later - throws))
        if throws:
            parts.append(_.ngettext("the later throw", "the {count} later throws", throws))
        if self._written.comments.truncate("moves", self.cursor) != self._written.comments:
            parts.append(_("the comments there"))
        if self._written.resigned:
            parts.append(_("the resignation"))
        return join_list(parts)

    def play(self, move: Move, text: str | None = None) -> None:
        """Make a move by the route of `text`. Unless it `follows`, it replaces all after the cursor."""
        move = self.state.move(move)
        if self.follows(move):
            self.go_to(self.cursor + 1)
            return
        after = self.state.play(move)
        after.legal_moves()  # a position that is too complex is refused before it joins the line
        ply = make_ply(self.state, move, text or str(move), after)
        keeps_route = ply.label != str(move) and _reads_as(self.state, ply.label, move)
        self.play_on()
        self.plies.append(ply._replace(text=ply.label if keeps_route else str(move)))
        self._listed = ply.after, after

    def play_on(self) -> None:
        """Make the game go on from the cursor: drop the later moves, their comments and a resignation."""
        cursor = self.cursor
        if self._fits_rules and cursor == self.length and not self._written.resigned:
            return
        self._written = replace(self._written, resigned=None, comments=self._written.comments.truncate("moves", cursor))
        if not self._start_fits:
            self._start = None
            self._start_fits = True
        del self.plies[cursor:]
        self.hidden = ()
        self._undone = 0
        self._fits_rules = True
        self.loss = ""

    def resign(self) -> None:
        """The player to move gives up, at the cursor."""
        self.play_on()
        self._written = replace(self._written, resigned=self.state.turn)

    def go_to(self, cursor: int) -> None:
        """If the position there is too complex, there is a LimitError and nothing changes."""
        cursor = max(0, min(cursor, len(self.plies)))
        if cursor and isinstance(self.plies[cursor - 1].index_in_list, PendingIndex):
            self.state_after(cursor - 1).legal_moves()
            self.state_after(cursor).legal_moves()
        self._undone = 0 if cursor == len(self.plies) else self.length - cursor

    def replay(self, game: Game) -> None:
        """Make the same moves under other rules, as far as they are legal.

        If the very start is too complex, there is a LimitError and nothing changes.
        """
        written = self.transcribe()
        texts = (*(ply.text for ply in self.plies), *self.hidden)
        loss = ""
        try:
            first = game.start() if self._start is None else read_state(game, self._start)
        except PositionError as error:
            first = game.start()
            cause = getattr(error.args[0], "message", str(error))
            loss = f"The position that was set up no longer fits ({cause}), so this is the usual start."
            loss = with_english(loss, _("The position that was set up no longer fits, so this is the usual start."))
        first.legal_moves()
        self._start_fits = not loss

        plies: list[Ply] = []
        if not loss:
            plies, loss = replay_texts(first, texts, len(texts) - self._undone, written.plays_on)
            if loss:
                stop = texts[len(plies)]
                plainer = _("The game stops before {move}, which cannot be played under these rules.", move=stop)
                loss = with_english(loss, plainer)
        last = plies[-1].after if plies else first

        renamed = _rename_players(written, game)
        self._fits_rules = not loss and _has_result(renamed, copy(last))
        self._written = renamed if self._fits_rules else written
        self._first = copy(first)
        self.plies = plies
        self.hidden = texts[len(plies) :]
        self.loss = loss


def _is_throw(text: str) -> bool:
    return text.startswith(f"{ROLL}:")


def _reads_as(state: State, text: str, move: Move) -> bool:
    try:
        return state.move(text) == move
    except MoveError:
        return False


def _rename_players(written: Transcript, game: Game) -> Transcript:
    """A side keeps its player, its win and its resignation when the rules give it a new name."""
    if set(written.game.players) == set(game.players) or len(written.game.players) != len(game.players):
        return written
    names = dict(zip(written.game.players, game.players, strict=True))
    return replace(
        written,
        game=game,
        players={names.get(name, name): who for name, who in written.players.items()},
        result=names.get(written.result, written.result),
        resigned=written.resigned and names.get(written.resigned, written.resigned),
    )


def _has_result(written: Transcript, last: State) -> bool:
    """Can the game be written under these rules, and still be read if the rule file is changed back?"""
    if written.resigned:
        may_resign = written.resigned in last.game.players and written.resigned not in last.out
        has_same_players = len(written.game.players) == len(last.game.players)
        return may_resign and has_same_players and last.outcome is None
    return written.is_written_under(last.game) or find_result(last, None) == written.result
