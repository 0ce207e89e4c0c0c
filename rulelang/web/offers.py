"""What the page offers as the next step of a move: lit sites, lit pieces of the reserves, and buttons."""

from __future__ import annotations

from rulelang.catalogues import Catalogue
from rulelang.explain.directions import name_direction
from rulelang.game.inner import engine_move_of, index_of, list_of, position_of
from rulelang.game.move_builder import BuilderStep
from rulelang.game.moves import Move
from rulelang.model.move import EngineMove, Sign
from rulelang.model.phrases import translate
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.model.words import Wording
from rulelang.notation.entering import find_place_in_file
from rulelang.notation.parts import list_sites
from rulelang.view import arrows, legend, svg
from rulelang.web.selection import Selection

_ROLES = {
    Sign.START: "pick",
    Sign.SLIDE: "land",
    Sign.JUMP: "jump",
    Sign.TAKE: "take",
    Sign.PLACE: "place",
    None: "choose",
}


def describe_offers(selection: Selection, words: Wording, *, is_open: bool) -> dict[str, object]:
    """Unless a person is to move, nothing is offered."""
    rules = selection.rules
    offers = selection.offers if is_open else {}
    buttons = [step for step in offers if step.type != "site"]
    if legend.has_idle_board(rules):
        buttons.sort(key=lambda step: find_place_in_file(rules, _name_move(rules, step)))
    return {
        "targets": {rules.board.names[step.value]: _ROLES[offers[step]] for step in offers if step.type == "site"},
        "buttons": [_describe_button(selection, step, words) for step in buttons],
        "drops": [_name_drop(rules, *piece) for piece in selection.drops] if is_open else [],
        "hand": selection.in_hand and _name_drop(rules, *selection.in_hand),
    }


def _name_move(rules: Rules, step: BuilderStep) -> str:
    return rules.moves[step.value - 1].name if step.type == "name" and step.value else ""


def _name_drop(rules: Rules, player: Player, kind: Kind) -> dict[str, str]:
    return {"player": rules.players[player], "kind": rules.kinds[kind].name}


def draw_after(move: Move, way: EngineMove, words: Wording, position: Position | None = None) -> str:
    """The board after a move, with the route of one of its ways. `position` is the board once dice are thrown too."""
    legs = list_of(move).legs_to_draw(index_of(move), way.script)
    return svg.draw(list_of(move).rules, position or way.position, last=way, legs=legs, words=words)


def _describe_button(selection: Selection, step: BuilderStep, words: Wording) -> dict[str, object]:
    _: Catalogue = words.catalogue
    rules = selection.rules
    moves = selection.builder.moves_after(step)
    button: dict[str, object] = {"type": step.type, "value": step.value}
    match step.type:
        case "kind":
            picture = svg.draw_piece(rules, _find_owner(selection, moves[0], step.value), step.value, words)
            return button | {"label": words.name(rules.kinds[step.value].name), "picture": picture}
        case "name" if step.value:
            name = rules.moves[step.value - 1].name
            return button | {"label": words.name(name), "about": words.about("name", name)}
        case "name":
            return button | {"label": _("Pass")}
        case "direction":
            label = translate(name_direction(step.value), words)
            return button | {"label": label, "angle": arrows.measure_angle(rules, step.value)}
        case "number":
            return button | {"label": str(step.value)}
        case "choice" if len(moves) == 1:
            return button | {"label": str(moves[0]), "picture": draw_after(moves[0], engine_move_of(moves[0]), words)}
        case "choice":
            return button | {"label": f"{moves[0]} … {moves[-1]}"}
        case "rest":
            return button | {"label": _("Finish the move"), "about": str(moves[0])}
    return button | {"label": _("End the move")}


def _find_owner(selection: Selection, move: Move, kind: Kind) -> Player:
    """The owner of the piece of this kind that a move leaves on a site that has been entered."""
    result = engine_move_of(move).position
    owners = (result.owner_at(site) for site in list_sites(selection.builder.script) if result.kind_at(site) == kind)
    return next(owners, legend.find_owner(selection.rules, position_of(selection.builder.state).turn, kind))
