"""The position and the typed move that `why` is asked about, and what all sentences share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from rulelang.errors import Span
from rulelang.explain.evidence import Clause, Evidence
from rulelang.explain.reach import PieceReach
from rulelang.explain.reasons import Reason
from rulelang.explain.words import GameWords
from rulelang.interpreter.run import Run
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.history import History
from rulelang.model.move import EngineMove
from rulelang.model.phrases import _, join, or_plainer
from rulelang.model.rules import Forbid
from rulelang.model.sites import NONE, Site
from rulelang.notation import move_parser
from rulelang.notation.move_list import MoveList
from rulelang.passes.flow import may_be_skipped

WORK = 150_000  # for each part of an answer: past this, the best that has been found must do


class Past(NamedTuple):
    """The moves that led to a position, and the indices of those that they rule out, each with its forbid."""

    history: History
    struck: Mapping[int, Forbid]


class Finding(NamedTuple):
    """A `Clause` about a point within the move."""

    text: str
    nodes: tuple[n.Node, ...] = ()
    is_dated: bool = False  # does it say "by then"?


class MoveQuestion:
    """The game is not over, so all of `moves` are legal that are not struck out. One search may spend `work`."""

    def __init__(self, moves: MoveList, past: Past, text: str, work: int) -> None:
        self.moves = moves
        self.past = past
        self.work = work
        self.rules = moves.rules
        self.position = moves.position
        self.typed = move_parser.parse(self.rules, text)
        self.shows_capture = any(hop.sign == "x" for hop in self.typed.hops[1:] if not hop.new_part)
        self.effects = effects_of(self.rules)
        self.words = GameWords(self.rules)
        self.run = Run(self.rules, work)  # all the sentences share its budget
        self.reach = PieceReach(self.run, Way(self.position))

    def keep_legal(self, indices: Iterable[int]) -> list[int]:
        return [index for index in indices if index not in self.past.struck]

    @cached_property
    def legal_indices(self) -> list[int]:
        return self.keep_legal(range(len(self.moves)))

    @cached_property
    def legal_moves(self) -> list[EngineMove]:
        return list(map(self.moves.engine_move, self.legal_indices))

    @cached_property
    def moves_of_piece(self) -> list[EngineMove]:
        """The legal moves that start where the typed one does."""
        origin = self.typed.sites[0] if self.typed.hops else NONE
        indices = [index for index in self.legal_indices if self.moves.origin(index) == origin]
        return list(map(self.moves.engine_move, indices))


class Messages:
    """The base of the classes that word faults, with a public method for each sort of fault."""

    def __init__(self, question: MoveQuestion) -> None:
        self._question = question
        self._rules = question.rules
        self._words = question.words
        self._name = question.words.name
        self._sites = question.words.sites

    def _cite(self, message: str, *places: Finding | n.Node | Span | None) -> Reason:
        """As `GameWords.cite`. A finding stands for its nodes, and if it is dated, so is the reason."""
        flat = [each for place in places for each in (place.nodes if isinstance(place, Finding) else (place,))]
        is_dated = any(isinstance(place, Finding) and place.is_dated for place in places)
        return self._words.cite(message, *flat, is_dated=is_dated)

    def _look(self, way: Way, scope: Scope) -> Evidence:
        return Evidence(self._question.run, self._words, way, scope, reader=self._question.position.turn)

    def _list_definitions(self, node: n.Value, scope: Scope) -> list[n.Value]:
        evidence = self._look(Way(self._question.position), scope)
        return [definition for _, definition in evidence.list_definitions(node)]

    def _find_dated(self, find: Callable[[Way], Clause], way: Way) -> Finding:
        """A clause within the move. It says "by then" unless the board shows the same."""
        text, nodes = find(way)
        on_the_board = way._replace(position=self._question.position, blocked=0)
        if way == on_the_board or find(on_the_board).text == text:
            return Finding(text, nodes)
        is_simple = ":" not in text and "," not in text
        dated = _("{fact} by then", fact=text) if is_simple else _("by then {fact}", fact=text)
        return Finding(dated, nodes, is_dated=True)

    def _describe_content(self, site: Site, way: Way) -> Finding:
        """What is on a site at some point of the move, to follow its name."""
        describe = self._words.describe_content
        if way.blocked >> site & 1:
            return Finding(describe(site, way))
        return self._find_dated(lambda then: Clause(describe(site, then)), way)

    def _describe_site(self, site: Site, way: Way) -> Finding:
        """The same, with the site's name."""
        content = self._describe_content(site, way)
        return content._replace(text=join(" ", self._sites[site], content.text))

    def _add_obstacle(self, message: str, node: n.Action, way: Way, scope: Scope) -> Finding:
        """A message that an action has no way, with the site that stops it if there is one such."""

        def find(then: Way) -> Clause:
            if any(self._question.run.ways(node, then, scope)):
                return Clause("")
            obstacle = self._look(then, scope).find_obstacle(node)
            return Clause(or_plainer(join(": ", message, obstacle.text), message) if obstacle else message)

        text = find(way).text
        if self._find_dated(find, way).is_dated:
            return Finding(_("{fact} by then", fact=text), is_dated=True)
        return Finding(text)

    def _find_outermost(self, ran: Sequence[n.Named]) -> n.Named | None:
        """The last move of `turn` to finish."""
        in_turn = set(n.descendants(self._rules.turn))
        return next((move for move in reversed(ran) if move in in_turn), None)

    def _name_subject(self, node: n.Node, move: n.Named | None) -> str:
        """What a node's demand is true of: the whole move, or only one way of it."""
        name = self._name(move)
        return name if is_unavoidable(node, move or self._rules.turn) else _("one way of {move}", move=name)


def is_unavoidable(wanted: n.Node, root: n.Node) -> bool:
    """Is it sure that every way of an action or a path runs through this part of it?"""

    @cache
    def runs_through(node: n.Node) -> bool:
        if node is wanted:
            return True
        match node:
            case n.Place() if isinstance(wanted, n.Place):  # one `place` is a node for each of its kinds
                return node.span == wanted.span and node.sites is wanted.sites
            case n.Choose(body=body) | n.ChooseNumber(body=body) | n.With(body=body) | n.TheirAction(action=body):
                return runs_through(body)
            case n.Then() | n.Join() | n.Named() | n.Chain() | n.Most() | n.By() | n.Travel() | n.EndsIn() | n.Via():
                return any(runs_through(part) for part in node.children() if not isinstance(part, n.Value))
            case n.Either() | n.Else() | n.EitherPath() | n.ElsePath() | n.ByKind():
                return all(map(runs_through, node.children()))
            case n.Repeat() | n.RepeatPath():
                return not may_be_skipped(node) and runs_through(node.body)
        return False  # safe for any node: the sentence then speaks only of "one way"

    return runs_through(root)
