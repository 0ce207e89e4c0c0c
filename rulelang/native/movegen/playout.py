"""Code for a whole random game. The position stays in registers, and memory is touched only for what is rare."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from operator import and_
from typing import TypeAlias

from rulelang.model.move import THROWN
from rulelang.native.codegen import turns
from rulelang.native.codegen.dice import Throws
from rulelang.native.codegen.emitter import Emitter, set_all
from rulelang.native.codegen.functions import GeneralCode
from rulelang.native.codegen.way import ZERO, IrWay
from rulelang.native.costs import Chore
from rulelang.native.llvm.builder import Function, Variable
from rulelang.native.llvm.values import FALSE, INT, POINTER, Value, constant
from rulelang.native.movegen.drawing import emit_draw
from rulelang.native.movegen.endings import EndingWatch
from rulelang.native.movegen.going_out import define_put_out
from rulelang.native.movegen.plan import plan_moves
from rulelang.native.movegen.repetitions import RepetitionTable
from rulelang.native.movegen.sampling import draw_throw, random_below
from rulelang.native.movegen.workspace import FREE, MAY_BE_OVER
from rulelang.runtime import verdicts
from rulelang.runtime.machine import (
    LIST,
    MOVES,
    OCCURRENCES,
    PAUSED,
    PAUSED_PLAYOUT,
    PIECE_OCCURRENCES,
    PLIES,
    QUIET,
    SEED,
    SINCE,
    TOP,
)
from rulelang.runtime.records import RESETS_SHIFT

_Play: TypeAlias = Callable[[turns.IrRecord], None]  # emits the code that makes a move, and does not come back


def define_playout(general: GeneralCode) -> Function:
    """As `Machine.playout`."""
    return general.define("playout", [POINTER, POINTER, POINTER, INT, INT], partial(_emit_playout, general))


def define_logged_playout(general: GeneralCode) -> Function:
    """As `Machine.logged_playout`."""
    parameters = [POINTER, POINTER, POINTER, INT, INT, POINTER]
    return general.define("logged_playout", parameters, partial(_emit_playout, general), general.full_detail)


def define_sample(general: GeneralCode) -> Function:
    """As `Machine.sample`."""
    return general.define("sample", [POINTER, POINTER], partial(_emit_sample, general, is_detailed=False))


def define_detailed_sample(general: GeneralCode) -> Function:
    """As `Machine.detailed_sample`."""
    emit_body = partial(_emit_sample, general, is_detailed=True)
    return general.define("detailed_sample", [POINTER, POINTER], emit_body, general.full_detail)


def _emit_sample(general: GeneralCode, out: Emitter, *, is_detailed: bool) -> None:
    code = out.code
    work, position, target = code.parameters
    seed = code.variable(code.load(work, SEED))

    def play(record: turns.IrRecord) -> None:
        out.store_all(target, 0, [*record.position, record.facts, *[record.used] * is_detailed])
        code.store(work, SEED, seed.get())
        out.ret(1)

    def spill() -> Value:
        code.store(work, TOP, FREE)
        return position

    with code.block() as stuck:
        _emit_move(general, out, out.load_start(), spill, seed, play, stuck)
    out.ret(0)


def _emit_playout(general: GeneralCode, out: Emitter) -> None:
    code = out.code
    work, start, given_counts, past, past_length, longest, *log = code.parameters
    position = [code.variable(field) for field in out.position.load(start)]
    counted = (QUIET, MOVES, *range(SINCE, general.history_words))
    counts = {index: code.variable(code.load(given_counts, index)) for index in counted}
    played = code.variable(0)
    code.store(work, MAY_BE_OVER, 0)
    resets = code.variable(0)
    seed = code.variable(code.load(work, SEED))
    is_new = code.load(work, PAUSED_PLAYOUT).is_zero()
    seen = RepetitionTable(out, past, past_length, is_new) if general.traits.uses_occurrences else None
    state = [*position, *counts.values(), played, seed, *(seen.variables if seen else ())]
    state += [resets] * general.traits.has_chance
    with code.when(~is_new, rare=True):
        _emit_resume(out, state)
    endings = EndingWatch(out)
    spilled_position = code.local(INT, general.position_words)
    spilled_counts = code.local(INT, general.history_words)

    def has_thrown() -> Value:
        """Was the latest ply a throw?"""
        return (resets.get() & THROWN).is_nonzero() if general.traits.has_chance else FALSE

    with code.loop(), code.block() as judge_again:
        fields = [variable.get() for variable in position]
        out.position.unpack(fields)
        if log:
            out.store_all(code.offset(log[0], played.get() * general.detailed_words), 0, fields)
        with code.working_on(Chore.REPETITIONS):
            occurrences = seen.count_present(has_thrown()) if seen else constant(1)
        present = {OCCURRENCES: occurrences, PIECE_OCCURRENCES: constant(1)}
        present |= {index: variable.get() for index, variable in counts.items()}
        out.history_counts = [present[index] for index in range(general.history_words)]
        free = seen.free.get() if seen else constant(FREE)
        out.refuel()
        code.store(work, TOP, free)
        way = out.complete_start()

        def spill() -> Value:
            """Put the position into memory, for a call of another function."""
            code.store(work, TOP, free)
            out.store_all(spilled_position, 0, fields)
            return spilled_position

        def give_verdict(moves: Value) -> None:
            out.store_all(spilled_counts, 0, out.history_counts)
            verdict = code.call(general.define_verdict(history=True), work, spill(), moves, spilled_counts)
            if general.traits.players_go_out:  # a playout does not settle a position until that is needed
                with code.when(out.compute(verdicts.goes_on, verdict).is_nonzero()):
                    out.call(define_put_out(general), spill(), verdict)
                    set_all(position, out.position.load(spilled_position))
                    resets.set(0)
                    code.store(work, MAY_BE_OVER, 0)
                    code.jump(judge_again)
            code.store(work, PLIES, played.get())
            code.store(work, SEED, seed.get())
            out.ret(verdict)

        # The exact verdict can wait until the game may be over. A move is drawn even then, to see if there is one.
        over = (played.get() >= longest) | endings.emit_any_holds(way)

        with code.when(over, rare=True):
            code.store(work, MAY_BE_OVER, 1)

        moves = code.variable(0)
        with code.block() as moved:

            def play(record: turns.IrRecord) -> None:
                with code.when(code.load(work, MAY_BE_OVER).is_nonzero(), rare=True):
                    moves.set(1)
                    code.jump(stuck)
                set_all(position, record.position)
                resets.set(record.resets)
                if log:  # the position follows once it is settled
                    entry = code.offset(log[0], (played.get() + 1) * general.detailed_words)
                    out.store_all(entry, general.position_words, [record.facts, record.used])
                code.jump(moved)

            with code.block() as stuck:
                _emit_move(general, out, way, spill, seed, play, stuck)
            give_verdict(moves.get())

        for index, count in counts.items():
            reset = FALSE if index == MOVES else resets.get().bit(0 if index == QUIET else index - SINCE + 1)
            count.set(reset.select(ZERO, count.get() + (~has_thrown()).resize(64)))
        if seen and general.traits.captures_are_final:
            seen.clear_if(resets.get().bit(0))
        played.set(played.get() + 1)
        with code.when(out.charge(1) < 0, rare=True):
            code.store(work, TOP, free)
            code.store(work, PAUSED_PLAYOUT, out.allocate_record([variable.get() for variable in state]))
            code.ret(PAUSED)


def _emit_resume(out: Emitter, state: list[Variable]) -> None:
    """Read back the variables that a paused playout has left in scratch memory."""
    saved = out.address(out.code.load(out.work, PAUSED_PLAYOUT))
    set_all(state, out.load_all(saved, 0, [variable.get() for variable in state]))
    out.code.store(out.work, PAUSED_PLAYOUT, 0)


def _emit_move(
    general: GeneralCode, out: Emitter, way: IrWay, spill: Callable[[], Value], seed: Variable, play: _Play, stuck: str
) -> None:
    """Play a throw or a random move, or jump to `stuck`. `spill` gives the position in memory, for the general code."""
    code = out.code
    if out.rules.dice:
        throws = Throws(out, way)
        with code.when(throws.is_chance):
            with code.working_on(Chore.THROWING):
                roll = throws.find_roll([draw_throw(code, seed, dice) for dice in out.rules.dice])
            play(turns.make_throw_record(out, roll))

    def play_way(way: IrWay, twins_disagree: Value = FALSE) -> None:
        record = turns.make_record(out, way)
        resets = code.variable(record.resets)
        if general.search_detail.script and twins_disagree.known != 0:
            with code.when(twins_disagree, rare=True):
                resets.set(_look_up_resets(general, out, spill(), turns.identify(way, record)))
        play(record._replace(resets=resets.get()))

    plan = plan_moves(out.rules, out.detail.named)
    if plan:
        emit_draw(out, plan, way, seed, play_way, stuck)
    if plan is None or plan.may_give_up(for_sampling=True):
        _sample_listed(general, out, spill(), seed, play, stuck)


def _list_moves(general: GeneralCode, out: Emitter, position: Value) -> Value:
    return out.call(general.define_list(out.detail._replace(script=general.search_detail.script)), position)


def _look_up_resets(general: GeneralCode, out: Emitter, position: Value, key: list[Value]) -> Value:
    """Those of a move in the general code's list, which knows the way by which it is written."""
    code = out.code
    _list_moves(general, out, position)
    entry = code.variable(code.load(out.work, LIST))
    with code.loop() as found:
        listed = out.load_all(out.address(entry.get()), 1, key)
        code.jump(found, reduce(and_, map(Value.equals, listed, key)))
        entry.set(code.load(out.work, entry.get()))
    return code.load(out.address(entry.get() + turns.RECORD), general.position_words) >> RESETS_SHIFT


def _sample_listed(
    general: GeneralCode, out: Emitter, position: Value, seed: Variable, play: _Play, stuck: str
) -> None:
    """Play a random move of the general code's list, or jump to `stuck`."""
    code = out.code
    count = _list_moves(general, out, position)
    code.jump(stuck, count.is_zero())
    entry = code.variable(code.load(out.work, LIST))
    with code.for_range(0, random_below(seed, count)):
        entry.set(code.load(out.work, entry.get()))
    record = out.address(entry.get() + turns.RECORD)
    facts = code.load(record, general.position_words)
    used = code.load(record, general.record_words, out.position.used_type)
    play(turns.IrRecord(out.position.load(record), facts & (1 << RESETS_SHIFT) - 1, facts >> RESETS_SHIFT, used))
