"""Keeps old variants and records working when a bundled game is corrected or gains an option.

An *amendment* is a group of declarations that were added to a bundled game, or changed, after its
first release. `amendments.toml`, beside the games, lists each with the text that it had then. To
*revert* an amendment is to put that text back, on the same lines. A variant *clashes* with an
amendment if it might fail to load, or play otherwise, because of it. It then builds on a base in
which that amendment is reverted, unless it uses a name that only the amendment declares: such a
variant was written with the amendment in view.

Declarations are known by *labels*: a name as it is written, a reason in its quotes, `option NAME`
or `like PIECE`.

A bundled game's claims are not listed, since they never change the play. Each is left out for a
variant that it would clash with.
"""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rulelang.check.resolve.claims import has_claims, strip_claims
from rulelang.check.resolve.merging import dropped_key
from rulelang.errors import Source
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.syntax.scanner import scan


@dataclass(frozen=True)
class _Amendment:
    was: Mapping[str, str]  # the first words of each declaration, and its earlier text
    unless_changed: Sequence[str] = ()
    unless_used: Sequence[str] = ()
    unless_moves_go_on: bool = False


@dataclass
class _Labels:
    """What some declarations do with labels."""

    declared: set[str] = field(default_factory=set)  # without `replace`
    changed: set[str] = field(default_factory=set)
    dropped: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)


def games_folder() -> Path:
    """The bundled games are beside the package in a checkout, and within it once installed."""
    package = Path(__file__).resolve().parents[2]
    in_checkout = (package.parent / "pyproject.toml").is_file() and (package.parent / "games").is_dir()
    return (package.parent if in_checkout else package) / "games"


def fit_amendments(sources: tuple[Source, ...]) -> tuple[Source, ...]:
    """A game and its bases, without the amendments that a variant among them clashes with."""
    fitted = list(sources)
    for level, base in enumerate(sources[1:], 1):
        variant = [declaration for source in sources[:level] for declaration in parse(source).declarations]
        if amendments := _amendments_of(base):
            older = _collect_labels(parse(_revert(base, amendments)).declarations).declared
            fitted[level] = _revert(base, [each for each in amendments if _clashes(variant, each, base, older)])
        if is_bundled(base) and has_claims(base):
            fitted[level] = strip_claims(fitted[level], set().union(*map(_find_clashes_with_claims, sources[:level])))
    return tuple(fitted)


def revert_amendments(sources: tuple[Source, ...]) -> tuple[Source, ...]:
    """A game and its bases, with each bundled file in the words of its first release."""
    return tuple(
        _revert(strip_claims(source), _amendments_of(source)) if is_bundled(source) else source for source in sources
    )


def is_bundled(source: Source) -> bool:
    file = Path(source.name)
    return os.path.realpath(file) == os.path.realpath(games_folder() / f"{file.stem}.rules")


def _amendments_of(source: Source) -> list[_Amendment]:
    amendments = _read_amendments().get(Path(source.name).stem, [])
    return amendments if amendments and is_bundled(source) else []


@cache
def _read_amendments() -> dict[str, list[_Amendment]]:
    games = tomllib.loads((games_folder() / "amendments.toml").read_text(encoding="utf-8"))
    return {game: [_Amendment(**table) for table in tables] for game, tables in games.items()}


def _find_declarations(amendment: _Amendment, base: Source) -> Iterator[tuple[t.Declaration, str]]:
    """The amendment's declarations in the base, each with its earlier text."""
    for outer in parse(base).declarations:
        for declaration in outer.members if isinstance(outer, t.Piece) else (outer,):
            for first_words, earlier in amendment.was.items():
                if re.match(rf"{re.escape(first_words)}\b", declaration.span.text):
                    yield declaration, earlier


def _revert(source: Source, amendments: Sequence[_Amendment]) -> Source:
    found = [pair for amendment in amendments for pair in _find_declarations(amendment, source)]
    text = source.text
    for declaration, earlier in sorted(found, key=lambda pair: pair[0].span.start, reverse=True):
        span = declaration.span
        line_breaks = "\n" * span.text.count("\n")  # so that messages give the lines of the file
        text = text[: span.start] + earlier + line_breaks + text[span.end :]
    return Source(source.name, text)


