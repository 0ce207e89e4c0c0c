"""Follows a path from one site without a loop or a branch, by the masks of a `RayTable`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE
from rulelang.native.codegen.arms import find_fan
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.narrowing import expect
from rulelang.native.codegen.predicates import cache_per_game, mentions
from rulelang.native.codegen.ray_tables import RayTable, Slot, Test, build_ray_table
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value, constant


class Rays(NamedTuple):
    """A path as a table. If it starts by facing directions that the position decides, those are its `opening`."""

    table: RayTable
    opening: n.Value | None = None

    def emit_ends(self, out: Emitter, site: Value, way: IrWay, scope: IrScope) -> Value:
        """The sites on which the path's matches end."""
        found = out.code.variable(out.position.nowhere)
        with self._for_each_row(out, site, way, scope) as (read, judge):
            by_last: dict[Test | None, Value] = {}
            for slot in self.table.slots:
                reached, _ = _follow(out, slot, read, judge)
                by_last[slot.pattern.last] = reached | by_last.get(slot.pattern.last, 0)
            ends = found.get()
            for last, reached in by_last.items():
                ends |= reached & out.value(last.sites, way, scope, self._expect(out, reached)) if last else reached
            found.set(ends)
        return found.get()

    def emit_victims(self, out: Emitter, site: Value, way: IrWay, scope: IrScope) -> tuple[Value, Value]:
        """Whether the path has a match, and the sites on which the verbs of all its matches act."""
        found = out.code.variable(out.position.nowhere)
        victims = out.code.variable(out.position.nowhere)
        with self._for_each_row(out, site, way, scope) as (read, judge):
            for slot in self.table.slots:
                ends, hit = _follow(out, slot, read, judge)
                if last := slot.pattern.last:
                    among = self._expect(out, ends)
                    ends &= out.value(last.sites, way, scope, among)
                    hit |= ends & out.value(last.hit, way, scope, among) if last.hit else 0
                victims.set(victims.get() | ends.is_nonzero().select(hit, 0))
                found.set(found.get() | ends)
        return found.get().is_nonzero(), victims.get()

    def _expect(self, out: Emitter, ends: Value) -> Value:
        return expect(out, ends, self.table.most_ends)

    @contextmanager
    def _for_each_row(
        self, out: Emitter, site: Value, way: IrWay, scope: IrScope
    ) -> Iterator[tuple[Callable[[int], Value], Callable[[n.Value], Value]]]:
        if self.opening is None:
            yield self._open_row(out, site, scope.heading_in(way), way, scope)
        else:
            with out.for_each_bit(out.value(self.opening, way, scope)) as heading:
                yield self._open_row(out, site, heading, way, scope)

    def _open_row(
        self, out: Emitter, site: Value, heading: Value, way: IrWay, scope: IrScope
    ) -> tuple[Callable[[int], Value], Callable[[n.Value], Value]]:
        """Functions that give a column's mask, and a set as far as that bears on this row."""
        code = out.code
        table = self.table
        type_ = out.position.type
        row = out.seating.player(scope.view) if table.player_count > 1 else constant(0)
        if table.heading_count > 1:
            row = row * table.heading_count + (heading - NONE)
        first = code.module.table(table.masks, type_.bits)

        @cache
        def read(column: int) -> Value:
            address = code.offset(first, row * table.span + site, table.row_length * type_.bits // 8)
            address = code.pure(address.type, f"freeze {address}")  # or each column gets an address of its own
            return code.load(address, column * type_.bits // 64, type_)

        @cache
        def judge(sites: n.Value) -> Value:
            column, count = table.asked.get(sites, (None, 0))
            return out.value(sites, way, scope, None if column is None else expect(out, read(column), count))

        return read, judge


@cache_per_game
def find_rays(rules: Rules, path: n.Path, *, travelling: bool = False, victims: bool = False) -> Rays | None:
    """The rays of a path, or of a travel along it. Those with `victims` are for `emit_victims`."""
    opening = None
    fan = find_fan(rules, path, travelling=travelling)
    if fan is None and (parts := _split_opening(rules, path)):
        opening, rest = parts
        fan = find_fan(rules, rest, travelling=travelling)
    table = fan and build_ray_table(rules, fan, victims=victims)
    return Rays(table, opening) if table else None


def _split_opening(rules: Rules, path: n.Path) -> tuple[n.Value, n.Path] | None:
    """The directions that a path starts by facing, and the rest of it."""
    match path:
        case n.Face():
            return path.directions, n.Join(())
        case n.Join((first, *rest)) if parts := _split_opening(rules, first):
            return parts[0], n.Join((parts[1], *rest))
        case n.EndsIn() if not mentions(rules, path.sites, n.Reads.HEADING) and (
            parts := _split_opening(rules, path.path)
        ):
            return parts[0], n.EndsIn(parts[1], path.sites, path.inside)
    return None


def _follow(
    out: Emitter, slot: Slot, read: Callable[[int], Value], judge: Callable[[n.Value], Value]
) -> tuple[Value, Value]:
    """The sites that a slot's last step may try, and those on which its earlier steps act if one of them passes."""
    pattern = slot.pattern
    unmet = victims = out.position.nowhere

    def note_victims(test: Test | None, sites: Value) -> None:
        nonlocal victims
        victims |= sites & judge(test.hit) if test and test.hit else 0

    def go_on(run: Test | None, ahead: Value) -> Value:
        """Those of the sites ahead that a run passes, and the one after them."""
        stops = ahead & ~judge(run.sites) if run else ahead
        reached = ahead & (stops.up_to_lowest() if pattern.rises else stops.down_to_highest())
        note_victims(run, reached)
        return reached

    for test, column in zip(pattern.needs, slot.needs, strict=True):
        unmet |= read(column) & ~judge(test.sites)
        note_victims(test, read(column))
    ahead = read(slot.ray)
    for run, step in pattern.stretches:
        reached = go_on(run, ahead)
        note_victims(step, reached)
        ahead = (reached & judge(step.sites)).is_nonzero().select(ahead ^ reached, 0)
    if pattern.stretches or pattern.run:
        ahead = go_on(pattern.run, ahead)
    ends = ahead if slot.ends == slot.ray else ahead & read(slot.ends)
    return unmet.is_zero().select(ends, 0), victims
