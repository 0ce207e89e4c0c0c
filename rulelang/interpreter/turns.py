"""Whole moves and endings: what the rules make of a position."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from operator import itemgetter

from rulelang import limits
from rulelang.interpreter.observer import ObservedRun, Observer
from rulelang.interpreter.run import Run
from rulelang.interpreter.ways import Scope, Way, new, unblock
from rulelang.model import nodes as n
from rulelang.model.dice import Throw, list_throws
from rulelang.model.move import EngineMove, HistoryCounts, Sign, token
from rulelang.model.players import Player
from rulelang.model.position import Position
from rulelang.model.result import Verdict
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Site, Sites, set_of


class Interpreter:
    """Answers questions about the positions of one game.

    Each question gets a new run with `work` to spend, which `observer` watches. `start_run` may give another run.
    """

    def __init__(
        self,
        rules: Rules,
        start_run: Callable[[Rules], Run] | None = None,
        *,
        observer: Observer | None = None,
        work: float | None = None,
    ) -> None:
        self.rules = rules
        default = partial(ObservedRun, observer=observer, work=work) if observer else partial(Run, work=work)
        self._start_run = start_run or default

    def list_moves(self, position: Position) -> list[EngineMove]:
        """The throws from the least, or else the choices in no particular order.

        The position's own endings are not considered. Each move's position is settled, without the history.
        """
        throws = self.list_throws(position)
        moves = [make_throw(position, throw) for throw in throws] or merge_twins(map(finish_move, self.ways(position)))
        if self.rules.players_go_out:
            return [move._replace(position=self.settle(move.position)) for move in moves]
        return moves

    def list_throws(self, position: Position) -> tuple[Throw, ...]:
        """There are none unless it is a chance position."""
        return () if position.roll or not self.rules.dice else list_throws(self.rules.dice, self.find_dice(position))

    def find_dice(self, position: Position) -> int:
        """The set of the `Rules.dice` that are thrown before this position's move, whether or not they have been."""
        run = self._start_run(self.rules)
        way = Way(position)
        conditions = enumerate(dice.condition for dice in self.rules.dice)
        return set_of(index for index, each in conditions if each is None or run.value(each, way, Scope(position.turn)))

    def settle(self, position: Position) -> Position:
        """The position once each player whom a `lose` without history puts out is out."""
        while self.rules.players_go_out:
            asks_stuck = self.rules.uses(n.Stuck) and not self.list_throws(position)
            stuck = asks_stuck and next(self.ways(position), None) is None
            verdict = self.verdict(position, stuck)
            if not (verdict and verdict.goes_on):
                break
            position = position.with_out(verdict.losers)
        return position

    def ways(self, position: Position, guide: tuple[Site, ...] = ()) -> Iterator[Way]:
        """Ways to make each move that a player may choose. Their positions are not settled.

        If the mover can start on the route `guide`, each of its next landings is there. The other ways may then be
        incomplete, or no legal moves at all.
        """
        run = self._start_run(self.rules)
        scope = Scope(position.turn)
        run.guide = guide
        run.start = Way(position)
        for chosen in run.ways(self.rules.turn, run.start, scope):
            yield from apply_rules(run, chosen, scope)

    def verdict(self, position: Position, stuck: bool, history_counts: HistoryCounts | None = None) -> Verdict | None:
        """How the game has ended, if it has. Without counts the history endings are ignored."""
        rules = self.rules
        run = self._start_run(self.rules)
        run.stuck = stuck
        run.history_counts = history_counts or run.history_counts
        way = Way(position)
        views = (*reversed(rules.opponents(position.turn, position.out)), position.turn)  # backwards
        is_chance = bool(self.list_throws(position))
        for index, ending in enumerate(rules.endings):
            if (ending.uses_history and history_counts is None) or (is_chance and ending.waits_for_throw):
                continue
            for player in views:
                if ending.player in (None, player) and run.value(ending.condition, way, Scope(player)):
                    return Verdict.of(index, ending.result, player, run.player_count, position.out)
        return Verdict.drawn(run.player_count, out=position.out) if stuck else None

    def find_history_forbid(self, position: Position, maker: Player, history_counts: HistoryCounts) -> int:
        """The first of `Rules.history_forbids` to hold of the position and the counts after a move, or NONE."""
        run = self._start_run(self.rules)
        run.history_counts = history_counts
        way = Way(position)
        forbids = enumerate(self.rules.history_forbids)
        return next((index for index, forbid in forbids if run.value(forbid.condition, way, Scope(maker))), NONE)

    def is_in_check(self, position: Position) -> bool:
        """Does `Notation.check` hold for the player to move? The game must have one."""
        notation = self.rules.notation
        assert notation and notation.check
        return bool(self._start_run(self.rules).value(notation.check, Way(position), Scope(position.turn)))

    def perft(self, position: Position, depth: int) -> int:
        """The number of sequences of exactly `depth` moves, history endings and history forbids ignored."""
        if depth == 0:
            return 1
        total = 0
        waiting = [(position, depth)]
        while waiting:
            position, depth = waiting.pop()
            moves = self.list_moves(position)
            if self.verdict(position, not moves):
                continue
            if depth == 1:
                total += len(moves)
            else:
                waiting += [(move.position, depth - 1) for move in moves]
        return total

    def initial_mark(self, mark: int, position: Position) -> Sites:
        """A mark's declaration, evaluated on these pieces."""
        declared = self.rules.marks[mark]
        sites = self._start_run(self.rules).value(declared.initial, Way(position), Scope(self.rules.seats[0]))
        return sites if declared.on_sites else sites & position.pieces


