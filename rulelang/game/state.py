"""A position of a game, together with the way there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, SupportsIndex

from rulelang import limits
from rulelang.arguments import require_integer
from rulelang.errors import AmbiguousMoveError, IllegalMoveError, UnreadableMoveError
from rulelang.explain.reasons import Explanation, Reason
from rulelang.game.history_forbids import NONE_STRUCK, FilteredMoves, HistoryFilter
from rulelang.game.moves import Move, Moves, first_moves, move_at
from rulelang.game.outcome import Outcome, make_outcome
from rulelang.game.pieces import Piece
from rulelang.model.history import History, PlainHistory
from rulelang.model.move import Listing
from rulelang.model.position import Position
from rulelang.model.result import Verdict
from rulelang.model.rules import Forbid
from rulelang.model.sites import NONE, members
from rulelang.notation import positions
from rulelang.notation.move_list import MoveList, find_last_choice
from rulelang.notation.standard import moves as standard_moves
from rulelang.notation.standard import names as notations
from rulelang.notation.standard import positions as standard_positions

if TYPE_CHECKING:
    from rulelang.game.game import Game


class State:
    """A state never changes: `play` gives a new one. Get the first from `Game.start` or `Game.position`.

    States are equal when their games and positions are. History does not count, so a state is a transposition key.
    But where a `forbid` uses the history, equal states may have different legal moves.
    `str(state)` is the position's text.
    """

    __slots__ = ("_compiled", "_game", "_moves", "_packed", "_past", "_stepper", "_struck", "_verdict")
    _struck: Mapping[int, Forbid]  # set with `_moves`: the indices of the moves that the history rules out
    _verdict: Verdict | None  # likewise
    _stepper: MoveList | Listing  # likewise: the list, or its own listing if that has the same order

    def __init__(self, game: Game, packed: bytes, history: PlainHistory) -> None:
        self._game = game
        self._compiled = game._compiled
        self._packed = packed
        self._past = history
        self._moves: Moves | None = None  # they are found when first needed

    @property
    def _position(self) -> Position:
        return self._compiled.layout.unpack(self._packed)

    @property
    def _history(self) -> History:
        return History._make(self._past)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def turn(self) -> str:
        """The player to move."""
        return self._compiled.rules.players[self._compiled.layout.turn_in(self._packed)]

    @property
    def pieces(self) -> Mapping[str, Piece]:
        """The piece on each occupied site, by file and rank. Of a stack it is the top one."""
        rules = self._compiled.rules
        position = self._position
        pieces = {}
        for site in members(position.pieces):
            owner = rules.owner_name(position.owner_at(site))
            pieces[rules.board.names[site]] = Piece(owner, rules.kinds[position.kind_at(site)].name)
        return MappingProxyType(pieces)

    @property
    def stacks(self) -> Mapping[str, tuple[Piece, ...]]:
        """The pieces on each occupied site, from the bottom up."""
        rules = self._compiled.rules
        position = self._position
        pieces = {
            (owner, kind): Piece(rules.owner_name(owner), rules.kinds[kind].name) for owner, kind in rules.owned_kinds
        }
        names = rules.board.names
        return MappingProxyType(
            {names[site]: tuple(pieces[each] for each in position.stack_at(site)) for site in members(position.pieces)}
        )

    @property
    def is_chance(self) -> bool:
        """Are the legal moves throws of the dice? A finished game has none."""
        compiled = self._compiled
        return bool(compiled.rules.dice and compiled.interpreter.list_throws(self._position) and self.legal_moves())

    @property
    def dice(self) -> Mapping[str, int]:
        """The number on each die that has been thrown for this move."""
        numbers = zip(self._compiled.rules.die_names, self._position.roll, strict=False)  # there are none before that
        return MappingProxyType({name: number for name, number in numbers if number != NONE})

    @property
    def out(self) -> tuple[str, ...]:
        """The players whom a `lose` has put out while the others played on."""
        rules = self._compiled.rules
        return tuple(rules.players[player] for player in members(self._position.out)) if rules.players_go_out else ()

    @property
    def marks(self) -> Mapping[str, frozenset[str]]:
        """The sites of each mark."""
        rules = self._compiled.rules
        position = self._position
        return MappingProxyType(
            {mark.name: frozenset(rules.board.named(position.marked(index))) for index, mark in enumerate(rules.marks)}
        )

    @property
    def counters(self) -> Mapping[str, Mapping[str, int]]:
        """Each counter's value for each player. A shared counter has the same for all."""
        rules = self._compiled.rules
        position = self._position
        return MappingProxyType(
            {
                counter.name: {rules.players[player]: position.counter(index, player) for player in rules.seats}
                for index, counter in enumerate(rules.counters)
                if counter.reserve is None
            }
        )

    @property
    def reserves(self) -> Mapping[str, Mapping[str, int]]:
        """How many pieces each player has off the board, of each kind that can be in reserve."""
        rules = self._compiled.rules
        position = self._position
        counters = {rules.kinds[kind].name: counter for kind, counter in rules.reserves.items()}
        return MappingProxyType(
            {
                rules.players[player]: {kind: position.counter(counter, player) for kind, counter in counters.items()}
                for player in rules.seats
            }
        )

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that led here."""
        return tuple(move_at(MoveList(self._compiled, packed), index) for packed, index in self._history.moves())

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if self._moves is None:
            self.legal_moves()
        if self._verdict is None:
            return None
        rules = self._compiled.rules
        return make_outcome(rules, self._verdict, self._position.out if rules.players_go_out else 0)

    def legal_moves(self) -> Sequence[Move]:
        """The moves by origin, then by destination (none first, then by file and rank), then by text.

        A chance state has its throws, from the least. A finished game has none.

        >>> rulelang.load("felli").start().legal_moves()
        <Moves b2-c3 c2-c3 d2-c3>
        """
        if self._moves is not None:
            return self._moves
        compiled = self._compiled
        listing, verdict = compiled.engine.list_moves(self._packed, self._past[1])
        if compiled.history_filter:
            return self._strike_out(compiled.history_filter, MoveList(compiled, self._packed, listing), verdict)
        legal = Moves()
        legal._length = 0 if verdict else listing.length
        legal._made = None
        legal._game = compiled
        legal._packed = self._packed
        legal._listing = listing
        self._struck = NONE_STRUCK
        self._verdict = verdict
        self._stepper = listing if listing.is_in_order else legal._list
        self._moves = legal
        return legal

    def _strike_out(self, history_filter: HistoryFilter, moves: MoveList, verdict: Verdict | None) -> Moves:
        compiled = self._compiled
        self._struck = struck = history_filter.strike_out(compiled.engine, moves, self._history)
        if struck and len(struck) == len(moves):  # the player is stuck after all
            verdict = compiled.interpreter.verdict(self._position, True, self._history.history_counts)
        self._verdict = verdict
        self._stepper = moves
        if struck and not verdict:
            self._moves = FilteredMoves(moves, [index for index in range(len(moves)) if index not in struck])
        else:
            self._moves = first_moves(moves, 0 if verdict else len(moves))
        return self._moves

    def _move_list(self) -> MoveList:
        self.legal_moves()
        assert self._moves is not None
        return self._moves._list

    def move(self, move: Move | str, notation: str | None = None) -> Move:
        """The legal move that a text means. Any of its routes will do, or a short form that only it fits.

        So will any of the game's `notations`. If one is named, it comes before the usual texts.

        >>> rulelang.load("felli").start().move("C2 C3")
        <Move c2-c3>
        """
        moves = self._move_list()
        if notation is not None:
            notations.require(moves.rules, notation, "move")
        if isinstance(move, Move):
            if not moves.is_same_position(move._list):
                where = "position" if move._list.game == self._compiled else "game"
                raise IllegalMoveError(f"{move} is a move of another {where}; give its text to try it here")
        elif not isinstance(move, str):
            raise UnreadableMoveError(f"a move is a Move or its text, not {_name_type(move)}")
        if self._verdict:
            text = str(move) if isinstance(move, Move) else standard_moves.show(moves.rules, move)
            raise IllegalMoveError(f"{text} is not legal, because the game is over ({self.outcome})")
        find = standard_moves.find if notation is None else standard_moves.find_strictly
        index = move._index if isinstance(move, Move) else find(moves, move, self._struck)
        if forbid := self._struck.get(index):
            raise IllegalMoveError(
                f'{moves.text(index)} is not legal after the moves so far: it is forbidden as "{forbid.reason}"'
            )
        return move_at(moves, index)

    def play(self, move: Move | str) -> State:
        """The state after a move, which is one of `legal_moves()` or a text.

        >>> rulelang.load("felli").start().play("c2-c3").turn
        'Black'
        """
        if type(move) is not Move or move._among is not self._moves or self._struck:
            move = self.move(move)
        index = move._index
        packed, resets = self._stepper.step(index)
        compiled = self._compiled
        state = State(self._game, packed, compiled.historian.advance(self._past, self._packed, index, packed, resets))
        return settle(state) if compiled.history_puts_out else state

    def why(self, move: Move | str) -> Explanation:
        """Whether `play` takes a move, and which lines of the rules decide that. The nearest miss comes first.

        A text that cannot be read as a move raises `UnreadableMoveError`.

        >>> answer = rulelang.load("felli").start().why("a1-b2")
        >>> answer.legal, answer.reasons[0].message
        (False, 'b2 is not free: it holds a White Man')
        """
        from rulelang.explain import answers  # most programs never ask
        from rulelang.explain.question import Past

        moves = self._move_list()
        past = Past(self._history, self._struck)
        request = standard_moves.find_request(moves, move, self._struck) if isinstance(move, str) else None
        try:
            legal = self.move(move)
        except (AmbiguousMoveError, IllegalMoveError) as error:
            if request:
                return answers.explain_request(moves, past, request, str(move), error, self._explain_end())
            if isinstance(error, AmbiguousMoveError):
                return answers.explain_ambiguous(moves, past, str(move))
            if isinstance(move, Move) and not moves.is_same_position(move._list):
                return answers.explain_misplaced(moves, str(move), str(error))
            return answers.explain_illegal(moves, past, str(move), self._explain_end())
        text = str(legal if request else move)
        return answers.explain_legal(moves, past, legal._index, text, lambda: self.play(legal)._explain_end())

    def _explain_end(self) -> tuple[Reason, ...]:
        """Why the game is over. There is no reason while it goes on."""
        from rulelang.explain.endings import explain_end
        from rulelang.explain.question import Past

        moves = self._move_list()
        if not (self._verdict and self.outcome):
            return ()
        past = Past(self._history, self._struck)
        return explain_end(moves, past, self._verdict, self.outcome._phrase, self._game.start()._packed)

    def perft(self, depth: SupportsIndex) -> int:
        """The number of sequences of exactly `depth` moves. Endings that depend on the history are ignored.

        A `forbid` that depends on it is obeyed, from this state's own history on.

        >>> rulelang.load("felli").start().perft(1)
        3
        """
        depth = require_integer("the depth", depth, 0, limits.PERFT_DEPTH)
        return self._compiled.engine.perft(self._packed, self._history, depth) if depth else 1

    def write(self, notation: str) -> str:
        """The position's text in one of the game's `notations`.

        >>> rulelang.load("chess").start().play("e4").write("fen")
        'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1'
        """
        notations.require(self._compiled.rules, notation, "position")
        return standard_positions.write(self._compiled, self._position, self._history)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._packed == other._packed and self._game == other._game

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[object, ...]:
        return State, (self._game, self._packed, self._history)

    def __str__(self) -> str:
        return positions.write(self._compiled.interpreter, self._position)

    def __repr__(self) -> str:
        return f"<State {self}>"

    def _repr_svg_(self) -> str:
        return self._draw(None)

    def _draw(self, language: str | None) -> str:
        from rulelang.view import svg

        words = self._compiled.rules.words.in_language(language)
        if not (choice := find_last_choice(self._compiled, self._history)):
            return svg.draw(self._compiled.rules, self._position, words=words)
        before, index = choice
        last = before.engine_move(index)
        return svg.draw(before.rules, self._position, last=last, legs=before.legs_to_draw(index), words=words)


def _name_type(value: object) -> str:
    """Another library's moves may be of a class called Move too."""
    kind = type(value)
    return f"{kind.__module__}.Move" if kind.__name__ == "Move" else kind.__name__


def settle(state: State) -> State:
    """The state once each player whom a `lose` puts out is out."""
    compiled = state._compiled
    while compiled.rules.players_go_out and not state.legal_moves() and state._verdict and state._verdict.goes_on:
        position = compiled.interpreter.settle(state._position.with_out(state._verdict.losers))
        state = State(state.game, compiled.layout.pack(position), state._history.as_first_occurrence())
    return state
