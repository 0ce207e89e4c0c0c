"""Checks the `words` blocks, and merges them so that a later entry replaces an earlier one.

Two things are not inherited. A base's title and `about game` speak of another game. And any other
`about` is left out once a later file has changed what it describes, or something that this uses. A description that is
kept may still be in doubt, for the reasons in `stale_words.py`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rulelang.check.resolve.amendments import is_bundled
from rulelang.check.resolve.merging import Binding, DeclarationKey
from rulelang.check.stale_words import Doubts
from rulelang.check.symbols import SymbolTable
from rulelang.check.usage import Usage
from rulelang.errors import Span
from rulelang.model.words import DEFAULT, Subject, Words, read_tag
from rulelang.syntax import tree as t
from rulelang.text import did_you_mean, quote


def make_words(title: str, files: Sequence[t.File], symbols: SymbolTable, usage: Usage) -> Words:
    doubts = Doubts(files, symbols)
    if not symbols.declarations.words:
        return Words(title, overruled=doubts.overruled)
    checker = _EntryChecker(files, symbols, usage)
    changes = _Changes(files, symbols)
    languages: dict[str, dict[Subject, str]] = {}
    doubted: dict[tuple[str, Subject], bool] = {}
    for block in symbols.declarations.words:
        language = checker.read_language(block)
        entries = languages.setdefault(language, {})
        is_own = block.span.source == files[0].source
        for wording in block.wordings if is_own else _list_inherited(block, files):
            subject = _read_subject(wording)
            checker.check_form(wording)
            if is_own:
                checker.check_subject(subject, wording.subject.span)
            if is_own or not changes.is_outdated(subject, block.span):
                entries[subject] = wording.text.text.strip()
                doubted[language, subject] = doubts.is_doubted(subject, block)
    return Words(title, languages, frozenset(key for key in doubted if doubted[key]), doubts.overruled)


def _list_inherited(block: t.Words, files: Sequence[t.File]) -> Sequence[t.Wording]:
    """A variant's author may not know of a bundled game's translations, so they give way to all that it says itself."""
    if not is_bundled(block.span.source):
        return block.wordings
    own: set[Subject] = set()
    for file in takewhile(lambda file: file.source != block.span.source, files):
        for part in file.every_declaration():
            if isinstance(part, t.Words) and part.language is None:
                own.update(map(_read_subject, part.wordings))
            elif isinstance(part, t.Option) and not part.replaces:
                own.update(Subject("name", value.text) for value in part.words)

    def is_renamed(subject: t.Word | t.String) -> bool:
        return isinstance(subject, t.Word) and subject.text != subject.span.text

    return [each for each in block.wordings if _read_subject(each) not in own and not is_renamed(each.subject)]


def _read_subject(wording: t.Wording) -> Subject:
    is_about = wording.about is not None
    if isinstance(wording.subject, t.String):
        return Subject("reason", wording.subject.text, is_about)
    if wording.subject.text == "game":
        return Subject("game", is_about=is_about)
    return Subject("name", wording.subject.text, is_about)


class _EntryChecker:
    """A subject is judged against all that is written, so that no option makes it wrong."""

    def __init__(self, files: Sequence[t.File], symbols: SymbolTable, usage: Usage) -> None:
        self._report = symbols.report
        self._names = dict.fromkeys([*symbols.players, *symbols.absent])
        for symbol in usage.index.symbols:
            if symbol.sort != "player" or symbol.span.source == files[0].source:
                self._names[symbol.name] = None
        self._reasons: dict[str, None] = {}
        for file in files:
            for declaration in file.every_declaration():
                if isinstance(declaration, t.Option):
                    self._names |= dict.fromkeys(word.text for word in declaration.words)
                elif isinstance(declaration, t.Judgement | t.Claim):
                    self._reasons[declaration.reason.text] = None
        self._is_whole = all(file.whole for file in files)

    def read_language(self, block: t.Words) -> str:
        if block.language is None:
            return DEFAULT
        tag = read_tag(block.language.text)
        if tag is None:
            self._report.error(
                "bad-words",
                block.language.span,
                f"{quote(block.language.text)} is not a language tag",
                "write the language's code of two or three letters, such as `pt`, or with a region `pt_BR`",
            )
        return tag or DEFAULT

    def check_form(self, wording: t.Wording) -> None:
        if wording.about and wording.about.text != "about":
            advice = 'write `Man "peça"` for what is shown, or `about Man "..."` for a description'
            self._report.error(
                "bad-words",
                wording.about.span,
                f"only `about` can stand before the subject of an entry, and this is {quote(wording.about.text)}",
                did_you_mean(wording.about.text, ["about"]) or advice,
            )
        if not wording.text.text.strip():
            self._report.error("bad-words", wording.text.span, "this text is empty", "write it, or delete the entry")

    def check_subject(self, subject: Subject, span: Span) -> None:
        text = subject.text
        if not self._is_whole:  # what could not be read may have declared it
            return
        if subject.sort == "name" and text not in self._names:
            self._report.error("unknown-name", span, f"{quote(text)} is not declared", self._advise_on_name(text))
        elif subject.sort == "reason" and text not in self._reasons:
            message = f"no ending, `forbid` or claim has the text {quote(text)}"
            self._report.error("unknown-name", span, message, self._advise_on_reason(text))

    def _advise_on_name(self, text: str) -> str:
        if text in self._reasons:
            return f'a reason is written in quotes: `"{text}"`'
        if text == "about":
            return 'say what it describes, as in `about game "..."`'
        advice = "an entry starts with `game`, a name that the game declares, an option's value, or a reason in quotes"
        return did_you_mean(text, ["game", *self._names]) or advice

    def _advise_on_reason(self, text: str) -> str:
        if text in self._names or text == "game":
            return f"a name is written without quotes: {quote(text)}"
        return did_you_mean(text, self._reasons) or 'copy the text from its line; the title is written `game "..."`'


class _Changes:
    """Finds the latest file that bears on each subject. A file's *level* is counted from the first base."""

    def __init__(self, files: Sequence[t.File], symbols: SymbolTable) -> None:
        self._levels = {file.source: level for level, file in enumerate(reversed(files))}
        self._latest: dict[Subject, int] = {}
        users: dict[Subject, set[Subject]] = defaultdict(set)
        changes = []
        for subject, span, used in _list_parts(symbols):
            changes.append((self._levels[span.source], subject))
            for name in used:
                users[Subject("name", name)].add(subject)
        for level, changed in sorted(changes, reverse=True):
            waiting = [changed]
            while waiting:
                subject = waiting.pop()
                if subject not in self._latest:
                    self._latest[subject] = level
                    waiting += users[subject]

    def is_outdated(self, subject: Subject, entry: Span) -> bool:
        """Whether an entry of a base may not hold for the game."""
        latest = self._latest.get(subject._replace(is_about=False), 0)
        return subject.sort == "game" or (subject.is_about and latest > self._levels[entry.source])


