"""Follows a travel that has no table of routes by the set of its ends, where an end tells all else about it.

It does if the travel has no effects and no rule reads the heading. It does too if the travel goes
along one line, since the ends then tell the line and the heading. Such a travel must capture in one
way only, and then pass no piece that it leaves alone. So its victims are the pieces between its ends.
"""

from __future__ import annotations

from typing import NamedTuple

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site import ends
from rulelang.native.codegen.one_site.arms import find_fan, find_possible, list_arms
from rulelang.native.codegen.one_site.rays import find_rays
from rulelang.native.codegen.proofs.arrivals import Arrivals, find_arrivals
from rulelang.native.codegen.proofs.lines import lines_of
from rulelang.native.codegen.proofs.predicates import cache_per_game, does_only, may_read
from rulelang.native.codegen.routed.tables import find_table
from rulelang.native.codegen.way import NOWHERE, IrScope, IrWay, Sink
from rulelang.passes.occupancy import PIECES


class Jumps(NamedTuple):
    path: n.Path
    verb: n.Verb | None = None
    arrivals: Arrivals | None = None
    rays: list[Sites] | None = None  # the sites ahead, by heading and within that by site

    def emit_matches(self, out: Emitter, way: IrWay, lifted: IrWay, scope: IrScope, sink: Sink) -> None:
        """As `paths.emit_matches` for a travel. `way` is the one from which the mover was lifted."""
        code = out.code
        span = out.board.sites.bit_length()
        with out.for_each_bit(ends.emit_travel_ends(out, (self.path,), way, scope)) as end:
            heading = self.arrivals.look_up(out, way.at, end) if self.arrivals else NOWHERE
            if self.verb and self.rays:
                ahead, beyond = (
                    code.look_up(self.rays, heading * span + at, out.position.type) for at in (way.at, end)
                )
                lifted = out.apply_verb(self.verb, ahead & ~beyond & out.position.pieces(lifted), lifted, scope, None)
            sink(lifted._replace(site=end, facing=heading))


@cache_per_game
def find_jumps(rules: Rules, path: n.Path) -> Jumps | None:
    if rules.has_stacks or find_table(rules, path, travelling=True):
        return None
    has_rays = find_rays(rules, path, travelling=True) is not None
    if does_only(rules, path, n.Does.CHOOSE) and not may_read(rules, n.Relative):
        return Jumps(path) if has_rays or ends.is_worth_flooding(rules, path) else None
    return _find_straight_jumps(rules, path) if has_rays else None


def _find_straight_jumps(rules: Rules, path: n.Path) -> Jumps | None:
    fan = find_fan(rules, path, travelling=True)
    span = rules.board.sites.bit_length()
    if fan is None or any(len({leg.heading for leg in arm}) != 1 for arm in list_arms(fan)):
        return None
    legs = [leg for arm in list_arms(fan) for leg in arm]
    verbs = [verb for verb in n.Verb if effects_of(rules).does(path, n.Does[verb.name])]
    if len(verbs) > 1 or (verbs and any(leg.quiet and find_possible(rules, leg.quiet, *PIECES) for leg in legs)):
        return None
    headings = range(len(rules.board.headings))
    used = {leg.heading for leg in legs}
    arrivals = find_arrivals(rules, (path,))
    if arrivals is None or not all(lines_of(rules, heading).is_ordered for heading in used):
        return None
    rays = [lines_of(rules, heading).rays[:span] if heading in used else [0] * span for heading in headings]
    return Jumps(path, next(iter(verbs), None), arrivals, [sites for own in rays for sites in own])
