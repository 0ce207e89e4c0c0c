"""The start of a game: the players, the pieces, and the first marks and counters."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from rulelang.model import nodes as n
from rulelang.model.players import NEUTRAL, Player
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.nouns import say_every
from rulelang.rulebook.places import list_sites
from rulelang.rulebook.scope import Scope
from rulelang.rulebook.terms import add_about


def describe_setup(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    rules = scope.rules
    draft = scope.draft
    if not rules.setup:
        yield draft.make_entry("", Clause(_("the board starts empty")))
    for owner in rules.owners:
        groups = list(_list_groups(owner, scope))
        written = rules.owner_name(owner)
        if groups:
            entry = draft.make_entry(scope.name(written) if written else _("Neutral pieces"), Clause("; ".join(groups)))
            yield add_about(entry, written, scope) if written else entry
    if _shares_sites(scope):
        yield draft.make_entry(
            "", Clause(_("where pieces share a space, the neutral ones are lowest, and the others follow as listed"))
        )
    if len(rules.players) > 1:
        order = [scope.name(player) for player in rules.players[rules.first :] + rules.players[: rules.first]]
        yield draft.make_entry("", Clause(_("take turns in this order: {players}", players=", ".join(order))))
    else:
        yield draft.make_entry("", Clause(_("this is a game for one player")))


def _shares_sites(scope: Scope) -> bool:
    groups = list(dict.fromkeys(scope.rules.setup))
    return any(one[2] & other[2] for at, one in enumerate(groups) for other in groups[:at])


def _list_groups(owner: Player, scope: Scope) -> Iterator[str]:
    _ = scope.catalogue
    rules = scope.rules
    for (whose, kind, sites), layers in groupby(rules.setup):
        height = len(list(layers))
        if whose != owner:
            continue
        fields = {"kind": scope.kind_name(kind), "spaces": list_sites(sites, scope)}
        if height > 1:
            yield _("{kind}, {height} to a space, on {spaces}", height=height, **fields)
        elif sites.bit_count() > 2:
            yield _("{kind} ({count} in all) on {spaces}", count=sites.bit_count(), **fields)
        else:
            yield _("{kind} on {spaces}", **fields)
    for kind, counter in rules.reserves.items() if owner != NEUTRAL else ():
        if count := rules.counters[counter].initial[owner]:
            yield _("{kind} ({count} in all) in reserve", kind=scope.kind_name(kind), count=count)


def describe_state(scope: Scope) -> Iterator[Entry]:
    """The marks and the counters."""
    _ = scope.catalogue
    rules = scope.rules
    for mark in rules.marks:
        text = _("a mark that stays on its space") if mark.on_sites else _("a mark that goes with its piece")
        if isinstance(mark.initial, n.SiteSet) and not mark.initial.sites:
            start = _("At the start nothing has it")
        else:
            noun = scope.noun(mark.initial)
            start = _(
                "At the start it is on {things}", things=say_every(noun if mark.on_sites else noun.as_pieces(), _)
            )
        yield add_about(scope.draft.make_entry(scope.name(mark.name), Clause(f"{text}. {start}")), mark.name, scope)
    for counter in rules.counters:
        if counter.reserve is None:
            number = scope.say_by_player([str(value) for value in counter.initial])
            if counter.shared:
                text = _("one counter for all the players. It starts at {number}, and cannot go below 0", number=number)
            else:
                text = _(
                    "a counter that each player keeps. It starts at {number}, and cannot go below 0", number=number
                )
            yield add_about(scope.draft.make_entry(scope.name(counter.name), Clause(text)), counter.name, scope)
