"""The planes of a game's observations: their names, their bounds and where a kernel writes them."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from rulelang import limits
from rulelang.arrays.actions import tabulate
from rulelang.arrays.kernels.observing import Observer, PlaneTable
from rulelang.model.players import NEUTRAL
from rulelang.model.rules import Rules
from rulelang.runtime.covered import words_for_runs
from rulelang.runtime.memory import allocate, words_of
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Floats

_LATER_SEATS = ("second", "third", "fourth", "fifth", "sixth")


class _Plane(NamedTuple):
    name: str
    most: int = 1


class Planes:
    """Get a game's from `rules.derive`. `shape` is by rank, file and plane, and `most` has each plane's bound."""

    def __init__(self, rules: Rules) -> None:
        self._sizes = Sizes(rules)
        planes = [_Plane(name) for name in _name_pieces(rules)]
        firsts = {}
        for group, members in _list_groups(rules).items():
            firsts[group] = len(planes)
            planes += members
        self.names = tuple(plane.name for plane in planes)
        self.most = tuple(plane.most for plane in planes)

        places = rules.board.places
        files, ranks = (max(axis) + 1 for axis in zip(*places.values(), strict=True))
        self.shape = ranks, files, len(planes)
        squares = {site: (rank * files + file) * len(planes) for site, (file, rank) in sorted(places.items())}
        neutrals = [kind.neutral for kind in rules.kinds]
        self._table = PlaneTable.new(
            count=len(planes),
            size=prod(self.shape),
            squares=tabulate(squares),
            squares_by_action=words_of(squares.values()),
            site_count=len(squares),
            kinds=neutrals.count(False),
            pieces=len(rules.owned_kinds),
            kind_places=words_of([*(neutrals[:kind].count(neutral) for kind, neutral in enumerate(neutrals)), 0]),
            **firsts,
        )

    def new_observer(self) -> Observer:
        """One serves one thread at a time."""
        runs = allocate(words_for_runs(self._sizes) + 1)
        return Observer.new(planes=self._table, runs=runs, orders=Floats(allocate(self._table.pieces + 1)))


def _name_sides(rules: Rules) -> list[str]:
    """What the planes call the observer, and the other players in the order of their turns."""
    return ["own", "enemy", *(f"enemy {number}" for number in range(2, limits.PLAYERS))][: len(rules.players)]


def _name_pieces(rules: Rules) -> list[str]:
    sides = _name_sides(rules)
    return [
        rules.kinds[kind].name if owner == NEUTRAL else f"{sides[owner]} {rules.kinds[kind].name}"
        for owner, kind in rules.owned_kinds
    ]


def _list_groups(rules: Rules) -> dict[str, list[_Plane]]:
    """The planes after those of the pieces, by the fields of `PlaneTable`."""
    sides = _name_sides(rules)
    to_move = ["to move", *(f"{side} to move" for side in sides[1:] if len(sides) > 2)]
    journeys = [_Plane("departures", limits.STACK), _Plane("arrivals", limits.STACK)]
    greatest = [max(dice.values[-1], 1) for dice in rules.dice for _ in dice.names]
    return {
        "marks": [_Plane(mark.name) for mark in rules.marks],
        "board": [_Plane("board"), *(_Plane(f"{seat} player") for seat in _LATER_SEATS[: len(sides) - 1])],
        "to_move": [_Plane(name) for name in to_move],
        "out": [_Plane(f"{side} out") for side in sides if rules.players_go_out],
        "first_step": [_Plane(name) for name in ("first step", "earlier steps", "latest step", "ending")],
        "counters": [_Plane(f"{side} {counter.name}", counter.most) for counter in rules.counters for side in sides],
        "height": _list_stack_planes(rules) if rules.has_stacks else [],
        "departures": journeys if rules.has_stacks else [],
        "dice": [_Plane(name, most) for name, most in zip(rules.die_names, greatest, strict=True)],
    }


def _list_stack_planes(rules: Rules) -> list[_Plane]:
    planes = [_Plane("height", limits.STACK)]
    for name in _name_pieces(rules) if len(rules.owned_kinds) > 1 else ():
        planes += [_Plane(f"{name} covered", limits.STACK), _Plane(f"{name} order")]
    return planes
