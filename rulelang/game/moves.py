"""A move and the moves of a position, as users see them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import index as as_index
from typing import overload

from rulelang.model.dice import probability_of
from rulelang.model.move import EngineMove, Listing, Sign, read_token
from rulelang.model.sites import NONE, members
from rulelang.notation.move_list import ListedGame, MoveList
from rulelang.notation.standard import moves as standard_moves
from rulelang.notation.standard import names as notations


class Move:
    """A legal move of one position. `str(move)` is its text, which no other move of that position has.

    A throw, or a move that has run `release`, has no mover, and so no origin, destination, route, path or kind.
    """

    # `Moves` fills these. With an `__init__`, a list of moves would take half as long again to make.
    __slots__ = ("_among", "_index")
    _among: Moves
    _index: int

    @property
    def _list(self) -> MoveList:
        return self._among._list

    @property
    def origin(self) -> str | None:
        """The mover's first site. It is None if the mover was placed, or if the move has none."""
        return self._list.rules.board.names.get(self._list.origin(self._index))

    @property
    def destination(self) -> str | None:
        """The mover's last site."""
        return self._list.rules.board.names.get(self._list.destination(self._index))

    @property
    def captured(self) -> frozenset[str]:
        """The sites on which the move captures.

        >>> state = rulelang.load("felli").start().play("c2-c3")
        >>> state.move("c4xc2").captured
        frozenset({'c3'})
        """
        return frozenset(self._list.rules.board.named(self._engine_move.captured))

    @property
    def route(self) -> tuple[str, ...]:
        """The mover's sites as the text has them: the origin, and then each landing of a capture or the destination.

        >>> state = rulelang.load("felli").start().play("c2-c3")
        >>> state.move("c4xc2").route
        ('c4', 'c2')
        """
        move = self._engine_move
        names = self._list.rules.board.names
        if move.destination == NONE:
            return ()
        first, *others = map(read_token, move.script)
        route = [names[first[1]]]
        for sign, site, _ in others:
            if sign not in (Sign.SLIDE, Sign.JUMP):
                break
            route.append(names[site])
        return tuple(route)

    @property
    def path(self) -> tuple[str, ...]:
        """Every site that the mover passes, from its first to its last, by a way that the rules allow.

        >>> state = rulelang.load("felli").start().play("c2-c3")
        >>> state.move("c4xc2").path
        ('c4', 'c3', 'c2')
        """
        if self.destination is None:
            return ()
        legs = [leg for leg in self._list.find_legs(self._index) if leg.of_mover]
        if not legs:
            return (self.destination,)
        names = self._list.rules.board.names
        return names[legs[0].sites[0]], *(names[site] for leg in legs for site in leg.sites[1:])

    @property
    def rules(self) -> frozenset[str]:
        """The names of the moves and rules that it runs. If it has several ways, each of them counts.

        >>> state = rulelang.load("felli").start().play("c2-c3")
        >>> sorted(state.move("c4xc2").rules)
        ['capture', 'jump']
        """
        declared = self._list.rules.moves
        used = members(self._engine_move.used)  # the rules' facts come after their moves
        return frozenset(declared[move].name for move in used if move < len(declared))

    @property
    def kind(self) -> str | None:
        """The mover's kind as the move starts, or as it is placed. It is None if the move has no mover.

        >>> state = rulelang.load("felli").start().play("c2-c3")
        >>> state.move("c4xc2").kind
        'Man'
        """
        move = self._engine_move
        kinds = self._list.rules.kinds
        if move.origin != NONE:
            return kinds[self._list.find_kind(self._index)].name
        if move.destination != NONE:
            _, _, placed_as = read_token(move.script[0])
            return kinds[placed_as].name
        return None

    @property
    def probability(self) -> Fraction | None:
        """A throw's exact probability. It is None for a move that a player chooses."""
        moves = self._list
        throws = moves.game.interpreter.list_throws(moves.position) if moves.rules.dice else ()
        return probability_of(throws, self._index) if throws else None

    def write(self, notation: str) -> str:
        """The move's text in one of the game's `notations`.

        >>> move = rulelang.load("chess").start().move("g1-f3")
        >>> move.write("san"), move.write("uci")
        ('Nf3', 'g1f3')
        """
        return standard_moves.write(self._list, self._index, notations.require(self._list.rules, notation, "move"))

    @property
    def _engine_move(self) -> EngineMove:
        return self._list.engine_move(self._index)

    def __str__(self) -> str:
        return self._list.text(self._index)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._index == other._index and self._list.is_same_position(other._list)

    def __hash__(self) -> int:
        return hash((self._list.packed, self._index))

    def __reduce__(self) -> tuple[object, ...]:
        return move_at, (self._list, self._index)


def move_at(moves: MoveList, index: int) -> Move:
    return first_moves(moves, 0)._make_move(index)


class Moves(Sequence[Move]):
    """The moves of a position: by origin, then by destination (none first, then by file and rank), then by text.

    It equals any other sequence of the same moves. `in` takes a move, or a text exactly as `str` writes it.
    """

    # `first_moves` fills these, or else a state does. A program that only plays moves never pays for their `_list`.
    __slots__ = ("_game", "_length", "_listing", "_made", "_packed")
    _length: int  # 0 once the game is over
    _made: MoveList | None
    _game: ListedGame  # these three are what that is made from
    _packed: bytes
    _listing: Listing

    @property
    def _list(self) -> MoveList:
        if self._made is None:
            self._made = MoveList(self._game, self._packed, self._listing)
        return self._made

    def _make_move(self, index: int) -> Move:
        move = Move()
        move._among = self
        move._index = index
        return move

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if type(index) is int and 0 <= index < self._length:
            move = Move()  # as `_make_move`, without its call
            move._among = self
            move._index = index
            return move
        if isinstance(index, slice):
            return tuple(map(self._make_move, range(self._length)[index]))
        if not -self._length <= index < self._length:
            raise IndexError(f"there is no move {index} among {self._length}")
        return self._make_move(as_index(index) % self._length)

    def __iter__(self) -> Iterator[Move]:
        for index in range(self._length):  # as `_make_move`, without a call for each
            move = Move()
            move._among = self
            move._index = index
            yield move

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str):
            return any(str(own) == move for own in self)
        return isinstance(move, Move) and self._length > 0 and self._list.is_same_position(move._list)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moves | list | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return first_moves, (self._list, self._length)

    def __repr__(self) -> str:
        return f"<Moves {' '.join(map(str, self[:40]))}{' ...' * (self._length > 40)}>"


def first_moves(moves: MoveList, length: int) -> Moves:
    first = Moves()
    first._made = moves
    first._length = length
    return first
