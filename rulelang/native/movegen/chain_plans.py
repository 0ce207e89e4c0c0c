"""Tells whether a `ChainGenerator` suits an alternative. The general code lists the ways of any other chain."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.nodes import Does, Reads
from rulelang.model.rules import Rules
from rulelang.native.codegen.proofs.predicates import as_integer, does_only, mentions
from rulelang.native.codegen.routed.routes import find_hops
from rulelang.native.codegen.routed.shapes import find_shapes
from rulelang.native.codegen.routed.tables import BitTable, build_table
from rulelang.native.movegen.alternatives import Alternative
from rulelang.native.movegen.chains import ChainGenerator
from rulelang.native.movegen.choices import PieceChoice
from rulelang.native.movegen.heads import Footprint, Hop, find_footprints
from rulelang.native.movegen.hop_plans import HOPPING, PlannedHops, has_no_twins
from rulelang.native.movegen.surroundings import Surroundings


def plan_chains(alternative: Alternative, around: Surroundings, named: int) -> PlannedHops | None:
    """For an alternative whose first step repeats a jump. `around` is just after that step."""
    rules = around.rules
    action = alternative.steps[0]
    longest = False
    if isinstance(action, n.Most) and [type(key) for key in action.keys] == [n.Taken] and alternative.pieces is None:
        action, longest = action.body, True
    used = alternative.named
    while isinstance(action, n.Named):
        used |= 1 << action.move & named
        action = action.body
    if not isinstance(action, n.Chain | n.Repeat) or alternative.guards or around.needs_landings:
        return None
    if isinstance(action, n.Repeat) and (as_integer(action.least) != 1 or action.most):
        return None
    if alternative.pieces is None:
        moves_own_piece = _chooses_mover_first(rules, action.body)
    else:
        moves_own_piece = PieceChoice(around, alternative.pieces, alternative.kinds).is_own
    takes, removes = (bool(effects_of(rules).does(action, effect)) for effect in (Does.TAKE, Does.REMOVE))
    is_followed = alternative.steps[1:] or alternative.shared
    if not moves_own_piece or takes == removes or (takes and is_followed) or rules.has_stacks:
        return None
    hops = find_hops(rules, action.body, ends_only=False) if does_only(rules, action, *HOPPING) else None
    if not (hops and find_footprints(hops.routes) == Footprint.PAST and has_no_twins(hops.routes)):
        return None
    by_kind = [{each.named & named for each in hops.travels if each.kind == kind} for kind in range(len(rules.kinds))]
    if any(len(own) > 1 for own in by_kind) or any(route.victims.bit_count() > 1 for route in hops.routes):
        return None
    if not (table := build_table(rules, hops.routes)):
        return None
    starts = None if isinstance(table, BitTable) else find_shapes(rules, action.body, starts_only=True)
    verb = n.Verb.TAKE if takes else n.Verb.REMOVE
    by_kind_used = tuple(used | min(own, default=0) for own in by_kind)
    generator = ChainGenerator(by_kind_used, table, starts, verb, isinstance(action, n.Chain), longest)
    return PlannedHops([alternative], generator, Hop(around, Footprint.PAST))


def _chooses_mover_first(rules: Rules, action: n.Node) -> bool:
    """Does it choose a piece before it asks anything of the mover?"""
    if isinstance(action, n.Require):
        return not mentions(rules, action, Reads.MOVER)
    if isinstance(action, n.Named | n.Either | n.Then | n.Choose | n.ChooseNumber):
        return all(_chooses_mover_first(rules, part) for part in action.children() if isinstance(part, n.Action))
    return isinstance(action, n.ByKind) and action.chooses
