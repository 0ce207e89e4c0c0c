"""The normal form of paths. A path means the set of its matches, so it may be rewritten as a regular expression is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from rulelang.model import nodes as n
from rulelang.model.rules import Rules
from rulelang.model.sites import Headings, set_of
from rulelang.passes.flow import may_be_skipped
from rulelang.passes.normalise.form import Form, flatten
from rulelang.passes.normalise.rounds import ONCE, Rounds, count_rounds

_Row: TypeAlias = tuple[n.Path, ...]  # the parts of a path, one after another

_MOST_WRITTEN_OUT = 8  # parts, for the certain rounds of one repetition
_LARGEST_COPY = 24  # nodes of a round that is written out, or of a set that narrows several steps
_MOST_ALTERNATIVES = 64


def simplify(form: Form, node: n.Path) -> n.Path:
    match node:
        case n.Join():
            return _join(form, flatten(n.Join, node.parts)) or node
        case n.EitherPath():
            return _simplify_either(form, node)
        case n.ElsePath():
            return form.group(n.ElsePath, list(dict.fromkeys(flatten(n.ElsePath, node.parts))))
        case n.RepeatPath() if rounds := count_rounds(node):
            inner = count_rounds(node.body)
            if isinstance(node.body, n.RepeatPath) and inner and (together := rounds.of(inner)):
                return form.of(n.RepeatPath(node.body.body, *together.write(form)))
            return _join(form, [node]) or node
        case n.EndsIn():
            return _simplify_ends_in(form, node)
    return node


def _row(path: n.Path) -> _Row:
    return path.parts if isinstance(path, n.Join) else (path,)


# ---- One after another


def _join(form: Form, parts: Sequence[n.Path]) -> n.Path | None:
    """There is none if no part is left."""
    runs: list[tuple[_Row, Rounds]] = []
    for part in _drop_idle_turns(form, _narrow_turns(form, parts)):
        rounds = count_rounds(part)
        runs.append((_row(part.body), rounds) if rounds and isinstance(part, n.RepeatPath) else ((part,), ONCE))
        while _merge_last_runs(runs):
            pass
    written = [part for body, rounds in runs for part in _write_run(form, body, rounds)]
    return form.group(n.Join, written) if written else None


def _narrow_turns(form: Form, parts: Sequence[n.Path]) -> Iterator[n.Path]:
    """A turn before a step need not try a heading that no link has: `any` may be just `orthogonal`."""
    linked = form.rules.derive(_find_linked_headings)
    for index, part in enumerate(parts):
        by_view = form.fixed.get(part.directions, ()) if isinstance(part, n.Face) else ()
        narrowed = tuple(headings & linked for headings in by_view)
        is_narrower = narrowed != by_view and all(narrowed) and _steps_at_once(parts[index + 1 :])
        yield form.of(n.Face(form.write("directions", narrowed), span=part.span)) if is_narrower else part


def _find_linked_headings(rules: Rules) -> Headings:
    return set_of({heading for links in rules.board.links.values() for heading in links})


def _steps_at_once(row: Sequence[n.Path]) -> bool:
    """Does each match begin with a step straight on?"""
    for part in row:
        match part:
            case n.RepeatPath(body) if _steps_at_once(_row(body)):
                if not may_be_skipped(part):
                    return True
            case n.EitherPath(choices) | n.ElsePath(choices):
                return all(_steps_at_once(_row(choice)) for choice in choices)
            case n.EndsIn(path) | n.Via(path):
                return _steps_at_once(_row(path))
            case _:
                return isinstance(part, n.Step | n.Onto)
    return False


def _drop_idle_turns(form: Form, parts: Iterable[n.Path]) -> list[n.Path]:
    """After a step or a turn there is a heading, which `straight` keeps."""
    kept: list[n.Path] = []
    for part in parts:
        is_straight = isinstance(part, n.Face) and part.directions is form.of(n.Relative(0))
        if not (is_straight and kept and isinstance(kept[-1], n.Face | n.Step | n.Onto)):
            kept.append(part)
    return kept


def _merge_last_runs(runs: list[tuple[_Row, Rounds]]) -> bool:
    """Make one run of the last two stretches, if they are rounds of one body. A stretch is a run, or one round."""
    for length in range(1, min(_MOST_WRITTEN_OUT, len(runs) - 1) + 1):
        last = _read_stretch(runs[-length:])
        if last is None:
            return False
        body, rounds = last
        for before in dict.fromkeys((1, len(body))):
            start = len(runs) - length - before
            first = _read_stretch(runs[start:-length]) if start >= 0 else None
            if first and first[0] == body and (together := first[1].then(rounds)):
                runs[start:] = [(body, together)]
                return True
    return False


def _read_stretch(runs: list[tuple[_Row, Rounds]]) -> tuple[_Row, Rounds] | None:
    if len(runs) == 1:
        return runs[0]
    if any(rounds != ONCE for _, rounds in runs):
        return None
    return tuple(part for body, _ in runs for part in body), ONCE


def _write_run(form: Form, body: _Row, rounds: Rounds) -> _Row:
    """A repetition merges the cursors of each round, so a body that forks is written at most twice."""
    if rounds == ONCE:
        return body
    whole = form.group(n.Join, body)
    least, most = rounds
    certain = least if least == most else max(least - 1, 0)
    forks = form.effects.does(whole, n.Does.CHOOSE) and not (least == most == 2)
    if certain and (forks or certain * len(body) > _MOST_WRITTEN_OUT or form.size(whole) > _LARGEST_COPY):
        certain = 0
    if certain == most:
        return body * certain
    rest = Rounds(least - certain, None if most is None else most - certain)
    return *body * certain, form.keep(n.RepeatPath(whole, *rest.write(form)))


# ---- Alternatives


def _simplify_either(form: Form, node: n.EitherPath) -> n.Path:
    parts = form.in_order(flatten(n.EitherPath, node.parts))
    if len(parts) <= _MOST_ALTERNATIVES:
        merged = _merge_single_parts(form, _share_ends(form, _share_starts(form, parts)))
        if set(merged) != set(parts):
            return form.of(n.EitherPath(tuple(merged)))
    return form.group(n.EitherPath, parts)


def _share_starts(form: Form, parts: list[n.Path]) -> list[n.Path]:
    """`d -> a | d -> b` is `d -> (a | b)`."""
    starts = {_row(part)[0] for part in parts}
    groups = defaultdict(list)
    for part in parts:
        row = _uncover_start(form, _row(part), starts)
        groups[row[0]].append((part, row))
    merged: list[n.Path] = []
    for group in groups.values():
        rows = [row for _, row in group]
        length = _count_shared(rows)
        shared = _choose_rest(form, [row[length:] for row in rows]) if len(rows) > 1 else None
        merged += [form.of(n.Join((*rows[0][:length], shared)))] if shared else [part for part, _ in group]
    return merged


def _uncover_start(form: Form, row: _Row, starts: set[n.Path]) -> _Row:
    """`a+` is `a* -> a` and `a -> a*`, either of which may begin as another alternative does."""
    first, *rest = row
    rounds = count_rounds(first)
    if isinstance(first, n.RepeatPath) and rounds and rounds.least == 1:
        fewer = form.of(n.RepeatPath(first.body, *Rounds(0, rounds.most and rounds.most - 1).write(form)))
        if fewer in starts:
            return fewer, *_row(first.body), *rest
        if isinstance(first.body, n.Step) and first.body in starts:
            return first.body, fewer, *rest
    return row


def _count_shared(rows: list[_Row]) -> int:
    """How many parts all the rows begin with."""
    shortest = min(map(len, rows))
    return next((index for index in range(shortest) if len({row[index] for row in rows}) > 1), shortest)


def _choose_rest(form: Form, rows: list[_Row]) -> n.Path | None:
    """A choice among rows. If one of them is empty, the others must be further rounds of one step."""
    if not any(rows):
        return None
    choice = form.of(n.EitherPath(tuple(n.Join(row) for row in rows if row)))
    if all(rows):
        return choice
    rounds = count_rounds(choice)
    is_run = isinstance(choice, n.RepeatPath) and isinstance(choice.body, n.Step) and rounds and rounds.least <= 1
    return n.RepeatPath(choice, *Rounds(0, 1).write(form)) if is_run or isinstance(choice, n.Step) else None


def _share_ends(form: Form, parts: list[n.Path]) -> list[n.Path]:
    """`north -> a | south -> a` is `(north | south) -> a`.

    Alternatives that begin by turning are merged only if that is all that they differ in, so that each keeps its line.
    """
    groups = defaultdict(list)
    for part in parts:
        row = _row(part)
        groups[row[1:]].append(row[0])
    merged: list[n.Path] = []
    for rest, firsts in groups.items():
        alike = _merge_single_parts(form, firsts) if rest else firsts
        merged += [form.of(n.Join((first, *rest))) for first in alike]
    return merged


def _merge_single_parts(form: Form, parts: list[n.Path]) -> list[n.Path]:
    """Turns are one turn, and steps that do the same are one step."""
    turns = [part.directions for part in parts if isinstance(part, n.Face)]
    merged: list[n.Path] = [part for part in parts if not isinstance(part, n.Face | n.Step | n.Onto)]
    if turns:
        merged.append(form.of(n.Face(n.Union(tuple(turns)))))
    steps = defaultdict(list)
    for part in parts:
        if isinstance(part, n.Step | n.Onto):
            steps[(part.verb, part.top) if isinstance(part, n.Step) else None].append(part)
    for alike in steps.values():
        merged.append(form.of(replace(alike[0], sites=n.Union(tuple(step.sites for step in alike)))))
    return merged


# ---- `in` and `not in`


def _simplify_ends_in(form: Form, node: n.EndsIn) -> n.Path:
    """The set is judged where the path starts. It may be judged later if nothing between can change it."""
    everywhere = form.constant("sites", form.rules.board.sites)
    sites = node.sites if node.inside else form.of(n.Difference(everywhere, node.sites))
    if sites is everywhere:
        return node.path
    if not form.reads(sites, n.Reads.HEADING):
        match node.path:
            case n.Step() | n.Onto():
                return form.of(replace(node.path, sites=n.Intersection(node.path.sites, sites)))
            case n.Join((*before, last)) if sites in form.fixed or not any(map(form.has_verb, before)):
                return form.of(n.Join((*before, n.EndsIn(last, sites, True))))
            case n.EitherPath(parts) if not form.is_costly(sites) and form.size(sites) <= _LARGEST_COPY:
                return form.of(n.EitherPath(tuple(n.EndsIn(part, sites, True) for part in parts)))
            case n.Via(path, arc):
                return form.of(n.Via(n.EndsIn(path, sites, True), arc))
    if isinstance(inner := node.path, n.EndsIn):
        both = n.Intersection(sites, inner.sites) if inner.inside else n.Difference(sites, inner.sites)
        return form.of(n.EndsIn(inner.path, both, True))
    if isinstance(sites, n.Difference) and sites.left is everywhere:
        return form.keep(n.EndsIn(node.path, sites.right, False))
    return form.keep(n.EndsIn(node.path, sites, True))
