"""The commands that the page sends, as JSON, and what each does to the workbench."""

from __future__ import annotations

import base64
from functools import partial

from rulelang import limits
from rulelang.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    MoveError,
    RecordError,
    RulelangError,
    UnreadableMoveError,
    UsageError,
)
from rulelang.game.inner import position_of, rules_of
from rulelang.game.move_builder import BuilderStep, read_move, spell_way
from rulelang.game.state import State
from rulelang.model.move import Sign
from rulelang.model.phrases import _, join, with_english
from rulelang.model.players import Player
from rulelang.model.sites import Kind
from rulelang.text import decode, explain_read_faults, quote
from rulelang.web import position_editor
from rulelang.web.checks.commands import command_checks
from rulelang.web.editing import edit_rules
from rulelang.web.game_files import Upload
from rulelang.web.messages import Confirmation, RejectedMove, describe_failure, label_move
from rulelang.web.position_editor import find_reserve
from rulelang.web.workbench import Workbench

_UNFINISHED = _("The move is not finished. Undo takes back its first part.")


def execute(workbench: Workbench, command: object) -> None:
    """Carry out a command. If it cannot be, `complaint` says why and nothing else changes.

    A command with `"ask": true` discards nothing until `confirm` follows it. One without has said
    yes already.
    """
    waiting = workbench.take_confirmation()
    workbench.clear_messages()
    asks = isinstance(command, dict) and command.get("ask") is True
    try:
        if not (edit_rules(workbench, command) or command_checks(workbench, command)):
            _dispatch(workbench, command, waiting)
        if not asks and (confirmation := workbench.take_confirmation()):
            confirmation.action()
    except RulelangError as error:
        workbench.failure = describe_failure(error)
    if workbench.file.may_load:
        workbench.reload()


def _dispatch(workbench: Workbench, command: object, waiting: Confirmation | None) -> None:
    state = workbench.undo_stack.state
    match command:
        case {"do": "confirm", "question": str(question)}:
            if waiting is None or waiting.question != question:
                raise UsageError(_("The game has changed since the question was asked, so nothing was done."))
            waiting.action()
        case {"do": "decline"}:
            pass
        case {"do": "undo" | "redo" as word}:
            workbench.undo_or_redo(-1 if word == "undo" else 1)
        case {"do": "go", "to": int(cursor)}:
            workbench.undo_stack.go_to(cursor)
            workbench.reset_input()
        case {"do": "new"}:
            workbench.start_new_game()
        case {"do": "open", "record": str(text), **others}:
            _open_file(workbench, str(others.get("name", "<record>")), text)
        case {"do": "open", "name": str(name), "base64": str(data)}:
            with explain_read_faults(name, RecordError):
                content = base64.b64decode(data)
            _open_file(workbench, name, content)
        case {"do": "open", "number": int(number)} if workbench.upload:
            workbench.open_published(workbench.upload, number)
        case {"do": "downloaded", "record": str(text)}:
            workbench.note_download(text)
        case {"do": "option", "name": str(name), "value": str(value)}:
            workbench.choose_option(name, value)
        case {"do": "seat", "player": place, "who": str(who)} if place in range(len(workbench.seats)):
            workbench.change_seat(int(place), who)
        case {"do": "pause"}:
            workbench.is_stopped = True
        case {"do": "resume"}:
            workbench.resume()
        case {"do": "throw"}:
            workbench.throw()
        case {"do": "hint"}:
            workbench.ask_for_hint()
        case {"do": "values", "on": bool(is_on)}:
            workbench.appraiser.show(values=is_on)
        case {"do": "review", "on": bool(is_on)}:
            workbench.appraiser.show(review=is_on)
        case {"do": "search", "who": str(who)}:
            workbench.appraiser.choose_search(who)
        case {"do": "appraise", "on": True}:
            workbench.appraiser.go_on()
        case {"do": "appraise", "on": False}:
            workbench.appraiser.is_stopped = True
        case {"do": "edit", "change": change}:
            workbench.edit(position_editor.apply_change(workbench.edited_state or state, change))
        case {"do": "edit"}:
            workbench.edit(state)
        case {"do": "apply", "text": str(text)}:
            workbench.play_from(text)
        case {"do": "release"}:
            workbench.selection.release()
        case {"do": "cancel"}:
            workbench.reset_input()
        case {"do": "move", "text": str(text)} if state.outcome:
            _try_move(workbench, text)  # it is refused, by the rule that ended the game
        case {"do": "move", "text": str(text)} if workbench.awaits_throw:
            _try_move(workbench, text)  # a person may say what the dice show
        case _:
            _enter_move(workbench, command)


def _open_file(workbench: Workbench, name: str, content: str | bytes) -> None:
    upload = Upload(name, content if isinstance(content, bytes) else content.encode(errors="replace"))
    if upload.is_published:
        workbench.open_published(upload, 1)
        return
    with explain_read_faults(name, RecordError):
        if len(content) > limits.YAML_FILE_BYTES:
            raise ValueError(f"it is larger than the limit of {limits.YAML_FILE_BYTES:,} bytes")
        text = decode(content) if isinstance(content, bytes) else content
    workbench.open_record(name, text)


