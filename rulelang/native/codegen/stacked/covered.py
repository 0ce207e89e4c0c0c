"""The stacks of a way, in a game that has them. Beside `counts` and `position`, only this module stores pieces.

A way has its top pieces as in any game, and the others as `model/stack_layout.py` packs them. It
holds the `counts`, the `covered_digits` and the set of the `mixed` sites among its own values, so a
stack of like pieces is changed without a branch. Of the rows of the mixed stacks it holds the first
words, and the others are at `covered_place` in scratch memory. `native/packed_stacks.py` reads and
changes those. Some pieces on their way from one site to another are a pile, as `native/piles.py`
describes it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

from rulelang.model.layout import layout_of
from rulelang.native import packed_stacks, piles
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.pile_values import (
    Codes,
    call_if,
    code_of_run,
    count_in,
    find_code,
    has_one_code,
    is_mixed,
    join_piles,
    keep_by_code,
    length_of,
    make_run,
    read_code,
)
from rulelang.native.codegen.position import read_digits
from rulelang.native.codegen.stacked import counts
from rulelang.native.codegen.stacked.counts import count_at
from rulelang.native.codegen.way import ZERO, IrWay, View
from rulelang.native.llvm.values import FALSE, INT, Operand, Value, as_value, constant
from rulelang.runtime import scratch

_STACK_FIELDS = ("counts", "covered_digits", "mixed", "first_rows", "covered_place")


# ---- Reading stacks


def height_at(out: Emitter, way: IrWay, site: Value) -> Value:
    height = count_at(out, way, site) + out.position.pieces(way).bit(site).resize(64)
    out.position.heights.add(_name_height(height, way, site))
    return height


def is_height(out: Emitter, number: Value, way: IrWay, site: Value) -> bool:
    """Is a number known to be the height of a site's stack?"""
    return _name_height(number, way, site) in out.position.heights


def _name_height(number: Value, way: IrWay, site: Value) -> tuple[str, ...]:
    return tuple(value.text for value in (number, site, way.counts, *way.owners))


def covered_at(out: Emitter, way: IrWay, site: Value) -> Value:
    count = count_at(out, way, site)
    if has_one_code(out):
        return count
    pile = out.code.variable(make_run(read_digits(way.covered_digits, site), count))
    with out.code.when(way.mixed.bit(site), rare=True):
        pile.set(_call_for_mixed(out, _emit_read_mixed, way, site)[0])
    return pile.get()


def top_at(out: Emitter, way: IrWay, site: Value) -> Value:
    """The pile of the top piece alone, or the empty one."""
    has_top = out.position.pieces(way).bit(site)
    if has_one_code(out):
        return has_top.resize(64)
    code = find_code(out, out.position.owner_at(way, site), out.position.kind_at(way, site))
    return has_top.select(make_run(code), 0)


def stack_at(out: Emitter, way: IrWay, site: Value) -> Value:
    return join_piles(out, covered_at(out, way, site), top_at(out, way, site))


def keep_alike(out: Emitter, way: IrWay, sites: Value, codes: Codes, view: View) -> Value:
    """Those of some sites that are not mixed and whose covered pieces, if any, have one of the codes."""
    return keep_by_code(out, [*way.covered_digits], codes, view, sites & ~way.mixed)


def count_covered(out: Emitter, way: IrWay, sites: Value, codes: Codes, view: View = 0) -> Value:
    """How many covered pieces of these sites have one of the codes."""
    if all(len(codes(player)) == len(out.rules.owned_kinds) for player in out.rules.seats):
        return counts.add_up(out, way, sites)
    alike = counts.add_up(out, way, keep_alike(out, way, sites, codes, view))
    if has_one_code(out):
        return alike
    count = out.code.variable(alike)
    with out.for_each_bit(sites & way.mixed) as site, out.temporary_memory():
        count.set(count.get() + count_in(out, covered_at(out, way, site), codes, view))
    return count.get()


def find_changed_stacks(out: Emitter, way: IrWay, other: IrWay) -> Value:
    """Of the sites of a way's pieces, those on which another way has other covered pieces."""
    any_differs = reduce(or_, map(Value.differs, _list_stack_fields(way), _list_stack_fields(other)))
    changed = out.code.variable(out.position.nowhere)
    with out.for_each_bit(any_differs.select(out.position.pieces(way), 0)) as site:
        differs = out.call(piles.piles_differ, covered_at(out, way, site), covered_at(out, other, site))
        changed.set(changed.get() | differs.resize(out.position.type.bits) << site)
    return changed.get()


