"""The board: a networkx graph, and the tables that are built once from it.

A node is a site's name, with the attributes `file` and `rank` (counted from 0) and `x` and `y` (its place in a
drawing, in the same units, with y rising to the north). An edge is a link one way, with these attributes:

- `direction` and `arrival`: the heading on leaving and on arriving. They differ only on an arc. A heading is a
  compass word, or `track 1`, `track 1 back`, `track 2` and so on for tracks and rings. Tracks that share no site
  may share a number.
- `shape`: `line`, `arc`, `track` or `ring`.
- `arc`: the name of an arc that is open only under `via`, and otherwise None.

Leaps are links too, with headings of their own after all the others. They are no part of the graph, nor of `any`.

Inside the library sites and headings are numbers: see `sites.py`.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rulelang import limits
from rulelang.model.sites import NONE, Heading, Headings, Site, Sites, members, set_of

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.MultiDiGraph[str]"
Place: TypeAlias = tuple[int, int]  # a file and a rank, counted from 0; or a difference between two such

COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
COMPASS_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # as (x, y)
_HEXAGON_TURNS = {1: 1, 3: 2, 5: -2, 7: -1}  # the slight and sharp turns, from eighths to sixths
SMALL = 16  # on a board of so few sites, whole sets can be looked up in tables, and gaps would only be in the way


class Link(NamedTuple):
    site: Site
    heading: Heading
    arc: str | None


def track_headings(number: int) -> tuple[str, str]:
    """The two headings along the tracks that have this number, counted from 1."""
    return f"track {number}", f"track {number} back"


class Board:
    """The geometry of a game. Site numbers rise by file and then by rank, and may have gaps."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        places = {name: (at["file"], at["rank"]) for name, at in graph.nodes(data=True)}
        lines = sum(link["shape"] == "line" for _, _, link in graph.edges(data=True))
        self.numbers = _number_sites(places, is_mesh=lines >= 3 * len(places))
        self.places: dict[Site, Place] = {number: places[name] for name, number in self.numbers.items()}
        self.names = {number: name for name, number in self.numbers.items()}
        self.sites = set_of(self.names)
        self.words = max(1, -(-self.sites.bit_length() // 64))  # how many 64-bit words hold a set of sites
        self.small = len(self.names) <= SMALL

        used = {link["direction"] for _, _, link in graph.edges(data=True)}
        self.headings: tuple[str, ...] = COMPASS
        while (pair := track_headings(len(self.headings) // 2 - 3))[0] in used:
            self.headings += pair
        self.any: Headings = (1 << len(self.headings)) - 1
        self.leaps: dict[Place, Heading] = {}
        compass = tuple(heading for heading, word in enumerate(COMPASS) if word in used)
        self.hexagon_headings = compass if len(compass) == 6 else ()  # clockwise, if it is a board of hexagons

        self.links: dict[Site, dict[Heading, Link]] = {site: {} for site in self.names}
        for start, end, link in graph.edges(data=True):
            leaving = self.headings.index(link["direction"])
            arriving = self.headings.index(link["arrival"])
            self.links[self.numbers[start]][leaving] = Link(self.numbers[end], arriving, link["arc"])

    def named(self, sites: Sites) -> list[str]:
        """The names of a set's sites, by file and rank."""
        return [self.names[site] for site in members(sites)]

    def add_leap(self, offset: Place) -> Heading:
        """The heading of a leap, which is added with its reverse if it is new. Only the checker calls this."""
        if offset not in self.leaps:
            sites = {place: site for site, place in self.places.items()}
            for across, along in offset, (-offset[0], -offset[1]):
                heading = self.leaps[across, along] = len(self.headings)
                self.headings += (f"leap {across},{along}",)
                for (file, rank), site in sites.items():
                    if (end := sites.get((file + across, rank + along))) is not None:
                        self.links[site][heading] = Link(end, heading, None)
        return self.leaps[offset]

    @cached_property
    def neighbours(self) -> Mapping[Site, Sites]:
        """The sites that are one step from each in `any` direction."""
        return {
            site: set_of(link.site for heading, link in links.items() if self.any >> heading & 1 and not link.arc)
            for site, links in self.links.items()
        }

    def distance(self, start: Sites, end: Sites) -> int:
        """The fewest steps from one set to another, or `limits.NUMBER` if no steps lead there."""
        steps = 0
        reached = latest = start
        while latest and not latest & end:
            further = 0
            for site in members(latest):
                further |= self.neighbours[site]
            latest = further & ~reached
            reached |= latest
            steps += 1
        return steps if latest else limits.NUMBER

    def turned(self, heading: Heading, eighths: int) -> Headings:
        """The set of headings after a clockwise turn. A track or a leap has no left or right, so it may be empty."""
        if heading == NONE:
            return 0
        if eighths in _HEXAGON_TURNS and heading in (hexagon := self.hexagon_headings):
            return 1 << hexagon[(hexagon.index(heading) + _HEXAGON_TURNS[eighths]) % len(hexagon)]
        if heading < len(COMPASS):
            return 1 << (heading + eighths) % 8
        return {0: 1 << heading, 4: 1 << (heading ^ 1)}.get(eighths, 0)


def _number_sites(places: dict[str, Place], *, is_mesh: bool) -> dict[str, Site]:
    """Number the sites so that a step in one direction adds the same amount anywhere, if that needs no more words.

    For a mesh that needs several words anyway, such as a large hexagon, it is worth twice as many.
    """
    names = sorted(places, key=places.__getitem__)
    if len(names) <= SMALL:
        return {name: number for number, name in enumerate(names)}
    ranks = [rank for _, rank in places.values()]
    height = max(ranks) - min(ranks) + 1

    def spread(stride: int) -> list[Site]:
        numbers = [places[name][0] * stride + places[name][1] for name in names]
        unit = gcd(*(number - numbers[0] for number in numbers)) or 1
        return [(number - numbers[0]) // unit for number in numbers]

    room = 64 * -(-len(names) // 64)
    tries = [(height, room), (height + 1, room)]  # an odd stride lets the sites of one colour lie side by side
    if is_mesh:
        pairs = pairwise(places[name] for name in names)
        shortest = max([1] + [rank - above + 1 for (file, rank), (beside, above) in pairs if beside > file])
        tries.append((shortest, min(2 * room, limits.SITES) if room > 64 else room))
    for stride, most in tries:
        if (numbers := spread(stride))[-1] < most:
            return dict(zip(names, numbers, strict=True))
    return {name: number for number, name in enumerate(names)}
