"""What the page shows, as data for JSON. The page treats all strings but pictures as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from pygments.token import STANDARD_TYPES

from rulelang.adapters.pygments import RulesLexer
from rulelang.analysis.seats import HUMAN, is_computer
from rulelang.catalogues import Catalogue
from rulelang.errors import Diagnostic, Source
from rulelang.explain.translation import tell_reason
from rulelang.game.inner import engine_move_of, index_of, list_of, position_of, rules_of
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.model.players import Player
from rulelang.model.words import Wording
from rulelang.records.plies import Ply
from rulelang.records.published.writing import list_formats
from rulelang.view import arrows, legend, markup, route, svg
from rulelang.web import offers, position_editor, prompts
from rulelang.web.checks.commands import describe_check
from rulelang.web.editing import describe_files
from rulelang.web.editor_fields import JsonObject, describe_editor
from rulelang.web.messages import RejectedMove, label_move, tell
from rulelang.web.preview import preview
from rulelang.web.values_panel import describe_values
from rulelang.web.workbench import Workbench


def describe_workbench(workbench: Workbench) -> JsonObject:
    game = workbench.file.game
    rules = rules_of(game)
    stack = workbench.undo_stack
    selection = workbench.selection
    state = workbench.edited_state or stack.state
    ending = None if workbench.edited_state else stack.ending
    words = workbench.words
    return {
        "title": words.title,
        "about": words.about("game"),
        "files": describe_files(workbench),
        "check": describe_check(workbench),
        "asks_for_game": workbench.asks_for_game,
        "edition": workbench.file.edition,
        "picture": _draw_board(workbench),
        "arrows": rules.derive(arrows.follow_lines),
        "has_board": not legend.has_idle_board(rules),
        "position": str(state),
        "status": prompts.write_status(workbench),
        "prompt": prompts.write_prompt(workbench),
        "busy": workbench.request is not None,
        "paused": workbench.is_paused,
        "playing": workbench.awaits_person,
        "control": _describe_control(workbench),
        "confirm": workbench.confirmation and workbench.confirmation.question,
        "turn": None if ending else game.players.index(state.turn),
        "players": [_describe_player(workbench, state, player) for player in rules.seats],
        "dice": dict(state.dice),
        "held": rules.board.names.get(selection.held),
        "ahead": [*(rules.board.names[site] for site in selection.ahead), *selection.builder.picks],
        "lifts": selection.can_lift and workbench.awaits_person,
        "acted": selection.has_acted,
        **offers.describe_offers(selection, words, is_open=workbench.awaits_person),
        "moves": [_describe_ply(ply, words, is_numbered=bool(rules.dice)) for ply in stack.plies],
        "hidden": stack.hidden,
        "cursor": stack.cursor,
        "can_undo": selection.has_acted or stack.last_choice is not None,
        "note": stack.note,
        "upload": _describe_upload(workbench),
        "format": next(iter(list_formats(game)), None),
        "keeping": prompts.describe_saving(workbench),
        "hint": workbench.hint and _describe_hint(workbench.hint),
        "values": describe_values(workbench),
        "refusal": workbench.rejected_move and _describe_rejection(workbench.rejected_move, rules.sources, words),
        "notice": _write_notice(workbench),
        "complaint": tell(workbench.complaint, words),
        "is_done": not workbench.failure,
        "fault": workbench.file.fault and ("" if workbench.file.diagnostics else str(workbench.file.fault)),
        "diagnostics": [_describe_diagnostic(diagnostic) for diagnostic in workbench.file.diagnostics],
        "options": [_describe_option(name, values, game.options[name], words) for name, values in game.choices.items()],
        "editor": workbench.edited_state and describe_editor(workbench.edited_state, words),
    }


def _describe_upload(workbench: Workbench) -> JsonObject | None:
    """The file whose games the page offers. It asks for their labels when the serial changes."""
    upload = workbench.upload
    if upload is None or len(upload.labels) < 2:
        return None
    return {"name": upload.name, "serial": upload.serial, "number": workbench.upload_number}


def _write_notice(workbench: Workbench) -> str:
    warning = position_editor.warn_of_claims(workbench.edited_state) if workbench.edited_state else ""
    return " ".join(tell(text, workbench.words) for text in (workbench.notice, warning) if text)


def _draw_board(workbench: Workbench) -> str:
    rules = rules_of(workbench.file.game)
    stack = workbench.undo_stack
    words = workbench.words
    if workbench.edited_state:
        return svg.draw(rules, position_of(workbench.edited_state), words=words)
    if workbench.selection.has_acted:
        part, legs = preview(workbench.selection.builder)
        return svg.draw(rules, part.position, last=part, legs=legs, words=words)
    if stack.last_move and stack.last_way:
        return offers.draw_after(stack.last_move, stack.last_way, words, position_of(stack.state))
    return svg.draw(rules, position_of(stack.state), words=words)


def _describe_control(workbench: Workbench) -> JsonObject | None:
    """The button that stops the game, or lets it go on."""
    _: Catalogue = workbench.words.catalogue
    if workbench.awaits_throw:
        return {"do": "throw", "label": _("Throw")}
    if workbench.is_paused:
        return {"do": "resume", "label": _("Resume")}
    if workbench.undo_stack.resigned and not workbench.edited_state:
        return {"do": "resume", "label": _("Play on")}
    if workbench.request and HUMAN not in workbench.seats:
        return {"do": "pause", "label": _("Pause")}
    return None


def _describe_ply(ply: Ply, words: Wording, *, is_numbered: bool) -> JsonObject:
    """Without dice, a move's number is its place in the list."""
    described: JsonObject = {"text": label_move(ply.label, words), "by": words.name(ply.player)}
    return described | {"number": ply.number, "is_throw": ply.is_throw} if is_numbered else described


