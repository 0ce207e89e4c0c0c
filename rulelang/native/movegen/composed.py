"""The move generators that are made of other things: of a choice, of a list of ways, or of another generator."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from rulelang.model import nodes as n
from rulelang.native.codegen import lists, turns
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.way import TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.costs import SlowRoute
from rulelang.native.llvm.values import Value
from rulelang.native.movegen.choices import Members, PlaceChoice, list_members
from rulelang.native.movegen.generators import IndexedMoves, MoveGenerator
from rulelang.native.movegen.parts import Chosen, Draw, Part, divide
from rulelang.native.movegen.surroundings import Surroundings
from rulelang.native.movegen.target import Target, sift


@dataclass(frozen=True)
class ChoiceGenerator(MoveGenerator):
    """An index is a member of a first choice, such as a site for a new piece, together with an index of its body."""

    part: Chosen

    def is_exact(self) -> bool:
        return self.part.choice.is_sure and self.part.body.is_sure

    def most_later(self) -> int:
        return self.part.body.most

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        with out.code.working_on(self.part.source):
            members = self.part.choice.find_members_if(out, way, among.is_nonzero())

        def each_towards(target: Target | None, sink: Sink) -> None:
            with out.code.when(members.size.is_nonzero()):
                self.part.each(out, TO_MOVE, target, way, sink)

        def index_members(some: Members) -> IndexedMoves:
            def nth(index: Value, sink: Sink) -> None:
                with out.code.block() as rejected:
                    self.part.nth_among(out, TO_MOVE, some, Draw(index, rejected), way, sink)

            each = partial(self.part.each_among, out, TO_MOVE, some, None, way)
            return IndexedMoves(some.size * self.part.body.size(out), nth, each)

        moves = index_members(members)._replace(each_towards=each_towards)
        if isinstance(self.part.choice, PlaceChoice) and (bits := members.bits) is not None:
            return moves._replace(ending_on=lambda sites: index_members(list_members(out, bits & sites)))
        return moves


@dataclass(frozen=True)
class PartGenerator(MoveGenerator):
    """For steps that do not start with a choice among a set. Its indices are those of their part."""

    part: Part

    def is_exact(self) -> bool:
        return self.part.is_sure

    def most_later(self) -> int:
        return self.part.most

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        def nth(index: Value, sink: Sink) -> None:
            with out.code.block() as rejected:
                self.part.nth(out, TO_MOVE, Draw(ZERO if self.part.most == 1 else index, rejected), way, sink)

        def each_towards(target: Target | None, sink: Sink) -> None:
            with out.code.when(among.is_nonzero()):
                self.part.each(out, TO_MOVE, target, way, sink)

        total = among.is_nonzero().select(self.part.size(out), 0)
        return IndexedMoves(total, nth, partial(each_towards, None), each_towards)


@dataclass(frozen=True)
class ListGenerator(MoveGenerator):
    """For any action. The general code lists its ways, but no twins are merged."""

    action: n.Action
    applies_rules: bool = False

    def _find_ways(self, out: Emitter, start: IrWay, sink: Sink) -> None:
        if not self.applies_rules:
            out.ways(self.action, start, TO_MOVE, sink)
            return
        # Two copies of the rules cost less than a list in which the ways of two alternatives meet.
        has_two = isinstance(self.action, n.Either) and len(self.action.parts) == 2
        for part in self.action.children() if has_two else [self.action]:
            with lists.join(out, start, out.stage(cast(n.Action, part), TO_MOVE)) as chosen:
                turns.apply_rules(out, chosen, sink)

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        out.code.remark(SlowRoute.ALL_WAYS_LISTED)
        ways = lists.WayList(out, way, partial(self._find_ways, out), among.is_nonzero())

        def each(sink: Sink) -> None:
            with ways.each() as found:
                sink(found)

        return IndexedMoves(ways.count, lambda index, sink: sink(ways.nth(index)), each)


@dataclass(frozen=True)
class FollowedGenerator(MoveGenerator):
    """An index is one of another generator's, together with one of a part that follows."""

    first: MoveGenerator
    around: Surroundings  # just after the first
    then: Part

    def is_exact(self) -> bool:
        return self.first.is_exact() and self.then.is_sure

    def may_give_up(self) -> bool:
        return self.first.may_give_up()

    def most_later(self) -> int:
        return self.first.most_later() * self.then.most

    def for_sampling(self) -> MoveGenerator:
        return replace(self, first=self.first.for_sampling())

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        first = self.first.index_moves(out, way, among, give_up)
        moves = self._follow(out, way, first)
        if ending_on := first.ending_on:
            return moves._replace(ending_on=lambda sites: self._follow(out, way, ending_on(sites)))
        return moves

    def _follow(self, out: Emitter, way: IrWay, first: IndexedMoves) -> IndexedMoves:
        size = self.then.size(out)

        def nth(index: Value, sink: Sink) -> None:
            earlier, later = divide(index, size)
            with out.code.block() as rejected:
                found = lists.find_first(out, way, lambda _, keep: first.nth(earlier, keep), rejected)
                self.then.nth(out, TO_MOVE, Draw(later, rejected), found, sink)

        def each_towards(target: Target | None, sink: Sink) -> None:
            with lists.join(out, way, lambda _, keep: first.follow(target, sift(out, target, self.around, keep))) as at:
                self.then.each(out, TO_MOVE, target, at, sink)

        return IndexedMoves(first.total * size, nth, partial(each_towards, None), each_towards)
