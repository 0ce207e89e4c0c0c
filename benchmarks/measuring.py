"""What the tables of `engines.py` share: the C baselines, the games, and a capped process for each measurement.

All times are processor time, so that a busy machine moves the figures less. For Linux.
"""

import json
import multiprocessing
import os
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from commands import ADDRESS_SPACE

import rulelang

FOLDER = Path(__file__).parent
FIRST_GAMES = ("felli", "doushouqi", "suradama")
SECONDS = 0.1  # of one side of a round
MOST_SECONDS = 120  # of one measurement, with its compiling

Rows = Iterator[list[str] | str]  # the heading, the rows, and then any sentences
Result = TypeVar("Result")


class MeasurementError(Exception):
    """It has failed, or has reached a cap."""


class Variant(NamedTuple):
    game: str  # a bundled game's name, or a path
    options: tuple[tuple[str, str | int], ...] = ()

    @property
    def name(self) -> str:
        return Path(self.game).stem

    @property
    def settings(self) -> str:
        return " ".join(f"{option}={value}" for option, value in self.options)

    def load(self, engine: str = "native") -> rulelang.State:
        return rulelang.load(self.game, options=dict(self.options), engine=engine).start()

    def compile(self) -> rulelang.State:
        start = self.load()
        time_compiling(start)
        return start


class Played(NamedTuple):
    games: int
    plies: int
    seconds: float


@dataclass
class Workbench:
    folder: Path
    rounds: int
    only_games: list[str] | None

    def wants(self, variant: Variant) -> bool:
        return self.only_games is None or "all" in self.only_games or variant.name in self.only_games

    def build(self, source: str, processor: str = "native") -> float:
        """Compile a baseline, and return the seconds that gcc took."""
        program = self.folder / f"{source}-{processor}"
        return _run(["gcc", "-O3", f"-march={processor}", "-o", program, FOLDER / f"{source}.c"])[1]

    def play_in_c(self, name: str, seconds: float = SECONDS, processor: str = "native") -> Played:
        source = "baseline" if name in FIRST_GAMES else "baseline_wide"
        program = self.folder / f"{source}-{processor}"
        if not program.exists():
            self.build(source, processor)
        output, used = _run([program, name, "bench", str(seconds)])
        result = json.loads(output)
        return Played(result["playouts"], result["plies"], used)

    def time_c(self, name: str, processor: str = "native") -> float:
        """In plies a second."""
        played = self.play_in_c(name, processor=processor)
        return played.plies / played.seconds

    def race_c(self, start: rulelang.State, name: str, processor: str = "native") -> tuple[float, float]:
        """Our plies a second and C's. Both run at once on one core, so the machine's drift is the same for both."""
        self.play_in_c(name, 0, processor)  # which builds it, if need be
        seconds = 2 * SECONDS * self.rounds
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        with ThreadPoolExecutor(1) as pool:
            in_c = pool.submit(self.play_in_c, name, seconds, processor)
            ours, theirs = play(start, seconds=seconds), in_c.result()
        os.sched_setaffinity(0, cores)
        return ours.plies / ours.seconds, theirs.plies / theirs.seconds

    def best(self, *measures: Callable[[], float]) -> list[float]:
        """The greatest rate of each. They take turns."""
        rounds = [[measure() for measure in measures] for _ in range(self.rounds)]
        return [max(column) for column in zip(*rounds, strict=True)]

    def capped(self, measure: Callable[[], Result], **environment: str) -> Result:
        """Measure in a child process, under caps on memory and time. Its cache is empty unless one is named."""
        receiver, sender = multiprocessing.Pipe(duplex=False)

        def run() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
            signal.alarm(MOST_SECONDS)
            os.environ.update({"RULELANG_CACHE": tempfile.mkdtemp(dir=self.folder), **environment})
            try:
                sender.send(measure())
            except (rulelang.RulelangError, subprocess.CalledProcessError, MemoryError) as error:
                sender.send(MeasurementError(str(error).partition("\n")[0] or "out of memory"))

        child = multiprocessing.get_context("fork").Process(target=run)
        child.start()
        sender.close()
        try:
            result = receiver.recv()
        except EOFError:
            child.join()
            is_late = child.exitcode == -signal.SIGALRM
            result = MeasurementError(f"over {MOST_SECONDS} s" if is_late else f"ended with status {child.exitcode}")
        child.join()
        if isinstance(result, MeasurementError):
            raise result
        return result


def _run(command: list[str | Path]) -> tuple[bytes, float]:
    """A program's output, and its seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output(command, timeout=MOST_SECONDS)
    return output, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def play(start: rulelang.State, games: int | None = None, seconds: float | None = None) -> Played:
    began = time.process_time()
    played = rulelang.playouts(start, games, seconds=seconds)
    return Played(played.games + played.unfinished, played.plies, time.process_time() - began)


def time_playouts(start: rulelang.State, seconds: float = SECONDS) -> float:
    """In plies a second. A game that the clock cuts short is not counted, so a slow one is given longer."""
    played = play(start, seconds=seconds)
    if played.games < 20 and seconds < 1:
        return time_playouts(start, 4 * seconds)
    return played.plies / played.seconds


def time_compiling(start: rulelang.State) -> float:
    """The seconds of a game's first playouts, which are those of compiling them or of reading the cache."""
    return play(start, 0).seconds


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000


def rounded(rate: float) -> str:
    return f"{rate / 1e6:.3g} M" if rate >= 999_500 else f"{rate / 1e3:.3g} k"


def judge(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
