"""What the signs in a picture stand for: the kinds, the regions, the marks, the numbers and the stacks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, groupby, product
from operator import or_
from string import ascii_uppercase, digits
from typing import NamedTuple

from rulelang.catalogues import Catalogue
from rulelang.model import nodes as n
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.position import Position, Stack
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import NONE, Heading, Kind, Site, Sites, members, set_of
from rulelang.model.words import Wording
from rulelang.view.geometry import OFFSETS, ORTHOGONAL, geometry_of

NEUTRAL_SIGNS = "@%&$"


class DrawnRegion(NamedTuple):
    """A named set of sites that never changes. It is an *area* unless it has `sides`."""

    name: str
    views: tuple[Sites, ...]  # for each player
    sites: Sites  # of all the views
    sides: tuple[Heading, ...]  # if each view is a different side of the board, the way to each


def list_kinds(rules: Rules, owner: Player) -> list[Kind]:
    """The kinds that a piece of this owner may have."""
    return [index for index, kind in enumerate(rules.kinds) if kind.neutral == (owner == NEUTRAL)]


def find_owner(rules: Rules, player: Player, kind: Kind) -> Player:
    """The owner of a piece that a player places."""
    return NEUTRAL if rules.kinds[kind].neutral else player


def name_piece(rules: Rules, owner: Player, kind: Kind, words: Wording | None = None) -> str:
    words = words or rules.words.in_language()
    name = words.name(rules.kinds[kind].name)
    if owner == NEUTRAL:
        return name
    return words.catalogue.pgettext("piece", "{player} {kind}", player=words.name(rules.players[owner]), kind=name)


def list_runs(stack: Stack) -> list[tuple[OwnedKind, int]]:
    """Each run of like pieces, from the bottom up, with its length."""
    return [(piece, len(list(run))) for piece, run in groupby(stack)]


def name_stack(rules: Rules, site: Site, stack: Stack, words: Wording) -> str:
    """The top piece and the site, and then whatever else stands there."""
    _: Catalogue = words.catalogue
    top = f"{name_piece(rules, *stack[-1], words)} {rules.board.names[site]}"
    if len(runs := list_runs(stack)) == 1:
        return top if len(stack) == 1 else _("{piece}, {count} in all", piece=top, count=len(stack))
    names = (count_pieces(name_piece(rules, *piece, words), count, words) for piece, count in reversed(runs))
    return _("{piece}, from the top: {pieces}", piece=top, pieces=", ".join(names))


def count_pieces(piece: str, count: int, words: Wording) -> str:
    """A game's words have no plurals, so the name stays as it is."""
    return words.catalogue.pgettext("piece", "{count} {piece}", count=count, piece=piece)


def has_idle_board(rules: Rules) -> bool:
    """Is the board only there because a game of dice and counters must have one?"""
    return bool(rules.dice) and len(rules.board.names) == 1 and not (rules.kinds or rules.marks)


def list_pictograms(rules: Rules) -> dict[Kind, str]:
    """The symbols of the neutral kinds, if those are many and each has its own. Only these tell them apart."""
    symbols = {kind: rules.look.symbols.get(rules.kinds[kind].name, "") for kind in list_kinds(rules, NEUTRAL)}
    is_distinct = all(symbols.values()) and len(set(symbols.values())) == len(symbols)
    return symbols if is_distinct and len(symbols) > len(NEUTRAL_SIGNS) else {}


def find_promoted(rules: Rules) -> set[Kind]:
    """The kinds that are kept as another when they are captured."""
    keeps = (node for node in rules.nodes if isinstance(node, n.Keep))
    return {kind for keep in keeps for kind, kept in enumerate(keep.counters) if rules.counters[kept].reserve != kind}


def choose_letters(rules: Rules, names: Sequence[str] = ()) -> list[str]:
    """Different capitals for the kinds: a hinted letter, an initial, or else a later letter.

    They come from `names`, if those are given. Promoted kinds are seen less often, so they choose last.
    """
    promoted = rules.derive(find_promoted)
    keys = [f"{name} {kind:04}" for kind, name in enumerate(names)]  # two kinds may be shown by one name
    keys = keys or [kind.name for kind in rules.kinds]
    kinds = dict(zip(keys, rules.kinds, strict=True))
    chosen: dict[str, str] = {}
    _grant_wishes(((key, rules.look.symbols.get(kind.name, "").upper()) for key, kind in kinds.items()), chosen)
    for is_promoted in False, True:
        choosing = [key for kind, key in enumerate(keys) if (kind in promoted) == is_promoted]
        by_priority = sorted(choosing, key=lambda key: (kinds[key].neutral, len(key)))
        _grant_wishes(((key, key[0].upper()) for key in by_priority), chosen)
        _give_spare_letters(choosing, chosen)
    return [chosen[key] for key in keys]


