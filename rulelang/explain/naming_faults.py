"""The words for a move that `choose`, `while`, `release` or a reserve does not allow."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from rulelang.explain.clauses import add_cause
from rulelang.explain.evidence import Clause
from rulelang.explain.question import Messages
from rulelang.explain.reasons import Reason
from rulelang.explain.words import agree, list_moves
from rulelang.interpreter.ways import Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.move import Script, read_token
from rulelang.model.phrases import _, game_name, verbatim
from rulelang.model.sites import NONE, Site
from rulelang.notation import move_finder, move_parser, parts


class NamingMessages(Messages):
    def not_offered(
        self, node: n.Choose | n.ChooseNumber, member: int | None, way: Way, scope: Scope, move: n.Named | None
    ) -> Reason:
        """`member` is the site, the heading or the number that was typed. None stands for any."""
        name = self._name(node)
        if isinstance(node, n.Choose) and node.sort == "sites":
            some = n.Some(node.choices, span=node.choices.span)

            def find(then: Way) -> Clause:
                evidence = self._look(then, scope)
                return evidence.explain_condition(some) if member is None else evidence.explain_site(some.sites, member)

            found = self._find_dated(find, way)
            if member is None:
                offers = _("{choice} offers nothing", choice=name)
            else:
                offers = _("{choice} does not offer {site}", choice=name, site=self._sites[member])
            return self._cite(add_cause(offers, found.text), node, found, move)

        def find_offer(then: Way) -> Clause:
            return Clause(_("{choice} offers {values}", choice=name, values=self._write_offer(node, then, scope)))

        offer = self._find_dated(find_offer, way)
        if member is None:
            return self._cite(offer.text, offer, node, move)
        typed = member if isinstance(node, n.ChooseNumber) else self._words.name_heading(member)
        return self._cite(_("{cause}, so {value} cannot be chosen", cause=offer.text, value=typed), offer, node, move)

    def _write_offer(self, node: n.Choose | n.ChooseNumber, way: Way, scope: Scope) -> str:
        value = self._look(way, scope).value
        if isinstance(node, n.Choose):
            return self._words.write_value("directions", value(node.choices))
        least = value(node.least)
        most = value(node.most)
        if least >= most:
            return (
                _.pgettext("number", "only {number}", number=least) if least == most else _.pgettext("value", "nothing")
            )
        return _.pgettext("number", "{least} to {most}", least=least, most=most)

    def no_pick(self, left: Sequence[str], ran: Sequence[n.Named]) -> Reason | None:
        """The way has no `choose` for the last picks of the text. That is said only if no move takes the first."""
        question = self._question
        texts = question.typed.text.split("/")
        start = move_parser.parse(self._rules, "/".join(texts[: len(texts) - len(left) + 1]))
        if move_finder.find_candidates(question.moves, start):
            return None
        move = self._find_outermost(ran)
        fields = {"move": self._name(move), "site": verbatim(left[0])}
        return self._cite(_("after {move}, no rule lets the player choose {site} here", **fields), move)

    def endless(self, node: n.While, move: n.Named | None) -> Reason:
        return self._cite(f"a way of {self._name(move)} is dropped: {self._words.describe_endless(node)}", node, move)

    def other_length(self, node: n.While, way: Way, scope: Scope) -> Reason:
        """The loop has a round more than the text shows, or a round fewer."""
        found = self._find_dated(lambda then: self._look(then, scope).explain_condition(node.condition), way)
        if self._look(way, scope).value(node.condition):
            goes = _("{action} must go on", action=self._name(node))
        else:
            goes = _("{action} goes no further", action=self._name(node))
        return self._cite(add_cause(goes, found.text), node, found)

    def no_reserve(self, node: n.Place, way: Way, scope: Scope, is_kind_typed: bool, move: n.Named | None) -> Reason:
        rules = self._rules

        def find(then: Way) -> Clause:
            held = {kind for kind, counter in rules.reserves.items() if then.position.counter(counter, scope.player)}
            if node.kind in held:
                return Clause("")
            player = game_name(rules.players[scope.player])
            if not (held or is_kind_typed or len(rules.reserves) == 1):
                return Clause(agree(player, _("{player} has no piece in reserve", player=player)))
            kind = game_name(rules.kinds[node.kind].name)
            return Clause(agree(player, _("{player} has no {kind} in reserve", player=player, kind=kind)))

        found = self._find_dated(find, way)
        return self._cite(found.text, found, node, move)

    # ---- Moves of several parts

    def released_sooner(self, node: n.Release, mover: Piece, goal: Site, move: n.Named | None) -> Reason:
        fields = {"action": self._name(node), "site": self._sites[mover.route[-1]], "goal": self._sites[goal]}
        message = _("{action} lets go of the piece on {site}, before it gets to {goal}", **fields)
        return self._cite(message, node, move)

    def no_part(self, way: Way, site: Site, move: n.Named | None) -> Reason | None:
        """The next part of the text is about `site`. This is said only if no legal move goes on like that."""
        written = way.write()
        length = len(written)
        for legal in self._question.legal_moves:
            following = read_token(legal.script[length])[1] if len(legal.script) > length else NONE
            if legal.script[:length] == written and following == site:
                return None
        message = _("no rule lets the move go on with {site} here", site=self._sites[site])
        return self._cite(self._say_when(message, way), move)

    def _say_when(self, message: str, way: Way) -> str:
        return _("after {move}, {fact}", move=self._words.write_move(way), fact=message) if way.write() else message

    def in_parts(self) -> Reason | None:
        """The legal moves that take the typed piece along the typed route, but let go of it on the way."""
        question = self._question
        typed = question.typed
        if not self._rules.uses(n.Release) or len(typed.hops) < 2 or any(hop.new_part for hop in typed.hops):
            return None
        indexed = zip(question.legal_indices, question.legal_moves, strict=True)
        found = [index for index, move in indexed if move.destination == NONE and _joins_up(move.script, typed.sites)]
        if not found:
            return None
        ends = {"start": self._sites[typed.sites[0]], "goal": self._sites[typed.sites[-1]]}
        texts = list_moves(question.moves, found, "or", 5)
        message = _("a move of several parts leads from {start} to {goal}: write {moves}", moves=texts, **ends)
        releases = [node for node in self._rules.nodes if isinstance(node, n.Release)]
        return self._cite(message, *releases[: len(releases) == 1])

    def part_missing(self, node: n.Action, way: Way, move: n.Named | None) -> Reason:
        message = _("the move needs a further part, for {action}", action=self._name(node))
        return self._cite(self._say_when(message, way), node, move)


def _joins_up(script: Script, sites: tuple[Site, ...]) -> bool:
    """Has a script several routes, each from where the last ended, which lead by these sites from first to last?"""
    routes = [parts.list_sites(part) for part in parts.split(script) if len(part) > 1]
    if len(routes) < 2 or any(one[-1] != following[0] for one, following in pairwise(routes)):
        return False
    landings = iter([site for route in routes for site in route[1:]])
    return (routes[0][0], routes[-1][-1]) == (sites[0], sites[-1]) and all(site in landings for site in sites[1:])
