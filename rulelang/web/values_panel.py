"""The values of the moves and the review of the game, as data for the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulelang.analysis.values.shares import value_at_end
from rulelang.catalogues import Catalogue
from rulelang.game.inner import rules_of
from rulelang.model.words import Wording
from rulelang.records.undo_stack import UndoStack
from rulelang.text import quote
from rulelang.view import palette
from rulelang.web.appraisal import Appraisal, AppraisedMove
from rulelang.web.appraiser import Appraiser, Choice
from rulelang.web.editor_fields import JsonObject
from rulelang.web.messages import label_move, tell
from rulelang.web.review import Remark, format_share, write_review
from rulelang.web.workbench import Workbench

_FEW_VISITS = 5  # the mean of fewer simulations is not worth showing


def describe_values(workbench: Workbench) -> JsonObject | None:
    """None unless the values or the review have been asked for."""
    appraiser = workbench.follow_appraiser()
    if workbench.edited_state or not (appraiser.shows_values or appraiser.shows_review):
        return None
    return {
        "search": appraiser.search,
        "progress": _describe_progress(appraiser, workbench.words.catalogue),
        "stopped": appraiser.is_stopped,
        "failure": tell(appraiser.failure, workbench.words),
        "position": _describe_position(workbench) if appraiser.shows_values else None,
        "review": _describe_review(workbench) if appraiser.shows_review else None,
    }


def _describe_progress(appraiser: Appraiser, _: Catalogue) -> JsonObject | None:
    """`done` is None where it is not known how much there is to do."""
    request = appraiser.request
    if not request:
        return None
    if not request.search:
        solved = sum(choice.is_solved for choice in appraiser.choices) if appraiser.shows_review else 0
        text = _.ngettext("Solved {count} position…", "Solved {count} positions…", solved)
        return {"text": text if solved else _("Trying the solver…"), "done": None}
    if not appraiser.shows_review:
        return {"text": _("Searching…"), "done": None}
    done = sum(bool(choice.appraisal) for choice in appraiser.choices)
    total = len(appraiser.choices)
    text = _(
        "Searching {number} of {total}…", number=_.write_number(f"{done + 1:,}"), total=_.write_number(f"{total:,}")
    )
    return {"text": text, "done": done / total}


def _describe_basis(workbench: Workbench, moves: Sequence[AppraisedMove], estimates: str) -> str:
    """Where some values come from, and what the solver's leave out. `estimates` says how those are shown."""
    _: Catalogue = workbench.words.catalogue
    rules = rules_of(workbench.file.game)
    solved = [move for move in moves if move.is_solved]
    search = workbench.appraiser.search
    if len(solved) == len(moves):
        sentences = [_("Exact, by the solver.")]
    elif solved:
        sentences = [_("Exact by the solver where it settles them, and otherwise by a search ({who}).", who=search)]
    else:
        sentences = [_("By a search ({who}).", who=search)]
    if not all(move.is_exact for move in moves):
        sentences.append(estimates)
    if solved and len(rules.seats) > 2:
        sentences.append(_("The solver takes all the others to play against the one who moves."))
    if reasons := tuple(dict.fromkeys(workbench.words.reason(each) for move in solved for each in move.in_doubt)):
        proviso = _.ngettext(
            "Those with * hold, if the ending {endings} is left out.",
            "Those with * hold, if the endings {endings} are left out.",
            len(reasons),
            endings=_.join_all(map(quote, reasons)),
        )
        sentences.append(proviso)
    return " ".join(sentences)


# ---- The position on the board


def _describe_position(workbench: Workbench) -> JsonObject:
    stack = workbench.undo_stack
    _: Catalogue = workbench.words.catalogue
    choice = workbench.appraiser.choice_at(stack.cursor)
    if not (choice and choice.appraisal):
        return {"heading": _("Values"), "basis": _explain_no_values(workbench, choice), "moves": []}
    played = None if stack.at_end else stack.plies[stack.cursor].place
    moves = choice.appraisal.moves
    return {
        "heading": _("Values for {player}", player=workbench.words.name(stack.state.turn)),
        "basis": _describe_basis(workbench, moves, _("Those with ≈ are estimates.")),
        "moves": [_describe_move(move, _) | {"played": move.place == played} for move in moves],
    }


def _explain_no_values(workbench: Workbench, choice: Choice | None) -> str:
    _: Catalogue = workbench.words.catalogue
    if not choice:
        return _("The game is over.") if workbench.undo_stack.state.outcome else _("The dice are yet to be thrown.")
    return "" if workbench.appraiser.request or workbench.appraiser.is_stopped else _("They come when the game waits.")


