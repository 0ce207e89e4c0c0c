"""The lines that the links of one heading form, without the arcs that are open only under `via`."""

from __future__ import annotations

from functools import cached_property

from rulelang.model.board import Board
from rulelang.model.rules import Rules
from rulelang.model.sites import Heading, Site, Sites, members, set_of
from rulelang.native.codegen.proofs.predicates import cache_per_game


class Lines:
    """Each list has an entry for each site number, and a last one for `beyond`, where a line leads after its end."""

    def __init__(self, board: Board, heading: Heading) -> None:
        self._board = board
        self._heading = heading
        self.beyond = board.sites.bit_length()
        links = {site: link for site, own in board.links.items() if (link := own.get(heading)) and not link.arc}
        self.following = [links[site].site if site in links else self.beyond for site in range(self.beyond + 1)]
        self.bends = any(link.heading != heading for link in links.values())
        self.rises = all(link.site > site for site, link in links.items())
        self.falls = all(link.site < site for site, link in links.items())
        offsets = {link.site - site for site, link in links.items()}
        self.offset = offsets.pop() if len(offsets) == 1 else None  # what every step adds to a site's number
        self.arrivals = set_of(link.site for link in links.values())

    @property
    def is_ordered(self) -> bool:
        """Do the sites' numbers rise along every line, or fall along every line?"""
        return self.rises or self.falls

    @cached_property
    def longest(self) -> int | None:
        """The most steps that can be made in a row, or None if there is a ring."""
        reached = set(range(self.beyond))
        steps = 0
        while further := {self.following[site] for site in reached} - {self.beyond}:
            if further == reached:
                return None
            reached = further
            steps += 1
        return steps

    @cached_property
    def rays(self) -> list[Sites]:
        """The sites that lie ahead of each, if the lines are ordered."""
        rays = [0] * (self.beyond + 1)
        for site in sorted(range(self.beyond), reverse=self.rises):
            if (ahead := self.following[site]) != self.beyond:
                rays[site] = 1 << ahead | rays[ahead]
        return rays

    @cached_property
    def back(self) -> Heading | None:
        """The heading whose links are just these, each turned round."""
        (heading,) = members(self._board.turned(self._heading, 4))
        other = Lines(self._board, heading)
        is_reverse = self._list_links() == {(end, start) for start, end in other._list_links()}
        return heading if is_reverse and not other.bends else None

    def step(self, sites: list[Site], steps: int = 1) -> list[Site]:
        """Where some steps lead from each of these sites."""
        for _ in range(min(steps, self.beyond) if self.is_ordered else steps):
            sites = [self.following[site] for site in sites]
        return sites

    def _list_links(self) -> set[tuple[Site, Site]]:
        return {(start, end) for start, end in enumerate(self.following) if end != self.beyond}


@cache_per_game
def lines_of(rules: Rules, heading: Heading) -> Lines:
    return Lines(rules.board, heading)
