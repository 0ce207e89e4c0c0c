"""Text that runs from right to left. A PDF holds glyphs in the order in which they stand, and joins none itself.

This is the simple case of Unicode's bidirectional algorithm: one line, with no explicit embeddings.
"""

from __future__ import annotations

import unicodedata
from functools import cache
from itertools import groupby

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_ARABIC_FORMS = (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5))
_DIRECTIONS = {"L": "left", "R": "right", "AL": "right", "EN": "digit", "AN": "digit"}


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and "right" in map(_find_direction, text)


def _find_direction(character: str) -> str:
    return _DIRECTIONS.get(unicodedata.bidirectional(character), "")


def reorder(line: str) -> str:
    """A line as it stands from left to right. Its first letter decides which way the whole runs."""
    if not has_right_to_left(line):
        return line
    directions = [_find_direction(character) for character in line]
    base = next(direction for direction in directions if direction in ("left", "right"))
    sides = _resolve(directions, base)
    runs = []
    for side, members in groupby(zip(sides, line, strict=True), key=lambda pair: pair[0]):
        run = "".join(character for _, character in members)
        runs.append(_reverse(run) if side == "right" else run)
    return "".join(reversed(runs) if base == "right" else runs)


def _resolve(directions: list[str], base: str) -> list[str]:
    """A digit goes with the letter before it. A sign goes with its neighbours if they agree, or else with the whole."""
    latest = base
    strong = []
    for direction in directions:
        latest = direction if direction in ("left", "right") else latest
        strong.append(latest if direction else "")
    sides: list[str] = []
    for side, members in groupby(strong):
        length = len(list(members))
        before = sides[-1] if sides else base
        after = strong[len(sides) + length] if len(sides) + length < len(strong) else base
        sides += [side or (before if before == after else base)] * length
    return sides


def _reverse(run: str) -> str:
    """A number still reads from the left."""
    parts = [(is_number, "".join(part)) for is_number, part in groupby(run, key=str.isdigit)]
    return "".join(part if is_number else part[::-1].translate(_MIRRORED) for is_number, part in reversed(parts))


@cache
def _list_forms() -> dict[tuple[str, str], str]:
    """Each Arabic letter's glyph for a place in a word, such as `<initial>`."""
    forms = {}
    for code in _ARABIC_FORMS:
        parts = unicodedata.decomposition(chr(code)).split()
        if len(parts) == 2:
            forms[chr(int(parts[1], 16)), parts[0]] = chr(code)
    return forms


def join_letters(text: str) -> list[str]:
    """For each character, the form that it takes between its neighbours."""
    forms = _list_forms()
    joined = list(text)
    letters = [place for place, character in enumerate(text) if not unicodedata.combining(character)]
    padded = [" ", *(text[place] for place in letters), " "]
    for place, before, letter, after in zip(letters, padded, padded[1:], padded[2:], strict=False):
        follows = (before, "<initial>") in forms and (letter, "<final>") in forms
        leads = (letter, "<initial>") in forms and (after, "<final>") in forms
        if follows or leads:
            position = "<medial>" if follows and leads else "<final>" if follows else "<initial>"
            joined[place] = forms.get((letter, position), letter)
    return joined
