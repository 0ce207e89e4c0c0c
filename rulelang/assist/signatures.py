"""Finds the call that the cursor is in, and its parameters. The call need not be finished."""

from __future__ import annotations

from bisect import bisect_right

from rulelang.assist import manual
from rulelang.assist.answers import Block, Signature
from rulelang.assist.comments import find_comment
from rulelang.assist.names import Key, NameIndex
from rulelang.assist.reading import Reading, find_piece
from rulelang.assist.vocabulary import FUNCTIONS
from rulelang.syntax import tree as t
from rulelang.syntax.mistakes import starts_declaration
from rulelang.syntax.scanner import Lexeme


def find_signature(reading: Reading, names: NameIndex, offset: int) -> Signature | None:
    lexemes = reading.lexemes
    depth = 0
    commas = 0
    for at in range(bisect_right(lexemes, offset, key=lambda lexeme: lexeme.end) - 1, 1, -1):
        text = lexemes[at].text
        if text == ";" or starts_declaration(lexemes, at):
            break
        if text == "(" and depth == 0:
            is_declared_here = lexemes[at - 2].text in ("let", "move")
            if not is_declared_here and (signature := _describe(lexemes[at - 1], commas, reading, names)):
                return signature
            commas = 0  # those were the commas of a mere bracket
        else:
            depth += (text == ")") - (text == "(")
            commas += text == "," and depth == 0
    return None


def _describe(function: Lexeme, commas: int, reading: Reading, names: NameIndex) -> Signature | None:
    chain = reading.enclosing(function)
    name = function.text
    if name == "usual":
        name = next((part.name.text for part in chain if isinstance(part, t.Definition)), name)
    versions = [each for each in names.versions(Key("name", name), find_piece(chain)) if each.parameters]
    if versions:
        parameters = versions[0].parameters
        blocks = (Block("text", comment),) if (comment := find_comment(versions[0].span)) else ()
        return Signature(function.text, parameters, commas if commas < len(parameters) else None, blocks)
    if name not in FUNCTIONS:
        return None
    parameters = tuple(FUNCTIONS[name].parameters)
    active = commas if commas < len(parameters) else len(parameters) - 1 if FUNCTIONS[name].repeats else None
    return Signature(name, parameters, active, manual.explain(name, "call"))
