"""Which declared thing each word of a game stands for, under any options.

The checker's symbols say what is declared. But one word may name several things, such as a move and
a word option, or a region and a parameter that hides it. A *key* tells those apart. All versions of a
name share one key: in a base and its variant, under `if`, and in each piece.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from rulelang.assist.reading import list_children
from rulelang.check.typecheck.predefined import TURNS_OF_TWO_WORDS
from rulelang.check.usage import usage_of
from rulelang.errors import Span
from rulelang.model.symbols import Symbol
from rulelang.syntax import tree as t
from rulelang.syntax.abandoning import check_wanted
from rulelang.syntax.grammar import grammar
from rulelang.syntax.scanner import scan

Space = Literal["name", "option", "value", "arc", "reason", "local"]
_SPACES: dict[str, Space] = {"word option": "option", "arc": "arc"}
_FIXED_PAIRS = {*TURNS_OF_TWO_WORDS, ("keep", "captured")}  # no declaration hides these


class Key(NamedTuple):
    space: Space
    name: str
    home: str | Span | None = None  # a value's option, or the word that declares a local


class Declared(NamedTuple):
    key: Key
    sort: str  # as a symbol's, or else parameter, variable, value or reason
    name_span: Span
    span: Span  # the whole declaration
    piece: str | None = None
    parameters: tuple[str, ...] = ()


_Locals = Mapping[str, Key]


class NameIndex:
    def __init__(self, files: tuple[t.File, ...]) -> None:
        self.declared: dict[Key, list[Declared]] = {}  # those of the game's own file first
        self.keys: dict[Span, tuple[Key, ...]] = {}  # only an entry of `words` may have several
        self.wordings: dict[Span, t.Wording] = {}  # by subject
        self._likes: dict[str, str] = {}
        for symbol in usage_of(files).index.symbols:
            self._declare_symbol(symbol)
        for file in files:
            for declaration in file.every_declaration():
                self._declare_others(declaration)
        self._by_text: dict[str, list[Key]] = defaultdict(list)
        for key in self.declared:
            if key.space != "reason":
                self._by_text[key.name].append(key)
        self._functions = {key.name for key, each in self.declared.items() if any(one.parameters for one in each)}
        for file in files:
            seen = self._resolve(file)
            if not file.whole:
                self._resolve_unread(file, seen)

    def mentions(self, key: Key) -> list[Span]:
        """The declarations and the uses."""
        return [span for span, keys in self.keys.items() if key in keys]

    def lineage(self, piece: str | None) -> list[str]:
        """The piece, the one that it is like, and so on."""
        found: dict[str, None] = {}
        while piece is not None and piece not in found:
            found[piece] = None
            piece = self._likes.get(piece)
        return list(found)

    def versions(self, key: Key, piece: str | None) -> list[Declared]:
        """The declarations of a key. If a piece has or inherits some of them, only those."""
        every = self.declared.get(key, [])
        holders = {each.piece for each in every}
        holder = next((name for name in self.lineage(piece) if name in holders), None)
        return [each for each in every if each.piece == holder] if holder else every

    # ---- Declarations

    def _declare(self, declared: Declared) -> None:
        self.declared.setdefault(declared.key, []).append(declared)
        self.keys[declared.name_span] = (declared.key,)

    def _declare_symbol(self, symbol: Symbol) -> None:
        key = Key(_SPACES.get(symbol.sort, "name"), symbol.name)
        self._declare(Declared(key, symbol.sort, _find_name(symbol), symbol.span, symbol.piece, symbol.parameters))

    def _declare_others(self, declaration: t.Declaration) -> None:
        match declaration:
            case t.Option(name=name):
                for word in declaration.words:
                    self._declare(Declared(Key("value", word.text, name.text), "value", word.span, declaration.span))
            case t.Judgement(reason=reason) | t.Claim(reason=reason):
                self._declare(Declared(Key("reason", reason.text), "reason", reason.span, declaration.span))
            case t.Piece(name=name, like=t.Name(text=parent)):
                self._likes.setdefault(name.text, parent)

    def _bind(self, words: Sequence[t.Word], sort: str, whole: Span, outer: _Locals) -> _Locals:
        inner = dict(outer) if words else {}
        for word in words:
            inner[word.text] = Key("local", word.text, word.span)
            self._declare(Declared(inner[word.text], sort, word.span, whole))
        return inner or outer

    # ---- Uses

    def _use(self, word: t.Syntax, *keys: Key) -> None:
        if key := next((key for key in keys if key in self.declared), None):
            self.keys[word.span] = (key,)

    def _resolve(self, file: t.File) -> set[int]:
        """Returns where each word of the tree starts. A tree may be too deep for recursion."""
        waiting: list[tuple[t.Syntax, _Locals]] = [(part, {}) for part in file.declarations]
        while waiting:
            check_wanted()
            waiting += self._visit(*waiting.pop())
        words = (part for part in t.walk(*file.declarations) if isinstance(part, t.Name | t.Word))
        return {word.span.start for word in words}

    def _visit(self, part: t.Syntax, local: _Locals) -> Iterator[tuple[t.Syntax, _Locals]]:
        """Resolves the part's own words, and yields what is left of it."""
        inner: Sequence[t.Syntax] = ()
        match part:
            case t.Name(text=text):
                self._use(part, local.get(text) or Key("name", text))
            case t.Call(function=function, arguments=inner):
                if function.text in self._functions:
                    self._use(function, Key("name", function.text))
            case t.Member(owner=owner, name=name):
                self._use(name, Key("name", name.text))
                inner = [owner]
            case t.Operation(operator="via", operands=(path, t.Name() as arc)):
                self._use(arc, Key("arc", arc.text))
                inner = [path]
            case t.Pair(first=first, second=second) if (first.text, second.text) in _FIXED_PAIRS:
                pass
            case t.Bend():
                pass
            case t.Definition():
                local = self._bind(part.parameters, "parameter", part.span, local)
                inner = list_children(part)
            case t.Naming():
                head = Span(part.span.source, part.span.start, (part.last or part.value).span.end)
                yield part.body, self._bind([part.name], "variable", head, local)
                inner = [part.value, *filter(None, [part.last])]
            case t.Test() | t.DropOption() | t.Wording():
                self._visit_words(part)
            case t.Drop(targets=inner):
                for reason in (target for target in inner if isinstance(target, t.String)):
                    self._use(reason, Key("reason", reason.text))
            case _:
                inner = list_children(part)
        yield from ((child, local) for child in inner)

    def _visit_words(self, part: t.Test | t.DropOption | t.Wording) -> None:
        match part:
            case t.Test(option=option, value=value):
                self._use(option, Key("option", option.text), Key("name", option.text))
                if Key("option", option.text) in self.declared:
                    self._use(value, Key("value", value.span.text, option.text))
                else:
                    self._use(value, Key("name", value.span.text))
            case t.DropOption():
                for name in part.names:
                    self._use(name, Key("option", name.text), Key("name", name.text))
            case t.Wording(subject=t.String() as reason):
                self._use(reason, Key("reason", reason.text))
            case t.Wording(subject=subject) if subject.text != "game" and subject.text in self._by_text:
                self.keys[subject.span] = tuple(self._by_text[subject.text])
                self.wordings[subject.span] = part

    def _resolve_unread(self, file: t.File, seen: set[int]) -> None:
        """In a declaration that has a syntax error, a word is taken for the game's name of that spelling."""
        keywords = set(grammar().keywords)
        for lexeme in scan(file.source.text):
            key = Key("name", lexeme.text)
            if key in self.declared and lexeme.start not in seen and lexeme.text not in keywords:
                self.keys.setdefault(lexeme.span_in(file.source), (key,))


def _find_name(symbol: Symbol) -> Span:
    """The symbol of a definition that has a syntax error has only the span of the whole."""
    span = symbol.name_span
    if span.text == symbol.name:
        return span
    lexemes = scan(span.text[:200])[1 + symbol.replaces :]
    word = next((lexeme for lexeme in lexemes if lexeme.text == symbol.name), None)
    return Span(span.source, span.start + word.start, span.start + word.end) if word else span
