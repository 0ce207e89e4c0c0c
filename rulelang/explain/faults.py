"""The words for a move that fails a test, or that is not of a form that the rules have.

`move` is always the named move that was running, if any. Where a method gives None, it has nothing
sure to say.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias, assert_never

from rulelang import limits
from rulelang.explain.evidence import Clause
from rulelang.explain.question import Finding, Messages
from rulelang.explain.reasons import Reason, cite_also, is_dated, phrase_of, reword
from rulelang.explain.translation import quote_name
from rulelang.explain.words import agree, name_owned, possessive
from rulelang.interpreter.ways import Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.move import EngineMove, Sign, read_token
from rulelang.model.phrases import _, game_name, game_reason, or_plainer, verbatim, with_english
from rulelang.model.players import NEUTRAL, NOBODY
from rulelang.model.position import Position
from rulelang.model.rules import Forbid
from rulelang.model.sites import NONE, Kind, Site, Sites
from rulelang.notation import move_writer
from rulelang.notation.move_parser import TypedSite
from rulelang.notation.parts import LANDINGS
from rulelang.text import quote

_SiteTest: TypeAlias = n.Step | n.Onto | n.EndsIn | n.Go | n.Place | n.OnOne | n.By | n.Raise


class FaultMessages(Messages):
    # ---- The mover

    def not_own(self, site: Site, way: Way, scope: Scope) -> Reason:
        player = self._rules.players[scope.player]
        found = self._describe_site(site, way)
        if scope.player != way.position.turn or way.position.owner_at(site) not in self._rules.opponents(scope.player):
            lack = agree(player, _("{player} has no piece there to move", player=game_name(player)))
            message = _("{cause}, so {result}", cause=found.text, result=lack)
        else:
            turn = agree(player, _("{player} is to move", player=game_name(player)))
            message = _("{first}, and {last}", first=found.text, last=turn)
        return self._cite(message, found, self._rules.players_span)

    def no_mover(self, node: n.Action, mover: Piece, way: Way) -> Reason:
        fate = "captured"
        if all(kind != mover.kind for _, kind in way.notes.captured) and self._rules.has_stacks:
            fate = "covered"
        elif self._rules.has_stacks and any(map(self._rules.uses, (n.Put, n.Raise, n.Place, n.By))):
            fate = "captured or covered"
        return self._cite(f"the moving piece has been {fate}, and {self._name(node)} needs it", node)

    def lacks(self, node: n.ByKind, kind: Kind) -> Reason:
        able = self._words.list_kinds(other for other, version in enumerate(node.versions) if version)
        message = _("{kind} has no {move}", kind=self._words.name_kind(kind), move=self._name(node))
        if able:
            message = _("{fact}: only {kinds} can do that", fact=message, kinds=able)
        return self._cite(message, self._rules.kinds[kind].span, node)

    # ---- What is on a site

    def site(self, node: _SiteTest, site: Site, way: Way, scope: Scope, move: n.Named | None) -> Reason:
        """A test refuses the site on which a travel would end, or a choice, or a victim."""
        found = self._explain_site(node, site, way, scope)
        if isinstance(node, n.By | n.Raise) and (owner := self._find_region_owner(node.sites, site, way, scope)):
            player = self._rules.players[scope.player]
            name = self._sites[site]
            phrase = _("{site} is in {region}, not in {player}'s", site=name, region=owner, player=game_name(player))
            found = found._replace(text=with_english(f"{name} is in {owner}, not in {possessive(player)}", phrase))
        if ":" in found.text:
            return self._cite(found.text, found, node, move)
        if isinstance(node, n.Step | n.OnOne) and node.verb is n.Verb.FLIP:
            result = _("{move} cannot flip it", move=self._name_sparing_move(site, move))
        elif isinstance(node, n.Step | n.OnOne) and node.verb:
            result = _("{move} cannot capture it", move=self._name_sparing_move(site, move))
        else:
            subject = self._name(move) if isinstance(node, n.Path) else self._name_subject(node, move)
            result = _deny_use(node, subject)
        return self._cite(_("{cause}, so {result}", cause=found.text, result=result), found, node, move)

    def _find_region_owner(self, region: n.Value, site: Site, way: Way, scope: Scope) -> str:
        """As "North's `houses`", if a fixed region has the site for just one other player."""
        if not (isinstance(region, n.Let) and isinstance(region.body, n.PerPlayer)):
            return ""
        views = [self._look(way, scope._replace(player=other)) for other in self._rules.opponents(scope.player)]
        having = [view for view in views if view.is_in(region, site)]
        if len(having) != 1 or not self._question.effects.is_constant(region):
            return ""
        return name_owned(self._rules.players[having[0].scope.player], self._name(region))

    def step(
        self, node: n.Step | n.Onto | n.EndsIn, site: Site, goal: Site, way: Way, scope: Scope, move: n.Named | None
    ) -> Reason:
        """A test refuses a site of a travel."""
        is_taken = isinstance(node, n.Step) and self._look(way, scope).is_in_the_way(node.sites, site)
        if is_taken and site == goal:
            return self.occupied(node, site, way, move)
        if site == goal or (isinstance(node, n.Step) and node.verb):
            return self.site(node, site, way, scope, move)
        content = self._describe_site(site, way)
        if isinstance(node, n.Step) and self._look(way, scope).lacks_a_piece(node.sites, site):
            nothing = _("{move} has no piece to go over there", move=self._name_subject(node, move))
            return self._cite(_("{cause}, so {result}", cause=content.text, result=nothing), content, node, move)
        found = content if is_taken else self._explain_site(node, site, way, scope)
        message = _("{move} is blocked on the way: {cause}", move=self._name(move), cause=found.text)
        return self._cite(message, found, node, move)

    def occupied(self, node: n.Node, site: Site, way: Way, move: n.Named | None = None) -> Reason:
        content = self._describe_content(site, way)
        message = _("{site} is not free: it {content}", site=self._sites[site], content=content.text)
        return self._cite(message, content, node, move)

    def no_victim(self, node: n.Step | n.OnOne, site: Site, way: Way, move: n.Named | None) -> Reason:
        name = self._sites[site]
        if self._rules.has_stacks and way.blocked >> site & 1:
            message = _(
                "this move has captured on {site} already, which blocks the site until the move ends", site=name
            )
            return self._cite(message, node, move)
        is_gone = any(site == victim for victim, _ in way.notes.captured) and not way.position.pieces >> site & 1
        if is_gone and not self._rules.has_stacks:
            message = _(
                "the piece on {site} has been captured already in this move, and none is captured twice", site=name
            )
            return self._cite(message, node, move)
        content = self._describe_site(site, way)
        if node.verb is n.Verb.FLIP:
            nothing = _("{move} has nothing to flip there", move=self._name_sparing_move(site, move))
        else:
            nothing = _("{move} has nothing to capture there", move=self._name_sparing_move(site, move))
        return self._cite(_("{cause}, so {result}", cause=content.text, result=nothing), content, node, move)

    def _explain_site(self, node: _SiteTest, site: Site, way: Way, scope: Scope) -> Finding:
        return self._find_dated(lambda then: self._look(then, scope).explain_site(node.sites, site), way)

    def _name_sparing_move(self, site: Site, move: n.Named | None) -> str:
        """The move, or only one way of it if a legal move does capture or flip that piece."""
        position = self._question.position
        owner = position.owner_at(site)
        for legal in self._question.legal_moves:
            is_alike = legal.origin in (NONE, *self._question.typed.sites[:1])
            is_flipped = owner != NOBODY and legal.position.owner_at(site) not in (owner, NOBODY)
            is_flipped |= self._rules.has_stacks and _has_other_owners(position, legal.position, site)
            runs_move = move is None or legal.used >> move.move & 1
            if is_alike and runs_move and (legal.captured >> site & 1 or is_flipped):
                return _("one way of {move}", move=self._name(move))
        return self._name(move)

    # ---- Conditions and numbers

    def refused(self, node: n.Action, way: Way, scope: Scope, move: n.Named | None) -> Reason:
        """Why an action that the text does not guide has no way."""
        evidence = self._look(way, scope)
        subject = self._name_subject(node, move)
        # This is true of any action. The cases say more.
        message = _("{move} cannot be finished, as {action} is not possible", move=subject, action=self._name(node))
        match node:
            case n.Require():
                needed = evidence.find_deciding(node.condition)
                found = self._find_dated(lambda then: self._look(then, scope).explain_quoted(needed), way)
                message = _(
                    "{move} needs {condition}, but {fact}", move=subject, condition=self._name(needed), fact=found.text
                )
                return self._cite(message, needed, found, node, move)
            case n.SetCounter():
                counter = quote(self._rules.counters[node.counter].name)
                would_be = f"{counter} would be {evidence.value(node.number)}"
                return self._cite(f"{would_be}, and a counter runs from 0 to {limits.NUMBER}", node, move)
            case n.Keep() if way.notes.loose:
                message = f"{subject} cannot be finished, as a reserve holds at most {limits.RESERVE} of a kind"
            case n.Keep():
                message = f"{subject} cannot be finished, as there is no captured piece for {self._name(node)} to keep"
            case n.Every() if way.living_mover:
                site = self._sites[way.living_mover.route[-1]]
                if node.verb is n.Verb.FLIP:
                    message = _("from {site}, {action} has nothing to flip", site=site, action=self._name(node))
                else:
                    message = _("from {site}, {action} has nothing to capture", site=site, action=self._name(node))
            case n.By() | n.OnOne() | n.OnEvery() | n.Place() | n.Go() | n.Raise() if not evidence.value(node.sites):
                some = n.Some(node.sites, span=node.sites.span)
                found = self._find_dated(lambda then: self._look(then, scope).explain_condition(some), way)
                message = _("{move} cannot be finished, as {cause}", move=subject, cause=found.text)
                return self._cite(message, node, found, move)
        found = self._add_obstacle(message, node, way, scope)
        return self._cite(found.text, node, found, move)

    def count(self, node: n.Repeat | n.RepeatPath, too_few: bool, way: Way, scope: Scope) -> Reason:
        """A repetition has a computed count, which is not the one that the move needs."""
        bound = node.least if too_few else node.most
        assert bound
        found = self._find_dated(lambda then: Clause(self._look(then, scope).describe_number(bound)), way)
        if too_few:
            message = _("{move} cannot stop so soon, as {cause}", move=self._name(node), cause=found.text)
        else:
            message = _("{move} cannot go so far, as {cause}", move=self._name(node), cause=found.text)
        return self._cite(message, node, found, *self._list_definitions(bound, scope))

    def too_many_rounds(self, node: n.Repeat, most: float) -> Reason:
        """The text has more parts than a repetition with a fixed count makes."""
        return self._cite(f"{self._name(node)} allows no more than {most} {'round' if most == 1 else 'rounds'}", node)

    def after_set(self, tell: Callable[[], Reason | None], setter: n.SetMark | n.SetCounter) -> Reason | None:
        """A reason with the `set` that lies behind it, if the board shows something else."""
        reason = tell()
        if not (reason and is_dated(reason) and setter.span):
            return reason
        if isinstance(setter, n.SetMark):
            changed = self._rules.marks[setter.mark].name
        elif setter.counter in self._rules.reserves.values():
            return reason
        else:
            changed = self._rules.counters[setter.counter].name
        message = _(
            "{fact}; {action} has changed {name}",
            fact=phrase_of(reason),
            action=self._name(setter),
            name=quote_name(changed),
        )
        return cite_also(reword(reason, message), [setter.span])

    def forbidden(self, forbid: Forbid, way: Way, scope: Scope) -> Reason:
        text, nodes = self._look(way, scope).explain_condition(forbid.condition)
        verdict = _('the move is forbidden ("{reason}")', reason=game_reason(forbid.reason))
        message = or_plainer(_("{verdict}: after it, {fact}", verdict=verdict, fact=text), verdict)
        return self._cite(message, forbid.span, *reversed(nodes))

    # ---- The text and the whole move. `ran` has the named moves that made it, as they finished.

    def other_form(self) -> Reason | None:
        """No way is of the sort that was typed. That is said only if no legal move is, either."""
        typed = self._question.typed
        moves = self._question.legal_moves
        openings = [read_token(legal.script[0]) for legal in moves]
        first = typed.hops[0] if typed.hops else None
        if first is None and not typed.name:  # it has only picks
            return None
        if first is None:
            message = _("{move} is not a move by itself here", move=quote_name(typed.name))
            if typed.name == "pass":
                message = _("no rule lets a player pass here")
            is_true = all(move_writer.write_script(self._rules, legal.script) != typed.name for legal in moves)
        elif first.sign == "x":
            message = _("no rule lets a move start by removing a piece here")
            is_true = all(sign is not Sign.TAKE for sign, _, _ in openings)
        elif first.kind != NONE and all((sign, kind) != (Sign.PLACE, first.kind) for sign, _, kind in openings):
            message = _("no rule lets a move start by placing {kind} here", kind=self._words.name_kind(first.kind))
            is_true = True
        elif len(typed.hops) > 1:
            message = _("no rule moves a piece from one site to another here")
            is_true = not any(map(_moves_a_piece, moves))
        else:
            message = _("no rule makes a move of a single site here")
            is_true = all(len(legal.script) > 1 or read_token(legal.script[0])[0] is Sign.NAME for legal in moves)
        return self._cite(message) if is_true else None

    def goes_on(self, node: n.Action, mover: Piece, move: n.Named | None) -> Reason:
        question = self._question
        message = _("the move does not say where the piece goes from {site}", site=self._sites[mover.route[-1]])
        legal = [index for index in question.legal_indices if question.moves.origin(index) == mover.route[0]]
        if question.position.roll and len(legal) == 1:  # the throw has decided, as at the foot of a ladder
            message = _("{fact}; there is {moves}", fact=message, moves=verbatim(question.moves.text(legal[0])))
        return self._cite(message, node, move)

    def ends_sooner(self, mover: Piece, goal: Site, ran: Sequence[n.Named]) -> Reason:
        move = self._find_outermost(ran)
        message = _(
            "{move} ends on {end}, and nothing lets it go on to {goal}",
            move=self._name(move),
            end=self._sites[mover.route[-1]],
            goal=self._sites[goal],
        )
        return self._cite(message, move)

    def no_choice(self, hop: TypedSite, ran: Sequence[n.Named]) -> Reason:
        move = self._find_outermost(ran)
        fields = {"move": self._name(move), "site": self._sites[hop.site]}
        if hop.kind != NONE:
            kind = self._words.name_kind(hop.kind)
            message = _("after {move}, no rule lets the player place {kind} on {site} here", kind=kind, **fields)
        elif hop.sign == "x":
            message = _("after {move}, no rule lets the player remove {site} here", **fields)
        else:
            message = _("after {move}, no rule lets the player choose {site} here", **fields)
        return self._cite(message, move)

    def other_choice(self, node: n.Place | n.OnOne | n.Raise, hop: TypedSite, move: n.Named | None) -> Reason:
        site = self._sites[hop.site]
        if isinstance(node, n.Place):
            text = f"{self._rules.kinds[node.kind].name}@{site}" if len(self._rules.placed_kinds) > 1 else site
        else:
            text = site if isinstance(node, n.Raise) or node.verb is n.Verb.FLIP else f"x{site}"
        message = _("the choice for {action} would be written {text}", action=self._name(node), text=verbatim(text))
        return self._cite(message, node, move)

    def stops_short(self, node: n.By, goal: Site) -> Reason:
        message = _("{action} ends before the piece gets to {site}", action=self._name(node), site=self._sites[goal])
        return self._cite(message, node)

    def choice_missing(self, node: n.Action, move: n.Named | None) -> Reason:
        return self._cite(_("the move needs a further choice, for {action}", action=self._name(node)), node, move)

    def other_kind(self, way: Way, untyped: n.Action | None, ran: Sequence[n.Named]) -> Reason:
        """`untyped` is the first choice on which the text is silent."""
        words = self._words
        kinds = self._question.typed.kinds
        mover = way.living_mover
        wanted = words.list_kinds(sorted(kinds), "or")
        if mover is None:
            return self._cite(f"the move leaves no piece in play to become {wanted}", self._find_outermost(ran))
        if isinstance(untyped, n.Become) and mover.kind in untyped.kinds and kinds.isdisjoint(untyped.kinds):
            possible = [kind for kind in untyped.kinds if self._rules.kinds[kind].neutral == (mover.owner == NEUTRAL)]
            return self._cite(f"the piece may become {words.list_kinds(possible, 'or')}, but not {wanted}", untyped)
        message = f"the piece would be {words.name_kind(mover.kind)}, and no rule makes it {wanted} here"
        return self._cite(message, self._find_outermost(ran))

    def spares(self, way: Way, victims: Sites, ran: Sequence[n.Named]) -> Reason:
        every = "all of " if victims.bit_count() > 1 else ""
        written = self._words.write_move(way)
        if self._rules.uses(n.By) and written.count("/") < sum(hop.new_part for hop in self._question.typed.hops):
            written = "the move"  # the search follows one piece of a `by`, and so its way lacks that part
        message = f"{written} does not capture {every}{self._words.list_sites(victims)}"
        return self._cite(message, self._find_outermost(ran))

    def captures_nothing(self, way: Way, ran: Sequence[n.Named]) -> Reason:
        written = self._words.write_move(way)
        route = written if way.notes.released else written.partition("/")[0]
        return self._cite(_("the move captures nothing, so it is written {move}", move=verbatim(route)), *ran[:1])


def _has_other_owners(before: Position, after: Position, site: Site) -> bool:
    return any(old != new for (old, _), (new, _) in zip(before.stack_at(site), after.stack_at(site), strict=False))


def _moves_a_piece(move: EngineMove) -> bool:
    if move.destination == NONE:  # it may have released its movers
        return any(read_token(value)[0] in LANDINGS for value in move.script)
    return move.origin not in (NONE, move.destination)


def _deny_use(node: _SiteTest, move: str) -> str:
    """What a test keeps a move from doing with a site."""
    match node:
        case n.Step() | n.Onto() | n.Go():
            return _("{move} cannot go there", move=move)
        case n.EndsIn():
            return _("{move} cannot end there", move=move)
        case n.Place():
            return _("{move} cannot put a piece there", move=move)
        case n.By() | n.OnOne() | n.Raise():
            return _("{move} cannot use it", move=move)
    assert_never(node)
