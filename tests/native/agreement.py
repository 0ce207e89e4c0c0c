"""What it means for the two engines to agree."""

import math
import random
from collections import Counter
from dataclasses import replace

import rulelang
from rulelang import limits
from rulelang.game.inner import engine_move_of, history_of, packed_of, position_of, rules_of
from rulelang.game.kernels import runner_for
from rulelang.interpreter.turns import Interpreter
from rulelang.model import nodes
from rulelang.model.traits import traits_of
from rulelang.native.engine import NativeEngine
from rulelang.runtime.machine import Machine
from rulelang.runtime.memory import allocate, words_of
from rulelang.runtime.records import RESETS_SHIFT
from rulelang.runtime.subset import Words

ROOM = 20_000  # records


def scattered(game, chance):
    """The text of a position with pieces, stacks, marks, counters and reserves anywhere, and perhaps players out."""
    sites = list(game.board)
    corner = (
        sites
        if len(sites) < 40 or chance.random() < 0.3
        else sorted(sites, key=lambda site: ord(site[0]) + int(site[1:]))[:30]
    )
    occupied = chance.sample(corner, chance.randint(1, min(len(corner) - 1, 10)))
    rules = rules_of(game)
    turn = chance.choice(game.players)
    parts = [f"{turn} to move"]
    for site in occupied:
        for count in choose_runs(chance) if rules.has_stacks else [""]:
            kind = chance.choice([kind for kind in rules.kinds for _ in range(1 if kind.neutral else 3)])
            parts.append(f"{'' if kind.neutral else chance.choice(game.players)} {kind.name} {count}{site}")
    if rules.players_go_out:
        others = [player for player in game.players if player != turn]
        parts += [f"{player} out" for player in chance.sample(others, chance.randrange(len(others)))]
    parts += [f"{mark.name} {' '.join(site for site in occupied if chance.random() < 0.3)}" for mark in rules.marks]
    for counter in rules.counters[: len(rules.counters) - len(rules.reserves)]:
        parts.append(f"{'' if counter.shared else chance.choice(game.players)} {counter.name} {chance.randrange(3)}")
    for player in game.players if rules.reserves else ():
        counts = {rules.kinds[kind].name: chance.choice([0, 0, 0, 1, 1, 2, limits.RESERVE]) for kind in rules.reserves}
        parts.append(f"{player} reserve {' '.join(f'{count} {kind}' for kind, count in counts.items() if count)}")
    return "; ".join(parts)


def choose_runs(chance):
    """The counts of a stack's runs of like pieces. A few stacks are nearly full, or fill more than a word of bits."""
    counts = chance.choices([[1], [2], [1, 1], [1, 2, 1], [1, 1, 1], [254], [62, 3]], [40, 15, 20, 10, 10, 1, 1])[0]
    return [f"{count}*" for count in counts]


def assert_same(interpreted, native):
    """The moves, their order, texts and results."""
    expected = interpreted.legal_moves()
    found = native.legal_moves()
    assert [str(move) for move in found] == [str(move) for move in expected], interpreted
    assert [engine_move_of(move) for move in found] == [engine_move_of(move) for move in expected], interpreted
    assert [move.probability for move in found] == [move.probability for move in expected], interpreted
    assert native.outcome == interpreted.outcome, interpreted


def assert_same_counts(interpreted, native):
    """The native engine has separate code for perft."""
    found = native.legal_moves()
    assert native.perft(1) == interpreted.perft(1), interpreted
    if traits_of(rules_of(native.game)).history_puts_out:  # as `play` would and perft does not
        assert len(found) > 20 or native.perft(2) == interpreted.perft(2), interpreted
    elif 0 < len(found) <= 60:
        following = [native.play(move) for move in found]
        if not rules_of(native.game).history_forbids:  # for which a state needs its past
            following = [native.game.position(str(state)) for state in following]
        assert native.perft(2) == sum(state.perft(1) for state in following), interpreted


def with_claims_as_facts(rules):
    """Rules whose moves say which claims hold after them. Only so does native code get `before`."""
    return replace(rules, facts=(*rules.facts, *(claim.condition for claim in rules.claims)))


def make_check_of_claims(rules, key):
    """An assertion that the engines judge each claim alike after each move. `key` stands for the rules."""
    rules = with_claims_as_facts(rules)
    engine = NativeEngine(rules, key)
    interpreter = Interpreter(rules)

    def assert_same_claims(interpreted, native):
        listing, _ = engine.list_moves(packed_of(native), history_of(native.game.start()).counts)
        found = {listing.engine_move(slot) for slot in range(len(listing))}
        assert found == set(interpreter.list_moves(position_of(interpreted))), interpreted

    return assert_same_claims


