"""Shares the time of random playouts out among the lines of a game's rule files."""

from __future__ import annotations

import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

from rulelang import limits
from rulelang.errors import Span
from rulelang.game.inner import compiled, history_of, packed_of, rules_of
from rulelang.game.origins import Origins
from rulelang.game.state import State
from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.native.costs import Chore, Event, SlowRoute
from rulelang.native.profiling import ticks
from rulelang.native.profiling.labels import Subjects
from rulelang.runtime.history import new_root
from rulelang.runtime.interpreted import PythonRunner
from rulelang.runtime.runner import Runner
from rulelang.search import playouts

_ROUNDS = 4  # in each, the code is timed first as it is and then as it is sampled
_UNSAMPLED = 0.25  # of the time of a round

_SITE_BY_SITE = (SlowRoute.WHERE_SITE_BY_SITE, SlowRoute.TOTAL_SITE_BY_SITE, SlowRoute.TRIED_SITE_BY_SITE)

_Sampling: TypeAlias = Callable[[], AbstractContextManager[None]]


@dataclass
class LineCost:
    """Each share is of all the time."""

    span: Span  # of something that starts on the line
    share: float = 0  # for what is written on the line itself
    total: float = 0  # with the lines whose names it uses
    routes: defaultdict[SlowRoute, float] = field(
        default_factory=partial(defaultdict, float)
    )  # the slow ones that it takes


@dataclass(frozen=True)
class Profile:
    lines: list[LineCost]  # the greatest share first
    chores: Mapping[Chore, float]  # the shares of the time that belongs to no line
    routes: Mapping[SlowRoute, float]  # the slow ones that no one line takes
    samples: int
    slowdown: float | None = None  # the processor time of a ply while it is sampled, over that of one which is not
    attempts: float | None = None  # how many draws a move takes, where they can be rejected


def profile(state: State, seconds: float, seed: int) -> Profile:
    """Sample random playouts from a state for so long, on the game's engine."""
    return compiled(state.game).with_fallback(partial(_profile, state, seconds, seed))


def _profile(state: State, seconds: float, seed: int) -> Profile:
    rules = rules_of(state.game)
    if state.game.engine != "native":
        runner = rules.derive(PythonRunner)
        samples: Counter[Subjects] = Counter()
        look = partial(_look_at_interpreter, threading.get_ident(), samples)
        slowdown = _play(state, runner, runner, partial(ticks.ticking, look), seconds, seed)
        return replace(share_out(rules, samples), slowdown=slowdown)
    from rulelang.native.profiling.runner import ProfilingRunner  # the interpreter needs no code generator

    plain = compiled(state.game).engines.native.runner
    plain.compile(playouts.play_games)
    labelled = ProfilingRunner(rules, playouts.play_games)
    slowdown = _play(state, plain, labelled, labelled.sampling, seconds, seed)
    successes = labelled.count_events(Event.SUCCESS)
    attempts = 1 + labelled.count_events(Event.REJECTION) / successes if successes else None
    return replace(share_out(rules, labelled.samples), slowdown=slowdown, attempts=attempts)


def _play(state: State, plain: Runner, sampled: Runner, sampling: _Sampling, seconds: float, seed: int) -> float | None:
    """Return the slowdown, unless too little was played to tell."""

    def time_a_ply(runner: Runner, watching: _Sampling, length: float, round_seed: int) -> float | None:
        root = new_root(runner, packed_of(state), history_of(state), 0 if runner.has_playout else limits.PLAYOUT)
        with watching():
            began = time.thread_time()
            totals = playouts.playouts(runner, root, seed=round_seed, games=sys.maxsize, seconds=length)
            used = time.thread_time() - began
        return used / totals.plies if totals.games >= _ROUNDS and totals.plies else None

    ratios = []
    for number in range(_ROUNDS):
        without = time_a_ply(plain, nullcontext, _UNSAMPLED * seconds / _ROUNDS, seed + number)
        within = time_a_ply(sampled, sampling, seconds / _ROUNDS, seed + number)
        if without and within:
            ratios.append(within / without)
    return sorted(ratios)[len(ratios) // 2] if ratios else None


def _look_at_interpreter(thread: int, samples: Counter[Subjects]) -> None:
    """Each of the interpreter's functions for a construct has the argument `node`."""
    nodes: list[Hashable] = []
    frame = sys._current_frames().get(thread)  # noqa: SLF001
    while frame:
        if "node" in frame.f_code.co_varnames and isinstance(node := frame.f_locals.get("node"), n.BaseNode):
            nodes.append(node)
        frame = frame.f_back
    samples[tuple(reversed(nodes))] += 1


def share_out(rules: Rules, samples: Mapping[Subjects, int]) -> Profile:
    """A sample belongs to its innermost node or chore."""
    origins = Origins(rules)
    count = sum(samples.values())
    lines: dict[tuple[str, int], LineCost] = {}
    chores: defaultdict[Chore, float] = defaultdict(float)
    routes: defaultdict[SlowRoute, float] = defaultdict(float)

    def cost_at(span: Span) -> LineCost:
        return lines.setdefault((span.file, span.line), LineCost(span))

    for subjects, number in samples.items():
        for route, span in _find_routes(origins, subjects):
            (cost_at(span).routes if span else routes)[route] += number / count
        innermost = next((each for each in reversed(subjects) if isinstance(each, n.BaseNode | Chore)), Chore.PLAYING)
        written = origins.trace(each for each in subjects if isinstance(each, n.Node))
        costs = [cost_at(node.span) for node in written if node.span]
        if isinstance(innermost, Chore) or not costs:
            chores[innermost if isinstance(innermost, Chore) else Chore.PLAYING] += number / count
            continue
        costs[-1].share += number / count
        for cost in {id(cost): cost for cost in costs}.values():
            cost.total += number / count
    ordered = sorted(
        (cost for cost in lines.values() if cost.total or cost.routes), key=lambda cost: (-cost.share, -cost.total)
    )
    return Profile(ordered, dict(sorted(chores.items(), key=lambda item: -item[1])), routes, count)


def _find_routes(origins: Origins, subjects: Subjects) -> list[tuple[SlowRoute, Span | None]]:
    """Each slow route of a sample, with the text that takes it. A line has a route only once."""
    found: dict[Hashable, tuple[SlowRoute, Span | None]] = {}
    for place, route in enumerate(subjects):
        if isinstance(route, SlowRoute):
            outer = subjects[:place]
            if route is SlowRoute.FLOOD and any(each in _SITE_BY_SITE for each in outer):
                route = SlowRoute.FLOOD_FOR_EACH_SITE
            written = origins.trace(each for each in outer if isinstance(each, n.Node))
            span = next((node.span for node in reversed(written) if node.span), None)
            found[route, span and (span.file, span.line)] = route, span
    return list(found.values())
