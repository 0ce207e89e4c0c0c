"""The answer to each request. These run on a worker's thread, on the snapshots that the request met."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, cast

from lsprotocol import types

from rulelang.assist import Depth, Document, Edit
from rulelang.lsp import shapes
from rulelang.lsp.files import OpenFiles, Snapshot
from rulelang.lsp.markup import write_markup


@dataclass(frozen=True)
class Asked:
    """What a request is about."""

    snapshot: Snapshot
    others: Sequence[Snapshot]
    files: OpenFiles
    client: types.ClientCapabilities
    depth: Depth  # of the diagnostics that are on show

    @property
    def document(self) -> Document:
        return self.snapshot.document

    @property
    def other_documents(self) -> list[Document]:
        return [other.document for other in self.others]

    def offset(self, position: types.Position) -> int:
        return self.snapshot.lines().to_offset(position)

    def capability(self, name: str) -> Any:
        """One of the client's, by its dotted name, or None."""
        return reduce(lambda within, part: getattr(within, part, None), name.split("."), cast(Any, self.client))

    def find_reader(self, path: Path) -> Snapshot:
        """The first snapshot that has read the file, whose text an answer's offsets index."""
        return next(each for each in (self.snapshot, *self.others) if each.has_read(path))


def complete(asked: Asked, params: types.CompletionParams) -> types.CompletionList:
    return shapes.write_completions(asked.document.complete(asked.offset(params.position)), asked.snapshot.lines())


def hover(asked: Asked, params: types.HoverParams) -> types.Hover | None:
    found = asked.document.hover(asked.offset(params.position))
    if found is None:
        return None
    content = write_markup(found.blocks, asked.capability("text_document.hover.content_format"))
    return types.Hover(content, asked.snapshot.lines().to_range(found.start, found.end))


def help_with_call(asked: Asked, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    found = asked.document.signature(asked.offset(params.position))
    formats = asked.capability("text_document.signature_help.signature_information.documentation_format")
    return shapes.write_signature(found, write_markup(found.blocks, formats)) if found else None


def find_definition(asked: Asked, params: types.DefinitionParams) -> list[types.Location]:
    return [asked.snapshot.locate(place) for place in asked.document.definition(asked.offset(params.position))]


def find_references(asked: Asked, params: types.ReferenceParams) -> list[types.Location]:
    offset = asked.offset(params.position)
    places = asked.document.references(offset, asked.other_documents, params.context.include_declaration)
    return [asked.find_reader(place.path).locate(place) for place in places]


def list_symbols(
    asked: Asked, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    symbols = [shapes.write_symbol(heading, asked.snapshot.lines()) for heading in asked.document.outline]
    if asked.capability("text_document.document_symbol.hierarchical_document_symbol_support"):
        return symbols
    return list(shapes.flatten_symbols(symbols, params.text_document.uri))


def list_fixes(asked: Asked, params: types.CodeActionParams) -> list[types.CodeAction]:
    """Those of the problems on the range's lines, the nearest first, since a cursor is seldom on the very word."""
    if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
        return []
    start = asked.offset(params.range.start)
    end = asked.offset(params.range.end)
    first = asked.offset(types.Position(params.range.start.line, 0))
    lines = asked.snapshot.lines()
    problems = [
        problem
        for problem in asked.document.diagnose(asked.depth)
        if problem.end >= first and lines.to_position(problem.start).line <= params.range.end.line
    ]
    problems.sort(key=lambda problem: max(problem.start - end, start - problem.end, 0))
    return [
        types.CodeAction(
            title=fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[shapes.write_diagnostic(problem, asked.snapshot)],
            is_preferred=len(problem.fixes) == 1 and problem.severity == "error",
            edit=_write_change(asked, {asked.document.path: fix.edits}),
        )
        for problem in problems
        for fix in problem.fixes
    ]


def prepare_rename(asked: Asked, params: types.PrepareRenameParams) -> types.Range:
    return asked.snapshot.locate(asked.document.renamable(asked.offset(params.position))).range


def rename(asked: Asked, params: types.RenameParams) -> types.WorkspaceEdit:
    offset = asked.offset(params.position)
    return _write_change(asked, asked.document.rename(offset, params.new_name, asked.other_documents))


def _write_change(asked: Asked, edits: Mapping[Path, Sequence[Edit]]) -> types.WorkspaceEdit:
    """With its version, an edit of a text that has changed since is refused by the client."""
    changes = {
        asked.files.to_uri(path): shapes.write_edits(each, asked.find_reader(path).lines(path))
        for path, each in edits.items()
    }
    if not asked.capability("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes=changes)
    versions = {each.uri: each.version for each in (asked.snapshot, *asked.others)}
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, versions.get(uri)), each)
            for uri, each in changes.items()
        ]
    )
