"""Entering a move one step at a time, as on a board.

First come the sites of the move's text, in order. If the move could stop there or go on, `END` stops it. Moves that
are still alike are then told apart by a kind, by a victim's site, or at last by a numbered choice.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import islice, takewhile
from operator import and_
from typing import Literal, NamedTuple, Self, TypeAlias

from rulelang import limits
from rulelang.errors import IllegalMoveError, LimitError
from rulelang.game.inner import engine_move_of, index_of, list_of, moves_of, position_of, rules_of, struck_moves
from rulelang.game.moves import Move
from rulelang.game.state import State
from rulelang.interpreter.turns import finish_and_settle
from rulelang.model.move import EngineMove, Script, Sign, read_token
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Site, members
from rulelang.notation import entered_ways, move_parser, move_writer
from rulelang.notation.parts import LANDINGS, list_sites, repeats_a_sign
from rulelang.notation.standard import moves as standard_moves
from rulelang.notation.standard.pdn_moves import Route

CHOICES = 16  # more look-alikes than this are chosen among in several steps
_CHAIN_FORKS = 64  # how many part-made chains are searched for further routes

Spelling: TypeAlias = tuple[Script, Move]  # a move, with one of the scripts by which it can be entered


class BuilderStep(NamedTuple):
    """`value` is a site, a kind, the detail of a `Sign.NAME` token, or a number below `CHOICES`.

    Only the workbench's builder offers the last three types.
    """

    type: Literal["site", "kind", "name", "choice", "end", "direction", "number", "rest"]
    value: int = 0


END = BuilderStep("end")


class MoveBuilder:
    """A move of `state` in the making. It never changes: `after` gives a new one.

    - `offers` has each possible next step, with the sign that it would have in the move's text, if any.
    - `script` has the tokens entered so far.
    - `next_tokens` has those that may follow.
    - `move` is the finished move, once nothing is left to choose. Then there are no offers.
    """

    def __init__(self, state: State, steps: tuple[BuilderStep, ...] = (), script: Script = ()) -> None:
        self.state = state
        self.steps = steps
        self.script = script
        self.offers: dict[BuilderStep, Sign | None] = {}
        self.next_tokens: list[int] = []
        self.move: Move | None = None
        self._spellings: dict[Spelling, None] = {}  # the ways to write a move that start with `script`
        self._groups: dict[BuilderStep, list[Move]] = {}  # the offers that come after the last token
        self._has_unguided_routes = False  # were all routes of the moves without an origin found at the start?

    @classmethod
    def begin(cls, state: State) -> Self:
        builder = cls(state)
        moves = state.legal_moves()
        if state.is_chance:  # a throw has no sites
            builder._tell_apart(moves)
            return builder
        builder._spell(_pair_with_scripts(move for move in moves if move.origin is None))
        numbers = rules_of(state.game).board.numbers
        builder.offers |= {
            BuilderStep("site", numbers[origin]): Sign.START for move in moves if (origin := move.origin)
        }
        return builder

    def after(self, step: BuilderStep) -> Self:
        if step not in self.offers:
            raise IllegalMoveError("no legal move goes on with that step")
        if step in self._groups:
            narrowed: Self = self._branch(step, self.script)
            narrowed._spellings = {(self.script, move): None for move in self._groups[step]}
            narrowed._tell_apart(self._groups[step])
            return narrowed
        spellings = self._list_continuations(step)
        builder: Self = self._branch(step, spellings[0][0][: len(self.script) + 1])
        builder._spell(spellings)
        return builder

    def _branch(self, step: BuilderStep, script: Script) -> Self:
        builder: Self = type(self)(self.state, (*self.steps, step), script)
        builder._has_unguided_routes = self._has_unguided_routes
        return builder

    def moves_after(self, step: BuilderStep) -> list[Move]:
        """The moves to which an offered step may lead."""
        return self._groups.get(step) or _sort_moves(move for _, move in self._list_continuations(step))

    def list_spellings(self) -> list[Spelling]:
        """The moves that are still possible, each with a whole script that starts with what has been entered."""
        return list(self._spellings)

    @cached_property
    def chains(self) -> dict[tuple[Site, ...], set[Move]]:
        """Each series of landings that the piece in way can still make, to its end, with the moves that have it."""
        chains = defaultdict(set)
        waiting: deque[tuple[MoveBuilder, BuilderStep | None]] = deque([(self, None)])
        for _ in range(_CHAIN_FORKS):
            if not waiting:
                break
            builder, step = waiting.popleft()
            builder = builder.after(step) if step else builder
            forks: dict[BuilderStep, None] = {}
            for script, move in builder.list_spellings():
                if landings := _list_landings(script[len(self.script) :]):
                    chains[landings].add(move)
                if len(ahead := _list_landings(script[len(builder.script) :])) > 1:
                    forks[BuilderStep("site", ahead[0])] = None
            waiting += [(builder, fork) for fork in forks if fork in builder.offers]
        return dict(chains)

    def _list_continuations(self, step: BuilderStep) -> list[Spelling]:
        at = len(self.script)
        spellings = [(script, move) for script, move in self._spellings if step in map(_to_step, script[at : at + 1])]
        if not self.steps and step.type == "site":  # a piece's moves are worked out only once it is chosen
            origin = rules_of(self.state.game).board.names[step.value]
            spellings += _pair_with_scripts(move for move in self.state.legal_moves() if move.origin == origin)
        return spellings

    def _spell(self, spellings: Iterable[Spelling]) -> None:
        self._spellings = dict.fromkeys(spellings)
        if any(self._may_lack_routes(script, move) for script, move in self._spellings):
            with suppress(LimitError):
                self._spellings |= dict.fromkeys(self._list_other_routes())
                has_loop = rules_of(self.state.game).derive(entered_ways.repeats_parts)
                self._has_unguided_routes |= not (self.steps or has_loop)
        self._offer_next()

    def _may_lack_routes(self, script: Script, move: Move) -> bool:
        """Two landings, removals or placements might also be made by another way, or in another order.

        Only the routes of chains and the parts of a loop merge, and so need a new search at each step.
        """
        signs = (read_token(token)[0] for token in script)
        is_known = self._has_unguided_routes and move.origin is None and Sign.JUMP not in signs
        return repeats_a_sign(script) and not is_known

    def _offer_next(self) -> None:
        at = len(self.script)
        self.next_tokens = sorted({script[at] for script, _ in self._spellings if len(script) > at})
        self.offers = {_to_step(token): read_token(token)[0] for token in self.next_tokens}
        if whole := _sort_moves(move for script, move in self._spellings if len(script) == at):
            if self.offers:
                self._offer_end(whole)
            else:
                self._tell_apart(whole)

    def _offer_end(self, moves: list[Move]) -> None:
        self._offer({END: moves})

    def _list_other_routes(self) -> Iterator[Spelling]:
        """An engine reports one way of each move. The interpreter knows each next step of the others."""
        rules = rules_of(self.state.game)
        moves = self.state.legal_moves()
        origins = {None, rules.board.names.get(self.steps[0].value)} if self.steps else {None}
        known = {engine_move_of(move).identity: move for move in moves if move.origin in origins}
        guide = tuple(step.value for step in self.steps if step.type == "site")
        for way in _list_ways(rules, position_of(self.state), guide):
            if way.identity in known and tuple(map(_to_step, way.script[: len(self.steps)])) == self.steps:
                yield way.script, known[way.identity]

    def _tell_apart(self, moves: Sequence[Move]) -> None:
        if len(moves) == 1:
            self.move = moves[0]
        else:
            self._offer(self._group_by_kind(moves) or _group_by_victim(moves) or _group_by_number(moves))

    def _offer(self, groups: dict[BuilderStep, list[Move]]) -> None:
        self._groups = groups
        self.offers |= {step: Sign.TAKE if step.type == "site" else None for step in sorted(groups)}

    def _group_by_kind(self, moves: Sequence[Move]) -> dict[BuilderStep, list[Move]]:
        """By the kind that ends up on the first of the entered sites where the moves differ in that."""
        for _, site, _ in map(read_token, self.script):
            groups = defaultdict(list)
            for move in moves if site != NONE else ():
                groups[BuilderStep("kind", engine_move_of(move).position.kind_at(site))].append(move)
            if len(groups) > 1 and BuilderStep("kind", NONE) not in groups:
                return dict(groups)
        return {}


def read_move(state: State, text: str) -> tuple[Move, str]:
    """The move that a person's text means, and a text of the route that they meant.

    Besides all that `State.move` takes, a chain may be given by any of its landings that tell it apart.
    """
    if request := standard_moves.find_request(moves_of(state), text, struck_moves(state)):
        move = state.move(text)
        return move, request.route(list_of(move).rules) if isinstance(request, Route) else str(move)
    try:
        return state.move(text), text
    except IllegalMoveError:
        found = _find_chains(state, move_parser.parse(rules_of(state.game), text))
        if len(set(found.values())) != 1:
            raise
    script = min(found, key=len)
    return found[script], spell_way(found[script], script)


def _find_chains(state: State, parsed: move_parser.ParsedMove) -> dict[Script, Move]:
    """The moves whose piece lands on the typed sites in their order, and on others between them."""
    is_plain = not (parsed.kinds or parsed.victims or parsed.numbered or parsed.picks)
    is_plain &= not any(hop.new_part for hop in parsed.hops)
    if len(parsed.hops) < 3 or not is_plain:
        return {}
    origin, *wanted = parsed.sites
    found = {}
    with suppress(IllegalMoveError, LimitError):
        builder = MoveBuilder.begin(state).after(BuilderStep("site", origin))
        for landings, moves in builder.chains.items():
            rest = iter(landings[:-1])
            if landings[-1] == wanted[-1] and all(site in rest for site in wanted[:-1]):
                for move in moves:
                    way = _find_way(move, (origin, *landings)) or engine_move_of(move)
                    found[way.script] = move
    return found


def find_way(move: Move, text: str) -> EngineMove | None:
    """The way of a move that a text spells out, if that is another than the one by which the move is written."""
    rules = list_of(move).rules
    if request := standard_moves.find_request(list_of(move), text):
        return _find_way(move, request.sites) if isinstance(request, Route) else None
    readings = move_parser.parse(rules, text).list_readings(rules)
    return next(filter(None, (_find_way(move, reading.sites) for reading in readings)), None)


def _find_way(move: Move, sites: tuple[Site, ...]) -> EngineMove | None:
    written = engine_move_of(move)
    if len(sites) < len(written.script) or sites == list_sites(written.script):
        return None
    with suppress(LimitError):
        for way in _list_ways(list_of(move).rules, list_of(move).position, sites):
            if way.identity == written.identity and list_sites(way.script) == sites:
                return way
    return None


def _list_ways(rules: Rules, position: Position, sites: tuple[Site, ...]) -> Iterator[EngineMove]:
    return (finish_and_settle(rules, way) for way in entered_ways.list_ways(rules, position, sites))


def spell_way(move: Move, script: Script) -> str:
    """A move's text by one of its scripts, with the suffixes that tell it from its look-alikes."""
    rules = list_of(move).rules
    return move_writer.write_script(rules, script) + str(move).removeprefix(
        move_writer.write_script(rules, engine_move_of(move).script)
    )


