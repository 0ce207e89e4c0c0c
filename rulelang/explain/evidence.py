"""Finds the part of an expression that decides its value, and says what that part found.

A node for which there is no case here is only named, with its value. That is true of any node.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from rulelang.explain.clauses import add_cause, add_detail, add_which, relate, say_in, say_is
from rulelang.explain.trials import watch_trial
from rulelang.explain.variables import write_arguments
from rulelang.explain.words import GameWords, agree, is_call, join_few, name_owned
from rulelang.interpreter.run import Run
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.phrases import _, add_bracket, game_name, join, join_list, verbatim, with_english
from rulelang.model.players import Player
from rulelang.model.rewritten import is_parameter, is_predefined_call
from rulelang.model.sites import NONE, Site, members, set_of

_PIECES = (n.Own, n.Enemy, n.OwnedBy, n.OfKind)
_OCCUPANCY = (n.Empty, *_PIECES)


class Clause(NamedTuple):
    """A part of a sentence, which says what the rules found."""

    text: str
    nodes: tuple[n.Node, ...] = ()  # the deciding node, and then those around it


class _Cause(NamedTuple):
    """Why a site is in a set or not."""

    claim: str = ""  # it has the site as its subject
    detail: str = ""  # what lies behind the claim
    nodes: tuple[n.Node, ...] = ()
    passed: int = 0  # how many tests the site had passed before


@dataclass(frozen=True)
class Evidence:
    """What the rules find at one point of a move, from one point of view."""

    run: Run
    words: GameWords
    way: Way
    scope: Scope
    reader: Player | None  # in any other view than this, a name has a player's name before it

    def value(self, node: n.Value) -> int:
        return self.run.value(node, self.way, self.scope)

    def is_in(self, node: n.Value, site: Site) -> bool:
        return bool(self.run.value(node, self.way, self.scope, 1 << site) >> site & 1)

    def name(self, node: n.Node) -> str:
        """A node's name, with the view and the arguments that it has here."""
        name = add_bracket(self.words.name(node), write_arguments(self.run, self.words, node, self.way, self.scope))
        if self.scope.player == self.reader or not any(map(self._has_view, n.descendants(node))):
            return name
        return name_owned(self.run.rules.players[self.scope.player], name)

    def _has_view(self, node: n.Node) -> bool:
        """Is a node by itself some player's? Every action is."""
        if isinstance(node, n.Counter):
            return not self.run.rules.counters[node.counter].shared
        if isinstance(node, n.Height):
            return node.owner in ("own", "enemy")
        return n.Reads.VIEW in node.effects or isinstance(node, n.Action)

    def list_definitions(self, node: n.Value) -> list[tuple[Evidence, n.Value]]:
        """A node and all that it stands for, the innermost first, each with its point of view."""
        view, inner = self._unwrap(node)
        return [(self, node)] if inner is node else [*view.list_definitions(inner), (self, node)]

    def _unwrap(self, node: n.Value) -> tuple[Evidence, n.Value]:
        """What a node stands for, if it only names another or takes one other player's view."""
        match node:
            case n.Let(body=body) if not is_predefined_call(node):
                return self, body
            case n.SaveIt(slot=slot, site=site, body=body):
                return replace(self, scope=self.scope.bind(slot, self.value(site))), body
            case n.PerPlayer(values=values):
                return self, values[self.scope.player]
            case n.Their(value=value) if len(views := self.list_their_views()) == 1:
                return views[0], value
        return self, node

    def list_their_views(self) -> list[Evidence]:
        """Those of the other players who are in."""
        opponents = self.run.rules.opponents(self.scope.player, self.way.position.out)
        return [replace(self, scope=self.scope._replace(player=opponent)) for opponent in opponents]

    # ---- Conditions

    def explain_condition(self, node: n.Value) -> Clause:
        """Why a condition holds, or why it does not."""
        view, inner = self._unwrap(node)
        text, nodes = self._explain_operator(node) if inner is node else view.explain_condition(inner)
        return Clause(text, (*nodes, node))

    def _explain_operator(self, node: n.Value) -> Clause:
        holds = bool(self.value(node))
        player = game_name(self.run.rules.players[self.scope.player])
        match node:
            case n.Not():
                return self.explain_condition(node.condition)
            case n.And() | n.Or() if holds == isinstance(node, n.And):
                clauses = [self.explain_condition(part) for part in node.parts]
                texts = dict.fromkeys(clause.text for clause in clauses)
                return Clause(join_few(texts, most=4), clauses[0].nodes)
            case n.And() | n.Or():
                return self.explain_condition(self.find_deciding(node))
            case n.Their():
                views = [view for view in self.list_their_views() if bool(view.value(node.value)) == holds]
                clauses = [view.explain_condition(node.value) for view in (views[:1] if holds else views)]
                return Clause(join_few(dict.fromkeys(clause.text for clause in clauses)), clauses[0].nodes)
            case n.If():
                test = self.explain_condition(node.condition)
                branch = self.explain_condition(self._find_branch(node))
                return Clause(join_list([test.text, branch.text]), branch.nodes)
            case n.Compare():
                text = self._describe_comparison(node.left, node.operator, node.right, holds)
                return Clause(text if holds else self._add_shortfall(text, node))
            case n.Some():
                return self._explain_member(node.sites) if holds else self._explain_empty(node.sites)
            case n.Stuck() if self.scope.player != self.way.position.turn:
                return Clause(agree(player, _("{player} is not to move", player=player)))
            case n.Stuck():
                has = _("{player} has no move", player=player) if holds else _("{player} has a move", player=player)
                return Clause(agree(player, has))
        return self.state_truth(node)

    def state_truth(self, node: n.Value) -> Clause:
        if self.value(node):
            return Clause(_("{condition} holds", condition=self.name(node)))
        return Clause(_("{condition} does not hold", condition=self.name(node)))

    def _find_branch(self, node: n.If) -> n.Value:
        return node.then if self.value(node.condition) else node.otherwise

    def _add_shortfall(self, text: str, node: n.Compare) -> str:
        """Where a count needs every site of a set to pass a test, add why the first that fails does."""
        counted = node.left.sites if isinstance(node.left, n.Count) else None
        if not (isinstance(counted, n.Where | n.Can) and node.operator in ("=", ">=")):
            return text
        tried = self.value(counted.sites)
        if tried.bit_count() != self.value(node.right):
            return text
        return add_cause(text, self.explain_site(counted, next(members(tried & ~self.value(counted)))).text)

    def explain_quoted(self, node: n.Value) -> Clause:
        """The same, for a sentence that quotes the condition: what that shows is not said again."""
        if isinstance(node, n.Compare) and _is_numeral(node.right):
            return Clause(self._add_shortfall(self.describe_number(node.left), node), (node,))
        return self.explain_condition(node)

    def find_deciding(self, node: n.Value) -> n.Value:
        """The first operand that settles an `and` or an `or`, or else the node itself."""
        if not isinstance(node, n.And | n.Or):
            return node
        settles = isinstance(node, n.Or)
        return next((part for part in node.parts if bool(self.value(part)) == settles), node)

    def describe_number(self, node: n.Value) -> str:
        return _("{name} is {value}", name=self.name(node), value=self.value(node))

    def _describe_comparison(self, left: n.Value, operator: str, right: n.Value, holds: bool) -> str:
        if _is_numeral(left) and not _is_numeral(right):
            return self._describe_comparison(right, n.MIRRORED[operator], left, holds)
        found = self.value(left)
        bound = self.value(right)
        relation = partial(relate, operator, holds)
        if isinstance(left, n.Attribute) and isinstance(right, n.Attribute) and left.name == right.name:
            return join(" ", game_name(left.name), verbatim(str(found)), relation(bound))
        stated = self.describe_number(left)
        if not _is_numeral(right):
            is_outdone = (operator if holds else n.NEGATED[operator]) in ("<", "<=")
            other = self._name_greatest(right) if is_outdone else self.name(right)
            return add_which(stated, relation(add_bracket(other, verbatim(str(bound)))))
        return stated if found == bound else add_which(stated, relation(bound))

    def _name_greatest(self, number: n.Value) -> str:
        """`their` of several opponents is called by the one whose number it is."""
        view, part = self.list_definitions(number)[0]
        if not isinstance(part, n.Their):
            return self.name(number)
        return max(view.list_their_views(), key=lambda other: other.value(part.value)).name(part.value)

    # ---- Sets

    def _explain_member(self, node: n.Value) -> Clause:
        """Why a set of sites is not empty."""
        site = next(members(self.value(node)))
        cause = self.find_cause(node, site)
        if isinstance(cause.nodes[0], n.From):  # who can reach the site says it all
            return Clause(cause.detail, cause.nodes)
        return self.explain_site(node, site)

    def _explain_empty(self, node: n.Value) -> Clause:
        """Why a set of sites is empty."""
        view, part = self.list_definitions(node)[0]
        name = self.name(node)
        is_noun = name.startswith("`") and not is_predefined_call(node)
        summary = _("there is no {name}", name=name) if is_noun else _("{name} has no site", name=name)
        match part:
            case _ if owner := view.name_owner(part):
                summary = self._deny_pieces_of(owner)
            case _ if is_noun and (isinstance(part, _PIECES) or _is_pair(part)) and self._has_mixed_stack():
                summary = _("there is no uncovered {name}", name=name)
            case n.Intersection(right=n.Marked()) if owner := view.name_owner(part.left):
                mark = self.words.name(part.right)
                summary = agree(
                    owner, _("{player} has no piece that is marked {mark}", player=game_name(owner), mark=mark)
                )
            case n.From() if view.value(part.sites).bit_count() == 1:
                if obstacle := view.find_obstacle(part):
                    return Clause(add_detail(summary, obstacle.text), (*obstacle.nodes, node))
            case n.Intersection() | n.Difference() | n.Where() | n.Can() if not _is_pair(part):
                sites = view.value(_filtered_by(part))
                if sites.bit_count() == 1:
                    return self.explain_site(node, sites.bit_length() - 1)
                if isinstance(part, n.Can) and (owner := view.name_owner(part.sites)):
                    none = self._deny_pieces_of(owner)
                    summary = _("{no_piece} for which {move} is possible", no_piece=none, move=view.name(part.what))
        return Clause(summary, (part, node))

    def _deny_pieces_of(self, player: str) -> str:
        """A set sees only the top pieces, and a player may have others."""
        position = self.way.position
        owners = {owner for site in members(position.stacked_sites()) for owner, _ in position.stack_at(site)}
        if player in map(self.run.rules.owner_name, owners):
            return agree(player, _("{player} has no uncovered piece", player=game_name(player)))
        return agree(player, _("{player} has no piece", player=game_name(player)))

    def _has_mixed_stack(self) -> bool:
        position = self.way.position
        sites = members(position.stacked_sites())
        return any(len(set(position.stack_at(site))) > 1 or self.way.blocked >> site & 1 for site in sites)

    def name_owner(self, node: n.Value) -> str:
        """The player, if a set is just all the pieces of one."""
        match node, self.run.rules.opponents(self.scope.player):
            case n.Own(), _:
                return self.run.rules.players[self.scope.player]
            case n.Enemy(), [opponent]:
                return self.run.rules.players[opponent]
        return ""

    def _is_region(self, node: n.Value) -> bool:
        """Is this a region of the board, with no named region inside it that would say more?"""
        effects = effects_of(self.run.rules)
        is_worked_out = effects.contains(node, n.Intersection, n.Difference, n.Where, n.Can, n.From)
        if is_worked_out or not effects.is_constant(node):
            return False
        return isinstance(node, n.Union) or sum(isinstance(part, n.Let) for part in n.descendants(node)) <= 1

    def is_in_the_way(self, node: n.Value, site: Site) -> bool:
        """Is a site out of a set just because it is not free?"""
        deciding = self.find_cause(node, site).nodes[0]
        return isinstance(deciding, n.Empty) and not self.run.empty(self.way) >> site & 1

    def lacks_a_piece(self, node: n.Value, site: Site) -> bool:
        """Is a site out of a set just because it is free?"""
        deciding = self.find_cause(node, site).nodes[0]
        is_occupied = isinstance(deciding, n.Difference) and isinstance(deciding.right, n.Empty)
        return (is_occupied or isinstance(deciding, _PIECES)) and bool(self.run.empty(self.way) >> site & 1)

    def explain_site(self, node: n.Value, site: Site) -> Clause:
        """Why a site is in a set, or why it is not."""
        claim, detail, nodes, passed = self.find_cause(node, site)
        name = self.words.sites[site]
        content = self.words.describe_content(site, self.way)
        # There is no need to look inside a `let` to see what stands on a site.
        if isinstance(nodes[0], _OCCUPANCY) and not passed:
            if isinstance(nodes[0], n.Empty) or self.is_in(node, site):
                return Clause(join(" ", name, content), (node,))
            is_needed = not any(isinstance(part, n.Union | n.Their) for part in nodes)
            wanted = self.name(nodes[0] if is_needed else node)
            if content == "is empty":
                return Clause(_("{site} is empty, not {name}", site=name, name=wanted), (node,))
            claim = say_is(wanted, holds=False)
            detail = ""
            nodes = (node,)
        if not claim:
            return Clause(detail, nodes)
        mover = self.way.living_mover
        has_other_piece = self.way.position.pieces >> site & 1 and not (mover and mover.route[-1] == site)
        if has_other_piece and effects_of(self.run.rules).contains(node, *_OCCUPANCY, n.Marked, n.Height):
            return Clause(add_detail(add_which(join(" ", name, content), claim), detail), nodes)
        return Clause(add_detail(join(" ", name, claim), detail), nodes)

    def find_cause(self, node: n.Value, site: Site) -> _Cause:
        cause = self._find_own_cause(node, site, self.is_in(node, site))
        return cause._replace(nodes=(*cause.nodes, node))

    def _find_own_cause(self, node: n.Value, site: Site, inside: bool) -> _Cause:
        name = self.name(node)
        is_it = say_is(name, holds=inside)
        is_in_it = say_in(name, holds=inside)

        def count_after(first: n.Value, cause: _Cause) -> _Cause:
            """The cause, for a site that has passed a first test."""
            return cause._replace(passed=cause.passed + self.find_cause(first, site).passed + 1)

        view, inner = self._unwrap(node)
        if inner is not node:
            cause = view.find_cause(inner, site)
            if self._is_region(node):
                nodes = cause.nodes if inside else (node, *cause.nodes)
                return cause._replace(claim=is_in_it, detail="", nodes=nodes)
            if not isinstance(node, n.Let) or node.name == "usual":
                return cause
            is_set = node.name.endswith("s") or is_call(node) or is_parameter(self.run.rules, node)
            detail = cause.detail or (cause.claim and _("it {claim}", claim=cause.claim))
            return cause._replace(claim=is_in_it if is_set else is_it, detail=detail)
        match node:
            case n.Union() | n.Difference() if _is_one_word(node):
                return _Cause(is_it)
            case n.Union():
                causes = [self.find_cause(part, site) for part in node.parts if self.is_in(part, site) == inside]
                return causes[0] if inside else self._choose_nearest(node, causes)
            case n.Intersection() | n.Difference() | n.Where() | n.Can() if not self.is_in(_filtered_by(node), site):
                return self.find_cause(_filtered_by(node), site)
            case n.Intersection() if _is_pair(node):
                return _Cause(is_it, passed=1)
            case n.Difference() if isinstance(node.right, _OCCUPANCY) and not inside:
                excepted = _("falls under the exception of {name}", name=self.name(node.right))
                return count_after(node.left, _Cause(with_english(f"is left out by {name}", excepted)))
            case n.Intersection() | n.Difference():
                return count_after(node.left, self.find_cause(node.right, site))
            case n.Where():
                at_site = replace(self, scope=self.scope._replace(it=site))
                text, nodes = at_site.explain_condition(node.condition)
                if not (inside or isinstance(nodes[0], n.Compare)):
                    text = with_english(f"that needs {self.name(node.condition)}, but {text}", text)
                return count_after(node.sites, _Cause(is_in_it, text, (node.condition, *nodes), passed=1))
            case n.Can():
                return count_after(node.sites, _Cause(detail=self._describe_ability(node, site, inside)))
            case n.From():
                return self._find_cause_of_reach(node, site, inside)
            case n.If():
                test = self.explain_condition(node.condition).text
                branch = self.explain_site(self._find_branch(node), site)
                return _Cause(is_in_it, join_list([test, branch.text]), (node, *branch.nodes))
            case n.Extreme() if not inside:
                value = self.words.write_value("sites", self.value(node))
                return _Cause(is_in_it, _("{name} is {value}", name=name, value=value))
            case n.Their() if inside:
                view = next(view for view in self.list_their_views() if view.is_in(node.value, site))
                return view.find_cause(node.value, site)
            case n.Marked():
                return _Cause(_("is marked {mark}", mark=name) if inside else _("is not marked {mark}", mark=name))
            case n.Visited():
                return _Cause(_("has been visited in this move") if inside else _("has not been visited in this move"))
        return _Cause(is_it if isinstance(node, _OCCUPANCY) else is_in_it)

    def _choose_nearest(self, node: n.Union, causes: list[_Cause]) -> _Cause:
        """Why a site is in no part of a union: the cause that comes after the most tests."""
        if self._is_region(node):
            return _Cause(say_in(self.name(node), holds=False))
        nearest = max(reversed(causes), key=lambda cause: cause.passed)
        is_tied = nearest.passed and all(cause.passed == nearest.passed for cause in causes)
        if is_tied and all(isinstance(part, n.Let) for part in node.parts):
            return _Cause(say_in(join_list(map(self.name, node.parts), "or"), holds=False), passed=nearest.passed)
        return nearest

    # ---- Trials: what a `can`, a `from` or an action finds when it is run

    def _describe_ability(self, node: n.Can, site: Site, able: bool) -> str:
        trial = n.From(node.what, n.SiteSet(1 << site))
        fields = {"move": self.name(node.what), "site": self.words.sites[site]}
        if able and (ends := self.value(trial)):
            return _("{move} is possible from {site}, to {sites}", sites=self.words.list_sites(ends, "or"), **fields)
        if able:
            return _("{move} is possible from {site}", **fields)
        text = _("{move} is not possible from {site}", **fields)
        obstacle = self.find_obstacle(trial)
        return add_cause(text, obstacle.text) if obstacle else text

    def _find_cause_of_reach(self, node: n.From, site: Site, reached: bool) -> _Cause:
        words = self.words
        starts = self.value(node.sites)
        if reached:
            able = [start for start in members(starts) if self.is_in(n.From(node.what, n.SiteSet(1 << start)), site)]
            if isinstance(node.what, n.Path) and effects_of(self.run.rules).is_constant(node.sites):  # no piece moves
                fields = {
                    "move": self.name(node.what),
                    "site": words.sites[site],
                    "starts": words.list_sites(set_of(able)),
                }
                return _Cause(detail=_("{move} leads to {site} from {starts}", **fields))
            who = join_few(words.name_occupant(start, self.way.position) for start in able)
            target = words.name_occupant(site, self.way.position)
            return _Cause(detail=_("{pieces} can reach {target}", pieces=who, target=target))
        if not starts:
            return _Cause(say_in(self.name(node), holds=False))
        fields = {"move": self.name(node.what), "site": words.sites[site], "starts": words.list_sites(starts, "or")}
        text = _("{move} does not reach {site} from {starts}", **fields)
        if starts.bit_count() == 1 and (obstacle := self.find_obstacle(node, site)):
            return _Cause(detail=add_cause(text, obstacle.text), nodes=(node, *obstacle.nodes))
        return _Cause(detail=text)

    def find_obstacle(self, trial: n.From | n.Action, goal: Site = NONE) -> Clause | None:
        """The farthest site that turned a path back, if it ran in one line or in that to a goal. Or else a limit."""
        refusals, endless, overflow = watch_trial(self.run, trial, self.way, self.scope, goal)
        if endless:
            return Clause(self.words.describe_endless(endless), (endless,))
        if overflow:
            return Clause(self.words.describe_overflow(*overflow))
        if len({refusal.heading for refusal in refusals}) != 1:
            return None
        site = list(dict.fromkeys(refusal.site for refusal in refusals))[-1]
        last = [(one.step, replace(self, way=one.way, scope=one.scope)) for one in refusals if one.site == site]
        if isinstance(trial, n.From) and self._is_only_blocked(trial, site, goal):
            last = [(step, then) for step, then in last if then.is_in_the_way(step.sites, site)] or last
        step, then = max(last, key=lambda pair: pair[1].find_cause(pair[0].sites, site).passed)
        if then.scope.variables != self.scope.variables and effects_of(self.run.rules).variables(step.sites):
            return None  # the trial has given a variable a value that the reader does not know
        # The trial may itself have moved or captured pieces, and the reader does not see that.
        if then.is_in(step.sites, site):  # there was nothing to take
            content = self.words.describe_content(site, then.way)
            is_seen = content == self.words.describe_content(site, self.way)
            return Clause(join(" ", self.words.sites[site], content), (step,)) if is_seen else None
        clause = then.explain_site(step.sites, site)
        seen = replace(then, way=self.way)
        return clause if clause.text == seen.explain_site(step.sites, site).text else None

    def _is_only_blocked(self, trial: n.From, site: Site, goal: Site) -> bool:
        """Would a trial succeed without the piece on a site?"""
        way = self.way
        if way.mover and way.mover.route[-1] == site:
            return False
        ends = self.run.value(trial, way.with_position(way.position.without(1 << site, 0)), self.scope)
        return bool(ends if goal == NONE else ends >> goal & 1)


def _filtered_by(node: n.Intersection | n.Difference | n.Where | n.Can) -> n.Value:
    """The set of which a node keeps some sites."""
    return node.sites if isinstance(node, n.Where | n.Can) else node.left


def _is_numeral(node: n.Value) -> bool:
    return isinstance(node, n.Integer) and (node.span is None or node.span.text == str(node.number))


def _is_one_word(node: n.Value) -> bool:
    """Is this a name such as `occupied`, whose parts have no text of their own?"""
    return any(part.span in (None, node.span) for part in node.children())


def _is_pair(node: n.Value) -> bool:
    """Is this an owner and a kind, which read as one word?"""
    owners = n.Own | n.Enemy | n.OwnedBy
    return isinstance(node, n.Intersection) and isinstance(node.left, owners) and isinstance(node.right, n.OfKind)
