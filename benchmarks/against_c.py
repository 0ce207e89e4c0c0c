"""The tables of `engines.py` that compare a game with the C that was written for it."""

from collections.abc import Callable
from functools import partial

from measuring import (
    FIRST_GAMES,
    FOLDER,
    SECONDS,
    MeasurementError,
    Rows,
    Variant,
    Workbench,
    judge,
    play,
    rounded,
    time_playouts,
)

# By the baseline's name: the same game as a rule file, and the share of the baseline's rate that it should reach.
GOALS = {
    **{name: (Variant(name), 0.7) for name in FIRST_GAMES},
    "chess": (Variant("chess"), 0.3),
    "amazons": (Variant("amazons"), 0.4),
    "morris": (Variant("morris"), 0.15),
    "lines_of_action": (Variant("lines_of_action"), 0.4),
    "go": (Variant(str(FOLDER / "games" / "go_simple_ko.rules"), (("size", 9),)), 0.25),
    "kalah": (Variant("kalah"), 0.25),
}
AVX2 = "x86-64-v3"
AVX2_GOAL = 0.5
LENGTH_TOLERANCE = 0.02
GAMES = 100_000  # for a mean length, unless they take longer than this:
LENGTH_SECONDS = 5


def playouts(bench: Workbench) -> Rows:
    yield ["game", "native, plies/s", "C", "ratio", "goal", "mean plies", "in C", "games", "within 2%"]
    for name, (variant, goal) in GOALS.items():
        if bench.wants(variant):
            yield _make_row(bench, variant, partial(_compare_fully, bench, name, goal))


def avx2(bench: Workbench) -> Rows:
    yield ["game, on AVX2", "native, plies/s", "C", "ratio", "goal"]
    for name in FIRST_GAMES:
        if bench.wants(Variant(name)):
            yield _make_row(bench, Variant(name), partial(_compare, bench, name, AVX2_GOAL, AVX2), RULELANG_CPU=AVX2)


def interpreter(bench: Workbench) -> Rows:
    def compare(name: str) -> list[str]:
        start = Variant(name).load("interpreter")
        ours, theirs = bench.best(partial(time_playouts, start, 1), partial(bench.time_c, name))
        return [rounded(ours), rounded(theirs), f"1/{round(theirs / ours, -2):,.0f}"]

    yield ["game", "interpreter, plies/s", "C", "ratio"]
    for name in FIRST_GAMES:
        if bench.wants(Variant(name)):
            yield _make_row(bench, Variant(name), partial(compare, name))


def _make_row(bench: Workbench, variant: Variant, measure: Callable[[], list[str]], **environment: str) -> list[str]:
    try:
        return [variant.name, *bench.capped(measure, **environment)]
    except MeasurementError as error:
        return [variant.name, f"failed: {error}"]


def _compare(bench: Workbench, name: str, goal: float, processor: str = "native") -> list[str]:
    start = GOALS[name][0].compile()
    ours, theirs = bench.race_c(start, name, processor)
    return [rounded(ours), rounded(theirs), f"{ours / theirs:.2f}", f"{goal}, {judge(ours / theirs >= goal)}"]


def _compare_fully(bench: Workbench, name: str, goal: float) -> list[str]:
    """With the mean lengths, which show that both sides draw their moves with the same odds."""
    rates = _compare(bench, name, goal)
    ours = play(GOALS[name][0].load(), GAMES, LENGTH_SECONDS)
    pace = bench.play_in_c(name).games / SECONDS
    theirs = bench.play_in_c(name, min(1.2 * GAMES / pace, LENGTH_SECONDS))
    our_length, their_length = (played.plies / max(played.games, 1) for played in (ours, theirs))
    agree = abs(our_length / their_length - 1) <= LENGTH_TOLERANCE
    return [*rates, f"{our_length:.1f}", f"{their_length:.1f}", f"{min(ours.games, theirs.games):,}", judge(agree)]
