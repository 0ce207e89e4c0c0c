"""The `notation` blocks.

A later entry replaces an earlier one, but for `letters`, which add up. An inherited entry that no longer fits the game
is left out without a word, so that it can never break a variant.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, get_args

from rulelang.check import roles
from rulelang.check.report import AlreadyReported
from rulelang.check.resolve.merging import DeclarationKey
from rulelang.check.typecheck.letters import complete_letters
from rulelang.check.typecheck.translator import LexicalScope
from rulelang.errors import Source, Span
from rulelang.model.notation import Corner, Notation, SiteForm, Style
from rulelang.model.rules import MoveName
from rulelang.model.sites import set_of
from rulelang.syntax import tree as t
from rulelang.text import did_you_mean, listed, quote


class Entry(NamedTuple):
    example: str
    styles: tuple[Style, ...]  # those that use it
    words: tuple[str, ...] = ()  # its values, if they are fixed words
    sorts: tuple[str, ...] = ()  # or else the sorts of symbol that it names


_STYLES: tuple[Style, ...] = get_args(Style)
ENTRIES = {
    "style": Entry("san", _STYLES, (*_STYLES, "none")),
    "letters": Entry('King "K", Queen "Q"', ("san", "pdn", "tafl"), sorts=("piece",)),
    "plain": Entry("Pawn", ("san", "pdn"), sorts=("piece",)),
    "white": Entry("White", ("san", "pdn"), sorts=("player",)),
    "check": Entry("in_check", ("san",), sorts=("let",)),
    "castling": Entry("castle, may_castle", ("san",), sorts=("move", "mark", "site mark")),
    "en_passant": Entry("passing", ("san",), sorts=("mark", "site mark")),
    "sites": Entry("names", ("pdn", "sgf"), get_args(SiteForm)),
    "origin": Entry("southeast", ("pdn",), get_args(Corner)),
    "capture": Entry('":"', ("pdn",)),
    "tag": Entry('"Name", "Other spelling"', _STYLES),
    "size": Entry('size "19"', ("sgf",), sorts=("option",)),
    "komi": Entry("komi", ("sgf",), sorts=("option",)),
    "swap": Entry("swap", ("sgf",), sorts=("move",)),
}
_SITE_FORMS = {"pdn": ("numbers", "names"), "sgf": ("letters", "names")}  # the first is the default
_LETTER = re.compile("[A-Z]~?")


def make_notation(scope: LexicalScope, own: Source, moves: Sequence[MoveName]) -> Notation | None:
    """Call this after all that bears on play has been translated. `own` is the game's own file."""
    return _Reader(scope, own, moves).read()


