"""The planes of an observation, written plainly and from the manual, for the kernels to be held to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulelang import limits
from rulelang.game.inner import position_of, rules_of
from rulelang.game.move_builder import END, MoveBuilder
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.position import Position
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import Site, Sites, members, set_of
from rulelang.view import legend

_LATER_SEATS = ("second", "third", "fourth", "fifth", "sixth")


class Plane(NamedTuple):
    name: str
    values: Mapping[Site, float] | int  # by site, with 0 elsewhere, or else one number that fills the plane
    most: int = 1


def list_planes(builder: MoveBuilder, observer: Player, journeys: list[tuple[Site, bool]]) -> list[Plane]:
    """Every state of a game has the same planes, whoever observes it."""
    rules = rules_of(builder.state.game)
    position = position_of(builder.state)
    sets = _list_sets(builder, observer)
    planes = [Plane(name, dict.fromkeys(members(sites), 1)) for name, sites in sets]
    planes += [
        Plane(f"{side} {counter.name}", position.counter(index, player), counter.most)
        for index, counter in enumerate(rules.counters)
        for player, side in _name_sides(rules, observer).items()
    ]
    if rules.has_stacks:
        planes += [*_list_stack_planes(rules, position, observer), *_list_journeys(journeys)]
    greatest = [max(dice.values[-1], 1) for dice in rules.dice for _ in dice.names]
    return planes + [Plane(name, position.die(die), greatest[die]) for die, name in enumerate(rules.die_names)]


def _name_sides(rules: Rules, observer: Player) -> dict[Player, str]:
    """What the planes call each player. Further enemies are numbered in the order of their turns."""
    opponents = enumerate(rules.opponents(observer), 1)
    enemies = {player: "enemy" if number == 1 else f"enemy {number}" for number, player in opponents}
    return {observer: "own"} | enemies


def _name_pieces(rules: Rules, observer: Player) -> dict[OwnedKind, str]:
    return {
        (owner, kind): f"{side} {rules.kinds[kind].name}".lstrip()
        for owner, side in (_name_sides(rules, observer) | {NEUTRAL: ""}).items()
        for kind in legend.list_kinds(rules, owner)
    }


def _list_sets(builder: MoveBuilder, observer: Player) -> Iterator[tuple[str, Sites]]:
    """The name of each plane that is 0 or 1, and where it is 1."""
    rules = rules_of(builder.state.game)
    position = position_of(builder.state)
    everywhere = rules.board.sites
    for (owner, kind), name in _name_pieces(rules, observer).items():
        yield name, position.pieces_of(owner) & position.pieces_of_kind(kind)
    yield from ((mark.name, position.marked(index)) for index, mark in enumerate(rules.marks))
    yield "board", everywhere
    yield from ((name, everywhere if holds else 0) for name, holds in _list_facts(rules, position, observer))
    entered = [step.value for step in builder.steps if step.type == "site"]
    yield "first step", set_of(entered[:1])
    yield "earlier steps", set_of(entered[:-1])
    yield "latest step", set_of(entered[-1:])
    yield "ending", everywhere if END in builder.steps else 0


def _list_facts(rules: Rules, position: Position, observer: Player) -> Iterator[tuple[str, bool]]:
    """Who the observer is, who is to move, and who is out."""
    for player, place in zip(rules.seats[1:], _LATER_SEATS, strict=False):
        yield f"{place} player", player == observer
    yield "to move", position.turn == observer
    sides = _name_sides(rules, observer)
    if len(sides) > 2:
        yield from ((f"{sides[player]} to move", position.turn == player) for player in rules.opponents(observer))
    if rules.players_go_out:
        yield from ((f"{side} out", bool(position.out >> player & 1)) for player, side in sides.items())


def _list_stack_planes(rules: Rules, position: Position, observer: Player) -> Iterator[Plane]:
    """A piece's order is a binary fraction: a half if it is just under the top, a quarter under that, and so on."""
    stacks = {site: position.stack_at(site) for site in members(position.pieces)}
    yield Plane("height", {site: len(stack) for site, stack in stacks.items()}, limits.STACK)
    if len(rules.owned_kinds) == 1:
        return
    for piece, name in _name_pieces(rules, observer).items():
        depths = {
            site: [depth for depth, each in enumerate(reversed(stack)) if depth and each == piece]
            for site, stack in stacks.items()
        }
        yield Plane(f"{name} covered", {site: len(found) for site, found in depths.items()}, limits.STACK)
        yield Plane(f"{name} order", {site: sum(0.5**depth for depth in found) for site, found in depths.items()})


def _list_journeys(journeys: list[tuple[Site, bool]]) -> Iterator[Plane]:
    """Each journey is an entered site of the move's text, and whether a part was sure to start there."""
    for name, leaves in (("departures", True), ("arrivals", False)):
        counts = Counter(site for site, starts in journeys if starts == leaves)
        yield Plane(name, {site: min(count, limits.STACK) for site, count in counts.items()}, limits.STACK)
