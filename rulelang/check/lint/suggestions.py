"""Turns changes of a game's text into lines for its own file, and suggests them only if the game then loads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import dropwhile

from rulelang import limits
from rulelang.check.checker import Checker
from rulelang.check.fixes import apply_edits, find_declaration, find_enclosing, one_line
from rulelang.check.lint.patterns import builds_on_usual
from rulelang.check.report import Reporter
from rulelang.check.resolve.merging import DeclarationKey, dropped_key, keyed_parts
from rulelang.errors import Advice, Remedy, RulesError, Source, Span
from rulelang.model.nodes import NEGATED
from rulelang.model.rules import Rules
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse


def suggest(
    checker: Checker,
    edits: Mapping[Span, str],
    additions: Sequence[str] = (),
    accept: Callable[[Rules, Checker], bool] | None = None,
) -> str:
    """A phrase that says which declarations to "write" anew and which lines to "add", or "" if they will not do.

    An edit of an inherited declaration becomes a line that replaces it. `accept` may judge the game
    that results.
    """
    if checker.report.effort > limits.CHECKING_EFFORT:
        return ""
    own = checker.files[0].source
    grouped: dict[t.Declaration, dict[Span, str]] = defaultdict(dict)
    for span, code in edits.items():
        grouped[find_declaration(span)][span] = code
    rewritten: dict[Span, str] = {}
    own_edits: dict[Span, str] = {}  # the same, with their comments and line breaks
    added = list(additions)
    for declaration, changes in grouped.items():
        text = one_line(apply_edits(declaration.span, _add_new_names(changes, declaration.span, checker)))
        if declaration.span.source == own:
            rewritten[declaration.span] = text
            own_edits[declaration.span] = apply_edits(declaration.span, changes)
        elif line := _replace_inherited(declaration, text, checker):
            added.append(line)
        else:
            return ""
    text = "\n".join([apply_edits(Span(own, 0, len(own.text)), rewritten), *added])
    if not _loads(Source(own.name, text), checker, accept):
        return ""
    phrases = [f"add `{'; '.join(added)}`"] if added else []
    advice = " and ".join(phrases + [f"write `{line}`" for line in rewritten.values()])
    if added:
        own_edits[Span(own, len(own.text), len(own.text))] = "\n" * (not own.text.endswith("\n")) + "\n".join(
            [*added, ""]
        )
    return Advice(advice, remedies=[Remedy(advice[:1].upper() + advice[1:], tuple(own_edits.items()))])


def _add_new_names(edits: dict[Span, str], whole: Span, checker: Checker) -> dict[Span, str]:
    """A variant that renames the players must write a base's line with their new names."""
    names = checker.declarations.renaming.new_names if whole.source != checker.files[0].source else {}
    untouched = (span for span in names if whole.holds(span) and not any(edit.holds(span) for edit in edits))
    return edits | {span: names[span] for span in untouched}


def _loads(source: Source, checker: Checker, accept: Callable[[Rules, Checker], bool] | None) -> bool:
    files = (parse(source), *checker.files[1:])
    report = Reporter(files)
    try:
        changed = Checker(files, {name: checker.options.values[name] for name in checker.options.open}, report)
        rules = changed.rules()
        return accept is None or accept(rules, changed)
    except RulesError:
        return False
    finally:
        checker.report.effort += report.effort + len(source.text) // 2  # parsing costs more than building


def _replace_inherited(declaration: t.Declaration, text: str, checker: Checker) -> str:
    """The line by which a variant replaces a declaration, under just those options in which that is in force."""
    chain = find_enclosing(declaration.span)
    piece = next((part for part in chain if isinstance(part, t.Piece)), None)
    later = _find_later_blocks(declaration, checker)
    if builds_on_usual(declaration) or later is None or any(len(block.tests) > 1 for block in later):
        return ""
    needs_word = isinstance(declaration, t.Judgement) or (
        isinstance(declaration, t.Definition) and declaration.keyword != "turn"
    )
    line = f"replace {text}" if needs_word and not declaration.replaces else text
    if piece:
        line = f"piece {piece.name.text} {{ {line} }}"
    tests = [one_line(test.span.text) for part in chain if isinstance(part, t.If) for test in part.tests]
    tests += [_negate(block.tests[0]) for block in later]
    return f"if {' and '.join(dict.fromkeys(tests))} {{ {line} }}" if tests else line


def _negate(test: t.Test) -> str:
    return f"{test.option.text} {NEGATED[test.operator]} {test.value.span.text}"


def _list_dropped(declaration: t.Declaration) -> list[tuple[DeclarationKey, t.Declaration]]:
    targets = declaration.targets if isinstance(declaration, t.Drop) else ()
    return [(dropped_key(target), declaration) for target in targets]


def _find_later_blocks(declaration: t.Declaration, checker: Checker) -> list[t.If] | None:
    """The `if` blocks that replace or drop the declaration. None if it lives on only as the `usual` of another."""
    written = [
        (key, part, outer)
        for file in reversed(checker.files)
        for outer in file.declarations
        for inner in (outer.body if isinstance(outer, t.If) else (outer,))
        for key, part in [*keyed_parts(inner), *_list_dropped(inner)]
    ]
    (own_key, _, _), *rest = dropwhile(lambda each: each[1].span != declaration.span, written)
    holders = [outer for key, _, outer in rest if key == own_key]
    blocks = [outer for outer in holders if isinstance(outer, t.If) and outer not in checker.declarations.applying]
    return blocks if len(blocks) == len(holders) else None
