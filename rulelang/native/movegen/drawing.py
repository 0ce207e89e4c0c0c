"""Code that draws one move of a plan, so that each legal move has exactly the same chance.

Every way has one index, and all indices are equally likely. After a rejected index, or a forbidden
move, the whole draw is made again. A move that has twins is kept with a chance of one in their
number. Rejections cannot show that there is no move, so after many of them each index is tried in
turn. That only answers the question: the move itself always comes from a draw. Where there are
too many indices for that, the move is drawn from the general code's list, which is as uniform.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from operator import and_
from typing import Protocol

from rulelang.native.codegen import lists, turns
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.way import ZERO, IrWay, Sink
from rulelang.native.costs import Chore, Event, SlowRoute
from rulelang.native.llvm.builder import Variable
from rulelang.native.llvm.values import FALSE, TRUE, Value
from rulelang.native.movegen.parts import Draw
from rulelang.native.movegen.plan import MovePlan
from rulelang.native.movegen.sampling import random_below
from rulelang.native.movegen.target import Target, sift
from rulelang.native.movegen.tiers import IndexedTier, find_drawn
from rulelang.runtime.machine import TOP

_HAS_MOVE = -(1 << 62)  # a number of attempts from which the indices are never tried in turn again


class Play(Protocol):
    """Emits the code that makes a move, and does not come back."""

    def __call__(self, way: IrWay, twins_disagree: Value = FALSE) -> None:
        """The condition tells whether some of the move's ways capture, and others do not."""


def emit_draw(out: Emitter, plan: MovePlan, way: IrWay, seed: Variable, play: Play, stuck: str) -> None:
    """Play the way of a whole move, or jump to `stuck`. The code goes on only if it gives up, for the general code."""
    code = out.code
    with code.block() as give_up:
        for branches in plan.tiers:
            tier = IndexedTier(out, plan, branches, way, give_up, for_sampling=True)
            with code.when(tier.total.is_nonzero()):
                if not all(map(tier.is_move, tier.branches)):
                    is_sparse = plan.is_sparse(branches)
                    with code.when(_has_way(out, tier, way) if is_sparse and branches is not plan.tiers[-1] else TRUE):
                        has_way = _emit_attempts(out, plan, tier, way, seed, play, is_sparse=is_sparse)
                        code.jump(give_up if is_sparse else stuck, TRUE if is_sparse else has_way)
                    continue
                index = random_below(seed, tier.total)
                if tier.may_copy_rules:
                    tier.nth(index, lambda chosen, *_: turns.finish_move(out, chosen, play))
                else:
                    chosen, _, _ = find_drawn(out, way, partial(tier.nth, index), stuck)
                    turns.finish_move(out, chosen, play)
                code.jump(stuck)
        code.jump(stuck)


def _has_way(out: Emitter, tier: IndexedTier, start: IrWay) -> Value:
    found = out.code.variable(FALSE)
    with lists.join_one(out, start._replace(kept=(ZERO,)), lambda _, keep: tier.each(tier.branches, keep)):
        found.set(TRUE)
    return found.get()


def _emit_attempts(
    out: Emitter, plan: MovePlan, tier: IndexedTier, start: IrWay, seed: Variable, play: Play, *, is_sparse: bool
) -> Value:
    """Draw until a move is played. If there is none, tell whether the tier has a way, and so bars the later tiers.

    A sparse tier is given up after about sixteen times the square root of its total, since by then a list is quicker.
    """
    code = out.code
    attempts = code.variable(0)
    has_way = code.variable(FALSE)
    top = code.load(out.work, TOP)
    index = code.variable(random_below(seed, tier.total))
    is_drawn = code.variable(TRUE)
    with code.loop() as exhausted:
        with code.block() as rejected:
            chosen, for_rules, rivals = find_drawn(out, start, partial(tier.nth, index.get()), rejected)
            has_way.set(TRUE)
            done = tier.finish_nth(chosen, Draw(for_rules, rejected))
            with code.when(~is_drawn.get(), rare=True):
                attempts.set(_HAS_MOVE)
                code.jump(rejected)
            merged = (done, FALSE) if rivals.known == 0 else _draw_lots(out, plan, tier, done, rivals, seed, rejected)
            code.tally(Event.SUCCESS)
            play(*merged)
        out.spend()
        code.store(out.work, TOP, top)
        code.tally(Event.REJECTION)
        attempts.set(attempts.get() + 1)
        if is_sparse:
            code.jump(exhausted, attempts.get() >> 4 >> (tier.total.highest_bit() >> 1) > 0, rare=True)
            index.set(random_below(seed, tier.total))
        else:
            in_turn = attempts.get() - tier.total
            code.jump(exhausted, in_turn >= tier.total, rare=True)
            is_drawn.set(in_turn < 0)
            index.set((in_turn < 0).select(random_below(seed, tier.total), in_turn))
    return has_way.get()


def _draw_lots(
    out: Emitter, plan: MovePlan, tier: IndexedTier, drawn: IrWay, rivals: Value, seed: Variable, rejected: str
) -> tuple[IrWay, Value]:
    """Reject with a chance of 1/2 at the second twin, 1/3 at the third, and so on. Of n twins, that leaves 1/n.

    It gives what `Play` takes.
    """
    code = out.code
    used = code.variable(drawn.used)
    disagree = code.variable(FALSE)

    def meet(twins: Value, twin: IrWay) -> None:
        disagree.set(disagree.get() | twin.captured.is_zero() ^ drawn.captured.is_zero())
        with code.when(twins > 1):
            code.jump(rejected, random_below(seed, twins).is_zero())

    with code.when(rivals.is_nonzero()), code.working_on(SlowRoute.TWINS_COUNTED), code.working_on(Chore.MERGING):
        meet_twins(out, plan, tier, drawn, rivals, meet, used)
    return drawn._replace(used=used.get()), disagree.get()


def meet_twins(
    out: Emitter,
    plan: MovePlan,
    tier: IndexedTier,
    drawn: IrWay,
    rivals: Value,
    meet: Callable[[Value, IrWay], None],
    used: Variable,
) -> None:
    """Find the indices of some branches that lead to the same move as a way, and at each tell how many there have been.

    The move runs the named moves of them all.
    """
    code = out.code
    target = Target(out, drawn)
    wanted = turns.identify(drawn, turns.make_record(out, drawn))
    twins = code.variable(0)

    def compare(way: IrWay) -> None:
        found = turns.identify(way, turns.make_record(out, way))
        is_twin = reduce(and_, map(Value.equals, found, wanted))
        with code.when(is_twin):
            twins.set(twins.get() + 1)
            used.set(used.get() | way.used)
            meet(twins.get(), way)

    def follow(_: IrWay, keep: Sink) -> None:
        contested = [branch for branch in tier.branches if branch.plan.rivals]
        tier.each(contested, sift(out, target, plan.around_rules, keep), target, rivals)

    start = out.position.start._replace(kept=(rivals,))
    if not (out.rules.rules or out.rules.forbids or out.rules.facts):  # without a list, the search can end early
        follow(start, lambda way: tier.finish_each(way, compare, target))
        return
    with lists.join(out, start, follow) as way:
        tier.finish_each(way, compare, target)
