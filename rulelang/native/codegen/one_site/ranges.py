"""Finds the pieces that are in *range* of a site: a move could take them there if every set let them pass.

It needs to know only which travel moves the piece, so it serves where `origins` cannot be exact.
"""

from __future__ import annotations

from collections import defaultdict

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind, Sites, members, set_of
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site.arms import Arm, find_fan, list_ends
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.narrowing import for_each_site
from rulelang.native.codegen.proofs.predicates import cache_per_game
from rulelang.native.codegen.way import IrScope, IrWay
from rulelang.native.llvm.values import Value

_STAY = n.Join(())


def keep_in_range(out: Emitter, action: n.Action, pieces: Value, targets: Value, way: IrWay, scope: IrScope) -> Value:
    """Of some pieces, at least those that can end on one of a few targets by doing an action."""
    kept = out.code.variable(out.position.nowhere)
    with for_each_site(out, targets) as target:
        row = out.seating.player(scope.view) * out.board.sites.bit_length() + target
        for origins, kinds in _group_kinds(out.rules, action).items():
            in_range = pieces & out.code.look_up(origins, row, out.position.type)
            kept.set(kept.get() | out.position.of_kinds(way, kinds, in_range))
    return kept.get()


@cache_per_game
def _group_kinds(rules: Rules, action: n.Action) -> dict[tuple[Sites, ...], set[Kind]]:
    """Tables of origins, by player and within that by end. Each has the kinds that share it."""
    tables = defaultdict(set)
    for kind in range(len(rules.kinds)):
        paths = _list_paths(rules, action, kind)
        tables[_tabulate_origins(rules, None if paths is None else tuple(paths))].add(kind)
    return tables


def _list_paths(rules: Rules, action: n.Action | None, kind: Kind) -> list[n.Path] | None:
    """Paths such that each of the action's ways takes a mover of this kind along just one. None if none are known."""
    does = effects_of(rules).does
    if action is None:
        return []
    if does(action, n.Does.RELEASE, n.By, n.TheirAction) or rules.has_stacks:
        return None
    match action:
        case n.Travel():
            return [action.path]
        case n.Named():
            return _list_paths(rules, action.body, kind)
        case n.ByKind():
            return _list_paths(rules, action.versions[kind], kind)
        case _ if not does(action, n.Does.MOVE_PIECE):
            return [_STAY]
        case n.Either() | n.Else():
            found = [_list_paths(rules, part, kind) for part in action.parts]
            return None if None in found else [path for paths in found for path in paths or ()]
        case n.Then():
            place, *others = (place for place, part in enumerate(action.parts) if does(part, n.Does.MOVE_PIECE))
            keeps_kind = not any(does(part, n.Does.CHANGE_KIND) for part in action.parts[:place])
            return _list_paths(rules, action.parts[place], kind) if keeps_kind and not others else None
    return None


@cache_per_game
def _tabulate_origins(rules: Rules, paths: tuple[n.Path, ...] | None) -> tuple[Sites, ...]:
    span = rules.board.sites.bit_length()
    fans = [find_fan(rules, path, travelling=True) for path in paths or ()]
    if paths is None or None in fans:
        return (rules.board.sites,) * (span * len(rules.seats))
    origins = [0] * (span * len(rules.seats))
    for place, _ in enumerate(rules.seats):
        for arm in {arm for fan in fans if fan for arms in fan[place] for arm in arms}:
            for origin, ends in enumerate(list_ends(rules, arm) or _walk_all(rules, arm)):
                for end in members(ends):
                    origins[place * span + end] |= 1 << origin
    return tuple(origins)


@cache_per_game
def _walk_all(rules: Rules, arm: Arm) -> list[Sites]:
    """As `list_ends`, for an arm that runs round a ring or turns after a run. A run is taken to have any length."""

    def walk(origin: int) -> Sites:
        sites = {origin}
        for leg in arm:
            lines = lines_of(rules, leg.heading)
            front = sites = set(lines.step(list(sites), 0 if leg.is_run else leg.least))
            while leg.is_run and (front := set(lines.step(list(front))) - sites):
                sites = sites | front
        return set_of(sites) & rules.board.sites

    return [walk(origin) for origin in range(rules.board.sites.bit_length())]
