"""Merges the declarations of a game and its bases, so that later ones replace earlier ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from rulelang.check.fixes import advise_replacing, find_declaration
from rulelang.check.report import Reporter
from rulelang.check.resolve.options import Options
from rulelang.check.resolve.renaming import Renaming
from rulelang.check.resolve.seating import Roster
from rulelang.errors import Advice, Remedy, Span
from rulelang.syntax import tree as t
from rulelang.text import did_you_mean, offer, quote

_D = TypeVar("_D", bound=t.Declaration, covariant=True)
_P = TypeVar("_P")


class DeclarationKey(NamedTuple):
    """What a later declaration must share with an earlier one to replace it."""

    space: Literal["name", "reason", "setup", "single"]
    name: str
    piece: str | None = None

    def __str__(self) -> str:
        if self.space == "name":
            return f"{self.piece}.{self.name}" if self.piece else self.name
        return {"reason": f'"{self.name}"', "setup": f"setup {self.name or 'neutral'}"}.get(self.space, self.name)


TURN = DeclarationKey("single", "turn")
BOARD = DeclarationKey("single", "board")
PLAYERS = DeclarationKey("single", "players")
FIRST = DeclarationKey("single", "setup ... to move")


class Order(NamedTuple):
    """Where a key first appears."""

    level: int  # the file, counted from the first base
    serial: int


@dataclass(frozen=True, eq=False)
class Binding(Generic[_D]):
    """A declaration that is in force, with the one that it replaced."""

    key: DeclarationKey
    declaration: _D
    previous: Binding[_D] | None
    order: Order
    # What is inherited, or stands in for a block that does not apply, is checked only if it is used.
    must_check: bool


@dataclass(eq=False)
class MergedPiece:
    """All the `piece` declarations of one name."""

    name: t.Word
    neutral: bool = False
    like: t.Name | None = None
    kept_as: t.Name | None = None
    members: dict[str, Binding[t.Definition]] = field(default_factory=dict)


@dataclass
class _Block:
    """The top level of a file, or an `if` block. A key may be declared once in each."""

    written: t.If | None = None
    applies: bool = True
    seen: dict[DeclarationKey, Span] = field(default_factory=dict)


class Declarations:
    """What is in force under one choice of options."""

    def __init__(self, files: Sequence[t.File], options: Options, report: Reporter) -> None:
        self._report = report
        self._bindings: dict[DeclarationKey, Binding[t.Declaration]] = {}
        self.pieces: dict[str, MergedPiece] = {}
        self.looks: list[t.Look] = []
        self.words: list[t.Words] = []
        self.notations: list[t.Notation] = []
        self.renaming = Renaming(files, options)
        self.roster = Roster(report)
        self.applying: list[t.If] = []
        self.dropped: dict[DeclarationKey, Span] = {}
        self.dormant: dict[DeclarationKey, t.If] = {}  # keys in blocks that do not apply

        # `replace` and `drop` are judged against all that is written, so that no option makes them wrong.
        self._written: dict[DeclarationKey, tuple[Span, Order]] = {}
        self._members: dict[str, list[DeclarationKey]] = {}
        self._first_dice: dict[str, str] = {}  # the key of each die that is not the first of its declaration
        self._serial = count()
        for level, file in enumerate(reversed(files)):
            self._level = level
            self._is_own = file is files[0]
            self.inherited = {key: span for key, (span, _) in self._written.items()}
            self._read_file(file, options)

    def get(self, key: DeclarationKey, sort: type[_D]) -> Binding[_D] | None:
        binding = self._bindings.get(key)
        return cast("Binding[_D]", binding) if binding and isinstance(binding.declaration, sort) else None

    def require(self, key: DeclarationKey, sort: type[_D]) -> Binding[_D]:
        """A declaration that the game is already known to have."""
        binding = self.get(key, sort)
        assert binding is not None
        return binding

    def every(self, sort: type[_D]) -> list[Binding[_D]]:
        """The declarations of one sort outside pieces, ordered by where their keys first appear."""
        bindings = (self.get(key, sort) for key in self._bindings if key.piece is None)
        return sorted(filter(None, bindings), key=lambda binding: binding.order)

    def _read_file(self, file: t.File, options: Options) -> None:
        top_level = _Block()
        for declaration in self.renaming.apply(file.declarations):
            if not isinstance(declaration, t.If):
                self._read(declaration, top_level)
                continue
            outcomes = [options.holds(test) for test in declaration.tests]  # each reports its own error
            block = _Block(declaration, applies=all(outcomes))
            if block.applies:
                self.applying.append(declaration)
            for part in self.renaming.apply(declaration.body):
                self._read(part, block)

    def _read(self, declaration: t.Declaration, block: _Block) -> None:
        self._report.count_effort(2)
        match declaration:
            case t.Piece(name=name):
                self._note_written(DeclarationKey("name", name.text), name.span, block)
                if block.applies:
                    self._open_piece(declaration)
            case t.Drop():
                for target in declaration.targets:
                    self._drop(target, block)
            case t.Players():
                self.roster.declare(declaration, block.applies, self.renaming.names_in(declaration.span.source))
            case t.Dice(names=(_, *others)):
                self._first_dice |= dict.fromkeys((name.text for name in others), declaration.names[0].text)
                if block.written and not block.applies:
                    self.dormant |= {DeclarationKey("name", name.text): block.written for name in others}
            case t.Look() if block.applies:
                self.looks.append(declaration)
            case t.Words() if block.applies:
                self.words.append(declaration)
            case t.Notation() if block.applies:
                self.notations.append(declaration)
        for key, part in keyed_parts(declaration):
            self._declare(key, part, block)

    def _note_written(self, key: DeclarationKey, span: Span, block: _Block) -> Order:
        if block.written and not block.applies:
            self.dormant[key] = block.written
        _, order = self._written.setdefault(key, (span, Order(self._level, next(self._serial))))
        return order

    def _open_piece(self, declaration: t.Piece) -> None:
        piece = self.pieces.setdefault(declaration.name.text, MergedPiece(declaration.name))
        piece.neutral |= declaration.neutral
        piece.like = declaration.like or piece.like
        piece.kept_as = next(iter(declaration.kept_as), piece.kept_as)
        for extra in declaration.kept_as[1:]:
            self._report.error("duplicate-declaration", extra.span, "a piece is kept as one kind", "delete this line")
        self.dropped.pop(DeclarationKey("name", declaration.name.text), None)

    def _declare(self, key: DeclarationKey, declaration: t.Declaration, block: _Block) -> None:
        span = head(declaration)
        if key in block.seen:
            self._report_duplicate(key, declaration, block.seen[key])
        elif isinstance(declaration, t.Claim) and (judgement := self.get(key, t.Judgement)):
            self._report.error(
                "duplicate-declaration",
                span,
                f"{quote(str(key))} is the reason of a `{judgement.declaration.keyword}`, which a claim cannot replace",
                "give the claim another text",
                ("it is declared here", head(judgement.declaration)),
            )
        elif declaration.replaces:
            self._check_replace(key, span)
        elif key in self.inherited and key.space in ("name", "reason"):
            self._report.error(
                "missing-replace",
                span,
                f"{quote(str(key))} is inherited, and this would replace it",
                advise_replacing(f"write `replace` first, or choose another {key.space}", declaration),
                ("it is declared here", self.inherited[key]),
            )
        block.seen[key] = span
        was_written = key in self._written
        if key.piece:
            self._members.setdefault(key.piece, []).append(key)
        order = self._note_written(key, span, block)
        if not block.applies:
            return
        previous = self._bindings.get(key)
        if previous:
            order = previous.order
        elif not declaration.replaces:
            order = Order(self._level, next(self._serial))
        stands_in = previous is None and declaration.replaces and was_written
        if previous and isinstance(previous.declaration, t.Dice) != isinstance(declaration, t.Dice):
            previous = None  # `usual` cannot stand for a die
        self._bindings[key] = Binding(key, declaration, previous, order, self._is_own and not stands_in)
        self.dropped.pop(key, None)
        if key.piece:
            self.pieces[key.piece].members[key.name] = self.require(key, t.Definition)

    def _report_duplicate(self, key: DeclarationKey, declaration: t.Declaration, earlier: Span) -> None:
        message = f"{quote(str(key))} is declared twice"
        advice = "give each its own reason" if key.space == "reason" else "delete one, or join them"
        match declaration, find_declaration(earlier) if key.space == "reason" else None:
            case t.Claim(), t.Claim():
                advice = "a claim is known by its text: give each its own"
            case (t.Claim(), t.Judgement(keyword=keyword)) | (t.Judgement(keyword=keyword), t.Claim()):
                other = "a `forbid`" if keyword == "forbid" else "an ending"
                message = f"{quote(str(key))} is the text of both a claim and {other}"
                advice = f"a claim and {other} are both known by their text, as in `drop`: give the claim another"
        note = "it is first declared here", earlier
        self._report.error("duplicate-declaration", head(declaration), message, advice, note)

    def _check_replace(self, key: DeclarationKey, span: Span) -> None:
        if self._is_written(key):
            return
        if holder := next((known for known in self._written if known[:2] == key[:2]), None):
            advice = f"write it inside `piece {holder.piece}`" if holder.piece else "write it outside the piece"
        else:
            others = [known.name for known in self._written if known.space == key.space]
            advice = did_you_mean(key.name, others) or "delete `replace`"
        self._report.error("nothing-to-replace", span, f"there is no {quote(str(key))} to replace", advice)

    def _is_written(self, key: DeclarationKey) -> bool:
        """A member also counts as written if a piece that its own is like has it."""
        seen = set()
        while key not in seen and key not in self._written:
            seen.add(key)
            if key.piece in self.pieces and (like := self.pieces[key.piece].like):
                key = key._replace(piece=like.text)
        return key in self._written

    def _drop(self, target: t.Name | t.Member | t.String, block: _Block) -> None:
        key = dropped_key(target)
        if isinstance(target, t.Name) and target.text in self.roster and not self._is_written(key):
            if block.applies:
                self.roster.drop(target, is_conditional=block.written is not None)
            return
        if not self._is_written(key):
            message = f"there is no {quote(str(key))} to drop"
            self._report.error("nothing-to-drop", target.span, message, self._advise_drop(key, target.span))
            return
        is_piece = key.piece is None and key.space == "name" and key.name in self.pieces
        members = self._members.pop(key.name, []) if is_piece and block.applies else []
        for gone in (key, *members):
            block.seen.pop(gone, None)
            if block.written is None:
                self.inherited.pop(gone, None)
            if block.applies:
                self._bindings.pop(gone, None)
                self.dropped[gone] = target.span
        if block.applies and is_piece:
            del self.pieces[key.name]
        elif block.applies and key.piece in self.pieces:
            self.pieces[key.piece].members.pop(key.name, None)

    def _advise_drop(self, key: DeclarationKey, span: Span) -> str:
        if first := self._first_dice.get(key.name):
            return f"dice that are alike are known by their first name, and `drop {first}` drops them all"
        for known in self._written:
            if known.name == key.name and known.space in ("name", "reason"):
                return Advice(offer(str(known)), remedies=[_respell(span, known)])
        known_names = [*map(str, self._written), *self.roster.names()]
        return did_you_mean(str(key), known_names) or "to fix an option at its default, write `drop option`"


def _respell(span: Span, key: DeclarationKey) -> Remedy:
    """A name comes without the quotes of what it replaces."""
    return Remedy(f"Write `{key}`", ((span, str(key)),))


def expand_usual(binding: Binding[_D], parts_of: Callable[[_D], Sequence[_P | t.Usual]], report: Reporter) -> list[_P]:
    """The parts of a board or a setup, after those that its `usual` brings in."""
    expanded: list[_P] = []
    while True:
        parts = parts_of(binding.declaration)
        expanded[:0] = [part for part in parts if not isinstance(part, t.Usual)]
        usual = next((part for part in parts if isinstance(part, t.Usual)), None)
        if usual is None:
            return expanded
        if binding.previous is None:
            what = "board" if binding.key == BOARD else quote(str(binding.key))
            message = f"there is no earlier {what} for `usual` to mean"
            raise report.error("misplaced-usual", usual.span, message, "delete it")
        binding = binding.previous


def keyed_parts(declaration: t.Declaration) -> list[tuple[DeclarationKey, t.Declaration]]:
    """A piece's members, or the declaration itself if it has a key."""
    if isinstance(declaration, t.Piece):
        return [
            (DeclarationKey("name", member.name.text, declaration.name.text), member) for member in declaration.members
        ]
    return [(key, declaration)] if (key := _key(declaration)) else []


