"""The tables of `engines.py` that hold every game to one standard: the rate of C's Felli, and that of bare playouts."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from against_c import GOALS
from measuring import (
    FIRST_GAMES,
    FOLDER,
    MeasurementError,
    Rows,
    Variant,
    Workbench,
    judge,
    peak_megabytes,
    play,
    rounded,
    time_compiling,
    time_playouts,
)

import rulelang
from rulelang.analysis import analyse as analyse_game
from rulelang.check import bundled_games
from rulelang.game.inner import rules_of
from rulelang.limits import NUMBER, PLAYOUT

LEAST = 0.01  # the goals, as ratios to C's Felli
MEDIAN = 0.1
COMPILE_FACTOR = 5  # of the mean time of the three first games
MOST_MEGABYTES = 1000
ANALYSE_FACTOR = 3
ANALYSE_SECONDS = 0.5  # of the bare playouts
UNTUNED = [Variant(str(path)) for path in sorted((FOLDER / "games").glob("*.rules"))]
ALSO_ANALYSED = ("go", "backgammon", "connect4", "halma", "pente")  # a history forbid, dice, a quick ply, wide boards

HEADING = ["native, plies/s", "ratio to C's Felli", "compile, s", "memory, MB"]


class Figures(NamedTuple):
    ratio: float
    rate: float
    compile_seconds: float
    megabytes: float

    def cells(self) -> list[str]:
        return [rounded(self.rate), f"{self.ratio:.3f}", f"{self.compile_seconds:.1f}", f"{self.megabytes:.0f}"]


def bundled(bench: Workbench) -> Rows:
    yield ["game", *HEADING, "slowest option", "its ratio"]
    found: dict[Variant, Figures | None] = {}
    for name in filter(lambda name: bench.wants(Variant(name)), bundled_games()):
        default, *others = variants = list(list_variants(name))
        yield from _measure_all(bench, variants, found)
        if figures := found[default]:
            ratios = {other.settings: found[other].ratio for other in others if found[other]}
            slowest = min(ratios, key=ratios.get, default=None)
            yield [name, *figures.cells(), *((slowest, f"{ratios[slowest]:.3f}") if slowest else ("", ""))]
    yield from _sum_up(found, "games and options")
    yield from _sum_up_compiling({variant: figures for variant, figures in found.items() if figures})


def untuned(bench: Workbench) -> Rows:
    yield ["game", *HEADING]
    found: dict[Variant, Figures | None] = {}
    for variant in filter(bench.wants, UNTUNED):
        yield from _measure_all(bench, [variant], found)
        if figures := found[variant]:
            yield [variant.name, *figures.cells()]
    yield from _sum_up(found, "games")


def list_variants(name: str) -> Iterator[Variant]:
    """A game as it comes, and then with each other value of one option.

    A number is tried at its least and its greatest. If the file gives it no range, it is tried at twice its default.
    """
    yield Variant(name)
    for option in rules_of(rulelang.load(name)).options:
        values = option.values
        if isinstance(values, range):
            values = [2 * option.default] if values[-1] == NUMBER else [values[0], values[-1]]
        yield from (Variant(name, ((option.name, value),)) for value in values if value != option.default)


def _measure_all(bench: Workbench, variants: Iterable[Variant], found: dict[Variant, Figures | None]) -> Rows:
    """Add to what is found. There is a row only for a failure."""
    for variant in variants:
        try:
            found[variant] = bench.capped(partial(_measure, bench, variant))
        except MeasurementError as error:
            found[variant] = None
            yield [_describe(variant), f"failed: {error}"]


def _measure(bench: Workbench, variant: Variant) -> Figures:
    start = variant.load()
    compile_seconds = time_compiling(start)
    ours, felli = bench.race_c(start, "felli")
    return Figures(ours / felli, ours, compile_seconds, peak_megabytes())


def _describe(variant: Variant) -> str:
    return f"{variant.name} {variant.settings}".strip()


def _sum_up(found: dict[Variant, Figures | None], what: str) -> Iterator[str]:
    """A failure counts as a ratio of 0."""
    ratios = {variant: figures.ratio if figures else 0.0 for variant, figures in found.items()}
    if ratios:
        slowest = min(ratios, key=ratios.get)
        least, middle = ratios[slowest], median(ratios.values())
        yield f"Of {len(ratios)} {what}, the slowest is {_describe(slowest)}."
        yield f"Its ratio is {least:.3f}: goal {LEAST}, {judge(least >= LEAST)}."
        yield f"The median is {middle:.3f}: goal {MEDIAN}, {judge(middle >= MEDIAN)}."


def _sum_up_compiling(found: dict[Variant, Figures]) -> Iterator[str]:
    if not all(Variant(name) in found for name in FIRST_GAMES):
        return
    slowest = max(found, key=lambda variant: found[variant].compile_seconds)
    factor = found[slowest].compile_seconds / mean(found[Variant(name)].compile_seconds for name in FIRST_GAMES)
    yield (
        f"{_describe(slowest)} takes longest to compile, {factor:.1f} times the mean of the three first games: "
        f"goal {COMPILE_FACTOR}, {judge(factor < COMPILE_FACTOR)}."
    )
    most = max(figures.megabytes for figures in found.values())
    yield f"The most memory is {most:.0f} MB: goal {MOST_MEGABYTES:,}, {judge(most < MOST_MEGABYTES)}."


def analyse(bench: Workbench) -> Rows:
    yield ["game", "games", "analyse, plies/s", "bare playouts", "times as long", f"within {ANALYSE_FACTOR}"]
    variants = [*map(Variant, bundled_games()), *UNTUNED]
    if bench.only_games is None:
        variants = [*(variant for variant, _ in GOALS.values()), *(v for v in variants if v.name in ALSO_ANALYSED)]
    for variant in filter(bench.wants, variants):
        try:
            games, ours, bare = bench.capped(partial(_compare_analyse, bench, variant))
        except MeasurementError as error:
            yield [variant.name, f"failed: {error}"]
        else:
            is_met = bare / ours <= ANALYSE_FACTOR
            yield [variant.name, f"{games:,}", rounded(ours), rounded(bare), f"{bare / ours:.1f}", judge(is_met)]


def _compare_analyse(bench: Workbench, variant: Variant) -> tuple[int, float, float]:
    """The number of games, and the two rates. Neither counts compiling."""
    start = variant.compile()
    played = play(start, seconds=ANALYSE_SECONDS)
    games = max(1, round(played.games * ANALYSE_SECONDS / played.seconds))

    def time_analyse(count: int = games) -> float:
        began = time.process_time()
        report = analyse_game(start, count, thinking=0, workers=1, max_moves=PLAYOUT)
        return (report.moves + report.throws) / (time.process_time() - began)

    time_analyse(1)
    ours, bare = bench.best(time_analyse, partial(time_playouts, start))
    return games, ours, bare
