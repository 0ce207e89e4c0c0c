"""Writes the code that a help text offers, so that it can be pasted as it stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rulelang.errors import Advice, Remedy, Span
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.syntax.scanner import scan

_LONGEST = 600  # characters of a user's text that a help repeats

_GUARDED = (t.Definition, t.Judgement, t.Dice)

# The operators from the loosest to the tightest. Any other is an action's, and stands with `try`.
LEVELS = (
    ("while :", "over"),
    ("then", "else", "|"),
    ("try",),
    ("where",),
    ("or",),
    ("and",),
    ("not", "no"),
    ("=", "!=", "<", "<=", ">", ">="),
    ("+", "-"),
    ("*", "/", "mod"),
    ("can", "from"),
    ("via",),
    ("->",),
    t.STEP_OPERATORS,
    ("in", "not in", "except"),
    ("their",),
    ("repetition",),
    ("atom",),
)
_LEVEL_OF = {operator: level for level, operators in enumerate(LEVELS) for operator in operators}


def one_line(text: str) -> str:
    """Code without its comments and line breaks. Only a very long text is cut short."""
    line = ""
    end = 0
    for lexeme in scan(text[: 20 * _LONGEST])[:-1]:
        line += " " * (bool(line) and lexeme.start > end) + text[lexeme.start : lexeme.end]
        end = lexeme.end
    return line if len(line) <= _LONGEST and len(text) <= 20 * _LONGEST else f"{line[:57]}..."


def _level(operator: str) -> int:
    return _LEVEL_OF.get(operator, _LEVEL_OF["try"])


def _operator(expr: t.Expr) -> str:
    if isinstance(expr, t.Operation):
        return expr.operator
    if isinstance(expr, t.Naming):  # it binds as loosely
        return "while :"
    return "repetition" if isinstance(expr, t.Repetition) else "atom"


def write(expr: t.Expr) -> str:
    return one_line(t.ungroup(expr).span.text)


def write_operand(expr: t.Expr, operator: str) -> str:
    """The expression, in parentheses if it needs them as an operand of this operator."""
    return write(expr) if _level(_operator(t.ungroup(expr))) > _level(operator) else f"({write(expr)})"


def fit_into(span: Span, code: str, operator: str) -> str:
    """The code, in parentheses if it needs them in place of the span. `operator` is its loosest."""
    parent = find_parent(span)
    if not isinstance(parent, t.Operation | t.Repetition):
        return f"({code})" if _level(operator) <= _level("try") and _is_a_when(span, parent) else code
    if operator == _operator(parent) == "in":  # the order does not matter
        return code
    is_key = _operator(parent) == "most of"
    return f"({code})" if is_key or _level(operator) <= _level(_operator(parent)) else code


def _is_a_when(span: Span, parent: t.Syntax | None) -> bool:
    return isinstance(parent, _GUARDED) and parent.when is not None and parent.when.span == span


def advise_replacing(advice: str, declaration: t.Declaration) -> Advice:
    start = Span(declaration.span.source, declaration.span.start, declaration.span.start)
    return Advice(advice, remedies=[Remedy("Write `replace` first", ((start, "replace "),))])


def rename_declaration(whole: Span, name: Span, new_name: str, add_replace: bool) -> Remedy:
    if not add_replace:
        return Remedy(f"Write `{new_name}`", ((name, new_name),))
    start = Span(whole.source, whole.start, whole.start)
    return Remedy(f"Write `{new_name}`, with `replace` first", ((start, "replace "), (name, new_name)))


# ---- From a span back to the syntax tree


def find_enclosing(span: Span) -> list[t.Syntax]:
    """All that is written round the span or on it, the outermost first."""
    chain: list[t.Syntax] = []
    parts: Iterable[t.Syntax] = parse(span.source).declarations
    while part := next((part for part in parts if part.span.start <= span.start and span.end <= part.span.end), None):
        chain.append(part)
        fields = (field if isinstance(field, tuple) else (field,) for field in vars(part).values())
        parts = [child for field in fields for child in field if isinstance(child, t.Syntax)]
    return chain


def find_expression(span: Span | None) -> t.Expr | None:
    """The expression that is written on the span, without its parentheses."""
    chain = find_enclosing(span) if span else []
    return next((t.ungroup(part) for part in chain if isinstance(part, t.Expr) and part.span == span), None)


def find_parent(span: Span) -> t.Syntax | None:
    return next((part for part in reversed(find_enclosing(span)) if part.span != span), None)


def find_declaration(span: Span) -> t.Declaration:
    """The innermost declaration that holds the span: a member, and not its piece."""
    return next(part for part in reversed(find_enclosing(span)) if isinstance(part, t.Declaration))


def apply_edits(span: Span, edits: Mapping[Span, str]) -> str:
    """The span's text after some edits within it. Of two that overlap, only the first is made."""
    text = ""
    at = span.start
    for old in sorted(edits, key=lambda old: old.start):
        if old.start >= at:
            text += span.source.text[at : old.start] + edits[old]
            at = old.end
    return text + span.source.text[at : span.end]
