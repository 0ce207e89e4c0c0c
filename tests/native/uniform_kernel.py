"""One kernel that asks a machine all that `uniform.py` compares, so that a game is compiled once.

Its machine also has `drawn_words`, which is how many words `sample` writes.
"""

from rulelang.runtime.common import copy, hash_quickly, mix, out_of_budget, random_below, same
from rulelang.runtime.going_out import carry_out
from rulelang.runtime.history import Root, extend_history, history_size, judge, start_history
from rulelang.runtime.legal_moves import is_to_throw, strike_out
from rulelang.runtime.machine import BUDGET, PAUSED, PAUSED_PLAYOUT, PLIES, SEED, SIZE, STACK_START, Machine
from rulelang.runtime.playout import play_out
from rulelang.runtime.records import RESETS_SHIFT, facts_of, origin_in
from rulelang.runtime.subset import Struct, Words, add
from rulelang.runtime.verdicts import ONGOING, goes_on

# What is asked. The last three play random games, and write each one's verdict and length.
COUNT = 0
VERDICT = 1
SUCCESSORS = 2
FULL_LIST = 3
DRAWS = 4
PLAYOUTS = 5
SAMPLED_GAMES = 6  # move by move through `sample`, with the seeds of PLAYOUTS
LISTED_GAMES = 7  # move by move through the full list

ASTRAY = 1 << 50  # in place of a verdict: `sample` or `count` has left the full list, in the position `Question.fault`


class Question(Struct):
    asked: int
    root: Root
    seed: int
    wanted: int  # draws or games
    done: int
    longest: int  # game
    fixed: Words  # masks for the words after a record's position, which keep what `Machine` fixes
    out: Words
    room: int  # in records. For DRAWS it is a power of two
    used: int
    steps: int  # of the budget, which the draws have taken
    fault: Words


def answer(machine: Machine, work: Words, stack: Words, question: Question) -> int:
    position = question.root.position
    if question.asked >= PLAYOUTS:
        return play_all(machine, work, stack, question)
    if question.asked == DRAWS:
        return tally_draws(machine, work, stack + STACK_START, question)
    if question.asked == SUCCESSORS:
        return machine.successors(work, position, question.out, question.room)
    if question.asked == FULL_LIST:
        return machine.detailed_successors(work, position, question.out, question.room)
    count = machine.count(work, position)
    if question.asked == COUNT or count < 0:
        return count
    return machine.verdict(work, position, count, question.root.history_counts)


def drop_free_facts(machine: Machine, record: Words, fixed: Words) -> None:
    for word in range(machine.position_words, machine.drawn_words):
        record[word] &= fixed[word - machine.position_words]
    facts = facts_of(machine, record)
    record[machine.position_words] = facts if origin_in(facts) >= 0 else facts >> RESETS_SHIFT << RESETS_SHIFT


def tally_draws(machine: Machine, work: Words, record: Words, question: Question) -> int:
    """Fill a hash table whose rows are a record and how often it was drawn, but no more than half of it."""
    size = machine.drawn_words
    while question.done < question.wanted and 2 * question.used < question.room:
        if out_of_budget(work):
            return PAUSED
        work[SEED] = question.seed
        budget = work[BUDGET]
        has_move = machine.sample(work, question.root.position, record)
        question.steps += 1 + budget - work[BUDGET]
        if has_move <= 0:
            return has_move
        question.seed = work[SEED]
        drop_free_facts(machine, record, question.fixed)
        slot = hash_quickly(record, size) & (question.room - 1)
        row = question.out + slot * (size + 1)
        while row[size] and not same(row, record, size):
            slot = (slot + 1) & (question.room - 1)
            row = question.out + slot * (size + 1)
        if not row[size]:
            copy(row, record, size)
            question.used += 1
        row[size] += 1
        question.done += 1
    return 1


def play_all(machine: Machine, work: Words, stack: Words, question: Question) -> int:
    root = question.root
    history = stack + STACK_START
    start = STACK_START + history_size(machine)
    while question.done < question.wanted:
        if out_of_budget(work):
            return PAUSED
        if not work[PAUSED_PLAYOUT]:
            work[SEED] = mix(add(question.seed, question.done))
            start_history(machine, root, history)
        if question.asked == PLAYOUTS:
            verdict = play_out(machine, work, stack, root, history, root.position, start, question.longest)
        else:
            verdict = play_by_moves(machine, work, stack, question, history, start)
        if verdict < 0:
            return verdict
        question.out[2 * question.done] = verdict
        question.out[2 * question.done + 1] = work[PLIES]
        question.done += 1
    return 0


def play_by_moves(machine: Machine, work: Words, stack: Words, question: Question, history: Words, start: int) -> int:
    """A game in which every position is listed by the general code, and judged in full."""
    root = question.root
    position = stack + start
    record = position + machine.position_words
    free = start + machine.position_words + machine.drawn_words
    listed = stack + free
    stride = machine.record_words + machine.used_words
    copy(position, root.position, machine.position_words)
    plies = 0
    while True:
        moves = machine.detailed_successors(work, position, listed, (stack[SIZE] - free) // stride)
        is_sampled = moves >= 0 and (question.asked == SAMPLED_GAMES or is_to_throw(machine, work, position) > 0)
        if is_sampled:
            fits = sample_among(machine, work, question, position, record, listed, moves)
            if fits <= 0:
                copy(question.fault, position, machine.position_words)
                return fits if fits else ASTRAY
        moves = strike_out(machine, work, root, history, position, listed, stride, moves)
        verdict = judge(machine, work, history, position, moves)
        if machine.traits.history_puts_out and goes_on(verdict):
            failure = carry_out(machine, work, stack, root, history, position, free, verdict)
            if failure:
                return failure
            continue
        if verdict != ONGOING or plies >= question.longest:
            work[PLIES] = plies
            return verdict
        if not is_sampled or (machine.traits.has_history_forbids and is_to_throw(machine, work, position) == 0):
            copy(record, listed + random_below(work, moves) * stride, machine.record_words)
        extend_history(machine, root, history, record, history)
        copy(position, record, machine.position_words)
        plies += 1


def sample_among(
    machine: Machine, work: Words, question: Question, position: Words, record: Words, listed: Words, moves: int
) -> int:
    """Draw a move. The result is 1 if that and the count agree with the list, and otherwise 0 or a failure."""
    count = machine.count(work, position)
    if count != moves:
        return min(count, 0)
    has_move = machine.sample(work, position, record)
    if has_move <= 0:
        return has_move if has_move else int(moves == 0)
    drop_free_facts(machine, record, question.fixed)
    for move in range(moves):
        other = listed + move * (machine.record_words + machine.used_words)
        drop_free_facts(machine, other, question.fixed)
        if same(other, record, machine.drawn_words):
            return 1
    return 0
