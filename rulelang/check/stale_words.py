"""Finds the descriptions that a variant or an option may have made false.

An `about` is written for its own file, with the options at that file's defaults, or as its `if` block sets them. The
*changes* are the declarations by which the game in hand differs from that one. Nobody can tell what a description says,
so it is doubted if any change comes near its subject. A file's *level* is counted from the first base.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rulelang.check.links import follow_links
from rulelang.check.resolve.merging import BOARD, FIRST, PLAYERS, TURN, DeclarationKey, dropped_key, keyed_parts
from rulelang.check.symbols import SymbolTable
from rulelang.model.nodes import OPERATORS
from rulelang.model.words import Subject
from rulelang.syntax import tree as t

_Key = tuple[str, str]  # the space and the name of a `DeclarationKey`, whichever piece has it
_Settings = Mapping[str, str | int]
_LINEAGE = "single", "like"  # which pieces there are, and which is like which
_MEMBERS = "members"  # the space of a key that stands for all the members of one piece


class Doubts:
    def __init__(self, files: Sequence[t.File], symbols: SymbolTable) -> None:
        self._files = list(reversed(files))
        self._levels = {file.source: level for level, file in enumerate(self._files)}
        self._symbols = symbols
        self._values = symbols.options.values
        self._stale: dict[t.Words, set[_Key]] = {}

    def is_doubted(self, subject: Subject, block: t.Words) -> bool:
        if not subject.is_about:
            return False
        if subject.sort == "game":
            drawn = {name for name, option in self._symbols.options.declared.items() if option.random}
            return any(
                self._values.get(name) != value for name, value in self._assume(block).items() if name not in drawn
            )
        if block not in self._stale:
            self._stale[block] = self._spread(set(self._list_changes(block)))
        is_stale = (subject.sort, subject.text) in self._stale[block]
        return is_stale or (subject.sort == "name" and subject.text in self._overruled_names)

    @cached_property
    def overruled(self) -> frozenset[str]:
        """The options whose rules a later file has changed, so that their values may mislead."""
        found: set[str] = set()
        for level, file in enumerate(self._files[:-1]):
            changed = {key for part in self._list_later(level) for key in _list_keys(part)}
            for block in (part for part in file.declarations if isinstance(part, t.If)):
                keys = {key for part in block.body if not isinstance(part, t.Claim) for key in _list_keys(part)}
                keys = {key for key in keys if key[0] != _MEMBERS}
                if not changed.isdisjoint(keys.union(*(self._users[key] for key in keys))):
                    found.update(test.option.text for test in block.tests)
        return frozenset(found)

    @cached_property
    def _overruled_names(self) -> set[str]:
        options = self._symbols.options.declarations
        return {
            word.text for name in self.overruled & options.keys() for word in (options[name].name, *options[name].words)
        }

    # ---- The changes

    def _assume(self, words: t.Words) -> _Settings:
        """The settings for which a block of words was written."""
        settings: dict[str, str | int] = {}
        for file in self._files[: self._levels[words.span.source] + 1]:
            for option in (part for part in file.declarations if isinstance(part, t.Option)):
                settings[option.name.text] = option.default.value if option.default else option.words[0].text
        for block in self._symbols.declarations.applying:
            for test in block.tests if block.span.holds(words.span) else ():
                name = test.option.text
                if isinstance(self._values[name], str) or not _passes(test, settings):
                    settings[name] = self._values[name]
        return settings

    def _list_later(self, level: int) -> Iterator[t.Declaration]:
        """What the files above a level put in force."""
        for file in self._files[level + 1 :]:
            for part in file.declarations:
                if not isinstance(part, t.If):
                    yield part
                elif _applies(part, self._values):
                    yield from part.body

    def _list_changes(self, words: t.Words) -> Iterator[_Key]:
        level = self._levels[words.span.source]
        assumed = self._assume(words)
        parts = list(self._list_later(level))
        for file in self._files[: level + 1]:
            for block in file.declarations:
                if isinstance(block, t.If) and _applies(block, assumed) != _applies(block, self._values):
                    parts += block.body
        for part in parts:
            yield from _list_keys(part)
            dropped = part.targets if isinstance(part, t.Drop) else ()
            if any(isinstance(target, t.Name) and target.text in self._symbols.absent for target in dropped):
                yield PLAYERS[:2]
        for name, value in assumed.items():
            if isinstance(value, int) and value != self._values.get(name):
                yield from self._users["name", name]

    # ---- What the changes bear on

    def _spread(self, changes: set[_Key]) -> set[_Key]:
        if not changes:
            return changes
        if BOARD[:2] in changes and self._boards_differ_only_in_arcs:
            changes = (changes - {BOARD[:2]}) | self._keys_of("arc")
        reached = follow_links(changes, self._users)
        if BOARD[:2] in reached or PLAYERS[:2] in reached:
            return set(self._sorts)
        stale = reached | self._find_stale_moves(changes, reached)
        moves = self._keys_of("move", "rule")
        is_set_up_anew = any(space == "setup" for space, _ in reached)
        for name in self._symbols.pieces:
            members = {("name", member.key.name) for member in self._symbols.members_of(name)}
            if is_set_up_anew or moves <= stale or members & stale or (_MEMBERS, name) in changes:
                stale.add(("name", name))
        if stale & moves:  # what is said of a region or a mark is mostly what the moves do with it
            stale |= self._keys_of("let", "mark", "counter", "dice")
        if is_set_up_anew or FIRST[:2] in changes:
            stale |= self._keys_of("player")
        return stale

    def _find_stale_moves(self, changes: set[_Key], reached: set[_Key]) -> set[_Key]:
        """What calls a move decides when it is allowed and whether it goes on. Rules and forbids bear on any move."""
        moves = self._keys_of("move", "rule")
        users_of_values = {key: users for key, users in self._users.items() if key not in moves}
        edited = follow_links(changes, users_of_values)
        if edited & {TURN[:2], _LINEAGE, *self._keys_of("rule", "piece")} or reached & self._keys_of("forbid"):
            return moves
        return follow_links(edited & moves, self._uses) & moves

    def _keys_of(self, *sorts: str) -> set[_Key]:
        return {key for key, known in self._sorts.items() if not known.isdisjoint(sorts)}

    @cached_property
    def _written(self) -> list[t.Declaration]:
        return [part for file in self._files for part in file.every_declaration()]

    @cached_property
    def _sorts(self) -> dict[_Key, set[str]]:
        """All that each name or reason is declared as, under any options."""
        sorts: dict[_Key, set[str]] = defaultdict(set)
        for part in t.walk(*self._written):
            match part:
                case t.Definition():
                    sorts["name", part.name.text].add(part.keyword.split()[-1])
                case t.Judgement():
                    sorts["reason", part.reason.text].add(part.keyword)
                case t.Piece(name=name) | t.Line(name=t.Word() as name) | t.Arc(name=t.Word() as name):
                    sorts["name", name.text].add(type(part).__name__.lower())
                case t.Dice() | t.Players():
                    for name in part.names:
                        sorts["name", name.text].add("dice" if isinstance(part, t.Dice) else "player")
        return sorts

    @cached_property
    def _uses(self) -> dict[_Key, set[_Key]]:
        """The names in any version of each declaration. A piece's name stands only for its sites, so it is left out."""
        uses: dict[_Key, set[_Key]] = defaultdict(set)
        for key, part in (pair for written in self._written for pair in keyed_parts(written)):
            names = {name.text for name in t.walk(part) if isinstance(name, t.Name)}
            if not isinstance(part, t.Claim):
                uses[key[:2]] |= {("name", name) for name in names - self._symbols.pieces.keys()}
        return uses

    @cached_property
    def _users(self) -> dict[_Key, set[_Key]]:
        users: dict[_Key, set[_Key]] = defaultdict(set)
        for user, keys in self._uses.items():
            for key in keys:
                users[key].add(user)
        return users

    @cached_property
    def _boards_differ_only_in_arcs(self) -> bool:
        """Such an arc has a name, and so matters only to the moves that name it."""
        shapes = {
            tuple(part.span.text for part in board.parts if not (isinstance(part, t.Arc) and part.name))
            for board in self._written
            if isinstance(board, t.Board)
        }
        is_sized = any(name in self._values for _, name in self._uses[BOARD[:2]])
        return len(shapes - {("usual",)}) == 1 and not is_sized


def _list_keys(part: t.Declaration) -> Iterator[_Key]:
    """What a declaration gives, replaces or drops."""
    keys: list[DeclarationKey] = [key for key, _ in keyed_parts(part)]
    if isinstance(part, t.Drop):
        keys += map(dropped_key, part.targets)
    yield from (key[:2] for key in keys)
    yield from ((_MEMBERS, key.piece) for key in keys if key.piece)
    if isinstance(part, t.Dice):
        yield from (("name", name.text) for name in part.names)
    if isinstance(part, t.Piece) and (part.like or part.kept_as or part.neutral):
        yield _LINEAGE


def _applies(block: t.If, settings: _Settings) -> bool:
    return all(_passes(test, settings) for test in block.tests)


def _passes(test: t.Test, settings: _Settings) -> bool:
    """A faulty test has been reported, and does not pass."""
    value = settings.get(test.option.text)
    if isinstance(value, str):
        return (value == test.value.span.text) == (test.operator == "=")
    bound = test.value.value if isinstance(test.value, t.Number) else settings.get(test.value.text)
    return value is not None and isinstance(bound, int) and bool(OPERATORS[test.operator](value, bound))
