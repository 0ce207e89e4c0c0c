"""Parses a rule file, and goes on after a syntax error so that one run finds several.

There are two passes. The *recogniser* decides which terminal each lexeme is, from what may stand
there. At an error it *repairs* the lexemes in the first of three ways that works: it respells a
keyword, supplies a `}`, or puts a BROKEN lexeme in place of the declaration. Lark then builds the
tree from terminals that are known to fit.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from lark import Token

from rulelang import limits
from rulelang.errors import Code, Diagnostic, Source, Span
from rulelang.syntax import keywords, mistakes
from rulelang.syntax import tree as t
from rulelang.syntax.abandoning import check_wanted
from rulelang.syntax.builder import TreeBuilder
from rulelang.syntax.grammar import END, RESERVED, grammar
from rulelang.syntax.lark_internals import StateStack
from rulelang.syntax.scanner import Lexeme, scan
from rulelang.text import offer, quote, suggest, suggestions

# A line that starts with one of these goes on with the line before.
CONTINUATIONS = frozenset({
    "|", ",", ";", ")", "{", "}", "->", "+", "-", "=", "!=", "<", "<=", ">", ">=", "then", "else", "by", "where", "or",
    "and", "can", "from", "via", "in", "not", "except", "when", "for", "of", "on", "to", "along", "like", "extends",
    "*", "/",
})  # fmt: skip
_LOOK_BACK = 4  # how many lexemes before an error a misspelt keyword may stand
_LOOK_AHEAD = 6  # how many must fit after it for the guess to be believed


def parse_together(sources: Sequence[Source]) -> tuple[t.File, ...]:
    """The files of one game. A name that one of them declares is no keyword in the others."""
    files = tuple(map(parse, sources))
    rivals = reduce(keywords.Rivals.join, (file.rivals for file in files))
    return tuple(file if file.rivals == rivals else parse(file.source, rivals) for file in files)


@lru_cache(maxsize=2 * limits.EXTENDS_DEPTH)
def parse(source: Source, rivals: keywords.Rivals = keywords.NO_RIVALS) -> t.File:
    """The file's tree, with its syntax errors in it: this never raises."""
    lexemes = scan(source.text)
    if fault := _check_version(source, lexemes) or _check_length(source, lexemes):
        return t.File(source, None, (), (fault,), whole=False)
    rivals = rivals.join(keywords.find_rivals(lexemes))
    recogniser = Recogniser(source, lexemes, rivals)
    errors = recogniser.errors
    builder = TreeBuilder(source)
    if not recogniser.read():
        readable = build_tree(recogniser, builder) if recogniser.cut_short() else ()
        return t.File(source, None, readable, tuple(errors), whole=False)

    declarations = build_tree(recogniser, builder)
    errors += builder.errors[: limits.DIAGNOSTICS]
    whole = not any(lexeme.sort == "BROKEN" for lexeme in lexemes)
    if builder.lost_structure:
        return t.File(source, None, declarations, tuple(errors), whole)
    match declarations:
        case [t.Version(), t.Game() as game, *rest]:
            errors += [_report_repeated(extra) for extra in rest if isinstance(extra, t.Version | t.Game)]
            return t.File(source, game, tuple(rest), tuple(errors), whole, rivals)
        case [version, *_]:
            advice = 'write `game "Title"` straight after this line'
            errors.append(_error("missing-declaration", version.span, "the game has no title", advice))
    return t.File(source, None, declarations, tuple(errors), whole)


def build_tree(recogniser: Recogniser, builder: TreeBuilder) -> tuple[t.Declaration, ...]:
    parser = grammar().lark.parse_interactive("")
    for step, lexeme in zip(recogniser.steps, recogniser.lexemes, strict=True):
        check_wanted()
        for terminal in step.terminals:
            tree = parser.feed_token(Token(terminal, lexeme.text, lexeme.start, end_pos=lexeme.end))
    return builder.transform(tree)


def _error(code: Code, span: Span, message: str, advice: str) -> Diagnostic:
    return Diagnostic("error", message, span, advice, code=code)


def _report_repeated(heading: t.Version | t.Game) -> Diagnostic:
    message = f"{quote(heading.span.text.split()[0])} is written once, at the top of the file"
    return _error("duplicate-declaration", heading.span, message, "a file holds one game: delete this line")


def _check_version(source: Source, lexemes: list[Lexeme]) -> Diagnostic | None:
    """A file in another language gets this one error, since any more would be noise."""
    first = lexemes[0]
    second = lexemes[min(1, len(lexemes) - 1)]
    if first.text != "rulelang" and not (second.sort == "INT" and suggest(first.text, ["rulelang"])):
        return _error(
            "not-a-rule-file",
            first.span_in(source),
            "the file is empty" if first.sort == "END" else "this does not start as a rule file does",
            'a rule file starts with the lines `rulelang 1` and `game "Title"`',
        )
    if second.sort not in ("INT", "DECIMAL"):
        return _error(
            "unknown-version",
            first.span_in(source),
            "the version of the language is missing",
            "write `rulelang 1`",
        )
    if second.text != "1":
        return _error(
            "unknown-version",
            second.span_in(source),
            f"this file is in version {quote(second.text)} of the language, and only version 1 is known",
            "write `rulelang 1`, or use a newer release",
        )
    return None


