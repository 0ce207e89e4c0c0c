"""The engines' figures, each beside a peer that is measured in the same run. It prints the tables of the docs.

    python benchmarks/engines.py [--rounds 3] [--only TABLE,...] [--games NAME,...]

Native playouts and C run at once on one core. The sides of any other comparison take turns, and the best round of each
counts. Each game runs in a process of its own, with nothing compiled, under a cap on memory and time. It needs Linux,
gcc and the `dev` extra.
"""

import argparse
import tempfile
from pathlib import Path

import against_c
import any_game
import compiling
import profiles
from measuring import MeasurementError, Rows, Workbench


def against_libraries(bench: Workbench, table: str) -> Rows:
    """They are imported in a child, so that they count towards no other measurement's memory."""

    def measure() -> list[list[str] | str]:
        import libraries

        return list(getattr(libraries, table)(bench))

    yield from bench.capped(measure, OPENBLAS_NUM_THREADS="1")


TABLES = {
    "playouts": against_c.playouts,
    "avx2": against_c.avx2,
    "bundled": any_game.bundled,
    "untuned": any_game.untuned,
    "analyse": any_game.analyse,
    "compile": compiling.first_games,
    "growth": compiling.growth,
    "profile": profiles.planted,
    "interpreter": against_c.interpreter,
    "openspiel": lambda bench: against_libraries(bench, "openspiel"),
    "loop": lambda bench: against_libraries(bench, "loop"),
    "learning": lambda bench: against_libraries(bench, "learning"),
}


def print_table(rows: Rows) -> None:
    """In Markdown."""
    previous = None
    for row in rows:
        if isinstance(row, str):
            print("\n" * isinstance(previous, list) + row, flush=True)
        else:
            print(f"| {' | '.join(row)} |" + f"\n|{'---|' * len(row)}" * (previous is None), flush=True)
        previous = row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default=",".join(TABLES), metavar="TABLE,...", help=", ".join(TABLES))
    parser.add_argument("--games", metavar="NAME,...", help="only these rows; `all` gives `analyse` every game")
    given = parser.parse_args()
    if unknown := set(given.only.split(",")) - TABLES.keys():
        parser.error(f"there is no table {min(unknown)}; choose among {', '.join(TABLES)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder), given.rounds, given.games and given.games.split(","))
        for table in given.only.split(","):
            print(f"## {table}\n", flush=True)
            try:
                print_table(TABLES[table](bench))
            except MeasurementError as error:
                print(f"The table {table} failed: {error}")
            print()


if __name__ == "__main__":
    main()
