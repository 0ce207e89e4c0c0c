"""Follows a path from one site without a loop or a branch, by the masks of a `RayTable`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.one_site.abreast import Abreast
from rulelang.native.codegen.one_site.arms import find_fan
from rulelang.native.codegen.one_site.ray_tables import RayTable, Slot, Test, build_ray_table
from rulelang.native.codegen.proofs.narrowing import expect
from rulelang.native.codegen.proofs.predicates import COSTLY, cache_per_game, mentions
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value, constant

_FEW_MASKS = 6


class Rays(NamedTuple):
    """A path as a table. If it starts by facing directions that the position decides, those are its `opening`."""

    table: RayTable
    opening: n.Value | None = None

    def emit_ends(self, out: Emitter, site: Value, way: IrWay, scope: IrScope, wanted: Value | None = None) -> Value:
        """The sites on which the path's matches end. If a few pieces are wanted, others may be left out."""
        found = out.code.variable(out.position.nowhere)
        with self._for_each_heading(out, way, scope) as heading:
            found.set(found.get() | _Row(out, self.table, site, heading, way, scope).find_ends(wanted))
        return found.get()

    def emit_victims(self, out: Emitter, site: Value, way: IrWay, scope: IrScope) -> tuple[Value, Value]:
        """Whether the path has a match, and the sites on which the verbs of all its matches act."""
        found = [out.code.variable(out.position.nowhere) for _ in range(2)]
        with self._for_each_heading(out, way, scope) as heading:
            more = _Row(out, self.table, site, heading, way, scope).find_victims()
            set_all(found, [sites | earlier.get() for sites, earlier in zip(more, found, strict=True)])
        ends, victims = found
        return ends.get().is_nonzero(), victims.get()

    def _for_each_heading(self, out: Emitter, way: IrWay, scope: IrScope) -> AbstractContextManager[Value]:
        if self.opening is None:
            return nullcontext(scope.heading_in(way))
        return out.for_each_bit(out.value(self.opening, way, scope))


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


