"""`rulelang new`"""

from pathlib import Path
from typing import Annotated

import typer

from rulelang.cli import shared
from rulelang.cli.terminal import say
from rulelang.errors import UsageError
from rulelang.files import create_files
from rulelang.game.game import Game
from rulelang.records import starter
from rulelang.records.documents.writing import dump_mapping
from rulelang.records.variant_files import make_title, write_new_game, write_variant
from rulelang.testing import scenarios

_MOST_MOVES = 40  # more are too many to read, and slow to count two deep
_SCENARIO_HEADING = """\
# What should be true of the game. `rulelang test` checks it.
# A scenario may set `options`, a `position` and moves to `play` first.
# It expects `moves`, `legal`, `illegal`, `perft`, `result`, `reason` or `reaches`.
"""


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The new rule file.", show_default=False)],
    base: Annotated[str | None, typer.Option("--from", metavar="GAME", help="Make it a variant of this game.")] = None,
    options: shared.OptionsOption = None,
) -> None:
    """Start a game or a variant, and a scenario file beside it. No file is ever overwritten.

    Without `--from`, it is a small, complete game to change. With it, an option that `-o` sets becomes the default.
    """
    rules = Path(file if file.lower().endswith(".rules") else f"{file}.rules")
    if rules.name.lower() == ".rules":
        raise UsageError("give the new file a name, such as mine.rules")
    if base is not None:
        game = shared.load_game(base, options)
        text = write_variant(game, make_title(rules.stem), rules.parent)
        expected = _write_scenario(game, rules)
    elif options:
        raise UsageError("-o sets an option of the game that `--from` names; give that too")
    else:
        text = write_new_game(make_title(rules.stem))
        expected = dump_mapping({"game": rules.name}) + starter.SCENARIOS
    tests = rules.with_suffix(".yaml")
    create_files({rules: text, tests: _SCENARIO_HEADING + expected})
    say(f"Wrote {rules} and {tests}. Edit the rules, and then try:")
    for step, path in ("check", rules), ("test", tests), ("play", rules):
        say("  rulelang ", step, " ", f'"{path}"' if " " in str(path) else path)


def _write_scenario(game: Game, file: Path) -> str:
    start = game.start()
    if len(moves := start.legal_moves()) > _MOST_MOVES:
        return scenarios.write(file.name, name="the start", legal=moves[:3], perft=[start.perft(1)])
    return scenarios.write(file.name, name="the start", moves=moves, perft=[start.perft(1), start.perft(2)])
