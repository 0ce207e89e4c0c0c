"""Finding a rule file's faults without loading it as a game."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress

from rulelang import check as checker
from rulelang.check.lint.covering import find_covered_player, warn_of_covered_player
from rulelang.check.lint.passing import find_endless_passing
from rulelang.check.lint.skips import SkipFinder
from rulelang.check.lint.stranding import find_fatal_throw, find_stranding, warn_of_fatal_throw, warn_of_stranding
from rulelang.errors import Diagnostic, LimitError, RulesError, Source, UsageError
from rulelang.game.engines import InterpretedEngine
from rulelang.game.history_forbids import HistoryFilter
from rulelang.interpreter import Interpreter
from rulelang.interpreter.observer import ObservedRun
from rulelang.interpreter.run import Run
from rulelang.interpreter.turns import finish_move, make_throw
from rulelang.interpreter.ways import Way
from rulelang.model import nodes as n
from rulelang.model.history import Historian, History
from rulelang.model.layout import layout_of
from rulelang.model.move import EngineMove
from rulelang.model.position import Position
from rulelang.model.rules import Forbid, Rules
from rulelang.model.sites import NONE
from rulelang.notation import positions
from rulelang.syntax.abandoning import check_wanted

_WORK = 50_000  # for all the trial games together
_MOVES = 300


def check(game: str | os.PathLike[str], options: Mapping[str, str | int] | None = None) -> list[Diagnostic]:
    """The errors and warnings of a bundled game or a rule file, in file order. Each `if` block is tried too.

    RulesError is raised only for a file that cannot be read at all, and OptionError for options that it lacks.
    """
    if not isinstance(game, str | os.PathLike):
        raise UsageError(f"a game is a bundled game's name or a rule file's path, not {type(game).__name__}")
    return _diagnose(lambda: checker.read_game(game), options)


def check_text(text: str, options: Mapping[str, str | int] | None = None) -> list[Diagnostic]:
    """As `check`, for the text of a rule file."""
    if not isinstance(text, str):
        raise UsageError(f"`check_text` takes the text of a rule file, not {type(text).__name__}")
    return _diagnose(lambda: checker.read_text(text), options)


def check_sources(sources: tuple[Source, ...], options: Mapping[str, str | int] | None) -> list[Diagnostic]:
    """As `check`, for a file and its bases that have been read."""
    return _diagnose(lambda: sources, options)


def _diagnose(read: Callable[[], tuple[Source, ...]], options: Mapping[str, str | int] | None) -> list[Diagnostic]:
    try:
        sources = read()
    except RulesError as error:
        if not error.diagnostics:
            raise
        return list(error.diagnostics)
    found = checker.diagnose(sources, options)
    if all(diagnostic.severity == "warning" for diagnostic in found):
        found.extend(play_trial_games(checker.build(sources, options)))
    return sorted(found, key=lambda diagnostic: (sources.index(diagnostic.span.source), diagnostic.span.start))


def play_trial_games(rules: Rules) -> list[Diagnostic]:
    """The warnings that a few games on the interpreter give."""
    found: list[Diagnostic] = []
    skips = SkipFinder(rules)
    with suppress(LimitError):
        run = ObservedRun(rules, skips, _WORK) if skips.suspects else Run(rules, _WORK)
        found.extend(_find_faults_in_play(rules, run, plays_on=bool(skips.suspects)))
    found.extend(skips.warnings.values())
    if all(diagnostic.code != "over-at-start" for diagnostic in found):
        found.extend(_find_stuck_players(rules))
    return found


def _find_stuck_players(rules: Rules) -> Iterator[Diagnostic]:
    interpreter = Interpreter(rules)
    with suppress(LimitError):
        start = positions.start(interpreter)
        if position := find_stranding(rules, start):
            yield warn_of_stranding(rules, position, positions.write(interpreter, position))
        elif fatal := find_fatal_throw(rules, start):
            position, ending = fatal
            yield warn_of_fatal_throw(ending, positions.write(interpreter, position))
        yield from find_endless_passing(rules, start)
        if position := find_covered_player(rules, start):
            yield warn_of_covered_player(rules, positions.write(interpreter, position))


def _find_faults_in_play(rules: Rules, run: Run, plays_on: bool) -> Iterator[Diagnostic]:
    """With `plays_on`, the games go on after an idle move is found, for the sake of whoever watches the run."""
    interpreter = Interpreter(rules, lambda _: run)
    chance = random.Random(0)
    position = start = interpreter.settle(positions.start(interpreter))
    history = no_history = rules.derive(Historian).empty
    if early_end := _find_early_end(interpreter, start):
        yield early_end
        return
    has_idled = False
    for _ in range(_MOVES):
        check_wanted()
        position = _throw_dice(interpreter, position, chance)
        ways = [] if interpreter.list_throws(position) else list(interpreter.ways(position))
        if ways and (struck := _find_struck(interpreter, position, history)):
            ways = [way for way in ways if _finish(interpreter, way).identity not in struck]
        if not ways or interpreter.verdict(position, stuck=False):
            position = start
            history = no_history
            continue
        idle = next((way for way in ways if _is_idle(way, position)), None)
        if idle and not has_idled:
            has_idled = True
            yield _warn_of_idle_move(interpreter, idle, position)
            if not plays_on:
                return
        move = _finish(interpreter, chance.choice(ways))
        history = _extend_history(interpreter, history, position, move)
        position = move.position


def _find_early_end(interpreter: Interpreter, position: Position) -> Diagnostic | None:
    """A warning if the game is over before its first move, whatever the dice show."""
    rules = interpreter.rules
    history = rules.derive(Historian).empty
    throws = interpreter.list_throws(position)
    is_stuck = not throws and next(interpreter.ways(position), None) is None
    if verdict := interpreter.verdict(position, is_stuck, history.history_counts):
        return None if verdict.goes_on else _warn_of_early_end(rules, position, NONE if is_stuck else verdict.ending)
    if throws:
        return _find_end_by_throws(interpreter, [make_throw(position, throw).position for throw in throws])
    struck = _find_struck(interpreter, position, history)
    if not struck or any(move.identity not in struck for move in interpreter.list_moves(position)):
        return None
    verdict = interpreter.verdict(position, True, history.history_counts)
    forbid = rules.history_forbids[min(struck.values())]
    return None if verdict and verdict.goes_on else _warn_of_forbidden_start(rules, position, forbid)


def _find_end_by_throws(interpreter: Interpreter, thrown: Sequence[Position]) -> Diagnostic | None:
    ends = []
    for position in thrown:
        if (end := _find_early_end(interpreter, interpreter.settle(position))) is None:
            return None
        ends.append(end)
    if all(end == ends[0] for end in ends):
        return ends[0]
    message = "the game is over at the start: every throw ends it"
    advice = "look at `turn`, and at the endings that use the dice"
    return Diagnostic("warning", message, interpreter.rules.turn_span, advice, code="over-at-start")


def _throw_dice(interpreter: Interpreter, position: Position, chance: random.Random) -> Position:
    """The position in which a player is to choose, unless the game ends first. Rare throws come as often as others."""
    while (throws := interpreter.list_throws(position)) and not interpreter.verdict(position, stuck=False):
        position = interpreter.settle(make_throw(position, chance.choice(throws)).position)
    return position


def _finish(interpreter: Interpreter, way: Way) -> EngineMove:
    """As `finish_and_settle`, but within the work that this interpreter may do."""
    move = finish_move(way)
    return move._replace(position=interpreter.settle(move.position))


def _is_idle(way: Way, position: Position) -> bool:
    """A `pass` is meant, and so is a move that only has the dice thrown again."""
    return way.position == position and way.notes.label != 0 and not (position.roll and way.notes.again)


def _find_struck(interpreter: Interpreter, position: Position, history: History) -> dict[Hashable, int]:
    """The identity of each move that the history forbids, with the first forbid that holds of it."""
    rules = interpreter.rules
    if not rules.history_forbids:
        return {}
    layout = layout_of(rules)
    moves = interpreter.list_moves(position)
    steps = [(layout.pack(move.position), move.resets(rules.watches)) for move in moves]
    found = rules.derive(HistoryFilter).judge_steps(
        InterpretedEngine(interpreter), layout.pack(position), history, steps
    )
    return {move.identity: forbid for move, forbid in zip(moves, found, strict=True) if forbid != NONE}


def _extend_history(interpreter: Interpreter, history: History, position: Position, way: EngineMove) -> History:
    """The history after the move that has this way. It is kept only where a forbid asks for it."""
    rules = interpreter.rules
    if not rules.history_forbids:
        return history
    pack = layout_of(rules).pack
    move = next(move for move in interpreter.list_moves(position) if move.identity == way.identity)
    return rules.derive(Historian).after(history, pack(position), 0, pack(move.position), move.resets(rules.watches))


def _warn_of_forbidden_start(rules: Rules, start: Position, forbid: Forbid) -> Diagnostic:
    message = f"the game is over at the start: every move of {rules.players[start.turn]} is forbidden"
    advice = "the history is counted after the move, so `moves` and `occurrences` are at least 1"
    return Diagnostic("warning", message, forbid.span, advice, code="over-at-start")


def _warn_of_early_end(rules: Rules, start: Position, ending: int) -> Diagnostic:
    if ending == NONE:
        message = f"the game is over at the start: {rules.players[start.turn]} has no move"
        message += ", whatever the dice show" if start.roll else ""
        return Diagnostic(
            "warning", message, rules.turn_span, "look at `turn` and at the `setup`", code="over-at-start"
        )
    message = "the game is over at the start: this ending holds already"
    advice = "look at its condition and at the `setup`"
    return Diagnostic("warning", message, rules.endings[ending].span, advice, code="over-at-start")


def _warn_of_idle_move(interpreter: Interpreter, way: Way, position: Position) -> Diagnostic:
    rules = interpreter.rules
    offered = (node for node in n.descendants(rules.turn) if isinstance(node, n.Named))
    used = [node.span for node in offered if node.span and way.used >> node.move & 1]
    example = positions.write(interpreter, position)
    advice = f"write `pass` if that is meant, and otherwise rule it out; it happens in {example}"
    span = used[-1] if used else rules.turn_span
    return Diagnostic("warning", "this move can leave the position as it was", span, advice, code="idle-move")
