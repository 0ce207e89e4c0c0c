"""Judges games as users play them: as states, with all their history, and with the claim read by the interpreter."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulelang.game.game import Game
from rulelang.game.inner import (
    engine_move_of,
    history_of,
    index_of,
    list_of,
    moves_of,
    packed_of,
    position_of,
    rules_of,
    struck_moves,
)
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.interpreter import Interpreter
from rulelang.interpreter.run import Run
from rulelang.interpreter.turns import finish_and_settle
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.move import EngineMove
from rulelang.model.players import NOBODY, Player
from rulelang.model.rules import Claim, waits_for_throw
from rulelang.model.sites import set_of
from rulelang.model.traits import traits_of
from rulelang.notation.move_writer import write_script
from rulelang.testing.claims.events import event_of, move_event, reads_stuck
from rulelang.testing.claims.kernels import Step


class Witness(NamedTuple):
    state: State  # the last, with the moves as its history
    view: str  # a player in whose view the event happens
    way: str = ""  # the way of the last move that has the event, unless the move is written by such a way


class FullListing(NamedTuple):
    witness: Witness | None
    is_complete: bool
    states: int


class Referee:
    """Judges one claim."""

    def __init__(self, game: Game, claim: Claim) -> None:
        self._game = game
        self.claim = claim
        self._rules = rules = rules_of(game)
        self._stuck_players = (NOBODY, *rules.seats)
        events = [move_event(rules, claim, stuck) for stuck in self._stuck_players] if claim.after_move else []
        self._interpreter = Interpreter(replace(rules, facts=(*rules.facts, *events)))
        self._waits = bool(rules.dice) and (
            reads_stuck(rules, claim) if claim.after_move else waits_for_throw(claim.condition)
        )
        self._latest_ways: tuple[bytes, list[EngineMove]] = b"", []

    def replay(self, steps: Sequence[Step]) -> Witness | None:
        """The witness, if the game is legal and ends in the event."""
        state = self._game.start()
        witness = self._judge_position(state) if not steps else None
        for number, step in enumerate(steps, 1):
            move = next((move for move in state.legal_moves() if _is_step(state, move, step)), None)
            if move is None:
                return None
            before, state = state, state.play(move)
            if number == len(steps):
                witness = self._judge_move(before, move, state)
        return witness

    def list_with_history(self, work: int) -> FullListing:
        """Go through the games breadth first. Two meet only if the rules cannot tell their histories apart."""
        start = self._game.start()
        if witness := self._judge_position(start):
            return FullListing(witness, False, 1)
        # In such a game every claim comes here, and each move that the interpreter lists must be paid for.
        is_dear = traits_of(self._rules).history_puts_out and self._game.engine == "interpreter"
        seen = {self._identify(start)}
        waiting = deque([start])
        while waiting:
            state = waiting.popleft()
            for move in state.legal_moves():
                after = state.play(move)
                work -= 1 + (len(moves_of(after)) if is_dear else 0)
                witness = self._judge_move(state, move, after)
                if witness or work < 0:
                    return FullListing(witness, False, len(seen))
                if (key := self._identify(after)) not in seen:
                    seen.add(key)
                    waiting.append(after)
        return FullListing(None, True, len(seen))

    def _identify(self, state: State) -> Hashable:
        uses = self._rules.uses
        history = history_of(state)
        counts = history.history_counts
        counts_positions = uses(n.Occurrences) or uses(n.PieceOccurrences)
        past = Counter(packed for packed, _ in history.moves() if counts_positions)
        quiet = uses(n.Quiet) and counts.quiet
        moves = uses(n.MoveCount) and counts.moves
        waiting = history.moves()[-1] if history.steps and self.claim.after_move and self._must_wait(state) else None
        return packed_of(state), quiet, moves, counts.since, frozenset(past.items()), waiting

    def _must_wait(self, state: State) -> bool:
        """Is the claim left untried here, until the dice have been thrown?"""
        return self._waits and bool(self._interpreter.list_throws(position_of(state)))

    def _judge_position(self, state: State) -> Witness | None:
        if self.claim.after_move or self._must_wait(state):
            return None
        run = Run(self._rules)
        run.stuck = _is_stuck(state)
        position = position_of(state)
        for player in *reversed(self._rules.opponents(position.turn, position.out)), position.turn:
            if run.value(event_of(self.claim), Way(position), Scope(player)):
                return Witness(state, self._rules.players[player])
        return None

    def _judge_move(self, state: State, move: Move, after: State) -> Witness | None:
        if not self.claim.after_move:
            return self._judge_position(after)
        turn = position_of(after).turn
        if not state.is_chance:
            stuck = [NOBODY, turn] if self._must_wait(after) else [turn if _is_stuck(after) else NOBODY]
            return self._judge_ways(move, after, stuck)
        if self._waits and state.history and not engine_move_of(last := state.history[-1]).is_throw:
            return self._judge_ways(last, after, [turn if _is_stuck(after) and after.turn == state.turn else NOBODY])
        return None

    def _judge_ways(self, move: Move, reached: State, stuck: Sequence[Player]) -> Witness | None:
        """A witness, if a way of the move has the event whichever of these players is stuck."""
        first = len(self._rules.moves) + len(self._rules.facts)
        facts = set_of(first + self._stuck_players.index(player) for player in stuck)
        scripts = [way.script for way in self._list_ways(move) if way.used & facts == facts]
        if not scripts:
            return None
        way = "" if engine_move_of(move).script in scripts else write_script(self._rules, scripts[0])
        return Witness(reached, self._rules.players[list_of(move).position.turn], way)

    def _list_ways(self, move: Move) -> Iterator[EngineMove]:
        moves = list_of(move)
        if self._latest_ways[0] != moves.packed:
            ways = self._interpreter.ways(moves.position)
            self._latest_ways = moves.packed, [finish_and_settle(self._rules, way) for way in ways]
        identity = engine_move_of(move).identity
        return (way for way in self._latest_ways[1] if way.identity == identity)


def _is_step(state: State, move: Move, step: Step) -> bool:
    moves = list_of(move)
    if moves.origin(index_of(move)) != step.origin:
        return False
    if traits_of(moves.rules).history_puts_out:
        return packed_of(state.play(move)) == step.packed
    return moves.step(index_of(move))[0] == step.packed


def _is_stuck(state: State) -> bool:
    return len(moves_of(state)) == len(struck_moves(state))
