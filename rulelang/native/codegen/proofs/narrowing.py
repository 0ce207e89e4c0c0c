"""Guesses at how many sites a set has. They only choose among codes that are all right for any number."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value

_NEIGHBOURS = 8


def expect(out: Emitter, sites: Value, count: int, site: Value | None = None) -> Value:
    """The set, which is now thought to have about so many sites. If a site is given, it surely has no other."""
    if sites.known is None:
        out.narrow_sets[sites.text] = count, site
    return sites


def expected_count(out: Emitter, sites: Value | None) -> int:
    if sites is not None and sites.known is not None:
        return sites.known.bit_count()
    return _recall(out, sites)[0]


def _recall(out: Emitter, sites: Value | None) -> tuple[int, Value | None]:
    return out.narrow_sets.get("" if sites is None else sites.text, (len(out.board.names), None))


def only(out: Emitter, site: Value) -> Value:
    """The set of one site."""
    return expect(out, out.position.constant(1) << site, 1, site)


def narrow(out: Emitter, node: n.Value, sites: Value, way: IrWay, scope: IrScope, among: Value | None = None) -> Value:
    """Those of a node's sites that are among some others, with what the node tells of their number."""
    count = min(guess_count(out.rules, node), expected_count(out, sites), expected_count(out, among))
    while isinstance(node, n.Intersection | n.Difference):
        node = node.right if isinstance(node, n.Intersection) and isinstance(node.right, n.Mover | n.It) else node.left
    site = way.at if isinstance(node, n.Mover) else scope.it if isinstance(node, n.It) else _recall(out, among)[1]
    return expect(out, sites if among is None else sites & among, count, site)


@contextmanager
def for_each_site(out: Emitter, sites: Value) -> Iterator[Value]:
    _, site = _recall(out, sites)
    if site is None:
        with out.for_each_bit(sites) as each:
            yield each
    else:
        with out.code.when(sites.is_nonzero()):
            yield site


@cache_per_game
def guess_count(rules: Rules, node: n.Value) -> int:
    """How many sites a set is likely to have in play."""
    most = len(rules.board.names)
    match node:
        case n.Mover() | n.It() | n.Extreme() | n.Captured():
            return 1
        case n.Variable() if binders := _list_binders(rules, node):
            return most if any(isinstance(binder, n.With) for binder in binders) else 1
        case n.SiteSet():
            return node.sites.bit_count()
        case n.OfKind():
            return _guess_pieces(rules, node.kind)
        case n.Own() | n.Enemy() | n.OwnedBy():
            kinds = {kind for _, kind, _ in rules.setup} | {
                each.kind for each in rules.nodes if isinstance(each, n.Place)
            }
            return min(most, sum(_guess_pieces(rules, kind) for kind in kinds if not rules.kinds[kind].neutral))
        case n.Their(inner) | n.SaveIt(body=inner) | n.Difference(left=inner) | n.Where(inner) | n.Can(inner):
            return guess_count(rules, inner)
        case n.PerPlayer():
            return max(guess_count(rules, value) for value in node.values)
        case n.Intersection():
            return min(guess_count(rules, node.left), guess_count(rules, node.right))
        case n.Union():
            return min(most, sum(guess_count(rules, part) for part in node.parts))
        case n.From(what=n.Join(parts=(n.Face(), n.Step()))):
            return min(most, _NEIGHBOURS * guess_count(rules, node.sites))
    return most


def _list_binders(rules: Rules, variable: n.Variable) -> list[n.Binder]:
    binders = (node for node in rules.nodes if isinstance(node, n.Binder) and node.slot == variable.slot)
    return [binder for binder in binders if isinstance(binder, n.SaveIt) or binder.name == variable.name]


@cache_per_game
def _guess_pieces(rules: Rules, kind: Kind) -> int:
    """As many as one owner starts with, unless play can add any number."""
    is_placed = any(isinstance(node, n.Place) and node.kind == kind for node in rules.nodes)
    at_start = max(
        sum(sites.bit_count() for whose, each, sites in rules.setup if (whose, each) == (owner, kind))
        for owner in rules.owners
    )
    return len(rules.board.names) if not at_start or (is_placed and kind not in rules.reserves) else at_start