def merge_twins(ways: Iterable[EngineMove]) -> list[EngineMove]:
    """The different moves among these, each as the way by which it is written."""
    moves: dict[Hashable, EngineMove] = {}
    for move in ways:
        twin = moves.setdefault(move.identity, move)
        if twin is not move:
            written = min(twin, move, key=lambda way: (len(way.script), way.script, way.captured))
            moves[move.identity] = written._replace(used=twin.used | move.used)
        elif len(moves) > limits.MOVES:
            raise limits.too_complex()
    return list(moves.values())


def apply_rules(run: Run, way: Way, scope: Scope) -> Iterator[Way]:
    """The legal ways to finish a way of `turn`.

    The rules act in order, each once the taken pieces have left. Where one cannot act, the move stands.
    Then each `forbid` strikes out ways.
    """
    rules = run.rules.rules
    forbids = run.rules.forbids
    facts = run.rules.facts
    waiting = [(way, 0)]
    while waiting:
        way, done = waiting.pop()
        if way.blocked:
            way = unblock(run.rules, way)
        for rule in rules[done:]:
            done += 1
            if ways := list(run.ways(rule, way, scope)):
                run.spend(len(ways))
                waiting += [(after, done) for after in reversed(ways)]
                break
        else:
            if not (forbids and any(run.value(forbid.condition, way, scope) for forbid in forbids)):
                yield _note_facts(run, way, scope) if facts else way


def _note_facts(run: Run, way: Way, scope: Scope) -> Way:
    holding = set_of(index for index, fact in enumerate(run.rules.facts) if run.value(fact, way, scope))
    return way._replace(used=way.used | holding << len(run.rules.moves))


def finish_and_settle(rules: Rules, way: Way) -> EngineMove:
    """The move that a whole way makes, with the position that an engine gives it."""
    move = finish_move(way)
    return move._replace(position=rules.derive(Interpreter).settle(move.position)) if rules.players_go_out else move


def make_throw(position: Position, throw: Throw) -> EngineMove:
    script = tuple(token(Sign.ROLL, detail=number) for number in throw.roll if number != NONE)
    return EngineMove(NONE, NONE, script, 0, 0, position.with_roll(throw.roll))


def finish_move(way: Way) -> EngineMove:
    """The move that a whole way makes, before it puts any player out."""
    position, mover, _, used, notes = way
    if notes.released:
        mover = None
    origin = mover.route[0] if mover and mover.placed_as == NONE else NONE
    destination = mover.route[-1] if mover else NONE
    script = way.write() or (token(Sign.NAME, detail=max(notes.label, 0)),)
    captured = set_of(map(itemgetter(0), notes.captured)) if notes.taken else 0
    if not notes.again:
        position = position.with_next_turn()
    elif position.roll:
        position = position.with_roll(())
    return new(EngineMove, (origin, destination, script, captured, used, position))