class _Row:
    """Code for one row of a table."""

    def __init__(self, out: Emitter, table: RayTable, site: Value, heading: Value, way: IrWay, scope: IrScope) -> None:
        self._out = out
        self._table = table
        self._way = way
        self._scope = scope
        setting = out.seating.player(scope.view) if table.player_count > 1 else constant(0)
        if table.heading_count > 1:
            setting = setting * table.heading_count + (heading - NONE)
        self._number = setting * table.span + site
        # Only where a set is two words is a vector quicker, and only if it can count leading zeros.
        has_vectors = out.board.words == 2 and "avx512cd" in out.code.module.features
        self._bundles = table.bundles if has_vectors else []
        self._slots = [slot for slot in table.slots if not any(slot in bundle for bundle in self._bundles)]

    def find_ends(self, wanted: Value | None) -> Value:
        by_last = defaultdict(list)
        for slot in self._slots:
            by_last[slot.pattern.last].append(slot)
        found = self._out.position.nowhere
        for slots in by_last.values():
            found |= self._skip_if_out_of_range(slots, wanted, self._find_ends_of)
        for bundle in self._bundles:
            found |= self._skip_if_out_of_range(bundle, wanted, lambda slots: self._follow_abreast(slots)[0].unite())
        return found

    def _find_ends_of(self, slots: list[Slot]) -> Value:
        """They have the same last step."""
        reached = reduce(or_, (self._follow(slot)[0] for slot in slots))
        last = slots[0].pattern.last
        return self._keep_in(last.sites, reached) if last else reached

    def _skip_if_out_of_range(
        self, slots: list[Slot], wanted: Value | None, find: Callable[[list[Slot]], Value]
    ) -> Value:
        """A piece is seldom in range of a given site. So a branch pays, unless the slots take very few instructions."""
        out = self._out
        masks = sum(len(slot.needs) + len(slot.pattern.stretches) + slot.pattern.has_ray for slot in slots)
        lasts = [slot.pattern.last.sites for slot in slots if slot.pattern.last]
        is_plain = len(lasts) == len(slots) and not any(out.effects.contains(sites, *COSTLY) for sites in lasts)
        is_cheap = masks * out.board.words <= _FEW_MASKS
        if wanted is None or is_cheap or not is_plain:
            return find(slots)
        in_range = out.code.look_up(self._table.list_ends_of(slots), self._number, wanted.type)
        found = out.code.variable(out.position.nowhere)
        with out.code.when((in_range & wanted & reduce(or_, map(self._judge, lasts))).is_nonzero()):
            found.set(find(slots))
        return found.get()

    def find_victims(self) -> tuple[Value, Value]:
        """The ends, and the victims."""
        found = victims = self._out.position.nowhere
        for slot in self._slots:
            ends, hit = self._follow(slot)
            if last := slot.pattern.last:
                ends = self._keep_in(last.sites, ends)
                hit |= self._keep_in(last.hit, ends) if last.hit else 0
            found |= ends
            victims |= ends.is_nonzero().select(hit, 0)
        for bundle in self._bundles:
            all_ends, all_hit = self._follow_abreast(bundle)
            found |= all_ends.unite()
            victims |= all_hit.keep_if_any(all_ends).unite()
        return found, victims

    def _read(self, column: int) -> Value:
        code = self._out.code
        type_ = self._out.position.type

        def find_address() -> Value:
            first = code.module.table(self._table.masks, type_.bits)
            address = code.offset(first, self._number, len(self._table.columns) * type_.bits // 8)
            return code.pure(address.type, f"freeze {address}")  # or LLVM makes an address for each column

        row = code.reuse((self._table, self._number.text), find_address)
        return code.reuse((row.text, column), lambda: code.load(row, column * type_.bits // 64, type_))

    def _judge(self, sites: n.Value | None) -> Value:
        """A set, as far as it bears on this row."""
        if sites is None:
            return self._out.position.nowhere
        column, count = self._table.asked.get(sites, (None, 0))
        among = None if column is None else expect(self._out, self._read(column), count)
        return self._out.value(sites, self._way, self._scope, among)

    def _keep_in(self, sites: n.Value, ends: Value) -> Value:
        return ends & self._out.value(sites, self._way, self._scope, expect(self._out, ends, self._table.most_ends))

    def _follow(self, slot: Slot) -> tuple[Value, Value]:
        """The sites that a slot's last step may try, and those on which its earlier steps act if one of them passes."""
        pattern = slot.pattern
        unmet = victims = self._out.position.nowhere
        for need, column in zip(pattern.needs, slot.needs, strict=True):
            unmet |= self._read(column) & ~self._judge(need.sites)
            victims |= self._read(column) & self._judge(need.hit)
        ahead = self._read(slot.ray)
        for run, step in pattern.stretches:
            reached = self._go_on(run, ahead, rises=pattern.rises)
            victims |= reached & (self._judge(run.hit if run else None) | self._judge(step.hit))
            ahead = (reached & self._judge(step.sites)).is_nonzero().select(ahead ^ reached, 0)
        if pattern.has_ray:
            ahead = self._go_on(pattern.run, ahead, rises=pattern.rises)
            victims |= ahead & self._judge(pattern.run.hit if pattern.run else None)
        ends = ahead if slot.ends == slot.ray else ahead & self._read(slot.ends)
        return unmet.is_zero().select(ends, 0), victims

    def _go_on(self, run: Test | None, ahead: Value, *, rises: bool) -> Value:
        """Those of the sites ahead that a run passes, and the one after them."""
        stops = ahead & ~self._judge(run.sites if run else None)
        return ahead & (stops.up_to_lowest() if rises else stops.down_to_highest())

    def _follow_abreast(self, bundle: list[Slot]) -> tuple[Abreast, Abreast]:
        """The ends of each of a bundle's slots, and its victims if it has an end."""
        code = self._out.code

        def read(columns: Iterable[int]) -> Abreast:
            masks = [self._table.columns[column] for column in columns]
            return Abreast.look_up(code, masks, self._number, self._out.board.words)

        def judge(tests: Sequence[Test | None]) -> Abreast:
            return Abreast.of(code, [self._judge(test and test.sites) for test in tests])

        def judge_hits(tests: Sequence[Test | None]) -> Abreast:
            return Abreast.of(code, [self._judge(test and test.hit) for test in tests])

        def go_on(runs: Sequence[Test | None], ahead: Abreast) -> Abreast:
            return ahead & (ahead & ~judge(runs)).until_stops([pattern.rises for pattern in patterns])

        patterns = [slot.pattern for slot in bundle]
        ahead = read(slot.ray for slot in bundle)
        victims = judge([None] * len(bundle))
        for stretches in zip(*(pattern.stretches for pattern in patterns), strict=True):
            runs, steps = zip(*stretches, strict=True)
            reached = go_on(runs, ahead)
            victims |= reached & (judge_hits(runs) | judge_hits(steps))
            ahead = (ahead ^ reached).keep_if_any(reached & judge(steps))
        runs, lasts = zip(*((pattern.run, pattern.last) for pattern in patterns), strict=True)
        reached = go_on(runs, ahead)
        ends = reached & judge(lasts)
        if any(slot.ends != slot.ray for slot in bundle):
            ends &= read(slot.ends for slot in bundle)
        return ends, victims | reached & judge_hits(runs) | ends & judge_hits(lasts)
