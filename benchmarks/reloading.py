"""How long the workbench takes to follow an edit, beside listing every position of the game again.

python benchmarks/reloading.py [GAME] [--moves N]
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import rulelang
from rulelang.game.inner import rules_of
from rulelang.records import plies
from rulelang.records.record import Record
from rulelang.web.page import describe_workbench
from rulelang.web.workbench import Workbench

ROUNDS = 5


def time_edit(workbench, file, text):
    file.write_text(text, encoding="utf-8")
    began = time.process_time()
    workbench.reload()
    describe_workbench(workbench)
    return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="chess")
    parser.add_argument("--moves", type=int, default=60, help="by each player")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RULELANG_CACHE"] = folder
        text = rules_of(rulelang.load(arguments.game)).sources[0].text
        file = Path(folder, "edited.rules")
        file.write_text(text, encoding="utf-8")
        state = rulelang.load(file).start()
        chance = random.Random(3)
        for _ in range(arguments.moves * len(state.game.players)):
            state = state.play(chance.choice(state.legal_moves())) if state.legal_moves() else state
        workbench = Workbench(Record(state).transcribe())
        edits = (f'{text}\ndraw "too long" when moves >= {1000 + number}\n' for number in range(2 * ROUNDS))
        quick, full = [], []
        for _ in range(ROUNDS):
            quick.append(time_edit(workbench, file, next(edits)))
            with patch.object(plies, "replay_quickly", return_value=None):
                full.append(time_edit(workbench, file, next(edits)))
    ours, peer = statistics.median(quick), statistics.median(full)
    print(f"{len(state.history)} plies: {ours:.2f} s, {ours / peer:.2f} of the {peer:.2f} s that listing them takes")


if __name__ == "__main__":
    main()
