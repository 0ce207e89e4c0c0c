"""Measuring and breaking plain text. Nothing in it is markup, and each character comes out as something readable."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from reportlab.pdfbase.ttfonts import TTFont

from rulelang.kit import bidi
from rulelang.kit.fonts import Fonts
from rulelang.kit.shapes import Box, Group, Label, Shape
from rulelang.view.geometry import Point

_ASCENT = 0.8  # of a font's size
_DESCENT = 0.22
_PLAINER = {"→": "->", "←": "<-", "≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "\ufffd": "?"}
_ANCHOR_SHARES = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Typesetter:
    """`missing` has each character that has been given a stand-in."""

    def __init__(self) -> None:
        self._fonts = Fonts()
        self.missing: dict[str, None] = {}

    def can_print(self, text: str) -> bool:
        """Whatever is lacking is noted, since the caller will print something else for it."""
        lacking = [character for character in _tidy(text) if not self._fonts.find(character)]
        self.missing |= dict.fromkeys(lacking)
        return not lacking

    def _make_printable(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        text = _tidy(text)
        forms = bidi.join_letters(text) if bidi.has_right_to_left(text) else text
        pairs = zip(forms, text, strict=True)
        return "".join(form if self._fonts.find(form) else self._choose_stand_in(plain) for form, plain in pairs)

    def _choose_stand_in(self, character: str) -> str:
        """The character itself, or its plain letter, or else its number in Unicode."""
        if self.can_print(character):
            return character
        parts = unicodedata.normalize("NFKD", character)
        plainer = _PLAINER.get(character) or "".join(part for part in parts if not unicodedata.combining(part))
        return plainer if plainer.strip() and all(map(self._fonts.find, plainer)) else f"[U+{ord(character):04X}]"

    def list_runs(self, text: str, is_bold: bool) -> list[tuple[TTFont, str]]:
        """The parts of a line from left to right, each with its font."""
        runs = groupby(bidi.reorder(self._make_printable(text)), lambda each: self._fonts.find(each, is_bold))
        return [(font, "".join(characters)) for font, characters in runs if font]

    def measure(self, text: str, size: float, is_bold: bool = False) -> float:
        return sum(font.stringWidth(part, size) for font, part in self.list_runs(text, is_bold))

    def wrap(self, text: str, width: float, size: float, is_bold: bool = False, indent: float = 0.0) -> list[str]:
        """Lines that fit a width. The first is shorter by the indent, and may be empty. A long word is broken."""
        lines = [""]
        used = indent
        space = self.measure(" ", size, is_bold)
        for word in filter(None, _tidy(text).split(" ")):
            for place, part in enumerate(self._break_word(word, width, size, is_bold)):
                length = self.measure(part, size, is_bold)
                if place or used + space * bool(lines[-1]) + length > width:
                    lines += [""] if used else []
                    used = 0.0
                used += space * bool(lines[-1]) + length
                lines[-1] += f" {part}" if lines[-1] else part
        return lines

    def _break_word(self, word: str, width: float, size: float, is_bold: bool) -> Iterator[str]:
        if self.measure(word, size, is_bold) <= width:
            yield word
            return
        part = ""
        for character in word:
            if part and self.measure(part + character, size, is_bold) > width:
                yield part
                part = ""
            part += character
        yield part

    def shrink(self, label: Label, width: float) -> Label:
        """The label in type that is small enough for a width, about the same middle."""
        length = self.measure(label.text, label.size, label.is_bold)
        if length <= width:
            return label
        size = label.size * width / length
        return replace(label, size=size, at=label.at + 0.35j * (label.size - size))

    def abridge(self, text: str, width: float, size: float, is_bold: bool = False) -> str:
        """As much of a text as fits on one line."""
        if self.measure(text, size, is_bold) <= width:
            return text
        kept = next(self._break_word(_tidy(text), width - self.measure("…", size, is_bold), size, is_bold))
        return f"{kept.rstrip()}…"

    def find_start(self, label: Label) -> Point:
        return label.at - _ANCHOR_SHARES[label.anchor] * self.measure(label.text, label.size, label.is_bold)

    def find_box(self, shape: Shape) -> Box:
        """The box that holds a shape."""
        if isinstance(shape, Label):
            start = self.find_start(shape)
            length = self.measure(shape.text, shape.size, shape.is_bold)
            return Box(start - 1j * _DESCENT * shape.size, start + length + 1j * _ASCENT * shape.size)
        if isinstance(shape, Group):
            inner = Box.around(corner for each in shape.shapes for corner in self.find_box(each))
            if shape.clip:
                inner = Box.around(point for curve in shape.clip for point in curve.points)
            return Box.around(shape.origin + shape.scale * corner for corner in inner.corners)
        box = Box.around(point for curve in shape.curves for point in curve.points)
        return box.grow(shape.width / 2) if shape.stroke else box


def _tidy(text: str) -> str:
    """Accents are joined to their letters, a control character is a space, and what has no shape is dropped."""
    kept = []
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if category in ("Cc", "Zl", "Zp") or (category == "Zs" and character != "\xa0"):
            kept.append(" ")
        elif category == "Cs":
            kept.append("\ufffd")
        elif category != "Cf" and not "\ufe00" <= character <= "\ufe0f":
            kept.append(character)
    return "".join(kept)
