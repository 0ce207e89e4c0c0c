"""What is shared while a rulebook is written, and the place of one node within it.

Sets, numbers, conditions, paths and actions contain each other. Each has a module, and they meet through `Scope`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from rulelang.catalogues import Catalogue
from rulelang.model import nodes as n
from rulelang.model.effects import effects_of
from rulelang.model.rules import Rules
from rulelang.model.sites import Kind
from rulelang.model.words import Wording
from rulelang.passes.constants import Constants
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.nouns import Noun, Single

_LETTERS = "XYZWVUTSRQ"  # for variables
_KEPT_SPACE = "\x1f"  # a space within a designer's words, which no contraction may cross
_WITH_VERB = n.Step, n.Every, n.OnOne, n.OnEvery
_SHORT = 9  # a `let` of so few nodes is written out where it is used


class Note(Enum):
    """A manner of speaking that has been used, and so must be explained."""

    COMPASS = auto()
    FORWARD = auto()
    RANGE = auto()
    LEAP = auto()
    GROUP = auto()
    DARK = auto()
    COORDINATES = auto()
    ORDER = auto()


@dataclass
class Definition:
    """Something that the rules speak of by name."""

    sort: Literal["move", "rule", "region", "term"]
    name: str  # as it is written
    label: str  # as it is shown, with a number if the name has several meanings
    clause: Clause
    kind: Kind | None = None  # the piece that has it
    moves: tuple[int, ...] = ()


class Describers(NamedTuple):
    noun: Callable[[n.Value, Scope], Noun]
    number: Callable[[n.Value, Scope], Clause]
    condition: Callable[[n.Value, Scope, bool], Clause]
    directions: Callable[[n.Value, Scope, bool], str]
    route: Callable[[n.Path, Scope], Clause]
    action: Callable[[n.Action, Scope], Clause]


@dataclass(eq=False)
class Draft:
    """All that has been found so far."""

    rules: Rules
    words: Wording
    describers: Describers
    notes: set[Note] = field(default_factory=set)
    definitions: list[Definition] = field(default_factory=list)
    attributes: dict[str, tuple[n.Value | None, ...]] = field(default_factory=dict)
    piece_sets: set[n.Value] = field(default_factory=set)  # the defined sets that hold nothing but pieces
    values: dict[n.Value, tuple[int, ...] | None] = field(default_factory=dict)
    nouns: dict[tuple[n.Value, Scope], Noun] = field(default_factory=dict)
    numbers: dict[tuple[n.Value, Scope], Clause] = field(default_factory=dict)
    labels: dict[object, str] = field(default_factory=dict)  # of each node that has been defined

    def __post_init__(self) -> None:
        self.effects = effects_of(self.rules)
        self.constants = Constants(len(self.rules.players))
        self.constants.use(self.rules.board, self.effects)
        lets = [symbol for symbol in self.rules.index.symbols if symbol.sort == "let"]
        self.lets = {symbol.name: symbol.piece is not None for symbol in lets}  # is it declared in a piece?
        self.lookalikes = _find_lookalikes(self.rules, self.words)
        parents = (node for node in self.rules.nodes if not isinstance(node, n.Some))
        self.used_whole = {  # the lets that are not only asked whether they have a site
            child.name for node in parents for child in node.children() if isinstance(child, n.Let)
        }
        self.has_takes = any(isinstance(node, _WITH_VERB) and node.verb is n.Verb.TAKE for node in self.rules.nodes)
        _ = self.words.catalogue
        # Translators: words that run together, as in "de el=del, a el=al". Write "none" if there are none.
        listed = _.pgettext("contractions", "none").split(",")
        self._contractions = dict(pair.strip().split("=", 1) for pair in listed if "=" in pair)

    def define(self, definition: Definition) -> str:
        """Add a definition unless it is known, and return its label."""
        key = definition.sort, definition.name, definition.kind
        namesakes = [known for known in self.definitions if (known.sort, known.name, known.kind) == key]
        for known in namesakes:
            if known.clause == definition.clause:
                return known.label
        if namesakes:
            definition.label += f" {len(namesakes) + 1}"
        self.definitions.append(definition)
        return definition.label

    def make_entry(self, name: str, clause: Clause) -> Entry:
        """A clause as a sentence, and its list as further sentences."""
        text = self._contract(clause.text)
        if text[:1].islower() and not re.match(r"[a-z]\d", text):  # a site keeps its small letter
            text = text[0].upper() + text[1:]
        details = tuple(self.make_entry("", detail) for detail in clause.details)
        return Entry(restore_spaces(name), restore_spaces(text) + (":" if details else "."), details)

    def _contract(self, text: str) -> str:
        for apart, together in self._contractions.items():
            text = re.sub(rf"(?<![^ (]){re.escape(apart)}(?= )", together.replace("\\", ""), text)
        return text


def _find_lookalikes(rules: Rules, words: Wording) -> set[str]:
    """The names that are shown as another of the same sort is, as a Man and a Pawn may be in Spanish."""
    found = set()
    lets = [symbol.name for symbol in rules.index.symbols if symbol.sort == "let"]
    for names in rules.players, [kind.name for kind in rules.kinds], [move.name for move in rules.moves], lets:
        counts = Counter(words.name(name) for name in set(names))
        found |= {name for name in names if counts[words.name(name)] > 1}
    return found


def keep_spaces(text: str) -> str:
    return text.replace(" ", _KEPT_SPACE)


def restore_spaces(text: str) -> str:
    return text.replace(_KEPT_SPACE, " ")


@dataclass(frozen=True)
class Scope:
    """The reader is the player in whose view the rules are read, and is called "you"."""

    draft: Draft
    is_theirs: bool = False  # is this node read in the other player's view? Only in a game for two
    kind: Kind | None = None  # the piece whose move this is
    it: Single | None = None
    singles: frozenset[n.Slot] = frozenset()  # the variables that hold one site
    is_in_move: bool = False

    @property
    def rules(self) -> Rules:
        return self.draft.rules

    @property
    def catalogue(self) -> Catalogue:
        return self.draft.words.catalogue

    @property
    def is_duel(self) -> bool:
        return len(self.rules.players) == 2

    def turn_round(self) -> Scope:
        return replace(self, is_theirs=not self.is_theirs)

    def note(self, note: Note) -> None:
        self.draft.notes.add(note)

    # ---- Nodes

    def noun(self, node: n.Value) -> Noun:
        """A set is asked about for each pattern that it might fit, so the answer is kept."""
        if (node, self) not in self.draft.nouns:
            self.draft.nouns[node, self] = self.draft.describers.noun(node, self)
        return self.draft.nouns[node, self]

    def number(self, node: n.Value) -> Clause:
        if (node, self) not in self.draft.numbers:
            self.draft.numbers[node, self] = self.draft.describers.number(node, self)
        return self.draft.numbers[node, self]

    def condition(self, node: n.Value, *, is_negated: bool = False) -> Clause:
        return self.draft.describers.condition(node, self, is_negated)

    def directions(self, node: n.Value, *, is_for_step: bool = False) -> str:
        """For a step, the directions in which the board has no link are left out."""
        return self.draft.describers.directions(node, self, is_for_step)

    def route(self, node: n.Path) -> Clause:
        return self.draft.describers.route(node, self)

    def action(self, node: n.Action) -> Clause:
        return self.draft.describers.action(node, self)

    def evaluate(self, node: n.Value) -> tuple[int, ...] | None:
        """A constant's value for each player as the reader."""
        if node not in self.draft.values:
            self.draft.values[node] = self.draft.constants.if_constant(node)
        views = self.draft.values[node]
        return views[::-1] if views and self.is_theirs else views

    def fixed_number(self, node: n.Value | None) -> int | None:
        views = self.evaluate(node) if node else None
        return views[0] if views and len(set(views)) == 1 else None

    # ---- Names

    def name(self, written: str) -> str:
        shown = self.draft.words.name(written)
        if shown == written:
            return keep_spaces(shown.replace("_", " ").strip() or shown)
        return keep_spaces(f"{shown} ({written})" if written in self.draft.lookalikes else shown)

    def quote(self, label: str) -> str:
        _ = self.catalogue
        return _.pgettext("a name", "“{name}”", name=label)

    def quote_name(self, written: str) -> str:
        return self.quote(self.name(written))

    def kind_name(self, kind: Kind) -> str:
        return self.name(self.rules.kinds[kind].name)

    def letter(self, slot: n.Slot) -> str:
        if slot < 0:
            return f"P{-slot}"
        return _LETTERS[slot] if slot < len(_LETTERS) else f"X{slot}"

    def say_by_player(self, texts: list[str]) -> str:
        """What differs from player to player, given for each as the reader."""
        _ = self.catalogue
        if len(set(texts)) == 1:
            return texts[0]
        pairs = zip(self.rules.players, texts, strict=True)
        cases = (_("if you are {player}: {value}", player=self.name(player), value=text) for player, text in pairs)
        return f"({'; '.join(cases)})"

    def split_by_player(self, node: n.PerPlayer) -> tuple[n.Value, ...]:
        return node.values[::-1] if self.is_theirs else node.values

    def define_term(self, node: n.Let, describe: Callable[[n.Value, Scope], Clause]) -> str | None:
        """The quoted label of a `let` that is worth a definition. Any other is written out where it is used."""
        draft = self.draft
        reads = draft.effects.reads(node)
        if node.name not in draft.lets or n.Reads.IT in reads or n.Reads.VARIABLE in reads:
            return None
        is_short = sum(not isinstance(part, n.Let) for part in n.descendants(node)) <= _SHORT
        if is_short and not draft.words.about("name", node.name):
            return None
        kind = self.kind if draft.lets[node.name] else None
        key = node.name, node.body.sites if isinstance(node.body, n.Some) else node.body, describe, kind
        if key not in draft.labels:
            clause = describe(node.body, Scope(draft, kind=kind, is_in_move=True))
            draft.labels[key] = draft.define(Definition("term", node.name, self.name(node.name), clause, kind))
        return self.quote(draft.labels[key])

    def is_opponents(self, node: n.Node) -> bool:
        """Must a reference to this node say that it is read for the opponent?"""
        return self.is_theirs and n.Reads.VIEW in self.draft.effects.reads(node)
