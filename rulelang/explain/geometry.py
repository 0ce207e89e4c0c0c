"""The words for a travel that has the wrong shape: its direction, its length or its arcs."""

from __future__ import annotations

from itertools import groupby, takewhile
from typing import NamedTuple

from rulelang.explain.directions import name_direction
from rulelang.explain.question import Messages, MoveQuestion, is_unavoidable
from rulelang.explain.reach import Spots, StraightLine, follow_ray, is_leap
from rulelang.explain.reasons import Reason
from rulelang.explain.trail import trail_of
from rulelang.explain.translation import quote_name
from rulelang.explain.variables import qualify
from rulelang.explain.words import add_article, join_few
from rulelang.interpreter.ways import Piece, Scope, Way
from rulelang.model import nodes as n
from rulelang.model.board import COMPASS, COMPASS_STEPS
from rulelang.model.phrases import _, game_name, join_list, verbatim, with_english
from rulelang.model.sites import NONE, Heading, Site, Sites, set_of


class Aim(NamedTuple):
    """One travel, and the typed site for which it makes."""

    path: n.Path
    mover: Piece
    start: Site
    goal: Site
    line: StraightLine
    move: n.Named | None
    opening: tuple[n.Named, ...]  # the running moves whose first travel this is, the innermost last


class GeometryMessages(Messages):
    def __init__(self, question: MoveQuestion, aim: Aim, way: Way, scope: Scope) -> None:
        super().__init__(question)
        self._aim = aim
        self._trail = trail_of(way)
        self._evidence = self._look(way, scope)
        self._start = self._sites[aim.start]
        self._goal = self._sites[aim.goal]

    def no_line(self) -> Reason:
        message = _("no straight line of the board leads from {start} to {goal}", start=self._start, goal=self._goal)
        arcs = {node.arc for node in n.descendants(self._rules.turn) if isinstance(node, n.Via)}
        if arcs and self._never_ends_on(1 << self._aim.goal):
            names = join_few(map(quote_name, sorted(arcs)), "or")
            message = _("{fact}, nor does the piece get there by way of a {arc}", fact=message, arc=names)
        return self._cite(message, self._rules.board_span, self._aim.path)

    def unreachable(self) -> Reason:
        aim = self._aim
        where = _.pgettext("route", "from {start} to {goal}", start=self._start, goal=self._goal)
        if aim.goal == aim.start:
            where = _.pgettext("route", "back to {site}", site=self._start)
        subject, spots = self._find_never_arriving()
        if subject is None:  # with another heading it would
            message = _("{move} does not lead {where} at this point", move=self._name_route(aim.path), where=where)
            return self._cite_subject(message, aim.path)
        message = _("{move} never leads {where}", move=self._name_route(subject), where=where)
        if isinstance(subject, n.Named) and not subject.call and self._is_opening():
            ends = self._find_legal_ends(subject)
            if ends and not ends & ~_sites_of(spots):
                message = _("{fact}; it leads to {sites}", fact=message, sites=self._words.list_sites(ends, "or"))
        return self._cite_subject(message, subject)

    def direction(self, node: n.Face) -> Reason:
        aim = self._aim
        onward = set_of(aim.line.sites)
        way_back = self._describe_way_back(node)
        lies = self._place_along(way_back) if way_back else self._describe_bearing(node)
        offered = self._find_offer(node.directions)
        places = (*self._list_definitions(offered, self._evidence.scope), node, aim.move)
        is_only_turn = is_unavoidable(node, aim.move or self._rules.turn)
        reaches = {move: self._find_reach(move) for move in aim.opening}
        straight = [move for move, spots in reaches.items() if self._are_straight(spots)]
        if not is_only_turn or self._find_legal_ends() & onward:
            for move in straight:
                if not _sites_of(reaches[move]) & onward:
                    message = _("{fact}, and {move} never goes that way", fact=lies, move=self._name(move))
                    return self._cite_for_mover(message, *places, move)
        is_whole_shape = is_only_turn and aim.move in straight
        if not is_whole_shape and isinstance(self._find_never_arriving()[0], n.Named):
            return self.unreachable()
        name = self._name_route(offered)
        subject = self._name_subject(node, aim.move)
        directions = _("the directions {name} of {move}", name=name, move=subject)
        whose, tick, rest = name.partition("`")
        if whose:
            directions = with_english(f"{whose}directions {tick}{rest} of {subject}", directions)
        if is_dated := self._question.effects.contains(node.directions, n.Relative):
            directions = _("{fact} by then", fact=directions)
        message = _("{fact}, which is not among {directions}", fact=lies, directions=directions)
        if not (is_dated or way_back) and offered is node.directions and (tracks := self._name_offered_tracks(offered)):
            message = _(
                "{fact}; from {site}, {name} leads along {tracks}",
                fact=message,
                site=self._start,
                name=name,
                tracks=tracks,
            )
        return self._cite_for_mover(message, *places, is_dated=is_dated)

    def _name_offered_tracks(self, directions: n.Value) -> str:
        """The named tracks for which some other name stands, if the board as it is decides that."""
        evidence = self._evidence
        headings = evidence.value(directions)
        tracks = {name: heading for name, heading in self._rules.look.tracks.items() if headings >> heading & 1}
        if set_of(tracks.values()) != headings or self._question.effects.variables(directions):
            return ""
        on_the_board = self._look(evidence.way._replace(position=self._question.position), evidence.scope)
        is_plain = all(name in self._name(directions) for name in tracks)
        is_there = all(heading in self._rules.board.links[self._aim.start] for heading in tracks.values())
        is_news = is_there and not is_plain and on_the_board.value(directions) == headings
        return join_few(map(game_name, tracks)) if is_news else ""

    def _find_offer(self, directions: n.Value) -> n.Value:
        """What `choose` offers, if it gave these directions and could not have given that of the line."""
        variable = n.unwrap_lets(directions)
        binders = {binding.node.slot: binding.node for binding in self._trail.bindings}
        choice = binders.get(variable.slot) if isinstance(variable, n.Variable) else None
        if not isinstance(choice, n.Choose) or self._trail.views:
            return directions
        is_fixed = self._question.effects.is_constant(choice.choices)
        is_lacking = is_fixed and not self._evidence.value(choice.choices) >> self._aim.line.heading & 1
        return choice.choices if is_lacking else directions

    def distance(self) -> Reason:
        """The travel runs along the right line, and ends before the typed site or after it."""
        board = self._rules.board
        line = self._aim.line
        subject, spots = self._find_never_arriving()
        ends = {(spot.site, spot.heading) for spot in spots}
        leapt_to = {spot.site for spot in spots if is_leap(board, spot.heading)}
        lengths = [length for length, stop in enumerate(line.stops, 1) if stop in ends or stop[0] in leapt_to]
        if subject is None or not lengths or is_leap(board, line.heading):
            return self.unreachable()
        fields = {
            "move": self._name_route(subject),
            "start": self._start,
            "goal": self._goal,
            "lengths": _spell_lengths(lengths),
        }
        beyond = set_of(line.sites[lengths[-1] :])
        if line.length > lengths[-1] and not _sites_of(spots) & beyond and self._never_ends_on(beyond):
            farthest = self._sites[line.sites[lengths[-1] - 1]]
            message = _("{goal} is too far: from {start}, {move} goes no farther than {end}", end=farthest, **fields)
        elif farthest := self._name_legal_limit():
            message = _("{goal} is too far: from {start}, the piece goes no farther than {end}", end=farthest, **fields)
        elif line.length > lengths[-1] and not self._find_legal_ends() & beyond:
            message = _("{goal} is too far for {move}, which goes {lengths} that way from {start}", **fields)
        else:
            fields["length"] = _spell_lengths([line.length])
            message = _("{goal} is {length} from {start}, and {move} goes {lengths} that way", **fields)
        return self._cite_subject(message, subject)

    def no_arc(self, node: n.Via, start: Site, end: Site) -> Reason:
        message = _(
            "the way from {start} to {end} crosses no {arc}, and {move} must cross one",
            start=self._sites[start],
            end=self._sites[end],
            arc=quote_name(node.arc),
            move=self._name_subject(node, self._aim.move),
        )
        return self._cite(message, node, self._aim.move)

    def _name_route(self, node: n.Named | n.Path | n.Value) -> str:
        """A call shows its own arguments."""
        return self._name(node) if isinstance(node, n.Named) else self._evidence.name(node)

    def _cite_subject(self, message: str, subject: n.Node) -> Reason:
        """The travel decides, unless the sentence is about a wider move than its own."""
        own = self._aim.path, self._aim.move
        return self._cite_for_mover(message, *(own if subject in own else (subject, self._aim.path)))

    def _cite_for_mover(self, message: str, *places: n.Node | None, is_dated: bool = False) -> Reason:
        """A name means the version for the mover's kind, which the board may not show."""
        mover = self._aim.mover
        shown = self._question.position.kind_at(mover.route[0])
        if mover.placed_as == NONE and shown not in (NONE, mover.kind):
            message = _("the piece is {kind} by then, and {fact}", kind=self._words.name_kind(mover.kind), fact=message)
            is_dated = True
        around = takewhile(lambda move: self._name(move) not in message, self._trail.within)
        calls = [move for move in around if move.call]
        reason = self._words.cite(message, *places, is_dated=is_dated)
        return qualify(self._words, reason, calls, self._trail.bindings, None)

    def _find_reach(self, node: n.Named | n.Path) -> Spots:
        return self._question.reach.find_ends(node, self._aim.start, self._aim.mover.kind, bool(self._trail.views))

    def _find_never_arriving(self) -> tuple[n.Named | n.Path | None, Spots]:
        """The widest move that never gets to the typed site, or else the path, with its reach.

        A move with a `by` is passed over, as its reach has sites that only another piece gets to.
        """
        moves = [move for move in self._aim.opening if not self._question.effects.contains(move, n.By)]
        subjects: list[n.Named | n.Path] = [*moves, self._aim.path]
        for subject in subjects:
            spots = self._find_reach(subject)
            if not _sites_of(spots) >> self._aim.goal & 1:
                return subject, spots
        return None, frozenset()

    def _are_straight(self, spots: Spots) -> bool:
        """Is each spot straight ahead of the start, in some direction?"""
        board = self._rules.board
        start = self._aim.start
        lines = [heading for heading in board.links[start] if not is_leap(board, heading)]
        stops = {stop for heading in lines for stop in follow_ray(board, start, heading)}
        return all((spot.site, spot.heading) in stops for spot in spots)

    def _is_opening(self) -> bool:
        """Is the typed piece still on its first site, and of its first kind?"""
        mover = self._aim.mover
        has_stayed = mover.route == self._question.typed.sites[:1]
        return has_stayed and self._question.position.kind_at(self._aim.start) == mover.kind

    def _never_ends_on(self, sites: Sites) -> bool:
        """Is it sure that no move of any name takes the typed piece to these sites?"""
        if not self._is_opening():
            return False
        spots = self._question.reach.find_move_ends(self._aim.start, self._aim.mover.kind)
        return not _sites_of(spots) & sites

    def _name_legal_limit(self) -> str:
        """A site before the typed one to which a legal move goes, if no move ever goes farther."""
        line = self._aim.line
        ends = self._find_legal_ends()
        reached = [at for at, site in enumerate(line.sites[: line.length - 1]) if ends >> site & 1]
        if reached and self._never_ends_on(set_of(line.sites[reached[-1] + 1 :])):
            return self._sites[line.sites[reached[-1]]]
        return ""

    def _find_legal_ends(self, move: n.Named | None = None) -> Sites:
        """Where the typed piece may go, by this move or by any."""
        legal = self._question.moves_of_piece
        return set_of(one.destination for one in legal if move is None or one.used >> move.move & 1)

    def _describe_way_back(self, node: n.Face) -> str:
        """As "back along path", if the turn is to a named track on which the typed site is behind."""
        tracks = {1 << heading: heading for heading in self._rules.look.tracks.values()}
        if self._question.effects.contains(node.directions, n.Relative):
            return ""
        if (heading := tracks.get(self._evidence.value(node.directions))) is None:
            return ""
        return self._words.name_heading(heading ^ 1) if self._follows_line(heading ^ 1) else ""

    def _follows_line(self, heading: Heading) -> bool:
        """Does a direction lead over the same sites to the typed one?"""
        line = self._aim.line
        ahead = [site for site, _ in follow_ray(self._rules.board, self._aim.start, heading)]
        return ahead[: line.length] == line.sites[: line.length]

    def _describe_tracks(self, node: n.Face) -> str:
        """As "along inner or outer", with each named track that leads to the typed site and is not on offer."""
        is_relative = self._question.effects.contains(node.directions, n.Relative)
        offered = 0 if is_relative else self._evidence.value(node.directions)
        for turn in 0, 1:
            tracks = {name: heading ^ turn for name, heading in self._rules.look.tracks.items()}
            names = [name for name, way in tracks.items() if self._follows_line(way) and not offered >> way & 1]
            if names:
                listed = join_few(map(game_name, names), "or")
                if turn:
                    return _.pgettext("route", "back along {tracks}", tracks=listed)
                return _.pgettext("route", "along {tracks}", tracks=listed)
        return _.pgettext("route", "along a track")

    def _place_along(self, tracks: str) -> str:
        return _("{goal} lies {along} from {start}", goal=self._goal, along=tracks, start=self._start)

    def _describe_bearing(self, node: n.Face) -> str:
        heading = self._aim.line.heading
        if heading >= len(COMPASS):
            return self._place_along(self._describe_tracks(node))
        here = self._rules.board.graph.nodes[self._start]
        there = self._rules.board.graph.nodes[self._goal]
        signs = tuple((there[axis] > here[axis]) - (there[axis] < here[axis]) for axis in ("file", "rank"))
        fields = {"goal": self._goal, "direction": name_direction(heading), "start": self._start}
        if signs == COMPASS_STEPS[heading]:
            return _("{goal} lies {direction} of {start}", **fields)
        bent = _("{goal} lies on a line that leaves {start} to the {direction}", **fields)  # and that an arc bends
        return with_english(f"{self._goal} lies on {add_article(COMPASS[heading])}ward line from {self._start}", bent)


def _sites_of(spots: Spots) -> Sites:
    return set_of(spot.site for spot in spots)


def _spell_lengths(lengths: list[int]) -> str:
    """Rising numbers of sites as a phrase: "1 site", "1 or 3 sites", "2 to 5 sites"."""
    phrases: list[str] = []
    for _gap, pairs in groupby(enumerate(lengths), key=lambda pair: pair[1] - pair[0]):
        run = [length for _, length in pairs]
        if len(run) > 2:
            phrases.append(_.pgettext("number", "{least} to {most}", least=run[0], most=run[-1]))
        else:
            phrases += [verbatim(str(length)) for length in run]
    return _.ngettext("{numbers} site", "{numbers} sites", lengths[-1], numbers=join_list(phrases, "or"))
