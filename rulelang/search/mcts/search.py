"""Makes the simulations, and then chooses the move."""

from __future__ import annotations

from rulelang.runtime.common import ENDLESS, clear, copy, mix, out_of_budget, random_below
from rulelang.runtime.history import Root, start_history
from rulelang.runtime.legal_moves import fetch_record
from rulelang.runtime.machine import PAUSED, Machine
from rulelang.runtime.memory import allocate, allocate_up_to, read_packed
from rulelang.runtime.runner import Runner
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Floats, Words, signed
from rulelang.runtime.verdicts import win_for
from rulelang.search.mcts.simulations import HISTORY, count_moves, simulate
from rulelang.search.mcts.tree import LOST, TreeNode, TreeSearch, child_of, edge_of, position_at

_TREE = 12 << 20  # words; a full tree goes on learning about the nodes that it has
_NEARLY = 3  # a good move has at least one visit for this many of the best


def best_record(
    runner: Runner, root: Root, seed: int, simulations: int | None, seconds: float | None, costs: Floats | None = None
) -> bytes:
    """The record of the best move found. The game must not be over, and a player must be to choose.

    `costs`, from `goals.tabulate_costs`, take the place of the playouts.
    """
    search = new_search(runner, root, seed, simulations, costs, dense=seconds is not None)
    record = allocate(runner.record_words)
    while runner.run(grow_tree, search, record, seconds=seconds) == PAUSED:
        search.wanted = 0  # the time is up, so the next run only chooses
    return read_packed(record, runner.record_words)


def new_search(
    sizes: Sizes,
    root: Root,
    seed: int,
    simulations: int | None,
    costs: Floats | None = None,
    *,
    words: int = _TREE,
    dense: bool = False,
) -> TreeSearch:
    tree, size = allocate_up_to(words, dense=dense)
    search = TreeSearch.new(
        root=root,
        seed=mix(signed(seed)),
        wanted=min(simulations or ENDLESS, ENDLESS),
        tree=tree,
        size=size,
        rewards=Floats(allocate(sizes.traits.player_count)),
    )
    if costs is not None:
        search.has_goals = True
        search.costs = costs
    return search


def grow_tree(machine: Machine, work: Words, stack: Words, search: TreeSearch, record: Words) -> int:
    failure = 0 if search.used else plant_tree(machine, work, stack, search)
    if failure:
        return failure
    while not is_grown(search):
        failure = PAUSED if out_of_budget(work) else simulate(machine, work, stack, search)
        if failure:
            return failure
        search.simulations += 1
    return fetch_record(machine, work, stack, search.root, choose_move(machine, search), record)


def plant_tree(machine: Machine, work: Words, stack: Words, search: TreeSearch) -> int:
    """Start a tree at the root, in place of any earlier one. Return 0, or a failure."""
    top = TreeNode(search.tree)
    clear(search.tree, TreeNode.words)
    start_history(machine, search.root, stack + HISTORY)
    top.moves = count_moves(machine, work, stack, search, search.root.position)
    if top.moves < 0:
        return top.moves
    copy(position_at(search, 0), search.root.position, machine.position_words)
    search.used = TreeNode.words + machine.record_words
    search.simulations = 0
    search.total = 0.0
    search.squares = 0.0
    search.longest_loss = 0
    search.shortest_win = 0
    return 0


def is_grown(search: TreeSearch) -> bool:
    return search.simulations >= search.wanted or TreeNode(search.tree).proof != 0


def choose_good_move(machine: Machine, work: Words, search: TreeSearch) -> int:
    """Any move that the search has found nearly as worth its while as the best, at random."""
    top = TreeNode(search.tree)
    chosen = choose_move(machine, search)
    if top.proof:
        return chosen
    most = 0
    for number in range(top.tried):
        if edge_of(search, top, number).value != LOST:
            most = max(most, child_of(search, top, number).visits)
    good = 0
    for number in range(top.tried):
        child = child_of(search, top, number)
        if edge_of(search, top, number).value != LOST and _NEARLY * child.visits >= most:
            good += 1
            chosen = chosen if random_below(work, good) else child.move
    return chosen


def choose_move(machine: Machine, search: TreeSearch) -> int:
    """A win; or else the most visited move that is not known to lose; or else the slowest loss."""
    if search.shortest_win:
        return search.winning_move
    top = TreeNode(search.tree)
    best = 0
    highest = 2 * LOST
    if top.edges and top.tried < top.moves:
        best = edge_of(search, top, top.tried).target
        highest = 0.0
    for number in range(top.tried):
        edge = edge_of(search, top, number)
        child = child_of(search, top, number)
        if child.proof == win_for(search.root.position[machine.turn_word]):
            return child.move
        rank = LOST + child.plies if edge.value == LOST else child.visits + edge.value
        if rank > highest:
            best = child.move
            highest = rank
    return best
