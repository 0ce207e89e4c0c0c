"""The players in generated code. A *view* is a player counted in turn order from the one to move.

Pieces and counters are held by view and not by player, so one piece of code serves whoever is to move.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulelang.model.players import Player, Players
from rulelang.model.rules import Rules
from rulelang.native.codegen.way import ZERO, View
from rulelang.native.llvm.builder import Function
from rulelang.native.llvm.values import TRUE, Value


class Seating:
    """Who is to move in one position, and who is out."""

    def __init__(self, rules: Rules, code: Function, turn: Value = ZERO, out: Value = ZERO) -> None:
        self._code = code
        self._seats = rules.seats
        self.views = range(len(rules.seats))
        self.turn = turn if len(rules.seats) > 1 else ZERO
        self.out = out

    def player(self, view: View) -> Value:
        count = len(self.views)
        if view == 0 or count == 2:
            return self.turn ^ view
        return (self.turn < count - view).select(self.turn + view, self.turn + (view - count))

    def others(self, view: View) -> list[View]:
        """The other views, in the order in which they move after this one."""
        return [*self.views[view + 1 :], *self.views[:view]]

    def is_in(self, view: View) -> Value:
        return TRUE if self.out.known == 0 else ~self.out.bit(self.player(view))

    def select_by_player(self, view: View, emit: Callable[[Player], Value]) -> Value:
        """Of a value for each player, that of the player who has this view."""
        player = self.player(view)

        def select_among(seats: Sequence[Player]) -> Value:
            first, *rest = seats
            return player.differs(first).select(select_among(rest), emit(first)) if rest else emit(first)

        return select_among(self._seats)

    def select_by_view(self, player: Player | Value, values: Sequence[Value]) -> Value:
        """Of a value for each view, that of this player's."""
        found = values[self.views[-1]]
        for view in reversed(self.views[:-1]):
            found = self.player(view).equals(player).select(values[view], found)
        return found

    def select_by_next(self, emit: Callable[[View], Value]) -> Value:
        """Of a value for each view, that of the next player who is in."""
        *nearer, last = self.others(0) or [0]
        if self.out.known == 0:
            return emit(min([*nearer, last]))
        found = emit(last)
        for view in reversed(nearer):
            found = self.is_in(view).select(emit(view), found)
        return found

    def look_up_by_out(self, find: Callable[[Players], int]) -> Value:
        """Of a number for each set of players, that of the set of those who are out."""
        return self._code.look_up([find(out) for out in range(1 << len(self.views))], self.out)

    def turn_to_views(self, by_player: Sequence[Value]) -> list[Value]:
        return [self._select_turned(by_player, view, 1) for view in self.views]

    def turn_to_player(self, by_view: Sequence[Value], player: int) -> Value:
        return self._select_turned(by_view, player, -1)

    def _select_turned(self, values: Sequence[Value], index: int, sign: int) -> Value:
        return self.select_by_player(0, lambda turn: values[(index + sign * turn) % len(values)])
