"""Searches one move deeper each time, until the budget is spent or the result is certain."""

from __future__ import annotations

from rulelang.runtime.common import ENDLESS, clear, copy, hash_words, mix, out_of_budget
from rulelang.runtime.going_out import put_out_losers
from rulelang.runtime.history import Root, extend_history, judge, start_history
from rulelang.runtime.legal_moves import fetch_record, is_to_throw, strike_out
from rulelang.runtime.machine import NO_ROOM, PAUSED, SIZE, STACK_START, Machine
from rulelang.runtime.memory import allocate, allocate_up_to, read_packed
from rulelang.runtime.pieces import players_out
from rulelang.runtime.records import captures
from rulelang.runtime.runner import Runner
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Words, signed
from rulelang.runtime.verdicts import ONGOING, draw_among, outcome_of, win_for
from rulelang.search.alphabeta.frames import AlphaBeta, SearchFrame, history_at, is_same_side, record_place
from rulelang.search.alphabeta.ordering import BUTTERFLY, credit_best_move, move_in_order, order_moves, pick_move
from rulelang.search.alphabeta.scores import DECISIVE, NOISE, WON, score_estimate, score_outcome
from rulelang.search.alphabeta.throws import add_throw, throw_alpha, throw_beta, weigh_throws
from rulelang.search.alphabeta.transpositions import (
    Transposition,
    applies_to,
    cut_off,
    find_transposition,
    hash_history,
    store_transposition,
)
from rulelang.search.alphabeta.variations import clear_variation, note_variation
from rulelang.search.evaluation import Evaluation, allocate_features

_DEEPEST = 99
_CAPTURE_DEPTH = 8  # how far past the horizon captures are followed
_TRANSPOSITIONS = 1 << 20
_OUT_OF_NODES = 1


def best_record(
    runner: Runner, root: Root, evaluation: Evaluation, seed: int, nodes: int | None, seconds: float | None
) -> bytes:
    """The record of the best move found. The game must not be over, and a player must be to choose.

    Of more than two players, the evaluation must be that player's.
    """
    search = new_search(runner, root, evaluation, seed, nodes, seconds)
    record = allocate(runner.record_words)
    while runner.run(deepen, search, record, seconds=seconds) == PAUSED:
        search.is_over = True  # the time is up, so the next run only fetches the choice
    return read_packed(record, runner.record_words)


def new_search(
    sizes: Sizes, root: Root, evaluation: Evaluation, seed: int, nodes: int | None, seconds: float | None
) -> AlphaBeta:
    most_nodes = min(nodes or ENDLESS, ENDLESS)
    expected_nodes = most_nodes if seconds is None else int(min(seconds, 1) * _TRANSPOSITIONS)
    table, words = allocate_up_to(min(_TRANSPOSITIONS, 16 + expected_nodes) * Transposition.words, dense=True)
    return AlphaBeta.new(
        root=root,
        evaluation=evaluation,
        seed=mix(signed(seed)),
        most_nodes=most_nodes,
        table=table,
        table_size=words // Transposition.words,
        butterfly=allocate(BUTTERFLY),
        features=allocate_features(sizes),
    )


def deepen(machine: Machine, work: Words, stack: Words, search: AlphaBeta, record: Words) -> int:
    """The stack has the root's position, and then its frame."""
    bottom = SearchFrame(stack + STACK_START + machine.position_words)
    if not search.next_frame:
        if search.nodes:  # after NO_ROOM, so that the choice does not depend on how much memory there was
            search.nodes = 0
            clear(search.table, search.table_size * Transposition.words)
            clear(search.butterfly, BUTTERFLY)
        _start_iteration(machine, stack, search, 1)
    while not search.is_over:
        status = _search(machine, work, stack, search)
        if status < 0 and status != PAUSED:
            return status
        # The last choice was tried first, so even part of an iteration improves on it.
        if status == 0 or bottom.best > -DECISIVE:
            search.choice = bottom.best_move
        if status == PAUSED:
            return status
        lead = search.least_lead if search.rates_moves else abs(bottom.best)
        search.is_over = status == _OUT_OF_NODES or lead >= WON - bottom.depth or bottom.depth == _DEEPEST
        _start_iteration(machine, stack, search, bottom.depth + 1)
    return fetch_record(machine, work, stack, search.root, search.choice, record)


def _start_iteration(machine: Machine, stack: Words, search: AlphaBeta, depth: int) -> None:
    copy(stack + STACK_START, search.root.position, machine.position_words)
    search.next_frame = STACK_START + machine.position_words
    frame = SearchFrame(stack + search.next_frame)
    frame.below = 0
    frame.position = STACK_START
    frame.ply = 0
    frame.depth = depth
    frame.alpha = -WON
    frame.beta = WON
    search.least_lead = WON
    start_history(machine, search.root, history_at(stack, search.next_frame))


