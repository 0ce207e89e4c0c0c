"""The owner of the position in generated code. Only this module and `covered` know how pieces are stored.

Pieces and counters are held by view, as `seating` describes it. In memory a position has one field
for each of `Layout.components`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from operator import or_
from typing import assert_never

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.layout import Component, Role, layout_of
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, Sites
from rulelang.native.codegen.proofs.predicates import find_unknown_readers, may_read
from rulelang.native.codegen.seating import Seating
from rulelang.native.codegen.way import DEAD, NOWHERE, ZERO, IrWay, View
from rulelang.native.llvm.builder import Function
from rulelang.native.llvm.values import FALSE, INT, IrType, Value, constant

_CONTEXT = (Role.TURN, Role.DIE, Role.OUT)
_FEW_COUNTS = 8  # words; so many fit in the vector registers


class PositionEmitter:
    """Reads and changes positions within one generated function."""

    def __init__(self, rules: Rules, code: Function, used_type: IrType) -> None:
        self._rules = rules
        self._code = code
        self._layout = layout_of(rules)
        self._components = self._layout.components
        self.count_lanes = find_count_lanes(rules)
        self._views = range(len(rules.seats))
        self.neutral_owner = len(rules.seats)  # it follows the views
        self.has_neutral = bool(self._layout.select(Role.NEUTRAL_PIECES))
        self.owner_count = self.neutral_owner + self.has_neutral
        named_kinds = {node.kind for node in rules.nodes if isinstance(node, n.Captured) and node.kind is not None}
        self.asked_kinds = range(len(rules.kinds)) if find_unknown_readers(rules) else sorted(named_kinds)  # of victims
        self.kept_kinds = _group_kept_kinds(rules)
        self.start: (
            IrWay  # the way that has done nothing yet. This and the next two are set when a position is unpacked
        )
        self.seating = Seating(rules, code)
        self._fields: list[Value] = []
        # What is known of some values, by their names. It holds wherever those values are at hand.
        self.written_counts: dict[tuple[str, str], Value] = {}  # for some counts and a site, its count
        self.heights: set[tuple[str, ...]] = set()  # a number, and the site and the stacks of which it is the height
        self.used_type = used_type  # of a set of named moves
        self.type = IrType(64 * self._layout.set_words)  # of a set of sites
        self.nowhere = self.constant(0)
        self.everywhere = self.constant(rules.board.sites)

    def constant(self, sites: Sites) -> Value:
        return constant(sites, self.type)

    # ---- Positions in memory

    def load(self, address: Value) -> list[Value]:
        """The fields of a packed position."""
        return [self._code.load(address, part.word, IrType(64 * part.words)) for part in self._components]

    def unpack(self, fields: list[Value]) -> IrWay:
        """The way that has done nothing yet, but for `store_stacks`. From here on, views are this position's."""
        self._fields = fields
        self.seating = Seating(self._rules, self._code, *self._select(Role.TURN), *self._select(Role.OUT))
        counters = self._group_by_counter(self._select(Role.COUNTER))
        self.start = IrWay(
            owners=self._select(Role.PLAYER_PIECES) + (self._select(Role.NEUTRAL_PIECES) or (self.nowhere,)),
            kind_digits=self._select(Role.KIND_DIGIT),
            marks=self._select(Role.MARK),
            counters=tuple(number for by_player in counters for number in self.seating.turn_to_views(by_player)),
            blocked=self.nowhere,
            captured=self.nowhere,
            victims=(self.nowhere,) * len(self._rules.kinds) if self.asked_kinds else (),
            used=constant(0, self.used_type),
            visited=self.nowhere,
            loose=(ZERO,) * len(self.kept_kinds),
            loose_pile=(ZERO,) * self._rules.puts_victims,
            covered_digits=self._select(Role.COVERED_DIGIT),
            mixed=next(iter(self._select(Role.MIXED_SITES)), self.nowhere),
            first_rows=tuple(row.word(0) for row in self._select(Role.MIXED_DIGIT)),
        )
        return self.start

    def store_stacks(self, store: Callable[[list[Value]], Value]) -> IrWay:
        """The start, once a function has put what no way holds of the stacks into scratch memory, and told where."""
        for counts in self._select(Role.COVERED_COUNTS):
            held = counts.resize(8 * self.count_lanes) if self.count_lanes else store([counts])
            self.start = self.start._replace(counts=held)
        if rows := self._select(Role.MIXED_DIGIT):
            self.start = self.start._replace(covered_place=store([*rows]))
        return self.start

    def list_context(self) -> list[Value]:
        """The fields of the position that was unpacked of which a way has no copy."""
        return [field for part, field in zip(self._components, self._fields, strict=True) if part.role in _CONTEXT]

    def adopt_context(self, context: Sequence[Value]) -> None:
        """In place of unpacking, for a function that is given its ways."""
        given = iter(context)
        self._fields = [next(given) if part.role in _CONTEXT else ZERO for part in self._components]
        self.seating = Seating(self._rules, self._code, *self._select(Role.TURN), *self._select(Role.OUT))

    def _select(self, role: Role) -> tuple[Value, ...]:
        """Some fields of the position that was unpacked."""
        return tuple(field for part, field in zip(self._components, self._fields, strict=True) if part.role is role)

    def _group_by_counter(self, numbers: Sequence[Value]) -> list[Sequence[Value]]:
        return [numbers[first : first + len(self._views)] for first in range(0, len(numbers), len(self._views))]

    def pack(self, way: IrWay) -> list[Value]:
        """The fields of the position after a whole move."""
        return [self._pack_field(way, component) for component in self._components]

    def _pack_field(self, way: IrWay, component: Component) -> Value:
        seating = self.seating
        number = component.number
        type_ = IrType(64 * component.words)
        match component.role:
            case Role.PLAYER_PIECES:
                passed_on = seating.select_by_next(lambda view: way.owners[(number + view) % len(self._views)])
                return way.again.select(way.owners[number], passed_on)
            case Role.NEUTRAL_PIECES:
                return way.owners[self.neutral_owner]
            case Role.KIND_DIGIT:
                return way.kind_digits[number]
            case Role.MARK:
                return way.marks[number]
            case Role.TURN:
                return way.again.select(seating.turn, seating.select_by_next(seating.player))
            case Role.COUNTER:
                counter, player = divmod(number, len(self._views))
                return seating.turn_to_player(self._group_by_counter(way.counters)[counter], player)
            case Role.COVERED_COUNTS:
                return way.counts.resize(type_.bits) if self.count_lanes else self._load(way.counts, 0, type_)
            case Role.COVERED_DIGIT:
                return way.covered_digits[number]
            case Role.MIXED_SITES:
                return way.mixed
            case Role.MIXED_DIGIT:
                row = self._load(way.covered_place, number * component.words, type_)
                return row & ~INT.ones | way.first_rows[number].resize(type_.bits)
            case Role.DIE:
                return ZERO
            case Role.OUT:
                return seating.out
        assert_never(component.role)

    def _load(self, place: Value, word: int, type_: IrType) -> Value:
        return self._code.load(self._code.offset(self._code.parameters[0], place), word, type_)

    def pack_with_out(self, players: Value) -> list[Value]:
        """The fields of the position that was unpacked, as `Position.with_out` changes it."""
        self.seating.out = players
        stays = self.seating.is_in(0)
        roll = [stays.select(die, 0) for die in self._select(Role.DIE)]
        return self._replace_dice(self.pack(self.start._replace(again=stays)), roll)

    # ---- Dice, which are those of the position that was unpacked

    def die(self, die: int) -> Value:
        return self._select(Role.DIE)[die].intrinsic("usub.sat", constant(1))

    def has_roll(self) -> Value:
        return reduce(or_, self._select(Role.DIE), ZERO).is_nonzero()

    def pack_with_roll(self, roll: Sequence[Value]) -> list[Value]:
        """The fields of that position with these numbers. A die that is not thrown has -1."""
        return self._replace_dice(self._fields, [number + 1 for number in roll])

    def pack_without_roll(self) -> list[Value]:
        return self._replace_dice(self._fields, [ZERO] * self._layout.die_count)

    def _replace_dice(self, fields: list[Value], dice: Sequence[Value]) -> list[Value]:
        parts = zip(self._components, fields, strict=True)
        return [dice[part.number] if part.role is Role.DIE else field for part, field in parts]

    # ---- Reading

    def pieces(self, way: IrWay) -> Value:
        return reduce(or_, way.owners)

    def own(self, way: IrWay, view: View = 0) -> Value:
        return way.owners[view]

    def enemies(self, way: IrWay, view: View = 0) -> Value:
        return reduce(or_, [way.owners[other] for other in self.seating.others(view)], self.nowhere)

    def owned_by(self, way: IrWay, player: Player) -> Value:
        return way.owners[-1] if player == NEUTRAL else self.seating.select_by_view(player, way.owners)

    def empty(self, way: IrWay) -> Value:
        return self.everywhere & ~(self.pieces(way) | way.blocked)

    def targets(self, way: IrWay, verb: n.Verb) -> Value:
        """The top pieces on which a verb can act."""
        return reduce(or_, way.owners[: self.neutral_owner]) if verb is n.Verb.FLIP else self.pieces(way)

    def sites_with_other_owner(self, way: IrWay, other: IrWay) -> Value:
        return reduce(or_, (here ^ there for here, there in zip(way.owners, other.owners, strict=True)))

    def kind_at(self, way: IrWay, site: Value) -> Value:
        return read_digits(way.kind_digits, site)

    def owner_at(self, way: IrWay, site: Value) -> Value:
        digits = [
            reduce(or_, [sites for owner, sites in enumerate(way.owners) if owner >> digit & 1])
            for digit in range(self.neutral_owner.bit_length())
        ]
        return read_digits(digits, site)

    def of_kinds(self, way: IrWay, kinds: Collection[Kind], among: Value) -> Value:
        """Those of some pieces that are of these kinds."""
        return keep_by_digits(way.kind_digits, len(self._rules.kinds), kinds, among)

    def marked(self, way: IrWay, mark: int) -> Value:
        return way.marks[mark]

    def counter(self, way: IrWay, counter: int, view: View) -> Value:
        return way.counters[counter * len(self._views) + view]

    # ---- Marks and counters

    def set_mark(self, way: IrWay, mark: int, sites: Value) -> IrWay:
        sites = sites & self.pieces(way) if self._travels(mark) else sites
        return way._replace(marks=(*way.marks[:mark], sites, *way.marks[mark + 1 :]))

    def set_counter(self, way: IrWay, counter: int, view: View, number: Value) -> IrWay:
        counters = list(way.counters)
        for each in self._views if self._rules.counters[counter].shared else (view,):
            counters[counter * len(self._views) + each] = number
        return way._replace(counters=tuple(counters))

    def keep_victims(self, way: IrWay, view: View) -> tuple[Value, IrWay]:
        """Whether there are loose victims and a reserve has room for them, and the way once they are in it."""
        possible = reduce(or_, way.loose, ZERO).is_nonzero()
        for counter, more in zip(self.kept_kinds, way.loose, strict=True):
            number = self.counter(way, counter, view) + more
            possible &= number <= limits.RESERVE
            way = self.set_counter(way, counter, view, number)
        return possible, way.without_loose()

    def start_following(self, way: IrWay, sites: Value) -> IrWay:
        """Follow some pieces by a mark that has no name."""
        return way._replace(marks=(*way.marks, sites))

    def stop_following(self, way: IrWay) -> tuple[IrWay, Value]:
        """The way without its latest such mark, and where the pieces that it followed are."""
        return way._replace(marks=way.marks[:-1]), way.marks[-1]

    def _travels(self, mark: int) -> bool:
        return not self._rules.site_marks >> mark & 1

    def _clear_marks(self, way: IrWay, sites: Value) -> tuple[Value, ...]:
        return tuple(marked & ~sites if self._travels(mark) else marked for mark, marked in enumerate(way.marks))

    # ---- Pieces

    def lift_mover(self, way: IrWay) -> IrWay:
        """The way with the mover off the board."""
        bit = way.bit(way.at)

        def remove(sites: Value, is_there: Value) -> Value:
            return sites if is_there.known == 0 else sites & ~bit

        return way._replace(
            owners=tuple(remove(sites, way.owner.equals(owner)) for owner, sites in enumerate(way.owners)),
            kind_digits=tuple(remove(sites, way.kind.bit(digit)) for digit, sites in enumerate(way.kind_digits)),
            marks=self._clear_marks(way, bit),
        )

    def clear_sites(self, way: IrWay, sites: Value) -> IrWay:
        """The way without the top pieces of these sites."""
        return way._replace(
            owners=tuple(owned & ~sites for owned in way.owners),
            kind_digits=tuple(digit & ~sites for digit in way.kind_digits),
            marks=self._clear_marks(way, sites),
        )

    def put_piece(self, way: IrWay, site: Value, owner: Value, kind: Value) -> IrWay:
        """The way with a piece on a free site."""
        owners = [
            sites if index == self.neutral_owner and not self.has_neutral else _add_if(owner.equals(index), sites, site)
            for index, sites in enumerate(way.owners)
        ]
        digits = [_add_if(kind.bit(digit), sites, site) for digit, sites in enumerate(way.kind_digits)]
        return way._replace(owners=tuple(owners), kind_digits=tuple(digits))

    def put_pieces(self, way: IrWay, sites: Value, owner: Value, kind: Value) -> IrWay:
        """The way with like pieces on some free sites."""
        owners = [owned | owner.equals(index).select(sites, 0) for index, owned in enumerate(way.owners)]
        digits = [having | kind.bit(digit).select(sites, 0) for digit, having in enumerate(way.kind_digits)]
        neutral = owners[self.neutral_owner] if self.has_neutral else self.nowhere
        return way._replace(owners=(*owners[: self.neutral_owner], neutral), kind_digits=tuple(digits))

    def land_mover(self, way: IrWay, before: IrWay, site: Value, heading: Value) -> IrWay:
        """The way with the mover put down. `before` is the way from which it was lifted."""
        bit = way.bit(site)
        marks = [
            _add_if(before.marks[mark].bit(before.at), marked, site) if self._travels(mark) else marked
            for mark, marked in enumerate(way.marks)
        ]
        return self.put_piece(way, site, way.owner, way.kind)._replace(
            marks=tuple(marks),
            blocked=way.blocked if way.blocked.text == before.blocked.text else way.blocked & ~bit,
            at=site,
            heading=heading if may_read(self._rules, n.Relative) else NOWHERE,
            visited=way.visited | bit if may_read(self._rules, n.Visited) else self.nowhere,
        )

    def change_kind(self, way: IrWay, kind: Kind) -> IrWay:
        """The way once the mover is of another kind."""
        bit = way.bit(way.at)
        digits = [sites | bit if kind >> digit & 1 else sites & ~bit for digit, sites in enumerate(way.kind_digits)]
        return way._replace(kind_digits=tuple(digits), kind=constant(kind))

    def apply_verb(self, way: IrWay, verb: n.Verb, sites: Value, view: View, *, spares_mover: bool) -> IrWay:
        """Take, remove or flip some pieces."""
        hits_mover = FALSE if spares_mover else way.alive & sites.bit(way.at)
        if verb is n.Verb.FLIP:
            owners = [way.owners[each] | sites if each == view else way.owners[each] & ~sites for each in self._views]
            owner = hits_mover.select(constant(view), way.owner)
            return way._replace(owners=(*owners, way.owners[self.neutral_owner]), owner=owner)
        victims = [
            earlier | self.of_kinds(way, {kind}, sites) if kind in self.asked_kinds else earlier
            for kind, earlier in enumerate(way.victims)
        ]
        loose = [
            earlier + self.of_kinds(way, kinds, sites).popcount()
            for earlier, kinds in zip(way.loose, self.kept_kinds.values(), strict=False)  # a way may count none
        ]
        return self.clear_sites(way, sites)._replace(
            blocked=way.blocked | sites if verb is n.Verb.TAKE else way.blocked,
            captured=way.captured | sites,
            victims=tuple(victims),
            loose=tuple(loose),
            state=hits_mover.select(constant(DEAD), way.state),
        )


