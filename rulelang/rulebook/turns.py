"""A turn in words: the throw, the player's choices, the rules that act afterwards, and what holds for all moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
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
    rules = scope.rules
    effects = scope.draft.effects
    has_parts = any(map(_has_parts, rules.nodes))
    if rules.uses(n.ByKind):
        yield Clause(
            _("a piece has only the moves that are listed for its kind, and you choose which of your pieces to use")
        )
    if has_parts:
        yield Clause(_("a move is allowed only if all its parts can be done, and every check in it is true"))
    if has_parts and effects.does(rules.turn, Does.MOVE_PIECE):
        yield Clause(
            _(
                "the first piece that you move or place is the moving piece for the rest of the turn, unless the move says otherwise"
            )
        )
    if any(isinstance(node, n.By) for node in rules.nodes if node is not rules.turn):
        yield Clause(
            _("when a part of a move uses another piece, the earlier moving piece takes over again afterwards")
        )
    if rules.uses(n.Travel):
        yield Clause(_("a piece that is moving has left its space, which counts as empty"))
        if rules.has_stacks:
            yield Clause(
                _("a piece ends on an empty space or where it captures, unless the move says that it goes on top")
            )
        else:
            yield Clause(
                _("a space holds one piece, so a piece ends on an empty space or in the place of one that it captures")
            )
    if any(effects.does(root, Does.TAKE) for root in rules.roots) and (
        has_parts or any(map(_turns_after_taking(scope), rules.nodes))
    ):
        yield Clause(
            _(
                "captured pieces stay on the board until the move is over, unless it says that they are removed at once. "
                "They block the way, and cannot be captured twice"
            )
        )
    if rules.has_stacks:
        yield Clause(
            _(
                "pieces can be stacked. Only the top piece of a stack counts, and it moves alone, unless a rule says otherwise. "
                "A capture takes the whole stack"
            )
        )
    if Note.LEAP in scope.draft.notes:
        yield Clause(
            _("a leap passes over anything and counts as one space. To go straight on is to repeat the same leap")
        )
    if Note.CHAIN in scope.draft.notes:
        yield Clause(
            _("a group is all the spaces or pieces of one sort that are connected through neighbours of that sort")
        )


def _has_parts(node: n.Node) -> bool:
    """Does it do several things, one after another? A test before a move is not one of them."""
    if isinstance(node, n.Then):
        is_guarded = len(node.parts) == 2 and isinstance(node.parts[0], n.Require)
        return len(node.parts) > 1 and not is_guarded
    return isinstance(node, n.Chain | n.Repeat | n.While | n.Each)


def _turns_after_taking(scope: Scope) -> Callable[[n.Node], bool]:
    """Whether a path could come back to a piece that it has taken."""
    effects = scope.draft.effects

    def test(node: n.Node) -> bool:
        if isinstance(node, n.RepeatPath):
            return bool(effects.does(node, Does.TAKE))
        parts = node.parts if isinstance(node, n.Join) else ()
        return any(
            effects.does(part, Does.TAKE) and effects.contains(later, n.Face, n.RepeatPath)
            for part, later in combinations(parts, 2)
        )

    return test