def _search(machine: Machine, work: Words, stack: Words, search: AlphaBeta) -> int:
    """Go on with an iteration. The result is 0 once it is complete."""
    at = search.next_frame
    search.next_frame = 0
    while True:
        failure = _open_frame(machine, work, stack, search, at)
        if failure:
            return failure
        frame = SearchFrame(stack + at)
        while frame.tried == frame.moves or frame.best >= frame.beta:
            if frame.tried and frame.depth > 0:
                store_transposition(search, frame)
                if frame.best > frame.alpha and not _has_throws(machine, frame):
                    credit_best_move(machine, stack, search, at)
            if not frame.below:
                return 0
            child = frame
            at = child.below
            frame = SearchFrame(stack + at)
            keeps_side = is_same_side(machine, search, stack + frame.position, stack + child.position)
            score = child.best if keeps_side else -child.best
            if _has_throws(machine, frame):
                add_throw(stack, frame, score)
                continue
            if search.rates_moves:
                note_variation(machine, stack, search, frame, child, score)
            if score > frame.best:
                frame.best = score
                frame.best_move = move_in_order(stack, frame, frame.tried - 1)
        if search.nodes >= search.most_nodes:
            return _OUT_OF_NODES
        search.nodes += 1
        at = _push_frame(machine, work, stack, search, at)
        if at < 0:
            return at
        if out_of_budget(work):
            search.next_frame = at
            return PAUSED


def _has_throws(machine: Machine, frame: SearchFrame) -> bool:
    return machine.traits.has_chance and frame.weight > 0


def _push_frame(machine: Machine, work: Words, stack: Words, search: AlphaBeta, at: int) -> int:
    """Start the frame for the next move of a frame. Return its place, or a failure."""
    frame = SearchFrame(stack + at)
    above = frame.order + frame.moves
    child = SearchFrame(stack + above)
    child.below = at
    if _has_throws(machine, frame):
        child.position = record_place(machine, at, frame.tried)
        child.ply = frame.ply
        child.depth = frame.depth
        alpha = throw_alpha(stack, frame)
        beta = throw_beta(stack, frame)
    else:
        child.position = record_place(machine, at, pick_move(stack, frame))
        child.ply = frame.ply + 1
        child.depth = frame.depth - 1
        alpha = max(frame.alpha, frame.best)
        beta = frame.beta
        if search.rates_moves:
            clear_variation(machine, search, child.ply)
            alpha = alpha if frame.below else -WON
    position = stack + child.position
    history = history_at(stack, above)
    extend_history(machine, search.root, history_at(stack, at), position, history)
    failure = put_out_losers(machine, work, stack, search.root, history, position, record_place(machine, above, 0))
    if failure:
        return failure
    keeps_side = is_same_side(machine, search, stack + frame.position, position)
    child.alpha = alpha if keeps_side else -beta
    child.beta = beta if keeps_side else -alpha
    frame.tried += 1
    return above


def _open_frame(machine: Machine, work: Words, stack: Words, search: AlphaBeta, at: int) -> int:
    """Give a frame its moves; or, if it needs no search, no moves and its score."""
    frame = SearchFrame(stack + at)
    position = stack + frame.position
    records = record_place(machine, at, 0)
    frame.moves = 0
    frame.tried = 0
    frame.best = -WON
    frame.best_move = 0
    frame.weight = 0
    if machine.traits.players_go_out and players_out(machine, position) & win_for(search.evaluation.player):
        others = draw_among(machine.traits.player_count) ^ win_for(search.evaluation.player)
        frame.best = score_outcome(machine, search, position, others, frame.ply)
        return 0
    is_chance = is_to_throw(machine, work, position)
    if is_chance < 0:
        return is_chance
    is_last = frame.depth <= (-_CAPTURE_DEPTH if search.evaluation.has_captures and not is_chance else 0)
    # Each move takes a word of the order too, and the next frame must fit as well.
    room = (stack[SIZE] - record_place(machine, records, 0)) // (machine.record_words + 1)
    if room < 1:
        return NO_ROOM
    history = history_at(stack, at)
    if not machine.traits.has_history_forbids and is_last:
        moves = machine.count(work, position)
    else:
        moves = machine.successors(work, position, stack + records, room)
        moves = strike_out(machine, work, search.root, history, position, stack + records, machine.record_words, moves)
    verdict = judge(machine, work, history, position, moves)
    if verdict < 0:
        return verdict
    if verdict != ONGOING:
        frame.best = score_outcome(machine, search, position, outcome_of(verdict), frame.ply)
        return 0

    frame.key = hash_words(position, machine.position_words)
    frame.order = record_place(machine, at, moves)
    first = -1
    if frame.depth > 0:
        frame.context = hash_history(machine, search.root, history)
        entry = find_transposition(search, frame)
        if entry.key == frame.key and entry.depth:
            first = entry.move
            if frame.below and applies_to(machine, search, entry, frame) and cut_off(entry, frame):
                return 0
        if not frame.below and frame.depth > 1:
            first = search.choice
    elif is_last or not _must_capture(machine, stack + records, moves):
        frame.best = score_estimate(machine, search, position, moves) + (mix(frame.key ^ search.seed) & NOISE)
        if is_last or frame.best >= frame.beta:
            return 0
    if machine.traits.has_chance and is_chance:
        return weigh_throws(machine, work, stack, frame)
    order_moves(machine, stack, search, at, moves, first)
    return 0


def _must_capture(machine: Machine, records: Words, moves: int) -> bool:
    for move in range(moves):  # noqa: SIM110 (the subset has no `all`)
        if not captures(machine, records + move * machine.record_words):
            return False
    return True
