"""Which kinds the text of a game brings into play, under any options.

A kind is *introduced* where a `setup`, a `place`, a `become` or a `kept as` names it. A parameter is
introduced in the same way, and then so is whatever a call gives to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rulelang.check.links import follow_links
from rulelang.syntax import tree as t

_Subject: TypeAlias = str | tuple[str, int]  # a name of the game, or a definition's name and a parameter's place


class Introductions(NamedTuple):
    anywhere: set[str]
    in_reserve: set[str]  # those that a `setup` puts in reserve, or a `place` takes from it


def find_introductions(declarations: Iterable[t.Declaration]) -> Introductions:
    anywhere: set[_Subject] = set()
    in_reserve: set[_Subject] = set()
    given: dict[_Subject, set[_Subject]] = {}  # what the calls give to each parameter
    for declaration in declarations:
        if isinstance(declaration, t.Piece):
            anywhere.update(kind.text for kind in declaration.kept_as)
        for whole in declaration.members if isinstance(declaration, t.Piece) else (declaration,):
            for part in t.walk(whole):
                match part:
                    case t.Pieces():
                        anywhere.add(part.kind.text)
                    case t.Operation(operator="place on" | "place onto" | "become"):
                        anywhere.update(_list_subjects(part.operands[0], whole))
                    case t.Reserved():
                        in_reserve.add(part.kind.text)
                    case t.Operation(operator="place from reserve on" | "place from reserve onto"):
                        in_reserve.update(_list_subjects(part.operands[0], whole))
                    case t.Call(function=t.Name(text=name)):
                        called = whole.name.text if name == "usual" and isinstance(whole, t.Definition) else name
                        for place, argument in enumerate(part.arguments):
                            given.setdefault((called, place), set()).update(_list_subjects(argument, whole))
    return Introductions(_follow_calls(anywhere | in_reserve, given), _follow_calls(in_reserve, given))


def _list_subjects(choice: t.Expr, whole: t.Declaration) -> Iterator[_Subject]:
    parameters = [word.text for word in whole.parameters] if isinstance(whole, t.Definition) else []
    for name in t.alternatives(choice):
        if isinstance(name, t.Name) and isinstance(whole, t.Definition) and name.text in parameters:
            yield whole.name.text, parameters.index(name.text)
        elif isinstance(name, t.Name):
            yield name.text


def _follow_calls(subjects: set[_Subject], given: dict[_Subject, set[_Subject]]) -> set[str]:
    return {subject for subject in follow_links(subjects, given) if isinstance(subject, str)}
