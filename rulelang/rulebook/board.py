"""The board in words: its sites, its lines, its tracks and its arcs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

from rulelang.catalogues import N_
from rulelang.model.board import COMPASS, COMPASS_STEPS, Board
from rulelang.model.sites import Heading, Site, set_of
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.directions import DIAGONAL, FACINGS, ORTHOGONAL, name_track, say_heading
from rulelang.rulebook.places import list_sites
from rulelang.rulebook.scope import Note, Scope

_AXES = (  # for the first four headings, of which the other four are the reverse
    N_("vertically"),
    N_("from south-west to north-east"),
    N_("horizontally"),
    N_("from north-west to south-east"),
)
_Links = dict[Site, Site]


def describe_board(scope: Scope) -> list[Entry]:
    draft = scope.draft
    clauses = [_describe_sites(scope), *_describe_lines(scope), *_describe_tracks(scope)]
    return [*(draft.make_entry("", clause) for clause in clauses), *_describe_arcs(scope)]


def explain_directions(scope: Scope) -> Iterator[Clause]:
    """Call this once all else is written."""
    _ = scope.catalogue
    notes = scope.draft.notes
    players = scope.rules.players
    if Note.FORWARD in notes and scope.is_duel:
        yield Clause(
            _(
                "{first} sits at the row with the lowest number, and {second} at the one with the highest. "
                "Forward is away from where you sit",
                first=scope.name(players[0]),
                second=scope.name(players[1]),
            )
        )
    elif Note.FORWARD in notes:
        scope.note(Note.COMPASS)
        ways = scope.say_by_player([say_heading(heading, scope) for heading in FACINGS[len(players)]])
        yield Clause(_("forward means this way: {ways}", ways=ways))
    if Note.COMPASS in notes:
        yield Clause(_("north is towards higher numbers, and east is towards later letters"))
    if Note.RANGE in notes:
        yield Clause(_("two spaces with a dash between them stand for the whole block of which they are corners"))
    if Note.DARK in notes:
        yield Clause(_("the chequer pattern is that of a chessboard on which a1 is dark"))
    if Note.COORDINATES in notes:
        yield Clause(_("column a has the number 1, column b the number 2, and so on"))
    if Note.ORDER in notes:
        yield Clause(_("spaces are in order by letter, and then by number"))


def _describe_sites(scope: Scope) -> Clause:
    _ = scope.catalogue
    board = scope.rules.board
    files, ranks = (max(axis) - min(axis) + 1 for axis in zip(*board.places.values(), strict=True))
    names = board.named(board.sites)
    naming = _("Each is named by the letter of its column and the number of its row")
    if len(names) == 1:
        return Clause(_("the board has just one space, {space}", space=names[0]))
    if files * ranks == len(names):
        shape = _(
            "the board has {files} × {ranks} spaces, from {first} to {last}",
            files=files,
            ranks=ranks,
            first=names[0],
            last=names[-1],
        )
        return Clause(f"{shape}. {naming}")
    columns = []
    for _file, sites in groupby(sorted(board.names), key=lambda site: board.places[site][0]):
        column = list(sites)
        is_unbroken = board.places[column[-1]][1] - board.places[column[0]][1] == len(column) - 1
        columns.append(
            list_sites(set_of(column), scope)
            if is_unbroken and len(column) > 3
            else ", ".join(board.named(set_of(column)))
        )
    shape = _("the board has these {count} spaces: {spaces}", count=len(names), spaces=", ".join(columns))
    return Clause(f"{shape}. {naming}")


# ---- Lines and tracks


def _find_links(board: Board, heading: Heading) -> _Links:
    """The links with this heading, but for the arcs."""
    return {
        board.numbers[start]: board.numbers[end]
        for start, end, link in board.graph.edges(data=True)
        if link["shape"] != "arc" and link["direction"] == board.headings[heading]
    }


def _is_complete(links: _Links, heading: Heading, board: Board) -> bool:
    """Do these join each site to its neighbour in the grid, and nothing else?"""
    sites = {place: site for site, place in board.places.items()}
    across, along = COMPASS_STEPS[heading]
    beyond = {site: (file + across, rank + along) for site, (file, rank) in board.places.items()}
    return links == {site: sites[place] for site, place in beyond.items() if place in sites}


def _follow(links: _Links) -> Iterator[list[Site]]:
    """The lines that some links make. One that closes on itself ends with its first site."""
    left = dict(links)
    for start in [*sorted(links.keys() - links.values()), *sorted(links)]:
        line = [start]
        while line[-1] in left:
            line.append(left.pop(line[-1]))
        if len(line) > 1:
            yield line


def _list_line(line: list[Site], board: Board) -> str:
    """Its sites, with dots for the middle of each long run of neighbours."""
    steps = [
        (board.places[end][0] - board.places[start][0], board.places[end][1] - board.places[start][1])
        for start, end in pairwise(line)
    ]
    text = board.names[line[0]]
    for step, run in groupby(zip(steps, line[1:], strict=True), key=lambda pair: pair[0]):
        names = [board.names[site] for _, site in run]
        text += f" … {names[-1]}" if len(names) > 4 and step in COMPASS_STEPS else "".join(f" {name}" for name in names)
    return text


def _describe_lines(scope: Scope) -> Iterator[Clause]:
    _ = scope.catalogue
    board = scope.rules.board
    links = {heading: found for heading in range(len(_AXES)) if (found := _find_links(board, heading))}
    complete = [heading for heading in links if _is_complete(links[heading], heading, board)]
    if all(2 * len(links[heading]) < len(board.names) for heading in complete) and len(complete) < len(links):
        complete = []  # so few are plainer in a list
    if complete:
        both_ways = set_of(complete) | set_of(complete) << len(_AXES)
        ways = [_(_AXES[heading]) for heading in (2, 0) if heading in complete]
        if both_ways & DIAGONAL == DIAGONAL:
            ways.append(_("diagonally"))
        elif both_ways & ~ORTHOGONAL:
            scope.note(Note.COMPASS)
            ways += [_(_AXES[heading]) for heading in complete if heading % 2]
        yield Clause(_("each space is joined to its neighbours {ways}", ways=_.join_all(ways)))
    others = [line for heading in links if heading not in complete for line in _follow(links[heading])]
    listed = "; ".join(_list_line(line, board) for line in others)
    if others and complete:
        yield Clause(_("besides those, only these straight lines join spaces: {lines}", lines=listed))
    elif others:
        yield Clause(
            _("these straight lines join spaces, and there is no step where there is no line: {lines}", lines=listed)
        )


def _describe_tracks(scope: Scope) -> Iterator[Clause]:
    _ = scope.catalogue
    board = scope.rules.board
    for heading in range(len(COMPASS), board.any.bit_length(), 2):
        for line in _follow(_find_links(board, heading)):
            fields = {"name": name_track(heading, scope), "spaces": _list_line(line, board)}
            yield Clause(
                _("track {name} counts as a straight line, with two directions. Its order is: {spaces}", **fields)
            )


def _describe_arcs(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    board = scope.rules.board
    arcs: dict[str | None, set[tuple[tuple[Site, Heading], ...]]] = {}
    for start, end, link in board.graph.edges(data=True):
        if link["shape"] == "arc":
            leaving = board.numbers[start], COMPASS.index(link["direction"])
            returning = board.numbers[end], COMPASS.index(link["arrival"]) ^ len(_AXES)
            arcs.setdefault(link["arc"], set()).add(tuple(sorted([leaving, returning])))
    for name, pairs in arcs.items():
        scope.note(Note.COMPASS)
        ends = [[f"{board.names[site]} ({say_heading(way, scope)})" for site, way in pair] for pair in sorted(pairs)]
        text = _(
            "a curve joins each of these pairs of spaces, leaving them in the directions shown: {pairs}. "
            "Going round a curve, either way, counts as one space straight on, and leads back in along the other line",
            pairs="; ".join(_.join_all(pair) for pair in ends),
        )
        if name:
            text += ". " + _("Only a move that says so may use these curves")
        entry = scope.draft.make_entry(scope.name(name) if name else "", Clause(text))
        about = scope.draft.words.about("name", name) if name else None
        yield Entry(entry.name, f"{about} {entry.text}" if about else entry.text)
