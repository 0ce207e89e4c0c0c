"""Which font prints a character.

Bitstream Vera comes with ReportLab and has the letters of western Europe, so most kits are the same on any machine.
The machine's TrueType fonts are opened only for a character that Vera lacks.
"""

from __future__ import annotations

import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import cast

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFDocument, PDFStream
from reportlab.pdfbase.ttfonts import TTFont

_BUNDLED = Path(reportlab.__file__).with_name("fonts")
_SUFFIXES = (".ttf", ".ttc", ".otf")  # some of the last have TrueType outlines, which are all that ReportLab embeds
_WIDE_RANGING = ("dejavusans", "notosans-regular", "seguisym", "arial unicode", "arial", "droidsansfallback")
_STYLED = re.compile("bold|italic|oblique|light|thin|black|medium|condensed|narrow")
_WIDE_CODE = re.compile("<([0-9A-F]{5,6})>")
_UNUSABLE = re.compile("lastresort|blank|emoji")  # they claim characters, and have boxes, nothing or bitmaps for them


class _Font(TTFont):
    def addObjects(self, doc: PDFDocument) -> None:
        """ReportLab writes a character past U+FFFF as its number, where a reader that copies text expects UTF-16."""
        super().addObjects(doc)
        for name, table in doc.idToObject.items():
            if name.startswith("toUnicodeCMap:") and isinstance(table, PDFStream) and isinstance(table.content, str):
                table.content = _WIDE_CODE.sub(_write_surrogates, table.content)


def _write_surrogates(found: re.Match[str]) -> str:
    return f"<{chr(int(found[1], 16)).encode('utf-16-be').hex()}>"


class Fonts:
    """The fonts of one kit."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, bool], TTFont | None] = {}
        self._files: list[Path] | None = None

    def find(self, character: str, is_bold: bool = False) -> TTFont | None:
        if (character, is_bold) not in self._found:
            self._found[character, is_bold] = self._search(character, is_bold)
        return self._found[character, is_bold]

    def _search(self, character: str, is_bold: bool) -> TTFont | None:
        bundled = _BUNDLED / ("VeraBd.ttf" if is_bold else "Vera.ttf")
        if ord(character) in _list_characters(bundled):
            return _open(bundled)
        if self._files is None:
            self._files = _list_files()
        file = next((file for file in self._files if ord(character) in _list_characters(file)), None)
        if file is None:
            return None
        bold = file.with_stem(f"{file.stem.removesuffix('-Regular')}-Bold")
        return _open(bold if is_bold and ord(character) in _list_characters(bold) else file)


def _list_folders() -> list[Path]:
    """`RULELANG_FONTS` takes the place of the system's folders."""
    if (chosen := os.environ.get("RULELANG_FONTS")) is not None:
        return [Path(folder) for folder in chosen.split(os.pathsep) if folder]
    if sys.platform == "win32":
        folders = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        folders = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    return [Path(os.path.expanduser(os.path.expandvars(folder))) for folder in folders]


def _list_files() -> list[Path]:
    """The likeliest first, and the upright and plain before the others."""
    files = [Path(root, name) for folder in _list_folders() for root, _, names in os.walk(folder) for name in names]
    usable = [file for file in files if file.suffix.lower() in _SUFFIXES and not _UNUSABLE.search(file.name.lower())]
    return sorted(usable, key=_rank_file)


def _rank_file(file: Path) -> tuple[int, bool, str]:
    name = file.stem.lower()
    likelihood = _WIDE_RANGING.index(name) if name in _WIDE_RANGING else len(_WIDE_RANGING)
    return likelihood, bool(_STYLED.search(name)), str(file)


@cache
def _list_characters(file: Path) -> frozenset[int]:
    """A font that is damaged, has other outlines or forbids embedding has none."""
    try:
        glyphs = TTFont("trial", str(file)).face.charToGlyph
    except Exception:  # ReportLab raises all sorts for such a file
        return frozenset()
    return frozenset(code for code, glyph in (glyphs or {}).items() if glyph)


@cache
def _open(file: Path) -> TTFont:
    name = f"rulelang {file}"
    pdfmetrics.registerFont(_Font(name, str(file)))
    return cast(TTFont, pdfmetrics.getFont(name))
