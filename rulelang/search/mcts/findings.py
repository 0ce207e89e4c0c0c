"""Grows a tree, and reads from it the value of each move of the root."""

from __future__ import annotations

import time
from collections.abc import Iterator

from rulelang.model.move import THROWN
from rulelang.runtime.history import Root
from rulelang.runtime.machine import PAUSED
from rulelang.runtime.memory import allocate, read_packed
from rulelang.runtime.records import RESETS_SHIFT
from rulelang.runtime.runner import Runner
from rulelang.runtime.subset import Floats
from rulelang.runtime.verdicts import share_of, win_for
from rulelang.search.findings import Finding
from rulelang.search.mcts.search import grow_tree, new_search
from rulelang.search.mcts.tree import LOST, TreeNode, TreeSearch, child_of, edge_of, position_at

_LONGEST_LINE = 40
_DRAW = 0.5


def rate_moves(
    runner: Runner, root: Root, seed: int, simulations: int | None, seconds: float | None, costs: Floats | None = None
) -> list[Finding]:
    """Those that the search has tried. The arguments are as for `best_record`."""
    search = new_search(runner, root, seed, simulations, costs, dense=seconds is not None)
    record = allocate(runner.record_words)
    wanted = search.wanted
    search.wanted = 0
    runner.run(grow_tree, search, record)  # compiling is not timed
    search.wanted = wanted
    deadline = seconds and time.monotonic() + seconds
    while runner.run(grow_tree, search, record, seconds=deadline and deadline - time.monotonic()) != PAUSED:
        if not _set_wins_aside(search):
            break
    return [_read_move(runner, search, number) for number in range(TreeNode(search.tree).tried)]


def _set_wins_aside(search: TreeSearch) -> bool:
    """A search stops at its first proved win. Make it go on with the other moves, if any is left to be settled."""
    top = TreeNode(search.tree)
    proofs = [child_of(search, top, number).proof for number in range(top.tried)]
    if search.simulations >= search.wanted or (top.tried == top.moves and all(proofs)):
        return False
    for number, proof in enumerate(proofs):
        if proof == top.proof:
            edge_of(search, top, number).value = LOST
    top.proof = 0
    return True


def _read_move(runner: Runner, search: TreeSearch, number: int) -> Finding:
    edge = edge_of(search, TreeNode(search.tree), number)
    node = TreeNode(search.tree + edge.target)
    line = list(_follow_line(runner, search, edge.target))
    if node.proof:
        return Finding(line, share_of(_turn_at(runner, search, 0), node.proof), node.proof, node.plies, node.visits)
    if search.shortest_win and node.move == search.winning_move:  # a lone player can repeat a playout
        return Finding(line, 1.0, win_for(0), search.shortest_win - 1, node.visits)
    is_puzzle = runner.traits.player_count == 1 and not runner.traits.has_chance and not search.has_goals
    is_unwon = is_puzzle and not search.shortest_win and edge.value < _DRAW  # its reward is only for losing late
    return Finding(line, 0.0 if is_unwon else edge.value, visits=node.visits)


def _follow_line(runner: Runner, search: TreeSearch, place: int) -> Iterator[bytes]:
    """Along a proof, or else by the most visited moves for as long as those were visited again."""
    for _ in range(_LONGEST_LINE):
        yield read_packed(position_at(search, place), runner.record_words)
        node = TreeNode(search.tree + place)
        if not node.tried or _has_throws(runner, search, node):
            return
        turn = _turn_at(runner, search, place)
        places = [edge_of(search, node, number).target for number in range(node.tried)]
        place = max(places, key=lambda place: _rank(node, TreeNode(search.tree + place), turn))
        if not node.proof and TreeNode(search.tree + place).visits < 2:
            return


def _rank(parent: TreeNode, child: TreeNode, turn: int) -> tuple[bool, int]:
    if parent.proof:
        return child.proof == parent.proof, -child.plies if child.proof == win_for(turn) else child.plies
    return not child.proof or share_of(turn, child.proof) > 0, child.visits


def _turn_at(runner: Runner, search: TreeSearch, place: int) -> int:
    return runner.layout.turn_in(read_packed(position_at(search, place), runner.position_words))


def _has_throws(runner: Runner, search: TreeSearch, node: TreeNode) -> bool:
    """A throw that is not tried has no target."""
    target = edge_of(search, node, 0).target
    facts = position_at(search, target)[runner.position_words]
    return runner.traits.has_chance and (not target or facts >> RESETS_SHIFT & THROWN != 0)
