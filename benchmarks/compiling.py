"""The tables of `engines.py` on the time and the memory that compiling takes."""

import tempfile
from functools import partial

from growth import rule_file
from measuring import (
    FIRST_GAMES,
    MeasurementError,
    Rows,
    Variant,
    Workbench,
    judge,
    peak_megabytes,
    time_compiling,
    time_playouts,
)

SIZES = (1, 2, 4, 8)  # of a rule file, as multiples of a long bundled game's
NOISE = 1.2  # a time for each byte that is within this factor of the first counts as no greater


def first_games(bench: Workbench) -> Rows:
    yield ["game", "cold, s", "cached, s", "gcc, s", "cold / gcc", "cached / gcc", "peak memory, MB"]
    for variant in filter(bench.wants, map(Variant, FIRST_GAMES)):
        rounds = []
        for _ in range(bench.rounds):
            cache = tempfile.mkdtemp(dir=bench.folder)
            (cold, peak), (cached, _) = (bench.capped(partial(_compile, variant), RULELANG_CACHE=cache) for _ in "12")
            rounds.append((cold, cached, bench.build("baseline"), peak))
        cold, cached, gcc, peak = map(min, zip(*rounds, strict=True))
        times = (cold, cached, gcc, cold / gcc, cached / gcc)
        yield [variant.name, *(f"{figure:.2f}" for figure in times), f"{peak:.0f}"]


def growth(bench: Workbench) -> Rows:
    yield ["rule file, bytes", "compile, s", "ms a byte", "peak memory, MB"]
    per_byte = []
    for times in SIZES:
        path = bench.folder / f"growth{times}.rules"
        size = path.write_text(rule_file(times))
        try:
            seconds, peak = bench.capped(partial(_compile, Variant(str(path))))
        except MeasurementError as error:
            yield [f"{size:,}", f"failed: {error}"]
            return
        per_byte.append(seconds / size)
        yield [f"{size:,}", f"{seconds:.1f}", f"{1000 * seconds / size:.2f}", f"{peak:.0f}"]
    yield f"The time should grow no faster than the file: {judge(max(per_byte) <= NOISE * per_byte[0])}."


def _compile(variant: Variant) -> tuple[float, float]:
    """The seconds, and the most memory once it has played too."""
    start = variant.load()
    seconds = time_compiling(start)
    time_playouts(start)
    return seconds, peak_megabytes()