class _Reader:
    def __init__(self, scope: LexicalScope, own: Source, moves: Sequence[MoveName]) -> None:
        self._scope = scope
        self._symbols = scope.symbols
        self._own = own
        self._moves = moves
        self._fields: dict[str, Any] = {}  # of the `Notation`
        self._letters: dict[str, t.NotationItem] = {}  # by kind

    def read(self) -> Notation | None:
        blocks = self._symbols.declarations.notations
        entries = [entry for block in blocks for entry in self._list_known(block)]
        for entry in entries:
            if entry.key.text == "style":
                self._attempt(entry, partial(self._read_style, entry))
        for entry in entries:
            if entry.key.text != "style":
                self._attempt(entry, partial(self._read_entry, entry))
        return self._assemble() if self._fields.get("style") in _STYLES else None

    def _list_known(self, block: t.Notation) -> list[t.NotationEntry]:
        known: dict[str, t.NotationEntry] = {}
        for entry in block.entries:
            key = entry.key
            if key.text not in ENTRIES:
                advice = did_you_mean(key.text, ENTRIES) or f"the entries are {listed(ENTRIES, 'and', len(ENTRIES))}"
                self._error(key.span, f"{quote(key.text)} is not an entry of `notation`", advice)
            elif key.text in known and key.text != "letters":
                self._error(key.span, f"this block gives {quote(key.text)} twice", "delete one")
            else:
                known[key.text] = entry
        return [entry for entry in block.entries if entry.key.text == "letters" or entry in known.values()]

    def _attempt(self, part: t.Syntax, read: Callable[[], None]) -> None:
        if part.span.source != self._own:
            self._scope.translator.translate_apart(read)
            return
        with suppress(AlreadyReported):
            read()

    def _assemble(self) -> Notation:
        fields = self._fields
        players = self._symbols.players
        seats = self._symbols.seats
        white = fields.setdefault("white", seats[players.index("White") if "White" in players else 0])
        (black,) = (player for player in seats if player != white)
        if fields["style"] in _SITE_FORMS:
            fields.setdefault("sites", _SITE_FORMS[fields["style"]][0])
        declared = {kind: item.text.text for kind, item in self._letters.items() if item.text}
        kinds = self._symbols.kinds
        letters = {kinds.index(kind): letter for kind, letter in complete_letters(kinds, declared).items()}
        return Notation(**fields, black=black, letters=letters)

    # ---- The entries

    def _read_style(self, entry: t.NotationEntry) -> None:
        self._fields["style"] = "faulty"  # so that the other entries are passed over
        style = self._read_word(entry, ENTRIES["style"].words)
        symbols = self._symbols
        if style != "none" and (len(symbols.seats) != 2 or symbols.dice):
            message = f"the style {quote(style)} is for games of two players without dice"
            raise self._error(entry.span, message, "delete it: the usual texts of moves and positions serve any game")
        self._fields["style"] = None if style == "none" else style

    def _read_entry(self, entry: t.NotationEntry) -> None:
        key = entry.key.text
        style = self._fields.get("style")
        if style == "faulty":
            return
        if style not in ENTRIES[key].styles:
            message = f"{quote(key)} means nothing {f'in the style {quote(style)}' if style else 'without a style'}"
            wanted = listed(f"style: {each}" for each in ENTRIES[key].styles)
            raise self._error(entry.key.span, message, f"write {wanted}, or delete it")
        getattr(self, f"_read_{key}")(entry)

    def _read_letters(self, entry: t.NotationEntry) -> None:
        for item in entry.items:
            self._attempt(item, partial(self._read_letter, entry, item))

    def _read_letter(self, entry: t.NotationEntry, item: t.NotationItem) -> None:
        if not (isinstance(item.name, t.Name) and item.text):
            raise self._refuse_form(entry, item)
        if not _LETTER.fullmatch(item.text.text):
            advice = 'write one capital from A to Z, as "N", or as "Q~" for a promoted piece'
            raise self._error(item.text.span, f"{quote(item.text.text)} is not a piece's letter", advice)
        kind = self._choose(item.name, "kind of piece", self._symbols.kinds)
        for other, earlier in list(self._letters.items()):
            if other != kind and earlier.text and earlier.text.text == item.text.text:
                if earlier.span.source == item.span.source:
                    message = f"{quote(other)} has the letter {quote(item.text.text)} already"
                    raise self._error(item.text.span, message, "give each kind its own")
                del self._letters[other]
        self._letters[kind] = item

    def _read_plain(self, entry: t.NotationEntry) -> None:
        kinds = self._symbols.kinds
        self._fields["plain"] = kinds.index(self._choose(self._read_name(entry), "kind of piece", kinds))

    def _read_check(self, entry: t.NotationEntry) -> None:
        name = self._read_name(entry)
        lets = [each for each in self._symbols.definitions if self._symbols.keyword(each) == "let"]
        self._choose(name, "`let` outside the pieces", lets)
        condition = self._scope.condition(name)
        self._scope.check_reads(condition, name.span, roles.IN_NOTATION)
        self._fields["check"] = condition

    def _read_castling(self, entry: t.NotationEntry) -> None:
        for item in entry.items:
            self._attempt(item, partial(self._read_castle_or_mark, entry, item))

    def _read_castle_or_mark(self, entry: t.NotationEntry, item: t.NotationItem) -> None:
        if not isinstance(item.name, t.Name) or item.text:
            raise self._refuse_form(entry, item)
        symbols = self._symbols
        name = self._choose(item.name, "move or a mark", [*self._list_moves(), *symbols.marks])
        if name in symbols.marks:
            self._fields["castling"] = symbols.marks.index(name)
        else:
            versions = set_of(index for index, move in enumerate(self._moves) if move.name == name)
            self._fields["castles"] = self._fields.get("castles", 0) | versions

    def _read_en_passant(self, entry: t.NotationEntry) -> None:
        marks = self._symbols.marks
        self._fields["en_passant"] = marks.index(self._choose(self._read_name(entry), "mark", marks))

    def _read_sites(self, entry: t.NotationEntry) -> None:
        self._fields["sites"] = self._read_word(entry, _SITE_FORMS[self._fields["style"]])

    def _read_origin(self, entry: t.NotationEntry) -> None:
        self._fields["origin"] = self._read_word(entry, ENTRIES["origin"].words)

    def _read_capture(self, entry: t.NotationEntry) -> None:
        item = self._read_only_item(entry)
        if item.name or not item.text or item.text.text not in ("x", ":"):
            raise self._error(item.span, "the sign of a capture is `x` or `:`", 'write `"x"` or `":"`')
        self._fields["capture"] = item.text.text

    def _read_white(self, entry: t.NotationEntry) -> None:
        self._fields["white"] = self._symbols.player(self._read_name(entry))

    def _read_tag(self, entry: t.NotationEntry) -> None:
        tags = []
        for item in entry.items:
            if item.name or not item.text:
                raise self._refuse_form(entry, item)
            tags.append(item.text.text.strip())
        self._fields |= {"tags": tuple(tags), "has_own_tags": entry.span.source == self._own}

    def _read_size(self, entry: t.NotationEntry) -> None:
        item = self._read_only_item(entry)
        if not isinstance(item.name, t.Name) or (item.text and not re.fullmatch("[0-9]{1,3}", item.text.text)):
            raise self._refuse_form(entry, item)
        self._fields["size"] = self._choose(item.name, "number option", self._symbols.numbers)
        self._fields["usual_size"] = int(item.text.text) if item.text else None

    def _read_komi(self, entry: t.NotationEntry) -> None:
        self._fields["komi"] = self._choose(self._read_name(entry), "number option", self._symbols.numbers)

    def _read_swap(self, entry: t.NotationEntry) -> None:
        name = self._read_name(entry)
        block = self._symbols.declarations.dormant.get(DeclarationKey("name", name.text))
        if block is None or self._symbols.declares(name.text):
            self._fields["swap"] = self._choose(name, "move", self._list_moves())
        elif all(test.operator == "=" and test.option.text in self._symbols.options.open for test in block.tests):
            self._fields["swap"] = name.text
            self._fields["swap_options"] = {test.option.text: _read_value(test) for test in block.tests}

    # ---- Their parts

    def _list_moves(self) -> list[str]:
        declared = {**self._symbols.definitions, **self._symbols.members}
        return [name for name, binding in declared.items() if binding.declaration.keyword == "move"]

    def _read_only_item(self, entry: t.NotationEntry) -> t.NotationItem:
        if len(entry.items) > 1:
            raise self._refuse_form(entry, entry.items[1])
        return entry.items[0]

    def _read_name(self, entry: t.NotationEntry) -> t.Name:
        item = self._read_only_item(entry)
        if not isinstance(item.name, t.Name) or item.text:
            raise self._refuse_form(entry, item)
        return item.name

    def _read_word(self, entry: t.NotationEntry, words: Sequence[str]) -> str:
        item = self._read_only_item(entry)
        if item.name is None or item.text:
            raise self._refuse_form(entry, item)
        word = item.name.text
        if word not in words:
            advice = did_you_mean(word, words) or f"write {listed(words)}"
            raise self._error(item.span, f"{quote(word)} cannot follow {quote(entry.key.text + ':')} here", advice)
        return word

    def _choose(self, name: t.Name, sort: str, names: Collection[str]) -> str:
        """A name that only other options declare is passed over."""
        if name.text in names:
            return name.text
        declarations = self._symbols.declarations
        keys = (key for key in (*declarations.dormant, *declarations.dropped) if key[:2] == ("name", name.text))
        if not self._symbols.declares(name.text) and any(map(self._depends_on_options, keys)):
            raise AlreadyReported
        raise self._symbols.report_unknown(name, sort, names)

    def _depends_on_options(self, key: DeclarationKey) -> bool:
        declarations = self._symbols.declarations
        drop = declarations.dropped.get(key)
        return drop is None or any(block.span.holds(drop) for block in declarations.applying)

    def _refuse_form(self, entry: t.NotationEntry, item: t.NotationItem) -> AlreadyReported:
        key = entry.key.text
        message = f"{quote(item.span.text)} cannot stand in {quote(key)}"
        return self._error(item.span, message, f"the form is `{key}: {ENTRIES[key].example}`")

    def _error(self, span: Span, message: str, advice: str) -> AlreadyReported:
        return self._scope.error("bad-notation", span, message, advice)


def _read_value(test: t.Test) -> str | int:
    return test.value.value if isinstance(test.value, t.Number) else test.value.text
