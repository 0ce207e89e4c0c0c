"""A move generator that finds the ends of all sliding pieces at once, by shifting whole sets.

A *lane* is one arm, with the set of its ends for all the pieces that have it. A run passes no piece
of the player's, so two pieces never reach one site by the same arm: the mover is the nearest of
those pieces on the way back. So an index is a lane and one of its ends. A kind gets lanes only if
no two of its arms can lead from one site to the same end.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site.abreast import Abreast
from rulelang.native.codegen.one_site.arms import (
    Arm,
    Leg,
    find_fan,
    find_possible,
    ignores_origin,
    list_ends,
    merge_arms,
    simplify,
    unite,
)
from rulelang.native.codegen.one_site.origins import find_starts
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.predicates import mentions
from rulelang.native.codegen.way import TO_MOVE, IrWay, Sink
from rulelang.native.llvm.values import Value
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.generators import HopGenerator, IndexedMoves
from rulelang.native.movegen.sampling import LaneSets
from rulelang.native.movegen.target import Target
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import Content

_NOBODY = n.SiteSet(0)
_WIDTH = 8  # lanes of a vector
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
        words = range(out.board.words)
        width = _WIDTH // 2 if len(self.lanes) <= _WIDTH // 2 else _WIDTH
        lanes = [*self.lanes, *[self.lanes[0]._replace(movers=_NOBODY, steppers=None)] * (-len(self.lanes) % width)]
        found = [_emit_lanes(out, lanes[at : at + width], way, own & among) for at in range(0, len(lanes), width)]
        ways_back = [sites for lane in self.lanes for sites in _list_ways_back(out.rules, lane.arm)]
        rises = [lines_of(out.rules, lane.arm[0].heading).rises for lane in self.lanes]
        # `LaneSets` numbers each word of each lane.
        places = [
            (at + lane, 64 * word) for at in range(0, len(lanes), width) for word in words for lane in range(width)
        ]

        def make_move(number: Value, bit: Value, sink: Sink) -> None:
            lane, first = (code.look_up(column, number) for column in zip(*places, strict=True))
            end = first + bit
            behind = own & code.look_up(ways_back, lane * out.board.sites.bit_length() + end, own.type)
            origin = code.look_up(rises, lane).is_nonzero().select(behind.highest_bit(), behind.lowest_bit())
            sink(self.hop(out, way, origin, end, way.bit(end) if self.captures else out.position.nowhere))

        def keep_ending_on(sites: Value) -> list[Abreast]:
            return [each & Abreast.of(code, [sites] * width) for each in found]

        def index_lanes(vectors: list[Abreast]) -> IndexedMoves:
            ends = LaneSets(code, [word for each in vectors for word in each.words])

            def each(sink: Sink) -> None:
                with ends.each() as member:
                    make_move(*member, sink)

            return IndexedMoves(ends.count, lambda index, sink: make_move(*ends.nth(index), sink), each)

        def each_towards(target: Target, sink: Sink) -> None:
            index_lanes(keep_ending_on(target.destinations) if self.shows_ends else found).each(sink)

        def ending_on(sites: Value) -> IndexedMoves:
            return index_lanes(keep_ending_on(sites))

        return index_lanes(found)._replace(each_towards=each_towards, ending_on=ending_on)


def _emit_lanes(out: Emitter, lanes: list[Lane], way: IrWay, pieces: Value) -> Abreast:
    """The runs come first, and then the steps. A lane that has fewer than another waits, with an offset of 0.

    Each step is masked by the sites at which such a link arrives, which hides what has wrapped round.
    """
    rules = out.rules

    def judge(sets: Iterable[n.Value | None]) -> Abreast:
        return Abreast.of(out.code, [out.value(sites or _NOBODY, way, TO_MOVE) for sites in sets])

    def allow(legs: list[Leg | None]) -> Abreast:
        everywhere = n.SiteSet(rules.board.sites)
        arrivals = [n.SiteSet(lines_of(rules, leg.heading).arrivals) if leg else everywhere for leg in legs]
        return judge(leg.sites(rules) if leg else everywhere for leg in legs) & judge(arrivals)

    own = Abreast.of(out.code, [pieces] * len(lanes))
    reached = own & judge(lane.movers for lane in lanes)
    runs = [lane.arm[0] if lane.arm[0].is_run else None for lane in lanes]
    passing = allow(runs)
    for done in range(max(_count_rounds(rules, run) if run else 0 for run in runs)):
        offsets = [_find_offset_of_round(rules, run, done) if run else 0 for run in runs]
        reached |= reached.rotate(offsets) & passing
        doubling = [offset if run and run.most is None else 0 for run, offset in zip(runs, offsets, strict=True)]
        passing &= passing.rotate(doubling)
    reached |= own & judge(lane.steppers for lane in lanes)
    for steps in zip_longest(*([leg for leg in lane.arm if not leg.is_run] for lane in lanes)):
        reached = reached.rotate([_find_offset(rules, step) if step else 0 for step in steps]) & allow(list(steps))
    return reached


def _find_offset(rules: Rules, leg: Leg) -> int:
    return lines_of(rules, leg.heading).offset or 0


def _find_offset_of_round(rules: Rules, run: Leg, done: int) -> int:
    """An unbounded run doubles its length in each round."""
    if done >= _count_rounds(rules, run):
        return 0
    return _find_offset(rules, run) << (done if run.most is None else 0)


def _count_rounds(rules: Rules, run: Leg) -> int:
    return ((lines_of(rules, run.heading).longest or 1) - 1).bit_length() if run.most is None else run.most


def _list_ways_back(rules: Rules, arm: Arm) -> list[Sites]:
    """For each end, the sites from which the arm may lead to it."""
    span = rules.board.sites.bit_length()
    if not arm[0].is_run:
        offset = sum(_find_offset(rules, leg) for leg in arm)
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
    return any(map(int.__and__, list_ends(rules, first) or (), list_ends(rules, second) or ()))


def make_lanes(rules: Rules, of_kinds: Iterable[Movers]) -> tuple[Lane, ...]:
    """A single step joins the lane of a slide that ends with the same step."""
    joined: Movers = defaultdict(lambda: defaultdict(list))
    for movers in of_kinds:
        for arm, by_player in movers.items():
            for player, starts in by_player.items():
                joined[arm][player] += starts

    def take(arm: Arm) -> n.Value:
        by_player = joined.pop(arm)
        sets = tuple(unite(rules, by_player[player]) or _NOBODY for player in rules.seats)
        return normalise_node(rules, n.PerPlayer(sets))

    slides = [arm for arm in joined if arm[0].is_run]
    lanes = [Lane(arm, take(arm), take(arm[1:]) if arm[1:] in joined else None) for arm in slides]
    return *lanes, *(Lane(arm, take(arm)) for arm in list(joined))


def estimate_lanes(rules: Rules, lanes: Sequence[Lane]) -> int:
    """About as many scalar instructions, for each word of a set, as take their time."""
    total = 0
    for at in range(0, len(lanes), _WIDTH):
        arms = [lane.arm for lane in lanes[at : at + _WIDTH]]
        rounds = max(_count_rounds(rules, arm[0]) if arm[0].is_run else 0 for arm in arms)
        total += 24 + 16 * rounds + 8 * max(map(len, arms))
    return total + 4 * len({lane.movers for lane in lanes})
