"""A turn in words: the throw, the player's choices, the rules that act afterwards, and what holds for all moves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from rulelang.model import nodes as n
from rulelang.model.dice import Dice
from rulelang.model.nodes import Does
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause, introduce
from rulelang.rulebook.named import label_move
from rulelang.rulebook.scope import Note, Scope
from rulelang.rulebook.terms import add_about


def describe_turn(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    rules = scope.rules
    draft = scope.draft
    for dice in rules.dice:
        names = ", ".join(map(scope.name, dice.names))
        yield add_about(draft.make_entry(names, _describe_dice(dice, scope)), dice.names[0], scope)
    yield draft.make_entry("", introduce(_("on your turn"), scope.action(rules.turn)))
    if labels := [label for rule in rules.rules if (label := label_move(rule, scope))]:
        text = _.ngettext(
            "then apply the rule {names}, if it can be applied",
            "then apply these rules in order, skipping any that cannot be applied: {names}",
            len(labels),
            names=", ".join(labels),
        )
        yield draft.make_entry("", Clause(text))


def _describe_dice(dice: Dice, scope: Scope) -> Clause:
    _ = scope.catalogue
    values = dice.values
    if len(set(dice.weights)) > 1:
        pairs = zip(values, dice.weights, strict=True)
        faces = _.join_any(
            _("{value} ({weight} times in {total})", value=value, weight=weight, total=sum(dice.weights))
            if weight > 1
            else _("{value} (once in {total})", value=value, total=sum(dice.weights))
            for value, weight in pairs
        )
    elif len(values) > 2 and values[-1] - values[0] == len(values) - 1:
        faces = _("a number from {least} to {most}", least=values[0], most=values[-1])
    else:
        faces = _.join_any(map(str, values))
    text = _.ngettext(
        "before each turn, throw a die that gives {faces}",
        "before each turn, throw {count} dice that each give {faces}. They are named from the highest to the lowest",
        len(dice.names),
        faces=faces,
    )
    if dice.condition:
        test = scope.condition(dice.condition).flatten()
        text += ". " + _("Throw only if {test}; otherwise the number counts as 0", test=test)
    return Clause(text)


def explain_moves(scope: Scope) -> Iterator[Clause]:
    """What the language takes for granted, as far as it bears on this game. Call this once all else is written."""
    _ = scope.catalogue
    for text in (*_explain_choices(scope), *_explain_travels(scope)):
        yield Clause(text)
    if Note.GROUP in scope.draft.notes:
        yield Clause(
            _("a group is all the spaces or pieces of one sort that are connected through neighbours of that sort")
        )


def _explain_choices(scope: Scope) -> Iterator[str]:
    _ = scope.catalogue
    rules = scope.rules
    in_turn = list(n.descendants(rules.turn))
    if rules.uses(n.ByKind):
        yield _(
            "a move that is listed under a kind of piece is only for that kind. "
            "Choose any of your pieces that can make it"
        )
    if rules.uses(n.ByKind) and any(isinstance(node, n.Else | n.Most) for node in in_turn):
        yield _("until you have chosen a piece, what you can or must do is judged over all your pieces")
    is_carried_on = any(map(_has_parts, in_turn)) and scope.draft.effects.does(rules.turn, Does.MOVE_PIECE)
    if is_carried_on or any(map(rules.uses, (n.Mover, n.Visited, n.Every, n.Become))):
        yield _(
            "the moving piece is the first that you move, place or use in a turn. It makes "
            "the whole move, unless a rule says otherwise"
        )
    if any(isinstance(node, n.By) for node in rules.nodes if node is not rules.turn):
        yield _("when a part of a move uses another piece, the earlier moving piece takes over again afterwards")
    if any(isinstance(node, n.Then) and _has_parts(node) for node in rules.nodes):
        yield _("a move is allowed only if all its parts can be done, and every check in it is true")


def _explain_travels(scope: Scope) -> Iterator[str]:
    _ = scope.catalogue
    rules = scope.rules
    if any(isinstance(node, n.RepeatPath) for node in rules.nodes):
        yield _("to go several spaces in a direction is to keep straight on")
    if Note.LEAP in scope.draft.notes:
        yield _("a leap passes over anything and counts as one space. To go straight on is to repeat the same leap")
    if any(isinstance(node, n.Relative) and node.eighths % 2 for node in rules.nodes):
        slight, sharp = (60, 120) if rules.board.hexagon_headings else (45, 135)
        yield _("a slight turn is one of {slight} degrees, and a sharp turn one of {sharp}", slight=slight, sharp=sharp)
    flips = any(scope.draft.effects.does(root, Does.FLIP) for root in rules.roots)
    if flips and any(kind.neutral for kind in rules.kinds):
        yield _("a piece that belongs to no player cannot be turned to your colour")
    if rules.has_stacks:
        yield _(
            "pieces can be stacked. Only the top piece of a stack counts, and it moves alone, "
            "unless a rule says otherwise. A capture takes the whole stack"
        )
    if rules.uses(n.Travel):
        yield _(
            "a piece that is moving has left its space. It must end on an empty space, "
            "or in the place of a piece that it captures"
        ) + (" " + _("(unless the move says that it goes on top)") if rules.has_stacks else "")
    can_come_back = any(_has_parts(node) or _turns_after_taking(node, scope) for node in rules.nodes)
    if scope.draft.has_takes and can_come_back:
        removes = any(scope.draft.effects.does(node, Does.REMOVE) for node in rules.nodes)
        text = _(
            "captured pieces stay on the board until the move is over. They block the way, and cannot be captured twice"
        )
        yield text + " " + _("(unless they are removed at once)") if removes else text


def _has_parts(node: n.Node) -> bool:
    """Does it do several things, one after another? A test before a move is not one of them."""
    if isinstance(node, n.Then):
        is_guarded = len(node.parts) == 2 and isinstance(node.parts[0], n.Require)
        return len(node.parts) > 1 and not is_guarded
    return isinstance(node, n.Chain | n.Repeat | n.While | n.Each)


def _turns_after_taking(node: n.Node, scope: Scope) -> bool:
    """Could this path come back to a piece that it has taken?"""
    effects = scope.draft.effects
    if isinstance(node, n.RepeatPath):
        return bool(effects.does(node, Does.TAKE))
    pairs = combinations(node.parts if isinstance(node, n.Join) else (), 2)
    return any(effects.does(part, Does.TAKE) and effects.contains(later, n.Face, n.RepeatPath) for part, later in pairs)
