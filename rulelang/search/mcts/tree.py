"""The memory of a search."""

from __future__ import annotations

from rulelang.runtime.history import Root
from rulelang.runtime.subset import Floats, Struct, Words

LOST = -1e9  # the value of a move that is proved to lose
UNCOUNTED = -1  # the moves of a node that has been visited only once. Most nodes never are again


class TreeNode(Struct):
    """A position in the tree. The record that leads to it follows."""

    move: int  # which of its parent's records that is
    proof: int  # an outcome, or 0 while that is uncertain
    plies: int  # how long that proof is
    visits: int
    moves: int  # or UNCOUNTED
    tried: int  # how many of its edges have a node. Unless it is a chance node, these come first
    edges: int  # their place in the tree, once it is visited again


class TreeEdge(Struct):
    value: float  # the mean reward of the player who chooses it
    uncertainty: float  # 1 over the square root of its visits
    target: int  # its node; until it is tried, the number of its move


class ThrowEdge(Struct):
    """An edge of a chance node, which has the size and the `target` of any other. They keep the throws' order."""

    bound: int  # the weight of this throw and of those before it
    unused: int
    target: int  # its node, or 0 until it is tried


class TreeSearch(Struct):
    root: Root
    seed: int
    wanted: int  # simulations
    simulations: int
    total: float  # of one player's rewards, ...
    squares: float  # ... and of their squares
    tree: Words  # the root's node comes first
    size: int
    used: int
    has_goals: int  # if so, a leaf is judged by its progress, and no playout is made
    costs: Floats  # and this is from `goals.tabulate_costs`

    # What a puzzle's simulations have found, in plies.
    longest_loss: int
    shortest_win: int  # or 0
    winning_move: int  # the first of that win

    # The simulation in progress.
    length: int  # of its path
    leaf: int
    untried: int  # the number of the edge that leads to the leaf, if the leaf is new; otherwise -1
    rewards: Floats  # by player, from 0 to 1


def node_at(search: TreeSearch, place: int) -> TreeNode:
    return TreeNode(search.tree + place)


def position_at(search: TreeSearch, place: int) -> Words:
    """That of the node at this place. Unless the node is the root, it is a record too."""
    return search.tree + place + TreeNode.words


def edge_of(search: TreeSearch, node: TreeNode, number: int) -> TreeEdge:
    return TreeEdge(search.tree + node.edges + number * TreeEdge.words)


def throw_of(search: TreeSearch, node: TreeNode, number: int) -> ThrowEdge:
    return ThrowEdge(search.tree + node.edges + number * ThrowEdge.words)


def child_of(search: TreeSearch, node: TreeNode, number: int) -> TreeNode:
    """The node of an edge that has been tried."""
    return node_at(search, edge_of(search, node, number).target)
