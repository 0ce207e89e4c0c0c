"""The choices within a move that are among the members of a set, so that the nth can be made without the others."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import CAPTURE
from rulelang.model.nodes import Does
from rulelang.model.sites import Kind
from rulelang.native.codegen import actions, verbs
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site import ends
from rulelang.native.codegen.way import ABSENT, ALIVE, ONE, TO_MOVE, ZERO, IrScope, IrWay
from rulelang.native.llvm.values import Value, constant
from rulelang.native.movegen.sampling import nth_member
from rulelang.native.movegen.surroundings import Mover, Surroundings
from rulelang.native.movegen.target import Target
from rulelang.passes.occupancy import Content, occupancy_of
from rulelang.runtime.machine import TOO_COMPLEX

Onward: TypeAlias = Callable[[IrWay, IrScope], None]  # emits the code that goes on once a choice is made

_CHOSEN_SITE = n.Variable(1 << 29, "site", "sites")  # in a slot that no file can use
_PLACED = n.Place(Kind(0), n.Mover())  # it changes the site that a new mover has been put on


class Members(NamedTuple):
    size: Value
    nth: Callable[[Value], Value]
    each: Callable[[], AbstractContextManager[Value]]
    bits: Value | None = None  # if they are a set


@dataclass(frozen=True)
class Choice(ABC):
    around: Surroundings  # what follows it includes its own body

    @property
    def is_sure(self) -> bool:
        """Does each member give a way?"""
        return True

    @property
    def is_shown(self) -> bool:
        """Is it proved that different members lead to different moves?"""
        return False

    @abstractmethod
    def find_members(self, out: Emitter, way: IrWay, scope: IrScope, target: Target | None = None) -> Members:
        """With a target, members that cannot lead to it may be left out."""

    def find_members_if(self, out: Emitter, way: IrWay, is_open: Value) -> Members:
        """For the first choice of a move. Its size is 0 unless a condition holds."""
        members = self.find_members(out, way, TO_MOVE)
        size = is_open.select(members.size, 0)
        out.fail(size > limits.WORK, TOO_COMPLEX)
        return members._replace(size=size)

    @abstractmethod
    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None: ...

    def leave(self, out: Emitter, before: IrWay, done: IrWay) -> IrWay:
        """The way that goes on once the body is done."""
        return done


class SetChoice(Choice):
    @abstractmethod
    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value: ...

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        return members

    def find_members(self, out: Emitter, way: IrWay, scope: IrScope, target: Target | None = None) -> Members:
        found = self.find_set(out, way, scope)
        return list_members(out, self.narrow(out, found, way, target) if target else found)

    def find_members_if(self, out: Emitter, way: IrWay, is_open: Value) -> Members:
        if is_open.known:
            return self.find_members(out, way, TO_MOVE)
        with out.code.when(is_open):
            found = out.code.variable(self.find_set(out, way, TO_MOVE))
        return list_members(out, is_open.select(found.get(), 0))


def list_members(out: Emitter, bits: Value) -> Members:
    return Members(bits.popcount(), partial(nth_member, out.code, bits), partial(out.for_each_bit, bits), bits)


@dataclass(frozen=True)
class PieceChoice(SetChoice):
    """The piece that becomes the mover of a way that has none. `around` has it chosen already."""

    sites: n.Value
    kinds: frozenset[Kind]

    @property
    def is_shown(self) -> bool:
        return self.around.keeps_origin

    @property
    def is_own(self) -> bool:
        may = occupancy_of(self.around.rules).bounds(self.sites).may
        return not (may[Content.ENEMY] or may[Content.NEUTRAL])

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        pieces = out.position.of_kinds(way, self.kinds, out.position.pieces(way))
        return out.value(self.sites, way, scope, pieces) & pieces

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        if self.is_shown:
            return members & target.origins
        return members & target.find_causes(out, way, self.around, None)

    def pick(self, out: Emitter, site: Value, way: IrWay, scope: IrScope, kinds: frozenset[Kind]) -> IrWay:
        kind = constant(min(kinds)) if len(kinds) == 1 else None
        return out.pick_mover(way, scope, site, kind, constant(scope.view) if self.is_own else None)

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        onward(self.pick(out, member, way, scope, self.kinds), scope)


@dataclass(frozen=True)
class OtherPieceChoice(SetChoice):
    """The piece of a `by`, on a way that may have a mover already. That one resumes afterwards."""

    node: n.By

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        return out.value(self.node.sites, way, scope) & out.position.pieces(way)

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        by_that_piece = replace(self.node, sites=_CHOSEN_SITE)
        around = self.around._replace(after=(by_that_piece, *self.around.after[1:]))
        return members & target.find_causes(out, way, around, _CHOSEN_SITE.slot)

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        onward(actions.hand_over(out, way, member, scope), scope)

    def leave(self, out: Emitter, before: IrWay, done: IrWay) -> IrWay:
        done, earlier = actions.find_earlier_mover(out, before, done)
        return done.with_mover_of(earlier).if_else(before.state.differs(ABSENT), done)


@dataclass(frozen=True)
class PlaceChoice(SetChoice):
    node: n.Place

    @property
    def is_sure(self) -> bool:
        return not self.node.onto

    @property
    def is_shown(self) -> bool:
        """The new piece stays where it is, and no other comes to a site. Among stacks, the heights show it."""
        around = self.around
        if around.rules.has_stacks:
            return around.keeps_pieces
        return around.spares(self.node.kind) and not around.may_fill

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        return out.free_sites(self.node, way, scope)

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        if out.rules.has_stacks:
            return members
        if self.around.spares(self.node.kind):
            return members & target.pieces
        if self.around.may_fill and self.around.mover is Mover.NONE:
            return members & target.find_causes(out, way, self.around.ahead_of(_PLACED), None)
        if self.around.may_fill:
            return members
        filled = target.pieces & ~out.position.pieces(way)  # only this placement can have filled such a site
        return filled.is_nonzero().select(members & filled, members)

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        actions.emit_place_on(out, self.node, member, way, scope, lambda placed: onward(placed, scope))


@dataclass(frozen=True)
class VictimChoice(SetChoice):
    node: n.OnOne

    @property
    def is_shown(self) -> bool:
        if self.node.verb is not n.Verb.FLIP:
            return self.around.keeps_pieces
        rules = self.around.rules
        changes_owner = not (rules.has_stacks or occupancy_of(rules).bounds(self.node.sites).may[Content.OWN])
        return changes_owner and not self.around.will_do(*CAPTURE, Does.FLIP, Does.MOVE_PIECE)

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        node = self.node
        return verbs.keep_targets(out, node.verb, out.value(node.sites, way, scope), way, top=node.top)

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        stays_empty = self.node.verb is not n.Verb.FLIP and not (out.rules.has_stacks or self.around.may_fill)
        return members & ~target.pieces if stays_empty else members

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        node = self.node
        onward(verbs.act(out, node.verb, way.bit(member), way, scope, node, top=node.top), scope)


@dataclass(frozen=True)
class EndChoice(SetChoice):
    """Where the mover goes, by a `go` or by a travel that is known by its end."""

    node: n.Travel | n.Go

    @property
    def is_sure(self) -> bool:
        return not self.around.rules.has_stacks

    @property
    def is_shown(self) -> bool:
        return self.around.keeps_ends

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        return way.alive.select(find_ends(out, (self.node,), _revive(way), scope), 0)

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        if self.is_shown:
            return members & target.destinations
        is_last = self.around.most_changes == 0 and not out.rules.has_stacks
        return target.keep_ends_of_move(out, members, way) if is_last else members

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        if isinstance(self.node, n.Go) and out.rules.has_stacks:
            going = replace(self.node, sites=_CHOSEN_SITE)
            out.ways(going, way, scope.bind(_CHOSEN_SITE.slot, way.bit(member)), lambda done: onward(done, scope))
        else:
            onward(land(out, (self.node,), _revive(way), member, scope), scope)


def _revive(way: IrWay) -> IrWay:
    return way._replace(state=constant(ALIVE))


def _list_paths(movements: tuple[n.Travel | n.Go, ...]) -> tuple[n.Path, ...]:
    return tuple(each.path for each in movements if isinstance(each, n.Travel))


def find_ends(out: Emitter, movements: tuple[n.Travel | n.Go, ...], way: IrWay, scope: IrScope) -> Value:
    """Where the living mover can land by any of these."""
    paths = _list_paths(movements)
    found = ends.emit_travel_ends(out, paths, way, scope) if paths else out.position.nowhere
    for movement in movements:
        if isinstance(movement, n.Go):
            found |= out.free_sites(movement, way, scope)
    return found


def land(out: Emitter, movements: tuple[n.Travel | n.Go, ...], way: IrWay, end: Value, scope: IrScope) -> IrWay:
    return ends.emit_landing(out, _list_paths(movements), way, end, scope)


@dataclass(frozen=True)
class HeadingChoice(SetChoice):
    """The direction in which a travel sets out. The rest of its path then starts from the mover's heading."""

    directions: n.Value
    are_lines_apart: bool  # different headings surely lead to different ends, by that path alone

    @property
    def is_shown(self) -> bool:
        return self.are_lines_apart

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        return out.value(self.directions, way, scope)

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        onward(way._replace(heading=member), scope)


