"""The checks themselves. One runs on a thread of a child process, so that the parent can ask how far it is."""

from __future__ import annotations

import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from rulelang.analysis import analyse, player, solve
from rulelang.diff import Diff, diff
from rulelang.errors import LimitError, MoveError, RulelangError
from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.game.state import State
from rulelang.records.documents.fields import locate_load_errors
from rulelang.testing import scenarios
from rulelang.testing.claims import ClaimResult
from rulelang.testing.claims.running import ClaimSearch
from rulelang.text import counted, join_words
from rulelang.web.checks.findings import Finding, FoundGame, Progress, Tone

_PERFT_LIMIT = 1_000_000  # larger counts are left to `rulelang test`
_SOLVING = 10  # seconds, for the line of a game that is known to be solvable
_SAMPLE_PLAYER = "mcts:1000"
_LONGEST_SAMPLE = 300
_MOST_MOVES = 12  # that a sentence lists

_progress = Progress()  # a child process runs one check


def start_check(sort: str, game: Game, earlier: Game | None) -> None:
    def run() -> None:
        try:
            for finding in CHECKS[sort](game, earlier):
                _progress.findings.append(finding)
        except RulelangError as error:
            _progress.findings.append(Finding("bad", "This could not be finished.", str(error)))
        except Exception as error:  # the page must not wait for ever
            _progress.findings.append(Finding("bad", f"This is a fault in rulelang itself ({error!r})."))
        _progress.is_over = True

    warnings.simplefilter("ignore")
    threading.Thread(target=run, daemon=True).start()


def read_progress() -> Progress:
    is_over = _progress.is_over  # before the findings, so that none comes later
    progress = deepcopy(_progress)
    progress.is_over = is_over
    return progress


def _follow(state: State) -> FoundGame:
    return FoundGame(None, tuple(map(str, state.history)), len(state.history))


# ---- Claims and scenarios


def _test(game: Game, earlier: Game | None) -> Iterator[Finding]:
    """The game's own claims come first. One that it inherits is told only if it is refuted."""
    claims = sorted(rules_of(game).claims, key=lambda claim: claim.inherited)
    search = ClaimSearch(game, effort=1, seed=0)
    unbroken = 0
    for done, claim in enumerate(claims):
        _progress.begin(f'{claim.sort} "{claim.text}"')
        _progress.count(done, len(claims))
        result = search.settle(claim)
        if claim.inherited and result.status != "refuted":
            unbroken += 1
        else:
            yield _describe_claim(claim.sort, result)
    if unbroken:
        yield Finding("plain", f"Inherited and not refuted: {counted(unbroken, 'claim')}.")
    if all(claim.inherited for claim in claims):
        yield Finding("plain", "This file has no claim.", 'Add one, such as `never "a piece is captured": captured`.')
    yield from _run_scenarios(game)


def _describe_claim(sort: str, result: ClaimResult) -> Finding:
    is_good = result.status in ("proved", "held", "shown")
    detail = f"{result.searched} It is inherited, and so fails nothing." if result.inherited else result.searched
    text = f'{sort} "{result.text}": {result.summary}'
    tone: Tone = "good" if is_good else "plain" if result.passed else "bad"
    return Finding(tone, text, detail, result.file, result.line, _follow(result.state) if result.state else None)


def _run_scenarios(game: Game) -> Iterator[Finding]:
    """Those in the file beside the game's. A scenario of this game is run on the text in the editor."""
    path = Path(rules_of(game).sources[0].name)
    for file in filter(Path.is_file, (path.with_suffix(".yaml"), path.with_suffix(".yml"))):
        with suppress(scenarios.IsARecordError):
            listed = scenarios.read(file)
            failed = 0
            for done, scenario in enumerate(listed):
                _progress.begin(scenario.name)
                _progress.count(done, len(listed))
                if finding := _run_scenario(scenario, game):
                    failed += 1
                    yield finding
            yield Finding("plain" if failed else "good", f"{file.name}: {len(listed) - failed} passed, {failed} failed")