def list_numerals(rules: Rules) -> dict[Kind, str]:
    """The symbols of the players' kinds, if each is a digit of its own that a die may call for."""
    symbols = {kind: rules.look.symbols.get(rules.kinds[kind].name, "") for kind in list_kinds(rules, rules.first)}
    return symbols if rules.dice and len(set(symbols.values()) & set(digits)) == len(symbols) else {}


def choose_initials(rules: Rules) -> list[str]:
    """Different capitals for the players."""
    chosen: dict[str, str] = {}
    _grant_wishes(((name, name[0].upper()) for name in rules.players), chosen)
    _give_spare_letters(rules.players, chosen)
    return [chosen[name] for name in rules.players]


def _grant_wishes(wishes: Iterable[tuple[str, str]], chosen: dict[str, str]) -> None:
    for name, letter in wishes:
        if letter in set(ascii_uppercase) - set(chosen.values()):
            chosen.setdefault(name, letter)


def _give_spare_letters(names: Iterable[str], chosen: dict[str, str]) -> None:
    for name in names:
        own = [letter for letter in name.upper() if letter in ascii_uppercase]
        own_pairs = product(own[:1] or "X", [*own[1:], *ascii_uppercase])
        pairs = map("".join, chain(own_pairs, product(ascii_uppercase, repeat=2)))
        spare = chain(own, ascii_uppercase, pairs)
        chosen.setdefault(name, next(letter for letter in spare if letter not in chosen.values()))


def find_regions(rules: Rules) -> list[DrawnRegion]:
    """The regions to draw, the largest first, so that a small one shows on top of it."""
    look = rules.look
    found = []
    for name, views in look.regions.items():
        sites = reduce(or_, views)
        is_hinted = name in look.colours or name in look.symbols
        if sites and look.colours.get(name) != "none":
            sides = tuple(_find_side(rules, view) for view in views)
            is_area = is_hinted or NONE in sides or len(set(sides)) < len(sides)
            are_rows_of_pits = look.pits and not is_area  # those may be all of a mancala's board
            if is_hinted or are_rows_of_pits or sites != rules.board.sites:
                found.append(DrawnRegion(name, views, sites, () if is_area else sides))
    return sorted(found, key=lambda region: -region.sites.bit_count())


def _find_side(rules: Rules, sites: Sites) -> Heading:
    """The heading in which these sites are the outermost rank or file, or NONE."""
    geometry = geometry_of(rules)
    for heading in ORTHOGONAL if geometry.on_lattice and sites.bit_count() > 1 else ():
        reach = {site: (square / OFFSETS[heading]).real for site, square in geometry.squares.items()}
        furthest = max(reach.values())
        if sites == set_of(site for site in reach if reach[site] == furthest):
            return heading
    return NONE


def describe_counters(rules: Rules, position: Position, words: Wording) -> Iterator[str]:
    for index, counter in enumerate(rules.counters):
        if counter.reserve is None:
            each = (f"{words.name(rules.players[player])} {position.counter(index, player)}" for player in rules.seats)
            value = position.counter(index, position.turn) if counter.shared else ", ".join(each)
            yield f"{words.name(counter.name)}: {value}"


def describe_dice(rules: Rules, position: Position, words: Wording) -> Iterator[str]:
    numbers = zip(rules.die_names, position.roll, strict=False)  # there are none before the throw
    if thrown := [f"{words.name(name)} {number}" for name, number in numbers if number != NONE]:
        yield f"thrown: {', '.join(thrown)}"


def describe_out(rules: Rules, position: Position, words: Wording) -> Iterator[str]:
    if position.out:
        yield f"out: {', '.join(words.name(rules.players[player]) for player in members(position.out))}"


def describe_reserves(rules: Rules, position: Position, words: Wording) -> Iterator[str]:
    for player in rules.seats if rules.reserves else ():
        counts = {kind: position.counter(counter, player) for kind, counter in rules.reserves.items()}
        held = [f"{count} {words.name(rules.kinds[kind].name)}" for kind, count in counts.items() if count]
        yield f"{words.name(rules.players[player])} reserve: {', '.join(held) or 'empty'}"