@dataclass(frozen=True)
class VariableChoice(SetChoice):
    node: n.Choose

    def narrow(self, out: Emitter, members: Value, way: IrWay, target: Target) -> Value:
        is_site = self.node.sort == "sites"
        return members & target.find_causes(out, way, self.around, self.node.slot) if is_site else members

    def find_set(self, out: Emitter, way: IrWay, scope: IrScope) -> Value:
        return out.value(self.node.choices, way, scope)

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        onward(way, scope.bind(self.node.slot, way.bit(member) if self.node.sort == "sites" else ONE << member))


@dataclass(frozen=True)
class NumberChoice(Choice):
    node: n.ChooseNumber

    def find_members(self, out: Emitter, way: IrWay, scope: IrScope, target: Target | None = None) -> Members:
        least = out.value(self.node.least, way, scope)
        stop = out.value(self.node.most, way, scope) + 1
        count = (stop > least).select(stop - least, 0)
        return Members(count, lambda index: least + index, partial(out.code.for_range, least, stop))

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        onward(way, scope.bind(self.node.slot, member))


@dataclass(frozen=True)
class Naming(Choice):
    """A `with`, as a choice of one."""

    node: n.With

    @property
    def is_shown(self) -> bool:
        return True

    def find_members(self, out: Emitter, way: IrWay, scope: IrScope, target: Target | None = None) -> Members:
        return Members(ONE, lambda _: ZERO, partial(out.code.for_each_bit, ONE))

    def make(self, out: Emitter, member: Value, way: IrWay, scope: IrScope, onward: Onward) -> None:
        onward(way, scope.bind(self.node.slot, out.value(self.node.value, way, scope)))
