"""Finds the moves between two sites with less work than all the moves would take."""

from __future__ import annotations

from rulelang.interpreter.run import Run
from rulelang.interpreter.turns import apply_rules, finish_move, merge_twins
from rulelang.interpreter.ways import Scope, Way
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.move import EngineMove
from rulelang.model.position import Position
from rulelang.model.rules import Rules
from rulelang.model.sites import Site


def can_list_between(rules: Rules) -> bool:
    """Are a move's ends those of its mover before the rules act, and is its result final once they have?"""
    rules_move = any(effects_of(rules).does(rule, n.Travel, n.Go) for rule in rules.rules)
    return not (rules_move or rules.uses(n.Release) or rules.dice or rules.players_go_out)


def list_between(rules: Rules, position: Position, origin: Site, destination: Site, work: float) -> list[EngineMove]:
    """Those of `Interpreter.list_moves` that have these two different ends."""
    run = Run(rules, work)
    scope = Scope(position.turn)
    run.start = Way(position)
    if rules.derive(_are_pieces_independent):
        run.movers = 1 << origin
    chosen = (way for way in run.ways(rules.turn, run.start, scope) if _has_ends(way, origin, destination))
    moves = merge_twins(finish_move(done) for way in chosen for done in apply_rules(run, way, scope))
    return [move for move in moves if move.origin == origin]


def _has_ends(way: Way, origin: Site, destination: Site) -> bool:
    return way.mover is not None and (way.mover.route[0], way.mover.route[-1]) == (origin, destination)


def _are_pieces_independent(rules: Rules) -> bool:
    """Are a piece's ways the same whatever ways the others have? They are not where a capture is compulsory."""
    comparing = (node for node in rules.nodes if isinstance(node, n.Else | n.Most | n.Each))
    return not any(effects_of(rules).does(node, n.ByKind) for node in comparing)
