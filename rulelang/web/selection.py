"""What a person has selected on the board, and what each touch of a site means."""

from __future__ import annotations

from itertools import islice

from rulelang.errors import LimitError, UsageError
from rulelang.game.inner import moves_of, position_of, rules_of, struck_moves
from rulelang.game.move_builder import END, BuilderStep
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.model import nodes as n
from rulelang.model.move import Sign, read_token, token
from rulelang.model.phrases import _
from rulelang.model.players import Player
from rulelang.model.sites import NONE, Kind, Site
from rulelang.notation import move_writer
from rulelang.notation.entering import sows
from rulelang.notation.parts import LANDINGS, list_sites
from rulelang.web.pointer_builder import REST, PointerBuilder

_JOINTS = {Sign.JUMP: "x", Sign.TAKE: "/x", Sign.PLACE: "/", Sign.START: "/"}
_MOST_STOPS = 16  # that are tried for a piece that is sent several parts ahead


class Selection:
    """A move that is being entered by clicks and drags.

    Any piece that is touched is *held*, even one that cannot move, so that the attempt can be
    explained. While pieces can only be placed or sown, none is held, and each click stands alone.
    A piece that is picked up from a reserve is *in hand*.
    """

    def __init__(self, state: State) -> None:
        self.rules = rules_of(state.game)
        try:
            self._start = PointerBuilder(state) if state.is_chance else _skip_only_name(PointerBuilder.begin(state))
        except LimitError:  # nothing is lit, but a move can still be typed
            self._start = PointerBuilder(state)
        self.release()
        has_other_clicks = bool(self.rules.placed_kinds or self._start.steps)
        self.only_sows = sows(self.rules) and _has_one_move_a_site(state)
        self.can_lift = not self.only_sows and (not has_other_clicks or Sign.START in self._start.offers.values())

    def release(self) -> None:
        self.builder = self._start
        self.held: Site = NONE  # the site that was touched last
        self.ahead: tuple[Site, ...] = ()  # clicked landings to which several chains lead
        self.in_hand: tuple[Player, Kind] | None = None
        self._empty_handed = self._start  # the move as it was before that piece was picked up
        self._before_pick: tuple[PointerBuilder, Site] | None = None  # if a further piece has only been picked up

    def take(self, step: BuilderStep) -> None:
        is_further_piece = self.has_acted and self.builder.offers.get(step) is Sign.START
        before = self.builder, self.held
        self.builder = self.builder.after(step)
        self._before_pick = before if is_further_piece else None
        self.ahead = ()
        self.in_hand = None
        if step.type == "site":
            self.held = step.value

    @property
    def drops(self) -> list[tuple[Player, Kind]]:
        """The pieces of the reserves with which the move can go on, or a new one can begin."""
        if self._is_placing and (kinds := [step.value for step in self.builder.offers if step.type == "kind"]):
            turn = position_of(self.builder.state).turn
            return [(turn, kind) for kind in kinds if kind in self.rules.reserves]
        return list(self._before_drop.list_drops())

    @property
    def _is_placing(self) -> bool:
        return any(read_token(value)[0] is Sign.PLACE for value in self.builder.script[-1:])

    @property
    def _before_drop(self) -> PointerBuilder:
        if self.in_hand:
            return self._empty_handed
        return self.builder if self.has_acted or self.builder.list_drops() else self._start

    def touch_reserve(self, player: Player, kind: Kind) -> None:
        """Pick up a piece of a reserve, or put it back. After a site, say with it which kind goes there."""
        builder = self._before_drop
        if self._is_placing and (step := BuilderStep("kind", kind)) in self.builder.offers:
            self.take(step)
        elif self.in_hand == (player, kind):
            self.builder = builder
            self.in_hand = None
        else:
            if builder is self._start:
                self.release()
            self._empty_handed = builder
            self.builder = builder.holding(player, kind)
            self.in_hand = player, kind

    def touch(self, site: Site, *, dropped: bool = False) -> str | None:
        """Click on a site, or drop the held piece there.

        If no legal move goes on so, give the text of the attempt. A move that is half made stays
        as it is, and the text is then empty if the click is no attempt at a next step.
        """
        builder = self.builder
        step = BuilderStep("site", site)
        position = position_of(builder.state)
        name = self.rules.board.names[site]
        is_other_piece = not self.has_acted and self._start.offers.get(step) is Sign.START
        if self.in_hand:
            return self._place_on(site, self.in_hand[1], may_pick=is_other_piece and not dropped)
        if self.ahead and site != self.held and self._follow_chain_to((*self.ahead, site)):
            return None
        if step in builder.offers and (builder.steps or (self.held in (NONE, site) and not dropped)):
            self.take(step)
        elif site == self.held and END in builder.offers:
            self.take(END)
        elif self._take_short_cut(site, dropped=dropped, is_other_piece=is_other_piece):
            pass
        elif not is_other_piece and (struck := self._find_struck(site)):
            if not self.has_acted:
                self.release()
            return struck
        elif self.has_acted or self._start.steps:
            return self._spell_attempt(site)
        elif self.held == NONE:
            if self.can_lift and position.pieces >> site & 1:
                self.held = site
            elif self.rules.placed_kinds or self.only_sows:
                return name
        elif site == self.held:
            self.release()
        elif not dropped and (position.owner_at(site) == position.turn or is_other_piece):
            self._pick_instead(step)
        else:
            attempt = f"{self.rules.board.names[self.held]}-{name}"
            self.release()
            return attempt
        return None

    def _take_short_cut(self, site: Site, *, dropped: bool, is_other_piece: bool) -> bool:
        """Make sense of a touch that is not the very next step, if that can be done."""
        if self.builder.steps and site != self.held and not is_other_piece and self._follow_chain_to((site,)):
            return True
        if not dropped and self._change_further_piece(BuilderStep("site", site)):
            return True
        return (dropped or not is_other_piece) and self._send_ahead_to(site)

    def _change_further_piece(self, step: BuilderStep) -> bool:
        """Put down a piece that has been picked up for a later part of the move, or pick up another instead."""
        if not self._before_pick:
            return False
        is_held = step.value == self.held
        if not (is_held or self._before_pick[0].offers.get(step) is Sign.START):
            return False
        self.builder, self.held = self._before_pick
        self._before_pick = None
        if not (is_held or self.builder.after(step).move):  # a click that would finish the move must be made again
            self.take(step)
        return True

    def _send_ahead_to(self, site: Site) -> bool:
        """Let the held piece make as many parts as take it to a site, as when it moves by both dice."""
        if not (self.rules.dice and self.rules.uses(n.Release)) or self.held in (NONE, site):
            return False
        stops = [(self.builder, self.held)]
        arrivals = []
        for builder, at in islice(stops, _MOST_STOPS):  # the list grows meanwhile
            if builder.offers.get(pick := BuilderStep("site", at)) is Sign.START:
                builder = builder.after(pick)
            landings = [step for step, sign in builder.offers.items() if sign in LANDINGS]
            if (last := BuilderStep("site", site)) in landings:
                arrivals.append(builder.after(last))
            else:
                stops += [(builder.after(step), step.value) for step in landings]
        if len({frozenset(move for _, move in builder.list_spellings()) for builder in arrivals}) > 1:
            name = self.rules.board.names[site]
            raise UsageError(
                _("The ways to {site} differ in what they do. Choose where the piece lands first.", site=name)
            )
        if arrivals:
            self.builder = arrivals[0]
            self.held = site
            self._before_pick = None
        return bool(arrivals)

    def _find_struck(self, site: Site) -> str | None:
        """A move that would go on with this site, if the history did not forbid it."""
        state = self.builder.state
        moves = moves_of(state)
        entered = list_sites(self.builder.script) or (() if self.held == NONE else (self.held,))
        for index in struck_moves(state):
            script = moves.engine_move(index).script
            only_lifts = not entered and len(script) > 1 and read_token(script[0])[0] is Sign.START
            if list_sites(script)[: len(entered) + 1] == (*entered, site) and not only_lifts:
                return moves.text(index)
        return None

    def _place_on(self, site: Site, kind: Kind, *, may_pick: bool) -> str | None:
        step = BuilderStep("site", site)
        if step in self.builder.offers:
            self.take(step)
        elif may_pick:
            self._pick_instead(step)
        else:
            entered = (value for value in self.builder.script if read_token(value)[0] is not Sign.NAME)
            return move_writer.write_script(self.rules, (*entered, token(Sign.PLACE, site, kind)))
        return None

    def _spell_attempt(self, site: Site) -> str:
        signs = [sign for sign in self.builder.offers.values() if sign]
        entered = move_writer.write_script(self.rules, self.builder.script)
        if not signs and any(step.type == "site" for step in self.builder.asked):
            return "/".join([entered, *self.builder.picks, self.rules.board.names[site]])
        if site == self.held:
            return entered if Sign.JUMP in signs else ""
        joint = next((_JOINTS[sign] for sign in signs if sign in _JOINTS), "-" if Sign.SLIDE in signs else "")
        return joint and entered + joint + self.rules.board.names[site]

    def _follow_chain_to(self, wanted: tuple[Site, ...]) -> bool:
        """Follow the chain that lands on all these sites. If several do, wait for another site."""
        chains = self._find_chains(wanted)
        if not chains:
            return False
        ending = {landings: moves for landings, moves in chains.items() if landings[-1] in wanted}
        routes: dict[tuple[Site, ...], set[Move]] = {}
        for landings, moves in (ending or chains).items():
            length = len(landings) if ending else 1 + max(map(landings.index, wanted))
            routes.setdefault(landings[:length], set()).update(moves)
        if len(set(map(frozenset, routes.values()))) > 1:
            self._wait_for(wanted)
            return True
        for site in min(routes, key=len):
            self.take(BuilderStep("site", site))
        further = {sign for step, sign in self.builder.offers.items() if step not in (END, REST)}
        if ending and END in self.builder.offers and further <= set(LANDINGS):
            self.take(END)
        return True

    def _wait_for(self, wanted: tuple[Site, ...]) -> None:
        if (step := BuilderStep("site", wanted[-1])) in self.builder.offers:
            self.take(step)
            wanted = wanted[:-1]
        self.ahead = tuple(dict.fromkeys(wanted))

    def _find_chains(self, wanted: tuple[Site, ...]) -> dict[tuple[Site, ...], set[Move]]:
        return {landings: moves for landings, moves in self.builder.chains.items() if set(wanted) <= set(landings)}

    def _pick_instead(self, step: BuilderStep) -> None:
        """Hold another piece. If its click would finish a move, that takes a second click."""
        self.release()
        self.held = step.value
        if self._start.offers.get(step) is Sign.START and not (builder := self._start.after(step)).move:
            self.builder = builder

    @property
    def offers(self) -> dict[BuilderStep, Sign | None]:
        """What may come next. While any piece is held, no placing or removing begins elsewhere."""
        if self.ahead:
            nearest = {BuilderStep("site", landings[0]) for landings in self._find_chains(self.ahead)}
            return {step: sign for step, sign in self.builder.offers.items() if step in nearest}
        if self.builder.steps or self.held == NONE:
            return self.builder.offers
        return {
            step: sign
            for step, sign in self.builder.offers.items()
            if step.type != "site" or sign is Sign.START or step.value == self.held
        }

    @property
    def has_acted(self) -> bool:
        """Has it done more than pick up a piece?"""
        if self.builder.steps == self._start.steps:
            return False
        if self.ahead or len(self.builder.steps) > 1:
            return True
        return any(read_token(value)[0] is not Sign.START for value in self.builder.script)


def _has_one_move_a_site(state: State) -> bool:
    origins = [move.origin for move in state.legal_moves() if move.origin]
    return len(set(origins)) == len(origins) and bool(origins)


def _skip_only_name(builder: PointerBuilder) -> PointerBuilder:
    """If every move has the one name and goes on with a `choose`, that is where the person starts."""
    steps = list(builder.offers)
    if len(steps) == 1 and steps[0].type == "name" and (named := builder.after(steps[0])).asked:
        return named
    return builder
