"""Puts the answers of a `Document` into the protocol's shapes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind, SymbolKind

from rulelang.assist import Completions, Edit, Heading, Problem, Signature
from rulelang.lsp.files import Snapshot
from rulelang.lsp.positions import Lines

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_ITEM_KINDS = {
    "keyword": CompletionItemKind.Keyword,
    "predefined": CompletionItemKind.Constant,
    **dict.fromkeys(("function", "move", "rule"), CompletionItemKind.Function),
    "piece": CompletionItemKind.Class,
    **dict.fromkeys(("player", "value"), CompletionItemKind.EnumMember),
    **dict.fromkeys(("option", "word option"), CompletionItemKind.Enum),
    **dict.fromkeys(("site", "reason"), CompletionItemKind.Value),
    "game": CompletionItemKind.Module,
    "file": CompletionItemKind.File,
    "folder": CompletionItemKind.Folder,
}
_SYMBOL_KINDS = {
    "game": SymbolKind.Module,
    **dict.fromkeys(("move", "rule", "turn"), SymbolKind.Function),
    "piece": SymbolKind.Class,
    "let": SymbolKind.Constant,
    **dict.fromkeys(("mark", "site mark", "counter", "shared counter", "dice"), SymbolKind.Variable),
    "option": SymbolKind.Enum,
    "if": SymbolKind.Namespace,
    **dict.fromkeys(("win", "lose", "draw", "forbid"), SymbolKind.Event),
    **dict.fromkeys(("always", "never", "sometimes"), SymbolKind.Boolean),
}


def write_diagnostic(problem: Problem, snapshot: Snapshot) -> types.Diagnostic:
    """Many editors show only one line of a message, so the help is on the same line."""
    notes = [types.DiagnosticRelatedInformation(snapshot.locate(note.place), note.message) for note in problem.notes]
    return types.Diagnostic(
        range=snapshot.lines().to_range(problem.start, problem.end),
        message="; ".join(filter(None, [problem.message, problem.help])),
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="rulelang",
        related_information=notes or None,
    )


def write_edits(edits: Iterable[Edit], lines: Lines) -> list[types.TextEdit]:
    return [types.TextEdit(lines.to_range(edit.start, edit.end), edit.text) for edit in edits]


def write_completions(completions: Completions, lines: Lines) -> types.CompletionList:
    stretch = lines.to_range(completions.start, completions.end)
    items = [
        types.CompletionItem(
            label=item.text,
            kind=_ITEM_KINDS.get(item.sort, CompletionItemKind.Variable),
            detail=item.detail or None,
            documentation=item.meaning or None,  # a plain string is never read as Markdown
            sort_text=f"{place:05}",
            text_edit=types.TextEdit(stretch, item.text),
        )
        for place, item in enumerate(completions.items)
    ]
    # After a folder's name there are other files to offer.
    return types.CompletionList(any(item.sort == "folder" for item in completions.items), items)


def write_signature(signature: Signature, documentation: types.MarkupContent) -> types.SignatureHelp:
    parameters = [types.ParameterInformation(name) for name in signature.parameters]
    information = types.SignatureInformation(signature.label, documentation if signature.blocks else None, parameters)
    active = len(parameters) if signature.active is None else signature.active
    return types.SignatureHelp([information], active_signature=0, active_parameter=active)


def write_symbol(heading: Heading, lines: Lines) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=heading.name,
        kind=_SYMBOL_KINDS.get(heading.sort, SymbolKind.Object),
        range=lines.to_range(heading.start, heading.end),
        selection_range=lines.to_range(heading.name_start, heading.name_end),
        detail=None if heading.name.split()[0] == heading.sort else heading.sort,
        children=[write_symbol(child, lines) for child in heading.children] or None,
    )


def flatten_symbols(
    symbols: Iterable[types.DocumentSymbol], uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    """For a client that cannot show a tree."""
    for symbol in symbols:
        location = types.Location(uri, symbol.range)
        yield types.SymbolInformation(location=location, name=symbol.name, kind=symbol.kind, container_name=container)
        yield from flatten_symbols(symbol.children or (), uri, symbol.name)
