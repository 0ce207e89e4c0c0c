"""What players read, in their own language.

A *catalogue* is a gettext `.po` file that is named for its language, such as `pt.po` or `pt_BR.po`. Code names one `_`,
as gettext's tools expect. A message's fields are in braces, and are filled in as plain text.
"""

from __future__ import annotations

import gettext
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rulelang.errors import UsageError
from rulelang.text import read_file

if TYPE_CHECKING:
    import polib

HTML_MESSAGE = re.compile(r"(?<!\w)_\{([^{}\n]+)\}")  # a page marks its texts as `_{New game}`
_BUNDLED = Path(__file__).with_name("locale")
TEMPLATE = _BUNDLED / "rulelang.pot"  # every message, with no translation
_FIELD = re.compile(r"\{(\w+)\}")
_LARGEST = 4 << 20  # bytes of a catalogue
_TRIED_COUNTS = 200  # a rule for plurals is tried on these when it is read
_ENGLISH_PLURAL = "n != 1"


class Translation(NamedTuple):
    forms: tuple[str, ...]  # one, or else one for each plural form
    plural: str  # which form a number `n` takes, in gettext's notation


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A message that it lacks stays in English. `messages` are by context and English text."""

    language: str = "en"
    messages: Mapping[tuple[str, str], Translation] = field(default_factory=dict)

    def __call__(self, message: str, /, **fields: object) -> str:
        return self.pgettext("", message, **fields)

    def pgettext(self, context: str, message: str, /, **fields: object) -> str:
        found = self.messages.get((context, message))
        return _fill(found.forms[0] if found else message, fields)

    def ngettext(self, singular: str, plural: str, count: int, /, **fields: object) -> str:
        """The number is the field `count`."""
        forms, rule = self.messages.get(("", singular)) or Translation((singular, plural), _ENGLISH_PLURAL)
        fields = {"count": self.write_number(f"{count:,}"), **fields}
        return _fill(forms[min(_compile_plural(rule)(count), len(forms) - 1)], fields)

    def write_number(self, english: str) -> str:
        """A number such as "1,250.5" with this language's separators."""
        marks = {",": self.pgettext("between thousands", ","), ".": self.pgettext("before decimals", ".")}
        return english.translate(str.maketrans(marks))

    def join_all(self, words: Iterable[str]) -> str:
        *first, last = list(words) or [""]
        return self.pgettext("list", "{first} and {last}", first=", ".join(first), last=last) if first else last

    def join_any(self, words: Iterable[str]) -> str:
        *first, last = list(words) or [""]
        return self.pgettext("list", "{first} or {last}", first=", ".join(first), last=last) if first else last

    @property
    def is_english(self) -> bool:
        return self.language.partition("-")[0] == "en"

    def __reduce__(self) -> tuple[object, ...]:
        return find_catalogue, (self.language,)


ENGLISH = Catalogue()
_compile_plural = cache(gettext.c2py)


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message


def _fill(text: str, fields: Mapping[str, object]) -> str:
    return _FIELD.sub(lambda found: str(fields.get(found[1], found[0])), text)


def find_catalogue(tag: str) -> Catalogue:
    """The messages for a tag in lower case, such as `pt-br`. What that lacks comes from `pt`.

    The folder that `RULELANG_LOCALE` names adds to the bundled catalogues.
    """
    return _load_catalogue(tag, os.environ.get("RULELANG_LOCALE", ""))


@cache
def _load_catalogue(tag: str, folder: str) -> Catalogue:
    places = [_BUNDLED, Path(folder)] if folder else [_BUNDLED]
    files = [file for place in places for file in sorted(place.glob("*.po"))]
    messages: dict[tuple[str, str], Translation] = {}
    for file in sorted(files, key=lambda file: len(_read_tag(file))):
        if f"{tag}-".startswith(f"{_read_tag(file)}-"):
            messages.update(_read_messages(file))
    return Catalogue(tag, messages)


def _read_tag(file: Path) -> str:
    return file.stem.lower().replace("_", "-")


def read_entries(file: Path) -> polib.POFile:
    """The entries of a `.po` file, in whatever encoding it was saved."""
    import polib

    # polib would take a text of one line for a file's name.
    text = read_file(file, _LARGEST, UsageError).text + "\n"
    try:
        return polib.pofile(text, encoding="utf-8")
    except (OSError, ValueError, LookupError) as fault:
        raise UsageError(f"cannot read the catalogue {file}: {fault}") from None


def _read_plural_rule(file: Path, header: str) -> str:
    stated = re.search("plural=([^;]+)", header)
    rule = stated[1] if stated else _ENGLISH_PLURAL
    try:
        for count in range(_TRIED_COUNTS):
            _compile_plural(rule)(count)
    except (ValueError, SyntaxError, ZeroDivisionError) as fault:
        raise UsageError(f"cannot read the catalogue {file}: {fault}") from None
    return rule


def _read_messages(file: Path) -> Iterator[tuple[tuple[str, str], Translation]]:
    entries = read_entries(file)
    plural = _read_plural_rule(file, entries.metadata.get("Plural-Forms", ""))
    for entry in entries.translated_entries():
        forms = tuple(form for _, form in sorted(entry.msgstr_plural.items())) or (entry.msgstr,)
        known = _FIELD.findall(entry.msgid + entry.msgid_plural)
        if unknown := [name for form in forms for name in _FIELD.findall(form) if name not in known]:
            raise UsageError(f"{file}:{entry.linenum}: the translation has {{{unknown[0]}}}, and its message does not")
        yield (entry.msgctxt or "", entry.msgid), Translation(forms, plural)
