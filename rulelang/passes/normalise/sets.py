"""The normal form of `|`, `in`, `except` and `can` on sets."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_

from rulelang.model import nodes as n
from rulelang.passes.normalise.form import Form, flatten, sort_of

_MOST_FACTORS = 16
_OWNED = (n.Own, n.Enemy, n.OwnedBy)


@dataclass
class Product:
    """The members of a constant that are in each of some sets, in none of some others, and pass some filters."""

    sort: n.Sort
    within: list[int]  # in each view
    inside: list[n.Value] = field(default_factory=list)
    outside: list[n.Value] = field(default_factory=list)
    filters: list[n.Where | n.Can] = field(default_factory=list)  # each judges a site by itself. Its `sites` are all


def factorise(form: Form, node: n.Value) -> Product:
    """A normal set, or one operator on normal sets, as a product."""
    sort = sort_of(node)
    product = Product(sort, [form.universe(sort)] * len(form.rules.players))
    _include(form, product, node)
    return product


def _include(form: Form, product: Product, node: n.Value) -> None:
    if node in form.fixed:
        product.within = [sites & more for sites, more in zip(product.within, form.fixed[node], strict=True)]
    elif isinstance(node, n.Intersection):
        _include(form, product, node.left)
        _include(form, product, node.right)
    elif isinstance(node, n.Difference):
        _include(form, product, node.left)
        _exclude(form, product, node.right)
    elif isinstance(node, n.Where | n.Can):
        _include(form, product, node.sites)
        product.filters.append(form.keep(replace(node, sites=form.constant("sites", form.rules.board.sites))))
    else:
        product.inside.append(node)


def _exclude(form: Form, product: Product, node: n.Value) -> None:
    for part in flatten(n.Union, [node]):
        if part in form.fixed:
            product.within = [sites & ~less for sites, less in zip(product.within, form.fixed[part], strict=True)]
        else:
            product.outside.append(part)


def simplify_product(form: Form, node: n.Intersection | n.Difference | n.Where | n.Can) -> n.Value:
    product = factorise(form, node)
    if len(product.inside) + len(product.filters) > _MOST_FACTORS:
        return node
    for part in [each for each in product.outside if isinstance(each, n.Intersection | n.Difference)]:
        _shorten_exclusion(form, product, part)
    return build(form, product)


def _shorten_exclusion(form: Form, product: Product, part: n.Value) -> None:
    """What is left out need not repeat what the product asks anyway: `X except (X in Y)` is `X except Y`."""
    other = factorise(form, part)
    if other.filters:
        return
    product.outside.remove(part)
    other.inside = [each for each in other.inside if each not in product.inside]
    is_covered = not any(sites & ~more for sites, more in zip(product.within, other.within, strict=True))
    if is_covered:
        other.within = [form.universe(product.sort)] * len(other.within)
    if is_covered and other.outside and not other.inside:
        _include(form, product, form.of(n.Union(tuple(other.outside))))
    else:
        _exclude(form, product, build(form, other))


def build(form: Form, product: Product) -> n.Value:
    """The normal set of a product."""
    inside = form.in_order(each for each in product.inside if not _is_implied(form, each, product.inside))
    outside = [each for each in product.outside if not any(_are_disjoint(each, other) for other in inside)]
    is_void = any(each in outside or any(_are_disjoint(each, other) for other in inside) for each in inside)
    if is_void or not any(product.within):
        return form.constant(product.sort, 0)
    within = form.write(product.sort, product.within)
    is_bounded = form.known(within) != form.universe(product.sort)

    singles = [each for kind in (n.It, n.Mover) for each in inside if isinstance(each, kind)]
    if singles and (is_bounded or len(inside) > 1):
        rest = replace(product, inside=[each for each in inside if each is not singles[0]], outside=outside)
        return form.keep(n.Intersection(singles[0], build(form, rest)))

    cheap = [each for each in inside if not form.is_costly(each)] + [within] * is_bounded
    costly = [each for each in inside if form.is_costly(each)]
    sites = reduce(lambda left, right: form.keep(n.Intersection(left, right)), cheap or [(costly or [within]).pop(0)])
    sites = _leave_out(form, sites, [each for each in outside if not form.is_costly(each)])
    sites = reduce(lambda left, right: form.keep(n.Intersection(left, right)), costly, sites)
    sites = _leave_out(form, sites, [each for each in outside if form.is_costly(each)])
    for each in form.in_order(product.filters):
        sites = form.keep(replace(each, sites=sites))
    return sites


def _leave_out(form: Form, sites: n.Value, parts: list[n.Value]) -> n.Value:
    return form.keep(n.Difference(sites, form.group(n.Union, form.in_order(parts)))) if parts else sites


def _is_implied(form: Form, node: n.Value, others: list[n.Value]) -> bool:
    """A player's piece is of the only kind that players have."""
    if not (isinstance(node, n.OfKind) and any(isinstance(other, _OWNED) for other in others)):
        return False
    return all(kind.neutral == (index != node.kind) for index, kind in enumerate(form.rules.kinds))


