"""Code that numbers the ways of one tier of a plan, from the start of the turn up to the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from rulelang.model import nodes as n
from rulelang.model.sites import members
from rulelang.native.codegen import lists, turns
from rulelang.native.codegen.branch_free import emit_change, is_branch_free
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.predicates import COSTLY
from rulelang.native.codegen.way import ONE, TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.values import FALSE, TRUE, Value, constant
from rulelang.native.movegen.generators import IndexedMoves
from rulelang.native.movegen.parts import NOTHING, Draw, Part, divide
from rulelang.native.movegen.plan import MovePlan
from rulelang.native.movegen.target import Target, sift
from rulelang.native.movegen.tier_plans import Branch

_FEW_BRANCHES = 3  # so few may each have a copy of cheap rules
_ALL = constant(-1)  # as a set of branches

# Emits the code that goes on with a way, its index for the rules, and the set of the branches that may have its twins.
Drawn: TypeAlias = Callable[[IrWay, Value, Value], None]


class _Span(NamedTuple):
    """Some of a branch's indices. Each of these moves has all those for the shared steps, and some for the rules."""

    moves: IndexedMoves
    first: int  # of the indices for the rules
    size: Value  # of those
    total: Value


class IndexedBranch(NamedTuple):
    number: int
    plan: Branch
    moves: IndexedMoves
    is_exact: bool  # up to the rules, each index stands for a way
    spans: list[_Span]
    total: Value  # of indices, with those for the shared steps and the rules


