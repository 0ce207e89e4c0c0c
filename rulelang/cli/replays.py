"""How `replay` shows one game."""

from __future__ import annotations

from collections.abc import Mapping

from rulelang.cli import boards, shared
from rulelang.cli.terminal import say
from rulelang.game.game import Game
from rulelang.game.state import State
from rulelang.records.playing_on import retrace
from rulelang.records.transcript import number_move
from rulelang.text import join_words


def describe_game(start: State, last: State, result: str) -> dict[str, object]:
    """A game as `--json` gives it."""
    return {
        "title": start.game.title,
        "options": dict(start.game.options),
        "start": str(start),
        "moves": [str(move) for move in last.history],
        **shared.describe_state(last),
        "result": result,
    }


def say_heading(game: Game, players: Mapping[str, str], note: str) -> None:
    say((shared.write_heading(game), "bold"))
    if players:
        say(", ".join(f"{name}: {who}" for name, who in players.items()))
    if note:
        say(note)


def say_moves(start: State, last: State, every_board: bool) -> None:
    """Each move, and then the last position."""
    if start != start.game.start():
        say("From: ", start)
    for state, move, after in retrace(start, last):
        if every_board and not state.is_chance:  # a throw moves no piece
            boards.say_board(state)
        say(f"{number_move(state):>4}. {state.turn} {move}{_describe_exits(state, after)}")
    say()
    boards.say_board(last)
    say("\n", last)


def say_ending(last: State, ending: str | None) -> None:
    deed = "throw" if last.is_chance else "move"
    say((ending or f"The game is not over: {last.turn} is to {deed}.", "bold"))


def _describe_exits(before: State, after: State) -> str:
    """A bracket with the players whom a move has put out, if there are any."""
    gone = [player for player in after.game.players if player in after.out and player not in before.out]
    return f" ({join_words(gone)} {'goes' if len(gone) == 1 else 'go'} out)" if gone else ""