def _list_parts(symbols: SymbolTable) -> Iterator[tuple[Subject, Span, list[str]]]:
    """Each part of a subject that is in force or dropped, with the names on which its meaning rests."""
    declarations = symbols.declarations
    for binding in declarations.every(t.Declaration):
        yield from _list_subjects(binding.key, binding.declaration.span, _list_used(binding, symbols))
    for name, piece in symbols.pieces.items():
        for member in piece.members.values():
            yield from _list_subjects(member.key, member.declaration.span, _list_used(member, symbols))
        if piece.like:
            yield Subject("name", name), piece.like.span, [piece.like.text]
        if piece.kept_as:
            yield Subject("name", name), piece.kept_as.span, []
    for key, span in declarations.dropped.items():
        yield from _list_subjects(key, span, [])
    for name, option in symbols.options.declarations.items():
        yield Subject("name", name), option.span, []


def _list_subjects(key: DeclarationKey, span: Span, used: list[str]) -> Iterator[tuple[Subject, Span, list[str]]]:
    if key.space == "name" or key.space == "reason":
        yield Subject(key.space, key.name), span, used
    if key.piece:
        yield Subject("name", key.piece), span, used


def _list_used(binding: Binding[t.Declaration], symbols: SymbolTable) -> list[str]:
    """A piece's name stands only for its sites, which mean the same however it moves."""
    names = (part.text for part in t.walk(binding.declaration) if isinstance(part, t.Name))
    return [name for name in names if name not in symbols.pieces]
