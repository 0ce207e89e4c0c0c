"""Code for whole moves and endings, for any game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.move import THROWN, Sign, token
from rulelang.model.players import Player
from rulelang.model.result import Verdict
from rulelang.model.rules import Ending, Rules
from rulelang.native.codegen import hashing, lists, spellings
from rulelang.native.codegen.branch_free import never_forks
from rulelang.native.codegen.dice import Throws
from rulelang.native.codegen.emitter import Emitter, count_words
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.stacked import covered
from rulelang.native.codegen.way import ABSENT, NOWHERE, TO_MOVE, ZERO, IrScope, IrWay, Sink, Stage, View
from rulelang.native.llvm.values import FALSE, Value, constant
from rulelang.runtime import scratch
from rulelang.runtime.machine import ALL_WAYS, LIST, NOTHING, TOO_COMPLEX
from rulelang.runtime.records import DESTINATION_SHIFT, RESETS_SHIFT
from rulelang.runtime.verdicts import encode_verdict

RECORD = 2  # where the record starts in an entry of `emit_move_list`, after the link and the ends that tell moves apart
_WRITTEN = (1 << RESETS_SHIFT + 1) - 1  # the facts that are those of the way by which a move is written


class IrRecord(NamedTuple):
    """A move, as `runtime.records` describes it."""

    position: list[Value]
    ends: Value
    resets: Value
    used: Value  # only a detailed record has this

    @property
    def facts(self) -> Value:
        return self.ends | self.resets << RESETS_SHIFT


def finish_move(out: Emitter, chosen: IrWay, sink: Sink) -> None:
    """Go on from a way of `turn`: the rules act, what is forbidden is struck out, and the facts are noted."""
    apply_rules(out, chosen, sink, partial(judge_move, out))


def apply_rules(out: Emitter, chosen: IrWay, sink: Sink, *last: Stage) -> None:
    attempts = list_attempts(out.rules)

    def try_rule(attempt: n.Action, way: IrWay, then: Sink) -> None:
        out.ways(attempt, unblock(out, way), TO_MOVE, then)

    stages: list[Stage] = [*(partial(try_rule, attempt) for attempt in attempts), *last]
    lists.emit_sequence(out, stages, chosen, sink, lambda index, way: never_forks(out, attempts[index], way))


@cache_per_game
def list_attempts(rules: Rules) -> tuple[n.Action, ...]:
    """Each rule as an action that always has a way."""
    return tuple(n.Else((rule, n.Then(())), span=rule.span) for rule in rules.rules)


def unblock(out: Emitter, way: IrWay) -> IrWay:
    """The way once the pieces that it has taken have left."""
    return covered.uncover(out, way._replace(blocked=out.position.nowhere), way.blocked)


def judge_move(out: Emitter, acted: IrWay, sink: Sink) -> None:
    """Go on from a way on which the rules have acted, unless it is forbidden."""
    way = unblock(out, acted)
    with out.code.block() as forbidden:
        for forbid in out.rules.forbids:
            out.code.jump(forbidden, out.value(forbid.condition, way, TO_MOVE))
        sink(_note_facts(out, way))


def _note_facts(out: Emitter, way: IrWay) -> IrWay:
    used = way.used
    for bit, fact in enumerate(out.rules.facts, len(out.rules.moves)):
        if out.detail.named >> bit & 1:
            used |= out.value(fact, way, TO_MOVE).resize(used.type.bits) << bit
    return way._replace(used=used)


def find_origin(way: IrWay) -> Value:
    return way.released.select(NOWHERE, way.origin)


def make_record(out: Emitter, way: IrWay) -> IrRecord:
    destination = (way.state.equals(ABSENT) | way.released).select(NOWHERE, way.at)
    ends = (find_origin(way) + 1) | (destination + 1) << DESTINATION_SHIFT
    resets = way.captured.is_nonzero().resize(64)
    for bit, watched in enumerate(out.rules.watches, 1):
        resets |= (way.used & watched).is_nonzero().resize(64) << bit
    return IrRecord(out.position.pack(way), ends, resets, way.used)


def identify(way: IrWay, record: IrRecord) -> list[Value]:
    """What twins have in common, and no two moves."""
    return [(find_origin(way) < 0).select(ZERO, record.ends), *record.position]


def make_throw_record(out: Emitter, roll: list[Value]) -> IrRecord:
    return IrRecord(out.position.pack_with_roll(roll), ZERO, constant(THROWN), constant(0, out.position.used_type))


def emit_move_list(out: Emitter) -> None:
    """The body of a function that lists the different moves, from `work[LIST]` on, and returns their number.

    After its record, an entry has the named moves that ran and, with a script, the captured sites,
    that script and a trail. With spellings, its other scripts come last.
    """
    code = out.code
    start = out.load_start()
    seen = out.allocate_set()
    count = code.variable(0)
    code.store(out.work, LIST, 0)
    if out.rules.dice:
        _emit_throw_list(out, Throws(out, start))

    def add(way: IrWay) -> None:
        record = make_record(out, way)
        key = identify(way, record)
        details = [record.facts, way.used]
        if out.detail.script:
            details += [way.captured, _emit_script(out, way), way.trail]
        details += [constant(NOTHING)] * out.detail.spellings
        if out.detail.trail:
            key[0] |= count.get() * code.load(out.work, ALL_WAYS) << RESETS_SHIFT  # then no way has a twin
        fields = [code.load(out.work, LIST), *key, *details]
        entry = out.allocate_record(fields)
        twin_key = hashing.add_to_set(out, seen, entry + 1, key)
        with code.block() as end:
            with code.when(twin_key.is_nonzero()):
                out.free(entry, count_words(fields))
                _merge_details(out, out.address(twin_key + count_words(key)), details)
                code.jump(end)
            code.store(out.work, LIST, entry)
            count.set(count.get() + 1)
            out.fail(count.get() > limits.MOVES, TOO_COMPLEX)

    with lists.join(out, start, out.stage(out.rules.turn, TO_MOVE)) as chosen:
        finish_move(out, chosen, add)
    out.ret(count.get())


def _emit_throw_list(out: Emitter, throws: Throws) -> None:
    """In a chance position, list the throws and return. The list starts with its latest entry, the least."""
    code = out.code
    with code.when(throws.is_chance):
        count = throws.count()
        with code.for_range(count - 1, -1, -1) as index:
            roll = throws.find_roll(throws.find_places(index))
            record = make_throw_record(out, roll)
            details = [record.facts, constant(0, out.position.used_type)]
            if out.detail.script:
                script = constant(NOTHING)
                for number in roll:
                    script = (number < 0).select(script, out.call(scratch.append, script, number + token(Sign.ROLL)))
                details += [out.position.nowhere, script, constant(NOTHING)]
            details += [constant(NOTHING)] * out.detail.spellings
            code.store(
                out.work, LIST, out.allocate_record([code.load(out.work, LIST), ZERO, *record.position, *details])
            )
        out.ret(count)


def _emit_script(out: Emitter, way: IrWay) -> Value:
    script = out.code.variable(out.write_script(way, way.anchor))
    with out.code.when(out.code.load(out.work, script.get()).is_zero()):
        name = (way.label > 0).select(way.label, 0) + token(Sign.NAME)
        script.set(out.call(scratch.append, NOTHING, name))
    return script.get()


def _merge_details(out: Emitter, address: Value, new: list[Value]) -> None:
    """Add a way to the details of a move that is listed already: its facts, named moves, captures and script."""
    old = out.load_all(address, 0, new)
    is_better = FALSE  # without scripts either way will do, as `twins` has shown
    if out.detail.script:  # the earlier script wins, and of equal ones that with the lower set of captures
        order = out.call(scratch.compare_sequences, new[3], old[3])
        is_better = order.is_zero() | order.equals(1) & new[2].compare("ult", old[2])
    written = list(map(is_better.select, new, old))
    if out.detail.spellings:
        is_same = order.equals(1)
        written[4] = is_same.select(spellings.select_least_picks(out, new[4], old[4]), written[4])
        written[5] = spellings.add_script(out, old[5], is_better.select(old[3], new[3]), ~is_same)
    facts = written[0] & _WRITTEN | (old[0] | new[0]) & ~_WRITTEN
    out.store_all(address, 0, [facts, old[1] | new[1], *written[2:]])


def emit_endings(out: Emitter, way: IrWay, *, history: bool) -> Iterator[tuple[Value, Value]]:
    """For each ending in each view, in order: whether it holds, and the verdict if so. The code is emitted lazily."""
    seating = out.seating
    for index, ending in enumerate(out.rules.endings):
        if history or not ending.uses_history:
            for view in reversed(seating.views):
                holds = emit_holds(out, ending, way, view, out.value(ending.condition, way, IrScope(view)))
                yield holds, seating.select_by_player(view, partial(_encode_ending, out, index))


def emit_holds(out: Emitter, ending: Ending, way: IrWay, view: View, condition: Value) -> Value:
    """Whether an ending holds in a view, given whether its condition does."""
    holds = condition & out.seating.is_in(view)
    if ending.player is not None:
        holds &= out.seating.player(view).equals(ending.player)
    return holds & ~Throws(out, way).is_chance if ending.waits_for_throw else holds


def _encode_ending(out: Emitter, index: int, player: Player) -> Value:
    verdict = partial(Verdict.of, index, out.rules.endings[index].result, player, len(out.rules.players))
    return out.seating.look_up_by_out(lambda players: encode_verdict(verdict(players)))


def encode_stalemate(out: Emitter) -> Value:
    """The verdict when there is no move, and no ending holds."""
    verdict = partial(Verdict.drawn, len(out.rules.players))
    return out.seating.look_up_by_out(lambda players: encode_verdict(verdict(out=players)))