def _clashes(variant: Sequence[t.Declaration], amendment: _Amendment, base: Source, older: set[str]) -> bool:
    """`older` has the labels that the base declared in its first release."""
    theirs = _collect_labels(variant)
    amended = _collect_labels(declaration for declaration, _ in _find_declarations(amendment, base))
    added = amended.declared - older
    if added & (theirs.used | theirs.changed) - theirs.declared:
        return False
    # A variant's own name may also hide a predefined one that either text uses, or differ from a mark in case alone.
    earlier_words = {lexeme.text for text in amendment.was.values() for lexeme in scan(text) if lexeme.sort == "WORD"}
    own_names = {label.casefold() for label in theirs.declared - older}
    return bool(
        own_names & {label.casefold() for label in added | ((amended.used | earlier_words) - older)}
        or theirs.dropped & amended.used
        or theirs.changed.intersection(amendment.unless_changed)
        or theirs.used.intersection(amendment.unless_used)
        or (amendment.unless_moves_go_on and ("again" in theirs.used or any(map(_lengthens_move, t.walk(*variant)))))
    )


def _find_clashes_with_claims(variant: Source) -> set[str]:
    """What a variant declares as if it were new, and the options whose values it may have changed."""
    theirs = _collect_labels(parse(variant).declarations)
    return (theirs.declared - theirs.changed) | {label for label in theirs.changed if label.startswith("option ")}


def _collect_labels(declarations: Iterable[t.Declaration]) -> _Labels:
    labels = _Labels()
    parts = list(t.walk(*declarations))
    only_written = set(t.walk(*(part for part in parts if isinstance(part, t.Notation))))  # it bears on no play
    for part in parts:
        match part:
            case t.Definition(name=name) if part.keyword != "turn":
                (labels.changed if part.replaces else labels.declared).add(name.text)
            case t.Dice(names=names):
                (labels.changed if part.replaces else labels.declared).update(name.text for name in names)
            case t.Option(name=name):
                (labels.changed if part.replaces else labels.declared).add(f"option {name.text}")
                if part.default and not part.replaces:  # a number option is a name too
                    labels.declared.add(name.text)
            case t.Judgement(reason=reason) | t.Claim(reason=reason):
                (labels.changed if part.replaces else labels.declared).add(f'"{reason.text}"')
            case t.Piece(name=name, like=like):
                labels.declared.add(name.text)
                if like:
                    labels.changed.add(f"like {like.text}")
            case t.Arc(name=t.Word(text=text)):
                labels.declared.add(text)
            case t.Drop(targets=targets):
                labels.dropped.update(map(_label_target, targets))
            case t.DropOption(names=names):
                labels.changed.update(f"option {name.text}" for name in names)
            case t.Test(option=option):
                labels.used.add(f"option {option.text}")
            case t.Name(text=text) if part not in only_written:
                labels.used.add(text)
    labels.changed |= labels.dropped
    return labels


def _label_target(target: t.Name | t.Member | t.String) -> str:
    """A member's label leaves out its piece."""
    return str(dropped_key(target)._replace(piece=None))


def _lengthens_move(part: t.Syntax) -> bool:
    """Whether a declaration may move, place or capture a piece after an inherited move."""
    if not isinstance(part, t.Definition) or part.body is None:
        return False
    if part.keyword == "rule":
        return not _moves_nothing(part.body)
    if part.keyword == "turn" and any(isinstance(inner, t.Repetition) for inner in t.walk(part.body)):
        return True
    return any(map(_acts_again, t.walk(part.body)))


def _acts_again(part: t.Syntax) -> bool:
    match part:
        case t.Operation(operator="then", operands=(_, *later)):
            return not all(t.is_operation(action, "require") for action in later)
        case t.Operation(operator="chain" | "while :") | t.Naming(keyword="each"):
            return True
    return False


def _moves_nothing(action: t.Expr) -> bool:
    is_keep = isinstance(action, t.Pair) and (action.first.text, action.second.text) == ("keep", "captured")
    return is_keep or t.is_operation(action, "set to", "become")