def _are_disjoint(first: n.Value, second: n.Value) -> bool:
    classes = {type(first), type(second)}
    if first is not second and classes in ({n.OfKind}, {n.OwnedBy}, {n.Own, n.Enemy}):
        return True
    return n.Empty in classes and not classes.isdisjoint((*_OWNED, n.OfKind))


def simplify_union(form: Form, node: n.Union) -> n.Value:
    sort = sort_of(node)
    parts = _merge_queries(form, flatten(n.Union, node.parts))
    varying = form.in_order(part for part in parts if part not in form.fixed)
    fixed = [form.fixed[part] for part in parts if part in form.fixed]
    constant = form.write(sort, [reduce(or_, (each[view] for each in fixed), 0) for view in form.rules.seats])
    if not varying or form.known(constant) == form.universe(sort):
        return constant
    if form.known(constant) != 0:
        return form.group(n.Union, form.in_order([constant, *varying]))
    return _take_out_shared(form, varying) or form.group(n.Union, varying)


def find_common_ground(node: n.Value) -> object:
    """Sets that agree in this have a union without `|`. Queries agree if they differ only in their first turn."""
    match node:
        case n.Can(what=n.Join((n.Face(), *rest))) | n.From(what=n.Join((n.Face(), *rest))):
            return type(node), node.sites, *rest
        case n.Intersection(left=n.It() | n.Mover() as single):
            return single
    return node


def _merge_queries(form: Form, parts: list[n.Value]) -> list[n.Value]:
    """`(X can north -> a) | (X can east -> a)` is `X can (north | east) -> a`, and so for `from`."""
    queries = defaultdict(list)
    for part in parts:
        if isinstance(part, n.Can | n.From):
            queries[find_common_ground(part)].append(part)
    merged: list[n.Value] = [part for part in parts if not isinstance(part, n.Can | n.From)]
    for first, *others in queries.values():
        paths = tuple(each.what for each in (first, *others) if isinstance(each.what, n.Path))
        merged.append(form.of(replace(first, what=n.EitherPath(paths))) if len(paths) > 1 else first)
    return merged


def _take_out_shared(form: Form, parts: list[n.Value]) -> n.Value | None:
    """`own Rook | own Queen` is `own in (Rook | Queen)`. A filter keeps its own sites, which spare it work."""
    products = [factorise(form, part) for part in parts]
    shared = [each for each in products[0].inside if all(each in product.inside for product in products)]
    if len(parts) < 2 or not shared or any(product.filters for product in products):
        return None
    for product in products:
        product.inside = [each for each in product.inside if each not in shared]
    rest: n.Value = n.Union(tuple(build(form, product) for product in products))
    return form.of(reduce(n.Intersection, shared, rest))
