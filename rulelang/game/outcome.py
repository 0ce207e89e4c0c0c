"""How a game has ended, as users see it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rulelang.model.phrases import _, game_name, game_reason, join_list
from rulelang.model.players import Players
from rulelang.model.result import Verdict
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, members


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended. `reason` is the text of the ending that holds.

    `winner` is None for a draw, and when a lone player has lost. `results` tells those apart.
    """

    winner: str | None
    reason: str
    _players: tuple[str, ...]
    _loser: str | None = None  # the player of whom the reason is said, if it is that of a `lose` ending
    _out: tuple[str, ...] = ()  # those who had lost before

    @property
    def results(self) -> dict[str, Literal["win", "loss", "draw"]]:
        """Each player's result. A player who is out has lost, even if the others draw."""
        if self.winner or self._loser:
            return {player: "win" if player == self.winner else "loss" for player in self._players}
        return {player: "loss" if player in self._out else "draw" for player in self._players}

    def __str__(self) -> str:
        return str(self._phrase)

    @property
    def _phrase(self) -> str:
        reason = game_reason(self.reason)
        winner = self.winner and game_name(self.winner)
        loser = self._loser and game_name(self._loser)
        if winner and loser:
            return _("{winner} wins ({loser} loses: {reason})", winner=winner, loser=loser, reason=reason)
        if loser:
            return _("{loser} loses: {reason}", loser=loser, reason=reason)
        if winner:
            return _("{winner} wins: {reason}", winner=winner, reason=reason)
        if self._out:
            players = join_list(game_name(each) for each in self._players if each not in self._out)
            return _("Draw between {players}: {reason}", players=players, reason=reason)
        return _("Draw: {reason}", reason=reason)

    def __repr__(self) -> str:
        return f"Outcome(winner={self.winner!r}, reason={self.reason!r})"


def make_outcome(rules: Rules, verdict: Verdict, out: Players) -> Outcome:
    players = rules.players
    names_out = tuple(players[player] for player in members(out))
    if verdict.ending == NONE:
        return Outcome(None, "no move", players, None, names_out)
    ending = rules.endings[verdict.ending]
    loser = players[next(members(verdict.losers & ~out))] if ending.result == "lose" else None
    return Outcome(rules.owner_name(verdict.winner), ending.reason, players, loser, names_out)
