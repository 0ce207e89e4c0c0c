"""The generator of a turn that is several moves in a row, such as one for each die. Only the earlier ones are listed.

Most of such a turn's ways are those of its last move, which is the same for each way of the earlier
ones. An index is one of those ways, a piece of the player's there, and a way of the last move with
that piece. Each way has as many indices as the one with the most pieces needs.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.native.codegen import lists, shared
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.bounds import most_ways
from rulelang.native.codegen.proofs.gains import find_gains
from rulelang.native.codegen.proofs.predicates import as_integer
from rulelang.native.codegen.stacked import covered
from rulelang.native.codegen.way import TO_MOVE, ZERO, IrWay, Sink
from rulelang.native.llvm.values import Value, constant
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.generators import IndexedMoves, MoveGenerator
from rulelang.native.movegen.heads import Head
from rulelang.native.movegen.parts import divide
from rulelang.native.movegen.sampling import nth_member
from rulelang.native.movegen.surroundings import Mover, Surroundings
from rulelang.native.movegen.target import Target, sift
from rulelang.runtime import scratch

_MOST_WAYS = 4  # of one piece
_MOST_GAINS = 2
_MOST_CHANGES = 4
_MOST_ROWS = 6  # as many as the orders of three dice


@dataclass(frozen=True)
class LastMoveGenerator(MoveGenerator):
    earlier: n.Action
    last: n.Action
    around: Surroundings  # between the two
    most: int  # ways of the last move for one piece

    def is_exact(self) -> bool:
        return False

    def most_later(self) -> int:
        return len(self.around.rules.board.names) * self.most

    def index_moves(self, out: Emitter, way: IrWay, among: Value, give_up: str) -> IndexedMoves:
        code = out.code
        most_pieces = code.variable(1)

        def find_earlier(start: IrWay, keep: Sink) -> None:
            def note(done: IrWay) -> None:
                most_pieces.set(most_pieces.get().intrinsic("smax", out.position.own(done).popcount()))
                keep(done.without_mover())

            out.ways(self.earlier, start, TO_MOVE, note)

        ways = lists.WayList(out, way, find_earlier, among.is_nonzero())
        entries = out.call(scratch.list_entries, ways.first, ways.count)
        size = most_pieces.get() * self.most

        def nth(index: Value, sink: Sink) -> None:
            number, later = divide(index, size)
            piece, wanted = divide(later, constant(self.most))
            start = lists.load_fields(out, code.load(out.work, entries + number), 1, ways.example, ways.varying)
            pieces = out.position.own(start)
            seen = code.variable(0)

            def count(found: IrWay) -> None:
                number = seen.get()
                seen.set(number + 1)
                out.guard(number.equals(wanted), found, sink)

            with code.when(piece < pieces.popcount()):
                self._move(out, start, nth_member(code, pieces, piece), count)

        def each_towards(target: Target | None, sink: Sink) -> None:
            def try_pieces(start: IrWay) -> None:
                with out.for_each_bit(out.position.own(start) & self._find_origins(out, start, target)) as site:
                    self._move(out, start, site, sink)

            with ways.each() as start:
                sift(out, target, self.around, try_pieces)(start)

        return IndexedMoves(ways.count * size, nth, partial(each_towards, None), each_towards)

    def _move(self, out: Emitter, way: IrWay, site: Value, sink: Sink) -> None:
        shared.emit_call(out, self.last, out.pick_mover(way, TO_MOVE, site, owner=ZERO), TO_MOVE, sink)

    def _find_origins(self, out: Emitter, way: IrWay, target: Target | None) -> Value:
        """The sites from which the last move may lead to a target.

        Apart from some fixed sites, let only one travel of the chosen piece make a stack taller. If the
        target has such a stack, the piece has gone there, and its own site has lost a piece for good.
        """
        rules = out.rules
        if target is None or not (rules.has_stacks and _moves_only_its_piece(rules, self.around.after)):
            return out.position.everywhere
        fixed = find_gains(rules, self.around.after).sites
        has_gone = (covered.find_taller(out, target.way, way) & ~fixed).is_nonzero()
        return has_gone.select(covered.find_taller(out, way, target.way) | fixed, out.position.everywhere)


def _moves_only_its_piece(rules: Rules, actions: tuple[n.Action, ...]) -> bool:
    """Do they travel or `go` once at most, with the first mover, and add pieces only to fixed sites?"""
    does = effects_of(rules).does
    first, *later = (part for action in actions for part in _flatten(action))
    if does(first, n.By, n.Release) or any(does(part, n.Does.MOVE_PIECE) for part in later):
        return False
    deeds = [part for part in n.descendants(first, *later) if isinstance(part, n.Place | n.PutUnder | n.Put)]
    return find_gains(rules, actions).others <= 1 and not any(find_gains(rules, (deed,)).others for deed in deeds)


def _flatten(action: n.Action) -> list[n.Action]:
    if isinstance(action, n.Named):
        return _flatten(action.body)
    return [step for part in action.parts for step in _flatten(part)] if isinstance(action, n.Then) else [action]


def plan_last_moves(tier: n.Action, whole_turn: Surroundings) -> list[Head]:
    """A head for each row of moves that the tier has, or none unless all suit."""
    rules = whole_turn.rules
    heads = []
    for *steps, last in _list_rows(rules, tier):
        earlier = n.Then(tuple(steps), span=tier.span)
        around = whole_turn.past(earlier).ahead_of(last)
        most = most_ways(rules, last, has_mover=True)
        is_last_move = last in shared.find_shared(rules) and _starts_with_piece(last) and around.mover is Mover.NONE
        is_last_move &= around.has_done(n.Does.RELEASE)
        if not (is_last_move and 1 <= most <= _MOST_WAYS and _is_sifted(around)):
            return []
        row = n.Then((earlier, last), span=tier.span)
        generator = LastMoveGenerator(earlier, last, around, int(most))
        heads.append(Head(Alternative(steps=(row,)), generator, row, is_distinct=False))
    return heads if len(heads) <= _MOST_ROWS else []


def _is_sifted(around: Surroundings) -> bool:
    """Do few of the earlier ways come near to any one move? If not, a search for twins costs as much as a list."""
    if around.rules.has_stacks:
        return find_gains(around.rules, around.after).others <= _MOST_GAINS
    return around.most_changes <= _MOST_CHANGES


def _list_rows(rules: Rules, action: n.Action) -> list[tuple[n.Action, ...]]:
    """Sequences that together have the ways of an action. Each is opened as far as its last move."""
    match action:
        case _ if action in shared.find_shared(rules):
            pass
        case n.Named():
            return [(replace(action, body=n.Then(())), *row) for row in _list_rows(rules, action.body)]
        case n.Either():
            return [row for part in action.parts for row in _list_rows(rules, part)]
        case n.Then(parts=(*earlier, last)):
            return [(*earlier, *row) for row in _list_rows(rules, last)]
        case n.Repeat() if (rounds := as_integer(action.least) or 0) >= 2 and as_integer(action.most) == rounds:
            fewer = n.Integer(rounds - 1)
            return [(replace(action, least=fewer, most=fewer) if rounds > 2 else action.body, action.body)]
    return [(action,)]


def _starts_with_piece(action: n.Action) -> bool:
    """Is the first thing that it does to choose one of the player's pieces?"""
    return any(isinstance(first, n.ByKind) and first.chooses for first in _flatten(action)[:1])
