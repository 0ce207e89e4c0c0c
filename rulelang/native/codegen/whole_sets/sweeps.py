"""Follows a straight path from a whole set of one word, where its heading or its counts are not known while compiling.

A step in one heading keeps the order of the sites on most boards, whatever their outline. It then
gathers the bits of the sites that have such a link, and scatters them on those at which one arrives.
Where every link of a heading adds the same to a site's number, a rotation does as well.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import set_of
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.lines import Lines, lines_of
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import INT, Value


class Sweep(NamedTuple):
    directions: n.Value
    parts: tuple[n.Path, ...]

    def follow(self, out: Emitter, sites: Value, way: IrWay, scope: IrScope, *, forwards: bool) -> Value:
        """Where the path can end if it starts on these sites. Backwards: where it can start to end on them."""
        found = out.code.variable(out.position.nowhere)
        with out.for_each_bit(out.value(self.directions, way, scope)) as heading:
            sweeper = _Sweeper(
                out, _prepare_step(out, heading, forwards), way, scope._replace(heading=heading), forwards
            )
            front = sites
            for part in self.parts if forwards else reversed(self.parts):
                front = sweeper.follow(part, front)
            found.set(found.get() | front)
        return found.get()


class _Sweeper(NamedTuple):
    out: Emitter
    step: Callable[[Value], Value]
    way: IrWay
    scope: IrScope
    forwards: bool

    def follow(self, path: n.Path, front: Value) -> Value:
        match path:
            case n.Step() | n.Onto():
                return (
                    self._keep(path.sites, self.step(front))
                    if self.forwards
                    else self.step(self._keep(path.sites, front))
                )
            case n.EndsIn() if self.forwards:
                return self._keep(path.sites, self.follow(path.path, front), inside=path.inside)
            case n.EndsIn():
                return self.follow(path.path, self._keep(path.sites, front, inside=path.inside))
            case n.RepeatPath():
                return self._repeat(path, front)
        raise AssertionError(f"`find_sweep` declines {path}")

    def _keep(self, wanted: n.Value, front: Value, *, inside: bool = True) -> Value:
        sites = self.out.value(wanted, self.way, self.scope, front)
        return front & (sites if inside else ~sites)

    def _repeat(self, path: n.RepeatPath, start: Value) -> Value:
        """Every line has an end, so no more rounds are made than there are sites."""
        code = self.out.code
        least, most = self.out.bounds(path, self.way, self.scope)
        front = code.variable(start)
        found = code.variable(start.coerce(0))
        rounds = code.variable(0)
        with code.loop() as end:
            done = rounds.get()
            code.jump(
                end, front.get().is_zero() if most is None else (done > most) | (done > len(self.out.board.names))
            )
            found.set(found.get() | (done >= least).select(front.get(), 0))
            front.set(self.follow(path.body, front.get()))
            rounds.set(done + 1)
        return found.get()


def _prepare_step(out: Emitter, heading: Value, forwards: bool) -> Callable[[Value], Value]:
    code = out.code
    all_lines = _list_lines(out.rules)
    leaving = code.look_up([_find_departures(lines) for lines in all_lines], heading)
    arriving = code.look_up([lines.arrivals for lines in all_lines], heading)
    source, target = (leaving, arriving) if forwards else (arriving, leaving)
    if _are_regular(out.rules):
        offset = code.look_up([(lines.offset or 0) * (-1 if forwards else 1) % 64 for lines in all_lines], heading)
        return lambda sites: (sites & source).rotate_right(offset)

    def gather_and_scatter(sites: Value) -> Value:
        gathered = code.pure_call("llvm.x86.bmi.pext.64", INT, sites, source)
        return code.pure_call("llvm.x86.bmi.pdep.64", INT, gathered, target)

    return gather_and_scatter


def _list_lines(rules: Rules) -> list[Lines]:
    return [lines_of(rules, heading) for heading in range(len(rules.board.headings))]


def _find_departures(lines: Lines) -> int:
    return set_of(site for site, ahead in enumerate(lines.following) if ahead != lines.beyond)


@cache_per_game
def _are_regular(rules: Rules) -> bool:
    return all(not lines.bends and (lines.offset is not None or not lines.arrivals) for lines in _list_lines(rules))


@cache_per_game
def _keep_order(rules: Rules) -> bool:
    def keeps_order(lines: Lines) -> bool:
        ends = [site for site in lines.following if site != lines.beyond]
        return not lines.bends and ends == sorted(set(ends))

    return all(map(keeps_order, _list_lines(rules)))


def find_sweep(out: Emitter, what: n.Path | n.Action) -> Sweep | None:
    """For a path that faces some directions and then only steps, without a verb."""
    match what:
        case n.Join((n.Face(directions), *parts)) if out.board.words == 1 and all(map(_goes_straight, parts)):
            if _are_regular(out.rules) or ("bmi2" in out.code.module.features and _keep_order(out.rules)):
                return Sweep(directions, tuple(parts))
    return None


def _goes_straight(path: n.Path) -> bool:
    match path:
        case n.Step(verb=None) | n.Onto() | n.RepeatPath(body=n.Step(verb=None)):
            return True
    return isinstance(path, n.EndsIn) and _goes_straight(path.path)