def find_count_lanes(rules: Rules) -> int:
    """In how many bytes a way holds the counts of the covered pieces. It is 0 if it has only their place."""
    stacks = layout_of(rules).stacks
    return 8 << (stacks.count_words - 1).bit_length() if stacks and stacks.count_words <= _FEW_COUNTS else 0


def _group_kept_kinds(rules: Rules) -> dict[int, set[Kind]]:
    """For each counter to which `keep` adds, the kinds of its victims."""
    groups: dict[int, set[Kind]] = {}
    for kind, counter in enumerate(next((node.counters for node in rules.nodes if isinstance(node, n.Keep)), ())):
        groups.setdefault(counter, set()).add(kind)
    return groups


def keep_by_digits(digits: Sequence[Value], count: int, wanted: Collection[int], among: Value) -> Value:
    """Those members of a set whose numbers are wanted. It is a decision tree over the digits of `count` numbers."""
    none = among.coerce(0)

    def decide(first: int, rest: int) -> Value | None:
        """The answer for the numbers from `first` on that differ only in their lowest digits. None if any will do."""
        branch = range(first, min(first + (1 << rest), count))
        if not branch:
            return None
        if len({number in wanted for number in branch}) == 1:
            return ~none if first in wanted else none
        digit = digits[rest - 1]
        low = decide(first, rest - 1)
        high = decide(first + (1 << rest - 1), rest - 1)
        if low is None or high is None or low.text == high.text:
            return low
        if among.type.ones in (low.known, high.known):
            return ~digit | high if low.known == among.type.ones else digit | low
        return digit & high | ~digit & low

    found = decide(0, len(digits))
    return none if found is None else among & found


def read_digits(digits: Sequence[Value], site: Value) -> Value:
    """The number whose binary digits say which of these sets have a site."""
    return reduce(or_, (sites.bit(site).resize(64) << digit for digit, sites in enumerate(digits)), ZERO)


def _add_if(condition: Value, sites: Value, site: Value) -> Value:
    return sites if condition.known == 0 else sites | condition.resize(sites.type.bits) << site
