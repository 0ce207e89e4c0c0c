"""Writes a path out as *arms*: sequences of steps whose headings are known while compiling.

Unlike a route, an arm belongs to no site, and a slide is one *leg* of it however long that is. So
finding arms takes no longer on a large board. A path's matches are those of its arms together, and
each leg's set can be judged in the position in which the path starts. That holds because a path is
declined unless, after any verb, its sets are pointwise and it does not come back to the victim.

A path that has `via` or `else`, a count or a turn that the position decides, or a step along an arc
has no arms (None). Nor has one with a verb among stacks, or with a node that is not named here.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Sites, members
from rulelang.native.codegen.proofs.headings import find_headings, fix_heading
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game, is_pointwise, mentions
from rulelang.native.codegen.routed.routes import may_depend_on_stacks
from rulelang.passes.normalise import normalise_node
from rulelang.passes.occupancy import OWNED, PIECES, Content, occupancy_of

MOST_ARMS = 128
_MOST_LEGS = 48


class Leg(NamedTuple):
    """Some steps in one heading. Each is onto a site of `quiet`, or onto one of `hit`, on which a verb acts."""

    heading: Heading
    quiet: n.Value | None
    hit: n.Value | None = None
    least: int = 1
    most: int | None = 1

    @property
    def is_run(self) -> bool:
        return self.least != self.most

    def repeat(self, least: int, most: int | None) -> Leg:
        return self._replace(least=least, most=most)

    def sites(self, rules: Rules) -> n.Value:
        """Those onto which it may step."""
        return unite(rules, [self.quiet, self.hit]) or n.SiteSet(0)


Arm: TypeAlias = tuple[Leg, ...]
# The arms by player, and within that by the heading at the start plus one. If that cannot matter, there is one entry.
Fan: TypeAlias = list[list[list[Arm]]]


class _Cursor(NamedTuple):
    legs: Arm
    heading: Heading | None  # None for the heading at the start, where that is not known


class Declined(Exception):
    pass


class _NeedsHeading(Exception):
    pass


@cache_per_game
def find_fan(rules: Rules, path: n.Path, *, travelling: bool) -> Fan | None:
    """The arms of a path. Those of a travel end only where it can land, and are to be judged with the mover lifted."""
    if may_depend_on_stacks(rules, path, travelling=travelling):
        return None
    finders = [_ArmFinder(rules, player, travelling) for player in rules.seats]
    try:
        try:
            return [[finder.find_all(path, None)] for finder in finders]
        except _NeedsHeading:
            headings = range(NONE, len(rules.board.headings))
            return [[finder.find_all(path, heading) for heading in headings] for finder in finders]
    except Declined:
        return None


@cache_per_game
def ignores_origin(rules: Rules, path: n.Path) -> bool:
    """Can a travel's arms be judged without lifting the mover? They can if their sets are pointwise, and avoid it."""
    fan = find_fan(rules, path, travelling=True)
    if fan is None:
        return False
    arms = list_arms(fan)
    is_local = all(is_pointwise(rules, leg.sites(rules)) for arm in arms for leg in arm)
    return is_local and all(arm and not comes_back(rules, arm, to_origin=True) for arm in arms)


def list_arms(fan: Fan) -> list[Arm]:
    return list(dict.fromkeys(arm for by_heading in fan for arms in by_heading for arm in arms))


def unite(rules: Rules, sets: Iterable[n.Value | None]) -> n.Value | None:
    parts = tuple(dict.fromkeys(filter(None, sets)))
    return normalise_node(rules, n.Union(parts)) if len(parts) > 1 else next(iter(parts), None)


def end_in_step(arm: Arm) -> list[Arm]:
    """Arms with the same matches, each of which has no leg or ends in a single step."""
    if not arm or arm[-1].least == arm[-1].most == 1:
        return [arm]
    *earlier, last = arm
    arms = end_in_step(tuple(earlier)) if last.least == 0 else []
    if last.most != 0:
        run = last.repeat(max(0, last.least - 1), last.most and last.most - 1)
        arms.append((*earlier, *[run] * (run.most != 0), last.repeat(1, 1)))
    return arms


def simplify(rules: Rules, arm: Arm, *, keep_verbs: bool = False) -> list[Arm]:
    """As `end_in_step`, with like legs that follow each other joined. Without its verbs, an arm has the same ends."""
    joined: list[Leg] = []
    for leg in arm if keep_verbs else [leg._replace(quiet=leg.sites(rules), hit=None) for leg in arm]:
        if joined and joined[-1].repeat(1, 1) == leg.repeat(1, 1):
            earlier = joined.pop()
            most = None if leg.most is None or earlier.most is None else earlier.most + leg.most
            joined.append(leg.repeat(earlier.least + leg.least, most))
        elif leg.most != 0:
            joined.append(leg)
    return end_in_step(tuple(joined))


