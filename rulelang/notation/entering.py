"""What the rules mean for a person who enters a move with a pointer, in the workbench or in a shared page."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules


def sows(rules: Rules) -> bool:
    """Does a mover leave its pieces along its way? Then a player thinks of where it starts, and not where it ends."""
    return rules.look.pits or rules.uses(n.Carried)


def releases_each(rules: Rules) -> bool:
    """Does an `each` move several pieces? Their order is then the board's, and not the player's."""
    effects = effects_of(rules)
    return any(isinstance(node, n.Each) and effects.does(node, n.Release) for node in rules.nodes)


def find_place_in_file(rules: Rules, name: str) -> int:
    """Where buttons are all there is, a designer chooses their order by that of the declarations."""
    names = [symbol.name for symbol in rules.index.symbols]
    return names.index(name) if name in names else len(names)
