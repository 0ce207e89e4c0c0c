"""The sentences above the board. They are written afresh for each view, so none is out of date."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from rulelang.analysis.seats import HUMAN
from rulelang.catalogues import Catalogue
from rulelang.game.inner import describe_outcome
from rulelang.game.move_builder import END, BuilderStep
from rulelang.game.state import State
from rulelang.model.move import EngineMove, Sign, read_token
from rulelang.model.phrases import translate
from rulelang.model.sites import NONE
from rulelang.model.words import Wording
from rulelang.notation.chosen import Pick
from rulelang.notation.parts import LANDINGS
from rulelang.records.plies import Ply
from rulelang.records.transcript import describe_resignation
from rulelang.records.undo_stack import UndoStack
from rulelang.web.messages import label_move
from rulelang.web.pointer_builder import REST
from rulelang.web.selection import Selection
from rulelang.web.workbench import Workbench

_PASS = BuilderStep("name", 0)


def write_prompt(workbench: Workbench) -> str:
    """What has just happened that the board does not show, and what happens next."""
    stack = workbench.undo_stack
    if not workbench.is_playing:
        return ""
    selection = workbench.selection
    words = workbench.words
    _: Catalogue = words.catalogue
    last_move = " ".join(filter(None, _list_news(stack, words)))
    if workbench.awaits_throw and stack.at_end:
        sentences = [last_move, _("The dice are yet to be thrown.")]
    elif workbench.awaits_throw:
        sentences = [last_move, _("Throw shows the recorded dice.")]
    elif workbench.is_paused:
        sentences = [last_move, _describe_pause(stack, _)]
    elif not workbench.awaits_person:
        sentences = [last_move, _("Thinking…")]
    elif selection.held != NONE or selection.in_hand or selection.has_acted:
        sentences = [_describe_next_click(selection, words)]
    else:
        sentences = [last_move, _describe_next_click(selection, words), _describe_review(workbench, _)]
    if workbench.request and workbench.request.is_hint:
        sentences.append(_("Looking for a hint…"))
    return " ".join(filter(None, sentences))


def write_status(workbench: Workbench) -> str:
    """Who is to move, or how the game has ended."""
    stack = workbench.undo_stack
    words = workbench.words
    _: Catalogue = words.catalogue
    if workbench.edited_state:
        return _("Setting up a position")
    if stack.resigned:
        return translate(describe_resignation(stack.state, stack.resigned), words)
    outcome = stack.state.outcome
    return describe_outcome(outcome, words) if outcome else _("{player} to move", player=words.name(stack.state.turn))


def describe_saving(workbench: Workbench) -> str:
    """Where the game is saved, and how its record differs from what is shown."""
    _: Catalogue = workbench.words.catalogue
    sentences = [_describe_file(workbench, _)]
    if workbench.undo_stack.has_other_result:
        sentences.append(_("The record keeps the result that the game had under the earlier rules."))
    return " ".join(filter(None, sentences))


def _describe_file(workbench: Workbench, _: Catalogue) -> str:
    if file := workbench.file_of_game:
        return _("Kept in {file}.", file=file)
    if workbench.is_safe:
        return ""
    if workbench.autosave and workbench.autosave.line is not workbench.undo_stack:
        return _("This game is not saved. {file} keeps the earlier one.", file=workbench.autosave.path)
    return _("This game is not saved.")


def _list_news(stack: UndoStack, words: Wording) -> Iterator[str]:
    """The last move, who has gone out since it began, and the dice that are now thrown."""
    _: Catalogue = words.catalogue
    state = stack.state
    player = words.name(state.turn)
    place = stack.last_choice
    before = stack.state_after(place or 0)
    if place is not None and stack.last_way:
        yield _describe_move(stack.plies[place], stack.last_way, before, words)
        if stack.plies[place].player == state.turn and _is_extra_move_news(stack.last_way, state):
            yield _("Another move for {player}.", player=player)
    yield from (_("{player} is out.", player=words.name(name)) for name in state.out if name not in before.out)
    if state.dice:
        yield _("{player} has thrown {numbers}.", player=player, numbers=_list_numbers(state, _))


def _describe_move(ply: Ply, way: EngineMove, before: State, words: Wording) -> str:
    """The board shows a move that has sites, but not the dice with which it was made."""
    _: Catalogue = words.catalogue
    sign, _site, name = read_token(way.script[0])
    has_passed = sign is Sign.NAME and not name and "/" not in ply.label
    player = words.name(ply.player)
    numbers = _list_numbers(before, _)
    move = label_move(ply.label, words)
    if numbers and has_passed:
        return _("{player} threw {numbers} and passed.", player=player, numbers=numbers)
    if numbers:
        return _("{player} threw {numbers} and played {move}.", player=player, numbers=numbers, move=move)
    if has_passed:
        return _("{player} passed.", player=player)
    return _("{player} played {move}.", player=player, move=move) if sign is Sign.NAME else ""


def _is_extra_move_news(way: EngineMove, state: State) -> bool:
    return len(state.game.players) > 1 and read_token(way.script[0])[0] is not Sign.NAME


def _list_numbers(state: State, _: Catalogue) -> str:
    return _.join_all(map(str, state.dice.values()))


def _describe_pause(stack: UndoStack, _: Catalogue) -> str:
    if not stack.at_end:
        return _("The computer is paused at an earlier move. Redo, or Resume.")
    if stack.is_cut:
        return _("The computer is paused, to keep the hidden moves.")
    return _("The computer is paused. Resume lets it move.")


def _describe_review(workbench: Workbench, _: Catalogue) -> str:
    if workbench.undo_stack.at_end:
        return ""
    if set(workbench.seats) == {HUMAN}:
        return _("Redo shows the later moves.")
    return _("The computer is paused until you move or Redo.")


def _describe_next_click(selection: Selection, words: Wording) -> str:
    _: Catalogue = words.catalogue
    builder = selection.builder
    if selection.ahead:
        names = [selection.rules.board.names[site] for site in selection.ahead]
        sites = reduce(lambda first, last: _.join_all([first, last]), names)
        return _("Several chains land on {sites}. Choose another landing that tells them apart.", sites=sites)
    if selection.in_hand and not builder.offers:
        return _("That piece cannot be placed. Try a site to see why, or click the piece to put it back.")
    if selection.held != NONE and not builder.steps:
        if BuilderStep("site", selection.held) in builder.offers:
            return _("Click that piece again to make its move.")
        return _("That piece has no move. Try one to see why, or click it to put it down.")
    if not builder.offers:
        return _("There are too many moves to show. Type one.")
    if list(builder.offers) == [_PASS]:
        return _("There is no move but to pass.")
    choices = _list_choices(selection, words)
    text = reduce(lambda first, last: _("{first}, or {last}", first=first, last=last), choices)
    return f"{text[0].upper()}{text[1:]}."


def _list_choices(selection: Selection, words: Wording) -> list[str]:
    _: Catalogue = words.catalogue
    builder = selection.builder
    signs = set(builder.offers.values())
    types = {step.type for step in builder.offers}
    moves = selection.rules.moves
    names = [words.name(moves[step.value - 1].name) for step in builder.offers if step.type == "name" and step.value]
    either_name = reduce(lambda first, last: _.join_any([first, last]), names) if names else ""
    picks = {_ask_for_pick(pick, words): True for pick in builder.asked.values()}
    can_drop = bool(builder.list_drops()) and not selection.in_hand
    first_piece = _("choose where to sow from") if selection.only_sows else _("choose a piece")
    landing = _("choose the next landing") if _has_landed(selection) else _("choose where it goes")
    choices = {
        _("choose the next piece of this move") if builder.steps else first_piece: Sign.START in signs,
        landing: bool(signs & set(LANDINGS)),
        _("pick one from the reserve") if Sign.START in signs else _("pick a piece from the reserve"): can_drop,
        _ask_for_site(selection, words): Sign.PLACE in signs,
        **picks,
        _("choose a piece with a red ring to capture"): Sign.TAKE in signs,
        _("choose the kind of piece"): "kind" in types,
        _("choose which move you mean"): "choice" in types,
        _("play {move}", move=either_name): bool(names),
        _("pass"): _PASS in builder.offers,
        _("end the move"): END in builder.offers,
        _("finish the move"): REST in builder.offers,
    }
    return [choice for choice, applies in choices.items() if applies]


def _has_landed(selection: Selection) -> bool:
    return any(read_token(token)[0] in LANDINGS for token in selection.builder.script[-1:])


def _ask_for_pick(pick: Pick, words: Wording) -> str:
    _: Catalogue = words.catalogue
    name = words.name(pick.name)
    if pick.sort == "site":
        return _("choose a site for “{name}”", name=name)
    if pick.sort == "direction":
        return _("choose a direction for “{name}”", name=name)
    return _("choose a number for “{name}”", name=name)


def _ask_for_site(selection: Selection, words: Wording) -> str:
    _: Catalogue = words.catalogue
    kinds = {kind for sign, _site, kind in map(read_token, selection.builder.next_tokens) if sign is Sign.PLACE}
    if len(kinds) != 1:
        return _("choose a site for the new piece")
    return _("choose a site for the new {kind}", kind=words.name(selection.rules.kinds[min(kinds)].name))
