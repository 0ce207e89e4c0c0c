"""Two games side by side. Sites, players, kinds, marks and counters are matched by name.

A partial position of the pair is in the first game's numbers, and holds only what both games have.
A mark or a counter that only one has is not compared: it counts when it changes a later move.
So it is with a kind that can be in reserve in only one of the games, and with stacks and
players who are out. Dice are known by their order, as they are in the text of a throw.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from rulelang.diff.chances import read_chances
from rulelang.diff.partial_positions import (
    PartialPosition,
    list_owned_kinds,
    list_reserve_keys,
    read_counters,
    read_marks,
    read_numbers,
    read_pieces,
)
from rulelang.diff.renumbering import Renumbering, invert, list_vocabulary, map_to_self, match_entries, match_owners
from rulelang.errors import PositionError
from rulelang.game.game import Game
from rulelang.game.inner import (
    compiled,
    index_of,
    list_of,
    moves_of,
    position_of,
    read_position,
    rules_of,
    state_at,
    struck_moves,
    verdict_of,
)
from rulelang.game.moves import Move, move_at
from rulelang.game.state import State
from rulelang.model import nodes as n
from rulelang.model.layout import layout_of
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.sites import NONE, Site
from rulelang.notation import positions

Twins: TypeAlias = tuple[State, State]  # one position in each of the games


class MoveSummary(NamedTuple):
    """As much of a move as the search needs.

    Summaries sort in an order that does not depend on the engine.
    """

    origin: Site
    destination: Site
    packed: bytes  # this and the next are as `Listing.step` gives them
    resets: int
    slot: int
    effect: Hashable  # equal for moves of the two games that do the same

    @property
    def is_capture(self) -> bool:
        return bool(self.resets & 1)

    def to_move(self, state: State) -> Move:
        return move_at(moves_of(state), moves_of(state).index(self.slot))


class PairedState(NamedTuple):
    """What both games make of one position."""

    states: Twins
    moves: tuple[list[MoveSummary], list[MoveSummary]]
    same_outcome: bool  # while the game goes on, the same players must be out
    same_chances: bool = True

    @property
    def differs(self) -> bool:
        first, second = ([move.effect for move in moves] for moves in self.moves)
        return not (self.same_outcome and self.same_chances) or (first != second and Counter(first) != Counter(second))

    def find_extra_moves(self, side: int) -> list[Move]:
        """The moves of one game that the other lacks, in their order."""
        effects = [Counter(move.effect for move in moves) for moves in self.moves]
        surplus = effects[side] - effects[1 - side]
        extra = [move.to_move(self.states[side]) for move in self.moves[side] if move.effect in surplus]
        return sorted(extra, key=index_of)

    def play(self, summary: MoveSummary) -> tuple[Move, Twins]:
        """Make a move of the first game in both. The games must not differ here."""
        first, second = self.states
        move = summary.to_move(first)
        twins = [other.to_move(second) for other in self.moves[1] if other.effect == summary.effect]
        if len(twins) > 1:
            twins.sort(key=lambda twin: (str(twin) != str(move), index_of(twin)))
        return move, (first.play(move), second.play(twins[0]))


class Counterexample(NamedTuple):
    """A position, the moves from there to a difference, and both games after those moves."""

    start: PartialPosition
    play: tuple[str, ...]
    end: PairedState

    @property
    def size(self) -> int:
        """The pieces before the moves or after them, whichever are more."""
        return max(len(self.start.pieces), len(read_pieces(position_of(self.end.states[0]))))


class GamePair:
    """Two games for as many players. The marks and the counters in `apart` are treated as if only one had them."""

    def __init__(self, first: Game, second: Game, apart: Collection[str] = ()) -> None:
        self.games = first, second
        self.rules = one, other = rules_of(first), rules_of(second)
        numbers = other.board.numbers
        sites = {site: numbers[name] for site, name in one.board.names.items() if name in numbers}
        owners = match_owners(one, other)
        vocabularies = list_vocabulary(one), list_vocabulary(other)
        kinds, marks, counters = (match_entries(*entries, apart) for entries in zip(*vocabularies, strict=True))
        keys = {(counter, player): (twin, owners[player]) for counter, twin in counters.items() for player in one.seats}

        self.shared = Renumbering(sites, owners, kinds, marks, keys, other)  # from the first game to the second
        self.owned_kinds = [(owner, kind) for owner, kind in list_owned_kinds(one) if kind in kinds]
        self.player_names = {other.players[owners[player]]: one.players[player] for player in one.seats}
        compared = [one.marks[mark].name for mark in marks] + [one.counters[counter].name for counter in counters]
        names = {entry[0] for _, *parts in vocabularies for entries in parts for entry in entries}
        self.unmatched = names.difference(compared)  # the names of marks and counters
        # The way back to a position may lead through captures, which an ending on `occurrences` seldom needs.
        self.needs_cycles = any(rules.history_forbids or rules.uses(n.PieceOccurrences) for rules in self.rules)
        self.has_stacks = one.has_stacks and other.has_stacks
        self.players_go_out = one.players_go_out and other.players_go_out
        self.same_numbers = (
            one.board.names == other.board.names
            and vocabularies[0] == vocabularies[1]
            and owners == map_to_self(owners)
            and not apart
        )
        # Is a packed position of one game the same position in the other? Whether a roll fits is for each to say.
        packs_alike = layout_of(one).components == layout_of(other).components and not (one.dice or other.dice)
        self._same_layout = self.same_numbers and packs_alike

        # From each side to the first game's numbers. What only the second has is numbered after the
        # first's own.
        self.to_first = (
            Renumbering(
                map_to_self(one.board.names),
                map_to_self(owners),
                map_to_self(range(len(one.kinds))),
                map_to_self(marks),
                map_to_self(keys),
                one,
            ),
            Renumbering(
                {site: site + one.board.sites.bit_length() for site in other.board.names} | invert(sites),
                invert(owners),
                {kind: kind + len(one.kinds) for kind in range(len(other.kinds))} | invert(kinds),
                invert(marks),
                invert(keys),
                one,
            ),
        )

    # ---- Positions

    def set_up(self, partial: PartialPosition) -> Twins:
        """The position in both games. Each puts out those whom its endings put out."""
        first, second = self.games
        if self._same_layout:
            packed = compiled(first).layout.pack(partial.to_position(first))
            return state_at(first, packed), state_at(second, packed)
        position, twin = self._make_positions(partial)
        return state_at(first, position), state_at(second, twin)

    def _make_positions(self, partial: PartialPosition) -> tuple[Position, Position]:
        """The marks and counters start as the first game has them. There is a roll only if both games can throw it."""
        first, second = self.games
        position = partial.to_position(first)
        rules = self.rules[0]
        complete = partial._replace(marks=read_marks(rules, position), counters=read_counters(rules, position))
        twin = self.shared.translate(complete)
        if holders := self._find_written_reserves(partial):
            position = self._clear_private_reserves(0, partial, holders).to_position(first)
            twin = self._clear_private_reserves(1, twin, [self.shared.owners[holder] for holder in holders])
        other = twin.to_position(second)
        if read_numbers(position.roll) != read_numbers(other.roll):
            return position.with_roll(()), other.with_roll(())
        return position, other

    def _find_written_reserves(self, partial: PartialPosition) -> set[Player]:
        """The players whose reserves the position's text has, since they are not as both games start them."""
        one, other = self.rules
        holders = set()
        for counter, player in list_reserve_keys(one):
            if twin := self.shared.counters.get((counter, player)):
                initial = one.counters[counter].initial[player], other.counters[twin[0]].initial[twin[1]]
                if {partial.counter(one, (counter, player))} != set(initial):
                    holders.add(player)
        return holders

    def _clear_private_reserves(
        self, side: int, partial: PartialPosition, holders: Collection[Player]
    ) -> PartialPosition:
        """A reserve that is written out has none of a kind that it does not list."""
        rules = self.rules[side]
        private = [key for key in list_reserve_keys(rules) if key not in self.to_first[side].counters]
        return partial.with_counters(rules, {key: 0 for key in private if key[1] in holders})

    def take_shared(self, position: Position, side: int = 0) -> PartialPosition:
        """As much of one game's position as both can hold."""
        partial = self.to_first[side].translate(PartialPosition.of(self.games[side], position))
        twins = self.to_first[side].counters
        held = {twins[key]: position.counter(*key) for key in list_reserve_keys(self.rules[side]) if key in twins}
        partial = partial.with_counters(self.rules[0], held)
        return self.to_first[1].translate(self.shared.translate(partial))  # the round trip drops the rest

    def can_hold(self, partial: PartialPosition) -> bool:
        """Can the second game have these pieces too, and these players out?"""
        rules = self.rules[0]
        held = [key for key, count in partial.counters if count and rules.counters[key[0]].reserve is not None]
        has_room = all(key in self.shared.counters for key in held) and (self.players_go_out or not partial.out)
        return has_room and len(self.shared.translate(partial).pieces) == len(partial.pieces)

    def read(self, text: str) -> PartialPosition:
        first = self.games[0]
        first.position(text)  # for its errors and warnings
        position = read_position(first, text)
        partial = self.take_shared(position)
        shared, _ = self._make_positions(partial)
        if shared != position:
            if lack := self._describe_lack(position, shared):
                raise PositionError(f"the position has {lack}")
            parts = (
                "a piece, a mark, a counter or a reserve" if self.rules[0].reserves else "a piece, a mark or a counter"
            )
            raise PositionError(f"the position has a site, {parts} that the second game lacks")
        return partial

    def _describe_lack(self, position: Position, shared: Position) -> str | None:
        if position.stacked_sites() and not self.has_stacks:
            return "a stack, and the second game has none"
        if position.out and not self.players_go_out:
            return "a player who is out, and in the second game nobody can be"
        if shared.roll != position.roll and shared.with_roll(position.roll) == position:
            return "a roll that the second game cannot throw there"
        return None

    def write(self, partial: PartialPosition) -> str:
        """The position's text.

        It spells out each mark, counter and reserve that is not at its initial value in either game.
        """
        first, second = (
            positions.write(compiled(game).interpreter, position)
            for game, position in zip(self.games, self._make_positions(partial), strict=True)
        )
        parts = first.split("; ")
        for part in second.split("; ")[1:]:
            head, *words = part.split()
            start = [self.player_names.get(head, head), *words[:1]]
            is_reserve = self.rules[1].reserves and words[:1] == ["reserve"]
            is_unsaid = is_reserve and all(other.split()[:2] != start for other in parts)
            if is_unsaid or {head, *words[:1]} & set(self.rules[1].declared):
                parts.append(" ".join([*start, *words[1:]]))
        return "; ".join(dict.fromkeys(parts))

    # ---- Comparing

    def has_same_start(self) -> bool:
        keys = [self.to_first[side].make_key(position_of(game.start())) for side, game in enumerate(self.games)]
        return keys[0] == keys[1]

    def compare(self, states: Twins) -> PairedState:
        moves = self._summarise_moves(0, states[0]), self._summarise_moves(1, states[1])
        first, second = map(verdict_of, states)
        if not (first and second):
            same_chances = read_chances(states[0]) == read_chances(states[1])
            return PairedState(states, moves, first is second and self._has_same_players(states), same_chances)
        results = tuple(second.results[self.shared.owners[player]] for player in self.rules[0].seats)
        return PairedState(states, moves, same_outcome=first.results == results)

    def _has_same_players(self, states: Twins) -> bool:
        if not any(rules.players_go_out for rules in self.rules):
            return True
        first, second = (position_of(state).out for state in states)
        return self.shared.translate_players(first) == second

    def replay(self, start: PartialPosition, play: Sequence[str]) -> Counterexample:
        """Make the moves in both games, until they differ.

        A move that is not legal raises MoveError.
        """
        made: list[str] = []
        paired = self.compare(self.set_up(start))
        while not paired.differs and len(made) < len(play):
            move = paired.states[0].move(play[len(made)])
            made.append(str(move))
            slot = list_of(move).slot(index_of(move))
            _, states = paired.play(next(summary for summary in paired.moves[0] if summary.slot == slot))
            paired = self.compare(states)
        return Counterexample(start, tuple(made), paired)

    def _summarise_moves(self, side: int, state: State) -> list[MoveSummary]:
        listing = moves_of(state).listing
        unpack = compiled(state.game).layout.unpack
        to_first = self.to_first[side]
        summaries = []
        for slot in _list_legal_slots(state):
            origin, destination = listing.ends(slot)
            packed, resets = listing.step(slot)
            ends = None if origin == NONE else (to_first.sites[origin], to_first.sites[destination])
            result = packed if self._same_layout else to_first.make_key(unpack(packed))
            summaries.append(MoveSummary(origin, destination, packed, resets, slot, (ends, result)))
        return sorted(summaries)


def _list_legal_slots(state: State) -> Iterable[int]:
    if not (state.legal_moves() and struck_moves(state)):
        return range(len(state.legal_moves()))
    moves = moves_of(state)
    struck = set(map(moves.slot, struck_moves(state)))
    return [slot for slot in range(len(moves)) if slot not in struck]