def _describe_player(workbench: Workbench, state: State, player: Player) -> JsonObject:
    rules = rules_of(workbench.file.game)
    person = workbench.undo_stack.players.get(rules.players[player], HUMAN)
    is_named = person.casefold() != HUMAN and not is_computer(person)
    return {
        "name": rules.players[player],
        "label": workbench.words.name(rules.players[player]),
        "who": workbench.seats[player],
        "person": person if is_named else None,
        "picture": svg.draw_player(rules, player, workbench.words),
        "out": rules.players[player] in state.out,
    }


def _describe_hint(move: Move) -> JsonObject:
    rules = list_of(move).rules
    way = engine_move_of(move)
    if route.is_drawn_by_parts(rules, way):
        curves = route.trace_parts(rules, way.script, list_of(move).position)
    else:
        curves = route.trace_curves(rules, list_of(move).legs_to_draw(index_of(move)))
    stops = route.list_stops(way.script)
    return {
        "text": str(move),
        "path": markup.path_data(*chain(*curves)),
        "sites": [rules.board.names[site] for site in chain(*stops)],
    }


def _describe_rejection(rejected: RejectedMove, sources: tuple[Source, ...], words: Wording) -> JsonObject:
    lines = {source.name: source.text.split("\n") for source in sources}
    # Two reasons may have one stand-in.
    told = dict.fromkeys((tell_reason(why, words), why.file, why.line) for why in rejected.explanation.reasons)
    reasons = [
        {"message": message, "file": file, "line": line, "quote": lines[file][line - 1].strip()}
        for message, file, line in told
    ]
    return {"move": rejected.move, "heading": tell(rejected.heading, words), "reasons": reasons}


def _describe_diagnostic(diagnostic: Diagnostic) -> JsonObject:
    return {
        "file": diagnostic.file,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "help": diagnostic.help,
    }


def _describe_option(name: str, values: Sequence[str | int], value: str | int, words: Wording) -> JsonObject:
    option: JsonObject = {"name": name, "label": words.name(name), "about": words.about("name", name), "value": value}
    if isinstance(values, range):
        return option | {"least": values[0], "most": values[-1]}
    return option | {"values": values, "labels": [words.name(str(word)) for word in values]}


def describe_rule_files(workbench: Workbench) -> list[JsonObject]:
    return [
        {"file": source.name, "name": Path(source.name).name, "lines": _highlight(source)}
        for source in workbench.file.sources
    ]


def _highlight(source: Source) -> list[list[tuple[str, str]]]:
    """Each line as pairs of a style's class and a text."""
    lines: list[list[tuple[str, str]]] = [[]]
    for _, token, text in RulesLexer().get_tokens_unprocessed(source.text):
        for part in re.findall(r"\n|.+", text):
            if part == "\n":
                lines.append([])
            else:
                lines[-1].append((STANDARD_TYPES[token], part))
    return lines if lines[-1] else lines[:-1]