def _list_landings(script: Script) -> tuple[Site, ...]:
    """The sites of the landings with which a part of a script starts."""
    return list_sites(tuple(takewhile(lambda token: read_token(token)[0] in LANDINGS, script)))


def _group_by_victim(moves: Sequence[Move]) -> dict[BuilderStep, list[Move]]:
    """By a site on which not all of them capture. `END` stands for the moves that capture on no such site."""
    common = reduce(and_, (engine_move_of(move).captured for move in moves))
    groups = defaultdict(list)
    for move in moves:
        for step in [BuilderStep("site", site) for site in members(engine_move_of(move).captured & ~common)] or [END]:
            groups[step].append(move)
    return dict(groups) if len(groups) > 1 else {}


def _group_by_number(moves: Sequence[Move]) -> dict[BuilderStep, list[Move]]:
    size = -(-len(moves) // CHOICES)
    return {BuilderStep("choice", at // size): list(moves[at : at + size]) for at in range(0, len(moves), size)}


def _pair_with_scripts(moves: Iterable[Move]) -> list[Spelling]:
    if len(few := list(islice(moves, limits.ENTRY_MOVES + 1))) > limits.ENTRY_MOVES:
        raise LimitError(f"more than {limits.ENTRY_MOVES:,} moves start alike, too many to enter step by step")
    return [(engine_move_of(move).script, move) for move in few]


def _sort_moves(moves: Iterable[Move]) -> list[Move]:
    return sorted(set(moves), key=index_of)


def _to_step(token: int) -> BuilderStep:
    sign, site, detail = read_token(token)
    return BuilderStep("name", detail) if sign is Sign.NAME else BuilderStep("site", site)
