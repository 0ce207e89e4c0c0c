"""Cuts a turn into the alternatives that `|` and the kinds of piece give it, each up to its first real choice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.nodes import Reads
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, members
from rulelang.native.codegen.proofs.bounds import most_ways
from rulelang.native.codegen.proofs.folding import list_cases
from rulelang.native.codegen.proofs.predicates import as_membership, cache_per_game, is_pointwise
from rulelang.native.codegen.routed.routes import find_hops
from rulelang.passes.occupancy import find_kinds

_MOST_ALTERNATIVES = 1024
_MOST_CASES = 64  # of one `choose`
_OWN = n.Own()


class Alternative(NamedTuple):
    """Its fields are in the order in which they run."""

    named: int = 0  # the set of the named moves that all its ways run
    prefix: tuple[n.Action, ...] = ()  # each has one way at most, and leaves the pieces alone
    pieces: n.Value | None = None  # among which the mover is chosen, if that is its first choice
    kinds: frozenset[Kind] = frozenset()  # which that mover may have
    guards: tuple[n.Value, ...] = ()  # that it must then meet
    steps: tuple[n.Action, ...] = ()
    shared: tuple[n.Action, ...] = ()  # the further steps, which other alternatives have too

    def write_choice(self, rules: Rules) -> n.Action:
        """All of it from the choice of the mover to the end of its own steps."""
        body = self.steps[0] if len(self.steps) == 1 and not self.guards else self._write_steps()
        if self.pieces is None:
            return body
        versions = tuple(body if kind in self.kinds else None for kind in range(len(rules.kinds)))
        by_kind = n.ByKind("", versions, span=body.span)
        return by_kind if isinstance(self.pieces, n.Own) else n.By(by_kind, self.pieces, span=body.span)

    def _write_steps(self) -> n.Action:
        guards = (n.Require(guard, span=guard.span) for guard in self.guards)
        return n.Then((*guards, *self.steps), span=self.steps[0].span if self.steps else None)

    def write_all(self, rules: Rules) -> n.Action:
        """All of it but the shared steps."""
        names = (n.Named(move, n.Then(()), labels=False) for move in members(self.named))
        return n.Then((*names, *self.prefix, self.write_choice(rules)))


def list_alternatives(rules: Rules, action: n.Action, named: int) -> list[Alternative]:
    """`named` is the set of the named moves that matter. An alternative that starts with a travel has just one kind."""
    whole = Alternative(steps=(action,))
    found = list(islice(_expand(rules, whole), _MOST_ALTERNATIVES + 1))
    if len(found) > _MOST_ALTERNATIVES:
        return [whole]
    return [hoist_guards(rules, each._replace(named=each.named & named), keep_plain=True) for each in found]


def _expand(rules: Rules, start: Alternative) -> Iterator[Alternative]:
    waiting = [start]
    while waiting:
        alternative = waiting.pop()
        further = _open_first_step(rules, alternative)
        if further is None:
            yield alternative
        else:
            waiting += reversed(further)


def _open_first_step(rules: Rules, whole: Alternative) -> list[Alternative] | None:
    """The alternatives that mean the same together, and are a step further. None if it has come to a real choice."""
    if not whole.steps:
        forks = most_ways(rules, n.Then(whole.shared), has_mover=whole.pieces is not None) > 1
        return [whole._replace(steps=whole.shared, shared=())] if forks else None
    first, rest = whole.steps[0], whole.steps[1:]

    def start_with(step: n.Action) -> Alternative:
        """One of several, which share what follows unless they share something already."""
        return whole._replace(steps=(step, *rest)) if whole.shared else whole._replace(steps=(step,), shared=rest)

    match first:
        case n.Named():
            return [whole._replace(named=whole.named | 1 << first.move, steps=(first.body, *rest))]
        case n.Then():
            return [whole._replace(steps=(*first.parts, *rest))]
        case n.Either():
            return [start_with(part) for part in first.parts]
        case n.By() if whole.pieces is None:
            kinds = frozenset(find_kinds(first.sites, rules))
            return [whole._replace(pieces=first.sites, kinds=kinds, steps=(first.action, *rest))]
        case n.ByKind(chooses=True) if whole.pieces is None:
            return [whole._replace(pieces=_OWN, kinds=frozenset(find_kinds(_OWN, rules)))]
        case n.ByKind() if whole.pieces is not None:
            versions = [(kind, first.versions[kind]) for kind in sorted(whole.kinds)]
            return [start_with(version)._replace(kinds=frozenset([kind])) for kind, version in versions if version]
        case n.Require() if whole.pieces is not None:
            conditions = first.condition.parts if isinstance(first.condition, n.And) else (first.condition,)
            return [whole._replace(guards=(*whole.guards, *conditions), steps=rest)]
        case n.Require() | n.SetMark() | n.SetCounter() | n.Again() | n.Pass() if whole.pieces is None:
            return [whole._replace(prefix=(*whole.prefix, first), steps=rest)]
        case n.Travel() | n.Go() if len(whole.kinds) > 1:
            return [whole._replace(kinds=frozenset([kind])) for kind in sorted(whole.kinds)]
        case n.Choose() | n.ChooseNumber() if find_hops(rules, first, ends_only=False):
            return [start_with(case) for case in list_cases(rules, first, _MOST_CASES) or ()] or None
    return None


def hoist_guards(rules: Rules, alternative: Alternative, *, keep_plain: bool = False) -> Alternative:
    """Judge a guard once if it asks nothing of the mover, or for all the pieces together if it asks for a set.

    With `keep_plain`, those that routes can judge stay as they are.
    """
    prefix, pieces = alternative.prefix, alternative.pieces
    kept = []
    for guard in alternative.guards:
        if pieces is None or (keep_plain and is_pointwise(rules, guard)):
            kept.append(guard)
        elif not _asks_mover(rules, guard):
            prefix += (_require(rules, guard),)
        elif narrower := _narrow(rules, pieces, guard):
            pieces = narrower
        else:
            kept.append(guard)
    return alternative._replace(prefix=prefix, pieces=pieces, guards=tuple(kept))


def _asks_mover(rules: Rules, node: n.Node) -> bool:
    return Reads.MOVER in effects_of(rules).reads(node)


@cache_per_game
def _require(rules: Rules, condition: n.Value) -> n.Require:
    return n.Require(condition, span=condition.span)


@cache_per_game
def _narrow(rules: Rules, pieces: n.Value, guard: n.Value) -> n.Value | None:
    """Those of some pieces that meet a guard as the mover, if one set can say that."""
    match guard:
        case n.Not():
            failing = _narrow(rules, pieces, guard.condition)
            return failing and n.Difference(pieces, failing, span=guard.span)
        case n.Some(n.Can(n.Mover(), what)) if not _asks_mover(rules, what):
            return n.Can(pieces, what, span=guard.span)
    membership = as_membership(guard, n.Mover)
    if membership is None or _asks_mover(rules, membership[0]):
        return None
    sites, inside = membership
    return (n.Intersection if inside else n.Difference)(pieces, sites, span=guard.span)


def merge_kinds(alternatives: Iterable[Alternative]) -> list[Alternative]:
    """Those that differ only in the mover's kind become one."""
    kinds: dict[Alternative, frozenset[Kind]] = defaultdict(frozenset)
    for alternative in alternatives:
        kinds[alternative._replace(kinds=frozenset())] |= alternative.kinds
    return [alternative._replace(kinds=own) for alternative, own in kinds.items()]
