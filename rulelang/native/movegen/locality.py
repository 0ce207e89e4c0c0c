"""Finds which sites the rest of a move could change, once a site has been chosen. So a result tells where it began.

The move is followed without a position. Each set stands for all that it could be, and a path passes
every test. Whatever this module does not name may be any site.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Heading, Headings, Sites, members
from rulelang.native.codegen.proofs.bounds import most_changes, most_number
from rulelang.native.codegen.proofs.folding import find_plain_constant
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game

_MOST_WORK = 120_000  # nodes that are followed, for all the sites together

_Names: TypeAlias = tuple[tuple[n.Slot, int], ...]  # what each variable's sites or directions may be, innermost first
_Cursors: TypeAlias = dict[Heading, Sites]


class _Reach(NamedTuple):
    changed: Sites
    mover: Sites  # where it may be
    may_pick: bool  # may the way have no mover?

    def union(self, other: _Reach) -> _Reach:
        return _Reach(self.changed | other.changed, self.mover | other.mover, self.may_pick or other.may_pick)


class _TooLong(Exception):
    pass


@cache_per_game
def tabulate_causes(rules: Rules, actions: tuple[n.Action, ...], slot: n.Slot | None) -> list[Sites] | None:
    """For each site, the choices after which these actions may change it. None if that would tell little.

    The choice is the site of the first action's variable that has a slot, or else that of the mover.
    """
    follower = rules.derive(_Follower)
    follower.work = 0
    everywhere = rules.board.sites
    causes = [0] * everywhere.bit_length()
    try:
        for chosen in members(everywhere):
            bit = 1 << chosen
            reach = _Reach(0, bit, may_pick=False) if slot is None else _Reach(0, everywhere, may_pick=True)
            for index, action in enumerate(actions):
                reach = follower.act(action, reach, ((slot, bit),) if index == 0 and slot is not None else ())
            for site in members(reach.changed):
                causes[site] |= bit
    except _TooLong:
        return None
    return causes if 2 * sum(map(int.bit_count, causes)) < everywhere.bit_count() ** 2 else None


class _Follower:
    def __init__(self, rules: Rules) -> None:
        self.work = 0
        self._rules = rules
        self._everywhere = rules.board.sites
        self._any_heading = (1 << len(rules.board.headings)) - 1
        self._step = cache(self._find_steps)
        self._follow = cache(self._follow_afresh)

    def _spend(self) -> None:
        self.work += 1
        if self.work > _MOST_WORK:
            raise _TooLong

    # ---- Actions

    def act(self, action: n.Action, reach: _Reach, names: _Names) -> _Reach:
        self._spend()
        rules = self._rules
        if not (most_changes(rules, action) or effects_of(rules).does(action, n.Does.PICK_MOVER, n.Does.RELEASE)):
            return reach
        changed, mover, may_pick = reach
        parts = [part for part in action.children() if isinstance(part, n.Action)]
        match action:
            case n.Then() | n.Named() | n.Most() | n.TheirAction():
                return reduce(lambda before, part: self.act(part, before, names), parts, reach)
            case n.Either() | n.Else():
                return reduce(_Reach.union, [self.act(part, reach, names) for part in parts])
            case n.ByKind():
                picked = _Reach(changed, self._everywhere, may_pick=False) if may_pick and action.chooses else reach
                return reduce(_Reach.union, [self.act(part, picked, names) for part in parts], picked)
            case n.By():
                done = self.act(action.action, _Reach(0, self._sites(action.sites, mover, names), False), names)
                moved = done.changed if mover & done.changed else 0  # the earlier mover may be the one that it moves
                return _Reach(changed | done.changed, mover | moved | done.mover * may_pick, may_pick and done.may_pick)
            case n.Chain() | n.Repeat() | n.While() | n.Each():
                return self._repeat(action, reach, names)
            case n.Choose() | n.ChooseNumber() | n.With():
                cases = [((action.slot, value), *names) for value in self._list_cases(action, mover, names)]
                return reduce(_Reach.union, [self.act(action.body, reach, inner) for inner in cases])
            case n.Release():
                return _Reach(changed, 0, may_pick=True)
        return self._act_simply(action, reach, names)

    def _act_simply(self, action: n.Action, reach: _Reach, names: _Names) -> _Reach:
        changed, mover, may_pick = reach
        match action:
            case n.Travel():
                ends, hit = self._follow(action.path, mover, names)
                return _Reach(changed | mover | ends | hit, ends, may_pick)
            case n.Go():
                ends = self._sites(action.sites, mover, names)
                return _Reach(changed | mover | ends, ends, may_pick)
            case n.Every():
                return reach._replace(changed=changed | self._follow(action.path, mover, names)[1])
            case n.Place():
                sites = self._sites(action.sites, mover, names)
                return _Reach(changed | sites, mover | sites * may_pick, may_pick=False)
            case n.OnOne() | n.OnEvery():
                return reach._replace(changed=changed | self._sites(action.sites, mover, names))
        return _Reach(self._everywhere, self._everywhere, may_pick=True)

    def _repeat(self, loop: n.Chain | n.Repeat | n.While | n.Each, reach: _Reach, names: _Names) -> _Reach:
        if isinstance(loop, n.Each):
            names = ((loop.slot, self._sites(loop.sites, reach.mover, names)), *names)
        most = as_integer(loop.most) if isinstance(loop, n.Repeat) else None
        for _ in count() if most is None else range(most):
            further = reach.union(self.act(loop.body, reach, names))
            if further == reach:
                break
            reach = further
        return reach

    def _list_cases(self, binder: n.Choose | n.ChooseNumber | n.With, mover: Sites, names: _Names) -> list[int]:
        """What the variable may be. Directions are taken one by one, since a path may face the same one twice."""
        variable = effects_of(self._rules).variables(binder.body).get(binder.slot)
        if isinstance(binder, n.ChooseNumber) or variable is None or variable.sort not in ("sites", "directions"):
            return [-1]
        value = binder.choices if isinstance(binder, n.Choose) else binder.value
        if variable.sort == "sites":
            return [self._sites(value, mover, names)]
        headings = self._headings(value, names)
        is_chosen = isinstance(binder, n.Choose) and headings
        return [1 << heading for heading in members(headings)] if is_chosen else [headings]

    # ---- Values

    def _look_up(self, node: n.Value, names: _Names, everything: int) -> int:
        if isinstance(node, n.Variable):
            return next((value for slot, value in names if slot == node.slot), everything) & everything
        return reduce(or_, find_plain_constant(self._rules, node) or [everything])

    def _headings(self, node: n.Value, names: _Names) -> Headings:
        return self._look_up(node, names, self._any_heading)

    def _sites(self, node: n.Value, mover: Sites, names: _Names) -> Sites:
        self._spend()
        match node:
            case n.Mover():
                return mover
            case n.Union():
                return reduce(or_, [self._sites(part, mover, names) for part in node.parts])
            case n.If():
                return self._sites(node.then, mover, names) | self._sites(node.otherwise, mover, names)
            case n.Intersection():
                return self._sites(node.left, mover, names) & self._sites(node.right, mover, names)
            case n.Difference(left=wider) | n.Where(sites=wider) | n.Can(sites=wider) | n.Extreme(sites=wider):
                return self._sites(wider, mover, names)
            case n.From(what, starts) if isinstance(what, n.Path):
                return self._follow(what, self._sites(starts, mover, names), names)[0]
        return self._look_up(node, names, self._everywhere)

    # ---- Paths

    def _follow_afresh(self, path: n.Path, starts: Sites, names: _Names) -> tuple[Sites, Sites]:
        """Where a path may end, and where it may capture or flip."""
        hit: list[Sites] = []
        ends = self._walk(path, dict.fromkeys(members(self._any_heading), starts), names, hit)
        return reduce(or_, ends.values(), 0), reduce(or_, hit, 0)

    def _walk(self, path: n.Path, cursors: _Cursors, names: _Names, hit: list[Sites]) -> _Cursors:
        self._spend()
        match path:
            case n.Face():
                return dict.fromkeys(members(self._headings(path.directions, names)), reduce(or_, cursors.values(), 0))
            case n.Step() | n.Onto():
                stepped = _unite([self._step(heading, sites) for heading, sites in cursors.items()])
                hit += stepped.values() if isinstance(path, n.Step) and path.verb else ()
                return stepped
            case n.Join():
                return reduce(lambda before, part: self._walk(part, before, names, hit), path.parts, cursors)
            case n.EitherPath() | n.ElsePath():
                return _unite([self._walk(part, cursors, names, hit) for part in path.parts])
            case n.EndsIn() | n.Via():
                return self._walk(path.path, cursors, names, hit)
            case n.RepeatPath():
                most = most_number(self._rules, path.most) if path.most else None
                for rounds in count():
                    further = _unite([cursors, self._walk(path.body, cursors, names, hit)])
                    if further == cursors or (most is not None and rounds >= most):
                        return cursors
                    cursors = further
        hit.append(self._everywhere)
        return dict.fromkeys(members(self._any_heading), self._everywhere)

    def _find_steps(self, heading: Heading, sites: Sites) -> _Cursors:
        ends: _Cursors = defaultdict(int)
        for site in members(sites):
            if link := self._rules.board.links[site].get(heading):
                ends[link.heading] |= 1 << link.site
        return ends


def _unite(parts: list[_Cursors]) -> _Cursors:
    united: _Cursors = defaultdict(int)
    for cursors in parts:
        for heading, sites in cursors.items():
            united[heading] |= sites
    return united
