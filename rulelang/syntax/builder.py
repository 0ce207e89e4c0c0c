"""Turns Lark's tree into the syntax tree."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar, cast

from lark import Token
from lark.tree import Meta
from lark.visitors import Transformer_NonRecursive

from rulelang import limits
from rulelang.errors import Diagnostic, Source, Span
from rulelang.syntax import tree as t

_T = TypeVar("_T")
_Words = tuple[t.Word, ...]

_DEFINITION_HEAD = re.compile(r"(replace\s+)?(?:(let|move|rule)\s+(\w+)|turn\b)")
_HARMLESS_HEAD = re.compile(r"(replace\s+)?(forbid|win|lose|draw|always|never|sometimes|colou?r|symbol)\b")
_ENTRIES_OF_WORDS = ("style", "sites", "origin")  # of a `notation`: their values are fixed words
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

# The rules whose children are the fields of a class, in order.
_PLAIN_RULES: dict[str, Callable[..., t.Syntax]] = {
    "version": t.Version,
    "game": t.Game,
    "grid": t.Grid,
    "bend": t.Bend,
    "placing": t.Placing,
    "usual": t.Usual,
    "pieces": t.Pieces,
    "first": t.First,
    "faces": t.Faces,
    "pair": t.Pair,
    "area": t.Area,
    "reserved": t.Reserved,
    "member": t.Member,
    "group": t.Group,
    "notation_item": t.NotationItem,
}
# The rules whose children together are the one field of a class.
_LIST_RULES: dict[str, Callable[..., t.Syntax]] = {
    "drop": t.Drop,
    "drop_option": t.DropOption,
    "sites": t.Sites,
    "weights": t.Weights,
}


def _only(sort: type[_T], parts: Iterable[object]) -> tuple[_T, ...]:
    return tuple(part for part in parts if isinstance(part, sort))


def _word(name: t.Name | t.Word) -> t.Word:
    return t.Word(name.span, name.text)


class TreeBuilder(Transformer_NonRecursive[Token, tuple[t.Declaration, ...]]):
    """Builds each rule of `grammar.lark` from its span and children, by a table or `build_RULE`."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.errors: list[Diagnostic] = []
        # Whether something was skipped without which the checker would find false faults.
        self.lost_structure = False

    def _span(self, place: Meta | Token) -> Span:
        return Span(self.source, place.start_pos or 0, place.end_pos or 0)

    def __default__(self, rule: str, children: list[Any], meta: Meta) -> object:
        if rule in _LIST_RULES:
            return _LIST_RULES[rule](self._span(meta), tuple(children))
        build = _PLAIN_RULES.get(rule) or getattr(self, f"build_{rule}")
        return build(self._span(meta), *children)

    def __default_token__(self, token: Token) -> t.Syntax | Token:
        span = self._span(token)
        match token.type:
            case "NAME":
                return t.Name(span, str(token))
            case "WORD":
                return t.Word(span, str(token))
            case "SITE":
                return t.Word(span, token.lower())
            case "INT":
                return t.Number(span, int(self._read_number(span)))
            case "STRING":
                return self._read_string(span)
        return token

    def _read_number(self, span: Span) -> float:
        amount = float(span.text)
        if amount <= limits.NUMBER:
            return amount
        advice = f"the limit is {limits.NUMBER}"
        self.errors.append(Diagnostic("error", "this number is too large", span, advice, code="out-of-range"))
        return 1

    def _read_string(self, span: Span) -> t.String:
        text = re.sub("[\t\xa0\u202f]", " ", span.text[1:-1])
        for letter in text:
            if unicodedata.category(letter) in ("Cc", "Cs") or letter in _DIRECTION_OVERRIDES:
                message = f"this text holds the control character U+{ord(letter):04X}"
                self.errors.append(Diagnostic("error", message, span, "delete it", code="control-character"))
                break
        return t.String(span, text)

    def build_start(self, _: Span, *declarations: t.Declaration | None) -> tuple[t.Declaration, ...]:
        return _only(t.Declaration, declarations)

    def build_broken(self, span: Span, _: Token) -> t.Definition | None:
        """A definition keeps its name, so that its uses are not reported too."""
        if head := _DEFINITION_HEAD.match(span.text):
            name = t.Word(span, head[3] or "turn")
            return t.Definition(span, head[2] or "turn", name, t.Unreadable(span), replaces=bool(head[1]))
        self.lost_structure |= not _HARMLESS_HEAD.match(span.text)
        return None

    def build_replaced(self, span: Span, declaration: t.Declaration) -> t.Declaration:
        return replace(declaration, span=span, replaces=True)

    # ---- Options

    def build_word_option(self, span: Span, random: Token | None, name: t.Word, *words: t.Word) -> t.Option:
        return t.Option(span, name, bool(random), words)

    def build_number_option(
        self, span: Span, random: Token | None, name: t.Word, default: t.Number, low: t.Number | None, high: t.Number
    ) -> t.Option:
        return t.Option(span, name, bool(random), default=default, bounds=(low, high) if low else None)

    def build_listed_option(self, span: Span, random: Token | None, name: t.Word, *numbers: t.Number) -> t.Option:
        return t.Option(span, name, bool(random), default=numbers[0], numbers=numbers)

    def build_if_block(self, span: Span, *parts: t.Test | t.Declaration | None) -> t.If:
        return t.If(span, _only(t.Test, parts), _only(t.Declaration, parts))

    def build_test(self, span: Span, option: t.Word, operator: Token, value: t.Word | t.Number) -> t.Test:
        return t.Test(span, option, str(operator), value)

    # ---- The board

    def build_board(self, span: Span, *parts: t.BoardPart | t.Usual | t.Definition | None) -> t.Board:
        return t.Board(span, tuple(part for part in parts if part and not isinstance(part, t.Definition)))

    def build_figure(self, span: Span, shape: Token, size: t.Expr, on: t.Expr | None) -> t.Figure:
        return t.Figure(span, str(shape), size, on)

    def build_line(self, span: Span, shape: Token, *stretches: t.Area) -> t.Line:
        return t.Line(span, str(shape), None, None, stretches)

    def build_headed_line(
        self, span: Span, shape: Token, name: t.Name | None, symmetry: Token | None, *stretches: t.Area
    ) -> t.Line:
        return t.Line(span, str(shape), _word(name) if name else None, str(symmetry) if symmetry else None, stretches)

    def build_arc(self, span: Span, name: t.Name | None, mirrored: Token | None, *bends: t.Bend) -> t.Arc:
        return t.Arc(span, _word(name) if name else None, bool(mirrored), bends)

    def build_coordinate(self, _: Span, *parts: Token | t.Number) -> float:
        *minus, number = parts
        amount = number.value if isinstance(number, t.Number) else self._read_number(self._span(number))
        return -amount if minus else amount

    def build_look(self, span: Span, *hints: t.Hint | None) -> t.Look:
        return t.Look(span, _only(t.Hint, hints))

    def build_hint(self, span: Span, word: t.Name, subject: t.Name | None, value: t.String | None) -> t.Hint:
        return t.Hint(span, _word(word), subject, value)

    # ---- Words for people

    def build_words(self, span: Span, language: t.Word | None, *wordings: t.Wording | None) -> t.Words:
        return t.Words(span, language, _only(t.Wording, wordings))

    def build_wording(self, span: Span, subject: t.Word | t.String, text: t.String) -> t.Wording:
        return t.Wording(span, None, subject, text)

    def build_description(self, span: Span, about: t.Word, subject: t.Word | t.String, text: t.String) -> t.Wording:
        return t.Wording(span, about, subject, text)

    # ---- Standard notations

    def build_notation(self, span: Span, *entries: t.NotationEntry | None) -> t.Notation:
        return t.Notation(span, _only(t.NotationEntry, entries))

    def build_notation_entry(self, span: Span, key: t.Word, *items: t.NotationItem) -> t.NotationEntry:
        if key.text in _ENTRIES_OF_WORDS:
            items = tuple(replace(item, name=_word(item.name)) if item.name else item for item in items)
        return t.NotationEntry(span, key, items)

    def build_notation_text(self, span: Span, text: t.String) -> t.NotationItem:
        return t.NotationItem(span, None, text)

    # ---- Other declarations

    def build_players(self, span: Span, *parts: t.Name | None) -> t.Players:
        words = tuple(_word(part) if part else None for part in parts)
        return t.Players(span, _only(t.Word, words[::2]), words[1::2])

    def build_dice(self, span: Span, *parts: Any) -> t.Dice:
        *names, when = (part for part in parts[:-1] if not isinstance(part, t.Faces))
        return t.Dice(span, tuple(map(_word, names)), when, _only(t.Faces, parts), parts[-1])

    def build_piece(
        self, span: Span, neutral: Token | None, name: t.Name, like: t.Name | None, *members: t.Syntax | None
    ) -> t.Piece:
        return t.Piece(span, _word(name), bool(neutral), like, _only(t.Definition, members), _only(t.Name, members))

    def build_kept(self, _: Span, kind: t.Name) -> t.Name:
        return kind

    def build_parameters(self, _: Span, *names: t.Name) -> _Words:
        return tuple(map(_word, names))

    def build_let(self, span: Span, name: t.Name, parameters: _Words | None, body: t.Expr) -> t.Definition:
        return t.Definition(span, "let", _word(name), body, None, parameters or ())

    def build_move(
        self, span: Span, keyword: Token, name: t.Name, parameters: _Words | None, when: t.Expr | None, body: t.Expr
    ) -> t.Definition:
        return t.Definition(span, str(keyword), _word(name), body, when, parameters or ())

    def build_mark(self, span: Span, on_sites: Token | None, name: t.Name, body: t.Expr | None) -> t.Definition:
        return t.Definition(span, "site mark" if on_sites else "mark", _word(name), body)

    def build_counter(self, span: Span, shared: Token | None, name: t.Name, body: t.Expr | None) -> t.Definition:
        return t.Definition(span, "shared counter" if shared else "counter", _word(name), body)

    def build_turn(self, span: Span, keyword: Token, body: t.Expr) -> t.Definition:
        return t.Definition(span, "turn", t.Word(self._span(keyword), "turn"), body)

    def build_setup(self, span: Span, owner: t.Name | Token, *groups: t.Pieces | t.Reserved | t.Usual) -> t.Setup:
        return t.Setup(span, owner if isinstance(owner, t.Name) else None, groups)

    def build_forbid(self, span: Span, reason: t.String, when: t.Expr) -> t.Judgement:
        return t.Judgement(span, "forbid", reason, None, when)

    def build_ending(
        self, span: Span, result: Token, reason: t.String, player: t.Name | None, when: t.Expr
    ) -> t.Judgement:
        return t.Judgement(span, str(result), reason, player, when)

    def build_claim(self, span: Span, keyword: Token, text: t.String, condition: t.Expr) -> t.Claim:
        return t.Claim(span, str(keyword), text, condition)

    # ---- Expressions

    def build_call(self, span: Span, function: t.Name, *arguments: t.Expr) -> t.Call:
        return t.Call(span, function, arguments)

    def build_naming(self, span: Span, keyword: Token, name: t.Name, *parts: t.Expr | Token | None) -> t.Naming:
        value, *last, body = (part for part in parts if part and not isinstance(part, Token))
        return t.Naming(span, str(keyword), _word(name), value, last[0] if last else None, body)

    def build_with(self, span: Span, name: t.Name, sign: Token, value: t.Expr, body: t.Expr) -> t.Naming:
        if sign != "=":
            message = "`with` gives a name to a value, and compares nothing"
            self.errors.append(Diagnostic("error", message, self._span(sign), "write `=`", code="syntax-error"))
        return t.Naming(span, "with", _word(name), value, None, body)

    def build_per_player(self, span: Span, *parts: t.Expr) -> t.PerPlayer:
        return t.PerPlayer(span, parts[::2], _only(t.Name, parts[1::2]))

    def build_operation(self, span: Span, *parts: t.Expr | Token) -> t.Operation:
        """A test makes sure that `t.Operator` lists each operator of the grammar."""
        operator = " ".join(dict.fromkeys(map(str, _only(Token, parts))))
        operands = tuple(part for part in parts if not isinstance(part, Token))
        return t.Operation(span, cast(t.Operator, operator), operands)

    def build_repeat(self, span: Span, body: t.Expr, sign: Token) -> t.Repetition:
        least = t.Number(self._span(sign), 1 if sign == "+" else 0)
        most = t.Number(self._span(sign), 1) if sign == "?" else None
        return t.Repetition(span, body, least, most)

    def build_times(self, span: Span, body: t.Expr, least: t.Expr, most: t.Expr | None) -> t.Repetition:
        return t.Repetition(span, body, least, most or least)
