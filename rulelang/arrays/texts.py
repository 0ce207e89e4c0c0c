"""The table from which a kernel writes the texts of a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rulelang.arrays.actions import tabulate
from rulelang.arrays.kernels.texts import COUNTER, MARK, NUMBER_LENGTH, PIECES, TextTable
from rulelang.model.board import COMPASS
from rulelang.model.layout import Role, layout_of
from rulelang.model.nodes import SiteSet
from rulelang.model.rules import Rules
from rulelang.model.sites import Sites
from rulelang.runtime.memory import words_of
from rulelang.runtime.spellings import PICK_SORTS, PickSort
from rulelang.runtime.subset import signed


class _Part(NamedTuple):
    """As `TextPart`, but with its own label, and for a mark with its own set."""

    sort: int
    label: str
    key: int
    value: int


def make_text_table(rules: Rules) -> TextTable:
    pool: list[int] = []

    def keep(words: Iterable[int]) -> int:
        place = len(pool)
        pool.extend(words)
        return place

    def keep_text(text: str) -> int:
        return keep((len(text), *map(ord, text)))

    def keep_set(sites: Sites) -> int:
        return keep(signed(sites >> 64 * word) for word in range(rules.board.words))

    names = {site * PICK_SORTS + PickSort.SITE: name for site, name in rules.board.names.items()}
    all_sites = sum(len(name) + 1 for name in names.values())
    names |= {heading * PICK_SORTS + PickSort.DIRECTION: name for heading, name in enumerate(COMPASS)}
    turns = [f"{player} to move" for player in rules.players]
    parts, has_all_parts = _list_parts(rules)
    rows = [
        (sort, keep_text(f"; {label}"), key, keep_set(value) if sort == MARK else value)
        for sort, label, key, value in parts
    ]
    labels = sum(len(part.label) + NUMBER_LENGTH + 2 for part in parts)
    return TextTable.new(
        turns=words_of(map(keep_text, turns)),
        names=tabulate({pick: keep_text(name) for pick, name in names.items()}),
        pool=words_of(pool),
        parts=words_of([*(word for row in rows for word in row), 0]),
        part_count=len(rows),
        has_all_parts=has_all_parts,
        pick_length=max(NUMBER_LENGTH, *(len(name) + 1 for name in names.values())),
        position_length=1 + max(map(len, turns)) + labels + (1 + len(rules.marks)) * all_sites,
    )


def _list_parts(rules: Rules) -> tuple[list[_Part], bool]:
    """The parts of a position's text up to the first that a kernel cannot write, and whether those are all."""
    if rules.has_stacks:
        return [], False
    parts = []
    for owner, kind in rules.owned_kinds:
        label = f"{rules.owner_name(owner) or ''} {rules.kinds[kind].name}".lstrip()
        parts.append(_Part(PIECES, label, rules.owners.index(owner), kind))
    for name in rules.declared:
        if (more := _list_declared_parts(rules, name)) is None:
            return parts, False
        parts += more
    return parts, not (rules.reserves or rules.players_go_out)


def _list_declared_parts(rules: Rules, name: str) -> list[_Part] | None:
    """None for a mark whose first sites depend on the pieces."""
    layout = layout_of(rules)
    for mark, component in zip(rules.marks, layout.select(Role.MARK), strict=True):
        if mark.name == name:
            if isinstance(mark.initial, SiteSet) and (mark.on_sites or not mark.initial.sites):
                return [_Part(MARK, name, component.word, mark.initial.sites)]
            return None
    index, counter = next((index, counter) for index, counter in enumerate(rules.counters) if counter.name == name)
    words = [component.word for component in layout.select(Role.COUNTER)][index * len(rules.players) :]
    labels = [name] if counter.shared else [f"{player} {name}" for player in rules.players]
    return [_Part(COUNTER, label, words[player], counter.initial[player]) for player, label in enumerate(labels)]
