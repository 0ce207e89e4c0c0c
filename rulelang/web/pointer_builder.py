"""The further steps by which a person enters a move with a pointer.

A plain `MoveBuilder` keeps to a few sorts of step, since programs number them. A person may also give what `choose`
asks for, move the pieces of an `each` in any order, pick up a piece from a reserve, and skip steps that are forced.
A sowing needs only its pit.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from rulelang.game.inner import engine_move_of, position_of, rules_of
from rulelang.game.move_builder import END, BuilderStep, MoveBuilder, Spelling
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.model import nodes as n
from rulelang.model.move import Script, Sign, read_token, token
from rulelang.model.players import Player
from rulelang.model.sites import Kind
from rulelang.notation import parts
from rulelang.notation.chosen import Pick, PickFinder, has_picks
from rulelang.notation.entering import releases_each, sows

REST = BuilderStep("rest")  # all the steps that are left of the only move that fits
_MOST_NUMBERS = 100  # more are chosen among by their ranges


class PointerBuilder(MoveBuilder):
    """`picks` has the texts of what has been given to `choose`, and `asked` the pick that each offer would give."""

    def __init__(self, state: State, steps: tuple[BuilderStep, ...] = (), script: Script = ()) -> None:
        super().__init__(state, steps, script)
        self.picks: tuple[str, ...] = ()
        self.asked: dict[BuilderStep, Pick] = {}
        self._is_picking = True
        self._among: frozenset[Move] | None = None  # the moves that are left, once a piece has come from a reserve

    def after(self, step: BuilderStep) -> Self:
        builder: Self = super().after(step)
        is_pit = not self.steps and self.offers[step] is Sign.START and sows(rules_of(self.state.game))
        if is_pit and len(moves := self.moves_after(step)) == 1:
            builder._finish_with(moves[0])
        if step == REST:
            builder.script = self.list_spellings()[0][0]
        if builder.script and read_token(builder.script[-1])[0] in parts.LANDINGS:
            # The piece on which the mover has landed can no longer be seen, so it is not asked for.
            site = read_token(builder.script[-1])[1]
            if builder.next_tokens == [token(Sign.TAKE, site)] and len(builder.offers.keys() - {REST}) == 1:
                return builder.after(BuilderStep("site", site))
        return builder

    def _finish_with(self, move: Move) -> None:
        self.move = move
        self.script = engine_move_of(move).script
        self.offers = {}
        self.next_tokens = []

    def _branch(self, step: BuilderStep, script: Script) -> Self:
        builder: Self = super()._branch(step, script)
        if self._among is not None:
            builder._among = frozenset(self.moves_after(step))
        if step in self._groups:
            builder.picks = (*self.picks, self.asked[step].text) if step in self.asked else self.picks
        builder._is_picking = self._is_picking and not (self.asked and step == END)
        return builder

    # ---- Reserves

    def list_drops(self) -> dict[tuple[Player, Kind], list[Spelling]]:
        """The spellings that go on by placing each piece that a reserve has."""
        rules = rules_of(self.state.game)
        drops = defaultdict(list)
        for script, move in self._spellings if rules.reserves else ():
            for sign, _, kind in map(read_token, script[len(self.script) :][:1]):
                if sign is Sign.PLACE and kind in rules.reserves:
                    for player in _find_givers(self.state, move, kind):
                        drops[player, kind].append((script, move))
        return dict(drops)

    def holding(self, player: Player, kind: Kind) -> Self:
        """The same move so far, which can go on only by placing this piece of a reserve."""
        spellings = self.list_drops().get((player, kind), [])
        builder: Self = type(self)(self.state, self.steps, self.script)
        builder._among = frozenset(move for _, move in spellings)
        builder._spellings = dict.fromkeys(spellings)
        builder._offer_next()
        return builder

    def _list_continuations(self, step: BuilderStep) -> list[Spelling]:
        return list(self._keep_among(super()._list_continuations(step)))

    def _list_other_routes(self) -> Iterator[Spelling]:
        return self._keep_among(super()._list_other_routes())

    def _keep_among(self, spellings: Iterable[Spelling]) -> Iterator[Spelling]:
        return (spelling for spelling in spellings if self._among is None or spelling[1] in self._among)

    # ---- Moves of many parts

    def _spell(self, spellings: Iterable[Spelling]) -> None:
        rules = rules_of(self.state.game)
        spellings = list(spellings)
        if rules.derive(releases_each):
            released = [(script, move) for script, move in spellings if move.destination is None]
            spellings += [(other, move) for script, move in released for other in _reorder(script, len(self.script))]
        super()._spell(spellings)
        moves = {move for _, move in self._spellings}
        is_long = all(len(script) > len(self.script) + 1 for script, _ in self._spellings)
        if self.script and len(moves) == 1 and is_long and (rules.uses(n.Each) or rules.uses(n.Release)):
            self._offer({REST: list(moves)})

    # ---- What `choose` gives

    def _offer_end(self, moves: list[Move]) -> None:
        """If stopping here leads to a `choose`, its answers are offered at once."""
        groups = {} if self._group_by_kind(moves) else self._group_by_pick(moves)
        if groups and groups.keys().isdisjoint(self.offers):
            self._offer_picks(groups)
            return
        self.picks = ()
        self.asked = {}
        super()._offer_end(moves)
        if len(moves) == 1 and rules_of(self.state.game).uses(n.Choose):
            self._offer_only_site(moves[0])

    def _offer_only_site(self, move: Move) -> None:
        """A click on the site that a move chooses makes that move, even if there is no other to choose."""
        picks = self._find_picks().find_least(engine_move_of(move))
        written = parts.list_sites(self.script)
        sites = [pick for pick in picks if pick.sort == "site" and pick.value not in written]
        if len(sites) == 1 and (step := _to_step(sites[0])) not in self.offers:
            self.asked = {step: sites[0]}
            self._offer_picks({step: [move]})

    def _tell_apart(self, moves: Sequence[Move]) -> None:
        if not self._group_by_kind(moves) and (groups := self._group_by_pick(moves)):
            self._offer_picks(groups)
        else:
            super()._tell_apart(moves)

    def _offer_picks(self, groups: dict[BuilderStep, list[Move]]) -> None:
        self._offer(groups)
        self.offers |= dict.fromkeys(groups)  # a site among them is no victim

    def _find_picks(self) -> PickFinder:
        return PickFinder(rules_of(self.state.game), position_of(self.state), self.picks)

    def _group_by_pick(self, moves: Sequence[Move]) -> dict[BuilderStep, list[Move]]:
        """By the first pick that narrows them down. `END` stands for the moves that need no more picks."""
        while self._is_picking and len(moves) > 1 and has_picks(rules_of(self.state.game)):
            finder = self._find_picks()
            groups: dict[BuilderStep, list[Move]] = defaultdict(list)
            asked: dict[BuilderStep, Pick] = {}
            for move in moves:
                following = {picks[len(self.picks) :][:1] for picks in finder.list_guided(engine_move_of(move))}
                steps = {_to_step(pick): pick for picks in sorted(following) for pick in picks}
                asked |= steps
                for step in [*steps, END] if () in following or not steps else steps:
                    groups[step].append(move)
            if not asked or sum(step.type == "number" for step in asked) > _MOST_NUMBERS:
                break
            if any(len(group) < len(moves) for group in groups.values()):
                self.asked = asked
                return dict(groups)
            self.picks += (asked[min(asked)].text,)
        return {}


def _to_step(pick: Pick) -> BuilderStep:
    return BuilderStep(pick.sort, pick.value)


def _find_givers(state: State, move: Move, kind: Kind) -> list[Player]:
    """The players from whose reserves a move may place a kind. A move that captures may give the same kind back."""
    rules = rules_of(state.game)
    counter = rules.reserves[kind]
    before = position_of(state)
    after = engine_move_of(move).position
    givers = [player for player in rules.seats if after.counter(counter, player) < before.counter(counter, player)]
    return givers or ([before.turn] if move.captured and before.counter(counter, before.turn) else [])


def _reorder(script: Script, at: int) -> Iterator[Script]:
    """The script with a later part brought forward to `at`, past others of its sort with which it shares no site."""
    left = parts.split(script[at:])
    if not left or (sign := read_token(left[0][0])[0]) in parts.LANDINGS:
        return
    passed = set(parts.list_sites(left[0]))
    for place, part in enumerate(left[1:], 1):
        sites = parts.list_sites(part)
        if read_token(part[0])[0] is sign and passed.isdisjoint(sites):
            yield script[:at] + part + sum(left[:place] + left[place + 1 :], ())
        passed.update(sites)