def _describe_move(move: AppraisedMove, _: Catalogue) -> JsonObject:
    found = move.found
    is_known = move.is_exact or (found.value is not None and (found.visits is None or found.visits >= _FEW_VISITS))
    if move.is_exact:
        detail = _("nobody can force a win") if move.result == "open" else _describe_length(move, _)
    elif found.value is None:
        detail = _("not tried")
    elif found.depth:
        detail = _("depth {depth}", depth=found.depth)
    else:
        detail = _.ngettext("{count} visit", "{count} visits", found.visits or 0)
    return {
        "text": move.text,
        "sites": move.sites,
        "value": found.value if is_known else None,
        "label": _label_value(move, _) if is_known else "?",
        "detail": detail,
        "exact": move.is_exact,
    }


def _describe_length(move: AppraisedMove, _: Catalogue) -> str:
    plies = move.found.plies
    if not plies:
        return "" if plies is None else _("at once")
    if move.is_solved:
        return _.ngettext("in {count} more ply", "in {count} more plies", plies)
    return _.ngettext("within {count} more ply", "within {count} more plies", plies)


def _label_value(move: AppraisedMove, _: Catalogue) -> str:
    results = {
        "win": _.pgettext("value", "Win"),
        "draw": _.pgettext("value", "Draw"),
        "open": _.pgettext("value", "Open"),
        "no win": _.pgettext("value", "No win"),
        "loss": _.pgettext("value", "Loss"),
    }
    label = results.get(move.result) or format_share(move.value, _, is_exact=move.is_exact)
    return label + "*" * bool(move.in_doubt) if move.is_exact else f"≈{label}"


# ---- The game so far


def _describe_review(workbench: Workbench) -> JsonObject:
    appraiser = workbench.appraiser
    stack = workbench.undo_stack
    rules = rules_of(stack.game)
    words = workbench.words
    _: Catalogue = words.catalogue
    appraisals = [choice.appraisal for choice in appraiser.choices if choice.appraisal]
    # A move may be settled, and its position not.
    best_moves = [each.moves[0]._replace(is_solved=each.is_exact and each.moves[0].is_solved) for each in appraisals]
    best_moves += [move for each in appraisals for move in each.moves if move.in_doubt]
    remarks = write_review(stack, appraiser.choices, words, is_whole=not appraiser.list_waiting())
    lines = [
        {
            "name": words.name(rules.players[player]),
            "colour": palette.find_line_colour(rules, player) if palette.is_crowded(rules) else None,
            "points": list(_list_points(stack, appraiser.choices, rules.players[player], words)),
        }
        for player in (rules.seats if palette.is_crowded(rules) else rules.seats[:1])
    ]
    return {
        "basis": _describe_basis(workbench, best_moves, _("Small dots are estimates.")) if best_moves else "",
        "length": len(stack.plies),
        "lines": lines,
        "remarks": [_describe_remark(remark) for remark in remarks],
    }


def _list_points(stack: UndoStack, choices: Sequence[Choice], player: str, words: Wording) -> Iterator[JsonObject]:
    """A player's value in each position that tells it. Of two players, the other's turn does too."""
    for choice in choices:
        is_own = stack.state_after(choice.place).turn == player
        if choice.appraisal and (is_own or len(stack.game.players) == 2) and _has_value(choice.appraisal):
            best = choice.appraisal.moves[0]
            value = best.value if is_own else 1 - best.value
            is_exact = choice.appraisal.is_exact
            yield _describe_point(stack, choice.place, value, words, is_exact=is_exact, marks=best.in_doubt)
    if end := value_at_end(stack.state_after(len(stack.plies)), player):
        yield _describe_point(stack, len(stack.plies), end.value or 0.0, words, is_exact=True, marks=())


def _has_value(appraisal: Appraisal) -> bool:
    return appraisal.moves[0].found.value is not None


def _describe_point(
    stack: UndoStack, place: int, value: float, words: Wording, *, is_exact: bool, marks: Sequence[str]
) -> JsonObject:
    _: Catalogue = words.catalogue
    when = _("After {move}", move=label_move(stack.plies[place - 1].label, words)) if place else _("At the start")
    share = format_share(value, _, is_exact=is_exact)
    label = share + "*" * bool(marks) if is_exact else f"≈{share}"
    return {"to": place, "value": value, "exact": is_exact, "title": f"{when}: {label}"}


def _describe_remark(remark: Remark) -> JsonObject:
    slip = remark.slip
    if not slip:
        return {"text": remark.text, "slip": None}
    text = remark.text + " *" * bool(slip.in_doubt)
    return {"text": text, "slip": {"place": slip.place, "number": slip.ply.number, "better": slip.best.text}}
