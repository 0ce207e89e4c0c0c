"""Which rules and branches of some rule files no scenario exercises."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from rulelang.errors import LimitError, MoveError, Source, Span
from rulelang.game.game import Game
from rulelang.game.inner import (
    compiled,
    engine_move_of,
    history_of,
    index_of,
    moves_of,
    position_of,
    read_position,
    read_state,
    rules_of,
    state_after,
    struck_moves,
    verdict_of,
)
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.interpreter.turns import Interpreter, finish_and_settle, finish_move
from rulelang.model.dice import Dice
from rulelang.model.history import History
from rulelang.model.position import Position
from rulelang.model.rules import Ending, Rules
from rulelang.model.sites import NONE, members
from rulelang.notation import positions
from rulelang.testing.probes import CoverageObserver, Probes, RulePart, carried_by
from rulelang.testing.scenarios import Scenario
from rulelang.text import quote

_WORK = 1_000_000  # for one position; a larger one is left out, and the report says so


@dataclass(frozen=True)
class Coverage:
    """`str()` is the report, with a line for each gap and a total for each file."""

    parts: tuple[RulePart, ...]  # by file and place
    exercised: frozenset[RulePart]
    too_large: tuple[Span, ...]  # the scenarios with a position that was left out

    @property
    def gaps(self) -> list[RulePart]:
        return [part for part in self.parts if part not in self.exercised]

    def __str__(self) -> str:
        lines = [f"{span}: {message}" for span, message in self.gaps]
        lines += [f"{span}: this scenario is too large to be traced in full" for span in self.too_large]
        for file, total in Counter(part.span.file for part in self.parts).items():
            done = sum(part.span.file == file for part in self.exercised)
            lines.append(f"{file}: the scenarios exercise {done} of {total} parts ({100 * done // total}%)")
        return "\n".join(lines)

    def data(self) -> dict[str, object]:
        """The report for `--json`."""
        return {
            "parts": len(self.parts),
            "exercised": len(self.exercised),
            "gaps": [{"message": message, **_locate(span)} for span, message in self.gaps],
            "too_large": [_locate(span) for span in self.too_large],
        }


def coverage(scenarios: Iterable[Scenario], games: Iterable[Game] = ()) -> Coverage:
    """The coverage of the scenarios' games, of further `games`, and of the bases of both.

    The parts are those in force under the default options and under those of any scenario.
    """
    meter = _CoverageMeter()
    for game in games:
        meter.include(game)
    for scenario in scenarios:
        meter.trace(scenario)
    parts = meter.unify_files(meter.parts)
    ordered = sorted(parts, key=lambda part: (part.span.file, part.span.start, -part.span.end, part.message))
    return Coverage(tuple(ordered), parts & meter.unify_files(meter.exercised), tuple(dict.fromkeys(meter.too_large)))


@dataclass
class _CoverageMeter:
    parts: set[RulePart] = field(default_factory=set)
    exercised: set[RulePart] = field(default_factory=set)
    too_large: list[Span] = field(default_factory=list)
    _games: list[tuple[tuple[Source, ...], Game]] = field(default_factory=list)  # those that have been included

    def unify_files(self, parts: Iterable[RulePart]) -> frozenset[RulePart]:
        """The parts under each file's first name, since several paths may lead to one file."""
        files: dict[tuple[str, str], Source] = {}
        first = {
            source: files.setdefault((os.path.realpath(source.name), source.text), source)
            for sources, _ in self._games
            for source in sources
        }
        return frozenset(RulePart(replace(span, source=first[span.source]), message) for span, message in parts)

    def include(self, game: Game) -> None:
        rules = rules_of(game)
        if (rules.sources, game) not in self._games:  # games are equal whatever their files are called
            self._games.append((rules.sources, game))
            self.parts.update(rules.derive(Probes).parts, map(_part_of_dice, rules.dice), _find_blocks(rules))
            self.parts.update(map(_part_of_ending, rules.endings))
            self.include(game.with_options({option.name: option.default for option in rules.options}))

    def trace(self, scenario: Scenario) -> None:
        game = scenario.load()
        rules = rules_of(game)
        self.include(game)
        self.exercised.update(part for part in _find_blocks(rules) if part.span in rules.blocks)
        state = game.start() if scenario.position is None else read_state(game, scenario.position)
        if state.out:
            with self._within_limits(scenario):
                self._follow_outs(_read_unsettled(game, scenario.position), history_of(state), state)
        for text in scenario.play:
            if not (played := list(_read_legal_moves(state, [text]))):
                return
            self._visit(scenario, state, played)
            before, state = state, state.play(played[0])
            if state.out != before.out:
                history = history_of(state_after(before, index_of(played[0])))
                with self._within_limits(scenario):
                    self._follow_outs(_play_unsettled(before, played[0]), history, state)
        names_all = scenario.moves is not None or scenario.perft
        named = _read_legal_moves(state, [*scenario.legal, *scenario.probabilities])
        self._visit(scenario, state, None if names_all else named)
        verdict = verdict_of(state)
        if verdict and verdict.ending != NONE:
            self.exercised.add(_part_of_ending(rules.endings[verdict.ending]))

    def _visit(self, scenario: Scenario, state: State, moves: Iterable[Move] | None) -> None:
        """Note the parts that a position and these moves exercise. None stands for all moves."""
        rules = rules_of(state.game)
        position = position_of(state)
        wanted = None if moves is None else {engine_move_of(move).identity for move in moves}
        interpreter = self._observe(rules)
        with self._within_limits(scenario):
            if position.roll or (state.is_chance and wanted != set()):
                thrown = members(interpreter.find_dice(position))
                self.exercised.update(_part_of_dice(rules.dice[index]) for index in thrown)
            if interpreter.list_throws(position):
                interpreter.verdict(position, False, history_of(state).history_counts)
                return
            struck = {moves_of(state).engine_move(index).identity for index in struck_moves(state)}
            ways = ((finish_and_settle(rules, way).identity, carried_by(way)) for way in interpreter.ways(position))
            made = {(wanted is None or move in wanted, carried) for move, carried in ways if move not in struck}
            _try_history_forbids(interpreter, state)
            if not interpreter.verdict(position, not made, history_of(state).history_counts):
                self.exercised.update(*(carried for is_wanted, carried in made if is_wanted))

    def _follow_outs(self, position: Position, history: History, reached: State) -> None:
        """Note the endings that put players out between a position and the state that it settles into."""
        game = reached.game
        rules = rules_of(game)
        while position.out != position_of(reached).out:
            unsettled = State(game, compiled(game).layout.pack(position), history)
            is_stuck = len(moves_of(unsettled)) == len(struck_moves(unsettled))
            verdict = self._observe(rules).verdict(position, is_stuck, history.history_counts)
            if not (verdict and verdict.goes_on):
                return
            self.exercised.add(_part_of_ending(rules.endings[verdict.ending]))
            position = position.with_out(verdict.losers)

    @contextmanager
    def _within_limits(self, scenario: Scenario) -> Iterator[None]:
        try:
            yield
        except LimitError:
            self.too_large.append(scenario.span)

    def _observe(self, rules: Rules) -> Interpreter:
        return Interpreter(rules, observer=CoverageObserver(rules.derive(Probes), self.exercised), work=_WORK)


