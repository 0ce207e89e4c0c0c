"""Where the arrow keys lead on a board of points and lines, and where the arrow of a direction points."""

from __future__ import annotations

import cmath
import math

import networkx as nx

from rulelang.model.rules import Rules
from rulelang.model.sites import Heading
from rulelang.view.geometry import OFFSETS, geometry_of

_KEYS = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": 1j, "ArrowDown": -1j}
_WIDEST_ANGLE = 1.2  # radians between a key's direction and the line that it follows


def follow_lines(rules: Rules) -> dict[str, dict[str, str]] | None:
    """For each site, the neighbour to which each key leads along a line.

    It is None for a board of cells, and for one where some site could not be reached so.
    """
    geometry = geometry_of(rules)
    if geometry.style != "points":
        return None
    board = rules.board
    table: dict[str, dict[str, str]] = {}
    for name, site in board.numbers.items():
        lines = [end for _, end, link in board.graph.out_edges(name, data=True) if link["shape"] != "arc"]
        offsets = {end: geometry.points[board.numbers[end]] - geometry.points[site] for end in lines}
        table[name] = {}
        for key, direction in _KEYS.items():
            turns = {end: cmath.phase(offset / direction) for end, offset in offsets.items()}
            # Of two lines at the same angle it takes the one to its left, so that each has a key.
            best = min(turns, key=lambda end: (round(abs(turns[end]), 6), -turns[end]), default=None)
            if best and abs(turns[best]) < _WIDEST_ANGLE:
                table[name][key] = best
    moves: nx.DiGraph[str] = nx.DiGraph([(name, end) for name in table for end in table[name].values()])
    moves.add_nodes_from(table)
    return table if nx.is_strongly_connected(moves) else None


def measure_angle(rules: Rules, heading: Heading) -> int:
    """Where a compass direction points in the picture, in degrees clockwise from the right."""
    geometry = geometry_of(rules)
    return -round(math.degrees(cmath.phase(geometry.place(OFFSETS[heading]) - geometry.place(0))))
