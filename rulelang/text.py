"""Text as people save and type it: encodings, line ends, and near misses."""

from __future__ import annotations

import codecs
import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from rulelang.errors import Advice, RulelangError, RulesError, Source

_MARKS = (  # UTF-32 comes first, because its little-endian mark starts with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
BYTE_ORDER_MARK = "\ufeff"
OTHER_LINE_END = "(?<!\r)\r++\n|[\r\x85\u2028\u2029]"  # a pattern for all but a plain `\n`
# No word has such a pile, and composing one would take quadratic time.
PILE_OF_ACCENTS = re.compile(r"([^\w\0-\x7f]{100,})")
_LONGEST_FILE_NAME = 1024
_LONGEST_SUGGESTION = 64
_MOST_COMPARED = 200  # a guess is not worth a long wait


def clean(text: str) -> str:
    """The text with no byte-order mark, `\\n` for every line end, and its accents composed."""
    text = re.sub(OTHER_LINE_END, "\n", text.lstrip(BYTE_ORDER_MARK).removesuffix("\x1a"))
    return compose_words(text)


def compose_words(text: str) -> str:
    """The text with its accents composed, but for any pile of them."""
    parts = PILE_OF_ACCENTS.split(text)
    parts[::2] = map(compose, parts[::2])
    return "".join(parts)


def compose(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def decode(data: bytes) -> str:
    """Clean text from UTF-8, UTF-16, UTF-32 or Windows-1252, or a ValueError that says why not."""
    return clean(_decode_as_saved(data))


def find_encoding(data: bytes) -> str:
    """The encoding of a text that starts with these bytes."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), None) or _guess_encoding(data)


def _decode_as_saved(data: bytes) -> str:
    encoding = find_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise ValueError(f"line {line} is not text in any one encoding; save the file as UTF-8") from None
    if "\0" in text:
        raise ValueError("it is not a text file; save it as plain text")
    return text


def _guess_encoding(data: bytes) -> str:
    # Spaces, line ends and keywords are ASCII, so UTF-16 has many zero bytes, nearly all on one side.
    even = data[::2].count(0)
    odd = data[1::2].count(0)
    if 8 * abs(even - odd) > len(data):
        return "utf-16-be" if even > odd else "utf-16-le"
    if even or odd:
        return "latin-1"  # which reads anything, so that the zero bytes are what is reported
    # A file with more good UTF-8 than bad is damaged UTF-8: as Windows-1252 all of its accents would be misread.
    guess = data.decode("utf-8", "surrogateescape")
    bad = len(re.findall("[\udc80-\udcff]", guess))
    return "cp1252" if 2 * bad > len(re.findall("[^\0-\x7f]", guess)) else "utf-8"


def read_file(path: str | os.PathLike[str], limit: int, error: type[RulelangError] = RulesError) -> Source:
    """The clean text of a regular file of at most `limit` bytes, or an `error` that names it."""
    return Source(os.fspath(path), clean(read_as_saved(path, limit, error)))


def read_as_saved(path: str | os.PathLike[str], limit: int, error: type[RulelangError] = RulesError) -> str:
    """As `read_file`, but the text keeps its line ends and its accents as they are."""
    name = os.fspath(path)
    with explain_read_faults(name, error):
        with open_regular_file(name) as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise ValueError(f"it is larger than the limit of {limit:,} bytes")
        return _decode_as_saved(data)


def open_regular_file(name: str) -> BinaryIO:
    """A pipe is refused with a ValueError, since opening one may wait for ever."""
    mode = os.stat(name).st_mode
    if stat.S_ISDIR(mode):
        raise ValueError("it is a folder, not a file")
    if not stat.S_ISREG(mode):
        raise ValueError("it is a pipe or a device, not a file")
    return open(name, "rb")


@contextmanager
def explain_read_faults(name: str, error: type[RulelangError]) -> Iterator[None]:
    """Turn an OSError or a ValueError into an `error` that names the file."""
    try:
        yield
    except FileNotFoundError:
        near = _suggest_file(name)
        raise error(Advice(f"cannot read {_make_printable(name)}: there is no such file{near}", near.words)) from None
    except OSError as fault:
        raise error(f"cannot read {_make_printable(name)}: {(fault.strerror or str(fault)).lower()}") from None
    except ValueError as fault:
        raise error(f"cannot read {_make_printable(name)}: {fault}") from None


def find_spelling(path: Path) -> Path:
    """The path as the disk spells it. macOS saves `ã` as two characters, and clean text has one."""
    if os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        spellings = []
        if not os.path.lexists(found / part):
            wanted = compose(part[:_LONGEST_FILE_NAME])
            with suppress(OSError, ValueError):
                spellings = [name for name in os.listdir(found) if compose(name) == wanted]
        found /= min(spellings, default=part)
    return found


def _make_printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)


def _suggest_file(name: str) -> Advice:
    """Its one word, if any, is a file's name without the folder."""
    folder, file = os.path.split(name)
    try:
        near = suggest(file, os.listdir(folder or "."))
    except OSError:
        near = None
    return Advice(f"; did you mean {_make_printable(os.path.join(folder, near))}?", [near]) if near else Advice("")


def suggest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` most likely misspells, or None if none is near."""
    return next(iter(suggestions(word, candidates)), None)


def suggestions(word: str, candidates: Iterable[str]) -> list[str]:
    """The nearest candidates other than the word itself, best first. Case only breaks ties."""
    if len(word) > _LONGEST_SUGGESTION:
        return []
    folded = word.casefold()
    allowed = min(1 + len(folded) // 6, 3)  # a longer word may have more slips
    letters = set(folded)
    plausible = (
        candidate
        for candidate in candidates
        if candidate != word
        and abs(len(other := candidate.casefold()) - len(folded)) <= allowed
        and len(letters.difference(other)) <= allowed
    )
    distances = {
        candidate: _edit_distance(folded, candidate.casefold()) for candidate in islice(plausible, _MOST_COMPARED)
    }
    least = min([allowed, *distances.values()])
    nearest = [candidate for candidate, distance in distances.items() if distance == least]
    return sorted(nearest, key=lambda candidate: (_edit_distance(word, candidate), len(candidate) != len(word)))


def _edit_distance(first: str, second: str) -> int:
    """Damerau's distance: the letters to add, remove, change or swap with a neighbour."""
    before: list[int] = []
    above = list(range(len(second) + 1))
    for i, letter in enumerate(first):
        row = [i + 1]
        for j, other in enumerate(second):
            cost = min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != other))
            if i and j and letter == second[j - 1] and first[i - 1] == other:
                cost = min(cost, before[j - 1] + 1)
            row.append(cost)
        before = above
        above = row
    return above[-1]


def quote(text: str) -> str:
    """A user's text for a message: on one line, not too long, and between backticks."""
    text = " ".join(text[:200].split())
    return f"`{text if len(text) <= 60 else text[:57] + '...'}`"


def counted(number: int, noun: str) -> str:
    """Such as `1 argument` or `2 arguments`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def join_words(words: Iterable[str], conjunction: str = "and", most: int | None = None, rest: str = "{:,} more") -> str:
    """Words as a phrase. Those after the first `most` are only counted, in the form of `rest`.

    >>> join_words(["a", "b", "c", "d", "e"], most=2)
    'a, b and 3 more'
    """
    parts = list(words)
    if most is not None and len(parts) > most:
        parts[most:] = [rest.format(len(parts) - most)]
    return f" {conjunction} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(words: Iterable[str], conjunction: str = "or", most: int = 12) -> str:
    """Quoted words as a phrase of at most `most` parts: "`a`, `b` or `c`"."""
    quoted = [quote(word) for word in words]
    return join_words(quoted, conjunction, most - 1 if len(quoted) > most else None, "{} others")


def did_you_mean(word: str, candidates: Iterable[str]) -> Advice:
    """A question that offers the nearest candidates, or "" if none is near."""
    return offer(*suggestions(word, candidates)[:3])


def offer(*words: str) -> Advice:
    """A question that offers these words in place of what is written."""
    return Advice(f"did you mean {listed(words)}?" if words else "", words)