def _read_unsettled(game: Game, text: str | None) -> Position:
    """A scenario's first position, before any ending has put a player out."""
    interpreter = compiled(game).interpreter
    return positions.start(interpreter) if text is None else read_position(game, text)


def _play_unsettled(state: State, move: Move) -> Position:
    """The position after a move, before any ending has put a player out."""
    interpreter = compiled(state.game).interpreter
    position = position_of(state)
    if state.is_chance:
        return position.with_roll(interpreter.list_throws(position)[index_of(move)].roll)
    identity = engine_move_of(move).identity
    ways = (way for way in interpreter.ways(position) if finish_and_settle(interpreter.rules, way).identity == identity)
    return finish_move(next(ways)).position


def _try_history_forbids(interpreter: Interpreter, state: State) -> None:
    """Judge each move as the state has, with the interpreter's observer looking on."""
    maker = position_of(state).turn
    for index in range(len(moves_of(state))) if interpreter.rules.history_forbids else ():
        after = state_after(state, index)
        interpreter.find_history_forbid(position_of(after), maker, history_of(after).history_counts)


def _read_legal_moves(state: State, texts: Iterable[str]) -> Iterator[Move]:
    """Running the scenario reports the texts that are no legal move."""
    for text in texts:
        with suppress(MoveError):
            yield state.move(text)


def _part_of_ending(ending: Ending) -> RulePart:
    head = f'{ending.result} "{ending.reason}"'
    return RulePart(ending.span, f"{quote(head)} never ends a game")


def _part_of_dice(dice: Dice) -> RulePart:
    head = f"dice {', '.join(dice.names)}"
    return RulePart(dice.span, f"{quote(head)} is never thrown")


def _find_blocks(rules: Rules) -> Iterator[RulePart]:
    """A part for each `if` block, but for those that a dropped option has shut for good."""
    for block in rules.index.if_blocks:
        if block.span in rules.blocks or all(option in rules.settings for option in block.options):
            head = f"if {' and '.join(test.text for test in block.tests)}"
            yield RulePart(block.span, f"no scenario has options under which {quote(head)} applies")


def _locate(span: Span) -> dict[str, str | int]:
    return {"file": span.file, "line": span.line, "column": span.column}
