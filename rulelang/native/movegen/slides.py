"""A move generator that finds the ends of all sliding pieces at once, by shifting whole sets.

A *lane* is one arm, with the set of its ends for all the pieces that have it. A run passes no piece
of the player's, so two pieces never reach one site by the same arm: the mover is the nearest of
those pieces on the way back. So an index is a lane and one of its ends. A kind gets lanes only if
no two of its arms can lead from one site to the same end.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.arms import Arm, Leg, find_fan, find_possible, ignores_origin, merge_arms, simplify, unite
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.floods import shift
from rulelang.native.codegen.lines import lines_of
from rulelang.native.codegen.origins import find_starts
from rulelang.native.codegen.predicates import cache_per_game, mentions
from rulelang.native.codegen.way import TO_MOVE, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.native.movegen.sampling import LaneSets
from rulelang.native.movegen.target import Target
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import Content

_LONGEST_BOUNDED = 4  # steps of a run that has a most

# For each arm, player by player, the sets of the pieces that have it.
Movers: TypeAlias = dict[Arm, dict[Player, list[n.Value]]]


class Lane(NamedTuple):
    arm: Arm  # single steps, or a run and one step straight on
    movers: n.Value
    steppers: n.Value | None = None  # the pieces that have only the last step of a slide


@dataclass(frozen=True)
class SlideGenerator(HopGenerator):
    lanes: tuple[Lane, ...]
    captures: bool
    shows_ends: bool  # is a way's end that of its move?

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        own = out.position.own(way)
        found = [_emit_lane(out, lane, way, own & among) for lane in self.lanes]
        ends = LaneSets(code, found)
        ways_back = [sites for lane in self.lanes for sites in _list_ways_back(out.rules, lane.arm)]
        rises = [lines_of(out.rules, lane.arm[0].heading).rises for lane in self.lanes]

        def make_move(number: Value, end: Value, sink: Sink) -> None:
            behind = own & code.look_up(ways_back, number * out.board.sites.bit_length() + end, own.type)
            origin = code.look_up(rises, number).is_nonzero().select(behind.highest_bit(), behind.lowest_bit())
            sink(self.hop(out, way, origin, end, way.bit(end) if self.captures else out.position.nowhere))

        def each_towards(target: Target | None, sink: Sink) -> None:
            near = (
                LaneSets(code, [sites & target.destinations for sites in found]) if target and self.shows_ends else ends
            )
            with near.each() as member:
                make_move(*member, sink)

        def nth(index: Value, sink: Sink) -> None:
            make_move(*ends.nth(index), sink)

        return IndexedMoves(ends.count, nth, partial(each_towards, None), each_towards)


def _emit_lane(out: Emitter, lane: Lane, way: IrWay, pieces: Value) -> Value:
    """An unbounded run doubles its length in each round."""
    rules = out.rules
    reached = pieces & out.value(lane.movers, way, TO_MOVE)
    for leg in lane.arm:
        lines = lines_of(rules, leg.heading)
        offset = lines.offset or 0
        passing = out.value(leg.sites(rules), way, TO_MOVE) & lines.arrivals
        if not leg.is_run:
            reached = shift(reached, offset) & passing
            continue
        for _ in range(_count_rounds(rules, leg)):
            reached |= shift(reached, offset) & passing
            if leg.most is None:
                passing &= shift(passing, offset)
                offset *= 2
        if lane.steppers:
            reached |= pieces & out.value(lane.steppers, way, TO_MOVE)
    return reached


def _count_rounds(rules: Rules, run: Leg) -> int:
    return ((lines_of(rules, run.heading).longest or 1) - 1).bit_length() if run.most is None else run.most


def _list_ways_back(rules: Rules, arm: Arm) -> list[Sites]:
    """For each end, the sites from which the arm may lead to it."""
    span = rules.board.sites.bit_length()
    if not arm[0].is_run:
        offset = sum(lines_of(rules, leg.heading).offset or 0 for leg in arm)
        return [1 << end - offset if 0 <= end - offset < span else 0 for end in range(span)]
    back = lines_of(rules, arm[0].heading).back
    assert back is not None
    return lines_of(rules, back).rays[:span]


# ---- Planning


def find_movers(rules: Rules, alternatives: list[Alternative]) -> Movers | None:
    """The arms of some alternatives that have the same kinds, and whose travels are known by their ends."""
    by_starts: dict[tuple[Player, n.Value], list[Arm]] = defaultdict(list)
    for each in alternatives:
        travel = each.steps[0]
        if not isinstance(travel, n.Travel) or mentions(rules, travel, n.Reads.MOVER):
            return None
        fan = find_fan(rules, travel.path, travelling=True)
        starts = find_starts(rules, each.kinds, each.guards)
        if fan is None or starts is None or len(fan[0]) > 1 or not ignores_origin(rules, travel.path):
            return None
        for player, (arms,) in zip(rules.seats, fan, strict=True):
            by_starts[player, starts] += (simple for arm in arms for simple in simplify(rules, arm))
    movers: Movers = defaultdict(lambda: defaultdict(list))
    by_player = defaultdict(list)
    for (player, starts), arms in by_starts.items():
        for arm in merge_arms(rules, arms):
            steps = tuple(each for leg in arm for each in ([leg] if leg.is_run else [leg.repeat(1, 1)] * leg.least))
            movers[steps][player].append(starts)
            by_player[player].append(steps)
    if not all(_suits_lane(rules, arm) for arm in movers):
        return None
    pairs = {pair for arms in by_player.values() for pair in combinations(arms, 2)}
    return None if any(_may_meet(rules, *pair) for pair in pairs) else movers


def _suits_lane(rules: Rules, arm: Arm) -> bool:
    if any(lines_of(rules, leg.heading).offset is None for leg in arm):
        return False
    if not any(leg.is_run for leg in arm):
        return True
    run, *rest = arm
    is_plain = len(rest) == 1 and rest[0].heading == run.heading and run.least == 0
    is_short = run.most is None or run.most <= _LONGEST_BOUNDED
    passes_own = find_possible(rules, run.sites(rules), Content.OWN)
    return is_plain and is_short and not passes_own and lines_of(rules, run.heading).back is not None


def _may_meet(rules: Rules, first: Arm, second: Arm) -> bool:
    """May two arms both lead from some site to one end, in one position?"""
    ends = [arm[-1].sites(rules) for arm in (first, second)]
    if not any(find_possible(rules, ends[0], each) & find_possible(rules, ends[1], each) for each in Content):
        return False
    return any(map(int.__and__, _list_ends(rules, first), _list_ends(rules, second)))


@cache_per_game
def _list_ends(rules: Rules, arm: Arm) -> list[Sites]:
    """For each origin, at least the sites on which an arm can end."""
    span = rules.board.sites.bit_length()
    if arm[0].is_run:
        return lines_of(rules, arm[0].heading).rays[:span]
    places = list(range(span))
    for leg in arm:
        places = lines_of(rules, leg.heading).step(places)
    return [1 << site & rules.board.sites for site in places]


def make_lanes(rules: Rules, of_kinds: Iterable[Movers]) -> tuple[Lane, ...]:
    """A single step joins the lane of a slide that ends with the same step."""
    joined: Movers = defaultdict(lambda: defaultdict(list))
    for movers in of_kinds:
        for arm, by_player in movers.items():
            for player, starts in by_player.items():
                joined[arm][player] += starts

    def take(arm: Arm) -> n.Value:
        by_player = joined.pop(arm)
        sets = tuple(unite(rules, by_player[player]) or n.SiteSet(0) for player in rules.seats)
        return normalise_node(rules, n.PerPlayer(sets))

    slides = [arm for arm in joined if arm[0].is_run]
    lanes = [Lane(arm, take(arm), take(arm[1:]) if arm[1:] in joined else None) for arm in slides]
    return *lanes, *(Lane(arm, take(arm)) for arm in list(joined))


def estimate_lanes(rules: Rules, lanes: Iterable[Lane]) -> int:
    """About how many instructions they take for each word of a set."""
    legs = [leg for lane in lanes for leg in lane.arm]
    return sum(5 * _count_rounds(rules, leg) if leg.is_run else 3 for leg in legs) + sum(8 for _ in lanes)
