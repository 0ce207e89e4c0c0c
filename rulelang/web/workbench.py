"""The workbench's state and how it changes. It knows nothing of JSON, HTTP or threads."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import NamedTuple

from rulelang.analysis.seats import HUMAN, check_seat
from rulelang.errors import LimitError, RulelangError, RulesError
from rulelang.game.game import Game
from rulelang.game.inner import moves_of, position_of, read_state, rules_of
from rulelang.game.moves import Move, move_at
from rulelang.game.state import State
from rulelang.model.phrases import _, join
from rulelang.model.words import Wording
from rulelang.records import storage
from rulelang.records.autosave import Autosave
from rulelang.records.published.conversion import make_record
from rulelang.records.record import Record
from rulelang.records.thrower import Thrower
from rulelang.records.transcript import Transcript
from rulelang.records.undo_stack import UndoStack
from rulelang.web import position_editor
from rulelang.web.appraiser import Appraiser
from rulelang.web.checks.running import Check
from rulelang.web.game_files import Upload
from rulelang.web.messages import Confirmation, RejectedMove, describe_loss, tell
from rulelang.web.rulefile import RuleFile
from rulelang.web.seating import Seating
from rulelang.web.selection import Selection

_HINT_PLAYER = "mcts:1s"


class MoveRequest(NamedTuple):
    """What a computer player is wanted for: its own move, or a hint."""

    state: State
    who: str
    is_hint: bool
    serial: int  # tells two requests about the same position apart


class Workbench:
    """A game under rule files that may change. `seats` says who plays each side, and `seed` fixes the dice.

    A method that would discard moves does nothing but leave a `confirmation`.
    """

    def __init__(
        self,
        transcript: Transcript,
        seats: Mapping[str, str] | None = None,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        self.language = language
        self.file = RuleFile(transcript.game, transcript.options)
        self.undo_stack = UndoStack(transcript)
        self.undo_stack.seat(seats or {})
        self._seating = Seating(self.undo_stack)
        self._thrower = Thrower(seed)
        self.appraiser = Appraiser()
        self.check: Check | None = None
        self.asks_for_game = False  # was it started without one?
        self.upload: Upload | None = None  # the file of published games that was last opened
        self.upload_number: int | None = None  # which of them is in play
        self.autosave: Autosave | None = None
        self.confirmation: Confirmation | None = None
        self.is_stopped = False  # the computer waits for `resume`
        self._answered = 0  # how many requests have been answered
        self.clear_messages()
        self._go_on()
        self._users_copy = None if transcript.moves else self.undo_stack.transcribe()
        if self.file.drafts.unsaved:
            self.reload(is_news=False)
            self.notice = _("The editor has the unsaved text from last time.")

    def reset_input(self) -> None:
        """Forget all that belonged to the previous position."""
        self.selection = Selection(self.undo_stack.state)
        self.edited_state: State | None = None  # what the position editor shows, while it is open
        self.hint: Move | None = None
        self._wants_hint = False

    def edit(self, state: State) -> None:
        self.reset_input()
        self.edited_state = state

    @property
    def words(self) -> Wording:
        """What people are shown in place of the names in the rules, and the catalogue of their language."""
        words = rules_of(self.file.game).words
        return words.translate(self.language) if self.language else words.in_language()

    # ---- Messages

    def clear_messages(self) -> None:
        self.rejected_move: RejectedMove | None = None
        self.notice = ""
        self.failure = ""  # of the last command

    @property
    def complaint(self) -> str:
        """Why the last command failed, and what stays wrong with the game or its file."""
        return join("\n\n", self.failure, describe_loss(self.undo_stack), self.save_fault)

    def take_confirmation(self) -> Confirmation | None:
        waiting = self.confirmation
        self.confirmation = None
        return waiting

    def _ask_first(self, question: str, action: Callable[[], None]) -> None:
        """An empty question is not asked."""
        if question:
            self.confirmation = Confirmation(tell(question, self.words), action)
        else:
            action()

    # ---- Who plays

    @property
    def seats(self) -> list[str]:
        return self._seating.seats

    @property
    def _who_moves(self) -> str:
        return self.seats[position_of(self.undo_stack.state).turn]

    @property
    def is_playing(self) -> bool:
        return not (self.edited_state or self.undo_stack.ending)

    @property
    def awaits_throw(self) -> bool:
        """Is it a chance state? The game stays at one only where a throw would replace or change something."""
        return self.is_playing and self.undo_stack.state.is_chance

    @property
    def _awaits_choice(self) -> bool:
        return self.is_playing and not self.undo_stack.state.is_chance

    @property
    def awaits_person(self) -> bool:
        return self._awaits_choice and self._who_moves == HUMAN

    @property
    def is_paused(self) -> bool:
        """Is a computer to move, and waiting? It never plays over undone or hidden moves."""
        stack = self.undo_stack
        must_wait = self.is_stopped or not stack.at_end or stack.is_cut or stack.was_finished
        return self._awaits_choice and self._who_moves != HUMAN and must_wait

    @property
    def request(self) -> MoveRequest | None:
        state = self.undo_stack.state
        if self.awaits_person:
            return MoveRequest(state, _HINT_PLAYER, True, self._answered) if self._wants_hint else None
        if self._awaits_choice and not self.is_paused:
            return MoveRequest(state, self._who_moves, False, self._answered)
        return None

    def follow_appraiser(self) -> Appraiser:
        """The appraiser, once it has caught up with the game."""
        self.appraiser.follow(self.undo_stack, is_steady=not self.request or self.awaits_person)
        return self.appraiser

    def ask_for_hint(self) -> None:
        self._wants_hint = self.awaits_person
        self.hint = None

    def answer(self, request: MoveRequest, choice: int | str) -> None:
        """Take a computer player's choice, as the `index_of` a move, or why it has none."""
        if request != self.request:
            return
        self._wants_hint = False
        self._answered += 1
        try:
            if isinstance(choice, str):
                raise LimitError(choice)
            move = move_at(moves_of(self.undo_stack.state), choice)
            if request.is_hint:
                self.hint = move
            else:
                self.undo_stack.play(move)
                self._go_on()
                self.notice = ""
        except LimitError as error:
            self.notice = ""
            self.failure = _("The computer cannot choose a move: {error}", error=str(error))
            self.seats[position_of(request.state).turn] = HUMAN

    def change_seat(self, place: int, who: str) -> None:
        who = who.strip().lower()
        check_seat(who)
        if who != self.seats[place]:
            self._seating.change(self.undo_stack, place, who)
            self.is_stopped = False
            if not (self.awaits_person or self.edited_state):
                self.reset_input()

    # ---- Moves

    def play(self, move: Move, text: str) -> None:
        """Make a person's move. If it was undone, the computer's answer is redone too."""

        def make_move() -> None:
            self.undo_stack.play(move, text)
            self.is_stopped = False
            self._skip_to_person(1)
            self._go_on()

        self.selection.release()
        rest = "" if self.undo_stack.follows(move) else self.undo_stack.describe_rest()
        question = _("Playing {move} here discards {rest}. Go on?", move=str(move), rest=rest)
        self._ask_first(rest and question, make_move)

    def throw(self) -> None:
        """Throw at a chance state. A throw that was undone is made again."""

        def make_throw() -> None:
            self.undo_stack.play(self._thrower.throw(self.undo_stack))
            self._go_on()

        if self.awaits_throw:
            rest = self.undo_stack.describe_rest() if self.undo_stack.at_end else ""
            self._ask_first(rest and _("Throwing here discards {rest}. Go on?", rest=rest), make_throw)

    def _go_on(self) -> None:
        """Get ready for the next choice. The dice are thrown for it, unless that would replace or change anything."""
        stack = self.undo_stack
        try:
            while stack.state.is_chance and stack.at_end and not (stack.is_cut or stack.was_finished or stack.resigned):
                stack.play(self._thrower.throw(stack))
        except LimitError as error:
            self.failure = _("The dice cannot be thrown: {error}", error=str(error))
        self._seating.follow(stack)
        self.reset_input()

    def resume(self) -> None:
        """Let a paused computer move, or take back a resignation."""

        def play_on() -> None:
            self.undo_stack.play_on()
            self.is_stopped = False
            self._go_on()

        if self.is_paused or self.undo_stack.resigned:
            rest = self.undo_stack.describe_rest()
            self._ask_first(rest and _("Playing on from here discards {rest}. Go on?", rest=rest), play_on)

    def undo_or_redo(self, direction: int) -> None:
        """Go to where a person is to choose, after any throw. A move that is half entered is undone first."""
        if not (direction < 0 and self.selection.has_acted):
            self.undo_stack.go_to(self.undo_stack.cursor + direction)
            self._skip_to_person(direction)
        self.reset_input()

    def _skip_to_person(self, direction: int) -> None:
        stack = self.undo_stack
        while stack.cursor and not stack.at_end:
            if not (stack.plies[stack.cursor].is_throw or (HUMAN in self.seats and self._who_moves != HUMAN)):
                return
            stack.go_to(stack.cursor + direction)
        while not stack.at_end and stack.plies[stack.cursor].is_throw:  # the throw with which the game began
            stack.go_to(stack.cursor + 1)

    # ---- Saving

    @property
    def save_fault(self) -> str:
        fault = self.autosave.fault if self.autosave else ""
        return fault and _("The game is not saved: {error}", error=fault)

    @property
    def file_of_game(self) -> str | None:
        """The file in which this game is kept up to date."""
        autosave = self.autosave
        return autosave.path if autosave and autosave.line is self.undo_stack and not autosave.fault else None

    @property
    def is_safe(self) -> bool:
        """Could the game be put away without loss?"""
        stack = self.undo_stack
        return stack.is_untouched or bool(self.file_of_game) or stack.transcribe() == self._users_copy

    @property
    def has_unsaved_edits(self) -> bool:
        return self.edited_state not in (None, self.undo_stack.state)

    def keep_saved(self, *, often: bool = False) -> bool:
        """Bring the file up to date. Tell whether that has changed what the page shows."""
        before = self.save_fault, self.undo_stack.note
        if self.autosave:
            self.autosave.try_save(often=often and not self.save_fault)
        return before != (self.save_fault, self.undo_stack.note)

    def note_download(self, text: str) -> None:
        transcript = self.undo_stack.transcribe()
        if text == transcript.dump():
            self._users_copy = transcript

    # ---- Other games

    def start_new_game(self) -> None:
        stack = UndoStack(Record(self.file.load_current().start()).transcribe())
        self._replace_game(_("start a new one"), partial(self._begin, stack))

    def play_from(self, position: str) -> None:
        state = read_state(self.file.game, position)
        stack = UndoStack(Record(state).transcribe())

        def begin() -> None:
            self._begin(stack)
            self.notice = position_editor.warn_of_claims(state)

        self._replace_game(_("play from this position"), begin, keeps_position=True)

    def open_record(self, name: str, text: str) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            transcript = storage.reopen(storage.make_source(name, text), self.file.load_current())
        stack = UndoStack(transcript)

        def begin() -> None:
            self.file.adopt(transcript.game, transcript.options)
            self._begin(stack)
            self._users_copy = stack.transcribe()
            self.is_stopped = True
            self.notice = join(" ", _("The game was opened."), *(str(warning.message) for warning in caught))

        self._replace_game(_("open {file}", file=name), begin)

    def open_published(self, upload: Upload, number: int) -> None:
        """Show a game of the file, as far as it can be played. If it has other rules, those come into play."""
        published = upload.replay(number, self.file.load_current())
        if published.state is None:
            self.upload, self.upload_number = upload, None  # so that another of its games can be chosen
        transcript = make_record(published).transcribe()
        stack = UndoStack(transcript)

        def begin() -> None:
            news = [_("The game was opened.")]
            if rules_of(stack.game).sources != self.file.good_sources:
                self._take_up_rules(stack.game)
                news.append(_("The rules are now those of {title}.", title=self.words.title))
            if upload.is_cut:
                news.append(_("The file is so large that only its first games are listed."))
            self.file.adopt(stack.game)
            self._begin(stack)
            self.upload, self.upload_number = upload, number
            self._users_copy = stack.transcribe()
            self.is_stopped = True
            self.notice = join(" ", *news)
            if error := published.error:
                self.failure = join("\n", _("The game is shown as far as it can be read."), str(error))

        self._replace_game(_("open {file}", file=upload.name), begin)

    def _take_up_rules(self, game: Game) -> None:
        edition = self.file.edition
        self.file = RuleFile(game, {}, drafts=self.file.drafts)
        self.file.edition = edition + 1
        self.asks_for_game = False
        self.check = None

    def take_up(self, purpose: str, make_stack: Callable[[], UndoStack]) -> None:
        """Show a game that can be had again, and so needs no saving. `make_stack` may change the rule file too."""

        def begin() -> None:
            earlier = self.file
            self._begin(make_stack())
            self._users_copy = self.undo_stack.transcribe()
            self.is_stopped = self.undo_stack.has_moves
            if self.file is not earlier:
                self.asks_for_game = False
                self.check = None

        self._replace_game(purpose, begin)

    def _replace_game(self, purpose: str, action: Callable[[], None], *, keeps_position: bool = False) -> None:
        """Put the game away for another, after asking if that would lose it."""
        self.keep_saved()
        question = ""
        if not self.is_safe and (self.undo_stack.has_moves or self.undo_stack.note or not keeps_position):
            question = _("This game is not saved. Discard it and {purpose}?", purpose=purpose)
        elif self.has_unsaved_edits and not keeps_position:
            question = _("The position that is being set up is not saved. Discard it?")
        self._ask_first(question, action)

    def _begin(self, stack: UndoStack) -> None:
        """The file keeps one game: it takes the new one only if it has none yet."""
        self.keep_saved()
        if self.autosave and self.autosave.line.is_untouched:
            self.autosave.line = stack
        if stack.game != self.file.game:
            self.file.adopt(stack.game)
        self.undo_stack = stack
        self.upload = self.upload_number = None
        self._users_copy = None
        self.is_stopped = False
        self._thrower.begin_another_game()
        self._go_on()

    # ---- Other rules

    def reload(self, *, is_news: bool = True) -> bool:
        """Follow the rule files, and tell if they have changed. Broken ones spare the game."""
        before = copy(self.file)
        versions = self.file.drafts.versions
        if (losses := self.file.reload()) is not None:
            try:
                self._replay(_("The rules were reloaded.") if is_news else "", *losses)
            except LimitError as error:
                self.file.go_back_to(before)
                self.file.fail(RulesError(str(error)))
        if self.file.fault and self.file.edition != before.edition:
            self.refuse_rules(self.file.fault)
        return self.file.edition != before.edition or self.file.drafts.versions != versions

    def refuse_rules(self, fault: RulesError) -> None:
        """The listing shows the faulty text, so no message about the last one may stay."""
        self.file.fail(fault)
        self.clear_messages()

    def choose_option(self, name: str, value: str) -> None:
        before = copy(self.file)
        self.file.choose(name, value)
        try:
            self._replay()
        except LimitError:
            self.file = before
            raise

    def _replay(self, *news: str) -> None:
        was_over = self.undo_stack.transcribe().result != "ongoing"
        self.undo_stack.replay(self.file.game)
        if self.undo_stack.is_untouched and self.undo_stack.is_cut:  # the new rules refuse only the first throw
            self.undo_stack.play_on()
        self._seating.follow(self.undo_stack)
        self.is_stopped |= was_over  # the computer does not play on in a finished game unasked
        edited = self.edited_state
        self.clear_messages()
        if was_over:
            self.reset_input()
        else:
            self._go_on()
        self.confirmation = None
        self.notice = join(" ", *news)
        if edited:
            try:
                self.edited_state = position_editor.read_draft(self.file.game, str(edited))
            except RulelangError:
                self.failure = _("The position being edited no longer fits the rules. It was: {text}", text=str(edited))