def list_records(
    machine: Machine, work: Words, stack: Words, position: Words, out: Words, detailed_successors: int
) -> int:
    if detailed_successors:
        return machine.detailed_successors(work, position, out, ROOM)
    return machine.successors(work, position, out, ROOM)


def records_of(state, *, detailed_successors):
    """What searches or self-play are told of a state's moves, as far as `Machine` fixes that."""
    runner = runner_for(state.game)
    size = runner.record_words + detailed_successors * runner.used_words
    out = allocate(ROOM * size)
    count = runner.run(list_records, words_of(packed_of(state)), out, int(detailed_successors))
    records = [[out[index * size + word] for word in range(size)] for index in range(count)]
    facts = runner.position_words
    for record in records:
        if not record[facts] & 0xFFFF:  # without an origin, any way's destination will do
            record[facts] &= ~0xFFFF_FFFF
        if not runner.traits.captures_are_final and not runner.rules.uses(nodes.Quiet):
            record[facts] &= ~(1 << RESETS_SHIFT)
    return sorted(records)


def assert_same_records(interpreted, native):
    for detailed_successors in (False, True):
        assert records_of(native, detailed_successors=detailed_successors) == records_of(
            interpreted, detailed_successors=detailed_successors
        ), interpreted


def weigh_and_draw(machine: Machine, work: Words, stack: Words, position: Words, weights: Words, drawn: Words) -> int:
    count = machine.weights(work, position, weights, ROOM)
    if count < 0:
        return count
    weights[count] = -machine.is_chance(work, position)
    return machine.sample(work, position, drawn)


def assert_same_weights(interpreted, native):
    """The throws' weights, in order. And a move that is drawn is one of the position's, with its players out."""
    answers = []
    for state in interpreted, native:
        runner = runner_for(state.game)
        weights, drawn = allocate(ROOM + 1), allocate(runner.record_words)
        has_move = runner.run(weigh_and_draw, words_of(packed_of(state)), weights, drawn)
        following = [record[:-1] for record in records_of(state, detailed_successors=False)]
        assert [drawn[word] for word in range(runner.position_words)] in following if has_move else not following, state
        answers.append([weights[index] for index in range(len(following) + 1)])
    assert answers[0] == answers[1], interpreted


def assert_same_along(interpreted, native, chance, moves, compare=(assert_same, assert_same_counts)):
    for _ in range(moves):
        for assertion in compare:
            assertion(interpreted, native)
        if not native.legal_moves():
            break
        index = chance.randrange(len(native.legal_moves()))
        interpreted, native = (state.play(state.legal_moves()[index]) for state in (interpreted, native))


def exact_odds(state, budget):
    """The chance of each (winner, length) under random play, or None if that takes too many positions.

    A lone player who has lost counts as the winner False.
    """
    odds = Counter()
    waiting = [(state, 1.0, 0)]
    while waiting:
        state, chance, length = waiting.pop()
        if (budget := budget - 1) < 0:
            return None
        if state.outcome:
            is_lost = set(state.outcome.results.values()) == {"loss"}
            odds[False if is_lost else state.outcome.winner, length] += chance
        moves = state.legal_moves()
        for move in moves[: budget + 1]:
            waiting.append((state.play(move), chance * (move.probability or 1 / len(moves)), length + 1))
    return odds


def assert_playouts_fit(state, odds, games=20_000):
    """Native playouts have code of their own. Their totals must lie within six standard errors of the exact means."""
    played = rulelang.playouts(state, games, seed=random.Random(str(state)).getrandbits(32))
    assert played.games == games
    measures = [(played.plies, lambda _, length: length), (played.draws, lambda winner, _: winner is None)]
    measures += [(played.losses, lambda winner, _: winner is False)]
    measures += [(wins, lambda winner, _, player=player: winner == player) for player, wins in played.wins.items()]
    for total, measure in measures:
        mean = sum(chance * measure(*end) for end, chance in odds.items())
        variance = sum(chance * (measure(*end) - mean) ** 2 for end, chance in odds.items())
        assert abs(total - games * mean) <= 6 * math.sqrt(games * variance) + (3 if variance > 1e-12 else 0.01), state