def find_taller(out: Emitter, way: IrWay, other: IrWay) -> Value:
    """The sites whose stacks are taller than another way's."""
    heights, others = (
        counts.as_lanes(out, each) + counts.within(out, out.position.pieces(each), counts.to_each(out, 1))
        for each in (way, other)
    )
    return counts.to_sites(out, heights.compare("ugt", others))


def intern_stacks(out: Emitter, way: IrWay, start: IrWay, known: Sequence[Value]) -> IrWay:
    """The way with what it has in scratch memory named by the first place at which a set has seen the like.

    There are three sets. Words that have not changed since the start keep their place.
    """
    stacks = layout_of(out.rules).stacks
    assert stacks
    known_counts, known_rows, known_piles = known

    def intern(place: Value, first_place: Value, known: Value, words: int) -> Value:
        if place.text == first_place.text:
            return place
        first = call_if(out, place.differs(first_place), ZERO, scratch.add_to_set, known, place, words)
        return first.is_nonzero().select(first, place)

    def intern_pile(pile: Value) -> Value:
        is_long = FALSE if has_one_code(out) else (pile & piles.LONG).is_nonzero()
        return call_if(out, is_long, pile, piles.intern_pile, known_piles, pile)

    if not counts.are_held(out.rules):
        way = way._replace(counts=intern(way.counts, start.counts, known_counts, stacks.count_words))
    place = intern(way.covered_place, start.covered_place, known_rows, stacks.digits * stacks.row_words)
    return way._replace(covered_place=place, loose_pile=tuple(map(intern_pile, way.loose_pile)))


# ---- Changing stacks


def restack(
    out: Emitter, way: IrWay, site: Value, keep: Operand, lower: Value = ZERO, upper: Value = ZERO
) -> tuple[IrWay, Value]:
    """The way once a site has only its lowest `keep` covered pieces and two piles on those, and the pile that has gone.

    The top piece stays as it is. The caller has seen that the site has so many, and room for the piles.
    """
    code = out.code
    kept = as_value(keep)
    count = count_at(out, way, site)
    length = kept + length_of(out, lower) + length_of(out, upper)
    if has_one_code(out):
        return counts.set_count(out, way, site, length), count - kept
    old_code = read_digits(way.covered_digits, site)
    # A pile's *sort* is all of it but its length.
    sorts = [(kept, old_code << piles.CONTENT_SHIFT), *((pile, pile & ~piles.LENGTH) for pile in (lower, upper))]
    sorts = [(size.is_nonzero(), sort) for size, sort in sorts if size.known != 0]
    new_sort = reduce(or_, (has_any.select(sort, 0) for has_any, sort in sorts), ZERO)
    is_slow = way.mixed.bit(site) | is_mixed(out, lower | upper)
    for has_any, sort in sorts if len(sorts) > 1 else ():
        is_slow |= has_any & sort.differs(new_sort)
    results = [code_of_run(out, new_sort), make_run(old_code, count - kept), way.mixed, way.covered_place]
    results += way.first_rows
    variables = [code.variable(value) for value in results]
    with code.when(is_slow, rare=True):
        place, firsts = _call_for_mixed(out, _emit_restack_mixed, way, site, old_code, kept, lower, upper)
        left, removed = (code.load(firsts, word) for word in (packed_stacks.LEFT, packed_stacks.REMOVED))
        new_code = is_mixed(out, left).select(ZERO, code_of_run(out, left))
        mixed = _set_member(way.mixed, site, is_mixed(out, left))
        set_all(variables, [new_code, removed, mixed, place, *out.load_all(firsts, 0, way.first_rows)])
    new_code, removed, mixed, place, *first_rows = (variable.get() for variable in variables)
    digits = tuple(_set_member(sites, site, new_code.bit(digit)) for digit, sites in enumerate(way.covered_digits))
    way = way._replace(covered_digits=digits, mixed=mixed, first_rows=tuple(first_rows), covered_place=place)
    return counts.set_count(out, way, site, length), removed


def _set_member(sites: Value, site: Value, is_member: Value) -> Value:
    return sites & ~(sites.coerce(1) << site) | is_member.resize(sites.type.bits) << site


def put_top(out: Emitter, way: IrWay, site: Value, code: Value, condition: Value) -> IrWay:
    """The way with a top piece on a site that has none, if a condition holds."""
    return out.position.put_pieces(way, condition.resize(way.blocked.type.bits) << site, *read_code(out, code))


def uncover_site(out: Emitter, way: IrWay, site: Value) -> IrWay:
    """The way once a site, which has no top piece and is not blocked, shows what it has."""
    count = count_at(out, way, site)
    way, top = restack(out, way, site, count - count.is_nonzero().resize(64))
    return put_top(out, way, site, code_of_run(out, top), count.is_nonzero())


