"""Lays out the definitions: under the piece that has them, or among the moves or the terms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulelang.model import nodes as n
from rulelang.model.sites import Kind
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.scope import Definition, Scope, restore_spaces


def add_about(entry: Entry, name: str, scope: Scope) -> Entry:
    """Put a description before facts that it may not repeat, such as a region's sites."""
    about = _find_about(name, scope)
    return replace(entry, text=f"{about} {entry.text}") if about else entry


def _find_about(name: str, scope: Scope) -> str | None:
    """A name that is also an option's has a description that may be of either, and is shown with the option."""
    is_option = any(option.name == name for option in scope.rules.options)
    return None if is_option else scope.draft.words.about("name", name)


def _has_one_meaning(name: str, scope: Scope) -> bool:
    return len({definition.clause for definition in scope.draft.definitions if definition.name == name}) == 1


def _make_entry(definition: Definition, scope: Scope) -> Entry:
    """A description takes the place of the generated sentence, unless the name means several things."""
    entry = scope.draft.make_entry(definition.label, definition.clause)
    about = _find_about(definition.name, scope)
    if definition.sort == "region":
        entry = add_about(entry, definition.name, scope)
    elif about and _has_one_meaning(definition.name, scope):
        entry = Entry(entry.name, about)
    return replace(entry, moves=definition.moves, kind=definition.kind)


def list_definitions(scope: Scope, *sorts: str) -> Iterator[Entry]:
    """Those of no piece. They follow the descriptions of the names that mean several things."""
    definitions = [each for each in scope.draft.definitions if each.sort in sorts]
    for name in dict.fromkeys(each.name for each in definitions):
        if not _has_one_meaning(name, scope) and (about := _find_about(name, scope)):
            yield Entry(restore_spaces(scope.name(name)), about)
    yield from (_make_entry(each, scope) for each in definitions if each.kind is None)


def list_attributes(scope: Scope) -> dict[Kind, list[str]]:
    """The numbers that the rules read from each kind. Saying them may define further terms and numbers."""
    _ = scope.catalogue
    texts: dict[Kind, list[str]] = {kind: [] for kind in range(len(scope.rules.kinds))}
    said: set[str] = set()
    while names := [name for name in scope.draft.attributes if name not in said]:
        said.update(names)
        for name in names:
            for kind, value in enumerate(scope.draft.attributes[name]):
                number = replace(scope, kind=kind).number(value).flatten() if value else "0"
                if value and n.Reads.VIEW in scope.draft.effects.reads(value):
                    number = _("{action}, read as if you were each piece's owner", action=number)
                texts[kind].append(f"{scope.name(name)}: {number}")
    return texts


def describe_pieces(attributes: dict[Kind, list[str]], scope: Scope) -> Iterator[Entry]:
    """What two kinds share is said for the first of them."""
    _ = scope.catalogue
    draft = scope.draft
    firsts: dict[object, Kind] = {}
    for kind, piece in enumerate(scope.rules.kinds):
        definitions = sorted((each for each in draft.definitions if each.kind == kind), key=lambda each: not each.moves)
        facts = [*attributes[kind], *_list_facts(kind, scope)]
        twin = firsts.setdefault(tuple((each.label, each.clause) for each in definitions), kind)
        details = []
        if definitions and twin != kind:
            facts.append(_("its moves are the same as for {kind}", kind=scope.kind_name(twin)))
        for definition in definitions if twin == kind else ():
            first = firsts.setdefault((definition.label, definition.clause), kind)
            entry = _make_entry(definition, scope)
            if first != kind:
                same = draft.make_entry("", Clause(_("the same as for {kind}", kind=scope.kind_name(first))))
                entry = replace(entry, text=same.text, details=())
            details.append(entry)
        texts = [_find_about(piece.name, scope), *(draft.make_entry("", Clause(fact)).text for fact in facts)]
        text = " ".join(filter(None, texts))
        if text or details:
            moves = tuple(move for each in definitions for move in each.moves) if twin != kind else ()
            yield Entry(restore_spaces(scope.kind_name(kind)), text, tuple(details), moves, kind)


def _list_facts(kind: Kind, scope: Scope) -> Iterator[str]:
    _ = scope.catalogue
    rules = scope.rules
    if rules.kinds[kind].neutral:
        yield _("this kind of piece belongs to no player")
    for counters in {node.counters for node in rules.nodes if isinstance(node, n.Keep)}:
        kept = rules.counters[counters[kind]].reserve
        if kept is not None and kept != kind:
            yield _("it goes into a reserve as {kind}", kind=scope.kind_name(kept))
