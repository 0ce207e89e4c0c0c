"""Reads a file up to a cursor, and says what the grammar allows there.

The *hole* is a name that is supposed at the cursor. To find what surrounds it, the text is finished
with the fewest words and signs that the grammar asks for, and built into a tree as any file is.
"""

from __future__ import annotations

from dataclasses import dataclass

from rulelang import limits
from rulelang.errors import Source, Span
from rulelang.syntax import keywords
from rulelang.syntax import tree as t
from rulelang.syntax.builder import TreeBuilder
from rulelang.syntax.grammar import END
from rulelang.syntax.parser import CONTINUATIONS, ParserStep, Recogniser, build_tree
from rulelang.syntax.scanner import Lexeme, scan

_HOLE = "_"
# What finishes a text, in the order of preference. Whatever may also prolong an expression comes last.
_FINISHERS = (
    END, "}", ")", ":", "of", "on", "to", "when", "x", "at", "for", "reserve", "move", "STRING", "NAME", "WORD",
    "INT", "SITE", "onto", "..", "in", "COMPARE", "{", ",",
)  # fmt: skip
_SPELLINGS = {END: "", "STRING": '""', "NAME": _HOLE, "WORD": _HOLE, "INT": "1", "SITE": "a1", "COMPARE": "="}
_MOST_FINISHERS = 4 * limits.NESTING


@dataclass(frozen=True)
class Unfinished:
    expected: frozenset[str]  # keywords and signs as they are spelt, and the rest as terminals
    before: tuple[Lexeme, ...]
    declarations: tuple[t.Declaration, ...]  # of the finished text; none if nothing can fill the hole
    hole: Span


def read_unfinished(text: str, rivals: keywords.Rivals = keywords.NO_RIVALS) -> Unfinished | None:
    """What may follow a text that does not end in a comment. None if its last declaration has a fault."""
    lexemes = scan(text)[:-1]
    if len(lexemes) > limits.RULE_FILE_WORDS:
        return None
    end = len(text) + len(_HOLE)
    starts_line = not lexemes or "\n" in text[lexemes[-1].end :]
    hole = Lexeme("WORD", _HOLE, len(text), end, starts_line)
    # With a colon ahead, a `choose` or a `while` is read as a keyword.
    ahead = [hole, Lexeme("SIGN", ":", end, end, False), Lexeme("END", "", end, end, False)]
    lexemes += ahead
    recogniser = Recogniser(Source("", text + _HOLE), lexemes, rivals.join(keywords.find_rivals(lexemes)))
    if not recogniser.read(spare=len(ahead)) or lexemes[-len(ahead) :] != ahead:
        return _read_new_line(text, rivals) if starts_line else None
    at = len(lexemes) - len(ahead)
    grammar = recogniser.grammar
    expected = grammar.expected(recogniser.stack_met(at))
    if starts_line:
        expected |= grammar.expected(recogniser.stack_at(at)) & CONTINUATIONS
    before = tuple(lexemes[:at])
    source, declarations = _finish(recogniser, text, hole)
    return Unfinished(frozenset(expected), before, declarations, Span(source, hole.start, hole.start + len(_HOLE)))


def _read_new_line(text: str, rivals: keywords.Rivals) -> Unfinished | None:
    """After a faulty declaration, a new line is taken to start another."""
    return None if text.endswith(";\n") else read_unfinished(text + ";\n", rivals)


def _finish(recogniser: Recogniser, text: str, hole: Lexeme) -> tuple[Source, tuple[t.Declaration, ...]]:
    grammar = recogniser.grammar
    at = len(recogniser.steps)
    stack = recogniser.stack_met(at)
    terminals: tuple[str, ...] = () if stack is recogniser.stack_at(at) else ("_SEP",)
    del recogniser.lexemes[at:]
    choices: tuple[str, ...] = ("NAME", "WORD", "SITE", "STRING")
    for _ in range(_MOST_FINISHERS):
        for choice in choices:
            terminal = grammar.terminals.get(choice, choice)
            if after := grammar.advance(stack, terminal):
                break
        else:
            break
        spelling = _SPELLINGS.get(choice, choice)
        recogniser.lexemes.append(Lexeme(hole.sort, spelling, len(text), len(text) + len(spelling), False))
        recogniser.steps.append(ParserStep((*terminals, terminal), after))
        text += spelling + " "
        if choice == END:
            source = Source("", text)
            return source, build_tree(recogniser, TreeBuilder(source))
        stack = after
        terminals = ()
        choices = _FINISHERS
    return Source("", text + _HOLE), ()
