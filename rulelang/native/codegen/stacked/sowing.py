"""Code for a whole sowing at once, in place of its loop.

A *sowing* is a travel and then `while carried > 1: carry carried - 1 then` the same travel. Its
path faces one way, goes straight on past the sites of one set, and lands `onto` the first other
site, a *stop*, which must be in a second set. Neither the heading nor the sets read anything that
a round changes. So a load of `n` pieces visits the next `n` stops of its line, in rounds if that is
a ring, and leaves one piece on each. If all pieces are alike, only their numbers matter, and each
stop gains one for each lap and one more if it lies on the last arc.

The whole load lands on each stop, and must find room there. It is greatest at a stop's first visit,
since a lap takes at least as many pieces from the load as it gives to the stop.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Site, members, set_of
from rulelang.native.codegen import movement
from rulelang.native.codegen.branch_free import enter_named
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.pile_values import read_code
from rulelang.native.codegen.proofs.bounds import most_directions
from rulelang.native.codegen.proofs.disjoint import are_disjoint
from rulelang.native.codegen.proofs.headings import find_headings
from rulelang.native.codegen.proofs.predicates import COSTLY, as_integer, cache_per_game
from rulelang.native.codegen.stacked import counts, covered
from rulelang.native.codegen.way import ALIVE, NOWHERE, ONE, ZERO, IrScope, IrWay, Sink, Stage
from rulelang.native.llvm.values import Value, constant
from rulelang.native.movegen.sampling import nth_member

_UNCHANGED = {n.Reads.VIEW, n.Reads.VARIABLE, n.Reads.DICE, n.Reads.OUT, n.Reads.IT, n.Reads.STATE}
_CHUNK = 8  # sites, for each of which a table has a bit in its index


class _Lines:
    """For each of some headings, all its lines laid end to end, so that a step adds one to a site's *place*.

    Each table has a row for each heading, and in that an entry for each site or place.
    """

    def __init__(self, rules: Rules, lines_by_heading: dict[Heading, list[list[Site]]]) -> None:
        self.span = span = rules.board.sites.bit_length()
        self.chunks = -(-span // _CHUNK)
        headings = list(lines_by_heading)
        self.rows = [headings.index(each) if each in headings else 0 for each in range(len(rules.board.headings))]
        size = span * len(headings)
        self.sites = [0] * size  # by place
        self.line_places = [0] * size
        self.places_up_to = [0] * size  # as far as the site's own
        self.line_sites = [0] * size
        self.sites_up_to = [0] * size
        self.is_ring = [False] * size
        self.as_places: list[int] = []  # for each chunk of a set of sites
        for row, (heading, lines) in enumerate(lines_by_heading.items()):
            order = [site for line in lines for site in line]
            places = {site: place for place, site in enumerate(order)}
            self.sites[row * span : row * span + len(order)] = order
            for line in lines:
                for site in line:
                    at = row * span + site
                    self.line_places[at] = set_of(places[each] for each in line)
                    self.places_up_to[at] = (2 << places[site]) - 1
                    self.line_sites[at] = set_of(line)
                    self.sites_up_to[at] = set_of(order[: places[site] + 1])
                    self.is_ring[at] = _find_next(rules, line[-1], heading) is not None
            for first in range(0, span, _CHUNK):
                table = [0]
                for site in range(first, first + _CHUNK):
                    table += [found | (1 << places[site] if site in places else 0) for found in table]
                self.as_places += table


class _Sowing(NamedTuple):
    travel: n.Travel
    turns: tuple[n.Value, ...]  # each has at most one direction, and the first does not read the heading
    passed: n.Value
    holes: n.Value
    named: tuple[n.Named, ...]  # that each round of the loop runs
    lines: _Lines


# ---- Which loops are sowings


@cache_per_game
def find_sowing(rules: Rules, loop: n.While) -> _Sowing | None:
    if len(rules.owned_kinds) > 1 or not counts.are_held(rules):
        return None
    match loop.condition:
        case n.Compare(">=", n.Carried(), n.Integer(2)) | n.Compare("!=", n.Carried(), n.Integer(1)):
            pass
        case _:
            return None
    named: list[n.Named] = []
    match list(_list_parts(loop.body, named)):
        case [n.Carry(n.Arithmetic("-", n.Carried(), n.Integer(1))), n.Travel(n.Join((*parts, n.Onto(holes)))) as go]:
            pass
        case _:
            return None
    passed: n.Value = n.SiteSet(0)
    match parts[-1]:
        case n.RepeatPath(n.Step(sites, None), least, None) if as_integer(least) == 0:
            passed, parts = sites, parts[:-1]
    turns = tuple(part.directions for part in parts if isinstance(part, n.Face))
    if not turns or len(turns) < len(parts) or not are_disjoint(rules, passed, holes):
        return None
    is_fixed = all(_is_unchanged(rules, value) for value in (turns[0], passed, holes))
    is_fixed &= all(isinstance(turn, n.Relative) for turn in turns[1:])
    if not is_fixed or most_directions(rules, turns[0]) > 1:
        return None
    lines = _find_lines(rules, _list_headings(rules, turns))
    return _Sowing(go, turns, passed, holes, tuple(named), lines) if lines else None


def _list_parts(action: n.Action, named: list[n.Named]) -> Iterator[n.Action]:
    """What an action does, one thing after another. The named moves that do it are added to a list."""
    if isinstance(action, n.Named):
        named.append(action)
        yield from _list_parts(action.body, named)
    elif isinstance(action, n.Then):
        for part in action.parts:
            yield from _list_parts(part, named)
    else:
        yield action


def _is_unchanged(rules: Rules, value: n.Value) -> bool:
    """Is it the same wherever the pieces and the mover are? It must be cheap too, since it is worked out whole."""
    effects = effects_of(rules)
    marks = [part.mark for part in n.descendants(value) if isinstance(part, n.Marked)]
    stay = all(rules.marks[mark].on_sites for mark in marks)
    return stay and effects.reads(value).keys() <= _UNCHANGED and not effects.contains(value, *COSTLY)


def _list_headings(rules: Rules, turns: Sequence[n.Value]) -> tuple[Heading, ...]:
    """The headings to which some turns may lead."""
    possible = 0
    for player in rules.seats:
        headings = [NONE]
        for turn in turns:
            found = [find_headings(rules, turn, heading, player) for heading in headings]
            if None in found:
                return tuple(range(len(rules.board.headings)))
            headings = [heading for each in found for heading in members(each or 0)]
        possible |= set_of(headings)
    return tuple(members(possible))


def _find_next(rules: Rules, site: Site, heading: Heading) -> Site | None:
    link = rules.board.links[site].get(heading)
    return link.site if link and link.arc is None else None


@cache_per_game
def _find_lines(rules: Rules, headings: tuple[Heading, ...]) -> _Lines | None:
    """None if a line bends, or two run into one. A site without a link is a line by itself."""
    board = rules.board
    lines_by_heading: dict[Heading, list[list[Site]]] = {}
    for heading in headings:
        following = {site: end for site in board.names if (end := _find_next(rules, site, heading)) is not None}
        bends = any(board.links[site][heading].heading != heading for site in following)
        if bends or len(set(following.values())) < len(following):
            return None
        lines = lines_by_heading[heading] = []
        left = set(board.names)
        for first in [*sorted(left - set(following.values())), *sorted(left)]:  # the tracks, and then the rings
            line: list[Site] = []
            site: Site | None = first
            while site is not None and site in left:
                left.remove(site)
                line.append(site)
                site = following.get(site)
            lines += [line] if line else []
    return _Lines(rules, lines_by_heading) if headings else None


# ---- Their code. A script has each stop, so code that keeps one needs the loop.


def list_stages(out: Emitter, parts: Sequence[n.Action], scope: IrScope) -> list[tuple[n.Action, Stage]]:
    """The parts of a sequence with their code. The loop of a sowing stands for the travel before it too."""
    stages: list[tuple[n.Action, Stage]] = []
    for part in parts:
        sowing = find_sowing(out.rules, part) if isinstance(part, n.While) and not out.keeps_script(scope) else None
        if sowing and stages and stages[-1][0] is sowing.travel:
            stages[-1] = part, partial(_emit_sowing, out, sowing, scope)
        else:
            stages.append((part, out.stage(part, scope)))
    return stages


def is_sowing(out: Emitter, loop: n.While, scope: IrScope) -> bool:
    return not out.keeps_script(scope) and find_sowing(out.rules, loop) is not None


def emit_loop(out: Emitter, loop: n.While, way: IrWay, scope: IrScope, sink: Sink) -> None:
    """The loop of a sowing alone. It is a sowing of one piece fewer."""
    sowing = find_sowing(out.rules, loop)
    assert sowing
    out.guard(way.carried.equals(1), way, sink)
    with out.code.when(way.carried > 1):
        for named in sowing.named:
            way = enter_named(out, named, way, scope)
        _emit_sowing(out, sowing._replace(named=()), scope, way._replace(carried=way.carried - 1), sink)


def _emit_sowing(out: Emitter, sowing: _Sowing, scope: IrScope, way: IrWay, sink: Sink) -> None:
    code = out.code
    position = out.position
    lines = sowing.lines
    load = way.carried
    is_possible, heading = _emit_heading(out, sowing, way, scope)
    row = code.look_up(lines.rows, heading)

    def look_up(table: Sequence[int], index: Value) -> Value:
        return code.look_up(table, row * lines.span + index)

    stops = position.everywhere & ~out.value(sowing.passed, way, scope)
    places = ZERO
    for chunk in range(lines.chunks):
        bits = stops >> _CHUNK * chunk & (1 << _CHUNK) - 1
        places |= code.look_up(lines.as_places, (row * lines.chunks + chunk << _CHUNK) + bits)
    places &= look_up(lines.line_places, way.at)
    stops &= look_up(lines.line_sites, way.at)
    length = places.popcount()
    if length.known == 0:
        return
    behind = (places & look_up(lines.places_up_to, way.at)).popcount()
    left = covered.height_at(out, way, way.at) - load
    with code.when(is_possible & way.alive & (left >= 0) & length.is_nonzero()), code.block() as no_way:
        way = way._replace(state=constant(ALIVE))
        last = behind + load - 1  # how many stops lie before the end, from the start of the line and with repeats
        wraps = (last.resize(32) // length.resize(32)).resize(64)
        ahead = last - wraps * length
        end = look_up(lines.sites, nth_member(code, places, ahead))
        between = look_up(lines.sites_up_to, end) ^ look_up(lines.sites_up_to, way.at)
        is_back = ahead < behind
        arc = stops & is_back.select(~between, between)
        laps = wraps - is_back.resize(64)
        visited = laps.is_zero().select(arc, stops)
        strays = visited & (way.blocked | ~out.value(sowing.holes, way, scope))
        code.jump(no_way, strays.is_nonzero() | wraps.is_nonzero() & look_up(lines.is_ring, way.at).is_zero())

        lifted, _ = movement.lift_all_but(out, way, left)
        lanes = counts.as_lanes(out, lifted)
        is_tall = counts.to_sites(out, lanes.compare("uge", counts.to_each(out, -load + limits.STACK)))
        with code.when((is_tall & visited).is_nonzero(), rare=True), code.for_each_bit(visited) as stop:
            earlier = (stops & look_up(lines.sites_up_to, stop)).popcount() - behind - 1
            earlier = (earlier < 0).select(earlier + length, earlier)
            code.jump(no_way, covered.height_at(out, lifted, stop) + load - earlier > limits.STACK)

        one = counts.to_each(out, 1)
        lanes += counts.within(out, stops, counts.to_each(out, laps)) + counts.within(out, arc, one)
        lanes -= counts.within(out, visited & ~position.pieces(lifted), one)  # the new top pieces
        sown = position.clear_sites(counts.with_lanes(lifted, lanes), visited)
        sown = position.land_mover(position.put_pieces(sown, visited, *read_code(out, ZERO)), way, end, heading)
        if sown.visited.known != 0:
            sown = sown._replace(visited=sown.visited | visited)
        for named in sowing.named:
            sown = enter_named(out, named, sown, scope).if_else(load > 1, sown)
        sink(sown._replace(carried=ONE))


def _emit_heading(out: Emitter, sowing: _Sowing, way: IrWay, scope: IrScope) -> tuple[Value, Value]:
    """Whether the path's turns lead to a heading, and that heading or else 0."""
    heading = NOWHERE
    for turn in sowing.turns:
        directions = out.value(turn, way, scope._replace(heading=heading))
        heading = directions.is_nonzero().select(directions.lowest_bit(), NONE)
    return heading >= 0, (heading >= 0).select(heading, 0)
