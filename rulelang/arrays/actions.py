"""The actions of a game: every step that one of its moves could have, by number."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rulelang.arrays.kernels.entries import ActionTable
from rulelang.game.move_builder import CHOICES
from rulelang.model.nodes import Named
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, members
from rulelang.runtime.memory import words_of
from rulelang.runtime.subset import Words


class Actions:
    """Get a game's from `rules.derive`."""

    def __init__(self, rules: Rules) -> None:
        sites = list(members(rules.board.sites))
        named = sorted({node.move for node in rules.nodes if isinstance(node, Named) and node.labels})
        self.names = (
            *(rules.board.names[site] for site in sites),
            "end",
            "pass",
            *(f"={kind.name}" for kind in rules.kinds),
            *(rules.moves[move].name for move in named),
            *(f"~{choice + 1}" for choice in range(CHOICES)),
        )
        end = len(sites)
        first_kind = end + 2
        first_name = first_kind + len(rules.kinds)
        self.table = ActionTable.new(
            end=end,
            first_kind=first_kind,
            first_choice=first_name + len(named),
            count=len(self.names),
            only_name=NONE if named else end + 1,
            sites=words_of(sites),
            of_site=tabulate({site: action for action, site in enumerate(sites)}),
            of_name=tabulate({0: end + 1} | {move + 1: action for action, move in enumerate(named, first_name)}),
        )

    def describe(self, actions: Iterable[int]) -> str:
        return ", ".join(f"{action} ({self.names[action]})" for action in actions)


def tabulate(numbers: Mapping[int, int]) -> Words:
    return words_of(numbers.get(key, NONE) for key in range(max(numbers) + 1))
