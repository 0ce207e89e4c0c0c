"""Turns an open file into text, a piece at a time."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from rulelang.errors import RecordError
from rulelang.text import explain_read_faults, find_encoding

_PIECE = 1 << 16
_FALLBACK = "rulelang-windows-1252"
_CHARSET = re.compile(rb"\(\s*;\s*+(?:[A-Za-z]++\s*+(?:\[[^\]]*+\]\s*+)++)*?CA\s*\[\s*([\w-]{1,30})\s*\]")
_CODE_PAGES = ("big5", "cp125", "cp866", "cp9", "euc", "gb", "iso8859", "koi8", "shift_jis")
_WESTERN = "iso8859-1", "cp1252"
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


def read_pieces(file: Readable, name: str) -> Iterator[str]:
    """The file's text, with `\\n` for every line end."""
    data = _read(file, name)
    decoder = _make_decoder(data) if isinstance(data, bytes) else None
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    text = lines.decode(data)
    if "\0" in text[:1000]:
        raise RecordError(f"cannot read {name}: it is not a text file; unpack it, or save it as plain text")
    while data:
        yield text
        data = _read(file, name)
        text = lines.decode(data, final=not data)
    yield text


def _read(file: Readable, name: str) -> str | bytes:
    with explain_read_faults(name, RecordError):
        try:
            return file.read(_PIECE)
        except UnicodeError as fault:
            raise ValueError(f"{fault}; open it in binary mode") from None
        except EOFError:  # a compressed file
            raise ValueError("it has been cut short") from None


def _make_decoder(head: bytes) -> codecs.IncrementalDecoder:
    """Collections are joined from many sources, so each byte that is not UTF-8 is taken for Windows-1252."""
    encoding = find_encoding(head)
    if encoding.startswith(("utf-16", "utf-32")):
        return codecs.getincrementaldecoder(encoding)("replace")
    if encoding != "utf-8-sig" and (declared := _find_charset(head)):
        return codecs.getincrementaldecoder(declared)("replace")
    return codecs.getincrementaldecoder("utf-8-sig")(_FALLBACK)


def _find_charset(head: bytes) -> str | None:
    """The code page that the first game of an SGF file declares."""
    with suppress(LookupError):
        if found := _CHARSET.match(head.lstrip()):
            name = codecs.lookup(found[1].decode()).name
            if name.startswith(_CODE_PAGES) and name not in _WESTERN:
                return _SUPERSETS.get(name, name)
    return None


def _read_as_western(fault: UnicodeError) -> tuple[str, int]:
    assert isinstance(fault, UnicodeDecodeError)
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


codecs.register_error(_FALLBACK, _read_as_western)