def merge_arms(rules: Rules, arms: list[Arm]) -> Iterator[Arm]:
    """Arms that differ only in the set of their last step become one, unless a run's victims depend on that."""
    lasts: dict[tuple[Arm, int], list[Leg]] = defaultdict(list)
    for arm in dict.fromkeys(arms):
        if not arm or any(leg.hit and leg.is_run for leg in arm):
            yield arm
        else:
            lasts[arm[:-1], arm[-1].heading].append(arm[-1])
    for (earlier, heading), legs in lasts.items():
        quiet = unite(rules, (leg.quiet for leg in legs))
        yield (*earlier, Leg(heading, quiet, unite(rules, (leg.hit for leg in legs))))


def comes_back(rules: Rules, arm: Arm, *, to_origin: bool) -> bool:
    """May the arm step onto a site on which its verb has acted, or if asked, onto the one that it started from?"""
    if len({leg.heading for leg in arm}) <= 1 and all(lines_of(rules, leg.heading).longest is not None for leg in arm):
        return False
    places = list(members(rules.board.sites))
    barred = [to_origin << site for site in places]
    for index, leg in enumerate(arm):
        lines = lines_of(rules, leg.heading)
        if leg.is_run:
            if not lines.is_ordered or any(later.heading != leg.heading for later in arm[index:]):
                return to_origin or any(each.hit for each in arm[:-1])
            return any(lines.rays[site] & sites for site, sites in zip(places, barred, strict=True))
        for _ in range(leg.least):
            places = lines.step(places)
            if any(sites >> site & 1 for site, sites in zip(places, barred, strict=True)):
                return True
            if leg.hit:
                barred = [sites | 1 << site & rules.board.sites for site, sites in zip(places, barred, strict=True)]
    return False


@cache_per_game
def list_ends(rules: Rules, arm: Arm) -> list[Sites] | None:
    """For each origin, at least the sites on which an arm can end. It is None unless any run is along a last ray."""
    places = list(range(rules.board.sites.bit_length()))
    for index, leg in enumerate(arm):
        lines = lines_of(rules, leg.heading)
        if leg.is_run:
            is_ray = lines.is_ordered and all(later.heading == leg.heading for later in arm[index:])
            return [lines.rays[site] for site in places] if is_ray else None
        places = lines.step(places, leg.least)
    return [1 << site & rules.board.sites for site in places]


def find_possible(rules: Rules, sites: n.Value, *contents: Content) -> Sites:
    """The sites that a set may have while they hold one of these."""
    may = occupancy_of(rules).bounds(sites).may
    found = 0
    for content in contents:
        found |= may[content]
    return found


