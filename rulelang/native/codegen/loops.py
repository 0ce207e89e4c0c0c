"""Repetition, for paths and actions alike.

A loop whose rounds never fork keeps its one way in registers. Any other is followed breadth first,
through a queue in scratch memory. As in `lists`, an entry holds only the fields that vary. Ways that
differ only in their routes are merged, as in the interpreter's `Context.merge`, once there are many.
So a loop may give one way more than once.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.native.codegen import hashing, spellings
from rulelang.native.codegen.emitter import Emitter, count_words, set_all
from rulelang.native.codegen.lists import load_fields, pick_fields, replace_fields
from rulelang.native.codegen.proofs.bounds import flows_of, most_matches, most_ways
from rulelang.native.codegen.proofs.predicates import does_only
from rulelang.native.codegen.stacked import covered
from rulelang.native.codegen.way import ABSENT, ONE, ZERO, IrWay, Sink, Stage
from rulelang.native.llvm.builder import Lines
from rulelang.native.llvm.values import FALSE, TRUE, Value
from rulelang.runtime import scratch

_UNMERGED = 8  # so few ways are followed sooner than they are compared
_UNMERGED_CAPTURES = 48  # and so are these, if each round captures: two routes seldom have the same victims

_LoopNode: TypeAlias = n.Chain | n.Repeat | n.RepeatPath | n.Each | n.While

# An entry of a queue, after its link: the mover's route, the rounds done, the trail if there is one, and the key by
# which ways are merged. The key is a *level*, which is a number of rounds, and then the varying fields.
_ROUTE, _ROUNDS, _TRAIL = range(1, 4)


class Loop(NamedTuple):
    node: _LoopNode
    context: Hashable  # all that decides the stage's code, apart from the node and the start
    stage: Stage  # one round
    forks: bool = True  # may a round of a `while` have several ways?


def emit_repeat(out: Emitter, loop: Loop, bounds: tuple[Value, Value | None], start: IrWay, sink: Sink) -> None:
    """The ways after any number of rounds within the bounds. A `Chain` gives only those that cannot go on."""
    if _has_one_way_at_a_time(out, loop.node, start):
        _emit_repeat_in_place(out, loop, bounds, start, sink)
        return
    code = out.code
    least, most = bounds

    def find_level(rounds: Value) -> Value:
        # A path's cursor that recurs leads to nothing new, however many rounds have been done since.
        return (rounds < least).select(rounds, least) if isinstance(loop.node, n.RepeatPath) else rounds

    def enqueue(way: IrWay) -> None:
        out.spend()
        goes_on.set(TRUE)
        queue.add(way, next_round)

    if _chooses_mover_once(out, loop.node, start):
        out.guard(_is_within(bounds, ZERO), start, sink)
        queue = _queue_first_round(out, loop, start, TRUE if most is None else most > 0, find_level)
    else:
        queue = _Queue(out, loop, start, _find_varying(out, loop, start), find_level)
        queue.add(start, ZERO)
    with queue.each() as (way, rounds):
        goes_on = code.variable(FALSE)
        with code.when(TRUE if most is None else rounds < most):
            next_round = rounds + 1
            loop.stage(way, enqueue)
        wanted = _is_within(bounds, rounds)
        out.guard(wanted & ~goes_on.get() if isinstance(loop.node, n.Chain) else wanted, way, sink)


def _is_within(bounds: tuple[Value, Value | None], rounds: Value) -> Value:
    least, most = bounds
    return rounds >= least if most is None else (rounds >= least) & (rounds <= most)


def _has_one_way_at_a_time(out: Emitter, node: _LoopNode, start: IrWay) -> bool:
    if isinstance(node, n.RepeatPath):  # equal stacks may lie in different places, and so hide that a cursor recurs
        may_recur_unseen = out.rules.has_stacks and not does_only(out.rules, node, n.Does.CHOOSE)
        return most_matches(out.rules, node.body) <= 1 and not may_recur_unseen
    has_mover = start.state.known not in (None, ABSENT) and not flows_of(out.rules)[node.body].releases
    return most_ways(out.rules, node.body, has_mover=has_mover) <= 1


def _chooses_mover_once(out: Emitter, node: _LoopNode, start: IrWay) -> bool:
    """If so, the first round and the later ones are worth code of their own."""
    flow = flows_of(out.rules)[node.body]
    return not isinstance(node, n.RepeatPath) and start.state.known == ABSENT and flow.provides and not flow.releases


def _queue_first_round(
    out: Emitter, loop: Loop, start: IrWay, is_allowed: Value, find_level: Callable[[Value], Value]
) -> _Queue:
    """A queue of the ways after one round. A field that has one known value in all of them may stay known."""
    code = out.code
    opening = code.reserve_gap()
    exits: list[tuple[IrWay, Lines]] = []
    out.guard(is_allowed, start, lambda way: loop.stage(way, lambda end: exits.append((end, code.reserve_gap()))))
    fields = start.flatten()
    varying = set()
    for index, (first, *others) in enumerate(zip(*(way.flatten() for way, _ in exits), strict=True)):
        if any(other.text != first.text for other in others) or (
            first.known is None and first.text != fields[index].text
        ):
            varying.add(index)
        else:
            fields[index] = first
    example = start.unflatten(fields)
    with code.fill_gap(opening):
        queue = _Queue(out, loop, example, _find_varying(out, loop, example, varying), find_level)
    for way, gap in exits:
        with code.fill_gap(gap):
            out.spend()
            queue.add(way, ONE)
    return queue


def _emit_repeat_in_place(
    out: Emitter, loop: Loop, bounds: tuple[Value, Value | None], start: IrWay, sink: Sink
) -> None:
    code = out.code
    least, most = bounds
    is_short = most is not None and most.known is not None and most.known <= len(out.board.names)
    may_recur = isinstance(loop.node, n.RepeatPath) and not (is_short or flows_of(out.rules)[loop.node.body].captures)
    varying = _find_varying(out, loop, start)
    watched = [index for index in varying if index != _find_field(start, "trail")]
    watch = _Recurrence(out, pick_fields(start, watched), least) if may_recur else None
    with code.block() as end, _in_place(out, start, varying) as (way, rounds, advance):
        if watch:
            code.jump(end, watch.has_recurred(pick_fields(way, watched), rounds))
        if isinstance(loop.node, n.Chain):
            loop.stage(way, advance)
            out.guard(rounds > 0, way, sink)
        else:
            out.guard(_is_within(bounds, rounds), way, sink)
            out.guard(TRUE if most is None else rounds < most, way, lambda at: loop.stage(at, advance))


class _Recurrence:
    """Notices that a lone cursor runs in a circle, by Brent's method: it is compared with one from an earlier round.

    That one has done enough rounds, so all the cursors of the circle have been matches by then.
    """

    def __init__(self, out: Emitter, fields: list[Value], least: Value) -> None:
        self._out = out
        self._first = (least > 0).select(least, 0) + 1  # after one round, a cursor has the circle's heading
        self._due = out.code.variable(self._first)
        self._earlier = [out.code.variable(field) for field in fields]

    def has_recurred(self, fields: list[Value], rounds: Value) -> Value:
        is_same = rounds > self._first
        is_due = rounds.equals(self._due.get())
        for field, earlier in zip(fields, self._earlier, strict=True):
            is_same &= field.equals(earlier.get())
            earlier.set(is_due.select(field, earlier.get()))
        self._due.set(is_due.select(rounds * 2 + len(self._out.board.names), self._due.get()))
        return is_same


def emit_while(out: Emitter, loop: Loop, condition: Callable[[IrWay], Value], start: IrWay, sink: Sink) -> None:
    """Repeat for as long as a condition holds. A way that needs more than `limits.ROUNDS` rounds is dropped."""
    varying = _find_varying(out, loop, start)

    def do_round(way: IrWay, rounds: Value, go_on: Sink) -> None:
        holds = condition(way)
        out.guard(holds & (rounds < limits.ROUNDS), way, lambda going_on: loop.stage(going_on, go_on))
        out.guard(~holds, way, sink)

    def enqueue(way: IrWay) -> None:
        out.spend()
        queue.add(way, rounds + 1)

    if not loop.forks:
        with _in_place(out, start, varying) as (way, rounds, advance):
            do_round(way, rounds, advance)
        return
    # A way that recurs leads to nothing new, unless it has come by a better route. So most endless loops end soon.
    has_routes = _find_field(start, "route") in varying
    queue = _Queue(out, loop, start, varying, lambda rounds: rounds if has_routes else ZERO)
    queue.add(start, ZERO)
    with queue.each() as (way, rounds):
        do_round(way, rounds, enqueue)


@contextmanager
def _in_place(out: Emitter, start: IrWay, varying: list[int]) -> Iterator[tuple[IrWay, Value, Sink]]:
    """Code that runs for one way at a time and the rounds that it has done, until it gives the sink no next way."""
    code = out.code
    fields = [code.variable(value) for value in pick_fields(start, varying)]
    done = code.variable(0)
    with code.loop() as end, code.block() as onward:

        def advance(further: IrWay) -> None:
            set_all(fields, pick_fields(further, varying))
            done.set(rounds + 1)
            code.jump(onward)

        out.spend()
        rounds = done.get()
        yield replace_fields(start, varying, [field.get() for field in fields]), rounds, advance
        code.jump(end)


class _Queue:
    """The ways of a loop. Once there are many, it keeps only one of those that have the same level and fields."""

    def __init__(
        self, out: Emitter, loop: Loop, start: IrWay, varying: list[int], find_level: Callable[[Value], Value]
    ) -> None:
        """Each way has the fields of `start`, but for those that vary."""
        self._out = out
        self._start = start
        self._find_level = find_level
        beside_key = _find_field(start, "route"), _find_field(start, "trail")
        self._varying = [index for index in varying if index not in beside_key]
        self._key = _TRAIL + out.detail.fills_trail  # its word in an entry
        flow = flows_of(out.rules)[loop.node.body]
        self._unmerged = _UNMERGED_CAPTURES if flow.captures and not flow.releases else _UNMERGED
        self._seen = out.allocate_set()
        # These loops tend to write one script in many places, which would keep equal ways apart.
        repeats_scripts = out.effects.does(loop.node, n.Each, n.While, n.Release, n.Choose, n.ChooseNumber)
        self._scripts = out.allocate_set() if out.detail.script and repeats_scripts else None
        # Equal stacks may lie in different places too. Each of these sets has the first place of each.
        self._stack_sets = [out.allocate_set() for _ in range(3)] if out.rules.has_stacks else None
        self._count = out.code.variable(0)
        self._head = out.code.variable(out.allocate_record([ZERO]))  # the entry before the first that still waits
        self._tail = out.code.variable(self._head.get())

    def add(self, way: IrWay, rounds: Value) -> None:
        out = self._out
        code = out.code
        way = self._intern_scripts(way)
        level = self._find_level(rounds)
        trail = [way.trail] * out.detail.fills_trail
        new = out.allocate_record([ZERO, way.route, rounds, *trail, level, *pick_fields(way, self._varying)])
        self._count.set(self._count.get() + 1)
        with code.block() as merged:
            with code.when(self._count.get() > self._unmerged):
                if out.detail.spellings:
                    level = spellings.follow_guide(out, way, level)
                    code.store(out.work, new + self._key, level)
                key = [level, *pick_fields(self._intern_stacks(way, new), self._varying)]
                twin_key = hashing.add_to_set(out, self._seen, new + self._key, key)
                with code.when(twin_key.is_nonzero()):
                    out.free(new, self._key + count_words(key))
                    if out.detail.script:
                        self._merge_routes(out.address(twin_key - self._key), way)
                    code.jump(merged)
            code.store(out.work, self._tail.get(), new)
            self._tail.set(new)

    def _merge_routes(self, twin: Value, way: IrWay) -> None:
        """Leave in an entry the route by which a move is written, and the trail that goes with it."""
        out = self._out
        code = out.code
        route = code.load(twin, _ROUTE)
        precedes = out.call(scratch.route_precedes, way.route, route).is_nonzero()
        code.store(twin, _ROUTE, precedes.select(way.route, route))
        if out.detail.fills_trail:
            trail = code.load(twin, _TRAIL)
            kept = precedes.select(way.trail, trail)
            if out.detail.spellings:
                differ = precedes | out.call(scratch.route_precedes, route, way.route).is_nonzero()
                kept = (way.capturing & differ).select(kept, spellings.select_least_picks(out, way.trail, trail))
            code.store(twin, _TRAIL, kept)

    @contextmanager
    def each(self) -> Iterator[tuple[IrWay, Value]]:
        """Code that runs for each way and the rounds that it has done, even if it is added meanwhile."""
        out = self._out
        code = out.code
        with code.loop() as end:
            entry = code.load(out.work, self._head.get())
            code.jump(end, entry.is_zero())
            self._head.set(entry)
            way = load_fields(out, entry, self._key + 1, self._start, self._varying)
            rounds = code.load(out.address(entry), _ROUNDS)
            if out.detail.script:
                way = way._replace(route=code.load(out.address(entry), _ROUTE))
            if out.detail.fills_trail:
                way = way._replace(trail=code.load(out.address(entry), _TRAIL))
            yield way, rounds

    def _intern_stacks(self, way: IrWay, entry: Value) -> IrWay:
        """Let an entry name its stacks and its loose pile by the first places at which the queue has seen them."""
        out = self._out
        if self._stack_sets:
            way = covered.intern_stacks(out, way, self._start, self._stack_sets)
            out.store_all(out.address(entry), self._key + 1, pick_fields(way, self._varying))
        return way

    def _intern_scripts(self, way: IrWay) -> IrWay:
        return way._replace(choices=self._intern(way.choices), anchor=self._intern(way.anchor))

    def _intern(self, sequence: Value) -> Value:
        """The first place at which the queue has seen a sequence."""
        out = self._out
        if self._scripts is None or sequence.known is not None:
            return sequence
        first = out.call(scratch.add_to_set, self._scripts, sequence, out.code.load(out.work, sequence) + 1)
        return first.is_nonzero().select(first, sequence)


def _find_field(way: IrWay, name: str) -> int:
    """Its place in the flattened way."""
    blank: dict[str, Any] = {name: Value(ZERO.type, "")}
    texts = [value.text for value in way._replace(**blank).flatten()]
    return texts.index("")


def _find_varying(out: Emitter, loop: Loop, start: IrWay, given: Iterable[int] = ()) -> list[int]:
    """The given fields and those that a loop may change, found by emitting a round and throwing the code away."""
    varying = set(given)
    key = (loop.node, loop.context, frozenset(varying), *(value.known for value in start.flatten()))
    while key not in out.varying_fields:
        # Even equal fields get names of their own, so that none is mistaken for another, or for a variable's value.
        trial = next(out.trial_numbers)
        fields = [
            Value(value.type, f"%field{trial}.{index}", out.code) if index in varying or value.known is None else value
            for index, value in enumerate(start.flatten())
        ]
        ends: list[IrWay] = []
        with out.code.fill_gap([]):
            loop.stage(start.unflatten(fields), ends.append)
        changed = {at for end in ends for at, value in enumerate(end.flatten()) if value.text != fields[at].text}
        if changed <= varying:
            out.varying_fields[key] = sorted(varying)
        varying |= changed
    return out.varying_fields[key]
