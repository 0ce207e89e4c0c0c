"""One simulation: down the tree, on at random, and back up."""

from __future__ import annotations

from rulelang.runtime.common import clear, copy, logarithm, mix, random_below
from rulelang.runtime.going_out import put_out_losers
from rulelang.runtime.history import LONGEST_LINE, extend_history, history_size, judge, start_history
from rulelang.runtime.legal_moves import count_legal, is_to_throw, list_legal
from rulelang.runtime.machine import PAUSED_PLAYOUT, PLIES, SEED, SIZE, STACK_START, Machine
from rulelang.runtime.playout import play_out
from rulelang.runtime.records import is_throw
from rulelang.runtime.subset import Struct, Words, add, square_root
from rulelang.runtime.verdicts import outcome_of, share_of
from rulelang.search.mcts.proofs import prove_chance, prove_choice
from rulelang.search.mcts.rewards import reward_length, reward_progress, share_out
from rulelang.search.mcts.tree import (
    LOST,
    UNCOUNTED,
    TreeEdge,
    TreeNode,
    TreeSearch,
    edge_of,
    node_at,
    position_at,
    throw_of,
)

LONGEST_GAME = 2000  # plies of a playout, after which it counts as drawn
_EXPLORATION = 1.0  # in standard deviations of the rewards, so that a drawish game is not explored blindly
_MERCY = 0.5  # however little the rewards vary, a few unlucky playouts do not rule a move out


class PathStep(Struct):
    """A ply of a simulation, as two places in the tree."""

    node: int
    edge: int


HISTORY = STACK_START + LONGEST_LINE * PathStep.words  # the stack has the path, the leaf's history and then records


def _path_step(stack: Words, number: int) -> PathStep:
    return PathStep(stack + STACK_START + number * PathStep.words)


def count_moves(machine: Machine, work: Words, stack: Words, search: TreeSearch, position: Words) -> int:
    """The legal moves of the position whose history is in the stack."""
    return count_legal(machine, work, stack, search.root, stack + HISTORY, position, HISTORY + history_size(machine))


def simulate(machine: Machine, work: Words, stack: Words, search: TreeSearch) -> int:
    """Make one simulation, or go on with a paused one. A failure leaves the statistics as they were."""
    if not work[PAUSED_PLAYOUT]:
        work[SEED] = mix(add(search.seed, search.simulations))  # one that is made again after NO_ROOM is the same
        failure = _select_leaf(machine, work, stack, search)
        if failure:
            return failure
    verdict = node_at(search, search.leaf).proof
    plies = node_at(search, search.leaf).plies
    if not (verdict or search.has_goals):
        position = position_at(search, search.leaf)
        start = HISTORY + history_size(machine)
        verdict = play_out(machine, work, stack, search.root, stack + HISTORY, position, start, LONGEST_GAME)
        if verdict < 0:
            return verdict
        plies = work[PLIES]
        if plies == 0:
            node_at(search, search.leaf).proof = outcome_of(verdict)
    if search.untried >= 0:
        _attach_leaf(machine, search, node_at(search, _path_step(stack, search.length - 1).node))
    if search.has_goals and not verdict:
        reward_progress(machine, search)
    else:
        share_out(machine, search, outcome_of(verdict))
    if machine.traits.player_count == 1 and not machine.traits.has_chance and search.length:
        first = node_at(search, TreeEdge(search.tree + _path_step(stack, 0).edge).target)
        reward_length(search, outcome_of(verdict), search.length + plies, first.move)
    _back_up(machine, stack, search)
    return 0


# ---- Down the tree


def _select_leaf(machine: Machine, work: Words, stack: Words, search: TreeSearch) -> int:
    """Go down from the root, until a move is new, a node has a proof or there is no more room."""
    history = stack + HISTORY
    start_history(machine, search.root, history)
    mean = (search.total + 0.5) / (search.simulations + 1)
    variance = abs((search.squares + 0.5) / (search.simulations + 1) - mean * mean)
    exploration = _EXPLORATION * square_root(variance)
    search.length = 0
    search.leaf = 0
    search.untried = -1
    node = TreeNode(search.tree)
    while search.untried < 0 and not node.proof and search.length < LONGEST_LINE:
        if node.moves == UNCOUNTED:
            moves = count_moves(machine, work, stack, search, position_at(search, search.leaf))
            if moves < 0:
                return moves
            node.moves = moves
        if not _has_room(machine, search, node):
            break
        step = _path_step(stack, search.length)
        step.node = search.leaf
        is_chance = is_to_throw(machine, work, position_at(search, search.leaf))
        if machine.traits.has_chance and is_chance:
            failure = is_chance if is_chance < 0 else _follow_throw(machine, work, stack, search, step)
        else:
            failure = _follow_choice(machine, work, stack, search, step, exploration)
        if failure:
            return failure
        node = node_at(search, search.leaf)
        extend_history(machine, search.root, history, position_at(search, search.leaf), history)
        search.length += 1
    return _judge_leaf(machine, work, stack, search) if search.untried >= 0 else 0


def _has_room(machine: Machine, search: TreeSearch, node: TreeNode) -> bool:
    """False if the tree is too full to go on from a node."""
    needed = TreeNode.words + machine.record_words + (0 if node.edges else node.moves * TreeEdge.words)
    return node.tried == node.moves or search.used + needed <= search.size


def _add_edges(search: TreeSearch, node: TreeNode) -> None:
    node.edges = search.used
    search.used += node.moves * TreeEdge.words


