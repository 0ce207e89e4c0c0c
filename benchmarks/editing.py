"""How soon the language server's diagnostics arrive, beside the time that loading the same game takes.

    python benchmarks/editing.py [GAME...]

Each round edits the text, so that neither side finds it in a cache. It loads that text in this warm process, and then
sends it to a real `rulelang lsp` and waits. The edit adds an unused name, which loading finds, and an impossible
ending, which only the lints find. The times are those of the clock on the wall, so run this on an idle machine.
"""

import statistics
import sys
import time
import warnings
from pathlib import Path

import rulelang
from rulelang.check import bundled_games

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.lsp.client import Client

ROUNDS = 20
WARM_UP = 3


def measure(client: Client, game: str) -> list[tuple[float, float, float]]:
    """For each round: the seconds of loading, until the first diagnostics, and until those of the lints."""
    original = bundled_games()[game].read_text(encoding="utf-8")
    uri = f"untitled:{game}"
    client.open(uri, original)
    rounds = []
    for version in range(2, 2 + WARM_UP + ROUNDS):
        # The whole line differs from the last, or the server would keep its warning on show.
        line = f'draw "too many" when count(own) > 9999 # {version}'
        text = f"{original}let spare_{version}: a1\n{line}"
        start = time.perf_counter()
        rulelang.loads(text)
        loaded = time.perf_counter()
        client.change(uri, version, text)
        client.diagnostics(uri, version)
        first = time.perf_counter()
        client.diagnostics(uri, version, until=lambda found: any(each["code"] != "unused-name" for each in found))
        rounds.append((loaded - start, first - loaded, time.perf_counter() - loaded))
    client.close(uri)
    return rounds[WARM_UP:]


def main() -> None:
    warnings.simplefilter("ignore", rulelang.RulelangWarning)
    print("| Game | Loading | What loading finds | Ratio | The lints too | Ratio |\n|---|--:|--:|--:|--:|--:|")
    with Client() as client:
        for game in sys.argv[1:] or ["chess"]:
            loading, first, linted = map(statistics.median, zip(*measure(client, game), strict=True))
            cells = [f"{seconds * 1000:.0f} ms | {seconds / loading:.1f}" for seconds in (first, linted)]
            print(f"| {game} | {loading * 1000:.0f} ms | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
