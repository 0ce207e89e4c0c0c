"""The heading with which a travel arrives, where its origin and its end are enough to tell that."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, members
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.one_site.arms import find_fan, list_arms, list_ends
from rulelang.native.codegen.proofs.predicates import as_integer, cache_per_game
from rulelang.native.llvm.values import Value

_MOST_SITES = 400  # the table has an entry for each two


class Arrivals:
    def __init__(self, headings: list[Heading], span: int) -> None:
        self._headings = headings  # by origin, and within that by end
        self._span = span

    def look_up(self, out: Emitter, origin: Value, end: Value) -> Value:
        return out.code.look_up(self._headings, origin * self._span + end)


@cache_per_game
def find_arrivals(rules: Rules, paths: tuple[n.Path, ...]) -> Arrivals | None:
    """It is None unless all the arms that may lead from one site to another end in the same heading."""
    span = rules.board.sites.bit_length()
    fans = [find_fan(rules, path, travelling=True) for path in paths]
    if span > _MOST_SITES or None in fans or not all(_ends_in_step(rules, path) for path in paths):
        return None
    headings = [NONE] * span * span
    for arm in {arm for fan in fans if fan for arm in list_arms(fan)}:
        if not arm or (by_origin := list_ends(rules, arm)) is None:
            return None
        for origin, ends in enumerate(by_origin):
            for place in members(ends):
                if headings[origin * span + place] not in (NONE, arm[-1].heading):
                    return None
                headings[origin * span + place] = arm[-1].heading
    return Arrivals([max(heading, 0) for heading in headings], span)


def _ends_in_step(rules: Rules, path: n.Path) -> bool:
    """Does no match turn after its last step? Then it still has that step's heading."""
    match path:
        case n.Step():
            return True
        case n.Join((*earlier, last)):
            goes_straight = not effects_of(rules).does(last, n.Face)
            return _ends_in_step(rules, last) or (goes_straight and _ends_in_step(rules, n.Join(tuple(earlier))))
        case n.EitherPath():
            return all(_ends_in_step(rules, part) for part in path.parts)
        case n.RepeatPath():
            return bool(as_integer(path.least)) and _ends_in_step(rules, path.body)
        case n.EndsIn():
            return _ends_in_step(rules, path.path)
    return False
