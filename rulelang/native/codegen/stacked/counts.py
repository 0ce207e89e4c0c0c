"""How many covered pieces each site has, in generated code: a byte for each site.

On most boards a way *holds* the bytes, in one wide integer that the code here treats as a vector.
On a large board it has their place in scratch memory, so that the code does not grow with the board.
"""

from __future__ import annotations

from rulelang.model.rules import Rules
from rulelang.native import packed_stacks
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.position import find_count_lanes
from rulelang.native.codegen.way import ZERO, IrWay
from rulelang.native.llvm.values import IrType, Operand, Value, as_value, constant, vector

_BYTE = IrType(8)


def are_held(rules: Rules) -> bool:
    return find_count_lanes(rules) > 0


def count_at(out: Emitter, way: IrWay, site: Value) -> Value:
    code = out.code
    if not out.rules.has_stacks:
        return ZERO
    key = way.counts.text, site.text
    if key in out.position.written_counts:
        return out.position.written_counts[key]
    if are_held(out.rules):
        return code.pure(_BYTE, f"extractelement {as_lanes(out, way)}, {site}").resize(64)
    return code.reuse(key, lambda: code.load(code.offset(out.address(way.counts), site, 1), 0, _BYTE).resize(64))


def set_count(out: Emitter, way: IrWay, site: Value, count: Value) -> IrWay:
    if are_held(out.rules):
        sites = vector(range(out.position.count_lanes), _BYTE.bits, out.code)
        way = with_lanes(way, sites.equals(to_each(out, site)).select(to_each(out, count), as_lanes(out, way)))
    else:
        way = way._replace(counts=out.call(packed_stacks.write_count, way.counts, site, count))
    out.position.written_counts[way.counts.text, site.text] = count
    return way


def add_up(out: Emitter, way: IrWay, sites: Value) -> Value:
    """The sum of some sites' counts."""
    if sites.known == 0:
        return ZERO
    if are_held(out.rules):
        return within(out, sites, as_lanes(out, way)).resize(32).reduce("add").resize(64)
    total = out.code.variable(0)
    with out.code.for_each_bit(sites) as site:
        total.set(total.get() + count_at(out, way, site))
    return total.get()


def find_stacked(out: Emitter, way: IrWay, sites: Value) -> Value:
    """Those of some sites that may have a covered piece."""
    return sites & to_sites(out, as_lanes(out, way).is_nonzero()) if are_held(out.rules) else sites


# ---- The counts of all sites at once


def as_lanes(out: Emitter, way: IrWay) -> Value:
    lanes = IrType(_BYTE.bits, _count_lanes(out))
    if are_held(out.rules):
        return out.code.pure(lanes, f"bitcast {way.counts} to {lanes}")
    return out.code.reuse(("counts", way.counts.text), lambda: out.code.load(out.address(way.counts), 0, lanes))


def _count_lanes(out: Emitter) -> int:
    return out.position.count_lanes or 8 * -(-out.board.sites.bit_length() // 8)


def with_lanes(way: IrWay, lanes: Value) -> IrWay:
    """Only for counts that are held."""
    return way._replace(counts=lanes.lane_bits())


def to_each(out: Emitter, number: Operand) -> Value:
    """A number's lowest byte in each lane."""
    return as_value(number).resize(_BYTE.bits).splat(_count_lanes(out))


def within(out: Emitter, sites: Value, lanes: Value) -> Value:
    """The lanes of these sites, and zero in the others."""
    flags = IrType(1, lanes.type.lanes)
    chosen = out.code.pure(flags, f"bitcast {sites.resize(flags.lanes)} to {flags}")
    return chosen.select(lanes, constant(0, lanes.type))


def to_sites(out: Emitter, flags: Value) -> Value:
    """The set of the lanes in which a comparison holds. It may have bits that are no site."""
    return flags.lane_bits().resize(out.position.type.bits)
