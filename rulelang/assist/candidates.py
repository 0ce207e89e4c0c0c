"""The words that fit the hole of an unfinished text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulelang.assist import manual, vocabulary
from rulelang.assist.answers import Completion
from rulelang.assist.comments import find_comment
from rulelang.assist.meanings import Meanings, list_locals
from rulelang.assist.names import Declared, Key, NameIndex, Space
from rulelang.assist.needs import find_need, list_starts
from rulelang.assist.reading import find_piece
from rulelang.check.typecheck.conversions import Type
from rulelang.check.typecheck.look import STYLE_WORDS
from rulelang.check.typecheck.notation import ENTRIES
from rulelang.errors import Source
from rulelang.model.board import COMPASS
from rulelang.syntax import tree as t
from rulelang.syntax.grammar import grammar
from rulelang.syntax.unfinished import Unfinished

_MOST_DESCRIBED = 300  # names of one game that get a type and a comment; any more are only listed
_MARKS_AND_COUNTERS = ("mark", "site mark", "counter", "shared counter")
_OWNERS = ("own", "enemy", "neutral", "captured")
_TIGHT = ("->", "in", "not in", "except", "their", "can", "from", *t.STEP_OPERATORS)  # no `from` fits in an operand
_ACTION_WORDS = "try chain most require place go carry raise put become set choose each with while"
# The types of the expressions that a keyword may start. Any other keyword fits wherever the grammar takes it.
_STARTED: dict[str, tuple[Type, ...]] = {
    **dict.fromkeys(("take", "remove", "flip", "onto"), (Type.PATH, Type.ACTION)),
    **dict.fromkeys(("no", "not"), (Type.CONDITION,)),
    **dict.fromkeys(_ACTION_WORDS.split(), (Type.ACTION,)),
}
_Typed = tuple[Type | None, Completion]


class Candidates:
    def __init__(
        self, names: NameIndex, meanings: Meanings | None, chain: Sequence[t.Syntax], source: Source, offset: int
    ) -> None:
        """`chain` is what encloses the hole, which is at this offset of the source."""
        self._names = names
        self._meanings = meanings
        self._chain = chain
        self._piece = find_piece(chain)
        self._source = source
        self._offset = offset
        self._described = 0
        self._is_in_drop = any(isinstance(part, t.Drop) for part in chain)

    def list_all(self, unfinished: Unfinished) -> Iterator[Completion]:
        keywords = [word for word in grammar().keywords if word in unfinished.expected]
        if len(self._chain) > 1 and {"NAME", "WORD"} & unfinished.expected:
            named = self._list_by_role(self._chain[-2], self._chain[-1], unfinished)
            if named is None:
                yield from self._list_for_expression(keywords, "SITE" in unfinished.expected)
                return
            yield from named
        if "SITE" in unfinished.expected:
            yield from self._list_sites()
        yield from _list_words(keywords, "keyword")

    # ---- Places that take a name of some sort

    def _list_by_role(self, parent: t.Syntax, hole: t.Syntax, unfinished: Unfinished) -> Iterable[Completion] | None:
        """None where the hole starts an expression."""
        match parent:
            case t.Pair(first=first) if hole is not first:
                return self._list_second_words(first.text)
            case t.Member(owner=owner):
                return self._list_members(owner.text)
            case t.Operation(operator="via", operands=(_, arc)) if hole is arc:
                return self.list_declared("arc")
            case t.Operation(operator="set to", operands=(name, _)) if hole is name:
                return [*self._list_locals(), *self.list_declared("name", *_MARKS_AND_COUNTERS)]
            case t.Operation(operator="put onto" | "put under", operands=(name, _)) if hole is name:
                return _list_words(["captured"])
            case t.Operation(operator="carry"):
                return [*_list_words(["all"]), *self._list_for_expression(["their"], False)]
            case t.Pieces(kind=kind) | t.Reserved(kind=kind) if hole is kind:
                return self.list_declared("name", "piece")
            case t.Piece():
                return self.list_declared("name", "piece")
            case t.Setup() | t.First():
                return self.list_declared("name", "player")
            case t.Judgement(player=player) if hole is player:
                return self.list_declared("name", "player")
            case t.PerPlayer() if hole in parent.players:
                return self.list_declared("name", "player")
            case t.Players():
                return _list_words(COMPASS if hole in parent.facings else ())
            case t.Bend():
                return _list_words(COMPASS)
            case t.Definition(name=name) if hole is name:
                return self._list_replaceable(parent, (parent.keyword,))
            case t.Option(name=name) if hole is name:
                return self._list_replaceable(parent, ("option", "word option"))
            case t.Drop():
                return self.list_declared("name")
            case t.Test() | t.DropOption():
                return self._list_for_option(parent, hole)
            case t.Hint() | t.Wording():
                return self._list_for_entry(parent, hole, unfinished)
            case t.NotationEntry():
                return [Completion(key, "keyword", "", manual.summarise(key, "notation")) for key in ENTRIES]
            case t.NotationItem():
                return self._list_for_notation(self._chain[-3])
        return () if isinstance(hole, t.Word) else None

    def _list_second_words(self, first: str) -> Iterator[Completion]:
        if first in vocabulary.FIRST_WORDS:
            yield from _list_words(vocabulary.FIRST_WORDS[first][1])
        if first in ("forward", "backward"):
            yield from _list_words(("orthogonal", "diagonal"))
        is_player = any(each.sort == "player" for each in self._names.declared.get(Key("name", first), ()))
        if is_player or first in (*_OWNERS, "any") or any(item.text == first for item in self._list_locals()):
            yield from self.list_declared("name", "piece")
            yield from self._list_locals()

    def _list_members(self, owner: str) -> Iterator[Completion]:
        """What may follow a dot."""
        holders = self._names.lineage(owner)
        for versions in self._names.declared.values():
            for each in versions:
                if each.piece and (each.sort == "let" if owner in ("it", "mover") else each.piece in holders):
                    yield self._describe(each)[1]

    def _list_replaceable(self, declaration: t.Declaration, sorts: tuple[str, ...]) -> Iterator[Completion]:
        """A new name is the writer's own, unless the declaration is to replace or to match another."""
        if declaration.replaces or self._piece or isinstance(self._chain[0], t.If):
            for declared in self._list_visible("name", "option"):
                if declared.sort in sorts and bool(declared.piece) == bool(self._piece):
                    yield self._describe(declared)[1]

    def _list_for_option(self, parent: t.Test | t.DropOption, hole: t.Syntax) -> Iterator[Completion]:
        if isinstance(parent, t.Test) and hole is parent.value:
            option = parent.option.text
            if Key("option", option) in self._names.declared:
                values = (key.name for key in self._names.declared if key.space == "value" and key.home == option)
                yield from (Completion(value, "value", f"a value of {option}") for value in values)
                return
        else:
            yield from self.list_declared("option")
        yield from self.list_declared("name", "option")

    def _list_for_entry(self, entry: t.Hint | t.Wording, hole: t.Syntax, text: Unfinished) -> Iterator[Completion]:
        if isinstance(entry, t.Hint) and hole is entry.word:
            yield from _list_words((*STYLE_WORDS, "colour", "symbol"), "keyword")
        elif isinstance(entry, t.Hint):
            yield from self.list_declared("name", "piece" if entry.word.text == "symbol" else "player")
            regions = (self._describe(each) for each in self._list_visible("name") if each.sort == "let")
            yield from (item for sort, item in regions if sort in (Type.SITES, None))
        elif entry.about is None or entry.about.text == "about":
            yield from _list_words(["game"] if text.before[-1].text == "about" else ["game", "about"], "keyword")
            yield from (self._describe(each)[1] for each in self._list_visible("name", "option", "value", "arc"))

    def _list_for_notation(self, part: t.Syntax) -> Iterator[Completion]:
        if isinstance(part, t.NotationEntry) and (entry := ENTRIES.get(part.key.text)):
            yield from (Completion(word, "value", "", manual.summarise(word, "notation")) for word in entry.words)
            yield from self.list_declared("name", *entry.sorts) if entry.sorts else ()

    # ---- Expressions

    def _list_for_expression(self, keywords: Sequence[str], takes_sites: bool) -> Iterator[Completion]:
        need = find_need(self._chain, self._type_of, self._is_function)
        yield from self._list_locals()
        if isinstance(need, str):
            yield from self._list_for_argument(need)
            yield from _list_words((word for word in keywords if word in ("every", "one", "top")), "keyword")
            return
        parent = self._chain[-2]
        starts = list_starts(need, may_be_queried=not t.is_operation(parent, *_TIGHT))
        if t.is_operation(parent, "can") or (need is Type.PATH and isinstance(parent, t.Group | t.Operation)):
            starts += (Type.SITES,)
        if need is Type.PATH and not t.is_operation(parent, *_TIGHT):
            starts += (Type.ACTION,)  # as in `(jump from own)`
        typed = [*self._list_values(), *self._list_predefined(need)]
        for wanted in (starts[0], None, *starts[1:]):
            yield from (item for sort, item in typed if sort is wanted)
        fitting = (word for word in keywords if set(_STARTED.get(word, Type)).intersection(starts))
        yield from _list_words(fitting, "keyword")
        if takes_sites and Type.SITES in starts:
            yield from self._list_sites()

    def _list_for_argument(self, need: str) -> Iterator[Completion]:
        if need == "pieces":
            yield from _list_words(["pieces"])
        elif need == "move":
            yield from self.list_declared("name", "move", "rule", "piece")
        elif need == "kind":
            yield from self.list_declared("name", "piece")
            yield from _list_words(["any"])
        else:
            yield from _list_words(("own", "enemy", "neutral", "any", "family"))
            yield from self.list_declared("name", "player", "piece", "let")

    def _list_values(self) -> Iterator[_Typed]:
        holders = self._names.lineage(self._piece)
        for declared in self._list_visible("name"):
            version = self._names.versions(declared.key, self._piece)[0]
            if version.sort != "let" or version.piece is None or version.piece in holders:
                yield self._describe(version)

    def _list_predefined(self, need: Type | None) -> Iterator[_Typed]:
        for name, sort in vocabulary.VALUES.items():
            is_owner = need is Type.NUMBER and name in ("it", "mover")  # as in `it.rank`
            if Key("name", name) not in self._names.declared:
                yield need if is_owner else sort, Completion(name, "predefined", sort.value, manual.summarise(name))
        for name, (sort, _) in vocabulary.FIRST_WORDS.items():
            yield sort, Completion(name, "predefined", sort.value, manual.summarise(name))
        for name, function in vocabulary.FUNCTIONS.items():
            label = f"{name}({', '.join(function.parameters)})"
            yield function.result, Completion(name, "function", label, manual.summarise(name))
        definition = next((part for part in self._chain if isinstance(part, t.Definition)), None)
        if definition and (definition.replaces or self._may_replace(definition)):
            yield None, Completion("usual", "keyword", "", manual.summarise("usual"))

    def _may_replace(self, definition: t.Definition) -> bool:
        versions = self._names.declared.get(Key("name", definition.name.text), ())
        return definition.keyword == "turn" or len(versions) > 1

    def _type_of(self, expr: t.Expr) -> Type | None:
        return self._meanings.type_of(expr, self._chain) if self._meanings else None

    def _is_function(self, name: str) -> bool:
        return any(each.parameters for each in self._names.declared.get(Key("name", name), ()))

    # ---- Lists of names

    def list_declared(self, space: Space, *sorts: str) -> list[Completion]:
        """The names of a space, or only those of some sorts."""
        return [self._describe(each)[1] for each in self._list_visible(space) if each.sort in sorts or not sorts]

    def _list_visible(self, *spaces: Space) -> Iterator[Declared]:
        """One declaration of each name, but not of the one that is being typed, nor of those that are dropped."""
        for key, versions in self._names.declared.items():
            others = (each for each in versions if not self._is_being_typed(each))
            if key.space in spaces and (declared := next(others, None)):
                may_be_gone = declared.span.source != self._source and not self._is_in_drop
                if not (may_be_gone and self._meanings and self._meanings.is_gone(declared)):
                    yield declared

    def _is_being_typed(self, declared: Declared) -> bool:
        return declared.name_span.start == self._offset and declared.span.source == self._source

    def _list_locals(self) -> list[Completion]:
        return [Completion(word.text, "local") for word in list_locals(self._chain)]

    def _list_sites(self) -> Iterator[Completion]:
        board = self._meanings.board if self._meanings else None
        return (Completion(name, "site") for name in (board.named(board.sites) if board else ()))

    def _describe(self, declared: Declared) -> _Typed:
        name = declared.key.name
        sort = vocabulary.TYPES_OF_SORTS.get(declared.sort)
        self._described += 1
        if self._described > _MOST_DESCRIBED:
            return sort, Completion(name, declared.sort)
        if declared.sort == "let" and not declared.parameters and self._meanings:
            sort = self._meanings.type_of_name(t.Name(declared.name_span, name), self._piece or declared.piece)
        detail = sort.value if sort and declared.sort == "let" else declared.sort
        if declared.parameters:
            detail = f"{name}({', '.join(declared.parameters)})"
        return sort, Completion(name, declared.sort, detail, find_comment(declared.span))


def _list_words(words: Iterable[str], sort: str = "predefined") -> list[Completion]:
    return [Completion(word, sort, "", manual.summarise(word)) for word in words]
