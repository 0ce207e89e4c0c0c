"""Words for fixed sets of sites: rows, edges, and lists with ranges."""

from __future__ import annotations

from rulelang.model.board import Board
from rulelang.model.sites import Site, Sites, members, set_of
from rulelang.rulebook.nouns import SPACE, Noun, Qualifier, Single, locate, point_at
from rulelang.rulebook.scope import Note, Scope

_SHORTEST_RANGE = 4  # sites
_SHORTEST_WITH_GAPS = 9  # for a range in which the board lacks some sites


def list_sites(sites: Sites, scope: Scope) -> str:
    """Such as `a1–h2 and c3`."""
    _ = scope.catalogue
    return _.join_all(_list_ranges(sites, scope)) or _("no space")


def _list_ranges(sites: Sites, scope: Scope) -> list[str]:
    board = scope.rules.board
    parts = []
    left = sites
    while left:
        first = next(members(left))
        last, area = _find_range(first, left, board)
        if area.bit_count() < _SHORTEST_RANGE:
            area = 1 << first
            parts.append(board.names[first])
        else:
            scope.note(Note.RANGE)
            parts.append(f"{board.names[first]}–{board.names[last]}")
        left &= ~area
    return parts


def _find_range(first: Site, sites: Sites, board: Board) -> tuple[Site, Sites]:
    """The far corner of the largest rectangle from this site that holds none but these, and what it holds."""
    at = {place: site for site, place in board.places.items()}
    first_file, first_rank = board.places[first]
    top = max(rank for _, rank in at)
    best = first, 1 << first
    rows = dict.fromkeys(range(first_rank, top + 1), 0)
    for file in range(first_file, max(file for file, _ in at) + 1):
        area = 0
        for rank in range(first_rank, top + 1):
            site = at.get((file, rank))
            if site is not None and not sites >> site & 1:
                top = rank - 1
                break
            rows[rank] |= 0 if site is None else 1 << site
            area |= rows[rank]
            is_full = area.bit_count() == (file - first_file + 1) * (rank - first_rank + 1)
            is_clear = is_full or area.bit_count() >= _SHORTEST_WITH_GAPS
            if site is not None and is_clear and area.bit_count() > best[1].bit_count():
                best = site, area
    return best


def describe_fixed_sites(views: tuple[Sites, ...], scope: Scope) -> Noun:
    """`views` has the sites for each player as the reader."""
    _ = scope.catalogue
    board = scope.rules.board
    sites = views[0]
    if len(set(views)) > 1:
        return _describe_rows(views, scope) or _list_place(views, scope)
    if sites == board.sites:
        return SPACE
    if not sites:
        return SPACE.qualify(Qualifier(_("(but there is none)")))
    if sites.bit_count() == 1:
        name = list_sites(sites, scope)
        return point_at(Single(name, _("the piece on {space}", space=name)), _)
    return _describe_pattern(sites, scope) or _list_place(views, scope)


def _list_place(views: tuple[Sites, ...], scope: Scope) -> Noun:
    _ = scope.catalogue
    inside = scope.say_by_player([_.join_any(_list_ranges(sites, scope)) or _("no space") for sites in views])
    outside = scope.say_by_player([list_sites(sites, scope) for sites in views])
    return locate(_("on {space}", space=inside), _("outside {spaces}", spaces=outside))


def _find_edge(board: Board, axis: int, *, is_last: bool) -> Sites:
    coordinates = [place[axis] for place in board.places.values()]
    edge = max(coordinates) if is_last else min(coordinates)
    return set_of(site for site, place in board.places.items() if place[axis] == edge)


def _describe_rows(views: tuple[Sites, ...], scope: Scope) -> Noun | None:
    _ = scope.catalogue
    north, south = (_find_edge(scope.rules.board, 1, is_last=is_last) for is_last in (True, False))
    if views == (north, south):
        scope.note(Note.FORWARD)
        return locate(_("on the far row"), _("off the far row"))
    if views == (south, north):
        scope.note(Note.FORWARD)
        return locate(_("on the row nearest to you"), _("off the row nearest to you"))
    return None


def _describe_pattern(sites: Sites, scope: Scope) -> Noun | None:
    _ = scope.catalogue
    board = scope.rules.board
    if sites.bit_count() < 2 * _SHORTEST_RANGE:
        return None
    rim = 0
    for axis in 0, 1:
        rim |= _find_edge(board, axis, is_last=True) | _find_edge(board, axis, is_last=False)
    if sites == rim:
        return locate(_("in an outermost row or column"), _("outside the outermost rows and columns"))
    dark = set_of(site for site, (file, rank) in board.places.items() if (file + rank) % 2 == 0)
    if sites not in (dark, board.sites & ~dark):
        return None
    scope.note(Note.DARK)
    texts = _("in the dark half of the chequer pattern"), _("in the light half of the chequer pattern")
    return locate(*texts) if sites == dark else locate(*reversed(texts))
