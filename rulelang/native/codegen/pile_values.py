"""Codes of pieces, and piles as `native/piles.py` describes them, as values of generated code."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from rulelang.model.players import NEUTRAL, Player
from rulelang.model.rules import OwnedKind
from rulelang.native import piles
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.position import keep_by_digits
from rulelang.native.codegen.way import ONE, ZERO, View
from rulelang.native.llvm.lowering import Kernel
from rulelang.native.llvm.values import FALSE, Operand, Value

Codes: TypeAlias = Callable[[Player], Collection[int]]  # some codes for each player. They go with a view

# ---- Codes. A piece's code names its owner as a player, whereas generated code knows views.


def has_one_code(out: Emitter) -> bool:
    """Are all pieces alike? Then a pile is its length."""
    return len(out.rules.owned_kinds) <= 1


def find_codes(out: Emitter, is_wanted: Callable[[OwnedKind], bool]) -> set[int]:
    return {code for code, piece in enumerate(out.rules.owned_kinds) if is_wanted(piece)}


def is_among(out: Emitter, code: Value, codes: Codes, view: View) -> Value:
    count = len(out.rules.owned_kinds)
    table = [each in codes(player) for player in out.rules.seats for each in range(count)]
    return out.code.look_up(table or [0], out.seating.player(view) * count + code).is_nonzero()


def look_up_by_code(out: Emitter, code: Value, find: Callable[[View, OwnedKind], int]) -> Value:
    """Of a number for each piece and the view of its owner, that of the piece which has this code."""
    rules = out.rules

    def find_view(owner: Player, turn: Player) -> View:
        return out.position.neutral_owner if owner == NEUTRAL else (owner - turn) % len(rules.seats)

    table = [find(find_view(piece[0], turn), piece) for turn in rules.seats for piece in rules.owned_kinds]
    return out.code.look_up(table or [0], out.seating.turn * len(rules.owned_kinds) + code)


def find_code(out: Emitter, owner: Value, kind: Value) -> Value:
    """`owner` is a view, or the neutral owner."""
    rules = out.rules
    codes = {piece: code for code, piece in enumerate(rules.owned_kinds)}
    kinds = range(len(rules.kinds))
    table = [
        codes.get((player, each), 0)
        for turn in rules.seats
        for player in (turn, *rules.opponents(turn), NEUTRAL)
        for each in kinds
    ]
    return out.code.look_up(table or [0], (out.seating.turn * len(rules.owners) + owner) * len(kinds) + kind)


def read_code(out: Emitter, code: Value) -> tuple[Value, Value]:
    """The owner, as a view, and the kind."""
    return look_up_by_code(out, code, lambda view, _: view), look_up_by_code(out, code, lambda _, piece: piece[1])


# ---- Piles. The code for runs is written out, and a kernel does the rest.


def length_of(out: Emitter, pile: Value) -> Value:
    return pile if has_one_code(out) else pile & piles.LENGTH


def make_run(code: Value, length: Value = ONE) -> Value:
    """The pile of some like pieces, which may be none."""
    return length if code.known == 0 else length.is_nonzero().select(code << piles.CONTENT_SHIFT | length, 0)


def is_mixed(out: Emitter, pile: Value) -> Value:
    return FALSE if has_one_code(out) else (pile & piles.MIXED).is_nonzero()


def call_if(out: Emitter, condition: Value, otherwise: Value, kernel: Kernel, *arguments: Operand) -> Value:
    if condition.known == 0:
        return otherwise
    result = out.code.variable(otherwise)
    with out.code.when(condition, rare=True):
        result.set(out.call(kernel, *arguments))
    return result.get()


def join_piles(out: Emitter, lower: Value, upper: Value) -> Value:
    if has_one_code(out) or 0 in (lower.known, upper.known):
        return lower + upper
    is_unlike = lower.is_nonzero() & upper.is_nonzero() & (((lower ^ upper) > piles.LENGTH) | is_mixed(out, lower))
    alike = lower.is_zero().select(upper, lower + length_of(out, upper))
    return call_if(out, is_unlike, alike, piles.join_piles, lower, upper)


def cut_pile(out: Emitter, pile: Value, start: Operand, stop: Value) -> Value:
    run = make_run(code_of_run(out, pile), stop - start)
    return call_if(out, is_mixed(out, pile), run, piles.cut_pile, pile, start, stop)


def code_in(out: Emitter, pile: Value, index: Operand) -> Value:
    return call_if(out, is_mixed(out, pile), code_of_run(out, pile), piles.code_in, pile, index)


def code_of_run(out: Emitter, run: Value) -> Value:
    return ZERO if has_one_code(out) else run >> piles.CONTENT_SHIFT


@contextmanager
def for_each_run(out: Emitter, pile: Value) -> Iterator[tuple[Value, Value]]:
    """Code that runs for a pile's pieces from the bottom up, with a code and how many like pieces it stands for."""
    has_unlike = is_mixed(out, pile)
    length = length_of(out, pile)
    with out.code.for_range(0, has_unlike.select(length, pile.is_nonzero().resize(64))) as index:
        yield code_in(out, pile, index), has_unlike.select(ONE, length)


def count_in(out: Emitter, pile: Value, codes: Codes, view: View = 0) -> Value:
    """How many pieces of a pile have one of the codes."""
    length = length_of(out, pile)
    if has_one_code(out):
        return is_among(out, ZERO, codes, view).select(length, 0)
    count = out.code.variable(0)
    with out.code.block() as end:
        with out.code.when(is_mixed(out, pile) & (pile & piles.LONG).is_zero()):
            digits = (len(out.rules.owned_kinds) - 1).bit_length()
            planes = [pile >> piles.CONTENT_SHIFT + digit * (piles.CONTENT_BITS // digits) for digit in range(digits)]
            count.set(keep_by_code(out, planes, codes, view, (ONE << length) - 1).popcount())
            out.code.jump(end)
        with for_each_run(out, pile) as (code, like):
            count.set(count.get() + is_among(out, code, codes, view).select(like, 0))
    return count.get()


def keep_by_code(out: Emitter, digits: list[Value], codes: Codes, view: View, among: Value) -> Value:
    count = len(out.rules.owned_kinds)
    return out.seating.select_by_player(view, lambda player: keep_by_digits(digits, count, codes(player), among))
