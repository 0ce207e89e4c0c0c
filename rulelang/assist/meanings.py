"""Asks the checker what an expression is, under the default options, even while other lines have errors."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from rulelang.assist.names import Declared
from rulelang.assist.reading import Reading, find_piece
from rulelang.check.checker import Checker
from rulelang.check.report import AlreadyReported, Reporter
from rulelang.check.resolve.merging import Binding
from rulelang.check.typecheck.conversions import Operand, Type
from rulelang.check.typecheck.translator import LexicalScope
from rulelang.errors import RulesError, Span
from rulelang.model import nodes as n
from rulelang.model.nodes import Reads
from rulelang.model.sites import Sites
from rulelang.syntax import tree as t
from rulelang.syntax.abandoning import abandon_when


def find_meanings(reading: Reading) -> Meanings | None:
    """None if the game lacks even players or a board that can be built."""
    own, *bases = reading.files
    if reading.game is None or reading.faults:
        return None
    declarations = tuple(part for part in own.declarations if not isinstance(part, t.Version | t.Game))
    files = (replace(own, game=reading.game, declarations=declarations, errors=own.errors[:1]), *bases)
    with suppress(RulesError, AlreadyReported):
        return Meanings(Checker(files, {}, Reporter(files)), _has_whole_board(reading.files))
    return None


def _has_whole_board(files: Sequence[t.File]) -> bool:
    """A part of the board is skipped if it has a syntax error, or if it uses a `let` that has one."""
    if not all(file.game for file in files):
        return False
    declarations = [part for file in files for part in file.every_declaration()]
    lets = {part.name.text for part in declarations if isinstance(part, t.Definition)}
    parts = t.walk(*(part for part in declarations if isinstance(part, t.Board)))
    uses_let = any(isinstance(part, t.Name) and part.text in lets for part in parts)
    return not uses_let or all(file.whole for file in files)


class Meanings:
    def __init__(self, checker: Checker, is_sure: bool) -> None:
        """Unless `is_sure`, a part of the board may have been skipped for its syntax error."""
        self._checker = checker
        self._is_sure = is_sure
        self._lock = threading.Lock()  # the translator keeps what it has worked out
        self.board = checker.board
        self.players = checker.symbols.players
        self.kinds = checker.symbols.kinds
        members = [member for piece in checker.symbols.pieces.values() for member in piece.members.values()]
        bindings = [*checker.declarations.every(t.Declaration), *members]
        self._bindings = {binding.declaration.span: binding for binding in bindings}

    @contextmanager
    def _using_translator(self) -> Iterator[None]:
        """A translation is never abandoned: the translator would remember the half-done names as faulty."""
        with self._lock, abandon_when(lambda: False):
            yield

    def is_in_force(self, declared: Declared) -> bool:
        return declared.span in self._bindings

    def is_gone(self, declared: Declared) -> bool:
        """Whether a variant or a block that applies has dropped the name, or has renamed the player."""
        symbols = self._checker.symbols
        name = declared.key.name
        if declared.key.space != "name" or symbols.declares(name):
            return False
        if declared.sort == "player":
            return any(
                name in self._checker.declarations.renaming.names_in(file.source) for file in self._checker.files
            )
        return any(key[:2] == ("name", name) for key in self._checker.declarations.dropped)

    def find_replaced(self, definition: t.Definition) -> Span | None:
        """The declaration that `usual` stands for within a definition."""
        binding = self._find_binding(definition)
        if binding is None:
            return None
        replaced = binding.previous
        if replaced is None and binding.key.piece in self._checker.symbols.pieces:
            replaced = self._checker.symbols.member(binding.key.piece, binding.key.name, inherited=True)
        return replaced.declaration.span if replaced else None

    def _find_binding(self, definition: t.Definition) -> Binding[t.Definition] | None:
        binding = self._bindings.get(definition.span)
        if binding is None:
            return None
        if binding.key.piece:
            piece = self._checker.symbols.pieces[binding.key.piece]
            return piece.members[binding.key.name]
        return self._checker.declarations.get(binding.key, t.Definition)

    def type_of_name(self, name: t.Name, piece: str | None) -> Type | None:
        operand = self._translate(name, None, piece)
        return operand.type if operand else None

    def type_of(self, expr: t.Expr, chain: Sequence[t.Syntax]) -> Type | None:
        """`chain` is what encloses the expression."""
        operand = self._translate_within(expr, chain)
        return operand.type if operand else None

    def sites_of(self, expr: t.Expr, chain: Sequence[t.Syntax]) -> tuple[Sites, ...] | None:
        """A fixed set of sites in each player's view. None for anything else, and wherever that is unsure."""
        piece = find_piece(chain)
        applying = {block.span for block in self._checker.declarations.applying}
        is_elsewhere = any(isinstance(part, t.If) and part.span not in applying for part in chain)
        is_in_board = any(isinstance(part, t.Board) for part in chain)  # there a set is one of the part in hand
        if not self._is_sure or is_elsewhere or is_in_board or (piece and piece not in self.kinds):
            return None
        operand = self._translate_within(expr, chain)
        if operand is None or operand.type is not Type.SITES or not isinstance(operand.node, n.Value):
            return None
        translator = self._checker.translator
        with self._using_translator():
            if Reads.HEADING in translator.effects.reads(operand.node):
                return None
            return translator.constants.if_constant(operand.node)

    def _translate_within(self, expr: t.Expr, chain: Sequence[t.Syntax]) -> Operand | None:
        local = {word.text for word in list_locals(chain)}
        if local and any(isinstance(part, t.Name) and part.text in local for part in t.walk(expr)):
            return None
        definition = next((part for part in chain if isinstance(part, t.Definition)), None)
        return self._translate(expr, self._find_binding(definition) if definition else None, find_piece(chain))

    def _translate(self, expr: t.Expr, binding: Binding[t.Definition] | None, piece: str | None) -> Operand | None:
        translator = self._checker.translator
        scope = LexicalScope(translator, binding, piece if piece in self._checker.symbols.pieces else None)
        with self._using_translator():
            parts = translator.budget.parts
            try:
                return translator.translate_apart(lambda: scope.operand(expr))
            finally:
                translator.budget.parts = parts


def list_locals(chain: Sequence[t.Syntax]) -> list[t.Word]:
    """The parameters and the variables that are visible in the last part of a chain, the innermost first."""
    words: list[t.Word] = []
    for part, inner in zip(chain, [*chain[1:], None], strict=True):
        if isinstance(part, t.Definition):
            words += part.parameters
        elif isinstance(part, t.Naming) and inner is part.body:
            words.append(part.name)
    return words[::-1]