def _check_length(source: Source, lexemes: list[Lexeme]) -> Diagnostic | None:
    """Parsing time grows with the lexemes, and a file of signs has five times the usual number."""
    if len(lexemes) - 1 <= limits.RULE_FILE_WORDS:
        return None
    return _error(
        "limit-exceeded",
        lexemes[limits.RULE_FILE_WORDS].span_in(source),
        f"a rule file has at most {limits.RULE_FILE_WORDS:,} words and signs, and here it goes past that",
        "name what is repeated with `let`",
    )


class ParserStep(NamedTuple):
    """How a lexeme was read."""

    terminals: tuple[str, ...]  # its own, after a _SEP if the line break before it ends a declaration
    stack: StateStack


class Recogniser:
    """Finds each lexeme's terminal. After an error it edits the lexemes to fit the grammar."""

    def __init__(self, source: Source, lexemes: list[Lexeme], rivals: keywords.Rivals) -> None:
        self.source = source
        self.rivals = rivals
        self.lexemes = lexemes
        self.grammar = grammar()
        self.steps: list[ParserStep] = []
        self.errors: list[Diagnostic] = []

    def read(self, spare: int = 0) -> bool:
        """Give a step to every lexeme but the last `spare`, or return False if the errors are past repair."""
        while (at := len(self.steps)) < len(self.lexemes) - spare:
            check_wanted()
            if step := self._step(self.stack_at(at), self.lexemes[at], at):
                self.steps.append(step)
            elif len(self.errors) >= limits.DIAGNOSTICS or not (self._respell(at) or self._close(at) or self._skip(at)):
                return False
        return True

    def cut_short(self) -> bool:
        """End the file after the last declaration read, or return False if there is none."""
        while self.steps and not self.grammar.advance(self.steps[-1].stack, END):
            self.steps.pop()
        del self.lexemes[len(self.steps) : -1]
        return bool(self.steps) and self.read()

    def stack_at(self, at: int) -> StateStack:
        return self.steps[at - 1].stack if at else self.grammar.start

    def _span(self, at: int) -> Span:
        return self.lexemes[at].span_in(self.source)

    def _line_break(self, stack: StateStack, lexeme: Lexeme) -> StateStack | None:
        """The stack after the line break before a lexeme, if that ends a declaration."""
        ends = lexeme.starts_line and lexeme.text not in CONTINUATIONS
        if ends and lexeme.text == "weights":  # in `words` it may start an entry
            ends = not self.grammar.advance(stack, self.grammar.terminals["weights"])
        return self.grammar.advance(stack, "_SEP") if ends else None

    def _step(self, stack: StateStack, lexeme: Lexeme, at: int) -> ParserStep | None:
        ended = self._line_break(stack, lexeme)
        for terminal in self._readings(lexeme, at):
            if terminal in ("NAME", "WORD") and mistakes.starts_declaration(self.lexemes, at):
                continue  # an unfinished line must not swallow the next declaration
            if after := self.grammar.advance(ended or stack, terminal):
                return ParserStep(("_SEP", terminal) if ended else (terminal,), after)
        return None

    def _readings(self, lexeme: Lexeme, at: int) -> list[str]:
        """The terminals that a lexeme may be, the preferred first."""
        literal = [self.grammar.terminals[lexeme.text]] if lexeme.text in self.grammar.terminals else []
        match lexeme.sort:
            case "WORD" if lexeme.text in keywords.SOFT and not self._is_keyword(lexeme, at):
                return ["NAME", "WORD", *literal] if lexeme.text == "onto" else ["NAME", "WORD"]
            case "WORD":
                return [*literal, "WORD"] if lexeme.text in RESERVED else [*literal, "NAME", "WORD"]
            case "SITE":
                return ["SITE", "WORD"]
            case "SIGN" if lexeme.text == "..":
                return [*literal, "THROUGH"]
            case "SIGN":
                return ["_SEP"] if lexeme.text == ";" else literal
            case "END":
                return [END]
        return [lexeme.sort]

    def _is_keyword(self, lexeme: Lexeme, at: int) -> bool:
        return keywords.is_keyword(lexeme.text, self.lexemes, at, self.rivals)

    # ---- Recovery

    def _respell(self, at: int) -> bool:
        """Mend a misspelt keyword at the error or just before it, if that lets the parser go on."""
        if mistakes.starts_declaration(self.lexemes, at):
            return False
        mistake = mistakes.recognise(self.lexemes, self._start_of_declaration(at), at)
        if mistake and mistake.rules_out_misspelling:
            return False
        known = self.grammar.keywords
        uses = Counter(lexeme.text for lexeme in self.lexemes)
        # The rarest word is the likeliest slip, and a keyword is suspected last.
        suspects = [index for index in range(at, max(at - _LOOK_BACK, 0) - 1, -1) if self._may_be_misspelt(index, at)]
        suspects.sort(key=lambda index: (self.lexemes[index].text in known, uses[self.lexemes[index].text]))
        for suspect in suspects:
            lexeme = self.lexemes[suspect]
            near = [word for keyword in known for word in suggestions(lexeme.text, [keyword])]
            if fitting := suggestions(lexeme.text, [word for word in near if self._fits(suspect, word, at)]):
                message = f"{quote(lexeme.text)} is not a word that can stand here"
                advice = offer(*fitting[:4])
                self.errors.append(_error("misspelt-keyword", self._span(suspect), message, advice))
                self.lexemes[suspect] = lexeme._replace(text=fitting[0])
                del self.steps[suspect:]
                return True
        return False

    def _may_be_misspelt(self, suspect: int, error: int) -> bool:
        lexeme = self.lexemes[suspect]
        if lexeme.sort != "WORD" or lexeme.text not in self.grammar.keywords or lexeme.text in keywords.SOFT:
            return lexeme.sort == "WORD"
        return mistakes.recognise(self.lexemes, self._start_of_declaration(error), error) is None

    def _fits(self, suspect: int, keyword: str, error: int) -> bool:
        lexeme = self.lexemes[suspect]._replace(sort="WORD", text=keyword)
        step = self._step(self.stack_at(suspect), lexeme, suspect)
        if step is None or step.terminals[-1] in ("NAME", "WORD"):
            return False
        for at in range(suspect + 1, min(error + _LOOK_AHEAD, len(self.lexemes))):
            if at > error and self._line_break(step.stack, self.lexemes[at]):
                break
            if (step := self._step(step.stack, self.lexemes[at], at)) is None:
                return False
        return True

    def _close(self, at: int) -> bool:
        """Supply a missing `}`, if the file lacks one and this is a place for it."""
        lexeme = self.lexemes[at]
        texts = [each.text for each in self.lexemes]
        if texts.count("{") <= texts.count("}") or not (lexeme.starts_line or lexeme.sort == "END"):
            return False
        brace = Lexeme("SIGN", "}", self.lexemes[at - 1].end, self.lexemes[at - 1].end, False)
        closed = self._step(self.stack_at(at), brace, at)
        if closed is None or not self._step(closed.stack, lexeme, at):
            return False
        opening = self._span(mistakes.innermost_open(self.lexemes[:at], "{", "}") or 0)
        where = "at the end of the file" if lexeme.sort == "END" else f"before line {self._span(at).line}"
        advice = mistakes.advise_closing(f"add a `}}` {where}", "}", opening, self._span(at - 1))
        self.errors.append(_error("unbalanced-bracket", opening, "this `{` is never closed", advice))
        self.lexemes.insert(at, brace)
        return True

    def _skip(self, at: int) -> bool:
        """Report the error, and put a BROKEN lexeme in place of the declaration that holds it."""
        start = self._start_of_declaration(at)
        expected = self.grammar.expected(self.stack_met(at))
        self.errors.append(mistakes.explain(self.source, self.lexemes, start, at, expected))
        end = self._end_of_declaration(start, at)
        first = self.lexemes[start]
        if start == 0 or end == start or first.sort == "BROKEN":
            return False
        self.lexemes[start:end] = [first._replace(sort="BROKEN", text="", end=self.lexemes[end - 1].end)]
        del self.steps[start:]
        return True

    def _start_of_declaration(self, within: int) -> int:
        starts = (at for at in range(within, 0, -1) if self.grammar.advance(self.stack_met(at), "BROKEN"))
        return next(starts, 0)

    def stack_met(self, at: int) -> StateStack:
        """The stack that a lexeme meets."""
        return self._line_break(self.stack_at(at), self.lexemes[at]) or self.stack_at(at)

    def _end_of_declaration(self, start: int, error: int) -> int:
        in_block = mistakes.innermost_open(self.lexemes[:start], "{", "}") is not None
        closers = (";", "}") if in_block else (";",)
        openers = set(self.grammar.keywords) - RESERVED - CONTINUATIONS - keywords.SOFT
        depth = 0
        for at in range(start, len(self.lexemes) - 1):
            lexeme = self.lexemes[at]
            is_next = mistakes.starts_declaration(self.lexemes, at) or (
                at > error and lexeme.starts_line and lexeme.text in openers
            )
            if at >= max(error, start + 1) and depth <= 0 and (is_next or lexeme.text in closers):
                return at
            depth += (lexeme.text == "{") - (lexeme.text == "}")
        return len(self.lexemes) - 1