# ---- Entering a move


def _enter_move(workbench: Workbench, command: object) -> None:
    """Carry out one of the commands that only a person who is to move may give."""
    rules = rules_of(workbench.file.game)
    sites = rules.board.numbers
    match command:
        case {"do": "touch", "site": str(name)} if name in sites:
            action = partial(_touch, workbench, name)
        case {"do": "drop", "from": str(start), "site": str(name)} if name in sites:
            action = partial(_drop, workbench, start, name)
        case {"do": "reserve", "player": player, "kind": kind} if piece := find_reserve(rules, player, kind):
            action = partial(_touch_reserve, workbench, *piece)
        case {
            "do": "step",
            "type": "kind" | "name" | "choice" | "end" | "direction" | "number" | "rest" as sort,
            "value": int(value),
        }:
            action = partial(workbench.selection.take, BuilderStep(sort, value))
        case {"do": "move", "text": str(text)}:
            action = partial(_try_move, workbench, text)
        case _:
            raise UsageError("the workbench has no such command")
    if not workbench.awaits_person:
        workbench.notice = _explain_wait(workbench)
        return
    action()
    builder = workbench.selection.builder
    if builder.move:
        workbench.play(builder.move, spell_way(builder.move, builder.script))


def _explain_wait(workbench: Workbench) -> str:
    if workbench.edited_state:
        return _("A position is being set up.")
    if workbench.undo_stack.ending:
        return _("The game is over.")
    if workbench.awaits_throw:
        return _("The dice must be thrown first.")
    player = workbench.words.name(workbench.undo_stack.state.turn)
    if workbench.is_paused:
        return _("The computer plays {player}, and it is paused.", player=player)
    return _("The computer plays {player}, and it is thinking.", player=player)


def _touch_reserve(workbench: Workbench, player: Player, kind: Kind) -> None:
    """A piece of one's own reserve is picked up even if it has no move, so that the attempt can be explained."""
    selection = workbench.selection
    rules = selection.rules
    position = position_of(workbench.undo_stack.state)
    owner = workbench.words.name(rules.players[player])
    if (player, kind) in selection.drops:
        selection.touch_reserve(player, kind)
    elif not position.counter(rules.reserves[kind], player):
        name = workbench.words.name(rules.kinds[kind].name)
        workbench.notice = _("{player} has no {kind} in reserve.", player=owner, kind=name)
    elif player != position.turn:
        workbench.notice = _("That piece is in the reserve of {player}, who is not to move.", player=owner)
    elif selection.has_acted:
        workbench.notice = _UNFINISHED
    else:
        selection.touch_reserve(player, kind)


def _touch(workbench: Workbench, name: str, *, dropped: bool = False) -> None:
    selection = workbench.selection
    state = workbench.undo_stack.state
    site = selection.rules.board.numbers[name]
    attempt = selection.touch(site, dropped=dropped)
    if attempt is None:
        return
    if selection.in_hand and _may_be_legal(state, attempt):  # a text does not say where its piece comes from
        workbench.notice = _("A piece from that reserve cannot go to {site}.", site=name)
        return
    if not selection.has_acted:
        if attempt:
            _try_move(workbench, attempt)
        return
    workbench.notice = _UNFINISHED
    if attempt and not _may_be_legal(state, attempt):
        if site == selection.held:
            heading = _("The move cannot stop at {site}", site=name)
        else:
            heading = _("The move cannot go on at {site}", site=name)
        workbench.rejected_move = RejectedMove(attempt, heading, state.why(attempt))
        workbench.notice = ""


def _drop(workbench: Workbench, start: str, name: str) -> None:
    selection = workbench.selection
    state = workbench.undo_stack.state
    site = selection.rules.board.numbers.get(start)
    if selection.has_acted and site is not None and selection.offers.get(BuilderStep("site", site)) is Sign.START:
        selection.take(BuilderStep("site", site))  # a further piece of the move
    if site == selection.held and not selection.builder.move:
        _touch(workbench, name, dropped=True)
    elif start in state.pieces and not (selection.can_lift or selection.has_acted):
        _try_move(workbench, f"{start}-{name}")


def _try_move(workbench: Workbench, text: str) -> None:
    state = workbench.undo_stack.state
    try:
        workbench.play(*read_move(state, text))
    except IllegalMoveError:
        heading = _("{move} is not legal", move=label_move(text, workbench.words))
        workbench.rejected_move = RejectedMove(text, heading, state.why(text))
    except AmbiguousMoveError as error:
        advice = _("{text} could mean several moves. Write it in full, or make it on the board.", text=quote(text))
        workbench.failure = with_english(str(error), advice)
    except UnreadableMoveError as error:
        advice = _("{text} cannot be read as a move.", text=quote(text))
        if example := next(iter(state.legal_moves()), None):
            advice = join(" ", advice, _("A move is written like this: {move}", move=str(example)))
        workbench.failure = with_english(str(error), advice)


def _may_be_legal(state: State, text: str) -> bool:
    """Is the text some legal move, or the short form of several?"""
    try:
        state.move(text)
    except MoveError as error:
        return not isinstance(error, IllegalMoveError)
    return True