def _run_scenario(scenario: scenarios.Scenario, game: Game) -> Finding | None:
    sources = rules_of(game).sources
    is_ours = os.path.realpath(scenario.game) == os.path.realpath(sources[0].name)
    name = scenario.name or f"the scenario on line {scenario.span.line}"
    try:
        with locate_load_errors(scenario.values):
            played = Game(sources, scenario.options, "auto") if is_ours else scenario.load()
        failures = scenarios.run(scenario, game=played, perft_limit=_PERFT_LIMIT)
    except RulelangError as error:
        return Finding("bad", f"{name}: it cannot be run", str(error))
    found = FoundGame(scenario.position, scenario.play, len(scenario.play)) if played == game else None
    return Finding("bad", f"{name}: failed", "\n".join(map(str, failures)), game=found) if failures else None


# ---- What has changed


def _compare(game: Game, earlier: Game | None) -> Iterator[Finding]:
    assert earlier is not None
    _progress.begin("Looking for a position in which the two differ")
    found = diff(game, earlier)
    if found.states is None:
        yield Finding("good", "No difference in play was found.", found.searched)
        return
    doubts = f"Play may never reach this position: {'; '.join(found.doubts)}." if found.doubts else ""
    for text, detail, move in _list_differences(found, *found.states):
        moves = (*found.play, move) if move else found.play
        shown = FoundGame(found.position, moves, len(found.play))
        yield Finding("plain", text, f"{detail}\n{doubts}".strip(), game=shown)
    for span in {(span.file, span.line): span for span in found.lines[0]}.values():
        yield Finding("plain", "This line is responsible:", span.line_text.strip(), span.file, span.line)
    if gone := [span.line_text.strip() for span in found.lines[1]]:
        yield Finding("plain", "Before, it was:", "\n".join(dict.fromkeys(gone)))


def _list_differences(found: Diff, now: State, before: State) -> Iterator[tuple[str, str, str | None]]:
    """Each as a sentence, its detail, and a move that shows it."""
    added, lost = ([move for move in found.moves[side] if move not in found.moves[1 - side]] for side in (0, 1))
    both = [move for move in found.moves[0] if move in found.moves[1]]
    if found.kind in ("start", "players"):
        yield "The game starts differently.", f"Now: {now}\nBefore: {before}", None
    if found.kind == "outcome":
        outcomes = [state.outcome or "the game goes on" for state in (now, before)]
        yield "The outcome differs in this position.", "Now: {}\nBefore: {}".format(*outcomes), None
    if added:
        yield f"Now legal in this position: {join_words(added, most=_MOST_MOVES)}", "", added[0]
    if lost:
        yield f"No longer legal in this position: {join_words(lost, most=_MOST_MOVES)}", _explain(now, lost[0]), None
    if both and found.kind == "probabilities":
        yield f"These throws have other chances: {join_words(both, most=_MOST_MOVES)}", "", None
    elif both:
        yield f"{both[0]} has another result.", f"Now: {now.play(both[0])}\nBefore: {before.play(both[0])}", both[0]


def _explain(state: State, move: str) -> str:
    with suppress(LimitError, MoveError):
        answer = state.why(move)
        if answer.reasons and not answer.legal:
            return f"{move}: {answer.reasons[0].message}"
    return ""


# ---- Is it fair?


def _judge(game: Game, earlier: Game | None) -> Iterator[Finding]:
    _progress.begin("Playing games, and trying to solve it")
    report = analyse(game, seed=0, progress=_progress.count)
    first, *others = report.verdict
    fair = report.balance.fair
    yield Finding("plain" if fair is None else "good" if fair else "bad", first, "\n".join(others))
    _progress.begin("Looking for a game to show")
    if report.balance.basis == "solved" and not rules_of(game).dice:
        solution = solve(game, seconds=_SOLVING)
        if solution.status == "solved" and solution.line:
            moves = tuple(map(str, solution.line))
            yield Finding("plain", "A line of perfect play.", str(solution), game=FoundGame(None, moves, 0))
            return
    state = game.start()
    choose = player(_SAMPLE_PLAYER, seed=0)
    while state.legal_moves() and _progress.done < _LONGEST_SAMPLE:
        state = state.play(choose(state))
        _progress.done += 1
    text = f"One game in which {_SAMPLE_PLAYER} plays every side. It proves nothing."
    yield Finding("plain", text, str(state.outcome or ""), game=_follow(state)._replace(shown=0))


CHECKS = {"test": _test, "diff": _compare, "fair": _judge}
