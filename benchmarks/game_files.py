"""How fast a large PGN file is read, and in how much memory, against python-chess's reader.

    python benchmarks/game_files.py --games 5000

The games are random, of 80 plies, with seven tags and a clock's comment after each move. Each reader runs in a new
process, and plays every move. The time is processor time for the whole process, with Python's start.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn

DIFFERENT = 500  # games, which are repeated to fill the file
READERS = {
    "rulelang": """
import sys, rulelang
print(sum(game.error is None for game in rulelang.read_games(sys.argv[1])))
""",
    "python-chess": """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    print(sum(not game.errors for game in iter(lambda: chess.pgn.read_game(file), None)))
""",
}


def write_game(chance):
    node = game = chess.pgn.Game()
    board = chess.Board()
    while board.ply() < 80 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
        node = node.add_variation(board.peek(), comment="[%clk 0:03:00]")
    return f"{game}\n\n"


def measure(program, path, games):
    child = subprocess.Popen([sys.executable, "-c", program, path], stdout=subprocess.PIPE)
    assert int(child.stdout.read()) == games
    _, _, usage = os.wait4(child.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=5000)
    most = parser.parse_args().games
    chance = random.Random(1)
    texts = [write_game(chance) for _ in range(min(most, DIFFERENT))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        path.write_text(texts[0] * 5)
        measure(READERS["rulelang"], path, 5)  # which leaves the compiled game in the cache
        for games in most // 10, most:
            with path.open("w") as file:
                file.writelines(texts[number % len(texts)] for number in range(games))
            for name, program in READERS.items():
                seconds, megabytes = measure(program, path, games)
                size = f"{games:,} games, {path.stat().st_size / 1e6:.1f} MB"
                print(f"{size}: {name:12} {games / seconds:6,.0f} games a second, {megabytes:4.0f} MB", flush=True)


if __name__ == "__main__":
    main()
