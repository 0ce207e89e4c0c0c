"""Chooses the moves that a rule sheet shows for an entry. Each is legal in a position that play has reached."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rulelang.errors import LimitError
from rulelang.game.inner import moves_of, position_of
from rulelang.game.state import State
from rulelang.interpreter import Interpreter
from rulelang.interpreter.tracing import Tracer
from rulelang.kit.shapes import Box
from rulelang.kit.slots import list_slots, write_slot
from rulelang.kit.survey import Sighting, Sort, Survey
from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE, effects_of
from rulelang.model.move import EngineMove, Leg
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Sites, members, set_of
from rulelang.view import legend, route
from rulelang.view.geometry import geometry_of

_LOOPS = n.Chain, n.Repeat
_COMPARED = 8  # candidates for one diagram
_TRACED = 3  # of those, the ones whose routes are worked out, which may be slow
_TRIED = 60  # candidates of which it is asked whether a rule made any difference


class Example(NamedTuple):
    state: State
    slot: int
    move: EngineMove
    legs: tuple[Leg, ...]
    alternatives: Sites  # where else the same piece could go by the same moves, if neither way captures

    @property
    def before(self) -> Position:
        return position_of(self.state)

    @property
    def text(self) -> str:
        return write_slot(self.state, self.slot)

    def find_changes(self, rules: Rules) -> Sites:
        """The sites whose pieces or marks are different afterwards."""
        before = self.before
        after = self.move.position
        return set_of(
            site
            for site in members(rules.board.sites)
            if (before.stack_at(site), before.marks_at(site)) != (after.stack_at(site), after.marks_at(site))
        )

    def find_extent(self, rules: Rules) -> Box:
        """The box that holds the route and every site that the move changes."""
        points = geometry_of(rules).points
        stops = set_of(site for stops in route.list_stops(self.move.script) for site in stops)
        sites = members(self.find_changes(rules) | self.move.captured | stops)
        curves = route.trace_curves(rules, self.legs)
        return Box.around([*map(points.__getitem__, sites), *(at for curve in curves for line in curve for at in line)])


class ExampleFinder:
    def __init__(self, rules: Rules, survey: Survey) -> None:
        self._rules = rules
        self._survey = survey
        self._shown: set[tuple[int, int]] = set()  # what each example so far has run and has captured

    def find(self, moves: Iterable[int]) -> list[Example]:
        """For the `Rules.moves` that one entry describes: a plain move, a capture and a chain, if play has them.

        A rule gets one example. A move that is made of others gets none that the sheet has for those.
        """
        wanted = set_of(moves)
        sorts = [sort for sort in self._survey.sightings if sort.used & wanted]
        if self._is_rule(wanted):
            return self._choose(sorts, wanted)
        plain, single, several = ([sort for sort in sorts if sort.captures == captures] for captures in range(3))
        is_compound = bool(wanted & self._compound)
        if not wanted & self._capturing:  # a capture would be the work of something else
            groups = [plain or single or several]
        elif is_compound and several:
            groups = [plain, several]
        elif single and not wanted & self._repeating:
            groups = [plain, single]
        else:
            groups = [plain, single, several]
        examples = [example for group in groups for example in self._choose(group, wanted)]
        fresh = [example for example in examples if self._describe(example) not in self._shown]
        self._shown |= set(map(self._describe, examples))
        return fresh if is_compound else examples

    def find_unnamed(self) -> list[Example]:
        """A move of the turn that has no name, and so no entry."""
        sorts = [sort for sort in self._survey.sightings if not sort.used & self._in_turn]
        return self._choose([sort for sort in sorts if not sort.captures] or sorts, 0)

    def _describe(self, example: Example) -> tuple[int, int]:
        return example.move.used & self._in_turn, min(example.move.captured.bit_count(), 2)

    def _choose(self, sorts: list[Sort], wanted: int) -> list[Example]:
        """The clearest example of these sorts, if there is any."""
        candidates = [(sort, sighting) for sort in sorted(sorts) for sighting in self._survey.sightings[sort]]
        candidates.sort(key=lambda each: (self._rank_sort(each[0], wanted), each[1].piece_count))
        found: list[Example] = []
        best_rank = None
        for sort, sighting in _spread(candidates):
            rank = self._rank_sort(sort, wanted)
            if len(found) == _COMPARED or best_rank not in (None, rank):
                break
            example = self._make_example(sighting)
            has_picture = example.move.origin != NONE or example.find_changes(self._rules)  # a pass has none
            if has_picture and self._is_telling(sighting, wanted):
                found.append(example)
                best_rank = rank
        found.sort(key=self._measure_clutter)
        is_travel = any(example.move.origin != NONE for example in found)
        return sorted(map(self._trace, found[: _TRACED if is_travel else 1]), key=self._measure_clutter)[:1]

    def _trace(self, example: Example) -> Example:
        """A route that is too much work to find is left out."""
        if not route.is_drawn_by_parts(self._rules, example.move):
            with suppress(LimitError):
                return example._replace(legs=Tracer(self._rules, example.before).find_legs(example.move))
        return example

    def _make_example(self, sighting: Sighting) -> Example:
        _, state, slot = sighting
        listing = moves_of(state).listing
        move = listing.engine_move(slot)
        position = position_of(state)
        alternatives = 0
        if NONE not in (move.origin, move.destination) and not move.captured:
            used = move.used & self._in_turn
            siblings = (listing.engine_move(each) for each in list_slots(state) if listing.ends(each)[0] == move.origin)
            alike = (each for each in siblings if each.used & self._in_turn == used and not each.captured)
            alternatives = set_of(each.destination for each in alike if each.destination != NONE)
            alternatives &= ~(1 << move.destination | position.pieces)
        return Example(state, slot, move, (), alternatives)

    def _rank_sort(self, sort: Sort, wanted: int) -> tuple[int, ...]:
        """A move should run little else. A piece that can go far is shown doing so, unless a rule is the point."""
        if self._is_rule(wanted):
            return sort.used.bit_count(), sort.captures
        return sort.used.bit_count(), -sort.reach

    def _measure_clutter(self, example: Example) -> float:
        """Pieces near the move count, as does the room that it needs. A region may make a capture special."""
        extent = example.find_extent(self._rules).grow(1.1)
        points = geometry_of(self._rules).points
        near = sum(extent.holds(points[site]) for site in members(example.before.pieces))
        is_untraced = example.move.origin not in (NONE, example.move.destination) and not example.legs
        is_special = any(example.move.captured & region.sites for region in self._rules.derive(legend.find_regions))
        freedom = min(example.alternatives.bit_count(), 8)
        return near + extent.size.real * extent.size.imag / 8 - freedom + 4 * is_special + 100 * is_untraced

    def _is_telling(self, sighting: Sighting, wanted: int) -> bool:
        """A rule that has no `when` runs on every move, so it is shown only where it makes a difference."""
        if not self._is_rule(wanted):
            return True
        others = tuple(rule for rule in self._rules.rules if not _list_heads(rule) & wanted)
        if len(others) == len(self._rules.rules):  # it is a move that only a rule calls
            return True
        without = replace(self._rules, rules=others, forbids=())
        move = moves_of(sighting.state).listing.engine_move(sighting.slot)
        try:
            alternatives = Interpreter(without).list_moves(position_of(sighting.state))
        except LimitError:
            return False
        return all(other.position != move.position for other in alternatives)

    def _is_rule(self, wanted: int) -> bool:
        return bool(wanted) and not wanted & self._in_turn

    @cached_property
    def _in_turn(self) -> int:
        """The set of the named moves that a turn runs. The others are rules."""
        return _list_named(self._rules.turn)

    @cached_property
    def _compound(self) -> int:
        """The set of the moves that do nothing but run other named moves."""
        return set_of(node.move for node in self._rules.nodes if isinstance(node, n.Named) and _only_calls(node.body))

    @cached_property
    def _capturing(self) -> int:
        named = (node for node in self._rules.nodes if isinstance(node, n.Named))
        return set_of(node.move for node in named if effects_of(self._rules).does(node, *CAPTURE))

    @cached_property
    def _repeating(self) -> int:
        """The set of the moves that have a loop in them, or that the turn itself repeats."""
        named = (node for node in self._rules.nodes if isinstance(node, n.Named))
        own = set_of(node.move for node in named if any(isinstance(each, _LOOPS) for each in n.descendants(node)))
        return own | _list_repeated(self._rules.turn)


def _spread(candidates: list[tuple[Sort, Sighting]]) -> list[tuple[Sort, Sighting]]:
    """At most so many candidates, in their order. If they are too many, each sort has only its first."""
    if len(candidates) <= _TRIED:
        return candidates
    firsts: dict[Sort, Sighting] = {}
    for sort, sighting in candidates[_COMPARED:]:
        firsts.setdefault(sort, sighting)
    return [*candidates[:_COMPARED], *firsts.items()][:_TRIED]


def _list_named(root: n.Node) -> int:
    return set_of(node.move for node in n.descendants(root) if isinstance(node, n.Named))


def _list_heads(node: n.Node) -> int:
    """The set of the outermost named moves under a node."""
    if isinstance(node, n.Named):
        return 1 << node.move
    return set_of(move for child in node.children() for move in members(_list_heads(child)))


def _list_repeated(node: n.Node) -> int:
    """The set of the outermost named moves under a node that are in a loop."""
    if isinstance(node, n.Named):
        return 0
    if isinstance(node, _LOOPS):
        return _list_heads(node)
    return set_of(move for child in node.children() for move in members(_list_repeated(child)))


def _only_calls(node: n.Node) -> bool:
    if isinstance(node, n.Named | n.ByKind):
        return True
    if isinstance(node, n.Chain | n.Repeat | n.Most):
        return _only_calls(node.body)
    return isinstance(node, n.Either | n.Else) and all(map(_only_calls, node.parts))