def uncover(out: Emitter, way: IrWay, sites: Value) -> IrWay:
    """As `uncover_site`, for some sites."""
    if sites.known == 0 or not out.rules.has_stacks:
        return way
    stacked = counts.find_stacked(out, way, sites)
    if has_one_code(out) and counts.are_held(out.rules):
        lowered = counts.as_lanes(out, way) - counts.within(out, stacked, counts.to_each(out, 1))
        return out.position.put_pieces(counts.with_lanes(way, lowered), stacked, *read_code(out, ZERO))
    latest = WayVariable(out, way)
    with out.for_each_bit(stacked) as site:
        latest.set(uncover_site(out, latest.get(), site))
    return latest.get()._replace(marks=way.marks, state=way.state)


# ---- Mixed stacks. Their code is long, and so is in functions of its own.


def _call_for_mixed(
    out: Emitter, emit: Callable[..., Value], way: IrWay, site: Value, *more: Value
) -> tuple[Value, Value]:
    """What some code gives for a way's stacks, a site and some more numbers, and the address of the first rows."""
    code = out.code
    firsts = code.offset(code.local(INT, len(way.first_rows) - packed_stacks.LEFT), -packed_stacks.LEFT)
    out.store_all(firsts, 0, way.first_rows)
    arguments = [way.counts, way.mixed, way.covered_place, firsts, site, *more]

    def emit_body(inner: Emitter) -> None:
        _, held, mixed, place, *others = inner.code.parameters
        inner.code.ret(emit(inner, way._replace(counts=held, mixed=mixed, covered_place=place), *others))

    types = [value.type for value in arguments]
    result = code.call(
        out.functions.define(emit.__name__, types, emit_body, attributes="noinline"), out.work, *arguments
    )
    out.fail(result < 0, result)
    return result, firsts


def _find_start(out: Emitter, way: IrWay, site: Value) -> Value:
    """Where a site's part of the rows begins."""
    return counts.add_up(out, way, way.mixed & way.bit(site).up_to_lowest() & ~way.bit(site))


def _emit_read_mixed(out: Emitter, way: IrWay, firsts: Value, site: Value) -> Value:
    part = _find_start(out, way, site), count_at(out, way, site)
    return out.compute(packed_stacks.read_mixed, out.work, firsts, way.covered_place, *part)


def _emit_restack_mixed(
    out: Emitter, way: IrWay, firsts: Value, site: Value, code: Value, keep: Value, lower: Value, upper: Value
) -> Value:
    old = way.mixed.bit(site).select(constant(piles.MIXED), code << piles.CONTENT_SHIFT) | count_at(out, way, site)
    bounds = _find_start(out, way, site), counts.add_up(out, way, way.mixed)
    more = out.call(piles.join_piles, lower, upper)
    return out.compute(packed_stacks.restack, out.work, firsts, way.covered_place, *bounds, old, keep, more)


# ---- Ways that change in a loop


def _list_stack_fields(way: IrWay) -> list[Value]:
    return [way.counts, way.mixed, way.covered_place, *way.covered_digits, *way.first_rows]


def with_stacks_of(way: IrWay, other: IrWay) -> IrWay:
    """The way with the covered pieces of another."""
    return way._replace(**{field: getattr(other, field) for field in _STACK_FIELDS})


class WayVariable:
    """A way whose stacks change in a loop, and with them perhaps the marks and whether the mover lives."""

    def __init__(self, out: Emitter, way: IrWay) -> None:
        self._way = way
        self._owners = out.position.owner_count
        self._variables = [out.code.variable(value) for value in self._list_fields(way)]

    def _list_fields(self, way: IrWay) -> list[Value]:
        return [way.state, *_list_stack_fields(way), *way.owners[: self._owners], *way.kind_digits, *way.marks]

    def set(self, way: IrWay) -> None:
        set_all(self._variables, self._list_fields(way))

    def get(self) -> IrWay:
        way = self._way
        values = iter([variable.get() for variable in self._variables])

        def take_part(first: Value) -> Value:
            """A part of the stacks that is constant is one that this game does not have."""
            value = next(values)
            return value if first.known is None else first

        return way._replace(
            state=next(values),
            counts=take_part(way.counts),
            mixed=take_part(way.mixed),
            covered_place=take_part(way.covered_place),
            covered_digits=tuple([next(values) for _ in way.covered_digits]),
            first_rows=tuple([next(values) for _ in way.first_rows]),
            owners=(*[next(values) for _ in range(self._owners)], *way.owners[self._owners :]),
            kind_digits=tuple([next(values) for _ in way.kind_digits]),
            marks=tuple(values),
        )
