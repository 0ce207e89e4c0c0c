"""How many of each piece a kit has.

Where no move adds to a sort of piece, the set-up gives its number. Otherwise it is the most that random play had at
once, with some to spare, and never more than the rules allow.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from rulelang.kit.survey import Survey
from rulelang.model import nodes as n
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import Kind
from rulelang.view import legend

_FEW = 6  # if no more than this many could ever be added, the kit has them all
_CEILING_SHARE = 4  # a number that one game in so many reaches, and none passes, is a limit of the rules
_CEILING_GAMES = 5


class Supply(NamedTuple):
    owner: Player
    kind: Kind
    total: int
    is_certain: bool  # can no game need more?
    reverse: Player | None = None  # the owner of its other face, if it is turned over in play


def list_supplies(rules: Rules, survey: Survey) -> list[Supply]:
    """By owner and then by kind. A total may be 0."""
    at_start = _count_at_start(rules)
    supplies = []
    for owner, kind in rules.owned_kinds:
        if _is_two_faced(rules) and owner != NEUTRAL:
            if owner == rules.seats[0]:
                total, is_certain = _count_two_faced(rules, at_start, kind)
                supplies.append(Supply(owner, kind, total, is_certain, rules.next_player(owner)))
            continue
        most = _find_most(rules, at_start, (owner, kind))
        least = at_start[owner, kind]
        wanted = most if most - least <= _FEW else _estimate(rules, survey, (owner, kind))
        if not least and kind not in rules.placed_kinds and len(legend.list_kinds(rules, owner)) == 2:
            wanted = max(wanted, most // 2)  # thoughtful players promote more than random ones
        total = min(most, max(least, wanted))
        supplies.append(Supply(owner, kind, total, is_certain=total == most))
    return supplies


def _count_at_start(rules: Rules) -> Counter[OwnedKind]:
    counts = Counter[OwnedKind]()
    for owner, kind, sites in rules.setup:
        counts[owner, kind] += sites.bit_count()
    for kind, counter in rules.reserves.items():
        for player in rules.seats:
            counts[legend.find_owner(rules, player, kind), kind] += rules.counters[counter].initial[player]
    return counts


def _flips(rules: Rules) -> bool:
    acts = (node for node in rules.nodes if isinstance(node, n.Step | n.Every | n.OnOne | n.OnEvery))
    return any(node.verb is n.Verb.FLIP for node in acts)


def _is_two_faced(rules: Rules) -> bool:
    """Is a piece one player's on one face, and the other's on the other?"""
    plain = not (rules.has_stacks or rules.reserves or rules.uses(n.Become))
    return len(rules.players) == 2 and plain and _flips(rules)


def _count_two_faced(rules: Rules, at_start: Counter[OwnedKind], kind: Kind) -> tuple[int, bool]:
    if kind in rules.placed_kinds:
        return len(rules.board.names), True
    return sum(at_start[player, kind] for player in rules.seats), True


def _find_most(rules: Rules, at_start: Counter[OwnedKind], piece: OwnedKind) -> int:
    """No position has more of a piece than this."""
    owner, kind = piece
    room = len(rules.board.names) * (1000 if rules.has_stacks or rules.reserves else 1)
    origins = _list_origins(rules, kind)
    if not origins.isdisjoint(rules.placed_kinds - rules.derive(_list_kinds_from_reserve)):
        return room
    changes_hands = owner != NEUTRAL and (rules.keeps_victims or _flips(rules))
    owners = rules.seats if changes_hands else (owner,)
    return min(room, sum(at_start[each, origin] for each in owners for origin in origins))


def _list_kinds_from_reserve(rules: Rules) -> frozenset[Kind]:
    """The kinds that are placed only from a reserve, to which nothing but a capture adds."""
    changes = [node for node in rules.nodes if isinstance(node, n.SetCounter)]
    places = Counter(node.kind for node in rules.nodes if isinstance(node, n.Place))
    kinds = set()
    for kind, counter in rules.reserves.items():
        numbers = [node.number for node in changes if node.counter == counter]
        only_falls = all(isinstance(number, n.Arithmetic) and number.operator == "-" for number in numbers)
        if only_falls and len(numbers) >= places[kind]:
            kinds.add(kind)
    return frozenset(kinds)


def _list_origins(rules: Rules, kind: Kind) -> set[Kind]:
    """The kinds that a piece of this kind may once have had, with its own."""
    changes = rules.derive(_list_changes)
    origins = {kind}
    while earlier := {old for old, new in changes if new in origins} - origins:
        origins |= earlier
    return origins


def _list_changes(rules: Rules) -> set[tuple[Kind, Kind]]:
    """Each kind with one that it may become. A `become` in a piece's own move or rule acts on that kind."""
    every_kind = frozenset(range(len(rules.kinds)))
    changes: set[tuple[Kind, Kind]] = set()
    waiting: list[tuple[n.Node, frozenset[Kind]]] = [(root, every_kind) for root in (rules.turn, *rules.rules)]
    seen = set(waiting)
    while waiting:
        node, movers = waiting.pop()
        if isinstance(node, n.Become):
            changes |= {(old, new) for old in movers for new in node.kinds}
        elif isinstance(node, n.Keep):
            kept_as = (rules.counters[counter].reserve for counter in node.counters)
            changes |= {(old, new) for old, new in enumerate(kept_as) if new is not None}
        inner = [(child, every_kind if isinstance(node, n.By) else movers) for child in node.children()]
        if isinstance(node, n.ByKind):
            inner = [(version, frozenset([kind])) for kind, version in enumerate(node.versions) if version]
        waiting += [each for each in inner if each not in seen]
        seen.update(inner)
    return changes


def _estimate(rules: Rules, survey: Survey, piece: OwnedKind) -> int:
    """Every player gets as many as any has needed, unless the kind is plainly the others' alone."""
    owner, kind = piece
    owners = (NEUTRAL,) if owner == NEUTRAL else rules.seats
    peaks = [max(peak[each, kind] for each in owners) for peak in survey.peaks]
    most = max(peaks, default=0)
    if all(peaks) and len(peaks) >= _CEILING_GAMES and not any(peak[piece] for peak in survey.peaks):
        return 0
    is_ceiling = peaks.count(most) >= max(_CEILING_GAMES, len(peaks) / _CEILING_SHARE)
    if kind in rules.placed_kinds and kind not in rules.reserves:
        if is_ceiling and most * len(owners) < len(rules.board.names):
            return most
        # Thoughtful players may fill a board on which random ones soon blunder.
        share = -(-len(rules.board.names) // len(owners)) if len(rules.kinds) == 1 else 0
        return max(share, most + most // 10 + 1)
    return most + most // 4 + 1