class _ArmFinder:
    """Follows the interpreter's `paths` in one player's view."""

    def __init__(self, rules: Rules, player: Player, travelling: bool) -> None:
        self._rules = rules
        self._player = player
        self._travelling = travelling

    def find_all(self, path: n.Path, heading: Heading | None) -> list[Arm]:
        ends = self._walk(path, [_Cursor((), heading)])
        arms = list(dict.fromkeys(arm for end in ends for arm in end_in_step(end.legs)))
        if not all(map(self._ignores_victims, arms)):
            raise Declined
        return [landed for arm in arms for landed in self._land(arm)] if self._travelling else arms

    def _ignores_victims(self, arm: Arm) -> bool:
        """Do the arm's verbs change nothing that it asks about later? Off a travel, a victim may be the mover."""
        rules = self._rules
        first = next((index for index, leg in enumerate(arm[:-1]) if leg.hit), None)
        if first is None:
            return True
        later = [leg.sites(rules) for leg in arm[first + (arm[first].most == 1) :]]
        if not self._travelling and any(mentions(rules, sites, n.Reads.MOVER) for sites in later):
            return False
        return all(is_pointwise(rules, sites) for sites in later) and not comes_back(rules, arm, to_origin=False)

    def _land(self, arm: Arm) -> Iterator[Arm]:
        """The mover's own site is free. Any other must be empty, unless the last step captures there."""
        if not arm:
            yield arm
            return
        last = arm[-1]
        if last.quiet and find_possible(self._rules, last.quiet, *PIECES, Content.TAKEN):
            last = last._replace(quiet=normalise_node(self._rules, n.Intersection(last.quiet, n.Empty())))
        yield (*arm[:-1], last)

    def _walk(self, path: n.Path, cursors: list[_Cursor]) -> list[_Cursor]:
        if len(cursors) > MOST_ARMS or any(len(cursor.legs) > _MOST_LEGS for cursor in cursors):
            raise Declined
        match path:
            case n.Face():
                return [at._replace(heading=heading) for at in cursors for heading in self._turn(path, at.heading)]
            case n.Step() | n.Onto():
                return [end for at in cursors for end in self._extend(at, self._make_leg(path, at.heading))]
            case n.Join():
                for part in path.parts:
                    cursors = self._walk(part, cursors)
                return cursors
            case n.EitherPath():
                return [end for at in cursors for end in self._choose(path, at)]
            case n.RepeatPath():
                return [end for at in cursors for end in self._repeat(path, at)]
            case n.EndsIn():
                return [end for at in cursors for end in self._keep_ends(path, at)]
        raise Declined

    def _turn(self, face: n.Face, heading: Heading | None) -> Iterator[Heading]:
        if heading is None and mentions(self._rules, face, n.Reads.HEADING):
            raise _NeedsHeading
        headings = find_headings(self._rules, face.directions, NONE if heading is None else heading, self._player)
        if headings is None:
            raise Declined
        return members(headings)

    def _make_leg(self, step: n.Step | n.Onto, heading: Heading | None) -> Leg:
        rules = self._rules
        if heading is None:
            raise _NeedsHeading
        sites = self._fix_heading(step.sites, heading)
        if isinstance(step, n.Onto) or not step.verb:
            return Leg(heading, sites)
        if step.verb is n.Verb.FLIP and self._travelling:
            raise Declined
        spared = set(Content) - set(OWNED if step.verb is n.Verb.FLIP else PIECES)
        if not find_possible(rules, sites, *spared):
            return Leg(heading, None, sites)
        neutral = [n.OfKind(index) for index, kind in enumerate(rules.kinds) if kind.neutral]
        targets = n.Union((n.Own(), n.Enemy(), *neutral * (step.verb is not n.Verb.FLIP)))
        return Leg(heading, None, normalise_node(rules, n.Intersection(sites, targets)))

    def _fix_heading(self, sites: n.Value, heading: Heading | None) -> n.Value:
        if heading is None and mentions(self._rules, sites, n.Reads.HEADING):
            raise _NeedsHeading
        fixed = fix_heading(self._rules, sites, NONE if heading is None else heading)
        if fixed is None:
            raise Declined
        return fixed

    def _extend(self, at: _Cursor, *legs: Leg) -> list[_Cursor]:
        """The cursor after some more legs, unless no line is so long."""
        arm = (*at.legs, *legs)
        if not legs:
            return [at]
        heading = arm[-1].heading
        if heading == NONE:
            return []
        lines = lines_of(self._rules, heading)
        if lines.bends:
            raise Declined
        steps = sum(leg.least for leg in takewhile(lambda leg: leg.heading == heading, reversed(arm)))
        if lines.longest is None and steps > _MOST_LEGS:
            raise Declined
        return [_Cursor(arm, at.heading)] if lines.longest is None or steps <= lines.longest else []

    def _choose(self, path: n.EitherPath, at: _Cursor) -> list[_Cursor]:
        """Choices that are single steps in the present heading become one leg."""
        ends = [end for part in path.parts for end in self._walk(part, [_Cursor((), at.heading)])]
        steps = [end.legs[0] for end in ends if _is_step(end, at.heading)]
        ends = [end for end in ends if not _is_step(end, at.heading)]
        if steps:
            quiet = unite(self._rules, (step.quiet for step in steps))
            hit = unite(self._rules, (step.hit for step in steps))
            ends.append(_Cursor((Leg(steps[0].heading, quiet, hit),), at.heading))
        return [kept for end in ends for kept in self._extend(at._replace(heading=end.heading), *end.legs)]

    def _repeat(self, path: n.RepeatPath, start: _Cursor) -> list[_Cursor]:
        """The rounds are written out, until all that are left are single steps straight on."""
        least = as_integer(path.least)
        most = as_integer(path.most)
        if least is None or (path.most and most is None) or least < 0:
            raise Declined
        ends: list[_Cursor] = []
        front = [start] if most is None or most >= least else []
        for rounds in count():
            if not front:
                break
            going, front = front, []
            for at in going:
                further = [] if rounds == most else self._walk(path.body, [_Cursor((), at.heading)])
                if len(further) == 1 and _is_step(further[0], at.heading):
                    ends += self._extend(at, further[0].legs[0].repeat(max(0, least - rounds), most and most - rounds))
                    continue
                ends += [at] * (rounds >= least)
                for end in further:
                    front += self._extend(at._replace(heading=end.heading), *end.legs)
            if rounds > _MOST_LEGS or len(ends) + len(front) > MOST_ARMS:
                raise Declined
        return ends

    def _keep_ends(self, path: n.EndsIn, at: _Cursor) -> Iterator[_Cursor]:
        """The set is judged before the last step acts, as that step's own sets are."""
        rules = self._rules
        wanted = self._fix_heading(path.sites, at.heading)

        def narrow(sites: n.Value | None) -> n.Value | None:
            return sites and normalise_node(rules, (n.Intersection if path.inside else n.Difference)(sites, wanted))

        for end in self._walk(path.path, [_Cursor((), at.heading)]):
            for arm in end_in_step(end.legs):
                if not arm:
                    raise Declined
                last = arm[-1]._replace(quiet=narrow(arm[-1].quiet), hit=narrow(arm[-1].hit))
                yield from self._extend(at._replace(heading=end.heading), *arm[:-1], last)


def _is_step(end: _Cursor, heading: Heading | None) -> bool:
    """Has the cursor made just one step, in this heading, and does it still face that way?"""
    return (
        len(end.legs) == 1
        and end.legs[0].least == end.legs[0].most == 1
        and end.legs[0].heading == end.heading == heading
    )
