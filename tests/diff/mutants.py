"""Edited copies of a rule file, each with one or two changes that may alter play and several that cannot.

The edits are made in the text, with no help from `diff`, so they can judge what it says.
"""

import re
import warnings
from typing import NamedTuple

import rulelang
from benchmarks.mutation import list_variables, reshaped
from rulelang.errors import Source
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.syntax.scanner import scan

FAMILIES = (
    ("any", "orthogonal", "diagonal", "forward", "backward", "sideways"),
    ("north", "east", "south", "west"),
    ("own", "enemy", "empty", "anywhere"),
    ("take", "remove", "flip"),
    ("win", "lose", "draw"),
    ("and", "or"),
    ("in", "except"),
    ("|", "else"),
    ("*", "+", "?"),
    ("=", "!=", "<", "<=", ">", ">="),
)
OPTIONAL_WORDS = ("*", "+", "not", "no", "their", "chain", "mirrored")
SHOWN = t.Look | t.Words | t.Notation


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def load(text):
    try:
        with warnings.catch_warnings(action="ignore"):
            return rulelang.loads(text, engine="interpreter")
    except rulelang.RulelangError:
        return None


def risky_edits(declarations):
    """Edits that may alter play, by sort."""
    edits = {"number": [], "site": [], "word": [], "omission": [], "default": []}
    for declaration in declarations:
        for sort, word, start, end, _ in scan(declaration.span.text)[:-1]:
            place = start + declaration.span.start, end + declaration.span.start
            if sort == "INT":
                edits["number"] += [Edit(*place, str(int(word) + step)) for step in (-1, 1)]
            elif sort == "SITE":
                sites = f"{chr(ord(word[0]) + 1)}{word[1:]}", f"{word[0]}{int(word[1:]) - 1}"
                edits["site"] += [Edit(*place, site) for site in sites]
            elif word == "occurrences":
                edits["word"].append(Edit(*place, "occurrences(pieces)"))
            others = [other for family in FAMILIES if word in family for other in family if other != word]
            edits["word"] += [Edit(*place, other) for other in others + [""] * (word in OPTIONAL_WORDS)]
    for part in t.walk(*declarations):
        if isinstance(part, t.Definition | t.Judgement | t.First | t.Line | t.Arc) and "\n" not in part.span.text:
            edits["omission"].append(Edit(part.span.start, part.span.end, ""))
        if isinstance(part, t.Option) and len(part.words) > 1:
            words = ", ".join(word.text for word in part.words[::-1])
            edits["default"].append(Edit(part.words[0].span.start, part.words[-1].span.end, words))
    edits["construct"] = [Edit(*mutant) for mutant in reshaped(declarations)]
    return [found for found in edits.values() if found]


def harmless_edits(declarations):
    """Reorderings, brackets and other ways to say the same."""
    for part in t.walk(*declarations):
        match part:
            case t.Operation(operator="|" | "and" | "or", operands=(first, second, *_)):
                word = part.span.source.text[first.span.end : second.span.start]
                moved = f"({second.span.text})" if ":" in second.span.text else second.span.text
                yield Edit(first.span.start, second.span.end, f"{moved}{word}{first.span.text}")
            case t.Operation(operator="*", operands=(first, second)):
                yield rewrite(part, f"({second.span.text}) * ({first.span.text})")
            case t.Call(function=t.Name(text="if"), arguments=(test, then, otherwise)):
                yield rewrite(part, f"if(not ({test.span.text}), {otherwise.span.text}, {then.span.text})")
            case t.Naming(body=body):
                yield rewrite(body, f"with unused = 0: {body.span.text}")
            case t.Claim(condition=condition):
                yield rewrite(
                    condition, f"({condition.span.text}) and (anywhere can leap(3, 1) -> anywhere or anywhere)"
                )
            case t.Operation(operator=">=", operands=(first, second)):
                yield rewrite(part, f"{first.span.text} + 1 > {second.span.text}")
            case t.Definition(keyword="let" | "move" | "turn", body=body) if not isinstance(body, t.PerPlayer):
                yield rewrite(body, f"({body.span.text})")
            case t.Judgement(when=when):
                yield rewrite(when, f"not not ({when.span.text})")
            case t.Line(shape="line", stretches=stretches):
                backwards = ["..".join(stretch.span.text.split("..")[::-1]) for stretch in stretches[::-1]]
                yield Edit(stretches[0].span.start, stretches[-1].span.end, " ".join(backwards))
            case t.Sites(areas=areas) if len(areas) > 1:
                yield rewrite(part, " ".join(area.span.text for area in areas[::-1]))


def rewrite(part, text):
    return Edit(part.span.start, part.span.end, text)


class Mutant:
    """`risky` are the edits that may alter play. Every edit is within one line of the original."""

    def __init__(self, original, chance):
        self.original = original
        declarations = [part for part in parse(Source("", original)).declarations if not isinstance(part, SHOWN)]
        self.risky = []
        self.harmless = []
        self.renames = {}
        self.moved = None
        sorts = risky_edits([part for part in declarations if not isinstance(part, t.Claim)])
        for _ in range(chance.choice((1, 1, 2))):
            candidates = (chance.choice(chance.choice(sorts)) for _ in range(20))
            any(self.add(self.risky, edit) for edit in candidates)
        harmless = list(harmless_edits(declarations))
        for edit in chance.sample(harmless, min(4, len(harmless))):
            self.add(self.harmless, edit)
        self.rename(declarations, chance)
        lines = original.split("\n")
        self.moved = chance.choice([None, *(at for at, line in enumerate(lines, 1) if line.startswith("let "))])
        if not load(self.text()):
            self.renames = {}
            self.moved = None

    def add(self, edits, edit):
        """Make an edit, if it keeps clear of the others and the file loads."""
        others = self.risky + self.harmless
        if "\n" in self.original[edit.start : edit.end] or any(
            it.start <= edit.end >= edit.start <= it.end for it in others
        ):
            return False
        edits.append(edit)
        if not load(self.text()):
            edits.pop()
        return edit in edits

    def rename(self, declarations, chance):
        parts = list(t.walk(*declarations))
        names = [it.name.text for it in parts if isinstance(it, t.Definition) and it.keyword in ("let", "move", "rule")]
        names += [it.reason.span.text for it in parts if isinstance(it, t.Judgement)]
        chosen = chance.sample(names, min(chance.choice((0, 1, 2)), len(names)))
        variables = [word.text for it in parts if isinstance(it, t.Definition) for word in list_variables(it)]
        tracks = [it.name.text for it in parts if isinstance(it, t.Line) and it.name]
        for name in chosen + [name for name in variables + tracks if chance.random() < 0.5]:
            self.renames[name] = f'"new {name[1:]}' if name.startswith('"') else f"new_{name}"

    def line_of(self, edit):
        return self.original.count("\n", 0, edit.start) + 1

    def numbered_lines(self, undone=()):
        """Each line with its number in the original. The risky edits of the `undone` lines are left out."""
        text = self.original
        for edit in sorted([it for it in self.risky if self.line_of(it) not in undone] + self.harmless, reverse=True):
            text = text[: edit.start] + edit.text + text[edit.end :]
        text = re.sub(r'"[^"\n]*"|\w+', lambda word: self.renames.get(word[0], word[0]), text)
        lines = sorted(enumerate(text.split("\n"), 1), key=lambda line: line[0] == self.moved)
        return [(0, "# A comment."), *((number, f"{line}  # more" if number % 3 else line) for number, line in lines)]

    def text(self, undone=()):
        return "\n".join(line for _, line in self.numbered_lines(undone))
