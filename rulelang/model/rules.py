"""A checked game under one choice of options: all that an engine or a tool needs to know of its rule files."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar, cast

from rulelang import limits
from rulelang.errors import Diagnostic, Source, Span
from rulelang.model import nodes as n
from rulelang.model.board import Board
from rulelang.model.dice import Dice
from rulelang.model.notation import Notation
from rulelang.model.players import NEUTRAL, Player, Players, list_opponents, list_players
from rulelang.model.sites import Heading, Kind, Sites, set_of
from rulelang.model.symbols import SourceIndex
from rulelang.model.words import Words

_T = TypeVar("_T")

OwnedKind: TypeAlias = tuple[Player, Kind]  # all that tells one piece from another. The owner may be NEUTRAL


@dataclass(frozen=True)
class Option:
    """A word option has a tuple of `values`. A number option has a range, or a tuple if it lists its numbers."""

    name: str
    values: tuple[str, ...] | tuple[int, ...] | range
    default: str | int
    random: bool  # interactive play draws it by lot


@dataclass(frozen=True)
class PieceKind:
    """A kind of piece that can stand on the board. Templates are not among them."""

    name: str
    neutral: bool
    span: Span


@dataclass(frozen=True)
class Mark:
    name: str
    initial: n.Value  # Sites that may depend on the pieces, but not on the view, on marks or on counters
    on_sites: bool  # a `site mark` stays where it is, and any other travels with its piece


@dataclass(frozen=True)
class Counter:
    name: str
    initial: tuple[int, ...]  # for each player; those of a shared counter are always equal
    shared: bool
    reserve: Kind | None = None  # the kind that it counts, if it is part of the reserves and no declared counter

    @property
    def most(self) -> int:
        return limits.NUMBER if self.reserve is None else limits.RESERVE


@dataclass(frozen=True)
class MoveName:
    """A `move` or `rule`. One that is declared in pieces has an entry for each kind that has it."""

    name: str
    kind: Kind | None


@dataclass(frozen=True)
class Forbid:
    reason: str
    condition: n.Value
    span: Span


@dataclass(frozen=True)
class Claim:
    """What a designer says of the game. It never changes the play."""

    sort: Literal["always", "never", "sometimes"]
    text: str
    condition: n.Value
    after_move: bool  # is it judged after each move in its maker's view, and not on each position in every view?
    inherited: bool
    span: Span


@dataclass(frozen=True)
class Ending:
    result: Literal["win", "lose", "draw"]
    reason: str
    player: Player | None  # the only view in which it is tried, if it has `for`
    condition: n.Value
    span: Span

    @cached_property
    def uses_history(self) -> bool:
        return any(n.Reads.HISTORY in node.effects for node in n.descendants(self.condition))

    @cached_property
    def waits_for_throw(self) -> bool:
        return waits_for_throw(self.condition)


def waits_for_throw(condition: n.Value) -> bool:
    """Is an ending or a claim with this condition left untried while dice are yet to be thrown?"""
    return any(isinstance(node, n.Stuck | n.Die) for node in n.descendants(condition))


@dataclass(frozen=True)
class Look:
    """Hints for drawing. They never change the play."""

    style: Literal["cells", "points", "hexagons"] | None = None
    regions: Mapping[str, tuple[Sites, ...]] = field(default_factory=dict)  # each `let` of fixed Sites, in each view
    colours: Mapping[str, str] = field(default_factory=dict)  # by region or player: a CSS colour word, or #hex
    symbols: Mapping[str, str] = field(default_factory=dict)  # by region or kind
    is_figure: bool = False  # has the board a hexagon, a triangle or a star?
    tracks: Mapping[str, Heading] = field(default_factory=dict)  # the direction of each that has a name
    pits: bool = False  # are stacks drawn as heaps?


@dataclass(frozen=True, eq=False)
class Rules:
    title: str
    sources: tuple[Source, ...]  # the game's own file, then each base in turn
    options: tuple[Option, ...]  # those that a user may set
    settings: Mapping[str, str | int]  # the value of each of them
    players: tuple[str, ...]  # in the order in which they move
    board: Board
    kinds: tuple[PieceKind, ...]
    marks: tuple[Mark, ...]
    counters: tuple[Counter, ...]  # those that are declared, and then those of the reserves
    first: Player
    setup: tuple[
        tuple[Player, Kind, Sites], ...
    ]  # the owner may be NEUTRAL. Of groups that share a site, the later is on top
    moves: tuple[MoveName, ...]
    watches: tuple[int, ...]  # for each different `since`, the set of `moves` and `facts` that it watches
    turn: n.Action
    rules: tuple[n.Action, ...]  # in the order in which they act; a piece's rule is a `ByKind` that never chooses
    forbids: tuple[Forbid, ...]  # those that strike out ways
    # Those that use history strike out whole moves. Each is judged on the position and the history after the move, in
    # its maker's view. What it asks of the mover or the captures is one of the `facts`, and it reads that as a `Since`.
    history_forbids: tuple[Forbid, ...]
    # Conditions that are judged on each legal way. One that holds counts as a named move that the way has run, and
    # their numbers follow those of the `moves`.
    facts: tuple[n.Value, ...]
    endings: tuple[Ending, ...]  # in the order in which they are tried, so with the history endings last
    claims: tuple[Claim, ...]
    look: Look
    words: Words
    warnings: tuple[Diagnostic, ...]  # those that every load reports
    declared: tuple[str, ...]  # the names of the marks and the counters together, in the order of declaration
    players_span: Span  # the declaration that is in force, as are the next two
    board_span: Span
    turn_span: Span
    blocks: tuple[Span, ...]  # each `if` block that applies
    index: SourceIndex
    dice: tuple[Dice, ...] = ()
    has_stacks: bool = False  # has the game an `onto`, a `put`, or a count on the board in its `setup`?
    notation: Notation | None = None
    as_written: Rules | None = None  # the rules from which these were made, if they are normalised

    def derive(self, find: Callable[[Rules], _T]) -> _T:
        """What a function makes of these rules. It is worked out once, and kept for as long as they are."""
        if find not in self._derived:
            self._derived[find] = find(self)
        return cast(_T, self._derived[find])

    @cached_property
    def _derived(self) -> dict[Callable[[Rules], Any], object]:
        return {}

    @property
    def changed_settings(self) -> dict[str, str | int]:
        """The `settings` that are not at their defaults."""
        defaults = {option.name: option.default for option in self.options}
        return {name: value for name, value in self.settings.items() if value != defaults[name]}

    # ---- Players

    @cached_property
    def seats(self) -> tuple[Player, ...]:
        """The players' numbers."""
        return list_players(len(self.players))

    @cached_property
    def owners(self) -> tuple[Player, ...]:
        return *self.seats, NEUTRAL

    @cached_property
    def owned_kinds(self) -> tuple[OwnedKind, ...]:
        """Every piece that there can be: by owner, with the neutral ones last, and then by kind."""
        kinds = list(enumerate(self.kinds))
        return tuple(
            (owner, kind) for owner in self.owners for kind, each in kinds if each.neutral == (owner == NEUTRAL)
        )

    @cached_property
    def players_go_out(self) -> bool:
        """Can a `lose` leave the others to play on?"""
        return len(self.players) > 2 and any(ending.result == "lose" for ending in self.endings)

    def opponents(self, player: Player, out: Players = 0) -> tuple[Player, ...]:
        """The other players who are not `out`, in the order in which they move after this one."""
        return list_opponents(player, len(self.players), out)

    def next_player(self, player: Player) -> Player:
        return self.seats[(player + 1) % len(self.seats)]

    def owner_name(self, owner: Player) -> str | None:
        """A player's name, or None for NEUTRAL and for NOBODY."""
        return self.players[owner] if owner in self.seats else None

    # ---- What the rules use

    @cached_property
    def site_marks(self) -> int:
        """The set of the marks that stay on their sites when a piece leaves."""
        return set_of(index for index, mark in enumerate(self.marks) if mark.on_sites)

    @cached_property
    def roots(self) -> tuple[n.Node, ...]:
        """The turn, the rules, the conditions of the forbids, the endings and the dice, and the facts."""
        judges: tuple[Forbid | Ending | Dice, ...] = (*self.forbids, *self.history_forbids, *self.endings, *self.dice)
        return self.turn, *self.rules, *(judge.condition for judge in judges if judge.condition), *self.facts

    @cached_property
    def die_names(self) -> tuple[str, ...]:
        return tuple(name for dice in self.dice for name in dice.names)

    @cached_property
    def reserves(self) -> Mapping[Kind, int]:
        """The counter of each kind that can be in reserve. A game without reserves has none."""
        return {counter.reserve: index for index, counter in enumerate(self.counters) if counter.reserve is not None}

    @cached_property
    def keeps_victims(self) -> bool:
        return self.uses(n.Keep)

    @cached_property
    def puts_victims(self) -> bool:
        return self.uses(n.Put) or self.uses(n.PutUnder)

    @cached_property
    def nodes(self) -> tuple[n.Node, ...]:
        """Every node that bears on play."""
        return tuple(n.descendants(*self.roots))

    def uses(self, node_type: type[n.Node]) -> bool:
        return node_type in self._node_types

    @cached_property
    def _node_types(self) -> frozenset[type[n.Node]]:
        return frozenset(map(type, self.nodes))

    @cached_property
    def placed_kinds(self) -> frozenset[Kind]:
        return frozenset(node.kind for node in self.nodes if isinstance(node, n.Place))
