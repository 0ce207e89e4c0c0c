"""The inner interface: what rulelang's own tools may know of a `Game`, a `State` and a `Move`.

These are functions and not methods, so that they are no part of what the public classes promise.
"""

from __future__ import annotations

from collections.abc import Mapping

from rulelang.game.compiled import CompiledGame, EngineName
from rulelang.game.game import Game
from rulelang.game.moves import Move
from rulelang.game.outcome import Outcome
from rulelang.game.state import State, settle
from rulelang.model.history import History
from rulelang.model.move import EngineMove
from rulelang.model.phrases import translate
from rulelang.model.position import Position
from rulelang.model.result import Verdict
from rulelang.model.rules import Forbid, Rules
from rulelang.model.words import Wording
from rulelang.notation.move_list import MoveList
from rulelang.notation.standard import positions as standard_positions


def compiled(game: Game) -> CompiledGame:
    return game._compiled


def rules_of(game: Game) -> Rules:
    return game._rules


def state_at(game: Game, position: Position | bytes) -> State:
    """The state of a position, packed or not, with no history. Whom its endings put out is out."""
    packed = position if isinstance(position, bytes) else compiled(game).layout.pack(position)
    return settle(State(game, packed, compiled(game).historian.empty))


def read_state(game: Game, text: str) -> State:
    """As `Game.position`, with no warning of the claims that the position breaks."""
    position, counts = standard_positions.read(compiled(game), text)
    history = compiled(game).historian.empty.with_counts(counts)
    return settle(State(game, compiled(game).layout.pack(position), history))


def read_position(game: Game, text: str) -> Position:
    """A position in any of the game's notations, before any ending has put a player out."""
    return standard_positions.read(compiled(game), text)[0]


def write_start(state: State) -> str:
    """A text from which `read_state` gives a state that has no moves behind it. That of a FEN keeps its counts."""
    return standard_positions.write_start(compiled(state.game), position_of(state), history_of(state))


def with_engine(state: State, engine: EngineName) -> State:
    """The same state, with its history, in a game that this engine plays."""
    game = Game(rules_of(state.game).sources, state.game.options, engine)
    return State(game, packed_of(state), history_of(state))


def position_of(state: State) -> Position:
    return state._position


def packed_of(state: State) -> bytes:
    return state._packed


def history_of(state: State) -> History:
    return state._history


def picture_of(state: State, language: str | None) -> str:
    """The state as SVG, with the game's `words` in a language."""
    return state._draw(language)


def verdict_of(state: State) -> Verdict | None:
    """None while the game goes on."""
    state.legal_moves()
    return state._verdict


def moves_of(state: State) -> MoveList:
    """The moves that the state has if no ending holds, with those that `struck_moves` names.

    While the game goes on, the others are `legal_moves()`.
    """
    return state._move_list()


def struck_moves(state: State) -> Mapping[int, Forbid]:
    """The moves of `moves_of(state)` that the history rules out, by index, each with the first forbid that holds."""
    state.legal_moves()
    return state._struck


def explain_stranding(state: State) -> list[str]:
    """If the game is over because the history forbids every move, the sentences that say so."""
    return [reason.message for reason in state._explain_end()[1:]]


def state_after(state: State, index: int) -> State:
    """The state after a move of `moves_of(state)`, legal or not. A history forbid judges its position and counts."""
    packed, resets = moves_of(state).step(index)
    history = compiled(state.game).historian.after(history_of(state), packed_of(state), index, packed, resets)
    return State(state.game, packed, history)


def list_of(move: Move) -> MoveList:
    """The moves of the position in which this one is made."""
    return move._list


def index_of(move: Move) -> int:
    """The move's place in `list_of(move)`. Where moves are struck out, that is not its place in `legal_moves()`."""
    return move._index


def engine_move_of(move: Move) -> EngineMove:
    return list_of(move).engine_move(index_of(move))


def describe_outcome(outcome: Outcome, words: Wording) -> str:
    """The outcome's text in the catalogue's language, with the game's own words for the players and the reason."""
    return translate(outcome._phrase, words)
