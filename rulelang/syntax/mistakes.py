"""Tells syntax errors apart by examples of common mistakes, and words them for a designer."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rulelang.errors import Advice, Code, Diagnostic, Remedy, Source, Span
from rulelang.syntax.grammar import END, RESERVED
from rulelang.syntax.scanner import Lexeme
from rulelang.text import did_you_mean, listed, quote


class Mistake(NamedTuple):
    examples: list[str]
    message: str
    help: str
    code: Code = "syntax-error"
    is_sure: bool = False

    @property
    def rules_out_misspelling(self) -> bool:
        return self.is_sure or self.code != "syntax-error"


@cache
def known() -> list[Mistake]:
    """The mistakes of `mistakes.toml`, which explains their notation."""
    import tomllib  # only a faulty file pays for this

    text = Path(__file__).with_name("mistakes.toml").read_text(encoding="utf-8")
    return [Mistake(**mistake) for mistake in tomllib.loads(text)["mistake"]]


_FORMS = {
    "game": 'game "Title"` or `game "Title" extends "base"',
    "players": "players White, Black` or `players Red facing north, Green facing southeast, Blue facing west",
    "board": "board { grid 8 x 8 }",
    "grid": "grid 8 x 8 along diagonal on dark",
    "hexagon": "hexagon 5",
    "triangle": "triangle 9",
    "star": "star 4",
    "line": "line a1 b2 c3",
    "track": "track a1 b3 c2",
    "ring": "ring a1 b3 c1",
    "arc": "arc NAME mirrored: b1 south to a2 east",
    "site": "site a1 at 0, 1.5` in a board, or `site mark NAME",
    "look": 'look { cells; colour NAME "skyblue"; symbol NAME "~" }',
    "words": 'words pt { game "Title"; NAME "word"; about NAME "A sentence." }',
    "notation": 'notation { style: san; letters: KIND "K", KIND "Q"; plain: KIND }',
    "kept": "kept as KIND",
    "piece": "piece NAME like OTHER { ... }",
    "neutral": "neutral piece NAME",
    "let": "let NAME: VALUE` or `let NAME(PARAMETER, PARAMETER): VALUE",
    "move": "move NAME: ACTION` or `move NAME when CONDITION: ACTION",
    "rule": "rule NAME: ACTION` or `rule NAME when CONDITION: ACTION",
    "mark": "mark NAME` or `mark NAME: SITES",
    "counter": "counter NAME: NUMBER",
    "shared": "shared counter NAME: NUMBER",
    "dice": "dice NAME: 1..6` or `dice NAME, NAME when CONDITION: 0 1 2 weights 1 2 1",
    "setup": "setup PLAYER: KIND SITES, 4 KIND SITES, 9 KIND in reserve` or `setup PLAYER to move",
    "turn": "turn: ACTION",
    "forbid": 'forbid "reason" when CONDITION',
    "win": 'win "reason" when CONDITION',
    "lose": 'lose "reason" when CONDITION',
    "draw": 'draw "reason" when CONDITION',
    "always": 'always "text": CONDITION',
    "never": 'never "text": CONDITION',
    "sometimes": 'sometimes "text": CONDITION',
    "option": "option NAME: first, second` or `option NAME: 8 in 2..19",
    "random": "random option NAME: first, second",
    "if": "if OPTION = VALUE { ... }",
    "drop": 'drop NAME, KIND.NAME, "reason"` or `drop option NAME',
}
# The actions that have a colon.
OPENERS = {
    "choose": "choose NAME in CHOICES: ACTION",
    "each": "each NAME in SITES: ACTION",
    "with": "with NAME = VALUE: ACTION",
    "while": "while CONDITION: ACTION",
}
_STRETCH = 200  # how many lexemes an example may look back
_BOARD_PARTS = ("grid", "hexagon", "triangle", "star", "line", "arc", "track", "ring")
_HEADS = (
    "^let/counter/option/setup WORD :",
    "^move/rule WORD :/when",
    "^let/move/rule WORD (",
    "^piece/mark/players/replace WORD",
    "^win/lose/draw/forbid/always/never/sometimes STRING",
    "^board/look {",
    "^turn :",
    "^dice WORD : INT",
    "^setup WORD to move",
)
_DESCRIPTIONS = {
    "NAME": "a name",
    "WORD": "a word",
    "SITE": "a site",
    "INT": "a number",
    "STRING": "a text in double quotes",
    "COMPARE": "a comparison such as `=`",
}


def starts_declaration(lexemes: Sequence[Lexeme], at: int) -> bool:
    """Whether a line starts here that can only be a new declaration, whatever stands before it."""
    if (
        not lexemes[at].starts_line
        or lexemes[at].text not in (*_FORMS, "replace")
        or (at and lexemes[at - 1].text == "replace")
    ):
        return False
    if at + 1 < len(lexemes) and (lexemes[at + 1].text in RESERVED or lexemes[at + 1].starts_line):
        return False
    return any(_matches(head, lexemes, at, at) for head in _HEADS)


def innermost_open(lexemes: Sequence[Lexeme], opening: str, closing: str) -> int | None:
    """The place of the last bracket that these lexemes leave open."""
    depth = 0
    for at in reversed(range(len(lexemes))):
        depth += (lexemes[at].text == closing) - (lexemes[at].text == opening)
        if depth < 0:
            return at
    return None


def recognise(lexemes: Sequence[Lexeme], start: int, at: int) -> Mistake | None:
    """The first known mistake with an example that fits."""
    if start == at and (block := innermost_open(lexemes[:at], "{", "}")):  # then the block that holds it tells
        start = next((index for index in range(block, 0, -1) if lexemes[index].text in ("if", "piece", "board")), 0)
    elif starts_declaration(lexemes, at):
        return None
    for mistake in known():
        if any(_matches(example, lexemes, start, at) for example in mistake.examples):
            return mistake
    return None


def explain(source: Source, lexemes: Sequence[Lexeme], start: int, at: int, expected: set[str]) -> Diagnostic:
    """The error at `lexemes[at]`, in a declaration that begins at `start`."""

    def error(message: str, advice: str, place: int = at, code: Code = "syntax-error") -> Diagnostic:
        return Diagnostic("error", message, lexemes[place].span_in(source), advice, code=code)

    found = lexemes[at]
    before = lexemes[at - 1]
    head = lexemes[start + (lexemes[start].text == "replace" and start < at)].text
    form = f"the form is `{_FORMS[head]}`" if head in _FORMS else "see the declarations in the language reference"
    if (block := innermost_open(lexemes[:start], "{", "}")) and lexemes[block - 1].text == "notation":
        form = 'an entry has a word, a colon and its values, as in `style: pdn`, `plain: Man` or `tag: "20"`'
    opener = _find_opener(lexemes[start:at])
    if opener:
        form = f"the form is `{OPENERS[opener]}`"
    ended = found.sort == "END" or found.text in (";", "}") or starts_declaration(lexemes, at)
    parenthesis = innermost_open(lexemes[start:at], "(", ")")
    if ended and ")" in expected and parenthesis is not None:
        return error(
            "this `(` is never closed",
            advise_closing(f"add a `)` after {quote(before.text)}", ")", None, before.span_in(source)),
            start + parenthesis,
            "unbalanced-bracket",
        )

    if mistake := recognise(lexemes, start, at):
        around = {"%": before, "$": found, "@": lexemes[min(at + 1, len(lexemes) - 1)]}
        fill = {ord(sign): quote(lexeme.text)[1:-1] for sign, lexeme in around.items()}
        return error(mistake.message.translate(fill), mistake.help.translate(fill), code=mistake.code)
    if found.text in (")", "}") and ("_SEP" in expected or END in expected):
        return error(
            f"this {quote(found.text)} closes nothing",
            "delete it, or add the bracket that it should close",
            code="unbalanced-bracket",
        )
    if found.sort == "SIGN" and not (found.text.isascii() and found.text.isprintable()):
        name = unicodedata.name(found.text[0], "a control character").lower()
        return error(f"U+{ord(found.text[0]):04X} ({name}) has no meaning here", "delete it, or type it again")
    if "BROKEN" in expected:
        return error(*_explain_bad_start(found, expected))
    if opener == "with" and expected == {"COMPARE"}:
        return error(f"`=` should stand here, not {quote(found.text)}", form)
    if ended:
        return error(f"{_describe_expected(expected)} is missing after {quote(before.text)}", form, at - 1)
    if "_SEP" in expected:
        if found.text in _FORMS:
            return error(f"{quote(found.text)} starts a new declaration", "put it on a new line, or after a `;`")
        if opener:
            return error(f"this `{opener}` has no colon before its action", form)
        if "->" in expected:
            form = "join the steps of a path with `->`, actions with `then`, choices with `|` and conditions with `and`"
        return error(f"{quote(found.text)} cannot follow {quote(before.text)}", form)
    if found.text in RESERVED and "NAME" in expected:
        form = did_you_mean(found.text, ["any", "own", "it"]) or form
    return error(f"{_describe_expected(expected)} should stand here, not {quote(found.text)}", form)


def advise_closing(advice: str, bracket: str, block: Span | None, last: Span) -> Advice:
    """The bracket goes after the last word. A block that starts on an earlier line is closed on a line of its own."""
    at = last.end
    written = bracket if block is None else f" {bracket}"
    if block and block.line < last.line:
        at += len(last.source.text[at:].partition("\n")[0])
        written = f"\n{bracket}"
    return Advice(advice, remedies=[Remedy(f"Add the `{bracket}`", ((Span(last.source, at, at), written),))])


def _find_opener(lexemes: Sequence[Lexeme]) -> str | None:
    """The last `choose`, `each`, `with` or `while` that stands where an action may start, if no colon follows it."""
    for earlier, lexeme in reversed(list(pairwise(lexemes[-_STRETCH:]))):
        if lexeme.text == ":":
            break
        if lexeme.text in OPENERS and earlier.text in (":", "(", "|", "then", "else", "try", "chain", "of"):
            return lexeme.text
    return None


def _explain_bad_start(found: Lexeme, expected: set[str]) -> tuple[str, str]:
    starts = [word for word in _FORMS if word in expected and word != "game"]
    if found.text in _BOARD_PARTS:
        return f"{quote(found.text)} belongs inside a board", f"write `board {{ {found.text} ... }}`"
    if found.text in _FORMS:
        return f"{quote(found.text)} cannot stand inside this block", "move it after the block's `}`"
    if found.sort == "SITE":
        return "a line cannot start with a site", "to go on with a list of sites, start the line with `|`"
    advice = f"one starts with {listed(starts, most=len(_FORMS))}" if starts else f"the form is `{_FORMS['look']}`"
    return f"{quote(found.text)} does not start a declaration", did_you_mean(found.text, starts) or advice


def _describe_expected(expected: set[str]) -> str:
    if {"NAME", "INT", "("} <= expected:
        return "an expression" if "SITE" in expected else "a number"
    if "->" in expected:  # any operator would do, so what matters is the word that ends the expression
        expected &= {":", ")", ",", "of", "for", "}"}
    if ":" in expected:  # rather than the parameters, which few definitions have
        expected -= {"("}
    wanted = [
        _DESCRIPTIONS.get(each) or quote(each)
        for each in sorted(expected)
        if each in _DESCRIPTIONS or each == each.lower()
    ]
    return " or ".join(wanted) or "something else"


def _matches(example: str, lexemes: Sequence[Lexeme], start: int, at: int) -> bool:
    before, _, after = example.partition("^")
    wanted = after.split()
    if not _row_fits(wanted, lexemes[at : at + len(wanted)]):
        return False
    start = max(start, at - _STRETCH)
    *earlier, last = (stretch.split() for stretch in before.split("…"))
    end = at - len(last)
    if end < start or not _row_fits(last, lexemes[end:at]):
        return False
    for row in reversed(earlier):
        places = range(end - len(row), start - 1, -1)
        end = next((place for place in places if _row_fits(row, lexemes[place : place + len(row)])), -1)
        if end < 0:
            return False
    return True


def _row_fits(row: list[str], lexemes: Sequence[Lexeme]) -> bool:
    return len(row) == len(lexemes) and all(map(_fits, row, lexemes))


def _fits(pattern: str, lexeme: Lexeme) -> bool:
    text = {"/": "SLASH", "//": "SLASHES"}.get(lexeme.text, lexeme.text if not lexeme.text.isupper() else "")
    choices = pattern.split("/")
    return text in choices or lexeme.sort in choices or ("RESERVED" in choices and text in RESERVED)