def dropped_key(target: t.Name | t.Member | t.String) -> DeclarationKey:
    if isinstance(target, t.Member):
        return DeclarationKey("name", target.name.text, target.owner.text)
    return DeclarationKey("name" if isinstance(target, t.Name) else "reason", target.text)


def _key(declaration: t.Declaration) -> DeclarationKey | None:
    match declaration:
        case t.Definition(keyword="turn"):
            return TURN
        case t.Definition():
            return DeclarationKey("name", declaration.name.text)
        case t.Dice():
            return DeclarationKey("name", declaration.names[0].text)
        case t.Judgement() | t.Claim():
            return DeclarationKey("reason", declaration.reason.text)
        case t.Setup():
            return DeclarationKey("setup", declaration.owner.text if declaration.owner else "")
    return {t.Board: BOARD, t.Players: PLAYERS, t.First: FIRST}.get(type(declaration))


def head(declaration: t.Declaration) -> Span:
    """The part of a declaration that a message about the whole of it points at."""
    match declaration:
        case t.Definition() | t.Piece() | t.Option():
            return declaration.name.span
        case t.Dice():
            return declaration.names[0].span
        case t.Judgement() | t.Claim():
            return declaration.reason.span
    span = declaration.span
    words = span.text.partition("{")[0].partition(":")[0].rstrip()
    return Span(span.source, span.start, span.start + len(words))
