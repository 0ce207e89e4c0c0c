"""The normal form of `where`: what can be said of whole sets is no longer asked of each site."""

from __future__ import annotations

from dataclasses import replace
from functools import partial, reduce

from rulelang.model import nodes as n
from rulelang.passes.normalise import sets, variables
from rulelang.passes.normalise.form import Form, flatten, map_children

_MOST_COPIED = 16  # nodes of a `where`'s own set that each part of its condition may repeat


def simplify_where(form: Form, node: n.Where) -> n.Value:
    among = _find_cheap_superset(form, node.sites)
    sites = node.sites
    conditions = []
    for part in flatten(n.And, [node.condition]):
        is_for_sets = part in form.fixed or form.reads(part, n.Reads.IT)
        if is_for_sets and (passing := _select(form, part, among)):
            sites = form.of(n.Intersection(sites, passing))
        else:
            conditions.append(part)
    if conditions and (written := _write_out(form, sites, form.group(n.And, conditions))):
        return form.of(written)
    product = sets.factorise(form, sites)
    everywhere = form.constant("sites", form.rules.board.sites)
    product.filters += [form.keep(n.Where(everywhere, condition)) for condition in conditions]
    return sets.build(form, product)


def _write_out(form: Form, sites: n.Value, condition: n.Value) -> n.Value | None:
    cases = variables.list_plain_cases(form, condition, sites, partial(variables.substitute_it, form, condition))
    return n.Union(tuple(n.If(holds, site, n.SiteSet(0)) for site, holds in cases.items())) if cases else None


def as_membership(form: Form, node: n.Compare) -> n.Value | None:
    """A comparison that depends only on where `it` or the mover is, as the test of whether that is in a constant."""
    reads = form.effects.reads(node).keys() - {n.Reads.VIEW}
    if reads not in ({n.Reads.IT}, {n.Reads.MOVER}) or form.is_costly(node):
        return None
    subject = form.of(n.It() if n.Reads.IT in reads else n.Mover())
    if any(part is not subject and reads.intersection(part.effects) for part in n.descendants(node)):
        return None

    def put_in_place(sites: n.Value) -> n.Value:
        def rewrite(part: n.Value) -> n.Value:
            return sites if part is subject else map_children(part, rewrite)

        return rewrite(node)

    by_view = form.constants.if_constant(n.Where(n.SiteSet(form.rules.board.sites), put_in_place(n.It())))
    holds_without = form.known(form.of(put_in_place(n.SiteSet(0)))) if isinstance(subject, n.Mover) else 0
    if by_view is None or holds_without is None:
        return None
    passing = form.write("sites", by_view)
    return n.Not(n.Some(n.Difference(subject, passing))) if holds_without else n.Some(n.Intersection(subject, passing))


def _find_cheap_superset(form: Form, sites: n.Value) -> n.Value:
    product = sets.factorise(form, sites)
    inside = [each for each in product.inside if not form.is_costly(each)]
    outside = [each for each in product.outside if not form.is_costly(each)]
    superset = sets.build(form, replace(product, inside=inside, outside=outside, filters=[]))
    return superset if form.size(superset) <= _MOST_COPIED else form.constant("sites", form.rules.board.sites)


def _select(form: Form, condition: n.Value, among: n.Value) -> n.Value | None:
    """Those of some sites for which a condition on `it` holds, if that can be said without asking each."""
    if condition in form.fixed:
        return n.Intersection(among, form.write("sites", [form.rules.board.sites * on for on in form.fixed[condition]]))
    if not form.reads(condition, n.Reads.IT):
        return n.Where(among, condition)
    match condition:
        case n.Some(sites):
            starts = _find_starts(form, sites)
            return starts and n.Intersection(among, starts)
        case n.Not(inner):
            failing = _select(form, inner, among)
            return failing and n.Difference(among, failing)
        case n.And(parts) | n.Or(parts):
            selected = [passing for part in parts if (passing := _select(form, part, among))]
            if len(selected) == len(parts):
                return n.Union(tuple(selected)) if isinstance(condition, n.Or) else reduce(n.Intersection, selected)
    return None


def _find_starts(form: Form, sites: n.Value) -> n.Value | None:
    """The sites `it` for which a set has a member, if the set reads `it` just once, as its start.

    `it in X` has one for the sites of `X`. `(PATH from START) in X` has one if `START can PATH in X` has.
    """
    reader, product = _split_off_reader(form, sites)
    match reader:
        case n.It():
            return sets.build(form, product)
        case n.From(path, start) if isinstance(path, n.Path) and not form.reads(path, n.Reads.IT):
            return _find_starts(form, form.of(n.Can(start, _lead_into(form, path, product))))
    return None


def start_from_all(form: Form, ends: n.Value, starts: n.Value) -> n.Value | None:
    """For `(ACTION from it) in X`: the union of those sets for all of some sites, which is one `from`."""
    reader, product = _split_off_reader(form, ends)
    match reader:
        case n.From(what, n.It()) if not form.reads(what, n.Reads.IT):
            return n.Intersection(sets.build(form, product), n.From(what, starts))
        case n.Their(n.From(what, n.It())) if len(form.rules.players) == 2 and not form.reads(what, n.Reads.IT):
            return n.Intersection(sets.build(form, product), n.Their(n.From(what, n.Their(starts))))
    return None


def _split_off_reader(form: Form, sites: n.Value) -> tuple[n.Value | None, sets.Product]:
    """If a set is `X in Y`, and only `X` reads `it`: the two."""
    product = sets.factorise(form, sites)
    readers = [each for each in (*product.inside, *product.outside, *product.filters) if form.reads(each, n.Reads.IT)]
    if len(readers) != 1 or readers[0] not in product.inside:
        return None, product
    product.inside.remove(readers[0])
    return readers[0], product


def _lead_into(form: Form, path: n.Path, ends: sets.Product) -> n.Path:
    """A path that has a match if this one can end in a set. Where the set is a `can`, it goes on with that path."""
    match ends.filters:
        case [n.Can(what=n.Join((n.Face(directions), *_)) as further)] if not form.reads(directions, n.Reads.HEADING):
            if not form.has_verb(path):
                return n.Join((n.EndsIn(path, sets.build(form, replace(ends, filters=[])), True), further))
    return n.EndsIn(path, sets.build(form, ends), True)
