"""What people are shown in place of a game's title, names and reasons. It never changes the play or the text forms."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rulelang.catalogues import ENGLISH, N_, Catalogue, find_catalogue
from rulelang.errors import UsageError
from rulelang.text import quote

DEFAULT = ""  # the language of `words { ... }`

# Translators: list the commonest words of your language, and not the same words. They tell its texts from English ones.
_COMMON_WORDS = N_(
    "the a an of to and or is are it its that with may can must in on by if not no you your one any when"
)

# The shape of a tag in BCP 47 (RFC 5646, section 2.1). No language has been given a code of more than three letters.
_PRIVATE_USE = "x(-[a-z0-9]{1,8})+"
_TAG = re.compile(
    rf"""
    [a-z]{{2,3}} (-[a-z]{{3}})?                   # the language
    (-[a-z]{{4}})?                                # a script
    (-([a-z]{{2}}|[0-9]{{3}}))?                   # a region
    (-([a-z0-9]{{5,8}}|[0-9][a-z0-9]{{3}}))*      # variants
    (-[a-wyz0-9](-[a-z0-9]{{2,8}})+)*             # extensions
    (-{_PRIVATE_USE})?
    | {_PRIVATE_USE}
    """,
    re.VERBOSE,
)


class Subject(NamedTuple):
    """What an entry speaks of. An option and its values are names, and the text of a claim is a reason."""

    sort: Literal["game", "name", "reason"]
    text: str = ""
    is_about: bool = False  # is the entry a description?


@dataclass(frozen=True)
class Wording:
    """What to show in one language. Whatever has no entry is shown as it is written, or as the catalogue has it."""

    title: str
    entries: Mapping[Subject, str]
    catalogue: Catalogue = ENGLISH  # for the sentences round the game's own words

    def name(self, name: str) -> str:
        return self.entries.get(Subject("name", name)) or self.catalogue.pgettext("name", name)

    def reason(self, reason: str) -> str:
        return self.entries.get(Subject("reason", reason)) or self.catalogue.pgettext("reason", reason)

    def about(self, sort: Literal["game", "name", "reason"], text: str = "") -> str | None:
        """A description, such as `about("game")` or `about("name", "swoop")`, if there is one."""
        return self.entries.get(Subject(sort, text, is_about=True))


@dataclass(frozen=True)
class Words:
    """The merged `words` blocks of a game, by the tags that `read_tag` gives."""

    title: str
    languages: Mapping[str, Mapping[Subject, str]] = field(default_factory=dict)
    doubted: frozenset[tuple[str, Subject]] = frozenset()  # descriptions that a variant or an option may have outdated
    overruled: frozenset[str] = frozenset()  # options whose rules a variant has changed

    def in_language(self, language: str | None = None) -> Wording:
        """What `pt_BR` lacks comes from `pt`, and then from the default block. A bad tag raises a UsageError."""
        entries = {**self.languages.get(DEFAULT, {}), **self._gather(require_tag(language))}
        return Wording(entries.get(Subject("game"), self.title), entries)

    def translate(self, language: str | None) -> Wording:
        """As `in_language`, with that language's catalogue. It also has the names and reasons that many games use.

        It leaves out the descriptions that are in doubt, and those in English for a reader of another language.
        """
        tag = require_tag(language)
        catalogue = find_catalogue(tag) if tag else ENGLISH
        trusted = {
            known: {subject: text for subject, text in entries.items() if (known, subject) not in self.doubted}
            for known, entries in self.languages.items()
        }
        if catalogue.messages and not catalogue.is_english:
            trusted[DEFAULT] = dict(_adapt_entries(trusted.get(DEFAULT, {}), catalogue))
        return replace(Words(self.title, trusted).in_language(language), catalogue=catalogue)

    def _gather(self, tag: str) -> dict[Subject, str]:
        entries: dict[Subject, str] = {}
        for known in sorted(self.languages, key=len):
            if f"{tag}-".startswith(f"{known}-"):
                entries |= self.languages[known]
        return entries


def _adapt_entries(entries: Mapping[Subject, str], _: Catalogue) -> Iterator[tuple[Subject, str]]:
    """The default block may be in any language, so each description is judged by the common words that it has."""
    english = set(_COMMON_WORDS.split())
    native = set(_(_COMMON_WORDS).split())
    for subject, text in entries.items():
        words = re.findall(r"\w+", text.lower())
        if not subject.is_about:
            yield subject, _.pgettext(subject.sort, text)
        elif sum(word in english for word in words) <= sum(word in native for word in words):
            yield subject, text


def require_tag(language: str | None) -> str:
    tag = DEFAULT if language is None else read_tag(language)
    if tag is None:
        raise UsageError(f"{quote(str(language))} is not a language tag; write one such as `pt` or `pt-BR`")
    return tag


def read_tag(written: str) -> str | None:
    """A language tag in lower case and with hyphens, or None if it is none."""
    tag = written.lower().replace("_", "-")
    return tag if written.isascii() and _TAG.fullmatch(tag) else None