def _follow_choice(
    machine: Machine, work: Words, stack: Words, search: TreeSearch, step: PathStep, exploration: float
) -> int:
    """Move the leaf along an edge that is untried, or else the most promising."""
    node = node_at(search, search.leaf)
    if not node.edges:
        _add_edges(search, node)
        for move in range(node.moves):
            edge_of(search, node, move).target = move
    if node.tried < node.moves:
        search.untried = node.tried + random_below(work, node.moves - node.tried)
        step.edge = node.edges + node.tried * TreeEdge.words
        return _make_leaf(machine, work, stack, search, edge_of(search, node, search.untried).target)
    step.edge = _most_promising(search.tree, node, exploration)
    if machine.traits.player_count > 2 and TreeEdge(search.tree + step.edge).value == LOST:
        step.edge = node.edges + random_below(work, node.moves) * TreeEdge.words  # all lose, but not to one player
    search.leaf = TreeEdge(search.tree + step.edge).target
    return 0


def _most_promising(tree: Words, node: TreeNode, exploration: float) -> int:
    """The place of the edge with the highest upper confidence bound."""
    weight = exploration * square_root(logarithm(node.visits))
    mercy = _MERCY * square_root(node.visits) / node.moves
    best = node.edges
    highest = LOST
    for at in range(node.edges, node.edges + node.moves * TreeEdge.words, TreeEdge.words):
        edge = TreeEdge(tree + at)
        bound = edge.value + edge.uncertainty * (weight + edge.uncertainty * mercy)
        if bound > highest:
            best = at
            highest = bound
    return best


def _follow_throw(machine: Machine, work: Words, stack: Words, search: TreeSearch, step: PathStep) -> int:
    """Move the leaf along a throw that is drawn by its weight."""
    node = node_at(search, search.leaf)
    if not node.edges:
        start = HISTORY + history_size(machine)
        throws = machine.weights(work, position_at(search, search.leaf), stack + start, stack[SIZE] - start)
        if throws < 0:
            return throws
        _add_edges(search, node)
        bound = 0
        for throw in range(throws):
            bound += stack[start + throw]
            throw_of(search, node, throw).bound = bound
            throw_of(search, node, throw).target = 0
    drawn = random_below(work, throw_of(search, node, node.moves - 1).bound)
    number = 0
    while throw_of(search, node, number).bound <= drawn:
        number += 1
    step.edge = node.edges + number * TreeEdge.words
    if not throw_of(search, node, number).target:
        search.untried = number
        return _make_leaf(machine, work, stack, search, number)
    search.leaf = throw_of(search, node, number).target
    return 0


# ---- A new leaf


def _make_leaf(machine: Machine, work: Words, stack: Words, search: TreeSearch, move: int) -> int:
    """Write the node for a move of the leaf just past the end of the tree, and make that the leaf."""
    start = HISTORY + history_size(machine)
    moves = list_legal(machine, work, stack, search.root, stack + HISTORY, position_at(search, search.leaf), start)
    if moves < 0:
        return moves
    search.leaf = search.used
    clear(search.tree + search.leaf, TreeNode.words)
    node_at(search, search.leaf).move = move
    copy(position_at(search, search.leaf), stack + start + move * machine.record_words, machine.record_words)
    return 0


def _judge_leaf(machine: Machine, work: Words, stack: Words, search: TreeSearch) -> int:
    """Settle a new leaf, whose history is in the stack. If the game is over, this or the playout proves it."""
    history = stack + HISTORY
    position = position_at(search, search.leaf)
    failure = put_out_losers(machine, work, stack, search.root, history, position, HISTORY + history_size(machine))
    if failure:
        return failure
    leaf = node_at(search, search.leaf)
    if not search.has_goals:
        leaf.moves = UNCOUNTED
        return 0
    leaf.moves = count_moves(machine, work, stack, search, position)
    verdict = judge(machine, work, history, position, leaf.moves)
    if verdict < 0:
        return verdict
    leaf.proof = outcome_of(verdict)
    return 0


def _attach_leaf(machine: Machine, search: TreeSearch, parent: TreeNode) -> None:
    """A new choice takes its parent's first untried edge, whose move goes to the edge that it leaves."""
    if machine.traits.has_chance and is_throw(machine, position_at(search, search.leaf)):
        throw_of(search, parent, search.untried).target = search.leaf
    else:
        taken = edge_of(search, parent, parent.tried)
        edge_of(search, parent, search.untried).target = taken.target
        taken.value = 0.0
        taken.target = search.leaf
    parent.tried += 1
    search.used += TreeNode.words + machine.record_words


# ---- Back up


def _back_up(machine: Machine, stack: Words, search: TreeSearch) -> None:
    # The rewards of two players vary alike. Of more, those of the player who is searching matter most.
    reward = search.rewards[search.root.position[machine.turn_word] if machine.traits.player_count > 2 else 0]
    search.total += reward
    search.squares += reward * reward
    TreeNode(search.tree).visits += 1
    for number in range(search.length - 1, -1, -1):
        step = _path_step(stack, number)
        edge = TreeEdge(search.tree + step.edge)
        child = node_at(search, edge.target)
        turn = position_at(search, step.node)[machine.turn_word]
        child.visits += 1
        if machine.traits.has_chance and is_throw(machine, position_at(search, edge.target)):
            if child.proof:
                prove_chance(search, node_at(search, step.node), child)
        elif child.proof:
            share = share_of(turn, child.proof)
            edge.value = share if share > 0 else LOST
            edge.uncertainty = 0.0
            prove_choice(search, node_at(search, step.node), child, turn)
        else:
            edge.value += (search.rewards[turn] - edge.value) / child.visits
            edge.uncertainty = 1.0 / square_root(child.visits)