class IndexedTier:
    def __init__(
        self, out: Emitter, plan: MovePlan, tier: list[Branch], way: IrWay, give_up: str, *, for_sampling: bool = False
    ) -> None:
        self._out = out
        self._plan = plan
        self._start = way
        self._prefixes: dict[tuple[n.Action, ...], tuple[Value, IrWay]] = {(): (TRUE, way)}
        self.branches = [self._index(number, each, give_up, for_sampling) for number, each in enumerate(tier)]
        self.total = sum((branch.total for branch in self.branches), ZERO)

    # ---- Counting

    def _index(self, number: int, branch: Branch, give_up: str, for_sampling: bool) -> IndexedBranch:
        out = self._out
        head = branch.head
        generator = head.generator.for_sampling() if for_sampling else head.generator
        is_open, way = self._run_prefix(head.alternative.prefix)
        way = way._replace(used=way.used | head.alternative.named & out.detail.named)
        among = is_open.select(out.position.everywhere, 0)
        if head.among:
            among &= out.value(head.among, way, TO_MOVE, among & out.position.pieces(way))
        with _working_on(out, branch):
            moves = generator.index_moves(out, way, among, give_up)
        spans = self._list_spans(branch, moves, for_sampling)
        total = sum((span.total for span in spans), ZERO)
        return IndexedBranch(number, branch, moves, generator.is_exact() and branch.rest.is_sure, spans, total)

    def _list_spans(self, branch: Branch, moves: IndexedMoves, for_sampling: bool) -> list[_Span]:
        """Every move has index 0 for the rules. Those that may meet a trigger have the others too."""
        out = self._out

        def make_span(some: IndexedMoves, first: int, count: Value) -> _Span:
            return _Span(some, first, count, some.total * (branch.rest.size(out) * count))

        if not (self._plan.rules and branch.triggers and for_sampling):
            return [make_span(moves, 0, ONE)]
        size = self._plan.rules.size(out)
        sites = reduce(or_, [trigger.emit_sites(out) for trigger in branch.triggers])
        if moves.ending_on is None or sites.known == out.board.sites:
            return [make_span(moves, 0, sites.is_nonzero().select(size, 1))]
        return [make_span(moves, 0, ONE), make_span(moves.ending_on(sites), 1, size - 1)]

    def _run_prefix(self, steps: tuple[n.Action, ...]) -> tuple[Value, IrWay]:
        """Whether a prefix has a way, and that way. A costly condition is skipped if it cannot matter."""
        out = self._out
        if steps not in self._prefixes:
            is_open, way = self._run_prefix(steps[:-1])
            step = steps[-1]
            if isinstance(step, n.Require) and is_open.known is None and out.effects.contains(step, *COSTLY):
                holds = out.code.variable(FALSE)
                with out.code.when(is_open):
                    holds.set(out.value(step.condition, way, TO_MOVE))
                self._prefixes[steps] = holds.get(), way
            else:
                possible, after = emit_change(out, step, way, TO_MOVE)
                self._prefixes[steps] = is_open & possible, after
        return self._prefixes[steps]

    # ---- What is known of its indices

    def is_move(self, branch: IndexedBranch) -> bool:
        """Does each of a branch's indices stand for a move of its own?"""
        return branch.is_exact and not (branch.plan.triggers or branch.plan.rivals or self._out.rules.forbids)

    @property
    def may_copy_rules(self) -> bool:
        """Is it cheap to give each branch its own code for the rules and the forbids?"""
        out = self._out
        started = self._start._replace(state=ONE)
        are_cheap = not out.rules.forbids and all(is_branch_free(out, rule, started) for rule in out.rules.rules)
        is_plain = all(branch.plan.rest is NOTHING and branch.is_exact for branch in self.branches)
        return are_cheap and is_plain and len(self.branches) <= _FEW_BRANCHES

    def find_rivals(self, branch: IndexedBranch) -> Value:
        """The set of the branches that may have twins of a branch's ways in this position. It is empty if none may."""
        rivals = ZERO
        for rival in members(branch.plan.rivals):
            rivals |= self.branches[rival].total.is_nonzero().resize(64) << rival
        return rivals.is_nonzero().select(rivals | 1 << branch.number, 0)

    # ---- Ways

    def _group_by_rest(self, branches: list[IndexedBranch]) -> dict[Part, list[IndexedBranch]]:
        groups = defaultdict(list)
        for branch in branches:
            groups[branch.plan.rest].append(branch)
        return groups

    def nth(self, index: Value, go_on: Drawn) -> None:
        """Go on with the way that has an index below the total, unless that is rejected."""
        code = self._out.code
        groups = self._group_by_rest(self.branches)
        with code.block() as rejected:
            for number, (rest, group) in enumerate(groups.items(), 1):
                total = sum((branch.total for branch in group), ZERO)
                with code.when(TRUE if number == len(groups) else index < total):
                    self._nth_in_group(group, rest, Draw(index, rejected), go_on)
                    code.jump(rejected)
                index -= total

    def _nth_in_group(self, group: list[IndexedBranch], rest: Part, draw: Draw, go_on: Drawn) -> None:
        out = self._out
        if rest is NOTHING:
            self._nth_head(group, draw, go_on)
            return
        head, later, rivals = find_drawn(out, self._start, partial(self._nth_head, group, draw), draw.rejected)
        forks = any(branch.plan.triggers for branch in group)
        for_rules, for_rest = divide(later, rest.size(out)) if forks else (ZERO, later)
        sink = out.code.keep_subjects(lambda way: go_on(way, for_rules, rivals))
        with out.code.working_on(group[0].plan.tier):
            rest.nth(out, TO_MOVE, draw._replace(number=for_rest), head, sink)

    def _nth_head(self, group: list[IndexedBranch], draw: Draw, go_on: Drawn) -> None:
        """The index that it passes on is for the shared steps too."""
        out = self._out
        index = draw.number
        spans = [(branch, span) for branch in group for span in branch.spans]
        for branch, span in spans:
            with out.code.when(TRUE if span is spans[-1][1] else index < span.total):
                rest_size = branch.plan.rest.size(out)
                own, later = divide(index, rest_size * span.size)
                onward = partial(_go_on_with, go_on, later + rest_size * span.first, self.find_rivals(branch))
                sink = out.code.keep_subjects(onward)
                with _working_on(out, branch.plan):
                    span.moves.nth(own, sink)
                out.code.jump(draw.rejected)
            index -= span.total

    def each(
        self, branches: list[IndexedBranch], sink: Sink, target: Target | None = None, among: Value = _ALL
    ) -> None:
        """The ways of those of some branches that are in a set. Each keeps the set that `find_rivals` gives."""
        out = self._out

        def run_heads(group: list[IndexedBranch], _: IrWay, keep: Sink) -> None:
            for branch in group:
                rivals = ZERO if target else self.find_rivals(branch)
                onward = sift(out, target, branch.plan.around, partial(_pass_on, keep, rivals))
                onward = out.code.keep_subjects(onward)
                with out.code.when(among.bit(branch.number)), _working_on(out, branch.plan):
                    branch.moves.follow(target, onward)

        for rest, group in self._group_by_rest(branches).items():
            if rest is NOTHING:
                run_heads(group, self._start, sink)
                continue
            with lists.join(out, self._start, partial(run_heads, group)) as head:
                rest.each(out, TO_MOVE, target, head, sink)

    def finish_each(self, way: IrWay, sink: Sink, target: Target | None = None) -> None:
        """As `turns.finish_move`, with a way for each index of the rules."""
        out = self._out
        if self._plan.rules is None:
            turns.finish_move(out, way, sink)
            return
        with lists.join(out, way, partial(self._plan.rules.each, out, TO_MOVE, target)) as acted:
            turns.judge_move(out, acted, sink)

    def finish_nth(self, way: IrWay, draw: Draw) -> IrWay:
        """The way of a whole move. If the rules have none with that index, or it is forbidden, the code jumps."""
        out = self._out
        if self._plan.rules is None:
            return lists.find_first(out, way, partial(turns.finish_move, out), draw.rejected)
        acted = lists.find_first(out, way, partial(self._plan.rules.nth, out, TO_MOVE, draw), draw.rejected)
        return lists.find_first(out, acted, partial(turns.judge_move, out), draw.rejected)


@contextmanager
def _working_on(out: Emitter, branch: Branch) -> Iterator[None]:
    with out.code.working_on(branch.tier), out.code.working_on(branch.head.action):
        yield


def _go_on_with(go_on: Drawn, index: Value, rivals: Value, way: IrWay) -> None:
    go_on(way, index, rivals)


def _pass_on(sink: Sink, rivals: Value, way: IrWay) -> None:
    sink(way._replace(kept=(rivals,)))


def find_drawn(out: Emitter, start: IrWay, emit: Callable[[Drawn], None], none: str) -> tuple[IrWay, Value, Value]:
    """What some code goes on with, at whichever of its places it does. If it does not, it jumps to a label."""

    def stage(_: IrWay, keep: Sink) -> None:
        emit(lambda way, *more: keep(way._replace(kept=more)))

    found = lists.find_first(out, start._replace(kept=(ZERO, ZERO)), stage, none)
    index, rivals = found.kept
    return found._replace(kept=()), index, rivals
